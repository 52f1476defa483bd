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
