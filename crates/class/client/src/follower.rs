//! Reads projects' logs as they grow. A follower makes no edits: it is what the server has.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use runaway_class_protocol::limits::push_within;
use runaway_class_protocol::{Ask, Date, Entry, FileId, MemberId, Refusal, Start, WorkId};
use runaway_platform::{Inbox, Tasks};
use runaway_program::BlockId;
use runaway_project::{
    Author, Blame, Document, Fate, Head, Message, MessageFault, MessageKind, Project, Received,
    Verb,
};

use crate::link::{Files, Link};
use crate::snapshot::{self, Change, Packed, Past, SharedBlobs, Snapshot};

const MOST_CHANGES: usize = 200;
const MOST_REFUSED: usize = 200;
/// One message that changes more blocks is told by its first few.
const MOST_DEEDS: usize = 12;
const LINE_LETTERS: usize = 120;
/// A long log is read over several frames.
const READING_MILLISECONDS: f64 = 4.0;
const RETRY_MILLISECONDS: f64 = 1000.0;

enum Arrival {
    Answer(Result<(), Refusal>),
    Snapshot(Box<Result<(Document, Snapshot), Refusal>>),
    Files(Result<(), Refusal>),
}

pub struct Follower {
    work: WorkId,
    link: Link,
    tasks: Rc<dyn Tasks>,
    arrivals: Inbox<Arrival>,
    pub blobs: SharedBlobs,
    /// Without them it has stand-ins, and only its program is of use.
    has_files: bool,
    /// The link's epoch in which it was asked for, and the one in which it last started.
    asked: u64,
    started: u64,
    retry: f64,
    is_fetching: bool,
    queue: VecDeque<Entry>,
    replica: Option<Project>,
    authors: BTreeMap<u32, u64>,
    pub past: Past,
    /// Goes up whenever it has had to start from a snapshot.
    pub starts: u64,
    /// How many edits it has read, and how many of them and their bytes are in no snapshot yet.
    pub position: u64,
    pub tail: (usize, usize),
    /// Who made the last of them, and when.
    pub last_edit: Option<(MemberId, Date)>,
    /// The project is not there, or is not this member's to read, or cannot be read.
    pub is_closed: bool,
    /// What it has read since this was last taken. Only one that has the files keeps these.
    pub fresh: Vec<Message>,
}

impl Follower {
    fn new(work: WorkId, blobs: Option<SharedBlobs>, link: Link, tasks: Rc<dyn Tasks>) -> Self {
        Self {
            work,
            link,
            arrivals: Inbox::new(tasks.clone()),
            tasks,
            has_files: blobs.is_some(),
            blobs: blobs.unwrap_or_default(),
            asked: 0,
            started: 0,
            retry: f64::MIN,
            is_fetching: false,
            queue: VecDeque::new(),
            replica: None,
            authors: BTreeMap::new(),
            past: Past::default(),
            starts: 0,
            position: 0,
            tail: (0, 0),
            last_edit: None,
            is_closed: false,
            fresh: Vec::new(),
        }
    }

    /// As far as it has read, which may be out of date.
    pub fn document(&self) -> Option<&Document> {
        self.replica.as_ref().map(Project::document)
    }

