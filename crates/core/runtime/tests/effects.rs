//! Bursts, shakes, fades, seats, wheels, and space with no ground.
#![cfg(test)]

mod common;

use runaway_runtime::{Run, Settings, Time};
use serde_json::{Value, json};

fn at(source: &str, seconds: f64) -> Run {
    let mut run = common::start(source, Settings::default());
    run.play_to(Time::from_seconds(seconds));
    assert_eq!(run.journal().warnings(), [], "{source}");
    run
}

fn scene(source: &str, seconds: f64) -> Value {
    at(source, seconds).sample()["scene"].take()
}

fn position(run: &Run, name: &str) -> [f64; 3] {
    let sample = run.sample();
    [0, 1, 2].map(|axis| sample["parts"][name]["position"][axis].as_f64().unwrap())
}

#[test]
fn a_burst_comes_from_the_middle_carries_straight_on_and_is_seen_out_before_the_run_ends() {
    let source = "add b = box(x=2, size=2)\nb.burst(confetti)\nb.remove()\nt = time";
    let wanted = json!([{ "start": 0.0, "burst": "confetti", "position": [2, 1, 0] }]);
    assert_eq!(
        (&scene(source, 1.0)["bursts"], &at(source, 1.0).sample()["variables"]["t"]),
        (&wanted, &json!(0))
    );
    let end = at(source, 60.0);
    assert_eq!((end.now().seconds(), end.sample()["scene"].get("bursts")), (2.0, None));
}

#[test]
fn endless_bursts_keep_only_the_newest() {
    let bursts = scene("add b = box()\nrepeat 1000:\n    b.burst(smoke)", 0.5)["bursts"].take();
    assert_eq!(bursts.as_array().unwrap().len(), runaway_program::limits::BURSTS);
}

#[test]
fn a_shake_dies_away_and_a_fade_stays_until_it_is_undone_or_the_program_restarts() {
    let source = "\
place a:
    add b = box()
place c:
    add d = box()
shake_camera(0.8, seconds=2, ease=linear)
fade_out(seconds=2, ease=linear)
go_to(c)
fade_in(seconds=4, ease=linear)";
    let seen =
        |seconds| ["shake", "faded"].map(|key| scene(source, seconds)[key].as_f64().unwrap_or(0.0));
    assert_eq!(
        [1.0, 3.0, 5.0, 6.0, 9.0].map(seen),
        [[0.4, 0.0], [0.0, 0.5], [0.0, 1.0], [0.0, 0.75], [0.0; 2]]
    );
    assert_eq!(
        scene("if time < 1:\n    fade_out()\n    restart()\nwait(1)", 1.5).get("faded"),
        None
    );
}

#[test]
fn a_new_ground_gives_way_to_a_variable_of_its_name_and_a_burst_does_not() {
    let source =
        "sea = \"desert\"\nhearts = 3\nadd b = box()\nground(sea, seconds=0)\nb.burst(hearts)";
    let scene = scene(source, 0.5);
    assert_eq!(
        (&scene["ground"], &scene["bursts"][0]["burst"]),
        (&json!("desert"), &json!("hearts"))
    );
}

#[test]
fn with_no_ground_things_fall_out_of_sight_unless_they_stand_on_something_or_have_no_physics() {
    let source = "\
add deck = platform(x=5, solid=true)
add safe = cat(x=5, y=0.2, physics=true)
add faller = cat(physics=true)
add walker = person(x=-5, y=3)
add stone = ball(z=5, y=1)
wait(1)
ground(none)
walker.walk(2)
stone.drop(bounce=0)";
    assert_eq!(position(&at(source, 1.0), "faller")[1], 0.0);
    let end = at(source, 60.0);
    assert!(end.outcome().is_some());
    let heights =
        ["safe", "faller", "walker", "stone"].map(|name| (position(&end, name)[1] * 100.0).round());
    assert_eq!(heights, [20.0, -20_000.0, 300.0, -20_000.0]);
}

#[test]
fn a_sitter_goes_to_each_models_seat_rides_along_and_gets_off_again() {
    let seats: Vec<_> = common::models()
        .into_iter()
        .filter_map(|it| Some((*common::model(&it).seats().first()?, it)))
        .collect();
    assert!(seats.len() > 12);
    for (seat, model) in seats {
        let source = format!(
            "add p = person(x=6)\nadd it = {model}(solid=true)\np.sit_on(it)\nit.move(forward, 10)"
        );
        let [x, y, z] = position(&at(&source, 60.0), "p");
        let offset = [x, y + 0.71, z - 10.0].map(|it| it as f32);
        assert!(seat.abs_diff_eq(offset.into(), 0.16), "{model}: {offset:?} and not {seat}");
        let [_, y, _] = position(&at(&format!("{source}\np.stand_up()"), 60.0), "p");
        assert!(y.abs() < 1e-3, "{model}: it gets off at a height of {y}");
    }
}

#[test]
fn two_share_a_sofa_and_a_rider_sits_astride_a_horses_back() {
    let cast = "add a = person(x=1, z=2)\nadd b = person(x=-1, z=2)\nadd it = sofa()\n";
    let run = at(&format!("{cast}simultaneous:\n    a.sit_on(it)\n    b.sit_on(it)"), 30.0);
    assert!((position(&run, "a")[0] - position(&run, "b")[0]).abs() > 0.6);

    let ride = "add a = person(x=2)\nadd it = horse()\na.sit_on(it)\n";
    let run = at(ride, 30.0);
    let [_, y, z] = position(&run, "a");
    assert!((1.1..1.4).contains(&(y + 0.71)) && z.abs() < 0.4, "{y}, {z}");
    assert!(position(&run, "a.lower_body.left_leg.shin.foot")[0] > 0.3);
    let run = at(&format!("{ride}a.stand_up()"), 30.0);
    let foot = position(&run, "a.lower_body.left_leg.shin.foot");
    assert!((foot[0] - position(&run, "a")[0]).abs() < 0.15 && foot[1] < 0.15, "{foot:?}");
}

#[test]
fn a_vehicles_wheels_roll_as_far_as_it_has_gone_round_a_corner() {
    let run = at("add c = car(size=2)\nc.move(forward, 6)\nc.yaw(90)\nc.move(backward, 2)", 9.0);
    assert!((run.stage().bodies()[0].rolled(run.now()) - 2.0).abs() < 1e-9);
}

#[test]
fn a_ready_made_walk_leaves_a_steered_animals_legs_working() {
    let run = at("add c = cat()\nc.auto_walk(true)\nc.walk(1)\nstill = c.auto_walking", 9.0);
    assert_eq!(run.sample()["variables"]["still"], true);
}

#[test]
fn there_are_thirty_characters_with_a_face_a_gait_and_two_more_moves() {
    let is_whole = |name: &String| {
        let model = common::model(name);
        let moves =
            model.moves.iter().flat_map(|it| it.lines()).filter(|it| it.starts_with("def "));
        model.face.is_some() && moves.count() >= 3 && !model.gait.walk.swings.is_empty()
    };
    let whole: Vec<_> = common::models().into_iter().filter(is_whole).collect();
    assert!(whole.len() >= 30, "{whole:?}");
}
