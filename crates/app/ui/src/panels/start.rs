//! How a character stands before anything runs.

use egui::Ui;
use runaway_editor::staging::set_character;
use runaway_editor::{Action, StageAction, ViewAction};
use runaway_model::Role;
use runaway_program::table::{Param, SETTINGS};
use runaway_program::{Character, ExprKind, Statement, takes_setting};
use runaway_words::tr;

use crate::icons;
use crate::panels::settings::setting;
use crate::view::View;
use crate::widgets::{Button, hint};

fn rows(
    ui: &mut Ui,
    view: &View<'_>,
    character: &Character,
    is_wanted: impl Fn(&Param<'_>) -> bool,
) {
    let line = view.workspace.program().find(character.block).map(|block| block.statement());
    let Some(Statement::Add { settings, .. }) = line else { return };
    for param in SETTINGS
        .iter()
        .filter(|param| takes_setting(character.role(), param.name) && is_wanted(param))
    {
        let edit = |value| set_character(view.workspace, character.block, &[(param.name, value)]);
        setting(ui, view, (param, character.role()), settings, edit);
    }
}

/// Every keyword of its `add` line.
pub fn form(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let is_flag = |param: &Param<'_>| ["solid", "physics"].contains(&param.name);
    rows(ui, view, character, is_flag);
    // The building tools look after these.
    rows(ui, view, character, |param| {
        !is_flag(param) && !["copies", "group", "locked"].contains(&param.name)
    });
    if !character.start.copies.is_empty() {
        hint(ui, &tr!("build-copies", count = character.start.copies.len()));
        let none = ExprKind::List(Vec::new()).into();
        let edit = set_character(view.workspace, character.block, &[("copies", none)]);
        if let Some(edit) = edit.filter(|_| {
            Button::new(&tr!("build-clear-copies")).icon(icons::ERASER).show(ui).clicked()
        }) {
            view.emit(edit);
        }
    }
}

/// What a prop or a camera needs before any command is of use.
pub fn first_things(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let role = character.role();
    if role == Role::Sign {
        rows(ui, view, character, |param| param.name == "text");
    }
    if character.model.as_ref().is_some_and(|model| model.is_prop()) && !role.is_equipment() {
        rows(ui, view, character, |param| ["colour", "size"].contains(&param.name));
    }
    camera_buttons(ui, view, character);
}

/// Nothing, unless it is a camera or a saved view.
pub fn camera_buttons(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let block = character.block;
    let buttons = [
        (icons::FIND, tr!("part-put-here"), Action::from(StageAction::PutHere(block))),
        (icons::EYE, tr!("part-look-through"), ViewAction::LookThrough(block).into()),
        (icons::PLUS, tr!("part-save-view"), StageAction::Equip(Role::View).into()),
    ];
    let count = match character.role() {
        Role::Camera => 3,
        Role::View => 2,
        _ => 0,
    };
    for (icon, label, action) in buttons.into_iter().take(count) {
        let width = ui.available_width() - 6.0;
        if Button::new(&label).icon(icon).width(width).at_most(width).show(ui).clicked() {
            view.emit(action);
        }
    }
}
