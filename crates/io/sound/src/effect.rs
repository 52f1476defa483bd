//! The sound effects.

use std::f32::consts::TAU;

use crate::Instrument;
use crate::synth::{Noise, Oscillator, PEAK, decay, hertz, record};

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
