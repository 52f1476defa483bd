//! Legs that walk, run, leap and rest to suit how their body is moving.

use glam::{DVec3, Vec3Swizzles as _};
use glass_case::Angles;
use runaway_model::{Cycle, Gait};

use crate::{Body, PartRef, Stage, Time};

/// A walk becomes a run between these, in walking cycles a second.
const BREAKS_INTO_RUN: [f64; 2] = [1.4, 2.1];
/// A slower walk than this, in cycles a second, has shorter swings.
const FULL_SWING: f64 = 0.5;
/// No legs go faster, in cycles a second.
const FASTEST: f64 = 4.0;
/// How long it takes to change from one cycle to another.
const BLEND_SECONDS: f64 = 0.14;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Pace {
    cycles: f64,
    /// How much it is walking, running and leaping.
    shares: [f64; 3],
}

/// From one tick to the next.
#[derive(Clone, Debug, Default)]
pub struct Stride {
    pub is_on: bool,
    start: Time,
    paces: [Pace; 2],
    /// Where a body with no physics was expected to be by the end.
    expected: Option<DVec3>,
}

impl Stride {
    pub fn is_at_rest(&self) -> bool {
        self.paces.iter().all(|pace| pace.shares == [0.0; 3])
    }

    /// Each cycle that has a share in the pose, with that share and how far round it is.
    fn cycles<'a>(
        &self,
        gait: &'a Gait,
        time: Time,
    ) -> impl Iterator<Item = (&'a Cycle, f64, f64)> {
        let [from, to] = self.paces;
        let done = time.share(self.start, self.start + Time::TICK);
        let blend = move |from: f64, to: f64| from + (to - from) * done;
        let each = [&gait.walk, &gait.run, &gait.leap].into_iter().enumerate();
        each.map(move |(index, cycle)| {
            (cycle, blend(from.shares[index], to.shares[index]), blend(from.cycles, to.cycles))
        })
        .filter(|(_, share, _)| *share > 0.0)
    }

    /// Adds the swings to each part's angles.
    pub fn swing(&self, gait: &Gait, time: Time, add: &mut dyn FnMut(usize, Angles)) {
        for (cycle, share, cycles) in self.cycles(gait, time) {
            for swing in &cycle.swings {
                let mut angles = Angles::ZERO;
                angles[swing.axis] = share * swing.degrees.at(cycles);
                add(swing.part, angles);
            }
        }
    }

    fn rise(&self, gait: &Gait, time: Time) -> f64 {
        self.cycles(gait, time).map(|(cycle, share, cycles)| share * cycle.rise.at(cycles)).sum()
    }
}

impl Body {
    pub(crate) fn is_auto_walking(&self) -> bool {
        self.stride.as_ref().is_some_and(|stride| stride.is_on)
    }

    /// How far its gait lifts all of its parts above its origin, in metres.
    pub(in crate::stage) fn bob(&self, time: Time) -> f64 {
        let stride = self.stride.as_ref().filter(|_| self.floor.is_none());
        stride.map_or(0.0, |stride| stride.rise(self.gait(), time) * self.scale(time).y)
    }

    /// `metres` is how far it goes over the ground in the coming tick.
    fn stride_on(&mut self, metres: f64, is_in_air: bool, now: Time) {
        let gait = self.gait();
        let [walk_metres, run_metres] = [gait.walk.metres, gait.run.metres];
        let seconds = Time::TICK.seconds();
        let metres = metres / self.scale(now).y.max(1e-3);
        // A ready-made walk has the legs to itself.
        let is_taken = gait.walk.swings.first().is_some_and(|first| self.is_turning(first.part));
        let Some(stride) = &mut self.stride else { return };
        let rate = metres / walk_metres / seconds;
        let [slow, fast] = BREAKS_INTO_RUN;
        let running = ((rate - slow) / (fast - slow)).clamp(0.0, 1.0);
        let wanted = match () {
            () if !stride.is_on || is_taken => [0.0; 3],
            () if is_in_air => [0.0, 0.0, 1.0],
            () if rate < 0.01 => [0.0; 3],
            () => [(rate / FULL_SWING).min(1.0) * (1.0 - running), running, 0.0],
        };
        let from = stride.paces[1];
        let most = seconds / BLEND_SECONDS;
        let shares =
            [0, 1, 2].map(|it| wanted[it].clamp(from.shares[it] - most, from.shares[it] + most));
        let cycle_metres = walk_metres + (run_metres - walk_metres) * running;
        let cycles = from.cycles + (metres / cycle_metres).min(FASTEST * seconds);
        (stride.start, stride.paces) = (now, [from, Pace { cycles, shares }]);
        self.cache.forget_pose();
    }
}

impl Stage {
    pub(crate) fn set_auto_walk(&mut self, body: PartRef, is_on: bool) {
        self.body_mut(body).physique_mut();
        self.body_mut(body).stride.get_or_insert_default().is_on = is_on;
        self.physics.enlist(body.body());
    }

    /// Call at each tick, once the legs have been planned.
    pub(super) fn stride_all(&mut self, now: Time) {
        for place in 0..self.physics.bodies.len() {
            let index = self.physics.bodies[place];
            let body = &self.bodies[index];
            let Some(stride) = body.stride.as_ref().filter(|_| body.exists) else { continue };
            let next = body.place(now + Time::TICK);
            let (offset, is_in_air) = match body.physique.as_ref().zip(body.leg()) {
                Some((physique, leg)) => {
                    let share = (leg.end - leg.start).seconds() / Time::TICK.seconds();
                    (
                        leg.own_offset() / share.max(0.01) + stride.hopped(body.place(now)),
                        physique.footing.is_none(),
                    )
                }
                None => (next - stride.expected.unwrap_or(body.place(now)), body.flight.is_some()),
            };
            if offset != DVec3::ZERO || is_in_air || !stride.is_at_rest() {
                self.bodies[index].stride_on(offset.xz().length(), is_in_air, now);
            }
            if self.bodies[index].stride.as_ref().is_some_and(|it| it.expected != Some(next)) {
                self.bodies[index].stride.get_or_insert_default().expected = Some(next);
            }
        }
    }
}

impl Stride {
    /// How far it has come since the last tick by moves that took no time.
    fn hopped(&self, place: DVec3) -> DVec3 {
        self.expected
            .map(|expected| place - expected)
            .filter(|hop| hop.length() > 1e-4)
            .unwrap_or_default()
    }
}
