//! Decides what comes of a request: an event, nothing, or a refusal.

use std::collections::{BTreeMap, BTreeSet};

use runaway_class_protocol::{
    Ask, Date, FileId, HandIn, Handout, Help, ItemId, MemberId, Outside, Refusal, Standing, WorkId,
    limits, tidy_name,
};
use runaway_project::Envelope;

use super::event::Edit;
use super::{Class, Device, Event, Exhibit, Knock, Student, Work};
use crate::store::Key;

const ORDER_MILLISECONDS: Date = 30 * 60 * 1000;

/// `None` if it has been done already.
pub type Decision = Result<Option<Event>, Refusal>;

fn allow(is_allowed: bool) -> Result<(), Refusal> {
    is_allowed.then_some(()).ok_or(Refusal::Forbidden)
}

fn has_room(count: usize, most: usize) -> Result<(), Refusal> {
    (count < most).then_some(()).ok_or(Refusal::TooMany)
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn nickname(typed: &str) -> Result<String, Refusal> {
    Some(tidy_name(typed, limits::NAME)).filter(|name| !name.is_empty()).ok_or(Refusal::Malformed)
}

impl Class {
    /// Whether it is this member's to ask. A name or a number in it may still be wrong.
    pub fn permit(&self, by: MemberId, ask: &Ask) -> Result<(), Refusal> {
        let is_tutor = by == MemberId::TUTOR;
        allow(match *ask {
            Ask::Begin { work, .. } => self.works.get(&work).is_none_or(|work| work.owner == by),
            Ask::Follow { work } => self.may_read(by, work),
            Ask::Unfollow { .. } | Ask::ShortLink { .. } => true,
            Ask::Edit { work, .. } | Ask::Snapshot { work, .. } => self.may_edit(by, work),
            Ask::TurnTo { work } | Ask::AskForHelp { work, .. } | Ask::HandIn { work, .. } => {
                !is_tutor && self.may_edit(by, work)
            }
            Ask::EndHelp { student } => is_tutor || student == by,
            Ask::HandOut { .. }
            | Ask::HandBack { .. }
            | Ask::Show { .. }
            | Ask::Pause(_)
            | Ask::Group { .. }
            | Ask::Ungroup { .. }
            | Ask::Exhibit { .. }
            | Ask::Withdraw { .. }
            | Ask::Lock(_)
            | Ask::List { .. }
            | Ask::Rename { .. }
            | Ask::Remove { .. }
            | Ask::LetBack { .. }
            | Ask::SignOut { .. }
            | Ask::Erase { .. }
            | Ask::Admit { .. }
            | Ask::DeleteClass => is_tutor,
        })
    }

    pub fn decide(&self, by: MemberId, ask: Ask, now: Date) -> Decision {
        self.permit(by, &ask)?;
        ask.check()?;
        Ok(Some(match ask {
            // These are the room's to carry out, and leave nothing in the log.
            Ask::Follow { .. } | Ask::Unfollow { .. } | Ask::DeleteClass => return Ok(None),

            Ask::Begin { work, .. } if self.works.contains_key(&work) => return Ok(None),
            Ask::Begin { work, name, snapshot, handout, is_kept, replaces } => {
                let own = self.works.values().filter(|work| work.owner == by);
                has_room(own.count(), limits::WORKS_A_MEMBER)?;
                self.has_files(by, snapshot.all())?;
                let handout = handout.filter(|&id| self.handouts.iter().any(|own| own.id == id));
                Event::Begun { by, work, name, snapshot, handout, is_kept, replaces }
            }
            Ask::TurnTo { work } => Event::TurnedTo { student: by, work },
            Ask::Edit { work, messages } => return self.log(by, work, messages),
            Ask::Snapshot { work, position, name, snapshot } => {
                let own = self.work(work)?;
                if position <= own.position {
                    return Ok(None);
                } else if position > own.end() {
                    return Err(Refusal::OutOfOrder);
                }
                self.has_files(by, snapshot.all())?;
                Event::Snapshot { work, position, name, snapshot }
            }
            Ask::ShortLink { id, file } => {
                if let Some(link) = self.links.get(&id) {
                    return allow(*link == (by, file)).map(|()| None);
                }
                let own = self.links.values().filter(|(maker, _)| *maker == by);
                has_room(own.count(), limits::LINKS_A_MEMBER)?;
                // Only what they sent themselves, or a link could publish what they were only shown.
                if !self.files.get(&file).is_some_and(|own| own.senders.contains(&by)) {
                    return Err(Refusal::NeedsFiles(vec![file]));
                }
                Event::Linked { by, id, file }
            }

            Ask::AskForHelp { work, milliseconds, block, moment } => {
                self.has_files(by, [moment])?;
                let help = Help { work, asked: now, milliseconds, block, moment };
                Event::Help { student: by, help: Some(help) }
            }
            Ask::EndHelp { student } => Event::Help { student, help: None },
            Ask::HandIn { id, work, name, project } => {
                if let Some(hand_in) = self.hand_ins.iter().find(|own| own.id == id) {
                    return allow(hand_in.by.contains(&by)).map(|()| None);
                }
                self.has_files(by, project.all())?;
                let own = self.work(work)?;
                let by = [&[own.owner], &own.partners[..]].concat();
                let earlier = self.hand_ins.iter().filter(|it| it.is_replaced_by(work, &by));
                let tries = earlier.map(|hand_in| hand_in.tries).max().unwrap_or(0) + 1;
                let handout = own.handout;
                let note = None;
                Event::HandedIn(HandIn {
                    id,
                    work,
                    handout,
                    name,
                    by,
                    date: now,
                    tries,
                    project,
                    note,
                })
            }

            Ask::HandOut { id, .. } if self.handouts.iter().any(|own| own.id == id) => {
                return Ok(None);
            }
            Ask::HandOut { id, name, project } => {
                has_room(self.handouts.len(), limits::HANDOUTS)?;
                self.has_files(by, project.all())?;
                Event::HandedOut(Handout { id, name, project })
            }
            Ask::HandBack { hand_in, note } => {
                allow(self.hand_ins.iter().any(|own| own.id == hand_in))?;
                Event::HandedBack { hand_in, note }
            }
            Ask::Show { work } => {
                work.map(|work| self.work(work)).transpose()?;
                Event::Shown(work)
            }
            Ask::Pause(is_paused) => Event::Paused(is_paused),
            Ask::Group { students } => self.form_group(&students)?,
            Ask::Ungroup { work } => Event::Grouped { work, partners: Vec::new() },
            Ask::Exhibit { id, .. } if self.gallery.iter().any(|own| own.id == id) => {
                return Ok(None);
            }
            Ask::Exhibit { id, name, by: makers, project, picture } => {
                has_room(self.gallery.len(), limits::EXHIBITS)?;
                self.has_files(by, project.all().chain(picture))?;
                Event::Exhibited(Exhibit { id, name, by: makers, project, picture })
            }
            Ask::Withdraw { exhibit } => Event::Withdrawn(exhibit),
            Ask::Lock(is_locked) => Event::Locked(is_locked),
            Ask::List { mut names } => {
                let mut seen = BTreeSet::new();
                names.retain(|name| self.named(name).is_none() && seen.insert(name.to_lowercase()));
                has_room(self.students.len() + names.len(), limits::STUDENTS + 1)?;
                Event::Listed(names)
            }
            Ask::Rename { student, name } => {
                self.student(student)?;
                if self.named(&name).is_some_and(|(other, _)| other != student) {
                    return Err(Refusal::NameTaken);
                }
                Event::Renamed { student, name }
            }
            Ask::Remove { student } => Event::Removed(student),
            Ask::LetBack { student } => Event::LetBack(student),
            Ask::SignOut { student } => Event::SignedOut(student),
            Ask::Erase { student } => {
                allow(student != MemberId::TUTOR)?;
                Event::Erased(student)
            }
            Ask::Admit { knock, student } => {
                student.map(|student| self.student(student)).transpose()?;
                Event::Admitted { knock, student }
            }
        }))
    }

    fn work(&self, id: WorkId) -> Result<&Work, Refusal> {
        self.works.get(&id).ok_or(Refusal::Forbidden)
    }

    fn student(&self, id: MemberId) -> Result<&Student, Refusal> {
        self.students.get(&id).ok_or(Refusal::Forbidden)
    }

    fn named(&self, name: &str) -> Option<(MemberId, &Student)> {
        let found = self.students.iter().find(|(_, student)| is_same_name(&student.name, name));
        found.map(|(&id, student)| (id, student))
    }

    /// One may name only files that one may read, since whoever reads the name may read the file.
    fn has_files(
        &self,
        by: MemberId,
        files: impl IntoIterator<Item = FileId>,
    ) -> Result<(), Refusal> {
        let missing = self.out_of_reach(by, files);
        if missing.is_empty() { Ok(()) } else { Err(Refusal::NeedsFiles(Vec::from_iter(missing))) }
    }

    /// Those that are in the log already are passed over.
    fn log(&self, by: MemberId, id: WorkId, messages: Vec<String>) -> Decision {
        let work = self.work(id)?;
        let mut newest = BTreeMap::new();
        let mut edits = Vec::new();
        for message in messages {
            let Envelope { author, sequence, files } =
                Envelope::read(message.as_bytes()).map_err(|_| Refusal::Malformed)?;
            let (owner, logged) = work.authors.get(&author.0).copied().unwrap_or((by, 0));
            allow(owner == by)?;
            let last = newest.entry(author.0).or_insert(logged);
            if sequence > *last + 1 {
                return Err(Refusal::OutOfOrder);
            } else if sequence > *last {
                *last = sequence;
                let files = files.into_iter().map(FileId).collect();
                edits.push(Edit { author: author.0, sequence, message, files });
            }
        }
        if edits.is_empty() {
            return Ok(None);
        }
        let new_authors = newest.keys().filter(|author| !work.authors.contains_key(author));
        has_room(work.authors.len() + new_authors.count(), limits::AUTHORS_A_WORK + 1)?;
        let bytes: usize = edits.iter().map(|edit| edit.message.len()).sum();
        let all_bytes: usize = self.works.values().map(|work| work.tail_bytes).sum();
        if work.tail.len() + edits.len() > limits::TAIL_EDITS
            || work.tail_bytes + bytes > limits::TAIL_BYTES
        {
            return Err(Refusal::NeedsSnapshot);
        } else if all_bytes + bytes > limits::ALL_TAILS_BYTES {
            return Err(if work.tail.is_empty() { Refusal::Full } else { Refusal::NeedsSnapshot });
        }
        self.has_files(by, edits.iter().flat_map(|edit| edit.files.iter().copied()))?;
        Ok(Some(Event::Edited { by, work: id, edits }))
    }

    fn form_group(&self, students: &[MemberId]) -> Result<Event, Refusal> {
        let distinct: BTreeSet<_> = students.iter().copied().collect();
        if distinct.len() < 2 {
            return Err(Refusal::Malformed);
        }
        distinct.iter().try_for_each(|&student| self.student(student).map(drop))?;
        // The first may have the project of a group that is now being broken up.
        let shared = students.iter().find_map(|&student| {
            let id = self.students[&student].work?;
            let owner = self.works.get(&id)?.owner;
            distinct.contains(&owner).then_some((id, owner))
        });
        let (work, owner) = shared.ok_or(Refusal::NoWork)?;
        let partners = distinct.into_iter().filter(|&student| student != owner).collect();
        Ok(Event::Grouped { work, partners })
    }

    /// What ends a pause or a showing that the tutor went away from, so that it does not come back
    /// with them next week.
    pub fn lapses(&self, now: Date) -> Vec<Event> {
        let unpause = self.is_paused.then_some(Event::Paused(false));
        let all = unpause.into_iter().chain(self.showing.map(|_| Event::Shown(None)));
        all.filter(|_| now > self.ordered + ORDER_MILLISECONDS).collect()
    }

    /// The names of the tutor's list that nobody has taken.
    pub fn free_names(&self) -> Vec<String> {
        let listed = self.students.values().filter(|it| it.standing == Standing::Listed);
        listed.filter(|_| !self.is_locked).map(|student| student.name.clone()).collect()
    }

    pub fn join(&self, device: Device, typed: &str) -> Decision {
        if self.role(device) != Err(Outside::Unknown) {
            return Ok(None);
        } else if self.is_locked {
            return Err(Refusal::Locked);
        }
        let name = nickname(typed)?;
        let student = match self.named(&name) {
            Some((id, student)) if student.standing == Standing::Listed => Some(id),
            Some(_) => return Err(Refusal::NameTaken),
            None => has_room(self.students.len(), limits::STUDENTS).map(|()| None)?,
        };
        Ok(Some(Event::Joined { student, name, device }))
    }

    /// A locked door can be knocked at.
    pub fn knock(&self, device: Device, typed: &str, id: ItemId) -> Decision {
        let knock = Knock { id, name: nickname(typed)?, device };
        Ok((self.role(device) == Err(Outside::Unknown)).then_some(Event::Knocked(knock)))
    }

    pub fn store_file(&self, by: MemberId, file: FileId, key: Key, bytes: usize) -> Decision {
        let others = || self.files.iter().filter(|(id, _)| **id != file).map(|(_, other)| other);
        let own = || others().filter(|other| other.senders.contains(&by));
        let own_bytes: usize = own().map(|other| other.bytes).sum();
        let all_bytes: u64 = others().map(|other| other.bytes as u64).sum();
        let fits = own().count() < limits::FILES_A_MEMBER
            && own_bytes + bytes <= limits::MEMBERS_BYTES
            && all_bytes + bytes as u64 <= limits::CLASS_BYTES;
        fits.then_some(Some(Event::Stored { by, file, key, bytes })).ok_or(Refusal::Full)
    }
}

#[cfg(test)]
mod tests {
    use runaway_class_protocol::{Code, Secret};

    use super::*;

    #[test]
    fn a_pause_outlasts_a_reload_but_not_the_lesson() {
        let mut class = Class::new(String::new(), Code::from_random(1), Device::of(Secret(1)));
        class.apply(Event::Paused(true), 1000);
        assert!(class.lapses(1000 + ORDER_MILLISECONDS).is_empty());
        assert!(matches!(class.lapses(1001 + ORDER_MILLISECONDS)[..], [Event::Paused(false)]));
    }

    #[test]
    fn a_member_and_a_class_each_have_a_share_of_the_store() {
        let mut class = Class::new(String::new(), Code::from_random(1), Device::of(Secret(1)));
        let mut send = |member, number: u32| {
            let file = FileId::of(&number.to_be_bytes());
            let event = class.store_file(MemberId(member), file, Key(0), limits::FILE_BYTES)?;
            class.apply(event.unwrap(), 0);
            Ok(())
        };
        let sent: Vec<_> = (0..11).map(|number| send(1, number)).collect();
        assert_eq!(sent[9..], [Ok(()), Err(Refusal::Full)]);
        assert_eq!(send(1, 0), Ok(()), "the same file takes no more room");
        let sent: Vec<_> = (10..81).map(|number| send(1 + number / 10, number)).collect();
        assert_eq!(sent[69..], [Ok(()), Err(Refusal::Full)]);

        assert_eq!(class.unwanted_files(599_999).len(), 0);
        assert_eq!(class.unwanted_files(600_000).len(), 80);
    }
}
