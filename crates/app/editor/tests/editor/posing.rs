//! A pose goes where it will run, and starts from the scene as it is there.

use glass_case::Angles;
use runaway_editor::preview::Doubt;
use runaway_editor::{Action, PlayAction, PoseAction, PoseChange};

use crate::driver::{Driver, editor};

const ADA: &str = "add ada = humanoid()\n\n";
const HEAD: &str = "ada.upper_body.head";

fn turn<'a>(driver: &'a mut Driver, part: &str, angles: [f64; 3]) -> &'a mut Driver {
    let turn = PoseChange::Turn(driver.part(part), Angles(angles));
    driver.act(PoseAction::Begin).act(Action::EndDrag).act(PoseAction::Change(turn))
}

fn keep_head(driver: &mut Driver, yaw: f64) -> String {
    turn(driver, HEAD, [yaw, 0.0, 0.0]).act(PoseAction::Change(PoseChange::Keep)).text()
}

fn pose(yaw: f64) -> String {
    format!("simultaneous:\n    {HEAD}.yaw_to({yaw})\n")
}

fn angles(driver: &Driver, part: &str) -> [f64; 3] {
    serde_json::from_value(driver.editor.sample()["parts"][part]["angles"].take()).unwrap()
}

#[test]
fn a_second_pose_follows_the_first_even_from_inside_it() {
    let mut driver = editor(ADA);
    keep_head(&mut driver, 10.0);
    let text = keep_head(driver.select_blocks(3..=3), 20.0);
    assert_eq!(text, format!("{ADA}{}{}", pose(10.0), pose(20.0)));
}

#[test]
fn a_pose_goes_before_a_loop_that_never_ends_unless_the_run_is_inside_it() {
    let endless = "forever:\n    ada.yaw(90)\n";
    let program = format!("{ADA}{endless}");
    assert_eq!(keep_head(&mut editor(&program), 10.0), format!("{ADA}{}{endless}", pose(10.0)));

    let mut driver = editor(&program);
    driver.act(PlayAction::PlayOrPause).pass_seconds(0.5).act(PoseAction::Begin);
    assert_eq!(angles(&driver, "ada")[0], 90.0);
    assert!(keep_head(&mut driver, 10.0).contains("yaw(90)\n    simultaneous:"));
}

#[test]
fn a_starting_scene_that_may_be_wrong_says_so() {
    let mut driver = editor(&format!("{ADA}ada.yaw(90)\nwait(?)\n\ndef f():\n    wait(1)\n"));
    driver.act(PoseAction::Begin);
    assert_eq!(angles(&driver, "ada")[0], 90.0);
    assert_eq!(driver.editor.posing().unwrap().doubt(), Some(Doubt::Mistakes));
    assert_eq!(
        driver.select_blocks(5..=5).editor.posing().unwrap().doubt(),
        Some(Doubt::NotReached)
    );
}

#[test]
fn a_pose_function_takes_away_another_poses_lean() {
    let mut driver = editor(ADA);
    let keep_as = PoseAction::Change(PoseChange::KeepAs(driver.block(1), "look".into()));
    let text = turn(&mut driver, HEAD, [30.0, 0.0, 0.0]).act(keep_as).text();
    let leaning = text.replace("look(ada, 1)", "ada.pitch(40)\nada.yaw(50)\nlook(ada, 1)");
    assert_eq!(angles(editor(&leaning).play_to_end(), "ada"), [50.0, 0.0, 0.0]);
}

#[test]
fn a_turn_by_hand_is_undone_and_redone() {
    let mut driver = editor(ADA);
    turn(turn(&mut driver, HEAD, [10.0, 0.0, 0.0]), HEAD, [20.0, 0.0, 0.0]);
    assert_eq!(angles(driver.act(Action::Undo).act(Action::Undo), HEAD)[0], 0.0);
    assert_eq!(angles(driver.act(Action::Redo), HEAD)[0], 10.0);
    assert!(!turn(&mut driver, HEAD, [5.0, 0.0, 0.0]).editor.can_redo());
}
