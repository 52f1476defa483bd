//! The lessons of format 1, as they were released, keep their meaning.

use runaway_lesson::Lesson;
use runaway_program::text;

use crate::support::{Models, files, read};

fn lessons() -> Vec<Lesson> {
    files("tests/formats/lessons-1").iter().map(|path| read(path)).collect()
}

/// A right answer that is not the solution, a wrong one, and some words of its hint.
const ANSWERS: [[&str; 3]; 10] = [
    [
        "ada.yaw(90)\nada.move(right, 0.5)\nada.move(right, 0.5, seconds=0)",
        "ada.yaw(90)",
        "1 m forward",
    ],
    [
        "repeat 3:\n  ada.upper_body.right_arm.roll(-45)",
        "ada.upper_body.left_arm.roll(135)",
        "right arm",
    ],
    [
        "ada.move(forward, 1, seconds=0.01)\nada.move(left, 1, seconds=0.01)",
        "ada.move(left, 1)\nada.move(forward, 1)",
        "past the crate",
    ],
    [
        "\
ada.upper_body.left_arm.roll_to(90, seconds=3)
on start:
  ada.upper_body.right_arm.roll(-90)",
        "simultaneous:\n  ada.upper_body.left_arm.roll(90)\nada.upper_body.right_arm.roll(-90)",
        "one after the other",
    ],
    [
        "for way in [\"forward\", \"left\", \"backward\", \"right\"]:\n  ada.move(way, 1)",
        "repeat 3:\n  ada.move(forward, 1)\n  ada.yaw(90)",
        "four sides",
    ],
    [
        "ada.move(forward, ada.distance_to(sid) - 1.2)",
        "repeat 3:\n  ada.move(forward, 1)",
        "further away",
    ],
    [
        "if sid.x - ada.x >= 2:\n  ada.say(\"Hi\")\nelse:\n  ada.yaw(180)\n  ada.move(forward, 1)",
        "ada.move(backward, 1)",
        "far away",
    ],
    [
        "\
hop(0.5)
ada.move(forward, 1)
hop(0.7)
def hop(high):
  ada.move(up, high)
  ada.move(down, high)",
        "hop()\nada.move(forward, 1)\ndef hop():\n  ada.move(up, 0.5)\n  ada.move(down, 0.5)",
        "hop again",
    ],
    [
        "\
n = 0
forever:
  wait_until(key_down(\"space\"))
  n = n + 1
  print(\"Count: \" + n)
  ada.yaw(90)",
        "score = 0\non key(\"space\"):\n  ada.yaw(90)\n  ada.say(score)\n  score += 1",
        "before she says it",
    ],
    ["ada.yaw(-180)\nada.move(backward, 2)", "ada.move(forward, 2)", "ada.yaw(180)"],
];

#[test]
fn each_tells_right_answers_from_wrong() {
    let mut models = Models::default();
    assert_eq!(lessons().len(), ANSWERS.len());
    for (lesson, [right, wrong, hint]) in lessons().iter().zip(ANSWERS) {
        assert_eq!(models.mark(lesson, right).hint(), "", "{}", lesson.title);
        assert_eq!(lesson.flaw(&models.0), None, "{}", lesson.title);
        let report = models.mark(lesson, wrong);
        assert!(!report.is_passed && report.hint().contains(hint), "{report:?}");
        assert!(!models.mark_program(lesson, &lesson.starter()).is_passed, "{}", lesson.title);
    }
}

#[test]
fn a_square_with_no_loop_still_passes() {
    let square = "ada.move(forward, 1)\nada.yaw(90)\n".repeat(4);
    assert!(Models::default().mark(&lessons()[4], &square).is_passed);
}

#[test]
fn a_program_that_cannot_be_marked_is_told_why() {
    let mut models = Models::default();
    let lesson = &lessons()[0];
    for (answer, words) in
        [("ada.fly()", "fly"), ("wait(1 / 0)", "zero"), ("repeat 1000000000:\n  n = 1", "loop")]
    {
        assert!(models.mark(lesson, answer).hint().contains(words), "{answer}");
    }
    let mut whole = |source: &str| models.mark_program(lesson, &text::parse(source).program);
    assert!(whole("add ben = humanoid()\nben.move(forward, 1)").hint().contains("ada"));
    assert!(!whole("add ada = humanoid(z=1)").is_passed, "dragging her there is not a program");
}

#[test]
fn a_faulty_lesson_says_where() {
    let first = std::fs::read_to_string(&files("tests/formats/lessons-1")[0]).unwrap();
    for (old, new, words) in [
        ("\"format\": 1", "\"format\": 3", "newer"),
        ("\"palette\"", "\"pallete\"", "line 11"),
        ("forward, 1)\"", "forward, 1\"", "solution"),
        ("[\"ada\"]", "[]", "parts"),
    ] {
        let fault = Lesson::read(&first.replace(old, new)).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
    let lesson = Lesson::read(&first.replace("[\"ada\"]", "[\"ada.tail\"]")).unwrap();
    let mut models = Models::default();
    models.load(lesson.models());
    assert!(lesson.flaw(&models.0).unwrap().contains("ada.tail"));
}
