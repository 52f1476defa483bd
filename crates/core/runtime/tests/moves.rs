//! The rules that every built-in model's ready-made moves keep.

#![cfg(test)]

mod common;

use std::collections::BTreeMap;

use glam::DVec3;
use runaway_model::Name;
use runaway_program::{Expr, Parameter, Program, Statement, walk};
use runaway_runtime::{Outcome, Settings, Time};

fn functions(program: &Program) -> impl Iterator<Item = (&Name, &[Parameter])> {
    program.blocks.iter().filter_map(|block| match block.statement() {
        Statement::Def { name, parameters } => Some((name, &parameters[..])),
        _ => None,
    })
}

/// The functions that the editor offers: those that no other calls.
fn offered(program: &Program) -> impl Iterator<Item = (&Name, &[Parameter])> {
    functions(program).filter(|(name, _)| {
        let calls = |expr: &Expr| {
            expr.as_call().is_some_and(|call| call.subject.is_none() && call.name == **name)
        };
        !walk(&program.blocks).any(|block| {
            block.statement().expressions().iter().any(|expr| expr.any(&mut |inner| calls(inner)))
        })
    })
}

fn check(model: &str, call: &str, moves: &str) {
    let mut run =
        common::start(&format!("add a = {model}()\n{call}\n{moves}"), Settings::default());
    run.play_to(Time::from_seconds(30.0));
    let end = run.sample();
    let what = format!("{model}: {call}");
    assert_eq!(
        (run.outcome(), run.journal().warnings()),
        (Some(&Outcome::Finished), &[][..]),
        "{what}"
    );
    assert!(end["variables"].as_object().unwrap().is_empty(), "{what} shares {}", end["variables"]);
    let height = end["parts"]["a"]["position"][1].as_f64().unwrap();
    assert!(height.abs() < 1e-5, "{what} ends at a height of {height}");
    for (part, pose) in end["parts"].as_object().unwrap() {
        let is_whole_turns =
            |degrees: f64| (degrees - (degrees / 360.0).round() * 360.0).abs() < 1e-9;
        assert!(
            (0..3).all(|axis| is_whole_turns(pose["angles"][axis].as_f64().unwrap())),
            "{what}: {part} is {pose}"
        );
    }
}

#[test]
fn every_move_stays_within_limits_and_ends_at_rest_on_the_ground_with_no_shared_variable() {
    for model in common::models() {
        // Inherited moves too, and each file alone, so that none leans on another's helpers.
        for moves in &common::model(&model).moves {
            for (name, parameters) in offered(&common::parse(moves)) {
                for number in [", 1", ", 2"] {
                    check(
                        &model,
                        &format!("{name}(a{})", number.repeat(parameters.len() - 1)),
                        moves,
                    );
                }
            }
        }
    }
}

#[test]
fn every_move_is_for_its_own_model_and_no_two_functions_share_a_name() {
    let mut owners = BTreeMap::new();
    for model in common::models() {
        let Ok(moves) =
            std::fs::read_to_string(common::assets().join(format!("models/{model}/moves.rwy")))
        else {
            continue;
        };
        let program = common::parse(&moves);
        assert_ne!(offered(&program).count(), 0, "{model} offers no move");
        for (name, parameters) in offered(&program) {
            assert_eq!(parameters[0].kind, Some(Name::new(&model)), "{name}");
        }
        for (name, _) in functions(&program) {
            assert_eq!(owners.insert(name.clone(), model.clone()), None, "{model} also has {name}");
        }
    }
}

#[test]
fn every_model_loads_with_no_warning() {
    for model in common::models() {
        let warnings = &common::model(&model).report.warnings;
        assert!(warnings.is_empty(), "{model}: {warnings:?}");
    }
}

#[test]
fn a_dogs_paws_stay_planted_while_it_stands_on_them() {
    let moves = &common::model("dog").moves[0];
    // In a trot, the front right paw lands at 0.14 s and lifts at 0.42 s.
    for (call, leg, hundredths) in [
        ("trot(a, 3)", "front_right", 14..=42),
        ("sit(a, 0)", "front_left", 0..=150),
        ("sit(a, 0)", "back_left", 0..=150),
    ] {
        let mut run =
            common::start(&format!("add a = dog()\n{call}\n{moves}"), Settings::default());
        let mut places = Vec::new();
        for time in hundredths {
            run.play_to(Time::from_seconds(f64::from(time) / 100.0));
            let paw = &run.sample()["parts"][format!("a.{leg}_leg.shin.paw")];
            places.push(DVec3::from_array(
                [0, 1, 2].map(|axis| paw["position"][axis].as_f64().unwrap()),
            ));
        }
        let slip = places.iter().map(|place| place.distance(places[0])).fold(0.0, f64::max);
        assert!(slip < 0.01, "{call}: the {leg} paw slips {slip} m");
    }
}

#[test]
fn a_move_that_only_another_model_has_is_refused_by_the_models_name() {
    let found = common::errors("add rex = dog()\nrex.walk(2)");
    assert_eq!(found, ["A dog has no “walk”."]);
}
