//! One page that is connected to this server, and what it has been told so far.

use std::collections::BTreeMap;
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};

use runaway_class_protocol::{Entry, MemberId, Reply, Start, WorkId, to_json};

use super::outbox::Outbox;
use super::presence::{PageId, Presence};
use crate::class::{Class, Device, Role};

pub struct Page {
    pub device: Device,
    pub role: Role,
    pub outbox: Outbox,
    /// How many edits of each project it has had. `None` until it has had a snapshot.
    pub follows: BTreeMap<WorkId, Option<u64>>,
    /// The hashes of the last of each.
    view: u64,
    spots: u64,
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

fn send_if_new(outbox: &Outbox, last: &mut u64, reply: &Reply) {
    let text = to_json(reply);
    let new = hash(&text);
    if std::mem::replace(last, new) != new {
        outbox.send_text(text.into());
    }
}

impl Page {
    pub fn new(device: Device, role: Role, outbox: Outbox) -> Self {
        let spots = hash(&to_json(&Reply::Spots(Vec::new())));
        Self { device, role, outbox, follows: BTreeMap::new(), view: 0, spots }
    }

    /// `reply` is its view, or why it has none.
    pub fn send_view(&mut self, reply: &Reply) {
        send_if_new(&self.outbox, &mut self.view, reply);
    }

    /// Sends what is new in the projects that it follows.
    pub fn send_logs(&mut self, class: &Class) {
        self.follows.retain(|&id, sent| {
            let may_read = self.role.is_ok_and(|member| class.may_read(member, id));
            let Some(work) = class.works.get(&id).filter(|_| may_read) else {
                self.outbox.send(&Reply::Closed { work: id });
                return false;
            };
            if *sent == Some(work.end()) {
                return true;
            }
            let known = sent.and_then(|sent| sent.checked_sub(work.position));
            let start = known.is_none().then(|| Start {
                position: work.position,
                snapshot: work.snapshot.clone(),
                authors: work.authors.iter().map(|(&author, &(_, last))| (author, last)).collect(),
            });
            let entries = (work.tail.iter().skip(known.unwrap_or(0) as usize)).map(|it| Entry {
                by: it.by,
                date: it.date,
                message: it.message.clone(),
            });
            self.outbox.send(&Reply::Log { work: id, start, entries: entries.collect() });
            *sent = Some(work.end());
            true
        });
    }

    /// Those who may edit a project see one another in it. Those who are only shown it see the
    /// tutor, and are not seen.
    pub fn send_spots(&mut self, id: PageId, class: &Class, presence: &Presence) {
        let own =
            presence.visitors.get(&id).and_then(|it| Some((it.member, it.spot.as_ref()?.work)));
        let own = own.filter(|&(me, work)| class.may_read(me, work));
        let spots = presence.visitors.values().filter_map(|other| {
            let (me, work) = own?;
            let spot =
                other.spot.as_ref().filter(|spot| spot.work == work && other.member != me)?;
            let is_seen = other.member == MemberId::TUTOR
                || class.may_edit(me, work) && class.may_edit(other.member, work);
            is_seen.then(|| (other.member, spot.clone()))
        });
        send_if_new(&self.outbox, &mut self.spots, &Reply::Spots(spots.collect()));
    }
}
