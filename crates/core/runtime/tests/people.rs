//! Outfits, faces, voices and music.
#![cfg(test)]

mod common;

use std::collections::BTreeSet;

use common::story::{check, check_fault, played};
use runaway_model::{Expression, Weights};
use runaway_runtime::{Run, Settings, Sound, Time};
use serde_json::json;

const ADA: &str = "add ada = person()\n";

fn at(source: &str, seconds: f64) -> Run {
    let mut run = common::start(source, Settings::default());
    run.play_to(Time::from_seconds(seconds));
    run
}

fn face(run: &Run) -> Weights {
    run.stage().expression(0, run.now()).unwrap()
}

#[test]
fn an_add_line_and_wear_choose_an_outfit() {
    let source = "add ada = person(skin=\"#80492b\", hair=puffs, top_color=red, glasses=true)\n\
        next = \"blazer\"\nada.wear(top=next, hair=bob, hearing_aid=true)\n\
        print(ada.wearing(\"top\"), ada.wearing(\"hearing_aid\"), ada.wearing(\"tail\"))";
    check(source, "blazer true false|end 0.000");
    assert_eq!(
        played(source, []).sample()["parts"]["ada"]["wearing"],
        json!({
            "skin": "#80492b", "hair": "bob", "top": "blazer", "top_colour": "#e53935",
            "glasses": "round", "hearing_aid": "true",
        })
    );
}

#[test]
fn a_variable_hides_a_word_but_a_character_does_not() {
    check(
        "add bob = person()\nlong = \"afro\"\nhappy = \"sad\"\nbob.wear(hair=bob)\n\
        print(bob.wearing(\"hair\"))\nbob.wear(hair=long)\nbob.feel(happy, seconds=0)\n\
        print(bob.wearing(\"hair\"), bob.feeling)",
        "bob|afro sad|end 0.000",
    );
}

#[test]
fn a_programs_own_names_hide_the_new_commands() {
    check(
        "add ada = humanoid()\ntempo = 3\nbeat = 4\nada.top = 5\n\
        def wear(who, top):\n print(top)\ndef rest(n):\n print(n)\n\
        ada.wear(top=tempo)\nrest(beat + ada.top)",
        "3|9|end 0.000",
    );
}

#[test]
fn a_wrong_choice_says_what_there_is() {
    for (source, words) in [
        ("add ada = person(hair=pufs)", "There is no \"pufs\" for hair. Choose from short, "),
        ("add ada = person(skin=puffs)", "is not a colour"),
        ("add ada = person(hair=bob, hair=bun)", "twice"),
        ("add ada = person(hair=1 + 2)", "a word or a colour"),
        ("add ada = humanoid(hair=bob)", "hair"),
        ("add ada = person()\nada.wear(jacket)", "as in wear(top=hoodie)"),
        ("add ada = person()\nada.wear()", "as in wear(top=hoodie)"),
        ("add ada = person()\nada.wear(tail=long)", "tail"),
        ("add ada = person()\nada.wear(top=cape)", "There is no \"cape\" for top"),
        ("add ada = dog()\nada.wear(top=vest)", "A dog has nothing to wear"),
        ("add ada = person()\nada.speak(\"Hello\")", "is not a recording"),
    ] {
        let errors = common::errors(source);
        assert!(matches!(&errors[..], [only] if only.contains(words)), "{source}: {errors:?}");
    }
    check_fault(&format!("{ADA}x = \"cape\"\nada.wear(top=x)"), 3, "There is no \"cape\"");
    check_fault(&format!("{ADA}add rex = dog()\nfor it in [rex]:\n it.wear(top=vest)"), 4, "top");
}

#[test]
fn copies_keep_the_outfit_and_shuffles_all_differ_but_keep_the_wheelchair() {
    let source = "add ada = person(wheelchair=true, hair=afro)\ntwin = ada.copy()\n\
        repeat 48:\n ada.copy().wear_anything()";
    let run = played(source, []);
    let bodies = run.stage().bodies();
    assert_eq!(bodies[0].outfit(), bodies[1].outfit());
    assert!(bodies.iter().all(|body| body.stance().is_some()));
    assert_eq!(BTreeSet::from_iter(bodies.iter().map(|body| &body.outfit().chosen)).len(), 49);
}

#[test]
fn everyone_stands_on_the_ground_and_a_wheelchair_holds_the_legs() {
    for settings in ["", "age=child", "age=elder, build=broad", "shoes=boots, height=1.1"] {
        let run = at(&format!("add a = person({settings})\na.keep_on_ground(true)"), 0.0);
        let height = run.sample()["parts"]["a"]["position"][1].as_f64().unwrap();
        assert!(height.abs() < 0.002, "{settings}: {height}");
    }
    let seated = "add a = person(wheelchair=true)\na.keep_on_ground(true)\nbefore = a.left_leg.pitch\n\
        a.left_leg.pitch(30)\na.move(forward, 2)\nprint(a.y, a.left_leg.pitch == before)\n\
        a.wear(wheelchair=false)\nprint(a.left_leg.pitch)";
    check(seated, "0 true|30|end 2.000");
    let rolled = at(
        "add a = person(wheelchair=true, yaw=90)\na.move(forward, 2)\na.yaw(90)\na.move(backward, 0.5)",
        3.0,
    );
    assert!((rolled.stage().bodies()[0].rolled(rolled.now()) - 1.5).abs() < 1e-9);
}

