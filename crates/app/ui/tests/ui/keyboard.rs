//! A key goes to the keyboard's owner, and to no one else.

use egui::accesskit::Role;
use egui::{Key, Modifiers};
use runaway_editor::player::State;

use crate::student::{Student, student};

const PROGRAM: &str = "add ada = humanoid()\n\nada.upper_body.left_arm.roll(45)\n";
/// Each changes the selected block, if the blocks have the keyboard.
const EDITING_KEYS: [Key; 4] = [Key::O, Key::M, Key::Backspace, Key::Delete];

#[track_caller]
fn assert_no_key_edits(student: &mut Student) {
    let before = student.text();
    for key in EDITING_KEYS {
        assert_eq!(student.key(key).text(), before, "{key:?}");
    }
}

#[test]
fn the_blocks_hear_their_keys() {
    for key in EDITING_KEYS {
        assert_ne!(student(PROGRAM).select("*roll*").key(key).text(), PROGRAM, "{key:?}");
    }
}

#[test]
fn blocks_that_the_text_hides_hear_nothing() {
    let mut student = student(PROGRAM);
    student.select("*roll*").key(Key::O).press("Text");
    assert_no_key_edits(&mut student);
    assert_eq!(student.chord(Modifiers::COMMAND, Key::Z).text(), PROGRAM);
}

#[test]
fn a_dialog_or_a_menu_keeps_keys_from_the_blocks() {
    for opener in ["Examples", "File"] {
        assert_no_key_edits(student(PROGRAM).select("*roll*").press(opener));
    }
}

#[test]
fn a_game_keeps_its_keys_when_it_ends() {
    let mut student = student(&format!("{PROGRAM}stop()\n\non key(\"o\"):\n    ada.yaw(10)\n"));
    student.select("*roll*").press("Play");
    student.wait_for("the end", |student| student.editor().session().player.state() == State::Over);
    let camera = student.editor().viewport().camera();
    assert_no_key_edits(&mut student);
    assert!(!student.key(Key::D).has(Role::Dialog, "*"));
    assert_eq!(student.key(Key::ArrowLeft).editor().viewport().camera(), camera);
    student.key(Key::Escape).key(Key::D).sees("Describe");
}

#[test]
fn the_graph_lets_undo_through_and_keeps_delete_for_its_points() {
    let curve = "add ada = humanoid()\n\nada.curve(yaw, [[0, 0], [1, 40], [2, 0]])\n";
    let mut student = student(curve);
    student.press("points: *").key(Key::Delete);
    assert!(student.text().contains("curve(yaw, [[1, 40], [2, 0]])"), "{}", student.text());
    assert_eq!(student.chord(Modifiers::COMMAND, Key::Z).text(), curve);
}
