//! One thing that a lesson asks of a program, as its file has it.

use runaway_words::{list, tr};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::file::is_usual;

/// `docs/tutors/lessons.md` says which keys each kind reads.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub kind: Kind,
    /// A few words for a rubric's line, or for the head of a column of marks.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub title: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub points: Option<u8>,
    /// The only trials that it is made in, counted from 1.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub trials: Vec<usize>,

    #[serde(default, skip_serializing_if = "is_usual")]
    pub parts: Vec<String>,
    /// Times of the solution's run.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub at: Vec<f64>,
    #[serde(skip_serializing_if = "is_usual")]
    pub metres: Option<f64>,
    #[serde(skip_serializing_if = "is_usual")]
    pub degrees: Option<f64>,

    /// The [words](crate::word) of blocks, of which any will do.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub blocks: Vec<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub inside: Vec<String>,
    /// The result must go wrong without those blocks, so that they are not there just for show.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub needed: bool,

    #[serde(default, skip_serializing_if = "is_usual")]
    pub words: Vec<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    pub never: Vec<String>,

    /// The variable that it is about.
    #[serde(skip_serializing_if = "is_usual")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_usual")]
    pub equals: Option<Json>,
    #[serde(skip_serializing_if = "is_usual")]
    pub changes: Option<usize>,

    #[serde(skip_serializing_if = "is_usual")]
    pub least: Option<f64>,
    #[serde(skip_serializing_if = "is_usual")]
    pub most: Option<f64>,
    /// How many blocks, speakers or characters it takes.
    #[serde(skip_serializing_if = "is_usual")]
    pub different: Option<usize>,
    /// Nothing else may be said, or be in the program.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub only: bool,
    /// Only the end of the run counts.
    #[serde(default, skip_serializing_if = "is_usual")]
    pub last: bool,

    pub hint: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Ends,
    Visits,
    Together,
    Says,
    Variable,
    Looks,
    Reaches,
    Avoids,
    Moves,
    Lasts,
    Varies,
    Ran,
    Size,
    Keeps,
}

impl Kind {
    /// Whether it is about what one run does, and not about how the program does it.
    pub(crate) fn is_of_result(self) -> bool {
        !matches!(self, Self::Varies | Self::Ran | Self::Size | Self::Keeps)
    }
}

impl Check {
    pub fn points(&self) -> usize {
        self.points.map_or(1, usize::from)
    }

    /// Its title, or else one made from its kind.
    pub fn label(&self) -> String {
        if !self.title.trim().is_empty() {
            return self.title.clone();
        }
        let parts = list(&self.parts);
        match self.kind {
            Kind::Ends => tr!("check-ends", parts = parts),
            Kind::Visits => tr!("check-visits", parts = parts),
            Kind::Together => tr!("check-together"),
            Kind::Says => tr!("check-says"),
            Kind::Variable => self.name.clone().unwrap_or_else(|| tr!("check-variable")),
            Kind::Looks if parts.is_empty() => tr!("check-scenery"),
            Kind::Looks => tr!("check-looks", parts = parts),
            Kind::Reaches => tr!("check-reaches", parts = parts),
            Kind::Avoids => tr!("check-avoids", parts = parts),
            Kind::Moves => tr!("check-moves"),
            Kind::Lasts => tr!("check-lasts"),
            Kind::Varies => tr!("check-varies"),
            Kind::Ran => tr!("check-ran", block = self.blocks.join(", ")),
            Kind::Size => tr!("check-size"),
            Kind::Keeps => tr!("check-keeps"),
        }
    }

    /// `trial` counts from 0.
    pub(crate) fn is_made_in(&self, trial: usize) -> bool {
        self.trials.is_empty() || self.trials.contains(&(trial + 1))
    }

    /// Whether `amount` is between its `least` and its `most`.
    pub(crate) fn allows(&self, amount: f64) -> bool {
        self.least.is_none_or(|least| amount >= least)
            && self.most.is_none_or(|most| amount <= most)
    }

    /// Whether it says for itself what is right, without the solution's run.
    pub(crate) fn stands_alone(&self) -> bool {
        let has_bounds = self.least.is_some() || self.most.is_some();
        match self.kind {
            Kind::Ends | Kind::Visits | Kind::Looks => false,
            Kind::Says => {
                let has_words = !self.words.is_empty() || !self.never.is_empty();
                !self.only && (has_bounds || has_words || self.different.is_some())
            }
            Kind::Variable => has_bounds || self.equals.is_some() || self.changes.is_some(),
            Kind::Together
            | Kind::Reaches
            | Kind::Avoids
            | Kind::Moves
            | Kind::Lasts
            | Kind::Varies
            | Kind::Ran
            | Kind::Size
            | Kind::Keeps => true,
        }
    }

    /// The key that its kind cannot do without, if that is missing or has the wrong count.
    pub(crate) fn lack(&self) -> Option<&'static str> {
        let has_no_bounds = self.least.is_none() && self.most.is_none();
        match self.kind {
            Kind::Ends | Kind::Visits | Kind::Together if self.parts.is_empty() => Some("parts"),
            Kind::Visits if self.at.is_empty() => Some("at"),
            Kind::Reaches | Kind::Avoids if self.parts.len() < 2 => Some("parts"),
            Kind::Variable if self.name.is_none() && !self.stands_alone() => Some("name"),
            Kind::Ran if self.blocks.is_empty() => Some("blocks"),
            Kind::Size | Kind::Lasts if has_no_bounds => Some("most"),
            _ => None,
        }
    }
}
