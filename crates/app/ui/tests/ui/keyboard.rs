//! A key goes to the keyboard's owner and to no one else, and the keyboard alone is enough.

use runaway_editor::player::State;

use crate::student::*;

const PROGRAM: &str = "add ada = humanoid()\n\nada.upper_body.left_arm.roll(45)\n";
/// Each changes the selected block, if the blocks have the keyboard.
const EDITING_KEYS: [&str; 4] = ["o", "m", "Backspace", "Delete"];

#[track_caller]
fn assert_no_key_edits(student: &mut Student) {
    let before = student.text();
    for key in EDITING_KEYS {
        assert_eq!(student.keys(key).text(), before, "{key}");
    }
}

#[test]
fn the_blocks_hear_their_keys() {
    for key in EDITING_KEYS {
        assert_ne!(student(PROGRAM).select("*roll*").keys(key).text(), PROGRAM, "{key}");
    }
}

#[test]
fn blocks_that_the_text_hides_hear_nothing() {
    for key in EDITING_KEYS {
        student(PROGRAM).select("*roll*").press("Text").keys(key).assert_text(PROGRAM);
    }
    let mut student = student(PROGRAM);
    student.select("*roll*").keys("o").press("Text").keys("Control+z").assert_text(PROGRAM);
}

#[test]
fn a_dialog_or_a_menu_keeps_keys_from_the_blocks() {
    for opener in ["Examples", "File"] {
        assert_no_key_edits(student(PROGRAM).select("*roll*").press(opener));
    }
}

#[test]
fn escape_closes_a_menu_before_it_leaves_full_screen() {
    let mut student = student(PROGRAM);
    student.press("Full screen").press("Ways to look").keys("Escape").loses(menu_item("*"));
    assert!(student.has(button("Leave full screen")));
    student.keys("Escape").finds(region("Program"));
}

#[test]
fn a_game_keeps_its_keys_when_it_ends() {
    let mut student = student(&format!("{PROGRAM}stop()\n\non key(\"o\"):\n    ada.yaw(10)\n"));
    student.select("*roll*").press("Play");
    student.wait_for("the end", |student| student.editor().session().player.state() == State::Over);
    let camera = student.editor().viewport().camera();
    assert_no_key_edits(&mut student);
    assert!(!student.keys("d").has(dialog("*")));
    assert_eq!(student.keys("ArrowLeft").editor().viewport().camera(), camera);
    student.keys("Escape d").finds(dialog("*"));
}

#[test]
fn the_graph_lets_undo_through_and_keeps_delete_for_its_points() {
    let curve = "add ada = humanoid()\n\nada.curve(yaw, [[0, 0], [1, 40], [2, 0]])\n";
    let mut student = student(curve);
    student.press("points: *").keys("Delete").assert_text("*curve(yaw, [[1, 40], [2, 0]])*");
    student.keys("Control+z").assert_text(curve);
}

#[track_caller]
fn tab_to(student: &mut Student, name: &str) {
    for _ in 0..40 {
        if student.focused().as_deref() == Some(name) {
            return;
        }
        assert!(
            student.keys("Tab").focused().is_some_and(|name| !name.is_empty()),
            "every stop has a name"
        );
    }
    panic!("Tab never reached {name}");
}

#[test]
fn lesson_one_is_finished_by_keyboard_alone() {
    let mut student = newcomer();
    tab_to(student.keys("3"), "Start lesson 1");
    student.keys("Enter");
    student.wait_for("the command", |student| {
        student.focused().as_deref() == Some("move forward 1 m")
    });
    student.keys("Enter Control+Enter").sees("*You did it!*");
    tab_to(&mut student, "Next lesson");
    student.keys("Enter").sees("Move one part · Step 1 of 3");
}
