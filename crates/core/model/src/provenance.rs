//! The way back from an assembled model to its description: which entry made each part, and where a
//! point of it is in the lengths and the axes of its files.

use glam::{Affine3A, Mat3, Vec3};

use crate::description::Description;
use crate::glb::without_blender_ending;
use crate::{Model, Name};

/// How a part came from its model's description.
#[derive(Clone, Debug)]
pub(crate) struct Provenance {
    /// The descriptions that repeat it, from the outermost in, and then its own.
    pub ids: Vec<usize>,
    /// The description that first made it, before any repeat.
    pub first_id: usize,
    /// What has been done to its shape since it was fitted.
    pub part_from_shape: Affine3A,
    /// The `at` that would put it where it is.
    pub at: Vec3,
    pub is_on_socket: bool,
    /// From metres in its own space, or its parent's, to the lengths that the description uses.
    pub file_from_part: Mat3,
    pub file_from_parent: Mat3,
    /// Of the source's node that it takes. Empty if there is none, or that has no name.
    pub node_name: String,
    pub vrm_bone: Option<String>,
}

impl Provenance {
    pub fn new(id: usize, fit: Mat3) -> Self {
        Self {
            ids: vec![id],
            first_id: id,
            part_from_shape: Affine3A::IDENTITY,
            at: Vec3::ZERO,
            is_on_socket: false,
            file_from_part: fit.inverse(),
            file_from_parent: fit.inverse(),
            node_name: String::new(),
            vrm_bone: None,
        }
    }

    pub fn is_mirrored(&self) -> bool {
        self.part_from_shape.matrix3.determinant() < 0.0
    }

    pub fn repeated_by(&self, id: usize) -> Self {
        Self { ids: [&[id][..], &self.ids].concat(), ..self.clone() }
    }
}

impl Model {
    /// The description that `part` has, or repeats.
    pub(crate) fn described(&self, part: usize) -> Option<&Description> {
        self.description.walk().find(|own| Some(&own.id) == self.parts[part].provenance.ids.last())
    }

    /// For a part inside a copied or mirrored limb, which cannot be changed by itself, the part
    /// that it repeats.
    pub fn original(&self, part: usize) -> Option<usize> {
        let [_, .., own] = self.parts[part].provenance.ids[..] else { return None };
        self.parts.iter().position(|other| other.provenance.ids == [own])
    }

    /// The description that gives `part` its mesh or its shapes, if any does.
    pub(crate) fn shaper(&self, part: usize) -> Option<&Description> {
        self.described(self.first_of(part))
    }

    /// `part`, unless it only repeats another's shape. Then that one.
    pub fn first_of(&self, part: usize) -> usize {
        let has_own = |it: &Description| it.mesh.is_some() || it.others.contains_key("shapes");
        let repeated =
            || self.repeated(part).filter(|_| !self.described(part).is_some_and(has_own));
        self.original(part).or_else(repeated).map_or(part, |earlier| self.first_of(earlier))
    }

    /// The part that this one is a copy or a mirror of.
    pub fn repeated(&self, part: usize) -> Option<usize> {
        let own = self.described(part)?;
        let name = Name::new(without_blender_ending(own.copy.as_ref().or(own.mirror.as_ref())?));
        (0..part).find(|&other| {
            self.joint(other).parent == self.joint(part).parent && self.parts[other].name == name
        })
    }

    pub(crate) fn repeats(&self, part: usize) -> impl Iterator<Item = usize> {
        let is_sibling = move |&other: &usize| self.joint(other).parent == self.joint(part).parent;
        (part + 1..self.parts.len())
            .filter(is_sibling)
            .filter(move |&other| self.repeated(other) == Some(part))
    }

    /// From the lengths and the axes of its files to its own.
    pub(crate) fn fit(&self) -> Mat3 {
        crate::assemble::fit(&self.description).unwrap_or(Mat3::IDENTITY)
    }

    /// To where a part's shapes and its children's `at` are measured.
    pub(crate) fn file_from_part(&self, part: usize) -> Affine3A {
        (self.parts[part].provenance.part_from_shape * Affine3A::from_mat3(self.fit())).inverse()
    }

    /// The `at` that would put a child's joint at this point of a part.
    pub fn spot(&self, part: usize, point: Vec3) -> Vec3 {
        self.file_from_part(part).transform_point3(point)
    }

    /// Where a point of the model at rest is in its files.
    pub(crate) fn in_file(&self, point: Vec3) -> Vec3 {
        let origin = Vec3::from(self.description.origin.unwrap_or_default());
        self.parts[0].provenance.file_from_part * (point - self.lift()) + origin
    }

    /// How far standing on the ground has moved all that the body holds.
    pub(crate) fn lift(&self) -> Vec3 {
        let body = &self.description;
        let described = body.pivot.map_or(Vec3::ZERO, |pivot| {
            Vec3::from(pivot) - Vec3::from(body.origin.unwrap_or_default())
        });
        self.joint(0).pivot - self.parts[0].provenance.file_from_part.inverse() * described
    }
}
