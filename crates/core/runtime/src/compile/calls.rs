//! Calls of commands, functions and moves.

use runaway_program::table::{
    self, ActingOp, Choice, Form, Op, Param, PartOp, PhysicsOp, ScriptOp, Takes, ValueOp,
};
use runaway_program::{
    Argument, BlockId, Call, Callee, Expr, ExprKind, Fault, KnownPart, Meaning, Method, Name,
    Scope, Span,
};

use super::Compiler;
use super::statements::LATER;
use crate::code::Instruction::{self, *};
use crate::code::{self, Address, Place};
use crate::value::Value;

/// A call, as it is used.
#[derive(Clone, Copy)]
struct Site<'c> {
    call: &'c Call,
    span: Span,
    wants_value: bool,
}

impl Compiler {
    /// Leaves a value on the stack only if one is wanted.
    pub(super) fn call(&mut self, call: &Call, span: Span, wants_value: bool, scope: &Scope<'_>) {
        let site = Site { call, span, wants_value };
        if let Some(subject) = &call.subject {
            self.value(subject, scope);
            if call.name.key() == table::row(Op::Physics(PhysicsOp::WalkTo)).name {
                self.stand_up_first(site, scope);
            }
            if !table::is_taken(&call.name)
                && !scope.declarations.methods(&call.name, None).is_empty()
            {
                return self.dispatch(site, scope);
            }
        }
        if let Some(callee) = scope.callees(call).pop() {
            let arguments = self.arguments(callee, call, scope);
            self.invoke(callee, arguments, site);
        }
    }

    /// If the character on top of the stack has been left sitting or lying by a move, calls the move
    /// that undoes that. It stays on the stack.
    fn stand_up_first(&mut self, site: Site<'_>, scope: &Scope<'_>) {
        let call = Call { name: Name::new("stand_up"), arguments: Vec::new(), ..site.call.clone() };
        if scope.declarations.methods(&call.name, None).is_empty() {
            return;
        }
        self.with_slots(1, |compiler, slot| {
            let is_down = compiler.intern(&Name::new("_is_down"));
            compiler.emit(Bind(slot));
            compiler.recall(slot, site.call);
            compiler.emit_at(site.span, Member(is_down));
            let skip = compiler.emit_at(site.span, Test(LATER));
            compiler.recall(slot, site.call);
            compiler.dispatch(Site { call: &call, wants_value: false, ..site }, scope);
            compiler.land(skip);
            compiler.recall(slot, site.call);
            // Or the monitor would take what follows to be about this character.
            compiler.emit(Clear { slot, count: 1 });
        });
    }

    /// A call whose callee depends on what is on top of the stack. The arguments are worked out
    /// once, into slots, and each callee then has code of its own that puts them in its order.
    fn dispatch(&mut self, site: Site<'_>, scope: &Scope<'_>) {
        let call = site.call;
        self.with_slots(1 + call.arguments.len() as u32, |compiler, first| {
            compiler.emit(Bind(first));
            for (slot, argument) in (first + 1..).zip(&call.arguments) {
                if !is_plain(&argument.value) {
                    compiler.value(&argument.value, scope);
                    compiler.emit(Bind(slot));
                }
            }
            compiler.recall(first, call);
            let jump = compiler.emit_at(call.name_span, Jump(LATER));

            let mut ends = Vec::new();
            let mut arm = |compiler: &mut Self, callee| {
                let start = compiler.here();
                compiler.arm(callee, first, site, scope);
                ends.push(compiler.emit(Jump(LATER)));
                start
            };
            let otherwise = Scope::row(call).map(|row| arm(compiler, row));
            let mut arms: Vec<(BlockId, Address)> = Vec::new();
            let mut parts = Vec::new();
            for model in compiler.models.clone() {
                parts.push([0, 1].map(|part| {
                    let known = KnownPart { model: model.clone(), part };
                    let method = *scope.declarations.methods(&call.name, Some(&known)).first()?;
                    let known = arms.iter().find(|(block, _)| *block == method.function.block);
                    known.map(|&(_, start)| start).or_else(|| {
                        arms.push((method.function.block, arm(compiler, Callee::Method(method))));
                        arms.last().map(|&(_, start)| start)
                    })
                }));
            }
            let dispatches = &mut compiler.code.dispatches;
            compiler.code.instructions[jump as usize] = Dispatch(dispatches.len() as u32);
            dispatches.push(code::Dispatch { name: call.name.clone(), parts, otherwise });
            for end in ends {
                compiler.land(end);
            }
            // Or a list among them would count as live until the frame ends.
            compiler.emit(Clear { slot: first, count: 1 + call.arguments.len() as u32 });
        });
    }

