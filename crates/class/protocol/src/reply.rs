//! What the server sends down the socket.

use serde::{Deserialize, Serialize};

use crate::{Bundle, Date, FileId, MemberId, Spot, Status, View, WorkId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// At the start, and then every few seconds.
    Beat {
        now: Date,
    },
    /// At the start, and whenever it changes.
    View(Box<View>),
    /// In place of a view.
    Outside(Outside),
    /// What was asked has been stored. All that follows from it has been sent before this.
    Done {
        number: u32,
    },
    Refused {
        number: u32,
        why: Refusal,
    },
    /// The next edits of a project that is being followed. With a `start`, they follow that.
    Log {
        work: WorkId,
        start: Option<Start>,
        entries: Vec<Entry>,
    },
    /// The project has gone, or is no longer this member's to read.
    Closed {
        work: WorkId,
    },
    /// For the tutor.
    Status {
        student: MemberId,
        status: Status,
    },
    /// For the tutor.
    Picture {
        student: MemberId,
        picture: String,
    },
    /// Everyone else who is in the project that this page's own spot is in.
    Spots(Vec<(MemberId, Spot)>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// How many edits the snapshot has in it.
    pub position: u64,
    pub snapshot: Bundle,
    /// Each author, and the last of their sequence numbers that has been logged.
    pub authors: Vec<(u32, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub by: MemberId,
    pub date: Date,
    /// As `docs/developers/edits.md` describes it.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outside {
    /// For the tutor's say-so. A view may follow.
    Waiting,
    /// Likewise.
    Removed,
    /// There is no such class, or it knows no such device. The server hangs up.
    Unknown,
    /// Another tab has taken this one's place. The server hangs up.
    Displaced,
    /// The server hangs up.
    OtherVersion,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// It is not this member's to do, or what it names is not there. Nobody can tell which.
    Forbidden,
    Malformed,
    OtherVersion,
    WrongPassword,
    NoSuchClass,
    Locked,
    NameTaken,
    /// The student has no project open that a group could share.
    NoWork,
    /// Send these, and ask again.
    NeedsFiles(Vec<FileId>),
    /// Send a snapshot, and ask again.
    NeedsSnapshot,
    /// An edit before this one is not in the log.
    OutOfOrder,
    TooLarge,
    TooMany,
    TooFast,
    /// The store, or this member's share of it.
    Full,
    /// The store did not answer. What was asked may have been done, and is safe to ask again.
    Unavailable,
}

impl Refusal {
    /// Whether the same thing may well succeed later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::TooFast | Self::Full | Self::Unavailable)
    }
}
