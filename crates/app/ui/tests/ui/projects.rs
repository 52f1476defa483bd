//! The list of projects, restore points, files and links. The browser's tests have real storage.

use runaway_editor::Launch;
use serde_json::Value;

use crate::student::*;

const REPEAT: &str = "repeat 3:\n    pass\n";

fn menu<'a>(student: &'a mut Student, name: &str) -> &'a mut Student {
    student.press("File").choose(name)
}

#[test]
fn projects_are_listed_renamed_duplicated_deleted_and_brought_back() {
    let mut student = newcomer();
    student.press("Spider").press("Untitled project").enter("<b>Web</b>").sees("Saved");
    menu(&mut student, "My projects…").press("Duplicate <b>Web</b>");
    student.press("Rename <b>Web</b> (copy)").enter("Spare").finds(button("Open Spare"));
    student.press("Delete Spare").loses(button("Open Spare"));
    student.press("Bin (1)").press("Bring back Spare").press("Open Spare").finds(button("Spare"));
    student.assert_text("add sid = spider()\n");
}

#[test]
fn going_back_to_a_restore_point_can_be_undone() {
    let mut student = newcomer();
    student.press("Spider").press("repeat").reload().press("iterative").sees("Saved");
    menu(&mut student, "Restore points…").choose("Before *");
    student.assert_text(&format!("add sid = spider()\n\n{REPEAT}"));
    student.press("Undo").assert_text("*iterative*");
}

#[test]
fn folds_and_the_selection_are_saved_and_are_no_steps_of_undo() {
    let mut student = student("repeat 2:\n    wait(1)\n");
    student
        .press("iterative")
        .select("repeat*")
        .press("More actions")
        .choose("Fold or unfold")
        .loses(block("wait*"));
    student.press("Undo").assert_text("repeat 2:\n    wait(1)\n").press("Redo");
    student.reload().assert_text("*iterative*");
    assert!(student.is_selected(block("iterative*")) && !student.has(block("wait*")));
}

#[test]
fn a_damaged_or_newer_file_leaves_the_open_project_alone() {
    let mut student = student("wait(1)\n");
    let (name, saved) = menu(&mut student, "Save to a file").download();
    assert!(name.ends_with(".runaway"));
    assert_eq!(menu(&mut student, "Save as text").download().1, b"wait(1)\n");
    let newer = br#"{"format": 7}"#;
    for (content, why) in
        [(&saved[..40], "*cut short*"), (newer, "*format 7, from a newer Runaway*")]
    {
        student.drop_files(&[("bad.runaway", content)]).finds(alert(why)).assert_text("wait(1)\n");
    }
    student.drop_files(&[("typed.rwy", b"WAIT(2)\r\n")]).assert_text("WAIT(2)\n");
}

#[test]
fn a_share_link_opens_as_a_copy() {
    let program = "add ada = humanoid()\n\nada.say(\"Hi\", seconds=600)\n";
    let link = student(program).press("Share").finds(field("Link")).value(field("Link"));
    let fragment = link.split_once('#').unwrap().1.to_owned();
    let launch = Launch { fragment, ..Launch::default() };
    let mut viewer = Student::launch(Default::default(), Device::LAPTOP, launch);
    viewer.press("repeat").assert_text(&format!("{program}{REPEAT}"));
}

#[test]
fn a_project_too_large_for_a_link_is_offered_as_a_file() {
    let noise = std::iter::successors(Some(1_u64), |number| Some(number * 48271 % 2_147_483_647));
    let program: String = noise.take(4000).map(|number| format!("wait({number})\n")).collect();
    let mut student = student(&program);
    student.press("Share").sees("*too large to fit in a link*");
    let file: Value =
        serde_json::from_slice(&student.press("Save to a file").download().1).unwrap();
    assert_eq!(file["program"].as_array().unwrap().len(), 4000);
}
