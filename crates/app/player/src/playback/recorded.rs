//! The run as it was played, for an export.

use std::sync::Arc;

use runaway_platform::Clock;
use runaway_program::Diagnostic;
use runaway_runtime::{Code, Outcome, Run, Sounds, Take, Time};

use super::{INSTRUCTIONS_BETWEEN_LOOKS, Player};

/// How long the page may wait to learn whether a program ends.
const PATIENCE_MILLISECONDS: f64 = 250.0;

/// A run with the seed, the keys and the clicks that it was played with.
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
