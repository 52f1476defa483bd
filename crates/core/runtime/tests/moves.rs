//! The rules that every built-in model's ready-made moves keep.

#![cfg(test)]

mod common;

use std::collections::BTreeMap;

use glam::{Affine3A, DVec3, Vec3};
use runaway_model::Name;
use runaway_program::{Expr, Parameter, Program, Statement, walk};
use runaway_runtime::{Input, Key, Outcome, Run, Settings, Time};

const BODIES: [&str; 3] = ["age=child", "age=adult", "wheelchair=true"];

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

/// Lines that do a move with `number` for each amount, and then undo any pose that it ends in.
/// `b` is another of its kind, and `thing` is a small box.
fn performance(name: &Name, parameters: &[Parameter], number: i32) -> String {
    let arguments = parameters[1..].iter().map(|parameter| match &parameter.kind {
        None => format!(", {number}"),
        Some(kind) if *kind == Name::new("humanoid") => ", b".to_owned(),
        Some(_) => ", thing".to_owned(),
    });
    let call = format!("{name}(a{})", arguments.collect::<String>());
    match (name.to_string().as_str(), parameters.len()) {
        ("sit_on", _) => format!("{call}\nstand_up(a)"),
        ("fall_over", _) => format!("{call}\nget_up(a)"),
        ("pick_up", 2) => format!("{call}\nput_down(a, thing)"),
        _ => call,
    }
}

/// Plays `lines` for `a`, which is to end at rest at the height `floor`.
fn check(model: &str, settings: &str, floor: f64, lines: &str, moves: &str) {
    let mut source = format!("add a = {model}(y={floor}, {settings})\n").replace(", )", ")");
    source += &format!("add b = {model}(x=-2, y={floor})\n");
    source += &format!("add thing = box(x=1, y={floor}, z=1, size=0.4)\n");
    if floor > 0.0 {
        source += &format!("add deck = box(width=12, height={floor}, depth=12, solid=true)\n");
    }
    let mut run = common::start(&format!("{source}{lines}\n{moves}"), Settings::default());
    run.play_to(Time::from_seconds(60.0));
    let end = run.sample();
    let what = format!("{model}({settings}): {lines}");
    assert_eq!(
        (run.outcome(), run.journal().warnings()),
        (Some(&Outcome::Finished), &[][..]),
        "{what}"
    );
    assert_eq!(end["variables"], serde_json::json!({}), "{what}");
    let height = end["parts"]["a"]["position"][1].as_f64().unwrap();
    assert!((height - floor).abs() < 1e-4, "{what} ends at a height of {height}");
    let start = common::start(&source, Settings::default()).sample();
    // A move that goes to something ends facing another way.
    let has_errand = lines.contains("thing") || lines.contains(", b)");
    for (part, pose) in end["parts"].as_object().unwrap() {
        let is_at_rest = |axis: usize| {
            let [now, rest] = [pose, &start["parts"][part]].map(|it| it["angles"][axis].as_f64());
            let degrees = now.unwrap() - rest.unwrap();
            (degrees - (degrees / 360.0).round() * 360.0).abs() < 1e-6
        };
        let first = usize::from(has_errand && !part.contains('.'));
        assert!((first..3).all(is_at_rest), "{what}: {part} is {pose}");
    }
}

#[test]
fn every_move_stays_within_limits_and_ends_at_rest_on_the_ground_with_no_shared_variable() {
    for model in common::models() {
        // Inherited moves too, and each file alone, so that none leans on another's helpers.
        for moves in &common::model(&model).moves {
            for (name, parameters) in offered(&common::parse(moves)) {
                for number in [1, 2] {
                    check(&model, "", 0.0, &performance(name, parameters, number), moves);
                }
            }
        }
    }
}

/// The lines that perform each of a person's moves, with the file that the move is in.
fn persons_performances(number: i32) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for moves in &common::model("person").moves {
        for (name, parameters) in offered(&common::parse(moves)) {
            all.push((performance(name, parameters, number), moves.to_string()));
        }
    }
    all
}

#[test]
fn a_persons_moves_keep_those_rules_for_any_body_and_count_on_a_platform_and_with_physics() {
    for number in [-1, 0, 2] {
        for (lines, moves) in persons_performances(number) {
            for body in BODIES.iter().chain(&["build=broad", "size=2", "physics=true"]) {
                check("person", body, 1.0, &lines, &moves);
            }
        }
    }
}

#[test]
fn a_persons_moves_can_start_from_sitting_or_lying() {
    for (lines, moves) in persons_performances(1) {
        for before in ["a.sit_on(thing)", "a.fall_over()"] {
            check("person", "", 0.0, &format!("{before}\n{lines}\na.get_up()"), &moves);
        }
    }
}

