//! The scripts and branches of a run.

use runaway_program::BlockId;

use super::bars::{Begun, first_part};
use super::sleepers::Sleepers;
use crate::code::{Address, LAST_END, Routine};
use crate::value::Value;
use crate::{Code, PartRef, Time};

pub type ScriptId = u32;

/// What is needed to go back from a function.
#[derive(Clone, Copy, Debug)]
pub struct Return {
    pub address: Address,
    pub base: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Wait {
    /// The slot is free.
    #[default]
    Gone,
    /// Running, or ready to.
    Nothing,
    Branches,
    /// For the next tick, in this block.
    Tick(BlockId),
    /// For the answer to a question.
    Answer,
    /// In one leg of a flight.
    Flight(PartRef),
    /// In a command or a `wait`.
    Command {
        start: Time,
        end: Time,
        subject: Option<PartRef>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub next: Address,
    /// Where the current frame starts in `stack`.
    pub base: u32,
    pub stack: Vec<Value>,
    pub calls: Vec<Return>,
    /// The calls that were open when this branch started.
    pub outer_calls: u32,
    /// The script that this is a branch of. It cannot end or call while its branches run, so they
    /// can use its frame.
    pub parent: Option<ScriptId>,
    pub branches: u32,
    pub handler: Option<u32>,
    /// The copy that it runs for, and stops with.
    pub life: Option<PartRef>,
    /// The block of the program that called the latest ready-made move.
    pub caller: BlockId,
    pub wait: Wait,
    /// The lane of its last bar, which it keeps for its next.
    pub(super) lane: Option<u32>,
    /// Its bars that are under way, outermost first.
    pub(super) bars: Vec<Begun>,
}

impl Script {
    /// The block of the program that is to be told of what happens in `block`.
    #[inline]
    pub fn blame(&self, block: BlockId) -> BlockId {
        if block.is_in_move() { self.caller } else { block }
    }

    /// The compiler never pops more than it pushed.
    #[inline]
    pub fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or(Value::Unset)
    }

    #[inline]
    pub fn pop_many<const N: usize>(&mut self) -> [Value; N] {
        let mut values = [Value::Unset; N];
        for value in values.iter_mut().rev() {
            *value = self.pop();
        }
        values
    }

    /// The top value, if it is `true` or `false`.
    #[inline(always)]
    pub fn truth(&self) -> Option<bool> {
        if let Some(&Value::Bool(truth)) = self.stack.last() { Some(truth) } else { None }
    }

    #[inline(always)]
    pub fn slot(&mut self, slot: u32) -> &mut Value {
        &mut self.stack[(self.base + slot) as usize]
    }

    #[inline(always)]
    pub fn slots(&mut self, first: u32, count: u32) -> &mut [Value] {
        &mut self.stack[(self.base + first) as usize..][..count as usize]
    }
}

/// A block that a script is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Activity {
    pub block: BlockId,
    /// The share of a command's time that has gone. `None` for a block that has no set length.
    pub progress: Option<f32>,
    /// A part of the character that it concerns.
    pub about: Option<PartRef>,
}

#[derive(Clone, Debug, Default)]
pub struct Scripts {
    #[expect(
        clippy::vec_box,
        reason = "a script leaves its slot each time that it runs, and a box is quick to move"
    )]
    slots: Vec<Box<Script>>,
    free: Vec<ScriptId>,
    sleepers: Sleepers,
}

impl std::ops::Index<ScriptId> for Scripts {
    type Output = Script;

    fn index(&self, id: ScriptId) -> &Script {
        &self.slots[id as usize]
    }
}

impl std::ops::IndexMut<ScriptId> for Scripts {
    fn index_mut(&mut self, id: ScriptId) -> &mut Script {
        &mut self.slots[id as usize]
    }
}

