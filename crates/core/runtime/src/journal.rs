//! What happened in a run, for the Traversal Monitor and the command line.

use std::collections::{BTreeSet, VecDeque};
use std::mem::discriminant;
use std::sync::Arc;

use glass_case::Axis;
use runaway_program::{BlockId, Diagnostic, Fault, Span};

use crate::witness::{Seen, UNSEEN, Witnesses};
use crate::{Moment, PartRef};

/// The newest entries that are kept.
const MOST_ENTRIES: usize = 500;
/// Past this many at one instant, entries are counted rather than kept. Output is always kept.
const MOST_AT_ONE_INSTANT: usize = 100;
/// When a loop makes the same entry again and again, this many are listed, and one more stands for
/// all the rest.
const MOST_REPEATS: u8 = 8;
/// An entry repeats another only if that is among this many before it.
const LONGEST_PASS: usize = 16;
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
    /// Just after it happened.
    pub moment: Moment,
    pub block: BlockId,
    pub event: Event,
    /// A part of the character that it concerns.
    pub about: Option<PartRef>,
    /// How many passes of a loop it stands for. It describes the last of them.
    pub times: u64,
    repeats: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Printed(Arc<str>),
    Spoke {
        text: Arc<str>,
        is_thought: bool,
    },
    Asked(Arc<str>),
    Answered(Arc<str>),
    /// A command that took time ended.
    Finished,
    /// A command that takes no time changed what is seen or heard.
    Did,
    /// A `simultaneous` block is starting this many branches.
    Branched(usize),
    /// A `repeat` or a `for` has made all of its passes.
    Looped(u64),
    /// The result of an `if`'s or a `while`'s test, and the value of each of its
    /// [witnesses](crate::witnesses).
    Tested(bool, Box<Witnesses>),
    /// A handler started.
    Fired,
    /// A handler's event came while it was still running.
    Ignored,
    Touched(PartRef),
    /// A body with physics was stopped by this one.
    Stopped(PartRef),
    /// A leap did nothing.
    InTheAir,
    /// A copy's script was stopped, because the copy was removed.
    Outlived,
    Restarted,
    /// It began to turn an axis that this other block was turning.
    Overlapped(Axis, BlockId),
    Warned(Arc<Fault>),
    /// This many more entries at this instant.
    Folded(usize),
}

impl Entry {
    pub(crate) fn new(
        moment: Moment,
        block: BlockId,
        about: Option<PartRef>,
        event: Event,
    ) -> Self {
        Self { moment, block, event, about, times: 1, repeats: 0 }
    }
}

impl Event {
    /// Whether one would count as a repeat of the other.
    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tested(mine, _), Self::Tested(theirs, _)) => mine == theirs,
            _ => discriminant(self) == discriminant(other),
        }
    }
}

/// A test's block, whom it concerns, and its result.
pub(crate) type Test = (BlockId, Option<PartRef>, bool);

/// The latest passes of a test whose entry already stands for many. A loop's tests are so many that
/// they are only counted here, until something else is noted or the run pauses.
#[derive(Clone, Debug)]
struct Tally {
    test: Test,
    passes: u64,
    /// Of the last pass.
    moment: Moment,
    seen: Witnesses,
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    keep: Keep,
    entries: VecDeque<Entry>,
    /// Their entries are all new enough to be repeated.
    tallies: Vec<Tally>,
    /// For how many more entries one that stands for many may be new enough to be repeated.
    reach_of_repeated: usize,
    /// How many entries there have been at the instant of the last one.
    at_instant: usize,
    output: Vec<Arc<str>>,
    speakers: Vec<Option<PartRef>>,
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

    /// With [`Keep::Output`], what `print`, `say`, `think` and the questions showed.
    pub fn output(&self) -> &[Arc<str>] {
        &self.output
    }

    /// Who said, thought or asked each line of the [output](Self::output).
    pub fn speakers(&self) -> &[Option<PartRef>] {
        &self.speakers
    }

