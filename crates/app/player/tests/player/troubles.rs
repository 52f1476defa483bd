//! What goes wrong is told in words.

use std::rc::Rc;

use runaway_platform::fake::Fake;
use runaway_player::Action;
use runaway_player::playback::State;
use runaway_project::{Document, link};

use crate::audience::{Audience, shared, watch};

#[track_caller]
fn assert_told(audience: &Audience, words: &str) {
    let troubles = audience.viewer.troubles();
    assert!(troubles.len() == 1 && troubles[0].contains(words), "{troubles:?}");
}

#[test]
fn a_link_that_is_cut_off_anywhere_says_so_and_plays_nothing() {
    let whole = link::fragment(&Document::from_text("", "wait(1)\n"), None).unwrap();
    for length in "project=".len()..whole.len() {
        let mut audience = Audience::open(Rc::default(), link::open(&whole[..length]).unwrap());
        audience.play().act(Action::Seek(1.0)).act(Action::Restart).tap("a", "KeyA");
        assert_told(&audience, "its end is missing");
        assert_eq!(audience.state(), State::Stopped);
    }
}

#[test]
fn a_program_that_cannot_run_shows_its_characters_and_says_why() {
    let mut audience = watch("add ada = humanoid()\n\nada.fly()\n");
    assert_told(audience.play(), "One thing needs fixing first");
    assert!(audience.viewer.sample()["parts"]["ada"].is_object());
}

#[test]
fn a_mistake_is_told_when_it_is_met() {
    let mut audience = watch("n = 0\nwait(1)\nprint(1 / n)\n");
    assert!(audience.viewer.troubles().is_empty());
    assert_told(audience.play_to_end(), "stopped with a mistake");
    assert!(audience.act(Action::Seek(0.5)).viewer.troubles().is_empty());
}

#[test]
fn play_fetches_again_what_did_not_come() {
    for (frames_online, words) in [(0, "list of characters"), (1, "offline")] {
        let tab = Rc::<Fake>::default();
        let mut audience = Audience::arrive(tab.clone(), shared("add ada = humanoid()\n", None));
        for _ in 0..frames_online {
            audience.frame();
        }
        tab.is_offline.set(true);
        assert_told(audience.pass_seconds(0.5), words);
        tab.is_offline.set(false);
        assert!(audience.play_to_end().viewer.troubles().is_empty());
    }
}

#[test]
fn a_recording_that_cannot_be_opened_is_named_and_the_rest_plays() {
    let mut opened = shared("play_sound(\"song.mp3\")\n", None).unwrap();
    opened.document.media.insert("song.mp3", b"noise".to_vec());
    assert_told(Audience::open(Rc::default(), Ok(opened)).play_to_end(), "cannot open song.mp3");
}
