//! A program made to try some blocks on their own.

use runaway_program::{Block, ExprKind, Program, Statement};

use super::{copies, named_thing, whole};
use crate::session::Session;

/// The selected blocks, with the scene, the functions, and the variables that the main script
/// starts by setting.
pub fn trial_program(session: &Session) -> Option<Program> {
    let workspace = &session.workspace;
    let blocks = &workspace.program().blocks;
    let tried = tried_blocks(session)?;

    let is_function = |block: &Block| matches!(block.statement(), Statement::Def { .. });
    let declarations =
        blocks.iter().filter(|block| workspace.is_set_up(block) || is_function(block));
    let is_preamble = |block: &&Block| match block.statement() {
        Statement::Set { target, value, .. } => {
            !matches!(target.kind, ExprKind::Index(_))
                && !value.any(&mut |inner| inner.as_call().is_some())
        }
        statement => workspace.is_set_up(block) || matches!(statement, Statement::Comment(_)),
    };
    let main = blocks.iter().filter(|block| !block.statement().is_script());
    let variables = main
        .take_while(is_preamble)
        .filter(|block| matches!(block.statement(), Statement::Set { .. }));

    let is_untried = |block: &&Block| tried.iter().all(|own| own.id != block.id);
    let mut blocks: Vec<_> = declarations.chain(variables).filter(is_untried).cloned().collect();
    blocks.extend(stand_in(session).into_iter().chain(tried));
    Some(Program { blocks })
}

/// Branches of a `simultaneous` still go at once, and an event's blocks go without waiting for it.
fn tried_blocks(session: &Session) -> Option<Vec<Block>> {
    let &(_, place) = whole(session).first()?;
    let mut tried = copies(session);
    for block in &mut tried {
        block.line.off = false;
    }
    let parent = place.parent.and_then(|parent| session.workspace.program().find(parent));
    if let Some(parent) = parent.filter(|parent| *parent.statement() == Statement::Simultaneous) {
        return Some(vec![Block { id: parent.id, body: tried, ..Statement::Simultaneous.into() }]);
    }
    let unwrapped = |block: Block| {
        if matches!(block.statement(), Statement::On(..)) { block.body } else { vec![block] }
    };
    Some(tried.into_iter().flat_map(unwrapped).collect())
}

/// In a handler with an `as`, the original stands in for whichever copy that would name.
fn stand_in(session: &Session) -> Option<Block> {
    let workspace = &session.workspace;
    let handler = workspace.program().find(workspace.outermost(session.selection.current()?))?;
    let (original, name) = named_thing(handler.statement())?;
    Some(Statement::Local { name: name.clone(), value: original.clone() }.into())
}
