//! Runs a program in each of a lesson's trials, beside the solution, and gathers the verdicts.

use std::collections::{BTreeSet, VecDeque};
use std::hash::{DefaultHasher, Hash as _, Hasher as _};

use runaway_model::{Library, Name};
use runaway_program::{Program, models_used};
use runaway_words::tr;

use crate::check::{Check, Kind};
use crate::file::{Lesson, parse};
use crate::judging::{Judge, Verdict, is_well_written};
use crate::report::{Miss, Report, Showing};
use crate::tally::without;
use crate::trial::added;
use crate::watching::{Wanted, Watched, Watcher};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Goal,
    Own,
    /// The student's, less the blocks that this check says are needed.
    Without(usize),
}

#[derive(Clone, Copy)]
struct Job {
    trial: usize,
    seed: u64,
    role: Role,
}

/// The marking of one program, part of the way through.
pub struct Marking {
    lesson: Lesson,
    program: Program,
    jobs: VecDeque<Job>,
    watcher: Option<(Job, Watcher)>,
    /// The solution's run, in the trial that is under way.
    goal: Watched,
    /// In that trial, which checks of the result the student's run has met, and how it ended.
    own: (Vec<bool>, u64),
    /// For each check, the ends that the runs have come to.
    endings: Vec<BTreeSet<u64>>,
    /// For each check, the end of its first run.
    first_ends: Vec<Option<Showing>>,
    /// The checks whose blocks have not yet been shown to be needed.
    unproved: BTreeSet<usize>,
    report: Report,
}

impl Marking {
    #[inline(never)]
    pub fn new(lesson: Lesson, program: Program) -> Self {
        let checks = &lesson.checks;
        let has_results = checks.iter().any(|check| check.kind.is_of_result());
        let unproved: BTreeSet<_> =
            (0..checks.len()).filter(|&index| has_results && checks[index].needed).collect();
        let has_goal = lesson.format < 2 || !checks.iter().all(Check::stands_alone);
        let mut jobs = VecDeque::new();
        for (trial, own) in lesson.trials.iter().enumerate() {
            for seed in own.seeds() {
                let roles = has_goal.then_some(Role::Goal).into_iter().chain([Role::Own]);
                let roles = roles.chain(unproved.iter().copied().map(Role::Without));
                jobs.extend(roles.map(|role| Job { trial, seed, role }));
            }
        }
        let starter = lesson.starter();
        let is_missed = |check: &&Check| !is_well_written(check, &program, &starter);
        let miss = |check: &Check| Miss { hint: check.hint.clone(), showing: None };
        let misses = checks.iter().map(|check| Some(check).filter(is_missed).map(miss)).collect();
        let mut marking = Self {
            endings: vec![BTreeSet::new(); checks.len()],
            first_ends: vec![None; checks.len()],
            report: Report { misses, ..Report::default() },
            watcher: None,
            goal: Watched::default(),
            own: Default::default(),
            lesson,
            program,
            jobs,
            unproved,
        };
        if let Some(hint) = marking.what_is_missing(&starter) {
            marking.give_up(Miss { hint, showing: None });
        }
        marking
    }

    fn what_is_missing(&self, starter: &Program) -> Option<String> {
        let Self { lesson, program, .. } = self;
        let is_gone = |name: &&Name| program.blocks.iter().all(|own| added(own) != Some(*name));
        match starter.blocks.iter().filter_map(added).find(is_gone).filter(|_| !lesson.open) {
            Some(name) => Some(tr!("lesson-no-character", name = name)),
            None => lesson.trials.iter().find_map(|trial| trial.missing_variable(program)),
        }
    }

    /// Does a small piece, and gives the report once there are no more. The lesson's models and the
    /// program's must have been loaded.
    #[inline(never)]
    pub fn work(&mut self, library: &Library) -> Option<Report> {
        if let Some((job, watcher)) = self.watcher.take_if(|(_, watcher)| watcher.work()) {
            self.conclude(job, watcher);
        } else if self.watcher.is_none() {
            let Some(job) = self.jobs.pop_front() else { return Some(self.finish()) };
            self.begin(job, library);
        }
        None
    }

    fn begin(&mut self, job: Job, library: &Library) {
        let lesson = &self.lesson;
        let mut wanted = Wanted::by(&lesson.checks, lesson.format);
        wanted.tally &= job.role == Role::Own;
        wanted.guess = lesson.open.then_some(job.trial);
        let trial = &lesson.trials[job.trial];
        let staged = match job.role {
            Role::Goal => lesson.staged(&lesson.solution(), trial),
            Role::Own => lesson.staged(&self.program, trial),
            Role::Without(check) if self.unproved.contains(&check) => {
                lesson.staged(&without(&lesson.checks[check], &self.program), trial)
            }
            Role::Without(_) => return,
        };
        match (Watcher::new(staged, (trial, job.seed), wanted, library), job.role) {
            (Ok(watcher), _) => self.watcher = Some((job, watcher)),
            (Err(reason), Role::Goal) => self.give_up(self.flaw(&reason)),
            (Err(hint), Role::Own) => self.give_up(Miss { hint, showing: None }),
            (Err(_), Role::Without(check)) => _ = self.unproved.remove(&check),
        }
    }

