//! Moves and values, a script for every event, questions, the pointer, pens and charts.
#![cfg(test)]

mod common;

use common::story::{check, check_fault, played, story};
use runaway_runtime::{Input, PartRef, Place};

const ADA: &str = "add ada = humanoid()\n";
const APPLE: &str = "add apple = ball()\n";

fn answer(seconds: f64, text: &str) -> (f64, Input) {
    (seconds, Input::Answer(text.into()))
}

fn point(seconds: f64, [x, z]: [f64; 2], is_pressed: bool) -> (f64, Input) {
    (seconds, Input::Pointer { at: Place::new([x, 0.0, z].into()), is_pressed })
}

#[test]
fn a_dot_calls_the_programs_own_function_only_where_its_first_parameter_fits() {
    let own = "add sid = spider()\ndef walk(who: spider, steps):\n print(who, steps)\n";
    check(
        &format!("{ADA}{own}sid.walk(2)\nada.walk(2)\nprint(ada.z > 1)\nstop()"),
        &format!("sid 2|true|{}", story(&format!("{ADA}ada.walk(2)"), [])),
    );
    let each = format!("{ADA}{own}for who in [sid, ada]:\n who.walk(0)\nprint(\"both\")");
    assert!(story(&each, []).starts_with("sid 0|both|"));
}

#[test]
fn a_move_does_not_see_or_change_the_programs_names() {
    let plain = played(&format!("{ADA}ada.walk(2)"), []).sample();
    let hiding = "def bend_leg():\n print(\"mine\")\ndef abs(n):\n return 99\nforward = 5\n";
    let run = played(&format!("{ADA}{hiding}ada.walk(2)"), []);
    assert_eq!(run.sample()["parts"], plain["parts"]);
    assert!(run.journal().output().is_empty());
}

#[test]
fn a_copy_starts_with_its_originals_values_and_then_has_its_own() {
    check(
        &format!(
            "{APPLE}apple.speed = 1\nb = apple.copy()\nb.speed *= 5\nprint(apple.speed, b.speed, b.copy().speed)"
        ),
        "1 5 5|end 0.000",
    );
    check_fault(&format!("{ADA}{APPLE}ada.lives = 1\nprint(apple.lives)"), 4, "no lives yet");
}

#[test]
fn a_copys_script_waits_for_its_maker_and_stops_with_the_copy() {
    let program = "b = apple.copy()\nb.speed = 4\nwait(1.5)\nb.remove()\n\
        on copy(apple) as it:\n meanwhile:\n  wait(3)\n  print(\"later\")\n forever:\n  print(it.speed)\n  wait(1)";
    check(&format!("{APPLE}{program}"), "4|4|later|end 3.000");
}

#[test]
fn meanwhile_has_a_copy_of_the_locals() {
    check(
        "for n in [1, 2]:\n local m = n * 10\n meanwhile:\n  print(\"in\", n)\n  wait(n)\n  print(m)\n print(\"on\")",
        "in 1|on|in 2|on|10|20|end 2.000",
    );
}

#[test]
fn restart_puts_everything_back_while_time_goes_on() {
    let program = "print(time, ada.z, len(ada.copies))\nada.pen_down(red)\nada.copy()\nplot(\"z\", 1)\n\
        ada.move(forward, 1)\nif time < 2:\n restart()";
    let run = played(&format!("{ADA}{program}"), []);
    assert_eq!(story(&format!("{ADA}{program}"), []), "0 0 0|1 0 0|end 2.000");
    assert_eq!(run.chart()[0].points.len(), 1);
    assert_eq!(run.sample()["scene"]["drawn"], 1);
    check("restart()", "unfinished");
}

#[test]
fn questions_take_turns_while_other_scripts_go_on() {
    let program = "simultaneous:\n print(ask(\"A?\") + \"!\")\n print(ask_number(\"B?\") + 1)\n \
        iterative:\n  wait(0.5)\n  print(\"meanwhile\")\nprint(choose(\"C?\", [10, 20]) + 1)";
    let answers = [answer(1.0, "Zoë"), answer(2.0, "many"), answer(3.0, "2.5"), answer(4.0, "20")];
    assert_eq!(story(program, answers), "A?|meanwhile|B?|Zoë!|3.5|C?|21|warning 3|end 4.000");
    check("ask(\"Anyone?\")", "Anyone?|unfinished");
}

