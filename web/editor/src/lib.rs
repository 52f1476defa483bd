//! Runaway in a web page: eframe's runner, the graphics and the accessibility mirror.
//!
//! What the editor does is not decided here. The browser's side of each service is in `web/js/`.
#![cfg(target_arch = "wasm32")]

mod aria;
mod class;
mod graphics;
mod kept;
mod mirror;
mod page;
