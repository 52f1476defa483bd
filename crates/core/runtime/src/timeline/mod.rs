//! A run that can be wound backwards and forwards.
//!
//! Only the inputs and some snapshots are kept. Any other moment is found by playing on from the
//! snapshot before it.

mod chart;
mod snapshots;
mod take;

use std::sync::Arc;

pub use chart::Chart;
pub use take::Take;

use self::snapshots::Snapshots;
use crate::{Code, Input, Keep, Moment, Outcome, Reached, Run, Settings, Stops, Time};

/// How far past the moment on show a run is worked out, so that its end and its coming bars are
/// known.
const LOOK_AHEAD_SECONDS: f64 = 900.0;
/// What an interactive program will do is only a guess until it is played.
const INTERACTIVE_LOOK_AHEAD_SECONDS: f64 = 10.0;
const LOOK_AHEAD_WORK: u64 = 30_000_000;

/// What the player did, in the order of their times.
pub(crate) type Inputs = Arc<Vec<(Time, Input)>>;

#[derive(Debug)]
pub struct Timeline {
    seed: u64,
    /// At the moment on show.
    run: Run,
    /// At the furthest moment that has been worked out, unless `run` is there itself.
    furthest: Option<Run>,
    /// The time and the work at which looking ahead ends.
    horizon: (Time, u64),
    inputs: Inputs,
    past: Past,
}

/// What is gathered from whichever run first gets somewhere.
#[derive(Debug)]
struct Past {
    snapshots: Snapshots,
    chart: Chart,
}

impl Past {
    fn play(&mut self, run: &mut Run, goal: Moment, stops: &Stops, work: u32) -> Reached {
        let last = run.work() + u64::from(work);
        loop {
            let share = last.saturating_sub(run.work()).clamp(1, Snapshots::LEAST_SPACING);
            let reached = run.advance_to(goal, stops, share as u32);
            self.chart.gather(run.take_bars());
            self.snapshots.offer(run);
            if reached != Reached::Partway || run.work() >= last {
                return reached;
            }
        }
    }
}

impl Timeline {
    /// At the start. `code` should be [traced](crate::trace).
    pub fn new(code: Arc<Code>, seed: u64) -> Self {
        let run = Run::new(code, Settings { seed, keep: Keep::Story, attended: true });
        let past = Past { snapshots: Snapshots::new(&run), chart: Chart::default() };
        let mut timeline = Self {
            seed,
            run,
            furthest: None,
            horizon: (Time::ZERO, 0),
            inputs: Arc::default(),
            past,
        };
        timeline.widen_horizon();
        timeline
    }

    /// At the start, with the take's inputs to come.
    pub fn of_take(code: Arc<Code>, take: Take) -> Self {
        let mut timeline = Self::new(code, take.seed);
        timeline.inputs = Arc::new(take.inputs);
        timeline.run.set_inputs(timeline.inputs.clone());
        timeline
    }

    pub fn take(&self) -> Take {
        Take { seed: self.seed, inputs: self.inputs.to_vec() }
    }

    /// At the start of a changed program, with the same seed and inputs. What had been worked out
    /// is kept, up to the last snapshot before anything that has changed first ran.
    pub fn with_code(self, code: Arc<Code>) -> Self {
        let before = &self.run.code().stage;
        let after = &code.stage;
        let carried = self.inputs.iter().filter_map(|(time, input)| {
            let moved = |part| after.counterpart(before, part);
            let input = match *input {
                Input::Click(part) => Input::Click(moved(part)?),
                Input::ClickCopy(part, number) => Input::ClickCopy(moved(part)?, number),
                _ => input.clone(),
            };
            Some((*time, input))
        });
        let inputs = carried.collect();
        let mut changed = Self::of_take(code, Take { seed: self.seed, inputs });
        if changed.inputs == self.inputs
            && let Some(last) = changed.past.snapshots.inherit(self.past.snapshots)
        {
            changed.past.chart = self.past.chart;
            changed.past.chart.forget_after(last);
            changed.furthest.insert(last.clone()).set_inputs(changed.inputs.clone());
        }
        changed
    }

    /// A run of `code` at its start, with the same seed and inputs. `code` is this program,
    /// traced or not.
    pub fn replay(&self, code: Arc<Code>) -> Run {
        let mut run =
            Run::new(code, Settings { seed: self.seed, attended: true, ..Settings::default() });
        run.set_inputs(self.inputs.clone());
        run
    }

    /// At the moment on show.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// At the furthest moment that has been worked out.
    pub fn furthest(&self) -> &Run {
        self.furthest.as_ref().unwrap_or(&self.run)
    }

    /// How far the run has been worked out.
    pub fn known(&self) -> Time {
        self.furthest().now()
    }

    /// When and how the run ends, if it has been worked out that far.
    pub fn ending(&self) -> Option<(Time, &Outcome)> {
        Some((self.known(), self.furthest().outcome()?))
    }

    pub fn inputs(&self) -> &[(Time, Input)] {
        &self.inputs
    }

