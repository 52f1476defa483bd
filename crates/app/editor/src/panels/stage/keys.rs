//! The keyboard on the stage.

use egui::{Event, EventFilter, Response, Ui};
use glam::Vec2;
use runaway_runtime::{Input, Key};

use super::{StagePanel, id, placed, pointer, snapped};
use crate::actions::Action;
use crate::player::State;
use crate::view::View;

impl StagePanel {
    /// While a program runs, the keys are its own. Otherwise they steer the camera, or with Shift the selected character.
    pub(super) fn keys(&mut self, ui: &Ui, view: &View<'_>, response: &Response, is_arranging: bool) {
        let is_playing = view.player.state() == State::Playing;
        let is_travelling =
            (!is_playing || view.player.keys.is_empty()) && self.viewer.travel(ui, response, &mut self.camera);
        if !response.has_focus() || !is_playing {
            let let_go = view.player.held().filter(|key| !self.pressed_keys.contains(key));
            let_go.for_each(|key| view.emit(Action::Input(Input::Release(key))));
        }
        if !response.has_focus() {
            return;
        }
        let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), filter));
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed, modifiers, .. } = event else { continue };
            if is_playing {
                let input = Key::named(key.name()).map(if pressed { Input::Press } else { Input::Release });
                input
                    .filter(|_| !pressed || !modifiers.command)
                    .into_iter()
                    .for_each(|input| view.emit(Action::Input(input)));
                continue;
            }
            let way = match key {
                _ if !pressed || is_travelling => continue,
                egui::Key::ArrowLeft => Vec2::NEG_X,
                egui::Key::ArrowRight => Vec2::X,
                egui::Key::ArrowUp => Vec2::NEG_Y,
                egui::Key::ArrowDown => Vec2::Y,
                egui::Key::Plus | egui::Key::Equals | egui::Key::Minus => {
                    self.camera.zoom(if key == egui::Key::Minus { 0.8 } else { 1.25 });
                    continue;
                }
                _ => continue,
            };
            match pointer::ring(view).zip(view.selection.part).filter(|_| is_arranging && modifiers.shift) {
                Some((ring, chosen)) => {
                    let to = ring.center + way * 0.25;
                    placed(view, chosen.character, &[("x", snapped(to.x)), ("z", snapped(to.y))])
                        .into_iter()
                        .for_each(|edit| view.emit(edit));
                }
                None => self.camera.orbit(way * -8.0),
            }
        }
    }
}