#[test]
fn every_move_is_for_its_own_model_and_none_hides_one_that_it_inherits() {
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
        let mut owners = BTreeMap::new();
        for (file, moves) in common::model(&model).moves.iter().enumerate() {
            for (name, _) in functions(&common::parse(moves)) {
                assert_eq!(owners.insert(name.clone(), file), None, "{model} has {name} twice");
            }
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

/// Calls `look` at every `step` seconds, until the run has ended with no warning.
fn watch(source: &str, step: f64, mut look: impl FnMut(&Run)) -> Run {
    let mut run = common::start(source, Settings::default());
    for frame in 0..10_000 {
        run.play_to(Time::from_seconds(f64::from(frame) * step));
        look(&run);
        if run.outcome().is_some() {
            break;
        }
    }
    let end = (run.outcome(), run.journal().warnings());
    assert_eq!(end, (Some(&Outcome::Finished), &[][..]), "{source}");
    run
}

fn finish(source: &str) -> Run {
    watch(source, 1.0, |_| {})
}

/// Where each part of a body is in the world.
fn frames(run: &Run, body: usize) -> Vec<Affine3A> {
    let mut parts = vec![Affine3A::IDENTITY; run.stage().bodies()[body].model.parts.len()];
    let origin = run.stage().pose(body, run.now(), &mut Vec::new(), &mut parts);
    parts.iter().map(|part| Affine3A::from_translation(origin.as_vec3()) * *part).collect()
}

/// Where a point of a part is in the world.
fn point(run: &Run, body: usize, path: &str, local: Vec3) -> Vec3 {
    let path: Vec<_> = path.split('.').map(Name::new).collect();
    frames(run, body)[run.stage().bodies()[body].model.find(&path).unwrap()].transform_point3(local)
}

/// The heel and the toe of the first body's left foot, and then those of its right.
fn soles(run: &Run) -> [[Vec3; 2]; 2] {
    ["left", "right"].map(|side| {
        let foot = format!("lower_body.{side}_leg.shin.foot");
        [-0.079, 0.169].map(|z| point(run, 0, &foot, Vec3::new(0.0, -0.08, z)))
    })
}

fn palm(run: &Run, body: usize, side: &str) -> Vec3 {
    point(run, body, &format!("upper_body.{side}_arm.forearm.hand"), Vec3::NEG_Y * 0.07)
}

#[test]
fn nothing_that_a_person_wears_or_sits_in_goes_below_the_ground() {
    for (lines, moves) in persons_performances(1) {
        for body in BODIES {
            let cast = "add b = person(x=-2)\nadd thing = box(z=1, size=0.3)";
            let source = format!("add a = person({body})\n{cast}\n{lines}\n{moves}");
            watch(&source, 0.03, |run| {
                let (person, frames) = (&run.stage().bodies()[0], frames(run, 0));
                let heights = person.model.wardrobe.worn(person.outfit()).flat_map(|piece| {
                    let frame = frames[piece.part];
                    piece.mesh.positions.iter().map(move |&it| frame.transform_point3(it.into()).y)
                });
                let lowest = heights.fold(f32::MAX, f32::min);
                assert!(lowest > -0.01, "{body}: {lines} is at {lowest} m at {:?}", run.now());
            });
        }
    }
}

#[test]
fn walking_running_and_jumping_take_their_released_time_and_distance() {
    let stride = |degrees: f64| 2.0 * 0.709_961 * degrees.to_radians().sin();
    for (body, size) in BODIES.into_iter().zip([0.78, 1.07, 1.0]) {
        for (call, seconds, metres) in [
            ("walk(3)", 1.65, 3.0 * stride(24.0)),
            ("run(3)", 1.09, 3.0 * stride(36.0)),
            ("jump(1.225)", 1.92, 0.0),
        ] {
            let source = format!("add a = person({body})\na.{call}");
            let run = finish(&source);
            assert_eq!(run.now(), Time::from_seconds(seconds), "{source}");
            let z = run.sample()["parts"]["a"]["position"][2].as_f64().unwrap();
            assert!((z - metres * size).abs() < 1e-4, "{source} ends at {z}");
        }
    }
}

#[test]
fn a_planted_foot_stays_put() {
    for body in &BODIES[..2] {
        for (name, step, most) in [("walk", 0.5, 0.01), ("run", 0.28, 0.015), ("sneak", 0.8, 0.01)]
        {
            let mut landed = [None; 4];
            let mut slide = 0.0_f32;
            watch(&format!("add a = person({body})\na.{name}(4)"), 0.005, |run| {
                // The right foot skims the ground as it first lifts, and as it last lands.
                let is_skimming =
                    |foot| foot == 1 && !(0.1..4.0 * step).contains(&run.now().seconds());
                for (index, at) in soles(run).into_iter().flatten().enumerate() {
                    let is_down = at.y < 0.003 && !is_skimming(index / 2);
                    landed[index] = is_down.then(|| landed[index].unwrap_or(at));
                    slide = landed[index].map_or(slide, |first| slide.max(first.distance(at)));
                }
            });
            assert!(slide < most, "{body}: {name} slides {slide} m");
        }
    }
}

#[test]
fn a_run_leaves_the_ground_and_a_walk_does_not() {
    for body in ["age=child", "age=adult", "physics=true"] {
        let [walk, run] = ["walk", "run"].map(|name| {
            let mut clear = 0.0_f32;
            watch(&format!("add a = person({body})\na.{name}(4)"), 0.01, |run| {
                clear =
                    clear.max(soles(run).as_flattened().iter().fold(1.0, |low, at| at.y.min(low)));
            });
            clear
        });
        assert!(walk < 0.002 && run > 0.08, "{body}: {walk} m and {run} m");
    }
}

#[test]
fn a_run_off_a_ledge_falls_only_with_physics() {
    for (physics, height) in [(true, 0.0), (false, 1.0)] {
        let cast = format!("add a = person(y=1, physics={physics})\nadd ledge = box(solid=true)");
        let end = finish(&format!("{cast}\na.run(5)")).sample();
        let y = end["parts"]["a"]["position"][1].as_f64().unwrap();
        assert!((y - height).abs() < 1e-4, "{cast} ends at {y}");
    }
}

#[test]
fn a_dance_waits_for_the_beat_and_takes_whole_beats_at_any_tempo() {
    let dances = [("dance", 6), ("disco", 9), ("twist", 9), ("hip_hop", 9), ("star_dance", 9)];
    for body in BODIES {
        for (name, beats) in dances {
            for tempo in [60, 120, 137, 200] {
                let twice = format!("wait(0.1)\na.{name}(2)\na.{name}(2)");
                let source = format!("add a = person({body})\ntempo({tempo})\n{twice}");
                let taken = finish(&source).now().seconds() * f64::from(tempo) / 60.0;
                assert!((taken - f64::from(1 + 2 * beats)).abs() < 1e-4, "{source}: {taken}");
            }
        }
    }
}

#[test]
fn the_hands_of_a_high_five_meet() {
    for first in BODIES {
        for second in BODIES {
            let cast = format!("add a = person({first})\nadd b = person(x=2, z=1, {second})");
            let mut gap = f32::MAX;
            watch(&format!("{cast}\na.high_five(b)"), 0.02, |run| {
                gap = gap.min(palm(run, 0, "right").distance(palm(run, 1, "right")));
            });
            // A hand is this thick.
            assert!(gap < 0.066, "{cast}: the middles of the hands are {gap} m apart");
        }
    }
    finish("add a = person()\na.high_five(a)");
}

#[test]
fn the_seat_of_the_trousers_ends_on_the_seat_and_stays_through_gestures() {
    for body in ["age=child", "age=adult", "physics=true"] {
        for height in [0.02, 0.25, 0.45, 1.0, 2.0] {
            let seat = format!("add seat = box(z=2, height={height}, solid=true)");
            let gestures = "a.nod(1)\na.clap(1)\na.wave(1)\na.point_at(seat)\na.shrug()";
            let source = format!("add a = person({body})\n{seat}\na.sit_on(seat)\n{gestures}");
            let run = finish(&source);
            let trousers = point(&run, 0, "lower_body", Vec3::NEG_Y * 0.175);
            let is_on_the_edge = (2.3..2.5).contains(&trousers.z) && trousers.x.abs() < 1e-3;
            assert!(is_on_the_edge && (trousers.y - height).abs() < 0.002, "{source}: {trousers}");
            let stood = finish(&format!("{source}\na.stand_up()"));
            let is_in_front = |at: &Vec3| at.y.abs() < 0.002 && at.z > 2.5;
            assert!(soles(&stood).as_flattened().iter().all(is_in_front), "{source}");
        }
    }
}

#[test]
fn a_wheelchair_pulls_up_beside_a_seat() {
    let cast = "add a = person(wheelchair=true, physics=true)\nadd seat = box(z=2, solid=true)";
    let run = finish(&format!("{cast}\na.sit_on(seat)"));
    let place = Vec3::from(frames(&run, 0)[0].translation);
    assert!(place.distance(Vec3::new(1.03, 0.0, 2.0)) < 0.01, "{place}");
}

#[test]
fn a_thing_is_taken_by_hand_carried_and_set_on_the_ground() {
    for body in BODIES {
        for height in [0.0, 0.8] {
            let cast = format!("add a = person({body})\nadd thing = ball(y={height}, z=2)");
            let start = Vec3::new(0.0, height + 0.15, 2.0);
            let mut gap = f32::MAX;
            let lines = "a.pick_up(thing)\na.walk(2)\na.put_down(thing)";
            let run = watch(&format!("{cast}\n{lines}"), 0.02, |run| {
                if frames(run, 1)[0].transform_point3(Vec3::Y * 0.15).distance(start) < 1e-4 {
                    gap = gap.min(palm(run, 0, "right").distance(start) - 0.15);
                }
            });
            assert!(gap < 0.07, "{cast}: the hand stops {gap} m short");
            let [person, ball] = [0, 1].map(|body| frames(&run, body)[0].translation);
            assert!(ball.y.abs() < 1e-3 && ball.z > person.z + 0.3, "{cast}: {ball}");
        }
    }
}

#[test]
fn the_hands_stay_on_the_rims_through_a_push() {
    watch("add a = person(wheelchair=true)\na.wheel(1)", 0.02, |run| {
        if (0.5..=1.0).contains(&run.now().seconds()) {
            let hub = frames(run, 0)[0].transform_point3(Vec3::new(0.313, 0.3, -0.02));
            let hand = palm(run, 0, "left") - hub;
            let gap = hand.x.hypot(hand.y.hypot(hand.z) - 0.248);
            assert!(gap < 0.04, "{gap} m at {:?}", run.now());
        }
    });
}

const CAST: &str = "add a = person()\nadd b = person(x=3, z=3)\nadd seat = box(x=-2, size=0.45)";

#[test]
fn whatever_is_done_to_someone_who_is_down_they_stand_up_on_the_ground_to_walk() {
    let meddling = ["", "a.reset()", "a.left_leg.pitch_to(-20)", "a.wear(wheelchair=true)"];
    for down in ["a.sit_on(seat)", "a.fall_over()"] {
        for between in meddling {
            for walk in ["a.walk(2)", "a.walk_to(b)"] {
                let source = format!("{CAST}\n{down}\n{between}\n{walk}\nseat.move(up, 2)");
                let a = &finish(&source).sample()["parts"]["a"];
                let [y, pitch] = ["position", "angles"].map(|key| a[key][1].as_f64().unwrap());
                assert!(y.abs() < 2e-3 && pitch == 0.0, "{source}: {a}");
            }
        }
    }
}

#[test]
fn a_jump_does_not_take_a_somersault_for_a_fall() {
    let both = "simultaneous:\n a.pitch(360, seconds=2)\n iterative:\n  wait(0.8)\n  a.jump(1)";
    assert_eq!(finish(&format!("{CAST}\n{both}")).sample()["parts"]["a"]["angles"][1], 360);
}

#[test]
fn someone_who_has_fallen_over_is_not_steered() {
    let mut run = common::start(&format!("{CAST}\na.steer()\na.fall_over()"), Settings::default());
    run.play_to(Time::from_seconds(3.0));
    let before = frames(&run, 0)[0].translation;
    run.input(run.now(), Input::Press(Key::named("up").unwrap()));
    run.play_to(Time::from_seconds(4.0));
    assert!(frames(&run, 0)[0].translation.distance(before) < 1e-4);
}

#[test]
fn moves_are_not_misled_by_the_programs_values_and_leave_a_later_feeling_alone() {
    let height = |lines| {
        finish(&format!("{CAST}\n{lines}\na.sit_on(seat)")).sample()["parts"]["a"]["position"]
            .take()
    };
    assert_eq!(height("seat.top = 3\nseat.depth = 9\na.feeling = 5\na.cheer()"), height(""));
    for (beside, feeling) in [("a.feel(sad)", "sad"), ("a.cheer()", "angry")] {
        let lines = format!("a.feel(angry)\nmeanwhile:\n a.cheer()\nwait(0.5)\n{beside}");
        assert_eq!(finish(&format!("{CAST}\n{lines}")).sample()["parts"]["a"]["feeling"], feeling);
    }
}

#[test]
fn a_high_five_needs_a_partner_with_hands() {
    let cast = "add a = person()\nadd b = robot()\nadd rex = dog()";
    let found = common::errors(&format!("{cast}\na.high_five(b)\na.high_five(rex)"));
    assert!(matches!(&found[..], [one] if one.contains("high_five")), "{found:?}");
}

#[test]
fn a_large_thing_is_carried_in_front_and_clear_of_the_body() {
    for body in BODIES {
        let cast = format!("add a = person({body})\nadd thing = crate(z=2)\na.pick_up(thing)");
        let [person, held] = [0, 1].map(|it| frames(&finish(&cast), it)[0].translation);
        assert!(held.z - 0.5 > person.z + 0.15 && held.y > 0.4, "{cast}: {held}");
        let end = finish(&format!("{cast}\na.put_down(thing)"));
        assert!(frames(&end, 1)[0].translation.y.abs() < 1e-3, "{cast}");
    }
}
