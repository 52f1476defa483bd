//! Looks, the camera, scenery, sound, carrying, copies, physics and curves.

#![cfg(test)]

mod common;

use glam::{DVec3, dvec3};
use runaway_runtime::{GRAVITY, Input, Outcome, Run, Settings, Time};
use serde_json::{Value, json};

struct Story(Run);

fn story(source: &str) -> Story {
    Story(common::start(source, Settings::default()))
}

fn vector(numbers: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| numbers[axis].as_f64().unwrap()))
}

impl Story {
    fn at(&mut self, seconds: f64) -> Value {
        self.0.play_to(Time::from_seconds(seconds));
        assert!(!matches!(self.0.outcome(), Some(Outcome::Failed(_))), "{:?}", self.0.outcome());
        self.0.sample()
    }

    fn part(&mut self, seconds: f64, name: &str) -> Value {
        self.at(seconds)["parts"][name].take()
    }

    fn place(&mut self, seconds: f64, name: &str) -> DVec3 {
        vector(&self.part(seconds, name)["position"])
    }

    fn angles(&mut self, seconds: f64, name: &str) -> DVec3 {
        vector(&self.part(seconds, name)["angles"])
    }

    fn output(&mut self) -> String {
        self.at(60.0);
        self.0.journal().output().join(" ")
    }

    fn fault(&mut self) -> String {
        self.0.play_to(Time::from_seconds(60.0));
        let Some(Outcome::Failed(fault)) = self.0.outcome() else {
            panic!("{:?}", self.0.outcome())
        };
        fault.to_string()
    }
}

#[track_caller]
fn assert_near(found: DVec3, wanted: [f64; 3], within: f64) {
    assert!(found.abs_diff_eq(wanted.into(), within), "{found}, not {wanted:?}");
}

