//! Turns a description and its files into a skeleton.

mod limb;
mod shape;
mod source;

use std::rc::Rc;

use glam::{Affine3A, Mat3, Quat, Vec3};
use glass_case::{Angles, Bounds, Joint, Limit, Skeleton};
use serde_json::json;
pub use shape::root_of;

use self::limb::Limb;
use self::shape::{Shape, Shapes};
use self::source::Source;
use crate::description::{At, Description, Direction, Turn};
use crate::glb::{Reader, without_blender_ending};
use crate::provenance::Provenance;
use crate::shapes::{Ink, Sculptor};
use crate::{
    Colliders, DEEPEST, Folder, Gait, MOST_PARTS, MOST_TRIANGLES, Mesh, Model, ModelError,
    ModelFault, Name, Report, Segment, Stop, Wardrobe, wardrobe,
};

/// Pivots closer than this, in metres, are at one point.
const SAME_POINT: f32 = 1e-4;
/// No part of a model may be farther than this from its origin, in metres.
const FARTHEST: f32 = 1e5;
/// Keys that are no part of the skeleton. Some are for the gallery, or only for people to read.
const OTHER_KEYS: [&str; 23] = [
    "shapes",
    "colour",
    "rolls",
    "seat",
    "bare",
    "dressed",
    "choices",
    "pieces",
    "scales",
    "stances",
    "acts",
    "colliders",
    "gait",
    "solid",
    "names",
    "order",
    "shelf",
    "role",
    "title",
    "credit",
    "license",
    "comment",
    "$schema",
];

struct Assembler<'a, 'w> {
    shapes: Shapes<'a>,
    sculptor: Sculptor<'w>,
    source: Option<Source>,
    /// From the units and the axes of the files to the model's.
    fit: Mat3,
    parts: usize,
}

/// What a part offers to its children.
#[derive(Clone, Copy)]
struct Parent<'a> {
    shape: &'a Shape,
    /// Where its origin is in the fitted source.
    home: Vec3,
    depth: usize,
}

pub fn assemble(
    name: &Name,
    description: Description,
    files: Folder,
    reader: &mut Reader,
) -> Result<Model, Stop> {
    reader.turn_to(&files);
    let fit = fit(&description)?;
    let model_from_scene = Affine3A::from_mat3(fit)
        * Affine3A::from_translation(-Vec3::from(description.origin.unwrap_or_default()));
    let mut shapes = Shapes::new(reader, fit);
    let scene =
        description.source.as_deref().map(|file| shapes.scene(file, &description)).transpose()?;
    let source = scene
        .clone()
        .map(|scene| Source::new(scene, model_from_scene, &description))
        .transpose()?;
    let choices = wardrobe::read_choices(&description.others, &mut shapes.report.warnings);
    let mut assembler =
        Assembler { shapes, sculptor: Sculptor::new(&choices), source, fit, parts: 0 };

    let shape = assembler.shape(&description)?.unwrap_or_default();
    let pivot = description
        .pivot
        .map_or(Vec3::ZERO, |pivot| model_from_scene.transform_point3(pivot.into()));
    let joint = Joint {
        pivot,
        rest: Angles(description.rest.unwrap_or_default()),
        ..Joint::free(None, Vec3::ZERO)
    };
    let mut body = Limb {
        segment: shape.segment.clone(),
        skin_place: Some(Affine3A::IDENTITY),
        ..Limb::new(name.clone(), joint, Provenance::new(0, fit))
    };
    body.children = assembler
        .children(&description.parts, Parent { shape: &shape, home: Vec3::ZERO, depth: 0 })?;
    body.strike_pose(Quat::IDENTITY);
    if description.stand == Some(true) {
        body.stand();
    }

    let (joints, parts, skin_places) = body.flatten().map_err(|(id, fault)| {
        description.walk().find(|part| part.id == id).unwrap_or(&description).fault(fault)
    })?;
    let skeleton = Skeleton::new(joints)
        .map_err(|error| description.fault(ModelFault::Damaged { item: error.to_string() }))?;
    let Assembler { mut shapes, source, .. } = assembler;
    let skin = source.and_then(|source| source.into_skin(&parts, &skin_places));
    let mut model = Model {
        name: name.clone(),
        bases: Vec::new(),
        role: description
            .others
            .get("role")
            .and_then(|word| word.as_str())
            .map(crate::Role::named)
            .unwrap_or_default(),
        skeleton,
        parts,
        moves: Vec::new(),
        skin,
        colliders: Colliders::default(),
        gait: Gait::default(),
        rest_bounds: None,
        wardrobe: Wardrobe::default(),
        face: None,
        report: std::mem::take(&mut shapes.report),
        description,
        files,
    };
    let user = Description::body();
    wardrobe::read(&mut model, choices, fit, &mut |file| {
        Ok(shapes.get(file, &user)?.segment.as_ref().map(|own| own.mesh.clone()))
    })?;
    model.report.warnings.append(&mut shapes.report.warnings);
    finish(&mut model, scene.map(|scene| scene.bounds()))?;
    read_physics(&mut model);
    Ok(model)
}

