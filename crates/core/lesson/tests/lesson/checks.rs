//! Each kind of check, each kind of trial, and the moment that a failure names.

use runaway_lesson::{Lesson, Marking, Report, Survey};
use runaway_program::text;
use serde_json::{Value, json};

use crate::support::Models;

/// `more` has the checks, less their hints, and any other keys.
fn lesson(solution: &str, more: Value) -> Lesson {
    let mut file = json!({
        "format": 2,
        "title": "Test",
        "starter": ["add ada = humanoid()", "add sid = spider(z=3)"],
        "solution": solution.lines().collect::<Vec<_>>(),
        "steps": [{"say": "Do it."}],
    });
    file.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    for (number, check) in (1..).zip(file["checks"].as_array_mut().unwrap()) {
        check["hint"] = format!("check {number}").into();
    }
    Lesson::read(&file.to_string()).unwrap()
}

fn story(report: &Report) -> String {
    match report.first_miss() {
        None => "passed".to_owned(),
        Some(miss) => match &miss.showing {
            Some(showing) => format!("{} at {:.1}", miss.hint, showing.time.seconds()),
            None => miss.hint.clone(),
        },
    }
}

/// The solution must pass, and each answer must come to its story.
#[track_caller]
fn check(solution: &str, more: Value, answers: &[(&str, &str)]) {
    let (lesson, mut models) = (lesson(solution, more), Models::default());
    for &(answer, expected) in [(solution, "passed")].iter().chain(answers) {
        assert_eq!(story(&models.mark(&lesson, answer)), expected, "{answer}");
    }
}

const SQUARE: &str = "repeat 4:\n  ada.move(forward, 1)\n  ada.yaw(90)";

#[test]
fn a_run_is_shown_where_it_left_the_goals_way_whatever_its_pace() {
    let checks = json!({"checks": [{"kind": "ends", "parts": ["ada"]}]});
    check(
        "ada.move(forward, 1)\nada.move(left, 1)",
        checks,
        &[
            (
                "ada.move(forward, 1, seconds=5)\nada.move(right, 1, seconds=0)\nwait(2)",
                "check 1 at 5.0",
            ),
            ("ada.move(forward, 1)\nwait(1)", "check 1 at 2.0"),
            (
                "wait(1)\nprint(1 / 0)",
                "The program stopped with a problem. Nothing can be divided by zero. at 1.0",
            ),
        ],
    );
}

#[test]
fn a_loop_must_repeat_and_must_be_needed() {
    let checks = json!({"checks": [
        {"kind": "visits", "parts": ["ada"], "at": [1, 3, 5, 7]},
        {"kind": "ran", "blocks": ["loop"], "least": 4, "needed": true},
    ]});
    let side = "ada.move(forward, 1)\nada.yaw(90)\n";
    let half = SQUARE.replace('4', "2");
    check(
        SQUARE,
        checks,
        &[
            ("n = 0\nwhile n < 4:\n  n += 1\n  ada.move(forward, 1)\n  ada.yaw(90)", "passed"),
            (&side.repeat(4), "check 2 at 8.0"),
            (&format!("{half}\n{half}"), "check 2 at 8.0"),
            (
                &format!("{}repeat 4:\n  ada.move(forward, 0, seconds=0)", side.repeat(4)),
                "check 2 at 8.0",
            ),
            (&format!("{}if false:\n  repeat 4:\n    wait(1)", side.repeat(4)), "check 2 at 8.0"),
        ],
    );
}

#[test]
fn a_functions_calls_are_counted_once_each_wherever_they_are_made() {
    let twice =
        |word| json!({"checks": [{"kind": "ran", "blocks": [word], "least": 2, "most": 2}]});
    let double = "def double(n):\n  repeat 3:\n    wait(0.5)\n  return 2 * n\n";
    for word in ["function", "parameter", "double"] {
        check(
            &format!("{double}print(double(double(1)))"),
            twice(word),
            &[
                (&format!("{double}double(1)"), "check 1 at 1.5"),
                (&format!("{double}repeat 3:\n  double(1)"), "check 1 at 3.0"),
            ],
        );
    }
}

#[test]
fn a_block_can_be_asked_for_inside_another_or_be_forbidden() {
    let checks = json!({"checks": [
        {"kind": "ran", "blocks": ["random"], "inside": ["if"]},
        {"kind": "ran", "blocks": ["move_to"], "most": 0},
    ]});
    check(
        "if true:\n  wait(random(1, 1))",
        checks,
        &[
            ("wait(random(1, 1))", "check 1 at 1.0"),
            ("if true:\n  wait(random(1, 1))\nada.move_to(1, 0, 0)", "check 2 at 1.0"),
        ],
    );
}

