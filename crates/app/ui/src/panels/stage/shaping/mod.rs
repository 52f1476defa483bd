//! The model maker on the stage: pulling shapes about, and sliding limbs.
//!
//! A drag is measured on the model as it was when that began, since the model may rise or sink to
//! stay on the ground.

mod case;

use std::sync::Arc;

use egui::{Color32, Id, PointerButton, Pos2, Response, Stroke, Ui, vec2};
use glam::{Affine3A, DVec3, Quat, Vec3};
use glass_case::{Angles, Bounds};
use runaway_editor::{RigAction, RigChange};
use runaway_model::Model;
use runaway_model::rig::{Change, Placing, ShapeChange, Shaped};
use runaway_words::tr;

use super::knob;
use super::overlay::paint_box;
use super::projection::Projection;
use crate::icons;
use crate::view::View;

const TURN_STEP_DEGREES: f32 = 5.0;
/// A shape that is dragged this near to the middle, as a share of the view's distance, goes there.
const MIDDLE_PULL: f32 = 0.008;
/// No drag makes a shape smaller than this share of what it was.
const LEAST_SHARE: f32 = 0.05;

/// The model on show, and where its parts are.
#[derive(Clone)]
struct PosedModel {
    model: Arc<Model>,
    world_from_part: Vec<Affine3A>,
}

/// A shape, with its box before its placing.
#[derive(Clone)]
struct Held {
    part: usize,
    shape: Shaped,
    bounds: Bounds,
    world_from_list: Affine3A,
}

