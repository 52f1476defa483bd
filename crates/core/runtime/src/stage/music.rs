//! The beat, and the loop that is playing to it.

use runaway_sound::Mood;

use super::{Sound, Sounding};
use crate::Time;

/// In beats a minute.
const USUAL_TEMPO: f64 = 120.0;
/// A time this near a beat is on it. Sums of tweens miss it by a few units of [`Time`].
const ON_THE_BEAT: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
struct Tune {
    mood: Mood,
    volume: f64,
    /// Its bars' numbers as [`Sounding`]s count up from here.
    number: u64,
}

#[derive(Clone, Debug)]
pub struct Music {
    pub tempo: f64,
    /// When the tempo was last set or a loop began, and how many beats had gone by then.
    since: (Time, f64),
    tune: Option<Tune>,
}

impl Default for Music {
    fn default() -> Self {
        Self { tempo: USUAL_TEMPO, since: (Time::ZERO, 0.0), tune: None }
    }
}

impl Music {
    pub fn beat_seconds(&self) -> f64 {
        60.0 / self.tempo
    }

    pub fn mood(&self) -> Option<Mood> {
        self.tune.map(|tune| tune.mood)
    }

    fn beats(&self, time: Time) -> f64 {
        self.since.1 + (time - self.since.0).seconds() / self.beat_seconds()
    }

    fn time_of(&self, beats: f64) -> Time {
        self.since.0 + Time::from_seconds((beats - self.since.1) * self.beat_seconds())
    }

    /// `now`, if that is on a beat.
    pub(crate) fn next_beat(&self, now: Time) -> Time {
        let beats = self.beats(now);
        let next = (beats - ON_THE_BEAT).ceil();
        if next < beats + ON_THE_BEAT { now } else { self.time_of(next) }
    }

    /// A loop carries on from where it has got to. `number` is not yet any sounding's.
    pub(super) fn set_tempo(&mut self, tempo: f64, number: u64, now: Time) {
        if tempo != self.tempo {
            self.since = (now, self.beats(now));
            self.tempo = tempo;
            self.tune = self.tune.map(|tune| Tune { number, ..tune });
        }
    }

    /// A new loop starts the beat afresh. The one that is playing only takes the volume.
    pub(super) fn play(&mut self, mood: Mood, volume: f64, number: u64, now: Time) {
        let old = self.tune.filter(|old| old.mood == mood);
        if old.is_none() {
            self.since = (now, 0.0);
        }
        self.tune = Some(Tune { mood, volume, number: old.map_or(number, |old| old.number) });
    }

    pub(crate) fn stop(&mut self) {
        self.tune = None;
    }

    /// The bar that is playing, and the one before, which rings on into it.
    pub fn bars(&self, time: Time) -> impl Iterator<Item = Sounding> {
        let bar_beats = f64::from(Mood::BEATS);
        let first = (self.since.1 / bar_beats) as u32;
        let latest = (self.beats(time) / bar_beats) as u32;
        (latest.saturating_sub(1).max(first)..=latest).filter_map(move |bar| {
            let Tune { mood, volume, number } = self.tune?;
            Some(Sounding {
                number: number + u64::from(bar % Mood::BARS),
                sound: Sound::Bar { mood, bar: bar % Mood::BARS, tempo: self.tempo as f32 },
                start: self.time_of(f64::from(bar) * bar_beats),
                volume,
                source: None,
            })
        })
    }
}
