//! Posing by hand: a ring for each axis of the selected joint.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, CursorIcon, Id, Key, Modifiers, Pos2, Rect, Response, Sense, Stroke, Ui,
    WidgetInfo, vec2,
};
use glam::{Affine3A, Quat, Vec2, Vec3};
use glass_case::{Angles, Axis, Limit};
use runaway_editor::sentence::number_label;
use runaway_editor::{PartId, PoseAction, PoseChange};
use runaway_program::table::Unit;
use runaway_runtime::Time;
use runaway_words::tr;

use super::projection::Projection;
use crate::theme;
use crate::view::View;
use crate::widgets::{focus_ring, hold_arrows, take_key};

/// In points, for yaw, pitch and roll. They differ so that the knobs do not cover each other.
const RADII: [f32; 3] = [36.0, 56.0, 80.0];
/// On a shorter stage they are smaller, so as to leave the character's hands free.
const FULL_SIZE_HEIGHT: f32 = 460.0;
const KEY_DEGREES: f64 = 5.0;
/// In one frame, a dragged knob looks this far each way for the pointer.
const SEARCH_DEGREES: i32 = 75;

/// The circle that one axis turns a part on.
struct Ring {
    axis: Axis,
    center: Vec3,
    about: Vec3,
    /// From the middle to the knob.
    spoke: Vec3,
    degrees: f64,
    limit: Limit,
}

impl Ring {
    fn point(&self, degrees: f64) -> Vec3 {
        self.center
            + Quat::from_axis_angle(self.about, (degrees - self.degrees).to_radians() as f32)
                * self.spoke
    }
}

pub fn show(ui: &Ui, view: &View<'_>, projection: Projection) {
    let Some(selected) = view.selection.part.filter(|_| view.editor.posing().is_some()) else {
        return;
    };
    let Some((angles, rings)) = rings_of(selected, view, projection) else { return };
    for ring in &rings {
        paint_ring(ui, projection, ring);
    }
    for ring in &rings {
        if let Some(degrees) = knob(ui, projection, view, ring) {
            let mut turned = angles;
            turned[ring.axis] = degrees;
            view.emit(PoseAction::Change(PoseChange::Turn(selected, turned)));
        }
    }
}

/// The part's angles, and a ring for each axis that it turns about.
fn rings_of(id: PartId, view: &View<'_>, projection: Projection) -> Option<(Angles, Vec<Ring>)> {
    let mut bodies = view.editor.scene().stage.bodies().iter().enumerate();
    let (index, body) = bodies.find(|(_, body)| body.block == id.character)?;
    let pose = view.viewport.poses().of(index, body)?;
    let mut all_angles = Vec::new();
    body.angles(Time::ZERO, &mut all_angles);
    let angles = *all_angles.get(id.part)?;
    let joint = body.model.joint(id.part);
    let body_from_part = pose.body_from_part[id.part];
    let body_from_parent =
        joint.parent.map_or(Affine3A::IDENTITY, |parent| pose.body_from_part[parent]);

    // The rings are the same size on the page, however far off the part is.
    let center = pose.origin + body_from_part.transform_point3(joint.pivot);
    let rightward =
        (projection.camera.ray(Vec2::X) - projection.camera.ray(Vec2::ZERO)).normalize();
    let points_a_metre =
        projection.to_page(center)?.distance(projection.to_page(center + rightward)?);
    let scale =
        view.theme.row() / 30.0 * (projection.rect.height() / FULL_SIZE_HEIGHT).clamp(0.7, 1.0);
    let metres_a_point = scale / points_a_metre.max(1e-3);

    let segment = body.model.parts[id.part].segment.as_ref();
    let tip = segment
        .map_or(Vec3::Y, |segment| segment.bounds.center() - joint.pivot)
        .normalize_or(Vec3::Y);
    let ring = |axis: Axis| {
        let about = body_from_parent
            .transform_vector3(joint.turning_axes(angles)[axis as usize])
            .normalize();
        // The knob lies along the part where it can, so that it seems to be the part that is
        // dragged.
        let across = |way| body_from_part.transform_vector3(way).reject_from_normalized(about);
        let spoke =
            [tip, Vec3::Z, Vec3::X].into_iter().map(across).find(|spoke| spoke.length() > 0.5);
        let spoke = spoke.unwrap_or_else(|| about.any_orthonormal_vector()).normalize();
        let spoke = spoke * RADII[axis as usize] * metres_a_point;
        Some(Ring { axis, center, about, spoke, degrees: angles[axis], limit: joint.limit(axis)? })
    };
    Some((angles, joint.axes().filter_map(ring).collect()))
}

