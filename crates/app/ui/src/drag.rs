//! Picking things up and putting them down, by mouse, pen or finger.

use std::rc::Rc;

use egui::{
    Context, CursorIcon, Id, LayerId, Order, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2,
};
use runaway_editor::palette::Payload;

use crate::blocks::{BlockLayout, Canvas};
use crate::theme::{self, RADIUS};

/// A finger that has rested this long picks a thing up whichever way it then moves.
const HOLD_SECONDS: f64 = 0.35;

#[derive(Clone)]
pub struct Drag {
    pub payload: Payload,
    /// What follows the pointer. A model is shown on the stage instead.
    pub layout: Option<Rc<BlockLayout>>,
    /// Where it is held, from its top left corner.
    pub grip: Vec2,
}

/// How a drag on something that can be picked up has just begun.
pub struct Grab {
    pub origin: Pos2,
    pub is_sideways: bool,
}

/// Whether a finger that sets off up or down on something scrolls the list that it is in, instead
/// of picking it up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrolls {
    Always,
    Never,
}

/// Tells picking up from scrolling.
pub fn grab(ui: &Ui, response: &Response, scrolls: Scrolls) -> Option<Grab> {
    let scrolling = response.id.with("scrolling");
    let mut grab = None;
    if response.drag_started_by(PointerButton::Primary) {
        let (origin, now, held, is_touch) = ui.input(|input| {
            let pointer = &input.pointer;
            (
                pointer.press_origin(),
                pointer.latest_pos(),
                pointer.press_start_time().map(|start| input.time - start),
                input.any_touches(),
            )
        });
        let origin = origin?;
        let moved = (now? - origin).abs();
        let scrolls = scrolls == Scrolls::Always
            && is_touch
            && moved.y > moved.x
            && held.is_none_or(|held| held < HOLD_SECONDS);
        ui.data_mut(|data| data.insert_temp(scrolling, scrolls));
        grab = (!scrolls).then_some(Grab { origin, is_sideways: moved.x > 2.0 * moved.y });
    }
    if response.dragged() && ui.data(|data| data.get_temp(scrolling)) == Some(true) {
        ui.scroll_with_delta_animation(
            vec2(0.0, response.drag_delta().y),
            egui::style::ScrollAnimation::none(),
        );
    }
    grab
}

impl Drag {
    pub fn paint(&self, context: &Context, canvas: Canvas<'_>) {
        context.set_cursor_icon(CursorIcon::Grabbing);
        let (Some(pointer), Some(layout)) = (context.pointer_interact_pos(), &self.layout) else {
            return;
        };
        let mut painter =
            context.layer_painter(LayerId::new(Order::Tooltip, Id::unique("dragged")));
        let rect = Rect::from_min_size(pointer - self.grip.min(layout.size), layout.size);
        painter.add(canvas.theme.shadow().as_shape(rect, RADIUS));
        painter.set_opacity(0.92);
        layout.paint(&painter, rect, canvas, false);
        if let Payload::Placed(blocks) = &self.payload
            && blocks.len() > 1
        {
            painter.circle_filled(rect.right_top(), 11.0, theme::PRIMARY);
            painter.text(
                rect.right_top(),
                egui::Align2::CENTER_CENTER,
                blocks.len(),
                theme::small(),
                theme::ON_COLOR,
            );
        }
    }
}
