//! One project's place in the store, and the writes to it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::task::{Poll, Waker};

use runaway_platform::{Batch, StoreError, Tasks};
use runaway_project::{Tie, file};

use crate::blobs::Blobs;
use crate::layout::{Kind, Label, ProjectId, Storage};

/// A save makes a restore point if the last one is this old.
const RESTORE_POINT_MILLISECONDS: u64 = 120_000;

/// A version of the project that is to be stored.
pub(crate) struct Snapshot {
    pub name: String,
    /// As it is stored, with its blobs apart.
    pub file: String,
    /// As a file that stands on its own, once that has been needed.
    pub whole: OnceCell<Rc<str>>,
}

#[derive(Default)]
pub(crate) struct State {
    pub id: ProjectId,
    /// The label and the file as this tab last read or wrote them.
    pub label: Option<String>,
    pub file: Option<String>,
    pub blobs: Blobs,
    /// The newest work, until it is stored.
    pub waiting: Option<Rc<Snapshot>>,
    pub failure: Option<StoreError>,
    /// Another tab had changed the project, so this one's work has moved to a new id.
    pub has_forked: bool,
    /// The label of the latest write, whether or not that has been made.
    pub sent_label: Option<String>,
    /// Where a copy of the waiting work has been stashed.
    pub stash_key: Option<String>,
    /// When this tab last made a restore point.
    last_point: Option<u64>,
    is_writing: bool,
    watchers: Vec<Waker>,
}

/// It outlives the project being open, until all of the project is written.
#[derive(Clone, Default)]
pub struct Record(pub(crate) Rc<RefCell<State>>);

impl Record {
    pub(crate) fn new(
        id: ProjectId,
        label: Option<String>,
        file: Option<String>,
        blobs: Blobs,
    ) -> Self {
        Self(Rc::new(RefCell::new(State { id, label, file, blobs, ..State::default() })))
    }

    pub fn id(&self) -> ProjectId {
        self.0.borrow().id.clone()
    }

    /// What ties the stored project to a log, if anything does.
    pub fn tie(&self) -> Option<Tie> {
        file::read_tie(self.0.borrow().file.as_ref()?)
    }

    /// Waits until no write is under way.
    pub async fn settled(&self) {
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

    /// Has the next save keep what is stored now as a restore point.
    pub fn keep_as_point(&self) {
        self.0.borrow_mut().last_point = None;
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.0.borrow().waiting.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.0.borrow().failure.is_some()
    }

    pub(crate) fn start_writing(&self, storage: &Storage, tasks: &dyn Tasks) {
        if !std::mem::replace(&mut self.0.borrow_mut().is_writing, true) {
            tasks.spawn(Box::pin(self.clone().write_all(storage.clone())));
        }
    }

    pub(crate) async fn write_all(self, storage: Storage) {
        let newest = || self.0.borrow().waiting.clone();
        while let Some(snapshot) = newest() {
            let result = self.write(&snapshot, &storage).await;
            let mut state = self.0.borrow_mut();
            state.failure = None;
            match result {
                Ok(()) => _ = state.waiting.take_if(|waiting| Rc::ptr_eq(waiting, &snapshot)),
                Err(StoreError::Conflict) => state.fork(ProjectId(storage.new_id())),
                Err(error @ (StoreError::Full | StoreError::Unavailable)) => {
                    state.failure = Some(error);
                    break;
                }
            }
        }
        if !self.is_unsaved()
            && let Some(key) = self.0.borrow_mut().stash_key.take()
        {
            storage.store.unstash(&key);
        }
        self.0.borrow_mut().is_writing = false;
        let watchers = std::mem::take(&mut self.0.borrow_mut().watchers);
        for watcher in watchers {
            watcher.wake();
        }
    }

    async fn write(&self, snapshot: &Snapshot, storage: &Storage) -> Result<(), StoreError> {
        let date = storage.clock.date();
        let makes_point = self.0.borrow().is_due_a_point(date);
        let (batch, label) = self.0.borrow().batch(snapshot, storage, date, makes_point);
        self.0.borrow_mut().sent_label = Some(label.clone());
        storage.store.write(batch).await?;

        let mut state = self.0.borrow_mut();
        state.label = Some(label);
        state.file = Some(snapshot.file.clone());
        state.blobs.note_stored(&snapshot.file);
        if makes_point {
            state.last_point = Some(date);
        }
        Ok(())
    }
}

impl State {
    fn fork(&mut self, id: ProjectId) {
        self.id = id;
        self.label = None;
        self.file = None;
        self.blobs.note_none_stored();
        self.has_forked = true;
    }

    fn is_due_a_point(&self, date: u64) -> bool {
        let is_old = |last: u64| date.abs_diff(last) >= RESTORE_POINT_MILLISECONDS;
        self.file.is_some() && self.last_point.is_none_or(is_old)
    }

    /// What stores the snapshot, and the label that it will then have.
    fn batch(
        &self,
        snapshot: &Snapshot,
        storage: &Storage,
        date: u64,
        makes_point: bool,
    ) -> (Batch, String) {
        let id = &self.id;
        let mut label = Label {
            name: snapshot.name.clone(),
            changed: date,
            deleted: false,
            ..Label::parse(self.label.as_deref())
        };
        let spare_point = if makes_point { label.add_point(date) } else { None };
        let (mut batch, label) = storage.relabel(id, label, self.label.clone());
        batch.puts.push((Kind::File.key(id), snapshot.file.clone()));
        batch.puts.extend(self.blobs.puts(&snapshot.file, id));
        if let Some(before) = &self.file {
            batch.puts.push((Kind::Previous.key(id), before.clone()));
            if makes_point {
                batch.puts.push((Kind::RestorePoint.dated_key(id, date), before.clone()));
            }
        }
        if let Some(spare) = spare_point {
            batch.deletes.push(Kind::RestorePoint.dated_key(id, spare));
        }
        (batch, label)
    }
}
