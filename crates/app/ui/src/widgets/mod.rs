//! The few controls that every panel is made of. Each reports a role and a name.

mod access;
mod button;
mod field;
mod menu;

use egui::accesskit::Role;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Color32, FontId, Galley, Rect, RichText, Shape, Stroke, StrokeKind, Ui, UiBuilder,
    WidgetInfo, vec2,
};

pub use self::access::{
    announce, focus_ring, hold_arrows, is_mirrored, set_extent, take_key, tree_item,
};
pub use self::button::{Button, Tone, choose, is_clicked_once};
pub use self::field::{field, focus_and_select, number_field};
pub use self::menu::{menu, menu_body, menu_choice, menu_heading, menu_item, menu_row, swatch};
use crate::theme::{self, CARD_RADIUS, GAP, PADDING, RADIUS, Theme};
use crate::{direction, icons};

/// A named region of the page, with its own clip.
pub fn region(ui: &mut Ui, rect: Rect, name: &str) -> Ui {
    let builder = UiBuilder::new()
        .id_salt(name)
        .max_rect(rect)
        .accessibility_role(Role::Region)
        .accessibility_label(name);
    let mut inner = ui.new_child(builder.layout(direction::column()));
    inner.shrink_clip_rect(rect.expand(4.0));
    set_extent(&inner, rect);
    inner
}

/// A rounded panel.
pub fn card(ui: &mut Ui, rect: Rect, name: &str) -> Ui {
    let theme = Theme::of(ui.ctx());
    ui.painter().rect(rect, CARD_RADIUS, theme.panel, theme.edge(false), StrokeKind::Inside);
    region(ui, rect.shrink2(vec2(PADDING, GAP)), name)
}

/// A panel's title, with controls on its right that are added from the right.
pub fn heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    named_heading(ui, title, "", controls);
}

/// A [heading] that leads with a plain word, and has the panel's proper name beside that if it fits.
pub fn named_heading(ui: &mut Ui, title: &str, proper: &str, controls: impl FnOnce(&mut Ui)) {
    let theme = Theme::of(ui.ctx());
    let size = vec2(ui.available_width(), theme.row());
    ui.allocate_ui_with_layout(size, direction::row_from_end(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        controls(ui);
        ui.with_layout(direction::row(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = direction::pick(4.0, 10.0);
            ui.add(egui::Label::new(RichText::new(title).font(theme::bold(13.5))).truncate());
            let name =
                ui.painter().layout_no_wrap(proper.to_owned(), theme::sans(12.0), theme.quiet);
            if !proper.is_empty() && name.size().x <= ui.available_width() {
                ui.label(name);
            }
        });
    });
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).font(theme::small()).weak()).wrap());
}

/// One line of text, ending in … if it would be wider than `width`.
pub fn one_line(
    ui: &Ui,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> std::sync::Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    ui.painter().layout_job(job)
}

/// Paints words halfway down a row. `left` is where they begin for a reader who begins on the left.
pub fn paint_in_row(ui: &Ui, row: Rect, left: f32, words: std::sync::Arc<Galley>) {
    let corner = egui::pos2(left, row.center().y - words.size().y / 2.0);
    let place = direction::place(Rect::from_min_size(corner, words.size()), row);
    ui.painter().galley(place.min, words, Color32::PLACEHOLDER);
}

pub fn dashed_outline(ui: &Ui, rect: Rect, color: Color32) {
    let mut points = Vec::new();
    egui::epaint::tessellator::path::rounded_rectangle(
        &mut points,
        egui::epaint::RoundedRect::new(rect, RADIUS),
    );
    points.extend(points.first().copied());
    ui.painter().extend(Shape::dashed_line(&points, Stroke::new(1.5, color), 5.0, 4.0));
}

/// A line of a table: what it is about on the left, and the fact on the right.
pub fn fact_row(ui: &mut Ui, label: &str, fact: &str) {
    let theme = Theme::of(ui.ctx());
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), 28.0));
    let right = ui.painter().layout_no_wrap(fact.to_owned(), theme::bold(12.5), theme.accent);
    let left = rect.right() - PADDING - right.size().x;
    paint_in_row(ui, rect, left, right);
    let words = one_line(ui, label, theme::body(), theme.text, left - rect.left() - GAP);
    paint_in_row(ui, rect, rect.left(), words);
    announce(ui, id, rect, Role::ListItem, &format!("{label}: {fact}"));
}

pub fn warning(ui: &mut Ui, theme: Theme, words: &str) {
    let text = RichText::new(format!("{} {words}", icons::WARNING)).color(theme.warning);
    ui.add(egui::Label::new(text).wrap())
        .widget_info(|| WidgetInfo::labeled(Role::Note, true, words));
}
