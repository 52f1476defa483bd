//! Everything that can be asked of the editor.

use runaway_program::BlockId;
use runaway_project::{Edit, Place};
use runaway_runtime::Sound;

use crate::blocks::BlockAction;
use crate::building::BuildAction;
use crate::export::ExportAction;
use crate::help::HelpAction;
use crate::import::ImportAction;
use crate::lessons::LessonAction;
use crate::posing::PoseAction;
use crate::projects::ProjectAction;
use crate::recording::RecordAction;
use crate::rigging::RigAction;
use crate::selection::PartId;
use crate::staging::StageAction;
use crate::transport::PlayAction;
use crate::viewport::ViewAction;

pub enum Action {
    /// One step of undo. It selects what it changes.
    Edit(Edit),
    /// One of the many edits of a drag, which together are one step of undo.
    Adjust(Edit),
    /// The pointer has gone down or come up, so the next adjustment is another step.
    EndDrag,
    /// Takes back the adjustments of the drag that is under way.
    CancelDrag,
    /// The Text tab's whole text. A burst of typing is one step of undo.
    Type(String),
    /// What is typed next is another step, however soon it comes.
    EndTyping,
    /// One of the many edits of typing in a field.
    TypeInto(Edit),
    Undo,
    Redo,

    SelectPart(PartId),
    SelectBlocks(Vec<BlockId>),
    SelectGap(Place),
    /// Selects a block, unfolds what hides it, and scrolls to it.
    Reveal(BlockId),

    Blocks(BlockAction),
    /// Fetches a ready place by its name, and adds it.
    AddPlace(String, crate::building::Furnishing),
    Build(BuildAction),
    Export(ExportAction),
    Help(HelpAction),
    Import(ImportAction),
    Lesson(LessonAction),
    Play(PlayAction),
    Pose(PoseAction),
    Project(ProjectAction),
    Record(RecordAction),
    Rig(RigAction),
    Stage(StageAction),
    View(ViewAction),

    /// Plays a sound by itself.
    Audition(Sound),
    Mute(bool),
    /// By its code.
    Language(String),
    /// Puts the scene into words.
    Describe,
}

macro_rules! wraps {
    ($($variant:ident($inner:ty)),* $(,)?) => {$(
        impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )*};
}

wraps!(
    Edit(Edit),
    Blocks(BlockAction),
    Build(BuildAction),
    Export(ExportAction),
    Help(HelpAction),
    Import(ImportAction),
    Lesson(LessonAction),
    Play(PlayAction),
    Pose(PoseAction),
    Project(ProjectAction),
    Record(RecordAction),
    Rig(RigAction),
    Stage(StageAction),
    View(ViewAction),
);
