//! Who somebody is, and what they may read and change.

use std::collections::BTreeSet;

use runaway_class_protocol::{Date, FileId, MemberId, Outside, Standing, WorkId};

use super::{Class, Device, Work};

/// How long a file may wait for something to name it.
const UNNAMED_MILLISECONDS: Date = 10 * 60 * 1000;

pub type Role = Result<MemberId, Outside>;

impl Work {
    pub(super) fn is_of(&self, member: MemberId) -> bool {
        self.owner == member || self.partners.contains(&member)
    }

    fn files(&self) -> impl Iterator<Item = FileId> {
        self.snapshot.all().chain(self.tail.iter().flat_map(|logged| logged.files.iter().copied()))
    }
}

impl Class {
    pub fn role(&self, device: Device) -> Role {
        if device == self.tutor {
            return Ok(MemberId::TUTOR);
        }
        match self.students.iter().find(|(_, student)| student.devices.contains(&device)) {
            Some((_, student)) if student.standing == Standing::Removed => Err(Outside::Removed),
            Some((&id, _)) => Ok(id),
            None if self.knocks.iter().any(|knock| knock.device == device) => Err(Outside::Waiting),
            None => Err(Outside::Unknown),
        }
    }

    pub fn may_edit(&self, member: MemberId, work: WorkId) -> bool {
        self.works.get(&work).is_some_and(|work| member == MemberId::TUTOR || work.is_of(member))
    }

    pub fn may_read(&self, member: MemberId, work: WorkId) -> bool {
        self.may_edit(member, work) || self.showing == Some(work)
    }

    /// Those that are named by anything that this member may read.
    fn files_in_view(&self, member: MemberId) -> impl Iterator<Item = FileId> {
        let is_tutor = member == MemberId::TUTOR;
        let works = self.works.iter().filter(move |&(&id, _)| self.may_read(member, id));
        let hand_ins = self.hand_ins.iter().filter(move |it| is_tutor || it.by.contains(&member));
        let helps = self.students.values().filter_map(|student| student.help.as_ref());
        let links = self.links.values().map(|&(_, file)| file);
        (works.flat_map(|(_, work)| work.files()))
            .chain(hand_ins.flat_map(|hand_in| hand_in.project.all()))
            .chain(self.handouts.iter().flat_map(|handout| handout.project.all()))
            .chain(self.gallery.iter().flat_map(|it| it.project.all().chain(it.picture)))
            .chain(helps.map(|help| help.moment).chain(links).filter(move |_| is_tutor))
    }

    /// Those of `files` that this member may not read, or that are not there.
    pub fn out_of_reach(
        &self,
        member: MemberId,
        files: impl IntoIterator<Item = FileId>,
    ) -> BTreeSet<FileId> {
        let has_sent = |id: &_| self.files.get(id).is_some_and(|it| it.senders.contains(&member));
        let mut rest: BTreeSet<_> = files.into_iter().filter(|id| !has_sent(id)).collect();
        let mut in_view = self.files_in_view(member);
        while !rest.is_empty()
            && let Some(file) = in_view.next()
        {
            rest.remove(&file);
        }
        rest
    }

    pub fn unwanted_files(&self, now: Date) -> Vec<FileId> {
        let named: BTreeSet<_> = self.files_in_view(MemberId::TUTOR).collect();
        let unwanted = self.files.iter().filter(|(id, file)| {
            let is_awaited = !file.senders.is_empty() && now < file.date + UNNAMED_MILLISECONDS;
            !named.contains(id) && !is_awaited
        });
        unwanted.map(|(&id, _)| id).collect()
    }
}
