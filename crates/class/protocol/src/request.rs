//! What a page sends down the socket, and the reader that holds it to the limits.

use serde::{Deserialize, Serialize};

use crate::{FileId, ItemId, MemberId, Refusal, Signal, Token, WorkId, limits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// The first, and only then. It keeps this shape in every version.
    Hello { version: u32, token: Token },
    /// It gets a `Done` or a `Refused` with the same number.
    Ask { number: u32, ask: Ask },
    /// It gets no answer.
    Signal(Signal),
}

/// A project as files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    /// The project itself, which names the others.
    pub root: FileId,
    /// Its models' files, pictures and recordings.
    pub files: Vec<FileId>,
}

impl Bundle {
    pub fn all(&self) -> impl Iterator<Item = FileId> {
        self.files.iter().copied().chain([self.root])
    }
}

/// Asking twice does no more than asking once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    /// Starts a project's log. One that is not kept goes when its owner turns to another, unless
    /// it has been changed.
    Begin {
        work: WorkId,
        name: String,
        snapshot: Bundle,
        handout: Option<ItemId>,
        is_kept: bool,
        /// The group's project that it was. It takes the place of the copy that the server made.
        replaces: Option<WorkId>,
    },
    /// This is the project that the student has open.
    TurnTo {
        work: WorkId,
    },
    Follow {
        work: WorkId,
    },
    Unfollow {
        work: WorkId,
    },
    Edit {
        work: WorkId,
        messages: Vec<String>,
    },
    /// Stands for the first `position` edits, which the server then forgets.
    Snapshot {
        work: WorkId,
        position: u64,
        name: String,
        snapshot: Bundle,
    },
    ShortLink {
        id: ItemId,
        file: FileId,
    },

    AskForHelp {
        work: WorkId,
        milliseconds: Option<u64>,
        block: Option<String>,
        moment: FileId,
    },
    /// By that student, or by the tutor.
    EndHelp {
        student: MemberId,
    },
    HandIn {
        id: ItemId,
        work: WorkId,
        name: String,
        project: Bundle,
    },

    HandOut {
        id: ItemId,
        name: String,
        project: Bundle,
    },
    HandBack {
        hand_in: ItemId,
        note: String,
    },
    Show {
        work: Option<WorkId>,
    },
    Pause(bool),
    /// They share the project that the first of them has open.
    Group {
        students: Vec<MemberId>,
    },
    Ungroup {
        work: WorkId,
    },
    Exhibit {
        id: ItemId,
        name: String,
        by: Vec<MemberId>,
        project: Bundle,
        picture: Option<FileId>,
    },
    Withdraw {
        exhibit: ItemId,
    },
    Lock(bool),
    /// Adds those that are new to the tutor's list.
    List {
        names: Vec<String>,
    },
    Rename {
        student: MemberId,
        name: String,
    },
    /// Their work is kept.
    Remove {
        student: MemberId,
    },
    LetBack {
        student: MemberId,
    },
    /// Each must then ask to come back.
    SignOut {
        student: MemberId,
    },
    /// Deletes a student, and all that is theirs alone.
    Erase {
        student: MemberId,
    },
    /// With no student, the device is turned away.
    Admit {
        knock: ItemId,
        student: Option<MemberId>,
    },
    DeleteClass,
}

impl Request {
    /// Any text is safe to read. What it gives has yet to be [checked](Ask::check).
    pub fn read(text: &str) -> Result<Self, Refusal> {
        if text.len() > limits::REQUEST_BYTES {
            return Err(Refusal::TooLarge);
        }
        serde_json::from_str(text).map_err(|_| Refusal::Malformed)
    }
}

