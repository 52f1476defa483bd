//! What can happen to a class. An event has been checked before it is logged, so it cannot fail.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use runaway_class_protocol::limits::push_within;
use runaway_class_protocol::{
    Bundle, Code, Date, FileId, HandIn, Handout, Help, ItemId, MemberId, Standing, WorkId, limits,
};
use serde::{Deserialize, Serialize};

use super::{Class, Device, Exhibit, File, Glimpse, Knock, Logged, Student, Work};
use crate::store::Key;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The first.
    Founded {
        name: String,
        code: Code,
        tutor: Device,
    },
    /// This file has the whole class as it now is, so the earlier records can go.
    Checkpoint(Key),
    /// It only puts off the class's expiry.
    Used,

    Listed(Vec<String>),
    /// As a student who is listed, or else as a new one.
    Joined {
        student: Option<MemberId>,
        name: String,
        device: Device,
    },
    Knocked(Knock),
    Admitted {
        knock: ItemId,
        student: Option<MemberId>,
    },
    Renamed {
        student: MemberId,
        name: String,
    },
    Removed(MemberId),
    LetBack(MemberId),
    SignedOut(MemberId),
    Erased(MemberId),
    Left {
        student: MemberId,
        seen: Glimpse,
    },
    Locked(bool),
    Paused(bool),
    Shown(Option<WorkId>),

    Begun {
        by: MemberId,
        work: WorkId,
        name: String,
        snapshot: Bundle,
        handout: Option<ItemId>,
        is_kept: bool,
        replaces: Option<WorkId>,
    },
    TurnedTo {
        student: MemberId,
        work: WorkId,
    },
    Edited {
        by: MemberId,
        work: WorkId,
        edits: Vec<Edit>,
    },
    Snapshot {
        work: WorkId,
        position: u64,
        name: String,
        snapshot: Bundle,
    },
    Grouped {
        work: WorkId,
        partners: Vec<MemberId>,
    },

    /// `None` ends it.
    Help {
        student: MemberId,
        help: Option<Help>,
    },
    HandedOut(Handout),
    HandedIn(HandIn),
    HandedBack {
        hand_in: ItemId,
        note: String,
    },
    Exhibited(Exhibit),
    Withdrawn(ItemId),
    Linked {
        by: MemberId,
        id: ItemId,
        file: FileId,
    },
    Stored {
        by: MemberId,
        file: FileId,
        key: Key,
        bytes: usize,
    },
    Swept(Vec<FileId>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    pub author: u32,
    pub sequence: u64,
    pub message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileId>,
}

