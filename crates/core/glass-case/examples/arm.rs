//! Bends an elbow past its limit, and prints where the hand goes.

use glam::{Affine3A, Vec3};
use glass_case::{Angles, Joint, Limit, Skeleton, SkeletonError};

fn main() -> Result<(), SkeletonError> {
    let shoulder = Joint::free(None, Vec3::new(0.2, 1.4, 0.0));
    let elbow = Joint {
        limits: [None, Limit::new(-150.0, 0.0), None],
        ..Joint::free(Some(0), Vec3::NEG_Y * 0.3)
    };
    let wrist = Joint::free(Some(1), Vec3::NEG_Y * 0.25);
    let arm = Skeleton::new(vec![shoulder, elbow, wrist])?;

    let mut world_from_part = [Affine3A::IDENTITY; 3];
    for wanted in [0.0, -90.0, -200.0] {
        let bend = arm.joints()[1].clamp(Angles::new(0.0, wanted, 0.0));
        arm.solve(&[Angles::ZERO, bend, Angles::ZERO], Affine3A::IDENTITY, &mut world_from_part);
        println!("elbow {wanted}°: the hand is at {:.2}", world_from_part[2].translation);
    }
    Ok(())
}