    /// `None` unless it has the files, and has read all that the server has sent.
    pub fn head(&self) -> Option<Head<'_>> {
        let is_live =
            self.started == self.link.epoch() && !self.is_fetching && self.queue.is_empty();
        let (document, blame) = self.replica.as_ref()?.snapshot()?;
        (is_live && self.has_files).then_some(Head { document, blame, last: self.past.last })
    }

    pub fn fate(&self, Author(author): Author, sequence: u64) -> Fate {
        if self.authors.get(&author).is_none_or(|&last| last < sequence) {
            Fate::Waiting
        } else if self.past.refused.contains(&(author, sequence)) {
            Fate::Refused
        } else {
            Fate::Applied
        }
    }

    pub fn snapshot(&self) -> Option<Packed> {
        let Head { document, blame, .. } = self.head()?;
        let blame = String::from_utf8(blame.to_bytes()).ok();
        Some(snapshot::pack(document, blame, self.past.clone(), &self.blobs))
    }

    fn hear(&mut self, start: Option<Start>, entries: Vec<Entry>) {
        if let Some(Start { position, snapshot, authors }) = start {
            self.started = self.link.epoch();
            self.starts += 1;
            self.position = position;
            self.tail = (0, 0);
            self.authors = authors.into_iter().collect();
            self.queue.clear();
            self.fresh.clear();
            if !self.has_files {
                snapshot.files.iter().for_each(|file| self.blobs.borrow_mut().stand_in_for(file.0));
            }
            // Whatever was still on its way was for the last start.
            self.arrivals = Inbox::new(self.tasks.clone());
            self.is_fetching = true;
            let (link, blobs) = (self.link.clone(), self.blobs.clone());
            self.arrivals.spawn(async move {
                Arrival::Snapshot(Box::new(snapshot::fetch(&link, &snapshot, &blobs).await))
            });
        }
        if self.started == self.link.epoch() {
            self.queue.extend(entries);
        }
    }

    /// Returns whether it has more to read in another frame.
    fn tick(&mut self, deadline: f64) -> bool {
        let epoch = self.link.epoch();
        if self.link.is_inside() && self.asked != epoch && self.link.stopwatch() >= self.retry {
            self.asked = epoch;
            self.is_closed = false;
            let (link, work) = (self.link.clone(), self.work);
            self.arrivals.spawn(async move {
                Arrival::Answer(link.ask(Ask::Follow { work }, &Files::new()).await)
            });
        }
        for arrival in self.arrivals.take() {
            self.take_in(arrival);
        }
        while !self.is_fetching && !self.queue.is_empty() && !self.is_closed {
            self.read_next();
            if self.link.stopwatch() > deadline {
                return true;
            }
        }
        false
    }

    fn take_in(&mut self, arrival: Arrival) {
        let outcome = match arrival {
            Arrival::Answer(answer) => return self.is_closed |= answer.is_err(),
            Arrival::Files(outcome) => outcome,
            Arrival::Snapshot(fetched) => fetched.and_then(|(document, snapshot)| {
                let blame = snapshot.blame.map(|json| Blame::from_bytes(json.as_bytes()));
                let blame = blame.transpose().map_err(|_| Refusal::Malformed)?.unwrap_or_default();
                self.replica = Some(Project::shared(document, Author::default(), blame));
                self.past = snapshot.past;
                Ok(())
            }),
        };
        self.is_fetching = false;
        match outcome {
            Ok(()) => return,
            // A newer snapshot may have taken the file's place.
            Err(Refusal::Forbidden | Refusal::Unavailable) => {
                self.asked = 0;
                self.retry = self.link.stopwatch() + RETRY_MILLISECONDS;
            }
            Err(_) => self.is_closed = true,
        }
        self.started = 0;
        self.queue.clear();
    }

    fn read_next(&mut self) {
        let Some(entry) = self.queue.pop_front() else { return };
        let read = Message::from_bytes(entry.message.as_bytes(), &self.blobs.borrow());
        match read {
            Ok(message) => self.apply(&entry, message),
            Err(MessageFault::MissingFiles(missing)) => {
                self.queue.push_front(entry);
                if !self.has_files {
                    return missing
                        .into_iter()
                        .for_each(|it| self.blobs.borrow_mut().stand_in_for(it));
                }
                self.is_fetching = true;
                let files: Vec<_> = missing.into_iter().map(FileId).collect();
                let (link, blobs) = (self.link.clone(), self.blobs.clone());
                self.arrivals.spawn(async move {
                    Arrival::Files(snapshot::fetch_files(&link, &files, &blobs).await)
                });
            }
            Err(MessageFault::Damaged | MessageFault::OtherFormat(_)) => self.is_closed = true,
        }
    }

    fn apply(&mut self, entry: &Entry, message: Message) {
        let Some(replica) = &mut self.replica else { return };
        let line = |replica: &Project, id: Option<BlockId>| {
            let block = replica.document().program.find(id?)?;
            Some((block.id.0, block.statement().to_string().chars().take(LINE_LETTERS).collect()))
        };
        let deeds = message.deeds().take(MOST_DEEDS);
        let deeds: Vec<_> = deeds.map(|(verb, id)| (verb, id, line(replica, id))).collect();
        let id = (message.author().0, message.sequence());
        if let Received::Applied(_) = replica.receive(&message) {
            for (verb, id, before) in deeds {
                let block = if verb == Verb::Deleted { before } else { line(replica, id) };
                if block.is_some() || id.is_none() {
                    note(
                        &mut self.past.changes,
                        Change { by: entry.by, date: entry.date, verb, block },
                    );
                }
            }
        } else if message.kind() == MessageKind::Edit {
            push_within(&mut self.past.refused, id, MOST_REFUSED);
        }
        let logged = self.authors.entry(id.0).or_default();
        *logged = id.1.max(*logged);
        self.past.last = Some(id);
        self.position += 1;
        self.tail = (self.tail.0 + 1, self.tail.1 + entry.message.len());
        self.last_edit = Some((entry.by, entry.date));
        self.fresh.extend(self.has_files.then_some(message));
    }
}

