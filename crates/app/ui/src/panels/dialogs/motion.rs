//! A BVH file that has been dropped: what will be left out, and which joint plays which part.

use egui::{Label, Ui};
use runaway_editor::{Capture, ImportAction};
use runaway_model::rig::TEMPLATE;
use runaway_motion::{Matching, ROLES};
use runaway_words::tr;

use crate::forms::row_label;
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, hint, menu, menu_item};

pub struct MotionForm {
    capture: Capture,
    left_out: Vec<String>,
    shows_joints: bool,
}

impl MotionForm {
    pub fn new(capture: Capture) -> Self {
        Self {
            left_out: capture.matching.left_out(&capture.bvh),
            shows_joints: !capture.matching.has_limbs(),
            capture,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let performer = self.capture.performer.and_then(|block| view.workspace.character(block));
        let file = &self.capture.file;
        let seconds = format!("{:.1}", self.capture.bvh.seconds());
        let words = match performer {
            Some(character) => {
                tr!("motion-for", file = file, seconds = seconds, name = character.name)
            }
            None => tr!("motion-for-new", file = file, seconds = seconds),
        };
        ui.add(Label::new(words).wrap());
        let is_ready = self.capture.matching.has_limbs()
            && (performer.is_some() || view.workspace.library.get(&TEMPLATE.into()).is_some());
        let buttons = ui.horizontal_wrapped(|ui| {
            let is_used = Button::new(&tr!("motion-use"))
                .tone(Tone::Primary)
                .enabled(is_ready)
                .show(ui)
                .clicked();
            self.shows_joints ^=
                Button::new(&tr!("motion-match")).chosen(self.shows_joints).show(ui).clicked();
            is_used
        });
        if self.shows_joints {
            for (role, path) in ROLES.into_iter().enumerate() {
                ui.horizontal(|ui| self.row(ui, role, Matching::label(path)));
            }
        }
        for note in &self.left_out {
            hint(ui, note);
        }
        if buttons.inner {
            view.emit(ImportAction::Perform(self.capture.clone().into()));
        }
        buttons.inner
    }

    fn row(&mut self, ui: &mut Ui, role: usize, part: &str) {
        let bvh = self.capture.bvh.clone();
        let player = self.capture.matching.0[role];
        row_label(ui, ui.available_width() * 0.45, part);
        let name = |joint: Option<usize>| {
            joint.map_or_else(|| tr!("rig-map-none"), |joint| bvh.joints[joint].name.clone())
        };
        let button = Button::new(&name(player)).caret().width(ui.available_width() - 12.0).show(ui);
        menu(
            &button.accessible_name(tr!("rig-map-role", role = part, part = name(player))),
            240.0,
            |ui| {
                for other in [None].into_iter().chain(
                    (0..bvh.joints.len())
                        .filter(|&joint| !bvh.joints[joint].name.is_empty())
                        .map(Some),
                ) {
                    if menu_item(
                        ui,
                        &name(other),
                        if other == player { icons::CHECK } else { "" },
                        true,
                    )
                    .clicked()
                    {
                        self.capture.matching.0[role] = other;
                        self.left_out = self.capture.matching.left_out(&bvh);
                    }
                }
            },
        );
    }
}
