//! Finds a place for a new block where it will run as it is meant to.

use runaway_program::{Block, ExprKind, Statement, walk};
use runaway_project::{Place, place_of};

use crate::workspace::Workspace;

/// Whether nothing after it in its body can ever run.
pub fn is_dead_end(block: &Block) -> bool {
    let is_never_left = || walk(&block.body).all(|inner| *inner.statement() != Statement::Break);
    block.is_live()
        && match block.statement() {
            Statement::Forever => is_never_left(),
            Statement::While(test) => test.kind == ExprKind::Bool(true) && is_never_left(),
            Statement::Break | Statement::Continue | Statement::Return(_) => true,
            Statement::Iterative | Statement::Simultaneous => block.body.iter().any(is_dead_end),
            other => other.call().is_some_and(|call| {
                call.subject.is_none() && matches!(call.name.key(), "stop" | "restart")
            }),
        }
}

/// The nearest place to `place` for a step of its own: after any `simultaneous` that it is in, and
/// before any loop that never ends.
pub fn next_step(workspace: &Workspace, mut place: Place) -> Place {
    while let Some(parent) = place.parent
        && let Some((holder, before)) = place_of(workspace.program(), &[parent]).pop()
        && *holder.statement() == Statement::Simultaneous
    {
        place = before.after(1);
    }
    let earlier = workspace.body(place.parent).iter().take(place.index).position(is_dead_end);
    Place { index: earlier.unwrap_or(place.index), ..place }
}
