//! A look inside a run: its variables, and where each script has got to.

use std::collections::BTreeMap;

use runaway_program::{BlockId, Name};

use super::Run;
use super::scripts::{Script, ScriptId, Wait};
use crate::code::{Address, Instruction, Owner};
use crate::value::Value;
use crate::witness::Witnesses;
use crate::{PartRef, Seen, Time};

/// Of a deeper pile of calls, only the outermost and the innermost so many are described.
const MOST_CALLS: usize = 24;

/// A script, a branch or a call that is under way.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// How many scripts, branches and calls it is inside.
    pub depth: usize,
    pub owner: Owner,
    /// The block that it has got to. `None` inside a function that is not traced.
    pub at: Option<BlockId>,
    /// Its own variables that have been set, in brief.
    pub locals: Vec<(Name, String)>,
    /// How many calls between the last level and this one are left out.
    pub skipped: usize,
}

impl Run {
    /// The shared variables that have been set, and then the characters' own values, in brief.
    pub fn variables(&self) -> impl Iterator<Item = (Name, String)> {
        let shared = self.code.variables.iter().cloned().zip(self.variables.iter().copied());
        let own = self.own_values().map(|(owner, name, value)| (self.dotted(owner, name), value));
        let set = shared.chain(own).filter(|(_, value)| *value != Value::Unset);
        set.map(|(name, value)| (name, self.quoted(value)))
    }

    /// The `while` loop that the busy script is going round without waiting, or else the block that
    /// it is in. `None` if every script is waiting.
    pub fn spinning(&self) -> Option<BlockId> {
        let script = &self.scripts[*self.starved.first().or(self.ready.front())?];
        let sites = &self.code.sites;
        let calls = script.calls.iter().take(MOST_CALLS).map(|call| (call.address - 1, call.base));
        let mut loops = Vec::new();
        for (address, base) in calls.chain([(script.next, script.base)]) {
            let later = self.code.instructions.iter().zip(sites).skip(address as usize);
            for (instruction, site) in later.rev() {
                if let Instruction::EndPass { slot, top, .. } = *instruction
                    && top <= address
                    && site.frame == sites[address as usize].frame
                    && let Value::Count(began) = script.stack[(base + slot) as usize]
                {
                    loops.push((Time(began), site.block));
                }
            }
        }
        // A loop whose pass began long ago is only waiting for one inside it.
        let spinning = loops.iter().find(|(began, _)| began.next_tick() >= self.now);
        let found = spinning.or(loops.last()).map(|&(_, block)| block);
        Some(script.blame(found.unwrap_or(sites[script.next as usize].block)))
    }

    /// Each running script, followed by its calls and then its branches, up to about `most` in all.
    pub fn levels(&self, most: usize) -> Vec<Level> {
        let mut branches: BTreeMap<Option<ScriptId>, Vec<(Address, ScriptId)>> = BTreeMap::new();
        for (id, script) in self.scripts.all() {
            let outermost = script.calls.first().map_or(script.next, |call| call.address);
            branches.entry(script.parent).or_default().push((outermost, id));
        }
        let mut below = |parent, depth| {
            let mut scripts = branches.remove(&parent).unwrap_or_default();
            scripts.sort();
            scripts.into_iter().rev().map(move |(_, id)| (id, depth))
        };
        let mut pending: Vec<_> = below(None, 0).collect();
        let mut levels = Vec::new();
        while let Some((id, depth)) = pending.pop().filter(|_| levels.len() < most) {
            let before = levels.len();
            self.describe(&self.scripts[id], depth, &mut levels);
            pending.extend(below(Some(id), depth + levels.len() - before));
        }
        levels
    }

