//! What a mouse, pen or finger does on the stage.

use egui::{CursorIcon, PointerButton, Pos2, Response, Ui};
use glam::{Vec3, Vec3Swizzles as _, vec2};
use runaway_editor::palette::Payload;
use runaway_editor::player::State;
use runaway_editor::viewport::turning_ring;
use runaway_editor::{
    Action, Mode, PartId, PlayAction, PoseAction, PoseChange, StageAction, ViewAction,
};
use runaway_frame::Mark;
use runaway_program::BlockId;
use runaway_runtime::{Input, PartRef};

use super::projection::Projection;
use super::{Purpose, is_arranging, is_travelling, placed, touch_keys};
use crate::view::View;

const DEGREES_PER_POINT: f32 = 0.35;
/// How near the ring's arrow, in points, a press takes hold of it.
const HANDLE_REACH: f32 = 22.0;
const YAW_STEP_DEGREES: f32 = 5.0;

/// What a drag has hold of.
#[derive(Clone, Copy)]
enum Grip {
    Orbit,
    Pan,
    Turn(BlockId),
    /// A part, by a point in its own space. That point stays as far from the eye as it was.
    Pull {
        picked: Picked,
        point: Vec3,
    },
}

/// A part under the pointer.
#[derive(Clone, Copy)]
struct Picked {
    id: PartId,
    on_stage: PartRef,
    /// In lengths of the camera's ray.
    depth: f32,
}

#[derive(Default)]
pub struct Pointer {
    grip: Option<Grip>,
}

/// Where the ring's arrow is.
pub fn handle(ring: Mark) -> Vec3 {
    let (sin, cos) = ring.yaw_degrees.to_radians().sin_cos();
    Vec3::new(ring.center.x, 0.0, ring.center.y) + Vec3::new(sin, 0.0, cos) * (ring.radius + 0.08)
}

/// Follows a model that is being carried from the gallery. Returns whether it is over the stage.
pub fn carry_model(ui: &Ui, view: &View<'_>, stage: Option<Projection>) -> bool {
    let mut landing = None;
    if let Some(projection) = stage
        && let Some((Payload::Model(model), pointer, is_dropped)) =
            view.carried_over(ui.ctx(), projection.rect)
    {
        landing = Some(projection.ground(pointer).xz());
        if is_dropped {
            view.emit(StageAction::AddCharacter(model.clone(), landing));
        }
    }
    if landing != view.viewport.carried() {
        view.emit(ViewAction::Carry(landing));
    }
    landing.is_some()
}

impl Pointer {
    pub fn steer(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        projection: Projection,
        purpose: Purpose,
        is_press_taken: bool,
    ) {
        zoom_and_pinch(ui, view, response, projection);
        if is_press_taken {
            return;
        }
        let is_over_handle =
            response.hover_pos().is_some_and(|point| is_on_handle(view, projection, point));
        if is_over_handle && is_arranging(view, purpose) {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin());
            let is_panning = !response.dragged_by(PointerButton::Primary)
                || ui.input(|input| input.modifiers.shift);
            self.grip =
                origin.map(|origin| take_hold(view, projection, origin, is_panning, purpose));
        }
        self.grip = self.grip.filter(|_| response.dragged());
        let Some(point) = response.interact_pointer_pos() else { return };
        match self.grip {
            Some(grip) => follow(view, grip, projection, point, response.drag_delta()),
            None if response.clicked() => click(view, projection, point, purpose),
            None => {}
        }
    }
}

fn zoom_and_pinch(ui: &Ui, view: &View<'_>, response: &Response, projection: Projection) {
    let factor = match ui.input(|input| input.multi_touch()) {
        // Two thumbs on a game's controls are no pinch.
        Some(_) if !touch_keys::places(ui, response.rect, view).is_empty() => 1.0,
        Some(pinch) if response.rect.contains(pinch.start_pos) => {
            view.emit(ViewAction::Pan(projection.shift_to_view(pinch.translation_delta)));
            pinch.zoom_delta
        }
        None if response.hovered() => {
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y * 0.002).exp())
        }
        _ => 1.0,
    };
    if factor != 1.0 {
        view.emit(ViewAction::Approach(factor));
    }
}

/// Only the model maker has a use for parts that cannot be posed.
fn pick(view: &View<'_>, projection: Projection, point: Pos2) -> Option<Picked> {
    let scene = view.editor.scene();
    let hit = view.viewport.poses().pick(scene, &projection.camera, projection.to_view(point))?;
    let body = &scene.stage.bodies()[hit.body];
    let part =
        if view.editor.rigging().is_some() { hit.part } else { body.model.posable_owner(hit.part) };
    let id = PartId { character: body.block, part };
    Some(Picked { id, on_stage: scene.stage.part(hit.body, part), depth: hit.depth })
}

