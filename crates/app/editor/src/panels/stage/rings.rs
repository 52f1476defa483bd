//! Posing by hand: a ring for each axis of the selected joint, and limbs that follow the pointer.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, CursorIcon, Id, Key, Modifiers, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, vec2,
};
use glam::{Affine3A, Quat, Vec2, Vec3};
use glass_case::{Angles, Axis, Limit};
use runaway_model::Model;
use runaway_program::table::Unit;
use runaway_runtime::{PartRef, Time};
use runaway_words::tr;

use super::StagePanel;
use crate::actions::{Action, Pose};
use crate::blocks::number_label;
use crate::selection::Chosen;
use crate::theme;
use crate::view::View;
use crate::widgets::{focus_ring, hold_arrows, take_key};

/// In points, for yaw, pitch and roll. They differ so that the knobs do not cover each other.
const RADII: [f32; 3] = [36.0, 56.0, 80.0];
const KEY_DEGREES: f64 = 5.0;
/// In one frame, a dragged knob looks this far each way for the pointer.
const SEARCH_DEGREES: i32 = 75;

/// The circle that one axis turns a part on.
struct Ring {
    center: Vec3,
    about: Vec3,
    /// From the middle to the knob.
    spoke: Vec3,
    degrees: f64,
    limit: Limit,
}

impl Ring {
    fn point(&self, degrees: f64) -> Vec3 {
        self.center + Quat::from_axis_angle(self.about, (degrees - self.degrees).to_radians() as f32) * self.spoke
    }
}

/// A part that is being pulled by one of its points.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    chosen: Chosen,
    /// In the part's own space.
    point: Vec3,
    /// In lengths of the camera's ray, so that the point stays as far from the eye as it was.
    depth: f32,
}

/// The joints that bend when `part` is pulled, from the top down. A hand or a foot keeps its own angle.
fn limb(model: &Model, part: usize) -> Vec<usize> {
    let above =
        |&at: &usize| model.parts[at].owner.filter(|&owner| owner > 0 && model.parts[owner].children.len() == 1);
    let mut joints: Vec<_> = std::iter::successors(Some(part), above).collect();
    joints.reverse();
    if joints.len() > 2 && model.parts[part].children.is_empty() && model.joint(part).axes().count() > 1 {
        joints.pop();
    }
    joints
}

