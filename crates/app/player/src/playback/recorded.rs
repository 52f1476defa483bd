//! The run as it was played, for an export.

use std::sync::Arc;

use runaway_platform::Clock;
use runaway_program::table::{Command, DataOp, Op, ValueOp};
use runaway_program::{Callee, Diagnostic, Expr, Program, Scope};
use runaway_runtime::{Code, Outcome, Run, Sounds, Take, Time};

use super::{INSTRUCTIONS_BETWEEN_LOOKS, Player};

/// How long the page may wait to learn whether a program ends.
const PATIENCE_MILLISECONDS: f64 = 250.0;

/// A run with the seed and the inputs that it was played with.
#[derive(Clone)]
pub struct RecordedRun {
    pub start: Run,
    pub take: Take,
    /// When it ends, if it is known to.
    pub end: Option<Time>,
    /// What ends it, if that is a mistake.
    pub failure: Option<Diagnostic>,
    /// Those that ring on after its end.
    pub last_sounds: Sounds,
    /// How far it has been played.
    pub seen: Time,
}

impl RecordedRun {
    /// Whether it has been watched, and another run of its program might go differently.
    pub fn is_one_of_many(&self, program: &Program) -> bool {
        self.seen > Time::ZERO && (!self.take.inputs.is_empty() || has_chance(program))
    }

    /// A film is meant as its maker saw it, but a game is meant to be played.
    pub fn is_best_replayed(&self, program: &Program) -> bool {
        self.is_one_of_many(program) && !self.start.code().is_interactive()
    }
}

fn has_chance(program: &Program) -> bool {
    let is_chance = |row: &Command| {
        matches!(
            row.op,
            Op::Value(ValueOp::Random | ValueOp::RandomDecimal)
                | Op::Data(DataOp::Pick | DataOp::Shuffle)
        )
    };
    let mut is_random = |expr: &Expr| {
        let callee = expr.as_call().and_then(Scope::row);
        matches!(callee, Some(Callee::Builtin(row)) if is_chance(row))
    };
    program
        .walk()
        .flat_map(|block| block.statement().expressions())
        .any(|expr| expr.any(&mut is_random))
}

impl Player {
    pub fn look_far_ahead(&mut self, clock: &dyn Clock) {
        let Some(timeline) = &mut self.timeline else { return };
        let deadline = clock.stopwatch() + PATIENCE_MILLISECONDS;
        while timeline.look_ahead(INSTRUCTIONS_BETWEEN_LOOKS) && clock.stopwatch() < deadline {}
    }

    /// `code` is the same program, without tracing.
    pub fn record(&self, code: Arc<Code>) -> Option<RecordedRun> {
        let timeline = self.timeline()?;
        let end = timeline.ending().map(|(time, _)| time);
        let failure = match timeline.ending() {
            Some((_, Outcome::Failed(error))) => Some(error.clone()),
            Some((_, Outcome::Finished)) | None => None,
        };
        Some(RecordedRun {
            start: timeline.replay(code),
            take: timeline.take(),
            end,
            failure,
            last_sounds: timeline.furthest().stage().sounds.clone(),
            seen: self.latest,
        })
    }
}
