//! Keeps the open project in step with its log.
//!
//! Whenever the log cannot take the project's edits, the project is untied and begins a new log as
//! it is. So nothing that the student has made is ever given up to agree with the server.

use std::cell::RefCell;
use std::rc::Rc;

use runaway_class_protocol::{Ask, ClassId, FileId, ItemId, Refusal, View, WorkId, limits};
use runaway_editor::{Effect, Notice, ProjectAction};
use runaway_platform::{Inbox, Platform};
use runaway_project::{
    Author, Blobs, Document, Envelope, Fate, Message, Project, Received, Verb, file,
};
use runaway_storage::{Opened, Storage, display_name};
use runaway_words::tr;

use crate::classroom::Activity;
use crate::follower::{Follower, Followers};
use crate::link::{Files, Link};
use crate::outcome::{Driver, explain};
use crate::snapshot::{self, Packed, SharedBlobs};

/// A drag is sent in this many steps a second, at most.
const SEND_MILLISECONDS: f64 = 100.0;
/// A snapshot is due after this many edits or bytes, or after a pause.
const SNAPSHOT_EDITS: usize = 100;
const SNAPSHOT_BYTES: usize = 100_000;
const SNAPSHOT_MILLISECONDS: f64 = 20_000.0;
/// Others' edits wait for a pause in typing, for longer if the text does not parse yet, and for the
/// end of a drag.
const TYPING_MILLISECONDS: f64 = 1500.0;
const UNFINISHED_MILLISECONDS: f64 = 15_000.0;
const LONGEST_HOLD_MILLISECONDS: f64 = 10_000.0;
/// With more of others' edits than this to take in, it is quicker to start from their result.
const MOST_ONE_BY_ONE: usize = 8;
const RETRY_MILLISECONDS: f64 = 30_000.0;
/// One cannot undo another's deletion, so there is a restore point before it, this often at most.
const POINT_MILLISECONDS: f64 = 20_000.0;

/// What a project's tie names: `CLASS/WORK`, and then `/HANDOUT` if it began as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogName {
    pub class: ClassId,
    pub work: WorkId,
    pub handout: Option<ItemId>,
}

impl LogName {
    pub fn read(text: &str) -> Option<Self> {
        let mut steps = text.split('/');
        let (class, work) = (steps.next()?.parse().ok()?, steps.next()?.parse().ok()?);
        Some(Self { class, work, handout: steps.next().and_then(|step| step.parse().ok()) })
    }

    pub fn write(self) -> String {
        let handout = self.handout.map(|id| format!("/{id}")).unwrap_or_default();
        format!("{}/{}{handout}", self.class, self.work)
    }
}

enum Answer {
    Begun(Result<(), Refusal>),
    Sent(Result<(), Refusal>),
    Compacted,
    CopyKept(Notice),
}

/// What is known of one opening of one project, on one log.
struct Tied {
    log: LogName,
    /// The server has yet to say that it has the log.
    is_beginning: bool,
    /// The follower's start that the project has caught up with.
    resumed: Option<u64>,
    /// The link's epoch in which the server was told that this is the open project.
    turned: u64,
    is_sending: bool,
    next_send: f64,
    is_compacting: bool,
    needs_snapshot: bool,
    /// The follower's position, and when it last moved.
    moved: (u64, f64),
    held_since: Option<f64>,
    last_point: f64,
    /// Whether others have had a part in it, so that leaving them is news.
    has_company: bool,
}

pub struct Tether {
    platform: Platform,
    link: Link,
    class: ClassId,
    serial: u64,
    tied: Option<Tied>,
    blobs: SharedBlobs,
    answers: Inbox<Answer>,
    copies: Inbox<Answer>,
    /// What the open project began as, for a log that it has yet to begin.
    pub handout: Option<(u64, ItemId)>,
    /// The log that it has just left.
    untied: Option<WorkId>,
    /// Why the server would not have it, at which revision, and when.
    refused: Option<(Refusal, u64, f64)>,
}

