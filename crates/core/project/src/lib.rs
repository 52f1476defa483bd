//! A student's document: its edits, their undoing, and the files and links that carry it.
//!
//! Every change is an [`Edit`], applied by [`Project::apply`]. Nothing here knows of panels, storage or runs.

mod change;
mod document;
mod edit;
pub mod file;
pub mod link;
mod project;
pub mod refactor;

pub use document::{Document, Drafts};
pub use edit::{Edit, Place, Refusal, place_of};
pub use project::{Gesture, Project};
