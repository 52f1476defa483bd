//! In random scenes, parry3d finds nothing with physics inside anything solid, or through it.
#![cfg(test)]

mod common;

use glam::{DQuat, DVec3};
use glass_case::{Angles, Axis};
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::query::contact;
use parry3d::shape::{Cuboid, SharedShape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runaway_runtime::{Input, Key, PartRef, Run, Settings, Time};

/// In metres. Each body with physics is tested as so much smaller than it is.
const SLACK: f64 = 0.004;
/// The walls of the yard that all scenes are in are so far from its middle.
const YARD: f64 = 6.0;
const WALKERS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug)]
struct Solid {
    is_ramp: bool,
    sides: [f64; 3],
    settings: String,
}

fn solid() -> impl Strategy<Value = Solid> {
    let tenths = |range: std::ops::Range<i32>| range.prop_map(|tenths| f64::from(tenths) / 10.0);
    let tip = || prop_oneof![3 => Just(0), 1 => -60..60];
    let place = (tenths(-45..45), prop_oneof![2 => Just(0.0), 1 => tenths(0..25)], tenths(-45..45));
    let sides = [tenths(1..30), tenths(1..20), tenths(1..20)];
    (any::<bool>(), sides, place, (-180..180, tip(), tip())).prop_map(|(is_ramp, sides, (x, y, z), (yaw, pitch, roll))| {
        let [width, height, depth] = sides;
        let settings = format!(
            "x={x}, y={y}, z={z}, yaw={yaw}, pitch={pitch}, roll={roll}, width={width}, height={height}, depth={depth}"
        );
        Solid { is_ramp, sides, settings }
    })
}

fn command(solids_move: bool) -> impl Strategy<Value = String> {
    let seconds = prop::sample::select(vec![0.0, 0.011, 0.05, 0.31, 0.8]);
    (0..if solids_move { 11 } else { 8 }, -180..180, 1..40, seconds, 0..3_usize).prop_map(|(what, degrees, metres, seconds, who)| {
        let who = WALKERS[who];
        let gentle = seconds + 0.5;
        match what {
            0..4 => format!("{who}.yaw({degrees}, seconds=0)\n {who}.move(forward, {metres}, seconds={seconds})"),
            4 => format!("{who}.leap({metres} / 20)"),
            5 => format!("{who}.push(left, {metres})"),
            6 => format!("{who}.move(down, {metres}, seconds={seconds})"),
            7 => format!("{who}.walk_to(s0, speed=6)"),
            8 => format!("s0.move(forward, {metres} / 20, seconds={gentle})"),
            9 => format!("s1.move(up, {degrees} / 100, seconds={gentle})"),
            _ => format!("s2.yaw({degrees}, seconds={gentle})"),
        }
    })
}

fn source(solids: &[Solid], scripts: &[Vec<String>]) -> String {
    let mut source = String::new();
    for (index, Solid { is_ramp, settings, .. }) in solids.iter().enumerate() {
        let model = if *is_ramp { "ramp" } else { "box" };
        source += &format!("add s{index} = {model}({settings}, solid=true)\n");
    }
    source += &format!(
        "add a = humanoid(y=7, physics=true)
add b = dog(x=2, y=7, physics=true)
add c = crate(x=-2, y=7, size=0.6, physics=true)
add yard = wall(z={YARD}, width=13, height=500, depth=0.1, solid=true, copies=[[0, -12], [6, 0, -6, 90], [-6, 0, -6, 90]])
c.pushable(true)
a.steer()
wait(0.9)
simultaneous:
"
    );
    for script in scripts {
        source += &format!(" iterative:\n  {}\n", script.join("\n ").replace('\n', "\n "));
    }
    source
}

fn vector(point: DVec3) -> Vector {
    Vector::from_array(point.as_vec3().to_array())
}

fn pose(at: DVec3, turn: DQuat) -> Pose {
    Pose::from_parts(vector(at), Rotation::from_array(turn.as_quat().to_array()))
}

