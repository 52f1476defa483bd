//! Typed text keeps the ids of the blocks that it does not replace.

use runaway_program::{Author, BlockId, limits, text};
use runaway_project::{Blobs, Document, Edit, Place};
use serde_json::Value as Json;

use crate::support::{ids, insert, project, replica};

/// `lines` has the old line number of each new block, or 0. `ops` names the operations sent.
#[track_caller]
fn check(old: &str, new: &str, lines: &[u64], ops: &[&str]) {
    let mut project = replica(old, 1);
    project.apply(Edit::Type(new.to_owned()), None).unwrap();
    assert_eq!(text::print(&project.document().program), text::print(&text::parse(new).program));
    let old_line = |id: BlockId| if id.author() == Author(0) { id.0 } else { 0 };
    assert_eq!(ids(project.document()).into_iter().map(old_line).collect::<Vec<_>>(), lines);

    let mut sent = Vec::new();
    for message in project.take_outgoing() {
        let json: Json = serde_json::from_slice(&message.to_bytes(&mut Blobs::default())).unwrap();
        for op in json["ops"].as_array().unwrap() {
            sent.extend(op.as_object().unwrap().keys().cloned());
        }
    }
    assert_eq!(sent, ops);
}

#[test]
fn tidying_sends_nothing() {
    check("repeat 2:\n  f(1)", "\nrepeat  2 :\n      f( 1 )", &[1, 2], &[]);
}

#[test]
fn a_changed_line_keeps_every_id() {
    check(
        "repeat 2:\n f(1)\n f(1)\n f(1)",
        "repeat 2:\n f(1)\n f(5)\n f(1)",
        &[1, 2, 3, 4],
        &["set_slot"],
    );
    check(
        "repeat 2:\n f(1)\n g(1)",
        "while x:\n f(1)\n x = 3",
        &[1, 2, 3],
        &["set_slot", "set_slot"],
    );
    check("f(1)", "off f(1, a=2)  # why", &[1], &["add_slot", "set_off", "set_note"]);
    check("f(1)", "F(1)", &[1], &["set_slot"]);
}

#[test]
fn a_changed_line_is_told_from_a_new_one_beside_it() {
    check("f(1)\ng(1)", "h(0)\nf(2)\ng(1)", &[0, 1, 2], &["set_slot", "insert"]);
}

#[test]
fn indented_lines_keep_their_ids() {
    let flat = "f(1)\ng(1)\nh(1)";
    let nested = "repeat 2:\n f(1)\n g(1)\nh(1)";
    check(flat, nested, &[0, 1, 2, 3], &["insert", "move"]);
    check(nested, flat, &[2, 3, 4], &["move", "remove"]);
    check(nested, "repeat 2:\n f(1)\n g(1)\n h(1)", &[1, 2, 3, 4], &["move"]);
}

#[test]
fn moved_lines_keep_their_ids() {
    check("forever:\n f(1)\ng(1)\nh(1)", "g(1)\nh(1)\nforever:\n f(1)", &[3, 4, 1, 2], &["move"]);
    check(
        "forever:\n if a:\n  f(1)",
        "if a:\n forever:\n  f(1)",
        &[2, 1, 3],
        &["move", "move", "move"],
    );
}

#[test]
fn of_two_like_loops_the_right_one_goes() {
    check("repeat 2:\n f(1)\nrepeat 2:\n g(1)", "repeat 2:\n g(1)", &[3, 4], &["remove"]);
}

#[test]
fn arms_keep_their_ids() {
    let old = "if a:\n f(1)\nelse:\n g(1)";
    check(
        old,
        "if a:\n f(1)\nelif b:\n g(1)\nelse:\n h(1)",
        &[1, 2, 0, 4, 3, 0],
        &["insert", "move", "insert"],
    );
    check(old, "if a:\n f(1)\nelif b:\n g(1)", &[1, 2, 3, 4], &["set_slot"]);
    check(old, "while a:\n f(1)\ng(1)", &[1, 2, 4], &["set_slot", "move", "remove"]);
}

#[test]
fn restoring_keeps_the_blocks_that_are_the_same_and_brings_its_folds() {
    let mut project = project("f(1)\nrepeat 2:\n g(1)");
    let mut old = Document::from_text("Old", "repeat 2:\n g(1)");
    old.folded.insert(BlockId(1));
    project.apply(Edit::Restore(Box::new(old)), None).unwrap();
    assert_eq!(ids(project.document()), [BlockId(2), BlockId(3)]);
    assert_eq!(Vec::from_iter(project.document().folded.clone()), [BlockId(2)]);
}

#[test]
fn a_long_program_of_like_lines_keeps_its_ids_between_distant_changes() {
    let lines: String = (0..5000).map(|n| format!("f({})\n", n * n % 101)).collect();
    let pasted = "g()\n".repeat(3000);
    let expected = Vec::from_iter([0; 3000].into_iter().chain(2..=5001).chain([0]));
    let old = format!("repeat 2:\n{}", lines.replace("f(", " f("));
    check(&old, &format!("{pasted}{lines}h()"), &expected, &["insert", "move", "insert", "remove"]);

    let expected = Vec::from_iter((2..=5001).chain([1]));
    check(&format!("f(4)\n{lines}"), &format!("{lines}f(4)"), &expected, &["move"]);
}

/// A search of the tree for each operation would make this take minutes.
#[test]
fn the_largest_program_can_change_every_other_line_but_not_grow() {
    let source = |step: usize| {
        (0..limits::BLOCKS).map(|n| format!("f({n}, {})\n", n % step)).collect::<String>()
    };
    let mut project = project(&source(1));
    let before = ids(project.document());
    assert_eq!(project.apply(Edit::Type(source(2)), None).unwrap().len(), limits::BLOCKS / 2);
    assert!(ids(project.document()) == before);
    assert!(project.apply(insert(Place::top(0), "f(1)"), None).is_err());
}

#[test]
fn undo_gives_back_keywords_that_were_out_of_order_or_repeated() {
    let arguments = ["90", "seconds=1", "seconds=2", "ease=linear"];
    let mut lines = vec!["a.yaw(90)\n".to_owned()];
    for first in arguments {
        for second in arguments {
            lines.push(format!("a.yaw({first}, {second})\n"));
            lines.extend(arguments.map(|third| format!("a.yaw({first}, {second}, {third})\n")));
        }
    }
    for old in &lines {
        for new in &lines {
            let mut project = project(old);
            project.apply(Edit::Type(new.clone()), None).unwrap();
            assert_eq!(&project.document().text(), new);
            project.undo().unwrap();
            assert_eq!(&project.document().text(), old);
            project.redo().unwrap();
            assert_eq!(&project.document().text(), new);
        }
    }
}
