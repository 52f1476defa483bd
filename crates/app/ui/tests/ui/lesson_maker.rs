//! Making a lesson with no typing of JSON.

use std::rc::Rc;

use runaway_editor::Launch;

use crate::student::*;

/// Its solution walks forward twice, with a loop.
fn with_solution() -> Student {
    let mut tutor = student("add ada = humanoid()\n");
    tutor.press("File").choose("Make a lesson…").press("yaw 90°, turn left").press("2. Solution");
    tutor.press("repeat").press("move forward 1 m");
    tutor
}

fn with_checks_and_a_step() -> Student {
    let mut tutor = with_solution();
    tutor.press("3. Checks and steps").press("Where ada ends").frames(40);
    tutor.press("A loop that repeats").press("Steps").click(field("Step 1")).types("Walk on.");
    tutor
}

#[test]
fn both_halves_outlast_switching_undo_and_a_reload() {
    let mut tutor = with_solution();
    let solution = tutor.text();
    tutor.press("1. Starter").assert_text("add ada = humanoid()\n*ada.yaw(90)\n");
    tutor.press("Undo*");
    assert_eq!(tutor.text(), solution);
    tutor.press("Redo*").reload().press("2. Solution");
    assert_eq!(tutor.text(), solution);
    tutor.press("Stop making this lesson").loses(button("2. Solution"));
    tutor.press("Undo*").finds(button("2. Solution"));
}

#[test]
fn it_says_what_is_missing_before_it_can_be_shared() {
    let mut tutor = with_solution();
    tutor.press("3. Checks and steps").press("Try and share").sees("Choose at least one check*");
    tutor.press("Checks").press("Uses yaw").press("Try and share").sees("Write at least one step*");
    tutor.press("Steps").click(field("Step 1")).types("Go.").press("Try and share");
    tutor.sees("The starter passes already*");
}

#[test]
fn it_is_tried_and_then_passed_by_another_from_its_link() {
    let mut tutor = with_checks_and_a_step();
    tutor.press("Offer only the blocks that I used").press("Try and share");
    tutor.sees("Your solution passes*").press("Copy link").sees("*opied*");
    let link = tutor.tab.clipboard.borrow().clone().unwrap();
    tutor
        .frames(40)
        .press("Try it")
        .sees("Walk on.")
        .press("Check")
        .sees("Not yet. ada should end*");
    tutor.press("Back to the lesson maker").finds(button("2. Solution")).assert_text("*repeat*");

    let (address, fragment) = link.split_once('#').unwrap();
    assert!(address.ends_with("?inside"));
    let launch = Launch { fragment: fragment.to_owned(), ..Launch::default() };
    let mut student = Student::launch(Rc::default(), Device::LAPTOP, launch);
    assert!(!student.sees("Walk on.").has(button("while")) && !student.text().contains("repeat"));
    student.press("repeat").press("move forward 1 m").press("Check").sees("You did it!");
}

#[test]
fn a_run_that_was_played_becomes_a_trial() {
    let mut tutor = student("add ada = humanoid()\n");
    tutor.press("File").choose("Make a lesson…").press("2. Solution").turn_to("Events");
    tutor.press("on key space").turn_to("Move").press("move forward 1 m");
    tutor.press("3. Checks and steps").press("Trials").press("Add the run that I just played");
    tutor.sees("Play your solution first, and press*").keys("Escape");
    tutor.press("Play").frames(5).keys("Space").frames(5).press("Stop");
    tutor
        .press("3. Checks and steps")
        .press("Trials")
        .frames(40)
        .press("Add the run that I just played");
    tutor.sees("Trial 1: a run that you played").press("Checks").press("Where ada ends");
    tutor.press("Steps").click(field("Step 1")).types("Go.").press("Try and share");
    let (name, bytes) = tutor.sees("Your solution passes*").press("Save to a file").download();
    assert!(name.ends_with(".lesson") && String::from_utf8(bytes).unwrap().contains("\"press\""));
}

#[test]
fn a_check_is_undone_from_inside_the_dialog_and_a_name_that_the_other_half_uses_is_kept() {
    let mut tutor = with_solution();
    tutor.press("3. Checks and steps").press("Where ada ends").finds(field("Hint of check 1"));
    tutor.keys("Control+z").loses(field("Hint of check 1")).keys("Escape");
    tutor.press("1. Starter").press("Rename ada").enter("bob").finds(alert("*ada*"));
}
