//! The editor is in one mode at a time.

use glass_case::Angles;
use runaway_editor::{
    Action, ExportAction, Mode, PlayAction, PoseAction, PoseChange, ProjectAction, RigAction,
};

use crate::driver::{Driver, editor};

const WAVE: &str = "add ada = humanoid()\n\nada.upper_body.right_arm.roll(-90)\n";

fn shared(program: &str) -> Driver {
    Driver::follow(&editor(program).share().link.unwrap())
}

fn head_yaw(driver: &Driver) -> f64 {
    driver.editor.sample()["parts"]["ada.upper_body.head"]["angles"][0].as_f64().unwrap()
}

#[test]
fn playing_ends_posing_and_loses_no_turn() {
    let mut driver = editor(WAVE);
    let turn = PoseChange::Turn(driver.part("ada.upper_body.head"), Angles::new(30.0, 0.0, 0.0));
    driver.act(PoseAction::Begin).act(PoseAction::Change(turn));
    assert_eq!(head_yaw(&driver), 30.0);

    driver.play_to_end();
    assert!(matches!(driver.editor.mode(), Mode::Editing));
    assert_eq!(head_yaw(&driver), 0.0);
    assert_eq!(head_yaw(driver.act(PoseAction::Begin)), 30.0);
}

#[test]
fn an_export_from_posing_shows_the_pose_and_goes_back_to_it() {
    let mut driver = editor(WAVE);
    let turn = PoseChange::Turn(driver.part("ada.upper_body.head"), Angles::new(30.0, 0.0, 0.0));
    driver.act(PoseAction::Begin).act(PoseAction::Change(turn)).act(ExportAction::Open);
    assert!(matches!(driver.editor.mode(), Mode::Exporting(_)));
    assert_eq!(head_yaw(&driver), 30.0);
    assert!(matches!(driver.act(ExportAction::Close).editor.mode(), Mode::Posing));
}

#[test]
fn the_rig_editor_gives_way_to_a_run_an_export_and_the_loss_of_its_character() {
    let mut driver = editor(WAVE);
    let ada = driver.block(1);
    let endings: [fn(&mut Driver) -> &mut Driver; 3] = [
        |driver| driver.act(PlayAction::Step),
        |driver| driver.act(ExportAction::Open).act(ExportAction::Close),
        |driver| driver.select_blocks(1..=1).act(runaway_editor::BlockAction::Delete),
    ];
    for end in endings {
        assert!(driver.act(RigAction::Open(ada)).editor.rigging().is_some());
        assert!(matches!(end(&mut driver).editor.mode(), Mode::Editing));
    }
}

#[test]
fn another_project_ends_every_mode() {
    let mut driver = editor(WAVE);
    let document = Box::new(driver.document().clone());
    let ada = driver.block(1);
    let beginnings: [Action; 3] =
        [PoseAction::Begin.into(), RigAction::Open(ada).into(), ExportAction::Open.into()];
    for begin in beginnings {
        assert!(!matches!(driver.act(begin).editor.mode(), Mode::Editing));
        assert!(matches!(
            driver.act(ProjectAction::OpenCopy(document.clone())).editor.mode(),
            Mode::Editing
        ));
    }
}

#[test]
fn a_link_opens_in_the_editor_as_a_copy() {
    let driver = shared(WAVE);
    assert!(matches!(driver.editor.mode(), Mode::Editing));
    assert_eq!(driver.text(), WAVE);
    assert!(driver.messages().is_empty());
}

#[test]
fn a_links_take_is_repeated_until_the_project_is_changed() {
    let dice = "n = random(1, 1000000)\nwait(0.1)\n";
    let mut author = editor(dice);
    let thrown = |driver: &mut Driver| driver.play_to_end().editor.sample()["variables"].take();
    let first = thrown(&mut author);
    let mut reader = Driver::follow(&author.share().replay.unwrap());
    assert_eq!([thrown(&mut reader), thrown(&mut reader)], [first.clone(), first.clone()]);
    reader.act(Action::Type(format!("{dice}wait(0.1)\n"))).act(PlayAction::Stop);
    assert_ne!(thrown(&mut reader), first);
}