impl Scripts {
    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Reuses an ended script's buffers where it can.
    pub fn start(&mut self, routine: Routine) -> ScriptId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Box::default());
            self.slots.len() as ScriptId - 1
        });
        let script = &mut self[id];
        script.stack.resize(routine.slots as usize, Value::Unset);
        script.next = routine.entry;
        script.wait = Wait::Nothing;
        id
    }

    /// Exchanges a script for `other`.
    #[inline]
    pub fn swap(&mut self, id: ScriptId, other: &mut Box<Script>) {
        std::mem::swap(&mut self.slots[id as usize], other);
    }

    pub fn remove(&mut self, id: ScriptId) {
        let Script {
            next: _,
            base,
            stack,
            calls,
            outer_calls,
            parent,
            branches,
            handler,
            life,
            caller: _,
            wait,
            lane,
            bars: _,
        } = &mut self[id];
        stack.clear();
        calls.clear();
        *base = 0;
        *outer_calls = 0;
        *branches = 0;
        *parent = None;
        *handler = None;
        *life = None;
        *lane = None;
        *wait = Wait::Gone;
        self.free.push(id);
    }

    /// Removes every script but `kept` and those that it is a branch of, and returns the handler
    /// that those run for.
    pub fn keep_only(
        &mut self,
        kept: ScriptId,
        parent: Option<ScriptId>,
        mut stopping: impl FnMut(&mut Script),
    ) -> Option<u32> {
        let mut spared = vec![false; self.slots.len()];
        spared[kept as usize] = true;
        let mut next = parent;
        let mut handler = None;
        while let Some(id) = next {
            spared[id as usize] = true;
            self[id].branches = 1;
            next = self[id].parent;
            handler = self[id].handler;
        }
        for id in 0..self.slots.len() as ScriptId {
            if !spared[id as usize] && !matches!(self[id].wait, Wait::Gone) {
                stopping(&mut self[id]);
                self.remove(id);
            }
        }
        self.sleepers = Sleepers::default();
        handler
    }

    /// For after scripts have been removed from among others.
    pub fn forget_gone_sleepers(&mut self) {
        let slots = &self.slots;
        self.sleepers.retain(|id| !matches!(slots[id as usize].wait, Wait::Gone));
    }

    pub fn sleep(&mut self, id: ScriptId, until: Time) {
        self.sleepers.push(id, until);
    }

    pub fn next_waking(&self) -> Time {
        self.sleepers.next_waking()
    }

    /// The next script that is due, with the subject of its command if it was in one.
    pub fn wake(&mut self, now: Time) -> Option<(ScriptId, Option<PartRef>)> {
        let id = self.sleepers.pop(now)?;
        Some(match std::mem::replace(&mut self[id].wait, Wait::Nothing) {
            Wait::Command { subject, .. } => (id, subject),
            Wait::Flight(body) => (id, Some(body)),
            _ => (id, None),
        })
    }

    pub fn all(&self) -> impl Iterator<Item = (ScriptId, &Script)> {
        (0..)
            .zip(self.slots.iter().map(Box::as_ref))
            .filter(|(_, script)| !matches!(script.wait, Wait::Gone))
    }

    /// With the slots that are free.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Script> {
        self.slots.iter_mut().map(Box::as_mut)
    }

    pub fn into_all(self) -> impl Iterator<Item = Box<Script>> {
        self.slots.into_iter()
    }

    pub fn bytes(&self) -> usize {
        // Each buffer is an allocation of its own, with some waste.
        let held = |script: &Script| {
            size_of_val(&script.stack[..])
                + size_of_val(&script.calls[..])
                + size_of_val(&script.bars[..])
                + size_of::<Script>()
                + 40
        };
        size_of_val(&self.slots[..])
            + self.slots.iter().map(|script| held(script)).sum::<usize>()
            + 4 * self.free.len()
            + self.sleepers.bytes()
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.slots.iter().flat_map(|script| script.stack.iter().copied())
    }

    /// While a run `is_held` before a block, the scripts that are waiting for their turn are in no
    /// block yet.
    pub fn activities<'a>(
        &'a self,
        code: &'a Code,
        now: Time,
        is_held: bool,
    ) -> impl Iterator<Item = Activity> + 'a {
        self.slots.iter().flat_map(move |script| {
            // A call concerns the character that it was given first.
            let given =
                |base: u32| script.stack.get(base as usize..=base as usize).and_then(first_part);
            let at = move |address: Address, base: u32| Activity {
                block: code.sites[address as usize].block,
                progress: None,
                about: given(base),
            };
            let innermost = match script.wait {
                Wait::Gone => None,
                Wait::Nothing => (!is_held).then(|| at(script.next, script.base)),
                Wait::Branches | Wait::Answer => Some(at(script.next - 1, script.base)),
                Wait::Tick(block) => {
                    Some(Activity { block, progress: None, about: given(script.base) })
                }
                Wait::Flight(body) => {
                    Some(Activity { about: Some(body), ..at(script.next, script.base) })
                }
                Wait::Command { start, end, subject } => Some(Activity {
                    progress: Some(now.share(start, end) as f32),
                    about: subject,
                    ..at(script.next - 1, script.base)
                }),
            };
            let inner_bases =
                script.calls.iter().skip(1).map(|call| call.base).chain([script.base]);
            script
                .calls
                .iter()
                .zip(inner_bases)
                .map(move |(call, base)| at(call.address - 1, base))
                .chain(innermost.filter(|_| script.next > LAST_END))
        })
    }
}
