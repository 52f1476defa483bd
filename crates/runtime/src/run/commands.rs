//! The rows of the command table that do something.

use std::sync::Arc;

use glam::DVec3;
use glass_case::Axis;
use runaway_program::table::{Choice, Command, Form, Op, Takes};
use runaway_program::{BlockId, Fault, Name, limits};

use super::interpret::Pause;
use super::scripts::{Script, Wait};
use super::{Fallible, Run};
use crate::ease::Ease;
use crate::stage::{Travel, Tween};
use crate::value::Value;
use crate::{Bubble, Code, Entry, Event, PartRef, Time};

/// In the order of `Choice::Direction`'s words.
const DIRECTIONS: [DVec3; 6] = [DVec3::Z, DVec3::NEG_Z, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y];

pub(super) fn amount(value: Value) -> Fallible<f64> {
    let number = value.number()?;
    if number.abs() > limits::AMOUNT { Err(Box::new(Fault::amount_too_big())) } else { Ok(number) }
}

pub(super) fn duration(seconds: Value) -> Fallible<Time> {
    match amount(seconds)? {
        ..0.0 => Err(Box::new(Fault::NegativeTime)),
        seconds => Ok(Time::from_seconds(seconds)),
    }
}

impl Run {
    pub(super) fn command(
        &mut self,
        code: &Code,
        script: &mut Script,
        command: &Command,
        block: BlockId,
    ) -> Fallible<Option<Pause>> {
        if command.form != Form::Action {
            let value = self.read(code, script, command.op, block)?;
            return self.push_new(script, value).map(|()| None);
        }
        match command.op {
            Op::Wait => {
                let end = self.now + duration(script.pop())?;
                return Ok(self.wait(script, block, None, end));
            }
            Op::Stop => return Ok(Some(Pause::StopRun)),
            Op::StopOthers => return Ok(Some(Pause::StopOthers)),
            Op::Print => {
                let text = self.line(script.pop())?;
                self.journal.show(&text, |text| {
                    Entry::new(self.stepper.here(), block, Self::concern(script), Event::Printed(text))
                });
            }
            Op::Title => self.stage.title = Some(self.line(script.pop())?).filter(|title| !title.is_empty()),
            Op::Send => {
                let message = Name::new(&self.line(script.pop())?);
                self.send(code, &message)?;
            }
            Op::Append => {
                let [list, item] = script.pop_many();
                let list = list.list()?;
                let work = self.heap.put(list, self.heap.items(list).len(), item)?;
                self.spend(work);
                self.changed += 1;
                self.tidy_heap(script)?;
            }
            Op::ShowVariable | Op::HideVariable => {
                let Value::Count(variable) = script.pop() else { return Ok(None) };
                let variable = variable as usize;
                if command.op == Op::HideVariable {
                    self.watched.retain(|&shown| shown != variable);
                } else if !self.watched.contains(&variable) {
                    self.watched.push(variable);
                }
            }
            Op::KeepOnGround => {
                let keep = script.pop().truth()?;
                let body = self.subject(script, command)?;
                self.stage.body_mut(body).keep_on_ground(keep, self.now);
            }
            _ => return self.timed_command(script, command, block),
        }
        Ok(None)
    }

    fn line(&mut self, value: Value) -> Fallible<Arc<str>> {
        let text = self.words(value)?;
        self.spend(10 + text.len() / 8);
        Ok(text.into())
    }

    /// Pops what stood before the dot, if it has this command.
    fn subject(&self, script: &mut Script, command: &Command) -> Fallible<PartRef> {
        let part = script.pop().part()?;
        let model = &self.stage.body(part).model;
        if command.subject.fits(model, part.part()) {
            Ok(part)
        } else {
            Err(Box::new(command.refusal(model, part.part())))
        }
    }

