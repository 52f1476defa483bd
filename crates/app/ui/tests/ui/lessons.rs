//! Lessons, and the gallery of examples.

use glam::DVec3;
use runaway_platform::fake::root;
use serde_json::Value;

use crate::student::*;

#[track_caller]
fn assert_pointed_at(student: &mut Student, target: Query) {
    let edge = student.rect(target).left_center();
    // The ring swells and shrinks about its middle.
    student.wait_for("the lesson's ring", |student| {
        let rings = student.all(&image("The lesson points here"));
        let mut misses = rings.iter().map(|ring| (ring.rect().center() - edge).abs());
        misses.any(|miss| miss.x < 8.0 && miss.y < 2.0)
    });
}

#[test]
fn a_first_visit_finishes_lesson_one_in_three_presses_and_that_is_remembered() {
    let mut student = newcomer();
    assert_pointed_at(student.press("Start lesson 1"), button("move forward 1 m"));
    let mut offered = student.names(&command("*"));
    // The rest are the character's own buttons.
    offered.retain(|name| !name.ends_with(" ada"));
    assert_eq!(offered, ["move forward 1 m", "yaw 90°, turn left", "yaw −90°, turn right"]);
    assert!(!student.has(button("repeat")));
    student.finds(image("A ghost of the move"));
    assert_pointed_at(student.press("move forward 1 m"), button("Play"));
    assert_eq!(student.press("Play").sees("*You did it!*").position("ada"), DVec3::Z);

    student.reload().sees("Your first move · Step 2 of 2");
    student.press("Lessons").finds(button("1. Your first move (done)"));
    assert_pointed_at(student.press("2. Move one part"), row("ada.upper_body"));
}

#[test]
fn a_tutors_own_lesson_opens_by_dropping_it_gives_hints_and_gives_every_block_back() {
    let mut lesson: Value =
        serde_json::from_slice(&read("assets/lessons/01-first-move.lesson")).unwrap();
    lesson.as_object_mut().unwrap().remove("words");
    lesson["title"] = "<b>Mine</b>".into();
    let mut student = newcomer();
    student.drop_files(&[("broken.lesson", b"{\n\"title\": mine}")]).sees("*mistake on line 2*");
    student.drop_files(&[("mine.lesson", lesson.to_string().as_bytes())]);
    student.sees("<b>Mine</b> · Step 1 of 2").press("yaw 90°, turn left").press("Hint");
    student.sees(&format!("*{}*", lesson["hints"][0].as_str().unwrap()));
    student.press("Next").press("Play");
    student.sees(&format!("Not yet. {}", lesson["checks"][0]["hint"].as_str().unwrap()));
    student.press("Leave the lesson").finds(button("repeat")).assert_text("*ada.yaw(90)*");
}

#[test]
fn a_lessons_drawer_has_only_the_tabs_that_it_needs() {
    let mut student = visitor(Device::LAPTOP, "assets/lessons/09-variables.lesson");
    student.press("More").finds(button("Events"));
    let has = |tab| student.has(button(tab).within("Animator Tree"));
    assert_eq!(["Events", "Sensing", "Variables", "Lists"].map(has), [true, false, true, false]);
}

#[test]
fn every_example_has_a_picture_and_opens_from_the_gallery() {
    for example in root().join("assets/examples").read_dir().unwrap() {
        let name = example.unwrap().file_name();
        let picture = root().join("assets/pictures").join(name).with_extension("jpg");
        assert!(picture.is_file(), "{picture:?}");
    }
    let mut student = newcomer();
    student.press("Examples").press("Karate kick");
    student.wait_for("the example", |student| student.text().contains("humanoid"));
}