    fn recall(&mut self, slot: u32, call: &Call) {
        let name = self.intern(&call.name);
        self.emit(Load { place: Place::Own(slot), name });
    }

    /// Calls one callee of a dispatch, whose subject and arguments are in the slots from `first`.
    fn arm(&mut self, callee: Callee<'_>, first: u32, site: Site<'_>, scope: &Scope<'_>) {
        if let Some(fault) = misfit(callee, site) {
            self.emit_at(site.span, Fail(self.code.faults.len() as u32));
            return self.code.faults.push(fault);
        }
        self.recall(first, site.call);
        let binding = callee.bind(site.call);
        for (param, given) in &binding.slots {
            match given.map(|index| (index, &site.call.arguments[index].value)) {
                Some((index, value)) if !is_plain(value) => {
                    self.recall(first + 1 + index as u32, site.call);
                }
                given => self.argument(callee, param, given.map(|(_, value)| value), scope),
            }
        }
        self.invoke(callee, binding.slots.len(), site);
    }

    /// Follows the subject and so many arguments.
    fn invoke(&mut self, callee: Callee<'_>, arguments: usize, site: Site<'_>) {
        let operands = arguments as u32 + u32::from(site.call.subject.is_some());
        let (index, function) = match callee {
            Callee::Builtin(row) => return self.invoke_row(row, arguments, operands, site),
            Callee::Function(index, function) | Callee::Method(Method { index, function, .. }) => {
                (index, function)
            }
        };
        let index =
            if function.block.is_in_move() { self.move_index(function.block) } else { index };
        let has_bar = self.tracing.as_ref().is_some_and(|it| !it.is_open(function.block));
        if function.block.is_in_move() && !self.block.is_in_move() {
            self.emit(EnterMove);
        }
        if has_bar {
            self.emit_traced(BeginBar(operands));
        }
        let Site { span, wants_value, .. } = site;
        let is_traced = self.tracing.is_some() && !has_bar;
        self.emit_at(
            span,
            Instruction::Call {
                function: index as u32,
                arguments: operands,
                wants_value,
                is_traced,
            },
        );
        if has_bar {
            self.emit_traced(EndBar);
        }
    }

    /// The place among the code's functions that a move has, or will have.
    fn move_index(&mut self, block: BlockId) -> usize {
        let known = self.moves.iter().position(|&other| other == block);
        self.own_functions
            + known.unwrap_or_else(|| {
                self.moves.push(block);
                self.moves.len() - 1
            })
    }

    fn invoke_row(
        &mut self,
        row: &'static table::Command,
        arguments: usize,
        operands: u32,
        Site { call, span, wants_value }: Site<'_>,
    ) {
        if row.takes_time() {
            self.emit_traced(BeginBar(operands));
        }
        if row.op == Op::Script(ScriptOp::Print) && arguments > 1 {
            self.emit_at(span, MakeText { count: operands, is_spaced: true });
            self.command(row, span);
        } else if row.op == Op::Acting(ActingOp::Wear) {
            // One list of the values, and then their keywords.
            for Argument { keyword, .. } in &call.arguments {
                self.text(keyword.as_ref().map_or("", Name::as_str));
            }
            self.emit_at(span, MakeList(2 * call.arguments.len() as u32));
            self.command(row, span);
        } else {
            // `max(a, b, c)` is `max(a, max(b, c))`.
            for _ in row.params.len()..=arguments {
                self.command(row, span);
            }
        }
        if row.is_open_ended() {
            self.emit_at(span, Fly);
        }
        if row.takes_time() {
            self.emit_traced(EndBar);
        }
        if row.form != Form::Action && !wants_value {
            self.emit(Pop);
        }
    }