    /// At most one for each block.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn bytes(&self) -> usize {
        let held = |entry: &Entry| match &entry.event {
            Event::Printed(text)
            | Event::Spoke { text, .. }
            | Event::Asked(text)
            | Event::Answered(text) => text.len(),
            Event::Tested(_, seen) => {
                size_of_val(&**seen)
                    + 256 * seen.iter().filter(|seen| matches!(seen, Seen::Words(_))).count()
            }
            Event::Warned(_) => 2 * size_of::<Fault>(),
            _ => 0,
        };
        self.entries.iter().map(|entry| size_of::<Entry>() + held(entry)).sum::<usize>()
            + self.warnings.len() * 2 * size_of::<Diagnostic>()
    }

    pub(crate) fn note(&mut self, entry: Entry) {
        self.settle();
        let is_like = |other: &Event| other.is_like(&entry.event);
        if let Some(admitted) = self.admit(entry.moment, entry.block, entry.about, is_like) {
            admitted.event = entry.event;
        }
    }

    /// Counts a pass of a test, if that is being tallied. Gives the witnesses of an earlier pass, to
    /// be written over.
    #[inline(always)]
    pub(crate) fn tally(&mut self, moment: Moment, test: Test) -> Option<&mut Witnesses> {
        let tally = self.tallies.iter_mut().find(|tally| tally.test == test)?;
        tally.passes += 1;
        tally.moment = moment;
        Some(&mut tally.seen)
    }

    /// As [`Self::note`], for a test that has no [tally](Self::tally). It gives the same.
    pub(crate) fn note_test(&mut self, moment: Moment, test: Test) -> Option<&mut Witnesses> {
        self.settle();
        if self.admit_test(moment, test)?.repeats == MOST_REPEATS {
            self.tallies.push(Tally { test, passes: 0, moment, seen: UNSEEN });
        }
        if let Event::Tested(_, seen) = &mut self.entries.back_mut()?.event {
            Some(seen)
        } else {
            None
        }
    }

    fn admit_test(&mut self, moment: Moment, (block, about, result): Test) -> Option<&mut Entry> {
        let is_like =
            |other: &Event| matches!(other, Event::Tested(theirs, _) if *theirs == result);
        let entry = self.admit(moment, block, about, is_like)?;
        if !is_like(&entry.event) {
            entry.event = Event::Tested(result, Box::new(UNSEEN));
        }
        Some(entry)
    }

    /// Brings the entries up to date with the tallies.
    pub(crate) fn settle(&mut self) {
        loop {
            let waiting = self.tallies.iter_mut().filter(|tally| tally.passes > 0);
            let Some(tally) = waiting.min_by_key(|tally| tally.moment) else { return };
            let Tally { test, passes, moment, seen } = tally.clone();
            tally.passes = 0;
            if let Some(Entry { times, event: Event::Tested(_, own), .. }) =
                self.admit_test(moment, test)
            {
                *times += passes - 1;
                **own = seen;
            }
        }
    }

    pub(crate) fn amend_test(&mut self, witness: usize, value: Seen) {
        self.settle();
        if let Some(Entry { event: Event::Tested(_, seen), .. }) = self.entries.back_mut() {
            seen[witness] = value;
        }
    }

    /// Makes an entry the newest, and leaves its event to be filled in. `None` if it is only counted.
    #[inline]
    fn admit(
        &mut self,
        moment: Moment,
        block: BlockId,
        about: Option<PartRef>,
        is_like: impl Fn(&Event) -> bool,
    ) -> Option<&mut Entry> {
        if self.keep == Keep::Output {
            return None;
        }
        let count = self.entries.len();
        let is_same_instant = self.is_same_instant(moment);
        let is_full = is_same_instant && self.at_instant >= MOST_AT_ONE_INSTANT;
        let repeats =
            |other: &Entry| other.block == block && other.about == about && is_like(&other.event);
        let earlier =
            if is_full && self.reach_of_repeated == 0 { None } else { self.recent(repeats) };
        match earlier.map(|index| (index, self.entries[index].repeats)) {
            Some((index, MOST_REPEATS)) => {
                self.at_instant = if is_same_instant { self.at_instant } else { 1 };
                for later in index + 1..count {
                    self.entries.swap(later - 1, later);
                }
                self.reach_of_repeated = LONGEST_PASS;
                let entry = self.entries.back_mut()?;
                entry.moment = moment;
                entry.times += 1;
                Some(entry)
            }
            _ if is_full => {
                match &mut self.entries.back_mut()?.event {
                    Event::Folded(count) => *count += 1,
                    Event::Printed(_) if self.at_instant > MOST_AT_ONE_INSTANT => {}
                    _ => self.push(Entry::new(moment, block, None, Event::Folded(1))),
                }
                None
            }
            earlier => {
                let repeats = earlier.map_or(0, |(_, repeats)| repeats + 1);
                self.push(Entry { repeats, ..Entry::new(moment, block, about, Event::Finished) });
                self.entries.back_mut()
            }
        }
    }

    /// The place of the newest entry that `matches`, if it is new enough to be repeated.
    #[inline(always)]
    fn recent(&self, matches: impl Fn(&Entry) -> bool) -> Option<usize> {
        let (older, newer) = self.entries.as_slices();
        let mut index = self.entries.len();
        let mut left = LONGEST_PASS;
        for stretch in [newer, older] {
            let stretch = &stretch[stretch.len().saturating_sub(left)..];
            index -= stretch.len();
            left -= stretch.len();
            if let Some(place) = stretch.iter().rposition(&matches) {
                return Some(index + place);
            }
        }
        None
    }

    fn is_same_instant(&self, moment: Moment) -> bool {
        self.entries.back().is_some_and(|last| last.moment.time == moment.time)
    }

    /// Keeps an entry however busy the instant is.
    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) {
        if self.keep == Keep::Output {
            return;
        }
        self.settle();
        self.tallies.clear();
        self.reach_of_repeated = match entry.repeats {
            MOST_REPEATS => LONGEST_PASS,
            _ => self.reach_of_repeated.saturating_sub(1),
        };
        self.at_instant = if self.is_same_instant(entry.moment) { self.at_instant + 1 } else { 1 };
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }

    /// Notes a line of output, which `entry` describes.
    pub(crate) fn show(&mut self, text: &Arc<str>, entry: impl FnOnce(Arc<str>) -> Entry) {
        const MOST_LETTERS: usize = 500;
        if self.keep == Keep::Story {
            let end = text.char_indices().nth(MOST_LETTERS);
            return self.push(entry(
                end.map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]).into()),
            ));
        }
        self.output_bytes += text.len() + size_of::<Arc<str>>();
        if self.output_bytes <= MOST_OUTPUT_BYTES {
            self.output.push(text.clone());
            let Entry { about, event, .. } = entry(text.clone());
            self.speakers.push(about.filter(|_| !matches!(event, Event::Printed(_))));
        } else {
            self.output_bytes = MOST_OUTPUT_BYTES;
            let Entry { moment, block, .. } = entry(text.clone());
            self.warn(moment, block, None, || Fault::TooMuchOutput {
                megabytes: MOST_OUTPUT_BYTES / 1_000_000,
            });
        }
    }

    pub(crate) fn warn(
        &mut self,
        moment: Moment,
        block: BlockId,
        about: Option<PartRef>,
        fault: impl FnOnce() -> Fault,
    ) {
        let is_first = self.warned.insert(block);
        if is_first || self.keep == Keep::Story {
            let fault = fault();
            if is_first {
                self.warnings.push(Diagnostic::warning(block, Span::default(), fault.clone()));
            }
            self.note(Entry::new(moment, block, about, Event::Warned(fault.into())));
        }
    }
}
