//! Compares what a program does with what the lesson's solution does.

use runaway_model::Library;
use runaway_program::{Program, Statement};
use runaway_runtime::{Input, Key, Run, Settings, Time, compile};
use runaway_words::tr;

use crate::Lesson;
use crate::file::{Check, Kind, Trial};
use crate::watching::{Pose, Watched, watch};

const USUAL_METRES: f64 = 0.15;
const USUAL_DEGREES: f64 = 12.0;
const PRESS_SECONDS: f64 = 0.1;

impl Lesson {
    /// The solution, about to run in the first trial. The starter's models must have been loaded.
    pub fn goal(&self, library: &Library) -> Option<Run> {
        self.start(&self.solution(), &self.trials[0], library).ok()
    }

    /// Why the lesson cannot be set, if its own solution does not pass it.
    pub fn flaw(&self, library: &Library) -> Option<String> {
        let solution = self.staged(&self.solution(), &Trial::default());
        self.mark(&solution, library).err().map(|reason| tr!("lesson-flawed", reason = reason))
    }

    /// Fails with a hint.
    pub fn mark(&self, program: &Program, library: &Library) -> Result<(), String> {
        let cast = |program: &Program| -> Vec<_> {
            let name = |statement: &Statement| {
                if let Statement::Add { name, .. } = statement { Some(name.clone()) } else { None }
            };
            program.blocks.iter().filter_map(|block| name(block.statement())).collect()
        };
        let present = cast(program);
        if let Some(name) = cast(&self.starter()).iter().find(|name| !present.contains(name)) {
            return Err(tr!("lesson-no-character", name = name));
        }
        let parts: Vec<_> = self.checks.iter().flat_map(|check| &check.parts).collect();
        for trial in &self.trials {
            let play = |program: &Program| watch(self.start(program, trial, library)?, &parts);
            let own = play(program)?;
            let goal =
                play(&self.solution()).map_err(|reason| tr!("lesson-flawed", reason = reason))?;
            if let Some(check) = self.checks.iter().find(|check| !check.holds(&own, &goal)) {
                return Err(format!("{} {}", trial.when, check.hint).trim().to_owned());
            }
        }
        Ok(())
    }

    fn start(&self, program: &Program, trial: &Trial, library: &Library) -> Result<Run, String> {
        let code = compile(&self.staged(program, trial), library);
        let mut run = Run::new(
            code.map_err(|errors| tr!("lesson-mistake", reason = errors[0].to_string()))?,
            Settings::default(),
        );
        for (seconds, key) in
            trial.press.iter().filter_map(|(seconds, key)| Some((*seconds, Key::named(key)?)))
        {
            run.input(Time::from_seconds(seconds), Input::Press(key));
            run.input(Time::from_seconds(seconds + PRESS_SECONDS), Input::Release(key));
        }
        Ok(run)
    }
}

impl Check {
    fn holds(&self, own: &Watched, goal: &Watched) -> bool {
        // Every track has a pose for each time.
        let is_like = |mine: usize, theirs: usize| {
            self.parts
                .iter()
                .all(|part| self.is_near(own.track(part)[mine], goal.track(part)[theirs]))
        };
        let mut samples = 0..own.times.len();
        let last = goal.times.len() - 1;
        match self.kind {
            Kind::Ends => is_like(own.times.len() - 1, last),
            Kind::Visits => self.at.iter().all(|&seconds| {
                let wanted = goal
                    .times
                    .partition_point(|time| *time < Time::from_seconds(seconds))
                    .min(last);
                samples.any(|sample| is_like(sample, wanted))
            }),
            Kind::Together => samples.skip(1).any(|sample| {
                self.parts.iter().all(|part| own.track(part)[sample] != own.track(part)[sample - 1])
            }),
            Kind::Says => match (&own.last_words, &goal.last_words) {
                (Some(mine), Some(theirs)) => {
                    numbers(theirs).next().is_none() || numbers(mine).eq(numbers(theirs))
                }
                (mine, theirs) => mine == theirs,
            },
        }
    }

    fn is_near(&self, mine: Pose, theirs: Pose) -> bool {
        let apart = |axis: usize| {
            ((mine.angles.0[axis] - theirs.angles.0[axis] + 180.0).rem_euclid(360.0) - 180.0).abs()
        };
        mine.place.distance(theirs.place) <= self.metres.unwrap_or(USUAL_METRES)
            && (0..3).all(|axis| apart(axis) <= self.degrees.unwrap_or(USUAL_DEGREES))
    }
}

fn numbers(words: &str) -> impl Iterator<Item = &str> {
    words.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty())
}
