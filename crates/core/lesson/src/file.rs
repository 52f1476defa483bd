//! `.lesson` files.

use runaway_program::{Program, text};
use runaway_words::{json_reason, messages};
use serde::{Deserialize, Serialize};

use crate::check::{Check, Kind};
use crate::point::Point;
use crate::trial::{Trial, added, setting};

pub const ENDING: &str = "lesson";
/// Format 2 has more keys than format 1, and its `says` compares words as well as numbers.
pub const FORMAT: usize = 2;
/// Of steps, of checks, of runs, and of the items of a list in one check. Marking has to be quick.
pub const MOST: usize = 20;
const MOST_BYTES: usize = 1_000_000;

messages! {
    pub enum LessonFault {
        Json { line: usize, reason: String } = "lesson-json",
        Newer { format: usize } = "lesson-newer",
        Program { field: String, line: usize, reason: String } = "lesson-program",
        Count { field: String, most: usize } = "lesson-count",
        Lacks { check: usize, field: String } = "lesson-lacks",
        Wrong { field: String } = "lesson-wrong",
        UnknownKey { key: String } = "lesson-unknown-key",
        TooLarge { megabytes: usize } = "file-too-large",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub format: usize,
    pub title: String,
    /// Tells it from another of the same title.
    #[serde(skip_serializing_if = "is_usual")]
    pub id: Option<String>,
    /// Such as `2.3`, for the third lesson of unit 2.
    #[serde(skip_serializing_if = "is_usual")]
    pub number: Option<String>,
    /// The start of the keys under which catalogues have its translations.
    #[serde(skip_serializing_if = "is_usual")]
    pub words: Option<String>,
    /// It is still being made, and the project that carries it holds this half of it.
    #[serde(skip_serializing_if = "is_usual")]
    pub making: Option<Half>,
    /// The scene is the student's to choose, and the solution is only an example.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub open: bool,
    /// A ghost of the solution would give the answer away.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub hide_goal: bool,
    pub starter: Vec<String>,
    /// It need not have the starter's `add` lines.
    pub solution: Vec<String>,
    /// The [words](crate::word) of the blocks that are offered. With none, all are.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub palette: Vec<String>,
    pub steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub hints: Vec<String>,
    #[serde(default = "as_it_starts")]
    pub trials: Vec<Trial>,
    /// The points that it takes to pass. With none, it takes every check.
    #[serde(skip_serializing_if = "is_usual")]
    pub pass: Option<usize>,
    pub checks: Vec<Check>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Half {
    Starter,
    Solution,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub say: String,
    /// The control to ring.
    #[serde(default, deserialize_with = "Point::deserialize", skip_serializing_if = "is_usual")]
    pub point: Option<Point>,
    /// What moves on to the next step by itself.
    #[serde(skip_serializing_if = "is_usual")]
    pub until: Option<Until>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    /// The program has more blocks with this word than the starter has.
    Added(String),
    /// Its text form has this in it.
    Contains(String),
    /// By its dotted name.
    Selected(String),
    /// The program is not the starter any more.
    Changed,
    /// Posing by hand has begun.
    Posing,
    /// A joint has been turned by hand.
    Posed,
    /// A run is paused part of the way through.
    Paused,
    /// A run has come to its end.
    Played,
    /// The Text tab is on show.
    Text,
}

pub(crate) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn as_it_starts() -> Vec<Trial> {
    vec![Trial::default()]
}

pub(crate) fn parse(lines: &[String]) -> Program {
    text::parse(&lines.join("\n")).program
}

impl Lesson {
    /// Its texts are in the reader's language, where the catalogue has them. One that is still
    /// being made may be unfinished.
    pub fn read(json: &str) -> Result<Self, LessonFault> {
        if json.len() > MOST_BYTES {
            return Err(LessonFault::TooLarge { megabytes: MOST_BYTES / 1_000_000 });
        }
        let fault = |error: serde_json::Error| LessonFault::Json {
            line: error.line(),
            reason: json_reason(&error),
        };
        let format = serde_json::from_str::<serde_json::Value>(json).map_err(fault)?["format"]
            .as_u64()
            .unwrap_or(0);
        if format > FORMAT as u64 {
            return Err(LessonFault::Newer { format: format as usize });
        }
        let mut lesson: Self = serde_json::from_str(json).map_err(fault)?;
        if lesson.making.is_none() {
            lesson.validate()?;
        }
        for (key, text) in lesson.texts() {
            if let Some(translated) = runaway_words::find(&key, &[]) {
                *text = translated;
            }
        }
        Ok(lesson)
    }

    /// As [`Self::read`], for one that is to be set or marked against.
    pub fn read_finished(json: &str) -> Result<Self, LessonFault> {
        let lesson = Self::read(json)?;
        lesson.making.map_or(Ok(lesson), |_| Err(LessonFault::Wrong { field: "making".into() }))
    }

    pub fn write(&self) -> String {
        // A recorded playing would take a line for each of its numbers.
        let has_take = self.trials.iter().any(|trial| trial.take.is_some());
        let json =
            if has_take { serde_json::to_string(self) } else { serde_json::to_string_pretty(self) };
        // Strings, numbers and lists always serialise.
        json.unwrap_or_default() + "\n"
    }

    pub fn validate(&self) -> Result<(), LessonFault> {
        let of_trials = self.trials.iter().flat_map(|it| [("scene", &it.scene), ("set", &it.set)]);
        for (field, lines) in
            [("starter", &self.starter), ("solution", &self.solution)].into_iter().chain(of_trials)
        {
            if let Some(error) = text::parse(&lines.join("\n")).errors.first() {
                return Err(LessonFault::Program {
                    field: field.into(),
                    line: error.block.0 as usize,
                    reason: error.to_string(),
                });
            }
        }
        self.validate_counts()?;
        for (number, check) in (1..).zip(&self.checks) {
            if let Some(field) = check.lack() {
                return Err(LessonFault::Lacks { check: number, field: field.into() });
            }
            if check.trials.iter().any(|trial| !(1..=self.trials.len()).contains(trial)) {
                return Err(LessonFault::Wrong { field: "trials".into() });
            }
        }
        if self.pass.is_some_and(|pass| !(1..=self.points()).contains(&pass)) {
            return Err(LessonFault::Wrong { field: "pass".into() });
        }
        self.trials.iter().try_for_each(Trial::validate)
    }

    fn validate_counts(&self) -> Result<(), LessonFault> {
        let runs = self.trials.iter().map(|trial| trial.seeds.len().max(1)).sum();
        let mut counts = vec![
            ("steps", self.steps.len()),
            ("trials", self.trials.len()),
            ("seeds", runs),
            ("checks", self.checks.len()),
        ];
        for check in &self.checks {
            // Format 1 took any number of parts and times where they had no meaning.
            let parts = if check.kind == Kind::Says { 0 } else { check.parts.len() };
            let times = if check.kind == Kind::Visits { check.at.len() } else { 0 };
            let lists = [
                ("parts", parts),
                ("at", times),
                ("blocks", check.blocks.len()),
                ("inside", check.inside.len()),
                ("words", check.words.len()),
                ("never", check.never.len()),
            ];
            counts.extend(lists.map(|(field, count)| (field, count.max(1))));
        }
        match counts.into_iter().find(|(_, count)| !(1..=MOST).contains(count)) {
            Some((field, _)) => Err(LessonFault::Count { field: field.into(), most: MOST }),
            None => Ok(()),
        }
    }

    /// Each text that can be translated, with its key in a catalogue.
    pub fn texts(&mut self) -> Vec<(String, &mut String)> {
        let Some(prefix) = &self.words else { return Vec::new() };
        let (titles, hints) =
            self.checks.iter_mut().map(|check| (&mut check.title, &mut check.hint)).unzip();
        let lists: [(&str, Vec<&mut String>); 5] = [
            ("step", self.steps.iter_mut().map(|step| &mut step.say).collect()),
            ("hint", self.hints.iter_mut().collect()),
            ("trial", self.trials.iter_mut().map(|trial| &mut trial.when).collect()),
            ("check", hints),
            ("label", titles),
        ];
        let mut texts = vec![(format!("{prefix}-title"), &mut self.title)];
        for (kind, list) in lists {
            let said = (1..).zip(list).filter(|(_, text)| !text.is_empty());
            texts.extend(said.map(|(place, text)| (format!("{prefix}-{kind}-{place}"), text)));
        }
        texts
    }

    /// What progress is remembered by. It is the same in every language.
    ///
    /// `ListedLesson::id` has the same rule, since the player's crate may not depend on this one.
    pub fn id(&self) -> &str {
        self.id.as_ref().or(self.words.as_ref()).unwrap_or(&self.title)
    }

    /// Of all of its checks together.
    pub fn points(&self) -> usize {
        self.checks.iter().map(Check::points).sum()
    }

    pub fn shows_goal(&self) -> bool {
        !self.open && !self.hide_goal
    }

    pub fn starter(&self) -> Program {
        parse(&self.starter)
    }

    /// With the characters of the starter that it does not add itself.
    pub fn solution(&self) -> Program {
        let own = parse(&self.solution);
        let mut cast = self.cast();
        cast.blocks.retain(|block| own.outermost().all(|it| setting(it) != setting(block)));
        Trial::default().staged(&own, &cast)
    }

    /// `program` as it is run in a trial.
    pub(crate) fn staged(&self, program: &Program, trial: &Trial) -> Program {
        trial.staged(program, &if self.open { Program::default() } else { self.cast() })
    }

    /// The starter's `add` lines and places. Format 1 leaves places as the student has them.
    fn cast(&self) -> Program {
        let mut cast = self.starter();
        cast.blocks
            .retain(|it| if self.format < 2 { added(it).is_some() } else { setting(it).is_some() });
        cast
    }
}