/// Sends messages in order, with the files that they name.
fn deliver(
    link: Link,
    work: WorkId,
    messages: &[Message],
    blobs: &mut Blobs,
) -> impl Future<Output = Result<(), Refusal>> + use<> {
    let mut files = Files::new();
    let mut batches: Vec<Vec<String>> = Vec::new();
    let mut filled = 0;
    for message in messages {
        let bytes = message.to_bytes(blobs);
        let named = Envelope::read(&bytes).map(|envelope| envelope.files).unwrap_or_default();
        files.extend(named.iter().filter_map(|&it| Some((FileId(it), blobs.get(it)?.clone()))));
        let text = String::from_utf8(bytes).unwrap_or_default();
        filled += text.len();
        match batches.last_mut() {
            Some(batch)
                if filled <= limits::EDIT_BYTES && batch.len() < limits::EDITS_A_REQUEST =>
            {
                batch.push(text);
            }
            _ => {
                filled = text.len();
                batches.push(vec![text]);
            }
        }
    }
    async move {
        for messages in batches {
            link.ask(Ask::Edit { work, messages }, &files).await?;
        }
        Ok(())
    }
}

impl Tether {
    pub fn new(platform: &Platform, link: Link, class: ClassId) -> Self {
        let tether = Self {
            platform: platform.clone(),
            link,
            class,
            serial: 0,
            tied: None,
            blobs: SharedBlobs::default(),
            answers: Inbox::new(platform.tasks.clone()),
            copies: Inbox::new(platform.tasks.clone()),
            handout: None,
            untied: None,
            refused: None,
        };
        tether.send_stored();
        tether
    }

    fn storage(&self) -> Storage {
        Storage::new(self.platform.store.clone(), self.platform.clock.clone())
    }

    /// The open project's, whether or not the server has it yet.
    pub fn work(&self) -> Option<WorkId> {
        Some(self.tied.as_ref()?.log.work)
    }

    /// Once the server has it, and it has caught up.
    pub fn live_work(&self) -> Option<WorkId> {
        self.tied.as_ref().filter(|tied| tied.resumed.is_some()).map(|tied| tied.log.work)
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        self.refused.as_ref().map(|(refusal, ..)| refusal)
    }

    pub fn pack(&self, document: &Document) -> Packed {
        snapshot::pack_plain(document, &self.blobs)
    }

    /// Sends what is pending in projects that were closed while the server was out of reach. If any
    /// is refused, the project still has it, and finds that out when it is next opened.
    fn send_stored(&self) {
        let (storage, link, class) = (self.storage(), self.link.clone(), self.class);
        self.platform.tasks.spawn(Box::pin(async move {
            for (id, tie) in storage.ties().await.unwrap_or_default() {
                let Some(log) = LogName::read(&tie.log).filter(|log| log.class == class) else {
                    continue;
                };
                if !tie.pending.is_empty()
                    && let Ok(Opened::Whole(document, _)) = storage.open(&id).await
                {
                    let pending = Project::tied(document, Author::default(), tie).all_pending();
                    _ = deliver(link.clone(), log.work, &pending, &mut Blobs::default()).await;
                }
            }
        }));
    }

    fn send_closed(&self, project: &Project) {
        let log = project.log().and_then(LogName::read).filter(|log| log.class == self.class);
        let Some(log) = log else { return };
        let pending = project.all_pending();
        let sending = deliver(self.link.clone(), log.work, &pending, &mut Blobs::default());
        self.platform.tasks.spawn(Box::pin(async { _ = sending.await }));
    }

