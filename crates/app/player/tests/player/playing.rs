//! Playing, winding, looking round and taking part.

use std::rc::Rc;

use glam::Vec2;
use runaway_player::playback::State;
use runaway_player::{Action, ViewAction};
use runaway_scene::{Navigation, story_camera};
use serde_json::json;

use crate::audience::{Audience, shared, watch};

const WALK: &str = "add ada = humanoid()\n\nada.move(forward, 2, seconds=2, ease=linear)\n";

fn ahead(audience: &Audience) -> f64 {
    audience.viewer.sample()["parts"]["ada"]["position"][2].as_f64().unwrap()
}

#[test]
fn it_waits_for_play_winds_both_ways_and_asks_for_no_frames_while_still() {
    let mut audience = watch(WALK);
    assert_eq!((audience.state(), audience.frame()), (State::Stopped, false));
    assert_eq!(ahead(audience.act(Action::Seek(1.5))), 1.5);
    assert_eq!(ahead(audience.act(Action::Seek(0.5))), 0.5);
    for (seconds, metres) in [(f64::NAN, 0.0), (-1.0, 0.0), (f64::INFINITY, 2.0)] {
        assert_eq!(ahead(audience.act(Action::Seek(seconds))), metres);
    }
    assert!(ahead(audience.play()) < 0.1, "Play starts a run that has ended again");
    assert_eq!(ahead(audience.pass_seconds(2.5)), 2.0);
    assert!(!audience.frame());
}

#[test]
fn a_press_of_play_waits_for_the_models() {
    let mut audience = Audience::arrive(Rc::default(), shared(WALK, None));
    assert_eq!(ahead(audience.play_to_end()), 2.0);
}

#[test]
fn a_film_loops_at_its_speed_but_an_endless_game_is_not_cut_short() {
    let mut film = watch(WALK);
    film.act(Action::Loop(true)).act(Action::Speed(2.0)).play().pass_seconds(1.3);
    assert!(film.state() == State::Playing && ahead(&film) < 1.0);
    let mut game = watch("forever:\n    wait(1)\n");
    game.act(Action::Loop(true)).play().pass_seconds(12.0);
    assert!(game.viewer.player().moment().time.seconds() > 11.0);
}

#[test]
fn a_take_is_repeated_and_without_one_each_run_differs() {
    let dice = "n = random(1, 1000000)\nwait(1)\nstop()\n\non key(\"a\"):\n    n = -n\n";
    let take =
        json!({ "seed": "7", "inputs": [[600_000, "press", "a"], [700_000, "release", "a"]] });
    let mut repeated = Audience::open(Rc::default(), shared(dice, Some(take)));
    let first = repeated.play_to_end().variable("n");
    assert!(first.as_f64().unwrap() < 0.0);
    assert_eq!(repeated.play_to_end().variable("n"), first);
    let mut afresh = watch(dice);
    assert_ne!(afresh.play_to_end().variable("n"), afresh.play_to_end().variable("n"));
}

#[test]
fn keys_reach_a_game_on_any_layout() {
    let keys = ["w", "ש", "z", "left", "space", "1"];
    let handlers = keys.map(|key| format!("on key(\"{key}\"):\n    heard = heard + \"{key}\"\n"));
    let mut audience = watch(&format!("heard = \"\"\n{}", handlers.concat()));
    for (typed, place, heard) in [
        ("W", "KeyW", "w"),
        ("'", "KeyW", "w"),
        ("z", "KeyW", "z"),
        ("ש", "KeyA", "ש"),
        ("ц", "KeyW", "w"),
        ("&", "Digit1", "1"),
        ("ArrowLeft", "ArrowLeft", "left"),
        (" ", "Space", "space"),
        ("left", "finger 1", "left"),
        ("Shift", "ShiftLeft", ""),
    ] {
        assert_eq!(audience.act(Action::Restart).tap(typed, place).variable("heard"), heard);
    }
}

