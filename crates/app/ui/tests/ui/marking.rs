//! Marking a pile of work in the page.

use runaway_codecs::{File, Reply, Request};
use runaway_project::{Document, file, link};

use crate::student::*;

const SQUARE: &str = "repeat 4:\n    ada.move(forward, 1)\n    ada.yaw(90)\n";

fn answer(lesson: &str, student: &str, script: &str) -> Document {
    Document {
        lesson: String::from_utf8(read(&format!("assets/lessons/{lesson}.lesson"))).ok(),
        student: Some(student.to_owned()),
        ..Document::from_text("Work", &format!("add ada = humanoid()\n{script}"))
    }
}

fn hand_in(student: &str, script: &str) -> Vec<u8> {
    file::write(&answer("05-repeat", student, script)).into()
}

fn tutor() -> Student {
    let mut tutor = student("add rex = dog()\n");
    tutor.press("yaw 90°, turn left").press("File").choose("Mark work…").sees("Drop a folder*");
    tutor
}

#[test]
fn a_folder_is_marked_by_student_and_check_and_a_cell_opens_its_moment() {
    let mut tutor = tutor();
    let astray = file::write(&answer("01-first-move", "Fay", ""));
    tutor.drop_files(&[
        ("7b/a.runaway", &hand_in("Ann", SQUARE)),
        ("7b/b.runaway", &hand_in("=Bo", &SQUARE.replace("90", "-90"))),
        ("7b/c.runaway.txt", &hand_in("Cy", &SQUARE.replace("90", "-90"))),
        ("7b/d.runaway", &hand_in("Di", "n = 0\nwhile n < 1:\n    m = n\n    m += 1\n")),
        ("7b/Ed.runaway", b"{\"format\": 1, \"prog"),
        ("7b/f.runaway", astray.as_bytes()),
        ("7b/notes.txt", b"Bring the register."),
        ("7b/.DS_Store", b"\0"),
    ]);
    tutor.sees("1 of 6 passed.").loses(words("Marked * of *")).sees("Not marked: 7b/notes.txt");
    tutor.sees("2 × *: Ada should reach each corner*").sees("1 × Does not run: *too busy*");
    tutor.sees("Cannot be read").sees("Another lesson").finds(button("Lesson: Do it again"));

    let csv = String::from_utf8(tutor.press("Save the marks*").download().1).unwrap();
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows.len(), 7);
    assert!(rows[1].starts_with(r#""'=Bo","7b/b.runaway","Not yet","#), "{csv}");
    assert!(rows[2].starts_with(r#""Ann","7b/a.runaway","Passed","3","3","1","1","1""#), "{csv}");

    tutor.press("Cy, *: missed at 2.* s").sees("Cy: Ada should reach each corner*");
    tutor.wait_for("the moment", |tutor| tutor.time() > 2.0).assert_text("*yaw(-90)*");
    assert!((-0.2..-0.14).contains(&tutor.position("ada").x), "just after the wrong turn");
    tutor.press("Back to the marks").press("Open: Ann").assert_text("*yaw(90)*");
    tutor.frames(40).press("Back to my project").assert_text("add rex = dog()*rex.yaw(90)*");
}

#[test]
fn a_zip_and_links_are_marked_against_the_sites_lesson_whatever_a_student_has_done_to_theirs() {
    let mut cheat = answer("05-repeat", "Cheat", "ada.move(forward, 1)\n");
    cheat.lesson = cheat.lesson.map(|it| it.replace("repeat 4:", "repeat 1:"));
    let files = vec![File { path: "x/cheat.runaway".into(), bytes: file::write(&cheat).into() }];
    let Ok(Reply::Bytes(zip)) = runaway_codecs::linked()(&Request::Zip(files)) else { panic!() };
    let mut tutor = tutor();
    // Given twice, it is still one row.
    tutor.drop_files(&[("work.zip", &zip), ("torn.zip", &zip[..40])]).sees("0 of 1 passed.");
    tutor.drop_files(&[("work.zip", &zip)]).sees("*torn.zip: This zip is damaged.");

    let nameless = Document { student: None, ..answer("05-repeat", "", SQUARE) };
    let link = format!("Gus, https://example.test/#{}", link::fragment(&nameless, None).unwrap());
    tutor.press("Paste links").types(&link).press("Mark these links");
    tutor.sees("1 of 2 passed.").finds(button("Open: Gus"));
    tutor.press("Lesson: *").choose("1.1 Your first move").finds(button("Cheat, *: right"));
    tutor.press("Clear the table").sees("Drop a folder*");
}

#[test]
fn no_student_is_lost_to_a_namesake_and_a_lesson_inside_a_folder_does_not_count() {
    let easy = String::from_utf8(read("assets/lessons/05-repeat.lesson")).unwrap();
    let easy = easy.replace("repeat 4:", "repeat 1:");
    let mut tutor = tutor();
    tutor.drop_files(&[("work.runaway", &hand_in("Dee", SQUARE))]).sees("1 of 1 passed.");
    tutor.drop_files(&[("work.runaway", &hand_in("Eve", "")), ("7b/mine.lesson", easy.as_bytes())]);
    tutor.sees("1 of 2 passed.").sees("Not marked: 7b/mine.lesson: A lesson counts only*");
    tutor.drop_files(&[("work.runaway", &hand_in("Eve", SQUARE))]).sees("2 of 2 passed.");
}
