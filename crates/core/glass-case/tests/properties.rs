#![cfg(test)]

use glam::{Affine3A, Quat, Vec3};
use glass_case::{Angles, Axis, Bounds, Joint, Limit, Skeleton, SkeletonError, sin_cos_degrees};
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::query::intersection_test;
use parry3d::shape::Cuboid;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from)
}

fn angles() -> impl Strategy<Value = Angles> {
    prop::array::uniform3(-800.0..800.0).prop_map(Angles)
}

/// Any tree of up to 24 joints, with a pose for it.
fn posed_skeleton() -> impl Strategy<Value = (Skeleton, Vec<Angles>)> {
    prop::collection::vec((0..3_usize, point(1.0), angles(), angles()), 1..24).prop_map(|seeds| {
        let mut ancestors = Vec::new();
        let mut joints = Vec::new();
        for &(climb, attach, rest, _) in &seeds {
            ancestors.truncate(ancestors.len().saturating_sub(climb).max(1));
            joints.push(Joint { rest, ..Joint::free(ancestors.last().copied(), attach) });
            ancestors.push(joints.len() - 1);
        }
        (
            Skeleton::new(joints).expect("built depth first"),
            seeds.iter().map(|seed| seed.3).collect(),
        )
    })
}

fn solve(skeleton: &Skeleton, pose: &[Angles]) -> Vec<Affine3A> {
    let mut world_from_part = vec![Affine3A::IDENTITY; pose.len()];
    skeleton.solve(pose, Affine3A::IDENTITY, &mut world_from_part);
    world_from_part
}

/// The containers as the definition has them, each made by glam and multiplied from the root down.
fn nested(skeleton: &Skeleton, pose: &[Angles], index: usize) -> Affine3A {
    let joint = &skeleton.joints()[index];
    let [yaw, pitch, roll] =
        (pose[index] + joint.rest).0.map(|degrees| (degrees % 360.0).to_radians() as f32);
    let external = Affine3A::from_translation(joint.attach) * Affine3A::from_rotation_y(yaw);
    let internal = Affine3A::from_translation(joint.pivot)
        * Affine3A::from_rotation_x(pitch)
        * Affine3A::from_rotation_z(roll)
        * Affine3A::from_translation(-joint.pivot);
    joint.parent.map_or(Affine3A::IDENTITY, |parent| nested(skeleton, pose, parent))
        * external
        * internal
}

/// Half the size of a box, its turn, and its middle. One in three is square to the axes, so that
/// edges are parallel.
fn placed_box() -> impl Strategy<Value = (Vec3, Quat, Vec3)> {
    let turn =
        prop_oneof![2 => point(3.0).prop_map(Quat::from_scaled_axis), 1 => Just(Quat::IDENTITY)];
    (prop::array::uniform3(0.02_f32..1.0).prop_map(Vec3::from), turn, point(1.2))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn four_poses_at_once_are_what_each_is_alone(
        (skeleton, pose) in posed_skeleton(),
        pivot in point(1.0),
        places in prop::array::uniform4((point(9.0), point(3.0))),
    ) {
        let mut joints = skeleton.joints().to_vec();
        joints[0].pivot = pivot;
        joints.iter_mut().step_by(2).for_each(|joint| joint.rest = Angles::ZERO);
        let skeleton = Skeleton::new(joints).unwrap();
        // Among them are axes at rest beside others that are not, and angles that are huge.
        let poses = [1.0, 0.0, -0.37, 1e11].map(|times| {
            pose.iter().map(|it| Angles::new(it.0[0] * times, it.0[1], 0.0)).collect::<Vec<_>>()
        });
        let bases = places.map(|(place, turn)| {
            Affine3A::from_rotation_translation(Quat::from_scaled_axis(turn), place)
        });
        let mut together = [(); 4].map(|()| vec![Affine3A::IDENTITY; pose.len()]);
        let mut outputs = together.each_mut().map(|own| &mut own[..]);
        skeleton.solve_four(poses.each_ref().map(|own| &own[..]), &bases, &mut outputs);
        for lane in 0..4 {
            let mut alone = vec![Affine3A::IDENTITY; pose.len()];
            skeleton.solve(&poses[lane], bases[lane], &mut alone);
            for (together, alone) in together[lane].iter().zip(alone) {
                prop_assert!(together.abs_diff_eq(alone, 1e-5), "{together} {alone}");
            }
        }
    }

    #[test]
    fn no_pose_separates_a_part_from_its_parent((skeleton, pose) in posed_skeleton()) {
        let world = solve(&skeleton, &pose);
        for (joint, world_from_part) in skeleton.joints().iter().zip(&world).skip(1) {
            let parent = world[joint.parent.unwrap()];
            let socket = parent.inverse().transform_point3(world_from_part.translation.into());
            prop_assert!(socket.abs_diff_eq(joint.attach, 1e-4));
        }
    }

    #[test]
    fn yaw_stays_level_under_any_roll(
        pose in angles(),
        yaw in -800.0..800.0,
        probe in point(1.0),
    ) {
        let joint = Joint::free(None, Vec3::ZERO);
        let height = |angles| joint.parent_from_part(angles).transform_point3(probe).y;
        prop_assert!((height(pose) - height(pose + Angles::new(yaw, 0.0, 0.0))).abs() < 1e-6);
        prop_assert_eq!(joint.parent_from_external(pose).transform_vector3(Vec3::Y), Vec3::Y);
    }

    #[test]
    fn the_flat_pass_equals_the_nested_containers(
        (skeleton, pose) in posed_skeleton(),
        pivot in point(1.0),
    ) {
        let mut joints = skeleton.joints().to_vec();
        joints[0].pivot = pivot;
        let skeleton = Skeleton::new(joints).unwrap();
        for (index, flat) in solve(&skeleton, &pose).iter().enumerate() {
            prop_assert!(flat.abs_diff_eq(nested(&skeleton, &pose, index), 1e-4));
        }
    }

    #[test]
    fn a_subtree_is_exactly_the_descendants((skeleton, _) in posed_skeleton()) {
        let joints = skeleton.joints();
        for top in 0..joints.len() {
            for other in 0..joints.len() {
                let below =
                    std::iter::successors(Some(other), |&at| joints[at].parent).any(|at| at == top);
                prop_assert_eq!(skeleton.subtree(top).contains(&other), below);
            }
        }
    }

    #[test]
    fn sines_match_the_standard_library(degrees in -2000.0..2000.0_f64) {
        let ours = sin_cos_degrees(degrees);
        let theirs = degrees.to_radians().sin_cos();
        prop_assert!((ours.0 - theirs.0).abs() < 1e-14 && (ours.1 - theirs.1).abs() < 1e-14);
    }

    #[test]
    fn boxes_overlap_when_parry_says_so(a in placed_box(), b in placed_box()) {
        let ours = |(half, turn, at): (Vec3, Quat, Vec3)| {
            Bounds { min: -half, max: half }
                .oriented(&Affine3A::from_rotation_translation(turn, at))
        };
        let parry = |grown: f32| {
            let [a, b] = [a, b].map(|(half, turn, at)| {
                let pose = Pose::from_parts(
                    Vector::from_array(at.into()),
                    Rotation::from_array(turn.into()),
                );
                (pose, Cuboid::new(Vector::from_array((half + grown).into())))
            });
            intersection_test(&a.0, &a.1, &b.0, &b.1).unwrap().intersecting
        };
        // Within a tenth of a millimetre of contact, either answer is right.
        prop_assume!(parry(1e-4) == parry(-1e-4));
        prop_assert_eq!(ours(a).overlaps(&ours(b)), parry(0.0));
        prop_assert!(!parry(0.0) || ours(a).bounds().within(ours(b).bounds(), 0.0));
    }
}

