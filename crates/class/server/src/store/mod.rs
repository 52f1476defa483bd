//! Where classes are kept: for each, a log of records and some files, and an index by code.
//!
//! A store does not know what the bytes mean.

mod nats;
mod sqlite;

use std::fmt::{self, Display};

use async_trait::async_trait;
use axum::body::Bytes;
use futures_util::stream::BoxStream;
use runaway_class_protocol::{ClassId, Code, Date, Refusal};
use serde::{Deserialize, Serialize};

pub use self::nats::Nats;
pub use self::sqlite::Sqlite;

/// Of a store's layout, and of the records in it. A later one gets an upgrade from the one before,
/// and a frozen store as a test.
pub const FORMAT: u32 = 1;

/// Where a record is. A later record of a class has a greater one, and the default is before all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor(u64);

/// Names a file. None is used twice, so deleting one can never race with writing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub code: Code,
    pub class: ClassId,
    pub date: Date,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreError {
    Full,
    /// It was written by a later Runaway, and is left as it is.
    Newer(u32),
    /// Another server has this SQLite store open.
    InUse,
    /// A write may have been made all the same.
    Failed(String),
}

impl StoreError {
    pub(crate) fn failed(reason: impl Display) -> Self {
        Self::Failed(reason.to_string())
    }
}

impl Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("the store is full"),
            Self::Newer(format) => {
                write!(f, "the store is of format {format}, and this Runaway knows {FORMAT}")
            }
            Self::InUse => f.write_str("another server is using the store"),
            Self::Failed(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for StoreError {}

/// The reason is for whoever runs the server, and goes to its log.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        report(&error);
        if error == StoreError::Full { Self::Full } else { Self::Unavailable }
    }
}

/// To standard error, but no more than once in a while: every page tries again and again.
pub(crate) fn report(error: &StoreError) {
    use std::io::Write as _;
    use std::sync::atomic::{AtomicU64, Ordering};
    static LAST_PERIOD: AtomicU64 = AtomicU64::new(0);
    let period = crate::now() / 10_000;
    if LAST_PERIOD.swap(period, Ordering::Relaxed) != period {
        _ = writeln!(std::io::stderr(), "store: {error}");
    }
}

pub type Result<T> = std::result::Result<T, StoreError>;

/// A write that returns `Ok` outlasts a kill of this process.
#[async_trait]
pub trait Store: Send + Sync {
    /// Adds a record, provided that `last` is the class's last. `None` if it is not.
    async fn append(&self, class: ClassId, last: Cursor, record: Bytes) -> Result<Option<Cursor>>;
    async fn read(&self, class: ClassId, after: Cursor) -> Result<Vec<(Cursor, Bytes)>>;
    async fn last(&self, class: ClassId) -> Result<Option<(Cursor, Bytes)>>;
    /// Deletes the records before this one.
    async fn trim(&self, class: ClassId, first: Cursor) -> Result<()>;

    async fn put(&self, class: ClassId, key: Key, bytes: Bytes) -> Result<()>;
    async fn get(&self, class: ClassId, key: Key) -> Result<Option<Bytes>>;
    async fn remove(&self, class: ClassId, key: Key) -> Result<()>;

    /// Returns whether the code was free.
    async fn list(&self, listing: Listing) -> Result<bool>;
    async fn find(&self, code: Code) -> Result<Option<Listing>>;
    async fn listings(&self) -> Result<Vec<Listing>>;
    /// The log goes first and the listing last, so a half-erased class can be found and finished.
    /// It works when the store is full.
    async fn erase(&self, class: ClassId, code: Code) -> Result<()>;

    /// Gets rid of what is left of anything that has been deleted, or was never wholly written.
    async fn scrub(&self) -> Result<()>;

    /// Whether it answers.
    async fn check(&self) -> Result<()>;
    /// What servers announce of a class from now on. `None` if no other server can use this store.
    async fn listen(&self, class: ClassId) -> Result<Option<BoxStream<'static, Bytes>>>;
    /// It is not kept, and may be lost.
    async fn announce(&self, class: ClassId, news: Bytes);
}
