//! Tells the platform, each frame, which sounds should be sounding and how far into each the run has got.

use glam::Vec2;
use runaway_render::Camera;
use runaway_runtime::{Run, Sound, Stage, Time};

use super::Media;
use crate::Platform;
use crate::platform::{Clip, Voice};

/// Nearer than this many metres, a sound is at its full volume. Beyond, it falls in step with the distance.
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

#[derive(Default)]
pub struct Mixer {
    pub is_muted: bool,
    /// The sounds that have been synthesised, the most recently used last.
    made: Vec<(Sound, u32)>,
    /// Goes up at each break in the playing, so that no voice carries on across one.
    take: u32,
    /// The run's time and speed in the last frame, if it was heard.
    last: Option<(Time, f64)>,
    /// With its own number, and when it began.
    audition: Option<(Sound, u32, f64)>,
    was_sounding: bool,
}

impl Mixer {
    /// Plays a sound by itself.
    pub fn audition(&mut self, sound: Sound, platform: &dyn Platform) {
        self.take += 1;
        self.audition = Some((sound, self.take, platform.stopwatch()));
    }

    fn clip(&mut self, sound: &Sound, media: &mut Media, platform: &dyn Platform) -> Option<u32> {
        if let Some(index) = self.made.iter().position(|(known, _)| known == sound) {
            self.made[index..].rotate_left(1);
            return self.made.last().map(|(_, clip)| *clip);
        }
        let samples = match *sound {
            Sound::Effect(effect) => effect.samples(),
            Sound::Note { instrument, note, seconds } => instrument.samples(note, seconds),
            Sound::Recording(ref name) => return media.recording(name),
        };
        if self.made.len() == MOST_CLIPS {
            platform.forget_sound(self.made.remove(0).1);
        }
        let clip = media.new_clip();
        drop(platform.load_sound(clip, Clip::Samples(&samples)));
        self.made.push((sound.clone(), clip));
        Some(clip)
    }

    /// All that sounds between two times, so that a short sound between two slow frames is not missed.
    pub fn voices(
        &mut self,
        (stage, [since, now], camera): (&Stage, [Time; 2], Camera),
        media: &mut Media,
        platform: &dyn Platform,
    ) -> Vec<Voice> {
        let rightward = (camera.ray(Vec2::X) - camera.ray(Vec2::ZERO)).normalize_or_zero();
        let heard = stage.sounds.at(since).filter_map(|sounding| {
            let source = sounding.source.filter(|&source| stage.exists(source));
            let way = source.map(|source| stage.position_at(source, now).as_vec3() - camera.eye());
            Some(Voice {
                id: [self.take, sounding.number as u32],
                clip: self.clip(&sounding.sound, media, platform)?,
                seconds_in: (now - sounding.start).seconds(),
                is_fresh: sounding.start >= since,
                speed: 1.0,
                gain: sounding.volume as f32 * way.map_or(1.0, |way| (FULL_METRES / way.length()).min(1.0)),
                pan: way.map_or(0.0, |way| way.normalize_or_zero().dot(rightward)),
            })
        });
        heard.collect()
    }

    pub fn play(&mut self, listening: &Listening<'_>, media: &mut Media, platform: &dyn Platform) {
        // What was sounding when a run ended rings on.
        let speed = listening.speed.or(self.last.map(|(_, speed)| speed).filter(|_| listening.is_over));
        let heard = listening.run.zip(speed).filter(|_| !self.is_muted);
        let before = std::mem::replace(&mut self.last, heard.map(|(run, speed)| (run.now(), speed)));
        let mut voices = Vec::new();
        if let Some((run, speed)) = heard {
            let (now, since) =
                (run.now(), before.filter(|&(time, old)| time <= run.now() && old == speed).map(|(time, _)| time));
            self.take += u32::from(since.is_none());
            voices = self.voices((run.stage(), [since.unwrap_or(now), now], listening.camera), media, platform);
            voices
                .iter_mut()
                .for_each(|voice| (voice.speed, voice.is_fresh) = (speed, voice.is_fresh && since.is_some()));
        }
        self.audition.take_if(|(.., began)| {
            heard.is_some() && !listening.is_over || platform.stopwatch() - *began > AUDITION_MILLISECONDS
        });
        if let Some((sound, number, _)) = self.audition.clone().filter(|_| !self.is_muted)
            && let Some(clip) = self.clip(&sound, media, platform)
        {
            voices.push(Voice {
                id: [0, number],
                clip,
                seconds_in: 0.0,
                is_fresh: true,
                speed: 1.0,
                gain: 1.0,
                pan: 0.0,
            });
        }
        if std::mem::replace(&mut self.was_sounding, !voices.is_empty()) || self.was_sounding {
            platform.play_sounds(&voices);
        }
    }

    /// Whether it needs another frame, some time soon, to end an audition.
    pub fn is_auditioning(&self) -> bool {
        self.audition.is_some()
    }
}
