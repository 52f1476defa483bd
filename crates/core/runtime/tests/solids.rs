//! Solid things, physics, steering, routes, game cameras and places.
#![cfg(test)]

mod common;

use common::story::{check, check_fault, played, story};
use glam::DVec3;
use runaway_model::Folder;
use runaway_runtime::{Event, Input, Keep, Key, Run, Settings, Time};

const ADA: &str = "add ada = humanoid(physics=true)\n";

fn position(run: &Run, name: &str) -> DVec3 {
    let sample = run.sample();
    [0, 1, 2].map(|axis| sample["parts"][name]["position"][axis].as_f64().unwrap()).into()
}

fn hold(key: &str, from: f64, to: f64) -> [(f64, Input); 2] {
    let key = Key::named(key).unwrap();
    [(from, Input::Press(key)), (to, Input::Release(key))]
}

/// Where something is in each frame, at 144 frames a second.
fn film(source: &str, inputs: &[(f64, Input)], name: &str, seconds: u32) -> Vec<DVec3> {
    let mut run = common::start(source, Settings { attended: true, ..Settings::default() });
    for (seconds, input) in inputs {
        run.input(Time::from_seconds(*seconds), input.clone());
    }
    let frame = |frame: u32| {
        run.play_to(Time::from_seconds(f64::from(frame) / 144.0));
        position(&run, name)
    };
    (0..144 * seconds).map(frame).collect()
}

#[test]
fn with_nothing_in_the_way_physics_changes_no_move() {
    let moves = "ada.move(forward, 2, seconds=0.513)
print(ada.z)
simultaneous:
 ada.yaw(90, seconds=0.77)
 ada.move(forward, 1, seconds=0.41)
ada.move(left, 0.3, seconds=0)
ada.walk(2)
ada.jump(0.5)
print(round(ada.x, 3), round(ada.y, 3), round(ada.z, 3))";
    let [free, bound] =
        ["add ada = humanoid()\n", ADA].map(|ada| story(&format!("{ada}{moves}"), []));
    assert_eq!(free.rsplit_once('|').unwrap().0, bound.rsplit_once('|').unwrap().0);
}

#[test]
fn a_run_lasts_until_everything_has_landed_and_then_needs_no_ticks() {
    check("add a = box(y=4.905, physics=true)", "end 1.000");
    let run = played(&format!("{ADA}wait(1000)"), []);
    assert_eq!(run.next_instant(), Time::from_seconds(1000.0));
}

#[test]
fn a_move_of_no_time_is_stopped_but_move_to_puts_it_there() {
    let wall = "add w = wall(z=2, width=9, solid=true)\n";
    check(
        &format!(
            "{ADA}{wall}ada.move(forward, 90, seconds=0)\nprint(ada.z < 1.9, ada.touching(w))
ada.move_to(0, 0, 5, seconds=0)\nprint(ada.z)\nada.move_to(0, 0, 0)\nprint(ada.z > 2.1)\nstop()"
        ),
        "true true|5|true|end 1.000",
    );
}

#[test]
fn steps_of_35_cm_and_slopes_of_45_degrees_are_the_most_that_is_climbed() {
    let climbed = |thing: &str| {
        let source =
            format!("{ADA}add it = {thing}, solid=true)\nada.move(backward, 3.6, seconds=3)");
        position(&played(&source, []), "ada").y
    };
    assert_eq!(climbed("box(z=-3, depth=4, height=0.35"), 0.35);
    assert_eq!(climbed("box(z=-3, depth=4, height=0.36"), 0.0);
    assert!(climbed("ramp(z=-2.5, height=3") > 2.5);
    assert_eq!(climbed("ramp(z=-2.5, height=3.2"), 0.0);
    assert_eq!(climbed("stairs(z=-3"), 1.0);
}

#[test]
fn a_house_is_entered_by_its_door_and_not_through_its_walls() {
    let walk = |x: f64| {
        let home = format!("add home = house(x={x}, z=-4, solid=true)\n");
        story(
            &format!(
                "{ADA}{home}ada.move(backward, 4)\nprint(ada.z == -4, ada.touching(home))\nstop()"
            ),
            [],
        )
    };
    assert_eq!(walk(0.0), "true false|end 1.000");
    assert_eq!(walk(1.0), "false true|end 1.000");
}

