//! What the whole program does, as far as the checks of one line need to know.

use std::collections::{BTreeSet, HashMap};

use crate::table::{EventOp, Op, ScriptOp, ValueOp};
use crate::{
    Assign, BlockId, Call, Callee, Declarations, Expr, ExprKind, Kind, Meaning, Name, Program,
    Scope, Statement,
};

/// A variable: the script that it is local to, if any, and its name.
type Variable = (Option<BlockId>, Name);

#[derive(Default)]
pub(super) struct Usage {
    /// The messages that have a handler.
    pub messages: BTreeSet<Name>,
    /// The buttons that are shown. `None` if the text of one is worked out.
    pub buttons: Option<BTreeSet<Name>>,
    /// The characters that are copied by name, or start with copies.
    pub copied: BTreeSet<Name>,
    /// For each variable, the kind of all the values that it is given, or else `Unknown`.
    kinds: HashMap<Variable, Kind>,
}

impl Usage {
    pub fn of(program: &Program, declarations: &Declarations) -> Self {
        let mut usage = Self { buttons: Some(BTreeSet::new()), ..Self::default() };
        let scattered = declarations.characters.iter().filter(|it| !it.start.copies.is_empty());
        usage.copied.extend(scattered.map(|character| character.name.clone()));
        Scope::visit(program, declarations, &mut |block, scope| {
            if block.is_live() {
                usage.note(block.statement(), scope);
            }
            block.is_live()
        });
        usage
    }

    fn note(&mut self, statement: &Statement, scope: &Scope<'_>) {
        match (statement, statement.call()) {
            (Statement::On(..), Some(call)) => {
                if is(Callee::event(call), Op::Event(EventOp::Message)) {
                    self.messages.extend(first_text(call));
                }
                return;
            }
            (Statement::Local { name, value }, _) => {
                self.note_value(name, scope.kind(value), scope);
            }
            (Statement::Set { target, how, value }, _) if let Some(name) = target.as_name() => {
                match (how, scope.kind(value)) {
                    (Assign::Set, kind) | (Assign::Add, kind @ Kind::Text) => {
                        self.note_value(name, kind, scope);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        for expr in statement.expressions() {
            expr.for_each(&mut |inner| {
                inner.as_call().inspect(|call| self.note_call(call));
            });
        }
    }

    fn note_call(&mut self, call: &Call) {
        let row = Scope::row(call);
        if is(row, Op::Value(ValueOp::Copy)) {
            self.copied.extend(call.subject.as_ref().and_then(Expr::as_name).cloned());
        } else if is(row, Op::Script(ScriptOp::ShowButton)) {
            match (first_text(call), &mut self.buttons) {
                (Some(text), Some(buttons)) => _ = buttons.insert(text),
                _ => self.buttons = None,
            }
        }
    }

    fn note_value(&mut self, name: &Name, kind: Kind, scope: &Scope<'_>) {
        let Some(variable) = variable(name, scope) else { return };
        let known = self.kinds.entry(variable).or_insert(kind.clone());
        if std::mem::discriminant(known) != std::mem::discriminant(&kind) {
            *known = Kind::Unknown;
        }
    }

    /// As [`Scope::kind`], but it also knows a variable that is only ever given one kind of value.
    pub fn kind(&self, expr: &Expr, scope: &Scope<'_>) -> Kind {
        let variable = expr.as_name().and_then(|name| variable(name, scope));
        variable.and_then(|it| self.kinds.get(&it).cloned()).unwrap_or_else(|| scope.kind(expr))
    }
}

/// `None` for a parameter and for a `for` variable, whose first values come from elsewhere.
fn variable(name: &Name, scope: &Scope<'_>) -> Option<Variable> {
    let script = scope.within.first().filter(|top| top.statement().is_script());
    let given = script.map_or(0, |script| match script.statement() {
        Statement::Def { parameters, .. } => parameters.len(),
        statement => matches!(statement, Statement::On(_, Some(_))).into(),
    });
    match scope.meaning(name) {
        Meaning::Variable(_) => Some((None, name.clone())),
        Meaning::Local(place) if place >= given => {
            Some((Some(script.map(|script| script.id).unwrap_or_default()), name.clone()))
        }
        _ => None,
    }
}

pub(super) fn is(callee: Option<Callee<'_>>, op: Op) -> bool {
    matches!(callee, Some(Callee::Builtin(row)) if row.op == op)
}

pub(super) fn first_text(call: &Call) -> Option<Name> {
    match &call.arguments.first()?.value.kind {
        ExprKind::Text(text) => Some(Name::new(text)),
        _ => None,
    }
}
