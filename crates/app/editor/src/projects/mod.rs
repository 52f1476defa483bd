//! Opening, saving and sharing projects, and the list of those that are stored.

pub(crate) mod backup;
mod keeping;
mod launch;
mod opening;
mod sharing;

use std::collections::VecDeque;

use runaway_platform::{Inbox, Platform, StoreError};
use runaway_project::{Document, Edit, Project, Tie, file};
use runaway_storage::{
    Autosave, Opened, ProjectId, RestorePoint, SaveState, Storage, Unsaved, display_name,
};
use runaway_words::tr;

use self::keeping::Keeping;
pub use self::launch::Launch;
pub use self::opening::{Access, Opening, read_file};
use crate::effect::{Dialog, Effect, Notice, Wake};
use crate::session::Session;
use crate::site::Site;
use crate::transport::Transport;

/// The preference that holds the id of the project to reopen.
const LAST_PROJECT: &str = "project";
/// Those that are stored keep their pending edits there too.
const MOST_CLOSED: usize = 8;

#[derive(Clone, Debug)]
pub enum ProjectAction {
    /// A project that is stored once it is changed. An empty one is a new project.
    OpenCopy(Box<Document>),
    /// A project of a class. It is tied to a log, unless it has only been handed out.
    OpenOfClass(Box<Document>, Option<Tie>, Access),
    /// Opens the open project as it is stored, since another tab may have changed it.
    Reopen,
    /// Has the next save keep what is stored now as a restore point.
    KeepPoint,
    /// An example or a lesson, by its path on the site.
    OpenFromSite(String),
    /// By what follows its `#`.
    OpenLink(String),
    /// Stores any unsaved edit now, because the page is being hidden or closed.
    Flush,
    SaveFile,
    SaveText,
    /// A file for students to start from, in which posing by hand is switched off.
    SaveStarter,
    /// Every project but those in the bin, as a zip.
    SaveAll,
    Share,
    /// Puts a link or an embed code on the clipboard, and says whether that worked.
    CopyShared(String),
    List,
    ListRestorePoints,
    Restore(Box<RestorePoint>),
    Open(ProjectId),
    Rename(ProjectId, String),
    Duplicate(ProjectId),
    /// A deleted project stays in the list's bin, and can be brought back.
    SetDeleted(ProjectId, bool),
    /// Empties one project out of the bin.
    Erase(ProjectId),
}

/// What a task has come to.
enum Outcome {
    Site(Site),
    Open(Box<Opening>),
    Dialog(Dialog),
    Notice(Notice),
    /// All of this project is stored, so it can go back to the point.
    Restore(ProjectId, Box<RestorePoint>),
    Say(String),
    StorageFailed,
}

impl From<Result<Opening, Notice>> for Outcome {
    fn from(opening: Result<Opening, Notice>) -> Self {
        opening.map_or_else(Self::Notice, |opening| Self::Open(Box::new(opening)))
    }
}

impl Outcome {
    fn of_stored(opened: Opened) -> Vec<Self> {
        let (opening, notice) = Opening::from_storage(opened);
        let opening = opening.map(|opening| Self::Open(Box::new(opening)));
        opening.into_iter().chain(notice.map(Self::Notice)).collect()
    }
}

/// A character's position and yaw.
type Stance = ([f64; 3], f64);

pub struct Projects {
    platform: Platform,
    storage: Storage,
    autosave: Autosave,
    keeping: Keeping,
    /// There is work that is in no project yet, such as a recording that has not been kept.
    pub(crate) has_loose_work: bool,
    inbox: Inbox<Vec<Outcome>>,
    openings: VecDeque<Opening>,
    /// Until one has been, the page's address may name the project that is on its way.
    openings_made: u64,
    /// Shared projects that were closed with edits still pending.
    closed: Vec<Project>,
    /// The one that a reload would reopen.
    remembered: Option<ProjectId>,
    /// The project that was last pictured, and where its characters stood.
    pictured: Option<(ProjectId, Vec<Stance>)>,
}

