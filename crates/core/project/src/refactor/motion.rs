//! Mirroring movements, and changing their speed.

use glass_case::Axis;
use runaway_program::table::{Choice, Op, PartOp, Takes, Unit};
use runaway_program::{BlockId, Callee, Expr, ExprKind, Name, Operator, Statement, Step, Unary};

use super::Source;
use crate::{Edit, Refusal};

/// Swaps left and right: in the names of parts, in directions, and in the signs of yaws and rolls.
pub fn mirror(source: Source<'_>, chosen: &[BlockId]) -> Result<Edit, Refusal> {
    source.rewrite_within(chosen, |scope, line| {
        for expr in line.statement.expressions_mut() {
            expr.for_each_mut(&mut |inner| {
                if let ExprKind::Member(_, names) = &mut inner.kind {
                    for name in names {
                        *name = other_side(name);
                    }
                }
            });
        }
        let Statement::Do(expr) = &mut line.statement else { return };
        let Some(call) = expr.as_call() else { return };
        let Some(callee @ Callee::Builtin(command)) = scope.callee(call) else { return };
        let binding = callee.bind(call);
        let what = binding
            .values(&call.arguments)
            .next()
            .and_then(|(_, what)| Choice::Channel.spelt_by(what?));
        let is_sided = what.is_some_and(|what| {
            matches!(Choice::Channel.words()[what], "yaw" | "roll" | "x" | "left" | "turn")
        });
        match command.op {
            Op::Part(PartOp::Curve) if is_sided => {
                return change_points(&binding.step(call, 1), expr, 1, negated);
            }
            Op::Part(PartOp::FollowPath) => {
                return change_points(&binding.step(call, 0), expr, 0, negated);
            }
            _ => {}
        }
        let first =
            binding.slots.first().and_then(|(_, given)| *given).map(|_| binding.step(call, 0));
        let Some(value) = first.and_then(|step| expr.step_mut(&step)) else { return };
        match command.op {
            Op::Part(PartOp::Turn(Axis::Yaw | Axis::Roll))
            | Op::Part(PartOp::TurnTo(Axis::Yaw | Axis::Roll))
            | Op::Part(PartOp::MoveTo) => {
                *value = negated(value);
            }
            Op::Part(PartOp::Move) if let Some(word) = Choice::Direction.spelt_by(value) => {
                *value = Expr::name(other_side(&Name::new(Choice::Direction.words()[word])));
            }
            _ => {}
        }
    })
}

/// Changes the first or the second number of each point that is written out.
fn change_points(step: &Step, call: &mut Expr, which: usize, change: impl Fn(&Expr) -> Expr) {
    let is_list = |value: &Expr| matches!(value.kind, ExprKind::List(_));
    // `step_mut` would add an argument that is missing.
    if !call.step(step).is_some_and(is_list) {
        return;
    }
    let Some(points) = call.step_mut(step) else { return };
    for point in points.children_mut() {
        if is_list(point)
            && let Some(number) = point.children_mut().into_iter().nth(which)
        {
            *number = change(number);
        }
    }
}

fn other_side(name: &Name) -> Name {
    let words = name.as_str().split('_').map(|word| match Name::new(word).key() {
        "left" => "right",
        "right" => "left",
        _ => word,
    });
    Name::new(&words.collect::<Vec<_>>().join("_"))
}

fn negated(value: &Expr) -> Expr {
    match &value.kind {
        ExprKind::Empty => value.clone(),
        ExprKind::Unary(Unary::Negate, inner) => (**inner).clone(),
        _ => value.clone().unary(Unary::Negate),
    }
}

/// Makes every command and wait `speed` times as fast.
pub fn change_speed(source: Source<'_>, chosen: &[BlockId], speed: f64) -> Result<Edit, Refusal> {
    source.rewrite_within(chosen, |scope, line| {
        let Statement::Do(expr) = &mut line.statement else { return };
        let Some(call) = expr.as_call() else { return };
        let Some(callee) = scope.callee(call) else { return };
        let binding = callee.bind(call);
        let quicker = |old: &Expr| match old.as_number() {
            Some(number) => Expr::number(number / speed),
            None => Expr::binary(old.clone(), Operator::Divide, Expr::number(speed)),
        };
        if matches!(callee, Callee::Builtin(command) if command.op == Op::Part(PartOp::Curve)) {
            return change_points(&binding.step(call, 1), expr, 0, quicker);
        }
        let Some(slot) =
            binding.slots.iter().position(|(param, _)| param.takes == Takes::Number(Unit::Seconds))
        else {
            return;
        };
        let step = binding.step(call, slot);
        let preset = binding.slots[slot].0.preset_value();
        let old = expr.step(&step).cloned().unwrap_or(preset);
        let Some(seconds) = expr.step_mut(&step).filter(|_| old.kind != ExprKind::Empty) else {
            return;
        };
        *seconds = quicker(&old);
    })
}
