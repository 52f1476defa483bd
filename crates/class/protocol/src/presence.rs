//! What a page says of itself from moment to moment. Each takes the place of the last.

use serde::{Deserialize, Serialize};

use crate::{Date, WorkId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// A student's, for the wall.
    Status(Status),
    /// A student's scene, as the data URL of a JPEG. For the wall.
    Picture(String),
    /// For the others who have the same project open.
    Spot(Option<Spot>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// Of the open project.
    pub title: String,
    pub lesson: Option<Progress>,
    pub trouble: Option<Trouble>,
    /// When the student last edited, played or selected anything, roughly.
    pub active: Date,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub title: String,
    /// Counted from 1.
    pub step: u32,
    pub steps: u32,
    pub is_passed: bool,
    /// How often the check has failed, and what it said last.
    pub failures: u32,
    pub hint: Option<String>,
}

/// An error that has not gone away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    pub words: String,
    pub since: Date,
    /// How many runs have ended in it.
    pub runs: u32,
}

/// Where somebody is in a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub work: WorkId,
    /// The id of the selected block.
    pub block: Option<u64>,
    /// It is left out while nobody else is there.
    pub playhead: Option<Playhead>,
}

/// All that it takes to show the same instant of the same run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playhead {
    /// The seed and the inputs, as the JSON that a share link has.
    pub take: String,
    /// The time in the runtime's units, and the step at that time. `None` while stopped.
    pub moment: Option<(i64, u64)>,
    /// `None` unless it is playing.
    pub speed_percent: Option<u32>,
    /// The ids of the folded blocks. A folded function is one step.
    pub folded: Vec<u64>,
}
