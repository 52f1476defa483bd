//! Carries out one script's instructions until it next needs time.

use runaway_program::{Diagnostic, Fault, Span, limits};
use runaway_words::thousands;

use super::scripts::{Return, Script, ScriptId, Wait};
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

impl Script {
    /// The compiler never pops more than it pushed.
    #[inline]
    pub(super) fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or(Value::Unset)
    }

    #[inline]
    pub(super) fn pop_many<const N: usize>(&mut self) -> [Value; N] {
        let mut values = [Value::Unset; N];
        for value in values.iter_mut().rev() {
            *value = self.pop();
        }
        values
    }

    #[inline]
    pub(super) fn slot(&mut self, slot: u32) -> &mut Value {
        &mut self.stack[(self.base + slot) as usize]
    }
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
            let (address, instruction) = self.hurry(code, script);
            self.fuel -= i64::from(address + 1 - script.next);
            script.next = address + 1;
            match self.instruction(code, id, script, (address as usize, instruction)) {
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

    /// Pushes values and enters blocks for as long as nothing fails or holds the run, and gives the
    /// instruction after.
    ///
    /// These are most of any program, and take far less time here than a turn each of the loop
    /// above would.
    #[inline(always)]
    fn hurry<'a>(&mut self, code: &'a Code, script: &mut Script) -> (Address, &'a Instruction) {
        let mut next = script.next;
        loop {
            let instruction = &code.instructions[next as usize];
            if let Instruction::Load { place, .. } = *instruction {
                match *self.variable(script, place) {
                    Value::Unset => return (next, instruction),
                    value => script.stack.push(value),
                }
            } else if let Instruction::Constant(index) = *instruction {
                script.stack.push(code.constants[index as usize]);
            } else if !(matches!(instruction, Instruction::Enter) && self.stepper.enter_freely()) {
                return (next, instruction);
            }
            next += 1;
        }
    }

    #[inline(always)]
    fn instruction(
        &mut self,
        code: &Code,
        id: ScriptId,
        script: &mut Script,
        (address, instruction): (usize, &Instruction),
    ) -> Fallible<Option<Pause>> {
        let block = || code.sites[address].block;
        match *instruction {
            // `hurry` has run every constant, and every load of a variable that is set.
            Instruction::Constant(_) => {}
            Instruction::Load { name, .. } => {
                return Err(Box::new(Fault::Unset { name: code.names[name as usize].0.clone() }));
            }
            Instruction::Store(place) => {
                let value = script.pop();
                let old = std::mem::replace(self.variable(script, place), value);
                self.note_change(old, value);
            }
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
            Instruction::Shortcut(ref shortcut) => self.take_shortcut(code, script, shortcut),
            Instruction::CompareOr(operator, exit) => {
                let [left, right] = script.pop_many();
                let holds = self.compare(left, operator, right)?;
                script.stack.push(if holds { right } else { Value::Bool(false) });
                script.next = if holds { script.next } else { exit };
            }
            Instruction::Settle(settling, exit) => {
                if script.pop().truth()? == settling {
                    script.stack.push(Value::Bool(settling));
                    script.next = exit;
                }
            }
            Instruction::ExpectBool => {
                let truth = script.pop().truth()?;
                script.stack.push(Value::Bool(truth));
            }
            Instruction::Jump(to) => script.next = to,
            Instruction::Test(exit) => {
                script.next = if script.pop().truth()? { script.next } else { exit };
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
            Instruction::BeginPass(slot) => {
                *script.slot(slot) = Value::Count(self.now.0);
                *script.slot(slot + 1) = Value::Count(self.asked);
                *script.slot(slot + 2) = Value::Count(self.changed);
            }
            Instruction::EndPass { slot, endless, top } => {
                script.next = top;
                let mut is_still = |slot, count| *script.slot(slot) == Value::Count(count);
                if is_still(slot, self.now.0)
                    && (endless
                        || !is_still(slot + 1, self.asked)
                        || is_still(slot + 2, self.changed))
                {
                    script.wait = Wait::Tick(block());
                    return Ok(Some(Pause::Until(self.now.next_tick())));
                }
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
            Instruction::Again { slot, body, is_traced } => {
                if let Value::Count(left @ 1..) = script.slot(slot)
                    && self.steps_left > 0
                    && (!is_traced || self.stepper.enter_freely())
                {
                    *left -= 1;
                    self.steps_left -= 1;
                    self.fuel -= 1;
                    script.next = body;
                }
            }
            Instruction::BeginFor(slot) => {
                *script.slot(slot) = Value::List(self.listed(script.pop())?);
                *script.slot(slot + 1) = Value::Count(0);
            }
            Instruction::NextItem { slot, exit } => {
                match (script.slot(slot).list()?, *script.slot(slot + 1)) {
                    (list, Value::Count(index))
                        if let Some(&item) = self.heap.items(list).get(index as usize) =>
                    {
                        *script.slot(slot + 1) = Value::Count(index + 1);
                        script.stack.push(item);
                    }
                    _ => script.next = exit,
                }
            }
            Instruction::Bind(slot) => *script.slot(slot) = script.pop(),
            Instruction::Clear(slot) => *script.slot(slot) = Value::Unset,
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
            Instruction::Call { function, arguments, .. } => {
                call(code, script, function, arguments)?;
            }
            Instruction::Return { with_value } => finish_call(code, script, with_value)?,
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
            Instruction::Witness(slot) => *script.slot(slot) = script.stack[script.stack.len() - 1],
            Instruction::Explain { slot, count } => self.explain(script, block(), slot, count),
            Instruction::Looped(slot) => {
                if let Value::Count(passes) = *script.slot(slot) {
                    self.note(block(), Self::concern(script), Event::Looped(passes as u64));
                }
            }
            Instruction::BeginBar(operands) => self.begin_bar(script, block(), operands),
            Instruction::EndBar => self.end_bar(script),
        }
        Ok(None)
    }

    #[inline(always)]
    fn variable<'a>(&'a mut self, script: &'a mut Script, place: Place) -> &'a mut Value {
        match place {
            Place::Shared(index) => &mut self.variables[index as usize],
            Place::Own(slot) => script.slot(slot),
            Place::Outer { up, slot } => {
                let mut owner = script.parent.unwrap_or_default();
                for _ in 1..up {
                    owner = self.scripts[owner].parent.unwrap_or_default();
                }
                self.scripts[owner].slot(slot)
            }
        }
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

#[inline(always)]
fn call(code: &Code, script: &mut Script, function: u32, arguments: u32) -> Fallible {
    let (name, routine) = &code.functions[function as usize];
    if script.outer_calls as usize + script.calls.len() >= limits::CALL_DEPTH {
        return Err(Box::new(Fault::CallsTooDeep {
            name: name.clone(),
            most: thousands(limits::CALL_DEPTH),
        }));
    }
    script.calls.push(Return { address: script.next, base: script.base });
    script.base = script.stack.len() as u32 - arguments;
    for _ in arguments..routine.slots {
        script.stack.push(Value::Unset);
    }
    script.next = routine.entry;
    Ok(())
}

#[inline(always)]
fn finish_call(code: &Code, script: &mut Script, with_value: bool) -> Fallible {
    let value = with_value.then(|| script.pop());
    script.stack.truncate(script.base as usize);
    let Some(back) = script.calls.pop() else { return Ok(()) };
    script.next = back.address;
    script.base = back.base;
    if let Instruction::Call { function, wants_value: true, .. } =
        code.instructions[back.address as usize - 1]
    {
        let name =
            || Box::new(Fault::GivesNoValue { name: code.functions[function as usize].0.clone() });
        script.stack.push(value.ok_or_else(name)?);
    }
    Ok(())
}
