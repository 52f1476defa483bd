//! The selected part's commands, under its dotted name.

use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Ui};
use runaway_program::table::{SETTINGS, Takes, Unit};
use runaway_program::{Character, Name, Scope};
use runaway_project::refactor::Named;
use runaway_project::{Edit, Place};
use runaway_words::tr;

use super::dialogs::{Dialog, Naming};
use super::stage::placed;
use crate::actions::{Action, Aim, Rig};
use crate::blocks::Metrics;
use crate::drag::Scrolls;
use crate::icons;
use crate::palette::{Maker, Offer, PartPalette, part_palette};
use crate::selection::Chosen;
use crate::view::View;
use crate::widgets::{Button, Tone, card, heading, hint, menu, menu_item, number_field};
use crate::{site, theme};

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
            for fault in view.faults().filter(|fault| fault.block == character.block).take(3) {
                let color = if fault.is_warning { view.theme.warning } else { view.theme.error };
                ui.add(
                    Label::new(RichText::new(format!("{} {fault}", icons::WARNING)).font(theme::small()).color(color))
                        .wrap(),
                );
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
                } else if Button::new(&tr!("part-swap")).icon(icons::UPLOAD).show(ui).clicked() {
                    view.emit(Action::PickFiles(Aim::Part(chosen)));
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
        menu(
            &Button::icon_only(icons::WRENCH, &tr!("part-model", name = character.name)).tone(Tone::Bare).show(ui),
            250.0,
            |ui| model_menu(ui, view, character),
        );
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
    for (setting, number) in SETTINGS.iter().zip([x, y, z, character.yaw]) {
        ui.horizontal(|ui| {
            let (name, unit) = (
                tr!(&format!("param-{}", setting.name)),
                if let Takes::Number(unit) = setting.takes { unit } else { Unit::Plain },
            );
            ui.add_sized([32.0, view.theme.row()], Label::new(&name));
            if let Some((number, is_dragged)) = number_field(ui, &name, number, unit)
                && let Some(edit) = placed(view, character.block, &[(setting.name, number)])
            {
                view.emit(if is_dragged { Action::Adjust(edit) } else { edit.into() });
            }
        });
    }
}

fn model_menu(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let (workspace, model) = (view.workspace, character.model.as_ref());
    if menu_item(ui, &tr!("part-rig"), "", model.is_some()).clicked() {
        view.emit(Action::Rig(Rig::Open(character.block)));
    }
    // A model of the site that has not been fetched is judged by the one that it extends.
    let fits = |other: &Name| {
        let Some(own) = model else { return true };
        let root = workspace.site.root(other);
        match workspace.library.get(other).or(workspace.library.get(&root)) {
            Some(other) => other.has_parts_of(own),
            None => root == workspace.site.root(own.bases.last().unwrap_or(&own.name)),
        }
    };
    for other in workspace.models().filter(|other| *other != character.model_name && fits(other)) {
        if menu_item(ui, &tr!("part-recast", model = site::title(other.as_str())), "", true).clicked() {
            view.emit(Action::Recast(character.block, other));
        }
    }
}
