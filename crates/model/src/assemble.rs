//! Turns a description and its segments into a skeleton.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use glass_case::{Angles, Bounds, Joint, Limit, Skeleton};
use runaway_words::thousands;

use crate::description::{At, Description, Turn};
use crate::glb::{self, without_blender_ending};
use crate::library::DESCRIPTION;
use crate::{Folder, MOST_PARTS, MOST_TRIANGLES, Model, ModelError, ModelFault, Name, Part, Segment};

/// Pivots closer than this, in metres, are at one point.
const SAME_POINT: f32 = 1e-4;
const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

/// A segment with the points that it offers to its children.
#[derive(Default)]
struct Shape {
    segment: Option<Segment>,
    sockets: Vec<(Name, Vec3)>,
}

/// A part with its copies and mirrors worked out.
#[derive(Clone)]
struct Limb {
    name: Name,
    joint: Joint,
    segment: Option<Segment>,
    children: Vec<Limb>,
}

struct Assembler<'a> {
    /// The model's own folder, then those of the models that it extends.
    folders: Vec<&'a Folder>,
    shapes: BTreeMap<String, Rc<Shape>>,
    /// Each mesh that has been mirrored, with its image.
    mirrors: Vec<(Segment, Segment)>,
    parts: usize,
    triangles: usize,
    warnings: Vec<ModelError>,
}

/// `lineage` holds the model and then each model that it extends. The last has the skeleton.
pub fn assemble(lineage: &[(Name, &Folder, Description)]) -> Result<Model, ModelError> {
    let [(name, ..), bases @ ..] = lineage else { return Err(fault(ModelFault::Missing)) };
    let descriptions = || lineage.iter().map(|(.., description)| description);
    let mut assembler = Assembler {
        folders: lineage.iter().map(|(_, folder, _)| *folder).collect(),
        shapes: BTreeMap::new(),
        mirrors: Vec::new(),
        parts: 0,
        triangles: 0,
        warnings: Vec::new(),
    };
    let shape = assembler.shape(descriptions().find_map(|body| body.mesh.as_deref()))?;
    let mut body = Limb {
        name: name.clone(),
        joint: Joint {
            pivot: descriptions().find_map(|body| body.pivot).unwrap_or_default().into(),
            rest: Angles(descriptions().find_map(|body| body.rest).unwrap_or_default()),
            ..Joint::free(None, Vec3::ZERO)
        },
        segment: shape.segment.clone(),
        children: Vec::new(),
    };
    body.children = assembler.children(descriptions().next_back().map_or(&[], |root| &root.parts), &shape)?;
    if descriptions().find_map(|body| body.stand) == Some(true) {
        stand(&mut body);
    }

    let (mut joints, mut parts) = (Vec::new(), Vec::new());
    flatten(body, None, None, &mut joints, &mut parts)?;
    let skeleton = Skeleton::new(joints).map_err(|error| fault(ModelFault::Damaged { item: error.to_string() }))?;
    let mut model = Model {
        name: name.clone(),
        bases: bases.iter().map(|(name, ..)| name.clone()).collect(),
        skeleton,
        parts,
        moves: assembler.folders.iter().filter_map(|folder| folder.text("moves.rwy")).collect::<Result<_, _>>()?,
        warnings: assembler.warnings,
    };
    let at_rest = model.solve(&model.rest_pose());
    for (part, place) in model.parts.iter_mut().zip(at_rest) {
        let x = place.translation.x;
        part.side = i8::from(x > SAME_POINT) - i8::from(x < -SAME_POINT);
    }
    Ok(model)
}

fn fault(fault: ModelFault) -> ModelError {
    fault.in_file(DESCRIPTION)
}

