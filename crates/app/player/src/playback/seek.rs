//! Getting to another moment, which may take more than one frame.

use std::sync::Arc;

use runaway_program::BlockId;
use runaway_runtime::{Moment, Reached, Stops, Time};

use super::{INSTRUCTIONS_BETWEEN_LOOKS, PlayEvent, Player, State};

/// A block is looked for this far past what has been worked out.
const SEARCH_SECONDS: f64 = 10.0;
/// A seek gives up after this much work with no script resting: a second or two.
const MOST_BUSY_WORK: u64 = 100_000_000;

#[derive(Clone, Copy)]
pub(super) enum Seek {
    Moment(Moment),
    /// Looks for the block's next beginning after `home` and up to `limit`, and failing that for
    /// its first.
    Block {
        block: BlockId,
        home: Moment,
        limit: Moment,
    },
}

impl Seek {
    pub fn moment(self) -> Moment {
        let (Self::Moment(moment) | Self::Block { home: moment, .. }) = self;
        moment
    }
}

impl Player {
    pub(super) fn begin_seek(&mut self, seek: Seek) {
        self.stale = self.stale.take().or_else(|| self.run().cloned());
        self.seek = Some(seek);
        self.seek_work = 0;
        self.is_rewound = true;
    }

    pub fn seek(&mut self, moment: Moment) {
        self.pause();
        if self.timeline.is_some() {
            self.begin_seek(Seek::Moment(moment));
        }
    }

    pub fn step_back(&mut self) {
        if let Some(moment) = self.run().and_then(|run| run.previous_step()) {
            self.seek(moment);
        }
    }

    /// Goes to when `block` next begins, or else to when it first did.
    pub fn find(&mut self, block: BlockId) {
        self.pause();
        if let Some(timeline) = &self.timeline {
            let limit = Moment::after(timeline.known() + Time::from_seconds(SEARCH_SECONDS));
            self.begin_seek(Seek::Block { block, home: self.moment(), limit });
        }
    }

    pub(super) fn continue_seek(&mut self, has_time: &dyn Fn() -> bool) -> Option<PlayEvent> {
        let timeline = self.timeline.as_mut()?;
        let mut event = None;
        while let Some(seek) = self.seek {
            self.seek = match seek {
                Seek::Moment(moment) => {
                    (!timeline.seek(moment, INSTRUCTIONS_BETWEEN_LOOKS)).then_some(seek)
                }
                Seek::Block { block, home, limit } => {
                    match timeline.play(
                        limit,
                        &Stops::At(Arc::new([block].into())),
                        INSTRUCTIONS_BETWEEN_LOOKS,
                    ) {
                        Reached::Partway => Some(seek),
                        _ if timeline.run().next_block() == Some(block) => None,
                        _ if limit == home => {
                            event = Some(PlayEvent::NeverRan);
                            Some(Seek::Moment(home))
                        }
                        _ => {
                            timeline.rewind();
                            Some(Seek::Block { block, home, limit: home })
                        }
                    }
                }
            };
            self.seek_work += u64::from(INSTRUCTIONS_BETWEEN_LOOKS);
            let run = timeline.run();
            if self.seek.is_some()
                && self.seek_work.min(run.busy_work()) > MOST_BUSY_WORK
                && let Some(block) = run.spinning()
            {
                self.seek = None;
                self.state = State::Paused;
                self.paused_at = None;
                event = Some(PlayEvent::Spinning(block));
            }
            if !has_time() {
                break;
            }
        }
        self.stale.take_if(|_| self.seek.is_none());
        event
    }
}
