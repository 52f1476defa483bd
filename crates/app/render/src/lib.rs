//! Draws a [`Frame`](runaway_frame::Frame) with three-d. It knows nothing of programs, time or
//! panels.
//!
//! It uses three-d's buffers, programs and targets with shaders of its own, so that each distinct
//! mesh is one instanced draw from buffers that are refilled in place, and the shadow map is made
//! once and follows the camera.

mod backdrop;
mod figures;
mod geometry;
mod programs;
mod renderer;

pub use renderer::{Area, Renderer};
pub use three_d::CoreError;
