//! What a panel can ask for.

use runaway_editor::sentence::Slot;
use runaway_editor::{Action, Naming};
use runaway_program::BlockId;
use runaway_storage::ProjectId;

use crate::drag::Drag;

/// An action for the editor, or a change to the panels themselves.
pub enum Request {
    Editor(Action),
    PickUp(Drag),
    Ask(Ask),
    /// A passing message.
    Say(String),
    GoTo(Pane),
    ToggleGallery,
    /// Opens or closes the scene's settings.
    Scenery(bool),
    /// Opens the graph of the points in this slot.
    Graph(BlockId, Slot),
    EditNote(BlockId),
    SwitchTheme,
}

impl<T: Into<Action>> From<T> for Request {
    fn from(action: T) -> Self {
        Self::Editor(action.into())
    }
}

/// A dialog that needs nothing from the editor.
pub enum Ask {
    /// With the name that it has now, if any.
    Name(Naming, String),
    /// Whether to erase the project of this name.
    Erase(ProjectId, String),
    Shortcuts,
    Lessons,
    Examples,
}

impl Request {
    pub fn name(naming: Naming, now: &str) -> Self {
        Self::Ask(Ask::Name(naming, now.to_owned()))
    }
}

/// A place that the keyboard can be sent to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Tree,
    Palette,
    Selector,
    Program,
    Stage,
    Timeline,
}
