//! The tight loop for the instructions that only move values about, reckon with numbers, jump and
//! call. They are most of any program.
//!
//! It does only what cannot fail or hold the run. Anything else it leaves just as it was, for
//! [`interpret`](super::interpret).

use runaway_program::{BlockId, Operator, limits};

use super::Run;
use super::halt::Stepper;
use super::operators::{numbers_hold, reckon};
use super::scripts::{Return, Script, ScriptId};
use crate::code::{Address, Instruction, Nudge, Operand, Place, Sum, Target, compares_numbers};
use crate::number::sum;
use crate::value::Value;
use crate::{Code, Seen};

impl Run {
    /// Stops before the first instruction that it cannot carry out, or once the fuel is used up.
    #[inline(never)]
    pub(super) fn compute(&mut self, code: &Code, script: &mut Script) {
        // In locals, these can stay in registers.
        let mut next = script.next;
        let mut fuel = self.fuel;
        let mut all_ran = std::mem::take(&mut self.ran);
        let instructions = &code.instructions[..];
        let ran = &mut all_ran[..instructions.len()];
        loop {
            ran[next as usize] = true;
            let after = next + 1;
            let Some(then) = (match instructions[next as usize] {
                Instruction::Enter => self.stepper.pass_freely(true).then_some(after),
                // Every loop and every call takes a step, so only steps watch the fuel.
                Instruction::Step => self.take_step(fuel, false).then_some(after),
                Instruction::Again { slot, body, is_traced } => Some(match script.slot(slot) {
                    Value::Count(left @ 1..) if self.take_step(fuel, is_traced) => {
                        *left -= 1;
                        fuel -= 1;
                        body
                    }
                    _ => after,
                }),
                Instruction::AgainFor { slot, body, is_traced } => {
                    Some(match self.next_item(script, slot) {
                        Some((item, place)) if self.take_step(fuel, is_traced) => {
                            *script.slot(slot + 1) = place;
                            *script.slot(slot + 2) = item;
                            fuel -= 2;
                            body
                        }
                        _ => after,
                    })
                }
                Instruction::NudgeShared(nudge) => {
                    let variable = &mut self.variables[usize::from(nudge.index)];
                    Some(after + apply(nudge, variable, &mut self.stepper, &mut self.changed))
                }
                Instruction::NudgeOwn(nudge) => {
                    let variable = script.slot(nudge.index.into());
                    Some(after + apply(nudge, variable, &mut self.stepper, &mut self.changed))
                }
                Instruction::PushNudged(Nudge { skips, index, by, .. }) => {
                    Some(match *script.slot(index.into()) {
                        Value::Number(number) => {
                            script.stack.push(Value::Number(sum(number, by.into())));
                            after + Address::from(skips)
                        }
                        _ => after,
                    })
                }
                Instruction::Reckon { is_block, skips, ref sum, into } => {
                    let numbers = self.numbers(code, script, sum);
                    let result = numbers.and_then(|[a, b]| reckon(a, sum.operator, b));
                    Some(match result.filter(|_| self.stepper.pass_freely(is_block)) {
                        Some(result) => {
                            self.deliver(script, result, into);
                            fuel -= 2;
                            after + Address::from(skips)
                        }
                        None => after,
                    })
                }
                Instruction::Decide { is_block, skips, ref sum, exit } => {
                    let numbers = self.numbers(code, script, sum);
                    Some(match numbers.filter(|_| self.stepper.pass_freely(is_block)) {
                        Some([left, right]) => {
                            let holds = numbers_hold(left, sum.operator, right);
                            if is_block {
                                let block = code.sites[next as usize].block;
                                self.explain_numbers(script, block, (sum, [left, right]), holds);
                            }
                            fuel -= 4;
                            if holds { after + Address::from(skips) } else { exit }
                        }
                        None => after,
                    })
                }
                Instruction::Apart { is_block, things, exit } => {
                    let block = code.sites[next as usize].block;
                    fuel -= 4;
                    let is_false = self.rule_out_touching(code, script, things, (block, is_block));
                    Some(if is_false { exit } else { after })
                }
                Instruction::Constant(index) => {
                    script.stack.push(code.constants[index as usize]);
                    Some(after)
                }
                Instruction::Load { place, .. } => match *self.variable(script, place) {
                    Value::Unset => None,
                    // Copied whole, a number that has only just been written would stall.
                    Value::Number(number) => {
                        script.stack.push(Value::Number(number));
                        Some(after)
                    }
                    value => {
                        script.stack.push(value);
                        Some(after)
                    }
                },
                Instruction::Store(place) => {
                    let value = script.pop();
                    let old = std::mem::replace(self.variable(script, place), value);
                    self.note_change(old, value);
                    Some(after)
                }
                Instruction::Bind(slot) => {
                    *script.slot(slot) = script.pop();
                    Some(after)
                }
                Instruction::Witness(slot) => {
                    *script.slot(slot) = script.stack[script.stack.len() - 1];
                    Some(after)
                }
                Instruction::Clear { slot, count } => {
                    script.slots(slot, count).fill(Value::Unset);
                    Some(after)
                }
                Instruction::Binary(operator) => combine(script, operator).then_some(after),
                Instruction::ExpectBool => script.truth().map(|_| after),
                Instruction::Settle(settling, exit) => script.truth().map(|truth| {
                    script.stack.pop_if(|_| truth != settling);
                    if truth == settling { exit } else { after }
                }),
                Instruction::Test(exit) => script.truth().map(|truth| {
                    script.stack.pop();
                    if truth { after } else { exit }
                }),
                Instruction::Jump(to) => Some(to),
                Instruction::BeginPass(slot) => {
                    script.slots(slot, 3).copy_from_slice(&self.progress());
                    Some(after)
                }
                Instruction::EndPass { slot, endless, top } => {
                    (!self.must_wait(script.slots(slot, 3), endless)).then_some(top)
                }
                Instruction::BeginBar(operands) => {
                    self.begin_bar(script, code.sites[next as usize].block, operands);
                    Some(after)
                }
                Instruction::EndBar => {
                    self.end_bar(script);
                    Some(after)
                }
                Instruction::Explain { slot, count } => {
                    let block = code.sites[next as usize].block;
                    fuel -= self.explain(script, block, slot, count) as i64;
                    Some(after)
                }
                Instruction::Call { function, arguments, is_traced, .. } => {
                    call(code, script, (function, arguments), after).map(|entry| {
                        // A function begins just as a pass of a loop does.
                        let has_begun = self.take_step(fuel, is_traced);
                        fuel -= 2;
                        if has_begun { entry + 1 + Address::from(is_traced) } else { entry }
                    })
                }
                Instruction::Return { with_value } => finish_call(code, script, with_value),
                _ => None,
            }) else {
                break;
            };
            next = then;
            fuel -= 1;
        }
        script.next = next;
        self.fuel = fuel;
        self.ran = all_ran;
    }

