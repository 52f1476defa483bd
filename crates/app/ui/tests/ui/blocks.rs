//! Building a program out of blocks, and changing them in place.

use egui::{Event, Modifiers};

use crate::student::*;

const ADA: &str = "add ada = humanoid()\n\n";

fn with_ada(lines: &str) -> Student {
    student(&format!("{ADA}{lines}\n"))
}

#[track_caller]
fn assert_lines(student: &mut Student, lines: &str) {
    assert_eq!(student.text(), format!("{ADA}{lines}\n"));
}

#[test]
fn blocks_are_reordered_moved_between_blocks_and_deleted_by_dragging() {
    let mut student = student("wait(1)\nwait(2)\nrepeat 3:\n    wait(3)\n");
    let wait = |seconds, down| block(&format!("wait {seconds} s")).edge(down);
    student.drag(wait(2, 0.5), wait(1, 0.05)).drag(wait(1, 0.5), wait(3, 0.95));
    student.assert_text("wait(2)\nrepeat 3:\n    wait(3)\n    wait(1)\n");
    student.carry(wait(3, 0.5), wait(2, 0.05)).keys("Escape").release();
    student.drag(wait(2, 0.5), region("Palette"));
    student.assert_text("repeat 3:\n    wait(3)\n    wait(1)\n");
}

#[test]
fn a_number_field_reads_numbers_as_people_type_them() {
    let mut student = with_ada("ada.yaw(7)");
    for (typed, number) in [("0,5", 0.5), ("90°", 90.0), (".5", 0.5), (" 2 ", 2.0)] {
        assert_lines(student.press("degrees: *").enter(typed), &format!("ada.yaw({number})"));
    }
}

#[test]
fn a_number_field_keeps_the_old_value_and_says_what_is_wrong() {
    let mut student = with_ada("ada.yaw(2)");
    for (typed, why) in [("", "Type a number*"), ("-", "Type a number*"), ("1e999", "*too big*")] {
        student.press("degrees: *").enter(typed).finds(alert(why));
        assert_lines(student.keys("Escape"), "ada.yaw(2)");
    }
}

#[test]
fn a_number_is_dragged_in_one_step_of_undo() {
    let mut student = with_ada("ada.yaw(10)");
    assert_lines(student.drag_by(button("degrees: 10°"), 50.0, 0.0), "ada.yaw(60)");
    assert_lines(student.press("Undo"), "ada.yaw(10)");
}

#[test]
fn dragging_a_number_changes_its_block_alone_and_its_shell_grows_to_fit() {
    let mut student = with_ada("repeat 2:\n    ada.upper_body.left_arm.yaw(5)");
    let narrow = student.rect(block("repeat*"));
    student.drag_by(button("degrees: 5°"), 80.0, 0.0).finds(button("degrees: 85°"));
    assert_lines(&mut student, "repeat 2:\n    ada.upper_body.left_arm.yaw(85)");
    assert!(student.rect(block("repeat*")).width() > narrow.width());
    assert_eq!(student.play_to_end().angles("ada.upper_body.left_arm")[0], 170.0);
}

#[test]
fn a_block_is_changed_in_place_by_its_dial_and_its_menus() {
    let mut student = with_ada("ada.upper_body.head.yaw(10)");
    student.press("degrees: 10°").click(slider("Angle dial").at(0.15, 0.5)).keys("Escape");
    student.press("by or to: by").press("ease: gentle").choose("bounce");
    assert_lines(&mut student, "ada.upper_body.head.yaw_to(-90, ease=bounce)");
    student.press("command: yaw").choose("roll −90°").press("who: ada…head").choose("left_arm");
    assert_lines(&mut student, "ada.upper_body.left_arm.roll(-90, ease=bounce)");
}

#[test]
fn several_blocks_are_mirrored_sped_up_tried_wrapped_switched_off_and_pasted_elsewhere() {
    let mut student = with_ada("ada.upper_body.left_arm.roll(40)\nada.move(left, 1)\nwait(9)");
    student.select("*left_arm*").hold(Modifiers::SHIFT).select("*move left*").hold(Modifiers::NONE);
    student.press("More actions").choose("Mirror left and right");
    student.press("More actions").choose("Twice as fast");
    student.press("Try").wait_for("the move", |student| student.position("ada").x < -0.5);
    student.press("Wrap in").choose("repeat");
    student.press("More actions").choose("Switch off or on");
    student.press("More actions").choose("Add a comment").enter("for later");
    let wrapped = "\
off repeat 3:  # for later
    ada.upper_body.right_arm.roll(-40, seconds=0.5)
    ada.move(right, 1, seconds=0.5)";
    assert_lines(&mut student, &format!("{wrapped}\nwait(9)"));

    assert_lines(student.send([Event::Cut]).frames(2), "wait(9)");
    let copied = student.tab.clipboard.take().unwrap();
    assert_lines(with_ada("").send([Event::Paste(copied)]).frames(2), wrapped);
}

#[test]
fn a_deleted_characters_commands_stay_marked_and_undo_brings_everything_back() {
    let commands = "ada.upper_body.head.yaw(5)\n".repeat(20);
    let program = format!("add ada = humanoid()\nadd ben = humanoid(x=1)\n\n{commands}");
    let mut student = student(&program);
    assert_eq!(student.press("Remove ada").text().matches("\nada.").count(), 20);
    assert!(student.all(&note("Nothing here is called ada.")).len() > 1);
    student.press("Give to").choose("All of ada's blocks to ben");
    assert_eq!(student.text().matches("\nben.").count(), 20);
    student.press("repeat").press("Undo").press("Undo").press("Undo").assert_text(&program);
    assert!(student.has_part("ada"));
}

#[test]
fn with_two_humanoids_the_whole_program_stays_in_view_and_each_command_says_whose_it_is() {
    let mut student = student(
        "add ada = humanoid()\nadd ben = humanoid(x=1)\n\
         ada.lower_body.left_leg.shin.pitch(9)\nben.yaw(9)\n",
    );
    let rows = ["ada…left_leg.shin pitch by 9° in 1 s", "ben yaw by 9° in 1 s"];
    assert_eq!(student.names(&block("*")), rows);
    student.click(part("ben")).finds(button("Rename ben"));
    assert_eq!(student.names(&block("*")), rows);
}
