//! The buttons in the stage's corners.

use egui::{Rect, Ui, UiBuilder, pos2, vec2};
use runaway_editor::{Action, ViewAction};
use runaway_project::Document;
use runaway_scene::Navigation;
use runaway_words::tr;

use super::full_screen::FullScreen;
use super::keys::ZOOM_FACTOR;
use crate::command::Command;
use crate::icons;
use crate::theme::GAP;
use crate::view::View;
use crate::widgets::{Button, Tone, menu, menu_item};

/// On a shorter stage, most of the buttons go into the menu.
const ROOMY_HEIGHT: f32 = 260.0;

#[derive(Default)]
pub struct Tools {
    shows_boxes: bool,
    /// A way of getting about has been chosen, which is done with the keys.
    wants_focus: bool,
}

impl Tools {
    pub fn shows_boxes(&self) -> bool {
        self.shows_boxes
    }

    /// Whether the stage should take the keyboard.
    pub fn take_focus_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_focus)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: &View<'_>,
        can_edit: bool,
        full_screen: &mut FullScreen,
    ) {
        let director = view.viewport.director();
        if director.has_taken_over() {
            story_button(ui, rect, view);
        }
        let corner = pos2(rect.right() - view.theme.row() - GAP, rect.top() + GAP);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_max(corner, rect.max)));
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.set_opacity(0.88);
        let is_roomy = rect.height() >= ROOMY_HEIGHT;
        if is_roomy {
            Command::ShowEverything.button(&mut ui, view, icons::FIND, Tone::Plain);
        }
        if is_roomy && !view.theme.is_touch {
            zoom_buttons(&mut ui, view);
        }
        let can_pose = can_edit
            && view.editor.rigging().is_none()
            && !view.workspace.document().locked.contains(Document::POSING);
        let icon = match director.navigation() {
            Navigation::Examine => icons::EYE,
            Navigation::Walk => icons::WALK,
            Navigation::Fly => icons::FLY,
        };
        let viewing = Button::icon_only(icon, &tr!("stage-viewing")).show(&mut ui);
        menu(&viewing, 250.0, |ui| {
            if !is_roomy {
                Command::ShowEverything.menu_item(ui, view);
                if can_pose {
                    Command::PoseByHand.menu_item(ui, view);
                }
                ui.separator();
            }
            self.viewing_menu(ui, view, can_edit);
        });
        if view.editor.rigging().is_some() {
            return;
        }
        if can_pose && is_roomy {
            let label = Command::PoseByHand.label();
            let button =
                Button::icon_only(icons::POSE, &label).chosen(view.editor.posing().is_some());
            if button.show(&mut ui).clicked() {
                Command::PoseByHand.send(view);
            }
        }
        let is_full = full_screen.is_on();
        let (icon, label) = if is_full {
            (icons::SHRINK, tr!("stage-leave-full"))
        } else {
            (icons::EXPAND, tr!("stage-full"))
        };
        if Button::icon_only(icon, &label).show(&mut ui).clicked() {
            full_screen.set(!is_full, &*view.platform.page);
        }
    }

    fn viewing_menu(&mut self, ui: &mut Ui, view: &View<'_>, can_edit: bool) {
        let ways = [
            (Navigation::Examine, tr!("stage-examine"), tr!("stage-examine-help")),
            (Navigation::Walk, tr!("stage-walk"), tr!("stage-walk-help")),
            (Navigation::Fly, tr!("stage-fly"), tr!("stage-fly-help")),
        ];
        for (navigation, label, help) in ways {
            let is_chosen = view.viewport.director().navigation() == navigation;
            if menu_item(ui, &label, icons::tick(is_chosen), true).clicked() {
                self.wants_focus = true;
                view.emit(ViewAction::Navigate(navigation));
                view.say(help);
            }
        }
        ui.separator();
        Command::Describe.menu_item(ui, view);
        if can_edit
            && menu_item(ui, &tr!("stage-boxes"), icons::tick(self.shows_boxes), true).clicked()
        {
            self.shows_boxes = !self.shows_boxes;
        }
        let is_muted = view.editor.is_muted();
        if menu_item(ui, &tr!("stage-sound"), icons::tick(!is_muted), true).clicked() {
            view.emit(Action::Mute(!is_muted));
        }
    }
}

fn story_button(ui: &mut Ui, rect: Rect, view: &View<'_>) {
    let corner = rect.left_bottom() + vec2(GAP, -GAP - view.theme.row());
    let mut ui = ui.new_child(
        UiBuilder::new().id_salt("story").max_rect(Rect::from_min_max(corner, rect.max)),
    );
    if Button::new(&tr!("stage-story-camera")).icon(icons::CAMERA).show(&mut ui).clicked() {
        view.emit(ViewAction::ReturnToStory);
    }
}

fn zoom_buttons(ui: &mut Ui, view: &View<'_>) {
    let zooms = [
        (icons::ZOOM_IN, tr!("stage-zoom-in"), ZOOM_FACTOR),
        (icons::ZOOM_OUT, tr!("stage-zoom-out"), 1.0 / ZOOM_FACTOR),
    ];
    for (icon, label, factor) in zooms {
        if Button::icon_only(icon, &label).show(ui).clicked() {
            view.emit(ViewAction::Approach(factor));
        }
    }
}
