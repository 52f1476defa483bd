//! A stage's bodies, with a count of the changes to each.

use std::ops::{Deref, Index, IndexMut};
use std::slice::SliceIndex;

use glam::{DVec2, DVec3, Vec4, Vec4Swizzles as _};

use super::Body;
use super::nearby::Nearby;
use super::pose::Solved;
use crate::Time;

/// No body can be changed without its revision going up. So whoever follows a run can pass over
/// the bodies that stand still.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    all: Vec<Body>,
    revisions: Vec<u64>,
    nearby: Nearby,
    /// Each with the instant that it is known for. Side by side, since one body's may be compared
    /// with those of all the others.
    footprints: Vec<(Time, Footprint)>,
}

/// A rectangle round a body's [footprint](Body::footprint), with room for any rounding: its least
/// X and Z, and then the negatives of its greatest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint(Vec4);

const UNKNOWN: (Time, Footprint) = (Time::NEVER, Footprint(Vec4::ZERO));

impl Footprint {
    const EVERYWHERE: Self = Self(Vec4::NEG_INFINITY);

    fn around([low, high]: [DVec2; 2]) -> Self {
        const SPARE_METRES: f32 = 0.005;
        let sides = Vec4::from((low.as_vec2(), -high.as_vec2()));
        Self(sides - sides.abs() * (2.0 * f32::EPSILON) - SPARE_METRES)
    }

    pub fn corners(self) -> [DVec2; 2] {
        [self.0.xy().as_dvec2(), -self.0.zw().as_dvec2()]
    }

    #[inline(always)]
    pub fn is_apart_from(self, other: Self) -> bool {
        self.0.cmpgt(-other.0.zwxy()).any()
    }
}

impl Bodies {
    pub fn revisions(&self) -> &[u64] {
        &self.revisions
    }

    /// In order, every body that may be above a rectangle of the ground now, or may come to be by
    /// the commands that it has. There may be others among them.
    pub fn near(&mut self, corners: [DVec2; 2], now: Time) -> Vec<usize> {
        self.nearby.find(&self.all, corners, now)
    }

    /// A body that is being carried could be anywhere.
    #[inline(always)]
    pub fn footprint(&mut self, index: usize, now: Time) -> Footprint {
        match self.footprints[index] {
            (time, footprint) if time == now => footprint,
            _ => self.measure(index, now),
        }
    }

    #[inline(never)]
    fn measure(&mut self, index: usize, now: Time) -> Footprint {
        let body = &mut self.all[index];
        let footprint = match body.carrier {
            Some(_) => Footprint::EVERYWHERE,
            None => Footprint::around(body.footprint(now)),
        };
        self.footprints[index] = (now, footprint);
        footprint
    }

    /// Works out a body's pose, which is no change to it.
    pub fn solved(&mut self, index: usize, now: Time) -> &Solved {
        if !self.all[index].cache.is_of(now) {
            self.footprints[index] = UNKNOWN;
        }
        self.all[index].solved(now)
    }

    /// Likewise for where its origin is.
    pub fn origin(&mut self, index: usize, now: Time) -> DVec3 {
        if self.all[index].floor.is_some() {
            self.solved(index, now);
        }
        self.all[index].cached_origin(now)
    }

    /// In place of the one at `index`, or after the last.
    pub fn put(&mut self, index: usize, body: Body) {
        if index < self.all.len() {
            self[index] = body;
        } else {
            self.all.push(body);
            self.revisions.push(0);
            self.footprints.push(UNKNOWN);
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Body> {
        for revision in &mut self.revisions {
            *revision += 1;
        }
        self.nearby = Nearby::default();
        self.footprints.fill(UNKNOWN);
        self.all.iter_mut()
    }
}

impl FromIterator<Body> for Bodies {
    fn from_iter<T: IntoIterator<Item = Body>>(bodies: T) -> Self {
        let all = Vec::from_iter(bodies);
        let footprints = vec![UNKNOWN; all.len()];
        Self { revisions: vec![0; all.len()], all, nearby: Nearby::default(), footprints }
    }
}

impl Deref for Bodies {
    type Target = [Body];

    #[inline]
    fn deref(&self) -> &[Body] {
        &self.all
    }
}

impl<I: SliceIndex<[Body]>> Index<I> for Bodies {
    type Output = I::Output;

    #[inline]
    fn index(&self, index: I) -> &I::Output {
        &self.all[index]
    }
}

impl IndexMut<usize> for Bodies {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Body {
        self.revisions[index] += 1;
        self.nearby.forget(index);
        self.footprints[index].0 = Time::NEVER;
        &mut self.all[index]
    }
}
