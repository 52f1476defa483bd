//! All that the other panels know of a live class.
//!
//! Its code is not in the first download (`tools/xtask/src/split.rs`), so nothing may call it but
//! through this trait, which does not exist until the code has come.

use egui::{Context, Rect, Ui};
use runaway_editor::Editor;
use runaway_program::BlockId;

use super::View;
use crate::request::Request;

/// What the rest of the page is doing.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub is_adjusting: bool,
    /// No frames are being drawn.
    pub is_hidden: bool,
    pub has_dialog: bool,
}

pub trait ClassPanels {
    /// Carries out what its panels have asked for, and keeps the editor in step with the class.
    fn tick(&self, editor: &mut Editor, context: &Context, around: Surroundings) -> Vec<Request>;
    /// The Class button has been pressed.
    fn open(&self);
    /// A tutor's private link has been pasted into the page's address.
    fn accept_link(&self, token: String);

    /// Whether the tutor's wall stands in place of the editor.
    fn fills_page(&self) -> bool;
    fn leave_page(&self);
    fn show_page(&self, ui: &mut Ui, rect: Rect, view: &View<'_>);
    /// Across the top of the editor.
    fn show_strip(&self, ui: &mut Ui, view: &View<'_>);
    /// `place` gives where a block is, if it is in view.
    fn mark_blocks(&self, ui: &Ui, view: &View<'_>, place: &dyn Fn(BlockId) -> Option<Rect>);
    /// In the Share dialog.
    fn show_short_link_button(&self, ui: &mut Ui);
    /// In the lesson maker.
    fn show_hand_out_button(&self, ui: &mut Ui, is_ready: bool);

    /// Its dialog's title, and whether it is wide. `None` once that is done with.
    fn dialog(&self) -> Option<(String, bool)>;
    fn show_dialog(&self, ui: &mut Ui, view: &View<'_>);
    fn is_paused(&self) -> bool;
    /// In front of everything, while the class is paused.
    fn show_cover(&self, context: &Context, view: &View<'_>);

    /// The JSON that `window.runaway.class()` gives.
    fn report(&self, editor: &Editor) -> String;
}
