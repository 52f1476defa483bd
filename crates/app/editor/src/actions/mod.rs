//! Everything that can be asked of the editor, and the one place where it is done.

mod announcing;
mod apply;
mod arriving;
mod blocks;
mod capturing;
mod exporting;
mod learning;
mod opening;
mod order;
mod playing;
mod posing;
mod rigging;
mod staging;

use std::rc::Rc;

use glam::Vec2;
use runaway_codecs::Codecs;
use runaway_model::{Folder, ModelError, Name};
use runaway_program::{BlockId, Statement};
use runaway_project::{Document, Edit, Place};
use runaway_render::Quality;
use runaway_runtime::{Input, Moment, Sound};

pub use arriving::Aim;
pub use learning::Learn;
pub use order::Order;
pub use posing::Pose;
pub use rigging::Rig;
pub use staging::{Staging, set_scene, settle};

use crate::blocks::Slot;
use crate::drag::{Drag, Payload};
use crate::exporting::Wish;
use crate::keeping::{Record, Task};
use crate::notices::Notice;
use crate::panels::dialogs::{Capture, Dialog};
use crate::platform::Files;
use crate::player::Span;
use crate::selection::Chosen;
use crate::site::Site;

pub enum Action {
    Order(Order),
    /// Selects what it changes.
    Edit(Edit),
    /// One of the many edits of a drag, which together are one step of undo.
    Adjust(Edit),
    /// The Text tab's text. A burst of typing is one step of undo.
    Type(String),
    /// One of the many edits of typing in a field.
    TypeInto(Edit),
    PickUp(Drag),
    /// Puts something from a palette at a place, or else at the cursor.
    Put(Payload, Option<Place>),
    /// At a point of the ground, by X and Z, or else at the 3D cursor.
    AddCharacter(Name, Option<Vec2>),
    Wrap(Statement),
    Paste(String),
    SelectPart(Chosen),
    SelectBlocks(Vec<BlockId>),
    SelectGap(Place),
    /// Selects a block, unfolds what hides it, and scrolls to it.
    Reveal(BlockId),
    Input(Input),
    /// Pauses at a moment of the run.
    Seek(Moment),
    Speed(f64),
    /// The part of the timeline to show, or else all of it.
    Zoom(Option<Span>),
    /// Turns the camera to a character, by its `add` block.
    Find(BlockId),
    Pose(Pose),
    Rig(Rig),
    Stage(Staging),
    /// Opens the graph of the points in this slot.
    Graph(BlockId, Slot),
    /// Starts an export, or else gives up the one that is under way.
    Export(Option<Box<Wish>>),
    Perform(Box<Capture>),
    Audition(Sound),
    Mute(bool),
    /// `None` leaves it to the editor.
    Quality(Option<Quality>),
    /// Gives a character, by its `add` block, another model.
    Recast(BlockId, Name),
    Ask(Dialog),
    /// A passing message.
    Say(String),
    /// A message that stays until it is dismissed.
    Notify(Notice),
    Keep(Task),
    /// An example or a lesson, by its path on the site.
    OpenFromSite(String),
    Learn(Learn),
    /// By its code.
    Language(String),
    PickFiles(Aim),
    Files(Files, Aim),

    // From tasks that have finished.
    Open(Box<Document>, Origin),
    SiteListed(Site),
    /// A language's code, and its catalogues.
    WordsFetched(String, Vec<String>),
    ModelFetched(Name, Result<Folder, ModelError>),
    CodecsFetched(Result<Codecs, String>),
    /// Pictures and recordings that this browser can open.
    MediaFiles(Files),
    ModelFiles(Files, Aim, Result<Codecs, String>),
    /// Another tab had changed this project, so this tab's work has been stored apart.
    Clashed(Rc<Record>),
}

/// Where an opened project came from.
pub enum Origin {
    /// A new project, an example or a starter file. It is stored once it is changed.
    Copy,
    /// As `Copy`, and shown in the player first.
    Link,
    /// It is stored at once.
    File,
    Stored(Rc<Record>),
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Order> for Action {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}
