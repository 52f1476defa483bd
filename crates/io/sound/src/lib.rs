//! The built-in sounds and instruments, made by synthesis, so that none has to be downloaded.
//!
//! This crate makes samples and plays nothing.

use std::f32::consts::TAU;

/// Samples a second, in one channel.
pub const RATE: u32 = 32_000;
/// A longer note falls silent after this.
pub const LONGEST_NOTE_SECONDS: f32 = 8.0;

/// The loudest sample of an effect. Several together must not clip.
const PEAK: f32 = 0.6;
/// A note rings on for this long after its time, so that one note joins the next.
const RELEASE_SECONDS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Pop,
    Ding,
    Boing,
    Whoosh,
    Thud,
    Click,
    Coin,
    Buzz,
    Whistle,
    Fanfare,
    Cheer,
    Creak,
    Thunder,
    Rain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Piano,
    Flute,
    Bell,
    Guitar,
    Beep,
}

/// A wave whose pitch can change without a click.
#[derive(Default)]
struct Oscillator(f32);

impl Oscillator {
    /// How far through its cycle the next sample is.
    fn phase(&mut self, hertz: f32) -> f32 {
        self.0 = (self.0 + hertz / RATE as f32).fract();
        self.0
    }

    fn sine(&mut self, hertz: f32) -> f32 {
        (TAU * self.phase(hertz)).sin()
    }
}

/// Noise with its higher pitches taken off.
struct Noise {
    state: u32,
    stages: [f32; 2],
}

impl Noise {
    fn new() -> Self {
        Self { state: 0x9E37_79B9, stages: [0.0; 2] }
    }

    fn below(&mut self, hertz: f32) -> f32 {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let follow = (TAU * hertz / RATE as f32).min(1.0);
        self.stages[0] += follow * (self.state as i32 as f32 / i32::MAX as f32 - self.stages[0]);
        self.stages[1] += follow * (self.stages[0] - self.stages[1]);
        self.stages[1] / follow.sqrt()
    }
}

/// Falls to about a third in every `seconds`.
fn decay(time: f32, seconds: f32) -> f32 {
    (-time / seconds).exp()
}

/// Samples `wave`, brings it to `peak`, and fades both ends so that neither clicks.
fn record(seconds: f32, peak: f32, wave: &mut dyn FnMut(f32) -> f32) -> Vec<f32> {
    let times = (0..(seconds * RATE as f32) as u32).map(|index| index as f32 / RATE as f32);
    let mut samples: Vec<_> = times
        .map(|time| wave(time) * (time / 0.002).min((seconds - time) / 0.02).min(1.0))
        .collect();
    let gain = peak / samples.iter().fold(1e-6, |most, sample| sample.abs().max(most));
    for sample in &mut samples {
        *sample *= gain;
    }
    samples
}

fn hertz(note: f32) -> f32 {
    440.0 * ((note - 69.0) / 12.0).exp2()
}

impl Effect {
    pub const ALL: [Self; 14] = {
        use Effect::*;
        [
            Pop, Ding, Boing, Whoosh, Thud, Click, Coin, Buzz, Whistle, Fanfare, Cheer, Creak,
            Thunder, Rain,
        ]
    };

    pub fn seconds(self) -> f32 {
        [0.12, 1.4, 0.6, 0.6, 0.3, 0.05, 0.5, 0.5, 0.7, 1.5, 3.0, 0.9, 4.0, 6.0][self as usize]
    }

