//! The store of a room or a school: one file, and one thread that works on it.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::mpsc;
use std::thread::JoinHandle;

use async_trait::async_trait;
use axum::body::Bytes;
use futures_util::stream::BoxStream;
use runaway_class_protocol::{ClassId, Code};
use rusqlite::{Connection, ErrorCode, OptionalExtension as _, Row, params};
use tokio::sync::oneshot;

use super::{Cursor, FORMAT, Key, Listing, Result, Store, StoreError};

/// Without row ids a class's records lie together, so trimming them rewrites few pages.
const TABLES: &str = "
    CREATE TABLE records (
        class INTEGER NOT NULL, number INTEGER NOT NULL, record BLOB NOT NULL,
        PRIMARY KEY (class, number)) WITHOUT ROWID;
    CREATE TABLE files (
        class INTEGER NOT NULL, key INTEGER NOT NULL, bytes BLOB NOT NULL,
        PRIMARY KEY (class, key));
    CREATE TABLE listings (code TEXT PRIMARY KEY, class INTEGER NOT NULL, date INTEGER NOT NULL);";

/// Jobs that are waiting share a transaction, and so one wait for the disk.
const MOST_JOBS_TOGETHER: usize = 256;

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        let is_full = error.sqlite_error_code() == Some(ErrorCode::DiskFull);
        if is_full { Self::Full } else { Self::failed(error) }
    }
}

/// It is run again if its transaction is rolled back, and answers once one has been committed.
trait Job: Send {
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()>;
    fn answer(self: Box<Self>, outcome: Result<()>);
    fn erases(&self) -> bool;
}

struct Query<T, F> {
    work: F,
    erases: bool,
    value: Option<T>,
    answer: oneshot::Sender<Result<Option<T>>>,
}

impl<T: Send, F: Fn(&Connection) -> rusqlite::Result<T> + Send> Job for Query<T, F> {
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()> {
        self.value = Some((self.work)(database)?);
        Ok(())
    }

    fn answer(self: Box<Self>, outcome: Result<()>) {
        let Self { value, answer, .. } = *self;
        _ = answer.send(outcome.map(|()| value));
    }

    fn erases(&self) -> bool {
        self.erases
    }
}

fn transact(database: &mut Connection, jobs: &mut [Box<dyn Job>]) -> Result<()> {
    let transaction = database.transaction()?;
    jobs.iter_mut().try_for_each(|job| job.run(&transaction))?;
    transaction.commit()?;
    if jobs.iter().any(|job| job.erases()) {
        // The write-ahead log still has what was erased.
        database.pragma_update(None, "wal_checkpoint", "TRUNCATE")?;
    }
    Ok(())
}

fn work(mut database: Connection, queue: &mpsc::Receiver<Box<dyn Job>>) {
    while let Ok(first) = queue.recv() {
        let mut jobs = vec![first];
        jobs.extend(queue.try_iter().take(MOST_JOBS_TOGETHER - 1));
        let is_done = transact(&mut database, &mut jobs).is_ok();
        for mut job in jobs {
            // One that fails must not take the others with it.
            let alone = std::slice::from_mut(&mut job);
            let outcome = if is_done { Ok(()) } else { transact(&mut database, alone) };
            job.answer(outcome);
        }
    }
}

struct Worker {
    jobs: mpsc::Sender<Box<dyn Job>>,
    thread: JoinHandle<()>,
}

pub struct Sqlite {
    /// `None` only while it is being dropped.
    worker: Option<Worker>,
    /// A second server would never hear of this one's changes.
    _lock: File,
}

impl Sqlite {
    pub const FILE: &str = "classes.sqlite";

    /// Makes the folder and the file, if they are not there.
    pub fn open(folder: &Path, most_bytes: Option<u64>) -> Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).map_err(StoreError::failed)?;
        let lock = File::create(folder.join("classes.lock")).map_err(StoreError::failed)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => StoreError::failed(error),
        })?;

        let database = Connection::open(folder.join(Self::FILE))?;
        match database.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => database.execute_batch(&format!(
                "BEGIN; {TABLES} PRAGMA user_version = {FORMAT}; COMMIT;"
            ))?,
            FORMAT => {}
            newer => return Err(StoreError::Newer(newer)),
        }
        database.pragma_update(None, "journal_mode", "WAL")?;
        database.pragma_update(None, "synchronous", "FULL")?;
        database.pragma_update(None, "secure_delete", true)?;
        if let Some(most_bytes) = most_bytes {
            let page: u32 = database.pragma_query_value(None, "page_size", |row| row.get(0))?;
            let pages = u32::try_from(most_bytes / u64::from(page)).unwrap_or(u32::MAX - 1);
            database.pragma_update(None, "max_page_count", pages.max(1))?;
        }
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::spawn(move || work(database, &queue));
        Ok(Self { worker: Some(Worker { jobs, thread }), _lock: lock })
    }

    async fn ask<T: Send + 'static>(
        &self,
        work: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.submit(false, work).await
    }

    async fn submit<T: Send + 'static>(
        &self,
        erases: bool,
        work: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        if let Some(Worker { jobs, .. }) = &self.worker {
            _ = jobs.send(Box::new(Query { work, erases, value: None, answer }));
        }
        let value = answered.await.unwrap_or(Ok(None))?;
        value.ok_or_else(|| StoreError::failed("the store has been closed"))
    }
}

