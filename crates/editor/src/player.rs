//! Plays a run in step with the real clock.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use runaway_program::{BlockId, Diagnostic};
use runaway_runtime::{Code, Input, Keep, Key, Outcome, Run, Settings, Stage, Time};

use crate::Platform;
use crate::workspace::Workspace;

/// After a longer gap between frames, as when a tab was hidden, the run takes up where it left off.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// A frame's share of work. Past it, simulated time falls behind real time; the page never does.
const WORK_MILLISECONDS: f64 = 10.0;
const INSTRUCTIONS_BETWEEN_LOOKS: u32 = 20_000;
/// The pose that a tried block ends in stays for this long.
const TRIAL_HOLD_SECONDS: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The scene is as it was set up, and can be arranged.
    Stopped,
    Playing,
    Paused,
    /// The run has ended, and its last pose is showing.
    Over,
}

#[derive(Default)]
pub struct Player {
    run: Option<Run>,
    is_paused: bool,
    /// When the last frame was, in seconds.
    last_frame: Option<f64>,
    /// For a block that is being tried on its own: how long its last pose has been showing.
    trial: Option<f64>,
    /// When each key that is down was pressed.
    held: BTreeMap<Key, Time>,
    /// The keys that the program uses.
    pub keys: Vec<Key>,
    /// The running blocks and those that hold them, with the progress of any that has a set length.
    pub lit: HashMap<BlockId, Option<f32>>,
    /// What the latest run met. It stays on the blocks until they are changed.
    pub faults: Vec<Diagnostic>,
    /// Play was pressed on a program with errors, so even empty slots are now pointed out.
    pub was_refused: bool,
}

impl Player {
    pub fn state(&self) -> State {
        match &self.run {
            None => State::Stopped,
            Some(run) if run.outcome().is_some() => State::Over,
            Some(_) if self.is_paused => State::Paused,
            Some(_) => State::Playing,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// The scene on screen, and its moment.
    pub fn scene<'a>(&'a self, workspace: &'a Workspace) -> (&'a Stage, Time) {
        self.run.as_ref().map_or((&workspace.set_up, Time::ZERO), |run| (run.stage(), run.now()))
    }

    pub fn start(&mut self, code: Arc<Code>, seed: u64, is_trial: bool) {
        let keys = code.keys();
        let run = Run::new(code, Settings { seed, keep: Keep::Story, attended: true });
        *self = Self { run: Some(run), keys, trial: is_trial.then_some(0.0), ..Self::default() };
    }

    pub fn set_paused(&mut self, paused: bool) {
        (self.is_paused, self.last_frame) = (paused, None);
    }

    pub fn stop(&mut self) {
        *self = Self { faults: std::mem::take(&mut self.faults), was_refused: self.was_refused, ..Self::default() };
    }

    pub fn input(&mut self, input: Input) {
        let Some(run) = &mut self.run else { return };
        match input {
            Input::Press(key) if !self.held.contains_key(&key) => {
                _ = self.held.insert(key, run.input(run.now(), input));
            }
            // However quick the tap, it lasts long enough for a loop that polls to see it.
            Input::Release(key) if let Some(pressed) = self.held.remove(&key) => {
                _ = run.input(pressed + Time::TICK + Time::UNIT, input);
            }
            Input::Click(_) => _ = run.input(run.now(), input),
            Input::Press(_) | Input::Release(_) => {}
        }
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.held.keys().copied()
    }

    /// Plays up to `now`, in seconds. Returns whether another frame is wanted.
    pub fn tick(&mut self, now: f64, workspace: &Workspace, platform: &dyn Platform) -> bool {
        let elapsed = (now - self.last_frame.replace(now).unwrap_or(now)).clamp(0.0, LONGEST_FRAME_SECONDS);
        let state = self.state();
        if let (State::Over, Some(held)) = (state, &mut self.trial) {
            *held += elapsed;
            if *held > TRIAL_HOLD_SECONDS {
                self.stop();
            }
            return true;
        }
        let Some(run) = self.run.as_mut().filter(|_| state == State::Playing) else { return false };
        let (until, deadline) = (run.now() + Time::from_seconds(elapsed), platform.stopwatch() + WORK_MILLISECONDS);
        while !run.advance(until, INSTRUCTIONS_BETWEEN_LOOKS) && platform.stopwatch() < deadline {}

        self.lit.clear();
        for activity in run.activities() {
            if self.lit.insert(activity.block, activity.progress).is_none() {
                for ancestor in workspace.ancestors(activity.block) {
                    self.lit.entry(ancestor).or_insert(None);
                }
            }
        }
        self.faults.extend_from_slice(&run.journal().warnings()[self.faults.len()..]);
        if let Some(Outcome::Failed(error)) = run.outcome() {
            self.faults.push(error.clone());
        }
        true
    }
}
