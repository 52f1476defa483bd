//! The class, as far as one member may see it.

use serde::{Deserialize, Serialize};

use crate::{Bundle, Code, Date, FileId, ItemId, MemberId, WorkId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub name: String,
    pub code: Code,
    pub me: MemberId,
    /// The class is deleted after this long without use.
    pub keep_days: u32,
    pub is_locked: bool,
    /// This and `showing` hold only while the tutor is there to end them.
    pub is_paused: bool,
    pub showing: Option<WorkId>,
    /// A student sees only themselves and their partners.
    pub students: Vec<Student>,
    pub works: Vec<Work>,
    /// The oldest first.
    pub handouts: Vec<Handout>,
    pub hand_ins: Vec<HandIn>,
    pub gallery: Vec<Exhibit>,
    pub knocks: Vec<Knock>,
}

impl View {
    pub fn is_tutors(&self) -> bool {
        self.me == MemberId::TUTOR
    }

    pub fn student(&self, id: MemberId) -> Option<&Student> {
        self.students.iter().find(|student| student.id == id)
    }

    pub fn work(&self, id: WorkId) -> Option<&Work> {
        self.works.iter().find(|work| work.id == id)
    }

    /// The project of the group that a student is in.
    pub fn group_of(&self, student: MemberId) -> Option<&Work> {
        self.works.iter().find(|work| !work.partners.is_empty() && work.is_of(student))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub id: MemberId,
    pub name: String,
    pub standing: Standing,
    pub is_online: bool,
    /// The one that they had open last.
    pub work: Option<WorkId>,
    pub help: Option<Help>,
    /// The last handout that they have begun.
    pub handout: Option<ItemId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// On the tutor's list, and yet to join.
    Listed,
    Inside,
    Removed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Help {
    pub work: WorkId,
    pub asked: Date,
    /// Of the run. `None` if it was stopped.
    pub milliseconds: Option<u64>,
    /// The selected block, in words.
    pub block: Option<String>,
    /// Holds the playhead, which can be long.
    pub moment: FileId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub id: WorkId,
    pub name: String,
    pub owner: MemberId,
    pub partners: Vec<MemberId>,
    /// What it began as.
    pub handout: Option<ItemId>,
    pub changed: Date,
}

impl Work {
    pub fn members(&self) -> impl Iterator<Item = MemberId> {
        [self.owner].into_iter().chain(self.partners.iter().copied())
    }

    pub fn is_of(&self, member: MemberId) -> bool {
        self.members().any(|own| own == member)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handout {
    pub id: ItemId,
    pub name: String,
    pub project: Bundle,
}

/// A project as it was when it was last handed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub id: ItemId,
    pub work: WorkId,
    pub handout: Option<ItemId>,
    pub name: String,
    pub by: Vec<MemberId>,
    pub date: Date,
    pub tries: u32,
    pub project: Bundle,
    /// The tutor's, once it has been handed back.
    pub note: Option<String>,
}

impl HandIn {
    /// What a group handed in stays, if its project is handed in again without one of them.
    pub fn is_replaced_by(&self, work: WorkId, by: &[MemberId]) -> bool {
        self.work == work && self.by.iter().all(|member| by.contains(member))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exhibit {
    pub id: ItemId,
    pub name: String,
    /// Its makers' names.
    pub by: Vec<String>,
    pub project: Bundle,
    /// Holds a data URL.
    pub picture: Option<FileId>,
}

/// A device that asks to come back as one of the students.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knock {
    pub id: ItemId,
    /// Who it says that it is.
    pub name: String,
}
