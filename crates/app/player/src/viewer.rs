//! One project, as its audience watches or plays it.

use glam::Vec2;
use runaway_frame::Frame;
use runaway_project::Document;
use runaway_project::file::FileFault;
use runaway_project::link::Shared;
use runaway_runtime::{Input, Moment, Outcome, Run, Take, Time};
use runaway_scene::{Captions, Director, Media, Mixer, Poses, StageAt};
use runaway_words::tr;

use crate::keyboard::{Keyboard, meanings};
use crate::playback::{PlayEvent, Player, State, Until};
use crate::pointing::{Pointing, Sight};
use crate::production::{Production, Readiness};
use crate::quality::AutoQuality;
use crate::services::Services;
use crate::view::{OnStage, View, ViewAction};

/// After a longer gap between frames, the camera moves only as far as it would in this.
const LONGEST_FRAME_SECONDS: f64 = 0.1;

/// What the page's address and the browser's settings ask for.
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    /// Fixes the seed of every run, unless the project came with a take.
    pub seed: Option<u64>,
    /// The value of the [quality's preference](crate::quality::PREFERENCE).
    pub quality: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Action<'a> {
    PlayOrPause,
    /// Plays a new run from its start.
    Restart,
    /// Pauses at so many seconds.
    Seek(f64),
    Speed(f64),
    Loop(bool),
    Mute(bool),
    /// A `KeyboardEvent`'s `key` and `code`. A key on the screen has a place of its own.
    Press {
        typed: &'a str,
        place: &'a str,
    },
    /// The key in this place, or else all of them.
    Release(Option<&'a str>),
    /// At a point from −1 to 1, across and up the picture.
    Click(Vec2),
    /// A mouse or a finger has moved to such a point, or has left.
    Point(Option<Vec2>),
    /// It has gone down where it is, or has come up.
    Hold(bool),
    /// The stick on the screen is held so far rightward and upward.
    Stick(Vec2),
    /// By its place among the program's buttons.
    Button(usize),
    /// By its place among the question's choices.
    Choose(usize),
    View(ViewAction),
}

pub struct Viewer {
    services: Services,
    seed: Option<u64>,
    production: Production,
    /// The one that the project came with, which every run repeats.
    take: Option<Take>,
    /// Why there is no project.
    fault: Option<FileFault>,
    /// What has gone wrong that does not stop the project from being played.
    warnings: Vec<String>,
    player: Player,
    /// Play was pressed while models were still on their way.
    is_play_waiting: bool,
    loops: bool,
    keyboard: Keyboard,
    pointing: Pointing,
    view: View,
    quality: AutoQuality,
    media: Media,
    mixer: Mixer,
    last_frame: Option<f64>,
    simulate_milliseconds: f64,
}

impl Viewer {
    pub fn new(
        services: Services,
        opened: Result<Shared, FileFault>,
        preferences: &Preferences,
    ) -> Self {
        let (document, take, fault) = match opened {
            Ok(Shared { document, take }) => (document, take, None),
            Err(fault) => (Document::default(), None, Some(fault)),
        };
        let Services { audio, clock, images, tasks, .. } = services.clone();
        let mut media = Media::new(images, audio.clone(), tasks);
        media.keep_current(&document.media);
        Self {
            seed: preferences.seed,
            production: Production::new(document, &services),
            take: take.as_ref().and_then(Take::from_json),
            fault,
            warnings: Vec::new(),
            player: Player::default(),
            is_play_waiting: false,
            loops: false,
            keyboard: Keyboard::default(),
            pointing: Pointing::default(),
            view: View::default(),
            quality: AutoQuality::preferring(preferences.quality.as_deref()),
            media,
            mixer: Mixer::new(audio, clock),
            last_frame: None,
            simulate_milliseconds: 0.0,
            services,
        }
    }

    /// `None` if the project could not be opened.
    pub fn document(&self) -> Option<&Document> {
        self.fault.is_none().then_some(&self.production.document)
    }

    pub fn is_loading(&self) -> bool {
        self.production.is_loading()
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn director(&self) -> &Director {
        &self.view.director
    }

    /// As of the last [tick](Self::tick).
    pub fn frame(&self) -> &Frame {
        &self.view.frame
    }

    /// Of the frame.
    pub fn poses(&self) -> &Poses {
        self.view.composer.poses()
    }

    /// The run at the moment on show, or else the scene as it is set up.
    pub fn scene(&self) -> StageAt<'_> {
        scene(&self.player, &self.production)
    }

