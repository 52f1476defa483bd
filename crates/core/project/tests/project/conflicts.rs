//! What happens when two authors change the same things, and when they undo.

use runaway_model::Folder;
use runaway_program::{BlockId, Statement};
use runaway_project::{Edit, Gesture, Place, Received, Refusal};

use crate::support::{Pair, insert, inside, line, remove, set};

const FLAT: &str = "a()\nb()\nc()\n";
const LOOP: &str = "a()\nforever:\n    b()\n    c()\nd()\n";

/// The program and the reports, when neither has seen the other's edit and the first gets in first.
fn race(source: &str, first: Edit, second: Edit) -> (String, Vec<Received>) {
    let mut pair = Pair::new(source);
    pair.ann.apply(first, None).unwrap();
    pair.bob.apply(second, None).unwrap();
    let reports = pair.sync();
    (pair.text(), reports)
}

#[track_caller]
fn both_win(source: &str, one: Edit, other: Edit, expected: &str) {
    assert_eq!(race(source, one.clone(), other.clone()), (expected.to_owned(), vec![]));
    assert_eq!(race(source, other, one), (expected.to_owned(), vec![]));
}

#[track_caller]
fn second_is_dropped(source: &str, first: Edit, second: Edit, refusal: Refusal) {
    let alone = race(source, first.clone(), Edit::Many(Vec::new())).0;
    assert_eq!(race(source, first, second), (alone, vec![Received::Dropped(refusal)]));
}

fn move_to(id: u64, place: Place) -> Edit {
    Edit::Move { blocks: vec![BlockId(id)], place }
}

#[test]
fn changes_to_different_slots_of_a_line_both_win() {
    let old = "ada.arm.yaw(1 + 2, style=x)";
    let check =
        |one, other, both: &str| both_win(old, set(1, one), set(1, other), &format!("{both}\n"));
    check(
        "ada.arm.yaw(5 + 2, style=x)",
        "ada.arm.yaw(1 - 7, style=x)",
        "ada.arm.yaw(5 - 7, style=x)",
    );
    check(
        "ada.leg.yaw(1 + 2, style=x)",
        "ben.arm.roll(1 + 2, style=x)",
        "ben.leg.roll(1 + 2, style=x)",
    );
    check("ada.arm.yaw(9, style=x)", "ada.arm.yaw(1 + 2, seconds=3)", "ada.arm.yaw(9, seconds=3)");
    check("off ada.arm.yaw(1 + 2, style=x)", "wait(1)  # why", "off wait(1)  # why");
    both_win("f(1)", set(1, "f(1)  # why"), set(1, "f(2)"), "f(2)  # why\n");
}

#[test]
fn of_two_changes_to_one_slot_the_later_wins() {
    assert_eq!(race("f(1)", set(1, "f(2)"), set(1, "f(3)")), ("f(3)\n".to_owned(), vec![]));
}

#[test]
fn a_change_to_a_slot_that_has_gone_or_shifted_is_dropped() {
    second_is_dropped("f(1 + 2)", set(1, "f(9)"), set(1, "f(1 + 3)"), Refusal::LineChanged);
    second_is_dropped(
        "f([1, 2])",
        set(1, "f([0, 1, 2])"),
        set(1, "f([1, 5])"),
        Refusal::LineChanged,
    );
    second_is_dropped(FLAT, remove(1), set(1, "z()"), Refusal::Gone);
}

#[test]
fn a_change_to_many_lines_passes_over_one_that_has_gone() {
    let lines = Edit::SetLines(vec![(BlockId(1), line("x()")), (BlockId(2), line("y()"))]);
    both_win(FLAT, remove(1), lines, "y()\nc()\n");
}

#[test]
fn an_insert_stays_by_its_neighbours() {
    let new = |index| insert(Place::top(index), "new()");
    both_win(FLAT, insert(Place::top(0), "z()"), new(2), "z()\na()\nb()\nnew()\nc()\n");
    both_win(FLAT, remove(2), new(2), "a()\nnew()\nc()\n");
    both_win(FLAT, remove(1), new(1), "new()\nb()\nc()\n");
    both_win(FLAT, Edit::Type(String::new()), new(1), "new()\n");
}

