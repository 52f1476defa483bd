//! The dark bar at the top: the menus, the rooms, the project's name, and Share.

use egui::accesskit::Role;
use egui::{Align, Color32, Rect, RichText, Shape, Ui, UiBuilder, WidgetInfo, vec2};
use runaway_editor::viewport::quality;
use runaway_editor::{Action, Naming, ViewAction};
use runaway_storage::{SaveState, display_name};
use runaway_words::tr;

use crate::command::Command;
use crate::direction;
use crate::layout::Room;
use crate::request::{Ask, Request};
use crate::theme::{GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, menu, menu_choice, menu_heading, menu_item, one_line};
use crate::{icons, theme};

const ROOMS: [Room; 3] = [Room::Scene, Room::Code, Room::Play];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    /// All but Undo, the rooms and Share is in one menu.
    Narrow,
    /// Icons stand for words.
    Medium,
    Wide,
}

/// Where the rooms' buttons are, for a lesson to point at.
#[derive(Clone, Copy)]
pub struct Doors([Rect; 3]);

impl Doors {
    pub fn of(self, room: Room) -> Rect {
        self.0[room as usize]
    }
}

pub fn show(ui: &mut Ui, rect: Rect, view: &View<'_>, room: Room) -> Doors {
    let size = match rect.width() {
        ..660.0 => Size::Narrow,
        ..1000.0 => Size::Medium,
        _ => Size::Wide,
    };
    ui.painter().rect_filled(rect, 0.0, theme::BAR);
    let margin = if size == Size::Narrow { 4.0 } else { 12.0 };
    let builder = UiBuilder::new()
        .max_rect(rect.shrink2(vec2(margin, 0.0)))
        .accessibility_role(Role::Toolbar)
        .accessibility_label(tr!("bar-name"));
    // Laid out from where the reader begins, so that Tab goes the way that the eye does.
    let mut ui = ui.new_child(builder.layout(direction::row(Align::Center)));
    ui.spacing_mut().item_spacing.x = 2.0;
    if size == Size::Wide {
        ui.label(RichText::new(tr!("bar-product")).font(theme::bold(18.0)).color(theme::ON_COLOR));
        ui.add_space(10.0);
    }
    menus(&mut ui, view, size);
    let doors = rooms(&mut ui, view, room, size);

    let row = view.theme.row();
    let share = Command::Share.label();
    let ending = if size == Size::Narrow {
        row
    } else {
        let words = one_line(&ui, &share, theme::body(), theme::ON_COLOR, rect.width());
        words.size().x + 20.0 + GAP + row + 2.0
    };
    let middle = vec2((ui.available_width() - ending - 4.0).max(0.0), rect.height());
    ui.allocate_ui_with_layout(middle, direction::row(Align::Center), |ui| {
        ui.set_min_size(middle);
        name(ui, view, view.editor.projects().save_state(view.session));
    });
    if size == Size::Narrow {
        Command::Share.button(&mut ui, view, icons::SHARE, Tone::Primary);
    } else {
        let cog =
            Button::icon_only(icons::SETTINGS, &tr!("bar-settings")).tone(Tone::Bar).show(&mut ui);
        menu(&cog, 240.0, |ui| settings(ui, view));
        ui.add_space(GAP);
        Command::Share.button(&mut ui, view, "", Tone::Primary);
    }
    doors
}

