//! The dark bar at the top: the menus, the project's name, and Share.

use egui::accesskit::Role;
use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder, WidgetInfo, vec2};
use runaway_editor::viewport::quality;
use runaway_editor::{Action, Naming, ViewAction};
use runaway_storage::{SaveState, display_name};
use runaway_words::tr;

use crate::command::Command;
use crate::request::{Ask, Request};
use crate::view::View;
use crate::widgets::{Button, Tone, menu, menu_choice, menu_heading, one_line};
use crate::{icons, theme};

/// `saving` is `None` in the player, which has no menus.
pub fn show(ui: &mut Ui, rect: Rect, view: &View<'_>, saving: Option<SaveState>) {
    ui.painter().rect_filled(rect, 0.0, theme::BAR);
    let builder = UiBuilder::new()
        .max_rect(rect.shrink2(vec2(12.0, 0.0)))
        .accessibility_role(Role::Toolbar)
        .accessibility_label(tr!("bar-name"));
    let mut ui = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 2.0;
    let is_roomy = rect.width() >= 760.0;
    if is_roomy || saving.is_none() {
        ui.label(RichText::new(tr!("bar-product")).font(theme::bold(18.0)).color(theme::ON_COLOR));
        ui.add_space(10.0);
    }
    if saving.is_some() {
        menus(&mut ui, view, is_roomy);
    }

    // Laid out from the left, so that Tab goes the way that the eye does.
    let share = if saving.is_some() { Command::Share } else { Command::SeeInside };
    let has_extras = is_roomy && saving.is_some();
    let extras = if has_extras { 3.0 } else { 1.0 } * (view.theme.row() + 2.0) + 8.0;
    let share_width =
        one_line(&ui, &share.label(), theme::body(), theme::ON_COLOR, rect.width()).size().x + 20.0;
    let middle = vec2((ui.available_width() - extras - share_width - 4.0).max(0.0), rect.height());
    ui.allocate_ui_with_layout(middle, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(middle);
        name(ui, view, saving);
    });
    if has_extras {
        Command::Shortcuts.button(&mut ui, view, icons::KEYBOARD, Tone::Bar);
        Command::SwitchTheme.button(
            &mut ui,
            view,
            if view.theme.is_dark { icons::SUN } else { icons::MOON },
            Tone::Bar,
        );
    }
    settings(&mut ui, view);
    ui.add_space(8.0);
    share.button(&mut ui, view, "", Tone::Primary);
}

fn menus(ui: &mut Ui, view: &View<'_>, is_roomy: bool) {
    menu(&Button::new(&tr!("bar-file")).tone(Tone::Bar).show(ui), 290.0, |ui| {
        let commands = [
            Command::New,
            Command::Projects,
            Command::RestorePoints,
            Command::OpenFile,
            Command::SaveFile,
            Command::SaveText,
            Command::SaveStarter,
            Command::Export,
        ];
        for command in commands {
            command.menu_item(ui, view);
        }
        if !is_roomy {
            for command in [Command::SwitchTheme, Command::Shortcuts] {
                command.menu_item(ui, view);
            }
        }
    });
    for (label, icon, dialog) in [
        (tr!("bar-lessons"), icons::LESSON, Ask::Lessons),
        (tr!("bar-examples"), icons::EYE, Ask::Examples),
    ] {
        if if is_roomy { Button::new(&label) } else { Button::icon_only(icon, &label) }
            .tone(Tone::Bar)
            .show(ui)
            .clicked()
        {
            view.emit(Request::Ask(dialog));
        }
    }
    Command::Undo.button(ui, view, icons::UNDO, Tone::Bar);
    Command::Redo.button(ui, view, icons::REDO, Tone::Bar);
}

fn settings(ui: &mut Ui, view: &View<'_>) {
    menu(
        &Button::icon_only(icons::SETTINGS, &tr!("bar-settings")).tone(Tone::Bar).show(ui),
        220.0,
        |ui| {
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
                if menu_choice(
                    ui,
                    &quality::label(quality),
                    quality == view.viewport.quality.chosen,
                )
                .clicked()
                {
                    view.emit(ViewAction::Quality(quality));
                }
            }
        },
    );
}

/// The project's name, and whether it is saved.
fn name(ui: &mut Ui, view: &View<'_>, saving: Option<SaveState>) {
    const MARK_WIDTH: f32 = 84.0;
    let name = &view.workspace.document().name;
    let room = ui.available_width() - MARK_WIDTH - 24.0;
    let shown = one_line(ui, &display_name(name), theme::body(), theme::ON_COLOR, room);
    let label: String =
        shown.rows.iter().flat_map(|row| row.glyphs.iter().map(|glyph| glyph.chr)).collect();
    ui.add_space(((room - shown.size().x) / 2.0).max(0.0));
    let Some(saving) = saving else {
        ui.label(RichText::new(label).color(theme::ON_COLOR));
        return;
    };
    if room > 30.0 {
        let label = if shown.elided { label } else { display_name(name) };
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
    let text = if ui.available_width() >= MARK_WIDTH {
        format!("{icon} {words}")
    } else {
        icon.to_owned()
    };
    let color = if saving == SaveState::Failed { theme::RUNNING } else { theme::ON_BAR_QUIET };
    ui.label(RichText::new(text).color(color))
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
}
