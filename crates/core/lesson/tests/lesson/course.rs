//! Each built-in lesson passes its solution and a different right answer, and gives a wrong answer
//! and a cheat the hints that they need.
//!
//! The answers to `assets/lessons/NAME.lesson` are in `tests/course/NAME.answers`. Each starts with a
//! line: `## right`, or `## wrong N` or `## cheat N`, where N is the check whose hint it must get.
//! A project can be passed without full marks, so `## loses N` is a cheat that misses only check N.

use std::collections::BTreeSet;

use runaway_lesson::{Lesson, Point, Until};
use runaway_program::text;

use crate::support::{Models, files, read, root};

fn lessons() -> Vec<Lesson> {
    files("assets/lessons").iter().map(|path| read(path)).collect()
}

#[test]
fn each_lesson_tells_right_answers_from_wrong_ones_and_from_cheats() {
    let mut models = Models::default();
    for path in files("assets/lessons") {
        let lesson = read(&path);
        let name = path.with_extension("answers");
        let answers = root().join("tests/course").join(name.file_name().unwrap());
        let answers = std::fs::read_to_string(answers).unwrap();
        let solution = models.mark_program(&lesson, &lesson.solution());
        assert_eq!(solution.hint(), "", "the solution of {path:?}");
        assert!(!models.mark_program(&lesson, &lesson.starter()).is_passed, "{path:?}");

        let mut kinds = BTreeSet::new();
        for section in format!("\n{answers}").split("\n## ").skip(1) {
            let (heading, answer) = section.split_once('\n').unwrap();
            let (kind, check) = heading.split_once(' ').unwrap_or((heading, ""));
            let report = models.mark(&lesson, answer);
            if kind == "loses" {
                let checks = (1..).zip(&report.misses);
                let missed = checks.filter_map(|(number, miss)| miss.as_ref().map(|_| number));
                assert_eq!(Vec::from_iter(missed), [check.parse::<usize>().unwrap()], "{path:?}");
                continue;
            }
            assert_eq!(report.is_passed, kind == "right", "{path:?}, {heading}: {}", report.hint());
            if kind == "right" {
                let printed = |source: &str| text::print(&text::parse(source).program);
                assert_ne!(printed(answer), printed(&lesson.solution.join("\n")), "{path:?}");
            } else {
                let wanted = &lesson.checks[check.parse::<usize>().unwrap() - 1].hint;
                assert!(report.hint().ends_with(wanted), "{path:?}, {heading}: {}", report.hint());
            }
            kinds.insert(kind.to_owned());
        }
        assert_eq!(Vec::from_iter(kinds), ["cheat", "right", "wrong"], "{path:?}");
    }
}

#[test]
fn there_are_six_units_and_each_ends_in_a_project_with_a_rubric() {
    let mut lessons = lessons();
    lessons.sort_by(|a, b| a.number.cmp(&b.number));
    let unit = |lesson: &Lesson| lesson.number.as_ref().unwrap()[..1].to_owned();
    let units: Vec<_> = lessons.chunk_by(|a, b| unit(a) == unit(b)).collect();
    assert!(units.len() == 6 && lessons.len() >= 30);
    for (number, lessons) in (1..).zip(units) {
        for (place, lesson) in (1..).zip(lessons) {
            assert_eq!(lesson.number, Some(format!("{number}.{place}")));
            assert_eq!(lesson.open && lesson.pass.is_some(), place == lessons.len());
            assert!(lesson.checks.iter().all(|check| !check.title.is_empty()), "{}", lesson.title);
        }
    }
}

#[test]
fn the_first_ten_files_are_still_the_lessons_that_were_released() {
    for old in files("tests/formats/lessons-1") {
        let new = root().join("assets/lessons").join(old.file_name().unwrap());
        assert_eq!(read(&old).id(), read(&new).id());
    }
}

#[test]
fn each_lesson_offers_the_blocks_that_its_steps_ask_for() {
    for lesson in lessons().iter().filter(|lesson| !lesson.palette.is_empty()) {
        for step in &lesson.steps {
            let added = if let Some(Until::Added(word)) = &step.until { Some(word) } else { None };
            let pointed = match &step.point {
                Some(Point::Command(word) | Point::Block(word)) => Some(word),
                _ => None,
            };
            // A student's own functions are offered with `def`, and a pose is kept as a block.
            let poses = lesson.steps.iter().any(|step| step.point == Some(Point::Pose));
            let is_offered = |word: &String| {
                lesson.palette.contains(word)
                    || poses && word == "simultaneous"
                    || lesson.solution.iter().any(|it| it.starts_with(&format!("def {word}(")))
            };
            assert!(added.into_iter().chain(pointed).all(is_offered), "{}", step.say);
        }
    }
}

#[test]
fn every_language_has_every_text_of_every_lesson() {
    let keys =
        |mut lesson: Lesson| lesson.texts().into_iter().map(|(key, _)| key).collect::<Vec<_>>();
    let wanted: BTreeSet<_> = lessons().into_iter().flat_map(keys).collect();
    for path in files("assets/words").into_iter().filter(|path| !path.ends_with("en.ftl")) {
        let catalogue = std::fs::read_to_string(&path).unwrap();
        let had = catalogue
            .lines()
            .filter(|line| line.starts_with("course-"))
            .filter_map(|line| line.split(' ').next());
        let had: BTreeSet<_> = had.map(str::to_owned).collect();
        assert_eq!(wanted.symmetric_difference(&had).collect::<Vec<_>>(), [""; 0], "{path:?}");
    }
}