    /// `wants_log` is whether a project that has none should begin one. `is_spared` says whether
    /// another class's projects are to be left to it.
    pub fn tick(
        &mut self,
        driver: &mut Driver<'_>,
        followers: &mut Followers,
        view: Option<&View>,
        activity: Activity,
        (wants_log, is_spared): (bool, &dyn Fn(ClassId) -> bool),
    ) {
        for closed in driver.editor.take_closed_projects() {
            self.send_closed(&closed);
            // A visit is stored nowhere, so a reload would lose what has not been sent.
            if !self.link.is_inside() && view.is_some_and(View::is_tutors) {
                self.keep_copy(closed.document().clone(), "class-edits-unsent");
            }
        }
        self.notice_project(driver, is_spared);
        for answer in self.answers.take().into_iter().chain(self.copies.take()) {
            self.hear(answer, driver);
        }
        let Some(view) = view else { return };
        let has_log = driver.editor.session().workspace.project.log().is_some();
        if !has_log && wants_log && self.link.is_inside() && !driver.editor.projects().is_visit() {
            self.begin(driver);
        }
        let Some(tied) = self.tied.as_mut().filter(|tied| !tied.is_beginning) else { return };
        let work = tied.log.work;
        tied.has_company |= view.work(work).is_some_and(|work| !work.partners.is_empty());
        let document = driver.editor.session().workspace.document();
        let follower = followers.whole(work, || Rc::new(RefCell::new(Blobs::of(document))));
        self.blobs = follower.blobs.clone();
        if follower.is_closed || !self.take_in(follower, driver, view, activity) {
            return self.untie(driver);
        }
        if self.link.is_inside() {
            self.send(driver, view);
            self.compact(follower, view);
        }
    }

    /// The editor may have opened another, or have untied this one.
    pub fn notice_project(&mut self, driver: &mut Driver<'_>, is_spared: &dyn Fn(ClassId) -> bool) {
        let serial = driver.editor.projects().serial();
        let text = driver.editor.session().workspace.project.log();
        let (is_tied, log) = (text.is_some(), text.and_then(LogName::read));
        if std::mem::replace(&mut self.serial, serial) != serial {
            (self.refused, self.untied) = (None, None);
            self.blobs = SharedBlobs::default();
            self.set_tied(None, false);
        }
        let own = log.filter(|log| log.class == self.class);
        if own != self.tied.as_ref().map(|tied| tied.log) {
            self.set_tied(own, false);
        }
        if is_tied && own.is_none() && !log.is_some_and(|log| is_spared(log.class)) {
            driver.editor.with_project(Project::unshare);
        }
    }

    fn set_tied(&mut self, log: Option<LogName>, is_beginning: bool) {
        // What is still on its way goes on, but its answer is no longer of use.
        self.answers = Inbox::new(self.platform.tasks.clone());
        if let Some(handout) = log.and_then(|log| log.handout) {
            self.handout = Some((self.serial, handout));
        }
        self.tied = log.map(|log| Tied {
            log,
            is_beginning,
            resumed: None,
            turned: if is_beginning { self.link.epoch() } else { 0 },
            is_sending: false,
            next_send: f64::MIN,
            is_compacting: false,
            needs_snapshot: false,
            moved: (0, self.link.stopwatch()),
            held_since: None,
            last_point: f64::MIN,
            has_company: false,
        });
    }

    fn begin(&mut self, driver: &mut Driver<'_>) {
        let project = &driver.editor.session().workspace.project;
        let is_too_soon = |(_, revision, then): &(_, u64, f64)| {
            *revision == project.revision() || self.link.stopwatch() < then + RETRY_MILLISECONDS
        };
        if self.refused.as_ref().is_some_and(is_too_soon) {
            return;
        }
        let Packed { name, bundle: snapshot, files } = self.pack(project.document());
        let handout = self.handout.filter(|&(serial, _)| serial == self.serial).map(|(_, id)| id);
        let work = WorkId(self.platform.clock.random());
        let log = LogName { class: self.class, work, handout };
        let author = Project::random_author(self.platform.clock.random());
        driver.editor.with_project(|project| project.share(log.write(), author));
        self.set_tied(Some(log), true);

        let replaces = self.untied.take();
        let is_kept = driver.editor.projects().is_kept() || handout.is_some();
        let (link, ask) =
            (self.link.clone(), Ask::Begin { work, name, snapshot, handout, is_kept, replaces });
        self.answers.spawn(async move { Answer::Begun(link.ask(ask, &files).await) });
    }

