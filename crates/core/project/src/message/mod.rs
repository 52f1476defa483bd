//! Edits as they travel between copies of a project.

mod blobs;
mod op;
pub(crate) mod wire;

pub use blobs::{BlobHash, Blobs};
pub(crate) use op::{Anchor, LineOp, Op, Part, PropertyOp, Row, Target};
pub use op::{Message, MessageKind, Verb};
pub use wire::{Envelope, MessageFault};
