//! A class that is in use on this server: its ledger, its pages, and the other servers' news.
//!
//! A room is behind one lock, so a class does one thing at a time and no class waits for another.
//! Each way in ends with [`Room::settle`], which tells the pages and the other servers what has
//! changed.

mod outbox;
mod page;
mod presence;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use runaway_class_protocol::{
    Ask, Date, FileId, MemberId, Outside, Refusal, Reply, Signal, limits, to_json,
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub use self::outbox::{Outbox, Outflow, outbox};
use self::page::Page;
use self::presence::{News, Presence};
pub use self::presence::{PageId, ServerId};
use crate::allowance::Allowance;
use crate::class::{Class, Decision, Device, Event, Glimpse, Role};
use crate::ledger::Ledger;
use crate::store::{self, Key};

/// A class that is only being looked at still counts as used, this often.
const USE_MILLISECONDS: Date = 60 * 60 * 1000;
const SWEEP_MILLISECONDS: Date = 60 * 1000;
/// How many seconds' worth of the rates may come at once.
const BURST_SECONDS: f64 = 10.0;

/// What one device may still do. Those at the door share one.
struct Share {
    requests: Allowance,
    bytes: Allowance,
    transfers: Arc<Semaphore>,
}

/// What is to be removed from the store, which the room need not be locked for.
#[derive(Default)]
pub struct Rubbish {
    pub files: Vec<Key>,
    /// A student has been erased, so no copy may linger.
    pub is_erasing: bool,
}

pub struct Room {
    ledger: Ledger,
    server: ServerId,
    keep_days: u32,
    /// Whether other servers may have the class too.
    is_shared: bool,
    pages: BTreeMap<PageId, Page>,
    pages_opened: u64,
    presence: Presence,
    shares: BTreeMap<Option<Device>, Share>,
    public_transfers: Arc<Semaphore>,
    /// For the other servers.
    news: Vec<News>,
    /// Somebody has come or gone, or has moved in a project.
    is_stirred: bool,
    has_moved: bool,
    swept: Date,
}

impl Room {
    pub fn new(ledger: Ledger, keep_days: u32, is_shared: bool) -> Self {
        Self {
            ledger,
            // Another for each room, so that the others tell a reopened one all that they know.
            server: ServerId(crate::random()),
            keep_days,
            is_shared,
            pages: BTreeMap::new(),
            pages_opened: 0,
            presence: Presence::default(),
            shares: BTreeMap::new(),
            public_transfers: Arc::new(Semaphore::new(limits::LINK_TRANSFERS)),
            news: Vec::new(),
            is_stirred: false,
            has_moved: false,
            swept: 0,
        }
    }

    /// As it is in the store at this moment.
    pub async fn class(&mut self) -> Result<&Class, Refusal> {
        if self.is_shared {
            self.ledger.check().await?;
            self.settle().await;
        }
        if self.ledger.is_gone { Err(Refusal::Forbidden) } else { Ok(&self.ledger.class) }
    }

    pub fn is_gone(&self) -> bool {
        self.ledger.is_gone
    }

    fn role(&self, device: Device) -> Role {
        if self.ledger.is_gone { Err(Outside::Unknown) } else { self.ledger.class.role(device) }
    }

    fn share(&mut self, device: Option<Device>) -> &mut Share {
        let allowance = |rate| Allowance::new(BURST_SECONDS * rate, rate, Instant::now());
        self.shares.entry(device).or_insert_with(|| Share {
            requests: allowance(limits::REQUESTS_A_SECOND),
            bytes: allowance(limits::BYTES_A_SECOND),
            transfers: Arc::new(Semaphore::new(limits::TRANSFERS)),
        })
    }

    /// Counts a request against the rates.
    pub fn spend(&mut self, device: Option<Device>, bytes: usize) -> Result<(), Refusal> {
        let (share, now) = (self.share(device), Instant::now());
        let is_within = share.requests.take(1.0, now) && share.bytes.take(bytes as f64, now);
        is_within.then_some(()).ok_or(Refusal::TooFast)
    }