    fn hear(&mut self, answer: Answer, driver: &mut Driver<'_>) {
        match (answer, &mut self.tied) {
            (Answer::CopyKept(notice), _) => driver.emit(Effect::Notify(notice)),
            (_, None) => {}
            (Answer::Begun(Ok(())), Some(tied)) => {
                tied.is_beginning = false;
                self.refused = None;
            }
            (Answer::Sent(Ok(())), Some(tied)) => tied.is_sending = false,
            (Answer::Compacted, Some(tied)) => tied.is_compacting = false,
            (Answer::Sent(Err(Refusal::NeedsSnapshot)), Some(tied)) => {
                (tied.is_sending, tied.needs_snapshot) = (false, true);
                tied.next_send = self.link.stopwatch() + 10.0 * SEND_MILLISECONDS;
                driver.editor.with_project(Project::resend);
            }
            (Answer::Begun(Err(refusal)), Some(_)) => {
                if self.refusal() != Some(&refusal) {
                    driver.notify(tr!("class-not-sent", reason = explain(&refusal)));
                }
                self.untie(driver);
                let revision = driver.editor.session().workspace.project.revision();
                self.refused = Some((refusal, revision, self.link.stopwatch()));
            }
            (Answer::Sent(Err(_)), Some(_)) => self.untie(driver),
        }
    }

    pub fn untie(&mut self, driver: &mut Driver<'_>) {
        let project = &driver.editor.session().workspace.project;
        let is_visit = driver.editor.projects().is_visit();
        if is_visit && project.pending() > 0 {
            self.keep_copy(project.document().clone(), "class-edits-unsent");
        } else if !is_visit && self.tied.as_ref().is_some_and(|tied| tied.has_company) {
            driver.notify(tr!("class-own-copy"));
        }
        driver.editor.with_project(Project::unshare);
        self.untied = self.work();
        self.set_tied(None, false);
    }

    /// Gives the project what is new in its log. Returns false if the log has lost what the project
    /// has had from it, as when the server has been put back to a backup.
    fn take_in(
        &mut self,
        follower: &mut Follower,
        driver: &mut Driver<'_>,
        view: &View,
        activity: Activity,
    ) -> bool {
        let Some(tied) = &mut self.tied else { return true };
        let session = driver.editor.session();
        let project = &session.workspace.project;
        let is_adrift = tied.resumed != Some(follower.starts);
        if !is_adrift && follower.fresh.is_empty() {
            return true;
        }
        let others = follower.fresh.iter().filter(|it| it.author() != project.author()).count();
        let has_others = others > 0
            || is_adrift && follower.past.changes.iter().any(|change| change.by != view.me);

        let (now, typed) = (self.link.stopwatch(), session.milliseconds_since_typing());
        let is_half_typed =
            project.document().drafts.unfinished.is_some() && typed < UNFINISHED_MILLISECONDS;
        let is_busy = activity.is_adjusting || typed < TYPING_MILLISECONDS;
        let held = now - *tied.held_since.get_or_insert(now);
        if has_others && (is_half_typed || is_busy && held < LONGEST_HOLD_MILLISECONDS) {
            return true;
        }
        tied.held_since = None;

        let before = (project.pending() > 0 && (is_adrift || others > 0))
            .then(|| project.document().clone());
        let mut refused_undo = None;
        if is_adrift || others > MOST_ONE_BY_ONE && before.is_some() {
            let Some(head) = follower.head() else { return true };
            let settled = project.tie().and_then(|tie| tie.settled);
            if settled
                .is_some_and(|(by, number)| follower.fate(Author(by), number) == Fate::Waiting)
            {
                return false;
            }
            if head.document.program != project.document().program && is_adrift {
                driver.apply(ProjectAction::KeepPoint);
            }
            driver
                .editor
                .with_project(|it| it.resume(head, |by, number| follower.fate(by, number)));
            tied.resumed = Some(follower.starts);
        } else {
            let is_deleting = |message: &Message| {
                message.author() != project.author()
                    && message.deeds().any(|it| it.0 == Verb::Deleted)
            };
            if follower.fresh.iter().any(is_deleting) && now > tied.last_point + POINT_MILLISECONDS
            {
                tied.last_point = now;
                driver.apply(ProjectAction::KeepPoint);
            }
            driver.editor.with_project(|project| {
                for message in &follower.fresh {
                    if let Received::Dropped(refusal) = project.receive(message) {
                        refused_undo = Some(refusal)
                            .filter(|it| *it == runaway_project::Refusal::ChangedSince);
                    }
                }
            });
        }
        follower.fresh.clear();
        if let Some(refusal) = refused_undo {
            driver.say(refusal.to_string());
        }
        if driver.editor.with_project(Project::take_lost_edits)
            && let Some(document) = before
        {
            self.keep_copy(document, "class-edits-lost");
        }
        true
    }