    fn describe(&self, script: &Script, mut depth: usize, levels: &mut Vec<Level>) {
        let innermost = if matches!(script.wait, Wait::Nothing | Wait::Flight(_) | Wait::Tick(_)) {
            script.next
        } else {
            script.next - 1
        };
        let frames = script
            .calls
            .iter()
            .map(|call| (call.address - 1, call.base))
            .chain([(innermost, script.base)]);
        let left_out = 1..(script.calls.len() + 1).saturating_sub(MOST_CALLS).max(1);
        let mut is_called_openly = false;
        for (index, (address, base)) in frames.enumerate() {
            let site = self.code.sites[address as usize];
            let is_shown =
                std::mem::replace(&mut is_called_openly, site.is_traced) || site.is_traced;
            if !is_shown || left_out.contains(&index) {
                continue;
            }
            let frame = &self.code.frames[site.frame as usize];
            let copied = frame.copied.iter().flat_map(|&it| &self.code.frames[it as usize].locals);
            let locals = copied.filter(|local| local.reach.start == 0).chain(&frame.locals);
            let in_reach = locals.filter(|local| local.reach.contains(&address));
            let valued = in_reach.map(|local| (local, script.stack[(base + local.slot) as usize]));
            let set = valued.filter(|(_, value)| *value != Value::Unset);
            levels.push(Level {
                depth,
                owner: frame.owner,
                at: site.is_traced.then_some(site.block),
                locals: set
                    .map(|(local, value)| (local.name.clone(), self.quoted(value)))
                    .collect(),
                skipped: if index == left_out.end { left_out.len() } else { 0 },
            });
            depth += 1;
        }
    }

    /// In brief, with text in quotes so that `"3"` is told from `3`.
    pub(super) fn quoted(&self, value: Value) -> String {
        if matches!(value, Value::Text(_)) {
            format!("“{}”", self.brief(value))
        } else {
            self.brief(value)
        }
    }

    /// The character that a script's current call was given, if it was given one.
    #[inline]
    pub(super) fn concern(script: &Script) -> Option<PartRef> {
        if let Value::Part(part) = script.stack.get(script.base as usize)? {
            Some(*part)
        } else {
            None
        }
    }

    /// `fill` writes the test's witnesses, over those of an earlier pass.
    #[inline(always)]
    pub(super) fn note_test(
        &mut self,
        script: &Script,
        (block, result): (BlockId, bool),
        fill: impl FnOnce(&mut Witnesses),
    ) {
        let test = (block, Self::concern(script), result);
        let seen = match self.journal.tally(self.stepper.here(), test) {
            None => self.note_untallied(script, block, result),
            tallied => tallied,
        };
        seen.map(fill);
    }

    /// It looks the character up again, so that the tight loop can keep that in registers.
    #[inline(never)]
    fn note_untallied(
        &mut self,
        script: &Script,
        block: BlockId,
        result: bool,
    ) -> Option<&mut Witnesses> {
        self.journal.note_test(self.stepper.here(), (block, Self::concern(script), result))
    }

    /// Notes the test whose result is on top of the stack, and forgets the `count` witnesses from
    /// `slot` on. Returns the work that it took besides.
    #[inline(never)]
    pub(super) fn explain(
        &mut self,
        script: &mut Script,
        block: BlockId,
        slot: u32,
        count: u32,
    ) -> usize {
        let Some(result) = script.truth() else { return 0 };
        let witnesses = &script.stack[(script.base + slot) as usize..][..count as usize];
        let mut needs_words = false;
        self.note_test(script, (block, result), |all_seen| {
            for (seen, value) in all_seen.iter_mut().zip(witnesses) {
                *seen = match *value {
                    Value::Number(number) => Seen::Number(number),
                    Value::Bool(truth) => Seen::Truth(truth),
                    Value::Part(part) => Seen::Part(part),
                    other => {
                        needs_words |= !matches!(other, Value::Unset);
                        Seen::Skipped
                    }
                };
            }
        });
        let work = if needs_words { self.put_in_words(witnesses) } else { 0 };
        script.slots(slot, count).fill(Value::Unset);
        work
    }

    /// Texts and lists may change or go, so the test that was just noted keeps them as words.
    #[inline(never)]
    fn put_in_words(&mut self, witnesses: &[Value]) -> usize {
        let mut work = 0;
        for (index, &value) in witnesses.iter().enumerate() {
            if !matches!(value, Value::Unset | Value::Number(_) | Value::Bool(_) | Value::Part(_)) {
                work += 20;
                self.journal.amend_test(index, Seen::Words(self.quoted(value).into()));
            }
        }
        work
    }
}
