//! What can be done to the selected blocks: a bar under the program, and the same as a menu.

use egui::{Align, Ui};
use runaway_editor::palette::first_row;
use runaway_editor::{BlockAction, HelpAction};
use runaway_program::Statement;
use runaway_words::tr;

use crate::command::Command;
use crate::direction;
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, hint, menu, menu_item};

pub const MENU_WIDTH: f32 = 250.0;
const TIME_COMMANDS: [Command; 3] =
    [Command::JumpToBlock, Command::RunToBlock, Command::Breakpoint];

pub fn bar(ui: &mut Ui, view: &View<'_>) {
    ui.with_layout(direction::row(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if view.selection.blocks.is_empty() {
            menu(
                &Button::icon_only(icons::MORE, &tr!("tools-more")).tone(Tone::Bare).show(ui),
                MENU_WIDTH,
                |ui| {
                    block_menu(ui, view);
                },
            );
            if ui.available_width() > 260.0 {
                hint(
                    ui,
                    &if view.theme.is_touch { tr!("tools-hint-touch") } else { tr!("tools-hint") },
                );
            }
            return;
        }
        let is_narrow = ui.available_width() < 330.0;
        // What is left out then is in the last menu too.
        let is_cramped = ui.available_width() < 5.0 * view.theme.row() + 125.0;
        if Button::new(&tr!("tools-try"))
            .icon(icons::PLAY)
            .compact(is_narrow)
            .show(ui)
            .on_hover_text(Command::Try.label())
            .clicked()
        {
            Command::Try.send(view);
        }
        if !is_cramped {
            let button = Button::icon_only(icons::HISTORY, &tr!("tools-time")).show(ui);
            menu(&button, MENU_WIDTH, |ui| {
                for command in TIME_COMMANDS {
                    command.menu_item(ui, view);
                }
            });
        }
        let label = tr!("tools-wrap");
        let is_tiny = ui.available_width() < 2.0 * view.theme.row() + 115.0;
        let wrap = if is_tiny {
            Button::icon_only(icons::FORK, &label)
        } else {
            Button::new(&label).caret()
        };
        menu(&wrap.show(ui), 200.0, |ui| wrappers(ui, view));
        if !is_cramped {
            Command::Duplicate.button(ui, view, icons::COPY, Tone::Plain);
        }
        Command::Delete.button(ui, view, icons::TRASH, Tone::Plain);
        menu(&Button::icon_only(icons::MORE, &tr!("tools-more")).show(ui), MENU_WIDTH, |ui| {
            block_menu(ui, view);
        });
        if view.selection.blocks.len() > 1 && !is_narrow {
            hint(ui, &tr!("tools-selected", count = view.selection.blocks.len()));
        }
    });
}

fn wrappers(ui: &mut Ui, view: &View<'_>) {
    let forever = (tr!("block-forever"), Statement::Forever);
    for (word, wrapper) in first_row().into_iter().chain([forever]) {
        if menu_item(ui, &word, "", true).clicked() {
            view.emit(BlockAction::Wrap(wrapper));
        }
    }
    Command::MakeFunction.menu_item(ui, view);
}

pub fn block_menu(ui: &mut Ui, view: &View<'_>) {
    use Command::*;
    if view.selection.blocks.is_empty() {
        Paste.menu_item(ui, view);
        SelectAll.menu_item(ui, view);
        return;
    }
    let shortcut = if view.theme.is_touch { String::new() } else { Help.shortcut(ui.ctx()) };
    if menu_item(ui, &tr!("guide-this"), &shortcut, true).clicked()
        && let Some(block) = view.selection.current()
    {
        view.emit(HelpAction::OpenOn(block));
    }
    if let Some(block) =
        view.selection.current().filter(|&it| view.session.move_called_by(it).is_some())
        && menu_item(ui, &tr!("move-look-inside"), "", true).clicked()
    {
        view.emit(BlockAction::LookInside(Some(block)));
    }
    let groups: [&[Command]; 5] = [
        &[Duplicate, Cut, Copy, Paste, Delete],
        &[Mirror, Faster, Slower, MakeFunction],
        &[SwitchOff, Note, Fold, Unwrap],
        &TIME_COMMANDS,
        &[MoveUp, MoveDown],
    ];
    for group in groups {
        ui.add(egui::Separator::default().spacing(7.0));
        for command in group {
            command.menu_item(ui, view);
        }
    }
    if menu_item(ui, &tr!("tools-select-next"), "", true).clicked() {
        view.emit(BlockAction::SelectNext);
    }
}
