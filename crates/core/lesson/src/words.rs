//! The words by which a lesson names kinds of block.

use runaway_program::{Expr, ExprKind, Statement};

/// A command, a function or an event goes by its name, and any other block by its first word in the
/// text form.
pub fn word(statement: &Statement) -> &str {
    match statement {
        Statement::Add { .. } => "add",
        Statement::Place(_) => "place",
        Statement::Iterative => "iterative",
        Statement::Simultaneous => "simultaneous",
        Statement::Meanwhile => "meanwhile",
        Statement::Continue => "continue",
        Statement::Global(_) => "global",
        Statement::Forever => "forever",
        Statement::While(_) => "while",
        Statement::Repeat(_) => "repeat",
        Statement::If(_) | Statement::Elif(_) | Statement::Else => "if",
        Statement::For { .. } => "for",
        Statement::Def { .. } => "def",
        Statement::Break => "break",
        Statement::Return(_) => "return",
        Statement::Set { .. } => "set",
        Statement::Local { .. } => "local",
        Statement::Comment(_) => "comment",
        Statement::On(call, _) | Statement::Do(call) => value_word(call),
    }
}

pub fn value_word(value: &Expr) -> &str {
    match &value.kind {
        ExprKind::Call(call) => call.name.key(),
        ExprKind::Name(_) => "variable",
        ExprKind::Member(..) => "reading",
        ExprKind::List(_) | ExprKind::Index(_) | ExprKind::Slice(_) => "list",
        _ => "operator",
    }
}

/// Whether a line is of the kind that a check calls `wanted`. Besides its own [word], a line
/// answers to the wider ones that take it in.
pub(crate) fn is_called(statement: &Statement, wanted: &str) -> bool {
    let is = |word: &str| word.eq_ignore_ascii_case(wanted);
    is(word(statement))
        || match statement {
            Statement::Def { name, parameters } => {
                is("function") || is(name.key()) || is("parameter") && !parameters.is_empty()
            }
            Statement::On(..) => is("event"),
            Statement::Elif(_) => is("elif"),
            Statement::Else => is("else"),
            Statement::For { simultaneous: true, .. } => is("simultaneous") || is("loop"),
            Statement::While(test) if test.kind == ExprKind::Bool(true) => {
                is("forever") || is("loop")
            }
            other => other.is_loop() && is("loop"),
        }
}

/// Whether a value that `wanted` names is in one of a line's slots.
pub(crate) fn has_value(statement: &Statement, wanted: &str) -> bool {
    let is = |word: &str| word.eq_ignore_ascii_case(wanted);
    let mut is_wanted = |value: &Expr| match &value.kind {
        ExprKind::Call(call) => is(call.name.key()),
        ExprKind::Name(name) => is(name.key()),
        ExprKind::Member(_, names) => names.iter().any(|name| is(name.key())),
        ExprKind::List(_) | ExprKind::Index(_) | ExprKind::Slice(_) => is("list"),
        _ => false,
    };
    statement.expressions().into_iter().any(|value| value.any(&mut is_wanted))
}