#[test]
fn a_part_grows_from_its_joint_with_all_that_it_carries() {
    check(
        "add a = humanoid()\nadd b = box(y=2.1, size=0.1)\nprint(a.touching(b))\na.head.size(3)\n\
        print(a.touching(b), a.head.size, a.size, round(a.head.y, 3))\na.left_arm.size(2, seconds=0)\n\
        print(round(a.left_arm.distance_to(a.left_arm.hand), 2))",
        "false|true 3 1 1.295|0.94|end 1.000",
    );
}

#[test]
fn a_feeling_is_tweened_and_is_in_a_sample_unless_it_is_calm() {
    let source = format!(
        "{ADA}ada.feel(happy, seconds=0.4, ease=linear)\nada.feel(sad, seconds=0.4, ease=linear)\nada.feel(calm)"
    );
    let run = at(&source, 0.5);
    assert_eq!(face(&run)[..2], [0.75, 0.25]);
    assert_eq!(run.sample()["parts"]["ada"]["feeling"], "sad");
    assert_eq!(at(&source, 2.0).sample()["parts"]["ada"].get("feeling"), None);
}

#[test]
fn eyes_blink_now_and_then_each_in_their_own_time_but_never_as_a_run_ends() {
    let source = "add ada = person()\nadd ben = dog(x=1)\nwait(30)";
    let run = at(source, 0.0);
    let blinks = |body: usize| {
        let is_shut = |tick: &i64| {
            let weights = run.stage().expression(body, Time(Time::TICK.0 * tick)).unwrap();
            weights[Expression::Blink as usize] == 1.0
        };
        Vec::from_iter((0..1800).filter(is_shut))
    };
    assert!((6..=10).contains(&blinks(0).len()) && blinks(0)[0] > 50 && blinks(0) != blinks(1));
    let ended = at(&format!("{ADA}wait({} / 60)", blinks(0)[0]), 30.0);
    assert_eq!(face(&ended), Weights::default());
}

#[test]
fn eyes_follow_what_they_look_at() {
    let source = format!(
        "{ADA}add toy = ball(x=2, y=1.4, z=1)\nada.look_at(toy, seconds=0)\n\
        toy.move_to(-2, 1.4, 1, seconds=0.5)\nada.look_ahead(seconds=0.2)"
    );
    let sideways = |seconds| {
        let weights = face(&at(&source, seconds));
        weights[Expression::LookLeft as usize] - weights[Expression::LookRight as usize]
    };
    assert!(sideways(0.0) > 0.9 && sideways(0.49) < -0.9 && sideways(0.7) == 0.0);
}

#[test]
fn the_mouth_moves_for_what_is_said_and_not_for_a_thought() {
    let widest = |line: &str| {
        let run = at(&format!("{ADA}{line}"), 0.0);
        let open = |tick| run.stage().expression(0, Time(Time::TICK.0 * tick)).unwrap();
        (0..100).map(|tick| open(tick)[Expression::Talk as usize]).fold(0.0, f32::max)
    };
    assert!(widest("ada.say(\"Hello there\")") > 0.5);
    assert_eq!(widest("ada.think(\"Hello there\")"), 0.0);
}

#[test]
fn say_is_silent_until_it_has_a_voice_and_a_new_line_cuts_off_the_last() {
    let sounds = |source: &str| at(source, 0.6).sample()["scene"]["sounds"].clone();
    let long = "ada.say(\"This is a long line that goes on and on\")";
    assert_eq!(sounds(&format!("{ADA}{long}")), json!([]));
    let source =
        format!("{ADA}ada.voice(own)\nmeanwhile:\n {long}\nwait(0.5)\nada.say(\"Stop it now\")");
    assert_eq!(sounds(&source), json!([{ "start": 0.5, "babble": "Stop it now" }]));
}

#[test]
fn speak_lasts_as_long_as_its_recording_with_the_mouth_in_time() {
    let rate = runaway_sound::RATE as usize;
    let loud = (0..rate / 2).map(|index| (index as f32 / 20.0).sin() * 0.6);
    let samples = Vec::from_iter(std::iter::repeat_n(0.0, rate).chain(loud));
    let media = [("hi.wav".to_owned(), runaway_sound::write_wav(&samples, 16_000))];
    let source = format!("{ADA}ada.speak(\"hi.wav\", \"Hi!\")");
    let mut run = common::start_with_media(&source, media.into_iter().collect());
    let mut open = |seconds| {
        run.play_to(Time::from_seconds(seconds));
        assert_eq!(&*run.stage().bodies()[0].bubble(run.now()).unwrap().text, "Hi!");
        face(&run)[Expression::Talk as usize]
    };
    assert!(open(0.5) < 0.05 && open(1.25) > 0.5);
    run.play_to(Time::from_seconds(9.0));
    assert!((run.now().seconds() - 1.5).abs() < 1e-3, "{:?}", run.now());
}

