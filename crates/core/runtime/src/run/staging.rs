//! The commands of looks, the camera, the scenery, sound, carrying and copies.

use std::sync::Arc;

use runaway_program::table::{self, Choice, Command, Op, Takes};
use runaway_program::{BlockId, Fault};
use runaway_sound::{Effect, Instrument};

use super::{Fallible, Run};
use crate::stage::Tween;
use crate::value::Value;
use crate::{PartRef, Sound};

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
        let number = self.values[index].number()?;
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

    fn sound(&mut self, given: &Given<'_>, source: Option<PartRef>) -> Fallible {
        let word = self.word(Choice::Sound, given.values[0])?;
        let sound = Choice::Sound
            .position(word)
            .map_or_else(|| Sound::Recording(word.into()), |index| Sound::Effect(Effect::ALL[index]));
        self.stage.sounds.play(sound, given.amount(1)?, source, self.now);
        Ok(())
    }

    /// A command with nothing before a dot.
    pub(super) fn change_stage(&mut self, given: &Given<'_>) -> Fallible {
        let (first, tween) = (given.values[0], &given.tween);
        match given.command.op {
            Op::Sky => {
                let name = Arc::from(self.word(Choice::Sky, first)?);
                self.stage.scenery.sky.head_for(name, tween);
            }
            Op::Ground => {
                let name = Arc::from(self.word(Choice::Ground, first)?);
                self.stage.scenery.ground.head_for(name, tween);
            }
            Op::Weather => {
                let word = self.choose(Choice::Weather, first)?;
                self.stage.scenery.change_weather(word, tween);
            }
            Op::Fog => self.stage.scenery.fog.head_for(given.amount(0)?, tween),
            Op::Lightning => self.stage.scenery.flash(self.now),
            Op::PlaySound => self.sound(given, None)?,
            Op::PlayNote => {
                let instrument = Instrument::ALL[self.choose(Choice::Instrument, given.values[1])?];
                let (note, seconds) = (given.amount(0)? as f32, (tween.end - tween.start).seconds() as f32);
                self.stage.sounds.play(Sound::Note { instrument, note, seconds }, 1.0, None, self.now);
            }
            Op::StopSounds => self.stage.sounds.stop(),
            _ => {}
        }
        Ok(())
    }

    /// A command that has another part as its first parameter, which still exists.
    pub(super) fn relate(&mut self, subject: PartRef, other: PartRef, given: &Given<'_>) -> Fallible {
        let (stage, Given { tween, block, .. }, now) = (&mut self.stage, given, self.now);
        match given.command.op {
            Op::Face => stage.face(subject, other, tween, *block),
            Op::LookAt => stage.look_at(subject, other, tween, *block),
            Op::KeepFacing => stage.keep_facing(subject, other, tween, *block)?,
            Op::CutTo | Op::GlideTo => stage.go_to_view(subject, other, tween, *block),
            Op::Follow => {
                stage.attach(subject.body(), other, true, now)?;
                stage.look_at(subject, other, tween, *block);
            }
            Op::Ride => stage.attach(subject.body(), other, false, now)?,
            _ if other.part() > 0 => return Err(Value::Part(other).is_not(Takes::Character)),
            _ => stage.attach(other.body(), subject, false, now)?,
        }
        if matches!(given.command.op, Op::Follow | Op::Ride | Op::Hold | Op::KeepFacing) {
            self.spend(self.stage.bodies().len());
        }
        Ok(())
    }

    pub(super) fn restyle(&mut self, subject: PartRef, given: &Given<'_>) -> Fallible {
        let (part, tween, now) = (subject.part(), &given.tween, self.now);
        self.spend(self.stage.body(subject).model.parts.len());
        match given.command.op {
            Op::Colour => {
                let colour = table::colour(self.word(Choice::Colour, given.values[0])?);
                self.stage.body_mut(subject).paint(part, colour, tween);
            }
            Op::Fade(level) => self.stage.body_mut(subject).fade(part, level, given.amount(0)?, tween),
            Op::Switch(level, is_on) => self.stage.body_mut(subject).fade(part, level, is_on.into(), tween),
            Op::Write => self.stage.body_mut(subject).text = self.line(given.values[0])?,
            Op::MakeSound => self.sound(given, Some(subject))?,
            Op::StopFacing => self.stage.stop_facing(subject),
            Op::LetGo | Op::Remove => {
                self.spend(self.stage.bodies().len());
                self.changed += i64::from(given.command.op == Op::Remove);
                if given.command.op == Op::Remove {
                    self.stage.remove(subject, now);
                } else {
                    self.stage.let_go(subject, now);
                }
            }
            _ => {}
        }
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
    use super::*;

    #[test]
    fn the_tables_words_are_in_the_order_of_what_they_name() {
        fn names<T: std::fmt::Debug>(all: &[T]) -> Vec<String> {
            all.iter().map(|each| format!("{each:?}").to_lowercase()).collect()
        }
        let words = |choice: Choice| choice.words().iter().map(|word| word.replace('_', "")).collect::<Vec<_>>();
        assert_eq!(names(&Effect::ALL), words(Choice::Sound));
        assert_eq!(names(&Instrument::ALL), words(Choice::Instrument));
        assert_eq!(names(&runaway_curve::Kind::ALL), words(Choice::CurveKind));
    }
}
