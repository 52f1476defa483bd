use std::fmt;
use std::ops::Range;

use glam::Affine3A;

use crate::{Angles, Joint};

/// Joints in a flat array, depth first: each joint is followed at once by all that lie below it.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
    subtree_ends: Vec<usize>,
}

/// A list of joints was not in depth-first order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkeletonError {
    /// The first joint whose parent is neither the joint before it nor one of that joint's
    /// ancestors.
    pub joint: usize,
}

impl fmt::Display for SkeletonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "joint {} is not in depth-first order", self.joint)
    }
}

impl std::error::Error for SkeletonError {}

impl Skeleton {
    /// Checks the order of `joints` once, so that nothing else has to.
    pub fn new(joints: Vec<Joint>) -> Result<Self, SkeletonError> {
        let mut subtree_ends = vec![joints.len(); joints.len()];
        let mut ancestors: Vec<usize> = Vec::new();
        for (index, joint) in joints.iter().enumerate() {
            while ancestors.last().copied() != joint.parent {
                let finished = ancestors.pop().ok_or(SkeletonError { joint: index })?;
                subtree_ends[finished] = index;
            }
            ancestors.push(index);
        }
        Ok(Self { joints, subtree_ends })
    }

    /// Every joint, parents first.
    #[inline]
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The indices of `joint` and of everything below it.
    pub fn subtree(&self, joint: usize) -> Range<usize> {
        joint..self.subtree_ends[joint]
    }

    /// Forward kinematics: one pass, into the caller's buffer.
    ///
    /// # Panics
    /// If either slice is shorter than the list of joints.
    pub fn solve(
        &self,
        angles: &[Angles],
        world_from_base: Affine3A,
        world_from_part: &mut [Affine3A],
    ) {
        for (index, joint) in self.joints.iter().enumerate() {
            let world_from_parent =
                joint.parent.map_or(&world_from_base, |parent| &world_from_part[parent]);
            world_from_part[index] = joint.world_from_part(world_from_parent, angles[index]);
        }
    }
}
