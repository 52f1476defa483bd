//! Carries out one script's instructions until it next needs time.

use runaway_program::table::Takes;
use runaway_program::{Diagnostic, Fault, Span, limits};
use runaway_words::thousands;

use super::scripts::{Script, ScriptId, Wait};
use super::{Fallible, Outcome, Question, Reached, Run};
use crate::code::{Address, Instruction, Place, Routine};
use crate::number::settled;
use crate::value::Value;
use crate::{Code, Event, PartRef, Time};

/// Why a script stopped running.
pub(super) enum Pause {
    Until(Time),
    /// It has started this branch or `meanwhile`, which runs first.
    Branch(ScriptId),
    Join,
    Starved,
    OutOfFuel,
    /// Before a block.
    Held(Reached),
    End,
    StopRun,
    StopOthers,
    Restart,
    Ask(Box<Question>),
    /// It has made a copy, which may have scripts to start.
    Copied,
    /// It has removed this body, which may have scripts to stop.
    Removed(PartRef),
    /// It has changed the place, in no time.
    Arrived,
}

impl Run {
    /// Says so if the run is to be held before the script's next block.
    ///
    /// The empty script in `spare` takes its slot while it runs, so that it and the rest of the run
    /// can be borrowed apart.
    pub(super) fn resume(
        &mut self,
        code: &Code,
        id: ScriptId,
        spare: &mut Box<Script>,
    ) -> Result<Option<Reached>, Box<Diagnostic>> {
        self.scripts.swap(id, spare);
        let pause = self.interpret(code, id, spare);
        self.journal.settle();
        let parent = spare.parent;
        let handler = spare.handler;
        self.scripts.swap(id, spare);
        match pause? {
            Pause::Until(time) => self.scripts.sleep(id, time),
            Pause::Branch(branch) => {
                self.lanes.release(self.scripts[id].lane.take());
                self.ready.push_front(id);
                self.ready.push_front(branch);
            }
            Pause::Join => self.scripts[id].wait = Wait::Branches,
            Pause::Starved => self.starved.push(id),
            Pause::OutOfFuel => self.ready.push_front(id),
            Pause::Copied => {
                self.ready.push_front(id);
                for copy in std::mem::take(&mut self.newborn) {
                    self.announce_copy(code, copy)?;
                }
            }
            Pause::Arrived => {
                self.ready.push_front(id);
                self.announce_arrival(code)?;
            }
            Pause::Removed(body) => {
                self.ready.push_front(id);
                self.stop_scripts_of(code, body);
            }
            Pause::Ask(question) => self.put_question(id, *question),
            Pause::Restart => self.restart(code),
            Pause::Held(reached) => {
                self.ready.push_front(id);
                return Ok(Some(reached));
            }
            Pause::End => {
                self.lanes.release(self.scripts[id].lane.take());
                self.scripts.remove(id);
                if let Some(handler) = handler {
                    self.events.ended(handler, self.now);
                }
                if let Some(parent) = parent {
                    self.end_branch(parent);
                }
            }
            Pause::StopRun => self.end(Outcome::Finished),
            Pause::StopOthers => self.stop_others(id),
        }
        Ok(None)
    }

    fn end_branch(&mut self, parent: ScriptId) {
        let script = &mut self.scripts[parent];
        script.branches -= 1;
        if script.branches == 0 && matches!(script.wait, Wait::Branches) {
            script.wait = Wait::Nothing;
            self.ready.push_front(parent);
        }
    }

    /// The values that the code at `address` leaves on the stack. It takes no time.
    pub(super) fn evaluate(
        &mut self,
        code: &Code,
        address: Address,
    ) -> Result<Script, Box<Diagnostic>> {
        let mut script = Script { next: address, ..Script::default() };
        let fuel = std::mem::replace(&mut self.fuel, i64::MAX);
        // A copy that an event's own arguments make is given no scripts.
        while let Pause::Copied = self.interpret(code, ScriptId::MAX, &mut script)? {
            self.newborn.clear();
        }
        self.journal.settle();
        self.fuel = fuel - (i64::MAX - self.fuel);
        Ok(script)
    }

    fn interpret(
        &mut self,
        code: &Code,
        id: ScriptId,
        script: &mut Script,
    ) -> Result<Pause, Box<Diagnostic>> {
        loop {
            self.compute(code, script);
            let address = script.next as usize;
            self.fuel -= 1;
            script.next += 1;
            match self.instruction(code, id, script, address) {
                // Looked at only after an instruction, so that however little fuel there is, the
                // run gets on.
                Ok(None) if self.fuel <= 0 => return Ok(Pause::OutOfFuel),
                Ok(None) => {}
                Ok(Some(pause)) => return Ok(pause),
                Err(fault) => {
                    let site = code.sites[script.next as usize - 1];
                    let span = if site.block.is_in_move() { Span::default() } else { site.span };
                    return Err(Box::new(Diagnostic::error(
                        script.blame(site.block),
                        span,
                        *fault,
                    )));
                }
            }
        }
    }

