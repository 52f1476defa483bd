//! The Animator Tree: five blocks to take, the program's blocks, and the same program as text.

mod dropping;
mod layout;
mod outline;
mod remark;
mod rows;
mod selector;
mod tools;

use egui::{Label, Rect, RichText, Ui};
use runaway_editor::Action;
use runaway_editor::sentence::Handle;
use runaway_lesson::Point;
use runaway_program::BlockId;
use runaway_project::Edit;
use runaway_words::tr;

use self::outline::Outline;
use self::rows::BlockTree;
pub use self::rows::Portrait;
use self::selector::Selector;
use super::text::TextTab;
use crate::direction;
use crate::kept::{keep, pointed_frame};
use crate::request::{Pane, Request};
use crate::theme::{self, GAP};
use crate::view::View;
use crate::widgets::{Button, card, named_heading, region};

/// Narrower than this, blocks and text together go one above the other.
const SIDE_BY_SIDE_WIDTH: f32 = 620.0;
/// A bare program that is shorter than this has no room for the tools under it either.
const LEAST_HEIGHT_WITH_TOOLS: f32 = 150.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Blocks,
    Text,
    Both,
}

#[derive(Default)]
pub struct Animator {
    pub text: TextTab,
    tab: Tab,
    selector: Selector,
    outline: Outline,
    tree: BlockTree,
}

impl Animator {
    pub fn show_text(&mut self) {
        if self.tab == Tab::Blocks {
            self.tab = Tab::Text;
        }
    }

    pub fn shows_text(&self) -> bool {
        self.tab != Tab::Blocks
    }

    pub fn shows_blocks(&self) -> bool {
        self.tab != Tab::Text
    }

    pub fn shows_both(&self) -> bool {
        self.tab == Tab::Both
    }

    pub fn is_editing(&self) -> bool {
        self.tree.slot_editor.is_some()
    }

    /// Call when it is not on the page, so that nothing of it holds on to the keyboard.
    pub fn leave(&mut self) {
        self.tree.slot_editor = None;
    }

    /// Opens a piece of a block for changing, as a click on it would.
    pub fn edit(&mut self, block: BlockId, handle: Handle) {
        self.tree.wanted = Some((block, handle));
    }

    fn show_heading(&mut self, ui: &mut Ui, view: &View<'_>, opens_outline: bool) {
        let is_narrow = ui.available_width() < 300.0;
        named_heading(ui, &tr!("tab-program"), &tr!("animator-title"), |ui| {
            for (tab, label) in [
                (Tab::Both, tr!("animator-both")),
                (Tab::Text, tr!("animator-text")),
                (Tab::Blocks, tr!("animator-blocks")),
            ] {
                let button = Button::new(&label).chosen(self.tab == tab);
                let button = if is_narrow { button.tight() } else { button }.show(ui);
                if tab == Tab::Both {
                    view.ring(ui, button.rect, Point::Text);
                }
                if button.clicked() {
                    self.tab = tab;
                }
            }
            if let Some(block) = self.outline.show(ui, view, opens_outline) {
                self.tree.jump = Some(block);
                if view.workspace.document().folded.contains(&block) {
                    view.emit(Edit::Fold(block, false));
                }
                view.emit(Action::Reveal(block));
                view.emit(Request::GoTo(Pane::Program));
            }
        });
    }

    /// With `is_bare`, there is no room for anything above the program.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (rect, is_bare): (Rect, bool),
        view: &View<'_>,
        going_to: Option<Pane>,
    ) {
        // Text shows its lines' progress itself, so it is another in every frame.
        let frame = self.shows_text().then(|| ui.ctx().cumulative_pass_nr());
        let frame = frame.or(pointed_frame(ui, rect));
        let lit = view.player.lit.iter().map(|(block, progress)| (*block, progress.is_some()));
        let key = (lit.collect::<Vec<_>>(), view.player.run().map(|run| run.next_block()), frame);
        keep(ui, view, ("program", rect, key), |ui| {
            self.show_card(ui, (rect, is_bare), view, going_to);
        });
        if self.shows_blocks() {
            self.tree.show_progress(ui, view);
        }
    }

    fn show_card(
        &mut self,
        ui: &mut Ui,
        (rect, is_bare): (Rect, bool),
        view: &View<'_>,
        going_to: Option<Pane>,
    ) {
        let mut ui = card(ui, rect, &tr!("animator-title"));
        ui.spacing_mut().item_spacing.y = 6.0;
        if !is_bare {
            self.show_heading(&mut ui, view, going_to == Some(Pane::Outline));
        }
        // A block can be dropped only among blocks.
        if self.tab == Tab::Text
            && (view.drag.is_some_and(|drag| drag.layout.is_some())
                || going_to == Some(Pane::Selector))
        {
            self.tab = Tab::Blocks;
        }
        if self.tab != Tab::Text && !is_bare {
            self.selector.show(&mut ui, view, going_to == Some(Pane::Selector));
        }
        if self.tab == Tab::Blocks && view.workspace.document().drafts.unfinished.is_some() {
            ui.add(
                Label::new(
                    RichText::new(tr!("text-unfinished"))
                        .font(theme::small())
                        .color(view.theme.warning),
                )
                .wrap(),
            );
        }
        super::lesson::invitation(&mut ui, view);
        let rest = ui.available_rect_before_wrap();
        view.ring(&ui, rest, Point::Program);
        let (blocks, text) = match self.tab {
            Tab::Blocks => (Some(rest), None),
            Tab::Text => (None, Some(rest)),
            Tab::Both if rest.width() >= SIDE_BY_SIDE_WIDTH => {
                let (left, right) = rest.split_left_right_at_fraction(0.52);
                (Some(left), Some(right.with_min_x(right.left() + GAP)))
            }
            Tab::Both => {
                let (top, bottom) = rest.split_top_bottom_at_fraction(0.55);
                (Some(top), Some(bottom.with_min_y(bottom.top() + GAP)))
            }
        };
        let takes_focus = going_to == Some(Pane::Program);
        match blocks {
            Some(rect) => {
                let has_tools = !is_bare || rect.height() >= LEAST_HEIGHT_WITH_TOOLS;
                let bar_height = if has_tools { view.theme.row() + 4.0 } else { 0.0 };
                let (list, bar) = rect.split_top_bottom_at_y(rect.bottom() - bar_height);
                self.tree.show(
                    &mut region(&mut ui, list, &tr!("animator-program")),
                    view,
                    takes_focus,
                );
                if has_tools {
                    let bar = bar.with_min_y(bar.top() + 4.0);
                    tools::bar(&mut region(&mut ui, bar, &tr!("tools-name")), view);
                }
            }
            None => {
                self.leave();
                self.tree.jump = None;
            }
        }
        if let Some(rect) = text {
            let mut ui = region(&mut ui, rect, &tr!("animator-text"));
            let takes_focus = takes_focus && blocks.is_none();
            direction::from_left(&mut ui, |ui| self.text.show(ui, view, takes_focus));
        }
    }
}
