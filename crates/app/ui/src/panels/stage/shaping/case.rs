//! The glass case of the selected joint, drawn over the stage.

use egui::{Color32, Shape, Stroke, Ui};
use glam::Vec3;
use glass_case::Bounds;

use super::PosedModel;
use crate::panels::stage::overlay::paint_box;
use crate::panels::stage::projection::Projection;
use crate::theme;
use crate::view::View;

/// The case that yaws, with the selected part pitching and rolling inside it.
pub(super) fn paint(ui: &Ui, view: &View<'_>, projection: Projection, posed: &PosedModel) {
    /// The corners of each face, in order round it.
    const FACES: [[usize; 4]; 6] =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let model = &posed.model;
    let Some(part) = view
        .selection
        .part
        .map(|it| it.part)
        .filter(|&it| it < model.parts.len() && model.is_posable(it))
    else {
        return;
    };
    let (Some(parent), Some(body)) =
        (model.joint(part).parent, view.editor.scene().stage.bodies().first())
    else {
        return;
    };
    let mut angles = Vec::new();
    body.angles(view.editor.scene().time, &mut angles);
    let world_from_case =
        posed.world_from_part[parent] * model.joint(part).parent_from_external(angles[part]);
    let own = model.parts[part].segment.iter().flat_map(|it| {
        it.bounds.oriented(&(world_from_case.inverse() * posed.world_from_part[part])).corners()
    });
    let Some(bounds) = Bounds::around(own.chain([Vec3::ZERO])) else { return };
    let margin = 0.06 * bounds.size().max_element().max(0.2);
    let case =
        Bounds { min: bounds.min - margin, max: bounds.max + margin }.oriented(&world_from_case);
    for face in FACES {
        if let Some(points) =
            face.iter().map(|&it| projection.to_page(case.corners()[it])).collect()
        {
            ui.painter().add(Shape::convex_polygon(
                points,
                Color32::from_rgba_unmultiplied(190, 230, 255, 26),
                Stroke::NONE,
            ));
        }
    }
    paint_box(ui, projection, &case, Stroke::new(1.5, Color32::from_white_alpha(220)));
    let pivot = Vec3::from(world_from_case.translation);
    for axis in model.joint(part).axes() {
        let way = posed.world_from_part[parent]
            .transform_vector3(model.joint(part).turning_axes(angles[part])[axis as usize])
            * 3.0
            * margin.max(0.04);
        if let Some(ends) = projection.to_page(pivot - way).zip(projection.to_page(pivot + way)) {
            ui.painter().line_segment(ends.into(), Stroke::new(2.5, theme::AXES[axis as usize]));
        }
    }
}
