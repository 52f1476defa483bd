//! One class, kept in step with its log in the store.
//!
//! An event is stored before it is applied, and only if the log has not moved on since it was
//! decided. If it has, because of another server or a write that seemed to fail, the event is
//! decided afresh.

use std::sync::Arc;

use axum::body::Bytes;
use runaway_class_protocol::{ClassId, Code, Date, Refusal, to_json};
use serde::{Deserialize, Serialize};

use crate::class::{Class, Decision, Device, Event};
use crate::store::{self, Cursor, FORMAT, Key, Store, StoreError};

/// A checkpoint is due after this many records at most, so that a class opens quickly.
const MOST_RECORDS: usize = 1000;
/// Or after this many bytes, unless it would be larger than they are.
const MOST_BYTES: usize = 1_000_000;
/// Each try that fails is another server's success.
const MOST_TRIES: usize = 50;

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    /// Counted from 1.
    number: u64,
    date: Date,
    event: Event,
}

impl Record {
    fn read(bytes: &[u8]) -> store::Result<Self> {
        // Its own reason could quote a name, and would go to the log.
        let record: Self = serde_json::from_slice(bytes)
            .map_err(|_| StoreError::failed("a record is damaged, or of a later format"))?;
        if record.format == FORMAT { Ok(record) } else { Err(StoreError::Newer(record.format)) }
    }
}

/// When a class was last used. `None` if it has no log.
pub async fn last_use(store: &dyn Store, id: ClassId) -> store::Result<Option<Date>> {
    store.last(id).await?.map(|(_, bytes)| Ok(Record::read(&bytes)?.date)).transpose()
}

pub struct Ledger {
    pub store: Arc<dyn Store>,
    pub id: ClassId,
    pub class: Class,
    /// When the last record was made.
    pub used: Date,
    /// It has been deleted.
    pub is_gone: bool,
    /// Set when a role or a view may have changed, and when this server has added to the log. The
    /// room clears them.
    pub is_changed: bool,
    pub has_written: bool,
    cursor: Cursor,
    number: u64,
    /// Those that are still in the store, and the size of the last.
    checkpoints: Vec<Key>,
    checkpoint_bytes: usize,
    /// Since the last checkpoint.
    records: usize,
    bytes: usize,
    /// The log has something in it that the tutor has erased.
    has_erased: bool,
}

async fn load(store: &dyn Store, id: ClassId, key: Key) -> store::Result<(Class, usize)> {
    let bytes = store.get(id, key).await?.unwrap_or_default();
    let class = serde_json::from_slice(&bytes)
        .map_err(|_| StoreError::failed("a checkpoint is damaged, or has just been replaced"))?;
    Ok((class, bytes.len()))
}

impl Ledger {
    /// Starts a class's log.
    pub async fn found(
        store: &dyn Store,
        id: ClassId,
        (name, code, tutor): (String, Code, Device),
    ) -> store::Result<()> {
        let event = Event::Founded { name, code, tutor };
        let record = Record { format: FORMAT, number: 1, date: crate::now(), event };
        let stored = store.append(id, Cursor::default(), to_json(&record).into()).await?;
        stored.map(drop).ok_or_else(|| StoreError::failed("a new class's id is in use"))
    }

    /// `None` if there is no such class.
    pub async fn open(store: Arc<dyn Store>, id: ClassId) -> store::Result<Option<Self>> {
        let records = store.read(id, Cursor::default()).await?;
        let Some((_, first)) = records.first() else { return Ok(None) };
        let first = Record::read(first)?;
        let (class, checkpoint_bytes) = match first.event {
            Event::Founded { name, code, tutor } => (Class::new(name, code, tutor), 0),
            Event::Checkpoint(key) => load(&*store, id, key).await?,
            _ => return Err(StoreError::failed("a class's log has lost its start")),
        };
        let mut ledger = Self {
            store,
            id,
            class,
            used: first.date,
            is_gone: false,
            is_changed: false,
            has_written: false,
            cursor: Cursor::default(),
            number: first.number.saturating_sub(1),
            checkpoints: Vec::new(),
            checkpoint_bytes,
            records: 0,
            bytes: 0,
            has_erased: false,
        };
        ledger.take_in(records).await?;
        Ok(Some(ledger))
    }

    /// Reads what others have added. Returns whether there was any.
    pub async fn catch_up(&mut self) -> store::Result<bool> {
        let records = self.store.read(self.id, self.cursor).await?;
        let has_any = !records.is_empty();
        self.take_in(records).await?;
        Ok(has_any)
    }

