//! A stage's bodies, with a count of the changes to each.

use std::ops::{Deref, Index, IndexMut};
use std::slice::SliceIndex;

use glam::DVec2;

use super::Body;
use super::nearby::Nearby;
use crate::Time;

/// No body can be changed without its revision going up. So whoever follows a run can pass over
/// the bodies that stand still.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    all: Vec<Body>,
    revisions: Vec<u64>,
    nearby: Nearby,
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

    /// In place of the one at `index`, or after the last.
    pub fn put(&mut self, index: usize, body: Body) {
        if index < self.all.len() {
            self[index] = body;
        } else {
            self.all.push(body);
            self.revisions.push(0);
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Body> {
        for revision in &mut self.revisions {
            *revision += 1;
        }
        self.nearby = Nearby::default();
        self.all.iter_mut()
    }
}

impl FromIterator<Body> for Bodies {
    fn from_iter<T: IntoIterator<Item = Body>>(bodies: T) -> Self {
        let all = Vec::from_iter(bodies);
        Self { revisions: vec![0; all.len()], all, nearby: Nearby::default() }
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
        &mut self.all[index]
    }
}
