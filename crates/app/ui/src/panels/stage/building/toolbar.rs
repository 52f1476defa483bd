//! The row of building tools along the bottom of the stage.

use egui::{Rect, Ui};
use runaway_editor::building::{GRIDS, PlaceAction, Tool};
use runaway_editor::sentence::number_label;
use runaway_editor::viewport::Vantage;
use runaway_editor::{BuildAction, ViewAction};
use runaway_program::table::Unit;
use runaway_words::tr;

use super::BuildCommand;
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, menu, menu_choice, menu_item, region};

fn icon(tool: Tool) -> &'static str {
    match tool {
        Tool::Move => icons::CURSOR,
        Tool::SelectMany => icons::SELECTION,
        Tool::Wall => icons::WALL,
        Tool::Floor => icons::FLOOR,
        Tool::Scatter => icons::BRUSH,
        Tool::Erase => icons::ERASER,
    }
}

/// Returns whether a tool has been taken up.
pub fn show(ui: &mut Ui, room: Rect, view: &View<'_>) -> bool {
    let row = view.theme.row();
    let mut ui = region(ui, room.with_min_y(room.bottom() - row), &tr!("build-tools"));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.set_opacity(0.92);
    let builder = view.editor.builder();
    let is_wide = room.width() >= 12.5 * (row + 4.0);
    let mut taken = None;
    ui.horizontal(|ui| {
        if is_wide {
            for tool in Tool::ALL {
                let label = tool.label();
                let is_named = tool == builder.tool && room.width() > 640.0;
                let button = Button::new(&label)
                    .icon(icon(tool))
                    .compact(!is_named)
                    .chosen(tool == builder.tool);
                taken = taken.or(button.show(ui).clicked().then_some(tool));
            }
            ui.add_space(4.0);
        } else {
            let button = Button::icon_only(icon(builder.tool), &tr!("build-tools"))
                .caret()
                .width(1.3 * row)
                .show(ui);
            menu(&button, 220.0, |ui| {
                for tool in Tool::ALL {
                    taken = taken.or(menu_choice(ui, &tool.label(), tool == builder.tool)
                        .clicked()
                        .then_some(tool));
                }
            });
        }
        let label = tr!("build-snap");
        let button =
            Button::icon_only(icons::MAGNET, &label).chosen(builder.grid.is_some()).show(ui);
        menu(&button, 220.0, |ui| snap_menu(ui, view));
        for (vantage, icon, label) in [
            (Vantage::Above, icons::PLAN, tr!("build-from-above")),
            (Vantage::Front, icons::PERSON, tr!("build-from-front")),
        ] {
            if Button::icon_only(icon, &label).show(ui).clicked() {
                view.emit(ViewAction::LookFrom(vantage));
            }
        }
        let label = tr!("build-arrange");
        let is_short = ui.available_width() < 110.0;
        let button = Button::new(&label).icon(icons::GROUP).compact(is_short).tight().show(ui);
        menu(&button, 250.0, |ui| {
            place_item(ui, view);
            BuildCommand::menu_items(ui, view);
        });
    });
    if let Some(tool) = taken {
        view.emit(BuildAction::Use(tool));
        // Elsewhere, the bar under the stage says it.
        if !is_wide {
            view.say(tool.hint());
        }
    }
    taken.is_some()
}

fn snap_menu(ui: &mut Ui, view: &View<'_>) {
    let builder = view.editor.builder();
    for grid in [None].into_iter().chain(GRIDS.map(Some)) {
        let label = grid.map_or(tr!("build-no-grid"), |step| {
            tr!("build-grid", step = number_label(step, Some(Unit::Metres)))
        });
        if menu_choice(ui, &label, grid == builder.grid).clicked() {
            view.emit(BuildAction::Grid(grid));
        }
    }
    ui.separator();
    if menu_item(ui, &tr!("build-surfaces"), icons::tick(builder.snaps_to_surfaces), true).clicked()
    {
        view.emit(BuildAction::SnapToSurfaces(!builder.snaps_to_surfaces));
    }
}

/// Moves the selected things into the place that is showing, or out of it into all of them.
fn place_item(ui: &mut Ui, view: &View<'_>) {
    let workspace = view.workspace;
    let things = view.selection.things(workspace);
    let Some(place) = workspace.place().map(|place| &workspace.declarations.places[place]) else {
        return;
    };
    let (label, to) = if things.iter().any(|thing| thing.place.is_none()) {
        (tr!("build-only-in", name = place.name), Some(place.block))
    } else {
        (tr!("build-everywhere"), None)
    };
    if menu_item(ui, &label, "", !things.is_empty()).clicked() {
        view.emit(BuildAction::Place(PlaceAction::MoveThings(to)));
    }
    ui.separator();
}