#[test]
fn quarter_turns_are_exact() {
    let turns = [0.0, 90.0, 180.0, -90.0, 720.0, 3.6e15].map(sin_cos_degrees);
    assert_eq!(turns, [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0), (0.0, 1.0)]);
}

#[test]
fn a_hinge_keeps_only_its_own_axis_within_its_limit() {
    let knee =
        Joint { limits: [None, Limit::new(0.0, 150.0), None], ..Joint::free(None, Vec3::ZERO) };
    assert_eq!(knee.clamp(Angles::new(10.0, 200.0, -10.0)), Angles::new(0.0, 150.0, 0.0));
    assert_eq!(knee.axes().collect::<Vec<_>>(), [Axis::Pitch]);
    assert_eq!(Limit::new(1.0, 0.0), None);
    assert_eq!(Limit::new(f64::NAN, 0.0), None);
}

#[test]
fn joints_out_of_order_are_refused() {
    let joints = [None, Some(0), Some(0), Some(1)].map(|parent| Joint::free(parent, Vec3::ZERO));
    assert_eq!(Skeleton::new(joints.into()), Err(SkeletonError { joint: 3 }));
}

#[test]
fn a_ray_enters_the_near_face() {
    let cube = Bounds { min: -Vec3::ONE, max: Vec3::ONE }
        .oriented(&Affine3A::from_translation(Vec3::Z * 5.0));
    assert_eq!(cube.ray_entry(Vec3::ZERO, Vec3::Z), Some(4.0));
    assert_eq!(cube.ray_entry(Vec3::ZERO, Vec3::NEG_Z), None);
    assert_eq!(cube.ray_entry(Vec3::X * 2.0, Vec3::Z), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_dragged_hand_follows_any_point_in_reach_and_never_passes_a_limit(
        way in point(1.0),
        metres in 0.25..1.0_f32,
    ) {
        let elbow = Joint {
            limits: [None, Limit::new(-150.0, 0.0), None],
            ..Joint::free(Some(1), Vec3::NEG_Y * 0.3)
        };
        let arm = Skeleton::new(vec![
            Joint::free(None, Vec3::ZERO),
            Joint::free(Some(0), Vec3::ZERO),
            elbow,
        ])
        .unwrap();
        let mut pose = [Angles::ZERO; 3];
        let hand = Vec3::NEG_Y * 0.3;
        let way = way.normalize_or(Vec3::NEG_Y);
        for step in 1..=10_u8 {
            let share = f32::from(step) / 10.0;
            arm.reach(
                &mut pose,
                &[1, 2],
                2,
                hand,
                Vec3::NEG_Y.slerp(way, share) * (0.6 + (metres - 0.6) * share),
            );
        }
        let nearest = way * metres.min(0.6);
        prop_assert!(
            solve(&arm, &pose)[2].transform_point3(hand).distance(nearest) < 0.03,
            "{:?}",
            pose
        );
        prop_assert_eq!((pose[0], arm.joints()[2].clamp(pose[2])), (Angles::ZERO, pose[2]));
    }
}
