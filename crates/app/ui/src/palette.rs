//! A block on offer in a palette: measured, painted, and taken by a click or a drag.

use std::rc::Rc;

use egui::accesskit::Role;
use egui::{CursorIcon, Id, Rect, Sense, Ui, WidgetInfo};
use runaway_editor::BlockAction;
use runaway_editor::palette::{Offer, Payload};
use runaway_editor::preview::Hovered;
use runaway_lesson::Point;
use runaway_program::{Block, Statement};

use crate::blocks::{BlockLayout, Metrics};
use crate::drag::{Drag, Scrolls, grab};
use crate::request::Request;
use crate::view::View;
use crate::widgets::focus_ring;

/// As wide as a block in the Animator Tree is likely to be.
const CARRIED_WIDTH: f32 = 440.0;

pub struct Tile {
    pub offer: Offer,
    pub layout: BlockLayout,
}

impl Tile {
    pub fn new(offer: Offer, metrics: &Metrics, width: f32) -> Self {
        Self { layout: metrics.lay_out(&offer.shown, width), offer }
    }

    /// Of the offers that the lesson allows.
    pub fn all(
        offers: impl IntoIterator<Item = Offer>,
        ui: &Ui,
        view: &View<'_>,
        width: f32,
    ) -> Vec<Self> {
        let metrics = Metrics::new(ui.ctx());
        let allowed =
            offers.into_iter().filter(|offer| view.lessons.offers(&offer.payload, view.workspace));
        allowed.map(|offer| Self::new(offer, &metrics, width)).collect()
    }

    /// A click takes it to the cursor, so that no one has to drag.
    pub fn show(&self, ui: &mut Ui, view: &View<'_>, scrolls: Scrolls, takes_focus: bool) {
        let Offer { payload, carried, help, .. } = &self.offer;
        let (rect, response) = ui.allocate_exact_size(self.layout.size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.label()));
        if takes_focus {
            response.request_focus();
        }
        if ui.is_rect_visible(rect) {
            self.layout.paint(ui.painter(), rect, view.canvas(), false);
        }
        focus_ring(ui, &response, rect);
        if let Payload::New { block, borrowed } = payload {
            ring(ui, view, rect, block);
            if is_command(block) && view.is_pointing_at(&response) {
                view.hover(Hovered::Offered {
                    block: block.clone().into(),
                    borrowed: borrowed.clone(),
                });
            }
        }
        if let Some(grab) = grab(ui, &response, scrolls) {
            let layout = Some(Rc::new(Metrics::new(ui.ctx()).lay_out(carried, CARRIED_WIDTH)));
            view.emit(Request::PickUp(Drag {
                payload: payload.clone(),
                layout,
                grip: grab.origin - rect.min,
            }));
        } else if response.clicked() {
            view.emit(BlockAction::Put(payload.clone(), None));
        }
        let response = response.on_hover_cursor(CursorIcon::Grab);
        if view.drag.is_none() && !help.is_empty() && !view.theme.is_touch {
            response.on_hover_text(help);
        }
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

fn is_command(block: &Block) -> bool {
    matches!(block.statement(), Statement::Do(_))
}

/// A turn is offered both ways, and the first is the one that a lesson means.
fn ring(ui: &Ui, view: &View<'_>, rect: Rect, block: &Block) {
    let word = runaway_lesson::word(block.statement());
    let control = if is_command(block) { Point::Command(word) } else { Point::Block(word) };
    let id = Id::unique("ringed offer");
    let pass = ui.ctx().cumulative_pass_nr();
    if ui.data(|data| data.get_temp(id)) != Some(pass) && view.ring(ui, rect, control) {
        ui.data_mut(|data| data.insert_temp(id, pass));
    }
}
