//! What an export asks the studio and the encoder for. The browser's tests look at the pixels.

use runaway_editor::export::{ExportError, ExportOptions, Kind, Status};
use runaway_editor::{Editor, ExportAction, PlayAction};
use runaway_runtime::{Input, Key};

use crate::driver::{Driver, editor};

fn is_over(editor: &Editor) -> bool {
    !editor.export().unwrap().is_working()
}

/// Opens the dialog, and makes the export with these changes to what it offers.
pub fn export(driver: &mut Driver, choose: impl FnOnce(ExportOptions) -> ExportOptions) -> Status {
    driver.studio.photographs.take();
    let options = choose(usual_options(driver));
    driver.act(ExportAction::Start(ExportOptions { height: 9, ..options })).wait_for(is_over);
    driver.editor.export().unwrap().status().unwrap().clone()
}

/// The frames in which anyone says anything.
fn frames_with_bubbles(driver: &Driver) -> Vec<usize> {
    let photographs = driver.studio.photographs.borrow();
    (0..photographs.len())
        .filter(|&frame| !photographs[frame].captions.bubbles.is_empty())
        .collect()
}

#[test]
fn a_video_has_each_bubble_and_sound_in_the_frames_of_its_own_time() {
    let mut driver = editor(
        "\
add ada = humanoid()

wait(1)
ada.say(\"Hi\", seconds=0.5)
play_note(60, seconds=0.5)
",
    );
    let status = export(&mut driver, |usual| ExportOptions { seconds: 2.0, ..usual });
    assert_eq!(status, Status::Saved { file: "Program.mp4".to_owned(), left_out: Vec::new() });
    assert_eq!(frames_with_bubbles(&driver), (30..45).collect::<Vec<_>>());

    let video = &driver.tab.videos.borrow()[0];
    assert_eq!([video.pictures, video.voices.len()], [60, 60]);
    // A frame's sound ends at the start of the next, so that is the first to have got any way in.
    let is_heard = |frame: &usize| video.voices[*frame].iter().any(|voice| voice.seconds_in > 0.0);
    assert_eq!((0..60).find(is_heard), Some(45));
}

#[test]
fn a_video_is_seen_through_the_storys_camera() {
    let mut driver = editor(
        "\
add ada = humanoid()
add eye = camera(y=1, z=5, yaw=180)

eye.move(up, 3, ease=linear)
",
    );
    export(&mut driver, |usual| usual);
    let photographs = driver.studio.photographs.borrow();
    assert_eq!(photographs.len(), 30);
    for (frame, photograph) in photographs.iter().enumerate() {
        let height = 1.0 + 3.0 * frame as f32 / 30.0;
        assert!((photograph.camera.eye().y - height).abs() < 1e-3, "{frame}");
        assert_eq!(photograph.pixels, [16, 9]);
    }
}

#[test]
fn a_game_is_exported_with_the_keys_that_it_was_played_with() {
    let mut driver =
        editor("add ada = humanoid()\n\non key(\"a\"):\n    ada.say(\"A\", seconds=0.2)\n");
    let key = Key::named("a").unwrap();
    driver.act(PlayAction::PlayOrPause).pass_seconds(1.0);
    let pressed = driver.session().player.moment().time.seconds();
    driver.act(PlayAction::Input(Input::Press(key))).act(PlayAction::Input(Input::Release(key)));
    driver.pass_seconds(1.0).act(PlayAction::Stop);
    export(&mut driver, |usual| usual);
    let frames = frames_with_bubbles(&driver);
    assert_eq!(frames.len(), 6);
    assert!((frames[0] as f64 / 30.0 - pressed).abs() < 0.04, "{frames:?} for {pressed}");
}

#[test]
fn a_program_that_cannot_run_can_be_exported_only_as_a_picture() {
    let mut driver = editor("add ada = humanoid()\n\nnobody.yaw(90)\n");
    let status = export(&mut driver, |usual| ExportOptions { kind: Kind::Gif, ..usual });
    assert_eq!(status, Status::Failed(ExportError::CannotRun));
    driver.act(ExportAction::Close);
    export(&mut driver, |usual| usual);
    let downloads = driver.tab.downloads.borrow();
    let [(name, png)] = &downloads[..] else { panic!() };
    assert_eq!(name, "Program.png");
    assert!(png.starts_with(b"\x89PNG"));
}

#[test]
fn closing_the_dialog_gives_up_the_export() {
    let mut driver = editor("add ada = humanoid()\n\nforever:\n    ada.yaw(90)\n");
    let usual = usual_options(&mut driver);
    driver.act(ExportAction::Start(ExportOptions { seconds: 600.0, height: 9, ..usual })).settle();
    assert!(driver.editor.export().unwrap().is_working());
    driver.act(ExportAction::Close).studio.photographs.take();
    assert!(driver.settle().studio.photographs.borrow().is_empty());
    assert!(driver.tab.videos.borrow().is_empty());
}

pub fn usual_options(driver: &mut Driver) -> ExportOptions {
    driver.act(ExportAction::Open);
    driver.editor.export().unwrap().usual_options(driver.session())
}
