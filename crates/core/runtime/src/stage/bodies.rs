//! A stage's bodies, with a count of the changes to each.

use std::ops::{Deref, Index, IndexMut};
use std::slice::SliceIndex;

use super::Body;

/// No body can be changed without its revision going up. So whoever follows a run can pass over
/// the bodies that stand still.
#[derive(Clone, Debug, Default)]
pub(super) struct Bodies {
    all: Vec<Body>,
    revisions: Vec<u64>,
}

impl Bodies {
    pub fn revisions(&self) -> &[u64] {
        &self.revisions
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
        self.all.iter_mut()
    }
}

impl FromIterator<Body> for Bodies {
    fn from_iter<T: IntoIterator<Item = Body>>(bodies: T) -> Self {
        let all = Vec::from_iter(bodies);
        Self { revisions: vec![0; all.len()], all }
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
        &mut self.all[index]
    }
}
