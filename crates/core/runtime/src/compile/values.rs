use runaway_program::table::{self, Subject};
use runaway_program::{
    Expr, ExprKind, Kind, KnownPart, Meaning, Name, Operator, Precedence, Scope, Span, Unary,
};

use super::Compiler;
use super::shortcuts::as_sum;
use super::statements::LATER;
use crate::PartRef;
use crate::code::Instruction::*;
use crate::code::Place;
use crate::value::Value;

impl Compiler {
    pub(super) fn constant(&mut self, value: Value) {
        self.code.constants.push(value);
        self.emit(Constant(self.code.constants.len() as u32 - 1));
    }

    pub(super) fn text(&mut self, text: &str) {
        let text = self.code.heap.constant(text);
        self.constant(text);
    }

    pub(super) fn place(&self, meaning: Meaning) -> Option<Place> {
        let (frame, slot) = match meaning {
            Meaning::Variable(index) => {
                return Some(Place::Shared((self.first_variable + index) as u32));
            }
            Meaning::Local(index) => (0, index as u32),
            Meaning::Loop(index) => self.loop_variables[index],
            Meaning::Character(_) | Meaning::Builtin(_) | Meaning::Unknown => return None,
        };
        Some(match self.frames.len() - 1 - frame {
            0 => Place::Own(slot),
            up => Place::Outer { up: up as u8, slot },
        })
    }

    /// Returns whether it is a variable.
    pub(super) fn load(&mut self, meaning: Meaning, name: &Name, span: Span) -> bool {
        let Some(place) = self.place(meaning) else { return false };
        let name = self.intern(name);
        self.emit_at(span, Load { place, name });
        true
    }

    /// Code that leaves the value of `expr` on the stack.
    pub(super) fn value(&mut self, expr: &Expr, scope: &Scope<'_>) {
        self.with_shortcut(as_sum(expr), None, scope, |compiler| compiler.bare_value(expr, scope));
        if let Some(slot) = self.witness_slot(expr) {
            self.emit(Witness(slot));
        }
    }

    pub(super) fn witness_slot(&self, expr: &Expr) -> Option<u32> {
        self.witnesses.iter().find(|(term, _)| std::ptr::eq(*term, expr)).map(|&(_, slot)| slot)
    }

    fn bare_value(&mut self, expr: &Expr, scope: &Scope<'_>) {
        let last = match &expr.kind {
            ExprKind::Empty => return self.constant(Value::Unset),
            ExprKind::Number(number) => return self.constant(Value::Number(*number)),
            ExprKind::Bool(truth) => return self.constant(Value::Bool(*truth)),
            ExprKind::Text(text) => return self.text(text),
            ExprKind::Member(base, names) => return self.members(base, names, expr.span, scope),
            ExprKind::Call(call) => return self.call(call, expr.span, true, scope),
            ExprKind::Chain(first, rest) => return self.chain(expr, first, rest, scope),
            ExprKind::Name(name) => match scope.meaning(name) {
                Meaning::Builtin(reading) => return self.command(reading, expr.span),
                meaning if self.load(meaning, name, expr.span) => return,
                _ => return self.members(expr, &[], expr.span, scope),
            },
            ExprKind::Slice(slice) => {
                for piece in [Some(&slice.whole), slice.from.as_ref(), slice.to.as_ref()] {
                    self.value(piece.unwrap_or(&Expr::EMPTY), scope);
                }
                self.emit_at(expr.span, Slice);
                return;
            }
            ExprKind::Format(pieces) => MakeText { count: pieces.len() as u32, is_spaced: false },
            ExprKind::List(items) => MakeList(items.len() as u32),
            ExprKind::Index(_) => Index,
            ExprKind::Unary(Unary::Not, _) => Not,
            ExprKind::Unary(Unary::Negate, _) => Negate,
        };
        for child in expr.children() {
            self.value(child, scope);
        }
        self.emit_at(expr.span, last);
    }

    /// As much of the path as leads from a character to its parts is followed here, once.
    pub(super) fn members(
        &mut self,
        base: &Expr,
        mut names: &[Name],
        span: Span,
        scope: &Scope<'_>,
    ) {
        match base.as_name().map(|name| scope.meaning(name)) {
            Some(Meaning::Character(body)) => {
                let mut known = KnownPart::body(&self.code.stage.bodies()[body].model);
                while let [name, rest @ ..] = names
                    && let Some(below) = known.find(name)
                {
                    known = below;
                    names = rest;
                }
                self.constant(Value::Part(PartRef::new(body, known.part)));
            }
            Some(Meaning::Unknown) => self.constant(Value::Unset),
            _ => self.value(base, scope),
        }
        // A move means a reading even where the program has given something a value of that name.
        if let [name] = names
            && self.block.is_in_move()
            && let Kind::Part(known) = scope.kind(base)
            && known.is_none_or(|it| it.find(name).is_none())
            && scope.declarations.own_value(name).is_none()
            && let Some(row) = table::reading(name, true)
            && matches!(row.subject, Subject::BodyOf(_))
        {
            return self.command(row, span);
        }
        for name in names {
            let name = self.intern(name);
            self.emit_at(span, Member(name));
        }
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &[(Operator, Expr)], scope: &Scope<'_>) {
        let mut ends = Vec::new();
        self.value(first, scope);
        if whole.precedence() == Precedence::Power {
            for (_, exponent) in rest {
                self.value(exponent, scope);
            }
            for &(operator, _) in rest {
                self.emit_at(whole.span, Binary(operator));
            }
            return;
        }
        for (index, (operator, operand)) in rest.iter().enumerate() {
            let is_logic = matches!(operator, Operator::And | Operator::Or);
            if is_logic {
                ends.push(self.emit_at(whole.span, Settle(*operator == Operator::Or, LATER)));
            }
            self.value(operand, scope);
            if whole.precedence() == Precedence::Comparison && index + 1 < rest.len() {
                ends.push(self.emit_at(whole.span, CompareOr(*operator, LATER)));
            } else {
                self.emit_at(whole.span, if is_logic { ExpectBool } else { Binary(*operator) });
            }
        }
        for jump in ends {
            self.land(jump);
        }
    }
}
