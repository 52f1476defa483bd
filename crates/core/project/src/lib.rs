//! A student's document: its edits, their undoing, and the files and links that carry it.
//!
//! An [`Edit`] says what the student wants. [`Project::apply`] turns it into a [`Message`], which
//! names blocks by id, and so means the same on every copy of the project.
//! `docs/developers/edits.md` has the rules. Nothing here knows of panels, storage, networks or
//! runs.

mod arena;
mod blame;
mod document;
mod edit;
pub mod file;
mod history;
pub mod link;
mod merge;
mod message;
mod place;
mod project;
pub mod refactor;
mod refusal;
mod replica;
mod shape;
mod slot;
mod tie;
mod transaction;

pub use blame::Blame;
pub use document::{Counters, Document, Drafts};
pub use edit::Edit;
pub use history::StepId;
pub use message::{BlobHash, Blobs, Envelope, Message, MessageFault, MessageKind, Verb};
pub use place::{Place, place_of};
pub use project::{Gesture, Project};
pub use refusal::Refusal;
pub use replica::{Fate, Head, Received};
pub use runaway_program::Author;
pub use tie::Tie;
