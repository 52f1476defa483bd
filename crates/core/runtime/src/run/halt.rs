//! Holding a run just before a block: for stepping, breakpoints, and going back to a moment.

use std::collections::BTreeSet;
use std::sync::Arc;

use runaway_program::BlockId;

use super::{Phase, Run};
use crate::{Moment, Time};

/// The blocks that a run is to be held before. Only [traced](crate::trace) blocks can hold it.
#[derive(Clone, Debug, Default)]
pub enum Stops {
    #[default]
    Nowhere,
    Anywhere,
    At(Arc<BTreeSet<BlockId>>),
}

/// How far a run got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reached {
    /// The moment that was asked for, or the end of the run.
    Goal,
    /// One of the [`Stops`].
    Stop,
    /// Its share of work was used up first.
    Partway,
}

/// Counts blocks as they begin. Nothing here affects a result.
#[derive(Clone, Debug)]
pub(super) struct Stepper {
    /// The latest instant at which anything happened, and how many blocks have begun at it.
    here: Moment,
    /// Just before the last block of an earlier instant.
    earlier: Option<Moment>,
    /// The block that the run is being held before.
    held: Option<BlockId>,
    goal: Moment,
    stops: Stops,
    /// Until so many blocks have begun at this instant, none of them can hold the run. It is never
    /// fewer than have begun, so that what is no block always passes.
    free_steps: u64,
}

impl Stepper {
    pub fn new() -> Self {
        Self {
            here: Moment::START,
            earlier: None,
            held: None,
            goal: Moment::START,
            stops: Stops::Nowhere,
            free_steps: 0,
        }
    }

    pub fn aim(&mut self, goal: Moment, stops: &Stops) {
        self.goal = goal;
        self.stops = stops.clone();
        self.free_steps = self.here.step;
    }

    pub fn begin_instant(&mut self, time: Time) {
        self.earlier = self.latest();
        self.here = Moment { time, step: 0 };
        self.free_steps = 0;
    }

    pub fn here(&self) -> Moment {
        self.here
    }

    fn latest(&self) -> Option<Moment> {
        self.here.step.checked_sub(1).map(|step| Moment { step, ..self.here }).or(self.earlier)
    }

    /// False if something may hold the run here. Otherwise it counts a block as begun, if there is
    /// one.
    #[inline(always)]
    pub fn pass_freely(&mut self, is_block: bool) -> bool {
        let step = self.here.step + u64::from(is_block);
        let is_free = step <= self.free_steps;
        if is_free {
            self.here.step = step;
        }
        is_free
    }

    /// Counts a block as begun, or says why it must not begin yet.
    #[inline(never)]
    pub fn enter(&mut self, block: BlockId) -> Option<Reached> {
        let hold = self.consider(block);
        self.here.step += u64::from(hold.is_none());
        self.free_steps = self.free_steps.max(self.here.step);
        hold
    }

    fn consider(&mut self, block: BlockId) -> Option<Reached> {
        // A stop does not hold the run twice, or it could never go on.
        let was_held = self.held.take().is_some();
        let hold = match &self.stops {
            _ if self.here >= self.goal => Reached::Goal,
            Stops::Nowhere => {
                self.free_steps =
                    if self.here.time == self.goal.time { self.goal.step } else { u64::MAX };
                return None;
            }
            Stops::At(blocks) if !blocks.contains(&block) => return None,
            _ if was_held => return None,
            _ => Reached::Stop,
        };
        self.held = Some(block);
        Some(hold)
    }
}

impl Run {
    pub fn moment(&self) -> Moment {
        let is_instant_over =
            self.outcome.is_some() || self.phase == Phase::Over && self.ready.is_empty();
        if is_instant_over { Moment::after(self.now) } else { self.stepper.here }
    }

    /// Just before the block that began most recently.
    pub fn previous_step(&self) -> Option<Moment> {
        self.stepper.latest()
    }

    /// The block that the run is being held before.
    pub fn next_block(&self) -> Option<BlockId> {
        self.stepper.held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_block_is_ever_held_up() {
        let goal = Moment::after(Time::ZERO);
        for stops in [Stops::Nowhere, Stops::At(Arc::default())] {
            let mut stepper = Stepper::new();
            for _ in 0..3 {
                stepper.aim(goal, &stops);
                assert!(stepper.pass_freely(false));
                assert!(!stepper.pass_freely(true));
                assert_eq!(stepper.enter(BlockId::default()), None);
                assert!(stepper.pass_freely(false));
            }
            assert_eq!(stepper.here().step, 3);
        }
    }
}
