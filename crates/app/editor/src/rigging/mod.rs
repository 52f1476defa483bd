//! The model maker. The rig itself is in the document, so every change to it can be undone.

mod changes;
mod matching;

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use glass_case::Axis;
use runaway_codecs::{Codecs, File, Reply, Request};
use runaway_export::ExportFault;
use runaway_model::rig::{self, Change, Mapping, ShapeChange, ShapeId, Shaped, TEMPLATE};
use runaway_model::{Folder, Model, Outfit, Status};
use runaway_platform::{Files, Inbox, Platform};
use runaway_program::{BlockId, Character, Start};
use runaway_project::file::file_name;
use runaway_runtime::{PartRef, Stage};
use runaway_words::tr;

use self::changes::{Workpiece, change_part};
use crate::effect::Wake;
use crate::selection::PartId;
use crate::session::Session;
use crate::viewport::Viewport;
use crate::workspace::Workspace;

/// The built-in model that a new creature starts as.
pub const CREATURE: &str = "creature";
const STRIDE_SECONDS: f64 = 1.0;
const SWING_SECONDS: f64 = 2.4;
/// How far a free axis swings each way.
const FREE_DEGREES: f64 = 90.0;

pub enum RigAction {
    /// By a character's `add` block.
    Open(BlockId),
    /// Adds a plain creature to the scene, and opens that.
    NewCreature,
    Close,
    Change(RigChange),
}

/// What is done while the model maker is open.
pub enum RigChange {
    Part(usize, Change),
    /// One of the many changes of a drag, which together are one step of undo.
    AdjustPart(usize, Change),
    Swing(Option<Axis>),
    /// Has it walk on the spot, or stop.
    Walk(bool),
    /// With the part that it is on.
    SelectShape(usize, Option<ShapeId>),
    /// Whether changes are for every character that has this model.
    ForAll(bool),
    BeginMapping,
    /// Has a part of the template played by this part.
    Map {
        role: usize,
        part: Option<usize>,
    },
    UseMapping,
    CancelMapping,
    Download,
    /// With a glTF file for each part.
    DownloadSegments,
}

pub struct Rigging {
    /// The `add` block of the character whose model is being changed.
    pub character: BlockId,
    /// That character alone, at the origin.
    pub stage: Stage,
    /// The axis of the selected part that swings from limit to limit.
    pub swing: Option<Axis>,
    pub is_walking: bool,
    /// It counts only while its part is selected.
    shape: Option<(usize, ShapeId)>,
    /// While a biped's parts are being matched to the template's.
    pub mapping: Option<Mapping>,
    /// Otherwise the others that have its model keep that as it is.
    pub is_for_all: bool,
    /// Matching begins when the template has been fetched.
    awaits_template: bool,
    files: Rc<dyn Files>,
    /// For each download that has been tried: why it failed, if it did.
    downloads: Inbox<Option<String>>,
}

impl Rigging {
    pub(crate) fn open(
        character: BlockId,
        platform: &Platform,
        session: &mut Session,
        viewport: &mut Viewport,
    ) -> Self {
        // The code that changes a model is not in the first download.
        let fetching = platform.network.late_code();
        platform.tasks.spawn(Box::pin(async { _ = fetching.await }));
        session.player.stop();
        viewport.show_everything();
        Self {
            character,
            stage: Stage::default(),
            swing: None,
            is_walking: false,
            shape: None,
            mapping: None,
            is_for_all: false,
            awaits_template: false,
            files: platform.files.clone(),
            downloads: Inbox::new(platform.tasks.clone()),
        }
    }

    pub(crate) fn close(&self, session: &mut Session, viewport: &mut Viewport) {
        session.selection.part = Some(PartId::body(self.character));
        session.selection.tidy(&session.workspace);
        viewport.show_everything();
    }