#[test]
fn drums_notes_and_rests_keep_to_the_tempo() {
    check(
        "play_drum(kick, 2)\nprint(time)\ntempo(60)\nplay_beats(60, 0.5)\nrest(1)\nprint(time, beat)\n\
        wait_for_beat()\nprint(time)\nwait_for_beat()",
        "1|2.5 1|3|end 3.000",
    );
    check_fault("n = 0\ntempo(n)", 2, "20");
    check_fault("rest(-1)", 1, "");
}

#[test]
fn music_goes_bar_by_bar_and_carries_on_through_a_change_of_tempo() {
    let source = "wait(1)\nmusic(party)\nwait(3)\nmusic(party, volume=0.5)\ntempo(60)\nwait(99)";
    let bars = |seconds| {
        let run = at(source, seconds);
        let each = run.stage().sounds.music.bars(run.now()).map(|sounding| match sounding.sound {
            Sound::Bar { bar, .. } => (bar, sounding.start.seconds()),
            other => panic!("{other:?}"),
        });
        Vec::from_iter(each)
    };
    assert_eq!(bars(0.5), []);
    assert_eq!(bars(3.5), [(0, 1.0), (1, 3.0)]);
    // Two beats of the second bar have gone, which at the new tempo would have taken 2 s.
    assert_eq!(bars(4.0), [(1, 2.0)]);
    assert_eq!(bars(31.0), [(7, 26.0), (0, 30.0)]);
    assert_eq!(at(source, 5.0).sample()["scene"]["music"], "party");
    assert_eq!(played("music(calm)", []).stage().sounds.music.mood(), None);
}

/// Programs measure these, so no change to a model's surface may move them.
#[test]
fn released_models_keep_their_pivots_and_boxes() {
    let frozen =
        std::fs::read_to_string(common::assets().join("../tests/formats/boxes-1.txt")).unwrap();
    let lines = Vec::from_iter(frozen.lines().skip(1).map(|line| Vec::from_iter(line.split(' '))));
    for parts in lines.chunk_by(|a, b| a[0] == b[0]) {
        let model = common::model(parts[0][0]);
        assert_eq!(model.parts.len(), parts.len(), "{}", model.name);
        for (index, (part, line)) in model.parts.iter().zip(parts).enumerate() {
            let corners = part.segment.iter().flat_map(|own| [own.bounds.min, own.bounds.max]);
            let points = [model.joint(index).attach].into_iter().chain(corners);
            let found =
                Vec::from_iter(points.flat_map(|it| it.to_array()).chain([part.is_round().into()]));
            let is_same = |(found, frozen): (&f32, &&str)| {
                (found - frozen.parse::<f32>().unwrap()).abs() < 2e-5
            };
            assert!(
                found.len() + 2 == line.len() && found.iter().zip(&line[2..]).all(is_same),
                "{line:?}: {found:?}"
            );
        }
    }
}

#[test]
fn every_creature_has_a_face_that_shows_each_feeling() {
    for model in common::models().iter().map(|name| common::model(name)) {
        if !model.is_creature() {
            continue;
        }
        let worn = model.wardrobe.worn(&model.wardrobe.usual).map(|piece| &piece.mesh);
        let own = model.parts.iter().filter_map(|part| Some(&part.segment.as_ref()?.mesh));
        let motions =
            Vec::from_iter(worn.chain(own).flat_map(|mesh| mesh.motions.iter().flatten()));
        for (expression, name) in Expression::NAMES.iter().enumerate() {
            let is_shown =
                motions.iter().any(|it| glam::Vec3::from(it[expression]).length() > 1e-3);
            assert!(is_shown, "{} cannot show {name}", model.name);
        }
    }
}

#[test]
fn a_private_value_is_false_until_it_is_set_and_is_not_shown() {
    let source = "add a = box()\nprint(a._seen)\na._seen = 2\nprint(a._seen)";
    check(source, "false|2|end 0.000");
    assert!(at(source, 1.0).sample()["parts"]["a"].get("values").is_none());
}

#[test]
fn a_feeling_or_an_option_that_is_compared_without_quotes_says_so() {
    for test in ["a.feeling == happy", "a.wearing(\"top\") == hoodie"] {
        let found = common::errors(&format!("add a = person()\nprint({test})"));
        assert!(found[0].contains("put it in quotes"), "{found:?}");
    }
}