#[test]
fn an_insert_into_a_deleted_block_lands_where_that_stood() {
    both_win(LOOP, remove(2), insert(inside(2, 1), "new()"), "a()\nnew()\nd()\n");
    both_win(
        "if a:\n f()\nelse:\n g()\nh()",
        remove(3),
        insert(inside(3, 0), "new()"),
        "if a:\n    f()\nnew()\nh()\n",
    );
    let unwrapped = race(LOOP, Edit::Unwrap(BlockId(2)), insert(inside(2, 1), "new()"));
    assert_eq!(unwrapped.0, "a()\nb()\nnew()\nc()\nd()\n");
}

#[test]
fn typing_merges_with_other_edits() {
    let typed = Edit::Type("repeat 2:\n a()\n b()\nc()".to_owned());
    both_win(FLAT, typed, set(2, "b(x=1)"), "repeat 2:\n    a()\n    b(x=1)\nc()\n");
}

#[test]
fn edits_that_are_illegal_together_are_not_both_made() {
    let two = "forever:\n a()\nif x:\n b()";
    second_is_dropped(two, move_to(1, inside(3, 0)), move_to(3, inside(1, 0)), Refusal::IntoItself);
    let add_else = || Edit::AddArm { block: BlockId(3), arm: Statement::Else };
    second_is_dropped(two, add_else(), add_else(), Refusal::ArmAlone);
    second_is_dropped(two, add_else(), set(3, "while x:"), Refusal::ArmAlone);
    second_is_dropped(two, remove(1), move_to(4, inside(1, 0)), Refusal::Gone);
    let add_elif = Edit::AddArm { block: BlockId(1), arm: line("elif y:").statement };
    let add_else = Edit::AddArm { block: BlockId(1), arm: Statement::Else };
    both_win(
        "if x:\n a()",
        add_elif,
        add_else,
        "if x:\n    a()\nelif y:\n    pass\nelse:\n    pass\n",
    );
}

#[test]
fn two_authors_can_each_add_a_picture() {
    let picture = |name: &str| Edit::SetMedia(Folder::from_iter([(name.to_owned(), vec![1])]));
    let mut pair = Pair::new("");
    pair.ann.apply(picture("a.png"), None).unwrap();
    pair.bob_does(picture("b.png"));
    assert_eq!(pair.ann.document().media.files().count(), 2);
}

#[test]
fn undo_takes_back_only_its_own_slot() {
    let mut pair = Pair::new("f(1, 1)");
    pair.ann_does(set(1, "f(2, 1)"));
    pair.bob_does(set(1, "off f(2, 3)"));
    pair.ann.undo().unwrap();
    assert_eq!(pair.text(), "off f(1, 3)\n");
}

#[test]
fn undo_is_refused_while_a_later_change_by_another_stands() {
    let new_loop = || insert(Place::top(0), "forever:\n z()");
    type EditOfBlock = fn(BlockId) -> Edit;
    let cases: [(Edit, EditOfBlock); 7] = [
        (set(1, "f(2)"), |_| set(1, "f(3)")),
        (set(1, "f(2 + 2)"), |_| set(1, "f(2 + 3)")),
        (set(1, "f(2)"), |_| remove(1)),
        (move_to(1, Place::top(2)), |_| move_to(1, Place::top(3))),
        (new_loop(), |id| insert(Place { parent: Some(id), index: 0 }, "y()")),
        (new_loop(), |id| Edit::SetLine(id, line("forever:  # mine"))),
        (new_loop(), |id| Edit::Move { blocks: vec![id], place: Place::top(2) }),
    ];
    for (anns, bobs) in cases {
        let start = || {
            let mut pair = Pair::new("f(1)\ng()\nh()\n");
            let id = pair.ann_does(anns.clone())[0];
            (pair, bobs(id))
        };

        let (mut pair, edit) = start();
        pair.bob_does(edit);
        let expected = pair.text();
        assert_eq!(pair.ann.undo(), Err(Refusal::ChangedSince));
        assert_eq!(pair.text(), expected);

        // The same, if Ann has not heard of it yet.
        let (mut pair, edit) = start();
        pair.bob.apply(edit, None).unwrap();
        pair.ann.undo().unwrap();
        let log = [pair.bob.take_outgoing(), pair.ann.take_outgoing()].concat();
        let reports: Vec<_> = log.iter().map(|message| pair.ann.receive(message)).collect();
        assert_eq!(reports[1], Received::Dropped(Refusal::ChangedSince));
        assert_eq!(pair.ann.document().text(), expected);

        // Once Bob has undone his, nothing is in the way.
        let (mut pair, edit) = start();
        pair.bob_does(edit);
        pair.bob.undo().unwrap();
        pair.sync();
        pair.ann.undo().unwrap();
        assert_eq!(pair.text(), "f(1)\ng()\nh()\n");
    }
}

