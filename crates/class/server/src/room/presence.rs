//! Who is in a class just now, on any server, and what their pages last signalled.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use runaway_class_protocol::{MemberId, Signal, Spot};
use serde::{Deserialize, Serialize};

use crate::class::{Device, Glimpse};

/// A server that has said nothing for this long is taken to be dead.
const SILENCE: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ServerId(pub u64);

/// One socket. A later one of the same server is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PageId(pub ServerId, pub u64);

/// What the servers of one class tell one another.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// The log has grown, or has been deleted.
    Written,
    /// All of its pages, whenever they change and every few seconds.
    Here(Vec<(PageId, MemberId)>),
    /// A student's device has opened a page, in place of any other.
    Arrived(Device),
    Signal(PageId, Signal),
}

pub struct Visitor {
    pub member: MemberId,
    pub seen: Glimpse,
    pub spot: Option<Spot>,
}

impl Visitor {
    pub fn signals(&self) -> impl Iterator<Item = Signal> {
        let status = self.seen.status.clone().map(Signal::Status);
        let picture = self.seen.picture.clone().map(Signal::Picture);
        [status, picture, Some(Signal::Spot(self.spot.clone()))].into_iter().flatten()
    }
}

#[derive(Default)]
pub struct Presence {
    pub visitors: BTreeMap<PageId, Visitor>,
    /// When each other server last spoke.
    heard: BTreeMap<ServerId, Instant>,
}

impl Presence {
    pub fn online(&self) -> BTreeSet<MemberId> {
        self.visitors.values().map(|visitor| visitor.member).collect()
    }

    /// Takes these for all of a server's pages. Returns whether that is a change.
    pub fn set(&mut self, server: ServerId, pages: &[(PageId, MemberId)]) -> bool {
        let before = self.visitors.len();
        self.visitors.retain(|id, it| id.0 != server || pages.contains(&(*id, it.member)));
        let kept = self.visitors.len();
        for &(id, member) in pages {
            let new = || Visitor { member, seen: Glimpse::default(), spot: None };
            self.visitors.entry(id).or_insert_with(new);
        }
        before != kept || kept != self.visitors.len()
    }

    /// Returns whether that server is new here, and so knows nothing of this one's pages.
    pub fn hear_from(&mut self, server: ServerId, now: Instant) -> bool {
        self.heard.insert(server, now).is_none()
    }

    /// Returns whether any page went with them.
    pub fn forget_silent_servers(&mut self, now: Instant) -> bool {
        let silent = self.heard.extract_if(.., |_, then| now.duration_since(*then) > SILENCE);
        let silent: Vec<_> = silent.collect();
        silent.into_iter().filter(|&(server, _)| self.set(server, &[])).count() > 0
    }
}