impl Projects {
    pub(crate) fn new(platform: &Platform, launch: Launch) -> Self {
        let storage = Storage::new(platform.store.clone(), platform.clock.clone());
        let inbox = Inbox::new(platform.tasks.clone());
        inbox.spawn(launch::start(launch, platform.clone(), storage.clone()));
        Self {
            platform: platform.clone(),
            autosave: Autosave::new(storage.clone(), platform.tasks.clone()),
            keeping: Keeping::new(platform),
            has_loose_work: false,
            storage,
            inbox,
            openings: VecDeque::new(),
            openings_made: 0,
            closed: Vec::new(),
            remembered: None,
            pictured: None,
        }
    }

    pub fn open_id(&self) -> ProjectId {
        self.autosave.record().id()
    }

    /// Another for each opening, even of the same project.
    pub fn serial(&self) -> u64 {
        self.openings_made
    }

    /// Whether the open project is stored in this browser, or is on its way there.
    pub fn is_kept(&self) -> bool {
        self.autosave.is_kept()
    }

    /// Whether it is somebody else's, and is never stored here.
    pub fn is_visit(&self) -> bool {
        self.autosave.is_visit()
    }

    pub(crate) fn take_closed(&mut self) -> Vec<Project> {
        std::mem::take(&mut self.closed)
    }

    /// Its tie has changed.
    pub(crate) fn touch(&mut self) {
        self.autosave.touch();
    }

    pub fn save_state(&self, session: &Session) -> SaveState {
        match self.autosave.state(&session.workspace.project) {
            SaveState::Saved | SaveState::Untouched if session.is_typing() => SaveState::Saving,
            state => state,
        }
    }

    /// One for each project whose latest work is only in this page.
    pub fn warnings(&self) -> Vec<Notice> {
        let warning = |Unsaved { name, error, file }| Notice {
            message: tr!(
                if error == StoreError::Full { "keep-full" } else { "keep-unavailable" },
                name = name
            ),
            file: Some((file::file_name(&name, file::ENDING), file)),
        };
        self.autosave.unsaved().into_iter().map(warning).collect()
    }

    /// How the browser might lose the stored projects, if it might.
    pub fn risk(&self) -> Option<String> {
        self.keeping.risk()
    }