impl Assembler<'_> {
    fn children(&mut self, descriptions: &[Description], parent: &Shape) -> Result<Vec<Limb>, ModelError> {
        let mut limbs: Vec<Limb> = Vec::new();
        for description in descriptions {
            let limb = self.limb(description, parent, &limbs)?;
            if let Some(twin) = limbs.iter().find(|other| other.joint.attach.distance(limb.joint.attach) < SAME_POINT) {
                self.warnings
                    .push(fault(ModelFault::SamePoint { first: twin.name.clone(), second: limb.name.clone() }));
            }
            limbs.push(limb);
        }
        Ok(limbs)
    }

    fn limb(&mut self, description: &Description, parent: &Shape, siblings: &[Limb]) -> Result<Limb, ModelError> {
        let name = Name::new(without_blender_ending(&description.name));
        if !name.can_be_typed() {
            return Err(fault(ModelFault::BadPartName { part: description.name.clone() }));
        }
        let bounds = parent.segment.as_ref().map(|segment| segment.bounds);
        let mut limb = match description.mirror.as_ref().or(description.copy.as_ref()) {
            Some(original) => {
                let original = Name::new(original);
                let Some(source) = siblings.iter().find(|sibling| sibling.name == original) else {
                    return Err(fault(ModelFault::UnknownOriginal { part: name, original }));
                };
                Limb { name, ..self.repeat(source, description.mirror.is_some())? }
            }
            None => {
                self.count_part()?;
                let joint = Joint { limits: [None; 3], ..Joint::free(None, attachment(At::End, bounds)) };
                Limb { name, joint, segment: None, children: Vec::new() }
            }
        };

        let socket = parent.sockets.iter().find(|(part, _)| *part == limb.name).map(|&(_, point)| point);
        if let Some(attach) = socket.or(description.at.map(|at| attachment(at, bounds))) {
            limb.joint.attach = attach;
        }
        if let Some(rest) = description.rest {
            limb.joint.rest = Angles(rest);
        }
        for (limit, turn) in limb.joint.limits.iter_mut().zip([description.yaw, description.pitch, description.roll]) {
            let backwards = || fault(ModelFault::BackwardsLimit { part: limb.name.clone() });
            *limit = match turn {
                None => *limit,
                Some(Turn::Free(free)) => free.then_some(Limit::FREE),
                Some(Turn::Limited([least, most])) => Some(Limit::new(least, most).ok_or_else(backwards)?),
            };
        }
        let shape = match &description.mesh {
            Some(mesh) => self.shape(Some(mesh))?,
            None => Rc::new(Shape { segment: limb.segment.clone(), sockets: Vec::new() }),
        };
        limb.segment = shape.segment.clone();
        limb.children.extend(self.children(&description.parts, &shape)?);
        Ok(limb)
    }

    fn count_part(&mut self) -> Result<(), ModelError> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            Err(fault(ModelFault::TooManyParts { most: thousands(MOST_PARTS) }))
        } else {
            Ok(())
        }
    }

    fn repeat(&mut self, source: &Limb, mirror: bool) -> Result<Limb, ModelError> {
        self.count_part()?;
        let children = source.children.iter().map(|child| self.repeat(child, mirror)).collect::<Result<_, _>>()?;
        let mut joint = source.joint.clone();
        let mut segment = source.segment.clone();
        if mirror {
            let [yaw, pitch, roll] = joint.limits;
            joint.limits = [yaw.map(Limit::negated), pitch, roll.map(Limit::negated)];
            joint.attach *= MIRROR;
            joint.rest = joint.rest.mirrored();
            segment = segment.map(|segment| self.mirror(&segment));
        }
        Ok(Limb { name: source.name.clone(), joint, segment, children })
    }

    /// Each mesh has one image, so that four right legs are still one draw.
    fn mirror(&mut self, segment: &Segment) -> Segment {
        if let Some((_, image)) = self.mirrors.iter().find(|(seen, _)| Arc::ptr_eq(&seen.mesh, &segment.mesh)) {
            return image.clone();
        }
        let (a, b) = (segment.bounds.min * MIRROR, segment.bounds.max * MIRROR);
        let image =
            Segment { mesh: Arc::new(segment.mesh.mirrored()), bounds: Bounds { min: a.min(b), max: a.max(b) } };
        self.mirrors.extend([(segment.clone(), image.clone()), (image.clone(), segment.clone())]);
        image
    }

    /// Reads `file.glb` or `file.glb#node`, from the first folder that has the file.
    fn shape(&mut self, reference: Option<&str>) -> Result<Rc<Shape>, ModelError> {
        let Some(reference) = reference else { return Ok(Rc::default()) };
        if let Some(shape) = self.shapes.get(reference) {
            return Ok(shape.clone());
        }
        let (file, node) = reference.split_once('#').map_or((reference, None), |(file, node)| (file, Some(node)));
        let folder = self.folders.iter().find(|folder| folder.bytes(file).is_some());
        let read = folder
            .ok_or(ModelFault::Missing)
            .and_then(|folder| glb::segment(folder, file, node, MOST_TRIANGLES - self.triangles));
        let (mesh, sockets) = read.map_err(|fault| fault.in_file(file))?;
        self.triangles += mesh.triangle_count();
        let segment = mesh.bounds().map(|bounds| Segment { mesh: Arc::new(mesh), bounds });
        let shape = Rc::new(Shape { segment, sockets });
        self.shapes.insert(reference.to_owned(), shape.clone());
        Ok(shape)
    }
}

