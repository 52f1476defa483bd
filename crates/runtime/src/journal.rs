//! What happened in a run, for the Traversal Monitor and the command line.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use runaway_program::{BlockId, Diagnostic, Fault, Span};

use crate::{PartRef, Time};

/// The newest entries that are kept.
const MOST_ENTRIES: usize = 600;
/// Past this many at one instant, entries are counted rather than kept. Output is always kept.
const MOST_AT_ONE_INSTANT: usize = 100;
/// The command line stops collecting output here.
const MOST_OUTPUT_BYTES: usize = 64_000_000;

/// What a journal is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// All that was printed or said.
    #[default]
    Output,
    /// The newest entries of every kind.
    Story,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub time: Time,
    pub block: BlockId,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Printed(Arc<str>),
    Spoke {
        body: PartRef,
        text: Arc<str>,
        is_thought: bool,
    },
    /// A command that took time ended.
    Finished,
    /// A `simultaneous` block is waiting for this many branches.
    Branched(usize),
    /// The result of an `if`'s or a `while`'s test.
    Tested(bool),
    /// A handler started.
    Fired,
    Touched([PartRef; 2]),
    Warned(Fault),
    /// This many more entries at this instant.
    Folded(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    keep: Keep,
    entries: VecDeque<Entry>,
    /// How many entries there have been at the instant of the last one.
    at_instant: usize,
    output: Vec<Arc<str>>,
    output_bytes: usize,
    warnings: Vec<Diagnostic>,
    warned: BTreeSet<BlockId>,
}

impl Journal {
    pub(crate) fn new(keep: Keep) -> Self {
        Self { keep, ..Self::default() }
    }

    /// With [`Keep::Story`], oldest first.
    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    /// With [`Keep::Output`], what `print`, `say` and `think` showed.
    pub fn output(&self) -> &[Arc<str>] {
        &self.output
    }

    /// At most one for each block.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    #[inline]
    pub(crate) fn note(&mut self, time: Time, block: BlockId, event: Event) {
        if self.keep == Keep::Output {
            return;
        }
        match self.entries.back_mut() {
            Some(Entry { time: last, event: Event::Folded(count), .. }) if *last == time => *count += 1,
            _ => self.note_unfolded(Entry { time, block, event }),
        }
    }

    fn note_unfolded(&mut self, entry: Entry) {
        let is_same_instant = self.entries.back().is_some_and(|last| last.time == entry.time);
        if !is_same_instant || self.at_instant < MOST_AT_ONE_INSTANT {
            self.push(entry);
        } else if self.at_instant == MOST_AT_ONE_INSTANT
            || !matches!(self.entries.back().map(|last| &last.event), Some(Event::Printed(_)))
        {
            self.push(Entry { event: Event::Folded(1), ..entry });
        }
    }

    /// Keeps an entry however busy the instant is.
    pub(crate) fn push(&mut self, entry: Entry) {
        if self.keep == Keep::Output {
            return;
        }
        let is_same_instant = self.entries.back().is_some_and(|last| last.time == entry.time);
        self.at_instant = if is_same_instant { self.at_instant + 1 } else { 1 };
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }

    /// Notes a line of output, which `event` describes.
    pub(crate) fn show(&mut self, time: Time, block: BlockId, text: &Arc<str>, event: impl FnOnce(Arc<str>) -> Event) {
        const MOST_LETTERS: usize = 500;
        if self.keep == Keep::Story {
            let short = text
                .char_indices()
                .nth(MOST_LETTERS)
                .map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]).into());
            return self.push(Entry { time, block, event: event(short) });
        }
        self.output_bytes += text.len() + size_of::<Arc<str>>();
        if self.output_bytes <= MOST_OUTPUT_BYTES {
            self.output.push(text.clone());
        } else {
            self.output_bytes = MOST_OUTPUT_BYTES;
            self.warn(time, block, || Fault::TooMuchOutput { megabytes: MOST_OUTPUT_BYTES / 1_000_000 });
        }
    }

    pub(crate) fn warn(&mut self, time: Time, block: BlockId, fault: impl FnOnce() -> Fault) {
        let is_first = self.warned.insert(block);
        if is_first || self.keep == Keep::Story {
            let fault = fault();
            self.warnings.extend(is_first.then(|| Diagnostic::warning(block, Span::default(), fault.clone())));
            self.note(time, block, Event::Warned(fault));
        }
    }
}
