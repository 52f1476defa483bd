use runaway_motion::Matching;

use crate::capture::{Naming, PLAIN, capture, still};

#[test]
fn the_usual_ways_of_naming_joints_are_recognised() {
    for (sides, joints) in [
        (PLAIN.sides, PLAIN.joints),
        (["rig:Left", "rig:Right"], PLAIN.joints),
        (["Left", "Right"], ["*Shoulder", "*Elbow", "*Wrist", "*Hip", "*Knee", "*Ankle"]),
        (["l", "r"], ["*Shldr", "*ForeArm", "*Hand", "*Thigh", "*Shin", "*Foot"]),
        (["l", "r"], ["*humerus", "*radius", "*wrist", "*femur", "*tibia", "*foot"]),
        ([".L", ".R"], ["upper_arm*", "forearm*", "hand*", "thigh*", "shin*", "foot*"]),
        (["_l", "_r"], ["upperarm*", "lowerarm*", "hand*", "thigh*", "calf*", "foot*"]),
    ] {
        let naming = Naming { sides, joints };
        let bvh = capture(&naming, 1.0, still);
        let matching = Matching::guess(&bvh);
        let names = matching.0.map(|joint| joint.map_or("", |joint| &bvh.joints[joint].name));
        let left = naming.on_side(0);
        let right = naming.on_side(1);
        assert_eq!(names[..2], ["Hips", "Head"]);
        assert_eq!(names[2..], [&left[..3], &right[..3], &left[3..], &right[3..]].concat());
        assert!(matching.has_limbs() && matching.left_out(&bvh).is_empty());
    }
}

#[test]
fn names_that_mean_nothing_match_no_limbs() {
    let naming = Naming { sides: ["1", "2"], joints: ["a*", "b*", "c*", "d*", "e*", "f*"] };
    let bvh = capture(&naming, 1.0, still);
    let matching = Matching::guess(&bvh);
    assert!(!matching.has_limbs());
    let [note] = &matching.left_out(&bvh)[..] else { panic!("not one note") };
    assert!(note.contains("stay at rest: left_arm, left_arm.forearm,"), "{note}");
}

#[test]
fn motion_that_cannot_be_shown_is_named() {
    let bvh = capture(&PLAIN, 1.0, |joint, time| match joint {
        "Jaw" => [0.0, 0.0, 0.0, 0.0, 20.0 * time, 0.0],
        "Hips" | "LeftHand" => [0.1 * time, 0.0, 0.0, 0.0, 20.0 * time, 0.0],
        _ => [0.0; 6],
    });
    let wanted = [
        "These joints move, but are left out: Jaw.",
        "These joints also slide, and only their turning is kept: LeftHand.",
    ];
    assert_eq!(Matching::guess(&bvh).left_out(&bvh), wanted);
}

#[test]
fn a_performer_who_is_upside_down_throughout_is_remarked_on() {
    let is_remarked = |roll: fn(f32) -> f32| {
        let bvh = capture(&PLAIN, 1.0, |joint, time| {
            [0.0, 0.0, 0.0, if joint == "Hips" { roll(time) } else { 0.0 }, 0.0, 0.0]
        });
        Matching::guess(&bvh).left_out(&bvh).concat().contains("upside down")
    };
    assert!(is_remarked(|_| 180.0));
    assert!(!is_remarked(|time| 360.0 * time), "a cartwheel");
}