/// A solid's shape, from what the docs say of its model.
fn shape_of(solid: &Solid) -> SharedShape {
    let corner = |x: f64, y: f64, z: f64| vector(DVec3::new(x, y, z) * DVec3::from(solid.sides));
    let side = |x: f64| match solid.is_ramp {
        true => vec![corner(x, 0.0, 1.5), corner(x, 0.0, -1.5), corner(x, 1.0, -1.5)],
        false => [(0.0, -0.5), (0.0, 0.5), (1.0, -0.5), (1.0, 0.5)]
            .map(|(y, z)| corner(x / 2.0, y, z))
            .into(),
    };
    SharedShape::convex_hull(&[side(-1.0), side(1.0)].concat()).unwrap()
}

/// Each walker's shape, where it is.
fn walkers(run: &Run, first: usize) -> Vec<(Pose, SharedShape)> {
    let each = (first..first + WALKERS.len()).map(|index| {
        let body = &run.stage().bodies()[index];
        let bounds = body.model.rest_bounds.unwrap();
        let half = bounds.size().as_dvec3() * body.scale(run.now()) / 2.0;
        let middle = run.stage().track(index, run.now()) + DVec3::Y * half.y;
        let yaw = Angles::new(body.angle(0, Axis::Yaw, run.now()), 0.0, 0.0).to_quat();
        let widest = bounds.min.abs().max(bounds.max.abs());
        match body.model.is_prop() {
            true => (pose(middle, yaw), SharedShape::new(Cuboid::new(vector(half - SLACK)))),
            false => {
                let radius = widest.x.max(widest.z) - SLACK as f32;
                (pose(middle, yaw), SharedShape::cylinder((half.y - SLACK) as f32, radius))
            }
        }
    });
    each.collect()
}

fn check(
    solids: &[Solid],
    scripts: &[Vec<String>],
    frames_a_second: u32,
) -> Result<(), TestCaseError> {
    let source = source(solids, scripts);
    let mut run = common::start(&source, Settings::default());
    for (seconds, key) in [(1.0, "up"), (1.7, "left"), (2.0, "space")] {
        run.input(Time::from_seconds(seconds), Input::Press(Key::named(key).unwrap()));
    }
    let shapes: Vec<_> = solids.iter().map(shape_of).collect();
    for frame in 1..4 * frames_a_second {
        let yaw_before = run.stage().bodies()[solids.len() + 2].angle(0, Axis::Yaw, run.now());
        run.play_to(Time::from_seconds(f64::from(frame) / f64::from(frames_a_second)));
        let seconds = run.now().seconds();
        for ((at, shape), name) in walkers(&run, solids.len()).iter().zip(WALKERS) {
            let is_in_yard = f64::from(at.translation.x.abs().max(at.translation.z.abs())) < YARD;
            prop_assert!(
                is_in_yard && at.translation.y > 0.0,
                "{name} is out at {seconds}:\n{source}"
            );
            // A box that is turning gets clear of what it swings into by the next tick.
            let yaw = |time| run.stage().bodies()[solids.len() + 2].angle(0, Axis::Yaw, time);
            let is_swinging =
                name == "c" && [yaw_before, yaw(run.now().next_tick())] != [yaw(run.now()); 2];
            for (index, solid) in shapes.iter().enumerate().filter(|_| !is_swinging) {
                let frame = run.stage().frame(PartRef::new(index, 0), run.now());
                let met =
                    contact(at, &**shape, &pose(frame.at, frame.turn), &**solid, 0.0).unwrap();
                let depth = met.map_or(0.0, |met| -met.dist);
                prop_assert!(
                    depth <= 0.0,
                    "{name} is {depth} m in s{index} at {seconds}:\n{source}"
                );
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        max_shrink_iters: 600,
        ..ProptestConfig::with_cases(60)
    })]

    /// The frames fall between the ticks, so a body that went through a solid would be seen in it.
    #[test]
    fn nothing_is_ever_inside_what_stands_still(
        solids in prop::collection::vec(solid(), 3..12),
        scripts in [(); 3].map(|()| prop::collection::vec(command(false), 1..8)),
    ) {
        check(&solids, &scripts, 251)?;
    }

    #[test]
    fn nothing_ends_a_tick_inside_what_moves(
        solids in prop::collection::vec(solid(), 3..12),
        scripts in [(); 3].map(|()| prop::collection::vec(command(true), 1..8)),
    ) {
        check(&solids, &scripts, 60)?;
    }
}
