//! A body that a player drives.

use glam::{DVec2, DVec3};
use glass_case::{Axis, sin_cos_degrees};
use runaway_model::Role;

use crate::stage::{Tween, short_turn};
use crate::{Ease, PartRef, Stage, Time};

/// The seconds that it takes to reach its full speed or to stop: on the ground, and in the air.
const RESPONSE_SECONDS: [f64; 2] = [0.12, 0.25];
/// A leap still works so long after it has left an edge, and waits so long for it to land.
const GRACE_SECONDS: f64 = 0.13;
const DEGREES_A_SECOND: f64 = 720.0;
/// When the game is seen through its eyes, left and right turn it at this rate.
const LOOKING_DEGREES_A_SECOND: f64 = 130.0;

/// What the player is doing with the keys or the stick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stick {
    /// Rightward and upward. It is no longer than 1.
    pub tilt: DVec2,
    /// When the key that leaps was last pressed.
    pub leapt: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
pub struct Steering {
    speed: f64,
    leap_metres: f64,
    velocity: DVec3,
    /// When it last stood on something, if it has not leapt since.
    stood: Option<Time>,
    /// The press that it last leapt for.
    leapt: Option<Time>,
    is_held: bool,
}

impl Steering {
    pub fn is_active(&self) -> bool {
        self.is_held || self.velocity != DVec3::ZERO
    }
}

/// +Z is forward and +X is left, for something with this heading.
pub fn turned(left: f64, forward: f64, heading: f64) -> DVec3 {
    let (sin, cos) = sin_cos_degrees(heading);
    DVec3::new(left * cos + forward * sin, 0.0, forward * cos - left * sin)
}

pub fn heading_of(way: DVec3) -> f64 {
    libm::atan2(way.x, way.z).to_degrees()
}

impl Stage {
    pub(crate) fn start_steering(
        &mut self,
        body: PartRef,
        speed: f64,
        leap_metres: f64,
        now: Time,
    ) {
        self.set_physics(body, true, now);
        self.set_auto_walk(body, true);
        let leapt = self.physics.stick.leapt;
        let idle = Steering {
            speed,
            leap_metres,
            velocity: DVec3::ZERO,
            stood: None,
            leapt,
            is_held: false,
        };
        let steering = self.body_mut(body).physique_mut().steering.get_or_insert(idle);
        (steering.speed, steering.leap_metres) = (speed, leap_metres);
    }

    pub(crate) fn stop_steering(&mut self, body: PartRef, now: Time) {
        self.body_mut(body).rebase(now);
        self.body_mut(body).physique_mut().steering = None;
    }

    pub(crate) fn is_steered(&self, body: usize) -> bool {
        let body = &self.bodies[body];
        body.is_tangible() && body.physique.as_ref().is_some_and(|it| it.steering.is_some())
    }

    /// Whether a player can move anything.
    pub(crate) fn has_steering(&self) -> bool {
        self.physics.bodies.iter().any(|&body| self.is_steered(body))
    }

    /// How far its route, or else the player, takes a body in its next leg.
    pub(super) fn drive(&mut self, index: usize, times: [Time; 2]) -> DVec3 {
        let physique = self.bodies[index].physique_mut();
        match physique.steering {
            _ if physique.route.is_some() => self.follow_route(index, times),
            Some(mut steering) => {
                self.steer_by_stick(index, &mut steering, times);
                self.bodies[index].physique_mut().steering = Some(steering);
                steering.velocity * (times[1] - times[0]).seconds()
            }
            None => DVec3::ZERO,
        }
    }

    fn steer_by_stick(&mut self, index: usize, steering: &mut Steering, [now, _]: [Time; 2]) {
        // Someone who has fallen over stays down. A somersault only passes through that angle.
        let is_lying = self.bodies[index].angle(0, Axis::Pitch, now) == -90.0;
        let Stick { tilt, leapt } = if is_lying { Stick::default() } else { self.physics.stick };
        let is_on_ground = self.bodies[index].physique_mut().footing.is_some();
        let is_recent =
            |time: Option<Time>| time.is_some_and(|it| (now - it).seconds() <= GRACE_SECONDS);
        if is_on_ground && self.bodies[index].physique_mut().velocity.y <= 0.0 {
            steering.stood = Some(now);
        }
        let wants_leap = leapt != steering.leapt && is_recent(leapt) && steering.leap_metres > 0.0;
        if wants_leap && is_recent(steering.stood) {
            self.bodies[index].physique_mut().velocity.y =
                self.leap_speed(index, steering.leap_metres);
            (steering.leapt, steering.stood) = (leapt, None);
        }
        steering.is_held = tilt != DVec2::ZERO || wants_leap;
        if !now.is_tick() {
            return;
        }

        let seconds = Time::TICK.seconds();
        let way = if self.seen_through() == Some(index) {
            self.swivel(index, -tilt.x * LOOKING_DEGREES_A_SECOND * seconds, now);
            turned(0.0, tilt.y, self.bodies[index].angle(0, Axis::Yaw, now))
        } else {
            let camera = self.with_role(Role::Camera);
            let way =
                turned(-tilt.x, tilt.y, camera.map_or(180.0, |it| self.frame(it, now).heading()));
            if way != DVec3::ZERO {
                self.swivel_towards(index, way, now);
            }
            way
        };
        let change = steering.speed.max(steering.velocity.length()) * seconds
            / RESPONSE_SECONDS[usize::from(!is_on_ground)];
        steering.velocity = steering.velocity.move_towards(way * steering.speed, change);
    }

    /// Turns for one tick, and returns the degrees that are then left to turn.
    pub(super) fn swivel_towards(&mut self, index: usize, way: DVec3, now: Time) -> f64 {
        let whole = short_turn(self.bodies[index].angle(0, Axis::Yaw, now), heading_of(way));
        let most = DEGREES_A_SECOND * Time::TICK.seconds();
        self.swivel(index, whole.clamp(-most, most), now);
        (whole.abs() - most).max(0.0)
    }

    fn swivel(&mut self, index: usize, degrees: f64, now: Time) {
        let body = &mut self.bodies[index];
        if degrees.abs() > 1e-9 {
            let block = body.physique_mut().block;
            body.turn(
                0,
                Axis::Yaw,
                degrees,
                &Tween::new(now, now.next_tick(), Ease::Linear),
                block,
            );
            body.take_overlap();
        }
    }
}