    pub async fn commit(&mut self, decide: impl Fn(&Class) -> Decision) -> Result<(), Refusal> {
        let result = self.ledger.commit(decide).await;
        self.settle().await;
        result
    }

    /// `None` if the device is a stranger, which it has been told.
    pub async fn connect(&mut self, device: Device, outbox: Outbox) -> Option<PageId> {
        if self.class().await.is_err_and(|refusal| refusal.is_passing()) {
            return None;
        }
        let role = self.role(device);
        if role == Err(Outside::Unknown) {
            outbox.send(&Reply::Outside(Outside::Unknown));
            return None;
        }
        self.spend(Some(device), 0).ok()?;
        if role == Ok(MemberId::TUTOR) {
            if !self.presence.online().contains(&MemberId::TUTOR) {
                for event in self.ledger.class.lapses(crate::now()) {
                    // The tutor can still end it by hand.
                    _ = self.ledger.commit(|_| Ok(Some(event.clone()))).await;
                }
            }
            self.displace(device, limits::TUTORS_PAGES - 1);
            self.send_glimpses(&outbox);
        } else {
            self.displace(device, 0);
            self.news.push(News::Arrived(device));
        }
        self.pages_opened += 1;
        let id = PageId(self.server, self.pages_opened);
        self.pages.insert(id, Page::new(device, role, outbox));
        self.is_stirred = true;
        self.settle().await;
        Some(id)
    }

    /// Closes a device's pages, but for the newest few.
    fn displace(&mut self, device: Device, spared: usize) {
        let own = self.pages.iter().rev().filter(|(_, page)| page.device == device);
        for id in own.skip(spared).map(|(&id, _)| id).collect::<Vec<_>>() {
            if let Some(page) = self.pages.remove(&id) {
                page.outbox.send(&Reply::Outside(Outside::Displaced));
                self.is_stirred = true;
            }
        }
    }

    /// What the wall shows of each student: as they left it, and then as it is now.
    fn send_glimpses(&self, outbox: &Outbox) {
        let kept = self.ledger.class.students.iter().map(|(&id, it)| (id, &it.last_seen));
        let live = self.presence.visitors.values().map(|it| (it.member, &it.seen));
        for (student, Glimpse { status, picture }) in kept.chain(live) {
            let status = status.clone().map(|status| Reply::Status { student, status });
            let picture = picture.clone().map(|picture| Reply::Picture { student, picture });
            status.iter().chain(&picture).for_each(|reply| outbox.send(reply));
        }
    }

    pub async fn disconnect(&mut self, id: PageId) {
        self.pages.remove(&id);
        let left = self.presence.visitors.get(&id).map(|it| (it.member, it.seen.clone()));
        self.is_stirred = true;
        self.settle().await;
        let Some((student, seen)) = left.filter(|(_, seen)| seen.status.is_some()) else { return };
        // The wall would only have an older picture.
        _ = self
            .commit(|class| {
                let is_new = class.students.get(&student).is_some_and(|it| it.last_seen != seen);
                Ok(is_new.then(|| Event::Left { student, seen: seen.clone() }))
            })
            .await;
    }

    /// Answers, and returns whether it was within the rates.
    pub async fn ask(&mut self, id: PageId, number: u32, ask: Ask, bytes: usize) -> bool {
        let Some(device) = self.pages.get(&id).map(|page| page.device) else { return true };
        let result = match self.spend(Some(device), bytes) {
            Ok(()) => self.carry_out(id, device, ask).await,
            refused => refused,
        };
        self.settle().await;
        let is_within = result != Err(Refusal::TooFast);
        if let Some(page) = self.pages.get(&id) {
            let refused = |why| Reply::Refused { number, why };
            page.outbox.send(&result.map_or_else(refused, |()| Reply::Done { number }));
        }
        is_within
    }

