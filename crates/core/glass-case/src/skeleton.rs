use std::fmt;
use std::ops::Range;

use glam::Affine3A;

use crate::lanes::Transforms;
use crate::{Angles, Joint};

/// Joints in a flat array, depth first: each joint is followed at once by all that lie below it.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
    subtree_ends: Vec<usize>,
    /// The least and the most of each joint's angles.
    ranges: Vec<[Angles; 2]>,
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
        let ends = [Angles([f64::NEG_INFINITY; 3]), Angles([f64::INFINITY; 3])];
        let ranges = joints.iter().map(|joint| [joint.clamp(ends[0]), joint.clamp(ends[1])]);
        Ok(Self { ranges: ranges.collect(), joints, subtree_ends })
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

    /// [`Joint::clamp`] for each joint of a pose.
    #[inline]
    pub fn clamp(&self, pose: &mut [Angles]) {
        for (angles, [least, most]) in pose.iter_mut().zip(&self.ranges) {
            for axis in 0..3 {
                let degrees = &mut angles.0[axis];
                *degrees = if *degrees < least.0[axis] { least.0[axis] } else { *degrees };
                *degrees = if most.0[axis] < *degrees { most.0[axis] } else { *degrees };
            }
        }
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

    /// [`Self::solve`] for four poses at once, in less time. The results differ from its own only
    /// by rounding, so this is for drawing.
    ///
    /// # Panics
    /// If any slice is shorter than the list of joints.
    pub fn solve_four(
        &self,
        [a, b, c, d]: [&[Angles]; 4],
        world_from_base: &[Affine3A; 4],
        world_from_part: &mut [&mut [Affine3A]; 4],
    ) {
        let mut latest = Transforms::gather(world_from_base.each_ref());
        for (index, joint) in self.joints.iter().enumerate() {
            // Down a limb, each joint's parent is the one that was solved last.
            if joint.parent != index.checked_sub(1) {
                let above = |lane: usize| match joint.parent {
                    Some(parent) => &world_from_part[lane][parent],
                    None => &world_from_base[lane],
                };
                latest = Transforms::gather([above(0), above(1), above(2), above(3)]);
            }
            latest.pass_through(joint, [&a[index], &b[index], &c[index], &d[index]]);
            latest.scatter(index, world_from_part);
        }
    }
}
