//! Characters as data: a folder's `model.json` and glTF segments become a [`Model`].
//!
//! This crate takes bytes and opens no files. When it needs a folder that it was not given, it says which, and can be
//! asked again.

mod assemble;
mod description;
mod fault;
mod glb;
mod library;
mod mesh;
mod model;
mod name;

pub use fault::{ModelError, ModelFault};
pub use library::{Folder, Library, Status};
pub use mesh::Mesh;
pub use model::{Model, Part, Segment};
pub use name::Name;

/// The most parts in one model.
pub const MOST_PARTS: usize = 1024;
/// The most triangles in one model.
pub const MOST_TRIANGLES: usize = 2_000_000;
/// The most bytes in one model's folder.
pub const MOST_BYTES: usize = 100_000_000;
