//! What can be heard. A run only says which sounds began when; playing them is the page's work.

use std::sync::Arc;

use runaway_sound::{Effect, Instrument};

use super::PartRef;
use crate::Time;

/// With more than these sounding at once, the oldest is cut off.
const MOST_MADE: usize = 24;
const MOST_RECORDINGS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Sound {
    Effect(Effect),
    Note {
        instrument: Instrument,
        note: f32,
        seconds: f32,
    },
    /// A file of the project's.
    Recording(Arc<str>),
}

impl Sound {
    /// A run opens no files, so it does not know how long a recording is.
    fn seconds(&self) -> Option<f32> {
        match *self {
            Self::Effect(effect) => Some(effect.seconds()),
            Self::Note { seconds, .. } => Some(Instrument::rings_for(seconds)),
            Self::Recording(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sounding {
    /// How many sounds the run had made before it.
    pub number: u64,
    pub sound: Sound,
    pub start: Time,
    pub volume: f64,
    /// `None` is heard alike everywhere.
    pub source: Option<PartRef>,
}

impl Sounding {
    fn is_over(&self, time: Time) -> bool {
        self.sound.seconds().is_some_and(|seconds| (time - self.start).seconds() >= seconds.into())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sounds {
    all: Vec<Sounding>,
    made: u64,
}

impl Sounds {
    /// Oldest first.
    pub fn at(&self, time: Time) -> impl Iterator<Item = &Sounding> {
        self.all.iter().filter(move |sounding| !sounding.is_over(time))
    }

    /// When the last of them dies away. `recording_seconds` gives the length of a file.
    pub fn end(&self, recording_seconds: impl Fn(&str) -> Option<f64>) -> Option<Time> {
        let end = |sounding: &Sounding| {
            let seconds = match &sounding.sound {
                Sound::Recording(file) => recording_seconds(file),
                made => made.seconds().map(f64::from),
            };
            Some(sounding.start + Time::from_seconds(seconds?))
        };
        self.all.iter().filter_map(end).max()
    }

    pub(crate) fn play(&mut self, sound: Sound, volume: f64, source: Option<PartRef>, now: Time) {
        self.all.retain(|sounding| !sounding.is_over(now));
        let (is_made, most) =
            sound.seconds().map_or((false, MOST_RECORDINGS), |_| (true, MOST_MADE));
        let is_alike = |other: &Sounding| other.sound.seconds().is_some() == is_made;
        if let Some(oldest) = self
            .all
            .iter()
            .position(is_alike)
            .filter(|_| self.all.iter().filter(|other| is_alike(other)).count() == most)
        {
            self.all.remove(oldest);
        }
        self.all.push(Sounding { number: self.made, sound, start: now, volume, source });
        self.made += 1;
    }

    pub(crate) fn stop(&mut self) {
        self.all.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
    }
}