#[test]
fn an_imported_level_stops_a_walker_with_its_meshes_and_not_their_box() {
    let climb = |description: &str| {
        let mut level = Folder::default();
        let stairs = common::assets().join("models/stairs/stairs.glb");
        level.insert("stairs.glb", std::fs::read(stairs).unwrap());
        level.insert("model.json", description.as_bytes().to_vec());
        let source = format!("{ADA}add hall = level(z=-2, solid=true)\nada.move(backward, 2.6)");
        let mut run = common::start_in_level(&source, level);
        run.play_to(Time::from_seconds(2.0));
        position(&run, "ada")
    };
    let top = climb(r#"{"format": 1, "source": "stairs.glb"}"#);
    assert!(top.distance(DVec3::new(0.0, 1.0, -2.6)) < 0.02, "{top}");
    let foot = climb(r#"{"format": 1, "source": "stairs.glb", "colliders": "boxes"}"#);
    assert!(foot.y == 0.0 && foot.z > -1.25, "{foot}");
}

#[test]
fn hidden_things_are_no_obstacle_but_clear_ones_are() {
    let past = |setting: &str| {
        let source = format!("{ADA}add w = wall(z=1, solid=true, {setting})\nada.move(forward, 3)");
        position(&played(&source, []), "ada").z > 2.99
    };
    assert_eq!([past("shown=false"), past("opacity=0")], [true, false]);
}

#[test]
fn what_moves_carries_and_pushes_at_any_speed() {
    let disc = "add disc = cylinder(x=-2, width=6, depth=6, height=0.2, solid=true)\n";
    let run = played(&format!("{ADA}{disc}wait(0.2)\ndisc.yaw(180, seconds=2)"), []);
    assert!(position(&run, "ada").distance(DVec3::new(-4.0, 0.2, 0.0)) < 0.01);
    for seconds in [0.02, 0.5, 3.0] {
        let wall = "add w = wall(z=-2, width=4, solid=true)\n";
        let run = played(&format!("{ADA}{wall}w.move(forward, 40, seconds={seconds})"), []);
        assert!(
            (38.1..38.6).contains(&position(&run, "ada").z),
            "{seconds}: {}",
            position(&run, "ada")
        );
    }
}

#[test]
fn a_crate_is_shoved_straight_until_something_stops_it() {
    let scene =
        "add load = crate(x=0.3, z=2, physics=true)\nadd w = wall(z=5, width=9, solid=true)\n";
    let end = |first: &str| {
        position(
            &played(&format!("{ADA}{scene}{first}ada.move(forward, 9, seconds=4)"), []),
            "load",
        )
    };
    assert_eq!(end(""), DVec3::new(0.3, 0.0, 2.0));
    assert!(end("load.pushable(true)\n").distance(DVec3::new(0.3, 0.0, 4.4)) < 1e-3);
}

#[test]
fn a_push_sets_it_moving_and_gravity_can_be_changed_or_switched_off() {
    check(&format!("{ADA}ada.push(forward, 4)\nwait(3)\nprint(round(ada.z, 1))"), "2|end 3.000");
    let high = "add a = box(y=10, physics=true)\n";
    check(&format!("{high}gravity(2)\nwait(1)\nprint(a.y)\nstop()"), "9|end 1.000");
    check(
        &format!("{high}a.weightless(true)\na.push(down, 1)\nwait(2)\nprint(a.y)\nstop()"),
        "8|end 2.000",
    );
    check_fault("gravity(-1)", 1, "0 to 1000");
}

#[test]
fn the_monitor_hears_once_of_a_wall_and_of_a_leap_in_the_air() {
    let source =
        format!("{ADA}add w = wall(z=1, solid=true)\nada.walk(6)\nada.leap(1)\nada.leap(1)");
    let mut run = common::start(&source, Settings { keep: Keep::Story, ..Settings::default() });
    run.play_to(Time::from_seconds(9.0));
    let told = run.journal().entries().iter().filter_map(|entry| match entry.event {
        Event::Stopped(other) => Some((entry.block.0, run.stage().name(other))),
        Event::InTheAir => Some((entry.block.0, "air".to_owned())),
        _ => None,
    });
    assert_eq!(told.collect::<Vec<_>>(), [(3, "w".to_owned()), (5, "air".to_owned())]);
}

#[test]
fn steering_does_not_jitter_on_a_slope_in_a_corner_or_on_a_lift() {
    let steered = format!("{ADA}ada.steer()\n");
    let never_back = |way: DVec3, places: &[DVec3]| {
        for pair in places.windows(2) {
            assert!((pair[1] - pair[0]).dot(way) > -1e-6, "{pair:?} along {way}");
        }
    };
    let slope = format!("{steered}add r = ramp(z=-5, size=3, solid=true)");
    let keys = [hold("up", 0.1, 2.0), hold("down", 3.0, 5.0)].concat();
    let places = film(&slope, &keys, "ada", 5);
    never_back(DVec3::Y, &places[..400]);
    never_back(DVec3::NEG_Y, &places[400..]);
    assert!(places[400].y > 1.5 && places.windows(2).all(|it| (it[1].y - it[0].y).abs() < 0.01));

    for yaw in [30, 45, 70] {
        let walls = format!(
            "add a = wall(z=-2, yaw={yaw}, width=9, solid=true)\nadd b = wall(z=-2, yaw=-40, width=9, solid=true)"
        );
        let places = film(&format!("{steered}{walls}"), &hold("up", 0.1, 9.0), "ada", 4);
        assert!(places[400..].iter().all(|place| place.distance(places[400]) < 1e-6), "{yaw}");
    }

    let lift = format!(
        "{steered}add lift = platform(y=-0.2, solid=true)\nwait(0.013)\nlift.move(up, 3, seconds=1.37)\nlift.move(down, 2.9, seconds=1.21)"
    );
    for (ada, lift) in film(&lift, &[], "ada", 3).iter().zip(film(&lift, &[], "lift", 3)) {
        assert!((ada.y - lift.y - 0.2).abs() < 1e-3, "{ada} on {lift}");
    }
}

#[test]
fn a_leap_is_forgiven_just_after_an_edge_and_just_before_a_landing() {
    let ledge = "add ada = humanoid(y=3)\nadd ledge = box(width=2, depth=2, height=3, solid=true)\nada.steer()";
    let top = |keys: &[(f64, Input)]| {
        film(ledge, keys, "ada", 3).iter().map(|it| it.y).fold(0.0, f64::max)
    };
    let run = hold("up", 0.1, 3.0);
    let off = film(ledge, &run, "ada", 1).iter().position(|it| it.y < 3.0).unwrap() as f64 / 144.0;
    let leap_at = |time: f64| hold("space", time, time + 0.02);
    assert!(top(&[run.clone(), leap_at(off + 0.08)].concat()) > 4.0);
    assert_eq!(top(&[run, leap_at(off + 0.25)].concat()), 3.0);
    // A leap of 1.2 m lasts 0.99 s.
    let height =
        |again: f64| film(ledge, &[leap_at(0.1), leap_at(again)].concat(), "ada", 2)[220].y;
    assert!(height(1.02) > 4.0 && height(0.6) == 3.0);
}

#[test]
fn steering_is_by_the_camera_and_the_stick_and_its_legs_come_to_rest() {
    let end = |scene: &str, inputs: Vec<_>| {
        played(&format!("{ADA}{scene}ada.steer(speed=2)\nwait(3)"), inputs)
    };
    let run = end("add camera = camera(yaw=90)\n", hold("w", 0.5, 1.5).into());
    assert!(position(&run, "ada").distance(DVec3::X * 2.0) < 0.05);
    assert_eq!(run.sample()["parts"]["ada"]["angles"][0], 90);
    assert_eq!(run.sample()["parts"]["ada.lower_body.left_leg"]["angles"][1], 0);
    let half = vec![(0.5, Input::Stick([Input::FULL_TILT / 2, 0])), (1.5, Input::Stick([0, 0]))];
    assert!(position(&end("", half), "ada").distance(DVec3::X) < 0.05);
}

#[test]
fn every_character_with_legs_swings_them_when_it_walks_by_itself() {
    for model in ["humanoid", "robot", "dog", "spider", "bird", "snake"] {
        assert!(common::model(model).report.warnings.is_empty(), "{model}");
        let pose = |line: &str| {
            let source = format!(
                "add a = {model}()\n{line}meanwhile:\n wait(0.9)\n stop()\na.move(forward, 2, seconds=2)"
            );
            played(&source, []).sample()
        };
        let [walking, gliding] = ["a.auto_walk(true)\n", ""].map(pose);
        assert_eq!(walking["parts"]["a"], gliding["parts"]["a"]);
        assert_ne!(walking["parts"], gliding["parts"], "{model}");
    }
}

#[test]
fn walk_to_goes_round_and_up_and_leaves_the_walker_as_it_was() {
    let scene = "add ada = humanoid()
add w = wall(z=-2, width=5, solid=true)
add steps = stairs(z=-5, solid=true)
add deck = box(z=-7.25, width=3, depth=3, solid=true)
add prize = ball(y=1, z=-8)
ada.walk_to(prize, speed=3)
print(ada.y, ada.distance_to(prize) <= 1)
before = ada.yaw
ada.face(prize)
print(abs(ada.yaw - before) < 0.1)
ada.move(backward, 20)
print(ada.y)";
    assert!(story(scene, []).starts_with("1 true|true|1|end"), "{}", story(scene, []));
}

#[test]
fn with_no_way_walk_to_warns_and_stays() {
    let pen =
        "add w = wall(z=3, width=2, solid=true, copies=[[0, 2], [1, 0, 1, 90], [-1, 0, 1, 90]])\n";
    check(
        &format!("{ADA}{pen}add prize = ball(z=3.3)\nada.walk_to(prize)\nprint(ada.z)"),
        "0|warning 4|end 0.000",
    );
}

#[test]
fn walk_to_follows_a_thing_that_moves_and_gives_up_if_it_is_removed() {
    let chase = "add sid = spider(z=4)\nmeanwhile:\n sid.move(left, 3, seconds=2)\n";
    let story =
        story(&format!("{ADA}{chase}ada.walk_to(sid)\nprint(ada.distance_to(sid) <= 1)"), []);
    assert!(story.starts_with("true|end"), "{story}");
    let gone = "add sid = spider(z=40)\nmeanwhile:\n wait(1)\n sid.remove()\n";
    check(&format!("{ADA}{gone}ada.walk_to(sid)\nprint(round(ada.z, 1))\nstop()"), "1.5|end 1.000");
}

#[test]
fn the_camera_behind_a_player_is_never_in_a_wall() {
    let room = "add w = wall(z=-2.5, width=5, height=9, solid=true, copies=[[0, 5], [2.5, 0, 2.5, 90], [-2.5, 0, 2.5, 90]])";
    let source =
        format!("{ADA}{room}\nadd camera = camera()\ncamera.track(ada, behind)\nada.steer()");
    let keys = [hold("left", 0.2, 3.0), hold("down", 2.0, 5.0), hold("up", 5.0, 6.0)].concat();
    for eye in film(&source, &keys, "camera", 7) {
        assert!(eye.x.abs() < 2.3 && eye.z.abs() < 2.3 && eye.y > 0.1, "{eye}");
    }
}

#[test]
fn the_camera_behind_a_player_rises_over_a_low_wall_without_a_jolt() {
    let source = format!(
        "{ADA}add w = wall(z=-0.6, width=20, solid=true)\nadd camera = camera()
camera.track(ada, behind)\nada.move(forward, 6, seconds=2)\nada.move(backward, 7, seconds=2)\nwait(1)"
    );
    let eyes = film(&source, &[], "camera", 5);
    assert!(eyes.iter().all(|eye| eye.y > 3.0), "it came down onto the player");
    assert!(eyes.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.15));
}

#[test]
fn each_places_camera_tracks_while_it_is_showing() {
    let places = "place one:\n add a = camera()\nplace two:\n add b = camera()\n";
    let lines = "a.track(ada, side)\nb.track(ada, side)\ngo_to(two)\nada.move(left, 3)
print(b.x, a.x)\ngo_to(one)\nada.move(left, 1)\nprint(a.x)\nstop()";
    check(&format!("{ADA}{places}{lines}"), "3 0|4|end 4.000");
}

#[test]
fn what_is_held_comes_along_and_what_is_left_behind_cannot_be_walked_to() {
    let places =
        "place one:\n add key = ball()\n add oak = tree(x=4)\nplace two:\n add b = box(x=9)\n";
    let lines =
        "ada.hold(key)\ngo_to(two)\nprint(ada.touching(key))\nada.walk_to(oak)\nprint(ada.x)";
    let story = story(&format!("{ADA}{places}{lines}"), []);
    assert!(story.starts_with("true|") && story.contains("|0|"), "{story}");
}

#[test]
fn a_camera_tracks_from_above_from_the_side_and_through_the_eyes() {
    let eye = |from: &str| {
        let source = format!(
            "{ADA}add camera = camera()\ncamera.track(ada, {from})\nada.move(left, 4)\nwait(1)"
        );
        position(&played(&source, []), "camera") - DVec3::X * 4.0
    };
    let [above, side, eyes] = ["above", "side", "eyes"].map(eye);
    assert!(above.x.abs() < 1e-6 && above.y > 8.0 && above.z < 4.0, "{above}");
    assert!(side.x.abs() < 1e-6 && side.y < 4.0 && side.z > 8.0, "{side}");
    assert!(eyes.distance(DVec3::Y * 1.55) < 0.1, "{eyes}");
}

const PLACES: &str = "add ada = humanoid(physics=true)
place yard:
 add w = wall(z=1, solid=true)
place hall:
 scene(sky=night)
 add load = crate(x=5, y=9, physics=true)
";

#[test]
fn what_is_in_another_place_neither_stops_nor_falls_nor_is_near() {
    let lines = "on near(ada, load, 99):\n print(\"near\", time)\nwait(1)\nprint(place, load.y)
go_to(hall, seconds=0)\nada.move(forward, 3, seconds=2)\nprint(place, ada.z, load.y)\nstop()";
    check(&format!("{PLACES}{lines}"), "yard 9|near 1|hall 3 0|end 3.000");
}

#[test]
fn arrivals_run_at_half_time_at_the_start_and_after_a_restart() {
    let handlers = "on arrive(yard):\n print(\"yard\", time)\non arrive(hall) as where:\n print(where, time)\n";
    let lines =
        "if time > 0:\n wait(0.5)\n stop()\nnext = \"HALL\"\ngo_to(next, seconds=3)\nrestart()";
    check(&format!("{PLACES}{handlers}{lines}"), "yard 0|hall 1.5|yard 3|end 3.500");
    check_fault(&format!("{PLACES}next = \"moon\"\ngo_to(next)"), 8, "moon");
}

#[test]
fn the_copies_that_a_scene_starts_with_are_copies_like_any_other() {
    let coins = "add coin = coin(z=1, copies=[[0, 1], [0, 0.2, 2, 90, 2]])
on copy(coin) as it:\n print(it, it.z, it.size)\non touch(ada, coin) as it:\n it.remove()\n";
    check(
        &format!("{ADA}{coins}ada.move(forward, 4)\nprint(len(coin.copies), coin.exists)\nstop()"),
        "coin#1 2 1|coin#2 3 2|0 false|end 1.000",
    );
}

#[test]
fn the_new_words_are_still_free_for_a_programs_own_use() {
    let own = "add ada = humanoid()\nplace = 2\nada.on_ground = 5\ndef leap(who, n):\n print(n + place)\n";
    check(&format!("{own}ada.leap(ada.on_ground)"), "7|end 0.000");
}

#[test]
fn a_path_with_an_ease_that_winds_up_waits_at_its_start() {
    let source = format!("{ADA}ada.follow_path([[1, 0], [-1, 2]], seconds=1, ease=anticipate)");
    let frames = film(&source, &[], "ada", 2);
    assert_eq!(frames[10], DVec3::ZERO);
    assert!(frames[200].distance(DVec3::new(-1.0, 0.0, 2.0)) < 1e-6);
}
