//! What can be done to the selected blocks: a bar under the program, and the same as a menu.

use egui::{Align, Layout, Ui};
use runaway_program::Statement;
use runaway_words::tr;

use crate::actions::{Action, Order};
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, hint, menu, menu_item};

pub const MENU_WIDTH: f32 = 250.0;
const TIME_ORDERS: [Order; 3] = [Order::JumpToBlock, Order::RunToBlock, Order::Breakpoint];

pub fn bar(ui: &mut Ui, view: &View<'_>) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if view.selection.blocks.is_empty() {
            menu(&Button::icon_only(icons::MORE, &tr!("tools-more")).tone(Tone::Bare).show(ui), MENU_WIDTH, |ui| {
                block_menu(ui, view);
            });
            if ui.available_width() > 260.0 {
                hint(ui, &if view.theme.is_touch { tr!("tools-hint-touch") } else { tr!("tools-hint") });
            }
            return;
        }
        let is_narrow = ui.available_width() < 330.0;
        if Button::new(&tr!("tools-try"))
            .icon(icons::PLAY)
            .compact(is_narrow)
            .show(ui)
            .on_hover_text(Order::Try.label())
            .clicked()
        {
            view.emit(Order::Try);
        }
        menu(&Button::icon_only(icons::HISTORY, &tr!("tools-time")).show(ui), MENU_WIDTH, |ui| {
            TIME_ORDERS.into_iter().for_each(|order| order.menu_item(ui, view));
        });
        menu(&Button::new(&tr!("tools-wrap")).caret().show(ui), 200.0, |ui| wrappers(ui, view));
        Order::Duplicate.button(ui, view, icons::COPY, Tone::Plain);
        Order::Delete.button(ui, view, icons::TRASH, Tone::Plain);
        menu(&Button::icon_only(icons::MORE, &tr!("tools-more")).show(ui), MENU_WIDTH, |ui| block_menu(ui, view));
        if view.selection.blocks.len() > 1 && !is_narrow {
            hint(ui, &tr!("tools-selected", count = view.selection.blocks.len()));
        }
    });
}

fn wrappers(ui: &mut Ui, view: &View<'_>) {
    let forever = (tr!("block-forever"), Statement::Forever, String::new());
    for (word, wrapper, _) in crate::palette::first_row().into_iter().chain([forever]) {
        if menu_item(ui, &word, "", true).clicked() {
            view.emit(Action::Wrap(wrapper));
        }
    }
    Order::MakeFunction.menu_item(ui, view);
}

pub fn block_menu(ui: &mut Ui, view: &View<'_>) {
    use Order::*;
    if view.selection.blocks.is_empty() {
        return [Paste, SelectAll].into_iter().for_each(|order| order.menu_item(ui, view));
    }
    let groups: [&[Order]; 5] = [
        &[Duplicate, Cut, Copy, Paste, Delete],
        &[Mirror, Faster, Slower, MakeFunction],
        &[SwitchOff, Note, Fold, Unwrap],
        &TIME_ORDERS,
        &[MoveUp, MoveDown],
    ];
    for (index, group) in groups.into_iter().enumerate() {
        if index > 0 {
            ui.add(egui::Separator::default().spacing(7.0));
        }
        group.iter().for_each(|order| order.menu_item(ui, view));
    }
    if menu_item(ui, &tr!("tools-select-next"), "", true).clicked() {
        let program = view.workspace.program();
        let after = runaway_project::place_of(program, &view.selection.blocks).pop().and_then(|(_, place)| {
            let siblings =
                place.parent.and_then(|parent| program.find(parent)).map_or(&program.blocks, |parent| &parent.body);
            siblings.get(place.index + 1).map(|next| next.id)
        });
        view.emit(Action::SelectBlocks(view.selection.blocks.iter().copied().chain(after).collect()));
    }
}
