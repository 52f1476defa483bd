//! The player's part in an export.

use std::sync::Arc;

use runaway_runtime::{Code, Run, Stage, Time};

use super::{INSTRUCTIONS_BETWEEN_LOOKS, Player, State};
use crate::Platform;
use crate::exporting::Take;

/// How long the page may wait to learn whether a program ends.
const PATIENCE_MILLISECONDS: f64 = 250.0;

impl Player {
    pub fn look_far_ahead(&mut self, platform: &dyn Platform) {
        let (deadline, Some(timeline)) = (platform.stopwatch() + PATIENCE_MILLISECONDS, &mut self.timeline) else {
            return;
        };
        while timeline.look_ahead(INSTRUCTIONS_BETWEEN_LOOKS) && platform.stopwatch() < deadline {}
    }

    /// `code` is the same program, without tracing.
    pub fn take(&self, code: Arc<Code>) -> Option<Take> {
        let timeline = self.timeline()?;
        Some(Take { start: timeline.replay(code), end: timeline.ending().map(|(time, _)| time), seen: self.latest })
    }

    /// One with no timeline, which shows `run` wherever [`Self::advance_own`] has taken it.
    pub fn of_run(run: Run) -> Self {
        Self { stale: Some(run), mode: State::Playing, ..Self::default() }
    }

    /// `None` if `work` was not enough.
    pub fn advance_own(&mut self, time: Time, work: u32) -> Option<&Stage> {
        let run = self.stale.as_mut()?;
        run.advance(time, work).then(|| run.stage())
    }
}
