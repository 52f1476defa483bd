//! What is done to the selected blocks, or at the cursor.

mod clipboard;
mod moving;
mod trial;

use runaway_program::table::{EventOp, Op};
use runaway_program::{Block, BlockId, Callee, Expr, Line, Name, Scope, Statement};
use runaway_project::{Edit, Place, Refusal, place_of, refactor};
use runaway_words::tr;

pub use self::clipboard::Clipboard;
use self::moving::{Direction, next_gap};
pub use self::trial::trial_program;
use crate::palette::Payload;
use crate::sentence::{Detail, Handle, Look, Piece, Sentence};
use crate::session::Session;

#[derive(Clone, Debug)]
pub enum BlockAction {
    /// Puts something at a place, or else at the cursor.
    Put(Payload, Option<Place>),
    Paste(String),
    /// Reads the clipboard, and then pastes.
    PasteClipboard,
    SelectAll,
    /// Adds the block after the selection to it.
    SelectNext,
    Cut,
    Copy,
    Duplicate,
    Delete,
    MoveUp,
    MoveDown,
    /// Off, or on again if all of them are off.
    SwitchOff,
    /// Or unfolds, if all of them are folded.
    Fold,
    Wrap(Statement),
    Unwrap,
    Mirror,
    /// By this factor.
    ChangeSpeed(f64),
    /// Shows the blocks of the ready-made move that this block calls, or with `None` of none.
    LookInside(Option<BlockId>),
    /// Makes the move that is being looked into a function of the program's own.
    CopyMove,
}

pub fn apply(action: BlockAction, session: &mut Session, clipboard: &mut Clipboard) {
    let ids = session.selection.blocks.clone();
    let source = session.workspace.source();
    match action {
        BlockAction::Put(payload, place) => put(payload, place, session),
        BlockAction::Paste(text) => clipboard.paste(&text, session),
        BlockAction::PasteClipboard => clipboard.read(),
        BlockAction::SelectAll => {
            let shown =
                source.program.blocks.iter().filter(|block| !session.workspace.is_set_up(block));
            session.selection.select_blocks(shown.map(|block| block.id).collect());
        }
        BlockAction::LookInside(caller) => session.look_inside(caller),
        BlockAction::CopyMove => copy_move(session),
        // The rest are done to the selected blocks.
        _ if ids.is_empty() => {}
        BlockAction::SelectNext => {
            let last = selected(session).pop();
            let next = last
                .and_then(|(_, place)| session.workspace.body(place.parent).get(place.index + 1));
            session
                .selection
                .select_blocks(ids.into_iter().chain(next.map(|next| next.id)).collect());
        }
        BlockAction::Cut => {
            let before = session.workspace.document().clone();
            let blocks = copies(session);
            clipboard.copy(&blocks, session);
            delete(blocks.iter().map(|block| block.id).collect(), session);
            clipboard.note_cut(before, session);
        }
        BlockAction::Copy => clipboard.copy(&copies(session), session),
        BlockAction::Duplicate => {
            let Some(&(_, last)) = whole(session).last() else { return };
            let mut blocks = copies(session);
            refactor::name_copies(source, &mut blocks);
            session.edit(Edit::Insert { place: last.after(1), blocks });
        }
        BlockAction::Delete => delete(ids, session),
        BlockAction::MoveUp => shift(ids, Direction::Up, session),
        BlockAction::MoveDown => shift(ids, Direction::Down, session),
        BlockAction::SwitchOff => _ = session.edit(switch_off(session)),
        BlockAction::Fold => _ = session.edit(fold(session)),
        BlockAction::Wrap(wrapper) => session.attempt(wrap(wrapper, session)),
        BlockAction::Unwrap => _ = session.edit(Edit::Unwrap(ids[ids.len() - 1])),
        BlockAction::Mirror => session.attempt(refactor::mirror(source, &ids)),
        BlockAction::ChangeSpeed(factor) => {
            session.attempt(refactor::change_speed(source, &ids, factor));
        }
    }
}

/// The selected blocks in the order of their lines, each with the gap before it.
fn selected(session: &Session) -> Vec<(&Block, Place)> {
    place_of(session.workspace.program(), &session.selection.blocks)
}

/// As [`selected`], but an `else` cannot stand alone, so it brings its whole `if`.
fn whole(session: &Session) -> Vec<(&Block, Place)> {
    let workspace = &session.workspace;
    let statement = |(block, _): (&Block, Place)| {
        let owner = workspace.ancestors(block.id).next().filter(|_| block.statement().is_arm());
        owner.unwrap_or(block.id)
    };
    let ids: Vec<_> = selected(session).into_iter().map(statement).collect();
    place_of(workspace.program(), &ids)
}

fn copies(session: &Session) -> Vec<Block> {
    whole(session).into_iter().map(|(block, _)| block.clone()).collect()
}

/// Gathering blocks that are apart would change their order.
fn wrap(wrapper: Statement, session: &Session) -> Result<Edit, Refusal> {
    let blocks = whole(session);
    let is_next = |(&(_, before), &(_, after)): (&(&Block, Place), &(&Block, Place))| {
        let between = || &session.workspace.body(after.parent)[before.index + 1..after.index];
        // Neither the scene nor a function is a step of the main script.
        let is_no_step =
            |block: &Block| block.statement().is_script() || session.workspace.is_set_up(block);
        before.parent == after.parent && between().iter().all(is_no_step)
    };
    if !blocks.iter().zip(blocks.iter().skip(1)).all(is_next) {
        return Err(Refusal::NotNeighbours);
    }
    Ok(Edit::Wrap { blocks: blocks.iter().map(|(block, _)| block.id).collect(), wrapper })
}

