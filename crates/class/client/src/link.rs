//! The socket to one class. It comes back by itself, and what is asked over it is asked until it
//! has been answered.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Poll, Waker};

use runaway_class_protocol::{
    Ask, Date, FileId, Outside, Refusal, Reply, Request, Signal, Token, VERSION, door, limits,
    to_json,
};
use runaway_platform::{Clock, Platform};

use crate::remote::{Method, Remote, Socket, body_of};

/// Few enough that the answers cannot pile up at the server.
const MOST_UNANSWERED: usize = 3;
const MOST_TRANSFERS: usize = limits::TRANSFERS - 1;
/// A server that has said nothing for this long is taken to be out of reach. Less, if it owes an
/// answer.
const SILENCE_MILLISECONDS: f64 = 2500.0 * limits::BEAT_SECONDS as f64;
const ANSWER_MILLISECONDS: f64 = 1200.0 * limits::BEAT_SECONDS as f64;
const FIRST_WAIT_MILLISECONDS: f64 = 250.0;
const LONGEST_WAIT_MILLISECONDS: f64 = 5000.0;

/// What the server may turn out to need.
pub type Files = BTreeMap<FileId, Arc<[u8]>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    /// For the first time.
    Connecting,
    Inside,
    Offline,
    Outside(Outside),
}

struct State {
    socket: Option<Box<dyn Socket>>,
    connection: Connection,
    /// Goes up whenever the page is let in afresh. The server then knows nothing of it.
    epoch: u64,
    /// By number. `None` until it has been answered.
    answers: BTreeMap<u32, Option<Result<(), Refusal>>>,
    last_number: u32,
    transfers: usize,
    /// On the stopwatch: when the server last spoke, when it began to owe an answer, and when to
    /// connect again.
    heard: f64,
    asked: f64,
    retry: f64,
    failures: u32,
    /// Until when to say that the server is full.
    full_until: f64,
    /// The server's clock, less the stopwatch.
    offset: f64,
    waiting: Vec<Waker>,
    is_closed: bool,
}

#[derive(Clone)]
pub struct Link {
    remote: Rc<dyn Remote>,
    clock: Rc<dyn Clock>,
    token: Token,
    state: Rc<RefCell<State>>,
}

impl Link {
    pub fn new(platform: &Platform, remote: Rc<dyn Remote>, token: Token) -> Self {
        let now = platform.clock.stopwatch();
        let state = State {
            socket: None,
            connection: Connection::Connecting,
            epoch: 0,
            answers: BTreeMap::new(),
            last_number: 0,
            transfers: 0,
            heard: now,
            asked: now,
            retry: now,
            failures: 0,
            full_until: f64::MIN,
            offset: platform.clock.date() as f64 - now,
            waiting: Vec::new(),
            is_closed: false,
        };
        Self { remote, clock: platform.clock.clone(), token, state: Rc::new(state.into()) }
    }

    pub fn connection(&self) -> Connection {
        self.state.borrow().connection
    }

    pub fn is_inside(&self) -> bool {
        self.connection() == Connection::Inside
    }

    pub fn epoch(&self) -> u64 {
        self.state.borrow().epoch
    }

    pub fn is_full(&self) -> bool {
        self.clock.stopwatch() < self.state.borrow().full_until
    }

    /// Whether anything is waiting for the server, or for time to pass.
    pub fn is_awaited(&self) -> bool {
        !self.state.borrow().waiting.is_empty()
    }

    pub fn stopwatch(&self) -> f64 {
        self.clock.stopwatch()
    }

    /// On the server's clock. A school's computers often have the wrong time.
    pub fn now(&self) -> Date {
        (self.clock.stopwatch() + self.state.borrow().offset) as Date
    }

    /// After being displaced, it waits for this.
    pub fn connect_after(&self, milliseconds: f64) {
        let state = &mut *self.state.borrow_mut();
        state.connection = Connection::Connecting;
        state.retry = self.clock.stopwatch() + milliseconds;
    }