pub fn is_on_handle(view: &View<'_>, projection: Projection, point: Pos2) -> bool {
    let handle = turning_ring(view.session).and_then(|ring| projection.to_page(handle(ring)));
    handle.is_some_and(|handle| handle.distance(point) < HANDLE_REACH)
}

fn click(view: &View<'_>, projection: Projection, point: Pos2, purpose: Purpose) {
    let takes_clicks = view.player.state() == State::Playing
        && view.player.run().is_some_and(|run| run.code().takes_input());
    let is_locked = |picked: Picked| {
        view.workspace.character(picked.id.character).is_some_and(|it| it.start.is_locked)
    };
    match pick(view, projection, point) {
        Some(picked) if takes_clicks => view.emit(PlayAction::Input(Input::Click(picked.on_stage))),
        Some(picked) if is_arranging(view, purpose) && is_locked(picked) => {
            view.emit(ViewAction::PlaceCursor(at_depth(projection, point, picked.depth).xz()));
        }
        Some(picked) if purpose.can_edit() => view.emit(Action::SelectPart(picked.id)),
        None if is_arranging(view, purpose) => {
            view.emit(ViewAction::PlaceCursor(projection.ground(point).xz()));
        }
        Some(_) | None => {}
    }
}

fn take_hold(
    view: &View<'_>,
    projection: Projection,
    origin: Pos2,
    is_panning: bool,
    purpose: Purpose,
) -> Grip {
    if is_travelling(view.viewport) {
        return Grip::Orbit;
    }
    if is_panning {
        return Grip::Pan;
    }
    let grip = match view.editor.mode() {
        Mode::Posing => hold_limb(view, projection, origin),
        Mode::Editing if is_arranging(view, purpose) && is_on_handle(view, projection, origin) => {
            view.selection.character().map(Grip::Turn)
        }
        Mode::Editing | Mode::Starting | Mode::Rigging(_) | Mode::Exporting(_) => None,
    };
    grip.unwrap_or(Grip::Orbit)
}

fn hold_limb(view: &View<'_>, projection: Projection, origin: Pos2) -> Option<Grip> {
    let picked = pick(view, projection, origin)?;
    view.emit(Action::SelectPart(picked.id));
    let pose = view
        .viewport
        .poses()
        .of(picked.on_stage.body(), view.editor.scene().stage.body(picked.on_stage))?;
    let hit = at_depth(projection, origin, picked.depth);
    let point = pose.body_from_part[picked.id.part].inverse().transform_point3(hit - pose.origin);
    (picked.id.part > 0).then_some(Grip::Pull { picked, point })
}

/// The point of the scene that is so many lengths of the camera's ray under a point of the page.
fn at_depth(projection: Projection, point: Pos2, depth: f32) -> Vec3 {
    projection.camera.eye() + projection.camera.ray(projection.to_view(point)) * depth
}

fn follow(view: &View<'_>, grip: Grip, projection: Projection, pointer: Pos2, moved: egui::Vec2) {
    let adjust = |character, changes: &[(&str, f64)]| {
        if let Some(edit) = placed(view, character, changes) {
            view.emit(Action::Adjust(edit));
        }
    };
    match grip {
        Grip::Orbit | Grip::Pan if moved == egui::Vec2::ZERO => {}
        Grip::Orbit => view.emit(ViewAction::Turn(vec2(moved.x, moved.y) * DEGREES_PER_POINT)),
        Grip::Pan => view.emit(ViewAction::Pan(projection.shift_to_view(moved))),
        Grip::Turn(character) => {
            let Some(ring) = turning_ring(view.session) else { return };
            let towards = projection.ground(pointer).xz() - ring.center;
            let steps = (towards.x.atan2(towards.y).to_degrees() / YAW_STEP_DEGREES).round();
            adjust(character, &[("yaw", f64::from(steps * YAW_STEP_DEGREES))]);
        }
        Grip::Pull { picked, point } => {
            let index = picked.on_stage.body();
            let body = view.editor.scene().stage.bodies().get(index);
            let Some(pose) = body.and_then(|body| view.viewport.poses().of(index, body)) else {
                return;
            };
            let target = at_depth(projection, pointer, picked.depth) - pose.origin;
            view.emit(PoseAction::Change(PoseChange::Pull { part: picked.id, point, target }));
        }
    }
}
