//! What a live class's pages and its server say to one another, and how much of it they may.
//!
//! A page gets in by the [`door`], over HTTP. It then sends [`Request`]s down a WebSocket and gets
//! [`Reply`]s, each a JSON text. Files go by HTTP, named by their hashes. There is no I/O here, and
//! nothing of who may do what: that is the server's. `docs/developers/class-protocol.md` tells the story.

pub mod door;
mod id;
pub mod limits;
mod presence;
mod reply;
mod request;
mod view;

pub use id::{ClassId, Code, FileId, ItemId, MemberId, Secret, Token, WorkId};
pub use presence::{Playhead, Progress, Signal, Spot, Status, Trouble};
pub use reply::{Entry, Outside, Refusal, Reply, Start};
pub use request::{Ask, Bundle, Request, tidy_name};
pub use view::{Exhibit, HandIn, Handout, Help, Knock, Standing, Student, View, Work};

/// Goes up whenever a page of one version could misunderstand a server of another.
pub const VERSION: u32 = 1;

/// Milliseconds since 1970, on the server's clock.
pub type Date = u64;

pub fn to_json(message: &impl serde::Serialize) -> String {
    // Strings, numbers, lists and maps with text keys always serialise.
    serde_json::to_string(message).unwrap_or_default()
}