/// The many edits of a drag or of a typed line are one change.
fn note(changes: &mut Vec<Change>, change: Change) {
    let id = |change: &Change| change.block.as_ref().map(|(id, _)| *id);
    let is_continued = |last: &&mut Change| {
        let is_alike =
            last.verb == change.verb || last.verb == Verb::Added && change.verb == Verb::Changed;
        last.by == change.by && id(last) == id(&change) && is_alike
    };
    match changes.last_mut().filter(is_continued) {
        Some(last) => *last = Change { verb: last.verb, ..change },
        None => push_within(changes, change, MOST_CHANGES),
    }
}

pub struct Followers {
    link: Link,
    tasks: Rc<dyn Tasks>,
    all: BTreeMap<WorkId, Follower>,
}

impl Followers {
    pub fn new(link: Link, tasks: Rc<dyn Tasks>) -> Self {
        Self { link, tasks, all: BTreeMap::new() }
    }

    pub fn get(&self, work: WorkId) -> Option<&Follower> {
        self.all.get(&work)
    }

    /// Follows a project with its files. `blobs` gives those that are to hand already.
    pub fn whole(&mut self, work: WorkId, blobs: impl FnOnce() -> SharedBlobs) -> &mut Follower {
        if self.all.get(&work).is_some_and(|follower| !follower.has_files) {
            self.all.remove(&work);
        }
        let new = || Follower::new(work, Some(blobs()), self.link.clone(), self.tasks.clone());
        self.all.entry(work).or_insert_with(new)
    }

    /// Stops following all others. Of the `glanced`, only the programs are wanted.
    pub fn keep(&mut self, whole: &[WorkId], glanced: &[WorkId]) {
        self.all.retain(|&work, follower| {
            if !whole.contains(&work) && !glanced.contains(&work) {
                self.link.mention(Ask::Unfollow { work });
                return false;
            }
            whole.contains(&work) || !follower.has_files
        });
        for &work in glanced {
            let new = || Follower::new(work, None, self.link.clone(), self.tasks.clone());
            self.all.entry(work).or_insert_with(new);
        }
    }

    pub fn hear(&mut self, work: WorkId, start: Option<Start>, entries: Vec<Entry>) {
        if let Some(follower) = self.all.get_mut(&work) {
            follower.hear(start, entries);
        }
    }

    pub fn close(&mut self, work: WorkId) {
        if let Some(follower) = self.all.get_mut(&work) {
            follower.is_closed = true;
        }
    }

    /// Returns whether any has more to read in another frame.
    pub fn tick(&mut self) -> bool {
        let deadline = self.link.stopwatch() + READING_MILLISECONDS;
        self.all.values_mut().map(|follower| follower.tick(deadline)).filter(|&more| more).count()
            > 0
    }
}
