//! Whether a check holds of one run, and if not, when that run left the goal.

use std::collections::{BTreeMap, BTreeSet};

use runaway_model::Name;
use runaway_program::Program;
use runaway_runtime::Time;
use serde_json::Value as Json;

use crate::check::{Check, Kind};
use crate::phrases::{end_of, has_same_digits, is_as_good, tokens};
use crate::tally::chosen;
use crate::watching::{Line, Pose, Watched};

const USUAL_METRES: f64 = 0.15;
const USUAL_DEGREES: f64 = 12.0;
/// Between the middles of two characters that have met.
const MEETING_METRES: f64 = 1.0;
/// How far sizes, fades and the length of a drawing may differ, as a share.
const LOOKS_SHARE: f64 = 0.02;
const NUMBER_SHARE: f64 = 1e-6;

/// A failure has the time at which it showed. With none, the run ended before it was right.
pub type Verdict = Result<(), Option<Time>>;

fn holds(is_true: bool) -> Verdict {
    if is_true { Ok(()) } else { Err(None) }
}

/// One check, of one run.
pub struct Judge<'a> {
    pub check: &'a Check,
    pub format: usize,
    pub program: &'a Program,
    pub own: &'a Watched,
    /// The solution's run. A check that stands alone never looks at it.
    pub goal: &'a Watched,
}

