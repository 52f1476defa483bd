//! The run as it was played, for an export.

use std::sync::Arc;

use runaway_platform::Clock;
use runaway_runtime::{Code, Run, Time};

use super::{INSTRUCTIONS_BETWEEN_LOOKS, Player};

/// How long the page may wait to learn whether a program ends.
const PATIENCE_MILLISECONDS: f64 = 250.0;

/// A run with the seed, the keys and the clicks that it was played with.
#[derive(Clone)]
pub struct RecordedRun {
    pub start: Run,
    /// When it ends, if it is known to.
    pub end: Option<Time>,
    /// How far it has been played.
    pub seen: Time,
}

impl Player {
    pub(crate) fn look_far_ahead(&mut self, clock: &dyn Clock) {
        let Some(timeline) = &mut self.timeline else { return };
        let deadline = clock.stopwatch() + PATIENCE_MILLISECONDS;
        while timeline.look_ahead(INSTRUCTIONS_BETWEEN_LOOKS) && clock.stopwatch() < deadline {}
    }

    /// `code` is the same program, without tracing.
    pub(crate) fn record(&self, code: Arc<Code>) -> Option<RecordedRun> {
        let timeline = self.timeline()?;
        let end = timeline.ending().map(|(time, _)| time);
        Some(RecordedRun { start: timeline.replay(code), end, seen: self.latest })
    }
}
