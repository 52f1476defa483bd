//! Gives a model the humanoid's parts, and leaves the program able to run.

use std::collections::BTreeSet;

use runaway_model::Model;
use runaway_model::rig::{self, Mapping, TEMPLATE};
use runaway_motion::own_moves;
use runaway_program::{Block, BlockId, Line, Program, Statement, text};
use runaway_project::{Edit, Place};
use runaway_words::{list, tr};

use super::changes::{Workpiece, store};
use crate::effect::Notice;
use crate::session::Session;
use crate::workspace::Workspace;

/// A block that is switched off may have set a variable that others need. This many rounds settle
/// any ordinary program.
const MOST_ROUNDS: usize = 4;

/// It is all one step of undo. Returns whether it was done.
pub fn apply(
    workpiece: &Workpiece,
    character: BlockId,
    mapping: &Mapping,
    session: &mut Session,
) -> bool {
    let workspace = &session.workspace;
    let Some(template) = workspace.library.get(&TEMPLATE.into()) else { return false };
    let rigged = rig::map(&workpiece.model, template, mapping, &workspace.library);
    let unplayed = rig::unplayed_limbs(template, mapping);
    let copies = match workpiece.only {
        Some(_) => Vec::new(),
        None => copies_of_own_moves(&workpiece.model, workspace),
    };
    let faulty_before = faulty(workspace);

    session.end_drag();
    if !store(workpiece, rigged, true, session) {
        return false;
    }
    if let Some(edit) = written_again(&copies, character, &session.workspace) {
        session.adjust(edit);
    }
    let switched_off = switch_off_new_faults(&faulty_before, session);
    session.end_drag();

    let unplayed: Vec<_> = unplayed.iter().map(ToString::to_string).collect();
    session.say(if unplayed.is_empty() {
        tr!("rig-mapped")
    } else {
        tr!("rig-mapped-partly", parts = list(&unplayed))
    });
    if switched_off > 0 {
        session.notify(Notice::plain(tr!("rig-switched-off", count = switched_off)));
    }
    true
}

fn faulty(workspace: &Workspace) -> BTreeSet<BlockId> {
    let errors = workspace.diagnostics.iter().filter(|fault| !fault.is_warning);
    errors.map(|fault| fault.block).collect()
}

/// The program's functions that are still just as the model's animations gave them, each with which
/// animation that was.
fn copies_of_own_moves(model: &Model, workspace: &Workspace) -> Vec<(BlockId, usize)> {
    let written = |function: &Block| text::print(&Program { blocks: function.body.clone() });
    let moves: Vec<_> =
        own_moves(model, &workspace.library, |_| false).iter().map(written).collect();
    let blocks = workspace.program().blocks.iter();
    let functions = blocks.filter(|block| matches!(block.statement(), Statement::Def { .. }));
    let copy = |function: &Block| {
        let own = written(function);
        Some((function.id, moves.iter().position(|other| *other == own)?))
    };
    functions.filter_map(copy).collect()
}

/// Curves for the old joints mean nothing to the new, so each move is worked out from its animation
/// again.
fn written_again(
    copies: &[(BlockId, usize)],
    character: BlockId,
    workspace: &Workspace,
) -> Option<Edit> {
    let model = workspace.character(character)?.model.as_ref().filter(|_| !copies.is_empty())?;
    let moves = own_moves(model, &workspace.library, |_| false);
    let mut edits = Vec::new();
    for &(function, index) in copies {
        let old = workspace.body(Some(function)).iter().map(|block| block.id).collect();
        let place = Place { parent: Some(function), index: 0 };
        edits.push(Edit::Remove(old));
        edits.push(Edit::Insert { place, blocks: moves.get(index)?.body.clone() });
    }
    Some(Edit::Many(edits))
}

/// The blocks stay in the program, where the student can see and mend them. Gives their number.
fn switch_off_new_faults(faulty_before: &BTreeSet<BlockId>, session: &mut Session) -> usize {
    let mut count = 0;
    for _ in 0..MOST_ROUNDS {
        let workspace = &session.workspace;
        let faulty = faulty(workspace);
        let is_new =
            |block: &Block| faulty.contains(&block.id) && !faulty_before.contains(&block.id);
        // An `elif` is switched off with its `if`.
        let goes = |block: &&Block| is_new(block) || block.arms.iter().any(is_new);
        let blocks = workspace.program().walk().filter(goes);
        let blocks = blocks.filter(|block| !matches!(block.statement(), Statement::Elif(_)));
        let lines: Vec<_> =
            blocks.map(|block| (block.id, Line { off: true, ..block.line.clone() })).collect();
        let more = lines.len();
        if more == 0 || !session.adjust(Edit::SetLines(lines)) {
            break;
        }
        count += more;
    }
    count
}
