//! Finding things: a block in the palette, help on it, and a place in a long program.

use runaway_editor::help::Showing;

use crate::student::*;

const CAST: &str = "add ada = humanoid()\nadd sid = spider(x=2)\nscore = 0\nthings = [1]\n";

#[test]
fn any_block_is_two_actions_away_by_its_tab_or_by_its_words() {
    let mut student = Student::open(Default::default(), Device::CHROMEBOOK, CAST);
    let mut count = 0;
    let mut too_far = Vec::new();
    for name in student.names(&tab("*")) {
        let all = student.turn_to(&name).names(&command("*"));
        let near = student.in_sight(&command("*"));
        count += all.len();
        for block in all.into_iter().filter(|block| !near.contains(block)) {
            // Its first words or signs, without its numbers, the variable that takes its value, or the
            // hint beside it.
            let face =
                block.split(',').next().unwrap_or_default().trim_start_matches("set answer to ");
            let is_word = |word: &&str| word.chars().all(char::is_alphabetic) || *word == "×";
            let typed: Vec<_> = face.split(' ').filter(is_word).take(3).collect();
            student.keys("f").send([egui::Event::Text(typed.join(" "))]).frames(2);
            if !student.in_sight(&command("*")).contains(&block) {
                too_far.push(block);
            }
            student.keys("Escape");
        }
    }
    assert!(count > 130, "{count}");
    assert_eq!(too_far, [""; 0]);
}

#[test]
fn a_block_is_found_and_taken_by_keyboard_alone() {
    let mut student = student(CAST);
    student.keys("f").types("spin").sees("* found").keys("Enter");
    assert_eq!(student.focused().as_deref(), Some("yaw 90°, turn left"));
    student.keys("Enter").assert_text("*ada.yaw(90)\n");
    student.keys("f").types("zzzz").sees("Try another word*").keys("Escape");
    assert!(student.is_selected(tab("Move")));
    assert_eq!(student.focused().as_deref(), Some("move forward 1 m"));
}

#[test]
fn correcting_a_search_never_changes_the_program() {
    let program = "add ada = humanoid()\n\nada.yaw(90)\n";
    for (word, corrected) in [("xylo", "xyl"), ("turn", "tur")] {
        for key in ["Enter", "ArrowDown"] {
            let mut student = student(program);
            student.select("ada yaw*").keys("f").types(word).keys(key).frames(6);
            student.keys("Backspace").frames(2).assert_text(program);
            assert_eq!(student.value(field("Find a block")), corrected);
            student.types("o");
            assert_eq!(student.value(field("Find a block")), format!("{corrected}o"));
            student.press("Clear the search").keys("m o Delete").assert_text(program);
            assert_eq!(student.focused().as_deref(), Some("Find a block"));
        }
    }
    let mut student = student(program);
    student.select("ada yaw*").keys("f").types("turn").keys("Enter m o Delete");
    student.assert_text(program);
}

#[test]
fn a_search_on_an_empty_stage_leads_to_a_character_and_then_gives_way_to_its_commands() {
    let mut student = student("");
    student.keys("f").types("walk").sees("*belong to a character*");
    student.double_click(button("Pick a character")).assert_text("");
    student.press("Humanoid").finds(command("walk*"));
    student.keys("f").types("dance").press("Scene room").press("Dog").press("Code room");
    student.finds(command("trot*"));
}

#[test]
fn choosing_a_part_turns_the_palette_to_its_commands() {
    let mut student = student(CAST);
    student.turn_to("Maths").click(part("ada.upper_body"));
    assert!(
        student.is_selected(tab("Move")) && student.has(words("ada.upper_body").within("Commands"))
    );
    assert!(student.turn_to("Looks").click(part("sid")).is_selected(tab("Looks")));
}

#[track_caller]
fn assert_helped(student: &mut Student, sentence: &str) {
    student
        .finds(dialog("What this block does"))
        .sees(sentence)
        .finds(image("The example, playing"));
    student.wait_for("the example to play", |student| {
        let showing = &student.editor().help().open().unwrap().showing;
        matches!(showing, Showing::Playing(demo) if demo.run().sample()["time"] != 0.0)
    });
}

#[test]
fn help_is_asked_for_by_button_by_key_and_by_touch_and_changes_nothing() {
    let program = "add ada = humanoid()\n\nwait(1)\n";
    let mut student = student(program);
    assert_helped(student.press("Help on a block").click(command("yaw 90°*")), "Turns about*");
    student.keys("Escape").loses(dialog("*"));
    assert_helped(student.hover(command("walk*")).keys("h"), "Walks forward*ready-made*");
    assert_helped(student.press("Close").select("wait*").keys("h"), "Does nothing for a while.");
    assert!(!student.has(button("Put it in my program")));
    student.keys("Escape").assert_text(program);

    let mut student = Student::open(Default::default(), Device::PHONE, program);
    assert_helped(student.tap(button("Help on a block")).tap(command("yaw 90°*")), "Turns about*");
    student.double_click(button("Put it in my program")).loses(dialog("*"));
    student.assert_text("*\nwait(1)\nada.yaw(90)\n");
}

#[test]
fn help_on_a_move_in_the_program_is_about_that_move_until_it_has_been_copied() {
    let mut student = student("add ada = humanoid()\n");
    student.click(command("jump*")).select("ada jump*").keys("h");
    assert_helped(&mut student, "Crouches, and jumps*");

    let own = student.text() + "def jump(who, metres):\n    who.move(up, metres)\n";
    let mut student = crate::student::student(&own);
    assert_helped(student.select("ada jump*").keys("h"), "Runs your function.");
}

#[test]
fn the_outline_jumps_to_a_function_and_narrows_to_a_character() {
    let steps = "ada.yaw(1)\n".repeat(60);
    let scripts = "def scare():\n    sid.yaw(5)\n\non key(\"a\"):\n    ada.yaw(2)\n";
    let mut student = student(&format!("{CAST}{steps}{scripts}"));
    student.press("Outline");
    assert_eq!(student.names(&menu_item("*")), ["Main script", "on key a", "scare"]);
    assert_eq!(student.press("sid").names(&menu_item("*")), ["scare"]);
    student.choose("scare").frames(20);
    assert!(student.in_sight(&block("*")).contains(&"sid yaw by 5° in 1 s".to_owned()));

    student.keys("g").press("Everyone").keys("Escape g Enter").frames(20);
    assert!(student.is_selected(block("set score*")));
}