    pub fn captions(&self) -> Captions {
        let own =
            Captions::new(self.scene(), self.player.run(), self.poses(), &self.director().camera);
        let cursor = self.pointing.cursor().filter(|_| self.player.state() == State::Playing);
        Captions { pointer: cursor.or(own.pointer), ..own }
    }

    /// Whether the program has the press of the mouse or the finger, so that it turns no view.
    pub fn is_pointer_held(&self) -> bool {
        self.pointing.is_pressed()
    }

    /// Answers the question that is showing, or says why that is no answer.
    pub fn answer(&mut self, typed: &str) -> Result<(), String> {
        self.player.answer(typed).map(drop)
    }

    /// Gives the run whatever `hear` makes of the picture, if it is playing.
    fn point(&mut self, hear: impl FnOnce(&mut Pointing, Sight<'_>) -> Vec<Input>) {
        let inputs = match sight(&self.player, &self.view) {
            Some(sight) => hear(&mut self.pointing, sight),
            None => return self.pointing = Pointing::default(),
        };
        for input in inputs {
            self.player.input(input);
        }
    }

    /// The scene, in the shape of a sample from `runaway run --json`.
    pub fn sample(&self) -> serde_json::Value {
        self.player.run().map_or_else(|| self.production.set_up.sample(Time::ZERO), Run::sample)
    }

    /// The last frame's time in scripts, tweens, kinematics and instance data.
    pub fn simulate_milliseconds(&self) -> f64 {
        self.simulate_milliseconds
    }

    /// All that has gone wrong, in words.
    pub fn troubles(&self) -> Vec<String> {
        let outcome = self.player.run().and_then(Run::outcome);
        let worst = match (&self.fault, &self.production.readiness, outcome) {
            (Some(fault), ..) => Some(fault.to_string()),
            (_, Readiness::Refused(reason), _) => Some(reason.clone()),
            (.., Some(Outcome::Failed(error))) => {
                Some(tr!("player-failed", reason = error.to_string()))
            }
            (None, Readiness::Loading | Readiness::Ready(_), Some(Outcome::Finished) | None) => {
                None
            }
        };
        worst.into_iter().chain(self.warnings.iter().cloned()).collect()
    }

    /// Whether a key is the game's, or walks, and so is no shortcut. A game keeps all keys when it
    /// ends, and its own when it is paused, since its player may still be pressing them.
    pub fn claims(&self, typed: &str, place: &str) -> bool {
        let is_games = |key| {
            let is_heard =
                self.player.run().is_some_and(|run| run.code().hears(&Input::Press(key)));
            let points = sight(&self.player, &self.view).is_some_and(|it| Pointing::uses(it, key));
            is_heard || points || self.has_game() && self.player.state() != State::Paused
        };
        meanings(typed, place).into_iter().any(|key| is_games(key) || self.view.travels_by(key))
    }

    /// Whether a program that uses keys has been started.
    fn has_game(&self) -> bool {
        self.player.state() != State::Stopped && !self.player.keys.is_empty()
    }

    pub fn apply(&mut self, action: Action<'_>) {
        match action {
            Action::PlayOrPause => match self.player.state() {
                State::Playing => self.player.pause(),
                State::Stopped | State::Paused => self.play(),
                State::Over => self.restart(),
            },
            Action::Restart => self.restart(),
            Action::Seek(seconds) => {
                let seconds = seconds.max(0.0).min(self.player.whole_span().length);
                self.player.seek(Moment::after(Time::from_seconds(seconds)));
            }
            Action::Speed(speed) => self.player.settings.speed = speed,
            Action::Loop(loops) => self.loops = loops,
            Action::Mute(is_muted) => self.mixer.is_muted = is_muted,
            Action::Press { typed, place } => {
                for key in meanings(typed, place) {
                    self.keyboard.press(place, key);
                    self.player.input(Input::Press(key));
                    self.point(|pointing, sight| pointing.key(sight, &Input::Press(key)));
                }
            }
            Action::Release(place) => {
                for key in self.keyboard.release(place) {
                    self.player.input(Input::Release(key));
                    self.point(|pointing, sight| pointing.key(sight, &Input::Release(key)));
                }
            }
            Action::Click(point) => self.point(|_, sight| {
                sight.pick(point).map(|(part, _)| Input::Click(part)).into_iter().collect()
            }),
            Action::Point(point) => self.pointing.move_to(point),
            Action::Stick(tilt) => _ = self.player.input(crate::playback::stick(tilt)),
            Action::Hold(true) => self.point(Pointing::press),
            Action::Hold(false) => self.point(Pointing::release),
            Action::Button(index) => {
                let text = self.player.run().and_then(|run| run.buttons().get(index).cloned());
                if let Some(text) = text {
                    self.player.press(Input::Button(text));
                }
            }
            Action::Choose(index) => {
                let text =
                    self.player.run().and_then(|run| run.question()?.choices.get(index).cloned());
                if let Some(text) = text {
                    self.player.press(Input::Answer(text));
                }
            }
            Action::View(action) => self.view.apply(action),
        }
    }

    fn play(&mut self) {
        if self.player.state() == State::Stopped {
            // Looking round during one run does not take the camera from the next.
            self.view.director.return_to_story();
            if self.production.code().is_none() {
                self.production.retry();
            }
        }
        self.is_play_waiting = self.is_loading();
        self.player.play(Until::End);
    }

    fn restart(&mut self) {
        self.load_run();
        self.view.director.end_chase();
        self.play();
    }

    /// Gets a new run ready, if the program can run.
    fn load_run(&mut self) {
        let Some(code) = self.production.code().filter(|_| self.fault.is_none()) else { return };
        let fresh = || Take::new(self.seed.unwrap_or_else(|| self.services.clock.random()));
        self.player.load(code.clone(), self.take.clone().unwrap_or_else(fresh));
    }

    /// Plays on to `seconds`, on a clock that never goes back, and fills the frame. With `is_calm`,
    /// nothing falls or flashes. Returns whether it wants another frame at once.
    pub fn tick(&mut self, seconds: f64, is_calm: bool) -> bool {
        self.receive();
        if self.is_loading() {
            return false;
        }
        let gap = seconds - self.last_frame.unwrap_or(seconds);
        let frame_seconds = gap.clamp(0.0, LONGEST_FRAME_SECONDS) as f32;
        let start = self.services.clock.stopwatch();
        let is_playing = self.player.state() == State::Playing;
        self.quality.watch(is_playing, start, self.simulate_milliseconds);

        self.player.hear(&*self.services.gamepad);
        self.point(|pointing, sight| pointing.tick(sight, frame_seconds).into_iter().collect());
        let is_running = self.pass_time(seconds);
        let can_travel = !(is_playing && self.has_game());
        let is_travelling = can_travel && self.view.travel(&self.keyboard, frame_seconds);
        let on_stage = OnStage {
            at: scene(&self.player, &self.production),
            state: self.player.state(),
            code: self.production.code(),
            media: &self.media,
        };
        self.view.compose(on_stage, is_calm, frame_seconds);
        self.view.frame.quality = self.quality.current();
        self.simulate_milliseconds = self.services.clock.stopwatch() - start;
        self.mixer.play(&self.player.listening(self.view.director.camera), &self.media);

        let wants_frame = is_running || is_travelling || self.is_play_waiting;
        self.last_frame = wants_frame.then_some(seconds);
        if self.is_play_waiting {
            self.is_play_waiting = false;
            // It waited for this frame, which framed the scene as it is set up.
            self.player.play(Until::End);
        }
        wants_frame
    }

    /// Takes in what has been fetched, and asks for whatever that needs. A tick does so too.
    pub fn receive(&mut self) {
        let was_loading = self.is_loading();
        self.production.receive();
        if was_loading && !self.is_loading() {
            self.view = View::default();
            self.load_run();
        }
        let unreadable = self.media.take_unreadable().into_iter();
        self.warnings.extend(unreadable.map(|file| tr!("media-unreadable", file = file)));
    }

    /// Returns whether the run wants another frame.
    fn pass_time(&mut self, seconds: f64) -> bool {
        // A game that has no end is not cut short.
        let ends = self.player.timeline().is_some_and(|timeline| timeline.ending().is_some());
        self.player.settings.loops = self.loops && ends;
        let (wants_frame, event) = self.player.tick(seconds, &|_| None, &*self.services.clock);
        if let Some(PlayEvent::Spinning(block)) = event {
            let found = self.production.document.program.find(block);
            let code = found.map(|found| found.statement().to_string()).unwrap_or_default();
            let warning = tr!("time-spinning", code = code);
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        wants_frame
    }
}

fn scene<'a>(player: &'a Player, production: &'a Production) -> StageAt<'a> {
    player.run().map_or(StageAt::still(&production.set_up), StageAt::run)
}

/// `None` unless it is playing.
fn sight<'a>(player: &'a Player, view: &'a View) -> Option<Sight<'a>> {
    let run = player.run().filter(|_| player.state() == State::Playing)?;
    Some(Sight { run, poses: view.composer.poses(), camera: view.director.camera })
}
