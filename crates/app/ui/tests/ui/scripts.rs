//! Arabic, which is read from the right, and Chinese, which has no spaces.

use egui::vec2;

use crate::student::*;

const PROGRAM: &str = "add ada = humanoid()\nada.left_arm.roll(90)\nada.say(\"x\")\n";

fn reader(language: &str) -> Student {
    let mut student = student(PROGRAM);
    student.press("Settings").choose(language).frames(5);
    student
}

#[test]
fn in_arabic_the_rooms_and_the_blocks_begin_on_the_right() {
    let mut student = reader("العربية");
    let block = student.rect(row("ada.*مِل*"));
    let subject = student.rect(button("*: ada.*"));
    assert!(block.right() < 683.0, "the program is on the left of the page");
    assert!(block.right() - subject.right() < 12.0, "{subject:?} begins {block:?}");
    assert!(!student.names(&row("*")).concat().contains("left_arm"));
    student.assert_text("*ada.left_arm.roll(90)*");
}

#[test]
fn a_click_and_the_arrows_move_the_caret_where_arabic_is_seen() {
    let mut student = student(PROGRAM);
    student.press("text: x").types("بسم نور").frames(5).keys("Enter").press("text: بسم نور");
    let field = student.rect(field("text"));
    // The first letter is on the right, and Left goes on to the next.
    student.click(field.right_center() - vec2(3.0, 0.0)).keys("ArrowLeft").types("ا");
    student.click(field.left_center() + vec2(3.0, 0.0)).types("ة").keys("Enter");
    student.assert_text("*ada.say(\"باسم نورة\")*");
}

#[test]
fn a_chinese_block_loses_the_words_round_a_gap_that_is_left_out_and_is_found_by_any_word() {
    let mut student = reader("简体中文");
    let placed = student.names(&row("ada.左臂*")).concat();
    assert!(placed.contains("在 1 秒 内"), "{placed}");
    let offered = student.keys("f").types("移动").frames(3).names(&button("*移动*"));
    assert!(!offered.is_empty() && !offered.concat().contains(['⟦', '⟧', '内']), "{offered:?}");
}

#[test]
fn every_translation_names_the_same_parts() {
    let keys = |language: &str| {
        let catalogue = String::from_utf8(read(&format!("assets/words/{language}.ftl"))).unwrap();
        let lines = catalogue.lines().filter(|line| line.starts_with("part-name-"));
        let mut keys: Vec<_> =
            lines.filter_map(|line| Some(line.split_once(' ')?.0.to_owned())).collect();
        keys.sort();
        keys
    };
    assert!(keys("es").iter().any(|key| key.ends_with("left-arm")));
    for language in ["fr", "pt", "zh", "ar"] {
        assert_eq!(keys(language), keys("es"), "{language}");
    }
}

#[test]
fn in_arabic_the_places_are_over_the_stage() {
    let mut student = reader("العربية");
    student.keys("7").frames(5);
    let stage = student.rect(image("المنصة"));
    let add = student.rect(button(&runaway_words::tr!("build-add-place")));
    assert!(stage.contains_rect(add), "{add:?} is outside {stage:?}");
}
