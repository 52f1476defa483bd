//! A [`Frame`]: all that there is to draw at one moment, as plain data.
//!
//! It is the renderer's only input. It knows nothing of programs or time, and nothing of the GPU.

mod batch;
mod camera;
mod detail;
mod frame;
mod quality;
mod surroundings;
mod weld;

pub use batch::{Batch, Column, Finish, Instance};
pub use camera::Camera;
pub use detail::{Coarseness, Rank, Sight, Standing, Sunlit};
pub use frame::{Dress, Frame, Mark};
pub use quality::Quality;
pub use surroundings::{Backdrop, Blend, Lamp, MOST_LAMPS, Palette, Surroundings};
