//! Playing what asks, points and plots, and looking inside a move.

use egui::accesskit::Role;
use egui::{Key, vec2};

use crate::student::*;

const QUIZ: &str = "\
add ada = humanoid()

name = ada.ask(\"Who are you?\")
age = ask_number(\"How old?\")
pet = choose(\"Which pet?\", [\"cat\", \"dog\"])
sure = choose(\"Sure?\", [\"yes\", \"not\"])
";

fn answer() -> Query {
    field("Your answer")
}

#[test]
fn a_quiz_is_answered_by_keyboard_alone_and_its_answers_are_on_the_timeline() {
    let mut student = student(QUIZ);
    student
        .keys("Control+Enter")
        .finds(answer())
        .sees("*Who are you?*")
        .types("Zoë h g")
        .keys("Enter");
    student.sees("How old?").frames(40).types("ten").keys("Enter").finds(alert("Type a number*"));
    student.types("10.5").keys("Enter").finds(button("cat")).frames(40).keys("Tab Enter");
    student.finds(button("yes")).frames(40).keys("Space").sees("*The program has finished.*");
    let variables = ["name", "age", "pet", "sure"].map(|name| student.variable(name).to_string());
    assert_eq!(variables, ["\"Zoë h g\"", "10.5", "\"dog\"", "\"yes\""]);
    student.finds(image("The answer “dog”*")).sees("*The answer is: yes").assert_text(QUIZ);
}

#[test]
fn a_double_click_answers_one_question_and_stop_forgets_half_an_answer() {
    let mut student = student(QUIZ);
    student.press("Play").finds(answer()).types("half").press("Stop").loses(answer());
    assert_eq!(student.press("Play").finds(answer()).value(answer()), "");
    student.press("OK").sees("How old?").frames(40).types("3").press("OK").frames(40);
    student.double_click(button("cat")).frames(40).finds(button("yes"));
    assert!(student.variable("sure").is_null());
}

#[test]
fn an_answer_given_after_winding_back_starts_a_new_future() {
    let mut student = student("wait(1)\nname = ask(\"Who?\")\nwait(1)\n");
    student.press("Play").finds(answer()).frames(120).types("Al").keys("Enter");
    student.sees("*The program has finished.*").click(slider("Timeline").at(0.4, 0.5));
    student.click(answer()).types("Bo").keys("Enter").sees("*The program has finished.*");
    assert_eq!(student.variable("name"), "Bo");
}

const CHASE: &str = "add pip = bird()\nforever:\n    pip.move_towards(pointer, 0.2, seconds=0)\n";

#[test]
fn a_mouse_a_finger_and_the_arrow_keys_each_move_the_pointer() {
    let goes_right = |student: &Student| student.position("pip").x > 0.5;
    let right = || image("Stage").at(0.8, 0.8);
    student(CHASE).press("Play").hover(right()).wait_for("the mouse", goes_right);
    student(CHASE)
        .keys("Tab Control+Enter")
        .frames(3)
        .key_down(Key::ArrowRight)
        .wait_for("the keys", goes_right);

    let mut student = Student::open(Default::default(), Device::TABLET, CHASE);
    student.tap(button("Play")).frames(5);
    let yaw = student.editor().viewport().camera().yaw_degrees;
    student.touch(image("Stage").at(0.5, 0.8)).slide(right()).wait_for("the finger", goes_right);
    assert_eq!(student.lift().editor().viewport().camera().yaw_degrees, yaw);
}

#[test]
fn a_drag_is_recorded_and_marked_once() {
    let program = "add crate = box()\nadd camera = camera(y=4, z=5, yaw=180, pitch=40)\n\ncrate.draggable(true)\n";
    let mut student = student(program);
    let from = student.press("Play").frames(60).point(image("crate on the stage"));
    student.drag(from, from + vec2(120.0, 0.0)).frames(10).press("Pause");
    assert!(student.position("crate").x > 0.5);
    assert_eq!(student.names(&image("The pointer is pressed*")).len(), 1);
    student.click(slider("Timeline").at(0.02, 0.5)).assert_text(program);
    assert_eq!(student.position("crate").x, 0.0);
}

#[test]
fn a_button_and_a_chart_are_on_the_stage() {
    let mut student = student(
        "n = 0\nshow_button(\"More\")\non button(\"More\"):\n    n += 2\n    plot(\"n\", n)\n",
    );
    student.press("Play").press("More").frames(5).press("More").finds(image("Chart: n 4"));
}

#[test]
fn step_goes_through_a_move_only_while_it_is_open() {
    let program = "add ada = humanoid()\n\nada.bow()\nwait(1)\n";
    let mut student = student(program);
    let next = |student: &Student| student.editor().session().player.run()?.next_block();
    student.press("Step").frames(5).press("Step");
    student.wait_for("the wait", |student| student.time() > 1.0 && next(student).is_some());
    assert!(!next(&student).unwrap().is_in_move());

    student.press("Stop").press("Look inside this move");
    student.finds(with_role(&[Role::Label], "who…head pitch to*").within("Inside bow"));
    student
        .click(button("Step*").within("Inside bow"))
        .frames(40)
        .click(button("Step*").within("Inside bow"));
    student.wait_for("a step inside", |student| next(student).is_some_and(|it| it.is_in_move()));
    student.press("Close this move").loses(region("Inside bow")).assert_text(program);
}

#[test]
fn a_warning_about_sharing_or_copies_is_mended_with_one_click() {
    let mut student =
        student("f(2)\n\ndef f(n):\n    m = n\n    if n > 0:\n        f(n - 1)\n    print(m)\n");
    student.press("Make m local").assert_text("*\n    local m = n\n*").loses(note("*"));

    let game = "add ada = humanoid()\nadd apple = ball()\n\napple.copy()\n\non touch(ada, apple):\n    apple.remove()\n";
    let mut student = crate::student::student(game);
    student
        .press("Include every copy")
        .assert_text("*on touch(ada, apple) as it:\n    it.remove()\n");
    student.press("Undo").assert_text(game);
}

#[test]
fn a_click_that_slips_still_counts_and_leaves_the_view_alone() {
    let program = "add b = ball(size=9)\nhits = 0\non click(b):\n    hits += 1\n";
    let mut student = student(program);
    let from = student.press("Play").frames(5).point(image("Stage").at(0.5, 0.5));
    let camera = student.editor().viewport().camera();
    student.drag(from, from + vec2(15.0, 0.0)).frames(5);
    assert_eq!(student.variable("hits"), 1);
    assert_eq!(student.editor().viewport().camera(), camera);
}

#[test]
fn a_games_key_does_not_answer_a_choice_until_it_has_rested() {
    let program =
        "wait(0.3)\nr = choose(\"Over\", [\"Again\"])\non key(\"space\"):\n    wait(0.1)\n";
    let mut student = student(program);
    student.press("Play");
    for _ in 0..12 {
        student.keys("Space").frames(4);
    }
    assert!(student.finds(button("Again")).variable("r").is_null());
    assert_eq!(student.frames(60).keys("Space").frames(5).variable("r"), "Again");
}

#[test]
fn half_an_answer_is_finished_after_a_pause() {
    let mut student = student("name = ask(\"Who?\")\n");
    student.press("Play").finds(answer()).types("Da").press("Pause").press("Play").frames(3);
    assert_eq!(student.types("n").keys("Enter").frames(5).variable("name"), "Dan");
}
