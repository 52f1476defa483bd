//! One step off the straight path: a double click, a half-typed value, a key at the wrong moment.

use runaway_editor::Launch;
use runaway_editor::player::State;
use serde_json::{Value, json};

use crate::student::*;

const CAST: &str = "add ada = humanoid()\nadd ben = humanoid(x=1)\nadd cy = humanoid(x=2)\n";

/// With two projects in the bin, and that on show.
fn with_bin() -> Student {
    let mut student = newcomer();
    student.press("Spider").press("Untitled project").enter("Web").sees("Saved");
    student.press("File").choose("My projects…").press("Duplicate Web");
    student.press("Rename Web (copy)").enter("One").frames(12).press("Duplicate Web");
    student.frames(12).double_click(button("Delete One")).finds(button("Bin (1)"));
    student.press("Delete Web (copy)").press("Bin (2)");
    student
}

#[test]
fn a_double_click_destroys_no_more_than_a_click() {
    let curve = "add ada = humanoid()\n\nada.curve(yaw, [[0, 0], [1, 9], [2, 0], [3, 9]])\n";
    type Prepare = fn(&mut Student) -> &mut Student;
    let cases: [(&str, Prepare, &str); 3] = [
        (CAST, |student| student, "Remove ada"),
        ("wait(1)\nwait(2)\nwait(3)\n", |student| student.select("wait 2*"), "Delete"),
        (curve, |student| student.press("points: *"), "Delete this point"),
    ];
    for (program, prepare, control) in cases {
        let once = prepare(&mut student(program)).press(control).text();
        assert_ne!(once, program);
        assert_eq!(prepare(&mut student(program)).double_click(button(control)).text(), once);
    }
}

#[test]
fn erasing_asks_first_and_a_question_goes_back_to_the_list() {
    let mut student = with_bin();
    student.double_click(button("Erase One for good")).sees("*This cannot be undone.");
    student.press("Cancel").finds(button("Bin (2)")).press("Erase One for good");
    student.double_click(button("Erase for good")).finds(button("Bin (1)"));
    student.press("Bin (1)").press("Rename Web").press("Cancel").finds(dialog("My projects"));
}

#[test]
fn what_is_half_typed_is_kept_by_a_choice_or_a_shortcut() {
    let mut student = student("def f(n):\n    print(n)\n");
    student.press("parameter: n").types("size").choose("a number");
    student.assert_text("def f(size: number):\n    print(size)\n");

    let mut student = crate::student::student("wait(1)\n");
    student.press("seconds: 1 s").types("250ms").keys("Control+Enter").sees("*has finished.*");
    assert_eq!(student.assert_text("wait(0.25)\n").time(), 0.25);
    student.press("Stop").press("seconds: *").types("5 cm").keys("Control+Enter").frames(6);
    assert_eq!(
        student.finds(alert("*Did you mean 5 s?")).editor().session().player.state(),
        State::Stopped
    );
}

#[test]
fn the_pads_sign_starts_a_negative_number_or_flips_the_old_one() {
    for (keys, degrees) in [("± 1 3 5", "-135"), ("±", "45"), ("1 3 ± 5", "-135"), ("± ± 7", "7")]
    {
        let program = "add ada = humanoid()\n\nada.roll(-45)\n";
        let mut student = Student::open(Default::default(), Device::TABLET, program);
        student.press("degrees: −45°");
        for key in keys.split(' ') {
            student.press(key);
        }
        student.press("OK").assert_text(&format!("*roll({degrees})\n"));
    }
}

#[test]
fn a_variable_is_renamed_from_where_it_is_set() {
    let mut student = student("n = 1\nprint(n)\n");
    student.press("variable: n").choose("Rename n").enter("lives");
    student.assert_text("lives = 1\nprint(lives)\n");
}

#[test]
fn a_parameter_dropped_on_a_part_takes_the_characters_place() {
    let mut student =
        student("add ada = humanoid()\n\ndef f(who):\n    ada.upper_body.right_arm.roll(9)\n");
    student.press("Fold or unfold").drag(button("parameter: who"), button("who: ada…right_arm"));
    student.assert_text("*    who.upper_body.right_arm.roll(9)\n");
}

#[test]
fn a_game_keeps_its_keys_when_a_control_or_a_block_is_clicked() {
    let game = "add ada = humanoid()\n\nn = 0\n\non key(\"o\"):\n    n += 1\n";
    let mut student = student(game);
    student.select("set n*").press("Play").press("Make the timeline taller").keys("o m");
    assert_eq!(student.variable("n"), 1);
    student.press("Pause").keys("o m Delete").press("Play").select("set n*").keys("o m Delete");
    student.assert_text(game);
}

#[test]
fn escape_does_not_abandon_an_export() {
    let mut student = student("wait(600)\n");
    student.press("File").choose("Export*").press("Export").keys("Escape");
    assert!(student.sees("*still going*").editor().export().unwrap().is_working());
}

#[test]
fn a_damaged_links_warning_goes_with_the_next_project() {
    let launch = Launch { fragment: "project=AAAA".to_owned(), ..Launch::default() };
    let mut student = Student::launch(Default::default(), Device::LAPTOP, launch);
    student.finds(alert("*link*")).press("File").choose("New*").loses(alert("*link*"));
}

#[test]
fn no_words_cover_other_words() {
    let speakers = "add ada = humanoid(size=1.6)\nadd ben = humanoid(x=0.1, size=1.6)\n";
    let lines = "title(\"Act 1\")\nsimultaneous:\n    \
                 ada.say(\"a\", seconds=9)\n    ben.say(\"b\", seconds=9)\n";
    let mut student = student(&format!("{speakers}n = 1\nshow_variable(n)\n{lines}"));
    student.press("Play").frames(4);
    let places = ["Act 1", "ada says: a", "ben says: b", "n 1"]
        .map(|name| student.rect(words(name).within("Scene")));
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| !other.intersects(*place)), "{places:?}");
    }
}

#[test]
fn a_paths_graph_follows_its_character() {
    let mut student = student("add ada = humanoid()\n\nada.follow_path([[1, 1], [0, 2]])\n");
    student.press("points: *").finds(image("start: 0 m, 0 m")).keys("Tab");
    student.click(part("ada")).keys("5 Shift+ArrowRight").finds(image("start: 0.25 m, 0 m"));
}

#[test]
fn a_lessons_ring_stays_in_sight() {
    let mut lesson: Value =
        serde_json::from_slice(&read("assets/lessons/02-parts.lesson")).unwrap();
    lesson["words"] = Value::Null;
    lesson["palette"] = json!([]);
    lesson["steps"] = json!([{ "say": "Go.", "point": "command follow_path" }]);
    let mut student = newcomer();
    student.drop_files(&[("tip.lesson", lesson.to_string().as_bytes())]).frames(20);
    let palette = student.rect(region("Commands")).y_range();
    let is_in_sight =
        |student: &mut Student, query| palette.contains(student.rect(query).center().y);
    assert!(is_in_sight(&mut student, button("follow path*")), "it is scrolled to");
    student.scroll_to(&button("move forward*"), &region("Commands"));
    assert!(!is_in_sight(&mut student, button("follow path*")));
    assert!(is_in_sight(&mut student, image("The lesson points here")));
}

#[test]
fn a_double_tap_that_wanders_removes_one_character() {
    let mut student = Student::open(Default::default(), Device::TABLET, CAST);
    let bin = student.point(button("Remove ada"));
    student.touch(bin).lift().touch(bin + egui::vec2(9.0, 4.0)).lift();
    student.assert_text(CAST.split_once('\n').unwrap().1);
}