/// A key that cannot be read is only a warning, since some other tool may have written it.
fn read_physics(model: &mut Model) {
    let body = &model.description;
    let parts = model.parts.len();
    let colliders = body.others.get("colliders").map(|written| Colliders::read(written, parts));
    let gait = body.others.get("gait").map(|written| Gait::read(written, model));
    if let Some(None) = colliders {
        model.report.warnings.push(body.fault(ModelFault::BadColliders));
    }
    if let Some(None) = gait {
        model.report.warnings.push(body.fault(ModelFault::BadGait));
    }
    // A whole scene from one file may be a room or a level, which boxes would fill.
    let is_level = body.source.is_some() && model.skin.is_none();
    let usual = || if is_level { Colliders::meshes(parts) } else { Colliders::Boxes };
    model.colliders = colliders.flatten().unwrap_or_else(usual);
    model.gait = gait.flatten().unwrap_or_else(|| Gait::fitted(model));
}

/// Checks the whole, and fills in what is worked out from it. A model with a source is measured in
/// the units and along the axes of that.
fn finish(model: &mut Model, source_bounds: Option<Option<Bounds>>) -> Result<(), ModelError> {
    let at_rest = model.solve(&model.rest_pose());
    let meshes = || {
        model
            .parts
            .iter()
            .zip(&at_rest)
            .filter_map(|(part, place)| Some((&part.segment.as_ref()?.mesh, place)))
    };
    let triangles = meshes()
        .map(|(mesh, _)| mesh)
        .chain(model.skin.iter().map(|skin| &skin.mesh))
        .chain(model.wardrobe.worn(&model.wardrobe.usual).map(|piece| &piece.mesh))
        .map(|mesh| mesh.triangle_count())
        .sum();
    let boxes = model
        .parts
        .iter()
        .filter_map(|part| part.segment.as_ref())
        .flat_map(|segment| [segment.bounds.min, segment.bounds.max]);
    let mut points =
        model.skeleton.joints().iter().flat_map(|joint| [joint.attach, joint.pivot]).chain(boxes);
    if triangles > MOST_TRIANGLES {
        return Err(model.description.fault(ModelFault::too_many_triangles()));
    } else if !points.all(|point| point.length() < FARTHEST)
        || !at_rest.iter().all(Affine3A::is_finite)
    {
        return Err(model.description.fault(ModelFault::TooFar));
    }
    model.rest_bounds = model.bounds(&at_rest);
    let is_added = |part: &Description| part.is_repeat() || part.mesh.is_some();
    let bounds = match source_bounds {
        Some(bounds) if !model.description.walk().any(is_added) => bounds,
        Some(_) => Bounds::around(vertices(model, &at_rest).map(|point| model.in_file(point))),
        None => Bounds::around(vertices(model, &at_rest)),
    };
    model.report = Report {
        parts: model.posable_parts().skip(1).map(|part| model.dotted(part)).collect(),
        triangles,
        bounds,
        ..std::mem::take(&mut model.report)
    };
    if let Some(seat) = model.description.others.get("seat").filter(|_| model.seats().is_empty()) {
        model.report.warnings.push(model.description.fault(ModelFault::left_out("seat", seat)));
    }
    for part in model.description.walk() {
        let unknown = part.others.keys().filter(|key| !OTHER_KEYS.contains(&key.as_str()));
        model
            .report
            .ignored
            .extend(unknown.map(|key| part.fault(ModelFault::UnknownKey { key: key.clone() })));
    }
    for (part, place) in model.parts.iter_mut().zip(at_rest) {
        let x = place.translation.x;
        part.side = i8::from(x > SAME_POINT) - i8::from(x < -SAME_POINT);
    }
    Ok(())
}

