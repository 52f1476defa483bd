//! Every example comes to the same in the editor, in the player of its link, and here.
#![cfg(test)]

use std::process::Command;
use std::rc::Rc;

use runaway_codecs::Picture;
use runaway_editor::player::State;
use runaway_editor::viewport::Screen;
use runaway_editor::{
    Dialog, Editor, Effect, Launch, PlayAction, ProjectAction, Session, Studio, StudioError, Tick,
};
use runaway_frame::Frame;
use runaway_platform::Platform;
use runaway_platform::fake::{Fake, root};
use runaway_player::{Action, Preferences, Services, Viewer};
use runaway_project::link;
use runaway_scene::Captions;
use serde_json::Value;

const SEED: u64 = 7;
const FRAME_SECONDS: f64 = 0.125;
/// A game that is still waiting for keys by then is compared there.
const LONGEST_SECONDS: f64 = 90.0;

struct NoStudio;

impl Studio for NoStudio {
    fn photograph(&self, _: &Frame, _: &Captions, _: [u32; 2]) -> Result<Picture, StudioError> {
        Err(StudioError::NoGraphics)
    }

    fn blocks(&self, _: &Session) -> Result<Picture, StudioError> {
        Err(StudioError::NoGraphics)
    }
}

/// An editor, and a player of the link that it has shared, which go on frame by frame together.
struct Pair {
    tab: Rc<Fake>,
    editor: Editor,
    viewer: Option<Viewer>,
    seconds: f64,
}

impl Pair {
    fn open(path: &str) -> Self {
        let tab = Rc::<Fake>::default();
        let launch = Launch { open: Some(path.to_owned()), seed: Some(SEED), ..Launch::default() };
        let editor = Editor::new(Platform::new(tab.clone()), Rc::new(NoStudio), launch);
        let mut pair = Self { tab, editor, viewer: None, seconds: 0.0 };
        pair.frames(10);
        let link = pair.editor.apply(ProjectAction::Share).into_iter().find_map(|effect| {
            if let Effect::Open(Dialog::Share(share)) = effect { share.link } else { None }
        });
        let opened = link::open(link.unwrap().split_once('#').unwrap().1).unwrap();
        let preferences = Preferences { seed: Some(SEED), ..Preferences::default() };
        pair.viewer = Some(Viewer::new(Services::new(pair.tab.clone()), opened, &preferences));
        pair.frames(10);
        pair
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.tab.run_tasks();
            self.seconds += FRAME_SECONDS;
            let seconds = self.seconds;
            self.editor.tick(Tick { seconds, ..Tick::default() });
            let frame_seconds = FRAME_SECONDS as f32;
            self.editor.compose(Screen { seconds, frame_seconds, ..Screen::default() });
            if let Some(viewer) = &mut self.viewer {
                viewer.tick(seconds, false);
            }
        }
    }

    fn viewer(&mut self) -> &mut Viewer {
        self.viewer.as_mut().unwrap()
    }

    fn editors_captions(&self) -> Captions {
        let view = self.editor.viewport();
        let run = self.editor.session().player.run();
        Captions::new(self.editor.scene(), run, view.poses(), &view.camera())
    }
}

fn last_sample_on_the_command_line(path: &str, seconds: &Value) -> Value {
    let done = Command::new(env!("CARGO_BIN_EXE_runaway"))
        .args(["run", path, "--json", "--seed", &SEED.to_string(), "--until", &seconds.to_string()])
        .current_dir(root())
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
    serde_json::from_slice::<Value>(&done.stdout).unwrap()["samples"][0].take()
}

#[test]
fn every_example_is_framed_alike_and_ends_in_the_same_pose() {
    let examples = root().join("assets/examples").read_dir().unwrap();
    let names: Vec<_> = examples.map(|entry| entry.unwrap().file_name()).collect();
    assert!(names.len() >= 21);
    for name in names {
        let path = format!("assets/examples/{}", name.display());
        let mut pair = Pair::open(&path);
        pair.editor.apply(PlayAction::PlayOrPause);
        pair.viewer().apply(Action::PlayOrPause);
        for _ in 0..(LONGEST_SECONDS / FRAME_SECONDS) as usize {
            pair.frames(1);
            let camera = pair.editor.viewport().frame().borrow().camera;
            assert_eq!(camera, pair.viewer().frame().camera, "{path}");
            assert_eq!(pair.editors_captions(), pair.viewer().captions(), "{path}");
            if pair.viewer().player().state() == State::Over {
                break;
            }
        }
        let is_game = pair.viewer().player().run().unwrap().code().is_interactive();
        let is_endless = name == "rabbits-and-foxes.rwy";
        assert!(
            is_game || is_endless || pair.editor.session().player.state() == State::Over,
            "{path}"
        );
        let end = pair.viewer().sample();
        assert!(end["time"].as_f64().unwrap() > 0.0, "{path}");
        assert_eq!(pair.editor.sample(), end, "{path}");
        let mut last = last_sample_on_the_command_line(&path, &end["time"]);
        // There, the clock stops once a game has nothing to do but wait for its player.
        if pair.viewer().player().state() != State::Over {
            last["time"] = end["time"].clone();
        }
        assert_eq!(last, end, "{path}");
    }
}