/// Waits for the file to be closed, which leaves all of the store in it.
impl Drop for Sqlite {
    fn drop(&mut self) {
        if let Some(Worker { jobs, thread }) = self.worker.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

/// SQLite's integers have a sign.
fn signed(number: u64) -> i64 {
    number.cast_signed()
}

fn record(row: &Row<'_>) -> rusqlite::Result<(Cursor, Bytes)> {
    Ok((Cursor(row.get::<_, i64>(0)?.cast_unsigned()), row.get::<_, Vec<u8>>(1)?.into()))
}

fn listing(row: &Row<'_>) -> rusqlite::Result<Listing> {
    let code = row.get::<_, String>(0)?.parse().map_err(|()| rusqlite::Error::InvalidQuery)?;
    let number = |column| row.get::<_, i64>(column).map(i64::cast_unsigned);
    Ok(Listing { code, class: ClassId(number(1)?), date: number(2)? })
}

#[async_trait]
impl Store for Sqlite {
    async fn append(&self, class: ClassId, last: Cursor, record: Bytes) -> Result<Option<Cursor>> {
        const SQL: &str = "INSERT INTO records SELECT ?1, ?2 + 1, ?3
            WHERE ?2 = (SELECT coalesce(max(number), 0) FROM records WHERE class = ?1)";
        self.ask(move |database| {
            let values = params![signed(class.0), signed(last.0), &record[..]];
            let added = database.prepare_cached(SQL)?.execute(values)?;
            Ok((added == 1).then_some(Cursor(last.0 + 1)))
        })
        .await
    }

    async fn read(&self, class: ClassId, after: Cursor) -> Result<Vec<(Cursor, Bytes)>> {
        const SQL: &str =
            "SELECT number, record FROM records WHERE class = ? AND number > ? ORDER BY number";
        let values = [class.0, after.0].map(signed);
        self.ask(move |database| database.prepare_cached(SQL)?.query_map(values, record)?.collect())
            .await
    }

    async fn last(&self, class: ClassId) -> Result<Option<(Cursor, Bytes)>> {
        const SQL: &str =
            "SELECT number, record FROM records WHERE class = ? ORDER BY number DESC LIMIT 1";
        self.ask(move |database| database.query_row(SQL, [signed(class.0)], record).optional())
            .await
    }

    async fn trim(&self, class: ClassId, first: Cursor) -> Result<()> {
        const SQL: &str = "DELETE FROM records WHERE class = ? AND number < ?";
        self.ask(move |database| database.execute(SQL, [class.0, first.0].map(signed)).map(drop))
            .await
    }

    async fn put(&self, class: ClassId, key: Key, bytes: Bytes) -> Result<()> {
        const SQL: &str = "INSERT INTO files VALUES (?, ?, ?)";
        self.ask(move |database| {
            let values = params![signed(class.0), signed(key.0), &bytes[..]];
            database.prepare_cached(SQL)?.execute(values).map(drop)
        })
        .await
    }

    async fn get(&self, class: ClassId, key: Key) -> Result<Option<Bytes>> {
        const SQL: &str = "SELECT bytes FROM files WHERE class = ? AND key = ?";
        let bytes = |row: &Row<'_>| row.get::<_, Vec<u8>>(0).map(Bytes::from);
        let values = [class.0, key.0].map(signed);
        self.ask(move |database| database.prepare_cached(SQL)?.query_row(values, bytes).optional())
            .await
    }

    async fn remove(&self, class: ClassId, key: Key) -> Result<()> {
        const SQL: &str = "DELETE FROM files WHERE class = ? AND key = ?";
        self.ask(move |database| database.execute(SQL, [class.0, key.0].map(signed)).map(drop))
            .await
    }

    async fn list(&self, Listing { code, class, date }: Listing) -> Result<bool> {
        const SQL: &str = "INSERT OR IGNORE INTO listings VALUES (?, ?, ?)";
        let values = (code.to_string(), signed(class.0), signed(date));
        self.ask(move |database| Ok(database.execute(SQL, values.clone())? == 1)).await
    }

    async fn find(&self, code: Code) -> Result<Option<Listing>> {
        const SQL: &str = "SELECT code, class, date FROM listings WHERE code = ?";
        self.ask(move |database| database.query_row(SQL, [code.to_string()], listing).optional())
            .await
    }

    async fn listings(&self) -> Result<Vec<Listing>> {
        const SQL: &str = "SELECT code, class, date FROM listings";
        self.ask(|database| database.prepare(SQL)?.query_map([], listing)?.collect()).await
    }

    async fn erase(&self, class: ClassId, _: Code) -> Result<()> {
        self.submit(true, move |database| {
            ["records", "files", "listings"].into_iter().try_for_each(|table| {
                let sql = format!("DELETE FROM {table} WHERE class = ?");
                database.execute(&sql, [signed(class.0)]).map(drop)
            })
        })
        .await
    }

    async fn scrub(&self) -> Result<()> {
        self.submit(true, |_| Ok(())).await
    }

    async fn check(&self) -> Result<()> {
        self.last(ClassId(0)).await.map(drop)
    }

    async fn listen(&self, _: ClassId) -> Result<Option<BoxStream<'static, Bytes>>> {
        Ok(None)
    }

    async fn announce(&self, _: ClassId, _: Bytes) {}
}
