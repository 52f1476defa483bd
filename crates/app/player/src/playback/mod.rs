//! Plays a timeline in step with the real clock, and winds it to other moments.

mod inputs;
mod recorded;
mod seek;
mod span;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use runaway_frame::Camera;
use runaway_platform::Clock;
use runaway_program::{BlockId, Diagnostic};
use runaway_runtime::{Code, Key, Moment, Outcome, Reached, Run, Stops, Take, Time, Timeline};
use runaway_scene::Listening;

use self::inputs::Hands;
pub use self::inputs::{read_answer, stick};
pub use self::recorded::RecordedRun;
use self::seek::Seek;
pub use self::span::Span;

/// After a longer gap between frames, as when a tab was hidden, the run takes up where it left off.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// A frame's share of work. Past it, simulated time falls behind real time; the page never does.
const PLAY_MILLISECONDS: f64 = 10.0;
/// Nothing moves until a seek is over, so it gets more.
const SEEK_MILLISECONDS: f64 = 40.0;
const LOOK_AHEAD_MILLISECONDS: f64 = 5.0;
/// While playing, about this many scripts are looked over in a frame. The blocks of a crowd light
/// up less often.
pub const SCRIPTS_A_FRAME: usize = 300;
const INSTRUCTIONS_BETWEEN_LOOKS: u32 = 20_000;
/// The pose that a tried block ends in stays for this long.
const TRIAL_HOLD_SECONDS: f64 = 0.8;
/// How far a hurried step may jump.
const HURRY_SECONDS: f64 = 3600.0;

/// Gives the block that holds a block, which is [lit](Player::lit) along with it.
pub type Parent<'a> = &'a dyn Fn(BlockId) -> Option<BlockId>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// The scene is as it was set up, and can be arranged.
    #[default]
    Stopped,
    Playing,
    Paused,
    /// The run has ended, and its last pose is showing.
    Over,
}

/// What a frame of playing came to.
pub enum PlayEvent {
    Failed(Diagnostic),
    /// The block that was asked for does not run.
    NeverRan,
    /// A seek was given up, because this loop keeps time from passing.
    Spinning(BlockId),
}

/// Where playing is to pause, besides the breakpoints.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Until {
    #[default]
    End,
    NextBlock,
    Block(BlockId),
}

/// What the tutor has chosen, which outlasts a run.
pub struct Settings {
    pub speed: f64,
    pub loops: bool,
    pub breakpoints: BTreeSet<BlockId>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { speed: 1.0, loops: false, breakpoints: BTreeSet::new() }
    }
}

#[derive(Default)]
pub struct Player {
    pub settings: Settings,
    /// While stopped, it is the run that Play would start.
    timeline: Option<Timeline>,
    /// Never `Over`, which is told from the run.
    state: State,
    until: Until,
    is_hurried: bool,
    seek: Option<Seek>,
    /// How much it has done so far.
    seek_work: u64,
    /// What stays on show until the seek is done.
    stale: Option<Run>,
    /// The program was changed after its run had ended, so Play starts it again.
    restarts: bool,
    /// The moment that was paused at before the latest edits, which may have made the run end
    /// sooner for a while.
    paused_at: Option<Moment>,
    /// The program has been changed into one that cannot run, so the timeline is the last that
    /// could.
    is_outdated: bool,
    is_looking_ahead: bool,
    /// The moment on show has jumped since the last press, so any inputs to come are a recording.
    is_rewound: bool,
    /// The part of the timeline that is in view, if that is not all of it.
    zoom: Option<Span>,
    /// The latest time that has been on show.
    latest: Time,
    /// When the last frame was, in seconds.
    last_frame: Option<f64>,
    /// For a block that is being tried on its own: how long its last pose has been showing.
    trial: Option<f64>,
    hands: Hands,
    /// Goes up whenever the timeline tells a different story.
    pub revision: u64,
    /// The keys that the program uses.
    pub keys: Vec<Key>,
    /// The running blocks and those that hold them, with the progress of any that has a set
    /// length.
    pub lit: BTreeMap<BlockId, Option<f32>>,
    /// How many frames have left `lit` as it was.
    frames_unlit: usize,
    /// What the latest run met. It stays on the blocks until they are changed.
    pub faults: Vec<Diagnostic>,
    /// Play was pressed on a program with errors, so even empty slots are now pointed out.
    pub was_refused: bool,
}

