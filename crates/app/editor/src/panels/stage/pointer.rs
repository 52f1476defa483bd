//! What a mouse, pen or finger does on the stage.

use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles as _, vec2};
use runaway_program::BlockId;
use runaway_program::table::Level;
use runaway_render::Mark;
use runaway_runtime::{Input, PartRef};

use super::rings::Pull;
use super::{StagePanel, placed, snapped};
use crate::actions::{Action, Order};
use crate::drag::Payload;
use crate::player::State;
use crate::selection::Chosen;
use crate::view::View;

const DEGREES_PER_POINT: f32 = 0.35;
/// How near the ring's arrow, in points, a press takes hold of it.
const HANDLE_REACH: f32 = 22.0;

/// What a drag has hold of.
#[derive(Clone, Copy)]
pub(super) enum Grip {
    Orbit,
    Pan,
    /// A character, which slides over the level plane at `height` and keeps `offset` from the pointer.
    Slide {
        character: BlockId,
        height: f32,
        offset: Vec2,
    },
    Turn(BlockId),
    Pull(Pull),
}

/// The ring under the selected character, whose arrow turns it.
pub(super) fn ring(view: &View<'_>) -> Option<Mark> {
    let (character, known) = view.selection.part?.resolve(view.workspace)?;
    let bounds = known.model.bounds(&known.model.solve(&known.model.rest_pose()))?;
    let scale = (glam::DVec3::from(character.start.sides) * character.start.size).as_vec3();
    let radius = (bounds.min.abs().max(bounds.max.abs()) * scale).xz().max_element() + 0.2;
    Some(Mark {
        center: vec2(character.position[0] as f32, character.position[2] as f32),
        radius,
        yaw_degrees: character.yaw as f32,
    })
}

/// Where the ring's arrow is.
pub(super) fn handle(ring: Mark) -> Vec3 {
    let (sin, cos) = ring.yaw_degrees.to_radians().sin_cos();
    Vec3::new(ring.center.x, 0.0, ring.center.y) + Vec3::new(sin, 0.0, cos) * (ring.radius + 0.08)
}

pub(super) fn in_view(rect: Rect, point: Pos2) -> Vec2 {
    vec2(point.x - rect.center().x, rect.center().y - point.y) / vec2(rect.width(), rect.height()) * 2.0
}

impl StagePanel {
    /// The nearest part under a point of the view, and how many lengths of the camera's ray away it is.
    fn pick(&self, view: &View<'_>, screen: Vec2) -> Option<(PartRef, Chosen, f32)> {
        let (eye, ray) = (self.camera.eye(), self.camera.ray(screen));
        let (mut nearest, mut found) = (f32::INFINITY, None);
        let (stage, time) = view.scene();
        for (index, body) in stage.bodies().iter().enumerate() {
            for (part, place, oriented) in
                self.boxes(index, body).filter(|(part, ..)| body.level(*part, Level::Shown, time) > 0.0)
            {
                let Some((entry, segment)) = oriented.ray_entry(eye, ray).zip(body.model.parts[part].segment.as_ref())
                else {
                    continue;
                };
                let (origin, direction) =
                    (place.inverse().transform_point3(eye), place.inverse().transform_vector3(ray));
                // A near miss counts, behind any true hit, so that thin limbs are easy to catch.
                let hit = segment.ray_hit(origin, direction);
                let along = hit.unwrap_or(entry + 1000.0);
                if along < nearest {
                    let part = if view.rigging.is_some() { part } else { body.model.posable_owner(part) };
                    (nearest, found) = (
                        along,
                        Some((stage.part(index, part), Chosen { character: body.block, part }, hit.unwrap_or(entry))),
                    );
                }
            }
        }
        found
    }

    fn is_on_handle(&self, view: &View<'_>, rect: Rect, point: Pos2) -> bool {
        ring(view)
            .and_then(|ring| self.on_screen(rect, handle(ring)))
            .is_some_and(|handle| handle.distance(point) < HANDLE_REACH)
    }

