//! The scheduler: which script runs next, and when time moves on.

mod acting;
mod asking;
mod bars;
mod commands;
mod compute;
mod curves;
mod display;
mod events;
mod halt;
mod inputs;
mod inspect;
mod interpret;
mod key;
mod lists;
mod members;
mod music;
mod operators;
mod physics;
mod readings;
mod recoding;
mod scripts;
mod show;
mod sleepers;
mod staging;
mod stopping;
mod texts;

use std::collections::VecDeque;
use std::sync::Arc;

pub use asking::Question;
pub use bars::Bar;
pub use display::Series;
pub use halt::{Reached, Stops};
pub use inputs::{Input, Place};
pub use inspect::Level;
pub use key::Key;
use rand_pcg::Pcg32;
use runaway_program::{BlockId, Diagnostic, Fault, limits};
use runaway_words::thousands;
pub use scripts::Activity;

use self::asking::Dialogue;
use self::bars::Lanes;
use self::display::Display;
use self::events::Events;
use self::halt::Stepper;
use self::inputs::Controls;
use self::members::OwnValues;
use self::scripts::{ScriptId, Scripts};
use crate::heap::Heap;
use crate::stage::LimitMet;
use crate::value::Value;
use crate::{Code, Entry, Event, Journal, Keep, Moment, PartRef, Stage, Time, number_words};

/// Boxed, so that the result of each instruction stays small.
type Fallible<T = ()> = Result<T, Box<Fault>>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: u64,
    pub keep: Keep,
    /// Someone is at the controls, so a program that waits for keys or clicks never ends by itself.
    pub attended: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Finished,
    Failed(Diagnostic),
}

/// What comes next at the current instant, once no script is ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Inputs,
    Every,
    Senses,
    Physics,
    Over,
}

/// One playing of a program.
#[derive(Clone, Debug)]
pub struct Run {
    code: Arc<Code>,
    is_attended: bool,
    now: Time,
    /// When the program began, or last began again.
    started: Time,
    phase: Phase,
    outcome: Option<Outcome>,
    stage: Stage,
    heap: Heap,
    variables: Vec<Value>,
    own: OwnValues,
    display: Display,
    dialogue: Dialogue,
    controls: Controls,
    /// The copies that the running script has just made, whose own scripts have yet to be started.
    newborn: Vec<PartRef>,
    /// The place has changed at this instant, and its handlers have yet to be started.
    has_arrived: bool,
    /// The copies that the scene starts with have been given their scripts.
    has_started: bool,
    random: Pcg32,
    scripts: Scripts,
    ready: VecDeque<ScriptId>,
    /// Scripts that needed a step when none was left at their instant.
    starved: Vec<ScriptId>,
    steps_left: usize,
    /// The steps taken at earlier instants.
    steps_before: u64,
    /// How often a script has asked about the time, a key or a touch, and how often it has changed
    /// anything. A loop compares these across a pass to tell whether another pass at the same
    /// instant could go differently.
    asked: i64,
    changed: i64,
    /// The work that [`Run::advance`] may still do. It never affects a result.
    fuel: i64,
    work: u64,
    /// The work since the last instant at which every script came to rest, if that was before the
    /// latest [`Run::advance`].
    busy_work: Option<u64>,
    events: Events,
    journal: Journal,
    stepper: Stepper,
    lanes: Lanes,
    /// For each instruction, whether the run has come to it.
    ran: Vec<bool>,
}

impl Run {
    pub fn new(code: Arc<Code>, settings: Settings) -> Self {
        // The stream that PCG's reference program uses.
        const STREAM: u64 = 54;
        let mut run = Self {
            is_attended: settings.attended,
            now: Time::ZERO,
            started: Time::ZERO,
            phase: Phase::Inputs,
            outcome: None,
            stage: code.stage.clone(),
            heap: code.heap.clone(),
            variables: vec![Value::Unset; code.variables.len() + code.hidden_variables],
            own: OwnValues::default(),
            display: Display::default(),
            dialogue: Dialogue::default(),
            controls: Controls::default(),
            newborn: Vec::new(),
            has_arrived: false,
            has_started: false,
            random: Pcg32::new(settings.seed, STREAM),
            scripts: Scripts::default(),
            ready: VecDeque::new(),
            starved: Vec::new(),
            steps_left: limits::STEPS_AT_ONE_INSTANT,
            steps_before: 0,
            asked: 0,
            changed: 0,
            fuel: 0,
            work: 0,
            busy_work: None,
            stepper: Stepper::new(),
            lanes: Lanes::default(),
            ran: vec![false; code.instructions.len()],
            events: Events::new(&code),
            journal: Journal::new(settings.keep),
            code,
        };
        run.start();
        run
    }

