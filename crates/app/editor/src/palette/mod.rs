//! The blocks that can be taken, each filled in and ready to run.
//!
//! [`Pages`] sorts them under the rail's [`Tab`]s, from the command table and the language's own
//! forms, and [`search`] finds among them.

mod cast;
mod forms;
mod moves;
mod offer;
mod pages;
mod parts;
mod search;
mod signs;
mod tab;
mod tool;
mod topic;

pub use self::cast::Cast;
pub use self::forms::first_row;
pub(crate) use self::forms::{ready_tests, values};
pub(crate) use self::moves::Repertoire;
pub use self::offer::{Offer, Payload};
pub use self::pages::{Pages, Section};
pub(crate) use self::parts::event_name;
pub use self::search::search;
pub(crate) use self::search::{Leads, best};
pub use self::tab::{Tab, category_label};
pub use self::tool::Tool;
pub use self::topic::{Construct, Topic};
