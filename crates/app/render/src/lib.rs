//! Draws a [`Frame`] of the stage with three-d. It knows nothing of programs, time or panels.
//!
//! It uses three-d's buffers, programs and targets with shaders of its own, so that each distinct mesh is one instanced
//! draw from buffers that are refilled in place, and the shadow map is made once and follows the camera.

mod backdrop;
mod camera;
mod figures;
mod frame;
mod geometry;
mod programs;
mod quality;
mod renderer;
mod surroundings;

pub use camera::Camera;
pub use frame::{Finish, Frame, Mark};
pub use quality::Quality;
pub use renderer::{Area, Renderer};
pub use surroundings::{Backdrop, Blend, Lamp, MOST_LAMPS, Surroundings};
pub use three_d::CoreError;
