//! A gait for a model that gives none, worked out from its limbs' names and shapes.

use glam::{Affine3A, Vec3};
use glass_case::{Axis, sin_cos_degrees};

use super::{Cycle, Gait, Loop, Swing};
use crate::Model;

/// How far a leg of the usual length swings each way in a walk.
const SWING_DEGREES: f64 = 26.0;
/// A leg that reaches out by more than this share of its drop sweeps round, as a spider's does.
const SPRAWL: f32 = 0.55;
/// A run's steps and swings, as a multiple of a walk's.
const RUN: f64 = 1.5;

struct Leg {
    part: usize,
    /// How far its foot is from the axis that it swings about.
    lever: f64,
    is_sprawled: bool,
    /// In cycles.
    delay: f64,
}

/// The first part of each limb that has one of these in its name.
fn limbs<'a>(model: &'a Model, words: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
    let is_named = move |part: usize| {
        part > 0 && words.iter().any(|word| model.parts[part].name.key().contains(word))
    };
    model.posable_parts().filter(move |&part| {
        let mut above = std::iter::successors(model.parts[part].owner, |&it| model.parts[it].owner);
        is_named(part) && !above.any(is_named)
    })
}

fn legs(model: &Model, at_rest: &[Affine3A]) -> Vec<Leg> {
    let hip = |part: usize| Vec3::from(at_rest[part].translation);
    let tops: Vec<_> = limbs(model, &["leg", "thigh"]).collect();
    let leg = |&part: &usize| {
        let boxes = model.skeleton.subtree(part).filter_map(|it| {
            Some(model.parts[it].segment.as_ref()?.bounds.oriented(&at_rest[it]).bounds())
        });
        let out = boxes
            .map(|it| (it.min.x - hip(part).x).abs().max((it.max.x - hip(part).x).abs()))
            .fold(0.0, f32::max);
        let is_sprawled =
            out > SPRAWL * hip(part).y && model.joint(part).limit(Axis::Yaw).is_some();
        // The legs of one side take turns from the front, and the two sides are opposite.
        let is_right = model.parts[part].side < 0;
        let is_ahead = |&&other: &&usize| {
            (model.parts[other].side < 0) == is_right && (hip(other).z, part) > (hip(part).z, other)
        };
        let turn = tops.iter().filter(is_ahead).count() + usize::from(is_right);
        let lever = f64::from(if is_sprawled { out } else { hip(part).y }).max(0.03);
        Leg { part, lever, is_sprawled, delay: (turn % 2) as f64 / 2.0 }
    };
    tops.iter().map(leg).collect()
}

/// `pace` is 1 for a walk.
fn cycle(model: &Model, legs: &[Leg], pace: f64) -> Cycle {
    let mut swings = Vec::new();
    let mut swing = |part: usize, axis, values: &[f64], scale: f64, delay| {
        let degrees = Loop { values: values.iter().map(|it| it * scale).collect(), delay };
        swings.push(Swing { part, axis, degrees });
    };
    let side = |part: usize| if model.parts[part].side < 0 { -1.0 } else { 1.0 };
    let lever = legs.iter().map(|leg| leg.lever).reduce(f64::min);
    let (sin, cos) = sin_cos_degrees(SWING_DEGREES * pace);
    for &Leg { part, lever: own, is_sprawled, delay } in legs {
        // A longer leg swings less, so that every foot covers the same ground.
        let degrees = SWING_DEGREES * pace * lever.unwrap_or(own) / own;
        // A foot is down for the first half of a cycle, and goes back at an even speed.
        let stroke = [-1.0, -0.5, 0.0, 0.5, 1.0, 0.6, -0.2, -0.85];
        let lift = [0.0, 0.0, 0.0, 0.0, 0.1, 0.8, 1.0, 0.4];
        if is_sprawled {
            swing(part, Axis::Yaw, &stroke, degrees * side(part), delay);
            swing(part, Axis::Roll, &lift, 16.0 * side(part), delay);
        } else {
            swing(part, Axis::Pitch, &stroke, degrees, delay);
            if let Some(&shin) = model.parts[part].children.first() {
                swing(shin, Axis::Pitch, &lift, 55.0 * pace, delay);
            }
        }
    }
    let wave = [1.0, 0.0, -1.0, 0.0];
    for arm in limbs(model, &["arm"]) {
        swing(arm, Axis::Pitch, &wave, 24.0 * pace * side(arm), 0.0);
    }
    for wing in limbs(model, &["wing"]) {
        swing(wing, Axis::Roll, &[1.0, -1.0, 1.0, -1.0], 18.0 * pace * side(wing), 0.0);
    }
    for tail in limbs(model, &["tail"]) {
        swing(tail, Axis::Yaw, &wave, 16.0, 0.1);
    }
    // The body sinks as its legs spread, or its feet would leave the ground.
    let drop = lever
        .filter(|_| legs.iter().all(|leg| !leg.is_sprawled))
        .map_or(0.0, |it| it * (cos - 1.0));
    Cycle {
        metres: lever.map_or(pace, |lever| 4.0 * lever * sin),
        rise: Loop { values: vec![drop, 0.0, drop, 0.0], delay: 0.0 },
        swings,
    }
}

impl Gait {
    pub(crate) fn fitted(model: &Model) -> Self {
        let legs = legs(model, &model.solve(&model.rest_pose()));
        Self {
            walk: cycle(model, &legs, 1.0),
            run: cycle(model, &legs, RUN),
            leap: Cycle::default(),
        }
    }
}
