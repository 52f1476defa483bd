//! Each test is a program and the story that it must tell.
#![cfg(test)]

mod common;

use common::story::{check, check_fault, story};
use runaway_runtime::{Input, Key};

/// `presses` hold space, from and for so many seconds.
fn story_with(source: &str, presses: &[(f64, f64)]) -> String {
    let space = Key::named("space").unwrap();
    let held = |&(from, length): &(f64, f64)| {
        [(from, Input::Press(space)), (from + length, Input::Release(space))]
    };
    story(source, presses.iter().flat_map(held))
}

#[test]
fn values_behave_as_in_python() {
    check(
        "print(1 < 2 < 2)\nprint(7 % -3)\nprint(false and 1 / 0 > 1)\nprint([1, [\"a\"]] + [true])",
        "false|-2|false|[1, [\"a\"], true]|end 0.000",
    );
    check(
        "\
print(max(1, 5, 3) + min([4, 2]))
print(0.1 + 0.2)
print(round(-2.5))
print(\"né\"[1] + len(\"né\"))",
        "7|0.3|-3|é2|end 0.000",
    );
    check(
        "\
a = [1]
b = a
b[0] += 1
print(a == [2])
s = \"x\" + 1
t = s + \"y\"
print(s + \"z\" + t)",
        "true|x1zx1y|end 0.000",
    );
}

#[test]
fn each_branch_has_its_own_for_variable_and_shares_its_calls_locals() {
    let source = "\
def f():
  local sum = 0
  simultaneous for a in [1, 2]:
    for b in [a, a * 10]:
      wait(1)
      sum += b
  return sum
print(f())";
    check(source, "33|end 2.000");
}

#[test]
fn a_loop_waits_for_the_next_tick_only_when_another_pass_could_not_differ() {
    check("n = 0\nwhile time < 0.05:\n  n += 1\nprint(n)", "3|end 0.050");
    check(
        "\
go = true
simultaneous:
  while go:
    same = 1
  iterative:
    wait(0.04)
    go = false",
        "end 0.050",
    );
    check("n = 0\nrepeat 1000000:\n  n += 1", "end 0.000");
    check("n = 0\nrepeat 1000001:\n  n += 1", "end 0.017");
}

#[test]
fn a_script_that_uses_up_every_step_cannot_starve_another() {
    check(
        "\
n = 0
simultaneous:
  while n >= 0:
    n += 1
  iterative:
    repeat 2:
      wait(0.001)
    stop()",
        "end 0.019",
    );
}

#[test]
fn stop_others_spares_the_blocks_that_it_is_in() {
    let source = "\
add a = spider()
on start:
  wait(5)
simultaneous:
  a.yaw(100, seconds=4, ease=linear)
  iterative:
    wait(1)
    stop_others()
wait(1)
print(a.yaw)";
    check(source, "25|end 2.000");
}

#[test]
fn a_held_key_fires_again_but_never_twice_at_one_instant() {
    assert_eq!(
        story_with("on key(\"space\"):\n  print(time)\n  wait(0.5)", &[(1.0, 1.2)]),
        "1|1.5|2|end 2.500"
    );
    assert_eq!(
        story_with("on key(\"space\"):\n  print(key_down(\"space\"))", &[(1.0, 1.0)]),
        "true|end 1.000"
    );
}

#[test]
fn touch_fires_each_time_it_turns_true_and_any_means_another() {
    let source = "\
add a = spider()
add b = spider(z=3)
on touch(a, any(spider)):
  print(\"hit\")
repeat 2:
  a.move(forward, 3)
  a.move(backward, 3)";
    check(source, "hit|hit|end 4.000");
}

#[test]
fn commands_that_cancel_out_meet_no_limit_in_either_order() {
    for (first, second) in [(200, -190), (-190, 200)] {
        check(
            &format!(
                "\
add a = humanoid()
h = a.upper_body.head
simultaneous:
  h.yaw({first})
  h.yaw({second})
print(h.yaw)"
            ),
            "10|end 1.000",
        );
    }
    check(
        "\
add a = humanoid()
a.upper_body.head.yaw(100, seconds=0)
a.upper_body.head.yaw(-10)
print(a.upper_body.head.yaw)",
        "80|warning 2|end 1.000",
    );
}

#[test]
fn keep_on_ground_lowers_a_crouching_body_and_lets_go_where_it_is() {
    let source = "\
add a = humanoid(y=2)
a.keep_on_ground(true)
print(a.y)
a.pitch(90)
a.keep_on_ground(false)
a.pitch(-90)
print(a.y < -0.6)";
    check(source, "0|true|end 2.000");
}

#[test]
fn faults_stop_the_run_at_their_block() {
    check_fault(
        "add a = humanoid()\np = a.lower_body.left_leg.shin\np.yaw(1)",
        3,
        "A shin only pitches",
    );
    check_fault("add a = humanoid()\np = a\nprint(p.uper_body)", 3, "Did you mean upper_body?");
    check_fault("print(x)\nx = 1", 1, "x has no value yet");
    check_fault("a = [1, 2]\nprint(a[2])", 2, "index 0 to 1");
    check_fault("a = []\nb = [a]\nappend(a, [b])", 3, "inside itself");
    check_fault("wait(1)\nwait(-1)", 2, "negative");
    check_fault("x = 1e308\nx = x * 10", 2, "too big");
    check_fault("if 1:\n  pass", 1, "true or false");
    check_fault("def f():\n  if false:\n    return 1\nprint(f())", 4, "does not give a value");
}

#[test]
fn limits_are_refused_by_name() {
    check("def f(n):\n  if n > 1:\n    f(n - 1)\nf(1000)", "end 0.000");
    check_fault(
        "def f(n):\n  if n > 1:\n    simultaneous:\n      f(n - 1)\nf(1001)",
        4,
        "1,000 calls",
    );
    check_fault("simultaneous for n in range(200000):\n  wait(1)", 1, "200,000 scripts");
    check_fault("s = \"ab\"\nforever:\n  s += s", 3, "2,000,000 items");
    check_fault("a = []\nrepeat 2000001:\n  append(a, 1)", 3, "2,000,000 items");
    check_fault("a = range(1e15)", 1, "2,000,000 items");
    check_fault("a = [1]\nrepeat 90:\n  a = [a, a]\nprint(a)", 4, "2,000,000 items");
}

#[test]
fn garbage_does_not_count_and_deep_lists_are_safe() {
    check("repeat 50:\n  a = range(900000)\n  s = \"n\" + len(a)\nprint(s)", "n900000|end 0.000");
    check(
        "a = []\nb = []\nrepeat 300000:\n  a = [a, a]\n  b = [b, b]\nprint(a == b)",
        "true|end 0.000",
    );
}

#[test]
fn random_includes_both_whole_ends_and_nothing_else() {
    check(
        "\
seen = [0, 0, 0]
repeat 300:
  seen[random(2, 0)] += 1
print(min(seen) > 70)
print(random(0, 0.5) % 1 > 0)",
        "true|true|end 0.000",
    );
}

#[test]
fn simple_arithmetic_on_variables_is_the_same_for_every_kind_of_value() {
    check(
        "a = 7\nb = -2\nc = a % b\nd = a < b\na -= b\nb = a / b\nprint([a, b, c, d])",
        "[9, -4.5, -1, false]|end 0.000",
    );
    check("a = \"x\"\nb = 1\na += b\nb = b + a\nprint(b)", "1x1|end 0.000");
    check("a = 1\nwhile a < 2:\n  a = a * 1\n  if time > 0:\n    break", "end 0.017");
    check_fault("a = 0\nb = 1\nb = b / a", 3, "zero");
    check_fault("a = 0\nb = 1 % a", 2, "zero");
    check_fault("a = 1e300\na = a * a", 2, "too big");
    check_fault("if false:\n  a = 1\na += 1", 3, "a");
}