impl Class {
    /// Returns whether anyone's role or view may have changed. The commonest events change neither.
    pub fn apply(&mut self, event: Event, date: Date) -> bool {
        match event {
            Event::Founded { .. } | Event::Checkpoint(_) | Event::Used => return false,
            Event::Edited { by, work, edits } => {
                self.change_work(work, |work| work.log(by, date, edits));
                return false;
            }
            Event::Snapshot { work, position, name, snapshot } => {
                let is_renamed = self.works.get(&work).is_some_and(|work| work.name != name);
                self.change_work(work, |work| work.compact(position, name, snapshot));
                return is_renamed;
            }
            Event::Left { student, seen } => {
                self.change_student(student, |student| student.last_seen = seen);
                return false;
            }
            Event::Stored { by, file, key, bytes } => {
                let new = File { key, bytes, date, senders: BTreeSet::new() };
                let file = self.files.entry(file).or_insert(new);
                file.senders.insert(by);
                file.date = date;
                return false;
            }
            Event::Swept(files) => {
                for file in &files {
                    self.files.remove(file);
                }
                return false;
            }

            Event::Listed(names) => {
                for name in names {
                    self.enrol(name);
                }
            }
            Event::Joined { student, name, device } => {
                let student = student.unwrap_or_else(|| self.enrol(name));
                self.give_device(student, device);
            }
            Event::Knocked(knock) => push_within(&mut self.knocks, knock, limits::KNOCKS),
            Event::Admitted { knock, student } => {
                let knock = self.knocks.extract_if(.., |own| own.id == knock).next();
                if let Some((student, knock)) = student.zip(knock) {
                    self.give_device(student, knock.device);
                }
            }
            Event::Renamed { student, name } => self.change_student(student, |it| it.name = name),
            Event::Removed(student) => self.change_student(student, |student| {
                student.standing = Standing::Removed;
                student.help = None;
            }),
            Event::LetBack(student) => self.change_student(student, |student| {
                student.standing =
                    if student.has_joined { Standing::Inside } else { Standing::Listed };
            }),
            Event::SignedOut(student) => self.change_student(student, |it| it.devices.clear()),
            Event::Erased(student) => self.erase(student),
            Event::Locked(is_locked) => self.is_locked = is_locked,
            Event::Paused(is_paused) => (self.is_paused, self.ordered) = (is_paused, date),
            Event::Shown(shown) => {
                (self.showing, self.ordered) = (shown, date);
                // A tutor's project is here only to be shown.
                self.works.retain(|&id, work| work.owner != MemberId::TUTOR || Some(id) == shown);
            }

            Event::Begun { by, work, name, snapshot, handout, is_kept, replaces } => {
                if replaces.is_some() {
                    self.works.retain(|_, own| own.owner != by || own.copy_of != replaces);
                }
                self.works.insert(work, Work::new(by, name, snapshot, handout, is_kept, date));
                self.turn(by, work);
                self.take_handout(by, work, date);
            }
            Event::TurnedTo { student, work } => self.turn(student, work),
            Event::Grouped { work, partners } => self.group(work, partners, date),

            Event::Help { student, help } => {
                if let Some(help) = &help {
                    self.change_work(help.work, |work| work.is_kept = true);
                }
                self.change_student(student, |student| student.help = help);
            }
            Event::HandedOut(handout) => self.handouts.push(handout),
            Event::HandedIn(hand_in) => {
                self.change_work(hand_in.work, |work| work.is_kept = true);
                self.hand_ins.retain(|earlier| !earlier.is_replaced_by(hand_in.work, &hand_in.by));
                self.hand_ins.push(hand_in);
            }
            Event::HandedBack { hand_in, note } => {
                if let Some(hand_in) = self.hand_ins.iter_mut().find(|own| own.id == hand_in) {
                    hand_in.note = Some(note);
                }
            }
            Event::Exhibited(exhibit) => self.gallery.push(exhibit),
            Event::Withdrawn(exhibit) => self.gallery.retain(|own| own.id != exhibit),
            Event::Linked { by, id, file } => _ = self.links.insert(id, (by, file)),
        }
        true
    }

    fn change_student(&mut self, id: MemberId, change: impl FnOnce(&mut Student)) {
        self.students.get_mut(&id).map(change).unwrap_or_default();
    }

    fn change_work(&mut self, id: WorkId, change: impl FnOnce(&mut Work)) {
        self.works.get_mut(&id).map(change).unwrap_or_default();
    }

    fn enrol(&mut self, name: String) -> MemberId {
        self.last_student += 1;
        let student = Student {
            name,
            standing: Standing::Listed,
            has_joined: false,
            devices: Vec::new(),
            work: None,
            help: None,
            handout: None,
            last_seen: Glimpse::default(),
        };
        self.students.insert(MemberId(self.last_student), student);
        MemberId(self.last_student)
    }

    fn give_device(&mut self, student: MemberId, device: Device) {
        self.change_student(student, |student| {
            (student.standing, student.has_joined) = (Standing::Inside, true);
            push_within(&mut student.devices, device, limits::DEVICES_A_STUDENT);
        });
    }

    /// An example that was only looked at is not worth keeping.
    fn turn(&mut self, id: MemberId, work: WorkId) {
        let before = self.students.get_mut(&id).and_then(|student| student.work.replace(work));
        let Some(before) = before.filter(|&own| own != work && Some(own) != self.showing) else {
            return;
        };
        if self.works.get(&before).is_some_and(|work| !work.is_kept) {
            self.works.remove(&before);
        }
    }