    pub(crate) fn apply(
        &mut self,
        action: ProjectAction,
        session: &mut Session,
        transport: &Transport,
    ) {
        let open = self.open_id();
        let document = session.workspace.document();
        match action {
            ProjectAction::OpenCopy(document) => self.openings.push_back(Opening::copy(*document)),
            ProjectAction::OpenOfClass(document, tie, access) => {
                self.openings.push_back(Opening::of_class(*document, tie, access));
            }
            ProjectAction::KeepPoint => self.autosave.record().keep_as_point(),
            ProjectAction::Reopen if !self.is_kept() => {}
            ProjectAction::Reopen => {
                let record = self.autosave.record().clone();
                self.with_storage(session, async move |storage| {
                    // What could not be stored is only in this page.
                    let is_stored = !record.has_failed();
                    let opened = storage.open(&record.id()).await?;
                    Ok(if is_stored { Outcome::of_stored(opened) } else { Vec::new() })
                });
            }
            ProjectAction::OpenFromSite(path) => {
                let arriving = self.platform.network.fetch(&path);
                self.inbox
                    .spawn(async move { vec![Opening::from_site(&path, arriving.await).into()] });
            }
            ProjectAction::OpenLink(fragment) => {
                if let Some(opening) = Opening::from_link(&fragment) {
                    self.conclude(opening.into(), session);
                }
            }
            ProjectAction::Flush => {
                self.autosave.flush(&session.workspace.project);
                let is_safe = self.autosave.stash();
                self.platform.page.guard_leaving(!is_safe || self.would_lose_work());
                self.remember();
            }
            ProjectAction::SaveFile => {
                self.download(document, file::ENDING, &file::write(document));
            }
            ProjectAction::SaveText => self.download(document, file::TEXT_ENDING, &document.text()),
            ProjectAction::SaveStarter => {
                let mut starter = document.clone();
                starter.locked.insert(Document::POSING.to_owned());
                self.download(document, file::ENDING, &file::write(&starter));
            }
            ProjectAction::SaveAll => self.save_all(session),
            ProjectAction::Share => {
                let run = transport.last_played(session);
                let share =
                    sharing::share(&self.platform.page.address(), &session.workspace, run.as_ref());
                session.emit(Effect::Open(Dialog::Share(share)));
            }
            ProjectAction::CopyShared(text) => {
                let copying = self.platform.files.copy(&text);
                self.inbox.spawn(async {
                    let key = if copying.await { "share-copied" } else { "share-not-copied" };
                    vec![Outcome::Say(tr!(key))]
                });
            }
            ProjectAction::List => self.change_list(session, async |_| Ok(())),
            ProjectAction::ListRestorePoints => self.with_storage(session, async move |storage| {
                let points = storage.restore_points(&open).await?;
                Ok(vec![Outcome::Dialog(Dialog::RestorePoints(points))])
            }),
            ProjectAction::Restore(point) => {
                self.with_storage(session, async |_| Ok(vec![Outcome::Restore(open, point)]));
            }
            ProjectAction::Open(id) if id == open => {}
            ProjectAction::Open(id) => {
                self.with_storage(session, async move |storage| {
                    storage.open(&id).await.map(Outcome::of_stored)
                });
            }
            ProjectAction::Rename(id, name) if id == open => {
                session.edit_quietly(Edit::Rename(name));
                self.change_list(session, async |_| Ok(()));
            }
            ProjectAction::Rename(id, name) => {
                self.change_list(session, async move |storage| storage.rename(&id, &name).await);
            }
            ProjectAction::Duplicate(id) => {
                let rename = |old: &str| tr!("keep-copy-name", name = display_name(old));
                self.change_list(session, async move |storage| {
                    storage.duplicate(&id, rename).await
                });
            }
            ProjectAction::SetDeleted(id, is_deleted) => {
                if is_deleted && id == open {
                    self.openings.push_back(Opening::copy(Document::default()));
                }
                self.change_list(session, async move |storage| {
                    storage.set_deleted(&id, is_deleted).await
                });
            }
            ProjectAction::Erase(id) => {
                self.change_list(session, async move |storage| storage.erase(&id).await);
            }
        }
    }

    fn save_all(&mut self, session: &Session) {
        self.autosave.flush(&session.workspace.project);
        let unsaved = self.autosave.unsaved();
        let codecs = session.workspace.codecs();
        let files = self.platform.files.clone();
        self.with_storage(session, async move |storage| {
            let entries = backup::gather(storage, unsaved).await?;
            let count = entries.len();
            let Some(zips) = codecs.await.ok().and_then(|codecs| backup::pack(entries, &codecs))
            else {
                return Ok(vec![Outcome::Say(tr!("projects-not-packed"))]);
            };
            for (name, zip) in &zips {
                files.download(name, zip);
            }
            Ok(vec![Outcome::Say(tr!("projects-packed", count = count))])
        });
    }

    /// Runs a task once all of the open project is in storage.
    fn with_storage(
        &mut self,
        session: &Session,
        task: impl AsyncFnOnce(&Storage) -> Result<Vec<Outcome>, StoreError> + 'static,
    ) {
        self.autosave.flush(&session.workspace.project);
        let record = self.autosave.record().clone();
        let storage = self.storage.clone();
        self.inbox.spawn(async move {
            record.settled().await;
            task(&storage).await.unwrap_or_else(|_| vec![Outcome::StorageFailed])
        });
    }

    /// Makes a change, and then shows the list as it has become.
    fn change_list(
        &mut self,
        session: &Session,
        change: impl AsyncFnOnce(&Storage) -> Result<(), StoreError> + 'static,
    ) {
        self.with_storage(session, async |storage| {
            change(storage).await?;
            Ok(vec![Outcome::Dialog(Dialog::Projects(storage.list().await?))])
        });
    }

