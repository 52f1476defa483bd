//! Games can be played on any keyboard layout.

use egui::{Event, Key, Modifiers};

use crate::student::*;

/// What eframe gives for a key that types `letter`. `key` is egui's name for that letter, or else
/// for the key's `place` on a US keyboard.
fn press(letter: &str, key: Key, place: Key) -> [Event; 2] {
    [Event::Text(letter.to_owned()), key_event(key, place, true)]
}

fn key_event(key: Key, place: Key, pressed: bool) -> Event {
    let modifiers = Modifiers::NONE;
    Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers }
}

/// A game that is being played, whose `down` says which of these keys are down.
fn game(keys: &[&str]) -> Student {
    let test = |key| format!("    if key_down(\"{key}\"):\n        down = down + \"{key}\"\n");
    let tests: String = keys.iter().map(test).collect();
    let mut student = student(&format!("forever:\n    down = \"\"\n{tests}"));
    student.press("Play").frames(3);
    student
}

#[test]
fn a_key_counts_as_its_letter_and_else_as_its_place() {
    let mut student = game(&["a", "q", "w", "7", "è", "ש"]);
    for (layout, letter, key, place, heard) in [
        ("Hebrew", "'", Key::Quote, Key::W, "w"),
        ("Hebrew", "/", Key::Slash, Key::Q, "q"),
        ("Hebrew", "ש", Key::A, Key::A, "aש"),
        ("Greek", ";", Key::Semicolon, Key::Q, "q"),
        ("French", "a", Key::A, Key::Q, "a"),
        ("French", "è", Key::Num7, Key::Num7, "7è"),
        ("Italian", "È", Key::OpenBracket, Key::OpenBracket, "è"),
    ] {
        let down = student.send(press(letter, key, place)).frames(4).variable("down");
        assert_eq!(down, heard, "{letter} in {layout}");
        let down = student.send([key_event(key, place, false)]).frames(4).variable("down");
        assert_eq!(down, "", "{letter} in {layout}");
    }
}

#[test]
fn a_key_comes_up_though_shift_has_changed_its_name() {
    let mut student = game(&["1"]);
    assert_eq!(student.send(press("1", Key::Num1, Key::Num1)).frames(4).variable("down"), "1");
    student.send([key_event(Key::Exclamationmark, Key::Num1, false)]);
    assert_eq!(student.frames(4).variable("down"), "");
}

#[test]
fn a_letter_on_a_key_that_egui_has_no_name_for_is_a_tap() {
    let mut student = student("count = 0\n\non key(\"ů\"):\n    count = count + 1\n");
    student.press("Play").frames(3).send([Event::Text("ů".to_owned())]);
    assert_eq!(student.frames(4).variable("count"), 1);
}

#[test]
fn a_viewer_walks_with_w_on_a_hebrew_layout() {
    let mut student = student("add ada = humanoid()\n");
    let height = |student: &mut Student| student.rect(image("ada on the stage")).height();
    let before = height(&mut student);
    student.press("Ways to look").choose("Walk").send(press("'", Key::Quote, Key::W)).frames(10);
    student.send([key_event(Key::Quote, Key::W, false)]);
    assert!(height(&mut student) > before * 1.2);
}
