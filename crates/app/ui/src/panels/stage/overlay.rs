//! What the editor draws flat over the scene: the ghost's arcs, boxes and axes.

use egui::accesskit::Role;
use egui::{Align2, Color32, Id, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use glam::{Affine3A, Vec3};
use glass_case::{Axis, OrientedBox};
use runaway_editor::player::State;
use runaway_program::BlockId;
use runaway_runtime::Body;
use runaway_scene::BodyPose;
use runaway_words::tr;

use super::pointer;
use super::projection::Projection;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{announce, is_mirrored};

/// Past this, the stage would be all lines.
const MOST_BOXED: usize = 60;

/// Where a character is on the page.
pub struct Figure {
    pub character: BlockId,
    pub rect: Rect,
}

pub fn show(ui: &Ui, view: &View<'_>, projection: Projection, shows_boxes: bool) -> Vec<Figure> {
    let scene = view.editor.scene();
    let poses = view.viewport.poses();
    for (index, arc) in view.viewport.arcs().iter().enumerate() {
        paint_arc(ui, projection, index, arc);
    }
    if shows_boxes && !scene.stage.bodies().is_empty() {
        for (_, body, pose) in poses.seen(scene.stage).take(MOST_BOXED) {
            paint_boxes(ui, projection, body, pose);
            paint_axes(ui, view, projection, body, pose);
        }
        paint_legend(ui, projection.rect);
    }
    if view.editor.rigging().is_some() {
        paint_pivot(ui, view, projection);
    } else {
        announce_handle(ui, view, projection);
    }
    let figures = find_figures(ui, view, projection);
    if scene.stage.bodies().is_empty()
        && view.drag.is_none()
        && !view.editor.builder().tool.has_pen()
        && view.workspace.declarations.characters.is_empty()
    {
        paint_invitation(ui, projection.rect);
    }
    figures
}

fn find_figures(ui: &Ui, view: &View<'_>, projection: Projection) -> Vec<Figure> {
    // Only a screen reader and a dropped file ask where the characters are, and the second can wait
    // for a pause.
    if view.player.state() == State::Playing && !is_mirrored(ui.ctx()) {
        return Vec::new();
    }
    let bodies = view.viewport.poses().seen(view.editor.scene().stage).take(MOST_BOXED);
    let figures = bodies.filter_map(|(index, body, pose)| {
        let corners = pose.bounds(body)?.oriented(&Affine3A::IDENTITY).corners();
        let corners: Option<Vec<_>> =
            corners.iter().map(|&corner| projection.to_page(corner)).collect();
        let rect = Rect::from_points(&corners?);
        announce(
            ui,
            Id::unique(("figure", index)),
            rect,
            Role::Image,
            &tr!("stage-figure", name = body.name),
        );
        Some(Figure { character: body.block, rect })
    });
    figures.collect()
}

fn announce_handle(ui: &Ui, view: &View<'_>, projection: Projection) {
    let ring = view.viewport.frame().borrow().ring;
    if let Some(handle) = ring.and_then(|ring| projection.to_page(pointer::handle(ring))) {
        let rect = Rect::from_center_size(handle, Vec2::splat(20.0));
        announce(ui, Id::unique("turn handle"), rect, Role::Image, &tr!("stage-turn"));
    }
}

fn paint_invitation(ui: &Ui, rect: Rect) {
    let galley = ui.painter().layout(
        tr!("stage-empty"),
        theme::sans(15.0),
        theme::INK,
        rect.width() - 120.0,
    );
    let center = rect.center() - vec2(0.0, rect.height() * 0.08);
    let plate = Rect::from_center_size(center, galley.size() + vec2(28.0, 18.0));
    ui.painter().rect_filled(plate, RADIUS, Color32::from_white_alpha(225));
    ui.painter().galley(plate.min + vec2(14.0, 9.0), galley, theme::INK);
}

/// In the model maker, the point that the selected part turns about.
fn paint_pivot(ui: &Ui, view: &View<'_>, projection: Projection) {
    let center = view.selection.part.and_then(|selected| {
        let body = view.editor.scene().stage.bodies().first()?;
        let pivot = body.model.skeleton.joints().get(selected.part)?.pivot;
        let pose = view.viewport.poses().of(0, body)?;
        projection.to_page(pose.world_from_part(selected.part).transform_point3(pivot))
    });
    if let Some(center) = center {
        ui.painter().circle(center, 6.0, theme::RUNNING, Stroke::new(2.0, theme::INK));
    }
}

fn paint_line(ui: &Ui, projection: Projection, from: Vec3, to: Vec3, stroke: Stroke) {
    if let Some(ends) = projection.to_page(from).zip(projection.to_page(to)) {
        ui.painter().line_segment(ends.into(), stroke);
    }
}

fn paint_boxes(ui: &Ui, projection: Projection, body: &Body, pose: BodyPose<'_>) {
    let stroke = Stroke::new(1.0, theme::INK.gamma_multiply(0.55));
    for (_, oriented) in pose.boxes(body) {
        paint_box(ui, projection, &oriented, stroke);
    }
}

pub fn paint_box(ui: &Ui, projection: Projection, oriented: &OrientedBox, stroke: Stroke) {
    let corners = oriented.corners();
    // The ends of an edge differ in one bit of their indices.
    for corner in 0..8 {
        for bit in [1, 2, 4].into_iter().filter(|bit| corner & bit == 0) {
            paint_line(ui, projection, corners[corner], corners[corner | bit], stroke);
        }
    }
}

fn paint_axes(ui: &Ui, view: &View<'_>, projection: Projection, body: &Body, pose: BodyPose<'_>) {
    let mut angles = Vec::new();
    body.angles(view.editor.scene().time, &mut angles);
    for part in body.model.posable_parts() {
        let joint = body.model.joint(part);
        let body_from_parent =
            joint.parent.map_or(Affine3A::IDENTITY, |parent| pose.body_from_part[parent]);
        let pivot = pose.world_from_part(part).transform_point3(joint.pivot);
        for axis in joint.axes() {
            let half = body_from_parent
                .transform_vector3(joint.turning_axes(angles[part])[axis as usize])
                * 0.1;
            paint_line(
                ui,
                projection,
                pivot - half,
                pivot + half,
                Stroke::new(2.0, theme::AXES[axis as usize]),
            );
        }
    }
}

/// Which colour each axis has.
fn paint_legend(ui: &Ui, rect: Rect) {
    let painter = ui.painter();
    for (index, axis) in Axis::ALL.into_iter().enumerate() {
        let corner = rect.left_bottom() + vec2(GAP + 64.0 * index as f32, -GAP - 22.0);
        let plate = Rect::from_min_size(corner, vec2(60.0, 22.0));
        painter.rect_filled(plate, 6.0, Color32::WHITE);
        painter.hline(
            corner.x + 6.0..=corner.x + 18.0,
            plate.center().y,
            Stroke::new(3.0, theme::AXES[index]),
        );
        let start = plate.left_center() + vec2(22.0, 0.0);
        painter.text(start, Align2::LEFT_CENTER, axis.name(), theme::small(), theme::INK);
    }
}

fn paint_arc(ui: &Ui, projection: Projection, index: usize, arc: &[Vec3]) {
    let mut points: Vec<Pos2> = arc.iter().filter_map(|&point| projection.to_page(point)).collect();
    points.dedup_by(|later, kept| later.distance(*kept) < 1.5);
    let [.., before, end] = points[..] else { return };
    let rect = Rect::from_points(&points).expand(1.0);
    announce(ui, Id::unique(("arc", index)), rect, Role::Image, &tr!("stage-ghost"));
    let painter = ui.painter();
    painter.line(points.clone(), Stroke::new(5.5, Color32::from_white_alpha(170)));
    painter.line(points, Stroke::new(3.0, theme::PRIMARY));
    let ahead = (end - before).normalized();
    let aside = vec2(-ahead.y, ahead.x) * 6.5;
    let head = vec![end + ahead * 7.0, end - ahead * 6.0 + aside, end - ahead * 6.0 - aside];
    painter.add(Shape::convex_polygon(head, theme::PRIMARY, Stroke::new(1.0, Color32::WHITE)));
}
