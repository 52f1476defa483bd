//! The instruments that play single notes.

use std::f32::consts::TAU;

use crate::RATE;
use crate::synth::{PEAK, decay, hertz, record};

/// A longer note falls silent after this.
pub const LONGEST_NOTE_SECONDS: f32 = 8.0;
/// A note rings on for this long after its time, so that one note joins the next.
const RELEASE_SECONDS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Piano,
    Flute,
    Bell,
    Guitar,
    Beep,
}

impl Instrument {
    pub const ALL: [Self; 5] = [Self::Piano, Self::Flute, Self::Bell, Self::Guitar, Self::Beep];

    /// Each overtone as its multiple of the pitch, its strength, and the seconds that it takes to
    /// decay.
    fn overtones(self) -> &'static [[f32; 3]] {
        const HELD: f32 = f32::INFINITY;
        match self {
            Self::Piano => {
                &[[1.0, 1.0, 0.9], [2.0, 0.5, 0.5], [3.003, 0.2, 0.3], [4.008, 0.1, 0.15]]
            }
            Self::Flute => &[[1.0, 1.0, HELD], [2.0, 0.22, HELD], [3.0, 0.07, HELD]],
            Self::Bell => &[[1.0, 1.0, 0.4], [2.76, 0.4, 0.2], [5.4, 0.2, 0.08]],
            Self::Guitar => &[
                [1.0, 1.0, 0.7],
                [2.0, 0.8, 0.4],
                [3.0, 0.6, 0.25],
                [4.0, 0.3, 0.2],
                [6.0, 0.2, 0.1],
            ],
            Self::Beep => {
                &[[1.0, 1.0, HELD], [3.0, 0.33, HELD], [5.0, 0.2, HELD], [7.0, 0.14, HELD]]
            }
        }
    }

    pub(crate) fn wave(self, hertz: f32, time: f32) -> f32 {
        let audible =
            self.overtones().iter().filter(|[multiple, ..]| multiple * hertz < RATE as f32 / 2.0);
        // In `f64`, since thousands of cycles leave an `f32` too few bits for the phase.
        let phase = |multiple: f32| (f64::from(multiple * hertz) * f64::from(time)).fract() as f32;
        audible
            .map(|&[multiple, strength, lasts]| {
                (TAU * phase(multiple)).sin() * strength * decay(time, lasts)
            })
            .sum()
    }

    /// How long a note that is held for `seconds` is heard for.
    pub fn rings_for(seconds: f32) -> f32 {
        seconds.min(LONGEST_NOTE_SECONDS) + RELEASE_SECONDS
    }

    /// `note` counts semitones, with middle C at 60.
    pub fn samples(self, note: f32, seconds: f32) -> Vec<f32> {
        let all = Self::rings_for(seconds);
        let attack = if self == Self::Flute { 0.05 } else { 0.003 };
        record(all, PEAK / 2.0, &mut |time| {
            self.wave(hertz(note), time)
                * (time / attack).min((all - time) / RELEASE_SECONDS).min(1.0)
        })
    }
}
