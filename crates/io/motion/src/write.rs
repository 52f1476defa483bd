//! Writes a performance as a function, with few enough points that its curves can be edited.

use glam::{DVec2, dvec2};
use glass_case::Axis;
use runaway_curve::{Curve, Kind};
use runaway_model::{Model, Name};
use runaway_program::table::{self, Op, PartOp, ScriptOp};
use runaway_program::{Argument, Block, Expr, ExprKind, Parameter, Statement, limits};
use runaway_words::tr;

use crate::follow::Performance;

/// How far a curve may stray, and how many steps of its written numbers make 1.
#[derive(Clone, Copy)]
struct Fineness {
    tolerance: f64,
    steps: f64,
}

const DEGREES: Fineness = Fineness { tolerance: 1.5, steps: 10.0 };
const METRES: Fineness = Fineness { tolerance: 0.008, steps: 1000.0 };
const SHORTEST_SECONDS: f64 = 0.001;
const MOST_ROUNDS: usize = 30;

/// Starts from the two ends, and keeps adding the worst sample between each pair of points.
fn few_points(samples: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let mut kept = vec![0, samples.len() - 1];
    let points = |kept: &[usize]| kept.iter().map(|&index| samples[index]).collect::<Vec<_>>();
    for _ in 0..MOST_ROUNDS {
        let Ok(curve) = Curve::new(&points(&kept), Kind::CatmullRom.into()) else { break };
        let miss = |index: usize| (curve.at(samples[index].x) - samples[index].y).abs();
        let worst = |pair: &[usize]| {
            (pair[0] + 1..pair[1])
                .map(|index| (index, miss(index)))
                .max_by(|a, b| a.1.total_cmp(&b.1))
        };
        let added: Vec<_> = kept
            .windows(2)
            .filter_map(worst)
            .filter(|&(_, miss)| miss > tolerance)
            .map(|(index, _)| index)
            .collect();
        if added.is_empty() || kept.len() + added.len() > limits::POINTS {
            break;
        }
        kept.extend(added);
        kept.sort();
    }
    points(&kept)
}

fn command(subject: &Expr, op: Op, arguments: Vec<Argument>) -> Block {
    Statement::Do(Expr::call(Some(subject.clone()), table::row(op).name, arguments)).into()
}

fn keyword(name: &str, value: Expr) -> Argument {
    Argument { keyword: Some(name.into()), value }
}

/// `kind` is the model that its parameter asks for. With `stands_up`, it first puts the character
/// on the ground at rest.
pub fn function(
    name: Name,
    (model, kind): (&Model, &Name),
    performance: &Performance,
    stands_up: bool,
    note: Option<String>,
) -> Block {
    let parameter = Name::new(&tr!("preset-who"));
    let frames = &performance.frames;
    let seconds = performance.seconds.max(SHORTEST_SECONDS);
    let who = Expr::name(parameter.clone());
    let curve = |subject: &Expr,
                 what: &str,
                 fineness: Fineness,
                 value: &dyn Fn(usize) -> f64,
                 usual: f64| {
        let rounded =
            |number: f64, steps: f64| (number.clamp(-1e9, 1e9) * steps).round() / steps + 0.0;
        let sample = |frame: usize| {
            dvec2(
                rounded(seconds * frame as f64 / (frames.len() - 1) as f64, 1000.0),
                rounded(value(frame), fineness.steps),
            )
        };
        let mut samples: Vec<_> =
            (0..frames.len()).map(sample).filter(|sample| sample.is_finite()).collect();
        samples.dedup_by_key(|sample| sample.x);
        (samples.len() > 1
            && samples.iter().any(|sample| (sample.y - usual).abs() > fineness.tolerance / 2.0))
        .then(|| {
            let pair =
                |point: DVec2| ExprKind::List(point.to_array().map(Expr::number).into()).into();
            let points = Expr::from(ExprKind::List(
                few_points(&samples, fineness.tolerance).into_iter().map(pair).collect(),
            ));
            command(
                subject,
                Op::Part(PartOp::Curve),
                vec![
                    Expr::name(what).into(),
                    points.into(),
                    keyword("kind", Expr::name("catmull_rom")),
                ],
            )
        })
    };
    let mut curves = Vec::new();
    for (axis, what) in ["left", "up", "forward"].into_iter().enumerate() {
        curves.extend(curve(&who, what, METRES, &|frame| frames[frame].1[axis].into(), 0.0));
    }
    let rest = model.rest_pose();
    for (part, axis) in model
        .posable_parts()
        .flat_map(|part| model.joint(part).axes().map(move |axis| (part, axis)))
    {
        let what = if (part, axis) == (0, Axis::Yaw) { "turn" } else { axis.name() };
        curves.extend(curve(
            &who.clone().member(model.path(part)),
            what,
            DEGREES,
            &|frame| frames[frame].0[part][axis],
            rest[part][axis],
        ));
    }
    if curves.is_empty() {
        curves.push(
            Statement::Do(Expr::call(
                None,
                table::row(Op::Script(ScriptOp::Wait)).name,
                vec![Expr::number((seconds * 1000.0).round() / 1000.0).into()],
            ))
            .into(),
        );
    }
    let grounded = |keep: bool| {
        stands_up.then(|| {
            command(
                &who,
                Op::Part(PartOp::KeepOnGround),
                vec![Expr::from(ExprKind::Bool(keep)).into()],
            )
        })
    };
    let body = [
        note.map(|words| Statement::Comment(format!(" {words}")).into()),
        grounded(true),
        Some(command(&who, Op::Part(PartOp::Reset), vec![keyword("seconds", Expr::number(0.0))])),
        grounded(false),
        Some(Block { body: curves, ..Statement::Simultaneous.into() }),
    ];
    let parameters = vec![Parameter::new(parameter, Some(kind.clone()))];
    Block {
        body: body.into_iter().flatten().collect(),
        ..Statement::Def { name, parameters }.into()
    }
}
