//! Numbers agree with what is printed.
#![cfg(test)]

mod common;

use runaway_runtime::{Outcome, Settings, Time};

/// What `lines` print, joined by spaces.
#[track_caller]
fn printed(lines: &str) -> String {
    let mut run = common::start(lines, Settings::default());
    run.play_to(Time::from_seconds(60.0));
    assert_eq!(run.outcome(), Some(&Outcome::Finished), "{lines}");
    run.journal().output().join(" ")
}

#[test]
fn all_six_comparisons_forgive_rounding_and_nothing_more() {
    let all = |left: &str, right: &str| {
        printed(
            &["<", "<=", "==", "!=", ">=", ">"]
                .map(|sign| format!("print({left} {sign} {right})\n"))
                .concat(),
        )
    };
    assert_eq!(all("0.1 * 3", "0.3"), "false true true false true false");
    assert_eq!(all("1e15", "1e15 + 1"), "true true false true false false");
    assert_eq!(all("1", "1.0000000001"), "true true false true false false");
    assert_eq!(all("0", "1e-300"), "true true false true false false");
    assert_eq!(printed("print([0.1 * 3, [1]] == [0.3, [1]])"), "true");
}

#[test]
fn whatever_counts_or_rounds_takes_a_number_as_it_prints() {
    for (value, expected) in [
        ("0.7 / 0.1", "7"),
        ("floor(0.7 / 0.1)", "7"),
        ("floor(-0.1 * 3 * 10)", "-3"),
        ("len(range(0.1 * 3 * 10))", "3"),
        ("range(0.7 / 0.1, 9)", "[7, 8]"),
        ("0.3 % 0.1", "0"),
        ("-0.3 % 0.1", "0"),
        ("(0.7 / 0.1) % 7", "0"),
        ("1000.3 % 1", "0.3"),
        ("-7 % 3", "2"),
        ("2 ** 59 % 7", "4"),
        ("2 ** 70 % 7", "2"),
        ("round(0.35 / 0.1)", "4"),
        ("random(0.7 / 0.1, 7)", "7"),
        ("\"abcdefgh\"[0.7 / 0.1]", "h"),
        ("0.3 - 0.1 - 0.2", "0"),
        ("sin(0.7 / 0.1 * 180)", "0"),
        ("2 / 3", "0.6666666666666666"),
        ("floor(1e12 + 0.5) - 1e12", "0"),
        ("6.67e-11 - 6.66e-11", "1e-13"),
    ] {
        assert_eq!(printed(&format!("print({value})")), expected, "{value}");
    }
}

#[test]
fn drift_does_not_pile_up_and_tiny_steps_still_add() {
    assert_eq!(printed("n = 0\nrepeat 1000000:\n    n += 0.1\nprint(n == 100000)"), "true");
    assert_eq!(printed("n = 100\nrepeat 1000:\n    n -= 0.1\nprint(n)"), "0");
    assert_eq!(printed("n = 1\nrepeat 1000:\n    n += 1e-12\nprint(n > 1)"), "true");
}

#[test]
fn a_share_that_only_just_passes_one_is_one() {
    assert_eq!(printed("add a = box()\na.opacity(0.1 * 3 / 0.3)\nprint(a.opacity)"), "1");
}
