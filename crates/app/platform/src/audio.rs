//! The speakers.

use runaway_sound::Wav;

use crate::tasks::LocalFuture;

/// A sound that the platform has been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipId(pub u32);

#[derive(Clone, Copy)]
pub enum Clip<'a> {
    /// At [`Self::RATE`].
    Samples(&'a [f32]),
    File(&'a [u8]),
}

impl Clip<'_> {
    pub const RATE: u32 = runaway_sound::RATE;
}

/// One playing of a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    /// The same from frame to frame, for as long as it should carry on.
    pub id: [u32; 2],
    pub clip: ClipId,
    /// How far into the clip it should be by now.
    pub seconds_in: f64,
    /// It began since the last frame.
    pub is_fresh: bool,
    pub speed: f64,
    pub gain: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
}

pub trait Audio {
    /// Keeps a clip under a new id. The future says whether it can be played.
    fn load(&self, clip: Clip<'_>) -> (ClipId, LocalFuture<bool>);
    fn forget(&self, clip: ClipId);
    /// `None` until it has been decoded.
    fn seconds(&self, clip: ClipId) -> Option<f64>;
    /// Starts those that are new, and stops any that are left out.
    fn play(&self, voices: &[Voice]);
}

impl dyn Audio {
    /// As [`Audio::load`], for a file. The editor's own recordings are decoded here, since
    /// browsers cannot.
    pub fn load_file(&self, bytes: &[u8]) -> (ClipId, LocalFuture<bool>) {
        let Some(wav) = Wav::read(bytes).filter(Wav::is_compressed) else {
            return self.load(Clip::File(bytes));
        };
        let samples = wav.samples();
        // A browser refuses a sound with no samples.
        self.load(Clip::Samples(if samples.is_empty() { &[0.0] } else { &samples }))
    }
}
