//! The values that decided a test, kept so that it can be explained.

use std::sync::Arc;

use runaway_program::{Expr, ExprKind, Precedence, Unary};

use crate::PartRef;

/// A longer test shows the values of only its first so many terms.
pub const MOST_WITNESSES: usize = 4;

/// A term of a test, as it stood.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Seen {
    /// An `and` or an `or` was settled before it came to this.
    #[default]
    Skipped,
    Number(f64),
    Truth(bool),
    Part(PartRef),
    /// Anything else, in brief.
    Words(Arc<str>),
}

pub type Witnesses = [Seen; MOST_WITNESSES];

pub(crate) const UNSEEN: Witnesses = [const { Seen::Skipped }; MOST_WITNESSES];

/// The terms of `test` whose values are not plain from reading it, from left to right.
pub fn witnesses(test: &Expr) -> Vec<&Expr> {
    fn gather<'a>(expr: &'a Expr, found: &mut Vec<&'a Expr>) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Bool(_) | ExprKind::Empty => {}
            ExprKind::Unary(Unary::Not, inner) => gather(inner, found),
            ExprKind::Chain(..) if expr.precedence() <= Precedence::Comparison => {
                for term in expr.children() {
                    gather(term, found);
                }
            }
            _ => found.push(expr),
        }
    }
    let mut found = Vec::new();
    gather(test, &mut found);
    found.truncate(MOST_WITNESSES);
    found
}
