//! Works out, for each frame, which sounds should be sounding and how far into each the run has
//! got.

use std::rc::Rc;

use glam::Vec2;
use runaway_frame::Camera;
use runaway_platform::{Audio, Clip, ClipId, Clock, Voice};
use runaway_runtime::{Run, Sound, Time};

use crate::media::Media;
use crate::poses::StageAt;

/// Nearer than this, a sound is at its full volume. Beyond, it falls in step with the distance.
const FULL_METRES: f32 = 7.0;
/// The sounds that were made longest ago are forgotten past this many.
const MOST_CLIPS: usize = 96;
/// A sound that was chosen from a menu plays for no longer than this.
const AUDITION_MILLISECONDS: f64 = 4000.0;

/// What there is to hear in one frame.
pub struct Listening<'a> {
    pub run: Option<&'a Run>,
    /// `None` unless the run is being played.
    pub speed: Option<f64>,
    /// The run has ended, and is not being wound anywhere.
    pub is_over: bool,
    pub camera: Camera,
}

/// A sound that is playing by itself.
#[derive(Clone)]
struct Audition {
    sound: Sound,
    number: u32,
    /// On the stopwatch.
    began: f64,
}

pub struct Mixer {
    pub is_muted: bool,
    audio: Rc<dyn Audio>,
    clock: Rc<dyn Clock>,
    /// The sounds that have been synthesised, the most recently used last.
    clips: Vec<(Sound, ClipId)>,
    /// Goes up at each break in the playing, so that no voice carries on across one.
    epoch: u32,
    /// The run's time and speed in the last frame, if it was heard.
    last: Option<(Time, f64)>,
    audition: Option<Audition>,
    was_sounding: bool,
}

impl Mixer {
    pub fn new(audio: Rc<dyn Audio>, clock: Rc<dyn Clock>) -> Self {
        Self {
            is_muted: false,
            audio,
            clock,
            clips: Vec::new(),
            epoch: 0,
            last: None,
            audition: None,
            was_sounding: false,
        }
    }

    /// Plays a sound by itself.
    pub fn audition(&mut self, sound: Sound) {
        self.epoch += 1;
        self.audition = Some(Audition { sound, number: self.epoch, began: self.clock.stopwatch() });
    }

    /// Whether it needs another frame, some time soon, to end an audition.
    pub fn is_auditioning(&self) -> bool {
        self.audition.is_some()
    }

    /// Tells the speakers what to play. Call once a frame.
    pub fn play(&mut self, listening: &Listening<'_>, media: &Media) {
        // What was sounding when a run ended rings on.
        let last_speed = self.last.map(|(_, speed)| speed).filter(|_| listening.is_over);
        let heard = listening.run.zip(listening.speed.or(last_speed)).filter(|_| !self.is_muted);
        let before = self.last;
        self.last = heard.map(|(run, speed)| (run.now(), speed));

        let mut voices = Vec::new();
        if let Some((run, speed)) = heard {
            let carries_on =
                |&(time, old_speed): &(Time, f64)| time <= run.now() && old_speed == speed;
            let since = before.filter(carries_on).map(|(time, _)| time);
            self.epoch += u32::from(since.is_none());
            voices =
                self.voices(StageAt::run(run), since.unwrap_or(run.now()), listening.camera, media);
            for voice in &mut voices {
                voice.speed = speed;
                voice.is_fresh &= since.is_some();
            }
        }
        let is_interrupted = heard.is_some() && !listening.is_over;
        voices.extend(self.audition_voice(is_interrupted, media));

        if self.was_sounding || !voices.is_empty() {
            self.audio.play(&voices);
        }
        self.was_sounding = !voices.is_empty();
    }

    /// All that has sounded since a time, so that a short sound between two slow frames is not
    /// missed.
    pub(crate) fn voices(
        &mut self,
        at: StageAt<'_>,
        since: Time,
        camera: Camera,
        media: &Media,
    ) -> Vec<Voice> {
        let StageAt { stage, time } = at;
        let rightward = (camera.ray(Vec2::X) - camera.ray(Vec2::ZERO)).normalize_or_zero();
        let bars = stage.sounds.music.bars(time);
        let heard = stage.sounds.at(since).cloned().chain(bars).filter_map(|sounding| {
            let source = sounding.source.filter(|&source| stage.exists(source));
            let way = source.map(|source| stage.position_at(source, time).as_vec3() - camera.eye());
            let nearness = way.map_or(1.0, |way| (FULL_METRES / way.length()).min(1.0));
            Some(Voice {
                id: [self.epoch, sounding.number as u32],
                clip: self.clip(&sounding.sound, media)?,
                seconds_in: (time - sounding.start).seconds(),
                is_fresh: sounding.start >= since,
                speed: 1.0,
                gain: sounding.volume as f32 * nearness,
                pan: way.map_or(0.0, |way| way.normalize_or_zero().dot(rightward)),
            })
        });
        heard.collect()
    }

    fn audition_voice(&mut self, is_interrupted: bool, media: &Media) -> Option<Voice> {
        let is_over =
            |audition: &Audition| self.clock.stopwatch() - audition.began > AUDITION_MILLISECONDS;
        self.audition.take_if(|audition| is_interrupted || is_over(audition));
        let audition = self.audition.clone().filter(|_| !self.is_muted)?;
        Some(Voice {
            id: [0, audition.number],
            clip: self.clip(&audition.sound, media)?,
            seconds_in: 0.0,
            is_fresh: true,
            speed: 1.0,
            gain: 1.0,
            pan: 0.0,
        })
    }

    fn clip(&mut self, sound: &Sound, media: &Media) -> Option<ClipId> {
        if let Some(index) = self.clips.iter().position(|(known, _)| known == sound) {
            self.clips[index..].rotate_left(1);
            return self.clips.last().map(|(_, clip)| *clip);
        }
        let samples = match *sound {
            Sound::Effect(effect) => effect.samples(),
            Sound::Note { instrument, note, seconds } => instrument.samples(note, seconds),
            Sound::Drum(drum) => drum.samples(),
            Sound::Bar { mood, bar, tempo } => mood.bar(bar, tempo),
            Sound::Babble { ref text, seconds, throat } => {
                runaway_sound::babble(text, seconds, throat)
            }
            Sound::Recording(ref name) => return media.recording(name),
        };
        if self.clips.len() == MOST_CLIPS {
            let (_, oldest) = self.clips.remove(0);
            self.audio.forget(oldest);
        }
        let (clip, _) = self.audio.load(Clip::Samples(&samples));
        self.clips.push((sound.clone(), clip));
        Some(clip)
    }
}

impl Drop for Mixer {
    fn drop(&mut self) {
        for &(_, clip) in &self.clips {
            self.audio.forget(clip);
        }
    }
}