    /// The bars that have ended, in all that has been worked out.
    pub fn chart(&self) -> &Chart {
        &self.past.chart
    }

    /// The bars that are still under way where the run has been worked out to.
    pub fn open_bars(&self) -> impl Iterator<Item = crate::Bar> {
        self.furthest().open_bars()
    }

    /// Every bar from `from` to `to` on its own, found by playing that part again, unless that is
    /// more than `work`.
    pub fn close_up(&self, from: Time, to: Time, work: u32) -> Option<Chart> {
        let mut run = self.copy_before(Moment { time: from, step: 0 });
        let mut chart = Chart::default();
        if !run.advance(to.min(self.known()), work) {
            return None;
        }
        let mut bars: Vec<_> = run.take_bars().map(|(_, bar)| bar).collect();
        bars.extend(run.open_bars());
        chart.gather((0..).zip(bars));
        Some(chart)
    }

    /// About how much memory the history takes.
    pub fn bytes(&self) -> usize {
        self.past.snapshots.bytes() + self.past.chart.bytes() + size_of_val(&self.inputs[..])
    }

    /// A run of the caller's own, as near before `moment` as can be had without playing.
    pub fn copy_before(&self, moment: Moment) -> Run {
        self.nearer_start(moment).unwrap_or_else(|| self.run.clone())
    }

    /// A run that is a better start for getting to `goal` than the one on show.
    fn nearer_start(&self, goal: Moment) -> Option<Run> {
        let furthest = self.furthest.as_ref().filter(|furthest| furthest.moment() <= goal);
        let nearest = furthest.unwrap_or_else(|| self.past.snapshots.before(goal));
        (!(nearest.moment()..=goal).contains(&self.run.moment())).then(|| {
            let mut run = nearest.clone();
            run.set_inputs(self.inputs.clone());
            run
        })
    }

    /// Goes to `goal`, or to the end if that comes first. Returns false if `work` was not enough:
    /// ask again to go on.
    pub fn seek(&mut self, goal: Moment, work: u32) -> bool {
        if let Some(start) = self.nearer_start(goal) {
            let left = std::mem::replace(&mut self.run, start);
            self.furthest.get_or_insert(left);
        }
        let has_arrived = self.play(goal, &Stops::Nowhere, work) == Reached::Goal;
        self.widen_horizon();
        has_arrived
    }

    /// Goes back to before anything has run.
    pub fn rewind(&mut self) {
        let mut start = self.past.snapshots.first().clone();
        start.set_inputs(self.inputs.clone());
        let left = std::mem::replace(&mut self.run, start);
        self.furthest.get_or_insert(left);
    }

    /// Plays on from the moment on show, with the inputs that were recorded.
    pub fn play(&mut self, goal: Moment, stops: &Stops, work: u32) -> Reached {
        let reached = self.past.play(&mut self.run, goal, stops, work);
        self.furthest.take_if(|furthest| furthest.moment() < self.run.moment());
        reached
    }

    fn widen_horizon(&mut self) {
        let seconds = if self.run.code().is_interactive() {
            INTERACTIVE_LOOK_AHEAD_SECONDS
        } else {
            LOOK_AHEAD_SECONDS
        };
        self.horizon =
            (self.run.now() + Time::from_seconds(seconds), self.run.work() + LOOK_AHEAD_WORK);
    }

    /// Works out more of what is to come. Returns whether there is still more that is worth
    /// knowing.
    pub fn look_ahead(&mut self, work: u32) -> bool {
        let (time, most_work) = self.horizon;
        let has_more = |run: &Run| {
            run.outcome().is_none() && run.moment() < Moment::after(time) && run.work() < most_work
        };
        if !has_more(self.furthest()) {
            return false;
        }
        let furthest = self.furthest.get_or_insert_with(|| self.run.clone());
        self.past.play(furthest, Moment::after(time), &Stops::Nowhere, work);
        has_more(furthest)
    }

    /// Forgets all that was to follow the moment on show, so that new input can start a new future.
    pub fn forget_future(&mut self) {
        let now = self.run.now();
        self.edit_inputs(|inputs| {
            inputs.truncate(inputs.partition_point(|&(time, _)| time <= now));
        });
    }

    /// Has `input` happen at `time`, or just after the moment on show if that is later. Returns
    /// when it will.
    pub fn input(&mut self, time: Time, input: Input) -> Time {
        let time = time.max(self.run.now() + Time::UNIT);
        self.edit_inputs(|inputs| {
            inputs.insert(inputs.partition_point(|&(other, _)| other <= time), (time, input));
        });
        time
    }

    fn edit_inputs(&mut self, edit: impl FnOnce(&mut Vec<(Time, Input)>)) {
        self.furthest = None;
        self.horizon = (Time::ZERO, 0);
        self.past.snapshots.forget_after(&self.run);
        self.past.chart.forget_after(&self.run);
        // With no other holder, the list is changed where it lies.
        self.run.set_inputs(Arc::default());
        edit(Arc::make_mut(&mut self.inputs));
        self.run.set_inputs(self.inputs.clone());
    }
}
