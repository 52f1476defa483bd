//! Lines a program's code up with that of the same program after an edit.
//!
//! The two are walked in step, from where each script begins and along every way that it can go,
//! for as long as their instructions do the same. A run that has come only to such instructions is
//! just as a run of the new code would be, once its numbering has been put right.

use runaway_program::Name;

use crate::code::{Address, Code, Instruction, LAST_END, LAST_FLIGHT, Operand, Place, Sum, Target};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
enum Partner {
    NotReached,
    At(Address),
    /// The ways to it now lead to different instructions.
    Several,
}

pub(crate) struct Alignment<'a> {
    pub old: &'a Code,
    pub new: &'a Code,
    /// For each old instruction.
    partners: Vec<Partner>,
    /// The old instructions in whose place the new code does something else.
    pub changed: Vec<Address>,
    /// The new number of each old variable, and of each old name, that is still there.
    variables: Vec<Option<u32>>,
    names: Vec<Option<u32>>,
    /// The new number of each old text that the walk has met.
    pub texts: Vec<u32>,
    /// Pairs that have yet to be compared.
    pending: Vec<(Address, Address)>,
}

impl<'a> Alignment<'a> {
    /// `None` if their runs may differ from the very start.
    pub fn between(old: &'a Code, new: &'a Code) -> Option<Self> {
        if !begin_alike(old, new) {
            return None;
        }
        let spellings = |code: &'a Code| code.names.iter().map(|(name, _)| name);
        let mut variables = renumbering(old.variables.iter(), new.variables.iter());
        let first_hidden = new.variables.len() as u32;
        let hidden = (0..old.hidden_variables as u32).map(|index| first_hidden + index);
        let end = first_hidden + new.hidden_variables as u32;
        variables.extend(hidden.map(|index| (index < end).then_some(index)));

        let mut pending = vec![(LAST_FLIGHT, LAST_FLIGHT), (LAST_END, LAST_END)];
        pending.push((old.main.entry, new.main.entry));
        for (before, after) in old.handlers.iter().zip(&new.handlers) {
            pending.push((before.arguments, after.arguments));
            pending.push((before.routine.entry, after.routine.entry));
        }
        let mut alignment = Self {
            old,
            new,
            partners: vec![Partner::NotReached; old.instructions.len()],
            changed: Vec::new(),
            variables,
            names: renumbering(spellings(old), spellings(new)),
            texts: vec![0; old.heap.constants()],
            pending,
        };
        alignment.walk();
        Some(alignment)
    }

    pub fn address(&self, old: Address) -> Option<Address> {
        if let Partner::At(new) = self.partners[old as usize] { Some(new) } else { None }
    }

    pub fn variable(&self, old: u32) -> Option<u32> {
        self.variables[old as usize]
    }

    pub fn name(&self, old: u32) -> Option<u32> {
        self.names[old as usize]
    }

    fn walk(&mut self) {
        while let Some((old, new)) = self.pending.pop() {
            let is_same = match self.partners[old as usize] {
                Partner::NotReached => {
                    self.partners[old as usize] = Partner::At(new);
                    self.compare(old, new)
                }
                Partner::At(other) if other != new => {
                    self.partners[old as usize] = Partner::Several;
                    false
                }
                Partner::At(_) | Partner::Several => true,
            };
            if !is_same {
                self.changed.push(old);
            }
        }
    }

    /// Whether two instructions do the same. If so, those that can come next are to be compared.
    fn compare(&mut self, old: Address, new: Address) -> bool {
        let sites = [self.old.sites[old as usize], self.new.sites[new as usize]];
        let [before, after] = sites.map(|site| (site.block, site.is_traced));
        let mut own = self.old.instructions[old as usize];
        let mut other = self.new.instructions[new as usize];
        let mut jumps = Vec::new();
        let take_jump = |it: &mut Instruction| it.jump_mut().map(std::mem::take);
        jumps.extend(take_jump(&mut own).zip(take_jump(&mut other)));
        if let Some(skips) = own.skips() {
            jumps.push((old + 1 + Address::from(skips), new + 1 + Address::from(skips)));
        }
        let is_same = before == after
            && own.skips() == other.skips()
            && self.do_the_same(own, other, &mut jumps);
        if is_same {
            self.pending.extend(jumps);
            self.pending.extend(own.can_go_on().then_some((old + 1, new + 1)));
        }
        is_same
    }

