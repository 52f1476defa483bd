//! Watches a lesson's solution run, and offers checks of what it does.

use std::collections::{BTreeMap, BTreeSet};

use runaway_model::Library;
use runaway_program::{Block, Program, Statement};
use runaway_words::{list, tr};
use serde_json::Value as Json;

use crate::check::{Check, Kind};
use crate::file::{Lesson, MOST};
use crate::judging::{SCENERY, is_well_written, looks_of, variables};
use crate::phrases::tokens;
use crate::tally::live_blocks;
use crate::watching::{Wanted, Watched, Watcher};
use crate::words::word;

/// Of the characters, variables, lines and commands, only the first so many are offered.
const FEW: usize = 6;
/// The shares of the run at which a character's way is compared.
const WAYPOINTS: [f64; 5] = [0.15, 0.3, 0.5, 0.7, 0.85];
/// A character may face any way.
const ANY_DEGREES: f64 = 180.0;

pub struct Survey {
    lesson: Lesson,
    solution: Program,
    /// The sample before anything has run.
    first: Json,
    watcher: Watcher,
}

impl Survey {
    /// Of its last trial, which is the one that was recorded most lately. Fails with why the
    /// solution cannot run.
    pub fn new(lesson: &Lesson, library: &Library) -> Result<Self, String> {
        let trial = lesson.trials.last().cloned().unwrap_or_default();
        let solution = lesson.staged(&lesson.solution(), &trial);
        let guess = lesson.open.then_some(0);
        let wanted =
            Wanted { tally: true, variables: true, movers: true, guess, ..Wanted::default() };
        let watcher = Watcher::new(solution.clone(), (&trial, trial.seeds()[0]), wanted, library)?;
        Ok(Self { lesson: lesson.clone(), solution, first: watcher.sample_now(), watcher })
    }

    /// Does a small piece, and gives the checks once there are no more, or else why the run failed.
    pub fn work(&mut self) -> Option<Result<Vec<Check>, String>> {
        if !self.watcher.work() {
            return None;
        }
        let run = &self.watcher.watched;
        let mut checks = Vec::new();
        if self.lesson.open {
            checks.extend(amounts(run));
        } else {
            checks.extend(poses(run));
            checks.extend(self.looks(run));
            checks.extend(words(run));
            checks.extend(values(run));
        }
        checks.extend(self.ideas(run));
        Some(run.trouble.clone().map_or(Ok(checks), Err))
    }

    fn looks(&self, run: &Watched) -> Vec<Check> {
        let parts = self.first["parts"].as_object().into_iter().flatten();
        let changed =
            parts.filter(|(name, part)| looks_of(part) != looks_of(&run.last["parts"][name]));
        let parts: Vec<_> = changed.map(|(name, _)| name.clone()).take(FEW).collect();
        let mut checks = Vec::new();
        if !parts.is_empty() {
            let hint = tr!("check-looks-hint", parts = list(&parts));
            checks.push(Check { parts, ..plain(Kind::Looks, hint) });
        }
        if SCENERY.iter().any(|&key| self.first["scene"][key] != run.last["scene"][key]) {
            checks.push(plain(Kind::Looks, tr!("check-scenery-hint")));
        }
        checks
    }

    /// Which kinds of block ran, and how the program is written.
    fn ideas(&self, run: &Watched) -> Vec<Check> {
        let blocks = live_blocks(&self.solution);
        let runs = |block: &Block| run.tally.of_block(block.id).map_or(0, |count| count.total);
        let most = |is_kind: fn(&Statement) -> bool| {
            let of_kind = blocks.iter().filter(|block| is_kind(block.statement()));
            of_kind.map(|block| runs(block)).max().unwrap_or(0)
        };
        let is_fixed = !self.lesson.open;
        let mut checks = Vec::new();
        if most(Statement::is_loop) > 1 {
            let check = ran("loop", tr!("check-loop"), tr!("check-loop-hint"));
            checks.push(Check { least: Some(2.0), needed: is_fixed, ..check });
        }
        let calls = most(|statement| matches!(statement, Statement::Def { .. })).min(2);
        if calls > 0 {
            let title = tr!("check-function", count = calls);
            let check = ran("function", title, tr!("check-function-hint", count = calls));
            checks.push(Check { least: Some(calls as f64), needed: is_fixed, ..check });
        }
        let mut seen = BTreeSet::new();
        let others = blocks.iter().filter(|block| {
            let statement = block.statement();
            let is_offered = statement.is_loop() || matches!(statement, Statement::Def { .. });
            !is_offered && runs(block) > 0 && seen.insert(word(statement))
        });
        for block in others.map(|block| word(block.statement())).take(2 * FEW) {
            checks.push(ran(block, String::new(), tr!("check-ran-hint", block = block)));
        }
        let starter = self.lesson.starter();
        if is_fixed && !blocks.is_empty() {
            let hint = tr!("check-size-hint", count = blocks.len());
            let title = tr!("check-size-most", count = blocks.len());
            checks.push(Check {
                title,
                most: Some(blocks.len() as f64),
                ..plain(Kind::Size, hint)
            });
        }
        let keeps = |only| Check { only, ..plain(Kind::Keeps, tr!("check-keeps-hint")) };
        let holds = |check: &Check| is_well_written(check, &self.solution, &starter);
        if !live_blocks(&starter).is_empty() {
            checks.extend([keeps(true), keeps(false)].into_iter().find(holds));
        }
        if self.lesson.trials.iter().map(|trial| trial.seeds().len()).sum::<usize>() > 1 {
            checks.push(plain(Kind::Varies, tr!("check-varies-hint")));
        }
        checks
    }
}

