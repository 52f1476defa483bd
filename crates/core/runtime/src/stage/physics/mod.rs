//! Bodies that fall, and are stopped, carried and pushed by solid things.
//!
//! At each tick, once the scripts have had their turn, every such body's [leg](physique::Leg) to the
//! next tick is planned. One that is given a command between ticks is planned again from there. So
//! where it is at any time depends on the run's instants alone, and never on who looks.

mod convex;
mod field;
mod obstacles;
mod physique;
mod route;
mod steering;
mod step;
mod stride;

use glam::DVec3;
use runaway_program::BlockId;

pub use self::obstacles::SolidHit;
pub(super) use self::physique::{Leg, Physique};
pub(crate) use self::route::Walking;
pub(crate) use self::steering::Stick;
pub(super) use self::stride::Stride;
use super::GRAVITY;
use crate::{PartRef, Stage, Time};

/// What a stage's physics has to tell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bump {
    pub block: BlockId,
    pub body: PartRef,
    pub other: PartRef,
}

#[derive(Clone, Debug)]
pub(super) struct Physics {
    /// In metres a second, each second.
    pub gravity: f64,
    /// In order, the bodies that have had physics or have walked by themselves.
    bodies: Vec<usize>,
    /// Those that have been given a command at this instant.
    stirred: Vec<usize>,
    is_all_stirred: bool,
    /// Something may move, so there must be a tick.
    is_awake: bool,
    /// Something is falling or sliding, so the run is not over.
    is_busy: bool,
    /// The solid that was last found to be moving. It is looked at first.
    mover: usize,
    stick: Stick,
    bumps: Vec<Bump>,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            gravity: GRAVITY,
            bodies: Vec::new(),
            stirred: Vec::new(),
            is_all_stirred: true,
            is_awake: false,
            is_busy: false,
            mover: 0,
            stick: Stick::default(),
            bumps: Vec::new(),
        }
    }
}

impl Physics {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.bodies[..])
    }

    pub fn enlist(&mut self, body: usize) {
        if let Err(place) = self.bodies.binary_search(&body) {
            self.bodies.insert(place, body);
        }
        self.stirred.push(body);
    }
}

impl Stage {
    /// Whether its physics needs the next tick.
    pub(crate) fn is_awake(&self) -> bool {
        self.physics.is_awake || !self.trackings.is_empty()
    }

    /// Whether anything is still falling or sliding.
    pub(crate) fn is_busy(&self) -> bool {
        self.physics.is_busy
    }

    pub(crate) fn set_gravity(&mut self, gravity: f64) {
        self.physics.gravity = gravity;
        self.stir_all();
    }

    /// Call when a command on a body has begun or ended.
    #[inline]
    pub(crate) fn stir(&mut self, body: PartRef) {
        if !self.physics.bodies.is_empty() {
            self.physics.stirred.push(body.body());
        }
    }

    pub(crate) fn stir_all(&mut self) {
        self.physics.is_all_stirred = true;
    }

    pub(crate) fn set_solid(&mut self, body: PartRef, is_solid: bool) {
        self.body_mut(body).is_solid = is_solid;
        self.stir_all();
    }

    pub(crate) fn set_physics(&mut self, body: PartRef, is_on: bool, now: Time) {
        self.body_mut(body).physique_mut().is_on = is_on;
        if !is_on {
            self.body_mut(body).physique_mut().steering = None;
            self.stir_all();
        }
        self.physics.enlist(body.body());
        self.update_leg(body.body(), now);
    }

    pub(crate) fn set_pushable(&mut self, body: PartRef, is_pushable: bool, now: Time) {
        self.body_mut(body).physique_mut().is_pushable = is_pushable;
        if is_pushable {
            self.set_physics(body, true, now);
        }
    }

    pub(crate) fn set_weightless(&mut self, body: PartRef, is_weightless: bool, now: Time) {
        let body = self.body_mut(body);
        body.rebase(now);
        let physique = body.physique_mut();
        physique.is_weightless = is_weightless;
        if is_weightless {
            physique.velocity.y = physique.velocity.y.max(0.0);
        }
    }

    /// Gives it so much speed along `way`, whatever it had that way before.
    pub(crate) fn push(&mut self, body: PartRef, way: DVec3, speed: f64, now: Time) {
        self.set_physics(body, true, now);
        let body = self.body_mut(body);
        body.rebase(now);
        let velocity = &mut body.physique_mut().velocity;
        *velocity = velocity.reject_from_normalized(way) + way * speed;
    }