/// The cursor stays where the blocks were.
fn delete(ids: Vec<BlockId>, session: &mut Session) {
    let gap = selected(session).first().map(|&(_, place)| place);
    if session.edit(Edit::Remove(ids)) {
        session.selection.gap = gap;
    }
}

fn shift(blocks: Vec<BlockId>, direction: Direction, session: &mut Session) {
    if let Some(place) = next_gap(&session.workspace, &selected(session), direction) {
        session.edit(Edit::Move { blocks, place });
    }
}

fn switch_off(session: &Session) -> Edit {
    let blocks = selected(session);
    let off = !blocks.iter().all(|(block, _)| block.line.off);
    let lines = blocks.iter().map(|(block, _)| (block.id, Line { off, ..block.line.clone() }));
    Edit::SetLines(lines.collect())
}

fn fold(session: &Session) -> Edit {
    let mut holders = selected(session);
    holders.retain(|(block, _)| block.statement().has_body());
    let folded = &session.workspace.document().folded;
    let folds = !holders.iter().all(|(block, _)| folded.contains(&block.id));
    Edit::Many(holders.iter().map(|(block, _)| Edit::Fold(block.id, folds)).collect())
}

fn copy_move(session: &mut Session) {
    let Some(opened) = session.opened_move() else { return };
    let name = opened.function().name.clone();
    match refactor::copy_move(session.workspace.source(), opened.caller) {
        Ok(edit) => {
            if session.edit(edit) {
                session.say(tr!("move-copied", name = name));
            }
            session.look_inside(None);
        }
        Err(refusal) => session.say(refusal.to_string()),
    }
}

/// For `on touch(ada, coin) as it`, and its like: `coin`, and `it`.
fn named_thing(handler: &Statement) -> Option<(&Expr, &Name)> {
    let Statement::On(event, Some(name)) = handler else { return None };
    let call = event.as_call()?;
    let Callee::Builtin(row) = Callee::event(call)? else { return None };
    let place = match row.op {
        Op::Event(EventOp::Click | EventOp::Copy) => 0,
        Op::Event(EventOp::Touch | EventOp::Near) => 1,
        _ => return None,
    };
    let thing = &call.arguments.get(place)?.value;
    thing.as_name().map(|_| (thing, name))
}

/// Inside `on copy(apple) as it`, a new block for `apple` is meant for `it`.
fn speak_of_named(block: &mut Block, place: Place, session: &Session) {
    let workspace = &session.workspace;
    let handler =
        place.parent.and_then(|parent| workspace.program().find(workspace.outermost(parent)));
    let Some((original, name)) = handler.and_then(|it| named_thing(it.statement())) else { return };
    let scope = Scope::shared(&workspace.declarations);
    for expr in block.line.statement.expressions_mut() {
        scope.change_names(expr, false, &mut |found| {
            if found == original {
                *found = Expr::name(name.clone());
            }
        });
    }
}

fn put(payload: Payload, place: Option<Place>, session: &mut Session) {
    let end = session.workspace.end();
    match payload {
        Payload::New { mut block, borrowed } => {
            let is_top_level = block.statement().is_top_level_only();
            let place = place.unwrap_or_else(|| if is_top_level { end } else { session.cursor() });
            speak_of_named(&mut block, place, session);
            let mut edits = Vec::new();
            if !borrowed.is_empty() {
                edits.push(Edit::InsertFolded { place: end, blocks: borrowed });
            }
            edits.push(Edit::Insert { place, blocks: vec![block] });
            session.edit(Edit::Many(edits));
        }
        Payload::Placed(blocks) => {
            _ = session.edit(Edit::Move { blocks, place: place.unwrap_or(end) });
        }
        Payload::Value { value, .. } => match fill_first_hole(&value, session) {
            Some(edit) => _ = session.edit(edit),
            None => session.say(tr!("selector-drag-value")),
        },
        // A character goes on the stage, and has no place among the blocks.
        Payload::Model(_) => {}
    }
}

/// Puts a value into the selected block's first empty slot that it fits.
fn fill_first_hole(value: &Expr, session: &Session) -> Option<Edit> {
    fn find_holes<'a>(pieces: &'a [Piece], found: &mut Vec<&'a Handle>) {
        for piece in pieces {
            found.extend(piece.handle.as_ref().filter(|_| piece.look == Look::Hole));
            find_holes(&piece.inner, found);
        }
    }
    let (block, scope) = session.workspace.scope_at(session.selection.current()?)?;
    let sentence = Sentence::of_block(block, &scope, Detail::Full, false);
    let mut holes = Vec::new();
    find_holes(&sentence.pieces, &mut holes);
    holes.into_iter().find_map(|handle| {
        let Handle::Value(slot) = handle else { return None };
        slot.check(value, &scope, &session.workspace.library).ok()?;
        Some(slot.fill(block, value.clone()))
    })
}