    /// One that [`Self::compute`] has stopped before.
    #[inline(always)]
    fn instruction(
        &mut self,
        code: &Code,
        id: ScriptId,
        script: &mut Script,
        address: usize,
    ) -> Fallible<Option<Pause>> {
        let block = || code.sites[address].block;
        match code.instructions[address] {
            // It never stops before these.
            Instruction::Constant(_)
            | Instruction::Store(_)
            | Instruction::NudgeShared(_)
            | Instruction::NudgeOwn(_)
            | Instruction::PushNudged(_)
            | Instruction::Reckon { .. }
            | Instruction::Decide { .. }
            | Instruction::Apart { .. }
            | Instruction::Jump(_)
            | Instruction::Again { .. }
            | Instruction::AgainFor { .. }
            | Instruction::BeginPass(_)
            | Instruction::BeginBar(_)
            | Instruction::EndBar
            | Instruction::Bind(_)
            | Instruction::Clear { .. }
            | Instruction::Witness(_)
            | Instruction::Explain { .. } => {}
            // And before these only if they fail.
            Instruction::Load { name, .. } => {
                return Err(Box::new(Fault::Unset { name: code.names[name as usize].0.clone() }));
            }
            Instruction::Settle(..) | Instruction::ExpectBool | Instruction::Test(_) => {
                return Err(script.pop().is_not(Takes::Bool));
            }
            Instruction::Call { function, .. } => {
                let name = code.functions[function as usize].0.clone();
                let most = thousands(limits::CALL_DEPTH);
                return Err(Box::new(Fault::CallsTooDeep { name, most }));
            }
            Instruction::Return { .. } => return Err(return_without_value(code, script)),

            Instruction::Pop => _ = script.pop(),
            Instruction::Repeat(count) => {
                script.stack.extend_from_within(script.stack.len() - usize::from(count)..);
            }
            Instruction::Member(name) => self.member(code, script, name)?,
            Instruction::StoreMember(name) => self.store_member(code, script, name)?,
            Instruction::MakeText { count, is_spaced } => {
                self.make_text(script, count, is_spaced)?;
            }
            Instruction::Slice => self.slice(script)?,
            Instruction::MakeList(count) => {
                let items = script.stack.split_off(script.stack.len() - count as usize);
                let list = self.heap.new_list(items);
                self.push_new(script, list)?;
            }
            Instruction::Index => self.index(script)?,
            Instruction::StoreIndex => self.store_index(script)?,
            Instruction::Not => {
                let truth = script.pop().truth()?;
                script.stack.push(Value::Bool(!truth));
            }
            Instruction::Negate => {
                let number = script.pop().number()?;
                script.stack.push(Value::Number(0.0 - number));
            }
            Instruction::Binary(operator) => self.binary(script, operator)?,
            Instruction::CompareOr(operator, exit) => {
                let [left, right] = script.pop_many();
                let holds = self.compare(left, operator, right)?;
                script.stack.push(if holds { right } else { Value::Bool(false) });
                script.next = if holds { script.next } else { exit };
            }
            Instruction::Poll(top) => {
                if !script.pop().truth()? {
                    script.next = top;
                    script.wait = Wait::Tick(block());
                    return Ok(Some(Pause::Until(self.now.next_tick())));
                }
            }
            Instruction::Step if self.steps_left == 0 => {
                script.next -= 1;
                return Ok(Some(Pause::Starved));
            }
            Instruction::Step => self.steps_left -= 1,
            Instruction::EndPass { top, .. } => {
                script.next = top;
                script.wait = Wait::Tick(block());
                return Ok(Some(Pause::Until(self.now.next_tick())));
            }
            Instruction::BeginRepeat(slot) => {
                let passes = Value::Count((settled(script.pop().number()?) as i64).max(0));
                *script.slot(slot) = passes;
                *script.slot(slot + 1) = passes;
            }
            Instruction::CountDown { slot, exit } => match script.slot(slot) {
                Value::Count(left @ 1..) => *left -= 1,
                _ => script.next = exit,
            },
            Instruction::BeginFor(slot) => {
                *script.slot(slot) = Value::List(self.listed(script.pop())?);
                *script.slot(slot + 1) = Value::Count(0);
            }
            Instruction::NextItem { slot, exit } => match self.next_item(script, slot) {
                Some((item, place)) => {
                    *script.slot(slot + 1) = place;
                    script.stack.push(item);
                }
                None => script.next = exit,
            },
            Instruction::Branch { slots, after, with_item } => {
                let branch =
                    self.branch(id, script, Routine { entry: script.next, slots }, with_item)?;
                script.next = after;
                return Ok(Some(Pause::Branch(branch)));
            }
            Instruction::Meanwhile { slots, after, locals, up, items } => {
                let routine = Routine { entry: script.next, slots };
                let started = self.meanwhile(script, routine, (locals, up), items)?;
                script.next = after;
                return Ok(Some(Pause::Branch(started)));
            }
            Instruction::Dispatch(index) => {
                script.next =
                    self.dispatch(code, &code.dispatches[index as usize], script.pop())?;
            }
            Instruction::EnterMove => script.caller = block(),
            Instruction::Fail(index) => return Err(Box::new(code.faults[index as usize].clone())),
            Instruction::Branching(count) => {
                self.note(block(), Self::concern(script), Event::Branched(count as usize));
            }
            Instruction::BranchingOver(slot) => {
                let count = self.heap.items(script.slot(slot).list()?).len();
                self.note(block(), Self::concern(script), Event::Branched(count));
            }
            Instruction::Join => return Ok((script.branches > 0).then_some(Pause::Join)),
            Instruction::Command(command) => {
                return self.command(code, script, command, script.blame(block()));
            }
            Instruction::Fly => return Ok(self.fly(script, block())),
            Instruction::End => return Ok(Some(Pause::End)),
            Instruction::Enter => {
                if let Some(reached) = self.stepper.enter(block()) {
                    script.next -= 1;
                    return Ok(Some(Pause::Held(reached)));
                }
            }
            Instruction::Looped(slot) => {
                if let Value::Count(passes) = *script.slot(slot) {
                    self.note(block(), Self::concern(script), Event::Looped(passes as u64));
                }
            }
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn note_change(&mut self, old: Value, new: Value) {
        let same = match (old, new) {
            (Value::Number(old), Value::Number(new)) => old == new,
            (Value::Text(old), Value::Text(new)) => self.heap.text(old) == self.heap.text(new),
            _ => old == new,
        };
        self.changed += i64::from(!same);
    }

    /// Pushes a value that may have been allocated just now.
    #[inline]
    pub(super) fn push_new(&mut self, script: &mut Script, value: Value) -> Fallible {
        script.stack.push(value);
        self.tidy_heap(script)
    }

    /// Only between instructions is every live value on a stack or in a variable.
    pub(super) fn tidy_heap(&mut self, script: &Script) -> Fallible {
        if self.heap.wants_collection() {
            let roots = self.variables.iter().chain(&script.stack).copied();
            let roots = roots.chain(self.scripts.values()).chain(self.own.values());
            let work = self.heap.collect(roots)?;
            self.spend(work);
        }
        Ok(())
    }

    pub(super) fn start_script(&mut self, routine: Routine) -> Fallible<ScriptId> {
        if self.scripts.count() >= limits::SCRIPTS {
            return Err(Box::new(Fault::TooManyScripts { most: thousands(limits::SCRIPTS) }));
        }
        Ok(self.scripts.start(routine))
    }

    fn branch(
        &mut self,
        id: ScriptId,
        script: &mut Script,
        routine: Routine,
        with_item: bool,
    ) -> Fallible<ScriptId> {
        let branch_id = self.start_script(routine)?;
        let branch = &mut self.scripts[branch_id];
        branch.parent = Some(id);
        branch.life = script.life;
        branch.caller = script.caller;
        branch.outer_calls = script.outer_calls + script.calls.len() as u32;
        if with_item {
            branch.stack[0] = script.pop();
        }
        script.branches += 1;
        Ok(branch_id)
    }

    #[inline(never)]
    fn meanwhile(
        &mut self,
        script: &mut Script,
        routine: Routine,
        (locals, up): (u32, u8),
        items: u8,
    ) -> Fallible<ScriptId> {
        let id = self.start_script(routine)?;
        self.spend(locals as usize);
        self.scripts[id].caller = script.caller;
        for slot in 0..locals {
            let place = if up == 0 { Place::Own(slot) } else { Place::Outer { up, slot } };
            self.scripts[id].stack[slot as usize] = *self.variable(script, place);
        }
        for slot in self.scripts[id].stack[locals as usize..][..items.into()].iter_mut().rev() {
            *slot = script.pop();
        }
        Ok(id)
    }
}

/// Goes back to the call that wanted one, which is the one at fault.
#[cold]
fn return_without_value(code: &Code, script: &mut Script) -> Box<Fault> {
    script.next = script.calls.last().map_or(script.next, |back| back.address);
    let Instruction::Call { function, .. } = code.instructions[script.next as usize - 1] else {
        return Value::Unset.is_not(Takes::Anything);
    };
    Box::new(Fault::GivesNoValue { name: code.functions[function as usize].0.clone() })
}