    /// Returns false if it is in the air.
    pub(crate) fn leap(&mut self, body: PartRef, metres: f64, now: Time, work: &mut usize) -> bool {
        self.set_physics(body, true, now);
        let is_on_ground = self.is_on_ground(body, now, work);
        if is_on_ground {
            self.push(body, DVec3::Y, self.leap_speed(body.body(), metres), now);
        }
        is_on_ground
    }

    /// What takes it so many metres above what it stands on.
    fn leap_speed(&self, body: usize, metres: f64) -> f64 {
        let gravity = Some(self.physics.gravity).filter(|&it| it > 0.0).unwrap_or(GRAVITY);
        let lift = self.bodies[body].physique.as_ref().map_or(0.0, |physique| physique.lift);
        (2.0 * gravity * metres.max(0.0)).sqrt() + lift.max(0.0)
    }

    /// Names the block that is to blame if the body is stopped.
    pub(crate) fn blame(&mut self, body: PartRef, block: BlockId) {
        if self.body(body).physique.is_some() {
            self.body_mut(body).physique_mut().block = block;
        }
    }

    pub(crate) fn take_bumps(&mut self) -> Vec<Bump> {
        std::mem::take(&mut self.physics.bumps)
    }

    /// Gives a body a leg if its physics has a say in where it goes, and takes that away if not.
    pub(super) fn update_leg(&mut self, index: usize, now: Time) {
        let body = &self.bodies[index];
        let is_free = body.is_tangible() && body.carrier.is_none() && body.flight.is_none();
        match (body.has_physics() && is_free, body.leg().is_some()) {
            (true, false) => self.bodies[index].resume_physics(now),
            (false, true) => self.bodies[index].suspend_physics(now),
            (true, true) | (false, false) => {}
        }
    }

    /// Call at the end of each instant.
    pub(crate) fn plan(&mut self, stick: Stick, now: Time, work: &mut usize) {
        let physics = &mut self.physics;
        let is_steered_anew = std::mem::replace(&mut physics.stick, stick) != stick;
        let mut stirred = std::mem::take(&mut physics.stirred);
        let is_all_stirred = std::mem::take(&mut physics.is_all_stirred);
        let was_awake = physics.is_awake;
        if physics.bodies.is_empty()
            || !was_awake && stirred.is_empty() && !is_all_stirred && !is_steered_anew
        {
            return;
        }
        let is_scenery =
            |&index: &usize| self.bodies[index].is_solid && self.bodies[index].leg().is_none();
        let is_all =
            now.is_tick() || !was_awake || is_all_stirred || stirred.iter().any(is_scenery);
        if is_all {
            stirred.clone_from(&self.physics.bodies);
        }
        stirred.retain(|&index| self.bodies[index].physique.is_some());
        // The lowest first, so that what stands on another finds where that is going.
        let mut order = std::collections::BinaryHeap::new();
        for &index in &stirred {
            self.update_leg(index, now);
            // No script waits for the turns that steering makes.
            if now.is_tick() && self.bodies[index].is_turning(0) {
                self.bodies[index].settle(now, now, &mut |_| {});
            }
            if self.bodies[index].leg().is_some_and(|leg| is_all || leg.end <= now) {
                self.bodies[index].rebase(now);
                order.push((-(self.bodies[index].place(now).y * 1e3) as i64, usize::MAX - index));
            }
        }
        while let Some((_, index)) = order.pop() {
            self.plan_leg(usize::MAX - index, now, work);
        }
        if now.is_tick() {
            self.stride_all(now);
        }
        if is_all {
            self.take_stock(now);
        }
        self.physics.is_awake |= !now.is_tick();
        self.physics.is_busy |= stirred.iter().any(|&index| self.bodies[index].is_restless());
    }

    /// Works out whether there is anything left for the ticks to do.
    fn take_stock(&mut self, now: Time) {
        let all = || self.physics.bodies.iter().map(|&index| &self.bodies[index]);
        let is_busy = all().any(|body| body.is_restless());
        let is_active = |body: &crate::Body| body.is_tangible() && !body.is_still(now);
        let mut is_awake = is_busy || all().any(|body| is_active(body) || body.is_driven());
        if !is_awake {
            let count = self.bodies.len();
            let mut from_last = (0..count).map(|later| (self.physics.mover + later) % count);
            let mover =
                from_last.find(|&it| self.bodies[it].is_solid && is_active(&self.bodies[it]));
            is_awake = mover.is_some();
            self.physics.mover = mover.unwrap_or(0);
        }
        (self.physics.is_busy, self.physics.is_awake) = (is_busy, is_awake);
    }
}
