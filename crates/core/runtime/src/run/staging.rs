//! The commands of the scenery and of sound, and those that tie two parts together.

use std::sync::Arc;

use runaway_program::table::{self, Choice, Command, PairOp, SceneryOp, Takes};
use runaway_program::{BlockId, Fault, Name, limits};
use runaway_sound::{Effect, Instrument};

use super::commands::amount;
use super::{Fallible, Run};
use crate::number::settled;
use crate::stage::{Tracking, Tween, Viewpoint};
use crate::value::Value;
use crate::{PartRef, Sound, number_words};

/// The values of a command's parameters, up to its `seconds`.
pub(super) struct Given<'a> {
    pub command: &'a Command,
    pub values: [Value; 5],
    pub tween: Tween,
    pub block: BlockId,
}

impl Given<'_> {
    /// A number that is within what its parameter takes.
    pub fn amount(&self, index: usize) -> Fallible<f64> {
        let number = settled(self.values[index].number()?);
        self.command.params[index].takes.check_amount(number)?;
        Ok(number)
    }
}

impl Run {
    /// A word of `choice`, or other text that it admits.
    pub(super) fn word(&self, choice: Choice, value: Value) -> Fallible<&str> {
        match value {
            Value::Text(text) if choice.admits(self.heap.text(text)) => Ok(self.heap.text(text)),
            _ => Ok(choice.words()[self.choose(choice, value)?]),
        }
    }

    pub(super) fn sound(&mut self, given: &Given<'_>, source: Option<PartRef>) -> Fallible {
        let word = self.word(Choice::Sound, given.values[0])?;
        let sound = Choice::Sound.position(word).map_or_else(
            || Sound::Recording(word.into()),
            |index| Sound::Effect(Effect::ALL[index]),
        );
        self.stage.sounds.play(sound, given.amount(1)?, source, self.now);
        Ok(())
    }

    pub(super) fn place_named(&self, name: Value) -> Fallible<usize> {
        let Value::Text(text) = name else { return Err(name.is_not(Takes::Place)) };
        let name = Name::new(self.heap.text(text));
        self.stage.find_place(&name).ok_or_else(|| Box::new(Fault::UnknownPlace { name }))
    }

    /// A command with nothing before a dot.
    pub(super) fn change_stage(&mut self, op: SceneryOp, given: &Given<'_>) -> Fallible {
        let first = given.values[0];
        let tween = &given.tween;
        match op {
            SceneryOp::Sky => {
                let name = Arc::from(self.word(Choice::Sky, first)?);
                self.stage.scenery.sky.head_for(name, tween);
            }
            SceneryOp::Ground => {
                let name = Arc::from(self.word(Choice::Ground, first)?);
                self.spend(self.stage.bodies().len());
                self.stage.change_ground(name, tween);
            }
            SceneryOp::Weather => {
                let word = self.choose(Choice::Weather, first)?;
                self.stage.scenery.change_weather(word, tween);
            }
            SceneryOp::Fog => self.stage.scenery.fog.head_for(given.amount(0)?, tween),
            SceneryOp::Lightning => self.stage.scenery.flash(self.now),
            SceneryOp::ShakeCamera => self.stage.effects.start_shake(given.amount(0)?, tween),
            SceneryOp::FadeOut => {
                let colour = table::colour(self.word(Choice::Colour, first)?);
                self.stage.effects.fade(Some(colour.unwrap_or_default()), tween);
            }
            SceneryOp::FadeIn => self.stage.effects.fade(None, tween),
            SceneryOp::PlaySound => self.sound(given, None)?,
            SceneryOp::PlayNote => {
                let instrument =
                    Instrument::ALL[self.choose(Choice::Instrument, given.values[1])?];
                let note = given.amount(0)? as f32;
                let seconds = (tween.end - tween.start).seconds() as f32;
                self.stage.sounds.play(
                    Sound::Note { instrument, note, seconds },
                    1.0,
                    None,
                    self.now,
                );
            }
            SceneryOp::StopSounds => self.stage.sounds.stop(),
            SceneryOp::LiftPens => self.stage.lift_pens(None),
            SceneryOp::ClearDrawing => {
                let work = self.stage.clear_drawing(None, self.now);
                self.spend(work);
            }
            SceneryOp::Gravity => {
                let gravity = given.amount(0)?;
                if !(0.0..=limits::GRAVITY).contains(&gravity) {
                    let [least, most] = [0.0, limits::GRAVITY].map(number_words);
                    return Err(Box::new(Fault::OutOfRange { least, most }));
                }
                self.stage.set_gravity(gravity);
            }
            SceneryOp::GoTo => {
                self.spend(self.stage.bodies().len());
                self.stage.go_to(self.place_named(first)?, self.now, tween.end);
            }
            // The stage starts as it says.
            SceneryOp::Scene => {}
        }
        Ok(())
    }

