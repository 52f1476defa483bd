//! A field that takes text of either direction.

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Event, FontId, Id, Key, Response, TextBuffer, TextEdit, Ui};
use runaway_words::{is_right_to_left, is_right_to_left_letter};

use super::{for_editing, has_any};
use crate::theme;

/// A field is clipped to its line, and Arabic has dots below the tails of its letters.
const TALL_LINE: f32 = 1.55;

pub struct Field<'a> {
    id: Id,
    text: &'a mut dyn TextBuffer,
    is_multiline: bool,
    is_secret: bool,
    font: Option<(FontId, Color32)>,
}

impl<'a> Field<'a> {
    pub fn line(id: Id, text: &'a mut dyn TextBuffer) -> Self {
        Self { id, text, is_multiline: false, is_secret: false, font: None }
    }

    pub fn lines(id: Id, text: &'a mut dyn TextBuffer) -> Self {
        Self { is_multiline: true, ..Self::line(id, text) }
    }

    pub fn secret(self, is_secret: bool) -> Self {
        Self { is_secret, ..self }
    }

    pub fn font(self, font: FontId, color: Color32) -> Self {
        Self { font: Some((font, color)), ..self }
    }

    /// `style` gives it any other options.
    pub fn show(
        self,
        ui: &mut Ui,
        style: impl for<'t> FnOnce(TextEdit<'t>) -> TextEdit<'t>,
    ) -> Response {
        let Self { id, text, is_multiline, is_secret, font } = self;
        let has_letters = has_any(text.as_str());
        let starts_right = text.as_str().chars().find(|letter| letter.is_alphabetic());
        let starts_right = starts_right.map_or(is_right_to_left(), is_right_to_left_letter);
        if starts_right && has_letters && ui.memory(|memory| memory.has_focus(id)) {
            swap_arrows(ui);
        }
        let (font, color) = font.unwrap_or_else(|| (theme::body(), ui.visuals().text_color()));
        if has_letters {
            // egui cannot recolour letters that it did not place, so the wash alone must show them.
            let selection = &mut ui.visuals_mut().selection;
            selection.bg_fill = selection.stroke.color.gamma_multiply(0.35);
        }
        let left = ui.data(|data| data.get_temp(id.with("left"))).unwrap_or(0.0);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let (text, font) = (text.as_str().to_owned(), font.clone());
            let height = font.size * TALL_LINE;
            let mut job = match is_multiline {
                true => LayoutJob::simple(text, font, color, width),
                false => LayoutJob::simple_singleline(text, font, color),
            };
            for section in job.sections.iter_mut().filter(|_| has_any(&job.text)) {
                (section.format.line_height, section.format.valign) = (Some(height), Align::Center);
            }
            for_editing(ui, ui.painter().layout_job(job), left)
        };
        let edit =
            if is_multiline { TextEdit::multiline(text) } else { TextEdit::singleline(text) };
        let across = if starts_right { Align::Max } else { Align::Min };
        let down = if is_multiline { Align::Min } else { Align::Center };
        let edit = edit.id(id).font(font.clone()).text_color(color).align(Align2([across, down]));
        let edit = style(edit);
        let shown =
            if is_secret { edit.password(true) } else { edit.layouter(&mut layouter) }.show(ui);
        ui.data_mut(|data| data.insert_temp(id.with("left"), shown.galley_pos.x));
        shown.response.response
    }
}

/// egui moves back through the text at Left, which here is to the right.
fn swap_arrows(ui: &Ui) {
    ui.input_mut(|input| {
        for event in &mut input.events {
            match event {
                Event::Key { key: key @ Key::ArrowLeft, .. } => *key = Key::ArrowRight,
                Event::Key { key: key @ Key::ArrowRight, .. } => *key = Key::ArrowLeft,
                _ => {}
            }
        }
    });
}
