use super::Checker;
use super::usage::first_text;
use crate::table::{
    self, ActingOp, Channel, Choice, Command, Op, PairOp, Param, PartOp, ScriptOp, Takes, ValueOp,
};
use crate::text::{number_text, python};
use crate::{
    Argument, Binding, Call, Callee, Expr, ExprKind, Fault, Fix, Kind, KnownPart, Name, Scope,
};

impl Checker<'_> {
    /// A call that is a line of its own.
    pub(super) fn action(&mut self, expr: &Expr, scope: &Scope<'_>) {
        let Some(call) = expr.as_call() else { return self.error(expr.span, Fault::DoesNothing) };
        self.call(call, scope);
        let [Callee::Builtin(command)] = scope.callees(call)[..] else { return };
        if !command.has_effect() {
            self.warn(call.name_span, Fault::ValueUnused { name: call.name.clone() });
        }
        if matches!(command.op, Op::Script(ScriptOp::Send | ScriptOp::SendValue))
            && let Some(message) = first_text(call)
            && !self.usage.messages.contains(&message)
        {
            let span = call.arguments[0].value.span;
            self.warn(span, Fault::NobodyListens { message: message.to_string() });
            let known: Vec<_> = self.usage.messages.iter().take(1000).cloned().collect();
            self.suggest(&message, known);
        }
    }

    pub(super) fn call(&mut self, call: &Call, scope: &Scope<'_>) {
        if call.subject.as_ref().is_some_and(|subject| self.is_module(subject, scope)) {
            return;
        }
        // Of several that the run may choose from, it is enough that the arguments suit one.
        let callees = scope.callees(call);
        let suits = |callee: &&Callee<'_>| {
            let binding = callee.bind(call);
            binding.left_over.is_empty() && binding.missing().is_none()
        };
        let callee = callees.iter().find(suits).or(callees.first()).copied();
        if let Some(subject) = &call.subject {
            let takes = match (&callees[..], scope.kind(subject)) {
                ([Callee::Builtin(row)], Kind::List) if row.op == Op::Value(ValueOp::Copy) => {
                    Takes::List
                }
                ([Callee::Builtin(row)], Kind::Part(Some(_)))
                    if row.subject.takes() != Takes::Part =>
                {
                    Takes::Part
                }
                ([Callee::Builtin(row)], _) => row.subject_takes(),
                _ => Takes::Anything,
            };
            self.value(subject, takes, scope);
        }
        match callee {
            None => return self.unknown_callee(call, scope),
            Some(Callee::Builtin(command)) => self.command(command, call, scope),
            Some(Callee::Method(method)) => {
                if let Some(fault) = method.moves.and_then(|moves| moves.fault(method.index)) {
                    self.error(call.name_span, fault);
                }
            }
            Some(Callee::Function(..)) => {}
        }
        callee.inspect(|&callee| self.arguments(callee, call, scope));
    }

    fn command(&mut self, command: &'static Command, call: &Call, scope: &Scope<'_>) {
        if let Some(Kind::Part(Some(known))) = call.subject.as_ref().map(|it| scope.kind(it)) {
            let what = Callee::Builtin(command)
                .bind(call)
                .values(&call.arguments)
                .next()
                .and_then(|(_, what)| what)
                .filter(|_| command.op == Op::Part(PartOp::Curve));
            let needed = what
                .and_then(|what| scope.word(Choice::Channel, what))
                .map_or(command, |channel| Channel::ALL[channel].row());
            if !known.has(needed) {
                self.error(call.name_span, needed.refusal(&known.model, known.part));
            } else if matches!(command.op, Op::Acting(ActingOp::Feel) | Op::Pair(PairOp::LookAt))
                && known.model.face.is_none()
                && !known.model.role.is_equipment()
            {
                self.warn(call.name_span, Fault::NoFace { model: known.model.name.clone() });
            } else if command.op == Op::Value(ValueOp::Wearing) {
                self.wearing(&known.model, call);
            }
        }
        if command.op == Op::Value(ValueOp::Random) && are_whole_with_point(&call.arguments) {
            self.warn(call.name_span, Fault::WholeRandom);
            let right = table::row(Op::Value(ValueOp::RandomDecimal)).name.into();
            if let Some(last) = self.found.last_mut() {
                last.fix = Some(Fix { wrong: call.name.clone(), right });
            }
        }
    }

    fn unknown_callee(&mut self, call: &Call, scope: &Scope<'_>) {
        let declarations = scope.declarations;
        let name = call.name.clone();
        let span = call.name_span;
        let rows = |is_after_dot| table::callables(is_after_dot).map(|row| Name::new(row.name));
        let functions = declarations.functions.iter().map(|function| function.name.clone());
        let Some(subject) = &call.subject else {
            let fault = if let Some(advice) = python::for_function(&name) {
                advice
            } else if !declarations.methods(&name, None).is_empty() {
                let first = call.arguments.first().map(|first| &first.value);
                let who = first.filter(|first| scope.guess(first).fits(Takes::Character));
                Fault::MoveNeedsDot { name, who: who.map_or("ada".to_owned(), Expr::to_string) }
            } else if table::callables(true)
                .any(|row| row.name == name.key() && row.subject.takes() == Takes::Part)
            {
                Fault::NeedsSubject { name }
            } else if let Some(first) =
                call.arguments.first().filter(|_| rows(true).any(|row| row == name))
            {
                Fault::MoveNeedsDot { name, who: first.value.to_string() }
            } else {
                let fault = Fault::UnknownFunction { name };
                return self.misspelt(span, fault, &call.name, functions.chain(rows(false)));
            };
            return self.error(span, fault);
        };

        let kind = scope.kind(subject);
        let own = declarations.function(&name).map(|(_, function)| function.inputs.first());
        let wanted = own.flatten().and_then(|first| first.model.as_ref());
        let fault = match (kind.known_part(), wanted) {
            (Some(KnownPart { model, part: 0 }), Some(wanted)) => {
                Fault::WrongModel { name, wanted: wanted.name.clone(), found: model.name.clone() }
            }
            (Some(known), _) if !declarations.methods(&name, None).is_empty() => {
                let body = KnownPart::body(&known.model);
                let command = name.to_string();
                if declarations.methods(&name, Some(&body)).is_empty() {
                    Fault::NotForModel { command, model: known.model.name.clone() }
                } else {
                    Fault::OnlyTheBody { command, part: known.name().clone() }
                }
            }
            (None, _) if let Some(advice) = python::for_method(&name) => advice,
            _ if own.is_some() || rows(false).any(|row| row == name) => {
                Fault::NeedsNoSubject { name, subject: subject.to_string() }
            }
            // It may be a move of a model that is on its way, and its `add` line says so.
            (None, _) if declarations.characters.iter().any(|one| one.model.is_none()) => return,
            _ => {
                let moves = declarations.all_moves().flat_map(|moves| moves.listed());
                let names = rows(true).chain(functions).chain(moves.map(|it| it.name.clone()));
                let right = super::nearest(&name, names);
                let fault = match kind.known_part().filter(|_| right.is_none()) {
                    // It may well be a move that some other model has.
                    Some(KnownPart { model, part: 0 }) => {
                        Fault::NotForModel { command: name.to_string(), model: model.name.clone() }
                    }
                    _ => Fault::UnknownCommand { name },
                };
                return self.misspelt(span, fault, &call.name, right);
            }
        };
        self.error(span, fault);
    }

    pub(super) fn arguments(&mut self, callee: Callee<'_>, call: &Call, scope: &Scope<'_>) {
        if let Callee::Builtin(Command { op: Op::Acting(ActingOp::Wear), .. }) = callee {
            return self.wear(call, scope);
        }
        let binding = callee.bind(call);
        let muddled = self.left_over(&call.name, &binding, &call.arguments);
        for (param, given) in binding.values(&call.arguments) {
            match given {
                Some(value) if !matches!(callee, Callee::Builtin(_)) => {
                    self.input(&call.name, param, value, scope);
                }
                Some(value) => self.value(value, param.takes, scope),
                None if param.optional || param.default.is_some() || muddled => {}
                None => {
                    let fault = Fault::MissingArgument {
                        name: call.name.clone(),
                        param: param.name.to_owned(),
                    };
                    self.error(call.name_span, fault);
                }
            }
        }
    }

    /// An argument of one of the program's own functions, whose parameters may have named their
    /// kinds.
    fn input(&mut self, name: &Name, param: Param<'_>, value: &Expr, scope: &Scope<'_>) {
        self.value(value, Takes::Anything, scope);
        let kind = scope.kind(value);
        let wanted = param.model.and_then(|model| self.library.get(model));
        if let (Some(KnownPart { model, part: 0 }), Some(wanted)) = (kind.known_part(), wanted) {
            if !model.stands_in_for(wanted) {
                let wanted = wanted.name.clone();
                let found = model.name.clone();
                self.error(value.span, Fault::WrongModel { name: name.clone(), wanted, found });
            }
        } else if kind.fits(Takes::Anything) && !kind.fits(param.takes) {
            let fault = Fault::WrongArgument {
                name: name.clone(),
                wanted: param.takes.describe(),
                found: kind.describe(),
            };
            self.error(value.span, fault);
        }
    }

    /// Reports the first argument that fits no parameter, and returns whether there was one.
    pub(super) fn left_over(
        &mut self,
        name: &Name,
        binding: &Binding<'_>,
        arguments: &[Argument],
    ) -> bool {
        let Some(&index) = binding.left_over.first() else { return false };
        let Argument { keyword, value } = &arguments[index];
        let name = name.clone();
        let mut params = binding.slots.iter().map(|(param, _)| Name::new(param.name));
        if let Some(keyword) = keyword {
            if params.clone().any(|param| param == *keyword) {
                self.error(value.span, Fault::GivenTwice { keyword: keyword.clone() });
            } else if let Some(advice) = python::for_keyword(keyword) {
                self.error(value.span, advice);
            } else {
                self.misspelt(
                    value.span,
                    Fault::UnknownKeyword { name, keyword: keyword.clone() },
                    keyword,
                    &mut params,
                );
            }
            return true;
        }
        let mut pairs = arguments[..=index].windows(2).rev();
        let comma = pairs.find_map(|pair| {
            Some((
                pair[0].value.span.to(pair[1].value.span),
                pair[0].value.decimal_comma(&pair[1].value)?,
            ))
        });
        let (span, fault) = comma.unwrap_or_else(|| {
            let mut empty = binding.slots.iter().filter(|(_, given)| given.is_none());
            let is_number = matches!(value.kind, ExprKind::Number(..));
            let fitting = empty
                .clone()
                .find(|(param, _)| is_number && !matches!(param.takes, Takes::Choice(_)));
            match fitting.or_else(|| empty.next()) {
                Some((param, _)) => (
                    value.span,
                    Fault::NeedsKeyword {
                        name,
                        keyword: param.name.to_owned(),
                        value: value.to_string(),
                    },
                ),
                None => (value.span, Fault::TooManyArguments { name, most: binding.slots.len() }),
            }
        });
        self.error(span, fault);
        true
    }
}

/// Whether they are all whole numbers, and one was typed with a point. The tree keeps only the
/// number, so the width of its text has to tell.
fn are_whole_with_point(arguments: &[Argument]) -> bool {
    let numbers =
        || arguments.iter().map(|argument| (argument.value.as_number(), argument.value.span));
    numbers().all(|(number, _)| number.is_some_and(|number| number.fract() == 0.0))
        && numbers().any(|(number, span)| {
            number
                .is_some_and(|number| span.end >= span.start + 2 + number_text(number).len() as u32)
        })
}
