//! Falling, bouncing and rolling.
//!
//! A flight is a row of legs, each an exact parabola that adds like a move. A leg ends at the next
//! tick, or at the instant that it meets something, so things that move into its way are met too.

use glam::{DVec3, Vec3Swizzles as _};
use glass_case::{Axis, OrientedBox, sin_cos_degrees};

use super::{PartRef, Stage, Travel, Tween, Walking};
use crate::{Ease, Time};

/// In metres a second, each second.
pub const GRAVITY: f64 = 9.81;
/// A body is against a face if its gap, in metres, is within these. Any deeper, and it is left to
/// find its way out.
const AGAINST: std::ops::RangeInclusive<f64> = -0.02..=1e-4;
/// A body that only grazes the edge of a face, by less than this, passes it.
const GRAZE: f64 = 1e-3;
/// In metres a second. A weaker bounce is no bounce.
const LEAST_BOUNCE: f64 = 0.2;
const SHORTEST_LEG: Time = Time(60);
/// A body that is wedged never quite stops. It is at rest once it has stayed within 5 mm for this
/// long.
const WEDGED_SECONDS: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    velocity: DVec3,
    bounce: f64,
    /// The last place that it clearly moved to, and when.
    progress: (DVec3, Time),
}

/// Where the flying body's origin may not go: something's box, grown by the body's own shape.
struct Solid {
    axes: [DVec3; 3],
    /// How far the origin is beyond the low and the high face along each axis. It is inside if all
    /// are negative.
    gaps: [[f64; 2]; 3],
    velocity: DVec3,
}

impl Solid {
    /// Each face's axis, outward normal and gap.
    fn faces(&self) -> impl Iterator<Item = (usize, DVec3, f64)> {
        (0..3).flat_map(move |axis| {
            [
                (axis, -self.axes[axis], self.gaps[axis][0]),
                (axis, self.axes[axis], self.gaps[axis][1]),
            ]
        })
    }

    /// Whether the origin, moved by `offset`, is in front of the faces of `axis`.
    fn is_across(&self, axis: usize, offset: DVec3) -> bool {
        self.faces().all(|(other, normal, gap)| other == axis || gap + offset.dot(normal) < -GRAZE)
    }
}

/// How far a segment reaches along `way` from its middle.
fn reach(shape: &OrientedBox, is_round: bool, way: DVec3) -> f64 {
    let along =
        DVec3::from(shape.axes.map(|axis| axis.as_dvec3().dot(way))) * shape.half_size.as_dvec3();
    if is_round { along.length() } else { along.abs().element_sum() }
}

/// When a gap first closes, if it does.
fn closing_time(gap: f64, speed: f64, acceleration: f64) -> Option<f64> {
    let root = (speed * speed - 2.0 * acceleration * gap).sqrt();
    // The two forms of one root, each where it loses no digits.
    Some(if speed < 0.0 { 2.0 * gap / (root - speed) } else { -(speed + root) / acceleration })
        .filter(|time| *time > 0.0)
}

impl Stage {
    /// Starts a flight, and gives the number that tells it from the body's others. `degrees` is
    /// above the level.
    pub(crate) fn throw(
        &mut self,
        body: PartRef,
        speed: f64,
        degrees: f64,
        bounce: f64,
        now: Time,
    ) -> u32 {
        // What is held in a hand goes the way that its holder faces.
        let thrower =
            self.body(body).carrier().filter(|carrier| carrier.part() > 0).unwrap_or(body);
        let heading = self.carrier_frame(thrower.body(), now).heading()
            + self.body(thrower).angle(0, Axis::Yaw, now);
        let (across, ahead) = sin_cos_degrees(heading);
        let (rising, level) = sin_cos_degrees(degrees);
        self.detach(body.body(), now);
        let body = self.body_mut(body);
        body.end_flight(now);
        body.suspend_physics(now);
        body.keep_on_ground(None, now);
        let velocity = DVec3::new(across * level, rising, ahead * level) * speed;
        body.flight = Some(Flight { velocity, bounce, progress: (body.cached_origin(now), now) });
        body.flights
    }

