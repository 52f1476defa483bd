//! The mouse, a finger or the arrow keys as a playing program's pointer.

use egui::{Response, Ui};
use glam::Vec2;
use runaway_editor::PlayAction;
use runaway_editor::player::{Pointing, Sight, State};
use runaway_runtime::Input;

use super::is_travelling;
use super::projection::Projection;
use crate::view::View;

#[derive(Default)]
pub struct GamePointer {
    pointing: Pointing,
    /// The latest press of the mouse or a finger was the program's.
    has_press: bool,
}

impl GamePointer {
    pub fn cursor(&self) -> Option<(Vec2, bool)> {
        self.pointing.cursor()
    }

    /// `keys` are this frame's presses and releases. Returns whether the program has the mouse's
    /// press, which then turns no view.
    pub fn steer(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        projection: Projection,
        keys: &[Input],
    ) -> bool {
        let (pointer, is_shifted, seconds) = ui.input(|input| {
            (input.pointer.clone(), input.modifiers.shift, input.stable_dt.min(0.1))
        });
        self.has_press &= !pointer.any_pressed();
        let run = view.player.run().filter(|run| run.code().takes_pointer());
        let Some(run) = run.filter(|_| view.player.state() == State::Playing) else {
            self.pointing = Pointing::default();
            return self.has_press;
        };
        let sight = Sight { run, poses: view.viewport.poses(), camera: projection.camera };
        let mut inputs = Vec::new();
        let point = response.interact_pointer_pos().or(response.hover_pos());
        if pointer.delta() != egui::Vec2::ZERO || pointer.any_pressed() || self.cursor().is_none() {
            let is_held = self.has_press && self.pointing.is_pressed();
            if point.is_some() || !is_held {
                self.pointing.move_to(point.map(|point| projection.to_view(point)));
            }
        }
        let is_on_stage = response.is_pointer_button_down_on() || response.clicked();
        if pointer.primary_pressed() && is_on_stage && !is_shifted && !is_travelling(view.viewport)
        {
            inputs.extend(self.pointing.press(sight));
            self.has_press = self.pointing.is_pressed();
        }
        if self.has_press && !pointer.primary_down() && self.cursor().is_none() {
            inputs.extend(self.pointing.release(sight));
        }
        if response.has_focus() && !is_travelling(view.viewport) {
            inputs.extend(keys.iter().flat_map(|key| self.pointing.key(sight, key)));
        } else {
            inputs.extend(self.pointing.let_go_of_keys(sight));
        }
        inputs.extend(self.pointing.tick(sight, seconds));
        for input in inputs {
            view.emit(PlayAction::Input(input));
        }
        self.has_press
    }
}
