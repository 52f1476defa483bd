//! The rows of the command table that do something.

use std::sync::Arc;

use glam::DVec3;
use runaway_program::table::{
    self, ActingOp, Category, Choice, Command, Op, PartOp, PhysicsOp, SceneryOp, ScriptOp, Takes,
    Unit,
};
use runaway_program::{BlockId, Fault, Name, limits};

use super::interpret::Pause;
use super::scripts::{Script, Wait};
use super::staging::Given;
use super::{Fallible, Run};
use crate::ease::Ease;
use crate::stage::{Travel, Tween, Walking};
use crate::value::Value;
use crate::{Bubble, BurstKind, Code, Entry, Event, PartRef, Time, number_words};

/// In metres.
const PEN_WIDTHS: [f64; 2] = [0.001, 10.0];
/// What a pen draws in if it is given the colour `original`.
const INK: [u8; 3] = [0x21; 3];

/// In the order of `Choice::Direction`'s words. The one after these is `ahead`.
pub(super) const DIRECTIONS: [DVec3; 6] =
    [DVec3::Z, DVec3::NEG_Z, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y];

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
        match command.op {
            Op::Script(op) => self.script_command(code, script, op, block),
            Op::Scenery(op) => {
                let given = self.pop_parameters(script, command, block)?;
                self.change_stage(op, &given)?;
                self.note_if_instant(code, script, &given, None);
                if op == SceneryOp::GoTo && self.stage.arrive(self.now) {
                    return Ok(Some(Pause::Arrived));
                }
                Ok(self.wait(script, None, given.tween.end))
            }
            Op::Part(op) => {
                let given = self.pop_parameters(script, command, block)?;
                let subject = self.subject(script, command)?;
                self.blame(script, subject, &given);
                let end = self.act(script, op, subject, &given)?;
                // Speech is noted with its words.
                if end == Some(self.now) && !matches!(op, PartOp::Say | PartOp::Think) {
                    self.note_if_instant(code, script, &given, Some(subject));
                }
                let pause = end.and_then(|end| self.finish(script, subject, block, end));
                let may_stop_scripts = op == PartOp::Remove && self.events.await_copies();
                Ok(if may_stop_scripts { Some(Pause::Removed(subject)) } else { pause })
            }
            Op::Pair(op) => {
                let given = self.pop_parameters(script, command, block)?;
                let subject = self.subject(script, command)?;
                if self.stage.exists(subject) && self.stage.has(given.values[0].target()?) {
                    self.blame(script, subject, &given);
                    self.relate(op, subject, &given)?;
                    self.note_if_instant(code, script, &given, Some(subject));
                }
                Ok(self.finish(script, subject, block, given.tween.end))
            }
            Op::Physics(op) => {
                let given = self.pop_parameters(script, command, block)?;
                let subject = self.subject(script, command)?;
                self.act_physically(script, op, subject, &given)?;
                self.blame(script, subject, &given);
                self.stage.stir(subject);
                if !matches!(op, PhysicsOp::Leap | PhysicsOp::WalkTo) {
                    self.note_if_instant(code, script, &given, Some(subject));
                }
                Ok(None)
            }
            Op::Acting(op) => {
                let given = self.pop_parameters(script, command, block)?;
                let subject = self.subject(script, command)?;
                let end = self.perform(code, op, subject, &given)?;
                if op != ActingOp::Speak {
                    self.note_if_instant(code, script, &given, Some(subject));
                }
                Ok(self.finish(script, subject, block, end))
            }
            Op::Music(op) => {
                let given = self.pop_parameters(script, command, block)?;
                let end = self.make_music(op, &given)?;
                if end == self.now {
                    self.note_if_instant(code, script, &given, None);
                }
                Ok(self.wait(script, None, end))
            }
            Op::Value(op) => {
                let value = self.read(code, script, op, command, block)?;
                self.push_new(script, value)?;
                Ok((!self.newborn.is_empty()).then_some(Pause::Copied))
            }
            Op::Data(op) => {
                let value = self.work_on_data(script, op)?;
                script.stack.extend(value);
                self.tidy_heap(script).map(|()| None)
            }
            Op::Ask(asking, is_aloud) => {
                self.ask(script, (asking, is_aloud), command, block).map(Some)
            }
            // The compiler makes a handler of it.
            Op::Event(_) => Ok(None),
        }
    }

    /// If a command moves its body, the monitor will name it when that is stopped.
    #[inline]
    fn blame(&mut self, script: &Script, body: PartRef, given: &Given<'_>) {
        let is_moving = matches!(given.command.category, Category::Moving | Category::Curves)
            || matches!(given.command.op, Op::Physics(PhysicsOp::Steer | PhysicsOp::WalkTo));
        if is_moving && self.stage.exists(body) {
            self.stage
                .blame(body, if given.block.is_in_move() { script.caller } else { given.block });
        }
    }

    /// A command that takes time is noted when it ends.
    fn note_if_instant(
        &mut self,
        code: &Code,
        script: &Script,
        given: &Given<'_>,
        about: Option<PartRef>,
    ) {
        let is_set_up = given.command.op == Op::Scenery(SceneryOp::Scene);
        let is_traced = code.sites[script.next as usize - 1].is_traced;
        if given.tween.end == self.now && is_traced && !is_set_up {
            self.note(given.block, about, Event::Did);
        }
    }

    fn script_command(
        &mut self,
        code: &Code,
        script: &mut Script,
        op: ScriptOp,
        block: BlockId,
    ) -> Fallible<Option<Pause>> {
        match op {
            ScriptOp::Wait => {
                let end = self.now + duration(script.pop())?;
                return Ok(self.wait(script, None, end));
            }
            ScriptOp::Stop => return Ok(Some(Pause::StopRun)),
            ScriptOp::StopOthers => return Ok(Some(Pause::StopOthers)),
            ScriptOp::Print => {
                let text = self.line(script.pop())?;
                self.journal.show(&text, |text| {
                    Entry::new(
                        self.stepper.here(),
                        block,
                        Self::concern(script),
                        Event::Printed(text),
                    )
                });
            }
            ScriptOp::Title => {
                self.stage.title = Some(self.line(script.pop())?).filter(|title| !title.is_empty());
                self.note(block, None, Event::Did);
            }
            // A program that only restarts would never let time pass.
            ScriptOp::Restart if self.started == self.now => {
                script.next -= 1;
                script.wait = Wait::Tick(block);
                return Ok(Some(Pause::Until(self.now.next_tick())));
            }
            ScriptOp::Restart => {
                self.note(block, None, Event::Restarted);
                return Ok(Some(Pause::Restart));
            }
            ScriptOp::Send | ScriptOp::SendValue => {
                let value = (op == ScriptOp::SendValue).then(|| script.pop());
                let message = script.pop();
                let name = Name::new(&self.line(message)?);
                self.send(code, &name, value.unwrap_or(message))?;
            }
            ScriptOp::ShowVariable | ScriptOp::HideVariable => {
                self.watch(script.pop(), op == ScriptOp::ShowVariable)?;
            }
            ScriptOp::ShowButton | ScriptOp::HideButton => {
                self.show_button(script.pop(), op == ScriptOp::ShowButton)?;
                self.note(block, None, Event::Did);
            }
            ScriptOp::Plot => {
                let [name, value] = script.pop_many();
                self.plot(name, value, block)?;
                self.note(block, None, Event::Did);
            }
            ScriptOp::ClearChart => {
                self.clear_chart();
                self.note(block, None, Event::Did);
            }
            // The compiler makes a loop of it.
            ScriptOp::WaitUntil => {}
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
    fn pop_parameters<'a>(
        &self,
        script: &mut Script,
        command: &'a Command,
        block: BlockId,
    ) -> Fallible<Given<'a>> {
        let mut given =
            Given { command, values: [Value::Unset; 5], tween: Tween::at_once(self.now), block };
        for (index, param) in command.params.iter().enumerate().rev() {
            match (param.takes, script.pop()) {
                (Takes::Number(Unit::Seconds), seconds) => {
                    given.tween.end = self.now + duration(seconds)?;
                }
                (Takes::Number(Unit::Beats), beats) => {
                    let seconds = beats.number()? * self.stage.sounds.music.beat_seconds();
                    given.tween.end = self.now + duration(Value::Number(seconds))?;
                }
                (Takes::Choice(Choice::Ease), ease) => {
                    given.tween.ease = Ease::ALL[self.choose(Choice::Ease, ease)?];
                }
                (_, value) => given.values[index] = value,
            }
        }
        Ok(given)
    }

    /// Follows a command that has begun on a body, and waits for its end.
    fn finish(
        &mut self,
        script: &mut Script,
        subject: PartRef,
        block: BlockId,
        end: Time,
    ) -> Option<Pause> {
        // A ready-made move adds its own turns together on purpose.
        let is_traced = self.code.sites[script.next as usize - 1].is_traced;
        if let Some((part, axis, other)) = self.stage.body_mut(subject).take_overlap()
            && (is_traced || other != block)
        {
            self.note(block, Some(subject.with_part(part)), Event::Overlapped(axis, other));
        }
        self.spend(20 + self.stage.body(subject).commands_running() / 8);
        if end == self.now {
            self.settle(subject);
            self.move_at_once(subject);
        } else {
            self.stage.stir(subject);
        }
        self.wait(script, Some(subject), end)
    }

    /// Gives the command's end, unless it is a flight, whose end is not yet known.
    fn act(
        &mut self,
        script: &mut Script,
        op: PartOp,
        subject: PartRef,
        given: &Given<'_>,
    ) -> Fallible<Option<Time>> {
        let &Given { ref values, ref tween, block, .. } = given;
        let part = subject.part();
        let now = self.now;
        match op {
            PartOp::Curve => return self.start_curve(subject, given).map(Some),
            PartOp::Drop => return self.throw(script, subject, 0.0, 0.0, given).map(|()| None),
            PartOp::Throw => {
                let speed = given.amount(0)?;
                let degrees = given.amount(1)?;
                return self.throw(script, subject, speed, degrees, given).map(|()| None);
            }
            // On a body that has been removed, a command only takes its time.
            _ if !self.stage.exists(subject) => {}
            PartOp::Turn(axis) => {
                self.stage.body_mut(subject).turn(part, axis, amount(values[0])?, tween, block);
            }
            PartOp::TurnTo(axis) => {
                let degrees =
                    amount(values[0])? - self.stage.body_mut(subject).cached_angle(part, axis, now);
                self.stage.body_mut(subject).turn(part, axis, degrees, tween, block);
            }
            PartOp::Reset => self.stage.body_mut(subject).reset(part, tween, block),
            PartOp::Move => {
                let direction = DIRECTIONS.get(self.choose(Choice::Direction, values[0])?);
                let metres = amount(values[1])?;
                let travel = match direction.map(|direction| direction * metres) {
                    Some(offset) if offset.y == 0.0 => Travel::Steered(offset),
                    Some(offset) => Travel::Straight(offset),
                    None => Travel::Ahead(metres),
                };
                self.stage.body_mut(subject).travel(travel, tween);
            }
            PartOp::MoveTo => {
                let goal = DVec3::new(amount(values[0])?, amount(values[1])?, amount(values[2])?);
                self.stage.body_mut(subject).move_to(goal, tween);
            }
            PartOp::KeepOnGround => {
                let mut work = 0;
                let floor = values[0].truth()?.then(|| self.stage.floor(subject, now, &mut work));
                self.stage.body_mut(subject).keep_on_ground(floor, now);
                self.spend(work);
            }
            PartOp::FollowPath => self.follow_path(subject, given)?,
            PartOp::Say | PartOp::Think => {
                let text = self.line(values[0])?;
                let is_thought = op == PartOp::Think;
                self.say(subject, Bubble { text, is_thought, end: tween.end }, block);
            }
            PartOp::Colour => {
                let colour = table::colour(self.word(Choice::Colour, values[0])?);
                self.spend_on_parts(subject);
                self.stage.body_mut(subject).paint(part, colour, tween);
            }
            PartOp::Fade(level) => {
                self.spend_on_parts(subject);
                self.stage.body_mut(subject).fade(part, level, given.amount(0)?, tween);
            }
            PartOp::Switch(level, is_on) => {
                self.spend_on_parts(subject);
                self.stage.body_mut(subject).fade(part, level, is_on.into(), tween);
            }
            PartOp::Write => {
                self.spend_on_parts(subject);
                self.stage.body_mut(subject).text = self.line(values[0])?;
            }
            PartOp::MakeSound => {
                self.spend_on_parts(subject);
                self.sound(given, Some(subject))?;
            }
            PartOp::Burst => {
                let kind = BurstKind::ALL[self.choose(Choice::Burst, values[0])?];
                self.spend(limits::BURSTS);
                self.stage.burst(subject, kind, given.amount(1)?, now);
            }
            PartOp::StopFacing => {
                self.spend_on_parts(subject);
                self.stage.stop_facing(subject);
            }
            PartOp::LetGo => {
                self.spend_on_parts(subject);
                self.spend(self.stage.bodies().len());
                self.stage.let_go(subject, now);
            }
            PartOp::Remove => {
                self.spend_on_parts(subject);
                self.spend(self.stage.bodies().len());
                self.changed += 1;
                self.stage.remove(subject, now);
            }
            PartOp::Draggable => self.stage.body_mut(subject).is_draggable = values[0].truth()?,
            PartOp::PenDown => {
                let colour = table::colour(self.word(Choice::Colour, values[0])?).unwrap_or(INK);
                let width = values[1].number()?;
                if !(PEN_WIDTHS[0]..=PEN_WIDTHS[1]).contains(&width) {
                    let [least, most] = PEN_WIDTHS.map(number_words);
                    return Err(Box::new(Fault::OutOfRange { least, most }));
                }
                self.stage.pen_down(subject, (colour, width as f32), block, now)?;
            }
            PartOp::PenUp => self.stage.lift_pens(Some(subject)),
            PartOp::ClearDrawing => {
                let work = self.stage.clear_drawing(Some(subject), now);
                self.spend(work);
            }
        }
        Ok(Some(tween.end))
    }

    /// Counts the work of going through each part of the subject's body.
    fn spend_on_parts(&mut self, subject: PartRef) {
        self.spend(self.stage.body(subject).model.parts.len());
    }

    /// Leaves the body and the number of its flight on the stack, for [`Self::fly`].
    fn throw(
        &mut self,
        script: &mut Script,
        body: PartRef,
        speed: f64,
        degrees: f64,
        given: &Given<'_>,
    ) -> Fallible {
        let bounce = given.amount(given.command.params.len() - 1)?;
        let number = self
            .stage
            .exists(body)
            .then(|| self.stage.throw(body, speed, degrees, bounce, self.now));
        script.stack.extend([Value::Part(body), Value::Count(number.map_or(-1, i64::from))]);
        Ok(())
    }

    /// Waits out the next leg of a flight or a walk, and then comes back here for another.
    #[inline(never)]
    pub(super) fn fly(&mut self, script: &mut Script, block: BlockId) -> Option<Pause> {
        let ([Value::Part(body), Value::Count(number)], mut work) = (script.pop_many(), 40) else {
            return None;
        };
        let going = self.stage.go_on(body, number, self.now, &mut work);
        self.spend(work);
        match going {
            Walking::Until(end) => {
                script.stack.extend([Value::Part(body), Value::Count(number)]);
                script.next -= 1;
                script.wait = Wait::Flight(body);
                return Some(Pause::Until(end));
            }
            Walking::NoWay(target) => self.warn_of_no_way(block, body, target),
            Walking::Over => {}
        }
        self.stage.stir(body);
        None
    }

    fn wait(&self, script: &mut Script, subject: Option<PartRef>, end: Time) -> Option<Pause> {
        (end > self.now).then(|| {
            script.wait = Wait::Command { start: self.now, end, subject };
            Pause::Until(end)
        })
    }
}
