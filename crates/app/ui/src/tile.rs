//! A block on offer: measured, painted, and taken by a click or a drag.

use std::rc::Rc;
use std::sync::Arc;

use egui::accesskit::Role;
use egui::text::LayoutJob;
use egui::{CursorIcon, Galley, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2};
use runaway_editor::palette::{Offer, Payload};
use runaway_editor::preview::Hovered;
use runaway_editor::{BlockAction, HelpAction};
use runaway_lesson::Point;
use runaway_program::Statement;
use runaway_words::tr;

use crate::blocks::{BlockLayout, Metrics};
use crate::drag::{Drag, Scrolls, grab};
use crate::request::{Asking, Request};
use crate::theme;
use crate::view::View;
use crate::widgets::{focus_ring, hint, paint_in_row};

/// As wide as a block in the Animator Tree is likely to be.
const CARRIED_WIDTH: f32 = 440.0;
const HINT_SPACE: f32 = 6.0;
/// With less room than this beside a block, its hint is only read aloud.
const LEAST_HINT_WIDTH: f32 = 44.0;

pub struct Tile {
    pub offer: Offer,
    layout: BlockLayout,
    /// For it and its hint.
    width: f32,
}

/// What a lesson calls an offer, if it is a whole block.
pub fn point_of(offer: &Offer) -> Option<Point<&str>> {
    if let Some(name) = offer.kept_command() {
        return Some(Point::Command(name));
    }
    let Payload::New { block, .. } = &offer.payload else { return None };
    let word = runaway_lesson::word(block.statement());
    let is_command = matches!(block.statement(), Statement::Do(_));
    Some(if is_command { Point::Command(word) } else { Point::Block(word) })
}

impl Tile {
    pub fn new(offer: Offer, metrics: &Metrics, width: f32) -> Self {
        Self { layout: metrics.lay_out(&offer.shown, width), offer, width }
    }

    /// A click takes it to the cursor, so that no one has to drag.
    pub fn show(&self, ui: &mut Ui, view: &View<'_>, scrolls: Scrolls, takes_focus: bool) {
        let hint = self.hint(ui, view);
        let beside = hint.as_ref().map_or(0.0, |hint| hint.size().x + HINT_SPACE);
        let (id, whole) = ui.allocate_space(self.layout.size + vec2(beside, 0.0));
        let rect = Rect::from_min_size(self.layout.corner(whole), self.layout.size);
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.label()));
        if takes_focus {
            response.request_focus();
        }
        if ui.is_rect_visible(whole) {
            self.layout.paint(ui.painter(), rect, view.canvas(), false);
            if let Some(hint) = hint {
                let left = whole.left() + rect.width() + HINT_SPACE;
                paint_in_row(ui, whole.translate(vec2(0.0, -1.0)), left, hint);
            }
        }
        focus_ring(ui, &response, rect);
        // A turn is offered both ways, and the first is the one that a lesson means.
        if let Some(point) = point_of(&self.offer) {
            view.ring(ui, rect, point);
        }
        self.hear(ui, view, &response, scrolls);

        let is_asking = view.asking() == Asking::Next;
        let response =
            response.on_hover_cursor(if is_asking { CursorIcon::Help } else { CursorIcon::Grab });
        if view.drag.is_none() && !view.theme.is_touch {
            response.on_hover_ui(|ui| self.tooltip(ui));
        }
    }

    fn hear(&self, ui: &Ui, view: &View<'_>, response: &Response, scrolls: Scrolls) {
        let Offer { payload, carried, .. } = &self.offer;
        if let Payload::New { block, borrowed } = payload
            && matches!(block.statement(), Statement::Do(_))
            && view.is_pointing_at(response)
        {
            view.hover(Hovered::Offered {
                block: block.clone().into(),
                borrowed: borrowed.clone(),
            });
        }
        if view.asks_about(response) || response.secondary_clicked() {
            view.emit(HelpAction::Open(Box::new(self.offer.clone())));
        } else if let Some(grab) = grab(ui, response, scrolls) {
            let layout = Some(Rc::new(Metrics::new(ui.ctx()).lay_out(carried, CARRIED_WIDTH)));
            let grip: Vec2 = grab.origin - response.rect.min;
            view.emit(Request::PickUp(Drag { payload: payload.clone(), layout, grip }));
        } else if response.clicked() {
            view.emit(BlockAction::Put(payload.clone(), None));
        }
    }

    fn hint(&self, ui: &Ui, view: &View<'_>) -> Option<Arc<Galley>> {
        let room = self.width - self.layout.size.x - HINT_SPACE;
        if self.offer.hint.is_empty() || room < LEAST_HINT_WIDTH {
            return None;
        }
        let words = self.offer.hint.clone();
        let mut job = LayoutJob::simple(words, theme::sans(12.0), view.theme.quiet, room);
        job.wrap.max_rows = (self.layout.size.y / 15.0) as usize;
        Some(ui.painter().layout_job(job))
    }

    fn tooltip(&self, ui: &mut Ui) {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(self.offer.topic.help());
        hint(ui, &tr!("guide-tooltip"));
    }

    fn label(&self) -> String {
        let spoken = &self.layout.spoken;
        if self.offer.hint.is_empty() {
            spoken.clone()
        } else {
            format!("{spoken}, {}", self.offer.hint)
        }
    }
}
