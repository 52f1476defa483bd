//! A recording while it is being made, and what to say when it cannot be.

use runaway_platform::{MicrophoneFault, Tape};
use runaway_sound::{from_rate, peaks};
use runaway_words::tr;

pub const LONGEST_SECONDS: f64 = 60.0;

/// Dropping it lets the microphone go.
pub struct Live {
    tape: Box<dyn Tape>,
    /// At the tape's own rate.
    samples: Vec<f32>,
}

impl Live {
    pub(super) fn new(tape: Box<dyn Tape>) -> Self {
        Self { tape, samples: Vec::new() }
    }

    pub fn seconds(&self) -> f64 {
        self.samples.len() as f64 / f64::from(self.tape.rate().max(1))
    }

    /// How loud each of the last twentieths of a second was, from 0 to 1, with the latest last.
    pub fn levels(&self, most: usize) -> Vec<f32> {
        let each = (self.tape.rate() as usize / 20).max(1);
        let whole = self.samples.len() / each;
        let count = whole.min(most);
        let recent = &self.samples[(whole - count) * each..whole * each];
        // The root lets a quiet voice be seen too.
        peaks(recent, count).into_iter().map(|peak| peak.sqrt().min(1.0)).collect()
    }

    /// Takes in what has been heard. Returns whether there is more to come.
    pub(super) fn hear(&mut self) -> bool {
        self.samples.extend(self.tape.take_samples());
        self.samples.truncate((LONGEST_SECONDS * f64::from(self.tape.rate())) as usize);
        !self.tape.has_ended() && self.seconds() < LONGEST_SECONDS
    }

    pub(super) fn finish(mut self) -> Vec<f32> {
        self.hear();
        let rate = self.tape.rate();
        drop(self.tape);
        from_rate(&self.samples, rate)
    }
}

pub(super) fn advice(fault: &MicrophoneFault) -> String {
    match fault {
        MicrophoneFault::Refused => tr!("voice-refused"),
        MicrophoneFault::Forbidden => tr!("voice-forbidden"),
        MicrophoneFault::Missing => tr!("voice-missing"),
        MicrophoneFault::Busy => tr!("voice-busy"),
        MicrophoneFault::Insecure => tr!("voice-insecure"),
        MicrophoneFault::Other(reason) => tr!("voice-failed", reason = reason.to_string()),
    }
}
