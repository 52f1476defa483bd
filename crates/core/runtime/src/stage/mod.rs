//! The characters, and the commands that are running on them. Nothing here knows of scripts.
//!
//! A pose at any instant is worked out from what has settled and what is still running. It is never
//! stepped as it is drawn, so how often it is looked at cannot change it.

mod acting;
mod aiming;
mod bodies;
mod body;
mod carrying;
mod copies;
mod drawing;
mod effects;
mod flight;
mod looks;
mod music;
mod nearby;
mod outfits;
mod path;
mod physics;
mod places;
mod pose;
mod scenery;
mod sounds;
mod touch;
mod tracking;
mod tween;

use std::sync::Arc;

pub(crate) use acting::Speech;
pub use acting::Voice;
pub(crate) use aiming::short_turn;
pub(crate) use body::LimitMet;
pub use body::{Body, Bubble};
pub use carrying::Frame;
pub use drawing::Stroke;
pub use effects::{Burst, BurstKind, Effects};
pub use flight::GRAVITY;
use glam::{Affine3A, DVec3};
use glass_case::{Angles, Axis};
pub(crate) use looks::CHANNELS;
pub use looks::Look;
pub use music::Music;
pub(crate) use path::Travel;
pub use physics::SolidHit;
pub(crate) use physics::{Bump, Stick, Walking};
use runaway_model::Role;
use runaway_program::{Character, Declarations};
pub use scenery::{Change, Scenery, Weather};
pub use sounds::{Sound, Sounding, Sounds};
pub(crate) use touch::Crowd;
pub(crate) use tracking::{Tracking, Viewpoint};
pub(crate) use tween::{Course, Tween};

use self::aiming::Facing;
use self::bodies::Bodies;
use self::carrying::Placement;
use self::drawing::Drawing;
use self::physics::Physics;
use self::places::Places;
use crate::Time;

/// One part of one body. Part 0 is the body itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartRef {
    body: u32,
    pub(crate) part: u16,
    /// Tells a copy from the removed ones that had its place.
    generation: u16,
}

impl PartRef {
    /// Of a character that an `add` line made. [`Stage::part`] also finds those of copies.
    pub fn new(body: usize, part: usize) -> Self {
        Self { body: body as u32, part: part as u16, generation: 0 }
    }

    pub(crate) fn numbers(self) -> (u32, u16, u16) {
        (self.body, self.part, self.generation)
    }

    pub(crate) fn from_numbers((body, part, generation): (u32, u16, u16)) -> Self {
        Self { body, part, generation }
    }

    /// Another part of the same body.
    pub fn with_part(self, part: usize) -> Self {
        Self { part: part as u16, ..self }
    }

    pub fn body(self) -> usize {
        self.body as usize
    }

    pub fn part(self) -> usize {
        self.part.into()
    }
}

/// What can be faced, approached or measured to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Part(PartRef),
    Pointer,
}

#[derive(Clone, Debug, Default)]
pub struct Stage {
    bodies: Bodies,
    /// What is written across the stage.
    pub title: Option<Arc<str>>,
    pub scenery: Scenery,
    pub effects: Effects,
    pub sounds: Sounds,
    facings: Vec<Facing>,
    physics: Physics,
    trackings: Vec<Tracking>,
    places: Places,
    drawing: Drawing,
    /// The point of the world that is under the mouse or the finger.
    pub(crate) pointer: DVec3,
    /// The run has ended.
    pub(crate) is_over: bool,
    extent: f64,
}

impl Stage {
    /// The scene before anything runs. Characters whose models are not loaded are left out.
    pub fn set_up(declarations: &Declarations) -> Self {
        let mut stage = Self::of(&declarations.characters);
        stage.scenery = Scenery::new(&declarations.scene);
        stage.places = Places::new(&declarations.places);
        stage.show_place(0, Time::ZERO);
        stage
    }

    /// With the usual scenery.
    pub fn of(characters: &[Character]) -> Self {
        let loaded = || characters.iter().filter(|character| character.model.is_some()).enumerate();
        let bodies =
            loaded().filter_map(|(index, character)| Body::new(index, character)).collect();
        let mut stage = Self { bodies, ..Self::default() };
        for (index, character) in loaded() {
            stage.scatter(index, character);
        }
        let seen = stage.bodies.iter().filter(|body| !body.model.role.is_equipment());
        // What starts up in the sky is no part of the set.
        let low = seen.filter(|body| body.place(Time::ZERO).y < body.reach(Time::ZERO) + 5.0);
        let far =
            |body: &Body| body.place(Time::ZERO).with_y(0.0).length() + body.reach(Time::ZERO);
        stage.extent = low.map(far).fold(0.0, f64::max);
        let falls: Vec<_> = loaded().map(|(_, character)| character.start.has_physics).collect();
        for index in 0..stage.bodies.len() {
            if falls[stage.bodies[index].original] {
                stage.set_physics(stage.part(index, 0), true, Time::ZERO);
            }
        }
        stage
    }

