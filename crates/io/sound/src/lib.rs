//! Sounds, instruments, music and babble, made by synthesis so that none has to be downloaded, and
//! the format and the editing of recordings.
//!
//! This crate makes samples and plays nothing. The player links all of it but `edit` and
//! [`write_wav`], so the rest is written to be small.

mod babble;
mod drum;
mod edit;
mod effect;
mod instrument;
mod music;
mod resample;
mod synth;
mod wav;

pub use babble::{Throat, babble, babble_seconds, mouth};
pub use drum::Drum;
pub use edit::{Treatment, fade_ends, from_rate, level, peaks, without_silence};
pub use effect::Effect;
pub use instrument::{Instrument, LONGEST_NOTE_SECONDS};
pub use music::Mood;
pub use wav::{LONGEST_WAV_SECONDS, Wav, write_wav};

/// Samples a second, in one channel.
pub const RATE: u32 = 32_000;
