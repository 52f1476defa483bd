//! What is wrong, where its block is not on show.

use egui::accesskit::Role;
use egui::{Align, Frame, Label, Margin, RichText, Ui, WidgetInfo, vec2};
use runaway_editor::Action;
use runaway_program::BlockId;
use runaway_words::tr;

use crate::direction;
use crate::request::{Pane, Request};
use crate::view::View;
use crate::widgets::Button;
use crate::{icons, theme};

const MOST_SHOWN: usize = 3;

/// Those of a line that is never a block, such as a character's `add`.
pub fn show(ui: &mut Ui, view: &View<'_>, line: BlockId) {
    for fault in view.session.faults().filter(|fault| fault.block == line).take(MOST_SHOWN) {
        let color = if fault.is_warning { view.theme.warning } else { view.theme.error };
        let words = RichText::new(format!("{} {fault}", icons::WARNING));
        ui.add(Label::new(words.font(theme::small()).color(color)).wrap());
    }
}

/// Away from the program, the mistake that has stopped it, with the way to its block.
pub fn banner(ui: &mut Ui, view: &View<'_>) {
    let met = view.player.faults.iter().any(|fault| !fault.is_warning);
    let error = view.session.faults().find(|fault| !fault.is_warning);
    let Some(error) = error.filter(|_| met || view.player.was_refused) else { return };
    let frame = Frame::new().fill(view.theme.error_wash).inner_margin(Margin::symmetric(16, 4));
    frame.show(ui, |ui| {
        let size = vec2(ui.available_width(), view.theme.row());
        ui.allocate_ui_with_layout(size, direction::row_from_end(Align::Center), |ui| {
            if Button::new(&tr!("room-show-mistake")).icon(icons::PUZZLE).show(ui).clicked() {
                view.emit(Action::Reveal(error.block));
                view.emit(Request::GoTo(Pane::Program));
            }
            ui.with_layout(direction::row(Align::Center), |ui| {
                let words = error.to_string();
                let text = RichText::new(format!("{} {words}", icons::WARNING));
                let label = ui.add(Label::new(text.color(view.theme.error)).wrap());
                label.widget_info(|| WidgetInfo::labeled(Role::Alert, true, &words));
            });
        });
    });
}
