//! Puts a changed rig into the project.

use std::sync::Arc;

use runaway_model::rig::{Change, Rigged};
use runaway_model::{Model, Name, Stop};
use runaway_program::BlockId;
use runaway_project::refactor;
use runaway_words::tr;

use crate::session::Session;
use crate::viewport::Viewport;

/// The model that is being changed.
pub struct Workpiece {
    pub model: Arc<Model>,
    /// The `add` block of the one character that is to change, if others have the model too and are
    /// to keep it.
    pub only: Option<BlockId>,
}

/// A part that the change adds is selected, unless it is a kit's. Then the next kit goes on the same part.
pub fn change_part(
    workpiece: &Workpiece,
    part: usize,
    change: Change,
    is_dragged: bool,
    session: &mut Session,
    viewport: &mut Viewport,
) {
    let reframes = !is_dragged && matches!(change, Change::Scale(_) | Change::Up(_));
    let is_kit = matches!(change, Change::AddKit(_));
    let rigged = workpiece.model.change(part, change, &session.workspace.library);
    let first_new =
        |new: &Rigged| (0..new.model.parts.len()).find(|&part| !new.parts.contains(&Some(part)));
    let added = rigged.as_ref().ok().and_then(first_new);
    if !store(workpiece, rigged, is_dragged, session) {
        return;
    }
    if let (Some(selected), Some(added)) = (&mut session.selection.part, added.filter(|_| !is_kit))
    {
        selected.part = added;
    }
    if reframes || added.is_some() {
        viewport.show_everything();
    }
}

/// A built-in model is never changed, and nor is one that others are to keep: the project gets a
/// copy. Returns whether it was stored.
pub fn store(
    Workpiece { model: old, only }: &Workpiece,
    rigged: Result<Rigged, Stop>,
    is_dragged: bool,
    session: &mut Session,
) -> bool {
    let rigged = match rigged {
        Ok(rigged) => rigged,
        Err(Stop::Broken(error)) => {
            session.say(error.fault.to_string());
            return false;
        }
        Err(Stop::Needs(_)) => return false,
    };
    let workspace = &session.workspace;
    let name = if only.is_none() && workspace.document().models.contains_key(&old.name) {
        old.name.clone()
    } else {
        workspace.fresh_model_name(&Name::new(&tr!("preset-own-model", model = old.name)))
    };
    let edit =
        refactor::remodel(workspace.source(), &workspace.library, old, &rigged, &name, *only);
    let selected = session.selection.part;
    let is_stored = if is_dragged { session.adjust(edit) } else { session.edit_quietly(edit) };

    // The selection follows its part, or the nearest above it that is still there.
    session.selection.part = selected;
    if let Some(selected) = session.selection.part.as_mut().filter(|_| is_stored) {
        let parent = |&part: &usize| old.skeleton.joints().get(part)?.parent;
        let mut upwards = std::iter::successors(Some(selected.part), parent);
        selected.part = upwards.find_map(|part| *rigged.parts.get(part)?).unwrap_or(0);
    }
    is_stored
}
