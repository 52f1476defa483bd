//! The microphone, and making a student's own files small. Only the editor has these needs.

use crate::tasks::{Failure, LocalFuture};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MicrophoneFault {
    /// By the user, or by the computer's settings.
    Refused,
    /// By the page that this one is in a frame of, or by the site's own policy.
    Forbidden,
    Missing,
    /// Another program has it.
    Busy,
    /// Browsers offer it only over https.
    Insecure,
    Other(Failure),
}

pub trait Microphone {
    /// Asks for it, which lasts as long as the user takes to answer. It is let go after
    /// `most_seconds`, even if the page is hidden and runs no frames.
    fn record(&self, most_seconds: f64) -> LocalFuture<Result<Box<dyn Tape>, MicrophoneFault>>;
}

/// A recording that is being made. Dropping it lets the microphone go.
pub trait Tape {
    /// Samples a second, in one channel.
    fn rate(&self) -> u32;
    /// What has been heard since the last call.
    fn take_samples(&self) -> Vec<f32>;
    /// Its time is up, or the microphone has been unplugged.
    fn has_ended(&self) -> bool;
}

pub trait Converter {
    /// The picture upright and compressed, with at most `longest` pixels along a side, and the
    /// ending for its name. What is see-through stays so.
    fn compress_picture(
        &self,
        bytes: &[u8],
        longest: u32,
    ) -> LocalFuture<Option<(String, Vec<u8>)>>;
    /// A sound file in one channel, at [`Clip::RATE`](crate::Clip::RATE).
    fn decode_sound(&self, bytes: &[u8]) -> LocalFuture<Option<Vec<f32>>>;
}