#[test]
fn the_pointer_drags_only_what_is_draggable() {
    let drag = || {
        [
            point(1.0, [0.1, 0.0], true),
            (1.0, Input::Click(PartRef::new(0, 0))),
            point(2.0, [2.1, 1.0], true),
            point(3.0, [2.1, 1.0], false),
            point(3.5, [9.0, 9.0], false),
        ]
    };
    let program = |is_on| {
        format!(
            "{APPLE}apple.draggable({is_on})\nwait(4)\nprint(apple.x, apple.z, pointer.x, pointer.pressed)"
        )
    };
    assert_eq!(story(&program(true), drag()), "2 1 9 false|end 4.000");
    assert_eq!(story(&program(false), drag()), "0 0 9 false|end 4.000");
}

#[test]
fn a_button_counts_only_while_it_is_shown() {
    let program =
        "wait(1.5)\nshow_button(\"Go\")\non button(\"go\"):\n print(time)\n hide_button(\"GO\")";
    let presses = [1.0, 2.0, 3.0].map(|seconds| (seconds, Input::Button("Go".into())));
    assert_eq!(story(program, presses), "2|end 3.000");
}

#[test]
fn a_pen_draws_the_way_that_its_part_goes() {
    let drawn = |program: &str| {
        played(&format!("{ADA}{program}"), []).sample()["scene"]["drawn"].as_f64().unwrap()
    };
    let circle = drawn("ada.pen_down(red)\nsimultaneous:\n ada.yaw(360)\n ada.move(forward, 6)");
    assert!((circle - 6.0).abs() < 0.01, "{circle}");
    assert_eq!(
        drawn(
            "ada.pen_down(red)\nrepeat 4:\n ada.move(forward, 2, seconds=0)\n ada.yaw(90, seconds=0)"
        ),
        8.0
    );
    assert!(drawn("ada.left_arm.hand.pen_down(red)\nada.left_arm.roll(90)") > 0.5);
    assert_eq!(
        drawn(
            "ada.pen_down(red)\nada.move(up, 1)\nclear_drawing()\nada.move(up, 2)\npen_up()\nada.move(up, 4)"
        ),
        2.0
    );
}

#[test]
fn each_limit_is_refused_at_once_and_named() {
    for (program, limit) in [
        ("print(\"ab\" * 1e9)", "2,000,000"),
        ("print([0] * 1e9)", "2,000,000"),
        ("print(range(0, 1e12, 2))", "2,000,000"),
        ("print((\"a\" * 9999).replace(\"a\", \"b\" * 9999))", "2,000,000"),
        ("print((\"a\" * 9999).join([\"\"] * 9999))", "2,000,000"),
        ("print(9 ** 9 ** 9)", "too big"),
        ("choose(\"?\", range(13))", "12"),
        ("for n in range(13):\n show_button(n)", "12"),
        ("for n in range(9):\n plot(n, 1)", "8"),
        ("repeat 501:\n apple.copy().pen_down(red)", "500"),
        ("repeat 300000:\n meanwhile:\n  wait(1)", "200,000"),
        ("apple.copy()\non copy(apple) as it:\n it.copy()", "5,000"),
    ] {
        let told = story(&format!("{APPLE}{program}"), []);
        assert!(told.starts_with("line ") && told.contains(limit), "{program}\n{told}");
    }
}

#[test]
fn a_full_drawing_or_chart_is_a_warning_and_the_run_goes_on() {
    check("repeat 10001:\n plot(\"n\", 1)\nprint(\"on\")", "on|warning 2|end 0.000");
    let zigzag = "apple.pen_down(red)\nrepeat 50010:\n apple.move(forward, 1, seconds=0)\n apple.yaw(91, seconds=0)\nprint(\"on\")";
    let told = story(&format!("{APPLE}{zigzag}"), []);
    assert!(told.starts_with("on|warning ") && told.ends_with("end 0.000"), "{told}");
}
