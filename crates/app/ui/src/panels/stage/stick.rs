//! On a touch screen, a stick that steers a character.

use egui::accesskit::Role;
use egui::{Color32, Event, Id, Pos2, Rect, Sense, Stroke, TouchPhase, Ui, Vec2, WidgetInfo, vec2};
use runaway_editor::PlayAction;
use runaway_editor::player::stick;
use runaway_words::tr;

use super::touch_keys;
use crate::theme::{self, GAP};
use crate::view::View;

const SIDE: f32 = 120.0;

#[derive(Default)]
pub struct Stick {
    /// The finger that began on it, and where that is.
    finger: Option<(u64, Pos2)>,
    tilt: Vec2,
}

/// `None` unless a game that steers is playing on a touch screen.
pub fn place(ui: &Ui, rect: Rect, view: &View<'_>) -> Option<Rect> {
    let side = SIDE.min(rect.height() * 0.5);
    let corner = rect.left_bottom() + vec2(GAP, -GAP - side);
    (touch_keys::are_shown(ui, view) && view.player.has_stick())
        .then(|| Rect::from_min_size(corner, Vec2::splat(side)))
}

impl Stick {
    pub fn show(&mut self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let Some(place) = place(ui, rect, view) else { return *self = Self::default() };
        for event in ui.input(|input| input.events.clone()) {
            let Event::Touch { id, phase, pos, .. } = event else { continue };
            let is_own = self
                .finger
                .map_or(phase == TouchPhase::Start && place.contains(pos), |(own, _)| own == id.0);
            if is_own {
                self.finger =
                    matches!(phase, TouchPhase::Start | TouchPhase::Move).then_some((id.0, pos));
            }
        }
        let response = ui.interact(place, Id::unique("stick"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("stage-stick")));
        let mouse = response.interact_pointer_pos().filter(|_| {
            response.is_pointer_button_down_on() && !ui.input(|input| input.any_touches())
        });
        let reach = place.width() / 3.0;
        let away = self
            .finger
            .map(|(_, point)| point)
            .or(mouse)
            .map_or(Vec2::ZERO, |point| point - place.center());
        let tilt = away / away.length().max(reach);
        if std::mem::replace(&mut self.tilt, tilt) != tilt {
            view.emit(PlayAction::Input(stick(glam::vec2(tilt.x, -tilt.y))));
        }
        ui.painter().circle_filled(
            place.center(),
            place.width() / 2.0,
            Color32::from_white_alpha(120),
        );
        ui.painter().circle(
            place.center() + tilt * reach,
            0.7 * reach,
            Color32::WHITE,
            Stroke::new(2.0, theme::PRIMARY),
        );
    }
}