/// A name on one line, with nothing in it that could hide or reorder what stands beside it.
pub fn tidy_name(typed: &str, most_letters: usize) -> String {
    let is_hidden = |letter: char| {
        matches!(letter, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
            || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{feff}')
            || letter.is_control() && !letter.is_whitespace()
    };
    let shown: String = typed.chars().filter(|&letter| !is_hidden(letter)).collect();
    let line = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    line.chars().take(most_letters).collect::<String>().trim_end().to_owned()
}

fn fits(text: &str, most_letters: usize) -> Result<(), Refusal> {
    (text.chars().count() <= most_letters).then_some(()).ok_or(Refusal::TooLarge)
}

fn few<T>(items: &[T], most: usize) -> Result<(), Refusal> {
    (items.len() <= most).then_some(()).ok_or(Refusal::TooMany)
}

fn is_nickname(name: &str) -> Result<(), Refusal> {
    fits(name, limits::NAME)?;
    let is_tidy = !name.is_empty() && tidy_name(name, limits::NAME) == name;
    is_tidy.then_some(()).ok_or(Refusal::Malformed)
}

impl Ask {
    /// Holds it to those limits that do not depend on the class.
    pub fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Begin { name, snapshot: project, .. }
            | Self::Snapshot { name, snapshot: project, .. }
            | Self::HandIn { name, project, .. }
            | Self::HandOut { name, project, .. } => {
                fits(name, limits::TITLE).and(few(&project.files, limits::FILES_A_PROJECT))
            }
            Self::Exhibit { name, by, project, .. } => fits(name, limits::TITLE)
                .and(few(by, limits::GROUP))
                .and(few(&project.files, limits::FILES_A_PROJECT)),
            Self::Edit { messages, .. } => {
                few(messages, limits::EDITS_A_REQUEST)?;
                let bytes: usize = messages.iter().map(String::len).sum();
                (bytes <= limits::EDIT_BYTES).then_some(()).ok_or(Refusal::TooLarge)
            }
            Self::AskForHelp { block, .. } => {
                fits(block.as_deref().unwrap_or_default(), limits::NOTE)
            }
            Self::HandBack { note, .. } => fits(note, limits::NOTE),
            Self::Group { students } => few(students, limits::GROUP),
            Self::List { names } => {
                few(names, limits::STUDENTS)?;
                names.iter().try_for_each(|name| is_nickname(name))
            }
            Self::Rename { name, .. } => is_nickname(name),
            Self::TurnTo { .. }
            | Self::Follow { .. }
            | Self::Unfollow { .. }
            | Self::ShortLink { .. }
            | Self::EndHelp { .. }
            | Self::Show { .. }
            | Self::Pause(_)
            | Self::Ungroup { .. }
            | Self::Withdraw { .. }
            | Self::Lock(_)
            | Self::Remove { .. }
            | Self::LetBack { .. }
            | Self::SignOut { .. }
            | Self::Erase { .. }
            | Self::Admit { .. }
            | Self::DeleteClass => Ok(()),
        }
    }
}

impl Signal {
    pub const PICTURE_PREFIX: &str = "data:image/jpeg;base64,";

    /// As [`Ask::check`].
    pub fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Status(status) => {
                fits(&status.title, limits::TITLE)?;
                if let Some(lesson) = &status.lesson {
                    fits(&lesson.title, limits::TITLE)?;
                    fits(lesson.hint.as_deref().unwrap_or_default(), limits::NOTE)?;
                }
                status.trouble.iter().try_for_each(|trouble| fits(&trouble.words, limits::NOTE))
            }
            // Any other address would have the tutor's page fetch it.
            Self::Picture(picture) if !picture.starts_with(Self::PICTURE_PREFIX) => {
                Err(Refusal::Malformed)
            }
            Self::Picture(picture) => fits(picture, limits::PICTURE_BYTES),
            Self::Spot(spot) => {
                let Some(playhead) = spot.as_ref().and_then(|spot| spot.playhead.as_ref()) else {
                    return Ok(());
                };
                few(&playhead.folded, limits::FOLDS)?;
                (playhead.take.len() <= limits::TAKE_BYTES).then_some(()).ok_or(Refusal::TooLarge)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_that_hides_nothing() {
        assert_eq!(tidy_name("  Zoë\t\n O'Brien\u{202e}\u{1b} ", 24), "Zoë O'Brien");
        assert_eq!(tidy_name("Amber Otter", 6), "Amber");
        assert_eq!(tidy_name("\u{200b} ", 24), "");
        // Persian needs its non-joiner.
        assert_eq!(tidy_name("علی\u{200c}رضا", 24), "علی\u{200c}رضا");
    }
}