#[test]
fn a_slot_that_another_has_set_to_the_same_value_is_theirs() {
    let mut pair = Pair::new("f(1)");
    pair.ann_does(set(1, "f(2)"));
    pair.bob_does(set(1, "f(3)"));
    pair.bob_does(set(1, "f(2)"));
    assert_eq!(pair.ann.undo(), Err(Refusal::ChangedSince));
}

#[test]
fn a_refused_undo_does_not_bar_earlier_ones() {
    let mut pair = Pair::new(FLAT);
    pair.ann_does(remove(3));
    pair.ann_does(set(1, "x()"));
    pair.bob_does(set(1, "y()"));
    assert!(pair.ann.undo().is_err());
    pair.bob_does(set(2, "z()"));
    pair.ann.undo().unwrap();
    assert_eq!(pair.text(), "y()\nz()\nc()\n");
}

#[test]
fn undoing_a_pending_edit_brings_back_what_it_really_replaced() {
    for bobs in [set(1, "f(3)"), remove(1)] {
        let mut pair = Pair::new("f(1)");
        pair.ann.apply(set(1, "f(2)"), None).unwrap();
        pair.bob.apply(bobs, None).unwrap();
        pair.bob.undo().unwrap();
        assert_eq!(pair.bob.document().text(), "f(1)\n");
        assert_eq!(pair.text(), "f(2)\n");
    }
}

#[test]
fn redo_is_refused_over_a_change_by_another() {
    let mut pair = Pair::new(FLAT);
    pair.ann_does(remove(1));
    pair.ann.undo().unwrap();
    pair.sync();
    pair.bob_does(set(1, "mine()"));
    assert_eq!(pair.ann.redo(), Err(Refusal::ChangedSince));
}

#[test]
fn a_gesture_is_cancelled_across_the_edits_of_others() {
    let mut pair = Pair::new(FLAT);
    pair.ann.apply(set(1, "x()"), Some(Gesture::Drag(1))).unwrap();
    pair.bob_does(remove(3));
    pair.ann.apply(set(1, "y()"), Some(Gesture::Drag(1))).unwrap();
    pair.ann.cancel(Gesture::Drag(1));
    assert_eq!(pair.text(), "a()\nb()\n");
    assert!(!pair.ann.can_undo() && !pair.ann.can_redo());
}

#[test]
fn what_one_person_sees_is_not_sent_or_lost() {
    let mut pair = Pair::new(LOOP);
    pair.ann
        .apply(Edit::Many(vec![Edit::Fold(BlockId(2), true), Edit::Type("a(".to_owned())]), None)
        .unwrap();
    assert_eq!(pair.ann.pending(), 0);
    pair.bob_does(remove(1));
    assert_eq!(pair.ann.document().drafts.unfinished.as_deref(), Some("a("));
    assert!(
        pair.ann.document().folded.contains(&BlockId(2)) && pair.bob.document().folded.is_empty()
    );
}