    /// As [`Self::catch_up`], and also finds out if the class has been deleted.
    pub async fn check(&mut self) -> store::Result<()> {
        match self.store.last(self.id).await? {
            None => self.end(),
            Some((cursor, _)) if cursor > self.cursor => _ = self.catch_up().await?,
            Some(_) => {}
        }
        Ok(())
    }

    pub fn end(&mut self) {
        self.is_gone = true;
        self.is_changed = true;
    }

    async fn take_in(&mut self, records: Vec<(Cursor, Bytes)>) -> store::Result<()> {
        for (cursor, bytes) in records {
            let record = Record::read(&bytes)?;
            if record.number != self.number + 1 {
                // The records between have been trimmed away.
                let Event::Checkpoint(key) = record.event else {
                    return Err(StoreError::failed(format!(
                        "a class's log goes from record {} to {}",
                        self.number, record.number
                    )));
                };
                (self.class, self.checkpoint_bytes) = load(&*self.store, self.id, key).await?;
                self.is_changed = true;
            }
            self.apply(cursor, record, bytes.len());
        }
        Ok(())
    }

    fn apply(&mut self, cursor: Cursor, record: Record, bytes: usize) {
        self.cursor = cursor;
        self.number = record.number;
        self.used = record.date;
        self.records += 1;
        self.bytes += bytes;
        self.has_erased |= matches!(record.event, Event::Erased(_));
        if let Event::Checkpoint(key) = record.event {
            self.checkpoints.push(key);
            (self.records, self.bytes, self.has_erased) = (0, 0, false);
        }
        self.is_changed |= self.class.apply(record.event, record.date);
    }

    /// Returns whether it was logged, which it is not if the log has moved on.
    async fn append(&mut self, event: Event) -> store::Result<bool> {
        let record = Record { format: FORMAT, number: self.number + 1, date: crate::now(), event };
        let json = to_json(&record);
        let bytes = json.len();
        let stored = self.store.append(self.id, self.cursor, json.into()).await?;
        if let Some(cursor) = stored {
            self.apply(cursor, record, bytes);
            self.has_written = true;
        }
        Ok(stored.is_some())
    }

    /// Logs and applies whatever `decide` makes of the class as it is.
    pub async fn commit(&mut self, decide: impl Fn(&Class) -> Decision) -> Result<(), Refusal> {
        for _ in 0..MOST_TRIES {
            if self.is_gone {
                return Err(Refusal::Forbidden);
            }
            match decide(&self.class) {
                Ok(None) => return Ok(()),
                Ok(Some(event)) => {
                    if self.append(event).await? {
                        return Ok(());
                    }
                    self.check().await?;
                }
                // What would allow it may have been logged by another server a moment ago.
                Err(_) if self.catch_up().await? => {}
                Err(refusal) => return Err(refusal),
            }
        }
        Err(Refusal::Unavailable)
    }

    /// Takes files that nothing names out of the class. Gives their keys, to be removed.
    pub async fn sweep(&mut self, now: Date) -> store::Result<Vec<Key>> {
        const MOST_FILES: usize = 2000;
        let mut files = self.class.unwanted_files(now);
        files.truncate(MOST_FILES);
        let keys: Vec<_> = files.iter().map(|file| self.class.files[file].key).collect();
        let is_swept = !keys.is_empty() && self.append(Event::Swept(files)).await?;
        Ok(if is_swept { keys } else { Vec::new() })
    }

    pub fn has_erased(&self) -> bool {
        self.has_erased
    }

    /// Puts one file in the place of the log so far, if that is due.
    pub async fn checkpoint(&mut self) -> store::Result<()> {
        let is_long = self.bytes >= MOST_BYTES.max(self.checkpoint_bytes);
        // Classes that begin at one bell would otherwise all ask this of the store at once.
        let sooner = self.id.0 as usize % (MOST_RECORDS / 2);
        if self.records < MOST_RECORDS - sooner && !is_long && !self.has_erased {
            return Ok(());
        }
        let (key, json) = (Key(crate::random()), to_json(&self.class));
        self.checkpoint_bytes = json.len();
        self.store.put(self.id, key, json.into()).await?;
        if !self.append(Event::Checkpoint(key)).await? {
            return self.store.remove(self.id, key).await;
        }
        self.store.trim(self.id, self.cursor).await?;
        for old in std::mem::replace(&mut self.checkpoints, vec![key]) {
            if old != key {
                self.store.remove(self.id, old).await?;
            }
        }
        Ok(())
    }
}
