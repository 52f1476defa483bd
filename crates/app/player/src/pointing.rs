//! Turns a mouse, a finger or the arrow keys over the picture into a program's pointer and clicks.

use glam::{Vec2, Vec3};
use runaway_frame::Camera;
use runaway_model::Role;
use runaway_runtime::{Input, Key, PartRef, Place, Run};
use runaway_scene::{Poses, StageAt};

/// In the view's own measure, which is 2 high: how far one press of an arrow takes the cursor, and
/// how far it goes in each second that the arrow is held.
const NUDGE: f32 = 0.04;
const SPEED: f32 = 1.1;
const ARROWS: [(&str, Vec2); 4] =
    [("left", Vec2::NEG_X), ("right", Vec2::X), ("up", Vec2::Y), ("down", Vec2::NEG_Y)];
const PRESSING: [&str; 2] = ["space", "enter"];

/// A run, as it was last seen.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub run: &'a Run,
    pub poses: &'a Poses,
    pub camera: Camera,
}

impl Sight<'_> {
    /// The part at a point of the view, and where in the world it is hit.
    pub fn pick(self, point: Vec2) -> Option<(PartRef, Vec3)> {
        let at = StageAt::run(self.run);
        let hit = self.poses.pick(at, &self.camera, point)?;
        let part = at.stage.bodies()[hit.body].model.posable_owner(hit.part);
        Some((
            at.stage.part(hit.body, part),
            self.camera.eye() + self.camera.ray(point) * hit.depth,
        ))
    }

    /// Whether a press is a click at once, however the hand slips afterwards. In a game with a
    /// camera of its own, even a miss must not turn the view.
    fn takes_click(self, is_hit: bool) -> bool {
        self.run.code().handles_clicks()
            && (is_hit || self.run.stage().with_role(Role::Camera).is_some())
    }

    /// Whether the arrow keys stand in for a mouse. They do not if the program has a use for them.
    pub fn has_cursor(self) -> bool {
        let code = self.run.code();
        let is_heard = |name| Key::named(name).is_some_and(|key| code.hears(&Input::Press(key)));
        code.takes_pointer() && !ARROWS.into_iter().any(|(name, _)| is_heard(name))
    }
}

/// Every point is from −1 to 1, across and up the view.
#[derive(Default)]
pub struct Pointing {
    /// `None` while it is not over the picture.
    point: Option<Vec2>,
    /// While it is pressed, the height of the level that it moves over: the ground, or where it
    /// took hold of something.
    level: Option<f32>,
    /// The keys were the last to move it, so it has to be drawn.
    is_by_keys: bool,
    arrows: [bool; 4],
}

impl Pointing {
    /// Where to draw it, and whether it is pressed, if the keys are moving it.
    pub fn cursor(&self) -> Option<(Vec2, bool)> {
        self.point.filter(|_| self.is_by_keys).map(|point| (point, self.level.is_some()))
    }

    pub fn is_pressed(&self) -> bool {
        self.level.is_some()
    }

    /// A mouse or a finger has moved, or with `None` has left.
    pub fn move_to(&mut self, point: Option<Vec2>) {
        if point.is_some() || !self.is_by_keys {
            (self.point, self.is_by_keys) = (point, false);
        }
    }

    /// Gives nothing if the press is not the program's, and so is free to turn the view.
    pub fn press(&mut self, sight: Sight<'_>) -> Vec<Input> {
        let Some(point) = self.point.filter(|_| !self.is_pressed()) else { return Vec::new() };
        let picked = sight.pick(point);
        let held = picked.filter(|&(part, _)| sight.run.stage().body(part).is_draggable);
        let is_wanted = held.is_some() || sight.run.code().reads_pointer() || self.is_by_keys;
        if !is_wanted && !sight.takes_click(picked.is_some()) {
            return Vec::new();
        }
        self.level = Some(held.map_or(0.0, |(_, hit)| hit.y));
        self.input(sight).into_iter().chain(picked.map(|(part, _)| Input::Click(part))).collect()
    }

    /// Gives its last move, and then its release.
    pub fn release(&mut self, sight: Sight<'_>) -> Vec<Input> {
        let last = self.input(sight).filter(|_| self.is_pressed());
        self.level = None;
        let Some(Input::Pointer { at, .. }) = last else { return Vec::new() };
        [true, false].map(|is_pressed| Input::Pointer { at, is_pressed }).into()
    }

    /// Hears a key's press or release, if the keys [stand in for a mouse](Sight::has_cursor).
    pub fn key(&mut self, sight: Sight<'_>, input: &Input) -> Vec<Input> {
        let (Input::Press(key) | Input::Release(key)) = *input else { return Vec::new() };
        let is_down = matches!(input, Input::Press(_));
        if !Self::uses(sight, key) {
            return Vec::new();
        }
        let arrow = ARROWS.iter().position(|(name, _)| *name == key.name());
        if is_down {
            self.is_by_keys = true;
            self.point.get_or_insert_default();
        }
        let Some(arrow) = arrow else {
            return if is_down { self.press(sight) } else { self.release(sight) };
        };
        if is_down && !self.arrows[arrow] {
            self.shift(ARROWS[arrow].1 * NUDGE, sight);
        }
        self.arrows[arrow] = is_down;
        Vec::new()
    }

    /// Whether this key moves or presses the cursor.
    pub fn uses(sight: Sight<'_>, key: Key) -> bool {
        let mut names = ARROWS.iter().map(|&(name, _)| name).chain(PRESSING);
        sight.has_cursor()
            && !sight.run.code().hears(&Input::Press(key))
            && names.any(|name| name == key.name())
    }

    fn shift(&mut self, by: Vec2, sight: Sight<'_>) {
        let moved = |point: Vec2| point + by / Vec2::new(sight.camera.aspect, 1.0);
        self.point = self.point.map(|point| moved(point).clamp(Vec2::NEG_ONE, Vec2::ONE));
    }

    /// Call in each frame of playing: the ground may move under a mouse that is still.
    pub fn tick(&mut self, sight: Sight<'_>, seconds: f32) -> Option<Input> {
        let held = ARROWS.iter().zip(self.arrows).filter(|&(_, is_down)| is_down);
        self.shift(held.map(|(&(_, way), _)| way).sum::<Vec2>() * SPEED * seconds, sight);
        self.input(sight).filter(|_| sight.run.code().reads_pointer() || self.is_pressed())
    }

    /// For when the keyboard has gone elsewhere.
    pub fn let_go_of_keys(&mut self, sight: Sight<'_>) -> Vec<Input> {
        self.arrows = Default::default();
        if self.is_by_keys { self.release(sight) } else { Vec::new() }
    }

    fn input(&self, sight: Sight<'_>) -> Option<Input> {
        let (camera, level) = (sight.camera, self.level.unwrap_or(0.0));
        let on_level = camera.on_level(self.point?, level);
        let ray = camera.ray(self.point?).as_dvec3();
        let solid =
            sight.run.stage().solid_hit(camera.eye().as_dvec3(), ray, sight.run.now(), &|body| {
                !body.is_draggable
            });
        let point = solid
            .map(|hit| hit.at.as_vec3())
            .filter(|at| level == 0.0 && at.y >= 0.0)
            .unwrap_or(on_level);
        // To a millimetre, so that a camera which only trembles records nothing.
        let at = Place::new((point.as_dvec3() * 1000.0).round() / 1000.0);
        Some(Input::Pointer { at, is_pressed: self.is_pressed() })
    }
}
