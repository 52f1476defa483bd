//! Stores the open project after each change, and knows honestly whether that worked.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use runaway_platform::{Batch, Rescue, StoreError, Tasks};
use runaway_project::{Project, file};
use runaway_words::tr;

use crate::blobs::Blobs;
use crate::layout::{Kind, ProjectId, Storage};
use crate::record::{Record, Snapshot};

/// The first edit is stored at once. Those that follow quickly are stored this often.
const INTERVAL_MILLISECONDS: f64 = 200.0;
/// A project so large that writing it out takes a while is stored less often, but this often.
const LONGEST_INTERVAL_MILLISECONDS: f64 = 800.0;
const RETRY_MILLISECONDS: f64 = 3000.0;

/// A project's name as it is shown, and as its files are named.
pub fn display_name(name: &str) -> String {
    if name.trim().is_empty() {
        tr!("keep-untitled")
    } else {
        name.chars().take(80).filter(|letter| !letter.is_control()).collect()
    }
}

/// What the "Saved" mark says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// A copy that has not been changed, so is not stored.
    Untouched,
    Saving,
    Saved,
    Failed,
}

/// Where a project that has just been opened is to be stored.
pub enum Destination {
    /// As a new project, once it is changed.
    NewIfChanged,
    /// As a new project, at once.
    New,
    /// Where it came from.
    Stored(Record),
    /// It is somebody else's, and is only being visited.
    Nowhere,
}

/// A project whose latest work is only in this page.
pub struct Unsaved {
    pub name: String,
    pub error: StoreError,
    /// That work, as a project file.
    pub file: Rc<str>,
}

pub struct Autosave {
    storage: Storage,
    tasks: Rc<dyn Tasks>,
    open: Record,
    /// Projects that were closed before all of them was stored.
    closed: Vec<Record>,
    /// The project's revision when it was last handed over. `None` if it must be handed over
    /// whatever its revision.
    revision: Option<u64>,
    is_visit: bool,
    /// On the stopwatch.
    last_save: f64,
    interval_milliseconds: f64,
    /// The blobs that the store has for a rescue.
    rescued: BTreeSet<String>,
}

impl Autosave {
    pub fn new(storage: Storage, tasks: Rc<dyn Tasks>) -> Self {
        Self {
            storage,
            tasks,
            open: Record::default(),
            closed: Vec::new(),
            revision: Some(0),
            is_visit: false,
            last_save: f64::MIN,
            interval_milliseconds: INTERVAL_MILLISECONDS,
            rescued: BTreeSet::new(),
        }
    }

    /// The open project's.
    pub fn record(&self) -> &Record {
        &self.open
    }

    /// Turns to another project. [Flush](Self::flush) the last one first.
    pub fn switch(&mut self, project: &Project, destination: Destination) {
        let new = || Record::new(ProjectId(self.storage.new_id()), None, None, Blobs::default());
        self.is_visit = matches!(destination, Destination::Nowhere);
        let (record, revision) = match destination {
            Destination::NewIfChanged | Destination::Nowhere => (new(), Some(project.revision())),
            Destination::New => (new(), None),
            Destination::Stored(record) => (record, Some(project.revision())),
        };
        self.revision = revision;
        self.closed.push(std::mem::replace(&mut self.open, record));
        self.snapshot(project);
    }

    /// Whether the open project is never to be stored.
    pub fn is_visit(&self) -> bool {
        self.is_visit
    }

    /// Has a project that is stored be stored again, though its document has not changed.
    pub fn touch(&mut self) {
        if self.is_kept() {
            self.revision = None;
        }
    }

    /// Starts storing the project now, if it has changed.
    pub fn flush(&mut self, project: &Project) {
        if !self.is_behind(project) {
            return;
        }
        let start = self.storage.clock.stopwatch();
        let snapshot = self.snapshot(project);
        // Saving takes no more than a fiftieth of the time, if the longest interval allows.
        let cost = self.storage.clock.stopwatch() - start;
        self.interval_milliseconds =
            (50.0 * cost).clamp(INTERVAL_MILLISECONDS, LONGEST_INTERVAL_MILLISECONDS);
        self.open.0.borrow_mut().waiting = Some(Rc::new(snapshot));
        self.open.start_writing(&self.storage, &*self.tasks);
        self.revision = Some(project.revision());
        self.last_save = start;
    }