impl Player {
    pub fn state(&self) -> State {
        match self.run() {
            Some(run) if run.outcome().is_some() && self.seek.is_none() => State::Over,
            _ => self.state,
        }
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    /// At the moment on show. `None` while stopped.
    pub fn run(&self) -> Option<&Run> {
        self.stale
            .as_ref()
            .or(self.timeline().map(Timeline::run))
            .filter(|_| self.state != State::Stopped)
    }

    /// The moment on show, or the one that is on its way.
    pub fn moment(&self) -> Moment {
        self.seek.map(Seek::moment).or(self.run().map(Run::moment)).unwrap_or(Moment::START)
    }

    pub fn is_catching_up(&self) -> bool {
        self.seek.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_catching_up() || self.is_looking_ahead
    }

    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    pub fn is_trial(&self) -> bool {
        self.trial.is_some()
    }

    /// Whether Play would start the program again, rather than go on.
    pub fn is_spent(&self) -> bool {
        self.restarts || self.state() == State::Over
    }

    /// What there is to hear in this frame, from `camera`.
    pub fn listening(&self, camera: Camera) -> Listening<'_> {
        let is_playing = self.state() == State::Playing && !self.is_catching_up();
        Listening {
            run: self.run(),
            speed: is_playing.then_some(self.settings.speed),
            is_over: self.state() == State::Over,
            camera,
        }
    }

    /// Gets ready to play `code`, staying stopped.
    pub fn load(&mut self, code: Arc<Code>, take: Take) {
        self.stop();
        self.keys = code.keys();
        // A press by whoever is watching takes over from the recording.
        self.is_rewound = !take.inputs.is_empty();
        self.timeline = Some(Timeline::of_take(code, take));
    }

    pub fn try_out(&mut self, code: Arc<Code>, take: Take) {
        self.load(code, take);
        self.play(Until::End);
        self.trial = Some(0.0);
    }

    /// Shows the same moment of a changed program. `None` is a program that cannot run.
    pub fn follow(&mut self, code: Option<Arc<Code>>) {
        if self.state() == State::Paused && !self.restarts {
            self.paused_at.get_or_insert(self.moment());
        }
        match code {
            Some(code) if self.timeline.is_some() => {
                let restarts = self.is_spent() && self.paused_at.is_none();
                self.begin_seek(Seek::Moment(self.paused_at.unwrap_or(self.moment())));
                self.state = if restarts { State::Paused } else { self.state };
                self.keys = code.keys();
                self.timeline = self.timeline.take().map(|timeline| timeline.with_code(code));
                self.restarts = restarts;
                self.is_outdated = false;
                self.revision += 1;
            }
            _ if self.paused_at.is_some() => self.is_outdated = true,
            _ => self.stop(),
        }
    }

    pub fn play(&mut self, until: Until) {
        if self.timeline.is_none() {
            return;
        }
        if self.state == State::Stopped {
            (self.faults, self.was_refused) = Default::default();
        }
        // A second press of Step does not wait for the first.
        self.is_hurried =
            until == Until::NextBlock && (self.state, self.until) == (State::Playing, until);
        self.state = State::Playing;
        self.until = until;
        self.last_frame = None;
        self.restarts = false;
        self.paused_at = None;
    }

    pub fn pause(&mut self) {
        if self.timeline.is_some() {
            self.let_go();
            self.paused_at = None;
            self.state = State::Paused;
            self.trial = self.trial.map(|_| f64::NEG_INFINITY);
            self.restarts = false;
        }
    }

    pub fn stop(&mut self) {
        let Self { settings, faults, was_refused, revision, .. } = std::mem::take(self);
        *self = Self { settings, faults, was_refused, revision: revision + 1, ..Self::default() };
    }