    /// A command that has another part, which still exists, or the pointer as its first parameter.
    pub(super) fn relate(&mut self, op: PairOp, subject: PartRef, given: &Given<'_>) -> Fallible {
        let Given { values: [other, metres, ..], tween, block, .. } = given;
        let target = other.target()?;
        let now = self.now;
        let stage = &mut self.stage;
        match op {
            PairOp::Track => self.track(subject, other.part()?, given)?,
            PairOp::Face => stage.face(subject, target, tween, *block),
            PairOp::MoveTowards => stage.move_towards(subject, target, amount(*metres)?, tween),
            PairOp::LookAt if !stage.body(subject).model.role.is_equipment() => {
                stage.body_mut(subject).gaze_at(Some(target), tween);
            }
            PairOp::LookAt => stage.look_at(subject, target, tween, *block),
            PairOp::KeepFacing => stage.keep_facing(subject, target, tween, *block)?,
            PairOp::CutTo | PairOp::GlideTo => {
                stage.go_to_view(subject, other.part()?, tween, *block);
            }
            PairOp::Follow => {
                stage.attach(subject.body(), other.part()?, true, now)?;
                stage.look_at(subject, target, tween, *block);
            }
            PairOp::Ride => stage.attach(subject.body(), other.part()?, false, now)?,
            PairOp::Hold if other.part()?.part() > 0 => return Err(other.is_not(Takes::Character)),
            PairOp::Hold => stage.attach(other.part()?.body(), subject, false, now)?,
        }
        if matches!(op, PairOp::Follow | PairOp::Ride | PairOp::Hold | PairOp::KeepFacing) {
            self.spend(self.stage.bodies().len());
        }
        Ok(())
    }

    fn track(&mut self, camera: PartRef, target: PartRef, given: &Given<'_>) -> Fallible {
        let viewpoint = Viewpoint::ALL[self.choose(Choice::Viewpoint, given.values[1])?];
        let metres = given.amount(2)?.clamp(0.0, limits::TIMES);
        if self.stage.body(target).model.role.is_equipment() || target.part() > 0 {
            return Err(given.values[0].is_not(Takes::Character));
        }
        let tracking =
            Tracking { camera, target, viewpoint, metres, block: given.block, shot: None };
        let mut work = 0;
        self.stage.start_tracking(tracking, self.now, &mut work);
        self.spend(work);
        Ok(())
    }

    /// A part that can still be measured.
    pub(super) fn present(&self, value: Value) -> Fallible<PartRef> {
        let part = value.part()?;
        if self.stage.exists(part) {
            Ok(part)
        } else {
            Err(Box::new(Fault::Removed { name: self.stage.body(part).name.clone() }))
        }
    }
}

#[cfg(test)]
mod tests {
    use runaway_model::Expression;
    use runaway_program::table::Channel;

    use super::*;

    #[test]
    fn the_tables_words_are_in_the_order_of_what_they_name() {
        fn names<T: std::fmt::Debug>(all: &[T]) -> Vec<String> {
            all.iter().map(|each| format!("{each:?}").to_lowercase()).collect()
        }
        let words = |choice: Choice| {
            choice.words().iter().map(|word| word.replace('_', "")).collect::<Vec<_>>()
        };
        assert_eq!(Choice::Channel.words().len(), Channel::ALL.len());
        assert_eq!(names(&Effect::ALL), words(Choice::Sound));
        assert_eq!(names(&Instrument::ALL), words(Choice::Instrument));
        assert_eq!(names(&runaway_sound::Drum::ALL), words(Choice::Drum));
        assert_eq!(names(&runaway_sound::Mood::ALL), words(Choice::Mood));
        assert_eq!(names(&crate::BurstKind::ALL), words(Choice::Burst));
        assert_eq!(names(&crate::Voice::ALL), words(Choice::Voice));
        assert_eq!(
            Expression::NAMES[..Expression::FEELINGS],
            words(Choice::Feeling)[..Expression::FEELINGS]
        );
        assert_eq!(names(&runaway_curve::Kind::ALL), words(Choice::CurveKind));
    }
}
