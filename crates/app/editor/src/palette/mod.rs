//! The blocks that can be taken, each filled in and ready to run.

mod parts;
mod signs;
mod stock;

use std::rc::Rc;

use egui::accesskit::Role;
use egui::{CursorIcon, Sense, Ui, WidgetInfo};
use runaway_program::table::Category;
use runaway_program::{Block, Expr, Scope, Statement};

pub use parts::{PartPalette, SHELVES, is_shelved, part_palette, shelf};
pub use signs::explain;
pub use stock::{Cast, DRAWER, Stock, category_label, first_row, ready_tests, stock};

use crate::actions::Action;
use crate::blocks::{Detail, Face, Handle, Metrics, Sentence};
use crate::drag::{Drag, Payload, Scrolls, grab};
use crate::rehearsal::Pointed;
use crate::view::View;
use crate::widgets::focus_ring;

/// A block in a palette.
pub struct Offer {
    pub payload: Payload,
    pub face: Rc<Face>,
    /// How it looks once it is picked up.
    pub carried: Rc<Face>,
    /// A few words beside it.
    pub hint: String,
    pub help: String,
}

/// Makes offers that fit one palette.
pub struct Maker<'a> {
    pub metrics: &'a Metrics,
    pub scope: Scope<'a>,
    pub width: f32,
}

impl Maker<'_> {
    /// As wide as a block in the Animator Tree is likely to be.
    const CARRIED_WIDTH: f32 = 440.0;

    fn offer(&self, shown: &Sentence, carried: &Sentence, payload: Payload, help: String) -> Offer {
        let face = |sentence, width| Rc::new(self.metrics.face(sentence, width));
        Offer {
            payload,
            face: face(shown, self.width),
            carried: face(carried, Self::CARRIED_WIDTH),
            hint: String::new(),
            help,
        }
    }

    pub fn block(&self, block: Block, detail: Detail, help: String) -> Offer {
        let sentence = |detail| Sentence::of_block(&block, &self.scope, detail, false);
        let (mut shown, carried) = (sentence(detail), sentence(Detail::Full));
        shown.pieces.retain(|piece| !matches!(piece.handle, Some(Handle::AddArm | Handle::Fold)));
        // The palette shows one line for a block, so an `else` is named on that.
        shown
            .pieces
            .extend(block.arms.iter().flat_map(|arm| Sentence::of_block(arm, &self.scope, detail, false).pieces));
        self.offer(&shown, &carried, block.into(), help)
    }

    pub fn value(&self, value: Expr, help: String) -> Offer {
        let sentence = Sentence::of_value(&value, &self.scope);
        self.offer(&sentence, &sentence, Payload::Value { value, from: None }, help)
    }

    /// A block that is shown by only its first word.
    pub fn chip(&self, word: String, block: Block, help: String) -> Offer {
        let carried = Sentence::of_block(&block, &self.scope, Detail::Brief, false);
        self.offer(&Sentence::of_word(word, Category::Control), &carried, block.into(), help)
    }

    pub fn stock(&self, stock: Stock) -> Offer {
        match stock {
            Stock::Block(block, help) => self.block(block, Detail::Full, help),
            Stock::Value(value, help) => self.value(value, help),
        }
    }
}

impl Offer {
    /// A click takes it to the cursor, so that no one has to drag.
    pub fn show(&self, ui: &mut Ui, view: &View<'_>, scrolls: Scrolls, takes_focus: bool) {
        let (rect, response) = ui.allocate_exact_size(self.face.size, Sense::click_and_drag());
        let label = || {
            if self.hint.is_empty() { self.face.spoken.clone() } else { format!("{}, {}", self.face.spoken, self.hint) }
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
        if takes_focus {
            response.request_focus();
        }
        if ui.is_rect_visible(rect) {
            self.face.paint(ui.painter(), rect, view, false);
        }
        focus_ring(ui, &response, rect);
        if let Payload::New { block, .. } = &self.payload {
            let kind = if matches!(block.statement(), Statement::Do(_)) { "command" } else { "block" };
            // A turn is offered both ways, and the first is the one that is meant.
            let (id, frame) = (egui::Id::unique("ringed offer"), ui.ctx().cumulative_pass_nr());
            if ui.data(|data| data.get_temp(id)) != Some(frame)
                && view.mark(ui, rect, kind, runaway_lesson::word(block.statement()))
            {
                ui.data_mut(|data| data.insert_temp(id, frame));
            }
        }
        if let Payload::New { block, borrowed } = &self.payload
            && matches!(block.statement(), Statement::Do(_))
            && view.is_pointing_at(&response)
        {
            view.pointed.set(Some(Pointed::Offered { block: block.clone().into(), borrowed: borrowed.clone() }));
        }
        if let Some(grab) = grab(ui, &response, scrolls) {
            let face = Some(self.carried.clone());
            view.emit(Action::PickUp(Drag { payload: self.payload.clone(), face, grip: grab.origin - rect.min }));
        } else if response.clicked() {
            view.emit(Action::Put(self.payload.clone(), None));
        }
        let response = response.on_hover_cursor(CursorIcon::Grab);
        if view.drag.is_none() && !self.help.is_empty() && !view.theme.is_touch {
            response.on_hover_text(&self.help);
        }
    }
}
