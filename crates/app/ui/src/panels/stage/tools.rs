//! The buttons in the stage's corners.

use egui::{Align, Layout, Rect, Ui, UiBuilder, pos2, vec2};
use runaway_editor::{Action, ViewAction};
use runaway_lesson::Point;
use runaway_project::Document;
use runaway_scene::Navigation;
use runaway_words::tr;

use super::full_screen::FullScreen;
use super::keys::ZOOM_FACTOR;
use super::touch_keys;
use crate::command::Command;
use crate::icons;
use crate::kept::keep;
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
    /// Where the buttons were in the last frame.
    column: Option<Rect>,
    story_button: Option<Rect>,
}

impl Tools {
    pub fn shows_boxes(&self) -> bool {
        self.shows_boxes
    }

    pub fn places(&self) -> impl Iterator<Item = Rect> {
        self.column.into_iter().chain(self.story_button)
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
        let corner = pos2(rect.right() - view.theme.row() - GAP, rect.top() + GAP);
        let beside =
            Rect::from_min_max(rect.min + vec2(GAP, GAP), pos2(corner.x - 4.0, rect.bottom()));
        let has_taken_over = view.viewport.director().has_taken_over();
        self.story_button = has_taken_over.then(|| story_button(ui, beside, view));

        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_max(corner, rect.max)));
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.set_opacity(0.88);
        // A game's keys need the stage's lower corners.
        let has_keys = !touch_keys::places(&ui, rect, view).is_empty();
        let is_roomy = rect.height() >= ROOMY_HEIGHT && !has_keys;
        let key = ("stage tools", rect, (is_roomy, view.viewport.director().navigation() as u8));
        let show = |ui: &mut Ui| self.show_column(ui, view, is_roomy, can_edit, full_screen);
        let column = keep(&mut ui, view, key, show);
        self.column = Some(column);
    }

    fn show_column(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        is_roomy: bool,
        can_edit: bool,
        full_screen: &mut FullScreen,
    ) {
        if is_roomy {
            Command::ShowEverything.button(ui, view, icons::FIND, Tone::Plain);
        }
        if is_roomy && !view.theme.is_touch {
            zoom_buttons(ui, view);
        }
        let can_pose = can_edit
            && view.editor.rigging().is_none()
            && !view.workspace.declarations.characters.is_empty()
            && !view.workspace.document().locked.contains(Document::POSING);
        let icon = match view.viewport.director().navigation() {
            Navigation::Examine => icons::EYE,
            Navigation::Walk => icons::WALK,
            Navigation::Fly => icons::FLY,
        };
        let viewing = Button::icon_only(icon, &tr!("stage-viewing")).show(ui);
        if can_pose && !is_roomy {
            view.ring(ui, viewing.rect, Point::Pose);
        }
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
            let button = button.show(ui);
            view.ring(ui, button.rect, Point::Pose);
            if button.clicked() {
                Command::PoseByHand.send(view);
            }
        }
        let is_full = full_screen.is_on();
        let (icon, label) = if is_full {
            (icons::SHRINK, tr!("stage-leave-full"))
        } else {
            (icons::EXPAND, tr!("stage-full"))
        };
        if Button::icon_only(icon, &label).show(ui).clicked() {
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

/// In the top right corner of `room`. Gives its place.
fn story_button(ui: &mut Ui, room: Rect, view: &View<'_>) -> Rect {
    let builder = UiBuilder::new().id_salt("story").max_rect(room);
    let mut ui = ui.new_child(builder.layout(Layout::top_down(Align::Max)));
    let label = tr!("stage-story-camera");
    let button =
        Button::new(&label).icon(icons::CAMERA).compact(room.width() < 400.0).show(&mut ui);
    if button.clicked() {
        view.emit(ViewAction::ReturnToStory);
    }
    button.rect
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
