//! The buttons that are about a whole character: its look, its model, its name, and taking it away.

use egui::Ui;
use runaway_editor::site::{Listing, Shelf};
use runaway_editor::{BuildAction, Naming, RigAction, StageAction, site};
use runaway_program::{Character, Name};
use runaway_project::Edit;
use runaway_project::refactor::Named;
use runaway_words::tr;

use crate::icons;
use crate::request::{Request, SceneTab};
use crate::view::View;
use crate::widgets::{Button, Tone, menu, menu_item};

/// Laid out from the right.
pub fn buttons(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let name = &character.name;
    let is_many = view.selection.things(view.workspace).len() > 1;
    let label = if is_many { tr!("order-delete") } else { tr!("part-remove", name = name) };
    if Button::icon_only(icons::TRASH, &label).tone(Tone::Bare).destroys(ui) {
        if is_many || character.start.is_locked {
            view.emit(BuildAction::Delete);
        } else {
            view.emit(Edit::Remove(vec![character.block]));
            view.say(tr!("part-removed", name = name));
        }
    }
    let rename = tr!("name-rename", name = name);
    if Button::icon_only(icons::PENCIL, &rename).tone(Tone::Bare).show(ui).clicked() {
        let named = Named::Value { name: name.clone(), block: character.block };
        view.emit(Request::name(Naming::Rename(named), name.as_str()));
    }
    if !character.role().is_equipment() {
        let label = tr!("part-model", name = name);
        let button = Button::icon_only(icons::WRENCH, &label).tone(Tone::Bare).show(ui);
        menu(&button, 250.0, |ui| model_menu(ui, view, character));
    }
    let label = tr!("maker-open", name = name);
    if super::scene::has_choices(character)
        && Button::icon_only(icons::T_SHIRT, &label).tone(Tone::Bare).show(ui).clicked()
    {
        view.emit(Request::Arrange(SceneTab::Maker));
    }
}

fn model_menu(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let workspace = view.workspace;
    let model = character.model.as_ref();
    if menu_item(ui, &tr!("part-rig"), "", model.is_some()).clicked() {
        view.emit(RigAction::Open(character.block));
    }
    // A model of the site that has not been fetched is judged by the one that it extends.
    let fits = |other: &Name| {
        let Some(own) = model else { return true };
        let root = workspace.site.root(other);
        let shelf_of = |model: &Name| workspace.site.listing(model).map(Listing::shelf);
        if own.is_prop() && shelf_of(other).is_some() {
            return shelf_of(other) == Some(Shelf::Props);
        }
        match workspace.library.get(other).or(workspace.library.get(&root)) {
            Some(other) => other.has_parts_of(own),
            None => root == workspace.site.root(own.bases.last().unwrap_or(&own.name)),
        }
    };
    for other in workspace.models().filter(|other| *other != character.model_name && fits(other)) {
        if menu_item(ui, &tr!("part-recast", model = site::title(other.as_str())), "", true)
            .clicked()
        {
            view.emit(StageAction::Recast(character.block, other));
        }
    }
}
