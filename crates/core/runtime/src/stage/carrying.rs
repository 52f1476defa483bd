//! Bodies that ride on parts of others. A rider's place and angles are in its carrier's frame, and
//! it takes no scale.

use glam::{Affine3A, DQuat, DVec3};
use glass_case::{Angles, Axis};
use runaway_program::{Fault, limits};

use super::{Body, PartRef, Stage};
use crate::Time;

#[derive(Clone, Copy, Debug)]
pub(super) struct Carrier {
    pub part: PartRef,
    /// It only keeps its distance, as a camera that follows does.
    pub is_level: bool,
}

/// A place and a turn, with no scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub at: DVec3,
    pub turn: DQuat,
}

impl Frame {
    pub const WORLD: Self = Self { at: DVec3::ZERO, turn: DQuat::IDENTITY };

    pub(super) fn point(self, local: DVec3) -> DVec3 {
        self.at + self.turn * local
    }

    pub(super) fn local(self, point: DVec3) -> DVec3 {
        self.turn.inverse() * (point - self.at)
    }

    /// The share of its turn that is about the world's up.
    fn level_turn(self) -> DQuat {
        let twist = glam::dvec2(self.turn.y, self.turn.w).normalize_or(glam::DVec2::Y);
        DQuat::from_xyzw(0.0, twist.x, 0.0, twist.y)
    }

    /// In degrees.
    pub(super) fn heading(self) -> f64 {
        2.0 * libm::atan2(self.turn.y, self.turn.w).to_degrees()
    }
}

/// Where a body stands in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub origin: DVec3,
    /// For a rider: what takes its own pose to the world's axes, about `origin`.
    pub carried: Option<Affine3A>,
}

/// Without the noise that turning leaves, so that 0 reads as 0.
fn tidy(point: DVec3) -> DVec3 {
    (point * 1e9).round() / 1e9 + 0.0
}

impl Body {
    pub fn carrier(&self) -> Option<PartRef> {
        self.carrier.map(|carrier| carrier.part)
    }

    fn turn_of(&self, part: usize, time: Time) -> DQuat {
        let joint = self.model.joint(part);
        let mut angles = Angles(Axis::ALL.map(|axis| self.angle(part, axis, time)));
        if let Some(stride) = self.stride.as_ref().filter(|_| part > 0) {
            stride.swing(self.gait(), time, &mut |swung, by| {
                angles = if swung == part { angles + by } else { angles };
            });
            angles = joint.clamp(angles);
            angles = Angles(Axis::ALL.map(|axis| self.held(part, axis).unwrap_or(angles[axis])));
        }
        (angles + joint.rest).to_quat()
    }

    /// From its origin to the point that it pitches and rolls about.
    pub(super) fn to_pivot(&self, yaw: f64, time: Time) -> DVec3 {
        let joint = self.model.joint(0);
        Angles::new(yaw + joint.rest[Axis::Yaw], 0.0, 0.0).to_quat()
            * (joint.pivot.as_dvec3() * self.scale(time))
    }

    /// Of a part, in the frame that the body is in.
    fn frame(&self, part: usize, time: Time) -> Frame {
        let mut at = DVec3::ZERO;
        let mut turn = DQuat::IDENTITY;
        let mut inner = part;
        while let Some(parent) = self.model.joint(inner).parent {
            let own = self.turn_of(inner, time);
            at = self.attachment(inner).as_dvec3()
                + own * (at * self.part_scale(inner, time).as_dvec3());
            turn = own * turn;
            inner = parent;
        }
        let pivot = self.origin(time) + self.to_pivot(self.angle(0, Axis::Yaw, time), time);
        let from_pivot = (at - self.model.joint(0).pivot.as_dvec3()) * self.scale(time);
        let whole = self.turn_of(0, time);
        Frame { at: pivot + DVec3::Y * self.bob(time) + whole * from_pivot, turn: whole * turn }
    }
}

impl Stage {
    /// Of a part, in the world.
    pub fn frame(&self, part: PartRef, time: Time) -> Frame {
        let outer = self.carrier_frame(part.body(), time);
        let own = self.body(part).frame(part.part(), time);
        Frame { at: outer.point(own.at), turn: outer.turn * own.turn }
    }