    async fn carry_out(&mut self, id: PageId, device: Device, ask: Ask) -> Result<(), Refusal> {
        if matches!(ask, Ask::Follow { .. }) {
            // A page would take a log that lacks its last edit for one that has lost it.
            self.ledger.catch_up().await?;
        }
        let decide = |class: &Class| {
            let member = class.role(device).map_err(|_| Refusal::Forbidden)?;
            class.decide(member, ask.clone(), crate::now())
        };
        self.ledger.commit(decide).await?;
        match (ask, self.pages.get_mut(&id)) {
            (Ask::Follow { work }, Some(page)) => _ = page.follows.insert(work, None),
            (Ask::Unfollow { work }, Some(page)) => _ = page.follows.remove(&work),
            (Ask::DeleteClass, _) => self.erase().await?,
            _ => {}
        }
        Ok(())
    }

    pub async fn erase(&mut self) -> store::Result<()> {
        let erased = self.ledger.store.erase(self.ledger.id, self.ledger.class.code).await;
        self.news.push(News::Written);
        // If only the log has gone, so has the class, and the rest is erased later.
        self.ledger.check().await?;
        self.settle().await;
        erased
    }

    /// Returns whether it was within the rates.
    pub async fn signal(&mut self, id: PageId, signal: Signal, bytes: usize) -> bool {
        let Some(device) = self.pages.get(&id).map(|page| page.device) else { return true };
        let is_within = self.spend(Some(device), bytes).is_ok();
        if is_within {
            self.news.extend(self.is_shared.then(|| News::Signal(id, signal.clone())));
            self.hear_signal(id, signal);
            self.settle().await;
        }
        is_within
    }

    /// A page that is outside the class is no visitor, so nothing comes of its signals.
    fn hear_signal(&mut self, id: PageId, signal: Signal) {
        let Some(visitor) = self.presence.visitors.get_mut(&id) else { return };
        let student = visitor.member;
        let for_wall = match signal {
            Signal::Spot(spot) => {
                visitor.spot = spot;
                self.has_moved = true;
                return;
            }
            _ if student == MemberId::TUTOR => return,
            Signal::Status(status) => {
                visitor.seen.status = Some(status.clone());
                Reply::Status { student, status }
            }
            Signal::Picture(picture) => {
                visitor.seen.picture = Some(picture.clone());
                Reply::Picture { student, picture }
            }
        };
        for page in self.pages.values().filter(|page| page.role == Ok(MemberId::TUTOR)) {
            page.outbox.send(&for_wall);
        }
    }

    /// Lets a member send or fetch a file. The permit is to be held until it has gone.
    pub async fn begin_transfer(
        &mut self,
        device: Device,
    ) -> Result<(MemberId, OwnedSemaphorePermit), Refusal> {
        let member = self.class().await?.role(device).map_err(|_| Refusal::Forbidden)?;
        self.spend(Some(device), 0)?;
        let permit = self.share(Some(device)).transfers.clone().try_acquire_owned();
        Ok((member, permit.map_err(|_| Refusal::TooFast)?))
    }

    /// For a short link, which anyone may follow.
    pub fn begin_public_transfer(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.public_transfers.clone().try_acquire_owned().map_err(|_| Refusal::TooFast)
    }

    /// Where a file is, if this member may read it.
    pub fn key_for(&self, member: MemberId, file: FileId) -> Option<Key> {
        self.key(file).filter(|_| self.ledger.class.out_of_reach(member, [file]).is_empty())
    }

    pub fn key(&self, file: FileId) -> Option<Key> {
        Some(self.ledger.class.files.get(&file)?.key)
    }

