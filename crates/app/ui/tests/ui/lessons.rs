//! Lessons, and the gallery of examples.

use glam::DVec3;
use runaway_platform::fake::root;
use serde_json::{Value, json};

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
    student.press("Lessons").finds(button("1.1 Your first move (done)"));
    assert_pointed_at(student.press("1.2 Move one part"), row("ada.upper_body"));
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
fn a_failure_opens_the_trial_that_went_wrong_at_the_moment_that_it_did() {
    let mut student = visitor(Device::LAPTOP, "tests/formats/lessons-1/07-if.lesson");
    student.press("Next").press("Next").press("move forward 1 m").press("Check");
    student.sees("Not yet. Sid is close.*").press("Show me where");
    student.wait_for("the moment", |student| student.time() > 0.0);
    // She should have stepped back, so she left the goal as soon as she had gone 15 cm forward.
    assert!((0.14..0.2).contains(&(student.position("ada").x + 0.5)));

    student.press("Stop").press("direction: forward").choose("backward");
    let program = student.text();
    student.press("Check").sees("Not yet. I tried your program with Sid far away.*");
    student.press("Show me where").wait_for("the trial", |it| it.position("sid").x == 4.0);
    assert_eq!(student.text(), program, "the project's own scene is left as it was");
    student.press("Stop").wait_for("the scene", |student| student.position("sid").x == 1.0);
}

#[test]
fn a_program_that_is_mended_while_its_failure_is_on_show_is_marked_when_it_ends() {
    let mut student = visitor(Device::LAPTOP, "assets/lessons/01-first-move.lesson");
    student.press("move forward 1 m").press("metres: 1 m").enter("2").press("Check");
    student.press("Show me where").wait_for("the moment", |student| student.time() > 0.0);
    student.press("metres: 2 m").enter("1").press("Play").sees("You did it!");
}

#[test]
fn text_that_does_not_read_is_not_passed_for_the_blocks_that_it_left() {
    let mut student = visitor(Device::LAPTOP, "assets/lessons/01-first-move.lesson");
    student.press("move forward 1 m").press("Text").click(field("Program text"));
    student.keys("Control+End").types("ada.yaw((").press("Check").frames(20);
    assert!(!student.has(words("You did it!")));
}

#[test]
fn a_ring_on_a_part_is_scrolled_into_view_at_each_row_on_the_way() {
    let mut student = visitor(Device::CHROMEBOOK, "assets/lessons/02-parts.lesson");
    student.click(part("ada.upper_body")).frames(30);
    let list = student.rect(region("Character Model Tree"));
    assert!(list.contains_rect(student.rect(row("ada.upper_body.right_arm")).shrink(4.0)));
}

#[test]
fn a_rubric_gives_points_and_work_is_handed_in_with_its_students_name() {
    let lesson = json!({
        "format": 2, "title": "Dance", "open": true, "pass": 2,
        "starter": ["add ada = humanoid()"], "solution": ["ada.yaw(90)"],
        "steps": [{"say": "Make a dance."}],
        "checks": [
            {"kind": "moves", "title": "Movement", "points": 2, "hint": "Move."},
            {"kind": "says", "least": 1, "title": "Words", "hint": "Say something."},
        ],
    });
    let mut student = newcomer();
    student.drop_files(&[("dance.lesson", lesson.to_string().as_bytes())]);
    student.press("Check").sees("Not yet. Points: 0 of 3. Move.");
    student
        .press("yaw 90°, turn left")
        .press("Check")
        .sees("You did it! Points: 2 of 3.")
        .press("Rubric");
    student.sees("Movement (2 points) (done)").sees("Words (1 point)").sees("Points: 2 of 3.");

    student
        .keys("Escape")
        .press("move forward 1 m")
        .loses(words("You did it!*"))
        .finds(button("Check"));
    student.press("Hand in as a file*").press("Save to a file");
    student.finds(alert("Type your name*")).frames(40).enter("Zoë / K");
    let (name, bytes) = student.download();
    assert_eq!(name, "Zoë K - Dance.runaway");
    assert_eq!(serde_json::from_slice::<Value>(&bytes).unwrap()["student"], "Zoë / K");
    assert_eq!(student.editor().session().workspace.document().student, None);
}

#[test]
fn a_lessons_rail_has_only_the_tabs_that_it_needs() {
    let mut student = visitor(Device::LAPTOP, "assets/lessons/09-variables.lesson");
    assert_eq!(student.names(&tab("*")), ["Move", "Looks", "Events", "Data"]);
    student.keys("f").types("forever").sees("This lesson offers only a few blocks*");
    assert_eq!(student.press("Leave the lesson").names(&tab("*")).len(), 10);
}

/// A lesson of one step, which has the whole palette.
fn pointing_at(point: &str, device: Device) -> Student {
    let mut lesson: Value =
        serde_json::from_slice(&read("assets/lessons/09-variables.lesson")).unwrap();
    lesson["words"] = Value::Null;
    lesson["palette"] = json!([]);
    lesson["steps"] = json!([{ "say": "Look here.", "point": point }]);
    let mut student = Student::open(Default::default(), device, "");
    student.drop_files(&[("point.lesson", lesson.to_string().as_bytes())]).frames(20);
    student
}

#[test]
fn every_point_that_version_one_had_rings_its_control() {
    let drawer = [
        ("control", "Control"),
        ("events", "Events"),
        ("sensing", "Sense"),
        ("maths", "Maths"),
        ("variables", "Data"),
        ("lists", "Data"),
        ("functions", "Mine"),
        ("looks", "Looks"),
        ("sound", "Sound"),
        ("scene", "World"),
    ];
    let others = [
        ("command move", command("move forward*")),
        ("command say", command("say*")),
        ("command walk", command("walk*")),
        ("command play_note", command("play note*")),
        ("block repeat", button("repeat")),
        ("block forever", command("forever")),
        ("block key", command("on key*")),
        ("block set", command("set score*")),
        ("part ada.lower_body", part("ada.lower_body")),
        ("play", button("Play")),
        ("text", button("Both")),
        ("stage", image("Stage")),
        ("program", region("Program")),
        ("timeline", region("Playing")),
        ("monitor", region("Traversal Monitor")),
    ];
    let tabs = drawer.map(|(old, new)| (format!("more {old}"), tab(new)));
    let others = others.map(|(point, control)| (point.to_owned(), control));
    for (point, control) in tabs.into_iter().chain(others) {
        let mut student = pointing_at(&point, Device::CHROMEBOOK);
        let ring = student.rect(image("The lesson points here")).center();
        // The ring is named at the middle of its left side.
        let miss = (student.rect(control).left_center() - ring).abs();
        assert!(miss.x < 14.0 && miss.y < 20.0, "{point} is {miss} away");
    }
}

#[test]
fn a_ring_shows_the_way_to_a_control_that_is_out_of_sight() {
    let mut student = pointing_at("command say", Device::LAPTOP);
    assert_pointed_at(student.turn_to("Maths"), tab("Looks"));
    assert_pointed_at(student.press("Scene room"), button("Code room"));

    let mut student = pointing_at("block repeat", Device::PHONE);
    assert_pointed_at(&mut student, command("repeat*"));
    assert_pointed_at(student.tap(button("Parts")), button("Commands"));
    assert_pointed_at(&mut pointing_at("timeline", Device::PHONE), button("Play room"));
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
