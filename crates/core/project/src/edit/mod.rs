//! Edits, and how each is turned into the operations of a message.

mod matching;
mod planner;
mod request;
mod retype;
mod sequence;
mod view;
mod writer;

pub(crate) use planner::plan;
pub use request::Edit;
pub(crate) use sequence::hunks;