impl Judge<'_> {
    pub fn verdict(&self) -> Verdict {
        let Self { check, own, .. } = *self;
        match check.kind {
            Kind::Ends => {
                self.on_path(self.is_like(own.times.len() - 1, self.goal.times.len() - 1))
            }
            Kind::Visits => self.on_path(self.visits()),
            Kind::Together => holds(
                (1..own.times.len())
                    .any(|sample| self.tracks(own).all(|poses| poses[sample] != poses[sample - 1])),
            ),
            Kind::Says => self.says(),
            Kind::Variable => self.variable(),
            Kind::Looks => self.looks(),
            Kind::Reaches => self.reaches(),
            Kind::Avoids => {
                match self.distances().position(|it| it.iter().any(|&it| self.meets(it))) {
                    Some(sample) => Err(Some(own.times[sample])),
                    None => Ok(()),
                }
            }
            Kind::Moves => {
                let bodies: BTreeSet<_> = own.moved.keys().map(|(body, _)| body).collect();
                let are_enough = bodies.len() >= check.different.unwrap_or(1);
                holds(are_enough && check.allows(own.moved.len() as f64))
            }
            Kind::Lasts => match check.most.map(Time::from_seconds) {
                Some(most) if own.end() > most => Err(Some(most)),
                _ => holds(check.allows(own.end().seconds())),
            },
            Kind::Ran => own.tally.judge(check, self.program),
            // No one run shows these.
            Kind::Varies | Kind::Size | Kind::Keeps => Ok(()),
        }
    }

    fn tracks<'a>(&'a self, watched: &'a Watched) -> impl Iterator<Item = &'a [Pose]> {
        self.check.parts.iter().map(|part| &watched.tracks[part].poses[..])
    }

    fn is_like(&self, mine: usize, theirs: usize) -> bool {
        let is_near = |(mine, theirs): (Pose, Pose)| {
            let apart = |axis: usize| {
                let difference = mine.angles.0[axis] - theirs.angles.0[axis];
                ((difference + 180.0).rem_euclid(360.0) - 180.0).abs()
            };
            mine.place.distance(theirs.place) <= self.check.metres.unwrap_or(USUAL_METRES)
                && (0..3).all(|axis| apart(axis) <= self.check.degrees.unwrap_or(USUAL_DEGREES))
        };
        let both = self.tracks(self.own).zip(self.tracks(self.goal));
        both.map(|(own, goal)| (own[mine], goal[theirs])).all(is_near)
    }

    fn visits(&self) -> bool {
        let times = &self.goal.times;
        let mut samples = 0..self.own.times.len();
        self.check.at.iter().all(|&seconds| {
            let wanted = times.partition_point(|time| *time < Time::from_seconds(seconds));
            samples.any(|sample| self.is_like(sample, wanted.min(times.len() - 1)))
        })
    }

    /// A run that is wrong left the goal when it first stood as the solution does at no later point
    /// of its way. Its pace does not matter.
    fn on_path(&self, is_right: bool) -> Verdict {
        if is_right {
            return Ok(());
        }
        let mut reached = 0;
        let has_left = |&sample: &usize| {
            let mut ahead = reached..self.goal.times.len();
            let found = ahead.find(|&theirs| self.is_like(sample, theirs));
            reached = found.unwrap_or(reached);
            found.is_none()
        };
        Err((0..self.own.times.len()).find(has_left).map(|sample| self.own.times[sample]))
    }

    /// For each sample, from the first part to each of the others.
    fn distances(&self) -> impl DoubleEndedIterator<Item = Vec<f64>> {
        let tracks: Vec<_> = self.tracks(self.own).collect();
        (0..self.own.times.len()).map(move |sample| {
            let to = |other: &&[Pose]| tracks[0][sample].place.distance(other[sample].place);
            tracks[1..].iter().map(to).collect()
        })
    }

    fn meets(&self, metres: f64) -> bool {
        metres <= self.check.metres.unwrap_or(MEETING_METRES)
    }

    /// It must meet each of the others in turn.
    fn reaches(&self) -> Verdict {
        let mut distances = self.distances();
        let others = self.check.parts.len() - 1;
        let last = self.distances().next_back().unwrap_or_default();
        let has_met = (0..others).all(|other| distances.any(|it| self.meets(it[other])));
        holds(has_met && (!self.check.last || self.meets(last[others - 1])))
    }

    /// Those of the check's characters, if it names any.
    fn lines<'a>(&self, watched: &'a Watched) -> Vec<&'a Line> {
        let parts = if self.format < 2 { &[][..] } else { &self.check.parts };
        let speakers: Vec<_> =
            parts.iter().map(|it| Some(watched.tracks[it].part.body())).collect();
        let is_theirs = |line: &&Line| speakers.is_empty() || speakers.contains(&line.speaker);
        let mut lines: Vec<_> = watched.lines.iter().filter(is_theirs).collect();
        if self.check.last {
            lines.drain(..lines.len().saturating_sub(1));
        }
        lines
    }

    fn says(&self) -> Verdict {
        let check = self.check;
        let own = self.lines(self.own);
        if check.only {
            let goal = self.lines(self.goal);
            let is_wrong = |&(index, line): &(usize, &&Line)| {
                goal.get(index).is_none_or(|theirs| !is_as_good(&line.text, &theirs.text))
            };
            return match own.iter().enumerate().find(is_wrong) {
                Some((_, line)) => Err(Some(line.time)),
                None => holds(own.len() == goal.len()),
            };
        }
        if !check.stands_alone() {
            let is_right = if self.format < 2 { has_same_digits } else { is_as_good };
            return match (own.last(), self.lines(self.goal).last()) {
                (Some(mine), Some(theirs)) if is_right(&mine.text, &theirs.text) => Ok(()),
                (mine, theirs) if mine.is_none() && theirs.is_none() => Ok(()),
                (mine, _) => Err(mine.map(|line| line.time)),
            };
        }
        let said: Vec<_> = own.iter().map(|line| tokens(&line.text)).collect();
        let banned: Vec<_> = check.never.iter().map(|phrase| tokens(phrase)).collect();
        let is_banned = |said: &Vec<_>| banned.iter().any(|phrase| end_of(phrase, said).is_some());
        if let Some(index) = said.iter().position(is_banned) {
            return Err(Some(own[index].time));
        }
        let (mut line, mut used) = (0, 0);
        for phrase in check.words.iter().map(|phrase| tokens(phrase)) {
            let first_untried = if used > 0 { line + 1 } else { line };
            loop {
                let Some(rest) = said.get(line).map(|said| &said[used..]) else {
                    return Err(own.get(first_untried).map(|line| line.time));
                };
                match end_of(&phrase, rest) {
                    Some(end) => break used += end,
                    None => (line, used) = (line + 1, 0),
                }
            }
        }
        if let Some(extra) = check.most.and_then(|most| own.get(most as usize)) {
            return Err(Some(extra.time));
        }
        let speakers: BTreeSet<_> = own.iter().filter_map(|line| line.speaker).collect();
        // Saying one thing over and over is not saying several.
        let lines = said.iter().filter(|said| !said.is_empty()).collect::<BTreeSet<_>>().len();
        let are_enough = check.least.is_none_or(|least| lines as f64 >= least);
        holds(are_enough && speakers.len() >= check.different.unwrap_or(0))
    }

    fn variable(&self) -> Verdict {
        let check = self.check;
        let own = variables(&self.own.last);
        let Some(name) = check.name.as_deref().map(Name::new) else {
            return holds(own.iter().any(|(name, value)| self.suits(name, value)));
        };
        let Some(&value) = own.get(&name) else { return Err(None) };
        if check.stands_alone() {
            return holds(self.suits(&name, value));
        }
        let wanted = variables(&self.goal.last).get(&name).copied();
        if wanted.is_some_and(|wanted| is_near(value, wanted, NUMBER_SHARE)) {
            return Ok(());
        }
        let [own, goal] =
            [self.own, self.goal].map(|run| run.values.get(&name).map_or(&[][..], Vec::as_slice));
        let stray = own
            .iter()
            .zip(0..)
            .find(|((_, value), index)| goal.get(*index).is_none_or(|(_, theirs)| theirs != value));
        Err(stray.map(|((time, _), _)| *time))
    }

    fn suits(&self, name: &Name, value: &Json) -> bool {
        let check = self.check;
        let changes = self.own.values.get(name).map_or(0, |values| values.len() - 1);
        let amount = value.as_f64().or(value.as_array().map(|items| items.len() as f64));
        let has_bounds = check.least.is_some() || check.most.is_some();
        check.equals.as_ref().is_none_or(|wanted| is_near(value, wanted, NUMBER_SHARE))
            && (!has_bounds || amount.is_some_and(|amount| check.allows(amount)))
            && changes >= check.changes.unwrap_or(0)
    }

    fn looks(&self) -> Verdict {
        let looks = |run: &Watched| -> Json {
            if self.check.parts.is_empty() {
                return SCENERY.iter().map(|&key| run.last["scene"][key].clone()).collect();
            }
            let parts = self.check.parts.iter();
            parts.map(|part| looks_of(&run.last["parts"][&run.tracks[part].full_name])).collect()
        };
        holds(is_near(&looks(self.own), &looks(self.goal), LOOKS_SHARE))
    }
}

