//! Files that are dropped on the page or picked: projects, models, motion, pictures and recordings.

mod media;
mod missing;
mod models;
mod motion;
mod shrinking;
mod sorting;

use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec2;
use runaway_codecs::Codecs;
use runaway_model::{Arrival, Folder, ModelFault, Name};
use runaway_platform::{Converter, Failure, File, Files, Inbox, Platform};
use runaway_program::BlockId;
use runaway_storage::Destination;
use runaway_words::{list, tr};

use self::missing::MissingFiles;
use self::models::Incomplete;
use self::sorting::Sorted;
use crate::capture::Capture;
use crate::effect::Notice;
use crate::mode::Mode;
use crate::projects::{Opening, backup, read_file};
use crate::selection::PartId;
use crate::session::Session;
use crate::viewport::Viewport;

/// A notice names no more files than this.
const MOST_NAMED: usize = 5;

pub enum ImportAction {
    /// Asks the user for files.
    Pick(DropTarget),
    Files(Vec<File>, DropTarget),
    /// Gives up on the model that is missing a file.
    Cancel,
    Perform(Box<Capture>),
}

/// Where files were given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DropTarget {
    Anywhere,
    /// On a character, by its `add` block.
    Character(BlockId),
    /// On the ground, by X and Z.
    Ground(Vec2),
    /// As a new shape for this part.
    Part(PartId),
}

enum Arrived {
    Picked(Vec<File>, DropTarget),
    Media(Vec<media::Tried>),
    Model(Vec<File>, DropTarget, Result<Codecs, Failure>),
}

pub struct Imports {
    files: Rc<dyn Files>,
    converter: Rc<dyn Converter>,
    inbox: Inbox<Arrived>,
    /// A model that is waiting for a file that it needs.
    incomplete: Option<Incomplete>,
    openings: VecDeque<Opening>,
    /// Files that came with a project or a model, and wait for that to be here.
    waiting: Vec<(Sorted, DropTarget)>,
    models_on_their_way: usize,
    missing: MissingFiles,
}

impl Imports {
    pub fn new(platform: &Platform) -> Self {
        Self {
            files: platform.files.clone(),
            converter: platform.converter.clone(),
            inbox: Inbox::new(platform.tasks.clone()),
            incomplete: None,
            openings: VecDeque::new(),
            waiting: Vec::new(),
            models_on_their_way: 0,
            missing: MissingFiles::default(),
        }
    }

    /// For another project.
    pub fn start_afresh(&mut self) {
        self.incomplete = None;
    }

    pub fn is_missing_a_file(&self) -> bool {
        self.incomplete.is_some()
    }

    /// A project that was among the files.
    pub fn take_opening(&mut self) -> Option<Opening> {
        self.openings.pop_front()
    }

    pub fn apply(
        &mut self,
        action: ImportAction,
        session: &mut Session,
        viewport: &mut Viewport,
        mode: &mut Mode,
    ) {
        match action {
            ImportAction::Pick(target) => {
                let picking = self.files.pick();
                self.inbox.spawn(async move { Arrived::Picked(picking.await, target) });
            }
            ImportAction::Files(files, target) => self.sort(files, target, session),
            ImportAction::Cancel => self.incomplete = None,
            ImportAction::Perform(capture) => {
                mode.close_rig(session, viewport);
                motion::perform(&capture, session, viewport);
            }
        }
    }

    pub fn receive(&mut self, session: &mut Session, viewport: &mut Viewport, mode: &mut Mode) {
        for arrived in self.inbox.take() {
            match arrived {
                Arrived::Picked(files, target) => self.sort(files, target, session),
                Arrived::Media(files) => media::take(files, session, viewport),
                Arrived::Model(mut files, target, codecs) => {
                    let codecs = session.workspace.supply_codecs(codecs);
                    session.refresh();
                    self.models_on_their_way -= 1;
                    files.retain(|file| !self.take_backup(file, &codecs, session));
                    if files.is_empty() {
                        continue;
                    }
                    let missing = &mut self.missing;
                    let mut importer = models::Importer { session, viewport, mode, missing };
                    self.incomplete = importer.take(files, target, &codecs, self.incomplete.take());
                }
            }
        }
        if self.openings.is_empty() && self.models_on_their_way == 0 && self.incomplete.is_none() {
            for (sorted, target) in std::mem::take(&mut self.waiting) {
                self.take(sorted, target, session);
            }
        }
        self.missing.keep_current(session);
    }

