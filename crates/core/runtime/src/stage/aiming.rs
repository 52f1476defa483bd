//! Turning towards something: once, or for good.

use glam::DVec3;
use glass_case::{Angles, Axis};
use runaway_program::table::Level;
use runaway_program::{BlockId, Fault};

use super::{PartRef, Stage, Target, Travel, Tween};
use crate::{Ease, Time};

const AIMED: [Axis; 2] = [Axis::Yaw, Axis::Pitch];

/// A part that keeps facing another.
///
/// Moves follow the heading, so a body that chases another has no formula for its path. Instead, at
/// each tick it starts the turn that will have it facing the other at the next.
#[derive(Clone, Debug)]
pub(super) struct Facing {
    pub part: PartRef,
    /// `None` once it is over. It stays until its last turn has been settled.
    pub target: Option<Target>,
    /// How far off it was at first, by yaw and pitch. `tween` takes that away.
    off: [f64; 2],
    tween: Tween,
    block: BlockId,
}

/// From −180 to 180.
fn short_way(degrees: f64) -> f64 {
    let turn = degrees.rem_euclid(360.0);
    if turn > 180.0 { turn - 360.0 } else { turn }
}

/// The least turn that takes `from` to `to`, give or take whole turns.
pub(crate) fn short_turn(from: f64, to: f64) -> f64 {
    short_way(to - from)
}

/// The yaw and the pitch that point along `way`. There is no yaw for straight up or down.
fn bearings(way: DVec3) -> [Option<f64>; 2] {
    let level = libm::hypot(way.x, way.z);
    [
        (level >= 1e-9).then(|| libm::atan2(way.x, way.z)),
        (way != DVec3::ZERO).then(|| libm::atan2(-way.y, level)),
    ]
    .map(|radians| radians.map(f64::to_degrees))
}

impl Stage {
    /// The middle of what a camera should keep in view. A body's does not sway with its limbs.
    fn middle(&self, part: PartRef, time: Time) -> DVec3 {
        let body = self.body(part);
        if part.part() == 0 {
            let origin = self.placement(part.body(), body.place(time), time).origin;
            return origin + DVec3::Y * body.middle * body.scale(time).y;
        }
        let own = body.model.parts[part.part()]
            .segment
            .as_ref()
            .map(|segment| segment.bounds.center().as_dvec3());
        self.frame(part, time).point(own.unwrap_or_default() * body.scale(time))
    }

    /// The angles that would have `part` face `target`. Only equipment tips to do so.
    fn aim(&self, part: PartRef, target: Target, time: Time) -> [Option<f64>; 2] {
        let body = self.body(part);
        let joint = self.body(part).model.joint(part.part());
        let outer = match joint.parent {
            Some(parent) => self.frame(part.with_part(parent), time),
            None => self.carrier_frame(part.body(), time),
        };
        let tips = body.model.role.is_equipment();
        let goal = match target {
            Target::Part(other) if tips => self.middle(other, time),
            Target::Part(other) => self.position_at(other, time),
            Target::Pointer => self.pointer,
        };
        let [yaw, pitch] = bearings(outer.turn.inverse() * (goal - self.position_at(part, time)));
        let rest = if part.part() == 0 { 0.0 } else { joint.rest[Axis::Yaw] };
        [yaw.map(|yaw| yaw - rest), pitch.filter(|_| tips)]
    }

    /// The turn from the angle at `time` to `wanted`, as far as the joint allows.
    fn turn_towards(&self, part: PartRef, axis: Axis, wanted: f64, time: Time) -> f64 {
        let body = self.body(part);
        let limit = self.body(part).model.joint(part.part()).limit(axis);
        let shown = body.angle(part.part(), axis, time);
        match limit.filter(|limit| limit.most() - limit.least() < 360.0) {
            Some(limit) => {
                let middle = (limit.least() + limit.most()) / 2.0;
                limit.clamp(middle + short_turn(middle, wanted)) - shown
            }
            None => short_turn(shown, wanted),
        }
    }

    fn turns_towards(&self, part: PartRef, target: Target, now: Time) -> [Option<f64>; 2] {
        let aim = self.aim(part, target, now);
        [0, 1].map(|index| {
            aim[index].map(|wanted| self.turn_towards(part, AIMED[index], wanted, now))
        })
    }

    pub(crate) fn face(&mut self, body: PartRef, target: Target, tween: &Tween, block: BlockId) {
        let now = tween.start;
        let way = self.locate(target, tween.start) - self.position(body, tween.start);
        let [yaw, _] = bearings(self.carrier_frame(body.body(), now).turn.inverse() * way);
        let body = self.body_mut(body);
        let degrees = yaw.map_or(0.0, |yaw| short_turn(body.cached_angle(0, Axis::Yaw, now), yaw));
        body.turn(0, Axis::Yaw, degrees, tween, block);
    }

