//! What is shown, shared or exported is what was made, and messages are true.

use glam::Vec2;
use runaway_editor::export::ExportOptions;
use runaway_editor::player::State;
use runaway_editor::{
    Action, Dialog, ExportAction, LessonAction, PlayAction, ProjectAction, ViewAction,
};
use runaway_project::Edit;
use runaway_runtime::{Event, Moment, Time};

use crate::driver::{Driver, editor};
use crate::exporting::usual_options;

const CUT: &str = "\
add ada = humanoid()
add rex = dog(x=30)
add camera = camera(y=1.5, z=6)
add far = view(x=30, y=1.5, z=6)

camera.cut_to(far)
rex.say(\"Can you see me?\", seconds=1)
";

fn seek(driver: &mut Driver, seconds: f64) -> &mut Driver {
    let moment = Moment::after(Time::from_seconds(seconds));
    driver
        .act(PlayAction::Seek(moment))
        .wait_for(|editor| !editor.session().player.is_catching_up())
}

fn warnings(driver: &mut Driver) -> Vec<String> {
    let options = usual_options(driver);
    driver.editor.export().unwrap().warnings(options, driver.session())
}

#[test]
fn every_new_run_is_seen_through_the_camera_wherever_the_viewer_had_looked() {
    let mut author = editor(CUT);
    let viewer = Driver::follow(&author.share().link.unwrap());
    for mut driver in [author, viewer] {
        for looks_round in [false, true, true] {
            if looks_round {
                driver.act(ViewAction::Turn(Vec2::new(40.0, 0.0))).frame();
            }
            let eye = driver.play_to_end().editor.viewport().camera().eye();
            assert!((eye.x - 30.0).abs() < 0.01, "{eye}");
        }
    }
}

#[test]
fn a_link_or_an_export_says_that_it_leaves_out_unfinished_text() {
    let mut driver = editor("wait(1)\n");
    assert!(driver.share().notes.is_empty());
    let notes = driver.act(Action::Type("wait(1)\nwait(".to_owned())).share().notes;
    assert!(notes[0].contains("left out"));
    assert_eq!(warnings(&mut driver), notes);
}

#[test]
fn an_export_says_that_its_run_fails_and_waits_for_its_last_sound() {
    let said = warnings(&mut editor("wait(2)\nprint(1 / 0)\n"));
    assert!(said[0].starts_with("The program stops with a mistake at 2 s"), "{said:?}");

    let ExportOptions { seconds, .. } =
        usual_options(&mut editor("wait(1)\nplay_sound(fanfare)\n"));
    assert!((seconds - 1.0 - f64::from(runaway_sound::Effect::Fanfare.seconds())).abs() < 1e-3);
    let mut driver = editor("wait(1)\nplay_sound(\"hi.wav\")\n");
    driver.act(Edit::SetMedia([("hi.wav".to_owned(), b"RIFF".to_vec())].into_iter().collect()));
    assert_eq!(usual_options(driver.settle()).seconds, 4.0);
}

#[test]
fn closing_an_export_part_way_says_so() {
    let mut driver = editor("wait(60)\n");
    let start = ExportAction::Start(usual_options(&mut driver));
    driver.effects.extend(driver.editor.apply(start));
    assert!(driver.act(ExportAction::Close).messages()[0].contains("no file was made"));
}

#[test]
fn a_link_says_if_its_program_cannot_play_or_prints_what_nobody_will_see() {
    let notes = |program| editor(program).share().notes.join(" ");
    assert!(notes("wait(nope)\n").contains("a mistake to mend"));
    assert!(notes("repeat 2:\n    print(1)\n").contains("will not see"));
    assert_eq!(notes("off repeat 2:\n    print(1)\n"), "");
}

#[test]
fn a_link_leaves_out_what_is_not_used_or_says_what_is_too_large() {
    let noise = std::iter::successors(Some(1_u64), |number| Some(number * 48271 % 2_147_483_647));
    let bytes: Vec<u8> =
        b"RIFF".iter().copied().chain(noise.take(30_000).map(|number| number as u8)).collect();
    let mut driver = editor("play_sound(\"song.wav\")\n");
    driver.act(Edit::SetMedia([("song.wav".to_owned(), bytes)].into_iter().collect()));
    let share = driver.share();
    assert!(share.link.is_none() && share.notes[0].starts_with("It carries song.wav"));
    let share = driver.act(Action::Type("wait(1)\n".to_owned())).share();
    assert!(share.link.is_some() && share.notes[0].ends_with("does not use: song.wav."));
}

#[test]
fn a_seek_that_a_loop_holds_up_stops_and_names_the_loop() {
    let spin = "def spin():\n    while n > -1:\n        n += 1\n        big = big + []\n";
    let mut driver = editor(&format!(
        "n = 0\nbig = range(5000)\nwhile time < 9:\n    wait(1)\n    spin()\n\n{spin}"
    ));
    assert!(seek(&mut driver, 8.0).messages()[0].contains("“while n > -1” goes round and round"));
    assert_eq!(driver.session().selection.blocks, [driver.block(7)]);
    assert_eq!(driver.session().player.state(), State::Paused);
}

#[test]
fn the_monitor_has_branches_after_their_start_and_has_cuts_and_sounds() {
    let mut driver = editor(&format!("{CUT}simultaneous:\n    play_sound(pop)\n    print(1)\n"));
    let run = driver.play_to_end().session().player.run().unwrap();
    let told: Vec<_> =
        run.journal().entries().iter().map(|entry| (entry.block, entry.event.clone())).collect();
    let block = |number| driver.block(number);
    assert_eq!(told[0], (block(5), Event::Did));
    assert_eq!(
        told[told.len() - 3..],
        [
            (block(7), Event::Branched(2)),
            (block(8), Event::Did),
            (block(9), Event::Printed("1".into()))
        ]
    );
}

#[test]
fn the_time_of_leaving_the_view_is_the_same_however_it_is_reached() {
    let program = "add ada = humanoid()\n\nwait(20)\nada.move(up, 200, seconds=20, ease=linear)\n";
    let left_at = |stops: &[f64]| {
        let mut driver = editor(program);
        for &seconds in stops {
            seek(&mut driver, seconds);
        }
        driver
            .pass_seconds(1.0)
            .editor
            .viewport()
            .departures()
            .first()
            .map(|gone| gone.time.seconds())
    };
    let time = left_at(&[30.0]).unwrap();
    assert!((20.1..21.0).contains(&time), "{time}");
    for stops in [&[1.0, 20.05, 21.0][..], &[39.0, 25.0]] {
        assert!((left_at(stops).unwrap() - time).abs() < 0.005, "{stops:?}");
    }
    assert_eq!(left_at(&[30.0, 20.0]), None);
}

#[test]
fn changing_language_keeps_the_run_and_the_lessons_step() {
    let mut driver = editor("");
    driver.act(ProjectAction::OpenFromSite("assets/lessons/02-parts.lesson".into())).settle();
    driver
        .act(Action::Type("add ada = humanoid()\n\nwait(9)\n".to_owned()))
        .act(LessonAction::GoTo(2));
    seek(&mut driver, 3.0).act(Action::Language("fr".to_owned())).settle();
    assert_eq!(driver.editor.sample()["time"], 3.0);
    let open = driver.editor.lessons().open().unwrap();
    assert_eq!(open.step, 2);
    assert!(!open.current().say.starts_with("Click"));
}

#[test]
fn what_is_hidden_is_described_as_hidden() {
    let mut driver =
        editor("add ada = humanoid()\nadd box = box(shown=false)\n\nada.upper_body.hide()\n");
    let Dialog::Description(said) = driver.play_to_end().act(Action::Describe).dialog() else {
        panic!()
    };
    assert!(said[1].ends_with(". ada.upper_body cannot be seen."), "{said:?}");
    assert_eq!(said[2], "box cannot be seen.");
}