    /// The notice offers it as a file too, in case the browser could not store it.
    fn keep_copy(&self, mut document: Document, why: &'static str) {
        document.name = tr!("class-copy-name", name = display_name(&document.name));
        let (storage, name) = (self.storage(), document.name.clone());
        let offered = (file::file_name(&name, file::ENDING), file::write(&document).into());
        self.copies.spawn(async move {
            let is_stored = storage.add(document).await.is_ok();
            let place =
                tr!(if is_stored { "class-copy-kept" } else { "class-copy-offered" }, name = name);
            Answer::CopyKept(Notice {
                message: format!("{} {place}", tr!(why)),
                file: Some(offered),
            })
        });
    }

    fn send(&mut self, driver: &mut Driver<'_>, view: &View) {
        let Some(tied) = self.tied.as_mut().filter(|tied| tied.resumed.is_some()) else { return };
        let (work, epoch) = (tied.log.work, self.link.epoch());
        let is_own = !view.is_tutors() && !driver.editor.projects().is_visit();
        if is_own && std::mem::replace(&mut tied.turned, epoch) != epoch {
            let link = self.link.clone();
            let turning = async move { _ = link.ask(Ask::TurnTo { work }, &Files::new()).await };
            self.platform.tasks.spawn(Box::pin(turning));
        }
        let now = self.link.stopwatch();
        if tied.is_sending || now < tied.next_send {
            return;
        }
        let messages = driver.editor.with_project(Project::take_outgoing);
        if !messages.is_empty() {
            (tied.is_sending, tied.next_send) = (true, now + SEND_MILLISECONDS);
            let sending = deliver(self.link.clone(), work, &messages, &mut self.blobs.borrow_mut());
            self.answers.spawn(async { Answer::Sent(sending.await) });
        }
    }

    /// Whoever made the last edit sends the snapshot, so that a group does not send four.
    fn compact(&mut self, follower: &mut Follower, view: &View) {
        let Some(tied) = &mut self.tied else { return };
        let now = self.link.stopwatch();
        if tied.moved.0 != follower.position {
            tied.moved = (follower.position, now);
        }
        let (edits, bytes) = follower.tail;
        let is_long = edits >= SNAPSHOT_EDITS || bytes >= SNAPSHOT_BYTES;
        let is_due = (is_long || edits > 0 && now - tied.moved.1 > SNAPSHOT_MILLISECONDS)
            && follower.last_edit.is_some_and(|(by, _)| by == view.me);
        if tied.is_compacting || !is_due && !tied.needs_snapshot {
            return;
        }
        let Some(Packed { name, bundle: snapshot, files }) = follower.snapshot() else { return };
        (tied.is_compacting, tied.needs_snapshot, follower.tail) = (true, false, (0, 0));
        let ask =
            Ask::Snapshot { work: tied.log.work, position: follower.position, name, snapshot };
        let link = self.link.clone();
        self.answers.spawn(async move {
            // Without it the log is only longer, and the server says when that matters.
            _ = link.ask(ask, &files).await;
            Answer::Compacted
        });
    }
}
