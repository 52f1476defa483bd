//! Decoding pictures, setting text, and encoding video.

use runaway_codecs::Picture;

use crate::audio::Voice;
use crate::tasks::{Failure, LocalFuture};

pub trait Images {
    /// A picture of this site, or a thumbnail's data URL.
    fn picture(&self, address: &str) -> LocalFuture<Option<Picture>>;
    fn decode(&self, bytes: &[u8]) -> LocalFuture<Option<Picture>>;
    /// A small picture as text that can be stored, and given to [`Self::picture`].
    fn data_url(&self, picture: &Picture) -> Option<String>;
    /// Text on nothing, laid out properly in any script and wrapped to `width`. Sizes are in
    /// pixels. `ink` is sRGB, and emoji keep their own colours.
    fn lettering(&self, text: &str, size: f32, width: f32, ink: [u8; 3]) -> Option<Picture>;
}

pub trait Video {
    fn encoder(
        &self,
        pixels: [u32; 2],
        frames_a_second: u32,
    ) -> LocalFuture<Result<Box<dyn VideoEncoder>, Failure>>;
}

/// A video that is being made. Dropping it gives it up.
pub trait VideoEncoder {
    /// Of its file's name.
    fn ending(&self) -> String;
    /// Whether it has as many pictures waiting as it should.
    fn is_busy(&self) -> bool;
    fn add_picture(&self, rgba: &[u8]) -> Result<(), Failure>;
    /// Adds one frame's length of sound, which ends where `voices` have got to.
    fn add_sound(&self, voices: &[Voice]) -> Result<(), Failure>;
    /// What the user should know of the file, such as that it has no sound. Ask once all is added.
    fn caveats(&self) -> Vec<String>;
    fn save(self: Box<Self>, file_name: &str) -> LocalFuture<Result<(), Failure>>;
}
