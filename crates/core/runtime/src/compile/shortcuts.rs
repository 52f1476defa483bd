//! Puts a [`Shortcut`] before the instructions for simple arithmetic.

use runaway_program::{Expr, ExprKind, Operator, Scope};

use super::Compiler;
use crate::code::{Instruction, Operand, Place, Shortcut};
use crate::value::Value;

/// Two values and the operator between them.
pub(super) type Sum<'a> = (&'a Expr, Operator, &'a Expr);

pub(super) fn as_sum(expr: &Expr) -> Option<Sum<'_>> {
    match &expr.kind {
        ExprKind::Chain(left, rest) if let [(operator, right)] = &rest[..] => {
            Some((left, *operator, right))
        }
        _ => None,
    }
}

impl Compiler {
    /// `write` emits the ordinary instructions, which leave the result in the variable `into` or
    /// else on the stack.
    pub(super) fn with_shortcut(
        &mut self,
        sum: Option<Sum<'_>>,
        into: Option<&Expr>,
        scope: &Scope<'_>,
        write: impl FnOnce(&mut Self),
    ) {
        let Some(shortcut) = sum.and_then(|sum| self.shortcut(sum, into, scope)) else {
            return write(self);
        };
        let address = self.emit(Instruction::Shortcut(shortcut));
        write(self);
        let skips = (self.here() - address - 1) as u8;
        self.code.instructions[address as usize] =
            Instruction::Shortcut(Shortcut { skips, ..shortcut });
    }

    fn shortcut(
        &mut self,
        (left, operator, right): Sum<'_>,
        into: Option<&Expr>,
        scope: &Scope<'_>,
    ) -> Option<Shortcut> {
        if matches!(operator, Operator::And | Operator::Or) {
            return None;
        }
        let into = match into {
            Some(variable) => Some(self.operand(variable, scope)?),
            None => None,
        };
        Some(Shortcut {
            left: self.operand(left, scope)?,
            operator,
            right: self.operand(right, scope)?,
            into,
            skips: 0,
        })
    }

    fn operand(&mut self, expr: &Expr, scope: &Scope<'_>) -> Option<Operand> {
        if let ExprKind::Number(number) = expr.kind {
            let index = self.code.constants.len().try_into().ok()?;
            self.code.constants.push(Value::Number(number));
            return Some(Operand::Constant(index));
        }
        match self.place(scope.meaning(expr.as_name()?))? {
            // A shortcut would skip the instruction that keeps its value for the monitor.
            _ if self.witness_slot(expr).is_some() => None,
            Place::Shared(index) => index.try_into().ok().map(Operand::Shared),
            Place::Own(slot) => slot.try_into().ok().map(Operand::Own),
            Place::Outer { .. } => None,
        }
    }
}
