//! A class as its log leaves it. There is no I/O or clock here.
//!
//! These types and [`Event`] are the store's [format](crate::store::FORMAT), and so are those of the
//! protocol's that they hold. The frozen store in `tests/formats/` keeps them from drifting.

mod access;
mod event;
mod rules;
mod view;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use runaway_class_protocol::{
    Bundle, Code, Date, FileId, HandIn, Handout, Help, ItemId, MemberId, Secret, Standing, Status,
    WorkId,
};
use serde::{Deserialize, Serialize};

pub use self::access::Role;
pub use self::event::Event;
pub use self::rules::Decision;
use crate::store::Key;

/// The hash of a device's secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Device(FileId);

impl Device {
    pub fn of(secret: Secret) -> Self {
        Self(FileId::of(&secret.0.to_be_bytes()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Class {
    pub name: String,
    pub code: Code,
    tutor: Device,
    pub is_locked: bool,
    is_paused: bool,
    showing: Option<WorkId>,
    /// When either of those was last set.
    ordered: Date,
    /// An erased student's number is not given out again.
    last_student: u32,
    pub students: BTreeMap<MemberId, Student>,
    knocks: Vec<Knock>,
    pub works: BTreeMap<WorkId, Work>,
    handouts: Vec<Handout>,
    hand_ins: Vec<HandIn>,
    gallery: Vec<Exhibit>,
    pub links: BTreeMap<ItemId, (MemberId, FileId)>,
    pub files: BTreeMap<FileId, File>,
}

#[derive(Serialize, Deserialize)]
pub struct Student {
    name: String,
    standing: Standing,
    has_joined: bool,
    /// The oldest first.
    devices: Vec<Device>,
    work: Option<WorkId>,
    help: Option<Help>,
    handout: Option<ItemId>,
    /// What the wall showed when they left.
    pub last_seen: Glimpse,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glimpse {
    pub status: Option<Status>,
    pub picture: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Knock {
    id: ItemId,
    name: String,
    device: Device,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    name: String,
    owner: MemberId,
    partners: Vec<MemberId>,
    handout: Option<ItemId>,
    is_kept: bool,
    /// The project of a group that its owner has left, until this copy of it is changed.
    copy_of: Option<WorkId>,
    changed: Date,
    /// How many edits the snapshot has in it.
    pub position: u64,
    pub snapshot: Bundle,
    /// The edits since.
    pub tail: VecDeque<Logged>,
    tail_bytes: usize,
    /// Whose each author is, and the last of their sequence numbers.
    pub authors: BTreeMap<u32, (MemberId, u64)>,
}

impl Work {
    /// How many edits there have been.
    pub fn end(&self) -> u64 {
        self.position + self.tail.len() as u64
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Logged {
    pub by: MemberId,
    pub date: Date,
    pub message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    files: Vec<FileId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exhibit {
    id: ItemId,
    name: String,
    by: Vec<MemberId>,
    project: Bundle,
    picture: Option<FileId>,
}

#[derive(Serialize, Deserialize)]
pub struct File {
    pub key: Key,
    bytes: usize,
    /// When it was last sent.
    date: Date,
    /// Knowing a file's hash does not show that one has it, but sending it does.
    senders: BTreeSet<MemberId>,
}

impl Class {
    pub fn new(name: String, code: Code, tutor: Device) -> Self {
        Self {
            name,
            code,
            tutor,
            is_locked: false,
            is_paused: false,
            showing: None,
            ordered: 0,
            last_student: 0,
            students: BTreeMap::new(),
            knocks: Vec::new(),
            works: BTreeMap::new(),
            handouts: Vec::new(),
            hand_ins: Vec::new(),
            gallery: Vec::new(),
            links: BTreeMap::new(),
            files: BTreeMap::new(),
        }
    }
}
