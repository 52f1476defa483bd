//! The whole language, as blocks and as text.

use egui::Key;
use serde_json::json;

use crate::student::*;

#[test]
fn a_function_with_a_parameter_a_variable_and_a_key_event_are_made_by_pointer_alone() {
    let mut student = student("add ada = humanoid()\n");
    student.turn_to("Data").press("Make a variable").press("OK");
    student.turn_to("Mine").press("Make a function").press("OK");
    student.press("Add a parameter").choose("a number");
    let inside = button("inside define my_function amount number block");
    student.turn_to("Move").drag(command("yaw 90°, turn left"), inside);
    student.drag(button("parameter: amount number"), button("degrees: 90°"));
    student.turn_to("Events").click(command("on key space")).turn_to("Mine");
    student.drag(command("my_function amount 2"), button("inside on key space block"));
    student.turn_to("Data").click(command("increase score by 1"));
    student.assert_text(
        "\
add ada = humanoid()

score = 0

def my_function(amount: number):
    ada.yaw(amount)

on key(\"space\"):
    my_function(2)
    score += 1
",
    );
    student.press("Play").keys("Space");
    student.wait_for("a point", |student| student.variable("score").as_f64() == Some(1.0));
    assert_eq!(student.angles("ada"), [2.0, 0.0, 0.0]);
}

#[test]
fn a_copy_of_a_move_can_be_taken_and_changing_a_function_changes_its_calls() {
    let mut student = student("add ada = humanoid()\n\nada.upper_body.head.yaw(30)\n");
    student.click(command("bow")).assert_text("*\nada.bow()\n");
    student.press("Look inside this move").double_click(button("Take a copy to change"));
    student.assert_text("*\nada.bow()\n\ndef bow(who: humanoid):\n*").loses(region("Inside bow"));
    student.press("name: bow").enter("greet").press("Add a parameter").enter("depth");
    student.assert_text("*\nada.greet(1)\n\ndef greet(who: humanoid, depth):\n*");

    student.press("who: who…head").choose("left_arm");
    student.assert_text("*who.upper_body.left_arm.pitch_to(15*");

    student.select("ada…head yaw by 30° in 1 s");
    student.press("Wrap in").choose("Make into a function…").enter("look");
    student.assert_text("*\nlook()\nada.greet*def look():\n    ada.upper_body.head.yaw(30)\n");
}

#[test]
fn a_slot_takes_only_what_fits_and_a_misspelt_name_is_mended_with_one_click() {
    let mut student = student("add ada = humanoid()\n\nada.uper_body.yaw(30)\nwait(1)\n");
    student.sees("ada has no part called uper_body. Did you mean upper_body?");
    student.press("Use upper_body").turn_to("Sense");
    let seconds = student.slot(block("wait 1 s"), button("seconds: 1 s"));
    student.drag(command("ada parts"), seconds).sees("*This needs a number, but it got a list.*");
    student.drag(command("ada y"), seconds);
    student.assert_text("add ada = humanoid()\n\nada.upper_body.yaw(30)\nwait(ada.y)\n");
}

#[test]
fn the_text_tab_completes_after_a_dot_and_keeps_what_does_not_parse_apart_from_the_blocks() {
    let mut student = student("add ada = humanoid()\n\nwait(1)\n");
    let typed = |student: &mut Student| student.value(field("Program text"));
    student.press("Both").click(region("Text").at(0.6, 0.8));
    student.types("repeat 2:\nada.up").finds(menu_item("upper_body")).keys("Enter");
    student.types(".yaw(20)").finds(block("ada.upper_body yaw by 20° in 1 s"));
    let good = student.assert_text("*repeat 2:\n    ada.upper_body.yaw(20)\n").text();

    student.types(" oops(").sees("Line 5: oops does not belong here*").assert_text(&good);
    assert!(typed(student.reload()).ends_with("oops("));

    student.press("Blocks").sees("The text has a mistake*");
    assert!(!typed(student.press("Both").press("repeat")).contains("oops"));
    assert!(typed(student.press("Bring it back")).ends_with("oops("));
}

#[test]
fn unfinished_text_that_was_thrown_away_comes_back_with_undo() {
    let mut student = student("wait(1)\n");
    student.press("Both").click(region("Text").at(0.6, 0.8)).types("oops(").press("repeat");
    student.press("Throw it away").loses(button("Bring it back")).press("iterative");
    student.press("Undo").press("Undo").finds(button("Bring it back")).press("Undo");
    assert_eq!(student.value(field("Program text")), "wait(1)\noops(");
    assert_eq!(student.press("Undo").value(field("Program text")), "wait(1)\n");
}

#[test]
fn stop_answers_at_once_whatever_a_program_does() {
    let mut student = student(
        "\
add ada = humanoid()
n = 0
simultaneous:
    forever:
        pass
    forever:
        ada.yaw(1, seconds=0)
    while n >= 0:
        n += 1
        ada.roll(1, seconds=0)
",
    );
    student
        .press("Play")
        .wait_for("the count", |student| student.variable("n").as_f64() > Some(0.0));
    student.grab(button("Stop")).release().frames(1);
    assert_eq!(student.sample()["variables"], json!({}));
}

#[test]
fn endless_recursion_is_an_error_on_its_block() {
    let mut student = student("def again():\n    again()\n\nagain()\n");
    let remark = student.press("Play").rect(note("again keeps being called without finishing*"));
    assert!((remark.top() - student.rect(block("again")).bottom()).abs() < 8.0);
}

#[test]
fn swinging_only_a_hand_into_a_spider_is_a_touch_and_the_monitor_names_the_two_parts() {
    let mut student = student(
        "\
add ada = humanoid()
add sid = spider(x=1.12, y=0.75, yaw=-90)
before = ada.touching(sid)
ada.upper_body.left_arm.roll(75, seconds=0.3)
after = ada.touching(sid)
others = ada.upper_body.head.touching(sid) or ada.lower_body.touching(sid)
",
    );
    student.press("Ways to look").choose("Show boxes and axes").play_to_end();
    let touches = json!({ "before": false, "after": true, "others": false });
    assert_eq!(student.sample()["variables"], touches);
    student.sees("*ada.upper_body.left_arm.forearm.hand touches sid*");
}

const GAME: &str = "assets/examples/dodge-the-spiders.rwy";

#[test]
fn the_game_is_steered_by_keys() {
    let mut student = visitor(Device::LAPTOP, GAME);
    student.press("Play").key_down(Key::ArrowLeft);
    student.wait_for("the dodge", |student| student.position("ada").x < -1.0);
}

#[test]
fn the_game_is_steered_by_touch_keeps_a_score_and_ends() {
    let mut student = visitor(Device::TABLET, GAME);
    student.touch(button("Play")).lift().touch(button("Key right arrow"));
    student.wait_for("the dodge", |student| student.position("ada").x > 1.0).lift();
    student.sees("Game over! You scored *");
    let score = student.variable("score").as_f64().unwrap();
    assert!(score > 0.0);
    student.sees(&format!("score {score}"));
}