    /// The frame that a body's commands are in.
    pub(super) fn carrier_frame(&self, body: usize, time: Time) -> Frame {
        match self.bodies[body].carrier {
            None => Frame::WORLD,
            Some(Carrier { part, is_level: false }) => self.frame(part, time),
            // The moves alone, so that it does not bob with each step.
            Some(Carrier { part, .. }) => Frame {
                at: self.carrier_frame(part.body(), time).point(self.body(part).place(time)),
                ..Frame::WORLD
            },
        }
    }

    /// `origin` is the body's own, in its carrier's frame.
    #[inline]
    pub(super) fn placement(&self, index: usize, origin: DVec3, time: Time) -> Placement {
        let body = &self.bodies[index];
        if body.carrier.is_none() {
            return Placement { origin, carried: None };
        }
        // As when it pitches, its origin stays below its pivot however it is tipped.
        let outer = self.carrier_frame(index, time);
        let to_pivot = body.to_pivot(body.angle(0, Axis::Yaw, time), time);
        let upright = outer.level_turn() * to_pivot;
        let carried = Affine3A::from_rotation_translation(
            outer.turn.as_quat(),
            (upright - outer.turn * to_pivot).as_vec3(),
        );
        Placement { origin: tidy(outer.point(origin + to_pivot) - upright), carried: Some(carried) }
    }

    /// The parts that carry a body, from the nearest out.
    pub(super) fn carriers(&self, body: usize) -> impl Iterator<Item = PartRef> {
        std::iter::successors(self.bodies[body].carrier(), |&part| self.body(part).carrier())
    }

    /// Attaches a body where it stands.
    pub(crate) fn attach(
        &mut self,
        rider: usize,
        part: PartRef,
        is_level: bool,
        now: Time,
    ) -> Result<(), Fault> {
        if std::iter::once(part)
            .chain(self.carriers(part.body()))
            .any(|above| above.body() == rider)
        {
            return Err(Fault::CarriesItself {
                rider: self.bodies[rider].name.clone(),
                carrier: self.body(part).name.clone(),
            });
        }
        let below = (0..self.bodies.len())
            .filter_map(|other| self.carriers(other).position(|above| above.body() == rider));
        if below.max().map_or(0, |most| most + 1) + self.carriers(part.body()).count()
            >= limits::CARRIERS
        {
            return Err(Fault::CarriedTooDeep { most: limits::CARRIERS });
        }
        self.bodies[rider].end_flight(now);
        self.bodies[rider].suspend_physics(now);
        self.stop_tracking(rider);
        self.change_carrier(rider, Some(Carrier { part, is_level }), now);
        Ok(())
    }

    pub(crate) fn detach(&mut self, rider: usize, now: Time) {
        if self.bodies[rider].carrier.is_some() {
            self.change_carrier(rider, None, now);
            self.update_leg(rider, now);
            self.stir_all();
        }
    }

    /// A rider gets off. Anything else puts down all that it carries.
    pub(crate) fn let_go(&mut self, part: PartRef, now: Time) {
        self.stop_tracking(part.body());
        if part.part() == 0 && self.body(part).carrier.is_some() {
            return self.detach(part.body(), now);
        }
        for index in 0..self.bodies.len() {
            if self.bodies[index].carrier().is_some_and(|carrier| self.is_within(carrier, part)) {
                self.detach(index, now);
            }
        }
    }

    fn change_carrier(&mut self, index: usize, carrier: Option<Carrier>, now: Time) {
        let old = self.carrier_frame(index, now);
        self.bodies[index].carrier = carrier;
        let new = self.carrier_frame(index, now);
        let body = &mut self.bodies[index];
        let change = new.turn.inverse() * old.turn;
        let rest = body.model.joint(0).rest;
        let shown = Angles(Axis::ALL.map(|axis| body.angle(0, axis, now)));
        let yawed =
            (Frame { turn: change, ..Frame::WORLD }.heading() + 180.0).rem_euclid(360.0) - 180.0;
        let turned = Angles::nearest(
            change * body.turn_of(0, now),
            shown + rest + Angles::new(yawed, 0.0, 0.0),
        );
        let angles = Angles(tidy(DVec3::from(turned.0) - DVec3::from(rest.0)).into());
        let pivot = new.local(old.point(body.origin(now) + body.to_pivot(shown[Axis::Yaw], now)));
        let origin = tidy(pivot - body.to_pivot(angles[Axis::Yaw], now));
        body.reframe(origin, angles, change, now);
    }
}