#[test]
fn a_later_look_takes_over_from_an_earlier_one() {
    let mut run = story(
        "\
add a = humanoid(colour=\"#000\")
simultaneous:
 a.size(5, seconds=4, ease=linear)
 a.colour(\"#ff0080\", seconds=2)
 iterative:
  wait(1)
  a.size(1, ease=linear)
  a.upper_body.hide(seconds=0)",
    );
    assert_eq!(
        (&run.part(1.0, "a")["size"], &run.part(1.0, "a.upper_body.head")["colour"]),
        (&json!(2), &json!("#800040"))
    );
    assert_eq!(run.part(1.5, "a")["size"], 1.5);
    let end = run.at(9.0)["parts"].take();
    assert!(
        end["a"]["size"].is_null()
            && end["a.upper_body.left_arm"]["opacity"] == 0
            && end["a.lower_body"]["opacity"].is_null()
    );
}

#[test]
fn size_grows_from_the_feet_and_stretch_keeps_the_volume() {
    let head = story("add a = humanoid(x=1)").place(0.0, "a.upper_body.left_arm") - DVec3::X;
    let mut run = story("add a = humanoid(x=1, size=2)\na.stretch(4)");
    assert_near(run.place(0.0, "a.upper_body.left_arm"), (head * 2.0 + DVec3::X).into(), 1e-5);
    assert_near(
        run.place(1.0, "a.upper_body.left_arm"),
        (head * dvec3(1.0, 8.0, 1.0) + DVec3::X).into(),
        1e-5,
    );
}

#[test]
fn touching_follows_size_and_hiding_but_not_opacity() {
    let ask = "print(a.touching(b))";
    let source = format!(
        "\
add a = box(yaw=90, depth=0.1)
add b = box(x=1, opacity=0)
add c = camera(z=0, y=0.5)
{ask}
b.size(2)
{ask}
b.hide()
{ask}
print(a.touching(c))"
    );
    assert_eq!(story(&source).output(), "false true false false");
}

#[test]
fn holding_and_letting_go_never_jump_and_a_rider_takes_no_scale() {
    let mut run = story(
        "\
add a = humanoid(yaw=30, size=2)
add b = humanoid(x=1, z=1, yaw=-70, pitch=20)
hand = a.upper_body.right_arm.forearm.hand
a.upper_body.right_arm.roll(-50)
wait(1)
hand.hold(b)
wait(1)
simultaneous:
 a.upper_body.right_arm.pitch(-140)
 a.move(forward, 2)
wait(1)
hand.let_go()
a.yaw(90)",
    );
    let mut pose = |seconds| {
        ["b", "b.upper_body.head", "b.upper_body.left_arm", "a.upper_body.right_arm.forearm.hand"]
            .map(|part| run.place(seconds, part))
    };
    let [before, held, carried, freed] = [1.5, 2.5, 4.5, 6.0].map(&mut pose);
    for part in 0..3 {
        assert_near(held[part], before[part].into(), 1e-5);
        assert_near(freed[part], carried[part].into(), 1e-5);
    }
    assert!(carried[1].distance(held[1]) > 1.0);
    assert!((carried[1].distance(carried[3]) - held[1].distance(held[3])).abs() < 1e-5);
    assert!((carried[1].distance(carried[2]) - before[1].distance(before[2])).abs() < 1e-5);
}

#[test]
fn a_riders_commands_are_in_its_carriers_frame_and_its_readings_in_the_worlds() {
    let mut run = story(
        "\
add lift = platform(x=2, yaw=90)
add a = spider(x=2, y=0.2, yaw=90)
add b = box(x=5)
a.ride(lift)
lift.move(up, 3)
a.move_to(0, 0.2, 3)
print([a.x, a.y, a.z, a.yaw])
b.move(up, 3)
print(a.touching(b))",
    );
    assert_eq!(run.output(), "[5, 3.2, 0, 0] true");
}

#[test]
fn cycles_are_refused() {
    let scene =
        "add a = humanoid()\nadd b = box()\nadd c = box()\na.upper_body.hold(b)\nc.ride(b)\n";
    assert_eq!(
        story(&format!("{scene}a.ride(c)")).fault(),
        "a cannot be carried by c, since it would then be carrying itself."
    );
    assert!(story(&format!("{scene}b.hold(b)")).fault().contains("carrying itself"));
    assert_eq!(
        story(&format!("{scene}a.keep_facing(c)")).fault(),
        "a cannot keep facing c, which turns whenever it does."
    );
    assert!(
        story("add a = box()\nb = a\nforever:\n c = a.copy()\n b.ride(c)\n b = c")
            .fault()
            .starts_with("More than 100 things")
    );
}

#[test]
fn a_walker_keeps_to_the_floor_that_it_is_on() {
    let walk = "\
a.keep_on_ground(true)
a.lower_body.left_leg.pitch(-40)
a.lower_body.left_leg.pitch(40)
a.keep_on_ground(false)";
    let mut run = story(&format!(
        "\
add p = platform(y=3)
add a = humanoid(y=3.2)
{walk}
a.ride(p)
p.move(up, 1)
{walk}
a.let_go()
a.move(left, 5)
{walk}"
    ));
    for (time, height) in [(2.0, 3.2), (5.0, 4.2), (9.0, 0.0)] {
        assert!((run.place(time, "a").y - height).abs() < 1e-3, "{time}");
    }
}

#[test]
fn keep_facing_holds_as_both_move_and_respects_limits() {
    let mut run = story(
        "\
add a = humanoid()
add c = humanoid(x=-9)
add b = ball(z=4, x=4)
c.upper_body.head.keep_facing(b, seconds=0)
a.keep_facing(b, seconds=0.5)
simultaneous:
 b.move_to(-14, 0, -4, seconds=4)
 a.move(forward, 1, seconds=4)
a.stop_facing()
b.move(left, 30)",
    );
    assert!((run.angles(0.25, "a").x - 22.5).abs() < 1e-6);
    for time in [0.5, 1.234, 3.0, 4.5] {
        let way = run.place(time, "b") - run.place(time, "a");
        assert!((run.angles(time, "a").x - way.x.atan2(way.z).to_degrees()).abs() < 0.05, "{time}");
    }
    let last = run.angles(4.5, "a");
    let limit = common::model("humanoid").joint(2).limit(glass_case::Axis::Yaw).unwrap();
    assert_eq!(run.angles(4.5, "c.upper_body.head").x, limit.least());
    assert_eq!((run.angles(9.0, "a"), run.0.journal().warnings()), (last, &[][..]));
}

#[test]
fn the_camera_cuts_glides_looks_and_follows() {
    let mut run = story(
        "\
add camera = camera()
add near = view(x=2, y=1, z=0, yaw=-90, pitch=10, zoom=3)
add b = box(z=2)
camera.glide_to(near)
camera.follow(b)
simultaneous:
 b.move_to(5, 0, 2)
 b.yaw(90)
wait(1)
camera.cut_to(near)
b.move(up, 1)",
    );
    assert_eq!(run.part(0.0, "camera"), json!({ "position": [0, 1.5, 6], "angles": [180, 5, 0] }));
    assert_near(run.angles(1.0, "camera"), [270.0, 10.0, 0.0], 1e-9);
    let looking = [315.0, 0.5_f64.atan2(8.0_f64.sqrt()).to_degrees(), 0.0];
    assert_near(run.angles(3.5, "camera"), looking, 1e-4);
    assert_near(run.place(3.5, "camera"), [7.0, 1.0, 0.0], 1e-9);
    assert_near(run.place(5.0, "camera"), [2.0, 1.0, 0.0], 1e-9);
    assert_eq!(run.part(5.0, "camera")["zoom"], 3);
}

#[test]
fn copies_are_values_and_a_removed_one_is_never_mistaken_for_the_next() {
    let mut run = story(
        "\
add a = spider(x=1, colour=red)
add b = box(x=9)
c = a.copy()
c.move_to(9, 0, 0)
print([c, c.left_leg_1.side, b.touching(any(spider))])
c.remove()
print(b.touching(any(spider)))
d = a.copy()
c.left_leg_1.roll(20)
c.throw(3, 45)
print([c.exists, d.exists, c == d, a.copies, d.left_leg_1.roll, time])",
    );
    assert_eq!(run.output(), "[a#1, 1, true] false [false, true, false, [a#1], 0, 2]");
    assert_eq!(run.part(9.0, "a#1"), run.part(9.0, "a"));
    assert_eq!(
        story("add a = ball()\nc = a.copy()\nc.remove()\nprint(c.x)").fault(),
        "a#1 has been removed. Ask whether it exists first."
    );
    assert!(story("add a = ball()\nrepeat 6000:\n a.copy()").fault().contains("5,000"));
    let mut churn = story("add a = ball()\nrepeat 6000:\n c = a.copy()\n c.remove()");
    assert_eq!((churn.output(), churn.0.stage().bodies().len()), (String::new(), 2));
}

#[test]
fn a_click_on_a_copy_is_a_click_on_its_original_until_it_is_removed() {
    let mut run = story(
        "\
add a = ball()
c = a.copy()
wait(2)
c.remove()
d = a.copy()
wait(2)
on click(a):
 print(time)",
    );
    run.at(0.5);
    let copy = run.0.stage().part(1, 0);
    for time in [1.0, 3.0] {
        run.0.input(Time::from_seconds(time), Input::Click(copy));
    }
    assert_eq!(run.output(), "1");
}

#[test]
fn a_thrown_ball_matches_the_parabola_and_each_bounce_is_a_smaller_one() {
    let mut run = story("add b = ball(y=1, yaw=90)\nwait(0.003)\nb.throw(10, 30, bounce=0.64)");
    let across = 10.0 * 0.75_f64.sqrt();
    let up = 5.0;
    let falling = (up * up + 2.0 * GRAVITY).sqrt();
    let lands = (up + falling) / GRAVITY;
    for time in [0.1, 0.4567, 1.0, lands - 1e-4] {
        assert_near(
            run.place(time + 0.003, "b"),
            [across * time, 1.0 + up * time - GRAVITY * time * time / 2.0, 0.0],
            1e-5,
        );
    }
    for time in [0.01, 0.5] {
        let wanted = [
            across * (lands + 0.8 * time),
            0.64 * falling * time - GRAVITY * time * time / 2.0,
            0.0,
        ];
        assert_near(run.place(lands + time + 0.003, "b"), wanted, 1e-4);
    }
    assert!(run.place(30.0, "b").y.abs() < 1e-4 && run.0.outcome() == Some(&Outcome::Finished));
}

#[test]
fn things_land_on_props_roll_off_them_and_bounce_off_what_moves_into_their_way() {
    let mut landing = story("add b = box(y=5, yaw=30)\nadd p = platform(y=1)\nb.drop(bounce=0)");
    assert_near(landing.place(9.0, "b"), [0.0, 1.2, 0.0], 1e-3);
    assert!((landing.0.now().seconds() - (2.0 * 3.8 / GRAVITY).sqrt()).abs() < 1e-4);
    let rolled =
        story("add b = ball(y=6, x=0.4, z=0.6, pitch=45)\nadd h = house()\nb.drop(bounce=0.1)")
            .place(30.0, "b");
    assert!(rolled.y.abs() < 1e-3 && rolled.length() > 1.7, "{rolled}");
    let shot = |throw: &str, wall: &str| {
        let scene = "add b = ball()\nadd w = box(x=3, z=5, height=4, depth=0.01)";
        story(&format!("{scene}\nsimultaneous:\n {wall}\n b.throw({throw})")).place(60.0, "b").z
    };
    assert!(
        shot("14, 20", "wait(1)") > 5.0 && shot("14, 20", "w.move(right, 3, seconds=0.2)") < 5.0
    );
    assert!(shot("900, 1", "w.move(right, 3, seconds=0)") < 5.0);
}

#[test]
fn a_catch_or_another_throw_ends_a_flight_and_a_held_thing_goes_the_way_its_holder_faces() {
    let mut caught = story(
        "\
add b = ball(y=9)
add a = humanoid(x=3, yaw=-90)
simultaneous:
 b.drop()
 iterative:
  wait(0.505)
  a.upper_body.hold(b)
wait(1)
b.throw(4, 0)",
    );
    let height = 9.0 - GRAVITY * 0.505 * 0.505 / 2.0;
    assert_near(caught.place(1.5, "b"), [0.0, height, 0.0], 1e-5);
    assert!(caught.place(2.0, "b").x < -1.9);
    let mut twice = story(
        "add b = ball(y=9)\nsimultaneous:\n b.drop()\n iterative:\n  wait(0.505)\n  b.drop()",
    );
    assert!((twice.place(1.505, "b").y - (height - GRAVITY / 2.0)).abs() < 1e-5);
}

#[test]
fn a_curve_adds_its_value_less_the_one_shown_within_limits() {
    let mut run = story(
        "\
add a = humanoid()
shin = a.lower_body.left_leg.shin
shin.pitch(20)
simultaneous:
 shin.curve(pitch, [[1, 40], [2, 200], [3, 60]], kind=linear)
 iterative:
  wait(2.5)
  shin.pitch(10, seconds=0.5)
 a.curve(y, [[0, 2], [3, 5]], kind=linear)
 a.curve(colour, [[0, \"#000\"], [2, \"white\"]], kind=linear)
 a.upper_body.curve(opacity, [[0, 1], [1, 0], [2, 7]], kind=linear, wrap=true)",
    );
    assert_eq!(run.place(1.0, "a").y, 2.0);
    let angles = [1.5, 2.0, 2.5, 3.0, 4.0].map(|time| {
        (
            run.angles(time, "a.lower_body.left_leg.shin").y,
            run.part(time, "a.upper_body")["opacity"].as_f64(),
        )
    });
    assert_eq!(
        angles.map(|(angle, opacity)| (angle.round(), opacity)),
        [(30.0, Some(0.5)), (40.0, Some(0.0)), (120.0, Some(0.5)), (150.0, None), (70.0, None)]
    );
    assert_eq!(
        (&run.part(4.0, "a")["position"], &run.part(4.0, "a")["colour"]),
        (&json!([0, 5, 0]), &json!("#ffffff"))
    );
    for (points, fault) in [
        ("[[0, 1]]", "at least two"),
        ("[[1, 1], [1, 2]]", "Point 2"),
        ("[1, 2]", "such as"),
        ("[[-1, 0], [1, 0]]", "time"),
    ] {
        assert!(
            story(&format!("add a = box()\na.curve(yaw, {points})")).fault().contains(fault),
            "{points}"
        );
    }
}

#[test]
fn forward_left_and_turn_count_from_where_a_curve_starts() {
    let curves = ["forward", "left", "up", "turn"]
        .map(|what| format!(" a.curve({what}, [[0, 0], [1, 2]])\n"))
        .concat();
    let mut run = story(&format!("add a = box(x=5, yaw=90)\nsimultaneous:\n{curves}"));
    assert_near(run.place(1.0, "a"), [7.0, 2.0, -2.0], 1e-9);
    assert_eq!(run.angles(1.0, "a").x, 92.0);
}

#[test]
fn a_yaw_curve_steers_a_move() {
    let path = |turn: &str| {
        story(&format!("add a = box()\nsimultaneous:\n a.move(forward, 3, ease=linear)\n {turn}"))
            .place(1.0, "a")
    };
    assert_near(
        path("a.curve(yaw, [[0, 0], [1, 180]])"),
        path("a.yaw(180, ease=linear)").into(),
        1e-3,
    );
}

#[test]
fn a_path_is_followed_at_a_steady_speed_facing_along_it() {
    let mut run = story(
        "add a = box(x=1, yaw=720)\na.follow_path([[3, 2], [1, 4], [-1, 2]], wrap=true, seconds=8)",
    );
    let places: Vec<_> = (0..=160)
        .map(|step| {
            (run.place(f64::from(step) / 20.0, "a"), run.angles(f64::from(step) / 20.0, "a").x)
        })
        .collect();
    for (step, pair) in places.windows(2).enumerate() {
        let way = pair[1].0 - pair[0].0;
        let heading = f64::midpoint(pair[0].1, pair[1].1).to_radians();
        assert!((way.length() / places[1].0.distance(places[0].0) - 1.0).abs() < 0.005);
        assert!(step < 6 || way.normalize().dot(dvec3(heading.sin(), 0.0, heading.cos())) > 0.9999);
    }
    assert_near(places[80].0, [1.0, 0.0, 4.0], 1e-3);
    assert!(
        places[0].1 == 720.0
            && (places[160].1 - 450.0).abs() < 0.1
            && places[160].0.distance(DVec3::X) < 1e-9
    );
}

#[test]
fn scenery_and_sounds_happen_at_their_times() {
    let mut run = story(
        "\
scene(sky=night, fog=0.5)
add a = sign(text=\"Hi\")
weather(rain, seconds=2)
play_note(64)
a.make_sound(ding)
play_sound(\"own.mp3\")
a.write(1 + 1)
ground(snow)
stop_sounds()
wait(1)",
    );
    assert_eq!(
        run.at(1.0)["scene"],
        json!({
            "sky": "night",
            "ground": "meadow",
            "fog": 0.5,
            "rain": 0.5,
            "snow": 0,
            "lightning": 0,
            "drawn": 0,
            "sounds": [],
        })
    );
    assert_eq!(run.at(2.4)["scene"]["sounds"], json!([{ "note": 64, "start": 2.0 }]));
    assert_eq!(
        run.at(3.1)["scene"]["sounds"],
        json!([{ "sound": "ding", "start": 2.5 }, { "sound": "own.mp3", "start": 2.5 }])
    );
    let end = run.at(4.0);
    assert_eq!(
        (&end["scene"]["ground"], &end["scene"]["sounds"], &end["parts"]["a"]["text"]),
        (&json!("snow"), &json!([]), &json!("2"))
    );
    assert_eq!(story("def scene(a):\n print(a)\nscene(4)").output(), "4");
}

#[test]
fn lightning_never_flashes_more_than_twice_a_second_however_often_it_is_called_for() {
    let mut run =
        story("scene(weather=storm)\nforever:\n lightning()\n wait(random(0, 1.5) * random(0, 1))");
    let flashes: Vec<_> = (0..3000)
        .map(|step| run.at(f64::from(step) / 50.0)["scene"]["lightning"].as_f64().unwrap())
        .collect();
    let peaks: Vec<_> = (1..2999)
        .filter(|&at| flashes[at] > flashes[at - 1] && flashes[at] >= flashes[at + 1])
        .collect();
    assert!(
        peaks.len() > 20 && peaks.windows(3).all(|three| three[2] - three[0] >= 50),
        "{peaks:?}"
    );
}

#[test]
fn a_crowd_that_is_far_away_changes_no_flight_floor_or_touch() {
    let cast = "add b = ball(y=6)\nadd c = box(x=30)\nadd d = box(x=-30)\nadd far = tree(x=500)\n";
    let warm_up = "b.copy().drop()\n";
    for arrival in [
        "c.move_to(0, 0, 0, seconds=0)",
        "c.move_to(0, 0, 0, seconds=0.2)\nc.size(2, seconds=0)",
        "c.move_to(2.6, 0, 0, seconds=0)\nc.size(5.5, seconds=0.1)",
        "c.curve(x, [[0, 30], [0.1, 0]])",
        "d.move_to(60, 0, 0, seconds=0)\nc.ride(d)\nd.move_to(30, 0, 0, seconds=0)",
        "d.move_to(60, 0, 0, seconds=0)\nc.ride(d)\nd.move_to(30, 0, 0, seconds=0)\nc.let_go()",
        "e = c.copy()\nb.touching(any(box))\ne.remove()\n\
         c.move_to(0, 0, 0, seconds=0)\nc.copy()\nc.remove()",
    ] {
        let told = |crowd: usize| {
            let crowd = format!("repeat {crowd}:\n    far.copy()\n");
            let ending =
                "b.drop(bounce=0)\nb.keep_on_ground(true)\nprint(b.y)\nprint(b.touching(any(box)))";
            story(&format!(
                "{cast}{crowd}{warm_up}for old in b.copies:\n    old.remove()\n{arrival}\n{ending}"
            ))
            .output()
        };
        let alone = told(0);
        assert!(alone.ends_with("true") && !alone.starts_with("0 "), "{arrival}: {alone}");
        assert_eq!(told(40), alone, "{arrival}");
    }
}

#[test]
fn ten_times_the_throws_is_ten_times_the_work() {
    let work = |count: usize| {
        let mut story = story(&format!(
            "add b = ball()\nsimultaneous for i in range({count}):\n    go(i)\n\
             def go(i):\n    local c = b.copy()\n    \
             c.move_to(i % 50 * 20, 0, floor(i / 50) * 20, seconds=0)\n    c.throw(5, 60)\n"
        ));
        story.output();
        story.0.work()
    };
    assert!(work(400) < 12 * work(40));
}

#[test]
fn american_spellings_are_taken_and_a_programs_own_names_still_win() {
    let colour = |lines: &str| story(lines).part(9.0, "a")["colour"].take();
    assert_eq!(colour("add a = box(color=gray)"), "#9e9e9e");
    assert_eq!(colour("add a = box()\na.color(color=\"Gray\")"), "#9e9e9e");
    assert_eq!(colour("add a = box()\ngray = \"#112233\"\na.color(gray)"), "#112233");
    assert_eq!(story("add a = box()\na.move(up, meters=2)\nprint(a.y)").output(), "2");
    assert_eq!(
        story("def f(meters, metres):\n    print(meters)\nf(metres=1, meters=2)").output(),
        "2"
    );
}