    /// Returns where a character that is being carried over the stage would land.
    pub(super) fn pointer(&mut self, ui: &Ui, view: &View<'_>, response: &Response, can_arrange: bool) -> Option<Vec2> {
        let (rect, state) = (response.rect, view.player.state());
        if let Some((Payload::Model(model), pointer, is_dropped)) = view.carried_over(ui.ctx(), rect) {
            let ground = self.camera.on_level(in_view(rect, pointer), 0.0).xz();
            if is_dropped {
                view.emit(Action::AddCharacter(model.clone(), Some(ground)));
            }
            return Some(ground);
        }
        self.zoom_and_pinch(ui, response);
        let is_arranging = can_arrange && state == State::Stopped && !view.posing.is_on && view.rigging.is_none();
        if response.hover_pos().is_some_and(|point| is_arranging && self.is_on_handle(view, rect, point)) {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }

        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin())?;
            self.grip = Some(self.take_hold(
                ui,
                view,
                response,
                origin,
                can_arrange && view.rigging.is_none() && matches!(state, State::Stopped | State::Over),
            ));
        }
        let point = response.interact_pointer_pos().map(|point| in_view(rect, point));
        match (self.grip.filter(|_| response.dragged()), point) {
            (Some(grip), Some(point)) => self.follow(view, grip, point, response),
            (None, Some(point)) if response.clicked() => match self.pick(view, point) {
                Some((part, ..)) if state == State::Playing && view.player.run()?.code().takes_input() => {
                    view.emit(Action::Input(Input::Click(part)));
                }
                Some((_, chosen, _)) if can_arrange => view.emit(Action::SelectPart(chosen)),
                None if is_arranging => self.cursor = self.camera.on_level(point, 0.0).xz(),
                _ => {}
            },
            _ => self.grip = None,
        }
        None
    }

    fn zoom_and_pinch(&mut self, ui: &Ui, response: &Response) {
        let rect = response.rect;
        match ui.input(|input| input.multi_touch()) {
            Some(pinch) if rect.contains(pinch.start_pos) => {
                self.viewer.approach(&mut self.camera, pinch.zoom_delta);
                self.camera.pan(in_view(rect, rect.center() + pinch.translation_delta));
            }
            None if response.hovered() => {
                self.viewer.approach(
                    &mut self.camera,
                    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y * 0.002).exp()),
                );
            }
            _ => {}
        }
    }

    fn take_hold(&self, ui: &Ui, view: &View<'_>, response: &Response, origin: Pos2, can_arrange: bool) -> Grip {
        let screen = in_view(response.rect, origin);
        if self.is_travelling() {
            return Grip::Orbit;
        }
        if !response.dragged_by(PointerButton::Primary) || ui.input(|input| input.modifiers.shift) {
            return Grip::Pan;
        }
        if view.posing.is_on {
            let Some((part, chosen, along)) = self.pick(view, screen) else { return Grip::Orbit };
            view.emit(Action::SelectPart(chosen));
            return if chosen.part == 0 {
                Grip::Orbit
            } else {
                Grip::Pull(self.start_pull(part, chosen, screen, along))
            };
        }
        if let Some(chosen) = view.selection.part
            && can_arrange
            && view.player.state() == State::Stopped
            && self.is_on_handle(view, response.rect, origin)
        {
            return Grip::Turn(chosen.character);
        }
        let picked = self.pick(view, screen).filter(|_| can_arrange);
        let Some(character) = picked.and_then(|(_, chosen, _)| view.workspace.character(chosen.character)) else {
            return Grip::Orbit;
        };
        if view.player.state() == State::Over {
            view.emit(Order::Stop);
        }
        view.emit(Action::SelectPart(Chosen::body(character.block)));
        // A plane near the eye's own height is seen edge on, so a character held by the head still slides at foot level.
        let feet = Vec3::from(character.position.map(|metres| metres as f32));
        Grip::Slide {
            character: character.block,
            height: feet.y,
            offset: self.camera.project(feet).unwrap_or(screen) - screen,
        }
    }

    fn follow(&mut self, view: &View<'_>, grip: Grip, point: Vec2, response: &Response) {
        let (rect, moved) = (response.rect, response.drag_delta());
        let edit = match grip {
            Grip::Orbit => return self.viewer.turn(&mut self.camera, vec2(moved.x, moved.y) * DEGREES_PER_POINT),
            Grip::Pan => return self.camera.pan(in_view(rect, rect.center() + moved)),
            Grip::Pull(pull) => return self.pull(view, pull, point),
            Grip::Slide { character, height, offset } => {
                let to = self.camera.on_level(point + offset, height);
                placed(view, character, &[("x", snapped(to.x)), ("z", snapped(to.z))])
            }
            Grip::Turn(character) => ring(view).and_then(|ring| {
                let towards = self.camera.on_level(point, 0.0).xz() - ring.center;
                placed(
                    view,
                    character,
                    &[("yaw", f64::from((towards.x.atan2(towards.y).to_degrees() / 5.0).round() * 5.0))],
                )
            }),
        };
        edit.into_iter().for_each(|edit| view.emit(Action::Adjust(edit)));
    }
}
