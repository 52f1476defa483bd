//! All of a server's classes: opening them, letting people in, and deleting those that expire.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use futures_util::StreamExt as _;
use futures_util::stream::BoxStream;
use runaway_class_protocol::door::{Answer, Wish};
use runaway_class_protocol::{
    ClassId, Code, Date, FileId, ItemId, Refusal, Secret, limits, tidy_name,
};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::class::Device;
use crate::guard::{Guard, Turn};
use crate::ledger::{self, Ledger};
use crate::room::{Room, Rubbish};
use crate::store::{self, Listing, Store};

const HOUSEKEEPING: Duration = Duration::from_secs(2);
/// A room that nobody is using is closed after this many rounds of housekeeping.
const IDLE_ROUNDS: u32 = 15;
const EXPIRY_ROUNDS: Duration = Duration::from_secs(60 * 60);
/// A class is listed a moment before its log begins.
const FOUNDING_MILLISECONDS: Date = 60 * 1000;
const DAY_MILLISECONDS: Date = 24 * 60 * 60 * 1000;

pub struct Settings {
    /// For starting a class.
    pub password: Option<String>,
    /// A class is deleted after this long without use.
    pub keep_days: u32,
    /// A request's address is then the last in its `X-Forwarded-For`.
    pub is_behind_proxy: bool,
}

pub(crate) type SharedRoom = Arc<tokio::sync::Mutex<Room>>;

pub struct School {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) settings: Settings,
    pub(crate) stopping: CancellationToken,
    pub(crate) tasks: TaskTracker,
    rooms: Mutex<BTreeMap<ClassId, SharedRoom>>,
    /// A whole class comes back at once, and only one of them need read its log.
    openings: [tokio::sync::Mutex<()>; 32],
    guard: Mutex<Guard>,
}