    /// All that is waiting is refused.
    pub fn close(&self) {
        let state = &mut *self.state.borrow_mut();
        state.is_closed = true;
        state.socket = None;
        state.waiting.drain(..).for_each(Waker::wake);
    }

    /// Gives what has arrived, but for the answers.
    pub fn tick(&self) -> Vec<Reply> {
        let now = self.clock.stopwatch();
        let mut state = self.state.borrow_mut();
        if state.socket.is_none() && now >= state.retry {
            let socket = self.remote.connect(door::SOCKET);
            socket.send(&to_json(&Request::Hello { version: VERSION, token: self.token }));
            state.socket = Some(socket);
            state.heard = now;
        }
        let mut replies = Vec::new();
        while let Some(texts) = state.socket.as_ref().map(|socket| socket.receive()) {
            match texts {
                Some(texts) if !texts.is_empty() => {
                    state.heard = now;
                    let read = |text: &String| serde_json::from_slice(text.as_bytes()).ok();
                    replies
                        .extend(texts.iter().filter_map(read).filter_map(|it| state.hear(it, now)));
                }
                Some(_) if !state.is_silent(now) => break,
                _ => state.hang_up(now, self.clock.random()),
            }
        }
        let waiting = std::mem::take(&mut state.waiting);
        drop(state);
        waiting.into_iter().for_each(Waker::wake);
        replies
    }

    /// It is dropped unless the page is inside.
    pub fn signal(&self, signal: Signal) {
        if signal.check().is_ok() {
            self.state.borrow().send(&Request::Signal(signal));
        }
    }

    /// Asks once, now, and does not wait for the answer.
    pub fn mention(&self, ask: Ask) {
        self.state.borrow().send(&Request::Ask { number: 0, ask });
    }

    async fn until<T>(&self, mut look: impl FnMut(&mut State) -> Option<T>) -> Result<T, Refusal> {
        poll_fn(|context| {
            let state = &mut *self.state.borrow_mut();
            if state.is_closed {
                return Poll::Ready(Err(Refusal::Forbidden));
            }
            let Some(found) = look(state) else {
                state.waiting.push(context.waker().clone());
                return Poll::Pending;
            };
            Poll::Ready(Ok(found))
        })
        .await
    }

    async fn exchange(&self, ask: &Ask) -> Result<(), Refusal> {
        let send = |state: &mut State| {
            let has_room = state.answers.len() < MOST_UNANSWERED;
            (state.connection == Connection::Inside && has_room).then(|| {
                state.last_number += 1;
                if state.answers.is_empty() {
                    state.asked = self.clock.stopwatch();
                }
                state.answers.insert(state.last_number, None);
                state.send(&Request::Ask { number: state.last_number, ask: ask.clone() });
                state.last_number
            })
        };
        let number = self.until(send).await?;
        let answer = |state: &mut State| {
            let answer = state.answers.get_mut(&number)?.take()?;
            state.answers.remove(&number);
            Some(answer)
        };
        self.until(answer).await?
    }

    /// Tries until it works, or is refused for good.
    async fn persist<T>(
        &self,
        attempt: impl AsyncFn() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut wait = FIRST_WAIT_MILLISECONDS;
        loop {
            match attempt().await {
                Err(refusal) if refusal.is_passing() => {
                    let due = self.clock.stopwatch() + wait;
                    if refusal == Refusal::Full {
                        self.state.borrow_mut().full_until = due + 2000.0;
                    }
                    self.until(|_| (self.clock.stopwatch() >= due).then_some(())).await?;
                    wait = (2.0 * wait).min(LONGEST_WAIT_MILLISECONDS);
                }
                settled => return settled,
            }
        }
    }

