//! Characters, props, scenery, the camera and curves, set up by pointer.

use std::rc::Rc;

use egui::{Key, pos2};
use runaway_editor::Launch;
use runaway_platform::Page as _;
use runaway_platform::fake::root;

use crate::student::*;

const ADA: &str = "add ada = humanoid()\n";

fn stage(across: f32, down: f32) -> Target {
    image("Stage").at(across, down)
}

#[test]
fn a_part_is_picked_on_the_stage_and_offers_only_its_legal_commands() {
    let mut student = student(ADA);
    student.click(image("ada on the stage").at(0.42, 0.8)).sees("ada.lower_body.right_leg.shin");
    let offered = student.names(&command("*"));
    let first = ["pitch 45°, swing back", "pitch −45°, swing forward", "reset, back to rest"];
    assert_eq!(offered[..3], first);
    let is_illegal =
        |name: &&String| ["yaw", "roll", "move "].iter().any(|own| name.starts_with(own));
    assert_eq!(offered.iter().find(is_illegal), None);
    student.click(command("The whole character")).finds(command("move forward 1 m"));
}

#[test]
fn a_character_is_moved_turned_renamed_and_removed() {
    let mut student = student("add ada = humanoid()\nada.yaw(10)\n");
    student.drag_by(image("ada on the stage").at(0.5, 0.4), -120.0, 0.0);
    student.drag_by(image("Drag this arrow to turn the character"), 130.0, -12.0);
    assert!(
        student.position("ada").x < -0.4 && student.angles("ada")[0] > 45.0,
        "{}",
        student.text()
    );

    student.press("Rename ada").enter("Zoë B");
    student.assert_text("add Zoë_B = humanoid(*)\n\nZoë_B.yaw(10)\n");
    assert!(!student.press("Remove Zoë_B").has_part("Zoë_B"));
}

#[test]
fn a_prop_a_sign_the_sky_and_a_camera_with_a_saved_view_are_set_up() {
    let mut student = student(ADA);
    student.press("Add a character").press("Props").click(button("Sign").in_list("Gallery"));
    student.press("In the scene").click(field("text").in_list("How it starts")).enter("Hi");
    student.click(button("colour: original").in_list("How it starts")).choose("blue");
    student.press("Sky").press("sky: meadow").choose("night");
    student.press("Code room").click(part("ada")).turn_to("Looks").click(command("size × 2"));

    student.turn_to("World").press("Add a camera").drag(stage(0.15, 0.15), stage(0.6, 0.2));
    let sign = |student: &mut Student| student.rect(image("sign on the stage")).left();
    let aside = sign(&mut student);
    student.press("Save my view").press("Look through it").click(command("cut to view"));
    student.assert_text(
        "\
add ada = humanoid()
add sign = sign(x=1.25, colour=blue, text=\"Hi\")
add camera = camera(*)
add view = view(*)
scene(sky=night)

ada.size(2)
camera.cut_to(view)
",
    );

    student.play_to_end();
    assert_eq!(student.sample()["parts"]["ada"]["size"].as_f64(), Some(2.0));
    assert!(student.position("camera").distance(student.position("view")) < 1e-3);
    assert!((sign(&mut student) - aside).abs() < 4.0);
    student.drag(stage(0.1, 0.1), stage(0.3, 0.1)).press("Back to the camera");
    assert!((sign(&mut student) - aside).abs() < 4.0);
}

#[test]
fn a_curves_points_are_added_dragged_and_deleted_in_its_graph_which_shows_the_playhead() {
    let mut student = student(ADA);
    student.click(command("curve yaw 4 points"));
    student.click(button("points: 4 points").within("Program"));
    let point = |place| words(&format!("Point {place}:*"));
    let [first, second, third] = [1, 2, 3].map(|place| student.point(point(place)));
    student.drag(second, pos2(third.x + 40.0, first.y));
    student.assert_text("*[[0, 0], [1.49, 0], [1.5, -40], [2, 0]]*");

    let low = student.keys("Delete").point(point(2)).y;
    student.click(pos2(second.x, low)).keys("ArrowRight");
    student.press("Wrap").press("Kind of curve: smooth").choose("linear");
    student.assert_text("*[[0, 0], [0.5*, -40], [1.5, -40], [2, 0]], wrap=true, kind=linear)*");

    student.click(slider("Timeline").at(0.5, 0.1));
    let playhead = student.point(image("Playhead").within("Graph"));
    assert!(second.x < playhead.x && playhead.x < third.x);
    assert!((student.angles("ada")[0] + 40.0).abs() < 1e-9);
    for _ in 0..6 {
        student.press("Undo");
    }
    student.assert_text("*[[0, 0], [0.5, 40], [1.5, -40], [2, 0]])*");
}

#[test]
fn a_viewer_walks_up_to_a_character_and_has_the_stage_fill_the_screen() {
    let mut student = student(ADA);
    let height = |student: &mut Student, name| student.rect(image(name)).height();
    let figure = height(&mut student, "ada on the stage");
    let stage = height(&mut student, "Stage");
    student.press("Ways to look").choose("Walk").key_down(Key::W).frames(10).key_up(Key::W);
    assert!(height(&mut student, "ada on the stage") > figure * 1.2);
    assert!(student.press("Full screen").tab.is_full_screen());
    assert!(height(&mut student, "Stage") > stage * 1.4);
    student.press("Leave full screen").finds(region("Program"));
}

#[test]
fn the_vault_opens_only_to_the_right_clicks() {
    let mut student = visitor(Device::LAPTOP, "assets/examples/open-the-vault.rwy");
    student.press("Play");
    for (name, right) in [("sea", 1), ("grass", 0), ("sea", 1), ("cherry", 2), ("grass", 3)] {
        student.click(image(&format!("{name} on the stage")));
        student.wait_for(name, |student| student.variable("right").as_f64() == Some(right.into()));
        student.frames(7);
    }
    assert_eq!(student.sees("*The program has finished.*").angles("gate.leaf")[0], -105.0);
}

#[test]
fn the_penalty_is_taken_on_a_click() {
    let launch = Launch { seed: Some(0), ..opening("assets/examples/penalty-kick.rwy") };
    let mut student = Student::launch(Rc::default(), Device::LAPTOP, launch);
    student.press("Play").click(image("football on the stage")).sees("*Goal!*");
}

#[test]
fn every_example_that_ends_by_itself_plays_to_its_end_and_the_monitor_has_what_it_printed() {
    for example in root().join("assets/examples").read_dir().unwrap() {
        let path = format!("assets/examples/{}", example.unwrap().file_name().display());
        let program = String::from_utf8(read(&path)).unwrap();
        if ["on click", "ask(", "choose(", "pointer", "plot(", "steer("]
            .iter()
            .any(|it| program.contains(it))
        {
            continue;
        }
        let mut student = visitor(Device::LAPTOP, &path);
        assert_eq!(student.text(), program);
        student.press("1×").choose("4×").play_to_end();
        let run = student.editor().session().player.run().unwrap();
        if let Some(last) = run.journal().output().last() {
            let line = words(&format!("*{last}*")).within("Traversal Monitor");
            student.finds(line);
        }
    }
}
