//! Making places, and choosing which one is being arranged.

use runaway_program::{Block, BlockId, Character, Fault, Name, Statement, limits};
use runaway_project::{Edit, Place, refactor};
use runaway_words::tr;

use crate::session::Session;
use crate::site::Shelf;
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
        PlaceAction::Add => add(session),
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

fn is_prop(thing: &Character, workspace: &Workspace) -> bool {
    match workspace.site.listing(&thing.model_name) {
        Some(listing) => listing.shelf() == Shelf::Props,
        None => thing.start.is_solid || thing.model.as_ref().is_some_and(|model| model.is_prop()),
    }
}

/// With the first, what has been built so far becomes a place too. The characters and the camera
/// stay outside, and so are in both.
fn add(session: &mut Session) {
    let workspace = &session.workspace;
    let places = &workspace.declarations.places;
    if places.len() >= limits::PLACES {
        return session.say(Fault::TooManyPlaces { most: limits::PLACES }.to_string());
    }
    let used = refactor::words_used(workspace.program());
    let mut names = (1..)
        .map(|number| Name::new(&format!("{}_{number}", tr!("preset-place"))))
        .filter(|it| !used.contains(it));
    let mut new =
        || Block::from(Statement::Place(names.next().unwrap_or_else(|| Name::new("place"))));
    let top = &workspace.program().blocks;
    let end = Place::top(
        top.iter().rposition(|block| workspace.is_set_up(block)).map_or(0, |last| last + 1),
    );
    let mut blocks = vec![new()];
    let mut moved = Vec::new();
    if places.is_empty() {
        let props = workspace.things().filter(|thing| is_prop(thing, workspace));
        moved.extend(props.map(|thing| thing.block).chain(workspace.declarations.scene.block));
        blocks[0].body = top.iter().filter(|block| moved.contains(&block.id)).cloned().collect();
        blocks.push(new());
    }
    let removal = (!moved.is_empty()).then_some(Edit::Remove(moved));
    if session.edit(Edit::Many(
        [Edit::Insert { place: end, blocks }].into_iter().chain(removal).collect(),
    )) && let Some(last) = session.workspace.declarations.places.last()
    {
        session.show_place(last.block);
    }
}
