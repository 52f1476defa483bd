//! Joints that cannot come apart.
//!
//! A *glass case* is two containers, one inside the other. The external container turns about Y
//! (yaw). The internal one turns about X (pitch) and Z (roll), and holds the part's shape and the
//! external containers of its children:
//!
//! ```text
//! parent_from_part = T(attach) · Ry(yaw) · Rx(pitch) · Rz(roll)
//! ```
//!
//! So a yaw never runs on the incline left by a roll, and no pose pulls a part off its parent.
//! Units are metres and degrees; the axes are right-handed with Y up. This crate knows nothing of
//! meshes, files or time.
//!
//! ```
//! use glam::{Affine3A, Vec3};
//! use glass_case::{Angles, Joint, Skeleton};
//!
//! let arm = Skeleton::new(vec![Joint::free(None, Vec3::ZERO), Joint::free(Some(0), Vec3::Z)])?;
//! let mut world_from_part = [Affine3A::IDENTITY; 2];
//! let angles = [Angles::new(90.0, 0.0, 0.0), Angles::ZERO];
//! arm.solve(&angles, Affine3A::IDENTITY, &mut world_from_part);
//! assert_eq!(Vec3::from(world_from_part[1].translation), Vec3::X);
//! # Ok::<(), glass_case::SkeletonError>(())
//! ```
#![warn(missing_docs)]

mod angles;
mod boxes;
mod joint;
mod lanes;
mod reach;
mod skeleton;

pub use angles::{Angles, Axis, sin_cos_degrees};
pub use boxes::{Bounds, OrientedBox};
pub use joint::{Joint, Limit};
pub use skeleton::{Skeleton, SkeletonError};
