//! Fields for a line of text or for a number.

use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, Id, Response, TextEdit, Ui, vec2};
use runaway_editor::sentence::{SlotError, number_label, read_number};
use runaway_program::table::Unit;

use crate::scripts::Field;
use crate::theme::{GAP, Theme};

pub fn field(
    ui: &mut Ui,
    id: Id,
    text: &mut dyn egui::TextBuffer,
    name: &str,
    width: f32,
) -> Response {
    let field = |ui: &mut Ui| Field::line(id, text).show(ui, |edit| edit.margin(vec2(GAP, 4.0)));
    ui.add_sized(vec2(width, Theme::of(ui.ctx()).row()), field).accessible_name(name)
}

/// Has the text field `id` take the keyboard, with all of its text selected.
pub fn focus_and_select(context: &egui::Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(context, id);
    context.memory_mut(|memory| memory.request_focus(id));
}

/// A number that can be dragged or typed. Gives its new value, and whether it is being dragged.
pub fn number_field(
    ui: &mut Ui,
    name: &str,
    mut number: f64,
    unit: Unit,
    refuse: impl Fn(SlotError),
) -> Option<(f64, bool)> {
    let before = number;
    let speed = if unit == Unit::Degrees { 1.0 } else { 0.005 };
    let field = DragValue::new(&mut number)
        .speed(speed)
        .range(-1e4..=1e4)
        .clamp_existing_to_range(false)
        .update_while_editing(false);
    let field = field
        .custom_formatter(|number, _| number_label(number, Some(unit)))
        .custom_parser(|typed| read_number(typed, Some(unit)).map_err(&refuse).ok());
    let response = ui.add_sized([76.0, Theme::of(ui.ctx()).row()], field).accessible_name(name);
    (number != before).then(|| (number, response.dragged()))
}