    /// Puts everything back as it is in `set_up`, which this stage began as. The copies keep their
    /// places, as removed ones do.
    pub(crate) fn start_again(&mut self, set_up: &Self, now: Time) {
        for index in 0..self.bodies.len() {
            match set_up.bodies.get(index) {
                Some(body) => self.bodies.put(index, body.clone()),
                None => self.bodies[index].discard(now),
            }
        }
        self.title = None;
        self.scenery = set_up.scenery.clone();
        self.effects = Effects::default();
        self.sounds.stop();
        self.sounds.music = Music::default();
        self.facings.clear();
        self.physics = set_up.physics.clone();
        self.trackings.clear();
        self.places = set_up.places.clone();
        self.lift_pens(None);
        self.clear_drawing(None, now);
    }

    /// How far from the middle things reach when a run starts, in metres.
    pub fn extent(&self) -> f64 {
        self.extent
    }

    /// The characters, and then their copies. Those that have been removed keep their places.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// For each body, a number that goes up whenever it may have been changed.
    pub fn revisions(&self) -> &[u64] {
        self.bodies.revisions()
    }

    pub fn body(&self, part: PartRef) -> &Body {
        &self.bodies[part.body()]
    }

    pub(crate) fn body_mut(&mut self, part: PartRef) -> &mut Body {
        &mut self.bodies[part.body()]
    }

    /// `ada.upper_body.head`.
    pub fn name(&self, part: PartRef) -> String {
        let body = self.body(part);
        body.model.dotted_name(&body.name, part.part())
    }

    /// The part that `part` of another stage has become here, where the characters may be others.
    pub(crate) fn counterpart(&self, other: &Self, part: PartRef) -> Option<PartRef> {
        let Some(old) = other.bodies.get(part.body()) else {
            // A copy, which a like program makes at a like time.
            return Some(PartRef {
                body: (part.body() - other.bodies.len() + self.bodies.len()) as u32,
                ..part
            });
        };
        old.model.parts.get(part.part())?;
        let by_block = self.bodies.iter().position(|body| body.block == old.block);
        let body = self.bodies.iter().position(|body| body.name == old.name).or(by_block)?;
        Some(PartRef::new(body, self.bodies[body].model.find(&old.model.path(part.part()))?))
    }

    /// Poses a joint by hand, on a stage where nothing is running.
    pub fn set_angle(&mut self, part: PartRef, axis: Axis, degrees: f64) {
        self.body_mut(part).set_angle(part.part(), axis, degrees);
    }

    pub(crate) fn bytes(&self) -> usize {
        let others = self.title.as_ref().map_or(0, |title| title.len())
            + self.sounds.bytes()
            + self.effects.bytes()
            + self.drawing.bytes()
            + self.physics.bytes()
            + size_of_val(&self.facings[..]);
        self.bodies.iter().map(Body::bytes).sum::<usize>() + others
    }

    /// Whether `part` is `above`, or lies below it.
    pub fn is_within(&self, part: PartRef, above: PartRef) -> bool {
        (part.body, part.generation) == (above.body, above.generation)
            && self.body(above).model.skeleton.subtree(above.part()).contains(&part.part())
    }

    /// The first body of the place that is showing that has this role, or else the first that is in
    /// every place.
    pub fn with_role(&self, role: Role) -> Option<PartRef> {
        let all = self.bodies.iter().enumerate();
        let mut here = all.filter(|(_, body)| body.model.role == role && !body.is_away);
        let first = here.next()?;
        let own = first.1.place.is_none() && self.place().is_some();
        let (index, _) =
            own.then(|| here.find(|(_, body)| body.place.is_some())).flatten().unwrap_or(first);
        Some(self.part(index, 0))
    }

    /// Places each part of a body about its origin, and returns where in the world that is.
    /// `angles` is left as shown.
    pub fn pose(
        &self,
        body: usize,
        time: Time,
        angles: &mut Vec<Angles>,
        about_origin: &mut [Affine3A],
    ) -> DVec3 {
        self.bodies[body].solve(time, angles, about_origin);
        self.stand(body, time, &mut about_origin[..angles.len()])
    }

