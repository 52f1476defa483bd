//! Copies of a run, spaced evenly by the work between them, and thinned as they pile up.

use std::sync::Arc;

use crate::alignment::Alignment;
use crate::{Moment, Run};

const MOST_BYTES: usize = 16_000_000;
const MOST_SNAPSHOTS: usize = 512;
/// This much work is played again within a frame. Until they are that far apart, a few are enough.
const QUICK_SPACING: u64 = 4 * Snapshots::LEAST_SPACING;
const FEW_SNAPSHOTS: usize = 16;

#[derive(Debug)]
pub(super) struct Snapshots {
    /// Each with its size, in order. The first is the start of the run, and is never dropped.
    all: Vec<(Run, usize)>,
    spacing: u64,
    /// The work at which the next is wanted.
    due: u64,
}

impl Snapshots {
    pub const LEAST_SPACING: u64 = 60_000;

    pub fn new(start: &Run) -> Self {
        Self {
            all: vec![(start.clone(), 0)],
            spacing: Self::LEAST_SPACING,
            due: Self::LEAST_SPACING,
        }
    }

    pub fn bytes(&self) -> usize {
        self.all.iter().map(|(_, bytes)| bytes).sum()
    }

    pub fn first(&self) -> &Run {
        &self.all[0].0
    }

    pub fn before(&self, moment: Moment) -> &Run {
        &self.all[self.all.partition_point(|(run, _)| run.moment() <= moment).saturating_sub(1)].0
    }

    pub fn offer(&mut self, run: &Run) {
        if run.work() < self.due
            || self.all.last().is_some_and(|(last, _)| last.moment() >= run.moment())
        {
            return;
        }
        let bytes = run.bytes();
        if bytes <= MOST_BYTES / 2 {
            while self.bytes() + bytes > MOST_BYTES || self.all.len() >= self.most() {
                self.thin();
            }
            let mut snapshot = run.clone();
            // The inputs that are still to come may change, so the timeline gives them back.
            snapshot.set_inputs(Arc::default());
            self.all.push((snapshot, bytes));
        }
        // Copying a large run often would cost more than playing it.
        self.due = run.work() + self.spacing.max(bytes as u64 / 8);
    }

    fn most(&self) -> usize {
        if self.spacing < QUICK_SPACING { FEW_SNAPSHOTS } else { MOST_SNAPSHOTS }
    }

    fn thin(&mut self) {
        self.spacing = self.spacing.saturating_mul(2);
        self.all.dedup_by(|(later, _), (kept, _)| {
            later.work().saturating_sub(kept.work()) < self.spacing
        });
    }

    /// Takes over the snapshots of a program before an edit, as far as the edit makes no difference
    /// to them. Gives the last, if there are any.
    pub fn inherit(&mut self, old: Self) -> Option<&Run> {
        if old.all.len() == 1 {
            return None;
        }
        let [before, after] = [&old, self].map(|own| own.first().code().clone());
        let alignment = Alignment::between(&before, &after)?;
        let later = old.all.into_iter().skip(1);
        let recode = |(run, bytes): (Run, usize)| {
            let bytes = bytes - before.instructions.len() + after.instructions.len();
            Some((run.recoded(&after, &alignment)?, bytes))
        };
        self.all.extend(later.map_while(recode));
        let (last, _) = self.all[1..].last()?;
        self.spacing = old.spacing;
        self.due = last.work() + self.spacing;
        Some(last)
    }

    pub fn forget_after(&mut self, run: &Run) {
        self.all
            .truncate(self.all.partition_point(|(other, _)| other.moment() <= run.moment()).max(1));
        self.due = self.due.min(run.work() + self.spacing);
    }
}