    /// A word of `choice`, which the compiler has looked up already unless it came as text.
    pub(super) fn choose(&self, choice: Choice, value: Value) -> Fallible<usize> {
        match value {
            Value::Count(index) => Ok(index as usize),
            Value::Text(text) => {
                let word = self.heap.text(text);
                choice.position(word).ok_or_else(|| Box::new(choice.refusal(word)))
            }
            _ => Err(value.is_not(Takes::Choice(choice))),
        }
    }

    /// A command whose last parameters are `seconds` and `ease`.
    fn timed_command(&mut self, script: &mut Script, command: &Command, block: BlockId) -> Fallible<Option<Pause>> {
        let now = self.now;
        let [seconds, ease] = script.pop_many();
        let mut given = [Value::Unset; 3];
        given[..command.params.len() - 2].iter_mut().rev().for_each(|value| *value = script.pop());
        let subject = self.subject(script, command)?;
        let tween =
            Tween { start: now, end: now + duration(seconds)?, ease: Ease::ALL[self.choose(Choice::Ease, ease)?] };
        let part = subject.part();
        match command.op {
            Op::Turn(axis) => self.stage.body_mut(subject).turn(part, axis, amount(given[0])?, tween, block),
            Op::TurnTo(axis) => {
                let degrees = amount(given[0])? - self.stage.body_mut(subject).cached_angle(part, axis, now);
                self.stage.body_mut(subject).turn(part, axis, degrees, tween, block);
            }
            Op::Reset => self.stage.body_mut(subject).reset(part, tween, block),
            Op::Move => {
                let offset = DIRECTIONS[self.choose(Choice::Direction, given[0])?] * amount(given[1])?;
                let travel = if offset.y == 0.0 { Travel::Steered(offset) } else { Travel::World(offset) };
                self.stage.body_mut(subject).travel(travel, tween);
            }
            Op::MoveTo => {
                let goal = DVec3::new(amount(given[0])?, amount(given[1])?, amount(given[2])?);
                let offset = goal - self.stage.position(subject, now);
                self.stage.body_mut(subject).travel(Travel::World(offset), tween);
            }
            Op::Face => {
                let towards = self.stage.position(given[0].part()?, now) - self.stage.position(subject, now);
                let body = self.stage.body_mut(subject);
                let degrees = short_turn(body.cached_angle(0, Axis::Yaw, now), towards);
                body.turn(0, Axis::Yaw, degrees, tween, block);
            }
            Op::Say | Op::Think => {
                let (text, is_thought) = (self.line(given[0])?, command.op == Op::Think);
                let moment = self.stepper.here();
                self.journal
                    .show(&text, |text| Entry::new(moment, block, Some(subject), Event::Spoke { text, is_thought }));
                self.stage.body_mut(subject).speak(Bubble { text, is_thought, end: tween.end });
            }
            _ => {}
        }
        if let Some((part, axis, other)) = self.stage.body_mut(subject).take_overlap() {
            self.note(block, Some(PartRef::new(subject.body(), part)), Event::Overlapped(axis, other));
        }
        self.spend(20 + self.stage.body(subject).commands_running() / 8);
        if tween.end == now {
            self.settle(subject);
        }
        Ok(self.wait(script, block, Some(subject), tween.end))
    }

    fn wait(&self, script: &mut Script, block: BlockId, subject: Option<PartRef>, end: Time) -> Option<Pause> {
        (end > self.now).then(|| {
            script.wait = Wait::Command { block, start: self.now, end, subject };
            Pause::Until(end)
        })
    }
}

/// The least yaw that takes a body from `heading` to facing along `towards`. Nothing, if that is straight up or down.
fn short_turn(heading: f64, towards: DVec3) -> f64 {
    if towards.x.abs().max(towards.z.abs()) < 1e-9 {
        return 0.0;
    }
    let turn = (libm::atan2(towards.x, towards.z).to_degrees() - heading).rem_euclid(360.0);
    if turn > 180.0 { turn - 360.0 } else { turn }
}