fn vertices(model: &Model, places: &[Affine3A]) -> impl Iterator<Item = Vec3> {
    model.parts.iter().zip(places).flat_map(|(part, place)| {
        let meshes = part.segment.iter().flat_map(|segment| [&segment.mesh, &segment.cut]);
        meshes.flat_map(|mesh| &mesh.positions).map(|&point| place.transform_point3(point.into()))
    })
}

pub fn fit(body: &Description) -> Result<Mat3, ModelError> {
    let scale = Some(body.scale.unwrap_or(1.0))
        .filter(|scale| (1e-9..=1e9).contains(scale))
        .ok_or_else(|| body.fault(ModelFault::BadScale))?;
    let forward = body.forward.unwrap_or(Direction::Z).vector();
    let up = body.up.unwrap_or(Direction::Y).vector();
    if forward.dot(up) != 0.0 {
        return Err(body.fault(ModelFault::BadDirections));
    }
    Ok(Mat3::from_cols(up.cross(forward), up, forward).transpose() * scale)
}

impl Assembler<'_, '_> {
    /// The shape that a description gives its part, if it gives one.
    fn shape(&mut self, description: &Description) -> Result<Option<Rc<Shape>>, Stop> {
        let filed = match &description.mesh {
            Some(reference) => Some(self.shapes.get(reference, description)?),
            None => self.source.as_mut().and_then(|it| it.take_shape(description.id)).map(Rc::new),
        };
        let Some(sculpted) = self.sculpt(description) else { return Ok(filed) };
        // Shapes that are added to a file's segment leave its children where they were.
        let filed = filed.unwrap_or_default();
        let own = filed.segment.as_ref();
        let mut mesh = own.map(|own| Mesh::clone(&own.mesh)).unwrap_or_default();
        mesh.append(&sculpted, Affine3A::from_mat3(self.fit));
        Ok(Some(Rc::new(Shape {
            segment: Segment::new(mesh, own.map(|own| Mesh::clone(&own.cut)).unwrap_or_default()),
            sockets: filed.sockets.clone(),
            frame: own.map(|own| own.bounds),
        })))
    }

    /// Shapes that cannot be read are only a warning, since some other tool may have written the
    /// key.
    fn sculpt(&mut self, description: &Description) -> Option<Mesh> {
        let shapes = description.others.get("shapes")?;
        let ink = match description.others.get("colour") {
            Some(colour) => self.sculptor.ink(&json!({ "colour": colour }), "colour", Ink::WHITE),
            None => Some(Ink::WHITE),
        };
        if let (None, Some(colour)) = (ink, description.others.get("colour")) {
            self.shapes
                .report
                .warnings
                .push(description.fault(ModelFault::left_out("colour", colour)));
        }
        let mesh = self.sculptor.all(shapes, ink.unwrap_or(Ink::WHITE), 0);
        if let Some(key) = self.sculptor.unknown_key.take() {
            self.shapes.report.ignored.push(description.fault(ModelFault::UnknownKey { key }));
        }
        if mesh.is_none() {
            let wrong = self.sculptor.wrong.take();
            let fault = ModelFault::left_out("shapes", wrong.as_ref().unwrap_or(shapes));
            self.shapes.report.warnings.push(description.fault(fault));
        }
        mesh
    }

    fn children(
        &mut self,
        descriptions: &[Description],
        parent: Parent<'_>,
    ) -> Result<Vec<Limb>, Stop> {
        let mut limbs: Vec<Limb> = Vec::new();
        for description in descriptions {
            let limb = self.limb(description, parent, &limbs)?;
            // Bones often start at one point, and are not put there by any slip.
            let is_twin =
                |other: &&Limb| other.joint.attach.distance(limb.joint.attach) < SAME_POINT;
            if self.source.is_none()
                && let Some(twin) = limbs.iter().find(is_twin)
            {
                let fault =
                    ModelFault::SamePoint { first: twin.name.clone(), second: limb.name.clone() };
                self.shapes.report.warnings.push(description.fault(fault));
            }
            limbs.push(limb);
        }
        Ok(limbs)
    }

