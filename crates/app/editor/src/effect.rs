//! What the editor asks of the panels in return.

use std::fmt::Display;
use std::rc::Rc;

use runaway_program::BlockId;
use runaway_storage::{ProjectSummary, RestorePoint};
use runaway_words::tr;

use crate::capture::Capture;

#[derive(Debug)]
pub enum Effect {
    /// A passing message.
    Say(String),
    /// Takes the passing message away.
    Hush,
    /// A message that stays until it is dismissed.
    Notify(Notice),
    /// Takes away a notice that is no longer true.
    Retract(Notice),
    /// Only for a screen reader.
    Announce(String),
    /// To the clipboard.
    Copy(String),
    Show(Panel),
    Open(Dialog),
    /// A block has been changed or pointed out.
    ScrollTo(BlockId),
    /// The document now says what was typed, so the text can stay just as it was typed. With the
    /// workspace's generation.
    Typed(u64),
    /// All that was about the last project is to be forgotten.
    ProjectOpened,
    /// All that holds words is to be worked out again.
    LanguageChanged,
    RunStarted,
    PosingBegan,
    /// A lesson has been opened, and its characters are here.
    LessonBegan,
}

/// A panel that may be behind another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Text,
    /// The selected part's.
    Commands,
    Scenery,
    /// For the selected character.
    Maker,
}

#[derive(Debug)]
pub enum Dialog {
    Projects(Vec<ProjectSummary>),
    RestorePoints(Vec<RestorePoint>),
    Share(Share),
    /// The scene in words, a paragraph at a time.
    Description(Vec<String>),
    /// Says which file a dropped model is missing.
    MissingFile(String),
    Export,
    Motion(Box<Capture>),
    /// The editor's [help](crate::Editor::help) on a block.
    Help,
    /// The editor's [recorder](crate::Editor::recorder).
    Recorder,
}

#[derive(Clone, Debug)]
pub struct Share {
    /// It plays afresh each time. `None` if the project is too large for a link.
    pub link: Option<String>,
    /// It repeats the run that was last watched. `None` if every run is alike, or it does not fit.
    pub replay: Option<String>,
    /// A film is meant as its maker saw it, but a game is meant to be played.
    pub prefers_replay: bool,
    /// What is left out, or why there is no link.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub message: String,
    /// A file's name and content, offered with a Download button.
    pub file: Option<(String, Rc<str>)>,
}

impl Notice {
    pub(crate) fn plain(message: String) -> Self {
        Self { message, file: None }
    }

    pub(crate) fn cannot_open(what: &str, reason: &dyn Display) -> Self {
        let what: String = what.chars().take(80).collect();
        Self::plain(tr!("notice-cannot-open", what = what, reason = reason.to_string()))
    }
}

/// When the editor next needs a frame, if nothing happens before then.
#[derive(Default)]
pub(crate) struct Wake {
    seconds: Option<f64>,
}

impl Wake {
    pub fn now(&mut self) {
        self.after(0.0);
    }

    pub fn after(&mut self, seconds: f64) {
        self.seconds = Some(self.seconds.map_or(seconds, |sooner| sooner.min(seconds)));
    }

    pub fn take(&mut self) -> Option<f64> {
        self.seconds.take()
    }
}
