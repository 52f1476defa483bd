//! What an edit has done, for a screen reader.

use runaway_program::BlockId;
use runaway_words::tr;

use crate::sentence::{Detail, Sentence};
use crate::workspace::Workspace;

/// `count_before` is how many blocks there were.
pub fn announcement(
    workspace: &Workspace,
    touched: &[BlockId],
    count_before: usize,
) -> Option<String> {
    let count = workspace.block_count();
    let Some((block, scope)) = touched.last().and_then(|&id| workspace.scope_at(id)) else {
        return (count < count_before).then(|| tr!("reader-removed", count = count_before - count));
    };
    let spoken = match workspace.character(block.id) {
        Some(character) => character.name.to_string(),
        None => Sentence::of_block(block, &scope, Detail::Full, false).spoken(),
    };
    let done =
        tr!(if count > count_before { "reader-added" } else { "reader-changed" }, block = spoken);
    let mut faults = workspace.diagnostics.iter().filter(|it| !it.fault.is_temporary());
    Some(match faults.find(|fault| fault.block == block.id) {
        Some(fault) => format!("{done}. {}", tr!("reader-mistake", fault = fault.to_string())),
        None => done,
    })
}
