use super::Checker;
use crate::table::{self, Channel, Choice, Form, Op, Param, PartOp, ScriptOp, Takes, ValueOp};
use crate::{Argument, Binding, Call, Callee, Expr, ExprKind, Fault, Kind, KnownPart, Name, Scope};

impl Checker<'_> {
    /// A call that is a line of its own.
    pub(super) fn action(&mut self, expr: &Expr, scope: &Scope<'_>) {
        let Some(call) = expr.as_call() else { return self.error(expr.span, Fault::DoesNothing) };
        self.call(call, scope);
        let Some(Callee::Builtin(command)) = scope.callee(call) else { return };
        if matches!(command.form, Form::Function(_)) && command.op != Op::Value(ValueOp::Copy) {
            self.warn(call.name_span, Fault::ValueUnused { name: call.name.clone() });
        }
        if command.op == Op::Script(ScriptOp::Send)
            && let [Argument { value: Expr { kind: ExprKind::Text(message), span }, .. }] =
                &call.arguments[..]
            && !self.messages.contains(&Name::new(message))
        {
            self.warn(*span, Fault::NobodyListens { message: message.clone() });
            let known: Vec<_> = self.messages.iter().take(1000).cloned().collect();
            self.suggest(&Name::new(message), known);
        }
    }

    pub(super) fn call(&mut self, call: &Call, scope: &Scope<'_>) {
        if let Some(subject) = &call.subject {
            self.value(subject, Takes::Part, scope);
        }
        let Some(callee) = scope.callee(call) else { return self.unknown_callee(call, scope) };
        if let (Callee::Builtin(command), Some(subject)) = (callee, &call.subject)
            && let Kind::Part(Some(known)) = scope.kind(subject)
        {
            let what = callee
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
            }
        }
        self.arguments(callee, call, scope);
    }

    fn unknown_callee(&mut self, call: &Call, scope: &Scope<'_>) {
        let name = call.name.clone();
        let rows = |of_part| table::callables(of_part).map(|row| Name::new(row.name));
        let functions = scope.declarations.functions.iter().map(|function| function.name.clone());
        let heading = format!("def {}(", name.key());
        let mut models =
            scope.declarations.characters.iter().filter_map(|character| character.model.as_ref());
        let is_move = self.suggestions < super::MOST_SUGGESTIONS
            && models.any(|model| model.moves.iter().any(|moves| moves.contains(&heading)));
        match &call.subject {
            _ if is_move && scope.declarations.function(&name).is_none() => {
                self.error(call.name_span, Fault::MoveNotCopied { name });
            }
            Some(subject)
                if scope.declarations.function(&name).is_some()
                    || rows(false).any(|row| row == name) =>
            {
                self.error(
                    call.name_span,
                    Fault::NeedsNoSubject { name, subject: subject.to_string() },
                );
            }
            Some(_) => self.misspelt(
                call.name_span,
                Fault::UnknownCommand { name },
                &call.name,
                rows(true),
            ),
            None if rows(true).any(|row| row == name) => {
                self.error(call.name_span, Fault::NeedsSubject { name });
            }
            None => {
                self.misspelt(
                    call.name_span,
                    Fault::UnknownFunction { name },
                    &call.name,
                    functions.chain(rows(false)),
                );
            }
        }
    }

    pub(super) fn arguments(&mut self, callee: Callee<'_>, call: &Call, scope: &Scope<'_>) {
        let binding = callee.bind(call);
        let muddled = self.left_over(&call.name, &binding, &call.arguments);
        for (param, given) in binding.values(&call.arguments) {
            match given {
                Some(value) if matches!(callee, Callee::Function(..)) => {
                    self.input(&call.name, param, value, scope);
                }
                Some(value) => self.value(value, param.takes, scope),
                None if param.optional || muddled => {}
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
            match binding.slots.iter().find(|(_, given)| given.is_none()) {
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
