//! Draws a [`Frame`](runaway_frame::Frame) with three-d. It knows nothing of programs, time or
//! panels.
//!
//! It uses three-d's programs, textures and states with shaders of its own, so that each distinct
//! mesh is one instanced draw from buffers that are refilled in place, and the shadow maps are made
//! once and follow the camera.

/// A file of `src/shaders`, as `build.rs` has left it.
macro_rules! shader {
    ($file:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

mod backdrop;
mod figures;
mod geometry;
mod light;
mod polish;
mod programs;
mod renderer;
mod shadows;
mod target;
mod weather;

pub use geometry::Drawn;
pub use renderer::{Area, Renderer};
pub use three_d::CoreError;
