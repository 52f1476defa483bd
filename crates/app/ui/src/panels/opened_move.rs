//! The blocks inside a ready-made move, to read and to step through.

use egui::accesskit::Role;
use egui::{Align, Id, Rect, ScrollArea, Ui};
use runaway_editor::{BlockAction, OpenedMove};
use runaway_program::BlockId;
use runaway_words::tr;

use super::Portrait;
use crate::command::Command;
use crate::direction;
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, announce, card, heading, hint, is_clicked_once, is_mirrored};

#[derive(Default)]
pub struct MovePanel {
    portrait: Portrait,
    /// The `def` block that it is of, and its width.
    made_for: Option<(BlockId, f32)>,
    /// The block that the view last kept up with.
    followed: Option<BlockId>,
}

impl MovePanel {
    /// Call in each frame in which it is not shown.
    pub fn leave(&mut self) {
        self.made_for = None;
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: &View<'_>,
        opened: OpenedMove<'_>,
    ) -> bool {
        let function = opened.function();
        let title = tr!("move-inside", name = function.name);
        let mut ui = card(ui, rect, &title);
        let mut is_open = true;
        heading(&mut ui, &title, |ui| {
            let is_narrow = ui.available_width() < 400.0;
            let close =
                Button::icon_only(icons::CLOSE, &tr!("move-close")).tone(Tone::Bare).show(ui);
            if self.made_for.is_none() && view.is_by_keyboard {
                close.request_focus();
            }
            if close.clicked() {
                view.emit(BlockAction::LookInside(None));
                is_open = false;
            }
            let label = tr!("move-take-copy");
            if is_clicked_once(&Button::new(&label).icon(icons::COPY).compact(is_narrow).show(ui)) {
                view.emit(BlockAction::CopyMove);
                is_open = false;
            }
            Command::Step.button(ui, view, icons::STEP, Tone::Plain);
        });
        hint(&mut ui, &tr!("move-hint", model = opened.moves.model.name));

        let wanted = Some((function.block, ui.available_width()));
        if std::mem::replace(&mut self.made_for, wanted) != wanted {
            self.portrait =
                Portrait::of_move(ui.ctx(), view.session, opened, ui.available_width() - 32.0);
        }
        let area =
            ScrollArea::both().id_salt(function.block).auto_shrink(false).min_scrolled_height(0.0);
        direction::from_left(&mut ui, |ui| area.show(ui, |ui| self.blocks(ui, view)));
        is_open
    }

    fn blocks(&mut self, ui: &mut Ui, view: &View<'_>) {
        let (_, rect) = ui.allocate_space(self.portrait.size());
        let corner = -rect.min.to_vec2();
        self.portrait.paint(ui, corner, view.canvas());
        self.portrait.follow(ui, corner, view);
        let mut rows = self.portrait.lines(corner);
        let next = view.player.run().and_then(|run| run.next_block());
        if std::mem::replace(&mut self.followed, next) != next
            && let Some((_, row, _)) = rows.find(|&(block, ..)| Some(block) == next)
        {
            ui.scroll_to_rect(row.with_max_x(row.left()), Some(Align::Center));
        }
        if is_mirrored(ui.ctx()) {
            for (block, row, spoken) in self.portrait.lines(corner) {
                announce(ui, Id::unique(("in move", block)), row, Role::Label, spoken);
            }
        }
    }
}
