//! A stage's bodies, with a count of the changes to each.

use std::ops::{Deref, Index, IndexMut};
use std::slice::SliceIndex;

use glam::{DVec2, DVec3};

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
    /// Side by side, since one body's may be compared with those of all the others.
    footprints: Vec<Footprint>,
}

/// A body's [footprint](Body::footprint), and the instant that it is known for.
type Footprint = (Time, [DVec2; 2]);

const UNKNOWN: Footprint = (Time::NEVER, [DVec2::ZERO; 2]);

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
    pub fn footprint(&mut self, index: usize, now: Time) -> [DVec2; 2] {
        match self.footprints[index] {
            (time, corners) if time == now => corners,
            _ => self.measure(index, now),
        }
    }

    #[inline(never)]
    fn measure(&mut self, index: usize, now: Time) -> [DVec2; 2] {
        let body = &mut self.all[index];
        let corners = match body.carrier {
            Some(_) => [DVec2::NEG_INFINITY, DVec2::INFINITY],
            None => body.footprint(now),
        };
        self.footprints[index] = (now, corners);
        corners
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