#[test]
fn a_key_stays_down_until_all_that_hold_it_let_go() {
    let mut audience = watch("forever:\n    held = key_down(\"up\")\n");
    audience.play().act(Action::Press { typed: "up", place: "finger 1" });
    audience.act(Action::Press { typed: "ArrowUp", place: "ArrowUp" });
    audience.act(Action::Release(Some("finger 1"))).pass_seconds(0.2);
    assert_eq!(audience.variable("held"), true);
    assert_eq!(audience.act(Action::Release(None)).pass_seconds(0.2).variable("held"), false);
}

#[test]
fn only_a_game_takes_keys_from_the_shortcuts() {
    let claims = |audience: &Audience| {
        [(" ", "Space"), ("a", "KeyA"), ("Tab", "Tab")]
            .map(|(typed, place)| audience.viewer.claims(typed, place))
    };
    assert_eq!(claims(watch(WALK).play()), [false; 3]);
    let mut game = watch("on key(\"a\"):\n    stop()\n");
    assert_eq!(claims(&game), [false; 3]);
    assert_eq!(claims(game.play()), [true, true, false]);
    assert_eq!(claims(game.play()), [false, true, false], "paused");
    assert_eq!(game.play().tap("a", "KeyA").state(), State::Over);
    assert_eq!(claims(&game), [true, true, false]);
}

#[test]
fn a_click_on_a_character_reaches_the_program() {
    let mut audience = watch("add crate = box()\nn = 0\n\non click(crate):\n    n = n + 1\n");
    assert_eq!(audience.play().act(Action::Click(Vec2::splat(0.95))).variable("n"), 0.0);
    let middle = audience.viewer.director().camera.project(glam::Vec3::Y * 0.2).unwrap();
    assert_eq!(audience.act(Action::Click(middle)).pass_seconds(0.1).variable("n"), 1.0);
}

#[test]
fn a_story_is_seen_through_its_camera_until_the_viewer_moves_the_view() {
    let mut audience =
        watch("add ada = humanoid()\nadd eye = camera(y=1, z=5, yaw=180)\n\neye.move(up, 3)\n");
    let is_storys = |audience: &Audience| {
        story_camera(audience.viewer.scene(), 16.0 / 9.0) == Some(audience.viewer.frame().camera)
    };
    assert!(is_storys(&audience));
    assert!(is_storys(audience.play_to_end()));
    for look in [ViewAction::Approach(2.0), ViewAction::ShowEverything] {
        assert!(!is_storys(audience.act(Action::View(look))));
        assert!(audience.viewer.director().has_taken_over());
        assert!(is_storys(audience.act(Action::View(ViewAction::ReturnToStory))));
    }
    audience.act(Action::View(ViewAction::Turn(Vec2::X * 40.0)));
    assert!(is_storys(audience.play()), "a new run has the camera again");
}

#[test]
fn the_viewer_can_walk_about() {
    let mut audience = watch(WALK);
    let eye = |audience: &Audience| audience.viewer.frame().camera.eye();
    let before = eye(audience.act(Action::View(ViewAction::Navigate(Navigation::Walk))));
    audience.act(Action::Press { typed: "w", place: "KeyW" }).pass_seconds(1.0);
    assert!((eye(&audience).distance(before) - 3.5).abs() < 0.01);
    assert!(!audience.act(Action::Release(None)).frame());
}

#[test]
fn sound_can_be_switched_off_and_less_motion_stills_the_rain() {
    let mut audience = watch("weather(rain, seconds=0)\nplay_note(60, seconds=3)\n");
    assert_eq!(audience.play().pass_seconds(0.5).tab.voices.borrow().len(), 1);
    assert!(audience.viewer.frame().surroundings.seconds > 0.0);
    audience.tab.prefers_less_motion.set(true);
    assert_eq!(audience.act(Action::Mute(true)).tab.voices.borrow().len(), 0);
    assert_eq!(audience.viewer.frame().surroundings.seconds, 0.0);
}
