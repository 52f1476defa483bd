//! Plays a program a little at a time, and keeps what the checks need to know of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::DVec3;
use glass_case::{Angles, Axis};
use runaway_model::{Library, Name};
use runaway_program::{KnownPart, Program};
use runaway_runtime::{
    Input, Moment, Outcome, PartRef, Reached, Run, Settings, Stage, Stops, Take, Time, Tracing,
    compile, trace,
};
use runaway_words::tr;
use serde_json::Value as Json;

use crate::check::{Check, Kind};
use crate::tally::Tally;
use crate::trial::Trial;

/// The instructions in one piece of work.
const PIECE: u64 = 5_000;
/// Of all tracks together.
const MOST_POSES: usize = 1_000_000;
/// Only the first so many are watched, and only so many of each one's values.
const MOST_VARIABLES: usize = 40;
const MOST_VALUES: usize = 1_000;
/// Only the first so many are watched for any movement at all, and only every few ticks.
const MOST_MOVERS: usize = 60;
const GLANCE: Time = Time(6 * Time::TICK.0);
/// A trial's own answer comes after a second, and may be followed by others that do not suit.
const PATIENCE: Time = Time(180 * Time::TICK.0);
/// Of the lists and texts in the variables at the end, in all.
const MOST_ITEMS: usize = 20_000;
/// Of a longer output, the middle is left out. A line is cut after so many letters.
const MOST_LINES: usize = 1_000;
const MOST_LETTERS: usize = 500;

/// What is to be kept of a run.
#[derive(Clone, Default)]
pub struct Wanted {
    pub parts: BTreeSet<String>,
    pub tally: bool,
    pub variables: bool,
    pub movers: bool,
    /// It is for a lesson of format 1, which gives up on a busy program sooner.
    pub is_brief: bool,
    /// The questions are the student's own, so a trial cannot know their answers. One that is left
    /// waiting is given this choice, or this number.
    pub guess: Option<usize>,
}

impl Wanted {
    pub fn by(checks: &[Check], format: usize) -> Self {
        let has = |kind| checks.iter().any(|check| check.kind == kind);
        Self {
            parts: checks.iter().flat_map(|check| &check.parts).cloned().collect(),
            tally: has(Kind::Ran),
            variables: has(Kind::Variable),
            movers: has(Kind::Moves),
            is_brief: format < 2,
            guess: None,
        }
    }