    /// As [`Self::pose`], for four bodies of one model that
    /// [have its usual shape](Body::has_usual_shape).
    pub fn pose_four(
        &self,
        bodies: [usize; 4],
        time: Time,
        angles: &mut [Vec<Angles>; 4],
        mut about_origin: [&mut [Affine3A]; 4],
    ) -> [DVec3; 4] {
        std::hint::black_box(bodies.map(|body| self.bodies[body].touch_angles()));
        let mut bases = [Affine3A::IDENTITY; 4];
        for lane in 0..4 {
            bases[lane] = self.bodies[bodies[lane]].base(time, &mut angles[lane]);
        }
        let [a, b, c, d] = angles;
        self.bodies[bodies[0]].model.skeleton.solve_four([a, b, c, d], &bases, &mut about_origin);
        std::array::from_fn(|lane| self.stand(bodies[lane], time, about_origin[lane]))
    }

    /// Turns a solved pose as the body's carrier does, and returns its origin in the world.
    fn stand(&self, body: usize, time: Time, about_origin: &mut [Affine3A]) -> DVec3 {
        let origin = self.bodies[body].posed_origin(time, about_origin);
        let placement = self.placement(body, origin, time);
        if let Some(carried) = placement.carried {
            for part in about_origin {
                *part = carried * *part;
            }
        }
        placement.origin
    }

    /// Each posable part of a body with its pivot in the world and its angles, as readings give
    /// them.
    pub fn readings(
        &self,
        body: usize,
        time: Time,
    ) -> impl Iterator<Item = (usize, DVec3, Angles)> {
        let model = &self.bodies[body].model;
        let mut angles = Vec::new();
        let mut parts = vec![Affine3A::IDENTITY; model.parts.len()];
        let origin = self.pose(body, time, &mut angles, &mut parts);
        let position = move |part: usize| {
            if part == 0 { origin } else { origin + pose::metres(parts[part].translation) }
        };
        model.posable_parts().map(move |part| (part, position(part), angles[part]))
    }

    fn cached_placement(&mut self, body: usize, now: Time) -> Placement {
        let origin = self.bodies.origin(body, now);
        self.placement(body, origin, now)
    }

    /// A part's pivot in the world, or a body's origin.
    pub(crate) fn position(&mut self, part: PartRef, now: Time) -> DVec3 {
        let Placement { origin, carried } = self.cached_placement(part.body(), now);
        if part.part == 0 {
            return origin;
        }
        let own = self.body_mut(part).solved(now).parts[part.part()];
        origin + pose::metres(carried.map_or(own, |carried| carried * own).translation)
    }

    /// The height of a body's highest point.
    pub(crate) fn top(&mut self, body: PartRef, now: Time) -> f64 {
        let Placement { origin, carried } = self.cached_placement(body.body(), now);
        let boxes = self.body_mut(body).solved(now).boxes.iter();
        let tops = boxes.map(|it| carried.map_or(it.bounds, |by| it.shape.moved(&by).bounds()).max);
        origin.y + tops.map(|top| pose::metres(top.into()).y).reduce(f64::max).unwrap_or(0.0)
    }

    /// As [`Self::position`].
    pub(crate) fn locate(&mut self, target: Target, now: Time) -> DVec3 {
        match target {
            Target::Part(part) => self.position(part, now),
            Target::Pointer => self.pointer,
        }
    }

    pub(crate) fn has(&self, target: Target) -> bool {
        !matches!(target, Target::Part(part) if !self.exists(part))
    }

    /// Moves a body by an offset in the world, whatever carries it.
    pub(crate) fn shift(&mut self, body: PartRef, offset: DVec3, tween: &Tween) {
        let own = self.carrier_frame(body.body(), tween.start).turn.inverse() * offset;
        self.body_mut(body).travel(Travel::Straight(own), tween);
    }

    /// As [`Self::position`], at any time until the next command starts.
    pub fn position_at(&self, part: PartRef, time: Time) -> DVec3 {
        match part.part {
            0 => self.placement(part.body(), self.body(part).origin(time), time).origin,
            _ => self.frame(part, time).at,
        }
    }

    /// Where a body's moves have taken it, without the bobbing of a walk. No pose is solved, unless
    /// it is being carried.
    pub fn track(&self, body: usize, time: Time) -> DVec3 {
        self.placement(body, self.bodies[body].place(time), time).origin
    }

    /// When a place is next arrived at, or the last burst ends.
    pub(crate) fn next_change(&self, now: Time) -> Time {
        self.next_arrival().min(self.effects.end(now).unwrap_or(Time::NEVER))
    }

    pub(crate) fn change_ground(&mut self, name: Arc<str>, tween: &Tween) {
        let before = self.scenery.floor();
        self.scenery.ground.head_for(name, tween);
        if self.scenery.floor() != before {
            self.stir_all();
        }
    }

    /// Ends every command where it has got to.
    pub(crate) fn freeze(&mut self, now: Time, met: &mut Vec<(usize, LimitMet)>) {
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.freeze(now, &mut |limit| met.push((index, limit)));
        }
        self.scenery.freeze(now);
        self.effects.freeze(now);
        self.stop_fade();
        self.stir_all();
    }
}
