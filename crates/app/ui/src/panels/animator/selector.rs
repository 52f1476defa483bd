//! The five blocks that are always above the program.

use egui::{Ui, vec2};
use runaway_editor::palette::{Offer, first_row};
use runaway_program::Scope;

use crate::blocks::Metrics;
use crate::drag::Scrolls;
use crate::tile::Tile;
use crate::view::View;

#[derive(Default)]
pub struct Selector {
    chips: Vec<Tile>,
    /// The workspace's shape, which changes when a lesson comes or goes.
    made_for: Option<u64>,
}

impl Selector {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, takes_focus: bool) {
        if self.made_for.replace(view.workspace.shape) != self.made_for {
            self.restock(ui, view);
        }
        if self.chips.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for (index, chip) in self.chips.iter().enumerate() {
                chip.show(ui, view, Scrolls::Never, takes_focus && index == 0);
            }
        });
        ui.add(egui::Separator::default().spacing(1.0));
    }

    fn restock(&mut self, ui: &Ui, view: &View<'_>) {
        let scope = Scope::shared(&view.workspace.declarations);
        let metrics = Metrics::new(ui.ctx());
        let offers =
            first_row().map(|(word, statement)| Offer::chip(word, statement.into(), &scope));
        let allowed =
            offers.into_iter().filter(|offer| view.lessons.offers(&offer.payload, view.workspace));
        self.chips = allowed.map(|offer| Tile::new(offer, &metrics, f32::INFINITY)).collect();
    }
}
