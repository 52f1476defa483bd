//! Stores the open project after each change, and knows honestly whether that worked.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::task::{Poll, Waker};

use runaway_project::file;
use runaway_words::tr;

use super::parcels::Parcels;
use super::store::{self, FILE, Label, PICTURE, PREVIOUS, key};
use super::{LAST_PROJECT, shown_name};
use crate::actions::{Action, Origin};
use crate::notices::Notice;
use crate::view::Inbox;
use crate::workspace::Workspace;
use crate::{Batch, Platform, Refused};

/// The first edit is stored at once. Those that follow quickly are stored this often, in milliseconds.
const PACE: f64 = 200.0;
/// A project so large that writing it out takes a while is stored less often, but at least this often.
const SLOWEST_PACE: f64 = 800.0;
const RETRY_PACE: f64 = 3000.0;
const POINT_PACE: u64 = 120_000;

/// What the "Saved" mark says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    /// A copy that has not been changed, so is not stored.
    Untouched,
    Underway,
    Saved,
    Failed,
}

struct Snapshot {
    name: String,
    /// As it is stored, with its parcels apart.
    file: String,
    /// As a file that stands on its own, once that has been needed.
    whole: OnceCell<Rc<str>>,
}

#[derive(Default)]
struct State {
    id: String,
    /// The label and the file as this tab last read or wrote them.
    label: Option<String>,
    file: Option<String>,
    parcels: Parcels,
    /// When this tab last made a restore point.
    last_point: Option<u64>,
    /// The newest work, until it is stored.
    waiting: Option<Rc<Snapshot>>,
    is_writing: bool,
    failure: Option<Refused>,
    watchers: Vec<Waker>,
}

/// One project's place in storage. It outlives the project being open, until all of it is written.
#[derive(Default)]
pub struct Record(RefCell<State>);

impl Record {
    pub(super) fn new(id: String, label: Option<String>, file: Option<String>, parcels: Parcels) -> Rc<Self> {
        Rc::new(Self(RefCell::new(State { id, label, file, parcels, ..State::default() })))
    }

    pub fn id(&self) -> String {
        self.0.borrow().id.clone()
    }

    /// Waits until no write is under way.
    pub(super) async fn settled(&self) {
        std::future::poll_fn(|context| {
            let mut state = self.0.borrow_mut();
            if !state.is_writing {
                return Poll::Ready(());
            }
            state.watchers.push(context.waker().clone());
            Poll::Pending
        })
        .await;
    }

    fn is_unsaved(&self) -> bool {
        self.0.borrow().waiting.is_some()
    }

    fn start_writing(self: &Rc<Self>, platform: &Rc<dyn Platform>, inbox: &Inbox) {
        if !std::mem::replace(&mut self.0.borrow_mut().is_writing, true) {
            platform.spawn(Box::pin(self.clone().write_all(platform.clone(), inbox.clone())));
        }
    }

    async fn write_all(self: Rc<Self>, platform: Rc<dyn Platform>, inbox: Inbox) {
        let newest = || self.0.borrow().waiting.clone();
        while let Some(snapshot) = newest() {
            let result = self.write(&snapshot, &*platform).await;
            let mut state = self.0.borrow_mut();
            state.failure = result.clone().err().filter(|refused| *refused != Refused::Clash);
            match result {
                Ok(()) => _ = state.waiting.take_if(|waiting| Rc::ptr_eq(waiting, &snapshot)),
                Err(Refused::Clash) => {
                    (state.id, state.label, state.file) = (store::new_id(&*platform), None, None);
                    state.parcels.note_none_stored();
                    inbox.post(Action::Clashed(self.clone()));
                }
                Err(_) => break,
            }
        }
        self.0.borrow_mut().is_writing = false;
        std::mem::take(&mut self.0.borrow_mut().watchers).into_iter().for_each(Waker::wake);
        inbox.wake();
    }

    async fn write(&self, snapshot: &Snapshot, platform: &dyn Platform) -> Result<(), Refused> {
        let date = platform.date();
        let (batch, label, last_point) = {
            let state = self.0.borrow();
            let mut label = Label {
                name: snapshot.name.clone(),
                changed: date,
                deleted: false,
                ..Label::parse(state.label.as_deref())
            };
            let point =
                state.file.clone().filter(|_| state.last_point.is_none_or(|last| date.abs_diff(last) >= POINT_PACE));
            let spare = point.as_ref().and_then(|_| label.add_point(date));
            let last_point = if point.is_some() { Some(date) } else { state.last_point };
            let (mut batch, label) = label.replace(platform, &state.id, state.label.clone());
            batch.puts.push((key(FILE, &state.id), snapshot.file.clone()));
            batch.puts.extend(state.parcels.puts(&snapshot.file, &state.id));
            batch.puts.extend(state.file.clone().map(|file| (key(PREVIOUS, &state.id), file)));
            batch.puts.extend(point.map(|file| (store::point_key(&state.id, date), file)));
            batch.deletes.extend(spare.map(|spare| store::point_key(&state.id, spare)));
            (batch, label, last_point)
        };
        platform.write(batch).await?;
        let mut state = self.0.borrow_mut();
        (state.label, state.file, state.last_point) = (Some(label), Some(snapshot.file.clone()), last_point);
        state.parcels.note_stored(&snapshot.file);
        Ok(())
    }
}

/// A character's position and yaw.
type Stance = ([f64; 3], f64);

pub struct Keeper {
    platform: Rc<dyn Platform>,
    inbox: Inbox,
    open: Rc<Record>,
    /// Projects that were closed before all of them was stored.
    closed: Vec<Rc<Record>>,
    /// The project's revision when it was last handed over. `None` if it must be handed over whatever its revision.
    revision: Option<u64>,
    /// The id that a reload would reopen.
    remembered: String,
    last_save: f64,
    pace: f64,
    /// The parcels that the platform has for a rescue.
    rescued: BTreeSet<String>,
    /// The project that was last pictured, and where its characters stood.
    pictured: Option<(String, Vec<Stance>)>,
}

