use runaway_program::table::{Choice, Op, PartOp, Takes, ValueOp};
use runaway_program::{
    Call, Callee, Expr, ExprKind, Meaning, Name, Operator, Precedence, Scope, Span, Unary,
};

use super::Compiler;
use super::shortcuts::as_sum;
use super::statements::LATER;
use crate::PartRef;
use crate::code::Instruction::{self, *};
use crate::code::Place;
use crate::value::Value;

impl Compiler {
    fn constant(&mut self, value: Value) {
        self.code.constants.push(value);
        self.emit(Constant(self.code.constants.len() as u32 - 1));
    }

    pub(super) fn place(&self, meaning: Meaning) -> Option<Place> {
        let (frame, slot) = match meaning {
            Meaning::Variable(index) => return Some(Place::Shared(index as u32)),
            Meaning::Local(index) => (0, index as u32),
            Meaning::Loop(index) => self.loop_variables[index],
            Meaning::Character(_) | Meaning::Builtin(_) | Meaning::Unknown => return None,
        };
        Some(match self.frames.len() - 1 - frame {
            0 => Place::Own(slot),
            up => Place::Outer { up: up as u8, slot },
        })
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
            ExprKind::Text(text) => {
                let text = self.code.heap.constant(text);
                return self.constant(text);
            }
            ExprKind::Member(base, names) => return self.members(base, names, expr.span, scope),
            ExprKind::Call(call) => return self.call(call, expr.span, true, scope),
            ExprKind::Chain(first, rest) => return self.chain(expr, first, rest, scope),
            ExprKind::Name(name) => match (scope.meaning(name), self.place(scope.meaning(name))) {
                (_, Some(place)) => Load { place, name: self.intern(name) },
                (Meaning::Builtin(reading), _) => Command(reading),
                _ => return self.members(expr, &[], expr.span, scope),
            },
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
    fn members(&mut self, base: &Expr, mut names: &[Name], span: Span, scope: &Scope<'_>) {
        match base.as_name().map(|name| scope.meaning(name)) {
            Some(Meaning::Character(body)) => {
                let mut part = 0;
                while let [name, rest @ ..] = names
                    && let Some(child) = self.code.stage.bodies()[body].model.child(part, name)
                {
                    part = child;
                    names = rest;
                }
                self.constant(Value::Part(PartRef::new(body, part)));
            }
            Some(Meaning::Unknown) => self.constant(Value::Unset),
            _ => self.value(base, scope),
        }
        for name in names {
            let name = self.intern(name);
            self.emit_at(span, Member(name));
        }
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &[(Operator, Expr)], scope: &Scope<'_>) {
        let mut ends = Vec::new();
        self.value(first, scope);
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

    pub(super) fn call(&mut self, call: &Call, span: Span, wants_value: bool, scope: &Scope<'_>) {
        let Some(callee) = scope.callee(call) else { return };
        if let Some(subject) = &call.subject {
            self.value(subject, scope);
        }
        let arguments = self.arguments(callee, call, scope);
        let (instruction, times): (Instruction, _) = match callee {
            Callee::Builtin(command) => (Command(command), 1 + arguments - command.params.len()),
            Callee::Function(index, _) => (
                Instruction::Call {
                    function: index as u32,
                    arguments: arguments as u32,
                    wants_value,
                },
                1,
            ),
        };
        let has_bar = match callee {
            Callee::Builtin(command) => {
                self.code.polls_keys |= command.op == Op::Value(ValueOp::KeyDown);
                command.takes_time()
            }
            Callee::Function(_, function) => {
                self.closed.as_ref().is_some_and(|closed| closed.contains(&function.block))
            }
        };
        if has_bar {
            self.emit_traced(BeginBar(arguments as u32 + u32::from(call.subject.is_some())));
        }
        // `max(a, b, c)` is `max(a, max(b, c))`.
        for _ in 0..times {
            self.emit_at(span, instruction);
        }
        if matches!(
            instruction,
            Command(command)
                if matches!(command.op, Op::Part(PartOp::Drop) | Op::Part(PartOp::Throw))
        ) {
            self.emit_at(span, Fly);
        }
        if has_bar {
            self.emit_traced(EndBar);
        }
    }

    /// Pushes a value for each parameter, and returns how many.
    pub(super) fn arguments(
        &mut self,
        callee: Callee<'_>,
        call: &Call,
        scope: &Scope<'_>,
    ) -> usize {
        let binding = callee.bind(call);
        for (param, given) in binding.values(&call.arguments) {
            let preset = param.preset_value();
            let value = given.unwrap_or(&preset);
            match (param.takes, value.as_name()) {
                (Takes::Choice(choice), _)
                    if choice != Choice::Key
                        && let Some(word) = scope.word(choice, value) =>
                {
                    self.constant(Value::Count(word as i64));
                }
                (Takes::Model, Some(name)) => {
                    let name = self.intern(name);
                    self.constant(Value::AnyOf(name));
                }
                (Takes::Variable, Some(name))
                    if let Meaning::Variable(index) = scope.meaning(name) =>
                {
                    self.constant(Value::Count(index as i64));
                }
                _ => self.value(value, scope),
            }
        }
        binding.slots.len()
    }
}