/// Raises or lowers all that the body holds, so that its lowest segment at rest just meets the ground.
fn stand(body: &mut Limb) {
    fn lowest(limb: &Limb, world_from_parent: Affine3A) -> Option<f32> {
        let world_from_part = world_from_parent * limb.joint.parent_from_part(limb.joint.clamp(Angles::ZERO));
        let own = limb.segment.as_ref().map(|segment| segment.bounds.oriented(&world_from_part).bounds().min.y);
        limb.children.iter().filter_map(|child| lowest(child, world_from_part)).chain(own).reduce(f32::min)
    }
    let lift = Vec3::NEG_Y * lowest(body, Affine3A::IDENTITY).unwrap_or(0.0);
    body.joint.pivot += lift;
    body.children.iter_mut().for_each(|child| child.joint.attach += lift);
    if let Some(Segment { mesh, bounds }) = &mut body.segment {
        Arc::make_mut(mesh).positions.iter_mut().for_each(|position| position[1] += lift.y);
        *bounds = Bounds { min: bounds.min + lift, max: bounds.max + lift };
    }
}

fn attachment(at: At, parent: Option<Bounds>) -> Vec3 {
    let Bounds { min, max } = parent.unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO });
    match at {
        At::Metres(point) => point.into(),
        At::Shares(shares) => min + (max - min) * Vec3::from(shares),
        At::End => {
            // Of faces that are equally far, the first listed wins.
            let faces = [Vec3::Y, Vec3::Z, Vec3::X].into_iter().flat_map(|axis| [axis * max, axis * min]);
            faces.fold(Vec3::ZERO, |best, face| if face.length() > best.length() + SAME_POINT { face } else { best })
        }
    }
}

/// Lays the limbs out depth first. A fixed piece hands its children to the part above it.
fn flatten(
    limb: Limb,
    parent: Option<usize>,
    owner: Option<usize>,
    joints: &mut Vec<Joint>,
    parts: &mut Vec<Part>,
) -> Result<(), ModelError> {
    let index = joints.len();
    let posable = limb.joint.axes().next().is_some();
    if posable && let Some(owner) = owner {
        if parts[owner].children.iter().any(|&sibling| parts[sibling].name == limb.name) {
            return Err(fault(ModelFault::TwoPartsOfOneName { part: limb.name }));
        }
        parts[owner].children.push(index);
    }
    joints.push(Joint { parent, ..limb.joint });
    parts.push(Part { name: limb.name, owner, children: Vec::new(), side: 0, segment: limb.segment });
    let owner = if posable { Some(index) } else { owner };
    limb.children.into_iter().try_for_each(|child| flatten(child, Some(index), owner, joints, parts))
}