    /// The ground, and every segment that the body could come to within `metres`.
    fn solids(
        &mut self,
        flyer: usize,
        metres: f64,
        [now, next]: [Time; 2],
        work: &mut usize,
    ) -> Vec<Solid> {
        let body = &mut self.bodies[flyer];
        let origin = body.cached_origin(now);
        let own_reach = body.reach(now);
        let model = body.model.clone();
        let shapes: Vec<_> = body
            .solved(now)
            .boxes
            .iter()
            .map(|solved| (solved.shape, model.parts[solved.part].is_round()))
            .collect();
        let extent = |way: DVec3| {
            let each = shapes.iter().map(|(shape, is_round)| {
                shape.center.as_dvec3().dot(way) + reach(shape, *is_round, way)
            });
            (each.reduce(f64::max).unwrap_or(0.0) * 1e6).round() / 1e6
        };
        let deep = [f64::NEG_INFINITY; 2];
        let height = origin.y - extent(DVec3::NEG_Y) - self.scenery.floor();
        // A body that is under the ground comes to no harm: it lands where it is.
        let height = if height < *AGAINST.start() { 0.0 } else { height };
        let mut solids = vec![Solid {
            axes: DVec3::AXES,
            gaps: [deep, [deep[0], height], deep],
            velocity: DVec3::ZERO,
        }];
        let around = own_reach + metres;
        let near = self.bodies.near([origin.xz() - around, origin.xz() + around], now);
        *work += near.len();
        for other in near {
            if other == flyer
                || !self.bodies[other].is_tangible()
                || self.carriers(other).any(|above| above.body() == flyer)
            {
                continue;
            }
            let placement = self.cached_placement(other, now);
            let moved = self.placement(other, self.bodies[other].place(next), next).origin
                - self.placement(other, self.bodies[other].place(now), now).origin;
            let leeway = if placement.carried.is_some() { 2.0 } else { 1.0 };
            if placement.origin.distance(origin)
                > own_reach + leeway * self.bodies[other].reach(now) + metres + moved.length()
            {
                continue;
            }
            for solved in
                self.bodies[other].solved(now).boxes.iter().filter(|solved| solved.is_shown)
            {
                *work += 4 * shapes.len();
                let shape =
                    placement.carried.map_or(solved.shape, |carried| solved.shape.moved(&carried));
                let axes = shape.axes.map(|axis| axis.as_dvec3().normalize_or_zero());
                let offset = origin - placement.origin - shape.center.as_dvec3();
                let gap = |axis: usize, side: f64| {
                    offset.dot(axes[axis]) * side
                        - f64::from(shape.half_size[axis])
                        - extent(-axes[axis] * side)
                };
                let gaps = [0, 1, 2].map(|axis| [gap(axis, -1.0), gap(axis, 1.0)]);
                solids.push(Solid { axes, gaps, velocity: moved / (next - now).seconds() });
            }
        }
        solids
    }

    /// The height of the highest top, of a prop or the ground, that the body stands on or above.
    pub(crate) fn floor(&mut self, body: PartRef, now: Time, work: &mut usize) -> f64 {
        /// It steps up onto anything lower than this.
        const STEP: f64 = 0.25;
        let origin = self.body_mut(body).cached_origin(now);
        let lowest = self.body_mut(body).lowest(now);
        if self.body(body).carrier.is_some() {
            return origin.y + lowest;
        }
        let from = origin + DVec3::Y * (lowest + STEP);
        let mut floor = self.scenery.floor();
        let near = self.bodies.near([from.xz(); 2], now);
        *work += near.len() / 4;
        for other in near {
            let own = &self.bodies[other];
            if other == body.body()
                || !own.is_tangible()
                || !own.model.is_prop()
                || self.carriers(other).any(|above| above.body() == body.body())
            {
                continue;
            }
            let placement = self.cached_placement(other, now);
            for solved in
                self.bodies[other].solved(now).boxes.iter().filter(|solved| solved.is_shown)
            {
                let shape =
                    placement.carried.map_or(solved.shape, |carried| solved.shape.moved(&carried));
                let fall = shape
                    .ray_entry((from - placement.origin).as_vec3(), glam::Vec3::NEG_Y)
                    .filter(|&fall| fall > 0.0);
                floor = fall.map_or(floor, |fall| {
                    floor.max(((from.y - f64::from(fall)) * 1e4).round() / 1e4)
                });
            }
        }
        // With nothing at all below it, it walks on where it is.
        if floor < 0.0 && floor == self.scenery.floor() { origin.y + lowest } else { floor }
    }