/// The keys of a sample's scene that `looks` compares.
pub const SCENERY: [&str; 8] = ["sky", "ground", "place", "drawn", "fog", "rain", "snow", "faded"];

/// A part in a sample, less where and how it stands.
pub fn looks_of(part: &Json) -> Json {
    let mut looks = part.clone();
    if let Some(keys) = looks.as_object_mut() {
        keys.retain(|key, _| !["position", "angles", "values"].contains(&key.as_str()));
    }
    looks
}

/// Those of a sample, with the characters' own values by their dotted names.
pub fn variables(sample: &Json) -> BTreeMap<Name, &Json> {
    fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
        json.as_object().into_iter().flatten()
    }
    let shared = entries(&sample["variables"]).map(|(name, value)| (Name::new(name), value));
    let own = entries(&sample["parts"]).flat_map(|(owner, part)| {
        entries(&part["values"]).map(move |(name, it)| (Name::new(&format!("{owner}.{name}")), it))
    });
    shared.chain(own).collect()
}

fn is_near(mine: &Json, theirs: &Json, share: f64) -> bool {
    match (mine, theirs) {
        (Json::Number(_), Json::Number(_)) => mine
            .as_f64()
            .zip(theirs.as_f64())
            .is_some_and(|(mine, theirs)| (mine - theirs).abs() <= share * theirs.abs().max(1.0)),
        (Json::Array(mine), Json::Array(theirs)) => {
            mine.len() == theirs.len() && mine.iter().zip(theirs).all(|(a, b)| is_near(a, b, share))
        }
        (Json::Object(own), Json::Object(goal)) => {
            own.len() == goal.len() && own.iter().all(|(key, it)| is_near(it, &theirs[key], share))
        }
        _ => mine == theirs,
    }
}

/// The checks that need no run.
pub fn is_well_written(check: &Check, program: &Program, starter: &Program) -> bool {
    let lines = |program: &Program| {
        let mut lines: BTreeMap<_, usize> = BTreeMap::new();
        for (block, _) in chosen(check, program) {
            *lines.entry(block.statement().to_string().to_lowercase()).or_default() += 1;
        }
        lines
    };
    match check.kind {
        Kind::Size => check.allows(chosen(check, program).len() as f64),
        Kind::Keeps if check.only => lines(program) == lines(starter),
        Kind::Keeps => {
            let own = lines(program);
            lines(starter).iter().all(|(line, count)| own.get(line) >= Some(count))
        }
        Kind::Ends
        | Kind::Visits
        | Kind::Together
        | Kind::Says
        | Kind::Variable
        | Kind::Looks
        | Kind::Reaches
        | Kind::Avoids
        | Kind::Moves
        | Kind::Lasts
        | Kind::Varies
        | Kind::Ran => true,
    }
}