    fn start(&mut self) {
        self.started = self.now;
        let main = self.scripts.start(self.code.main);
        self.ready.push_back(main);
        self.start_handlers();
    }

    pub fn code(&self) -> &Arc<Code> {
        &self.code
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// `None` while the run is not over.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// How many loop passes, calls, branches and handler starts there have been.
    pub fn steps(&self) -> u64 {
        self.steps_before + (limits::STEPS_AT_ONE_INSTANT - self.steps_left) as u64
    }

    /// About how many instructions it has taken to get here.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// How much of that work has been done since the scripts last all waited for something. In a
    /// loop that never ends or waits, it only grows.
    pub fn busy_work(&self) -> u64 {
        self.busy_work.unwrap_or(0)
    }

    /// About how much memory a copy of it takes.
    pub(crate) fn bytes(&self) -> usize {
        let queues = 4 * (self.ready.len() + self.starved.len()) + size_of_val(&self.variables[..]);
        let parts = [
            self.stage.bytes(),
            self.heap.bytes(),
            self.scripts.bytes(),
            self.events.bytes(),
            self.own.bytes(),
            self.display.bytes(),
            self.dialogue.bytes(),
            self.journal.bytes(),
            self.ran.len(),
        ];
        size_of::<Self>() + queues + parts.iter().sum::<usize>()
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// For an export, which shows all that was ever drawn.
    pub fn keep_erased_strokes(&mut self) {
        self.stage.keep_erased_strokes();
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Plays up to and including `until`, or to the end of the run.
    pub fn play_to(&mut self, until: Time) {
        while !self.advance(until, u32::MAX) {}
    }

    /// As [`Self::play_to`], but gives up after about `work` instructions, and returns whether it
    /// got there.
    pub fn advance(&mut self, until: Time, work: u32) -> bool {
        self.advance_to(Moment::after(until), &Stops::Nowhere, work) == Reached::Goal
    }

    /// Plays until `goal`, the end, one of `stops`, or about `work` instructions, whichever comes
    /// first.
    pub fn advance_to(&mut self, goal: Moment, stops: &Stops, work: u32) -> Reached {
        self.fuel = work.into();
        self.stepper.aim(goal, stops);
        let reached = self.schedule(goal.time);
        let spent = (i64::from(work) - self.fuel) as u64;
        self.work += spent;
        self.busy_work = Some(self.busy_work.map_or(0, |before| before + spent));
        reached
    }

    fn schedule(&mut self, until: Time) -> Reached {
        let code = self.code.clone();
        let mut stand_in = Box::default();
        while self.outcome.is_none() {
            // Giving up just past the goal would look like having overshot it.
            if self.fuel <= 0 && self.moment() < Moment::after(until) {
                return Reached::Partway;
            }
            self.fuel -= 1;
            let done = match (self.ready.pop_front(), self.phase) {
                (Some(script), _) => self.resume(&code, script, &mut stand_in),
                (None, Phase::Over) if self.move_on(until) => continue,
                (None, Phase::Over) => break,
                (None, Phase::Physics) => {
                    self.phase = Phase::Over;
                    self.plan();
                    continue;
                }
                (None, phase) => self.take_events(&code, phase).map(|()| None),
            };
            match done {
                Ok(None) => {}
                Ok(Some(reached)) => return reached,
                Err(error) => self.end(Outcome::Failed(*error)),
            }
        }
        Reached::Goal
    }

    /// Begins the next instant at which anything happens. Returns false if the run ends, or reaches
    /// `until`, first.
    fn move_on(&mut self, until: Time) -> bool {
        let next = self.next_instant();
        if self.is_idle() {
            self.end(Outcome::Finished);
        } else if next <= until && next < Time::NEVER {
            self.begin(next);
            return true;
        } else {
            self.now = self.now.max(until);
        }
        false
    }

    fn is_idle(&self) -> bool {
        // Inputs that were recorded must not keep a changed program going for longer than live ones
        // would.
        let awaits_input =
            || if self.is_attended { self.is_listening() } else { self.controls.has_more() };
        let is_moving = self.stage.is_busy() || self.stage.next_change(self.now) < Time::NEVER;
        self.scripts.count() == 0 && !self.events.has_timers() && !is_moving && !awaits_input()
    }

    /// Whether a player could still make something happen, with no script running.
    fn is_listening(&self) -> bool {
        let senses = self.code.senses;
        let polls = self.events.are_sensing() || self.stage.facing_parts().len() > 0;
        self.events.has_listeners()
            || self.stage.has_steering()
            || senses.pointer && polls
            || senses.drags && self.stage.bodies().iter().any(|it| it.exists && it.is_draggable)
    }

    /// When anything next happens. Until then, the stage alone tells the story.
    pub fn next_instant(&self) -> Time {
        let polls = !self.starved.is_empty()
            || self.events.are_sensing()
            || self.stage.facing_parts().len() > 0
            || self.stage.is_awake()
            || self.stage.pens_down() > 0;
        let tick = if polls { self.now.next_tick() } else { Time::NEVER };
        let outside = self.controls.next().min(self.dialogue.next_reply());
        tick.min(self.stage.next_change(self.now))
            .min(self.scripts.next_waking())
            .min(self.events.next())
            .min(outside)
    }

    fn begin(&mut self, instant: Time) {
        self.steps_before = self.steps();
        self.stepper.begin_instant(instant);
        self.now = instant;
        self.phase = Phase::Inputs;
        self.steps_left = limits::STEPS_AT_ONE_INSTANT;
        self.follow_pens(None);
        if self.starved.is_empty() {
            self.busy_work = None;
        }
        if instant.is_tick() && !self.starved.is_empty() {
            // The first to be kept waiting is the one that used up the steps. The others have their
            // turn before it.
            self.starved.rotate_left(1);
            self.ready.extend(self.starved.drain(..));
        }
        self.has_arrived = self.stage.arrive(instant);
        while let Some((script, subject)) = self.scripts.wake(instant) {
            self.ready.push_back(script);
            if let Some(body) = subject {
                self.settle(body);
            }
        }
        if instant.is_tick() {
            for body in self.stage.facing_parts().collect::<Vec<_>>() {
                self.settle(body);
            }
        }
    }

    /// Ends the commands on a body that are due to end now.
    fn settle(&mut self, body: PartRef) {
        self.spend(self.stage.body(body).commands_running() / 8);
        let mut met = Vec::new();
        self.stage
            .body_mut(body)
            .settle(self.now, self.now, &mut |limit| met.push((body.body(), limit)));
        self.stage.stir(body);
        self.warn_of_limits(met);
    }

    /// Draws up to now: with every pen, or else with those that `moved` may have taken along.
    fn follow_pens(&mut self, moved: Option<PartRef>) {
        let mut work = 0;
        if let Some(block) = self.stage.follow_pens(moved, self.now, &mut work) {
            let fault = || Fault::DrawingFull { most: thousands(limits::STROKES) };
            self.journal.warn(self.stepper.here(), block, None, fault);
        }
        self.spend(work);
    }

    /// Leaves every command where it has got to.
    fn freeze(&mut self) {
        let mut met = Vec::new();
        self.stage.freeze(self.now, &mut met);
        self.warn_of_limits(met);
    }

    fn warn_of_limits(&mut self, met: Vec<(usize, LimitMet)>) {
        for (body, limit) in met {
            let part = self.stage.part(body, limit.part);
            self.journal.warn(self.stepper.here(), limit.block, Some(part), || Fault::MetLimit {
                part: self.stage.name(part),
                axis: limit.axis.name().to_owned(),
                degrees: number_words(limit.degrees),
            });
        }
    }

    fn end(&mut self, outcome: Outcome) {
        self.stop_all();
        self.stage.is_over = true;
        self.stage.sounds.music.stop();
        self.outcome = Some(outcome);
    }

    /// How many scripts and branches are under way.
    pub fn scripts(&self) -> usize {
        self.scripts.count()
    }

    /// The blocks that scripts are waiting in: commands, and the calls that led to them.
    pub fn activities(&self) -> impl Iterator<Item = Activity> {
        self.scripts.activities(&self.code, self.now, self.next_block().is_some())
    }

    fn note(&mut self, block: BlockId, about: Option<PartRef>, event: Event) {
        self.journal.note(Entry::new(self.stepper.here(), block, about, event));
    }

    fn spend(&mut self, work: usize) {
        self.fuel -= work as i64;
    }
}
