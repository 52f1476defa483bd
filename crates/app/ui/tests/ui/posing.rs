//! Posing a character by hand.

use std::rc::Rc;

use runaway_platform::fake::Fake;
use serde_json::Value;

use crate::student::*;

fn angles(student: &Student, part: &str) -> [f64; 3] {
    student.angles(&format!("ada.upper_body.{part}"))
}

#[track_caller]
fn assert_pose(student: &Student, sample: &Value) {
    for (name, part) in sample["parts"].as_object().unwrap() {
        for (axis, degrees) in student.angles(name).into_iter().enumerate() {
            assert!((degrees - part["angles"][axis].as_f64().unwrap()).abs() < 1e-9, "{name}");
        }
    }
}

/// Her head was turned by the program, and her right hand has been pulled up.
fn posing() -> Student {
    let mut student = student("add ada = humanoid()\nada.upper_body.head.yaw(30, seconds=0.1)\n");
    let hand = student.point(image("ada on the stage").at(0.2, 0.58));
    assert!(!student.has(slider("*ring")));
    assert_eq!(angles(student.press("Pose by hand"), "head"), [30.0, 0.0, 0.0]);
    student.drag_by(hand, -25.0, -80.0);
    student
}

#[test]
fn a_hand_pulls_its_arm_and_a_joint_has_a_ring_for_each_way_that_it_turns() {
    let mut student = posing();
    assert!(angles(&student, "right_arm")[2] < -15.0);
    assert!(angles(&student, "right_arm.forearm")[1] < -15.0);
    student.click(part("ada.upper_body.right_arm.forearm"));
    assert_eq!(student.names(&slider("*ring")), ["pitch ring"]);

    student.click(part("ada.upper_body.head")).drag_by(slider("roll ring"), 150.0, 60.0);
    assert_eq!(angles(&student, "head"), [30.0, 0.0, -45.0]);
    assert_eq!(angles(student.press("Undo"), "head"), [30.0, 0.0, 0.0]);
    assert!(angles(&student, "right_arm")[2] < -15.0);
}

#[test]
fn a_pose_becomes_blocks_that_make_the_same_pose_and_poses_in_a_row_are_key_poses() {
    let mut student = posing();
    student.click(part("ada.upper_body.head")).drag_by(slider("roll ring"), 150.0, 60.0);
    let first = student.sample();
    student.press("Add to the program");
    student.assert_text(
        "\
*
simultaneous:
    ada.upper_body.head.roll_to(-45)
    ada.upper_body.right_arm*_to(*)
",
    );
    assert_eq!(student.sample()["parts"], first["parts"]);

    let second = student.drag_by(slider("roll ring"), -90.0, -25.0).sample();
    student.press("Make it a function…").enter("shrug");
    student.assert_text("*\nshrug(ada, 1)\n\ndef shrug(who: humanoid, seconds):\n*");
    student.assert_text("*who.lower_body.reset(seconds=seconds)*");

    assert_pose(student.play_to_end(), &second);
    assert_pose(student.select("shrug ada*").keys("j"), &first);
}

#[test]
fn a_starter_file_can_lock_posing() {
    let mut tutor = student("add ada = humanoid()\n");
    let (_, starter) =
        tutor.press("File").choose("Save as a starter, with posing locked").download();
    let tab = Rc::<Fake>::default();
    tab.site.borrow_mut().insert("starter.runaway".to_owned(), starter);
    let mut student = Student::launch(tab, Device::LAPTOP, opening("starter.runaway"));
    assert!(!student.has(button("Pose by hand")));
    student.keys("p").sees("Posing by hand is switched off in this project.");
}
