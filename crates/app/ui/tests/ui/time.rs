//! What a tutor does with time: scrubbing, stepping, asking why, and editing while paused.

use egui::{Pos2, pos2, vec2};

use crate::student::*;

const CHASE: &str = "\
add ada = humanoid(x=-1)
add sid = spider(x=2, yaw=-90)
steps = 0
simultaneous:
    ada.upper_body.right_arm.roll(-120, seconds=4, ease=linear)
    while sid.distance_to(ada) > 1.5:
        sid.move(forward, 0.55)
        steps += 1
if steps > 2:
    ada.say(\"Run away!\")
else:
    ada.think(\"Far enough\")
";

/// A point of the ruler. The bars keep 8 points from each end.
fn ruler(student: &mut Student, share: f32) -> Pos2 {
    let rect = student.rect(slider("Timeline"));
    pos2(rect.left() + 8.0 + (rect.width() - 16.0) * share, rect.top() + 6.0)
}

fn seek(student: &mut Student, share: f32) -> &mut Student {
    let point = ruler(student, share);
    student.click(point)
}

fn monitor_line(pattern: &str) -> Query {
    words(pattern).within("Traversal Monitor")
}

fn roll(student: &Student) -> f64 {
    student.angles("ada.upper_body.right_arm")[2]
}

fn count(student: &Student) -> Option<f64> {
    student.variable("n").as_f64()
}

#[test]
fn scrubbing_shows_each_moments_pose_variables_and_monitor() {
    let mut student = student(CHASE);
    student.finds(image("sid.move(forward, 0.55), from 2.00 s to 3.00 s"));
    let [late, middle] = [0.95, 2.5 / 6.0].map(|share| ruler(&mut student, share));
    let time = student.drag(late, middle).time();
    assert!((time - 2.5).abs() < 0.03 && (roll(&student) + 30.0 * time).abs() < 1e-9);
    assert_eq!(student.variable("steps").as_f64(), Some(2.0));
    student.sees("now ada.upper_body.right_arm.roll*6?% done");

    student.press("Variables").sees("steps = 2").sees("*branch, at sid.move(forward, 0.55)*");
    seek(&mut student, 0.1).sees("steps = 0");
}

#[test]
fn the_monitors_lines_lead_to_moments_and_the_timelines_bars_to_blocks() {
    let mut student = student(CHASE);
    seek(&mut student, 2.5 / 6.0).finds(monitor_line("*sid.move*"));
    assert!(!student.press("Everyone").choose("Only ada").has(monitor_line("*sid.move*")));
    student.click(monitor_line("2.00 s while: distance 1.9 > 1.5 is true*"));
    assert_eq!(student.time(), 2.0);

    student.click(image("ada.say*from 4.00 s to 6.00 s"));
    assert!(student.is_selected(block("ada say Run away! for 2 s")));
    student.select("sid move forward 0.55 m in 1 s");
    for time in [0.0, 1.0] {
        assert_eq!(student.press("When it runs").choose("Jump to when it ran").time(), time);
    }
    student.select("ada think Far enough for 2 s").keys("j").sees("That block does not run*");
    assert_eq!(student.time(), 1.0);
}

#[test]
fn a_drag_past_either_end_of_a_zoomed_timeline_goes_on_to_the_rest_of_the_run() {
    let mut student = student(CHASE);
    student.press("Make the timeline taller");
    seek(&mut student, 0.5).press("Zoom in on the timeline").press("Zoom in on the timeline");
    for (share, end) in [(1.05, 6.0), (-0.05, 0.0)] {
        let [middle, beyond] = [0.5, share].map(|share| ruler(&mut student, share));
        student
            .carry(middle, beyond)
            .wait_for("the end", |student| student.time() == end)
            .release();
        let from_end = (seek(&mut student, 0.5).time() - end).abs();
        assert!((0.2..2.0).contains(&from_end), "it is still zoomed, and not {from_end} s away");
    }
}

#[test]
fn a_breakpoint_pauses_back_undoes_an_if_and_step_does_it_again() {
    let mut student = student("n = 1\nwait(0.5)\nif n < 2:\n    n = 5\nprint(n)\nwait(0.2)\n");
    student.select("print n").keys("b").press("Play");
    student.sees("next print(n), where you asked to pause");
    student.sees("0.50 s if: n (1) < 2 is true, so its blocks run");
    assert_eq!((count(&student), student.time()), (Some(5.0), 0.5));

    assert_eq!(count(student.press("Back").sees("next n = 5")), Some(1.0));
    assert!(!student.press("Back").sees("next if n < 2*").has(monitor_line("*is true*")));
    assert_eq!(student.press("Back").sees("next wait(0.5)").time(), 0.0);
    assert_eq!(count(student.press("Step").sees("next if n < 2*").keys(". .")), Some(5.0));

    student.select("wait 0.2 s").keys("r").sees("next wait(0.2)*").play_to_end();
}

#[test]
fn changing_a_number_while_paused_shows_the_same_moment_of_the_changed_program() {
    let mut student = student(CHASE);
    let time = seek(&mut student, 0.5).time();
    student.press("degrees: −120°").enter("-160");
    assert_eq!([student.time(), roll(&student)], [time, -40.0 * time]);

    // While the program has a hole in it, the last run stays on show.
    student.press("if").sees("This is the run from before your change*");
    assert_eq!(roll(&student), -40.0 * time);
    student.press("Undo").press("Undo");
    assert_eq!([student.time(), roll(&student)], [time, -30.0 * time]);
}

#[test]
fn a_run_is_sped_up_and_looped() {
    let mut student = student(CHASE);
    assert_eq!(student.press("1×").choose("4×").play_to_end().time(), 6.0);
    student.press("4×").choose("Loop what is in view").press("Play");
    student.wait_for("the second half", |student| student.time() > 3.0);
    student.wait_for("the first half again", |student| student.time() < 3.0);
}

#[test]
fn the_paused_moment_outlasts_edits_that_end_the_run_before_it() {
    let mut student = student("add ada = humanoid()\nada.move(left, 2, seconds=10)\n");
    let paused = seek(&mut student, 0.6).keys("ArrowRight").time();
    assert!((6.1..7.0).contains(&paused));
    assert_eq!(student.press("seconds: 10 s").enter("1").time(), 1.0);
    assert_eq!(student.press("if").press("Undo").press("Undo").time(), paused);

    // Escape takes back a number's drag.
    let text = student.text();
    let number = student.point(button("seconds: 10 s"));
    assert_eq!(student.carry(number, number - vec2(400.0, 0.0)).time(), 5.0);
    assert_eq!(student.keys("Escape").release().assert_text(&text).time(), paused);
    assert!(student.press("Play").press("Pause").time() > paused);
}

#[test]
fn the_frame_that_takes_a_seek_or_an_edit_already_shows_its_result() {
    let mut student = student(CHASE);
    let middle = ruler(&mut student, 0.5);
    let at_once = student.grab(middle).release().sample();
    assert_eq!(student.frames(5).sample(), at_once);

    let number = student.point(button("degrees: −120°"));
    student.grab(number);
    for across in [10.0, 20.0, 30.0, 40.0] {
        student.hover(number + vec2(across, 0.0));
        let shown = (roll(&student) * 4.0 / student.time()).round();
        student.assert_text(&format!("*roll({shown},*"));
    }
    student.assert_text("*roll(-80,*");
}

#[test]
fn recorded_keys_play_again_and_new_keys_in_the_past_start_a_new_future() {
    let mut student = student(
        "\
add ada = humanoid()
n = 0
on key(\"a\"):
    n += 1
on key(\"b\"):
    n += 100
    ada.move(left, 500, seconds=0)
",
    );
    student.press("Play").wait_for("3 s", |student| student.time() > 3.0);
    let played = student.keys("a a").press("Pause").time();
    assert_eq!(count(&student), Some(2.0));
    student.click(image("Key a, pressed at *.?? s"));
    assert!(student.time() < played && count(&student) > Some(0.0));

    assert_eq!(count(student.keys("6 Home")), None);
    student.press("Play").wait_for("the same moment", |student| student.time() > played);
    assert_eq!(count(&student), Some(2.0));

    student.press("Pause").keys("6 Home").press("Play").keys("b");
    student.wait_for("the same moment", |student| student.time() > played);
    assert_eq!(count(&student), Some(100.0));
    student.sees("*ada has left the view.*").press("Find ada").loses(button("Find ada"));
}

fn ghost() -> Query {
    image("A ghost of the move")
}

#[test]
fn pointing_at_a_command_shows_its_ghost_without_changing_the_scene() {
    let mut student =
        student("add ada = humanoid()\nada.upper_body.right_arm.roll(-100)\nada.move(left, 1.5)\n");
    let before = student.sample();
    let mut ghost_of = |target: Target| {
        let rect = student.hover(target).rect(ghost());
        student.hover(pos2(700.0, 650.0)).loses(ghost());
        rect
    };
    let arc = ghost_of(block("ada…right_arm roll by −100° in 1 s").edge(0.5));
    let path = ghost_of(block("ada move left 1.5 m in 1 s").edge(0.5));
    ghost_of(command("walk 2 steps").into());
    assert!(arc.bottom() < path.top() && arc.left() < path.left() && path.width() > 100.0);
    assert_eq!(student.sample(), before);
}

#[test]
fn the_ghost_of_one_branch_leaves_out_the_others() {
    let mut student = student(CHASE);
    student.hover(block("ada…right_arm roll*").edge(0.5)).rect(ghost());
    assert_eq!(student.all(&ghost()).len(), 1);
}
