//! What every sound here is built from.

use std::f32::consts::TAU;

use crate::RATE;

/// The loudest sample of an effect. Several together must not clip.
pub(crate) const PEAK: f32 = 0.6;

/// A wave whose pitch can change without a click.
#[derive(Default)]
pub(crate) struct Oscillator(f32);

impl Oscillator {
    /// How far through its cycle the next sample is.
    pub(crate) fn phase(&mut self, hertz: f32) -> f32 {
        self.0 = (self.0 + hertz / RATE as f32).fract();
        self.0
    }

    pub(crate) fn sine(&mut self, hertz: f32) -> f32 {
        (TAU * self.phase(hertz)).sin()
    }
}

/// Noise with its higher pitches taken off.
pub(crate) struct Noise {
    state: u32,
    stages: [f32; 2],
}

impl Noise {
    pub(crate) fn new() -> Self {
        Self { state: 0x9E37_79B9, stages: [0.0; 2] }
    }

    pub(crate) fn below(&mut self, hertz: f32) -> f32 {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let follow = (TAU * hertz / RATE as f32).min(1.0);
        self.stages[0] += follow * (self.state as i32 as f32 / i32::MAX as f32 - self.stages[0]);
        self.stages[1] += follow * (self.stages[0] - self.stages[1]);
        self.stages[1] / follow.sqrt()
    }
}

/// Falls to about a third in every `seconds`.
pub(crate) fn decay(time: f32, seconds: f32) -> f32 {
    (-time / seconds).exp()
}

/// Samples `wave`, brings it to `peak`, and fades both ends so that neither clicks.
pub(crate) fn record(seconds: f32, peak: f32, wave: &mut dyn FnMut(f32) -> f32) -> Vec<f32> {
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

pub(crate) fn hertz(note: f32) -> f32 {
    440.0 * ((note - 69.0) / 12.0).exp2()
}

/// The same fall as [`decay`], as what to multiply by at each sample.
pub(crate) fn decay_step(seconds: f32) -> f32 {
    decay(1.0 / RATE as f32, seconds)
}

/// How many samples last this long.
pub(crate) fn count(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

/// What to add at each sample to a phase that wraps once a cycle.
pub(crate) fn phase_step(hertz: f32) -> u32 {
    (hertz * (u32::MAX / RATE) as f32) as u32
}

/// A sine that is looked up, for sounds that are made during a frame.
pub(crate) struct Sine([f32; 2048]);

impl Sine {
    pub(crate) fn new() -> Self {
        let mut table = [0.0; 2048];
        for (index, value) in table.iter_mut().enumerate() {
            *value = (TAU / 2048.0 * index as f32).sin();
        }
        Self(table)
    }

    #[inline(always)]
    pub(crate) fn at(&self, phase: u32) -> f32 {
        self.0[(phase >> 21) as usize]
    }
}

/// Adds `sound` to `mix` from a time on, as far as there is room.
pub(crate) fn add(mix: &mut [f32], seconds: f32, sound: &[f32], gain: f32) {
    let rest = mix.get_mut(count(seconds)..).unwrap_or_default();
    for (mixed, sample) in rest.iter_mut().zip(sound) {
        *mixed += sample * gain;
    }
}
