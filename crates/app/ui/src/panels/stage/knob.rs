//! A handle on the stage, to drag something by.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, CursorIcon, Id, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
};

use crate::theme;
use crate::view::View;

/// Of the square that takes hold of one.
pub fn side(view: &View<'_>) -> f32 {
    if view.theme.is_touch { 40.0 } else { 26.0 }
}

/// It is round with an icon, or else a small square. While it is dragged, gives where it was pressed
/// and where the pointer is.
pub fn show(
    ui: &Ui,
    view: &View<'_>,
    id: Id,
    at: Pos2,
    (icon, label): (Option<&str>, &str),
) -> Option<[Pos2; 2]> {
    let response =
        ui.interact(Rect::from_center_size(at, Vec2::splat(side(view))), id, Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, label));
    let is_hot = response.hovered() || response.dragged();
    let (fill, ink) =
        if is_hot { (theme::PRIMARY, theme::ON_COLOR) } else { (Color32::WHITE, theme::INK) };
    let edge = Stroke::new(2.0, theme::PRIMARY);
    if let Some(icon) = icon {
        ui.painter().circle(at, 12.0, fill, edge);
        ui.painter().text(at, Align2::CENTER_CENTER, icon, theme::sans(14.0), ink);
    } else {
        ui.painter().rect(
            Rect::from_center_size(at, Vec2::splat(12.0)),
            3.0,
            fill,
            edge,
            StrokeKind::Middle,
        );
    }
    let press = ui.input(|input| input.pointer.press_origin());
    let drag = press.zip(response.interact_pointer_pos()).filter(|_| response.dragged());
    response.on_hover_and_drag_cursor(CursorIcon::Grab).on_hover_text(label);
    drag.map(Into::into)
}