    /// The first of a group to begin a new handout takes the rest of the group into it.
    fn take_handout(&mut self, by: MemberId, id: WorkId, date: Date) {
        let handout = self.works.get(&id).and_then(|work| work.handout);
        let place = |id| self.handouts.iter().position(|own| Some(own.id) == id);
        if place(handout) <= place(self.students.get(&by).and_then(|student| student.handout)) {
            return;
        }
        let group = self.works.values().find(|work| !work.partners.is_empty() && work.is_of(by));
        if let Some(group) = group.filter(|work| place(work.handout) < place(handout)) {
            let others = group.partners.iter().copied().chain([group.owner]);
            self.group(id, others.filter(|&member| member != by).collect(), date);
        }
        self.change_student(by, |student| student.handout = handout);
    }

    /// A student is in one group at a time. One who leaves a project keeps a copy of it.
    fn group(&mut self, id: WorkId, partners: Vec<MemberId>, date: Date) {
        let owner = self.works.get(&id).map(|work| work.owner).filter(|_| !partners.is_empty());
        let is_moving = |member: &MemberId| partners.contains(member) || Some(*member) == owner;
        let mut leavers = Vec::new();
        for (&own, work) in &mut self.works {
            let is_broken_up = is_moving(&work.owner);
            let is_leaving = |partner: &mut MemberId| match own == id {
                true => !partners.contains(partner),
                false => is_broken_up || is_moving(partner),
            };
            leavers.extend(work.partners.extract_if(.., is_leaving).map(|member| (own, member)));
        }
        self.change_work(id, |work| {
            work.partners = partners;
            work.is_kept = true;
        });
        for (from, member) in leavers {
            self.copy_for(member, from, date);
        }
    }

    fn copy_for(&mut self, owner: MemberId, from: WorkId, date: Date) {
        // Every server must come to the same id.
        let id = WorkId(from.0.rotate_left(17) ^ date ^ u64::from(owner.0) << 48);
        let (partners, copy_of) = (Vec::new(), Some(from));
        let copy = Work { owner, partners, copy_of, ..self.works[&from].clone() };
        self.works.entry(id).or_insert(copy);
        self.change_student(owner, |student| {
            student.work = student.work.map(|own| if own == from { id } else { own });
        });
    }

    /// What they made with others stays with the others.
    fn erase(&mut self, id: MemberId) {
        let others_remain = |members: &mut Vec<MemberId>| {
            let was_theirs_alone = *members == [id];
            members.retain(|&member| member != id);
            !was_theirs_alone
        };
        self.students.remove(&id);
        self.works.retain(|_, work| {
            work.partners.retain(|&partner| partner != id);
            if work.owner == id && !work.partners.is_empty() {
                work.owner = work.partners.remove(0);
            }
            work.owner != id
        });
        self.showing.take_if(|work| !self.works.contains_key(work));
        self.hand_ins.retain_mut(|hand_in| others_remain(&mut hand_in.by));
        self.gallery.retain_mut(|exhibit| others_remain(&mut exhibit.by));
        self.links.retain(|_, (by, _)| *by != id);
        for file in self.files.values_mut() {
            file.senders.remove(&id);
        }
    }
}

impl Work {
    fn new(
        owner: MemberId,
        name: String,
        snapshot: Bundle,
        handout: Option<ItemId>,
        is_kept: bool,
        changed: Date,
    ) -> Self {
        Self {
            name,
            owner,
            partners: Vec::new(),
            handout,
            is_kept,
            copy_of: None,
            changed,
            position: 0,
            snapshot,
            tail: VecDeque::new(),
            tail_bytes: 0,
            authors: BTreeMap::new(),
        }
    }

    fn log(&mut self, by: MemberId, date: Date, edits: Vec<Edit>) {
        for Edit { author, sequence, message, files } in edits {
            self.authors.insert(author, (by, sequence));
            self.tail_bytes += message.len();
            self.tail.push_back(Logged { by, date, message, files });
        }
        (self.changed, self.is_kept, self.copy_of) = (date, true, None);
    }

    fn compact(&mut self, position: u64, name: String, snapshot: Bundle) {
        let count = (position.saturating_sub(self.position) as usize).min(self.tail.len());
        self.tail_bytes -= self.tail.drain(..count).map(|it| it.message.len()).sum::<usize>();
        self.tail.shrink_to_fit();
        self.position = position;
        self.name = name;
        self.snapshot = snapshot;
    }
}
