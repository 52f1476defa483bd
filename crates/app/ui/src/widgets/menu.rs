//! Menus, and their rows.

use egui::accesskit::Role;
use egui::{
    Popup, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use runaway_program::table::{self, Choice};

use super::{focus_ring, hint, one_line, paint_in_row};
use crate::theme::{self, GAP, RADIUS, Theme};
use crate::{direction, icons};

/// The menu that `button` opens. Choosing a row closes it.
pub fn menu(button: &Response, width: f32, rows: impl FnOnce(&mut Ui)) {
    let by_keyboard = button.clicked() && button.has_focus();
    Popup::menu(button)
        .close_behavior(PopupCloseBehavior::CloseOnClick)
        .show(|ui| menu_body(ui, width, rows));
    if by_keyboard {
        button.ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
    }
}

/// The inside of a menu: rows with no space between, which scroll if the page is short.
pub fn menu_body(ui: &mut Ui, width: f32, rows: impl FnOnce(&mut Ui)) {
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 0.0;
    let tallest = ui.ctx().content_rect().height() - 80.0;
    ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
        ui.with_layout(direction::column(), rows);
    });
}

/// A row of a menu, with quieter words on its right.
pub fn menu_item(ui: &mut Ui, label: &str, aside: &str, enabled: bool) -> Response {
    let response = menu_row(ui, ui.available_width(), 0.0, label, aside, enabled);
    // A click closes a menu by itself, but a key does not.
    if response.clicked() {
        ui.close();
    }
    response
}

/// A row of a menu that is one of several choices.
pub fn menu_choice(ui: &mut Ui, label: &str, is_chosen: bool) -> Response {
    let response = menu_item(ui, label, if is_chosen { icons::CHECK } else { "" }, true);
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_role(Role::MenuItemRadio);
        node.set_toggled(is_chosen.into());
    });
    response
}

pub fn menu_heading(ui: &mut Ui, title: &str) {
    egui::Frame::NONE.inner_margin(vec2(GAP, 6.0)).show(ui, |ui| hint(ui, title));
}

pub fn menu_row(
    ui: &mut Ui,
    width: f32,
    indent: f32,
    label: &str,
    aside: &str,
    enabled: bool,
) -> Response {
    let theme = Theme::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(
        vec2(width, theme.row()),
        if enabled { Sense::click() } else { Sense::hover() },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::MenuItem, enabled, label));
    if enabled && response.hovered() {
        ui.painter().rect(rect, RADIUS, theme.accent_wash, theme.edge(true), StrokeKind::Inside);
    }
    let aside = ui.painter().layout_no_wrap(aside.to_owned(), theme::small(), theme.quiet);
    let aside_left = rect.right() - GAP - aside.size().x;
    paint_in_row(ui, rect, aside_left, aside);
    let left = rect.left() + GAP + indent;
    let color = if enabled { theme.text } else { theme.quiet.gamma_multiply(0.6) };
    paint_in_row(
        ui,
        rect,
        left,
        one_line(ui, label, theme::body(), color, aside_left - left - 4.0),
    );
    focus_ring(ui, &response, rect);
    response
}

/// In a menu's row for a colour, that colour.
pub fn swatch(ui: &Ui, row: Rect, choice: Choice, word: &str) {
    if let Some(color) = table::colour(word).filter(|_| choice == Choice::Colour) {
        let edge = Stroke::new(1.0, Theme::of(ui.ctx()).quiet);
        ui.painter().circle(
            direction::point(row.right_center() - vec2(40.0, 0.0), row),
            8.0,
            theme::color(color),
            edge,
        );
    }
}