    pub fn samples(self) -> Vec<f32> {
        let mut tone = Oscillator::default();
        let mut noise = Noise::new();
        let seconds = self.seconds();
        let peak = if self == Self::Rain { PEAK / 2.0 } else { PEAK };
        record(seconds, peak, &mut |time| {
            let wobble = |hertz: f32| (TAU * hertz * time).sin();
            let swell = (TAU / 2.0 * time / seconds).sin();
            match self {
                Self::Pop => tone.sine(250.0 + 7000.0 * time) * decay(time, 0.03),
                Self::Ding => Instrument::Bell.wave(hertz(88.0), time),
                Self::Boing => {
                    tone.sine(130.0 + 330.0 * time + 45.0 * wobble(16.0)) * decay(time, 0.22)
                }
                Self::Whoosh => noise.below(200.0 + 1600.0 * swell * swell) * swell * swell,
                Self::Thud => {
                    tone.sine(60.0 + 160.0 * decay(time, 0.03)) * decay(time, 0.08)
                        + noise.below(900.0) * decay(time, 0.015)
                }
                Self::Click => (tone.sine(1900.0) + noise.below(5000.0)) * decay(time, 0.006),
                Self::Coin => {
                    Instrument::Beep.wave(hertz(if time < 0.08 { 83.0 } else { 88.0 }), time)
                        * decay(time, 0.16)
                }
                Self::Buzz => (tone.phase(110.0) - 0.5) * (1.0 + 0.3 * wobble(30.0)),
                Self::Whistle => {
                    tone.sine(2500.0 + 140.0 * wobble(34.0))
                        * (0.75 + 0.25 * wobble(34.0))
                        * swell.sqrt()
                }
                Self::Fanfare => {
                    let started = [60.0, 64.0, 67.0, 72.0]
                        .into_iter()
                        .zip([0.0, 0.14, 0.28, 0.42])
                        .filter(|(_, start)| time >= *start);
                    let play = |(note, start): (f32, f32)| {
                        Instrument::Guitar.wave(hertz(note), time - start)
                    };
                    started.map(play).sum::<f32>() * ((seconds - time) * 2.0).min(1.0)
                }
                Self::Cheer => {
                    noise.below(1100.0 + 300.0 * wobble(1.3))
                        * (1.0 + 0.2 * wobble(7.0) * wobble(2.9))
                        * swell
                        * decay(time, 2.0)
                }
                Self::Creak => {
                    let rate = 25.0 + 70.0 * time + 12.0 * wobble(3.0);
                    let since = tone.phase(rate) / rate;
                    (TAU * 620.0 * since).sin() * decay(since, 0.004) * swell
                }
                Self::Thunder => {
                    let rumble = (1.0 + 0.5 * wobble(2.3) * wobble(0.7))
                        * decay(time, 1.1)
                        * (time * 12.0).min(1.0);
                    noise.below(110.0 + 500.0 * decay(time, 0.25)) * rumble
                }
                Self::Rain => noise.below(3500.0) * (swell * 4.0).min(1.0),
            }
        })
    }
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

    fn wave(self, hertz: f32, time: f32) -> f32 {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// How much of `samples` is at this pitch.
    fn strength(samples: &[f32], hertz: f32) -> f32 {
        let along = |wave: fn(f32) -> f32| {
            samples
                .iter()
                .enumerate()
                .map(|(index, sample)| sample * wave(TAU * hertz * index as f32 / RATE as f32))
                .sum::<f32>()
        };
        along(f32::sin).hypot(along(f32::cos))
    }

    #[test]
    fn every_effect_can_be_heard_never_clips_and_starts_and_ends_in_silence() {
        for effect in Effect::ALL {
            let samples = effect.samples();
            let power =
                samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
            assert!(
                power.sqrt() > 0.03 && samples.iter().all(|sample| sample.abs() <= PEAK + 1e-6),
                "{effect:?}"
            );
            assert!(
                samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01,
                "{effect:?}"
            );
        }
    }

    #[test]
    fn every_instrument_is_in_tune() {
        for instrument in Instrument::ALL {
            let samples = instrument.samples(69.0, 0.5);
            assert!(
                [415.3, 466.2]
                    .iter()
                    .all(|&other| strength(&samples, 440.0) > 10.0 * strength(&samples, other)),
                "{instrument:?}"
            );
        }
    }
}
