//! A sound that is being trimmed and changed. The original is kept, so no change is for good.

use std::ops::Range;

use runaway_sound::{RATE, Treatment, Wav, fade_ends, level, peaks, without_silence, write_wav};

/// Enough for speech, at 8 kB a second.
const VOICE_RATE: u32 = 16_000;
/// The handles come no closer than this.
const SHORTEST: usize = RATE as usize / 10;
const COLUMNS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    Start,
    End,
}

pub struct Take {
    original: Vec<f32>,
    treatment: Treatment,
    /// With the treatment, and just as long.
    treated: Vec<f32>,
    peaks: Vec<f32>,
    kept: Range<usize>,
    /// The one that it is written at.
    rate: u32,
    is_from_a_file: bool,
}

impl Take {
    /// `None` if nothing can be heard in it.
    pub(super) fn recorded(mut samples: Vec<f32>) -> Option<Self> {
        let kept = without_silence(&samples)?;
        level(&mut samples);
        Some(Self { kept, ..Self::new(samples, VOICE_RATE) })
    }

    pub(super) fn read(wav: Wav<'_>) -> Self {
        Self { is_from_a_file: true, ..Self::new(wav.samples(), wav.rate().min(RATE)) }
    }

    fn new(samples: Vec<f32>, rate: u32) -> Self {
        Self {
            treatment: Treatment::Plain,
            treated: samples.clone(),
            peaks: peaks(&samples, COLUMNS),
            kept: 0..samples.len(),
            rate,
            is_from_a_file: false,
            original: samples,
        }
    }

    /// Before it is trimmed.
    pub fn seconds(&self) -> f64 {
        seconds(self.original.len())
    }

    pub fn edge_seconds(&self, edge: Edge) -> f64 {
        seconds(if edge == Edge::Start { self.kept.start } else { self.kept.end })
    }

    pub fn kept_seconds(&self) -> f64 {
        seconds(self.kept.len())
    }

    pub fn treatment(&self) -> Treatment {
        self.treatment
    }

    /// The height of each column of its waveform, from 0 to 1.
    pub fn peaks(&self) -> &[f32] {
        &self.peaks
    }

    /// Whether it is other than a file that the project has.
    pub(super) fn is_new(&self) -> bool {
        !self.is_from_a_file
            || self.treatment != Treatment::Plain
            || self.kept.len() != self.original.len()
    }

    pub(super) fn trim(&mut self, edge: Edge, seconds: f64) {
        let place = (seconds * f64::from(RATE)).round() as usize;
        match edge {
            Edge::Start => self.kept.start = place.min(self.kept.end.saturating_sub(SHORTEST)),
            Edge::End => {
                self.kept.end = place.max(self.kept.start + SHORTEST).min(self.original.len());
            }
        }
    }

    pub(super) fn treat(&mut self, treatment: Treatment) {
        if treatment != self.treatment {
            self.treatment = treatment;
            self.treated = treatment.apply(&self.original);
        }
    }

    /// As it would be kept.
    pub(super) fn samples(&self) -> Vec<f32> {
        let mut samples = self.treated.get(self.kept.clone()).unwrap_or_default().to_vec();
        fade_ends(&mut samples);
        samples
    }

    pub(super) fn file(&self) -> Vec<u8> {
        write_wav(&self.samples(), self.rate)
    }
}

fn seconds(samples: usize) -> f64 {
    samples as f64 / f64::from(RATE)
}
