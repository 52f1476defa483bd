//! Tidies and changes a recorded voice.

use std::f32::consts::PI;
use std::ops::Range;

use crate::RATE;
use crate::resample::resample;
use crate::synth::{Oscillator, count};

/// Loudness is measured over this long.
const WINDOW_SECONDS: f32 = 0.02;
/// Below this there is only the hiss of a microphone.
const SILENT_RMS: f32 = 0.002;
const HIGHEST_PEAK: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Plain,
    Higher,
    Lower,
    Robot,
}

impl Treatment {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Higher, Self::Lower, Self::Robot];

    /// The result is as long as `samples`.
    pub fn apply(self, samples: &[f32]) -> Vec<f32> {
        match self {
            Self::Plain => samples.to_vec(),
            Self::Higher => shift_pitch(samples, 1.5),
            Self::Lower => shift_pitch(samples, 0.75),
            Self::Robot => robot(samples),
        }
    }
}

/// Brings samples that were taken at `rate` to [`RATE`].
pub fn from_rate(samples: &[f32], rate: u32) -> Vec<f32> {
    resample(samples, f64::from(rate.clamp(1000, 1_000_000)) / f64::from(RATE), 4)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len().max(1) as f32).sqrt()
}

fn amplify(samples: &mut [f32], gain: f32) {
    for sample in samples {
        *sample *= gain;
    }
}

/// Makes the sound longer, and then plays it faster by as much.
fn shift_pitch(samples: &[f32], ratio: f64) -> Vec<f32> {
    let mut shifted = resample(&stretch(samples, ratio), ratio, 4);
    shifted.resize(samples.len(), 0.0);
    shifted
}

/// Changes the length and not the pitch, by WSOLA: short pieces are faded into one another, each
/// taken from where its waves line up best with the last.
fn stretch(samples: &[f32], ratio: f64) -> Vec<f32> {
    const HOP: usize = 640;
    /// Half a cycle of the lowest voice.
    const SEARCH: usize = 240;
    let mut padded = samples.to_vec();
    padded.resize(samples.len() + 3 * HOP + SEARCH, 0.0);
    let fade: Vec<_> =
        (0..HOP).map(|index| 0.5 - 0.5 * (PI * index as f32 / HOP as f32).cos()).collect();
    let length = (samples.len() as f64 * ratio) as usize;
    let mut stretched = Vec::with_capacity(length + HOP);
    let mut follows = 0;
    while stretched.len() < length {
        let due = (stretched.len() as f64 / ratio) as usize;
        let old = &padded[follows..][..HOP];
        let best = |starts: Range<usize>, step: usize| {
            let scored = starts.step_by(step).map(|start| (likeness(old, &padded[start..]), start));
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(due, |(_, start)| start)
        };
        let rough = best(due.saturating_sub(SEARCH)..due + SEARCH, 6);
        let start = best(rough.saturating_sub(3)..rough + 4, 1);
        let pairs = old.iter().zip(&padded[start..]).zip(&fade);
        stretched.extend(pairs.map(|((old, new), share)| old + (new - old) * share));
        follows = start + HOP;
    }
    stretched.truncate(length);
    stretched
}

/// A voice's pitch is low, so a few of the samples are enough to go by.
fn likeness(old: &[f32], new: &[f32]) -> f32 {
    let (mut product, mut power) = (0.0, 1e-9_f32);
    let mut index = 0;
    while index < old.len() {
        product += old[index] * new[index];
        power += new[index] * new[index];
        index += 5;
    }
    product / power.sqrt()
}

/// A fast tremble, through an echo so short that it rings like a tin.
fn robot(samples: &[f32]) -> Vec<f32> {
    let delay = count(0.008);
    let mut tremble = Oscillator::default();
    let mut changed: Vec<_> = samples.iter().map(|sample| sample * tremble.sine(45.0)).collect();
    for index in delay..changed.len() {
        changed[index] += 0.7 * changed[index - delay];
    }
    let gain = peak(samples) / peak(&changed).max(1e-6);
    amplify(&mut changed, gain);
    changed
}

/// The loudness that the sound keeps up for a tenth of a second, and so not that of a click.
fn voice_rms(windows: &[f32]) -> f32 {
    let mut sorted = windows.to_vec();
    sorted.sort_unstable_by(|a, b| b.total_cmp(a));
    sorted.get(4.min(sorted.len() / 4)).copied().unwrap_or(0.0)
}

fn windows(samples: &[f32]) -> Vec<f32> {
    samples.chunks(count(WINDOW_SECONDS)).map(rms).collect()
}

/// What is left without the silence at both ends, or `None` if it is all silence. A little is
/// spared, since words start and end softly.
pub fn without_silence(samples: &[f32]) -> Option<Range<usize>> {
    let windows = windows(samples);
    let least = (voice_rms(&windows) / 10.0).max(SILENT_RMS);
    // The click of the button that starts or stops a recording is over sooner than this.
    let is_sound = |three: &[f32]| three.iter().all(|&rms| rms > least);
    let first = windows.windows(3).position(is_sound)?;
    let last = windows.windows(3).rposition(is_sound)? + 3;
    let start = (first * count(WINDOW_SECONDS)).saturating_sub(count(0.1));
    Some(start..(last * count(WINDOW_SECONDS) + count(0.2)).min(samples.len()))
}

/// Brings a voice to a usual loudness. Silence is left as it is.
pub fn level(samples: &mut [f32]) {
    const USUAL_RMS: f32 = 0.2;
    const MOST_GAIN: f32 = 20.0;
    /// Above this a sample is eased down, so that one knock neither clips nor keeps the rest quiet.
    const KNEE: f32 = 0.7;
    for sample in samples.iter_mut().filter(|sample| !sample.is_finite()) {
        *sample = 0.0;
    }
    let voice = voice_rms(&windows(samples));
    if voice > SILENT_RMS {
        amplify(samples, (USUAL_RMS / voice).min(MOST_GAIN));
    }
    for sample in samples.iter_mut().filter(|sample| sample.abs() > KNEE) {
        let over = sample.abs().min(1e6) - KNEE;
        let room = HIGHEST_PEAK - KNEE;
        *sample = (KNEE + room * over / (over + room)).copysign(*sample);
    }
}

/// So that a sound that was cut out of a longer one does not click.
pub fn fade_ends(samples: &mut [f32]) {
    let length = count(0.005).min(samples.len() / 2);
    for index in 0..length {
        let gain = index as f32 / length as f32;
        samples[index] *= gain;
        samples[samples.len() - 1 - index] *= gain;
    }
}

/// The loudest sample in each of `columns` even shares of the sound, for drawing it.
pub fn peaks(samples: &[f32], columns: usize) -> Vec<f32> {
    let edge = |column: usize| (samples.len() as u64 * column as u64 / columns as u64) as usize;
    (0..columns).map(|column| peak(&samples[edge(column)..edge(column + 1)])).collect()
}