impl StagePanel {
    fn posed_body<'a>(&self, view: &View<'a>, chosen: Chosen) -> Option<(usize, &'a Model, Vec<Angles>)> {
        let (index, body) =
            view.posing.stage()?.bodies().iter().enumerate().find(|(_, body)| body.block == chosen.character)?;
        let mut angles = Vec::new();
        body.angles(Time::ZERO, &mut angles);
        (index < self.posed.len() && chosen.part < angles.len()).then_some((index, &*body.model, angles))
    }

    /// `along` is how far down the camera's ray through `screen` the part was hit.
    pub(super) fn start_pull(&self, part: PartRef, chosen: Chosen, screen: Vec2, along: f32) -> Pull {
        let (posed, hit) = (&self.posed[part.body()], self.camera.eye() + self.camera.ray(screen) * along);
        Pull {
            chosen,
            point: self.parts[posed.first + chosen.part].inverse().transform_point3(hit - posed.origin),
            depth: along,
        }
    }

    pub(super) fn pull(&self, view: &View<'_>, pull: Pull, screen: Vec2) {
        let Some((index, model, mut angles)) = self.posed_body(view, pull.chosen) else { return };
        let (target, joints) =
            (self.camera.eye() + self.camera.ray(screen) * pull.depth, limb(model, pull.chosen.part));
        model.skeleton.reach(&mut angles, &joints, pull.chosen.part, pull.point, target - self.posed[index].origin);
        joints
            .into_iter()
            .for_each(|part| view.emit(Action::Pose(Pose::Turn(Chosen { part, ..pull.chosen }, angles[part]))));
    }

    pub(super) fn rings(&self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let Some((chosen, (index, model, angles))) =
            view.selection.part.and_then(|chosen| Some((chosen, self.posed_body(view, chosen)?)))
        else {
            return;
        };
        let (posed, joint, angles) = (&self.posed[index], model.joint(chosen.part), angles[chosen.part]);
        let (own, parent) = (
            self.parts[posed.first + chosen.part],
            joint.parent.map_or(Affine3A::IDENTITY, |parent| self.parts[posed.first + parent]),
        );
        let center = posed.origin + own.transform_point3(joint.pivot);
        let beside = center + (self.camera.ray(Vec2::X) - self.camera.ray(Vec2::ZERO)).normalize();
        let Some((middle, beside)) = self.on_screen(rect, center).zip(self.on_screen(rect, beside)) else { return };
        let metres_a_point = view.theme.row() / 30.0 / middle.distance(beside).max(1e-3);
        let tip = model.parts[chosen.part]
            .segment
            .as_ref()
            .map_or(Vec3::Y, |segment| segment.bounds.center() - joint.pivot)
            .normalize_or(Vec3::Y);
        let mut knobs = Vec::new();
        for (axis, limit) in joint.axes().filter_map(|axis| Some((axis, joint.limit(axis)?))) {
            let about = parent.transform_vector3(joint.turning_axes(angles)[axis as usize]).normalize();
            // The knob lies along the part where it can, so that it seems to be the part that is dragged.
            let across =
                [tip, Vec3::Z, Vec3::X].into_iter().map(|way| own.transform_vector3(way).reject_from_normalized(about));
            let spoke =
                across.clone().find(|spoke| spoke.length() > 0.5).unwrap_or_else(|| about.any_orthonormal_vector());
            let ring = Ring {
                center,
                about,
                spoke: spoke.normalize() * RADII[axis as usize] * metres_a_point,
                degrees: angles[axis],
                limit,
            };
            self.paint_ring(ui, rect, &ring, axis);
            knobs.push((axis, ring));
        }
        for (axis, ring) in knobs {
            if let Some(degrees) = self.knob(ui, rect, view, &ring, axis) {
                let mut turned = angles;
                turned[axis] = degrees;
                view.emit(Action::Pose(Pose::Turn(chosen, turned)));
            }
        }
    }

    fn paint_ring(&self, ui: &Ui, rect: Rect, ring: &Ring, axis: Axis) {
        let arc = |from: f64, to: f64| -> Vec<Pos2> {
            (0..=64)
                .filter_map(|step| self.on_screen(rect, ring.point(from + (to - from) * f64::from(step) / 64.0)))
                .collect()
        };
        let (color, painter) = (theme::AXES[axis as usize], ui.painter());
        let is_free = ring.limit.most() - ring.limit.least() >= 360.0;
        let allowed = if is_free { arc(0.0, 360.0) } else { arc(ring.limit.least(), ring.limit.most()) };
        painter.line(arc(0.0, 360.0), Stroke::new(1.0, color.gamma_multiply(0.45)));
        painter.line(allowed.clone(), Stroke::new(5.0, Color32::from_white_alpha(170)));
        for &end in allowed.first().into_iter().chain(allowed.last()).filter(|_| !is_free) {
            painter.rect_filled(Rect::from_center_size(end, egui::Vec2::splat(7.0)), 1.0, color);
        }
        painter.line(allowed, Stroke::new(2.8, color));
    }

    /// Gives the angle that it has been dragged or keyed to.
    fn knob(&self, ui: &Ui, rect: Rect, view: &View<'_>, ring: &Ring, axis: Axis) -> Option<f64> {
        let at = self.on_screen(rect, ring.point(ring.degrees))?;
        let area = Rect::from_center_size(at, egui::Vec2::splat(view.theme.row() - 6.0));
        let response = ui.interact(area, Id::unique(("knob", axis)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo {
            value: Some(ring.degrees),
            ..WidgetInfo::labeled(Role::Slider, true, tr!("pose-ring", axis = axis.name()))
        });
        let (is_lively, color) =
            (response.hovered() || response.dragged() || response.has_focus(), theme::AXES[axis as usize]);
        ui.painter().circle(at, if is_lively { 11.0 } else { 9.0 }, color, Stroke::new(2.0, Color32::WHITE));
        ui.painter().text(
            at,
            Align2::CENTER_CENTER,
            axis.name()[..1].to_uppercase(),
            theme::bold(10.5),
            Color32::WHITE,
        );
        if is_lively {
            let words = format!("{} {}", axis.name(), number_label(ring.degrees.round(), Some(Unit::Degrees)));
            let galley = ui.painter().layout_no_wrap(words, theme::bold(13.0), theme::INK);
            let plate = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, view.theme.row() - 8.0), galley.size());
            ui.painter().rect_filled(plate.expand2(vec2(7.0, 3.0)), 6.0, Color32::WHITE);
            ui.painter().galley(plate.min, galley, theme::INK);
        }
        focus_ring(ui, &response, area.expand(2.0));
        let response = response.on_hover_and_drag_cursor(CursorIcon::Grab);
        self.dragged_to(rect, ring, &response)
            .or_else(|| keyed(ui, &response).map(|step| ring.limit.clamp(ring.degrees + step)))
    }

    /// The knob slides towards the pointer for as long as that brings it nearer, so it never jumps past a limit.
    fn dragged_to(&self, rect: Rect, ring: &Ring, response: &Response) -> Option<f64> {
        let pointer = response.interact_pointer_pos().filter(|_| response.dragged())?;
        let away = |degrees: f64| {
            self.on_screen(rect, ring.point(degrees)).map_or(f32::INFINITY, |point| point.distance(pointer))
        };
        let slide = |way: f64| {
            let steps = (1..=SEARCH_DEGREES).map(|step| ring.limit.clamp(ring.degrees + way * f64::from(step)));
            let nearer = |best: f64, next: f64| if away(next) < away(best) { Ok(next) } else { Err(best) };
            steps.into_iter().try_fold(ring.degrees, nearer).unwrap_or_else(|best| best)
        };
        [slide(1.0), slide(-1.0)]
            .into_iter()
            .min_by(|a, b| away(*a).total_cmp(&away(*b)))
            .filter(|&degrees| degrees != ring.degrees)
    }
}

fn keyed(ui: &Ui, response: &Response) -> Option<f64> {
    hold_arrows(response);
    let arrows = [(Key::ArrowRight, 1.0), (Key::ArrowUp, 1.0), (Key::ArrowLeft, -1.0), (Key::ArrowDown, -1.0)];
    let pressed = arrows.into_iter().find(|&(key, _)| response.has_focus() && take_key(ui, Modifiers::NONE, key));
    pressed.map(|(_, way)| way * KEY_DEGREES)
}
