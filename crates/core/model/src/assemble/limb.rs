//! A tree of parts while it is being put together.

use std::collections::BTreeSet;

use glam::{Affine3A, Mat3, Quat, Vec3};
use glass_case::{Angles, Joint, Limit};

use super::shape::{MIRROR, Shapes};
use crate::provenance::Provenance;
use crate::{ModelFault, Name, Part, Segment};

pub struct Limb {
    pub name: Name,
    pub joint: Joint,
    pub segment: Option<Segment>,
    /// From the fitted source to the part, if the skin can follow it.
    pub skin_place: Option<Affine3A>,
    /// Still to be worked into its shape and its children's places.
    pub pose: Angles,
    pub provenance: Provenance,
    pub children: Vec<Limb>,
}

/// One of each for every part: its joint, itself, and its [`Limb::skin_place`].
type Flat = (Vec<Joint>, Vec<Part>, Vec<Option<Affine3A>>);

fn turn(angles: Angles) -> Quat {
    Quat::from_mat3a(&Joint::free(None, Vec3::ZERO).parent_from_part(angles).matrix3)
}

impl Limb {
    pub fn new(name: Name, joint: Joint, provenance: Provenance) -> Self {
        Self {
            name,
            joint,
            segment: None,
            skin_place: None,
            pose: Angles::ZERO,
            provenance,
            children: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        1 + self.children.iter().map(Self::count).sum::<usize>()
    }

    /// A copy for the description `id`. A skin cannot be in two places, so the copy wears rigid
    /// pieces of it.
    pub fn repeat(&self, id: usize, is_mirrored: bool, shapes: &mut Shapes<'_>) -> Self {
        let children =
            self.children.iter().map(|child| child.repeat(id, is_mirrored, shapes)).collect();
        let mut copy = Self {
            pose: self.pose,
            children,
            ..Self::new(self.name.clone(), self.joint.clone(), self.provenance.repeated_by(id))
        };
        copy.segment =
            self.segment.as_ref().and_then(|segment| shapes.repeat(segment, is_mirrored));
        if is_mirrored {
            let [yaw, pitch, roll] = copy.joint.limits;
            copy.joint.limits = [yaw.map(Limit::negated), pitch, roll.map(Limit::negated)];
            copy.joint.attach *= MIRROR;
            copy.joint.rest = copy.joint.rest.mirrored();
            copy.pose = copy.pose.mirrored();
            copy.provenance.part_from_shape =
                Affine3A::from_scale(MIRROR) * copy.provenance.part_from_shape;
        }
        copy
    }

    /// Moves all that it holds, within its own space.
    fn move_contents(&mut self, place: Affine3A) {
        self.segment = self.segment.as_ref().and_then(|segment| segment.moved(place));
        self.skin_place = self.skin_place.map(|own| place * own);
        self.provenance.part_from_shape = place * self.provenance.part_from_shape;
        for child in &mut self.children {
            child.joint.attach = place.transform_point3(child.joint.attach);
        }
    }

    /// Leaves its shape and its children where they are.
    pub fn move_pivot(&mut self, offset: Vec3) {
        self.move_contents(Affine3A::from_translation(-offset));
        self.joint.attach += turn(self.joint.rest) * offset;
    }

    /// Works each `pose` in. `carried` is the sum of those above.
    pub fn strike_pose(&mut self, carried: Quat) {
        let own = turn(self.pose) * carried;
        self.provenance.file_from_parent *= Mat3::from_quat(carried.inverse());
        self.provenance.file_from_part *= Mat3::from_quat(own.inverse());
        if own != Quat::IDENTITY {
            self.move_contents(Affine3A::from_quat(own));
        }
        for child in &mut self.children {
            child.strike_pose(own);
        }
    }

    /// Raises or lowers all that the body holds, so that its lowest segment at rest just meets the
    /// ground.
    pub fn stand(&mut self) {
        fn lowest(limb: &Limb, world_from_parent: Affine3A) -> Option<f32> {
            let world_from_part =
                world_from_parent * limb.joint.parent_from_part(limb.joint.clamp(Angles::ZERO));
            let own = limb
                .segment
                .as_ref()
                .map(|segment| segment.bounds.oriented(&world_from_part).bounds().min.y);
            limb.children
                .iter()
                .filter_map(|child| lowest(child, world_from_part))
                .chain(own)
                .reduce(f32::min)
        }
        let lift = Vec3::NEG_Y * lowest(self, Affine3A::IDENTITY).unwrap_or(0.0);
        self.joint.pivot += lift;
        self.move_contents(Affine3A::from_translation(lift));
    }

    /// Lays the limbs out depth first. A fault comes with the id of its description.
    pub fn flatten(self) -> Result<Flat, (usize, ModelFault)> {
        let mut flat = Flat::default();
        self.flatten_into(None, None, &mut flat, &mut BTreeSet::new()).map(|()| flat)
    }

    /// A fixed piece hands its children to the part above it. `names` has each part so far, with
    /// its owner.
    fn flatten_into(
        self,
        parent: Option<usize>,
        owner: Option<usize>,
        flat: &mut Flat,
        names: &mut BTreeSet<(usize, Name)>,
    ) -> Result<(), (usize, ModelFault)> {
        let (joints, parts, skin_places) = flat;
        let index = joints.len();
        let is_posable = self.joint.axes().next().is_some();
        if let Some(owner) = owner.filter(|_| is_posable) {
            if !names.insert((owner, self.name.clone())) {
                return Err((
                    self.provenance.ids[0],
                    ModelFault::TwoPartsOfOneName { part: self.name },
                ));
            }
            parts[owner].children.push(index);
        }
        joints.push(Joint { parent, ..self.joint });
        parts.push(Part {
            name: self.name,
            owner,
            children: Vec::new(),
            side: 0,
            segment: self.segment,
            provenance: self.provenance,
        });
        skin_places.push(self.skin_place);
        let owner = if is_posable { Some(index) } else { owner };
        self.children
            .into_iter()
            .try_for_each(|child| child.flatten_into(Some(index), owner, flat, names))
    }
}
