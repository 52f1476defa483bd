//! The Text tab as a text editor, however long the program is.

use egui::{Event, Key, Modifiers};

use crate::student::*;

fn typing(program: &str) -> Student {
    let mut student = student(program);
    student.press("Text").click(field("Program text").at(0.5, 0.01)).keys("Control+Home");
    student
}

fn typed(student: &Student) -> String {
    student.value(field("Program text"))
}

fn scroll(student: &mut Student, rows: u16) -> &mut Student {
    student.wheel(egui::vec2(0.0, -21.0 * f32::from(rows))).frames(20)
}

#[test]
fn tab_indents_the_selected_lines_and_backspace_takes_a_level() {
    let mut student = typing("wait(1)\nwait(2)\n");
    student.keys("Shift+ArrowDown Shift+End Tab Tab Shift+Tab Control+Home").types("forever:\n");
    assert_eq!(typed(&student), "forever:\n        wait(1)\n    wait(2)\n");
    student.keys("Backspace").assert_text("forever:\n    wait(1)\n    wait(2)\n");
    student.keys("Control+z").assert_text("wait(1)\nwait(2)\n");
    assert_eq!(typed(student.keys("Control+y")), "forever:\n    wait(1)\n    wait(2)\n");
}

#[test]
fn keys_that_arrive_in_one_frame_take_effect_in_their_order() {
    let key = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let text = |letters: &str| Event::Text(letters.to_owned());
    let mut student = typing("");
    student.send([
        text("if 1 > 2:"),
        key(Key::Enter),
        text("f(2)"),
        key(Key::ArrowLeft),
        text("3"),
        key(Key::End),
        key(Key::Enter),
        key(Key::Backspace),
        text("g(4)"),
    ]);
    assert_eq!(typed(student.frames(4)), "if 1 > 2:\n    f(23)\ng(4)");
}

#[test]
fn a_long_text_is_laid_out_only_near_the_view_and_edited_as_a_whole() {
    let list: Vec<_> = (0..8000).map(|number| number.to_string()).collect();
    let lines: String = (0..3000).map(|number| format!("wait({number})\n")).collect();
    let program = format!("{lines}é = [{}]\n", list.join(", "));
    let mut student = typing(&program);
    assert!(typed(&student).starts_with("wait(0)\n") && typed(&student).len() < 3000);

    student.types("# top\n").keys("Control+End").types("# end");
    assert!(typed(&student).ends_with("7999]\n# end") && typed(&student).len() < 9000);
    student.frames(20).assert_text(&format!("# top\n{program}# end\n"));

    student.keys("Control+Home");
    for _ in 0..150 {
        student.key_down(Key::ArrowDown).key_up(Key::ArrowDown);
    }
    student.types("off ").frames(20).assert_text("*\nwait(148)\noff wait(149)\n*");

    student.keys("Control+a").send([Event::Copy]);
    assert_eq!(
        student.tab.clipboard.borrow().as_ref().unwrap().trim_end(),
        student.text().trim_end()
    );
    student.types("wait(9)").frames(2).assert_text("wait(9)\n");
}

#[test]
fn scrolling_a_long_text_leaves_the_cursor_where_it_was() {
    let mut student =
        typing(&(0..3000).map(|number| format!("wait({number})\n")).collect::<String>());
    assert!(typed(scroll(&mut student, 1500)).contains("\nwait(1510)\n"));
    assert!(typed(student.types("off ")).starts_with("off wait(0)\n"));
}

#[test]
fn the_last_block_of_a_long_program_has_its_slots() {
    let mut student =
        student(&(0..3000).map(|number| format!("wait({number})\n")).collect::<String>());
    student.select("wait 0 s").keys("End").frames(20).press("seconds: 2999 s").enter("7");
    student.assert_text("*wait(2998)\nwait(7)\n");
}

#[test]
fn no_key_in_a_long_text_reaches_a_place_that_is_not_at_the_cursor() {
    let program: String = (0..3000).map(|number| format!("wait({number})\n")).collect();
    let mut student = typing(&program);
    student.keys("Control+a ArrowLeft").types("# a b\n").keys("Control+a ArrowUp End").types("#");
    let edited = program.replace("wait(2999)", "wait(2999)  #");
    student.frames(20).assert_text(&format!("# a b\n{edited}"));
    scroll(student.keys("Control+Home End"), 1500).keys("Control+Backspace").frames(20);
    student.assert_text(&format!("# a\n{edited}"));
}

#[test]
fn undo_brings_back_what_was_typed_just_before_it_was_typed_over() {
    let mut student = typing("");
    student.types("f(1)").keys("Control+a").types("x").keys("Control+z");
    assert_eq!(typed(&student), "f(1)\n");
}

#[test]
fn page_keys_move_the_cursor_and_escape_always_leaves() {
    let waits: String = (0..50).map(|number| format!("wait({number})\n")).collect();
    let mut student = typing(&format!("{waits}add ada = humanoid()\n"));
    student.keys("PageDown PageDown PageUp").types("off ").assert_text("*\noff wait(20)\n*");
    student.keys("Control+End").types("ada.up").choose("upper_body").keys("Escape").frames(8);
    assert_ne!(student.focused().as_deref(), Some("Program text"));
}
