//! A test with its values written in: "distance 1.9 > 1.5 is true".

use runaway_editor::sentence::{number_label, operator_label};
use runaway_program::table::{self, Op, ValueOp};
use runaway_program::{Expr, ExprKind, Precedence, Statement, Unary};
use runaway_runtime::{Seen, Stage, number_words, witnesses};
use runaway_words::tr;

fn truth(truth: bool) -> String {
    if truth { tr!("choice-true") } else { tr!("choice-false") }
}

pub fn explain(statement: &Statement, result: bool, seen: &[Seen], stage: &Stage) -> String {
    let Some(&test) = statement.expressions().first() else { return String::new() };
    let terms: Vec<_> = witnesses(test).into_iter().zip(seen).collect();
    let writer = Writer { decimals: decimals(test, seen), terms, stage };
    let is_lone = writer.terms.first().is_some_and(|(term, _)| std::ptr::eq(*term, test));
    let test = if is_lone { test.to_string() } else { writer.write(test) };
    let result_word = truth(result);
    match (statement, result) {
        (Statement::While(_), true) => tr!("monitor-while-true", test = test, result = result_word),
        (Statement::While(_), false) => {
            tr!("monitor-while-false", test = test, result = result_word)
        }
        (_, true) => tr!("monitor-if-true", test = test, result = result_word),
        (_, false) => tr!("monitor-if-false", test = test, result = result_word),
    }
}

fn rounded(number: f64, decimals: usize) -> f64 {
    format!("{number:.decimals$}").parse::<f64>().unwrap_or(number) + 0.0
}

/// Enough that no two numbers which differ look the same, or the test would seem to have gone
/// wrong.
fn decimals(test: &Expr, seen: &[Seen]) -> usize {
    let mut numbers: Vec<_> = seen
        .iter()
        .filter_map(|seen| if let Seen::Number(number) = seen { Some(*number) } else { None })
        .collect();
    test.any(&mut |inner| {
        numbers.extend(inner.as_number());
        false
    });
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    (2..17)
        .find(|&decimals| {
            numbers.windows(2).all(|pair| rounded(pair[0], decimals) < rounded(pair[1], decimals))
        })
        .unwrap_or(17)
}

struct Writer<'a> {
    terms: Vec<(&'a Expr, &'a Seen)>,
    decimals: usize,
    stage: &'a Stage,
}

impl Writer<'_> {
    fn write(&self, expr: &Expr) -> String {
        if let Some((_, seen)) = self.terms.iter().find(|(term, _)| std::ptr::eq(*term, expr)) {
            return self.term(expr, seen);
        }
        let inner = |inner: &Expr| {
            if inner.precedence() <= expr.precedence() {
                format!("({})", self.write(inner))
            } else {
                self.write(inner)
            }
        };
        match &expr.kind {
            ExprKind::Unary(Unary::Not, operand) => {
                format!("{} {}", tr!("operator-not"), inner(operand))
            }
            ExprKind::Chain(first, rest) if expr.precedence() <= Precedence::Comparison => {
                rest.iter().fold(inner(first), |text, (operator, operand)| {
                    format!("{text} {} {}", operator_label(*operator), inner(operand))
                })
            }
            ExprKind::Number(number) => number_label(*number, None),
            ExprKind::Text(text) => format!("“{text}”"),
            _ => expr.to_string(),
        }
    }

    fn term(&self, expr: &Expr, seen: &Seen) -> String {
        let value = match seen {
            Seen::Skipped => return tr!("monitor-not-asked", term = expr.to_string()),
            Seen::Truth(value) => {
                return tr!("monitor-worked-out", term = expr.to_string(), value = truth(*value));
            }
            // In full where the last digits matter, since `print` would hide them.
            Seen::Number(number) if self.decimals > 9 => {
                runaway_program::text::number_text(rounded(*number, self.decimals))
            }
            Seen::Number(number) => number_words(rounded(*number, self.decimals)),
            Seen::Part(part) => self.stage.name(*part),
            Seen::Words(words) => words.to_string(),
        };
        let value = if matches!(seen, Seen::Number(_)) {
            runaway_words::decimal(&value).replace('-', "−")
        } else {
            value
        };
        match &expr.kind {
            ExprKind::Call(call)
                if call.subject.is_some()
                    && call.name.key() == table::row(Op::Value(ValueOp::DistanceTo)).name =>
            {
                tr!("monitor-distance", value = value)
            }
            _ if expr.to_string() == value => value,

            _ => tr!("monitor-worked-out", term = expr.to_string(), value = value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(line: &str, result: bool, seen: &[Seen]) -> String {
        explain(
            runaway_program::text::parse(&format!("{line}:\n  pass")).program.blocks[0].statement(),
            result,
            seen,
            &Stage::default(),
        )
    }

    #[test]
    fn a_test_shows_its_values_and_its_result() {
        assert_eq!(
            check("while sid.distance_to(ada) > 1.5", true, &[Seen::Number(1.9021)]),
            "while: distance 1.9 > 1.5 is true, so it goes round"
        );
        assert_eq!(
            check("if ada.touching(sid)", false, &[Seen::Truth(false)]),
            "if: ada.touching(sid) is false, so its blocks are skipped"
        );
        assert_eq!(
            check(
                "if n % 2 == 0 and not (done or name == \"bo\")",
                false,
                &[Seen::Number(1.0), Seen::Skipped, Seen::Skipped]
            ),
            "if: n % 2 (1) = 0 and not (done (not asked) or name (not asked) = \
                 “bo”) is false, so its blocks are skipped"
        );
    }

    #[test]
    fn rounding_never_makes_a_true_test_look_false() {
        assert!(
            check("if ada.x > 1.5", true, &[Seen::Number(1.5004)])
                .starts_with("if: ada.x (1.5004) > 1.5 is true")
        );
        assert!(
            check("if sum == 0.3", false, &[Seen::Number(0.1 + 0.2)])
                .starts_with("if: sum (0.30000000000000004) = 0.3 is false")
        );
    }
}