    fn sort(&mut self, files: Vec<File>, target: DropTarget, session: &mut Session) {
        let sorted = Sorted::new(files, |path| self.is_for_a_model(path, session));
        self.take(sorted, target, session);
    }

    /// A project comes first, so that the rest go into it, and a model before its motion.
    fn take(&mut self, mut sorted: Sorted, target: DropTarget, session: &mut Session) {
        if !sorted.projects.is_empty() {
            for (name, bytes) in std::mem::take(&mut sorted.projects) {
                self.take_project(&name, &bytes, session);
            }
            let target = if self.openings.is_empty() { target } else { DropTarget::Anywhere };
            return self.waiting.push((sorted, target));
        }
        // The project that came with a picture may have a model that was missing it.
        let is_texture =
            |(path, _): &mut File| Arrival::takes(path) && self.is_for_a_model(path, session);
        sorted.pieces.extend(sorted.media.extract_if(.., is_texture));
        if !sorted.pieces.is_empty() {
            let pieces = std::mem::take(&mut sorted.pieces);
            let codecs = session.workspace.codecs();
            self.inbox.spawn(async move { Arrived::Model(pieces, target, codecs.await) });
            self.models_on_their_way += 1;
            return self.waiting.push((sorted, DropTarget::Anywhere));
        }
        if !sorted.media.is_empty() {
            let trying = media::try_each(sorted.media, self.converter.clone(), session);
            self.inbox.spawn(async { Arrived::Media(trying.await) });
        }
        if let Some((name, bytes)) = sorted.captures.first() {
            if sorted.captures.len() > 1 {
                session.say(tr!("motion-one-at-a-time"));
            }
            motion::take_capture(name, bytes, target, session);
        }
        if !sorted.strays.is_empty() {
            let more = sorted.strays.len().saturating_sub(MOST_NAMED);
            sorted.strays.truncate(MOST_NAMED);
            sorted.strays.extend((more > 0).then(|| tr!("motion-more", count = more)));
            session.notify(Notice::plain(tr!("arrival-strays", files = list(&sorted.strays))));
        }
    }

    /// Opens each project in a zip of them. Returns whether the file was one.
    fn take_backup(&mut self, file: &File, codecs: &Codecs, session: &mut Session) -> bool {
        match backup::unpack(file, codecs) {
            None => return false,
            Some(Err(fault)) => session.notify(Notice::cannot_open(&file.0, &fault)),
            Some(Ok(projects)) => {
                for project in projects {
                    self.take_project(&project.path, &project.bytes, session);
                }
            }
        }
        true
    }

    /// A picture that a model asks for is that model's.
    fn is_for_a_model(&self, path: &str, session: &Session) -> bool {
        let folder = [(path.to_owned(), [])].into_iter().collect();
        let loose = Arrival { name: Name::new(""), folder };
        let mut models = session.workspace.document().models.values();
        self.is_missing_a_file() || models.any(|folder| loose.completes(folder))
    }

    fn take_project(&mut self, name: &str, bytes: &[u8], session: &mut Session) {
        if Folder::is_other_3d(name) {
            return session.notify(Notice::cannot_open(name, &ModelFault::OtherFormat));
        }
        match read_file(name, bytes) {
            Ok(document) => self.openings.push_back(Opening::new(document, Destination::New)),
            Err(fault) => session.notify(Notice::cannot_open(name, &fault)),
        }
    }
}
