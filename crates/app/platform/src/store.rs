//! Text by key, which outlasts the page.

use crate::tasks::LocalFuture;

/// Changes that are made together or not at all.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// A key, and what it must still hold for the batch to go ahead.
    pub guard: Option<(String, Option<String>)>,
    pub puts: Vec<(String, String)>,
    pub deletes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreError {
    /// The batch's guard did not hold.
    Conflict,
    Full,
    /// Storage is switched off, or broken.
    Unavailable,
}

/// How long the browser will keep what is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Persistence {
    /// Until the user clears it.
    #[default]
    Granted,
    /// The browser may clear it when the disk is nearly full.
    Refused,
    /// The browser clears it after a week without a visit, as Safari does.
    Expiring,
}

/// The file to offer if the editor crashes.
pub struct Rescue<'a> {
    pub file_name: &'a str,
    /// Where it has `"@ID"`, the blob of that id goes.
    pub content: &'a str,
    /// By id, in base 64. Each is given once, and is kept for as long as the content names it.
    pub new_blobs: Vec<(String, String)>,
}

pub trait Store {
    /// Every key that starts with `prefix`, in order, with its value.
    fn read(&self, prefix: &str) -> LocalFuture<Result<Vec<(String, String)>, StoreError>>;
    fn write(&self, batch: Batch) -> LocalFuture<Result<(), StoreError>>;
    /// Keeps a file where it can be had without any of this program's help.
    fn keep_for_rescue(&self, rescue: Rescue<'_>);
    /// Asks for what is stored to be kept for good. The browser may put the question to the user.
    fn persist(&self) -> LocalFuture<Persistence>;
    /// Stores a little text before it returns, which a page that is closing can still do. Returns
    /// whether it did.
    fn stash(&self, key: &str, value: &str) -> bool;
    /// All that any tab has stashed, by key.
    fn stashed(&self) -> Vec<(String, String)>;
    fn unstash(&self, key: &str);
}