    /// Carries on with the flight or the walk that has this number, unless another has taken over.
    pub(crate) fn go_on(
        &mut self,
        body: PartRef,
        number: i64,
        now: Time,
        work: &mut usize,
    ) -> Walking {
        if !self.exists(body) || i64::from(self.body(body).flights) != number {
            return Walking::Over;
        }
        let going = self.walk_on(body, now, work);
        let going = going
            .unwrap_or_else(|| self.fly(body, now, work).map_or(Walking::Over, Walking::Until));
        self.update_leg(body.body(), now);
        going
    }

    /// Starts the next leg of a flight, and gives its end. `None` once it is at rest.
    fn fly(&mut self, body: PartRef, now: Time, work: &mut usize) -> Option<Time> {
        let Flight { mut velocity, bounce, mut progress } = self.body_mut(body).flight.take()?;
        let tick = now.next_tick();
        let mut seconds = (tick - now).seconds();
        let solids =
            self.solids(body.body(), (velocity.length() + 1.0) * seconds + 0.05, [now, tick], work);
        let mut acceleration = DVec3::NEG_Y * self.physics.gravity;
        let mut support = None;
        for solid in &solids {
            let against = solid.faces().filter(|&(axis, _, gap)| {
                AGAINST.contains(&gap) && solid.is_across(axis, DVec3::ZERO)
            });
            let Some((_, normal, gap)) = against.max_by(|a, b| a.2.total_cmp(&b.2)) else {
                continue;
            };
            let relative = velocity - solid.velocity;
            let closing = -relative.dot(normal);
            let along = relative.reject_from_normalized(normal);
            let rebound =
                Some(closing * bounce).filter(|&rebound| rebound > LEAST_BOUNCE).unwrap_or(0.0);
            if closing < -1e-9 {
                continue;
            }
            velocity = solid.velocity
                + along * if closing > LEAST_BOUNCE { bounce.sqrt() } else { 1.0 }
                + normal * rebound;
            self.body_mut(body).travel(Travel::Straight(-normal * gap), &Tween::at_once(now));
            if rebound == 0.0 && acceleration.dot(normal) < -1e-6 {
                support = Some((solid.velocity, -acceleration.dot(normal)));
                acceleration = acceleration.reject_from_normalized(normal);
            }
        }
        if let Some((carried_at, weight)) = support {
            let friction = weight * (0.5 - 0.4 * bounce);
            let sliding = velocity - carried_at;
            if sliding.length() < 1e-3 && acceleration.length() <= friction {
                return None;
            }
            let way = sliding
                .try_normalize()
                .filter(|_| sliding.length() >= 1e-3)
                .unwrap_or(acceleration.normalize_or_zero());
            acceleration -= way * friction;
            seconds = Some(sliding.length() / -acceleration.dot(way))
                .filter(|stops| *stops > 0.0)
                .map_or(seconds, |stops| stops.min(seconds));
        }
        for solid in &solids {
            let relative = velocity - solid.velocity;
            for (axis, normal, gap) in solid.faces().filter(|(.., gap)| gap >= AGAINST.start()) {
                let speed = relative.dot(normal);
                let pull = acceleration.dot(normal);
                let is_resting = gap <= *AGAINST.end() && speed.abs() < 1e-9 && pull.abs() < 1e-9;
                let hit = closing_time(gap.max(0.0), speed, pull)
                    .filter(|&time| time < seconds && !is_resting);
                seconds = hit
                    .filter(|&time| {
                        solid.is_across(axis, (relative + acceleration * time / 2.0) * time)
                    })
                    .unwrap_or(seconds);
            }
        }

        let body = self.body_mut(body);
        let place = body.cached_origin(now);
        progress = if place.distance(progress.0) > 0.005 { (place, now) } else { progress };
        if (now - progress.1).seconds() >= WEDGED_SECONDS {
            return None;
        }
        let end = tick.min(now + (Time::from_seconds(seconds) + Time::UNIT).max(SHORTEST_LEG));
        let seconds = (end - now).seconds();
        body.travel(Travel::Flown(velocity * seconds), &Tween::new(now, end, Ease::Linear));
        body.travel(
            Travel::Flown(acceleration * seconds * seconds / 2.0),
            &Tween::new(now, end, Ease::In),
        );
        body.flight =
            Some(Flight { velocity: velocity + acceleration * seconds, bounce, progress });
        Some(end)
    }
}
