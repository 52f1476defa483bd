//! All that the other panels know of marking and of the lesson maker.
//!
//! As with [a class](super::ClassPanels), their code is not in the first download, so nothing may
//! call it but through this trait.

use egui::{Context, Ui};
use runaway_editor::Editor;
use runaway_platform::File;

use super::View;
use crate::request::{Request, Tool};

pub trait TutorPanels {
    /// Carries out what its panels have asked for, and does a frame's share of marking.
    fn tick(&self, editor: &mut Editor, context: &Context, has_dialog: bool) -> Vec<Request>;
    fn open(&self, tool: Tool);
    /// Gives dropped files back, unless they are work to be marked.
    fn take_files(&self, files: Vec<File>) -> Option<Vec<File>>;
    /// Across the top of the editor. Returns whether it stands in place of a lesson's step.
    fn show_strip(&self, ui: &mut Ui, view: &View<'_>) -> bool;
    /// Its dialog's title and width. `None` once that is done with.
    fn dialog(&self) -> Option<(String, f32)>;
    fn show_dialog(&self, ui: &mut Ui, view: &View<'_>);
}