#[test]
fn banana_is_not_triangle_except_in_format_1() {
    let says = |format| json!({"format": format, "checks": [{"kind": "says"}]});
    let [triangle, banana] = ["Triangle", "Banana"].map(|word| format!("ada.say(\"{word}\")"));
    check(&triangle, says(2), &[(&banana, "check 1 at 0.0"), ("sid.say(\"triangle!\")", "passed")]);
    check(&triangle, says(1), &[(&banana, "passed")]);
}

#[test]
fn words_are_checked_by_order_speaker_and_number() {
    let talk = "ada.say(\"Knock knock\", seconds=1)\nsid.say(\"Who is there?\", seconds=1)";
    let checks = json!({"checks": [
        {"kind": "says", "words": ["knock", "who is"], "never": ["banana"]},
        {"kind": "says", "parts": ["sid"], "least": 1},
        {"kind": "says", "only": true},
    ]});
    check(
        talk,
        checks,
        &[
            (&format!("{talk}\nprint(\"Banana\")"), "check 1 at 2.0"),
            ("ada.say(\"Knock\", seconds=1)\nsid.say(\"Whoisit\", seconds=1)", "check 1 at 1.0"),
            (&talk.replace("sid.", "ada."), "check 2 at 2.0"),
            (&format!("{talk}\nprint(1)"), "check 3 at 2.0"),
        ],
    );
}

#[test]
fn a_variable_is_shown_where_it_first_went_wrong_and_a_trial_can_set_one() {
    let more = json!({
        "trials": [{}, {"when": "With 3:", "set": ["step = 3"]}],
        "checks": [{"kind": "variable", "name": "Total"}, {"kind": "variable", "changes": 3}],
    });
    let sum = "step = 2\ntotal = 0\nrepeat 3:\n  wait(1)\n  total += step";
    check(
        sum,
        more,
        &[
            (&sum.replace("+= step", "+= 2"), "With 3: check 1 at 1.0"),
            ("step = 2\ntotal = 3 * step", "check 2 at 0.0"),
            (
                "total = 6",
                "This lesson needs the block that first sets step, outside every other block. Put it back.",
            ),
        ],
    );
}