    fn download(&self, document: &Document, ending: &str, content: &str) {
        let file_name = file::file_name(&display_name(&document.name), ending);
        self.platform.files.download(&file_name, content.as_bytes());
    }

    pub(crate) fn receive(&mut self, session: &mut Session) {
        self.keeping.receive(session);
        for outcome in self.inbox.take().into_iter().flatten() {
            self.conclude(outcome, session);
        }
    }

    fn conclude(&mut self, outcome: Outcome, session: &mut Session) {
        match outcome {
            Outcome::Site(site) => session.workspace.set_site(site),
            Outcome::Open(opening) => self.openings.push_back(*opening),
            Outcome::Dialog(dialog) => session.emit(Effect::Open(dialog)),
            Outcome::Notice(notice) => session.notify(notice),
            Outcome::Restore(id, point) if id == self.open_id() => {
                self.autosave.record().keep_as_point();
                let name = session.workspace.document().name.clone();
                session.edit(Edit::Restore(Box::new(Document { name, ..point.document })));
            }
            Outcome::Restore(..) => {}
            Outcome::Say(message) => session.say(message),
            Outcome::StorageFailed => session.say(tr!("keep-task-failed")),
        }
    }

    /// A project that is waiting to be [opened](Self::open).
    pub(crate) fn take_opening(&mut self) -> Option<Opening> {
        self.openings.pop_front()
    }

    pub(crate) fn open(&mut self, opening: Opening, session: &mut Session) {
        self.autosave.flush(&session.workspace.project);
        let is_later = self.openings_made > 0;
        self.openings_made += 1;
        if opening.is_shared {
            self.platform.page.forget_launch_file();
        } else if is_later {
            self.platform.page.forget_launch();
        }
        let author = Project::random_author(self.platform.clock.random());
        let project = match opening.tie {
            Some(tie) => Project::tied(opening.document, author, tie),
            None => Project::new(opening.document),
        };
        let closed = session.open(project, opening.is_read_only);
        if closed.pending() > 0 && self.closed.len() < MOST_CLOSED {
            self.closed.push(closed);
        }
        self.autosave.switch(&session.workspace.project, opening.destination);
    }

    /// Keeps storage up with the open project. Call once a frame.
    pub(crate) fn tick(&mut self, session: &mut Session, wake: &mut Wake) {
        for fork in self.autosave.take_forks() {
            session.notify(Notice::plain(tr!("keep-clash")));
            if fork == self.open_id() {
                // The other tab's is the one that the class knows.
                session.workspace.project.unshare();
                let name = display_name(&session.workspace.document().name);
                session.edit_quietly(Edit::Rename(tr!("keep-clash-name", name = name)));
            }
        }
        if let Some(milliseconds) = self.autosave.tick(&session.workspace.project) {
            wake.after(milliseconds / 1000.0);
        }
        if self.autosave.is_kept() {
            self.keeping.ask(session);
        }
        self.platform.page.guard_leaving(self.would_lose_work());
        self.remember();
    }

    fn would_lose_work(&self) -> bool {
        self.has_loose_work || self.autosave.has_failed()
    }

    /// Has a reload find the open project, once that is the student's own.
    fn remember(&mut self) {
        let open = self.open_id();
        if self.autosave.is_kept() && self.remembered.as_ref() != Some(&open) {
            self.platform.page.set_preference(LAST_PROJECT, &open.to_string());
            self.platform.page.forget_launch();
            self.remembered = Some(open);
        }
    }

    /// Stores a picture of the scene for the list, if the last one no longer shows it.
    pub(crate) fn save_picture(
        &mut self,
        session: &Session,
        picture: impl FnOnce() -> Option<String>,
    ) {
        let characters = session.workspace.declarations.characters.iter();
        let stances = characters.map(|character| (character.position, character.yaw));
        let scene = Some((self.open_id(), stances.collect()));
        let is_saved = self.save_state(session) == SaveState::Saved;
        if scene != self.pictured && is_saved && !session.workspace.is_loading() {
            self.pictured = scene;
            if let Some(data_url) = picture() {
                self.autosave.save_picture(data_url);
            }
        }
    }
}
