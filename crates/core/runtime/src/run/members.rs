//! What follows a dot: parts, readings, characters' own values, and the choice of a move.

use runaway_program::table::Takes;
use runaway_program::{BlockId, Fault, Kind, KnownPart, Name, limits, nearest};

use super::scripts::Script;
use super::{Fallible, Run};
use crate::alignment::Alignment;
use crate::code::{Address, Dispatch};
use crate::value::Value;
use crate::{Code, PartRef};

/// For each body, the values of its own: each with its part and its interned name.
///
/// Those of a removed copy stay until another takes its place, so that `it.remove()` can come
/// before `score += it.points`.
#[derive(Clone, Debug, Default)]
pub(super) struct OwnValues(Vec<Vec<((u16, u32), Value)>>);

impl OwnValues {
    fn of(&mut self, owner: PartRef) -> &mut Vec<((u16, u32), Value)> {
        self.0.resize(self.0.len().max(owner.body() + 1), Vec::new());
        &mut self.0[owner.body()]
    }

    pub fn get(&self, owner: PartRef, name: u32) -> Option<Value> {
        let mut values = self.0.get(owner.body())?.iter();
        values.find(|(key, _)| *key == (owner.part, name)).map(|&(_, value)| value)
    }

    pub fn copy(&mut self, original: PartRef, copy: PartRef) {
        if !self.0.is_empty() {
            *self.of(copy) = self.of(original).clone();
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.0.iter().flatten().map(|&(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.iter_mut().flatten().map(|(_, value)| value)
    }

    pub fn rename(&mut self, alignment: &Alignment<'_>) -> Option<()> {
        for ((_, name), _) in self.0.iter_mut().flatten() {
            *name = alignment.name(*name)?;
        }
        Some(())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|values| size_of_val(&values[..]) + 40).sum()
    }
}

impl Run {
    /// Those to show, of the characters that are there. Each has its owner and its interned name.
    pub(super) fn own_values(&self) -> impl Iterator<Item = (PartRef, u32, Value)> {
        let bodies = self.own.0.iter().enumerate();
        let there = bodies.filter(|&(body, _)| self.stage.bodies()[body].exists);
        let all = there.flat_map(move |(body, values)| {
            values.iter().map(move |&((part, name), value)| {
                (self.stage.part(body, part.into()), name, value)
            })
        });
        all.filter(|&(_, name, _)| !self.code.names[name as usize].0.is_private())
    }

    /// `ada.lives`.
    pub(super) fn dotted(&self, owner: PartRef, name: u32) -> Name {
        Name::new(&format!("{}.{}", self.stage.name(owner), self.code.names[name as usize].0))
    }

    fn below(&self, code: &Code, owner: PartRef, name: u32) -> Option<PartRef> {
        let children = &code.children[code.models[self.stage.body(owner).original]][owner.part()];
        let &(_, child) = children.iter().find(|(child, _)| *child == name)?;
        Some(owner.with_part(child.into()))
    }

    /// Replaces the part or the pointer on top of the stack with what this name is of it.
    #[inline(never)]
    pub(super) fn member(&mut self, code: &Code, script: &mut Script, name: u32) -> Fallible {
        let (spelling, reading) = &code.names[name as usize];
        let owner = script.pop();
        let reading = if owner == Value::Pointer {
            let lacks = || Fault::UnknownPart {
                owner: self.brief(owner).as_str().into(),
                name: spelling.clone(),
            };
            reading.filter(|row| Kind::Pointer.fits(row.subject_takes())).ok_or_else(lacks)?
        } else {
            let part = owner.part()?;
            let own = || self.own.get(part, name).filter(|_| self.stage.remembers(part));
            let unset = || spelling.is_private().then_some(Value::Bool(false));
            if let Some(found) =
                self.below(code, part, name).map(Value::Part).or_else(own).or_else(unset)
            {
                script.stack.push(found);
                return Ok(());
            }
            let reading = reading.filter(|row| row.subject.takes() == Takes::Part);
            reading.ok_or_else(|| self.lacks(code, part, spelling))?
        };
        script.stack.push(owner);
        self.command(code, script, reading, BlockId::default()).map(drop)
    }

    #[cold]
    fn lacks(&self, code: &Code, part: PartRef, name: &Name) -> Fault {
        let body = self.stage.body(part);
        let owner = self.stage.name(part);
        if code.own_values.contains(name) {
            return match self.stage.remembers(part) {
                true => Fault::NoOwnValue { owner, name: name.clone() },
                false => Fault::Removed { name: body.name.clone() },
            };
        }
        let known = KnownPart { model: body.model.clone(), part: part.part() };
        let fault = known.lacks(owner.as_str().into(), name);
        let others = known.member_names().chain(code.own_values.iter().cloned());
        match nearest(name, others).filter(|_| matches!(fault, Fault::UnknownPart { .. })) {
            Some(right) => Fault::WithNearest { fault: fault.to_string(), right },
            None => fault,
        }
    }

    #[inline(never)]
    pub(super) fn store_member(&mut self, code: &Code, script: &mut Script, name: u32) -> Fallible {
        let [owner, value] = script.pop_many();
        let owner = owner.part()?;
        if self.below(code, owner, name).is_some() {
            return Err(Box::new(Fault::CannotSet { name: code.names[name as usize].0.clone() }));
        }
        // Like a command, it does nothing to a copy that has gone.
        if !self.stage.remembers(owner) {
            return Ok(());
        }
        let values = self.own.of(owner);
        let old = match values.iter().position(|(key, _)| *key == (owner.part, name)) {
            Some(place) => std::mem::replace(&mut values[place].1, value),
            None if values.len() == limits::OWN_VALUES => {
                return Err(Box::new(Fault::TooManyValues { most: limits::OWN_VALUES }));
            }
            None => {
                values.push(((owner.part, name), value));
                Value::Unset
            }
        };
        self.note_change(old, value);
        Ok(())
    }

    /// The code that calls what `subject` has by a name.
    #[inline(never)]
    pub(super) fn dispatch(
        &self,
        code: &Code,
        call: &Dispatch,
        subject: Value,
    ) -> Fallible<Address> {
        let Value::Part(part) = subject else {
            return call.otherwise.ok_or_else(|| subject.is_not(Takes::Part));
        };
        let body = self.stage.body(part);
        let [of_body, of_limb] = call.parts[code.models[body.original]];
        let found = if part.part() == 0 { of_body } else { of_limb };
        found.or(call.otherwise).ok_or_else(|| {
            let command = call.name.to_string();
            Box::new(match of_body {
                Some(_) => {
                    Fault::OnlyTheBody { command, part: body.model.parts[part.part()].name.clone() }
                }
                None => Fault::NotForModel { command, model: body.model.name.clone() },
            })
        })
    }
}