impl Keeper {
    pub fn new(platform: Rc<dyn Platform>, inbox: Inbox) -> Self {
        let (open, closed, remembered, rescued) = Default::default();
        Self {
            platform,
            inbox,
            open,
            closed,
            revision: Some(0),
            remembered,
            last_save: f64::MIN,
            pace: PACE,
            rescued,
            pictured: None,
        }
    }

    pub fn open_record(&self) -> Rc<Record> {
        self.open.clone()
    }

    pub fn is_open(&self, record: &Rc<Record>) -> bool {
        Rc::ptr_eq(&self.open, record)
    }

    /// Follows the workspace to another project.
    pub fn switch(&mut self, origin: Origin, workspace: &Workspace) {
        self.revision = (!matches!(origin, Origin::File)).then(|| workspace.project.revision());
        let record = match origin {
            Origin::Stored(record) => record,
            Origin::Copy | Origin::Link | Origin::File => {
                Record::new(store::new_id(&*self.platform), None, None, Parcels::default())
            }
        };
        self.closed.push(std::mem::replace(&mut self.open, record));
        self.snapshot(workspace);
    }

    fn snapshot(&mut self, workspace: &Workspace) -> Snapshot {
        let parcels = &mut self.open.0.borrow_mut().parcels;
        let (name, file) = (workspace.document().name.clone(), parcels.write(workspace.document(), &*self.platform));
        let new = parcels.named_by(&file, |id| self.rescued.contains(id));
        self.rescued.retain(|id| file.contains(id));
        self.rescued.extend(new.iter().map(|(id, _)| id.clone()));
        self.platform.keep_for_rescue(&file::file_name(&shown_name(&name), file::ENDING), &file, new);
        Snapshot { name, file, whole: OnceCell::new() }
    }

    /// Gives how many milliseconds to wait before calling again, if there is more to do.
    pub fn save(&mut self, workspace: &Workspace, now: bool) -> Option<f64> {
        let (time, revision) = (self.platform.stopwatch(), Some(workspace.project.revision()));
        if revision != self.revision && (now || time - self.last_save >= self.pace) {
            let snapshot = self.snapshot(workspace);
            self.pace = (50.0 * (self.platform.stopwatch() - time)).clamp(PACE, SLOWEST_PACE);
            self.open.0.borrow_mut().waiting = Some(Rc::new(snapshot));
            self.open.start_writing(&self.platform, &self.inbox);
            (self.revision, self.last_save) = (revision, time);
        }
        let is_stored = self.open.0.borrow().label.is_some();
        self.closed.retain(|record| record.is_unsaved());
        let failed: Vec<_> = self.records().filter(|record| record.0.borrow().failure.is_some()).cloned().collect();
        if !failed.is_empty() && time - self.last_save >= RETRY_PACE {
            failed.iter().for_each(|record| record.start_writing(&self.platform, &self.inbox));
            self.last_save = time;
        }
        self.platform.guard_leaving(!failed.is_empty());
        if (self.open.is_unsaved() || is_stored) && self.remembered != self.open.id() {
            self.remembered = self.open.id();
            self.platform.set_preference(LAST_PROJECT, &self.remembered);
            self.platform.forget_launch();
        }
        let pace = if revision != self.revision { Some(self.pace) } else { (!failed.is_empty()).then_some(RETRY_PACE) };
        pace.map(|pace| (self.last_save + pace - time).max(0.0))
    }

    /// Stores a picture of the scene for the list of projects, if the last one no longer shows it.
    pub fn save_picture(&mut self, workspace: &Workspace, picture: impl FnOnce() -> Option<String>) {
        let places = workspace.declarations.characters.iter().map(|character| (character.position, character.yaw));
        let scene = Some((self.open.id(), places.collect()));
        if scene != self.pictured && self.saving(workspace) == Saving::Saved && !workspace.is_loading() {
            self.pictured = scene;
            let puts = picture().map(|picture| (key(PICTURE, &self.open.id()), picture)).into_iter().collect();
            let writing = self.platform.write(Batch { puts, ..Batch::default() });
            // A project without its picture has lost nothing.
            self.platform.spawn(Box::pin(async { _ = writing.await }));
        }
    }

    fn records(&self) -> impl Iterator<Item = &Rc<Record>> {
        self.closed.iter().chain([&self.open])
    }

    pub fn saving(&self, workspace: &Workspace) -> Saving {
        let state = self.open.0.borrow();
        if state.failure.is_some() {
            Saving::Failed
        } else if self.open.is_unsaved() || self.revision != Some(workspace.project.revision()) {
            Saving::Underway
        } else if state.label.is_some() {
            Saving::Saved
        } else {
            Saving::Untouched
        }
    }

    /// One for each project whose latest work is only in this page.
    pub fn warnings(&self) -> Vec<Notice> {
        let warning = |record: &Rc<Record>| {
            let state = record.0.borrow();
            let (failure, snapshot) = (state.failure.as_ref()?, state.waiting.as_ref()?);
            let name = shown_name(&snapshot.name);
            let message = if *failure == Refused::Full {
                tr!("keep-full", name = name)
            } else {
                tr!("keep-unavailable", name = name)
            };
            let whole = snapshot.whole.get_or_init(|| state.parcels.whole(&snapshot.file).into());
            Some(Notice { message, file: Some((file::file_name(&name, file::ENDING), whole.clone())) })
        };
        self.records().filter_map(warning).collect()
    }
}
