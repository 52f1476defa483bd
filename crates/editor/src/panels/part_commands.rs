//! The selected part's commands, under its dotted name.

use egui::{Align, DragValue, Label, Layout, Rect, RichText, ScrollArea, Ui};
use runaway_program::{Character, Scope};
use runaway_project::refactor::Named;
use runaway_project::{Edit, Place};
use runaway_words::tr;

use super::dialogs::{Dialog, Naming};
use super::stage::placed;
use crate::actions::Action;
use crate::blocks::{Metrics, number_label, read_number};
use crate::drag::Scrolls;
use crate::icons;
use crate::palette::{Maker, Offer, PartPalette, part_palette};
use crate::selection::Chosen;
use crate::theme;
use crate::view::View;
use crate::widgets::{Button, Tone, card, heading, hint};

#[derive(Default)]
pub struct PartCommands {
    palette: PartPalette,
    /// What the palette was made for.
    made_for: Option<(u64, Chosen, Place, f32)>,
    shows_more: bool,
}

impl PartCommands {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool) {
        let mut ui = card(ui, rect, &tr!("part-commands"));
        let Some((chosen, character)) =
            view.selection.part.and_then(|chosen| Some((chosen, view.workspace.character(chosen.character)?)))
        else {
            return;
        };
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
        title(&mut ui, view, chosen, character);

        let wanted =
            Some((view.workspace.generation, chosen, view.selection.cursor(view.workspace), ui.available_width()));
        if self.made_for != wanted && view.drag.is_none() {
            let metrics = Metrics::new(ui.ctx());
            let maker = Maker {
                metrics: &metrics,
                scope: Scope::shared(&view.workspace.declarations),
                width: ui.available_width() - 6.0,
            };
            (self.palette, self.made_for) = (part_palette(view, &maker), wanted);
        }
        ScrollArea::vertical().id_salt(chosen).auto_shrink(false).show(&mut ui, |ui| {
            for fault in view.faults().filter(|fault| fault.block == character.block) {
                ui.add(Label::new(RichText::new(format!("{} {fault}", icons::WARNING)).color(view.theme.error)).wrap());
            }
            offers(ui, view, &self.palette.commands, takes_focus);
            if !self.palette.moves.is_empty() {
                hint(ui, &tr!("part-moves"));
                offers(ui, view, &self.palette.moves, false);
                hint(ui, &tr!("part-tumbles"));
            }
            offers(ui, view, &self.palette.tumbles, false);
            if self.palette.is_posed {
                hint(ui, &tr!("part-posed"));
            }
            let caret = if self.shows_more { icons::CARET_DOWN } else { icons::CARET_RIGHT };
            if Button::new(&tr!("part-more")).icon(caret).tone(Tone::Bare).show(ui).clicked() {
                self.shows_more = !self.shows_more;
                ui.scroll_to_cursor(Some(Align::Center));
            }
            if self.shows_more {
                offers(ui, view, &self.palette.more, false);
                if chosen.part == 0 {
                    starting_place(ui, view, character);
                }
            }
        });
    }
}

fn title(ui: &mut Ui, view: &View<'_>, chosen: Chosen, character: &Character) {
    if let Some(model) = character.model.as_ref().filter(|_| chosen.part > 0) {
        ui.add_space(6.0);
        ui.add(
            Label::new(RichText::new(model.dotted_name(&character.name, chosen.part)).font(theme::bold(13.5))).wrap(),
        );
        return ui.add_space(3.0);
    }
    heading(ui, character.name.as_str(), |ui| {
        if Button::icon_only(icons::TRASH, &tr!("part-remove", name = character.name))
            .tone(Tone::Bare)
            .show(ui)
            .clicked()
        {
            view.emit(Edit::Remove(vec![character.block]));
            view.emit(Action::Say(tr!("part-removed", name = character.name)));
        }
        if Button::icon_only(icons::PENCIL, &tr!("name-rename", name = character.name))
            .tone(Tone::Bare)
            .show(ui)
            .clicked()
        {
            let named = Named::Value { name: character.name.clone(), block: character.block };
            view.emit(Action::Ask(Dialog::name(Naming::Rename(named), character.name.as_str())));
        }
    });
}

fn offers(ui: &mut Ui, view: &View<'_>, offers: &[Offer], takes_focus: bool) {
    for (index, offer) in offers.iter().enumerate() {
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), offer.face.size.y),
            Layout::left_to_right(Align::Center),
            |ui| {
                offer.show(ui, view, Scrolls::Always, takes_focus && index == 0);
                ui.add(Label::new(RichText::new(&offer.hint).font(theme::sans(12.0)).weak()).wrap());
            },
        );
    }
}

/// The numbers of the character's `add` line, for those who do not drag.
fn starting_place(ui: &mut Ui, view: &View<'_>, character: &Character) {
    hint(ui, &tr!("part-starts-at"));
    let [x, y, z] = character.position;
    for (setting, mut number) in runaway_program::table::SETTINGS.iter().zip([x, y, z, character.yaw]) {
        ui.horizontal(|ui| {
            let label = ui.add_sized([32.0, view.theme.row()], Label::new(tr!(&format!("param-{}", setting.name))));
            let unit = if let runaway_program::table::Takes::Number(unit) = setting.takes { Some(unit) } else { None };
            let field = DragValue::new(&mut number)
                .speed(if setting.name == "yaw" { 1.0 } else { 0.02 })
                .range(-1e4..=1e4)
                .clamp_existing_to_range(false);
            let field = field
                .custom_formatter(|number, _| number_label(number, unit))
                .custom_parser(|typed| read_number(typed).ok());
            let response =
                ui.add_sized([88.0, view.theme.row()], field.update_while_editing(false)).labelled_by(label.id);
            if let Some(edit) = placed(view, character.block, &[(setting.name, number)]).filter(|_| response.changed())
            {
                view.emit(if response.dragged() { Action::Adjust(edit) } else { edit.into() });
            }
        });
    }
}