fn shelves() -> [(String, &'static str, Ask); 2] {
    [
        (tr!("bar-lessons"), icons::LESSON, Ask::Lessons),
        (tr!("bar-examples"), icons::EYE, Ask::Examples),
    ]
}

fn menus(ui: &mut Ui, view: &View<'_>, size: Size) {
    let label = tr!("bar-file");
    let is_narrow = size == Size::Narrow;
    let file = if is_narrow { Button::icon_only(icons::MENU, &label) } else { Button::new(&label) };
    menu(&file.tone(Tone::Bar).show(ui), 290.0, |ui| file_menu(ui, view, is_narrow));
    for (label, icon, dialog) in shelves().into_iter().filter(|_| !is_narrow) {
        let button =
            if size == Size::Wide { Button::new(&label) } else { Button::icon_only(icon, &label) };
        if button.tone(Tone::Bar).show(ui).clicked() {
            view.emit(Request::Ask(dialog));
        }
    }
    if view.offers_class && !is_narrow {
        let label = tr!("bar-class");
        let button = Button::new(&label).icon(if size == Size::Wide { "" } else { icons::PEOPLE });
        let button = button.compact(size != Size::Wide).tone(Tone::Bar);
        if (if view.is_at_wall() { button.chosen(true) } else { button }).show(ui).clicked() {
            view.emit(Request::Class);
        }
    }
    if view.is_at_wall() {
        return;
    }
    Command::Undo.button(ui, view, icons::UNDO, Tone::Bar);
    if !is_narrow {
        Command::Redo.button(ui, view, icons::REDO, Tone::Bar);
    }
}

/// With `has_everything`, it also has what the bar has no room for.
fn file_menu(ui: &mut Ui, view: &View<'_>, has_everything: bool) {
    use Command::*;
    if has_everything {
        Redo.menu_item(ui, view);
        for (label, _, dialog) in shelves() {
            if menu_item(ui, &label, "", true).clicked() {
                view.emit(Request::Ask(dialog));
            }
        }
        if view.offers_class && menu_item(ui, &tr!("bar-class"), "", true).clicked() {
            view.emit(Request::Class);
        }
        ui.separator();
    }
    for command in [New, Projects, RestorePoints, OpenFile, RecordVoice] {
        command.menu_item(ui, view);
    }
    if menu_item(ui, &tr!("name-project"), "", true).clicked() {
        view.emit(Request::name(Naming::Project, &view.workspace.document().name));
    }
    for command in [SaveFile, SaveText, SaveStarter, Export, HandIn] {
        command.menu_item(ui, view);
    }
    ui.separator();
    for command in [MarkWork, MakeLesson, Manual] {
        command.menu_item(ui, view);
    }
    if has_everything {
        ui.separator();
        settings(ui, view);
    }
}

/// In the middle of the bar, if the menus leave that free.
fn rooms(ui: &mut Ui, view: &View<'_>, open: Room, size: Size) -> Doors {
    let width = match size {
        Size::Narrow => ((ui.available_width() - view.theme.row() - 44.0) / 3.0).min(70.0).floor(),
        Size::Medium => 74.0,
        Size::Wide => 84.0,
    };
    let to_middle = ui.available_width() - ui.max_rect().width() / 2.0 - 1.5 * (width + 2.0);
    let least = if size == Size::Narrow { 4.0 } else { GAP };
    let is_centred = size == Size::Wide || ui.available_width() > 560.0;
    ui.add_space(if is_centred { to_middle.max(least) } else { least });
    let plate = ui.painter().add(Shape::Noop);
    let doors = ROOMS.map(|room| {
        let (label, icon) = match room {
            Room::Scene => (tr!("room-scene"), icons::MOUNTAINS),
            Room::Code => (tr!("room-code"), icons::PUZZLE),
            Room::Play => (tr!("room-play"), icons::PLAY),
        };
        let icon = if size == Size::Wide { icon } else { "" };
        let button = Button::new(&label).icon(icon).tight().width(width).tone(Tone::Bar);
        let response = button
            .chosen(room == open && !view.is_at_wall())
            .show(ui)
            .accessible_name(tr!("room-name", room = label));
        if response.clicked() {
            view.emit(Request::Enter(room));
        }
        response.rect
    });
    let all = doors[0].union(doors[2]).expand(2.0);
    ui.painter().set(plate, Shape::rect_filled(all, RADIUS + 2.0, Color32::from_white_alpha(12)));
    Doors(doors)
}

fn settings(ui: &mut Ui, view: &View<'_>) {
    Command::SwitchTheme.menu_item(ui, view);
    Command::Shortcuts.menu_item(ui, view);
    ui.separator();
    menu_heading(ui, &tr!("language-heading"));
    for (code, name) in &view.workspace.site.languages {
        if menu_choice(ui, name, *name == tr!("language-name")).clicked() {
            view.emit(Action::Language(code.clone()));
        }
    }
    menu_heading(ui, &tr!("language-model-written"));
    ui.separator();
    menu_heading(ui, &tr!("quality-heading"));
    for (quality, _) in quality::CHOICES {
        let is_chosen = quality == view.viewport.quality.chosen;
        if menu_choice(ui, &quality::label(quality), is_chosen).clicked() {
            view.emit(ViewAction::Quality(quality));
        }
    }
}

/// The project's name, and whether it is saved, against the right end of the room that is left.
fn name(ui: &mut Ui, view: &View<'_>, saving: SaveState) {
    const MARK_WIDTH: f32 = 104.0;
    let name = &view.workspace.document().name;
    let mark_width = if ui.available_width() >= 2.5 * MARK_WIDTH { MARK_WIDTH } else { 20.0 };
    let room = ui.available_width() - mark_width - 26.0;
    let shown = one_line(ui, &display_name(name), theme::body(), theme::ON_COLOR, room);
    let has_name = room > 40.0;
    ui.add_space(if has_name { room - shown.size().x } else { (room + 24.0).max(0.0) });
    if has_name {
        let label = cut_to_fit(ui, display_name(name), room);
        let button =
            Button::new(&label).tone(Tone::Bar).show(ui).on_hover_text(tr!("name-project"));
        if button.clicked() {
            view.emit(Request::name(Naming::Project, name));
        }
    }
    let (icon, words) = match saving {
        SaveState::Untouched => return,
        SaveState::Saving => ("", tr!("keep-saving")),
        SaveState::Saved => (icons::CHECK, tr!("keep-saved")),
        SaveState::Failed => (icons::WARNING, tr!("keep-not-saved")),
    };
    let text = if mark_width == MARK_WIDTH { format!("{icon} {words}") } else { icon.to_owned() };
    let color = if saving == SaveState::Failed { theme::RUNNING } else { theme::ON_BAR_QUIET };
    ui.label(RichText::new(text).color(color))
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
}

fn cut_to_fit(ui: &Ui, name: String, width: f32) -> String {
    let fits = |text: &str| !one_line(ui, text, theme::body(), theme::ON_COLOR, width).elided;
    if fits(&name) {
        return name;
    }
    let ends: Vec<_> = name.char_indices().map(|(end, _)| end).collect();
    let cut = |end: usize| format!("{}…", &name[..end]);
    cut(ends[ends.partition_point(|&end| fits(&cut(end))).saturating_sub(1)])
}
