//! What a painted control needs, to be used by keyboard and with a screen reader.

use egui::accesskit::Role;
use egui::{Id, Key, Modifiers, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo};

use crate::theme::{self, RADIUS};

/// Shows where the keyboard is, and keeps that in view.
pub fn focus_ring(ui: &Ui, response: &Response, rect: Rect) {
    if response.gained_focus()
        && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
    {
        ui.scroll_to_rect(rect, None);
    }
    if response.has_focus() {
        // Two tones, so that it shows on any colour.
        ui.painter().rect_stroke(
            rect,
            RADIUS,
            Stroke::new(3.5, theme::ON_COLOR),
            StrokeKind::Inside,
        );
        ui.painter().rect_stroke(
            rect,
            RADIUS,
            Stroke::new(2.0, theme::PRIMARY),
            StrokeKind::Inside,
        );
    }
}

/// Takes a press of `key` for the caller alone.
pub fn take_key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| {
        input.modifiers.matches_exact(modifiers) && input.consume_key(modifiers, key)
    })
}

/// Keeps the arrow keys for a focused widget, so that they do not move the focus.
pub fn hold_arrows(response: &Response) {
    let filter =
        egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
}

/// egui gives a container a role and a name in the accessibility tree, but no place.
pub fn set_extent(ui: &Ui, rect: Rect) {
    let [x0, y0, x1, y1] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::from);
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
        node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
    });
}

/// Tells assistive technology where a row stands in its tree. `place` counts from 0.
pub fn tree_item(
    response: &Response,
    label: &str,
    [depth, place, count]: [usize; 3],
    selected: bool,
    open: Option<bool>,
) {
    response.widget_info(|| WidgetInfo::labeled(Role::TreeItem, true, label));
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_level(depth + 1);
        node.set_position_in_set(place + 1);
        node.set_size_of_set(count);
        node.set_selected(selected);
        if let Some(open) = open {
            node.set_expanded(open);
        }
    });
}

/// Whether anyone is reading the accessibility tree.
pub fn is_mirrored(context: &egui::Context) -> bool {
    context.accesskit_node_builder(egui::accesskit_root_id(), |_| ()).is_some()
}

/// Gives painted text a place in the accessibility tree.
pub fn announce(ui: &Ui, id: Id, rect: Rect, role: Role, text: &str) {
    ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(role, true, text));
}