fn plain(kind: Kind, hint: String) -> Check {
    Check { kind, hint, ..Check::default() }
}

fn ran(block: &str, title: String, hint: String) -> Check {
    Check { title, blocks: vec![block.to_owned()], ..plain(Kind::Ran, hint) }
}

fn poses(run: &Watched) -> Vec<Check> {
    let mut bodies: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (&(body, part), name) in &run.moved {
        bodies.entry((body, part > 0)).or_default().push(name.clone());
    }
    let at: Vec<_> = WAYPOINTS
        .iter()
        .map(|share| (share * run.end().seconds() * 100.0).round() / 100.0)
        .collect();
    let mut checks = Vec::new();
    for ((_, are_joints), mut parts) in bodies.into_iter().take(FEW) {
        parts.truncate(MOST);
        let name = parts[0].split('.').next().unwrap_or_default().to_owned();
        let (ends, visits) = (Check { parts, ..Check::default() }, Kind::Visits);
        if are_joints {
            let title = tr!("check-pose", name = name);
            checks.push(Check { title, hint: tr!("check-pose-hint", name = name), ..ends.clone() });
            let title = tr!("check-poses", name = name);
            let hint = tr!("check-poses-hint", name = name);
            checks.push(Check { kind: visits, title, hint, at: at.clone(), ..ends });
        } else {
            let hint = tr!("check-ends-hint", name = name);
            checks.push(Check { hint, ..ends.clone() });
            let hint = tr!("check-visits-hint", name = name);
            let degrees = Some(ANY_DEGREES);
            checks.push(Check { kind: visits, hint, at: at.clone(), degrees, ..ends });
        }
    }
    checks
}

fn words(run: &Watched) -> Vec<Check> {
    let mut seen = BTreeSet::new();
    let lines = run.lines.iter().map(|line| line.text.trim()).filter(|text| seen.insert(*text));
    let says = |text: &str| Check {
        title: tr!("check-says-words", words = text),
        words: vec![text.to_owned()],
        ..plain(Kind::Says, tr!("check-says-words-hint", words = text))
    };
    let has_words = |text: &&str| !tokens(text).is_empty();
    let mut checks: Vec<_> = lines.filter(has_words).take(FEW).map(says).collect();
    if !run.lines.is_empty() {
        let title = tr!("check-says-all");
        checks.insert(0, Check { title, only: true, ..plain(Kind::Says, tr!("check-says-hint")) });
    }
    checks
}

fn values(run: &Watched) -> Vec<Check> {
    let check = |name: String| Check {
        title: tr!("check-variable-named", name = name),
        hint: tr!("check-variable-hint", name = name),
        name: Some(name),
        ..plain(Kind::Variable, String::new())
    };
    variables(&run.last).into_keys().take(FEW).map(|name| check(name.to_string())).collect()
}

/// For an open brief, which asks for as much as the example has of each thing, up to a few.
fn amounts(run: &Watched) -> Vec<Check> {
    const ENOUGH: usize = 3;
    const ENOUGH_SECONDS: usize = 10;
    let mut checks = Vec::new();
    let mut offer = |count: usize, keys: [&str; 2], check: Check| {
        let [title, hint] = keys.map(|key| tr!(key, count = count));
        checks.extend((count > 0).then_some(Check { title, hint, ..check }));
    };
    let of = |kind| plain(kind, String::new());
    let movers = run.moved.keys().map(|(body, _)| body).collect::<BTreeSet<_>>().len().min(ENOUGH);
    let keys = ["check-movers", "check-movers-hint"];
    offer(movers, keys, Check { different: Some(movers), ..of(Kind::Moves) });
    let lines = run.lines.iter().map(|it| &it.text).collect::<BTreeSet<_>>().len().min(ENOUGH);
    let keys = ["check-lines", "check-lines-hint"];
    offer(lines, keys, Check { least: Some(lines as f64), ..of(Kind::Says) });
    let seconds = (run.end().seconds() as usize).min(ENOUGH_SECONDS);
    let keys = ["check-seconds", "check-seconds-hint"];
    offer(seconds, keys, Check { least: Some(seconds as f64), ..of(Kind::Lasts) });
    if run.values.values().any(|values| values.len() > 1) {
        let (title, hint) = (tr!("check-changes"), tr!("check-changes-hint"));
        checks.push(Check { title, changes: Some(1), ..plain(Kind::Variable, hint) });
    }
    checks
}
