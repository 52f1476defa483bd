//! Making places, and choosing which one is being arranged.

use runaway_model::Role;
use runaway_program::{Block, BlockId, Character, Fault, Name, Statement, limits};
use runaway_project::{Edit, Place, refactor};
use runaway_words::tr;

use crate::session::Session;
use crate::staging::end_of;
use crate::workspace::Workspace;

/// Each place is named by its block.
#[derive(Clone, Copy, Debug)]
pub enum PlaceAction {
    Add,
    Show(BlockId),
    /// Has the run begin there.
    MakeFirst(BlockId),
    /// With all that is in it.
    Remove(BlockId),
    /// Puts the selected things in a place, or with `None` in all of them.
    MoveThings(Option<BlockId>),
}

pub(super) fn apply(action: PlaceAction, session: &mut Session) {
    let workspace = &session.workspace;
    match action {
        PlaceAction::Add => _ = add(None, session),
        PlaceAction::Show(place) => session.show_place(place),
        PlaceAction::MakeFirst(place) => {
            let is_place = |block: &Block| matches!(block.statement(), Statement::Place(_));
            let first = workspace.program().blocks.iter().position(is_place).unwrap_or(0);
            session.edit(Edit::Move { blocks: vec![place], place: Place::top(first) });
        }
        PlaceAction::Remove(place) => {
            let name = workspace
                .declarations
                .places
                .iter()
                .find(|it| it.block == place)
                .map(|it| it.name.clone());
            if let Some(name) = name.filter(|_| session.edit(Edit::Remove(vec![place]))) {
                session.say(tr!("build-place-removed", name = name));
            }
        }
        PlaceAction::MoveThings(place) => {
            let blocks =
                session.selection.things(workspace).iter().map(|thing| thing.block).collect();
            session.edit(Edit::Move { blocks, place: end_of(place, workspace) });
        }
    }
}

/// Whether any block but its own `add` line names it.
pub(super) fn is_directed(thing: &Character, workspace: &Workspace) -> bool {
    let mut values = workspace.program().walk().flat_map(|block| block.statement().expressions());
    values.any(|value| value.any(&mut |inner| inner.as_name() == Some(&thing.name)))
}

/// An empty place, or a ready one with its name and its lines. Returns whether it was added.
///
/// With the first, what has been built so far becomes a place too. The characters stay outside, and
/// so are in both. So does the camera, unless it is idle and the new place brings its own.
pub(super) fn add(ready: Option<(Name, Vec<Block>)>, session: &mut Session) -> bool {
    let workspace = &session.workspace;
    let places = &workspace.declarations.places;
    if places.len() >= limits::PLACES {
        session.say(Fault::TooManyPlaces { most: limits::PLACES }.to_string());
        return false;
    }
    let mut used = refactor::words_used(workspace.program());
    let lines = ready.iter().flat_map(|(_, lines)| lines);
    used.extend(lines.filter_map(|line| match line.statement() {
        Statement::Add { name, .. } => Some(name.clone()),
        _ => None,
    }));
    let mut names = (1..)
        .map(|number| Name::new(&format!("{}_{number}", tr!("preset-place"))))
        .filter(|it| !used.contains(it));
    let mut new =
        || Block::from(Statement::Place(names.next().unwrap_or_else(|| Name::new("place"))));
    let top = &workspace.program().blocks;
    let end = Place::top(
        top.iter().rposition(|block| workspace.is_set_up(block)).map_or(0, |last| last + 1),
    );
    let mut blocks = Vec::new();
    let mut moved = Vec::new();
    if places.is_empty() {
        let stays_behind = |thing: &&Character| {
            let is_idle = thing.role() == Role::Camera && !is_directed(thing, workspace);
            workspace.is_prop(thing) || ready.is_some() && is_idle
        };
        let props = workspace.things().filter(stays_behind);
        moved.extend(props.map(|thing| thing.block).chain(workspace.declarations.scene.block));
        let body = top.iter().filter(|block| moved.contains(&block.id)).cloned().collect();
        blocks.push(Block { body, ..new() });
    }
    blocks.push(ready.map_or_else(new, |(name, body)| Block {
        body,
        ..Statement::Place(refactor::fresh_name(name.as_str(), &used)).into()
    }));
    let removal = (!moved.is_empty()).then_some(Edit::Remove(moved));
    let insert = Edit::Insert { place: end, blocks };
    let is_added = session.edit(Edit::Many([insert].into_iter().chain(removal).collect()));
    if let Some(last) = session.workspace.declarations.places.last().filter(|_| is_added) {
        session.show_place(last.block);
    }
    is_added
}
