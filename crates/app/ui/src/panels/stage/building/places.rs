//! The tabs of the places, along the top of the stage.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Layout, Rect, ScrollArea, Ui};
use runaway_editor::building::PlaceAction;
use runaway_editor::{BuildAction, Naming};
use runaway_program::Place;
use runaway_project::refactor::Named;
use runaway_words::tr;

use crate::icons;
use crate::request::Request;
use crate::view::View;
use crate::widgets::{Button, is_clicked_once, menu, menu_item, region};

const MOST_LETTERS: usize = 20;

pub fn show(ui: &mut Ui, room: Rect, view: &View<'_>) {
    let row = view.theme.row();
    let mut ui = region(ui, room.with_max_y(room.top() + row), &tr!("build-places"));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.set_opacity(0.92);
    let places = &view.workspace.declarations.places;
    let shown = view.workspace.place();
    let send = |action| view.emit(BuildAction::Place(action));
    // A list that scrolls sideways must begin on the left.
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let list = ScrollArea::horizontal().max_width(room.width() - 2.0 * (row + 4.0));
        list.scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
            for (index, place) in places.iter().enumerate() {
                let name: String = place.name.as_str().chars().take(MOST_LETTERS).collect();
                let tab = Button::new(&name).tight().chosen(shown == Some(index)).show(ui);
                let seen = ui.unique_id().with("shown");
                if shown == Some(index) && ui.data(|data| data.get_temp(seen)) != Some(index) {
                    ui.data_mut(|data| data.insert_temp(seen, index));
                    tab.scroll_to_me(None);
                }
                if tab.clicked() {
                    send(PlaceAction::Show(place.block));
                }
            }
        });
        if let Some(index) = shown {
            let label = tr!("build-place-menu", name = places[index].name);
            let button = Button::icon_only(icons::MORE, &label).show(ui);
            menu(&button, 230.0, |ui| place_menu(ui, view, &places[index], index == 0));
        }
        let label = tr!("build-add-place");
        if is_clicked_once(
            &Button::new(&label).icon(icons::PLUS).tight().compact(shown.is_some()).show(ui),
        ) {
            send(PlaceAction::Add);
        }
    });
}

fn place_menu(ui: &mut Ui, view: &View<'_>, Place { name, block, .. }: &Place, is_first: bool) {
    if menu_item(ui, &tr!("name-rename", name = name), "", true).clicked() {
        view.emit(Request::name(
            Naming::Rename(Named::Place { name: name.clone() }),
            name.as_str(),
        ));
    }
    if menu_item(ui, &tr!("build-place-first"), icons::tick(is_first), !is_first).clicked() {
        view.emit(BuildAction::Place(PlaceAction::MakeFirst(*block)));
    }
    if menu_item(ui, &tr!("part-remove", name = name), "", true).clicked() {
        view.emit(BuildAction::Place(PlaceAction::Remove(*block)));
    }
}
