//! The rows of the command table that do something.

use std::sync::Arc;

use glam::DVec3;

use runaway_program::table::{Choice, Command, Form, Op, Subject, Takes, Unit};
use runaway_program::{BlockId, Fault, Name, limits};

use super::interpret::Pause;
use super::scripts::{Script, Wait};
use super::staging::Given;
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
    #[inline(never)]
    pub(super) fn command(
        &mut self,
        code: &Code,
        script: &mut Script,
        command: &Command,
        block: BlockId,
    ) -> Fallible<Option<Pause>> {
        if command.form != Form::Action {
            let value = self.read(code, script, command, block)?;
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
            _ => return self.stage_command(script, command, block),
        }
        Ok(None)
    }

    pub(super) fn line(&mut self, value: Value) -> Fallible<Arc<str>> {
        let text = self.words(value)?;
        self.spend(10 + text.len() / 8);
        Ok(text.into())
    }

    /// Pops what stood before the dot, if it has this command.
    pub(super) fn subject(&self, script: &mut Script, command: &Command) -> Fallible<PartRef> {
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

    #[inline]
    fn pop_parameters(&self, script: &mut Script, given: &mut Given<'_>) -> Fallible {
        for (index, param) in given.command.params.iter().enumerate().rev() {
            match (param.takes, script.pop()) {
                (Takes::Number(Unit::Seconds), seconds) => given.tween.end = self.now + duration(seconds)?,
                (Takes::Choice(Choice::Ease), ease) => given.tween.ease = Ease::ALL[self.choose(Choice::Ease, ease)?],
                (_, value) => given.values[index] = value,
            }
        }
        Ok(())
    }

    /// A command that changes what is on the stage. On a body that has been removed, it only takes its time.
    fn stage_command(&mut self, script: &mut Script, command: &Command, block: BlockId) -> Fallible<Option<Pause>> {
        let now = self.now;
        let mut given = Given { command, values: [Value::Unset; 5], tween: Tween::at_once(now), block };
        self.pop_parameters(script, &mut given)?;
        if command.subject == Subject::None {
            self.change_stage(&given)?;
            return Ok(self.wait(script, block, None, given.tween.end));
        }
        let (subject, mut end) = (self.subject(script, command)?, given.tween.end);
        match command.op {
            Op::Curve => end = self.start_curve(subject, &given)?,
            Op::Drop | Op::Throw => return self.throw(script, subject, &given).map(|()| None),
            _ if self.stage.exists(subject) => self.act(subject, &given)?,
            _ => {}
        }
        if let Some((part, axis, other)) = self.stage.body_mut(subject).take_overlap() {
            self.note(block, Some(subject.with_part(part)), Event::Overlapped(axis, other));
        }
        self.spend(20 + self.stage.body(subject).commands_running() / 8);
        if end == now {
            self.settle(subject);
        }
        Ok(self.wait(script, block, Some(subject), end))
    }

    fn act(&mut self, subject: PartRef, given: &Given<'_>) -> Fallible {
        let (&Given { command, ref values, ref tween, block }, part, now) = (given, subject.part(), self.now);
        match command.op {
            Op::Turn(axis) => self.stage.body_mut(subject).turn(part, axis, amount(values[0])?, tween, block),
            Op::TurnTo(axis) => {
                let degrees = amount(values[0])? - self.stage.body_mut(subject).cached_angle(part, axis, now);
                self.stage.body_mut(subject).turn(part, axis, degrees, tween, block);
            }
            Op::Reset => self.stage.body_mut(subject).reset(part, tween, block),
            Op::Move => {
                let offset = DIRECTIONS[self.choose(Choice::Direction, values[0])?] * amount(values[1])?;
                let travel = if offset.y == 0.0 { Travel::Steered(offset) } else { Travel::Straight(offset) };
                self.stage.body_mut(subject).travel(travel, tween);
            }
            Op::MoveTo => {
                let (goal, body) = (
                    DVec3::new(amount(values[0])?, amount(values[1])?, amount(values[2])?),
                    self.stage.body_mut(subject),
                );
                let offset = goal - body.cached_origin(now);
                body.travel(Travel::Straight(offset), tween);
            }
            Op::KeepOnGround => {
                let mut work = 0;
                let floor = values[0].truth()?.then(|| self.stage.floor(subject, now, &mut work));
                self.stage.body_mut(subject).keep_on_ground(floor, now);
                self.spend(work);
            }
            Op::FollowPath => self.follow_path(subject, given)?,
            Op::Say | Op::Think => {
                let (text, is_thought) = (self.line(values[0])?, command.op == Op::Think);
                let moment = self.stepper.here();
                self.journal
                    .show(&text, |text| Entry::new(moment, block, Some(subject), Event::Spoke { text, is_thought }));
                self.stage.body_mut(subject).speak(Bubble { text, is_thought, end: tween.end });
            }
            _ if command.params.first().is_some_and(|first| matches!(first.takes, Takes::Part | Takes::Character)) => {
                if let Some(other) = Some(values[0].part()?).filter(|&other| self.stage.exists(other)) {
                    self.relate(subject, other, given)?;
                }
            }
            _ => self.restyle(subject, given)?,
        }
        Ok(())
    }

    /// Leaves the body and the number of its flight on the stack, for [`Self::fly`].
    fn throw(&mut self, script: &mut Script, body: PartRef, given: &Given<'_>) -> Fallible {
        let (speed, degrees) =
            if given.command.op == Op::Throw { (given.amount(0)?, given.amount(1)?) } else { (0.0, 0.0) };
        let bounce = given.amount(given.command.params.len() - 1)?;
        let number = self.stage.exists(body).then(|| self.stage.throw(body, speed, degrees, bounce, self.now));
        script.stack.extend([Value::Part(body), Value::Count(number.unwrap_or(0).into())]);
        Ok(())
    }

    /// Waits out the next leg of a flight, and then comes back here for another.
    #[inline(never)]
    pub(super) fn fly(&mut self, script: &mut Script, block: BlockId) -> Option<Pause> {
        let ([Value::Part(body), Value::Count(number)], mut work) = (script.pop_many(), 40) else { return None };
        let end = self.stage.fly(body, number as u32, self.now, &mut work);
        self.spend(work);
        end.map(|end| {
            script.stack.extend([Value::Part(body), Value::Count(number)]);
            (script.next, script.wait) = (script.next - 1, Wait::Flight { block, body });
            Pause::Until(end)
        })
    }

    fn wait(&self, script: &mut Script, block: BlockId, subject: Option<PartRef>, end: Time) -> Option<Pause> {
        (end > self.now).then(|| {
            script.wait = Wait::Command { block, start: self.now, end, subject };
            Pause::Until(end)
        })
    }
}
