//! The buttons in the stage's corner.

use egui::{Rect, Ui, UiBuilder, pos2};
use runaway_project::Document;
use runaway_words::tr;

use super::StagePanel;
use super::viewer::Gait;
use crate::actions::{Action, Order};
use crate::icons;
use crate::theme::GAP;
use crate::view::View;
use crate::widgets::{Button, Tone, menu, menu_item};

impl StagePanel {
    pub(super) fn tools(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, can_arrange: bool) {
        if self.viewer.has_taken_over {
            let corner = Rect::from_min_max(rect.left_bottom() + egui::vec2(GAP, -GAP - view.theme.row()), rect.max);
            let mut ui = ui.new_child(UiBuilder::new().id_salt("story").max_rect(corner));
            self.viewer.has_taken_over =
                !Button::new(&tr!("stage-story-camera")).icon(icons::CAMERA).show(&mut ui).clicked();
        }
        let corner = Rect::from_min_max(pos2(rect.right() - view.theme.row() - GAP, rect.top() + GAP), rect.max);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(corner));
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.set_opacity(0.88);
        Order::ShowEverything.button(&mut ui, view, icons::FIND, Tone::Plain);
        if !view.theme.is_touch {
            for (icon, label, factor) in
                [(icons::ZOOM_IN, tr!("stage-zoom-in"), 1.25), (icons::ZOOM_OUT, tr!("stage-zoom-out"), 0.8)]
            {
                if Button::icon_only(icon, &label).show(&mut ui).clicked() {
                    self.viewer.approach(&mut self.camera, factor);
                }
            }
        }
        let icon = [icons::EYE, icons::WALK, icons::FLY][self.viewer.gait as usize];
        menu(&Button::icon_only(icon, &tr!("stage-viewing")).show(&mut ui), 250.0, |ui| {
            self.viewing_menu(ui, view, can_arrange);
        });
        if can_arrange
            && view.rigging.is_none()
            && !view.workspace.document().locked.contains(Document::POSING)
            && Button::icon_only(icons::POSE, &Order::PoseByHand.label())
                .chosen(view.posing.is_on)
                .show(&mut ui)
                .clicked()
        {
            view.emit(Order::PoseByHand);
        }
        let (icon, label) =
            if self.is_full { (icons::SHRINK, tr!("stage-leave-full")) } else { (icons::EXPAND, tr!("stage-full")) };
        if view.rigging.is_none() && Button::icon_only(icon, &label).show(&mut ui).clicked() {
            self.is_full = !self.is_full;
            view.platform.set_full_screen(self.is_full);
        }
    }

    fn viewing_menu(&mut self, ui: &mut Ui, view: &View<'_>, can_arrange: bool) {
        let tick = |is_on: bool| if is_on { icons::CHECK } else { "" };
        let gaits = [
            (Gait::Examine, tr!("stage-examine"), tr!("stage-examine-help")),
            (Gait::Walk, tr!("stage-walk"), tr!("stage-walk-help")),
            (Gait::Fly, tr!("stage-fly"), tr!("stage-fly-help")),
        ];
        for (gait, label, help) in gaits {
            if menu_item(ui, &label, tick(self.viewer.gait == gait), true).clicked() {
                self.viewer.set_gait(gait, &mut self.camera);
                self.wants_focus = true;
                view.emit(Action::Say(help));
            }
        }
        ui.separator();
        Order::Describe.menu_item(ui, view);
        self.shows_boxes ^= can_arrange && menu_item(ui, &tr!("stage-boxes"), tick(self.shows_boxes), true).clicked();
        if menu_item(ui, &tr!("stage-sound"), tick(!view.is_muted), true).clicked() {
            view.emit(Action::Mute(!view.is_muted));
        }
    }

    /// Whether the stage has the page to itself. That ends with Escape, or when the browser leaves its full screen.
    pub fn fills_page(&mut self, ui: &Ui, view: &View<'_>) -> bool {
        let was_full_screen = std::mem::replace(&mut self.is_full_screen, view.platform.is_full_screen());
        let is_escaped =
            self.is_full && !ui.ctx().any_popup_open() && ui.input(|input| input.key_pressed(egui::Key::Escape));
        if is_escaped || was_full_screen && !self.is_full_screen {
            self.is_full = false;
            view.platform.set_full_screen(false);
        }
        self.is_full
    }
}
