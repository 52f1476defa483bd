//! One author's edits, their undoing, and what is kept out of it.

use runaway_program::{BlockId, Statement, limits, text};
use runaway_project::{Author, Document, Drafts, Edit, Gesture, Place, Project, Refusal};

use crate::random::Random;
use crate::support::{START, assert_legal, ids, insert, inside, project, remove, set, shared_part};

#[test]
fn thousands_of_random_edits_undo_redo_and_save_exactly() {
    const TRIES: usize = 900;
    let mut made = 0;
    let mut refused = 0;
    for seed in 0..10 {
        let mut project = project(START);
        let mut random = Random::new(seed);
        let mut history = vec![shared_part(project.document())];
        for _ in 0..TRIES {
            let before = project.document().clone();
            let revision = project.revision();
            let Ok(edit) = random.edit(&before, 80) else { continue };
            let typed =
                if let Edit::Type(source) = &edit { Some(text::parse(source)) } else { None };
            let result = project.apply(edit, None);
            let document = project.document();
            if let Some(typed) = typed.filter(|typed| typed.errors.is_empty()) {
                assert_eq!(
                    document.text(),
                    text::print_laid_out(&typed.program.blocks, &typed.layout).text,
                    "the blocks follow the text"
                );
            }
            if result.is_err() || project.revision() == revision {
                assert_eq!(*document, before, "a refused or empty edit changes nothing");
                refused += usize::from(result.is_err());
            } else if shared_part(document) != shared_part(&before) {
                assert_legal(document);
                history.push(shared_part(document));
                made += 1;
            }
        }
        for earlier in history.iter().rev().skip(1) {
            project.undo().unwrap().unwrap();
            assert_eq!(shared_part(project.document()), *earlier);
        }
        assert!(!project.can_undo());
        for later in &history[1..] {
            project.redo().unwrap().unwrap();
            assert_eq!(shared_part(project.document()), *later);
        }
        assert_eq!(project.pending(), 0);
        assert_eq!(project.take_outgoing(), []);
    }
    assert!(made > 4000 && refused > 500, "{made} made and {refused} refused");
}

#[test]
fn a_gesture_of_any_edits_is_undone_exactly() {
    let mut project = project(START);
    let mut random = Random::new(1);
    for round in 0..200 {
        let before = shared_part(project.document());
        for _ in 0..10 {
            _ = random
                .edit(project.document(), 8)
                .and_then(|edit| project.apply(edit, Some(Gesture::Drag(round))));
        }
        let after = shared_part(project.document());
        if after != before {
            project.undo().unwrap();
            assert_eq!(shared_part(project.document()), before);
            project.redo().unwrap();
            assert_eq!(shared_part(project.document()), after);
        }
    }
}

#[test]
fn one_gesture_is_one_step_and_can_be_cancelled() {
    let mut project = project("wait(0)\n");
    for (seconds, gesture) in [(1, 1), (2, 1), (3, 2), (4, 2)] {
        project.apply(set(1, &format!("wait({seconds})")), Some(Gesture::Drag(gesture))).unwrap();
    }
    project.cancel(Gesture::Drag(2));
    assert_eq!(project.document().text(), "wait(2)\n");
    assert!(!project.can_redo());
    project.undo().unwrap();
    assert_eq!(project.document().text(), "wait(0)\n");
}

#[test]
fn an_edit_that_would_make_an_illegal_tree_is_refused() {
    let refusal = |edit| project(START).apply(edit, None).unwrap_err();
    assert_eq!(
        refusal(Edit::Move { blocks: vec![BlockId(3)], place: inside(5, 0) }),
        Refusal::IntoItself
    );
    assert_eq!(
        refusal(Edit::Move { blocks: vec![BlockId(9)], place: inside(5, 0) }),
        Refusal::TopLevelOnly
    );
    assert_eq!(
        refusal(Edit::Move { blocks: vec![BlockId(7)], place: Place::top(0) }),
        Refusal::ArmAlone
    );
    assert_eq!(
        refusal(Edit::AddArm { block: BlockId(5), arm: Statement::Else }),
        Refusal::ArmAlone
    );
    assert_eq!(refusal(set(5, "while n:")), Refusal::ArmAlone);
    assert_eq!(refusal(insert(inside(2, 0), "wait(1)")), Refusal::Gone);

    let mut project = project("wait(1)");
    let mut wrap = || {
        project.apply(Edit::Wrap { blocks: vec![BlockId(1)], wrapper: Statement::Forever }, None)
    };
    assert!((0..limits::NESTING).all(|_| wrap().is_ok()));
    assert!(matches!(wrap(), Err(Refusal::Fault { .. })));
    assert_legal(project.document());
}

#[test]
fn a_function_that_was_typed_inside_a_loop_does_not_stop_other_edits() {
    let mut project = project("");
    project.apply(Edit::Type("forever:\n def f():\n  pass".to_owned()), None).unwrap();
    project.apply(insert(Place::top(0), "f()"), None).unwrap();
    assert_eq!(project.document().text(), "f()\nforever:\n    def f():\n        pass\n");
}

#[test]
fn new_blocks_carry_their_author() {
    let mut project = Project::with_author(Document::from_text("", "wait(1)"), Author(5));
    project.apply(insert(Place::top(1), "wait(2)"), None).unwrap();
    assert_eq!(ids(project.document()), [BlockId(1), BlockId::new(Author(5), 1)]);
}

#[test]
fn folding_and_selecting_are_not_steps_and_keep_redo() {
    let mut project = project(START);
    project.apply(remove(2), None).unwrap();
    project.undo().unwrap();
    let revision = project.revision();
    project.select(vec![BlockId(2)]);
    assert_eq!(project.revision(), revision);
    project.apply(Edit::Fold(BlockId(3), true), None).unwrap();
    assert!(project.revision() > revision, "a fold is worth saving");
    assert!(project.can_redo() && !project.can_undo());
    project.redo().unwrap();
    assert!(project.document().folded.contains(&BlockId(3)));
}

#[test]
fn unfinished_text_is_set_aside_whenever_the_blocks_change_under_it() {
    let mut project = project("wait(1)\n");
    let type_in = |project: &mut Project, source: &str| {
        project.apply(Edit::Type(source.to_owned()), None).unwrap()
    };
    type_in(&mut project, "edit(");
    assert!(!project.can_undo());
    project.apply(set(1, "wait(2)"), None).unwrap();
    type_in(&mut project, "undo(");
    project.undo().unwrap();
    type_in(&mut project, "redo(");
    project.redo().unwrap();
    type_in(&mut project, "restore(");
    project.apply(Edit::Restore(Box::new(Document::from_text("", "old("))), None).unwrap();
    let set_aside = ["edit(", "undo(", "redo(", "restore("].map(str::to_owned).to_vec();
    assert_eq!(
        project.document().drafts,
        Drafts { unfinished: Some("old(".to_owned()), set_aside, ..Drafts::default() }
    );
}

#[test]
fn unfinished_text_stays_if_the_blocks_do() {
    let mut project = project("wait(1)\n");
    project.apply(Edit::Type("wait(".to_owned()), None).unwrap();
    let drafts = project.document().drafts.clone();
    project.apply(Edit::Rename("Mine".to_owned()), None).unwrap();
    project.undo().unwrap();
    project.apply(set(1, "wait(2)"), Some(Gesture::Drag(1))).unwrap();
    project.cancel(Gesture::Drag(1));
    assert_eq!(project.document().drafts, drafts);
}
