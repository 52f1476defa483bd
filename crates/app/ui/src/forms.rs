//! The pieces of a form or a table: paragraphs, labelled fields and cells.

use egui::accesskit::Role;
use egui::{
    Align, Color32, FontId, Id, Key, Label, Rect, Response, RichText, Sense, Ui, WidgetInfo, vec2,
};

use crate::theme::{self, GAP, Theme};
use crate::widgets::{self, Button, Tone};
use crate::{direction, scripts};

pub fn primary(label: &str) -> Button<'_> {
    Button::new(label).tone(Tone::Primary)
}

pub fn paragraph(ui: &mut Ui, text: &str) {
    ui.add(Label::new(text).wrap());
}

pub fn subheading(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).font(theme::bold(13.5))).wrap());
}

/// Words with an icon before them, which a screen reader speaks when they change.
pub fn status(ui: &mut Ui, icon: &str, text: &str, color: Color32) {
    // As one piece, so that it goes to the next row whole and stands level with the buttons there.
    let width = ui.max_rect().width();
    let words = ui.painter().layout(format!("{icon} {text}"), theme::body(), color, width);
    let size = vec2(words.size().x, words.size().y.max(Theme::of(ui.ctx()).row()));
    let (rect, label) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().galley(rect.left_center() - vec2(0.0, words.size().y / 2.0), words, color);
    label.widget_info(|| WidgetInfo::labeled(Role::Status, true, text));
}

pub fn alert(ui: &mut Ui, text: &str) {
    let color = Theme::of(ui.ctx()).error;
    let label = ui.add(Label::new(RichText::new(text).color(color)).wrap());
    label.widget_info(|| WidgetInfo::labeled(Role::Alert, true, text));
}

/// The label at the start of a row, cut short to this width so that the rows' controls line up.
pub fn row_label(ui: &mut Ui, width: f32, text: &str) {
    let size = vec2(width, Theme::of(ui.ctx()).row());
    ui.allocate_ui_with_layout(size, direction::row(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text).truncate());
    });
}

/// A field of a form, under its label.
pub struct Field {
    pub text: String,
    most_letters: usize,
    is_secret: bool,
    takes_focus: bool,
}

impl Field {
    pub fn new(text: String, most_letters: usize) -> Self {
        Self { text, most_letters, is_secret: false, takes_focus: false }
    }

    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub fn focused(mut self) -> Self {
        self.focus();
        self
    }

    pub fn focus(&mut self) {
        self.takes_focus = true;
    }

    /// Returns whether Enter was pressed in it.
    pub fn show(&mut self, ui: &mut Ui, label: &str) -> bool {
        let is_new = self.takes_focus;
        let response = self.edit(ui, label, 1);
        !is_new && response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    pub fn edit(&mut self, ui: &mut Ui, label: &str, rows: usize) -> Response {
        let id = Id::unique(("form field", label));
        widgets::hint(ui, label);
        if self.takes_focus {
            widgets::focus_and_select(ui.ctx(), id, &self.text);
        }
        let Self { most_letters, is_secret, .. } = *self;
        let field = |ui: &mut Ui| {
            let new = if rows == 1 { scripts::Field::line } else { scripts::Field::lines };
            new(id, &mut self.text).secret(is_secret).show(ui, |edit| {
                edit.desired_rows(rows).char_limit(most_letters).margin(vec2(GAP, 4.0))
            })
        };
        let size = vec2(ui.available_width(), Theme::of(ui.ctx()).row());
        let response = ui.add_sized(size, field).accessible_name(label);
        self.takes_focus &= !response.has_focus() || ui.is_sizing_pass();
        response
    }
}

/// A field for a sentence or two, which grows with them. Returns whether it was changed.
pub fn sentence_field(ui: &mut Ui, id: Id, text: &mut String, name: &str, width: f32) -> bool {
    const MOST_LETTERS: usize = 500;
    let field = scripts::Field::lines(id, text).show(ui, |edit| {
        let edit = edit.desired_rows(1).desired_width(width).char_limit(MOST_LETTERS);
        edit.return_key(None).hint_text(name.to_owned()).margin(vec2(GAP, 6.0))
    });
    field.accessible_name(name).changed()
}

/// One line of a user's words, in a rectangle of its own.
pub fn paint_line(ui: &Ui, rect: Rect, text: &str, font: FontId, color: Color32) {
    widgets::paint_in_row(
        ui,
        rect,
        rect.left(),
        widgets::one_line(ui, text, font, color, rect.width()),
    );
}

/// As [`paint_line`], taking this much of a row.
pub fn cell(ui: &mut Ui, width: f32, text: &str, (font, color): (FontId, Color32)) {
    let size = vec2(width, Theme::of(ui.ctx()).row());
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    paint_line(ui, rect, text, font, color);
    if !text.is_empty() {
        let is_icon = |letter: char| ('\u{e000}'..='\u{f8ff}').contains(&letter);
        let words = text.trim_start_matches(is_icon).trim_start();
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
        response.on_hover_text(words);
    }
}