#[test]
fn a_trial_presses_keys_points_clicks_and_answers() {
    let more = json!({
        "trials": [{
            "press": [[0.5, "a"]], "hold": [[1, "b", 1]], "click": [[3, "sid"], [3, "nobody"]],
            "pointer": [[3.5, 4, 5]], "button": [[4, "Go"]], "answers": ["7"], "seconds": 9,
        }],
        "checks": [{"kind": "says", "words": ["a", "held", "sid", "4 5", "7"]}],
    });
    let game = "\
show_button(\"Go\")
wait(1.9)
if key_down(\"b\"):
  print(\"held\")
on key(\"a\"):
  print(\"a\")
on click(sid):
  print(\"sid\")
on button(\"Go\"):
  print(f\"{pointer.x} {pointer.z}\")
  print(ask(\"What?\"))";
    check(game, more, &[]);
}

#[test]
fn several_seeds_tell_chance_from_a_number_that_was_typed() {
    let more = json!({"trials": [{"seeds": [1, 2, 3]}], "checks": [{"kind": "varies"}]});
    check("print(random(1, 1000))", more, &[("print(4)", "check 1 at 0.0")]);
}

#[test]
fn places_looks_and_length_are_checked() {
    let checks = json!({"checks": [
        {"kind": "avoids", "parts": ["ada", "sid"], "metres": 0.5},
        {"kind": "reaches", "parts": ["ada", "sid"], "last": true},
        {"kind": "looks", "parts": ["ada"]},
        {"kind": "lasts", "most": 3},
    ]});
    let creep = "ada.move(forward, 2.2)\nada.hide()";
    check(
        creep,
        checks,
        &[
            ("ada.move(forward, 5, seconds=5, ease=linear)", "check 1 at 2.5"),
            ("ada.move(forward, 2.2)\nada.move(left, 2)", "check 2 at 2.0"),
            ("ada.move(forward, 2.2)", "check 3 at 1.0"),
            (&format!("{creep}\nwait(9)"), "check 4 at 3.0"),
        ],
    );
}

#[test]
fn blocks_can_be_asked_to_stay_and_be_few() {
    let more = json!({
        "starter": ["add ada = humanoid()", "ada.yaw(90)", "wait(1)"],
        "checks": [{"kind": "keeps"}, {"kind": "size", "most": 3}],
    });
    check(
        "wait(1)\nada.yaw(90)\n# Done\nwait(2)",
        more,
        &[
            ("wait(1)\noff ada.yaw(90)", "check 1"),
            ("wait(1)\nada.yaw(90)\nwait(2)\nwait(2)", "check 2"),
        ],
    );
}

#[test]
fn a_rubric_gives_partial_credit_in_the_students_own_scene() {
    let lesson = lesson(
        "ada.yaw(9)\nsid.yaw(9)",
        json!({"open": true, "pass": 3, "checks": [
            {"kind": "moves", "different": 2, "points": 3},
            {"kind": "says", "least": 2, "points": 2},
            {"kind": "ran", "blocks": ["loop"]},
        ]}),
    );
    let mark = |answer: &str| {
        let report = Models::default().mark(&lesson, &format!("add bo = robot()\n{answer}"));
        (report.points, report.is_passed)
    };
    assert_eq!(mark("repeat 2:\n  bo.say(\"Hi\")"), (1, false));
    assert_eq!(mark("for n in [1, 2]:\n  bo.say(n)"), (3, true));
    assert_eq!(mark("for n in [1, 2]:\n  bo.say(n)\nprint(1 / 0)"), (3, false));
}

#[test]
fn an_open_briefs_own_questions_are_answered_in_a_different_way_in_each_trial() {
    let more = json!({
        "open": true,
        "trials": [{"answers": ["Yes"]}, {}],
        "checks": [{"kind": "says", "words": ["then"]}, {"kind": "varies"}],
    });
    let story = "print(\"Then \" + choose(\"Which way?\", [\"up\", \"down\"]))";
    check(story, more, &[]);
}

#[test]
fn what_is_in_a_place_starts_where_the_lesson_puts_it() {
    let scene = |x: f64| format!("add ada = humanoid()\nplace cave:\n  add gem = ball(x={x})");
    let more = json!({
        "starter": scene(5.0).lines().collect::<Vec<_>>(),
        "checks": [{"kind": "reaches", "parts": ["ada", "gem"]}],
    });
    let (lesson, mut models) = (lesson("ada.move(left, 5)", more), Models::default());
    assert_eq!(story(&models.mark_program(&lesson, &lesson.solution())), "passed");
    assert_eq!(story(&models.mark(&lesson, &scene(0.5))), "check 1 at 0.0");
}

#[test]
fn a_loop_for_show_earns_nothing_beside_a_wrong_result_but_a_loop_that_tries_does() {
    let more = json!({"pass": 1, "checks": [
        {"kind": "visits", "parts": ["ada"], "at": [1, 3]},
        {"kind": "ran", "blocks": ["loop"], "needed": true},
    ]});
    let (lesson, mut models) = (lesson(SQUARE, more), Models::default());
    assert_eq!(models.mark(&lesson, "repeat 4:\n  wait(0)").points, 0);
    assert_eq!(models.mark(&lesson, "repeat 4:\n  ada.move(backward, 1)").points, 1);
}

#[test]
fn a_solution_that_cannot_run_is_blamed_once() {
    let lesson = lesson("ada.fly()", json!({"checks": [{"kind": "ends", "parts": ["ada"]}]}));
    let mut models = Models::default();
    let told = models.mark(&lesson, "wait(1)").hint().to_owned();
    for words in [told, lesson.flaw(&models.0).unwrap()] {
        assert_eq!(words.matches("own solution").count(), 1, "{words}");
    }
}

#[test]
fn a_part_may_have_its_short_name() {
    let checks = json!({"checks": [{"kind": "ends", "parts": ["ada.left_arm"]}]});
    check("ada.left_arm.roll(90)", checks, &[("wait(1)", "check 1 at 1.0")]);
}

#[test]
fn an_endless_program_is_marked_in_many_small_pieces() {
    let lesson = lesson(SQUARE, json!({"checks": [{"kind": "ran", "blocks": ["loop"]}]}));
    let mut models = Models::default();
    models.load(lesson.models());
    let source = "add ada = humanoid()\nadd sid = spider()\nn = 0\nwhile n < 1:\n  m = n\n  m += 1";
    let mut marking = Marking::new(lesson, text::parse(source).program);
    let (pieces, report) =
        (1..).find_map(|pieces| Some((pieces, marking.work(&models.0)?))).unwrap();
    assert!(pieces > 1000 && report.hint().contains("too busy"), "{pieces} {report:?}");
}

#[test]
fn the_solution_passes_every_check_that_is_offered_of_it() {
    let solution = "\
score = 0
def hop():
  ada.left_arm.roll(40)
  score += 1
repeat 2:
  hop()
  ada.move(forward, 1)
ada.say(\"Done\")
ada.hide()";
    for is_open in [false, true] {
        let mut lesson = lesson(
            solution,
            json!({"open": is_open, "checks": [{"kind": "together", "parts": ["ada"]}]}),
        );
        let mut models = Models::default();
        models.load(lesson.models());
        let mut survey = Survey::new(&lesson, &models.0).unwrap();
        lesson.checks = std::iter::repeat_with(|| survey.work()).flatten().next().unwrap().unwrap();
        assert!(lesson.checks.len() > 8, "{:?}", lesson.checks);
        let lesson = Lesson::read(&lesson.write()).unwrap();
        assert_eq!(story(&models.mark(&lesson, solution)), "passed");
        assert!(models.mark(&lesson, "wait(1)").points <= 1);
    }
}
