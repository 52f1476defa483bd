//! What a character's face is doing: its feeling, its gaze, its blinking and its talking.
//!
//! None of it moves a part, so it changes nothing that a program can measure.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use runaway_model::{Expression, Weights};
use runaway_program::table::Choice;
use runaway_sound::{Throat, Wav};

use super::tween::Fade;
use super::{Body, PartRef, Stage, Target, Tween};
use crate::Time;

/// The place of `calm` among [`Choice::Feeling`]'s words. Those before it are [`Expression`]s.
const CALM: usize = Expression::FEELINGS;
/// The lids take this long to shut, and as long to open.
const HALF_BLINK: Time = Time(Time::TICK.0 * 5);
/// The eyes are as far aside as they go for something that is this far round, as its sine.
const WIDEST_GAZE: f64 = 0.7;

/// In the order of [`Choice::Voice`]'s words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    Own,
    Squeaky,
    High,
    Low,
    Deep,
    Robot,
    #[default]
    Silent,
}

impl Voice {
    pub const ALL: [Self; 7] = {
        use Voice::*;
        [Own, Squeaky, High, Low, Deep, Robot, Silent]
    };

    /// For a character of this name and height in metres. `None` if it makes no sound.
    pub fn throat(self, name: &str, height: f32) -> Option<Throat> {
        let own = 130.0 + (hash(name) % 150) as f32;
        let hertz = match self {
            Self::Own => own * (1.7 / height).sqrt().clamp(0.6, 2.2),
            Self::Squeaky => 560.0,
            Self::High => 330.0,
            Self::Low => 130.0,
            Self::Deep => 80.0,
            Self::Robot => 150.0,
            Self::Silent => return None,
        };
        Some(Throat { hertz, is_robot: self == Self::Robot })
    }
}

/// FNV-1a, which no release of Rust can change.
pub(super) fn hash(name: &str) -> u32 {
    name.bytes().fold(0x811C_9DC5_u32, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(16_777_619))
}

/// What a mouth is saying.
#[derive(Clone, Debug)]
pub(crate) struct Speech {
    pub start: Time,
    pub end: Time,
    pub text: Arc<str>,
    /// A file that [`Wav`] can read. Without one, the mouth follows the text.
    pub recording: Option<Arc<[u8]>>,
}

#[derive(Clone, Debug)]
pub(super) struct Acting {
    /// The one that it has, or is on its way to.
    feeling: usize,
    feelings: [Fade; Expression::FEELINGS],
    /// What its eyes were on and what they are turning to, with how far they have got.
    gazes: [Option<Target>; 2],
    glance: Fade,
    voice: Voice,
    speech: Option<Speech>,
}

impl Default for Acting {
    fn default() -> Self {
        Self {
            feeling: CALM,
            feelings: std::array::from_fn(|_| Fade::still(0.0)),
            gazes: [None; 2],
            glance: Fade::still(1.0),
            voice: Voice::default(),
            speech: None,
        }
    }
}

impl Acting {
    pub fn freeze(&mut self, now: Time) {
        for fade in self.feelings.iter_mut().chain([&mut self.glance]) {
            fade.freeze(now);
        }
        self.speech = None;
    }
}

impl Body {
    fn acting_mut(&mut self) -> &mut Acting {
        self.acting.get_or_insert_default()
    }