    /// Counts a step, and a block as begun if there is one, if both may be.
    #[inline(always)]
    fn take_step(&mut self, fuel: i64, is_block: bool) -> bool {
        let may = fuel > 0 && self.steps_left > 0 && self.stepper.pass_freely(is_block);
        if may {
            self.steps_left -= 1;
        }
        may
    }

    /// What a loop compares across a pass.
    #[inline(always)]
    fn progress(&self) -> [Value; 3] {
        [Value::Count(self.now.0), Value::Count(self.asked), Value::Count(self.changed)]
    }

    /// Whether a loop waits for the next tick, given the [progress](Self::progress) when its pass
    /// began.
    #[inline(always)]
    fn must_wait(&self, before: &[Value], is_endless: bool) -> bool {
        let &[Value::Count(time), Value::Count(asked), Value::Count(changed)] = before else {
            return false;
        };
        time == self.now.0 && (is_endless || asked != self.asked || changed == self.changed)
    }

    /// Of the `for` loop whose list is in `slot`, with the place after it.
    #[inline(always)]
    pub(super) fn next_item(&self, script: &mut Script, slot: u32) -> Option<(Value, Value)> {
        let &mut [Value::List(list), Value::Count(index)] = script.slots(slot, 2) else {
            return None;
        };
        Some((*self.heap.items(list).get(index as usize)?, Value::Count(index + 1)))
    }

