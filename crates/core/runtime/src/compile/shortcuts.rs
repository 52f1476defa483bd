//! Puts a shortcut before the instructions for simple arithmetic, and for simple tests.

use runaway_program::table::{self, Op, ValueOp};
use runaway_program::{Expr, ExprKind, Operator, Precedence, Scope};

use super::Compiler;
use super::statements::LATER;
use crate::code::{Address, Instruction, Nudge, Operand, Place, Sum, Target, compares_numbers};
use crate::value::Value;

const TOUCHING: Op = Op::Value(ValueOp::Touching);

/// Two values and the operator between them.
pub(super) type Terms<'a> = (&'a Expr, Operator, &'a Expr);

pub(super) fn as_sum(expr: &Expr) -> Option<Terms<'_>> {
    match &expr.kind {
        ExprKind::Chain(left, rest) if let [(operator, right)] = &rest[..] => {
            Some((left, *operator, right))
        }
        _ => None,
    }
}

impl Compiler {
    /// `write` emits the ordinary instructions. Those are a whole block that sets the variable
    /// `into`, or else they leave the result on the stack.
    pub(super) fn with_shortcut(
        &mut self,
        terms: Option<Terms<'_>>,
        into: Option<&Expr>,
        scope: &Scope<'_>,
        write: impl FnOnce(&mut Self),
    ) {
        let is_block = self.is_tracing && into.is_some();
        let terms = terms.filter(|(_, operator, _)| operator.precedence() > Precedence::Comparison);
        let Some((sum, into)) = terms.and_then(|terms| {
            let into = into.map_or(Some(Target::Stack), |variable| self.target(variable, scope))?;
            Some((self.sum(terms, scope)?, into))
        }) else {
            return write(self);
        };
        let address = self.emit(Instruction::Jump(LATER));
        write(self);
        let skips = self.skips(address);
        let nudge = |index, by| Nudge { is_block, skips, index, by };
        let shortcut = match (sum.left, self.whole_addend(sum), into) {
            (Operand::Shared(index), Some(by), Target::Shared(same)) if index == same => {
                Instruction::NudgeShared(nudge(index, by))
            }
            (Operand::Own(slot), Some(by), Target::Own(same)) if slot == same => {
                Instruction::NudgeOwn(nudge(slot, by))
            }
            (Operand::Own(slot), Some(by), Target::Stack) => {
                Instruction::PushNudged(nudge(slot, by))
            }
            _ => Instruction::Reckon { is_block, skips, sum, into },
        };
        self.code.instructions[address as usize] = shortcut;
    }

    /// `write` emits the ordinary instructions, from a block's beginning to its
    /// [`Instruction::Test`]. Gives the jumps that are taken if the test is false.
    pub(super) fn with_decision(
        &mut self,
        test: &Expr,
        scope: &Scope<'_>,
        write: impl FnOnce(&mut Self),
    ) -> Vec<Address> {
        let terms = as_sum(test).filter(|&(_, operator, _)| compares_numbers(operator));
        let sum = terms.and_then(|terms| self.sum(terms, scope));
        let first = if test.precedence() == Precedence::And { test.children()[0] } else { test };
        let has_call = |part: &&Expr| part.any(&mut |inner| inner.as_call().is_some());
        let may_touch =
            first.as_call().is_some_and(|it| it.name.key() == table::row(TOUCHING).name)
                && !first.children().iter().any(has_call);
        let address = self.here();
        if sum.is_some() || may_touch {
            self.emit(Instruction::Jump(address + 1));
        }
        write(self);

        let (is_block, exit) = (self.is_tracing, LATER);
        let shortcut = match sum {
            Some(sum) => {
                Some(Instruction::Decide { is_block, skips: self.skips(address), sum, exit })
            }
            None if may_touch => self
                .things_asked_about(address)
                .map(|things| Instruction::Apart { is_block, things, exit }),
            None => None,
        };
        let mut exits = vec![self.here() - 1];
        if let Some(shortcut) = shortcut {
            self.code.instructions[address as usize] = shortcut;
            exits.push(address);
        }
        exits
    }

    /// How many instructions there are after the one at `address`.
    fn skips(&self, address: Address) -> u8 {
        (self.here() - address - 1) as u8
    }

    /// If the test after `address` begins with the built-in `touching`, of two plain values.
    fn things_asked_about(&self, address: Address) -> Option<[Operand; 2]> {
        let later = self.code.instructions[address as usize + 1..].iter();
        let is_set_up =
            |it: &&Instruction| matches!(it, Instruction::Enter | Instruction::Clear { .. });
        let mut later = later.skip_while(is_set_up);
        let mut thing = || match *later.next()? {
            Instruction::Constant(index) => index.try_into().ok().map(Operand::Constant),
            Instruction::Load { place, .. } => operand_at(place),
            _ => None,
        };
        let things = [thing()?, thing()?];
        matches!(later.next()?, Instruction::Command(row) if row.op == TOUCHING).then_some(things)
    }

    /// The whole number that `sum` adds to its left side, if that is all that it does.
    fn whole_addend(&self, sum: Sum) -> Option<i32> {
        let Operand::Constant(index) = sum.right else { return None };
        let number = self.code.constants[usize::from(index)].number().ok()?;
        let by = match sum.operator {
            Operator::Add => number,
            Operator::Subtract => -number,
            _ => return None,
        };
        // 0 has two signs, and an integer only one.
        Some(by as i32).filter(|&whole| f64::from(whole) == by && whole != 0)
    }

    fn sum(&mut self, (left, operator, right): Terms<'_>, scope: &Scope<'_>) -> Option<Sum> {
        Some(Sum { left: self.operand(left, scope)?, operator, right: self.operand(right, scope)? })
    }

    fn target(&mut self, variable: &Expr, scope: &Scope<'_>) -> Option<Target> {
        match self.operand(variable, scope)? {
            Operand::Shared(index) => Some(Target::Shared(index)),
            Operand::Own(slot) => Some(Target::Own(slot)),
            Operand::Constant(_) | Operand::Outer { .. } => None,
        }
    }

    fn operand(&mut self, expr: &Expr, scope: &Scope<'_>) -> Option<Operand> {
        if let ExprKind::Number(number) = expr.kind {
            let index = self.code.constants.len().try_into().ok()?;
            self.code.constants.push(Value::Number(number));
            return Some(Operand::Constant(index));
        }
        let place = self.place(scope.meaning(expr.as_name()?))?;
        // A shortcut would skip the instruction that keeps its value for the monitor.
        operand_at(place).filter(|_| self.witness_slot(expr).is_none())
    }
}

fn operand_at(place: Place) -> Option<Operand> {
    Some(match place {
        Place::Shared(index) => Operand::Shared(index.try_into().ok()?),
        Place::Own(slot) => Operand::Own(slot.try_into().ok()?),
        Place::Outer { up, slot } => Operand::Outer { up, slot: slot.try_into().ok()? },
    })
}
