use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use runaway_model::Name;
use runaway_motion::{Bvh, Matching, ROLES, can_perform, function_name, perform};
use runaway_runtime::Run;

use crate::capture::{LEG_METRES, PLAIN, capture, still};
use crate::{assert_near, built_in, library_of, print, reading, start};

/// The text of the function, and a run in which `ada` performs it.
fn performed(bvh: &Bvh, placing: &str) -> (String, Run) {
    let library = library_of("humanoid", built_in("humanoid"));
    let model = library.get(&Name::new("humanoid")).unwrap();
    let function =
        print(vec![perform(bvh, &Matching::guess(bvh), Name::new("act"), model, &model.name)]);
    let run = start(&format!("add ada = humanoid({placing})\nact(ada)\n{function}"), &library);
    (function, run)
}

fn marching(joint: &str, time: f32) -> [f32; 6] {
    let swing = (TAU * time).sin();
    match joint {
        "Hips" => [0.0, 0.0, 0.0, 0.0, 0.0, 25.0 * time],
        "LeftArm" => [0.0, 0.0, 0.0, -70.0 + 50.0 * time, 0.0, -20.0 * swing],
        "RightArm" => [0.0, 0.0, 0.0, 60.0, 0.0, 30.0 * swing],
        "LeftForeArm" => [0.0, 0.0, 0.0, 0.0, 0.0, -50.0 + 30.0 * swing],
        "LeftUpLeg" => [0.0, 0.0, 0.0, 0.0, -20.0 + 35.0 * swing, 0.0],
        "LeftLeg" => [0.0, 0.0, 0.0, 0.0, 40.0 - 35.0 * swing, 0.0],
        _ => [0.0; 6],
    }
}

#[test]
fn each_bone_points_as_the_files_does_in_any_units() {
    for units_a_metre in [1.0, 100.0] {
        let bvh = capture(&PLAIN, units_a_metre, marching);
        let joints = Matching::guess(&bvh).0.map(Option::unwrap);
        let (_, mut run) = performed(&bvh, "");
        for frame in (0..=30_u8).step_by(3) {
            let time = f32::from(frame) / 30.0;
            let pose = bvh.pose(Some(frame.into()));
            let theirs = joints.map(|joint| pose[joint].at);
            let ours =
                ROLES.map(|role| reading(&mut run, time, &format!("ada.{role}"), "position"));
            // The top and the middle joint of each limb.
            for role in [2, 3, 5, 6, 8, 9, 11, 12] {
                let bone = |points: [Vec3; 14]| points[role + 1] - points[role];
                let degrees = bone(ours).angle_between(bone(theirs)).to_degrees();
                assert!(degrees < 4.0, "{} is {degrees}° out at {time} s", ROLES[role]);
            }
        }
    }
}

#[test]
fn travel_is_in_leg_lengths_from_where_the_character_stands_and_faces() {
    let bvh = capture(&PLAIN, 100.0, |joint, time| match joint {
        // Far from the origin, facing −X, and going two leg lengths that way.
        "Hips" => [9.0 - 2.0 * LEG_METRES * time, 0.85, 9.0, 0.0, 0.0, -90.0],
        _ => [0.0; 6],
    });
    let (_, mut run) = performed(&bvh, "z=3, yaw=90");
    let hip = reading(&mut run, 0.0, "ada.lower_body.left_leg", "position");
    let ankle = reading(&mut run, 0.0, "ada.lower_body.left_leg.shin.foot", "position");
    assert_near(
        reading(&mut run, 9.0, "ada", "position"),
        vec3(2.0 * (hip.y - ankle.y), 0.0, 3.0),
        0.01,
    );
    assert_eq!(run.now().seconds(), 1.0);
}

#[test]
fn a_whole_turn_is_not_unwound() {
    let bvh = capture(&PLAIN, 1.0, |joint, time| match joint {
        "Hips" => [0.0, 0.0, 0.0, 0.0, 0.0, 450.0 * time],
        _ => [0.0; 6],
    });
    let (_, mut run) = performed(&bvh, "");
    assert_near(reading(&mut run, 1.0, "ada", "angles"), vec3(450.0, 0.0, 0.0), 1.5);
}

#[test]
fn a_knee_is_not_bent_past_its_limit() {
    let bvh = capture(&PLAIN, 1.0, |joint, time| match joint {
        "LeftLeg" => [0.0, 0.0, 0.0, 0.0, 175.0 * time, 0.0],
        _ => [0.0; 6],
    });
    let (function, mut run) = performed(&bvh, "");
    let curve = function.lines().find(|line| line.contains("left_leg.shin.curve(pitch")).unwrap();
    let most = reading(&mut run, 1.0, "ada.lower_body.left_leg.shin", "angles").y;
    assert!((120.0..170.0).contains(&most), "{most}");
    assert!(curve.contains(&format!("[1, {most}]]")), "{curve}");
}

#[test]
fn a_held_pose_has_two_points_for_each_joint_that_is_not_at_rest() {
    let (function, _) = performed(&capture(&PLAIN, 1.0, still), "");
    let curves: Vec<_> =
        function.lines().map(str::trim).filter(|line| line.contains(".curve(")).collect();
    let wanted = [
        "who.upper_body.left_arm.curve(roll, [[0, 90], [1, 90]], kind=catmull_rom)",
        "who.upper_body.right_arm.curve(roll, [[0, -90], [1, -90]], kind=catmull_rom)",
    ];
    assert_eq!(curves, wanted);
}

#[test]
fn one_frame_of_one_joint_still_takes_its_time() {
    let text = "HIERARCHY ROOT a { CHANNELS 1 Xrotation } MOTION Frames: 1 Frame Time: 0.25\n0";
    let (_, mut run) = performed(&Bvh::parse(text.as_bytes()).unwrap(), "");
    assert_near(reading(&mut run, 9.0, "ada", "position"), Vec3::ZERO, 0.01);
    assert_eq!(run.now().seconds(), 0.25);
}

#[test]
fn only_a_model_with_the_humanoids_parts_can_perform() {
    for (name, can) in [("humanoid", true), ("spider", false)] {
        let library = library_of(name, built_in(name));
        assert_eq!(can_perform(library.get(&Name::new(name)).unwrap()), can);
    }
}

#[test]
fn a_functions_name_can_be_typed_and_hides_nothing() {
    let name = |title: &str| function_name(title, |name| *name == Name::new("walk")).to_string();
    let titles = ["Happy Dance!", "Walk", "wait", "if", "?!"];
    assert_eq!(titles.map(name), ["happy_dance", "walk_2", "wait_2", "if_2", "animation"]);
}