    fn conclude(&mut self, job: Job, Watcher { take, watched, .. }: Watcher) {
        let Self { lesson, program, goal, .. } = &*self;
        let judge = |check: &Check| {
            let judge = Judge { check, format: lesson.format, program, own: &watched, goal };
            if check.is_made_in(job.trial) { judge.verdict() } else { Ok(()) }
        };
        match job.role {
            Role::Goal => match &watched.trouble {
                Some(reason) => self.give_up(self.flaw(reason)),
                None => self.goal = watched,
            },
            Role::Without(check) => {
                let (met, own_ending) = &self.own;
                let results = lesson.checks.iter().filter(|it| it.kind.is_of_result());
                let is_worse = results.zip(met).any(|(it, &was_met)| was_met && judge(it).is_err());
                // A result that is wrong anyway can only show that they made some difference.
                let is_other = met.contains(&false) && ending(&watched) != *own_ending;
                if watched.trouble.is_some() || is_worse || is_other {
                    self.unproved.remove(&check);
                }
            }
            Role::Own => {
                let verdicts: Vec<_> = lesson.checks.iter().map(judge).collect();
                let results =
                    lesson.checks.iter().zip(&verdicts).filter(|(it, _)| it.kind.is_of_result());
                self.own =
                    (results.map(|(_, verdict)| verdict.is_ok()).collect(), ending(&watched));
                let end = Showing { trial: job.trial, take, time: watched.end() };
                self.note(verdicts, &watched, end);
            }
        }
    }

    /// What one of the student's runs came to.
    fn note(&mut self, verdicts: Vec<Verdict>, watched: &Watched, end: Showing) {
        let when = &self.lesson.trials[end.trial].when;
        let miss = |hint: &str, time| Miss {
            hint: format!("{when} {hint}").trim().to_owned(),
            showing: Some(Showing { time, ..end.clone() }),
        };
        for (index, (check, verdict)) in self.lesson.checks.iter().zip(verdicts).enumerate() {
            if check.is_made_in(end.trial) {
                self.endings[index].insert(self.own.1);
                self.first_ends[index].get_or_insert_with(|| end.clone());
            }
            if let Err(time) = verdict {
                let own = || miss(&check.hint, time.unwrap_or(end.time));
                self.report.misses[index].get_or_insert_with(own);
            }
        }
        match watched.trouble.as_deref().map(|reason| miss(reason, end.time)) {
            // The other trials would take as long, and say the same.
            Some(trouble) if watched.is_too_busy => self.give_up(trouble),
            trouble => self.report.trouble = self.report.trouble.take().or(trouble),
        }
    }

    /// For when the solution cannot be run. Whoever is marking the solution itself knows whose it
    /// is.
    fn flaw(&self, reason: &str) -> Miss {
        let is_own = self.program == self.lesson.solution();
        let hint = if is_own { reason.to_owned() } else { tr!("lesson-flawed", reason = reason) };
        Miss { hint, showing: None }
    }

    /// No check that needs a run can be said to hold.
    fn give_up(&mut self, trouble: Miss) {
        self.jobs.clear();
        self.unproved.clear();
        for miss in &mut self.report.misses {
            miss.get_or_insert_with(|| trouble.clone());
        }
        self.report.trouble.get_or_insert(trouble);
    }

    fn finish(&mut self) -> Report {
        let mut report = std::mem::take(&mut self.report);
        let checks = &self.lesson.checks;
        let mut all = checks.iter().zip(&report.misses);
        let is_right = all.all(|(check, miss)| !check.kind.is_of_result() || miss.is_none());
        for (index, (check, miss)) in checks.iter().zip(&mut report.misses).enumerate() {
            let is_same = check.kind == Kind::Varies
                && self.endings[index].len() < check.different.unwrap_or(2);
            if miss.is_none() && (is_same || self.unproved.contains(&index)) {
                // With no moment, it is told of only after what is wrong with the result.
                let showing = self.first_ends[index].take().filter(|_| is_right);
                *miss = Some(Miss { hint: check.hint.clone(), showing });
            }
            report.points += if miss.is_none() { check.points() } else { 0 };
        }
        report.is_passed = report.trouble.is_none()
            && match self.lesson.pass {
                Some(pass) => report.points >= pass,
                None => report.misses.iter().all(Option::is_none),
            };
        report
    }
}

/// The same for two runs that end alike and say the same, however long they take.
fn ending(watched: &Watched) -> u64 {
    let mut hasher = DefaultHasher::new();
    for key in ["parts", "variables"] {
        watched.last[key].to_string().hash(&mut hasher);
    }
    watched.lines.iter().for_each(|line| line.text.hash(&mut hasher));
    hasher.finish()
}

impl Lesson {
    /// Those of its starter, its solution and its trials.
    pub fn models(&self) -> BTreeSet<Name> {
        let scenes = self.trials.iter().map(|trial| &trial.scene);
        let programs = [&self.starter, &self.solution].into_iter().chain(scenes);
        programs.flat_map(|lines| models_used(&parse(lines))).collect()
    }

    /// All of a [`Marking`] at once.
    pub fn mark(&self, program: &Program, library: &Library) -> Report {
        let mut marking = Marking::new(self.clone(), program.clone());
        loop {
            if let Some(report) = marking.work(library) {
                return report;
            }
        }
    }

    /// Why the lesson cannot be set, if its own solution does not pass it.
    pub fn flaw(&self, library: &Library) -> Option<String> {
        let report = self.mark(&self.solution(), library);
        (!report.is_passed).then(|| tr!("lesson-flawed", reason = report.hint()))
    }
}
