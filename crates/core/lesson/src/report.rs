//! What marking a program came to.

use runaway_model::Library;
use runaway_program::Program;
use runaway_runtime::{Run, Take, Time};

use crate::Lesson;
use crate::watching::start;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// A mistake, a failure or a loop that is too busy. No program passes with one.
    pub trouble: Option<Miss>,
    /// For each check, `None` if it holds.
    pub misses: Vec<Option<Miss>>,
    pub points: usize,
    pub is_passed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub hint: String,
    /// `None` if there is no run to look at.
    pub showing: Option<Showing>,
}

/// A moment of one of the runs that a program was marked by.
#[derive(Clone, Debug, PartialEq)]
pub struct Showing {
    /// Counted from 0.
    pub trial: usize,
    pub take: Take,
    pub time: Time,
}

impl Report {
    /// What the student is to look at first.
    pub fn first_miss(&self) -> Option<&Miss> {
        // What no run shows can wait until the runs are right.
        let trial = |miss: &&Miss| miss.showing.as_ref().map_or(usize::MAX, |it| it.trial);
        let cannot_run = self.trouble.as_ref().filter(|trouble| trouble.showing.is_none());
        cannot_run.or(self.trouble.iter().chain(self.misses.iter().flatten()).min_by_key(trial))
    }

    /// Empty if nothing is wrong.
    pub fn hint(&self) -> &str {
        self.first_miss().map_or("", |miss| &miss.hint)
    }
}

impl Showing {
    /// `program` as it was for that run.
    pub fn staged(&self, program: &Program, lesson: &Lesson) -> Program {
        match lesson.trials.get(self.trial) {
            Some(trial) => lesson.staged(program, trial),
            None => program.clone(),
        }
    }
}

impl Lesson {
    /// The solution, about to run as in `showing`, or else as in the first trial. Its models must
    /// have been loaded.
    pub fn goal(&self, showing: Option<&Showing>, library: &Library) -> Option<Run> {
        let trial = self.trials.get(showing.map_or(0, |showing| showing.trial))?;
        let seed = showing.map_or(trial.seeds()[0], |showing| showing.take.seed);
        let staged = self.staged(&self.solution(), trial);
        Some(start(&staged, (trial, seed), false, library).ok()?.0)
    }
}
