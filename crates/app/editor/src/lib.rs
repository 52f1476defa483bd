//! One open project, and all that can be done to it.
//!
//! [`Editor::apply`] takes an [`Action`] and gives back [`Effect`]s for the panels to carry out.
//! There is no egui, GPU or browser here, so a test can drive it, and a page can hold many.

mod action;
mod blocks;
pub mod building;
mod capture;
pub mod choices;
pub mod completion;
mod editor;
mod effect;
pub mod export;
pub mod gallery;
pub mod help;
mod import;
pub mod lessons;
mod marker;
mod mode;
mod naming;
pub mod outfits;
pub mod outline;
pub mod palette;
pub mod player;
mod posing;
pub mod preview;
mod projects;
mod reach;
pub mod recording;
mod rigging;
mod selection;
pub mod sentence;
mod session;
pub mod site;
pub mod staging;
mod studio;
mod transport;
pub mod viewport;
mod workspace;

pub use action::Action;
pub use blocks::BlockAction;
pub use building::BuildAction;
pub use capture::Capture;
pub use editor::{Editor, Tick};
pub use effect::{Dialog, Effect, Notice, Panel, Share};
pub use export::ExportAction;
pub use help::HelpAction;
pub use import::{DropTarget, ImportAction};
pub use lessons::LessonAction;
pub use marker::{Marker, PIECES_A_BATCH, for_a_frame};
pub use mode::Mode;
pub use naming::Naming;
pub use posing::{PoseAction, PoseChange, Posing};
pub use projects::{Access, Launch, ProjectAction, Projects, read_file};
pub use recording::RecordAction;
pub use rigging::{CREATURE, RigAction, RigChange, Rigging};
pub use selection::{PartId, Selection};
pub use session::{OpenedMove, Session};
pub use staging::StageAction;
pub use studio::{Studio, StudioError, thumbnail};
pub use transport::{Cue, PlayAction};
pub use viewport::ViewAction;
pub use workspace::Workspace;