    pub fn model<'a>(&self, workspace: &'a Workspace) -> Option<&'a Arc<Model>> {
        workspace.character(self.character)?.model.as_ref()
    }

    /// What the character is wearing, once it has a model.
    pub fn outfit<'a>(&self, workspace: &'a Workspace) -> Option<&'a Outfit> {
        workspace.character(self.character)?.outfit().map(Arc::as_ref)
    }

    /// The selected shape, if it is on this part.
    pub fn shape(&self, model: &Model, part: usize) -> Option<Shaped> {
        let (_, id) = self.shape.filter(|(own, _)| *own == part && part < model.parts.len())?;
        model.shapes(part, None).into_iter().find(|shape| shape.id == id)
    }

    /// How many characters have its model, itself included.
    pub fn sharers(&self, workspace: &Workspace) -> usize {
        let model = workspace.character(self.character).map(|own| &own.model_name);
        let characters = workspace.declarations.characters.iter();
        characters.filter(|other| Some(&other.model_name) == model).count()
    }

    pub(crate) fn apply(
        &mut self,
        change: RigChange,
        session: &mut Session,
        viewport: &mut Viewport,
    ) {
        let Some(model) = self.model(&session.workspace).cloned() else { return };
        let is_apart = !self.is_for_all && self.sharers(&session.workspace) > 1;
        let workpiece = Workpiece { model, only: is_apart.then_some(self.character) };
        match change {
            RigChange::Part(part, change) => {
                if part >= workpiece.model.parts.len() {
                    return;
                }
                let part = match change {
                    Change::AddShape(_) => workpiece.model.trunk(part, Vec3::Y),
                    _ => part,
                };
                let before = workpiece.model.shapes(part, None);
                let adds = matches!(
                    change,
                    Change::AddShape(_) | Change::Shape(_, ShapeChange::Duplicate)
                );
                if !matches!(change, Change::Shape(..))
                    || matches!(change, Change::Shape(_, ShapeChange::Remove))
                {
                    self.shape = None;
                }
                change_part(&workpiece, part, change, false, session, viewport);
                if let Some(model) =
                    self.model(&session.workspace).filter(|it| adds && part < it.parts.len())
                {
                    let mut shapes = model.shapes(part, None).into_iter().map(|shape| shape.id);
                    let new = shapes.find(|&id| before.iter().all(|old| old.id != id));
                    self.shape = new.map(|id| (part, id));
                    session.selection.part = Some(PartId { character: self.character, part });
                }
            }
            RigChange::AdjustPart(part, change) => {
                change_part(&workpiece, part, change, true, session, viewport);
            }
            RigChange::Swing(axis) => (self.swing, self.is_walking) = (axis, false),
            RigChange::Walk(is_walking) => (self.swing, self.is_walking) = (None, is_walking),
            RigChange::SelectShape(part, shape) => {
                session.selection.part = Some(PartId { character: self.character, part });
                self.shape = shape.map(|shape| (part, shape));
            }
            RigChange::ForAll(is_for_all) => self.is_for_all = is_for_all,
            RigChange::BeginMapping => {
                self.awaits_template = true;
                session.workspace.want(TEMPLATE.into());
                session.refresh();
            }
            RigChange::Map { role, part } => self.map(role, part),
            RigChange::UseMapping => {
                self.mapping.take_if(|mapping| {
                    matching::apply(&workpiece, self.character, mapping, session)
                });
            }
            RigChange::CancelMapping => self.mapping = None,
            RigChange::Download => {
                self.download(workpiece.model, session, |model, _| Ok(model.folder()));
            }
            RigChange::DownloadSegments => {
                self.download(workpiece.model, session, runaway_export::segments);
            }
        }
    }

    /// A part plays only one role, so it gives up any other.
    fn map(&mut self, role: usize, part: Option<usize>) {
        for (other_role, other_part) in self.mapping.iter_mut().flatten().enumerate() {
            if other_role == role {
                *other_part = part;
            } else if *other_part == part {
                *other_part = None;
            }
        }
    }

    fn download(
        &self,
        model: Arc<Model>,
        session: &Session,
        folder: fn(&Model, &Codecs) -> Result<Folder, ExportFault>,
    ) {
        let arriving = session.workspace.codecs();
        let files = self.files.clone();
        let download = async move {
            let codecs = arriving.await.map_err(|failure| failure.to_string())?;
            let folder = folder(&model, &codecs).map_err(|fault| fault.to_string())?;
            let in_zip = |(path, bytes): (&str, &Arc<[u8]>)| File {
                path: format!("{}/{path}", model.name),
                bytes: bytes.to_vec(),
            };
            let Ok(Reply::Bytes(zip)) = codecs(&Request::Zip(folder.files().map(in_zip).collect()))
            else {
                return Err(String::new());
            };
            files.download(&file_name(model.name.as_str(), "zip"), &zip);
            Ok(())
        };
        self.downloads.spawn(async { download.await.err() });
    }

    /// Call once a frame, with the time in seconds. Returns false if the character has gone.
    pub(crate) fn tick(&mut self, seconds: f64, session: &mut Session, wake: &mut Wake) -> bool {
        for reason in self.downloads.take().into_iter().flatten() {
            session.say(tr!("rig-not-downloaded", reason = reason));
        }
        if self.awaits_template {
            self.guess_mapping(session);
        }
        let Some(character) = session.workspace.character(self.character) else { return false };
        let count = character.model.as_ref().map_or(1, |model| model.parts.len());
        let is_own =
            |selected: &PartId| selected.character == self.character && selected.part < count;
        let part = session.selection.part.filter(is_own).map_or(0, |selected| selected.part);
        session.selection.part = Some(PartId { character: self.character, part });
        if self.pose(character, part, seconds) {
            wake.now();
        }
        true
    }

    fn guess_mapping(&mut self, session: &mut Session) {
        let workspace = &session.workspace;
        match (workspace.library.status(&TEMPLATE.into()), self.model(workspace)) {
            (Some(Status::Waiting), _) => return,
            (Some(Status::Ready(template)), Some(model)) => {
                self.mapping = Some(rig::guess(model, template));
            }
            _ => session.say(tr!("rig-no-template")),
        }
        self.awaits_template = false;
    }

    /// Returns whether it is moving.
    fn pose(&mut self, character: &Character, part: usize, seconds: f64) -> bool {
        let walk =
            character.model.as_ref().filter(|_| self.is_walking).map(|model| &model.gait.walk);
        let cycles = seconds / STRIDE_SECONDS;
        let alone = Character {
            position: [0.0, walk.map_or(0.0, |walk| walk.rise.at(cycles)), 0.0],
            yaw: 0.0,
            start: Start::default(),
            ..character.clone()
        };
        self.stage = Stage::of(&[alone]);
        if let Some(walk) = walk {
            for swing in &walk.swings {
                self.stage.set_angle(
                    PartRef::new(0, swing.part),
                    swing.axis,
                    swing.degrees.at(cycles),
                );
            }
            return true;
        }
        let joint = character.model.as_ref().and_then(|model| model.skeleton.joints().get(part));
        let Some((axis, limit)) = self.swing.and_then(|axis| Some((axis, joint?.limit(axis)?)))
        else {
            return false;
        };
        let [least, most] = if limit.most().is_finite() {
            [limit.least(), limit.most()]
        } else {
            [-FREE_DEGREES, FREE_DEGREES]
        };
        let share = 0.5 + 0.5 * (seconds / SWING_SECONDS * std::f64::consts::TAU).sin();
        self.stage.set_angle(PartRef::new(0, part), axis, least + (most - least) * share);
        true
    }
}