    pub(super) fn command(&mut self, row: &'static table::Command, span: Span) {
        let senses = &mut self.code.senses;
        senses.keys |= row.op == Op::Value(ValueOp::KeyDown);
        senses.pointer |= row.op == Op::Value(ValueOp::Pointer);
        senses.drags |= row.op == Op::Part(PartOp::Draggable);
        senses.answers |= matches!(row.op, Op::Ask(..));
        senses.steers |= row.op == Op::Physics(PhysicsOp::Steer);
        self.emit_at(span, Command(row));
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
            self.argument(callee, &param, given, scope);
        }
        binding.slots.len()
    }

    fn argument(
        &mut self,
        callee: Callee<'_>,
        param: &Param<'_>,
        given: Option<&Expr>,
        scope: &Scope<'_>,
    ) {
        if let (None, Some(default)) = (given, param.default) {
            // It sees the names that the `def` line does.
            let declarations = match callee {
                Callee::Method(Method { moves: Some(moves), .. }) => &moves.declarations,
                _ => scope.declarations,
            };
            return self.value(default, &Scope::shared(declarations));
        }
        let preset = param.preset_value();
        let value = given.unwrap_or(&preset);
        match (param.takes, &value.kind) {
            (Takes::Choice(choice), _)
                if choice != Choice::Key
                    && let Some(word) = scope.word(choice, value) =>
            {
                self.constant(Value::Count(word as i64));
            }
            (Takes::Worn, _) if let Some(word) = scope.worn_word(value) => self.text(word),
            (Takes::Place, ExprKind::Name(name)) if scope.place(value).is_some() => {
                self.value(&Expr::text(name.as_str()), scope);
            }
            (Takes::Model, ExprKind::Name(name)) => {
                let name = self.intern(name);
                self.constant(Value::AnyOf(name));
            }
            (Takes::Variable, ExprKind::Name(name))
                if let Meaning::Variable(index) = scope.meaning(name) =>
            {
                self.constant(Value::Variable((self.first_variable + index) as u32));
            }
            // A character's own value is named by a list of its owner and its name.
            (Takes::Variable, ExprKind::Member(base, names))
                if let Some((last, before)) = names.split_last() =>
            {
                self.members(base, before, value.span, scope);
                let name = self.intern(last);
                self.constant(Value::Name(name));
                self.emit(MakeList(2));
            }
            _ => self.value(value, scope),
        }
    }
}

/// Whether it takes no working out. It may be a word, such as `red`, for only one of the callees.
fn is_plain(value: &Expr) -> bool {
    use ExprKind::{Bool, Name, Number, Text};
    matches!(value.kind, Name(_) | Number(_) | Text(_) | Bool(_))
}

/// Why a call cannot go to this callee. The checks only make sure that it can go to one.
fn misfit(callee: Callee<'_>, Site { call, wants_value, .. }: Site<'_>) -> Option<Fault> {
    let name = call.name.clone();
    let binding = callee.bind(call);
    match callee {
        _ if !binding.left_over.is_empty() => {
            Some(Fault::TooManyArguments { name, most: binding.slots.len() })
        }
        _ if let Some(param) = binding.missing() => {
            Some(Fault::MissingArgument { name, param: param.to_owned() })
        }
        Callee::Method(method) => method.moves?.fault(method.index),
        Callee::Builtin(row) if wants_value && row.form == Form::Action => {
            Some(Fault::GivesNoValue { name })
        }
        Callee::Builtin(_) | Callee::Function(..) => None,
    }
}
