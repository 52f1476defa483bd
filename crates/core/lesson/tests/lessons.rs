//! Each lesson passes its own solution and a different one, and gives a wrong one the hint that it
//! needs.
#![cfg(test)]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use runaway_lesson::{Lesson, Point, Until, word};
use runaway_model::Library;
use runaway_program::{Statement, text};

fn assets(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../assets")
        .join(folder)
        .read_dir()
        .unwrap();
    entries.map(|entry| entry.unwrap().path()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn library() -> Library {
    let mut library = Library::default();
    for model in ["humanoid", "spider", "box"] {
        let file = |path: PathBuf| {
            (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read(&path).unwrap())
        };
        library.supply(
            model.into(),
            Ok(assets(&format!("models/{model}")).into_iter().map(file).collect()),
        );
        library.load(&model.into());
    }
    library
}

fn sources() -> Vec<String> {
    assets("lessons").into_iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn lessons() -> Vec<Lesson> {
    sources().iter().map(|json| Lesson::read(json).unwrap()).collect()
}

fn mark(lesson: &Lesson, answer: &str, library: &Library) -> Result<(), String> {
    let mut program = lesson.starter();
    program.blocks.retain(|block| matches!(block.statement(), Statement::Add { .. }));
    let parsed = text::parse(&format!("{}\n{answer}", text::print(&program)));
    assert_eq!(parsed.errors, []);
    lesson.mark(&parsed.program, library)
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
fn each_lesson_tells_right_answers_from_wrong() {
    let library = library();
    let lessons = lessons();
    assert_eq!(lessons.len(), ANSWERS.len());
    for (lesson, [right, wrong, hint]) in lessons.iter().zip(ANSWERS) {
        assert_eq!(
            (lesson.flaw(&library), mark(lesson, right, &library)),
            (None, Ok(())),
            "{}",
            lesson.title
        );
        let verdict = mark(lesson, wrong, &library);
        assert!(
            verdict.as_ref().is_err_and(|given| given.contains(hint)),
            "{}: {verdict:?}",
            lesson.title
        );
        assert!(
            lesson.mark(&lesson.starter(), &library).is_err(),
            "{} is done before it begins",
            lesson.title
        );
    }
}

#[test]
fn each_lesson_offers_the_blocks_that_its_steps_ask_for() {
    for lesson in lessons() {
        for step in &lesson.steps {
            let added =
                if let Some(Until::Added(kind)) = &step.until { Some(kind.as_str()) } else { None };
            let pointed = match &step.point {
                Some(Point::Command(word) | Point::Block(word)) => Some(word.as_str()),
                _ => None,
            };
            assert!(
                added
                    .into_iter()
                    .chain(pointed)
                    .all(|kind| lesson.palette.iter().any(|own| own == kind)),
                "{}",
                step.say
            );
        }
    }
    assert_eq!(word(text::parse("on key(\"a\"):\n  pass").program.blocks[0].statement()), "key");
}

#[test]
fn a_program_that_cannot_be_marked_is_told_why() {
    let library = library();
    let lesson = &lessons()[0];
    for (answer, words) in
        [("ada.fly()", "fly"), ("wait(1 / 0)", "zero"), ("repeat 1000000000:\n  n = 1", "loop")]
    {
        assert!(mark(lesson, answer, &library).unwrap_err().contains(words), "{answer}");
    }
    let whole = |source: &str| lesson.mark(&text::parse(source).program, &library);
    assert!(whole("add ben = humanoid()\nben.move(forward, 1)").unwrap_err().contains("ada"));
    assert!(whole("add ada = humanoid(z=1)").is_err(), "dragging her there is not a program");
}

#[test]
fn a_faulty_lesson_says_where() {
    let first = &sources()[0];
    for (old, new, words) in [
        ("\"format\": 1", "\"format\": 2", "newer"),
        ("\"palette\"", "\"pallete\"", "line 11"),
        ("forward, 1)\"", "forward, 1\"", "solution"),
        ("[\"ada\"]", "[]", "parts"),
    ] {
        let fault = Lesson::read(&first.replace(old, new)).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
    let flaw =
        Lesson::read(&first.replace("[\"ada\"]", "[\"ada.tail\"]")).unwrap().flaw(&library());
    assert!(flaw.unwrap().contains("ada.tail"));
}

#[test]
fn every_language_has_every_text_of_every_lesson() {
    let keys =
        |mut lesson: Lesson| lesson.texts().into_iter().map(|(key, _)| key).collect::<Vec<_>>();
    let wanted: BTreeSet<_> = lessons().into_iter().flat_map(keys).collect();
    for path in assets("words").into_iter().filter(|path| !path.ends_with("en.ftl")) {
        let catalogue = std::fs::read_to_string(&path).unwrap();
        let had = catalogue
            .lines()
            .filter(|line| line.starts_with("course-"))
            .filter_map(|line| line.split(' ').next());
        let had: BTreeSet<_> = had.map(str::to_owned).collect();
        assert_eq!(wanted.symmetric_difference(&had).collect::<Vec<_>>(), [""; 0], "{path:?}");
    }
}
