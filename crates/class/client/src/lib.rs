//! Keeps an editor in step with its live class.
//!
//! A [`Classroom`] takes [`Action`]s, drives the editor through its public interface, and gives
//! back [`Outcome`]s. There is no egui, socket or browser here, so a test can run a whole class.
//!
//! The project in the student's own browser always comes first. Nothing here makes an edit wait for
//! the server.

mod class;
mod classroom;
mod door;
mod export;
mod follower;
mod link;
pub mod marks;
mod membership;
mod outcome;
mod playhead;
mod remote;
mod reporter;
mod snapshot;
mod tether;
mod travel;
pub mod wall;

pub use class::{Class, ClassAction, Target};
pub use classroom::{Action, Activity, Classroom, Invitation};
pub use door::{ClassSummary, Door};
pub use link::Connection;
pub use membership::Membership;
pub use outcome::{Outcome, explain};
pub use remote::{Method, Remote, Socket};
pub use snapshot::Change;
pub use travel::Away;
