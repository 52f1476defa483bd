//! Measures the samples, since no test can listen to them.

mod babble;
mod built_in;
mod music;
mod recordings;

use std::f64::consts::TAU;

use runaway_sound::RATE;

fn angle(hertz: f32, index: usize) -> f64 {
    TAU * f64::from(hertz) * index as f64 / f64::from(RATE)
}

/// How much of `samples` is at this pitch.
fn strength(samples: &[f32], hertz: f32) -> f32 {
    let along = |wave: fn(f64) -> f64| {
        let numbered = samples.iter().enumerate();
        numbered.map(|(index, sample)| sample * wave(angle(hertz, index)) as f32).sum::<f32>()
    };
    2.0 * along(f64::sin).hypot(along(f64::cos)) / samples.len() as f32
}

fn tone(hertz: f32, seconds: f32, peak: f32) -> Vec<f32> {
    (0..count(seconds)).map(|index| peak * angle(hertz, index).sin() as f32).collect()
}

fn count(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

fn seconds(samples: &[f32]) -> f32 {
    samples.len() as f32 / RATE as f32
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}
