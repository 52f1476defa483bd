//! Files that are dropped on the page or picked: projects, models, motion, pictures and recordings.

mod media;
mod models;

use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec2;
use runaway_codecs::Codecs;
use runaway_model::rig::TEMPLATE;
use runaway_model::{Arrival, Folder, Name};
use runaway_motion::{Bvh, Matching, can_perform};
use runaway_platform::{Failure, File, Files, Inbox, Platform};
use runaway_program::table::Medium;
use runaway_program::{BlockId, Character};
use runaway_storage::Destination;
use runaway_words::tr;

use self::models::Incomplete;
use crate::capture::Capture;
use crate::effect::{Dialog, Effect, Notice, Panel};
use crate::mode::Mode;
use crate::projects::{Opening, backup, read_file};
use crate::selection::PartId;
use crate::session::Session;
use crate::staging;
use crate::viewport::Viewport;

/// Their authors are told to export glTF.
const OTHER_3D_ENDINGS: [&str; 6] = ["fbx", "obj", "blend", "dae", "stl", "bbmodel"];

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
    /// Each with whether the platform can open it.
    Media(Vec<(File, bool)>),
    Model(Vec<File>, DropTarget, Result<Codecs, Failure>),
}

pub struct Imports {
    files: Rc<dyn Files>,
    inbox: Inbox<Arrived>,
    /// A model that is waiting for a file that it needs.
    incomplete: Option<Incomplete>,
    openings: VecDeque<Opening>,
}

impl Imports {
    pub fn new(platform: &Platform) -> Self {
        Self {
            files: platform.files.clone(),
            inbox: Inbox::new(platform.tasks.clone()),
            incomplete: None,
            openings: VecDeque::new(),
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
                perform(&capture, session, viewport);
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
                    files.retain(|file| !self.take_backup(file, &codecs, session));
                    if files.is_empty() {
                        continue;
                    }
                    let mut importer = models::Importer { session, viewport, mode };
                    self.incomplete = importer.take(files, target, &codecs, self.incomplete.take());
                }
            }
        }
    }

    /// Works out what kind of thing the files are.
    fn sort(&mut self, files: Vec<File>, target: DropTarget, session: &mut Session) {
        let Some((first_name, first_bytes)) = files.first() else { return };
        if files.iter().all(|(path, _)| Folder::ends_in(path, "bvh")) {
            if files.len() > 1 {
                session.say(tr!("motion-one-at-a-time"));
            }
            return take_capture(first_name, first_bytes, target, session);
        }
        let is_loose_medium = |(path, _): &File| Medium::of(path).is_some() && !path.contains('/');
        if files.iter().all(is_loose_medium) && !self.is_for_a_model(&files, session) {
            let trying = media::try_each(files, session);
            return self.inbox.spawn(async { Arrived::Media(trying.await) });
        }
        // A folder is a model's, and whatever else lies in it is left alone.
        let is_piece = |(path, _): &File| Arrival::takes(path) || path.contains('/');
        let (pieces, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_piece);
        if !pieces.is_empty() {
            let codecs = session.workspace.codecs();
            return self.inbox.spawn(async move { Arrived::Model(pieces, target, codecs.await) });
        }
        for (name, bytes) in others {
            self.take_project(&name, &bytes, session);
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
    fn is_for_a_model(&self, files: &[File], session: &Session) -> bool {
        let names = files.iter().map(|(path, _)| (path.clone(), Vec::new()));
        let loose = Arrival { name: Name::new(""), folder: names.collect() };
        let mut models = session.workspace.document().models.values();
        self.is_missing_a_file() || models.any(|folder| loose.completes(folder))
    }

    fn take_project(&mut self, name: &str, bytes: &[u8], session: &mut Session) {
        if name.rsplit('.').next().is_some_and(|ending| OTHER_3D_ENDINGS.contains(&ending)) {
            return session.notify(Notice::cannot_open(name, &tr!("arrival-not-gltf")));
        }
        match read_file(name, bytes) {
            Ok(document) => self.openings.push_back(Opening::new(document, Destination::New)),
            Err(fault) => session.notify(Notice::cannot_open(name, &fault)),
        }
    }
}

/// It goes to the character that it was dropped on, or else the selected one, or else the first
/// that can perform it.
fn take_capture(file: &str, bytes: &[u8], target: DropTarget, session: &mut Session) {
    let bvh = match Bvh::parse(bytes) {
        Ok(bvh) => bvh,
        Err(error) => return session.notify(Notice::cannot_open(file, &error)),
    };
    let workspace = &session.workspace;
    let under = if let DropTarget::Character(character) = target { Some(character) } else { None };
    let meant = under.into_iter().chain(session.selection.character());
    let is_able = |character: &&Character| character.model.as_deref().is_some_and(can_perform);
    let performer = meant
        .filter_map(|block| workspace.character(block))
        .chain(&workspace.declarations.characters)
        .find(is_able)
        .map(|character| character.block);
    if performer.is_none() && session.workspace.want(TEMPLATE.into()) {
        session.refresh();
    }
    let capture = Capture {
        file: file.to_owned(),
        matching: Matching::guess(&bvh),
        bvh: bvh.into(),
        performer,
    };
    session.emit(Effect::Open(Dialog::Motion(Box::new(capture))));
}

fn perform(capture: &Capture, session: &mut Session, viewport: &mut Viewport) {
    if capture.performer.is_none() {
        staging::add_character(TEMPLATE.into(), None, None, session, viewport);
    }
    let performer = capture.performer.or(session.selection.character());
    let edit = performer
        .and_then(|performer| capture.edit(performer, session.cursor(), &session.workspace));
    if let Some(edit) = edit {
        session.edit(edit);
        session.emit(Effect::Show(Panel::Program));
    }
}
