//! A viewer on a fake platform, and what tests do with it.

use std::rc::Rc;

use runaway_platform::fake::Fake;
use runaway_player::playback::State;
use runaway_player::{Action, Preferences, Services, Viewer};
use runaway_project::file::FileFault;
use runaway_project::link::Shared;
use runaway_project::{Document, link};
use serde_json::Value;

const FRAME_SECONDS: f64 = 0.05;

pub struct Audience {
    pub viewer: Viewer,
    pub tab: Rc<Fake>,
    seconds: f64,
}

/// Through a link to this program.
pub fn shared(program: &str, take: Option<Value>) -> Result<Shared, FileFault> {
    link::open(&link::fragment(&Document::from_text("", program), take).unwrap()).unwrap()
}

pub fn watch(program: &str) -> Audience {
    Audience::open(Rc::default(), shared(program, None))
}

impl Audience {
    /// Nothing has been fetched yet.
    pub fn arrive(tab: Rc<Fake>, opened: Result<Shared, FileFault>) -> Self {
        let viewer = Viewer::new(Services::new(tab.clone()), opened, &Preferences::default());
        Self { viewer, tab, seconds: 0.0 }
    }

    pub fn open(tab: Rc<Fake>, opened: Result<Shared, FileFault>) -> Self {
        let mut audience = Self::arrive(tab, opened);
        audience.pass_seconds(0.5);
        assert!(!audience.viewer.is_loading());
        audience
    }

    /// Returns whether it wants another.
    pub fn frame(&mut self) -> bool {
        self.tab.run_tasks();
        self.seconds += FRAME_SECONDS;
        self.viewer.tick(self.seconds, self.tab.prefers_less_motion.get())
    }

    pub fn pass_seconds(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / FRAME_SECONDS).round() as usize {
            self.frame();
        }
        self
    }

    pub fn act(&mut self, action: Action<'_>) -> &mut Self {
        self.viewer.apply(action);
        self.frame();
        self
    }

    pub fn play(&mut self) -> &mut Self {
        self.act(Action::PlayOrPause)
    }

    #[track_caller]
    pub fn play_to_end(&mut self) -> &mut Self {
        assert_eq!(self.play().pass_seconds(5.0).state(), State::Over);
        self
    }

    pub fn tap(&mut self, typed: &str, place: &str) -> &mut Self {
        self.act(Action::Press { typed, place }).act(Action::Release(Some(place))).pass_seconds(0.1)
    }

    pub fn state(&self) -> State {
        self.viewer.player().state()
    }

    pub fn variable(&self, name: &str) -> Value {
        self.viewer.sample()["variables"][name].clone()
    }
}