enum Grip {
    /// By a point of the world, which may be on its mirror image.
    Shape { held: Box<Held>, point: Vec3, is_image: bool },
    /// A limb slides over its parent. It keeps the distance that its joint was from the press.
    Limb { before: PosedModel, part: usize, offset: egui::Vec2 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Handle {
    /// An axis, and whether it is at the high end of that.
    Stretch(usize, bool),
    Size,
    Turn,
}

#[derive(Default)]
pub struct Shaping {
    grip: Option<Grip>,
    handle: Option<(Handle, Held)>,
}

fn emit(view: &View<'_>, change: RigChange) {
    view.emit(RigAction::Change(change));
}

impl PosedModel {
    fn of(view: &View<'_>) -> Option<Self> {
        view.editor.rigging().filter(|rigging| rigging.mapping.is_none())?;
        let body = view.editor.scene().stage.bodies().first()?;
        let pose = view.viewport.poses().of(0, body)?;
        let world_from_part =
            (0..body.model.parts.len()).map(|part| pose.world_from_part(part)).collect();
        Some(Self { model: body.model.clone(), world_from_part })
    }

    /// The ray through a point of the page, in a part's space.
    fn ray(&self, part: usize, projection: Projection, point: Pos2) -> [Vec3; 2] {
        let (back, camera) = (self.world_from_part[part].inverse(), projection.camera);
        [
            back.transform_point3(camera.eye()),
            back.transform_vector3(camera.ray(projection.to_view(point))),
        ]
    }

    fn hold(&self, part: usize, shape: Shaped) -> Option<Held> {
        let bounds = self.model.shape_bounds(&shape)?;
        Some(Held {
            part,
            bounds,
            world_from_list: self.world_from_part[part] * shape.part_from_list,
            shape,
        })
    }

    fn selected(&self, view: &View<'_>) -> Option<Held> {
        let part = view.selection.part?.part;
        self.hold(part, view.editor.rigging()?.shape(&self.model, part)?)
    }

    /// The top of the chain that a part is in, as a leg is for a foot.
    fn limb(&self, mut part: usize) -> usize {
        while let Some(parent) = self.model.joint(part).parent.filter(|&parent| parent > 0)
            && self.model.parts[parent].children == [part]
        {
            part = parent;
        }
        part
    }

    /// The change that joins a limb to where its parent is under a point of the page.
    fn slide(&self, part: usize, projection: Projection, point: Pos2) -> Option<RigChange> {
        /// How far in from the surface a joint goes, as a share of its parent's width.
        const SINK: f32 = 0.07;
        let parent = self.model.joint(part).parent?;
        let [origin, way] = self.ray(parent, projection, point);
        let segment = self.model.parts[parent].segment.as_ref()?;
        let hit = origin + way * segment.ray_hit(origin, way)?;
        let inward = (segment.bounds.center() - hit).normalize_or_zero();
        let spot =
            self.model.spot(parent, hit + inward * SINK * segment.bounds.size().min_element());
        // One of a pair is placed by the first, which stays on its own side.
        let first = self.model.first_of(part);
        let side = f32::from(self.model.parts[first].side);
        let is_paired = (0..self.model.parts.len()).any(|it| {
            it != first
                && self.model.first_of(it) == first
                && self.model.joint(it).parent == self.model.joint(first).parent
        });
        let spot = if is_paired && side != 0.0 {
            spot.with_x(spot.x.abs().max(0.01) * side)
        } else {
            spot
        };
        Some(RigChange::AdjustPart(first, Change::Attach(spot)))
    }
}

impl Held {
    fn world_from_shape(&self) -> Affine3A {
        self.world_from_list * self.shape.placing.affine()
    }

    fn middle(&self) -> Vec3 {
        self.world_from_shape().transform_point3(self.bounds.center())
    }

    fn face(&self, axis: usize, is_high: bool) -> Vec3 {
        let mut point = self.bounds.center();
        point[axis] = if is_high { self.bounds.max } else { self.bounds.min }[axis];
        point
    }

    /// With this scale and turn, and one of its own points still where it was.
    fn about(&self, point: Vec3, scale: Vec3, turn: Angles) -> Placing {
        let new = Placing { scale, turn, at: Vec3::ZERO };
        let [old, moved] = [self.shape.placing, new].map(|it| it.affine().transform_point3(point));
        Placing { at: old - moved, ..new }
    }

    fn place(&self, view: &View<'_>, placing: Placing) {
        emit(
            view,
            RigChange::AdjustPart(
                self.part,
                Change::Shape(self.shape.id, ShapeChange::Place(placing)),
            ),
        );
    }

    fn pulled(
        &self,
        handle: Handle,
        projection: Projection,
        [press, pointer]: [Pos2; 2],
    ) -> Placing {
        let Placing { mut scale, turn, .. } = self.shape.placing;
        let dragged = pointer - press;
        match handle {
            Handle::Size => self.about(
                self.bounds.center(),
                scale * ((dragged.x - dragged.y) / 120.0).exp2().max(LEAST_SHARE),
                turn,
            ),
            Handle::Turn => {
                let degrees = (dragged.x / TURN_STEP_DEGREES).round() * TURN_STEP_DEGREES;
                // About whichever of the model's axes points most nearly at the eye.
                let ahead = self
                    .world_from_list
                    .inverse()
                    .transform_vector3(projection.camera.ray(glam::Vec2::ZERO));
                let axis = ahead.abs().max_position();
                let flip = self.world_from_list.matrix3.determinant().signum();
                let by = Quat::from_axis_angle(
                    Vec3::AXES[axis] * ahead[axis].signum(),
                    flip * degrees.to_radians(),
                );
                self.about(
                    self.bounds.center(),
                    scale,
                    Angles::nearest(by.as_dquat() * turn.to_quat(), turn),
                )
            }
            Handle::Stretch(axis, is_high) => {
                let [own, other] = [is_high, !is_high]
                    .map(|end| self.world_from_shape().transform_point3(self.face(axis, end)));
                let way: DVec3 = (own - other).normalize_or(Vec3::Y).into();
                let [from, to] = [press, pointer]
                    .map(|it| projection.along(own.into(), way, projection.to_view(it)));
                // Side to side, what is in the middle stays there.
                let is_even = self.shape.placing.at.x == 0.0
                    && self.shape.placing.affine().matrix3.col(axis).abs().max_position() == 0;
                let metres = (to - from) as f32 * if is_even { 2.0 } else { 1.0 };
                scale[axis] *= (1.0 + metres / own.distance(other).max(1e-3)).max(LEAST_SHARE);
                self.about(
                    if is_even { self.bounds.center() } else { self.face(axis, !is_high) },
                    scale,
                    turn,
                )
            }
        }
    }
}

impl Shaping {
    /// Returns whether it has the pointer's press, which then turns no view.
    pub fn steer(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        projection: Projection,
    ) -> bool {
        let Some(posed) = PosedModel::of(view) else {
            self.grip = None;
            return false;
        };
        let origin =
            ui.input(|input| input.pointer.press_origin().filter(|_| !input.modifiers.shift));
        if response.drag_started_by(PointerButton::Primary) {
            self.grip =
                origin.and_then(|origin| take_hold(posed.clone(), view, projection, origin));
        }
        self.grip.take_if(|_| !response.dragged());
        let Some(pointer) = response.interact_pointer_pos() else { return false };
        match &self.grip {
            Some(Grip::Shape { held, point, is_image }) => {
                let camera = projection.camera;
                let depth = (*point - camera.eye()).dot(camera.ray(glam::Vec2::ZERO));
                let way = camera.eye() + camera.ray(projection.to_view(pointer)) * depth - *point;
                let back = held.world_from_list.inverse();
                let way = back.transform_vector3(way)
                    * Vec3::ONE.with_x(if *is_image { -1.0 } else { 1.0 });
                let mut at = held.shape.placing.at + way;
                if at.x.abs() < MIDDLE_PULL * camera.distance * back.matrix3.y_axis.length()
                    && !held.shape.is_mirrored
                {
                    at.x = 0.0;
                }
                held.place(view, Placing { at, ..held.shape.placing });
            }
            Some(Grip::Limb { before, part, offset }) => {
                let change = [pointer + *offset, pointer]
                    .into_iter()
                    .find_map(|it| before.slide(*part, projection, it));
                change.into_iter().for_each(|change| emit(view, change));
            }
            None if response.clicked() => {
                let (part, shape) = under(&posed, view, projection, pointer)
                    .map_or((0, None), |(part, shape, _)| (part, shape));
                // The first click on a part selects that, and the next one a shape of it.
                let is_again = view.selection.part.is_some_and(|it| it.part == part);
                emit(
                    view,
                    RigChange::SelectShape(
                        part,
                        shape.filter(|_| is_again).map(|(shape, _)| shape.id),
                    ),
                );
            }
            None => return false,
        }
        true
    }

    pub fn show(&mut self, ui: &Ui, view: &View<'_>, projection: Projection) {
        let Some(posed) = PosedModel::of(view) else { return };
        let before = self.handle.take();
        let Some(held) = posed.selected(view) else {
            return case::paint(ui, view, projection, &posed);
        };
        let outline = held.bounds.oriented(&held.world_from_shape());
        paint_box(ui, projection, &outline, Stroke::new(1.5, Color32::WHITE));
        let Some(middle) = projection.to_page(held.middle()).filter(|_| self.grip.is_none()) else {
            return;
        };
        let side = knob::side(view);
        let top = outline
            .corners()
            .into_iter()
            .filter_map(|it| projection.to_page(it))
            .fold(middle.y, |top, it| top.min(it.y));
        let above = |column: f32| {
            projection.rect.shrink(side).clamp(egui::pos2(middle.x, top - 1.2 * side))
                + vec2(column * side, 0.0)
        };
        let faces = (0..6).map(|it| Handle::Stretch(it / 2, it % 2 == 1));
        for handle in faces.chain([Handle::Turn, Handle::Size]) {
            let is_held = before.as_ref().map(|(own, _)| *own == handle);
            let (at, icon, label) = match handle {
                Handle::Size => (Some(above(0.6)), Some(icons::RESIZE), tr!("build-handle-size")),
                Handle::Turn => {
                    (Some(above(-0.6)), Some(icons::TURN_LEFT), tr!("build-handle-turn"))
                }
                Handle::Stretch(axis, is_high) => {
                    let at = projection.to_page(
                        held.world_from_shape().transform_point3(held.face(axis, is_high)),
                    );
                    // One that is seen end on would hide the shape.
                    let at =
                        at.filter(|at| is_held == Some(true) || at.distance(middle) > 0.7 * side);
                    let word = tr!(["param-width", "param-height", "param-depth"][axis]);
                    (
                        at.map(|at| at + (at - middle).normalized() * 6.0),
                        None,
                        tr!("build-handle-stretch", side = word),
                    )
                }
            };
            let Some(at) = at.filter(|_| is_held != Some(false)) else { continue };
            if let Some(drag) =
                knob::show(ui, view, Id::unique(("shape handle", handle)), at, (icon, &label))
            {
                let first = before.clone().map_or_else(|| held.clone(), |(_, first)| first);
                first.place(view, first.pulled(handle, projection, drag));
                self.handle = Some((handle, first));
            }
        }
    }
}

/// A part; its shape, with whether that is the mirror image; and the point of the world.
type Under = (usize, Option<(Shaped, bool)>, Vec3);

fn under(
    posed: &PosedModel,
    view: &View<'_>,
    projection: Projection,
    point: Pos2,
) -> Option<Under> {
    let (camera, seen) = (projection.camera, projection.to_view(point));
    let hit = view.viewport.poses().pick(view.editor.scene(), &camera, seen)?;
    let ray = posed.ray(hit.part, projection, point);
    Some((
        hit.part,
        posed.model.shape_under(hit.part, view.editor.rigging()?.outfit(view.workspace), ray),
        camera.eye() + camera.ray(seen) * hit.depth,
    ))
}

/// The selected shape moves, and any other limb that is made of shapes slides.
fn take_hold(
    posed: PosedModel,
    view: &View<'_>,
    projection: Projection,
    origin: Pos2,
) -> Option<Grip> {
    let (part, shape, point) = under(&posed, view, projection, origin)?;
    let (shape, is_image) = shape?;
    if let Some(held) = posed.selected(view).filter(|it| (it.part, it.shape.id) == (part, shape.id))
    {
        return Some(Grip::Shape { held: Box::new(held), point, is_image });
    }
    let part = Some(posed.limb(part)).filter(|&limb| limb > 0)?;
    emit(view, RigChange::SelectShape(part, None));
    let offset = projection.to_page(posed.world_from_part[part].translation.into())? - origin;
    Some(Grip::Limb { before: posed, part, offset })
}
