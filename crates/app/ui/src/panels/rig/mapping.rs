//! Matching a biped's parts to the template's.

use egui::Ui;
use runaway_editor::{Action, PartId, RigAction, RigChange};
use runaway_model::Model;
use runaway_model::rig::{Mapping, TEMPLATE};
use runaway_words::tr;

use super::label;
use crate::forms::row_label;
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, heading, hint, menu, menu_item};

pub fn show(ui: &mut Ui, view: &View<'_>, model: &Model, mapping: &Mapping) {
    let Some(template) = view.workspace.library.get(&TEMPLATE.into()) else { return };
    heading(ui, &tr!("rig-map-title"), |_| {});
    hint(ui, &tr!("rig-map-hint"));
    ui.horizontal(|ui| {
        for (label, tone, change) in [
            (tr!("rig-map-use"), Tone::Primary, RigChange::UseMapping),
            (tr!("dialog-cancel"), Tone::Plain, RigChange::CancelMapping),
        ] {
            if Button::new(&label).tone(tone).show(ui).clicked() {
                view.emit(RigAction::Change(change));
            }
        }
    });
    let name = |player: Option<usize>| {
        player
            .filter(|&part| part < model.parts.len())
            .map_or_else(|| tr!("rig-map-none"), |part| label(model, part))
    };
    // The part that is pointed at glows on the stage.
    let point_at = |player: Option<usize>| {
        if let Some(chosen) = view
            .selection
            .part
            .zip(player)
            .filter(|(chosen, part)| chosen.part != *part)
            .map(|(chosen, part)| PartId { part, ..chosen })
        {
            view.emit(Action::SelectPart(chosen));
        }
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    for (role, &player) in mapping
        .iter()
        .enumerate()
        .skip(1)
        .filter(|&(role, _)| role < template.parts.len() && template.is_posable(role))
    {
        ui.horizontal(|ui| {
            row_label(ui, (ui.available_width() * 0.45).min(190.0), &label(template, role));
            let button = Button::new(&name(player)).caret().show(ui).accessible_name(tr!(
                "rig-map-role",
                role = label(template, role),
                part = name(player)
            ));
            point_at(player.filter(|_| button.hovered()));
            menu(&button, 240.0, |ui| {
                for other in [None].into_iter().chain(
                    (1..model.parts.len()).filter(|&part| model.original(part).is_none()).map(Some),
                ) {
                    let item = menu_item(
                        ui,
                        &name(other),
                        if other == player { icons::CHECK } else { "" },
                        true,
                    );
                    point_at(other.filter(|_| item.hovered()));
                    if item.clicked() {
                        view.emit(RigAction::Change(RigChange::Map { role, part: other }));
                    }
                }
            });
        });
    }
}
