//! Undo and Redo go through unfinished text as they do through blocks, so none of it is ever lost.

use rand_core::RngCore as _;
use rand_pcg::Pcg32;
use runaway_editor::Action;
use runaway_project::{Drafts, Edit, Place};

use crate::driver::{Driver, editor};

/// Long enough to end a burst of typing.
const PAUSE_SECONDS: f64 = 1.3;

fn type_burst<'a>(driver: &'a mut Driver, texts: &[&str]) -> &'a mut Driver {
    for &text in texts {
        driver.act(Action::Type(text.to_owned()));
    }
    driver.pass_seconds(PAUSE_SECONDS)
}

#[test]
fn unfinished_text_that_was_deleted_or_typed_over_comes_back() {
    let unfinished = "wait(1)\nwait(2)\nwait(3";
    for replacement in ["", "("] {
        let mut driver = editor("wait(1)\n");
        type_burst(type_burst(&mut driver, &[unfinished]), &[replacement]);
        assert_eq!(driver.act(Action::Undo).document().text(), unfinished);
        assert_eq!(driver.act(Action::Undo).document().text(), "wait(1)\n");
        assert!(!driver.editor.can_undo());
    }
}

#[test]
fn a_burst_that_ends_where_it_began_is_no_step() {
    let mut driver = editor("wait(1)\n");
    assert!(!type_burst(&mut driver, &["wait(1", "wait(1)\n"]).editor.can_undo());
}

#[test]
fn undo_and_redo_retrace_any_mix_of_blocks_and_drafts() {
    let state = |driver: &Driver| (driver.text(), driver.document().drafts.clone());
    for seed in 0..20 {
        let mut random = Pcg32::new(seed, 1);
        let mut driver = editor("wait(0)\n");
        let mut states = vec![state(&driver)];
        for step in 1..=30 {
            match random.next_u32() % 5 {
                0 => {
                    let copy = driver.document().program.blocks[0].clone();
                    let place = Place::top(0);
                    driver.act(Edit::Insert { place, blocks: vec![copy] });
                }
                1 => {
                    let drafts = driver.document().drafts.clone();
                    driver.act(Edit::SetDrafts(Drafts { set_aside: Vec::new(), ..drafts }));
                }
                _ => {
                    for key in 0..=random.next_u32() % 3 {
                        let ending = if random.next_u32().is_multiple_of(2) { ")" } else { "" };
                        driver.act(Action::Type(format!("wait({step}.{key}1{ending}")));
                    }
                    driver.pass_seconds(PAUSE_SECONDS);
                }
            }
            states.push(state(&driver));
        }
        states.dedup();
        for earlier in states.iter().rev().skip(1) {
            assert_eq!(&state(driver.act(Action::Undo)), earlier, "seed {seed}");
        }
        assert!(!driver.editor.can_undo());
        for later in &states[1..] {
            assert_eq!(&state(driver.act(Action::Redo)), later, "seed {seed}");
        }
        assert!(!driver.editor.can_redo());
    }
}