/// Nothing that is behind one of these can be left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl School {
    pub fn new(store: Arc<dyn Store>, settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            store,
            settings,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            rooms: Mutex::default(),
            openings: Default::default(),
            guard: Mutex::default(),
        })
    }

    /// Does nothing more once the server is stopping.
    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(task));
    }

    pub(crate) fn start(self: &Arc<Self>) {
        let school = self.clone();
        self.spawn(async move {
            loop {
                school.expire(crate::now()).await.unwrap_or_else(|error| store::report(&error));
                tokio::time::sleep(EXPIRY_ROUNDS).await;
            }
        });
        let school = self.clone();
        self.spawn(async move {
            loop {
                tokio::time::sleep(Duration::from_secs(60)).await;
                lock(&school.guard).tidy(Instant::now());
            }
        });
    }

    /// Deletes the classes that have gone unused, and what is left of any that was half deleted.
    pub async fn expire(self: &Arc<Self>, now: Date) -> store::Result<()> {
        let mut outcome = Ok(());
        // One damaged class must not keep all the rest for ever.
        for listing in self.store.listings().await? {
            outcome = outcome.and(self.expire_one(listing, now).await);
        }
        outcome.and(self.store.scrub().await)
    }

    async fn expire_one(&self, listing: Listing, now: Date) -> store::Result<()> {
        let end = match ledger::last_use(&*self.store, listing.class).await? {
            Some(used) => used + Date::from(self.settings.keep_days) * DAY_MILLISECONDS,
            None => listing.date + FOUNDING_MILLISECONDS,
        };
        let room = lock(&self.rooms).get(&listing.class).cloned();
        match room {
            _ if now < end => Ok(()),
            Some(room) => room.lock().await.erase().await,
            None => self.store.erase(listing.class, listing.code).await,
        }
    }

    /// `None` if there is no such class.
    pub(crate) async fn room(self: &Arc<Self>, id: ClassId) -> store::Result<Option<SharedRoom>> {
        let open = || lock(&self.rooms).get(&id).cloned();
        if let Some(room) = open() {
            return Ok(Some(room));
        }
        let _opening = self.openings[id.0 as usize % self.openings.len()].lock().await;
        if let Some(room) = open() {
            return Ok(Some(room));
        }
        let Some(ledger) = Ledger::open(self.store.clone(), id).await? else { return Ok(None) };
        let news = self.store.listen(id).await?;
        let room =
            SharedRoom::new(Room::new(ledger, self.settings.keep_days, news.is_some()).into());
        lock(&self.rooms).insert(id, room.clone());
        let news = news.unwrap_or_else(|| futures_util::stream::empty().boxed());
        self.spawn(self.clone().look_after(id, room.clone(), news));
        Ok(Some(room))
    }

    async fn look_after(
        self: Arc<Self>,
        id: ClassId,
        room: SharedRoom,
        mut news: BoxStream<'static, Bytes>,
    ) {
        let mut rounds = tokio::time::interval(HOUSEKEEPING);
        rounds.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let mut idle_rounds = 0;
        loop {
            tokio::select! {
                Some(bytes) = news.next() => {
                    room.lock().await.hear_news(&bytes).await;
                    continue;
                }
                _ = rounds.tick() => {}
            }
            self.keep_house(id, &room).await.unwrap_or_else(|error| store::report(&error));
            let is_gone = room.lock().await.is_gone();
            let mut rooms = lock(&self.rooms);
            // The list has one, and this task has one. Each page and each request has another.
            idle_rounds = if Arc::strong_count(&room) == 2 { idle_rounds + 1 } else { 0 };
            if is_gone || idle_rounds == IDLE_ROUNDS {
                rooms.remove(&id);
                return;
            }
        }
    }

    async fn keep_house(&self, id: ClassId, room: &SharedRoom) -> store::Result<()> {
        let Rubbish { files, is_erasing } = room.lock().await.keep_house(crate::now()).await?;
        for key in files {
            self.store.remove(id, key).await?;
        }
        if is_erasing { self.store.scrub().await } else { Ok(()) }
    }

    pub(crate) async fn answer_door(
        self: &Arc<Self>,
        wish: Wish,
        from: IpAddr,
    ) -> Result<Answer, Refusal> {
        let turn = lock(&self.guard).turn(from, Instant::now());
        match turn {
            Turn::Now => {}
            Turn::After(wait) => tokio::time::sleep(wait).await,
            Turn::Refused => return Err(Refusal::TooFast),
        }
        let answer = self.grant(wish).await;
        let is_wrong = matches!(answer, Err(Refusal::NoSuchClass | Refusal::WrongPassword));
        if turn == Turn::Now && !is_wrong {
            lock(&self.guard).forgive(from);
        }
        answer
    }

    async fn grant(self: &Arc<Self>, wish: Wish) -> Result<Answer, Refusal> {
        let code = match &wish {
            Wish::Start { name, password, secret } => {
                return self.found(name, password, *secret).await;
            }
            Wish::Look { code } | Wish::Join { code, .. } | Wish::Knock { code, .. } => *code,
        };
        let id = self.store.find(code).await?.ok_or(Refusal::NoSuchClass)?.class;
        let room = self.room(id).await?.ok_or(Refusal::NoSuchClass)?;
        let mut room = room.lock().await;
        room.spend(None, 0)?;
        match wish {
            Wish::Join { name, secret, .. } => {
                room.commit(|class| class.join(Device::of(secret), &name)).await?;
            }
            Wish::Knock { name, secret, .. } => {
                let id = ItemId(crate::random());
                room.commit(|class| class.knock(Device::of(secret), &name, id)).await?;
            }
            Wish::Start { .. } | Wish::Look { .. } => {
                let class = room.class().await?;
                let (name, is_locked) = (class.name.clone(), class.is_locked);
                return Ok(Answer::Seen { name, names: class.free_names(), is_locked });
            }
        }
        Ok(Answer::Entered { class: id, name: room.class().await?.name.clone() })
    }

    async fn found(&self, name: &str, password: &str, secret: Secret) -> Result<Answer, Refusal> {
        // Hashes, so that how long it takes says nothing of how much was right.
        let hash = |text: &str| FileId::of(text.trim().as_bytes());
        if self.settings.password.as_deref().is_some_and(|own| hash(own) != hash(password)) {
            return Err(Refusal::WrongPassword);
        }
        let (class, name) = (ClassId(crate::random()), tidy_name(name, limits::TITLE));
        loop {
            let code = Code::from_random(crate::random());
            if self.store.list(Listing { code, class, date: crate::now() }).await? {
                Ledger::found(&*self.store, class, (name.clone(), code, Device::of(secret)))
                    .await?;
                return Ok(Answer::Entered { class, name });
            }
        }
    }
}
