//! The blocks and the buttons on a page of the palette.

use egui::{Align, Ui, vec2};
use runaway_editor::building::{BuildAction, PlaceAction};
use runaway_editor::palette::{Payload, Tool};
use runaway_editor::{Action, DropTarget, ImportAction, Naming, PartId, RecordAction, StageAction};
use runaway_model::{Name, Role};

use super::stock::Shelf;
use crate::direction;
use crate::drag::Scrolls;
use crate::icons;
use crate::request::{Request, SceneTab};
use crate::tile::Tile;
use crate::view::View;
use crate::widgets::{Button, hint};

/// With `flows`, blocks share rows wherever they fit. Values always do.
pub fn show(ui: &mut Ui, view: &View<'_>, shelves: &[Shelf], flows: bool, mut takes_focus: bool) {
    let is_value = |tile: &Tile| matches!(tile.offer.payload, Payload::Value { .. });
    for (index, shelf) in shelves.iter().enumerate() {
        if let Some(title) = &shelf.title {
            ui.add_space(if index > 0 { 3.0 } else { 0.0 });
            hint(ui, title);
        }
        for &tool in &shelf.tools {
            show_tool(ui, view, tool, std::mem::take(&mut takes_focus));
        }
        for row in shelf.tiles.chunk_by(|a, b| flows || is_value(a) && is_value(b)) {
            let layout = direction::row(Align::TOP).with_main_wrap(true);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, |ui| {
                for tile in row {
                    tile.show(ui, view, Scrolls::Always, std::mem::take(&mut takes_focus));
                }
            });
        }
        if let Some(note) = &shelf.note {
            hint(ui, note);
        }
    }
}

fn show_tool(ui: &mut Ui, view: &View<'_>, tool: Tool, takes_focus: bool) {
    let making = |naming| (icons::PLUS, Request::name(naming, ""));
    let (icon, request) = match tool {
        Tool::MakeVariable => making(Naming::Variable),
        Tool::MakeList => making(Naming::List),
        Tool::MakeOwnValue(block) => {
            let Some(character) = view.workspace.character(block) else { return };
            making(Naming::OwnValue(character.name.clone()))
        }
        Tool::MakeFunction => making(Naming::Function),
        Tool::Recording => (icons::UPLOAD, ImportAction::Pick(DropTarget::Anywhere).into()),
        Tool::SwapShape(part) => (icons::UPLOAD, ImportAction::Pick(DropTarget::Part(part)).into()),
        Tool::Add(role @ (Role::Camera | Role::View)) => {
            (icons::CAMERA, StageAction::Equip(role).into())
        }
        Tool::Add(Role::Sun) => (icons::SUN, StageAction::Equip(Role::Sun).into()),
        Tool::Add(role @ (Role::Lamp | Role::Sign | Role::Figure)) => {
            (icons::PLUS, StageAction::AddCharacter(Name::new(role.word()), None).into())
        }
        Tool::WholeBody(part) => {
            (icons::PERSON, Action::SelectPart(PartId::body(part.character)).into())
        }
        Tool::AddPlace => (icons::PLUS, BuildAction::Place(PlaceAction::Add).into()),
        Tool::Scenery => (icons::WEATHER, Request::Arrange(SceneTab::Sky)),
        Tool::Maker => (icons::T_SHIRT, Request::Arrange(SceneTab::Maker)),
        Tool::Record => (icons::MICROPHONE, RecordAction::Open.into()),
        Tool::Starts => (icons::SLIDERS, Request::Arrange(SceneTab::Cast)),
    };
    let label = tool.label();
    let response = Button::new(&label).icon(icon).at_most(ui.available_width() - 6.0).show(ui);
    if takes_focus {
        response.request_focus();
    }
    if response.clicked() {
        view.emit(request);
    }
}