    /// A word of [`Choice::Feeling`]. `None` while it is calm.
    pub fn feeling(&self) -> Option<&'static str> {
        let feeling = Some(self.acting.as_ref()?.feeling).filter(|&feeling| feeling != CALM);
        Some(Choice::Feeling.words()[feeling?])
    }

    pub(crate) fn feel(&mut self, feeling: usize, tween: &Tween) {
        let acting = self.acting_mut();
        acting.feeling = feeling;
        for (own, fade) in acting.feelings.iter_mut().enumerate() {
            fade.head_for((own == feeling).into(), tween);
        }
    }

    /// Its eyes stay on the target from then on. With none, they look ahead.
    pub(crate) fn gaze_at(&mut self, target: Option<Target>, tween: &Tween) {
        let acting = self.acting_mut();
        let nearer = usize::from(acting.glance.at(tween.start) >= 0.5);
        acting.gazes = [acting.gazes[nearer], target];
        acting.glance = Fade::new(0.0, 1.0, tween.clone());
    }

    pub(crate) fn set_voice(&mut self, voice: Voice) {
        self.acting_mut().voice = voice;
    }

    /// How it babbles when it says something. `None` if it does not.
    pub(crate) fn throat(&self, time: Time) -> Option<Throat> {
        let height = self.model.rest_bounds.map_or(1.7, |bounds| bounds.size().y);
        self.acting.as_ref()?.voice.throat(self.name.key(), height * self.scale(time).y as f32)
    }

    /// With `None` its mouth stops, as it does for a thought.
    pub(crate) fn talk(&mut self, speech: Option<Speech>) {
        if self.model.face.is_some() {
            self.acting_mut().speech = speech;
        }
    }

    /// The middle of the blink that it is in, or of the next. Each character has its own rhythm.
    fn next_blink(&self, time: Time) -> Time {
        let own = i64::from(self.rhythm);
        let period = Time::TICK.0 * (200 + own % 90);
        // Somewhere in each period but its first second, so that a run starts with open eyes.
        let blink = |count: i64| {
            let ticks = 60 + (own / 90 + count * count * 37) % 125;
            Time(count * period + Time::TICK.0 * ticks)
        };
        let count = time.0 / period;
        Some(blink(count)).filter(|&it| time < it + HALF_BLINK).unwrap_or_else(|| blink(count + 1))
    }

    /// A time after `time`, before which its face changes only in a straight line, unless it is
    /// given a command.
    pub fn next_face_change(&self, time: Time) -> Time {
        let is_busy = self.acting.as_ref().is_some_and(|acting| {
            acting.gazes != [None; 2]
                || !acting.feelings[0].is_over(time)
                || acting.speech.as_ref().is_some_and(|speech| time < speech.end)
        });
        let blink = self.next_blink(time);
        let corners = [blink - HALF_BLINK, blink, blink + HALF_BLINK];
        let corner = corners.into_iter().find(|&corner| corner > time).unwrap_or(Time::NEVER);
        if is_busy { corner.min(time + Time::TICK + Time::TICK) } else { corner }
    }
}

impl Stage {
    /// A character is looked in the face, or in the middle if it has none.
    fn spot_to_look_at(&self, target: Target, time: Time) -> Option<DVec3> {
        let Target::Part(part) = target else { return Some(self.pointer) };
        let body = self.exists(part).then(|| self.body(part))?;
        let face = body.model.face.filter(|_| part.part() == 0);
        let part = face.map_or(part, |face| part.with_part(face.part));
        let segment = body.model.parts[part.part()].segment.as_ref();
        let middle = segment.map_or(DVec3::ZERO, |segment| segment.bounds.center().as_dvec3());
        Some(self.frame(part, time).point(middle * body.scale(time)))
    }

    /// To the left and up, within a circle of radius 1.
    fn gaze(&self, head: PartRef, target: Option<Target>, time: Time) -> Option<Vec2> {
        let eyes = self.spot_to_look_at(Target::Part(head), time)?;
        let way = self.spot_to_look_at(target?, time)? - eyes;
        let way = (self.frame(head, time).turn.inverse() * way).try_normalize()?;
        let aside = (way.truncate() / WIDEST_GAZE).as_vec2();
        Some(if way.z < 0.0 { aside.normalize_or_zero() } else { aside.clamp_length_max(1.0) })
    }

    /// What the face of the body at `index` shows. `None` if it has no face.
    pub fn expression(&self, index: usize, time: Time) -> Option<Weights> {
        let body = &self.bodies[index];
        let face = body.model.face?;
        let mut weights = [0.0; Expression::COUNT];
        // Nobody is left with their eyes shut when a run ends.
        if !self.is_over {
            let from_middle = (time.0 - body.next_blink(time).0).abs() as f32 / HALF_BLINK.0 as f32;
            weights[Expression::Blink as usize] = (1.0 - from_middle).max(0.0);
        }
        let Some(acting) = &body.acting else { return Some(weights) };
        for (weight, fade) in weights.iter_mut().zip(&acting.feelings) {
            *weight = fade.at(time).clamp(0.0, 1.2) as f32;
        }
        if let Some(speech) = acting.speech.as_ref().filter(|speech| time < speech.end) {
            let [at, seconds] = [time, speech.end].map(|time| (time - speech.start).seconds());
            weights[Expression::Talk as usize] =
                match speech.recording.as_deref().and_then(Wav::read) {
                    Some(recording) => recording.loudness(at),
                    None => runaway_sound::mouth(&speech.text, seconds as f32, at as f32),
                };
        }
        let head = self.part(index, face.part);
        let shares = [1.0 - acting.glance.at(time), acting.glance.at(time)];
        let mut gaze = Vec2::ZERO;
        for (&target, share) in acting.gazes.iter().zip(shares).filter(|(it, _)| it.is_some()) {
            gaze += self.gaze(head, target, time).unwrap_or_default() * share as f32;
        }
        let ways = [gaze.x, -gaze.x, gaze.y, -gaze.y].map(|way| way.clamp(0.0, 1.0));
        weights[Expression::LookLeft as usize..].copy_from_slice(&ways);
        face.make_room(&mut weights);
        Some(weights)
    }
}
