//! Keeps every project and its restore points in a [`Store`](runaway_platform::Store), and never
//! overwrites what it has not seen.
//!
//! It knows nothing of dialogs or of runs. It reports what happened, and the editor says so.

mod autosave;
mod blobs;
mod layout;
mod projects;
mod record;
mod stash;

pub use autosave::{Autosave, Destination, SaveState, Unsaved, display_name};
pub use layout::{ProjectId, Storage};
pub use projects::{Opened, ProjectSummary, RestorePoint};
pub use record::Record;
