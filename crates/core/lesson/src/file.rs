//! `.lesson` files.

use runaway_program::{Program, Statement, text};
use runaway_runtime::Key;
use runaway_words::{json_reason, messages};
use serde::Deserialize;

use crate::point::Point;

pub const ENDING: &str = "lesson";
const FORMAT: usize = 1;
/// Of trials, of checks, and of the parts and the times in one check. Marking has to be quick.
const MOST: usize = 20;
const MOST_BYTES: usize = 1_000_000;

messages! {
    pub enum LessonFault {
        Json { line: usize, reason: String } = "lesson-json",
        Newer { format: usize } = "lesson-newer",
        Program { field: String, line: usize, reason: String } = "lesson-program",
        Count { field: String, most: usize } = "lesson-count",
        UnknownKey { key: String } = "lesson-unknown-key",
        TooLarge { megabytes: usize } = "file-too-large",
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[expect(dead_code, reason = "it is read before the rest")]
    format: usize,
    pub title: String,
    /// The start of the keys under which catalogues have its translations.
    words: Option<String>,
    starter: Vec<String>,
    /// Without the scene, which is the starter's.
    solution: Vec<String>,
    /// The [words](crate::word) of the blocks that are offered. With none, all are.
    #[serde(default)]
    pub palette: Vec<String>,
    pub steps: Vec<Step>,
    #[serde(default)]
    pub hints: Vec<String>,
    #[serde(default = "as_it_starts")]
    pub(crate) trials: Vec<Trial>,
    pub(crate) checks: Vec<Check>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub say: String,
    /// The control to ring.
    #[serde(default, deserialize_with = "Point::deserialize")]
    pub point: Option<Point>,
    /// What moves on to the next step by itself.
    pub until: Option<Until>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    /// The program has more blocks with this word than the starter has.
    Added(String),
    /// Its text form has this in it.
    Contains(String),
    /// By its dotted name.
    Selected(String),
    Played,
    Text,
}

/// One set of circumstances that a program is run in.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Trial {
    /// Goes before the hint of a check that fails.
    pub when: String,
    /// `add` lines that take the places of the starter's.
    scene: Vec<String>,
    pub press: Vec<(f64, String)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Check {
    pub kind: Kind,
    #[serde(default)]
    pub parts: Vec<String>,
    /// Times of the solution's run.
    #[serde(default)]
    pub at: Vec<f64>,
    pub metres: Option<f64>,
    pub degrees: Option<f64>,
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Ends,
    Visits,
    Together,
    Says,
}

fn as_it_starts() -> Vec<Trial> {
    vec![Trial::default()]
}

fn parse(lines: &[String]) -> Program {
    text::parse(&lines.join("\n")).program
}

impl Lesson {
    /// Its texts are in the reader's language, where the catalogue has them.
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
        lesson.validate()?;
        for (key, text) in lesson.texts() {
            if let Some(translated) = runaway_words::find(&key, &[]) {
                *text = translated;
            }
        }
        Ok(lesson)
    }

    fn validate(&self) -> Result<(), LessonFault> {
        let scenes = self.trials.iter().map(|trial| ("scene", &trial.scene));
        for (field, lines) in
            [("starter", &self.starter), ("solution", &self.solution)].into_iter().chain(scenes)
        {
            if let Some(error) = text::parse(&lines.join("\n")).errors.first() {
                return Err(LessonFault::Program {
                    field: field.into(),
                    line: error.block.0 as usize,
                    reason: error.to_string(),
                });
            }
        }
        let mut counts = vec![
            ("steps", self.steps.len()),
            ("trials", self.trials.len()),
            ("checks", self.checks.len()),
        ];
        for check in &self.checks {
            if check.kind != Kind::Says {
                counts.push(("parts", check.parts.len()));
            }
            if check.kind == Kind::Visits {
                counts.push(("at", check.at.len()));
            }
        }
        if let Some((field, _)) = counts.into_iter().find(|(_, count)| !(1..=MOST).contains(count))
        {
            return Err(LessonFault::Count { field: field.into(), most: MOST });
        }
        match self
            .trials
            .iter()
            .flat_map(|trial| &trial.press)
            .find(|(_, key)| Key::named(key).is_none())
        {
            Some((_, key)) => Err(LessonFault::UnknownKey { key: key.clone() }),
            None => Ok(()),
        }
    }

    /// Each text that can be translated, with its key in a catalogue.
    pub fn texts(&mut self) -> Vec<(String, &mut String)> {
        let Some(prefix) = &self.words else { return Vec::new() };
        let lists: [(&str, Vec<&mut String>); 4] = [
            ("step", self.steps.iter_mut().map(|step| &mut step.say).collect()),
            ("hint", self.hints.iter_mut().collect()),
            ("trial", self.trials.iter_mut().map(|trial| &mut trial.when).collect()),
            ("check", self.checks.iter_mut().map(|check| &mut check.hint).collect()),
        ];
        let mut texts = vec![(format!("{prefix}-title"), &mut self.title)];
        for (kind, list) in lists {
            let said = (1..).zip(list).filter(|(_, text)| !text.is_empty());
            texts.extend(said.map(|(place, text)| (format!("{prefix}-{kind}-{place}"), text)));
        }
        texts
    }

    /// What progress is remembered by. It is the same in every language.
    pub fn id(&self) -> &str {
        self.words.as_ref().unwrap_or(&self.title)
    }

    pub fn starter(&self) -> Program {
        parse(&self.starter)
    }

    pub(crate) fn solution(&self) -> Program {
        parse(&self.solution)
    }

    /// `program`, with the lesson's characters where `trial` has them, whatever the student has
    /// done to the scene.
    pub(crate) fn staged(&self, program: &Program, trial: &Trial) -> Program {
        let mut names = Vec::new();
        let mut staged = Program::default();
        let cast = self
            .starter()
            .blocks
            .into_iter()
            .filter(|block| matches!(block.statement(), Statement::Add { .. }));
        for block in
            parse(&trial.scene).blocks.into_iter().chain(cast).chain(program.blocks.iter().cloned())
        {
            match block.statement() {
                Statement::Add { name, .. } if names.contains(name) => continue,
                Statement::Add { name, .. } => names.push(name.clone()),
                _ => {}
            }
            staged.blocks.push(block);
        }
        staged.renumber();
        staged
    }
}