    /// Call after a flush, when the page may be about to close. Returns whether all work will
    /// outlast it.
    pub fn stash(&self) -> bool {
        self.records().filter(|record| !record.stash(&self.storage)).count() == 0
    }

    /// Saves at a pace that a drag can bear, and tries again what has failed. Gives how many
    /// milliseconds to wait before calling again, if there is more to do.
    pub fn tick(&mut self, project: &Project) -> Option<f64> {
        let now = self.storage.clock.stopwatch();
        if now - self.last_save >= self.interval_milliseconds {
            self.flush(project);
        }
        self.closed.retain(|record| record.is_unsaved() || record.0.borrow().has_forked);
        if self.has_failed() && now - self.last_save >= RETRY_MILLISECONDS {
            for record in self.records().filter(|record| record.has_failed()) {
                record.start_writing(&self.storage, &*self.tasks);
            }
            self.last_save = now;
        }
        let interval = if self.is_behind(project) {
            self.interval_milliseconds
        } else {
            self.has_failed().then_some(RETRY_MILLISECONDS)?
        };
        Some((self.last_save + interval - now).max(0.0))
    }

    /// The projects that another tab had changed, so that this tab's work is stored apart. Each is
    /// given once, by its new id.
    pub fn take_forks(&mut self) -> Vec<ProjectId> {
        let has_forked = |record: &&Record| std::mem::take(&mut record.0.borrow_mut().has_forked);
        self.records().filter(has_forked).map(Record::id).collect()
    }

    /// Stores the open project's picture, for the list of projects.
    pub fn save_picture(&self, data_url: String) {
        let puts = vec![(Kind::Picture.key(&self.open.id()), data_url)];
        let writing = self.storage.store.write(Batch { puts, ..Batch::default() });
        // A project without its picture has lost nothing.
        self.tasks.spawn(Box::pin(async { _ = writing.await }));
    }

    pub fn state(&self, project: &Project) -> SaveState {
        if self.open.has_failed() {
            SaveState::Failed
        } else if self.open.is_unsaved() || self.is_behind(project) {
            SaveState::Saving
        } else if self.open.0.borrow().label.is_some() {
            SaveState::Saved
        } else {
            SaveState::Untouched
        }
    }

    /// Whether the open project is in the store, or is on its way there.
    pub fn is_kept(&self) -> bool {
        self.open.is_unsaved() || self.open.0.borrow().label.is_some()
    }

    /// Whether any project's latest work could not be stored.
    pub fn has_failed(&self) -> bool {
        self.records().any(Record::has_failed)
    }

    pub fn unsaved(&self) -> Vec<Unsaved> {
        let unsaved = |record: &Record| {
            let state = record.0.borrow();
            let error = state.failure?;
            let snapshot = state.waiting.as_ref()?;
            let file = snapshot.whole.get_or_init(|| state.blobs.whole(&snapshot.file).into());
            Some(Unsaved { name: display_name(&snapshot.name), error, file: file.clone() })
        };
        self.records().filter_map(unsaved).collect()
    }

    fn is_behind(&self, project: &Project) -> bool {
        !self.is_visit && self.revision != Some(project.revision())
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.closed.iter().chain([&self.open])
    }

    /// Also gives the store the file to offer after a crash.
    fn snapshot(&mut self, project: &Project) -> Snapshot {
        let document = project.document();
        let blobs = &mut self.open.0.borrow_mut().blobs;
        let file = blobs.write(project, &self.storage);
        let new_blobs = blobs.named_by(&file, |id| self.rescued.contains(id));
        self.rescued.retain(|id| file.contains(id));
        self.rescued.extend(new_blobs.iter().map(|(id, _)| id.clone()));
        let file_name = &file::file_name(&display_name(&document.name), file::ENDING);
        self.storage.store.keep_for_rescue(Rescue { file_name, content: &file, new_blobs });
        Snapshot { name: document.name.clone(), file, whole: OnceCell::new() }
    }
}
