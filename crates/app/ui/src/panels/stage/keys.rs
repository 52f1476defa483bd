//! The keyboard on the stage.

use egui::{Event, Key, Response, Ui};
use glam::{DVec3, Vec2, Vec3};
use runaway_editor::building::Change;
use runaway_editor::player::State;
use runaway_editor::{BuildAction, PlayAction, ViewAction};
use runaway_frame::Camera;
use runaway_runtime::{Input, Key as GameKey};

use super::{game_keys, is_travelling};
use crate::keyboard::Owner;
use crate::view::View;

const NUDGE_METRES: f64 = 0.25;
const ORBIT_DEGREES: f32 = 8.0;
pub const ZOOM_FACTOR: f32 = 1.25;

/// While a program runs, the keys are its own. Otherwise they steer the camera, or with Shift the
/// selected things. `heard` are this frame's presses and releases, and `touched` are the keys
/// that fingers are holding on the screen.
pub fn steer(
    ui: &Ui,
    view: &View<'_>,
    response: &Response,
    is_arranging: bool,
    heard: Vec<Input>,
    touched: &[GameKey],
) {
    let is_playing = view.player.state() == State::Playing;
    if !response.has_focus() || !is_playing {
        for key in view.player.held().filter(|key| !touched.contains(key)) {
            view.emit(PlayAction::Input(Input::Release(key)));
        }
    }
    if !response.has_focus() {
        return;
    }
    for input in heard.into_iter().filter(|_| is_playing) {
        view.emit(PlayAction::Input(input));
    }
    let is_game = is_playing && !view.player.keys.is_empty();
    if is_travelling(view.viewport) && !is_game {
        travel(ui, view);
    }
    for event in ui.input(|input| input.events.clone()) {
        let Event::Key { key, pressed, modifiers, .. } = event else { continue };
        if !is_playing && pressed && view.keyboard != Owner::Stage {
            examine(view, key, is_arranging && modifiers.shift);
        }
    }
}

fn examine(view: &View<'_>, key: Key, nudges: bool) {
    let way = match key {
        Key::ArrowLeft => Vec2::NEG_X,
        Key::ArrowRight => Vec2::X,
        Key::ArrowUp => Vec2::NEG_Y,
        Key::ArrowDown => Vec2::Y,
        Key::Plus | Key::Equals => return view.emit(ViewAction::Approach(ZOOM_FACTOR)),
        Key::Minus => return view.emit(ViewAction::Approach(1.0 / ZOOM_FACTOR)),
        _ => return,
    };
    let Some(along) = arrow_way(key, view.viewport.camera()).filter(|_| nudges) else {
        return view.emit(ViewAction::Orbit(way * -ORBIT_DEGREES));
    };
    view.emit(BuildAction::Change(Change::Shift(
        along * view.editor.builder().grid.unwrap_or(NUDGE_METRES),
    )));
}

/// The axis of the ground that runs most nearly the way of an arrow, as `camera` sees it.
pub fn arrow_way(key: Key, camera: Camera) -> Option<DVec3> {
    let quarters = [Key::ArrowDown, Key::ArrowRight, Key::ArrowUp, Key::ArrowLeft]
        .iter()
        .position(|own| *own == key)?;
    let turned = (camera.yaw_degrees / 90.0).round().rem_euclid(4.0) as usize;
    Some([DVec3::Z, DVec3::X, DVec3::NEG_Z, DVec3::NEG_X][(quarters + turned) % 4])
}

/// Walks or flies for as long as keys are held.
fn travel(ui: &Ui, view: &View<'_>) {
    let axis = |more, less| {
        f32::from(game_keys::is_down(ui, more)) - f32::from(game_keys::is_down(ui, less))
    };
    let ahead = axis(Key::W, Key::S) + axis(Key::ArrowUp, Key::ArrowDown);
    let way = Vec3::new(axis(Key::D, Key::A), axis(Key::E, Key::Q), ahead.clamp(-1.0, 1.0));
    let leftward = axis(Key::ArrowLeft, Key::ArrowRight);
    if (way != Vec3::ZERO || leftward != 0.0) && !ui.input(|input| input.modifiers.command) {
        let seconds = ui.input(|input| input.stable_dt).min(0.1);
        view.emit(ViewAction::Travel {
            seconds: way * seconds,
            turning_seconds: leftward * seconds,
        });
    }
}