    /// Adds to `jumps` those that go by way of a table.
    fn do_the_same(
        &mut self,
        old: Instruction,
        new: Instruction,
        jumps: &mut Vec<(Address, Address)>,
    ) -> bool {
        use Instruction::*;
        match (old, new) {
            (Constant(old), Constant(new)) => self.is_same_constant(old as usize, new as usize),
            (Load { place: old, .. }, Load { place: new, .. }) | (Store(old), Store(new)) => {
                match (old, new) {
                    (Place::Shared(old), Place::Shared(new)) => self.variable(old) == Some(new),
                    _ => old == new,
                }
            }
            (Member(old), Member(new)) | (StoreMember(old), StoreMember(new)) => {
                self.name(old) == Some(new)
            }
            (NudgeShared(old), NudgeShared(new)) => {
                old.by == new.by && self.variable(old.index.into()) == Some(new.index.into())
            }
            (Reckon { sum, into, .. }, Reckon { sum: new, into: onto, .. }) => {
                self.is_same_sum(sum, new) && self.is_same_target(into, onto)
            }
            (Decide { sum, .. }, Decide { sum: new, .. }) => self.is_same_sum(sum, new),
            (Apart { things: [a, b], .. }, Apart { things: [new_a, new_b], .. }) => {
                self.is_same_operand(a, new_a) && self.is_same_operand(b, new_b)
            }
            // A frame may have grown, for a block that has not run yet.
            (Branch { with_item: old, .. }, Branch { with_item: new, .. }) => old == new,
            (Meanwhile { after, locals, up, items, .. }, Meanwhile { slots, .. }) => {
                Meanwhile { slots, after, locals, up, items } == new
            }
            (
                Call { function, arguments, wants_value, is_traced },
                Call { function: other, .. },
            ) => {
                let entry = |code: &Code, function| code.functions[function as usize].1.entry;
                let (before, after) = (entry(self.old, function), entry(self.new, other));
                jumps.push((before, after));
                self.old.sites[before as usize].block == self.new.sites[after as usize].block
                    && Call { function: other, arguments, wants_value, is_traced } == new
            }
            (Dispatch(old), Dispatch(new)) => {
                let arms = |code: &'a Code, index| {
                    let call: &'a crate::code::Dispatch = &code.dispatches[index as usize];
                    call.parts.as_flattened().iter().chain([&call.otherwise])
                };
                arms(self.old, old).zip(arms(self.new, new)).all(|(old, new)| {
                    jumps.extend(old.zip(*new));
                    old.is_some() == new.is_some()
                })
            }
            _ => old == new,
        }
    }

    fn is_same_sum(&mut self, old: Sum, new: Sum) -> bool {
        old.operator == new.operator
            && self.is_same_operand(old.left, new.left)
            && self.is_same_operand(old.right, new.right)
    }

    fn is_same_operand(&mut self, old: Operand, new: Operand) -> bool {
        match (old, new) {
            (Operand::Constant(old), Operand::Constant(new)) => {
                self.is_same_constant(old.into(), new.into())
            }
            (Operand::Shared(old), Operand::Shared(new)) => {
                self.variable(old.into()) == Some(new.into())
            }
            _ => old == new,
        }
    }

    fn is_same_target(&self, old: Target, new: Target) -> bool {
        match (old, new) {
            (Target::Shared(old), Target::Shared(new)) => {
                self.variable(old.into()) == Some(new.into())
            }
            _ => old == new,
        }
    }

    fn is_same_constant(&mut self, old: usize, new: usize) -> bool {
        match (self.old.constants[old], self.new.constants[new]) {
            (Value::Text(old), Value::Text(new)) => {
                let is_same = self.old.heap.text(old) == self.new.heap.text(new);
                if is_same {
                    self.texts[old.buffer()] = new.buffer() as u32;
                }
                is_same
            }
            (old, new) => self.named(old) == Some(new),
        }
    }

    /// A value, with the new number of any variable or name in it.
    pub fn named(&self, old: Value) -> Option<Value> {
        Some(match old {
            Value::AnyOf(name) => Value::AnyOf(self.name(name)?),
            Value::Name(name) => Value::Name(self.name(name)?),
            Value::Variable(index) => Value::Variable(self.variable(index)?),
            other => other,
        })
    }
}

/// Whether they have the same scene and recordings, and wait for the same events.
fn begin_alike(old: &Code, new: &Code) -> bool {
    let events = |code: &'_ Code| -> Vec<_> {
        let word = |word: &Name| word.to_string();
        let all = code.handlers.iter();
        all.map(|it| (it.block, it.event, it.word.as_ref().map(word), it.is_named)).collect()
    };
    // Listening for these keeps a run going, which might otherwise have ended by now.
    let listens_less =
        old.senses.pointer && !new.senses.pointer || old.senses.drags && !new.senses.drags;
    old.setting == new.setting
        && old.media == new.media
        && events(old) == events(new)
        && !listens_less
}

/// For each old name, its place among the new.
fn renumbering<'a>(
    old: impl Iterator<Item = &'a Name>,
    new: impl Iterator<Item = &'a Name>,
) -> Vec<Option<u32>> {
    let mut places = std::collections::HashMap::new();
    for (name, place) in new.zip(0_u32..) {
        places.insert(name.clone(), place);
    }
    old.map(|name| places.get(name).copied()).collect()
}