    /// Sends those of `files` that the server lacks.
    pub async fn ask(&self, ask: Ask, files: &Files) -> Result<(), Refusal> {
        ask.check()?;
        if files.values().any(|bytes| bytes.len() > limits::FILE_BYTES) {
            return Err(Refusal::TooLarge);
        }
        loop {
            let answer = self.persist(async || self.exchange(&ask).await).await;
            let Err(Refusal::NeedsFiles(needed)) = answer else { return answer };
            for file in needed {
                self.transfer(Method::Put, file, files.get(&file).ok_or(Refusal::Malformed)?)
                    .await?;
            }
        }
    }

    pub async fn fetch(&self, file: FileId) -> Result<Arc<[u8]>, Refusal> {
        let bytes = self.transfer(Method::Get, file, &[]).await?;
        // A school's filter may have put a page of its own in its place.
        (FileId::of(&bytes) == file).then(|| bytes.into()).ok_or(Refusal::Unavailable)
    }

    async fn transfer(
        &self,
        method: Method,
        file: FileId,
        body: &[u8],
    ) -> Result<Vec<u8>, Refusal> {
        let path = format!("{}/{file}", door::FILES);
        let begin = |state: &mut State| {
            let is_ready =
                state.connection == Connection::Inside && state.transfers < MOST_TRANSFERS;
            is_ready.then(|| state.transfers += 1)
        };
        self.persist(async || {
            self.until(begin).await?;
            let response = self.remote.request(method, &path, Some(self.token), body).await;
            self.state.borrow_mut().transfers -= 1;
            body_of(response)
        })
        .await
    }
}

impl State {
    fn send(&self, request: &Request) {
        if let Some(socket) = self.socket.as_ref().filter(|_| self.connection == Connection::Inside)
        {
            socket.send(&to_json(request));
        }
    }

    fn is_silent(&self, now: f64) -> bool {
        let is_owed = self.answers.values().any(Option::is_none);
        now - self.heard > SILENCE_MILLISECONDS
            || is_owed && now - self.heard.max(self.asked) > ANSWER_MILLISECONDS
    }

    fn hear(&mut self, reply: Reply, now: f64) -> Option<Reply> {
        match reply {
            Reply::Beat { now: date } => self.offset = date as f64 - now,
            Reply::Done { number } => self.answer(number, Ok(())),
            // One who has just been removed may be let back in, and should lose nothing by it.
            Reply::Refused { number, .. } if self.connection != Connection::Inside => {
                self.answer(number, Err(Refusal::Unavailable));
            }
            Reply::Refused { number, why } => self.answer(number, Err(why)),
            Reply::Outside(outside) => self.connection = Connection::Outside(outside),
            Reply::View(_) => {
                self.epoch += u64::from(self.connection != Connection::Inside);
                self.connection = Connection::Inside;
                self.failures = 0;
                return Some(reply);
            }
            _ => {
                return Some(reply)
                    .filter(|_| self.connection != Connection::Outside(Outside::Removed));
            }
        }
        None
    }

    fn answer(&mut self, number: u32, answer: Result<(), Refusal>) {
        if let Some(slot) = self.answers.get_mut(&number) {
            *slot = Some(answer);
        }
    }

    fn hang_up(&mut self, now: f64, random: u64) {
        self.socket = None;
        for answer in self.answers.values_mut() {
            answer.get_or_insert(Err(Refusal::Unavailable));
        }
        let wait = FIRST_WAIT_MILLISECONDS * 2_f64.powi(self.failures.min(8) as i32);
        // A whole school must not come back in the same instant.
        let wait = wait.min(LONGEST_WAIT_MILLISECONDS) * (0.5 + (random % 1000) as f64 / 1000.0);
        self.failures += 1;
        self.retry = now
            + match self.connection {
                Connection::Outside(Outside::Displaced) => f64::INFINITY,
                // The server may only have been started on the wrong folder, or be half upgraded.
                Connection::Outside(Outside::Unknown | Outside::OtherVersion) => 30_000.0,
                Connection::Outside(Outside::Waiting | Outside::Removed) => wait,
                Connection::Connecting | Connection::Inside | Connection::Offline => {
                    self.connection = Connection::Offline;
                    wait
                }
            };
    }
}