    fn limb(
        &mut self,
        description: &Description,
        parent: Parent<'_>,
        siblings: &[Limb],
    ) -> Result<Limb, Stop> {
        let mut limb =
            self.start(description, parent, siblings).map_err(|fault| description.fault(fault))?;
        let node_home = self.source.as_ref().and_then(|source| source.home(description.id));
        let wanted = description.socket.as_deref().map_or(limb.name.clone(), Name::new);
        let socket =
            parent.shape.sockets.iter().find(|(part, _)| *part == wanted).map(|&(_, point)| point);
        let given = socket.or(description.at.map(|at| self.attachment(at, parent.shape)));
        limb.joint.attach =
            given.or(node_home.map(|home| home - parent.home)).unwrap_or(limb.joint.attach);
        limb.provenance.at = self.fit.inverse() * limb.joint.attach;
        limb.provenance.is_on_socket = socket.is_some();
        if let Some(node) = self.source.as_ref().and_then(|source| source.node(description.id)) {
            limb.provenance.node_name.clone_from(&node.name);
            limb.provenance.vrm_bone.clone_from(&node.vrm_bone);
        }
        limb.joint.rest = description.rest.map_or(limb.joint.rest, Angles);
        limb.pose = description.pose.map_or(limb.pose, Angles);
        for (limit, turn) in limb.joint.limits.iter_mut().zip(description.turns()) {
            let backwards =
                || description.fault(ModelFault::BackwardsLimit { part: limb.name.clone() });
            *limit = match turn {
                None => *limit,
                Some(Turn::Free(free)) => free.then_some(Limit::FREE),
                Some(Turn::Limited([least, most])) => {
                    Some(Limit::new(least, most).ok_or_else(backwards)?)
                }
            };
        }
        let shape = self.shape(description)?.unwrap_or_else(|| {
            Rc::new(Shape { segment: limb.segment.clone(), ..Shape::default() })
        });
        limb.segment = shape.segment.clone();
        limb.skin_place = node_home.map(|home| Affine3A::from_translation(-home));
        let own = Parent {
            shape: &shape,
            home: node_home.unwrap_or(parent.home + limb.joint.attach),
            depth: parent.depth + 1,
        };
        limb.children.extend(self.children(&description.parts, own)?);
        if let Some(pivot) = description.pivot {
            limb.move_pivot(self.fit * Vec3::from(pivot));
        }
        Ok(limb)
    }

    /// A new limb, or the repeat of a sibling, before the description's other keys change it.
    fn start(
        &mut self,
        description: &Description,
        parent: Parent<'_>,
        siblings: &[Limb],
    ) -> Result<Limb, ModelFault> {
        let name = Name::new(without_blender_ending(&description.name));
        if !name.can_be_typed() {
            return Err(ModelFault::BadPartName { part: description.name.clone() });
        } else if description.node.is_some() && self.source.is_none() {
            return Err(ModelFault::NodeWithoutSource);
        } else if parent.depth >= DEEPEST {
            return Err(ModelFault::TooDeep { most: DEEPEST });
        }
        let limb = match description
            .mirror
            .as_ref()
            .or(description.copy.as_ref())
            .map(|original| Name::new(original))
        {
            Some(original) => {
                let found = siblings.iter().find(|sibling| sibling.name == original);
                let found =
                    found.ok_or(ModelFault::UnknownOriginal { part: name.clone(), original })?;
                let repeat =
                    found.repeat(description.id, description.mirror.is_some(), &mut self.shapes);
                let Provenance { first_id, part_from_shape, .. } = repeat.provenance;
                let provenance = Provenance {
                    first_id,
                    part_from_shape,
                    ..Provenance::new(description.id, self.fit)
                };
                Limb { name, provenance, ..repeat }
            }
            None => {
                let joint = Joint {
                    limits: [None; 3],
                    ..Joint::free(None, self.attachment(At::End, parent.shape))
                };
                Limb::new(name, joint, Provenance::new(description.id, self.fit))
            }
        };
        self.parts += limb.count();
        if self.parts > MOST_PARTS { Err(ModelFault::too_many_parts()) } else { Ok(limb) }
    }

    fn attachment(&self, at: At, parent: &Shape) -> Vec3 {
        let own = parent.frame.or(parent.segment.as_ref().map(|segment| segment.bounds));
        let Bounds { min, max } = own.unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO });
        match at {
            At::Point(point) => self.fit * Vec3::from(point),
            At::Shares(shares) => min + (max - min) * Vec3::from(shares),
            At::End => {
                // Of faces that are equally far, the first listed wins.
                let faces = [Vec3::Y, Vec3::Z, Vec3::X]
                    .into_iter()
                    .flat_map(|axis| [axis * max, axis * min]);
                faces.fold(Vec3::ZERO, |best, face| {
                    if face.length() > best.length() + SAME_POINT { face } else { best }
                })
            }
        }
    }
}
