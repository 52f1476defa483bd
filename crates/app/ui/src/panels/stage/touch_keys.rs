//! Buttons on the stage that stand in for a keyboard.

use egui::accesskit::Role;
use egui::{Align2, Color32, Event, Id, Pos2, Rect, Sense, TouchPhase, Ui, Vec2, WidgetInfo, vec2};
use runaway_editor::PlayAction;
use runaway_editor::player::State;
use runaway_editor::sentence::choice_label;
use runaway_program::table::Choice;
use runaway_runtime::{Input, Key};
use runaway_words::tr;

use crate::icons;
use crate::theme::{self, GAP};
use crate::view::View;

const KEY_SIDE: f32 = 56.0;

#[derive(Default)]
pub struct TouchKeys {
    fingers: Vec<(u64, Pos2)>,
    pressed: Vec<Key>,
}

impl TouchKeys {
    /// The keys that fingers are on.
    pub fn pressed(&self) -> &[Key] {
        &self.pressed
    }

    /// On a touch screen, the keys that the program uses. Each finger holds its own.
    pub fn show(&mut self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let places = places(ui, rect, view);
        let fingers = &mut self.fingers;
        if places.is_empty() {
            fingers.clear();
        }
        let mut tapped = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Touch { id, phase, pos, .. } = event {
                fingers.retain(|&(finger, _)| finger != id.0);
                if matches!(phase, TouchPhase::Start | TouchPhase::Move) {
                    fingers.push((id.0, pos));
                }
                if phase == TouchPhase::Start {
                    tapped.push(pos);
                }
            }
        }
        let mut pressed = Vec::new();
        for (key, place) in places {
            let response = ui.interact(place, Id::unique(("key", key)), Sense::CLICK | Sense::DRAG);
            let label = choice_label(Choice::Key, &key.name());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, tr!("stage-key", key = label))
            });
            let mut points = fingers.iter().map(|&(_, point)| point).chain(tapped.iter().copied());
            let is_down = points.any(|point| place.contains(point))
                || fingers.is_empty() && response.is_pointer_button_down_on();
            if is_down {
                pressed.push(key);
            }
            let (fill, ink) = if is_down {
                (theme::PRIMARY, theme::ON_COLOR)
            } else {
                (Color32::from_white_alpha(215), theme::INK)
            };
            let icon = [
                ("left", icons::LEFT),
                ("right", icons::RIGHT),
                ("up", icons::UP),
                ("down", icons::DOWN),
                ("enter", icons::ENTER),
            ];
            let icon = icon.iter().find(|(name, _)| *name == key.name()).map(|(_, icon)| *icon);
            ui.painter().rect_filled(place, 12.0, fill);
            ui.painter().text(
                place.center(),
                Align2::CENTER_CENTER,
                icon.unwrap_or(&label),
                theme::bold(if label.chars().count() > 1 && icon.is_none() { 13.0 } else { 20.0 }),
                ink,
            );
        }
        for &key in pressed.iter().filter(|key| !self.pressed.contains(key)) {
            view.emit(PlayAction::Input(Input::Press(key)));
        }
        for &key in self.pressed.iter().filter(|key| !pressed.contains(key)) {
            view.emit(PlayAction::Input(Input::Release(key)));
        }
        self.pressed = pressed;
    }
}

/// Where each key is on the stage. There are none unless a game is playing on a touch screen.
pub fn places(ui: &Ui, rect: Rect, view: &View<'_>) -> Vec<(Key, Rect)> {
    let stick = super::stick::place(ui, rect, view);
    let rect = stick.map_or(rect, |stick| rect.with_min_x(stick.right()));
    key_places(rect, if are_shown(ui, view) { &view.player.keys } else { &[] })
}

pub fn are_shown(ui: &Ui, view: &View<'_>) -> bool {
    view.player.state() == State::Playing
        && ui.input(|input| view.theme.is_touch || input.has_touch_screen())
}

/// Arrows in their usual shape at the left, and the rest in rows at the right.
fn key_places(rect: Rect, keys: &[Key]) -> Vec<(Key, Rect)> {
    let side = KEY_SIDE.min(rect.width() / 7.5).max(36.0);
    let step = side + 6.0;
    let across = ((rect.width() - 3.0 * (side + 6.0) - 2.0 * GAP) / (side + 6.0)).max(1.0) as usize;
    let mut others = 0;
    let place = |key: &Key| {
        let left = |column: f32, row: f32| {
            rect.left_bottom() + vec2(GAP + column * step, -GAP - side - row * step)
        };
        let corner = match &*key.name() {
            "left" => left(0.0, 0.0),
            "down" => left(1.0, 0.0),
            "right" => left(2.0, 0.0),
            "up" => left(1.0, 1.0),
            _ => {
                others += 1;
                rect.right_bottom()
                    - vec2(GAP + side, GAP + side)
                    - vec2(((others - 1) % across) as f32, ((others - 1) / across) as f32) * step
            }
        };
        (*key, Rect::from_min_size(corner, Vec2::splat(side)))
    };
    keys.iter().map(place).collect()
}
