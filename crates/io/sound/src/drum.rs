//! A drum kit. Each drum is a pair of tones and a band of noise, which die away.

use std::f32::consts::TAU;

use crate::RATE;
use crate::synth::{Noise, PEAK, Sine, decay_step, phase_step, record};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drum {
    Kick,
    Snare,
    HiHat,
    OpenHat,
    Clap,
    Tom,
    Cymbal,
    Cowbell,
    Woodblock,
    Shaker,
}

/// For each drum: how long it lasts; its two tones, how far above them it starts as a percentage,
/// and their decay; then its noise's percentage, lowest pitch, highest pitch and decay. Times are
/// in milliseconds and pitches in hertz.
const RECIPES: [[u16; 9]; 10] = [
    [300, 55, 110, 260, 75, 30, 300, 2500, 6],
    [250, 185, 330, 40, 35, 92, 600, 5000, 55],
    [90, 6100, 8370, 0, 12, 94, 4500, 9000, 20],
    [450, 6100, 8370, 0, 70, 96, 4500, 9000, 120],
    [260, 0, 0, 0, 1, 100, 800, 1900, 45],
    [450, 125, 200, 60, 110, 35, 300, 2500, 14],
    [1500, 3420, 5170, 0, 260, 97, 3000, 9000, 380],
    [350, 812, 548, 0, 75, 25, 1500, 4000, 8],
    [120, 1050, 1720, 8, 20, 30, 1000, 4000, 4],
    [150, 0, 0, 0, 1, 100, 3500, 4500, 30],
];

impl Drum {
    pub const ALL: [Self; 10] = {
        use Drum::*;
        [Kick, Snare, HiHat, OpenHat, Clap, Tom, Cymbal, Cowbell, Woodblock, Shaker]
    };

    pub fn seconds(self) -> f32 {
        f32::from(RECIPES[self as usize][0]) / 1000.0
    }

    pub fn samples(self) -> Vec<f32> {
        let recipe = |index: usize| f32::from(RECIPES[self as usize][index]);
        let steps = [recipe(1), recipe(2)];
        let (mut bend, bend_fall) = (recipe(3) / 100.0, decay_step(0.022));
        let (mut hiss, hiss_fall) = (recipe(5) / 100.0, decay_step(recipe(8) / 1000.0));
        let (mut ring, ring_fall) = (1.0 - hiss, decay_step(recipe(4) / 1000.0));
        let (follow, highest) = (TAU * recipe(6) / RATE as f32, recipe(7));
        let (sine, mut noise) = (Sine::new(), Noise::new());
        let (mut phases, mut rumble) = ([0_u32; 2], 0.0);
        record(self.seconds(), PEAK, &mut |time| {
            phases[0] = phases[0].wrapping_add(phase_step(steps[0] * (1.0 + bend)));
            phases[1] = phases[1].wrapping_add(phase_step(steps[1] * (1.0 + bend)));
            let band = noise.below(highest) - rumble;
            rumble += follow * band;
            bend *= bend_fall;
            ring *= ring_fall;
            hiss *= hiss_fall;
            // Far below hearing, and before the numbers grow so small that they are slow.
            if bend < 1e-6 {
                bend = 0.0;
            }
            if ring < 1e-6 {
                ring = 0.0;
            }
            let shape = match self {
                // Several hands, not quite together.
                Self::Clap if time < 0.033 => 1.0 - (time / 0.011).fract(),
                Self::Shaker => (time / 0.035).min(1.0),
                _ => 1.0,
            };
            (sine.at(phases[0]) + 0.5 * sine.at(phases[1])) * ring + band * hiss * shape
        })
    }
}
