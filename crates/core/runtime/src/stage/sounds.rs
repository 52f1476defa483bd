//! What can be heard. A run only says which sounds began when; playing them is the page's work.

use std::sync::Arc;

use runaway_sound::{Drum, Effect, Instrument, Mood, Throat};

use super::{Music, PartRef};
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
    Drum(Drum),
    /// One bar of a loop.
    Bar {
        mood: Mood,
        bar: u32,
        tempo: f32,
    },
    /// What a character says, in the time that it has.
    Babble {
        text: Arc<str>,
        seconds: f32,
        throat: Throat,
    },
    /// A file of the project's.
    Recording(Arc<str>),
}

impl Sound {
    /// A run cannot open most kinds of recording, so it does not know how long one is.
    fn seconds(&self) -> Option<f32> {
        match *self {
            Self::Effect(effect) => Some(effect.seconds()),
            Self::Note { seconds, .. } => Some(Instrument::rings_for(seconds)),
            Self::Drum(drum) => Some(drum.seconds()),
            Self::Bar { tempo, .. } => Some(Mood::rings_for(tempo)),
            Self::Babble { ref text, seconds, .. } => {
                Some(runaway_sound::babble_seconds(text, seconds))
            }
            Self::Recording(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sounding {
    /// Tells it from the run's other sounds.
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
    pub music: Music,
    /// Each body that is talking aloud, with the number of its sound.
    voices: Vec<(PartRef, u64)>,
}

impl Sounds {
    /// Oldest first. The music is not among them.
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

    /// A character says one thing at a time, so this cuts off whatever it was saying.
    pub(crate) fn utter(&mut self, sound: Option<Sound>, speaker: PartRef, now: Time) {
        let all = &mut self.all;
        self.voices.retain(|&(other, number)| {
            all.retain(|sounding| other != speaker || sounding.number != number);
            all.iter().any(|sounding| sounding.number == number)
        });
        if let Some(sound) = sound {
            self.voices.push((speaker, self.made));
            self.play(sound, 1.0, Some(speaker), now);
        }
    }

    /// Enough numbers for the bars of a loop.
    fn take_numbers(&mut self) -> u64 {
        self.made += u64::from(Mood::BARS);
        self.made - u64::from(Mood::BARS)
    }

    pub(crate) fn play_music(&mut self, mood: Mood, volume: f64, now: Time) {
        let number = self.take_numbers();
        self.music.play(mood, volume, number, now);
    }

    pub(crate) fn set_tempo(&mut self, tempo: f64, now: Time) {
        let number = self.take_numbers();
        self.music.set_tempo(tempo, number, now);
    }

    pub(crate) fn stop(&mut self) {
        self.music.stop();
        self.all.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
    }
}