    /// Does a frame's share of whatever is under way, given the time in seconds. Says whether
    /// another frame is wanted.
    pub fn tick(
        &mut self,
        now: f64,
        parent: Parent<'_>,
        clock: &dyn Clock,
    ) -> (bool, Option<PlayEvent>) {
        let elapsed =
            (now - self.last_frame.replace(now).unwrap_or(now)).clamp(0.0, LONGEST_FRAME_SECONDS);
        if let (State::Over, Some(held @ 0.0..)) = (self.state(), &mut self.trial) {
            *held += elapsed;
            if *held > TRIAL_HOLD_SECONDS {
                self.stop();
            }
            return (true, None);
        }
        let within = |milliseconds: f64| {
            let deadline = clock.stopwatch() + milliseconds;
            move || clock.stopwatch() < deadline
        };
        let was_playing = self.seek.is_none() && self.state() == State::Playing;
        let had_seek = self.seek.is_some();
        if was_playing {
            self.play_on(elapsed, &within(PLAY_MILLISECONDS));
        }
        let mut event = self.continue_seek(&within(SEEK_MILLISECONDS));
        if self.seek.is_none() && (was_playing || had_seek || self.frames_unlit > 0) {
            self.observe(parent);
            if let Some(Outcome::Failed(error)) =
                self.run().and_then(Run::outcome).filter(|_| was_playing)
            {
                event = Some(PlayEvent::Failed(error.clone()));
            }
        }
        self.is_looking_ahead = had_seek;
        if let Some(timeline) = self.timeline.as_mut().filter(|_| !had_seek) {
            let has_time = within(LOOK_AHEAD_MILLISECONDS);
            while timeline.look_ahead(INSTRUCTIONS_BETWEEN_LOOKS) && !self.is_looking_ahead {
                self.is_looking_ahead = !has_time();
            }
        }
        (was_playing || self.is_busy(), event)
    }

    fn play_on(&mut self, elapsed: f64, has_time: &dyn Fn() -> bool) {
        let looped = (self.settings.loops && self.until == Until::End && self.trial.is_none())
            .then(|| self.span());
        let Some(timeline) = &mut self.timeline else { return };
        let seconds = if self.is_hurried { HURRY_SECONDS } else { elapsed * self.settings.speed };
        let goal = timeline.run().now() + Time::from_seconds(seconds);
        let stops = match self.until {
            Until::NextBlock => Stops::Anywhere,
            Until::End if self.settings.breakpoints.is_empty() => Stops::Nowhere,
            Until::End => Stops::At(self.settings.breakpoints.clone().into()),
            Until::Block(block) => Stops::At(Arc::new(
                self.settings.breakpoints.iter().copied().chain([block]).collect(),
            )),
        };
        let reached = loop {
            match timeline.play(Moment::after(goal), &stops, INSTRUCTIONS_BETWEEN_LOOKS) {
                Reached::Partway if has_time() => {}
                reached => break reached,
            }
        };
        let now = timeline.run().now();
        let outcome = timeline.run().outcome();
        if reached == Reached::Stop {
            self.pause();
        } else if let Some(span) = looped
            && now > span.first()
            && outcome.map_or(now >= span.last(), |outcome| *outcome == Outcome::Finished)
        {
            self.let_go();
            // Keeping the view as it is keeps an endless program's loop from growing.
            self.zoom = self.zoom.or(self
                .timeline()
                .is_some_and(|timeline| timeline.ending().is_none())
                .then_some(span));
            self.begin_seek(Seek::Moment(Moment { time: span.first(), step: 0 }));
        }
    }

    /// Works out what the panels show of the moment.
    fn observe(&mut self, parent: Parent<'_>) {
        let Some(run) = self.timeline.as_ref().map(Timeline::run) else { return };
        self.latest = self.latest.max(run.now());
        self.zoom = self.zoom.map(|zoom| zoom.showing(run.now()));
        self.frames_unlit += 1;
        if self.state != State::Playing || self.frames_unlit * SCRIPTS_A_FRAME >= run.scripts() {
            self.frames_unlit = 0;
            self.lit = lit_blocks(run, parent);
        }
        // Winding back takes no mark away, so the blocks hold still.
        let known = self.faults.iter().take_while(|fault| fault.is_warning).count();
        if !self.is_outdated && known == self.faults.len() {
            self.faults.extend(run.journal().warnings().iter().skip(known).cloned());
            if let Some(Outcome::Failed(error)) = run.outcome() {
                self.faults.push(error.clone());
            }
        }
    }
}

fn lit_blocks(run: &Run, parent: Parent<'_>) -> BTreeMap<BlockId, Option<f32>> {
    let mut lit = BTreeMap::new();
    let mut light = |block, progress| {
        if lit.insert(block, progress).is_none() {
            for ancestor in std::iter::successors(parent(block), |&inner| parent(inner)) {
                lit.entry(ancestor).or_insert(None);
            }
        }
    };
    if let Some(block) = run.next_block() {
        light(block, None);
    }
    for activity in run.activities() {
        light(activity.block, activity.progress);
    }
    lit
}
