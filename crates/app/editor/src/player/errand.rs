//! Getting to another moment, which may take more than one frame.

use std::sync::Arc;

use runaway_program::BlockId;
use runaway_runtime::{Moment, Reached, Stops, Time};

use super::{INSTRUCTIONS_BETWEEN_LOOKS, News, Player};

/// A block is looked for this far past what has been worked out.
const SEARCH_SECONDS: f64 = 10.0;

#[derive(Clone, Copy)]
pub(super) enum Errand {
    Seek(Moment),
    /// Looks for the block's next beginning after `home` and up to `limit`, and failing that for its first.
    Find {
        block: BlockId,
        home: Moment,
        limit: Moment,
    },
}

impl Errand {
    pub fn moment(self) -> Moment {
        let (Self::Seek(moment) | Self::Find { home: moment, .. }) = self;
        moment
    }
}

impl Player {
    pub(super) fn begin_errand(&mut self, errand: Errand) {
        self.stale = self.stale.take().or_else(|| self.run().cloned());
        (self.errand, self.is_rewound) = (Some(errand), true);
    }

    pub fn seek(&mut self, moment: Moment) {
        self.pause();
        if self.timeline.is_some() {
            self.begin_errand(Errand::Seek(moment));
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
            self.begin_errand(Errand::Find { block, home: self.moment(), limit });
        }
    }

    pub(super) fn run_errand(&mut self, has_time: &dyn Fn() -> bool) -> Option<News> {
        let (timeline, mut news) = (self.timeline.as_mut()?, None);
        while let Some(errand) = self.errand {
            self.errand = match errand {
                Errand::Seek(moment) => (!timeline.seek(moment, INSTRUCTIONS_BETWEEN_LOOKS)).then_some(errand),
                Errand::Find { block, home, limit } => {
                    match timeline.play(limit, &Stops::At(Arc::new([block].into())), INSTRUCTIONS_BETWEEN_LOOKS) {
                        Reached::Partway => Some(errand),
                        _ if timeline.run().next_block() == Some(block) => None,
                        _ if limit == home => {
                            news = Some(News::NeverRan);
                            Some(Errand::Seek(home))
                        }
                        _ => {
                            timeline.rewind();
                            Some(Errand::Find { block, home, limit: home })
                        }
                    }
                }
            };
            if !has_time() {
                break;
            }
        }
        self.stale.take_if(|_| self.errand.is_none());
        news
    }
}
