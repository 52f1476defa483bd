#![cfg(test)]

mod common;

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use runaway_program::table::Choice;
use runaway_runtime::{Ease, Input, Keep, Key, Run, Settings, Time};

fn position(run: &Run, part: &str) -> DVec3 {
    DVec3::from_array(
        [0, 1, 2].map(|axis| run.sample()["parts"][part]["position"][axis].as_f64().unwrap()),
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::with_cases(120)
    })]

    #[test]
    fn no_frame_rate_or_share_of_work_changes_a_run(
        source in common::programs::program(),
        seed: u64,
        work in 1..60_u32,
    ) {
        let mut start =
            common::start(&source, Settings { seed, keep: Keep::Story, attended: false });
        let key = Key::named("a").unwrap();
        start.input(Time::from_seconds(0.41), Input::Press(key));
        start.input(Time::from_seconds(1.23), Input::Release(key));
        let story = |fps: u32, work: u32| {
            let mut run = start.clone();
            let mut samples = Vec::new();
            for frame in 1..=3 * fps {
                while !run.advance(Time::from_seconds(f64::from(frame) / f64::from(fps)), work) {}
                // A snapshot carries on just as the run itself would.
                run = run.clone();
                if frame % fps == 0 {
                    let stage = run.stage();
                    let bars = Vec::from_iter(stage.sounds.music.bars(run.now()));
                    samples.push((run.sample(), stage.expression(0, run.now()), bars));
                }
            }
            (samples, run.journal().entries().clone(), run.outcome().cloned())
        };
        let straight = story(1, u32::MAX);
        for fps in [7, 30, 144] {
            prop_assert_eq!(&story(fps, work), &straight, "{} frames a second:\n{}", fps, source);
        }
    }

    #[test]
    fn an_arc_is_true_to_a_millimetre_a_metre(
        degrees in -1500.0..1500.0_f64,
        eases in [0..7_usize, 0..7],
        turn_seconds in 0.1..2.0_f64,
    ) {
        let [moving, turning] = eases.map(|ease| Choice::Ease.words()[ease]);
        let source = format!(
            "\
add a = spider()
simultaneous:
 a.move(forward, 1, ease={moving})
 a.yaw({degrees}, seconds={turn_seconds}, ease={turning})"
        );
        let mut run = common::start(&source, Settings::default());
        run.play_to(Time::from_seconds(5.0));
        let steps = 20_000;
        let step = |step: u32| {
            let at = |offset: f64| (f64::from(step) + offset) / f64::from(steps);
            let heading =
                (degrees * Ease::ALL[eases[1]].at((at(0.5) / turn_seconds).min(1.0))).to_radians();
            DVec3::new(heading.sin(), 0.0, heading.cos())
                * (Ease::ALL[eases[0]].at(at(1.0)) - Ease::ALL[eases[0]].at(at(0.0)))
        };
        prop_assert!(position(&run, "a").distance((0..steps).map(step).sum()) < 1e-3);
    }

    #[test]
    fn steady_steps_during_a_long_turn_are_as_true(
        degrees in -1500.0..1500.0_f64,
        ease in 0..7_usize,
        count in 1..40_u32,
    ) {
        let turning = Choice::Ease.words()[ease];
        let source = format!(
            "\
add a = spider()
simultaneous:
 a.yaw({degrees}, seconds={count}, ease={turning})
 repeat {count}:
  a.move(forward, 1 / {count}, ease=linear)"
        );
        let mut run = common::start(&source, Settings::default());
        run.play_to(Time::from_seconds(60.0));
        let steps = 20_000;
        let step = |step: u32| {
            let heading = (degrees
                * Ease::ALL[ease].at((f64::from(step) + 0.5) / f64::from(steps)))
            .to_radians();
            DVec3::new(heading.sin(), 0.0, heading.cos()) / f64::from(steps)
        };
        let allowed = if Ease::ALL[ease] == Ease::Linear { 1e-6 } else { 1e-3 };
        prop_assert!(position(&run, "a").distance((0..steps).map(step).sum()) < allowed);
    }
}

fn with_moves(model: &str, script: &str) -> Run {
    let moves = std::fs::read_to_string(common::assets().join(format!("models/{model}/moves.rwy")))
        .unwrap();
    common::start(&format!("add a = {model}()\n{script}\n{moves}"), Settings::default())
}

/// The ankle rolls from heel to toe, so `moves.rs` follows those to see that a foot stays planted.
#[test]
fn walking_is_steady() {
    let mut run = with_moves("humanoid", "walk(a, 4)");
    let mut strides = Vec::new();
    for frame in 15..=45 {
        run.play_to(Time::from_seconds(f64::from(frame) / 60.0));
        strides.push(position(&run, "a").z);
    }
    assert!(strides.windows(3).all(|three| (three[2] - 2.0 * three[1] + three[0]).abs() < 1e-9));
}
