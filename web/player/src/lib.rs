//! The player in a web page. It draws the picture, and tells the page's script what else to show.
//!
//! What the player does is not decided here. Its controls and captions are HTML, in `../js/`.
#![cfg(target_arch = "wasm32")]

mod captions;
mod page;
mod status;