    pub(crate) fn look_at(&mut self, part: PartRef, target: Target, tween: &Tween, block: BlockId) {
        for (axis, degrees) in AIMED.into_iter().zip(self.turns_towards(part, target, tween.start))
        {
            if let Some(degrees) = degrees {
                self.body_mut(part).turn(part.part(), axis, degrees, tween, block);
            }
        }
    }

    /// In a straight line, and no further than where `target` is now.
    pub(crate) fn move_towards(
        &mut self,
        body: PartRef,
        target: Target,
        metres: f64,
        tween: &Tween,
    ) {
        let way = self.locate(target, tween.start) - self.position(body, tween.start);
        let offset = if metres >= way.length() { way } else { way.normalize_or_zero() * metres };
        self.shift(body, offset, tween);
    }

    /// Takes the camera to where a view is now, with its angles and its zoom.
    pub(crate) fn go_to_view(
        &mut self,
        camera: PartRef,
        view: PartRef,
        tween: &Tween,
        block: BlockId,
    ) {
        let now = tween.start;
        self.stop_facing(camera);
        self.stop_tracking(camera.body());
        self.detach(camera.body(), now);
        let way = self.position(view, now) - self.position(camera, now);
        let turn = self.frame(view, now).turn;
        let zoom = self.body(view).level(0, Level::Zoom, now);
        let body = self.body_mut(camera);
        let shown = Angles(Axis::ALL.map(|axis| body.angle(0, axis, now)));
        // Of the two ways to give any turn, the one that keeps the picture upright on the way.
        let wanted = Angles::nearest(
            turn,
            Angles::new(bearings(turn * DVec3::Z)[0].unwrap_or(shown[Axis::Yaw]), 0.0, 0.0),
        );
        for axis in Axis::ALL {
            body.turn(0, axis, short_turn(shown[axis], wanted[axis]), tween, block);
        }
        body.travel(Travel::Straight(way), tween);
        body.fade(0, Level::Zoom, zoom, tween);
    }

    /// Whether turning `part` takes `target` with it.
    fn turns_with(&self, part: PartRef, target: Target) -> bool {
        let Target::Part(target) = target else { return false };
        let is_rigid =
            |body: PartRef| self.body(body).carrier.is_some_and(|carrier| !carrier.is_level);
        let mut chain = std::iter::successors(Some(target), |&body| {
            self.body(body).carrier().filter(|_| is_rigid(body))
        });
        chain.any(|above| self.is_within(above, part))
    }

    pub(crate) fn keep_facing(
        &mut self,
        part: PartRef,
        target: Target,
        tween: &Tween,
        block: BlockId,
    ) -> Result<(), Fault> {
        if let Target::Part(other) = target
            && self.turns_with(part, target)
        {
            return Err(Fault::FacesItself { name: self.name(part), other: self.name(other) });
        }
        if tween.end == tween.start {
            self.look_at(part, target, tween, block);
        }
        let off = self.turns_towards(part, target, tween.start).map(Option::unwrap_or_default);
        let facing = Facing { part, target: Some(target), off, tween: tween.clone(), block };
        self.steer(&facing, tween.start);
        self.facings.retain(|earlier| earlier.part != part);
        self.facings.push(facing);
        Ok(())
    }

    pub(crate) fn stop_facing(&mut self, part: PartRef) {
        for facing in self.facings.iter_mut().filter(|facing| facing.part == part) {
            facing.target = None;
        }
    }

    /// The parts that have a turn to be settled at each tick.
    pub(crate) fn facing_parts(&self) -> impl ExactSizeIterator<Item = PartRef> {
        self.facings.iter().map(|facing| facing.part)
    }

    /// Call at each tick, once its commands have begun.
    pub(crate) fn steer_all(&mut self, now: Time) {
        let mut facings = std::mem::take(&mut self.facings);
        facings.retain(|facing| {
            self.exists(facing.part) && facing.target.is_some_and(|target| self.has(target))
        });
        for facing in &facings {
            self.steer(facing, now);
        }
        self.facings = facings;
    }

    fn steer(&mut self, facing: &Facing, now: Time) {
        // It may since have picked the other up, and would then chase it round for ever.
        let Some(target) = facing.target.filter(|&target| !self.turns_with(facing.part, target))
        else {
            return;
        };
        let part = facing.part;
        let tween = Tween::new(now, now.next_tick(), Ease::Linear);
        let left = 1.0 - facing.tween.done(tween.end);
        for ((axis, wanted), off) in
            AIMED.into_iter().zip(self.aim(part, target, tween.end)).zip(facing.off)
        {
            let degrees = wanted.map_or(0.0, |wanted| {
                self.turn_towards(part, axis, wanted - off * left, tween.end)
            });
            if degrees.abs() > 1e-9 {
                self.body_mut(part).turn(part.part(), axis, degrees, &tween, facing.block);
            }
        }
        self.body_mut(part).take_overlap();
    }
}
