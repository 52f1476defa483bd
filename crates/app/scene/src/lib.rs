//! Turns a moment of a run into what is seen and heard: a frame, captions and voices.
//!
//! It knows nothing of projects, panels or the GPU, so the page and a video show the same thing.

mod captions;
mod chance;
mod composer;
mod director;
mod film;
pub mod framing;
mod landscape;
pub mod layout;
mod media;
mod mixer;
mod particles;
mod poses;
mod signs;

pub use captions::{Bubble, Captions, Graph, Prompt};
pub use composer::{Composer, Style};
pub use director::{Director, Navigation, seen_from, story_camera};
pub use film::{Film, Shot};
pub use media::Media;
pub use mixer::{Listening, Mixer};
pub use poses::{BodyPose, Hit, Poses, StageAt};

/// A key that sorts as a distance does. All sorts by a cached `u64` share their code, which keeps
/// the player's download small.
fn rank(distance: f32) -> u64 {
    distance.max(0.0).abs().to_bits().into()
}
