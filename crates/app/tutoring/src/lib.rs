//! The tutor's tools that need no server: marking a pile of work, and making a lesson.
//!
//! Each drives an [`Editor`](runaway_editor::Editor) from outside, as a live class does, so that none
//! of this is in the page's first download. There is no egui here.

pub mod desk;
pub mod draft;
mod intake;
pub mod maker;
pub mod sheet;
pub mod visit;
