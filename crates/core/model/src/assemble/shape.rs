//! The segments that `mesh` keys name. Each is made once, so that four legs are still one draw.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};
use glass_case::Bounds;

use crate::description::{Description, NodeName};
use crate::glb::{Reader, Scene, without_blender_ending};
use crate::lineage::split_reference;
use crate::{MOST_TRIANGLES, Mesh, ModelFault, Name, Report, Segment, Stop};

pub const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

/// A segment with the points that it offers to its children.
#[derive(Default)]
pub struct Shape {
    pub segment: Option<Segment>,
    pub sockets: Vec<(Name, Vec3)>,
    /// What its children's places are measured on, if not all of its segment.
    pub frame: Option<Bounds>,
}

pub struct Shapes<'a> {
    reader: &'a mut Reader,
    fit: Mat3,
    made: BTreeMap<String, Rc<Shape>>,
    /// Each mesh that has been repeated, whether in a mirror, and its repeat.
    repeats: Vec<(Arc<Mesh>, bool, Option<Segment>)>,
    files: BTreeSet<String>,
    triangles: usize,
    pub report: Report,
}

/// The node whose origin is the pivot of a whole file: the root above its first mesh.
pub fn root_of(scene: &Scene) -> Option<usize> {
    let first_mesh =
        scene.nodes.iter().position(|node| node.has_mesh() || node.carries_skin).unwrap_or(0);
    scene.nodes.iter().take(first_mesh + 1).rposition(|node| node.parent.is_none())
}

impl<'a> Shapes<'a> {
    pub fn new(reader: &'a mut Reader, fit: Mat3) -> Self {
        Self {
            reader,
            fit,
            made: Default::default(),
            repeats: Default::default(),
            files: Default::default(),
            triangles: 0,
            report: Default::default(),
        }
    }

    /// Notes what there is to say about the file, the first time that it is used.
    pub fn scene(&mut self, file: &str, user: &Description) -> Result<Rc<Scene>, Stop> {
        let scene = self.reader.scene(file).map_err(|stop| match stop {
            Stop::Broken(error) if *error.fault == ModelFault::Missing => {
                user.fault(ModelFault::MissingMesh { mesh: file.to_owned() }).into()
            }
            Stop::Broken(error) => user.blame(error).into(),
            needs => needs,
        })?;
        if self.files.insert(file.to_owned()) {
            let placed = |fault: &ModelFault| user.blame(fault.clone().in_file(file));
            self.report.warnings.extend(scene.warnings.iter().map(placed));
            self.report.ignored.extend(scene.ignored.iter().map(placed));
        }
        Ok(scene)
    }

    /// All the meshes of `file.glb`, or at and below `file.glb#node`, as one about the origin of
    /// its root node.
    pub fn get(&mut self, reference: &str, user: &Description) -> Result<Rc<Shape>, Stop> {
        if let Some(shape) = self.made.get(reference) {
            return Ok(shape.clone());
        }
        let (file, node) = split_reference(reference);
        let scene = self.scene(file, user)?;
        let top = node
            .map(|node| scene.find(&NodeName::Name(node.to_owned())))
            .transpose()
            .map_err(|fault| user.blame(fault.in_file(file)))?;
        let below = top.map_or(0..scene.nodes.len(), |top| top..scene.nodes[top].end);
        let pivot =
            top.or_else(|| root_of(&scene)).map_or(Vec3::ZERO, |root| scene.nodes[root].origin);
        let place =
            |origin: Vec3| Affine3A::from_mat3_translation(self.fit, self.fit * (origin - pivot));
        // A segment is rigid, so a skin is taken as it is posed.
        let mut mesh = scene.skin.deal(1, |[first, ..]| {
            below
                .contains(&scene.bones[scene.skin.bones[first as usize][0].0 as usize].0)
                .then_some(0)
        })[0]
            .moved(place(Vec3::ZERO));
        mesh.bones.clear();
        let mut sockets = Vec::new();
        for node in &scene.nodes[below] {
            mesh.append(&node.mesh, place(node.origin));
            if let Some(part) = Name::new(without_blender_ending(&node.name))
                .key()
                .strip_prefix("socket_")
                .filter(|_| !node.has_mesh())
            {
                sockets.push((Name::new(part), place(node.origin).translation.into()));
            }
        }
        self.triangles += mesh.triangle_count();
        if self.triangles > MOST_TRIANGLES {
            return Err(user.blame(ModelFault::too_many_triangles().in_file(file)).into());
        }
        let shape =
            Rc::new(Shape { segment: Segment::new(mesh, Mesh::default()), sockets, frame: None });
        self.made.insert(reference.to_owned(), shape.clone());
        Ok(shape)
    }

    pub fn repeat(&mut self, segment: &Segment, is_mirrored: bool) -> Option<Segment> {
        let is_known = |(mesh, was_mirrored, _): &&(Arc<Mesh>, bool, _)| {
            Arc::ptr_eq(mesh, &segment.mesh) && *was_mirrored == is_mirrored
        };
        if let Some((.., repeat)) = self.repeats.iter().find(is_known) {
            return repeat.clone();
        } else if !is_mirrored && segment.cut.positions.is_empty() {
            return Some(segment.clone());
        }
        let place = Affine3A::from_scale(if is_mirrored { MIRROR } else { Vec3::ONE });
        let mut mesh = segment.mesh.moved(place);
        mesh.append(&segment.cut, place);
        let repeat = Segment::new(mesh, Mesh::default());
        self.repeats.push((segment.mesh.clone(), is_mirrored, repeat.clone()));
        // The image of an image is the mesh itself.
        let back = repeat.as_ref().filter(|_| segment.cut.positions.is_empty());
        self.repeats.extend(back.map(|image| (image.mesh.clone(), true, Some(segment.clone()))));
        repeat
    }
}