fn paint_ring(ui: &Ui, projection: Projection, ring: &Ring) {
    let arc = |from: f64, to: f64| -> Vec<Pos2> {
        (0..=64)
            .filter_map(|step| {
                projection.to_page(ring.point(from + (to - from) * f64::from(step) / 64.0))
            })
            .collect()
    };
    let color = theme::AXES[ring.axis as usize];
    let painter = ui.painter();
    let is_free = ring.limit.most() - ring.limit.least() >= 360.0;
    let allowed =
        if is_free { arc(0.0, 360.0) } else { arc(ring.limit.least(), ring.limit.most()) };
    painter.line(arc(0.0, 360.0), Stroke::new(1.0, color.gamma_multiply(0.45)));
    painter.line(allowed.clone(), Stroke::new(5.0, Color32::from_white_alpha(170)));
    for &end in allowed.first().into_iter().chain(allowed.last()).filter(|_| !is_free) {
        painter.rect_filled(Rect::from_center_size(end, egui::Vec2::splat(7.0)), 1.0, color);
    }
    painter.line(allowed, Stroke::new(2.8, color));
}

/// Gives the angle that it has been dragged or keyed to.
fn knob(ui: &Ui, projection: Projection, view: &View<'_>, ring: &Ring) -> Option<f64> {
    let axis = ring.axis;
    let at = projection.to_page(ring.point(ring.degrees))?;
    let area = Rect::from_center_size(at, egui::Vec2::splat(view.theme.row() - 6.0));
    let response = ui.interact(area, Id::unique(("knob", axis)), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo {
        value: Some(ring.degrees),
        ..WidgetInfo::labeled(Role::Slider, true, tr!("pose-ring", axis = axis.name()))
    });
    let is_lively = response.hovered() || response.dragged() || response.has_focus();
    let color = theme::AXES[axis as usize];
    ui.painter().circle(
        at,
        if is_lively { 11.0 } else { 9.0 },
        color,
        Stroke::new(2.0, Color32::WHITE),
    );
    ui.painter().text(
        at,
        Align2::CENTER_CENTER,
        axis.name()[..1].to_uppercase(),
        theme::bold(10.5),
        Color32::WHITE,
    );
    if is_lively {
        let words =
            format!("{} {}", axis.name(), number_label(ring.degrees.round(), Some(Unit::Degrees)));
        let galley = ui.painter().layout_no_wrap(words, theme::bold(13.0), theme::INK);
        let plate = Align2::CENTER_BOTTOM
            .anchor_size(at - vec2(0.0, view.theme.row() - 8.0), galley.size());
        ui.painter().rect_filled(plate.expand2(vec2(7.0, 3.0)), 6.0, Color32::WHITE);
        ui.painter().galley(plate.min, galley, theme::INK);
    }
    focus_ring(ui, &response, area.expand(2.0));
    let response = response.on_hover_and_drag_cursor(CursorIcon::Grab);
    dragged_to(projection, ring, &response)
        .or_else(|| keyed(ui, &response).map(|step| ring.limit.clamp(ring.degrees + step)))
}

/// The knob slides towards the pointer for as long as that brings it nearer, so it never jumps past
/// a limit.
fn dragged_to(projection: Projection, ring: &Ring, response: &Response) -> Option<f64> {
    let pointer = response.interact_pointer_pos().filter(|_| response.dragged())?;
    let away = |degrees: f64| {
        projection
            .to_page(ring.point(degrees))
            .map_or(f32::INFINITY, |point| point.distance(pointer))
    };
    let slide = |way: f64| {
        let steps =
            (1..=SEARCH_DEGREES).map(|step| ring.limit.clamp(ring.degrees + way * f64::from(step)));
        let nearer =
            |best: f64, next: f64| if away(next) < away(best) { Ok(next) } else { Err(best) };
        steps.into_iter().try_fold(ring.degrees, nearer).unwrap_or_else(|best| best)
    };
    [slide(1.0), slide(-1.0)]
        .into_iter()
        .min_by(|a, b| away(*a).total_cmp(&away(*b)))
        .filter(|&degrees| degrees != ring.degrees)
}

fn keyed(ui: &Ui, response: &Response) -> Option<f64> {
    hold_arrows(response);
    let arrows = [
        (Key::ArrowRight, 1.0),
        (Key::ArrowUp, 1.0),
        (Key::ArrowLeft, -1.0),
        (Key::ArrowDown, -1.0),
    ];
    let pressed = arrows
        .into_iter()
        .find(|&(key, _)| response.has_focus() && take_key(ui, Modifiers::NONE, key));
    pressed.map(|(_, way)| way * KEY_DEGREES)
}