    #[inline(always)]
    pub(super) fn variable<'a>(
        &'a mut self,
        script: &'a mut Script,
        place: Place,
    ) -> &'a mut Value {
        match place {
            Place::Shared(index) => &mut self.variables[index as usize],
            Place::Own(slot) => script.slot(slot),
            Place::Outer { up, slot } => {
                let owner = self.ancestor(script, up);
                self.scripts[owner].slot(slot)
            }
        }
    }

    /// The script that is `up` branches out.
    #[inline(always)]
    fn ancestor(&self, script: &Script, up: u8) -> ScriptId {
        let mut owner = script.parent.unwrap_or_default();
        for _ in 1..up {
            owner = self.scripts[owner].parent.unwrap_or_default();
        }
        owner
    }

    #[inline(always)]
    fn operand<'a>(&'a self, code: &'a Code, script: &'a Script, operand: Operand) -> &'a Value {
        let (values, index) = match operand {
            Operand::Constant(index) => (&code.constants, u32::from(index)),
            Operand::Shared(index) => (&self.variables, u32::from(index)),
            Operand::Own(slot) => (&script.stack, script.base + u32::from(slot)),
            Operand::Outer { up, slot } => {
                let owner = &self.scripts[self.ancestor(script, up)];
                (&owner.stack, owner.base + u32::from(slot))
            }
        };
        &values[index as usize]
    }

    #[inline(always)]
    fn number(&self, code: &Code, script: &Script, operand: Operand) -> Option<f64> {
        if let Value::Number(it) = *self.operand(code, script, operand) { Some(it) } else { None }
    }

    #[inline(always)]
    fn numbers(&self, code: &Code, script: &Script, sum: &Sum) -> Option<[f64; 2]> {
        Some([self.number(code, script, sum.left)?, self.number(code, script, sum.right)?])
    }

    #[inline(always)]
    fn deliver(&mut self, script: &mut Script, result: f64, into: Target) {
        let variable = match into {
            Target::Stack => return script.stack.push(Value::Number(result)),
            Target::Shared(index) => &mut self.variables[usize::from(index)],
            Target::Own(slot) => script.slot(slot.into()),
        };
        self.changed += i64::from(!matches!(*variable, Value::Number(old) if old == result));
        *variable = Value::Number(result);
    }

    /// The witnesses of such a test are those of its two numbers that are not written in it.
    #[inline(always)]
    fn explain_numbers(
        &mut self,
        script: &Script,
        block: BlockId,
        (sum, [left, right]): (&Sum, [f64; 2]),
        holds: bool,
    ) {
        self.note_test(
            script,
            (block, holds),
            #[inline(always)]
            |seen| {
                let is_left_seen = !matches!(sum.left, Operand::Constant(_));
                if is_left_seen {
                    seen[0] = Seen::Number(left);
                }
                if !matches!(sum.right, Operand::Constant(_)) {
                    seen[usize::from(is_left_seen)] = Seen::Number(right);
                }
            },
        );
    }

    /// Does all of a test that begins by asking whether two things touch, if they are far apart.
    #[inline(never)]
    fn rule_out_touching(
        &mut self,
        code: &Code,
        script: &Script,
        [own, other]: [Operand; 2],
        (block, is_block): (BlockId, bool),
    ) -> bool {
        let things = (self.operand(code, script, own), self.operand(code, script, other));
        let (&Value::Part(own), &Value::Part(other)) = things else { return false };
        if !self.stage.are_apart(own, other, self.now) || !self.stepper.pass_freely(is_block) {
            return false;
        }
        self.asked += 1;
        self.events.forget_contact(script.blame(block));
        if is_block {
            self.note_test(
                script,
                (block, false),
                #[inline(always)]
                |seen| {
                    // So it was the last time, mostly.
                    if !matches!(seen[0], Seen::Truth(false)) {
                        seen.fill(Seen::Skipped);
                        seen[0] = Seen::Truth(false);
                    }
                },
            );
        }
        true
    }
}

/// Gives how many instructions that has done the work of.
#[inline(always)]
fn apply(
    Nudge { is_block, skips, by, .. }: Nudge,
    variable: &mut Value,
    stepper: &mut Stepper,
    changed: &mut i64,
) -> Address {
    match variable {
        Value::Number(number) if stepper.pass_freely(is_block) => {
            let result = sum(*number, by.into());
            *changed += i64::from(result != *number);
            *number = result;
            skips.into()
        }
        _ => 0,
    }
}

/// Replaces the top two values with their result, if they are numbers that have one.
#[inline(always)]
fn combine(script: &mut Script, operator: Operator) -> bool {
    let [.., result, Value::Number(right)] = &mut script.stack[..] else { return false };
    let Value::Number(left) = result else { return false };
    match reckon(*left, operator, *right) {
        Some(number) => *left = number,
        None if compares_numbers(operator) => {
            *result = Value::Bool(numbers_hold(*left, operator, *right));
        }
        None => return false,
    }
    script.stack.pop();
    true
}

/// Gives the function's entry. `None` if there are too many calls under way.
#[inline(always)]
fn call(
    code: &Code,
    script: &mut Script,
    (function, arguments): (u32, u32),
    back: Address,
) -> Option<Address> {
    if script.outer_calls as usize + script.calls.len() >= limits::CALL_DEPTH {
        return None;
    }
    let routine = code.functions[function as usize].1;
    script.calls.push(Return { address: back, base: script.base });
    script.base = script.stack.len() as u32 - arguments;
    for _ in arguments..routine.slots {
        script.stack.push(Value::Unset);
    }
    Some(routine.entry)
}

/// Gives where the caller goes on. `None` if that wants a value, and there is none.
#[inline(always)]
fn finish_call(code: &Code, script: &mut Script, with_value: bool) -> Option<Address> {
    let back = *script.calls.last()?;
    let call = &code.instructions[back.address as usize - 1];
    let wants_value = matches!(call, Instruction::Call { wants_value: true, .. });
    if wants_value && !with_value {
        return None;
    }
    let base = script.base as usize;
    if wants_value {
        match *script.stack.last()? {
            Value::Number(number) => script.stack[base] = Value::Number(number),
            value => script.stack[base] = value,
        }
    }
    script.stack.truncate(base + usize::from(wants_value));
    script.calls.pop();
    script.base = back.base;
    Some(back.address)
}
