//! Dragging something out of the program and back to where blocks come from deletes it.

use egui::{Align2, Rect, Ui, vec2};
use runaway_editor::palette::Payload;
use runaway_project::Edit;
use runaway_words::tr;

use crate::icons;
use crate::theme::{self, CARD_RADIUS};
use crate::view::View;
use crate::widgets::dashed_outline;

pub fn show(ui: &Ui, rect: Rect, view: &View<'_>) {
    let Some(removal) = view.drag.and_then(|drag| removal(&drag.payload, view)) else { return };
    let over = view.carried_over(ui.ctx(), rect);
    let (wash, ink) = if over.is_some() {
        (view.theme.error_wash, view.theme.error)
    } else {
        (view.theme.page, view.theme.quiet)
    };
    let painter = ui.painter();
    painter.rect_filled(rect, CARD_RADIUS, wash.gamma_multiply(0.94));
    dashed_outline(ui, rect.shrink((rect.height() / 20.0).min(6.0)), ink);
    if rect.height() < 120.0 {
        let words = format!("{} {}", icons::TRASH, tr!("tab-bin"));
        painter.text(rect.center(), Align2::CENTER_CENTER, words, theme::body(), ink);
    } else {
        painter.text(rect.center(), Align2::CENTER_BOTTOM, icons::TRASH, theme::sans(40.0), ink);
        let under = rect.center() + vec2(0.0, 8.0);
        painter.text(under, Align2::CENTER_TOP, tr!("tab-bin"), theme::body(), ink);
    }
    if let Some((.., true)) = over {
        view.emit(removal);
    }
}

/// `None` for something that is not in the program.
fn removal(payload: &Payload, view: &View<'_>) -> Option<Edit> {
    match payload {
        Payload::Placed(blocks) => Some(Edit::Remove(blocks.clone())),
        Payload::Value { from: Some((block, slot)), .. } => {
            Some(slot.fill(view.workspace.program().find(*block)?, slot.preset.clone()))
        }
        Payload::Value { from: None, .. } | Payload::New { .. } | Payload::Model(_) => None,
    }
}