    /// The most work, and the most samples.
    fn limits(&self) -> (u64, usize) {
        let (work, samples) = if self.is_brief { (3_000_000, 10_000) } else { (8_000_000, 30_000) };
        (work, samples.min(MOST_POSES / self.parts.len().max(1)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    /// Zero for all but a whole body, since a part is judged by its own joint.
    pub place: DVec3,
    pub angles: Angles,
}

impl Pose {
    fn of(part: PartRef, stage: &Stage, time: Time) -> Self {
        let place = if part.part() == 0 { stage.position_at(part, time) } else { DVec3::ZERO };
        let angles = Angles(Axis::ALL.map(|axis| stage.body(part).angle(part.part(), axis, time)));
        Self { place, angles }
    }
}

/// Something that was said, thought, asked or printed.
pub struct Line {
    pub time: Time,
    pub text: Arc<str>,
    /// A place among the stage's bodies. `None` if no character said it.
    pub speaker: Option<usize>,
}

pub struct Track {
    pub part: PartRef,
    /// Its name in a sample.
    pub full_name: String,
    /// One for each of the run's times.
    pub poses: Vec<Pose>,
}

#[derive(Default)]
pub struct Watched {
    /// Each tick, and whenever anything happened. There is at least one.
    pub times: Vec<Time>,
    pub tracks: BTreeMap<String, Track>,
    pub lines: Vec<Line>,
    /// Each value that each variable took, in brief.
    pub values: BTreeMap<Name, Vec<(Time, String)>>,
    /// With the dotted name of each.
    pub moved: BTreeMap<(usize, usize), String>,
    pub tally: Tally,
    /// The sample at its end.
    pub last: Json,
    /// Why it was cut short, in words for the student.
    pub trouble: Option<String>,
    pub is_too_busy: bool,
}

impl Watched {
    pub fn end(&self) -> Time {
        self.times.last().copied().unwrap_or_default()
    }
}

pub struct Watcher {
    run: Run,
    pub take: Take,
    wanted: Wanted,
    end: Time,
    /// The instant that it is playing up to.
    next: Time,
    next_glance: Time,
    /// The parts that have not moved yet.
    still: Vec<(PartRef, Pose)>,
    lines_seen: usize,
    pub watched: Watched,
}

fn find(stage: &Stage, dotted: &str) -> Option<PartRef> {
    let path: Vec<_> = dotted.split('.').map(Name::new).collect();
    let body = stage.bodies().iter().position(|body| body.name == path[0])?;
    let whole = KnownPart::body(&stage.bodies()[body].model);
    Some(stage.part(body, path[1..].iter().try_fold(whole, |known, name| known.find(name))?.part))
}

/// A run that is about to begin, with its inputs to come. Fails with words for the student.
pub fn start(
    program: &Program,
    (trial, seed): (&Trial, u64),
    is_traced: bool,
    library: &Library,
) -> Result<(Run, Take), String> {
    let code = match is_traced {
        true => trace(program, library, &Tracing::default()),
        false => compile(program, library),
    };
    let code = code.map_err(|errors| tr!("lesson-mistake", reason = errors[0].to_string()))?;
    let mut run = Run::new(code, Settings { seed, ..Settings::default() });
    let take = trial.take(seed, run.stage());
    for (time, input) in &take.inputs {
        run.input(*time, input.clone());
    }
    Ok((run, take))
}

impl Watcher {
    /// Fails with words for the student.
    pub fn new(
        mut program: Program,
        (trial, seed): (&Trial, u64),
        wanted: Wanted,
        library: &Library,
    ) -> Result<Self, String> {
        let tally = if wanted.tally { Tally::of(&mut program) } else { Tally::default() };
        let (run, take) = start(&program, (trial, seed), wanted.tally, library)?;
        let stage = run.stage();
        let mut watched = Watched { tally, ..Watched::default() };
        for name in &wanted.parts {
            let part = find(stage, name).ok_or_else(|| tr!("lesson-no-part", part = name))?;
            let track = Track { part, full_name: stage.name(part), poses: Vec::new() };
            watched.tracks.insert(name.clone(), track);
        }
        let bodies = stage.bodies().iter().enumerate();
        let movers = bodies.take(if wanted.movers { MOST_MOVERS } else { 0 });
        let parts = movers.flat_map(|(index, body)| {
            (0..body.model.parts.len()).map(move |part| stage.part(index, part))
        });
        let still = parts.map(|part| (part, Pose::of(part, stage, Time::ZERO))).collect();
        let mut watcher = Self {
            run,
            take,
            wanted,
            end: trial.end(),
            next: Time::ZERO,
            next_glance: Time::ZERO,
            still,
            lines_seen: 0,
            watched,
        };
        watcher.sample();
        Ok(watcher)
    }

    pub fn sample_now(&self) -> Json {
        self.run.sample_within(MOST_ITEMS)
    }

    /// Does a small piece of the run, and returns whether all of it has now been watched.
    pub fn work(&mut self) -> bool {
        let (most_work, most_samples) = self.wanted.limits();
        let is_there = self.play_on();
        if is_there {
            self.sample();
        }
        let now = self.run.now();
        match self.run.outcome() {
            Some(Outcome::Failed(error)) if is_there => {
                self.watched.trouble = Some(tr!("lesson-failed", reason = error.to_string()));
            }
            Some(_) if is_there => {}
            _ if is_there && now >= self.end => {}
            _ if self.run.work() > most_work || self.watched.times.len() > most_samples => {
                self.sample();
                self.watched.trouble = Some(tr!("lesson-too-busy"));
                self.watched.is_too_busy = true;
            }
            _ => {
                if is_there {
                    self.guess_answer();
                    self.next = self.run.next_instant().min(now.next_tick()).min(self.end);
                }
                return false;
            }
        }
        self.glance();
        self.watched.last = self.sample_now();
        true
    }

    fn guess_answer(&mut self) {
        let now = self.run.now();
        let waiting = self.run.question().filter(|question| now >= question.since + PATIENCE);
        let Some((question, guess)) = waiting.zip(self.wanted.guess) else { return };
        let choice =
            guess.checked_rem(question.choices.len()).map(|it| question.choices[it].clone());
        let input = Input::Answer(choice.unwrap_or_else(|| (guess + 1).to_string().into()));
        let time = self.run.input(now, input.clone());
        let place = self.take.inputs.partition_point(|&(other, _)| other <= time);
        self.take.inputs.insert(place, (time, input));
    }

    /// Returns whether it has got to the next instant.
    fn play_on(&mut self) -> bool {
        let stops = if self.wanted.tally { Stops::Anywhere } else { Stops::Nowhere };
        let enough = self.run.work() + PIECE;
        while let Some(left @ 1..) = enough.checked_sub(self.run.work()) {
            match self.run.advance_to(Moment::after(self.next), &stops, left as u32) {
                Reached::Goal => return true,
                Reached::Partway => {}
                Reached::Stop => {
                    let Some(block) = self.run.next_block() else { continue };
                    self.watched.tally.note(block, self.run.now());
                }
            }
        }
        false
    }

    fn sample(&mut self) {
        let (stage, now) = (self.run.stage(), self.run.now());
        self.watched.times.push(now);
        for track in self.watched.tracks.values_mut() {
            track.poses.push(Pose::of(track.part, stage, now));
        }
        let watched = if self.wanted.variables { MOST_VARIABLES } else { 0 };
        for (name, value) in self.run.variables().take(watched) {
            let values = self.watched.values.entry(name).or_default();
            if values.len() < MOST_VALUES && values.last().is_none_or(|(_, last)| *last != value) {
                values.push((now, value));
            }
        }
        self.hear();
        if now >= self.next_glance {
            self.next_glance = now + GLANCE;
            self.glance();
        }
    }

    fn hear(&mut self) {
        let journal = self.run.journal();
        let lines = &mut self.watched.lines;
        let count = journal.output().len();
        let first = std::mem::replace(&mut self.lines_seen, count);
        let kept = (first..count).take(MOST_LINES.saturating_sub(lines.len() + 1));
        for index in kept.clone().chain((first + kept.len()..count).last()) {
            let text = &journal.output()[index];
            let cut = text.char_indices().nth(MOST_LETTERS).map(|(end, _)| text[..end].into());
            lines.truncate(MOST_LINES - 1);
            lines.push(Line {
                time: self.run.now(),
                text: cut.unwrap_or_else(|| text.clone()),
                speaker: journal.speakers()[index].map(PartRef::body),
            });
        }
    }

    fn glance(&mut self) {
        let (stage, now) = (self.run.stage(), self.run.now());
        self.still.retain(|&(part, pose)| {
            let is_still = !stage.exists(part) || Pose::of(part, stage, now) == pose;
            if !is_still {
                self.watched.moved.insert((part.body(), part.part()), stage.name(part));
            }
            is_still
        });
    }
}
