//! What a panel can ask for.

use runaway_editor::sentence::Slot;
use runaway_editor::{Action, Effect, Naming};
use runaway_program::BlockId;
use runaway_storage::ProjectId;

use crate::drag::Drag;
use crate::layout::Room;

/// An action for the editor, or a change to the panels themselves.
pub enum Request {
    Editor(Action),
    PickUp(Drag),
    Ask(Ask),
    /// A passing message.
    Say(String),
    /// Only for a screen reader.
    Announce(String),
    GoTo(Pane),
    Enter(Room),
    /// Goes to the Scene room, at this tab.
    Arrange(SceneTab),
    /// Goes to the gallery, or from there back to the code.
    ToggleGallery,
    ToggleTimeline,
    Help(Asking),
    /// Opens the graph of the points in this slot.
    Graph(BlockId, Slot),
    EditNote(BlockId),
    SwitchTheme,
    /// What the editor has asked for while a class was driving it.
    Effect(Effect),
    /// The Class button has been pressed.
    Class,
    Tool(Tool),
    Manual,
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
    Rubric,
    HandIn,
    /// The class's panels say which.
    Class,
    /// The tutor's tools say which.
    Tutoring,
}

/// One of the tutor's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Marks,
    Maker,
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
    Search,
    Selector,
    Program,
    Outline,
    Gallery,
    Stage,
    Timeline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SceneTab {
    #[default]
    Gallery,
    /// What is in the scene, and how each thing starts.
    Cast,
    Sky,
    /// How the selected character looks.
    Maker,
}

/// Whether the student wants help on a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Asking {
    #[default]
    No,
    /// On the one that is being pointed at, or else on the selected one.
    Now,
    /// On the next one that is clicked.
    Next,
}