    pub async fn hear_news(&mut self, bytes: &[u8]) {
        let Ok((server, news)) = serde_json::from_slice(bytes) else { return };
        if server == self.server {
            return;
        }
        if self.presence.hear_from(server, Instant::now()) {
            self.news.push(News::Here(self.members()));
            let own = self.presence.visitors.iter().filter(|(id, _)| id.0 == self.server);
            let signals =
                own.flat_map(|(&id, it)| it.signals().map(move |own| News::Signal(id, own)));
            self.news.extend(signals);
        }
        match news {
            News::Written => {
                self.ledger.check().await.unwrap_or_else(|error| store::report(&error));
            }
            News::Here(pages) => self.ledger.is_changed |= self.presence.set(server, &pages),
            News::Arrived(device) => self.displace(device, 0),
            News::Signal(id, signal) => self.hear_signal(id, signal),
        }
        self.settle().await;
    }

    /// Call every few seconds.
    pub async fn keep_house(&mut self, now: Date) -> store::Result<Rubbish> {
        let instant = Instant::now();
        self.shares.retain(|_, share| {
            let is_busy = Arc::strong_count(&share.transfers) > 1;
            is_busy || !share.requests.is_full(instant) || !share.bytes.is_full(instant)
        });
        self.ledger.is_changed |= self.presence.forget_silent_servers(instant);
        self.news.push(News::Here(self.members()));
        let result = self.keep_ledger(now).await;
        self.settle().await;
        result
    }

    async fn keep_ledger(&mut self, now: Date) -> store::Result<Rubbish> {
        if self.is_shared {
            // The news of a write is lost if its server dies just after making it.
            self.ledger.check().await?;
        }
        // Tidying leaves records, which would keep a class alive for anyone who knows a link to it.
        let is_in_use = !self.members().is_empty() || now < self.ledger.used + USE_MILLISECONDS;
        if self.ledger.is_gone || !is_in_use {
            return Ok(Rubbish::default());
        }
        if now >= self.ledger.used + USE_MILLISECONDS {
            _ = self.ledger.commit(|_| Ok(Some(Event::Used))).await;
        }
        let (mut unwanted, is_erasing) = (Vec::new(), self.ledger.has_erased());
        if now >= self.swept + SWEEP_MILLISECONDS || is_erasing {
            unwanted = self.ledger.sweep(now).await?;
            self.swept = now;
        }
        self.ledger.checkpoint().await.unwrap_or_else(|error| store::report(&error));
        Ok(Rubbish { files: unwanted, is_erasing })
    }

    /// This server's pages that are inside the class.
    fn members(&self) -> Vec<(PageId, MemberId)> {
        self.pages.iter().filter_map(|(&id, page)| Some((id, page.role.ok()?))).collect()
    }

    async fn settle(&mut self) {
        let is_changed = std::mem::take(&mut self.ledger.is_changed);
        if is_changed | std::mem::take(&mut self.is_stirred) {
            self.send_views();
            self.has_moved = true;
        }
        let has_moved = std::mem::take(&mut self.has_moved);
        for (&id, page) in &mut self.pages {
            page.send_logs(&self.ledger.class);
            if has_moved {
                page.send_spots(id, &self.ledger.class, &self.presence);
            }
        }
        self.news.extend(std::mem::take(&mut self.ledger.has_written).then_some(News::Written));
        for news in std::mem::take(&mut self.news).into_iter().filter(|_| self.is_shared) {
            self.ledger.store.announce(self.ledger.id, to_json(&(self.server, news)).into()).await;
        }
    }

    fn send_views(&mut self) {
        let roles: Vec<_> = self.pages.values().map(|page| self.role(page.device)).collect();
        for (page, role) in self.pages.values_mut().zip(roles) {
            page.role = role;
        }
        let members = self.members();
        if self.presence.set(self.server, &members) {
            self.news.push(News::Here(members));
        }
        let online = self.presence.online();
        self.pages.retain(|_, page| {
            let view =
                |me| Reply::View(Box::new(self.ledger.class.view(me, &online, self.keep_days)));
            page.send_view(&page.role.map_or_else(Reply::Outside, view));
            page.role != Err(Outside::Unknown)
        });
    }
}
