//! The browser as a platform, for the editor and the player alike.
//!
//! The browser's side of each service is in `web/js/`. The player's host has only those that
//! playing needs, and the rest are left out of its wasm.
#![cfg(target_arch = "wasm32")]

mod browser;
mod convert;
mod host;
mod recording;
mod video;

pub use browser::Browser;
pub use convert::files;
pub use host::{HOST, Host};
