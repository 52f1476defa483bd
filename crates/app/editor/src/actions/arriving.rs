//! Files that are dropped on the page or picked: projects, models, segments, and pieces that a model was missing.

use egui::Pos2;
use runaway_codecs::Codecs;
use runaway_model::{Arrival, Folder, ModelError, ModelFault, Name, Stop};
use runaway_program::table::Medium;
use runaway_program::{BlockId, Character, Statement};
use runaway_project::Edit;
use runaway_words::tr;

use super::{Action, Origin};
use crate::editor::Editor;
use crate::notices::Notice;
use crate::panels::dialogs::Dialog;
use crate::platform::{Files, Later};
use crate::selection::Chosen;

/// A notice quotes no more warnings than this.
const MOST_QUOTED: usize = 3;

/// Where files were given.
#[derive(Clone, Copy)]
pub enum Aim {
    Anywhere,
    /// They were dropped at this point of the page.
    At(Pos2),
    /// As a new shape for this part.
    Part(Chosen),
}

impl Editor {
    pub(super) fn pick_files(&self, aim: Aim) {
        let picking = self.platform.pick_files();
        self.spawn(async move { Some(Action::Files(picking.await, aim)) });
    }

    /// The decoders, which are fetched the first time.
    pub(crate) fn codecs(&self) -> Later<Result<Codecs, String>> {
        match self.workspace.library.codecs().filter(|_| self.workspace.has_codecs) {
            Some(codecs) => Box::pin(std::future::ready(Ok(codecs))),
            None => self.platform.codecs(),
        }
    }

    pub(super) fn take_files(&mut self, files: Files, aim: Aim) {
        if let [(name, bytes), others @ ..] = &files[..]
            && files.iter().all(|(path, _)| Folder::ends_in(path, "bvh"))
        {
            if !others.is_empty() {
                self.notices.say(tr!("motion-one-at-a-time"));
            }
            return self.take_capture(name.clone(), bytes, aim);
        }
        // A picture that a model asks for is that model's.
        let loose =
            Arrival { name: Name::new(""), folder: files.iter().map(|(path, _)| (path.clone(), Vec::new())).collect() };
        let is_wanted = self.panels.dialogs.is_open()
            || self.workspace.document().models.values().any(|folder| loose.completes(folder));
        if !files.is_empty()
            && !is_wanted
            && files.iter().all(|(path, _)| Medium::of(path).is_some() && !path.contains('/'))
        {
            return self.try_media(files);
        }
        // A folder is a model's, and whatever else lies in it is left alone.
        let (pieces, others): (Files, Files) =
            files.into_iter().partition(|(path, _)| Arrival::takes(path) || path.contains('/'));
        if !pieces.is_empty() {
            let arriving = self.codecs();
            return self.spawn(async move { Some(Action::ModelFiles(pieces, aim, arriving.await)) });
        }
        for (name, bytes) in others {
            match crate::course::open_file(&name, &bytes) {
                _ if matches!(name.rsplit('.').next(), Some("fbx" | "obj" | "blend" | "dae" | "stl" | "bbmodel")) => {
                    self.notices.post(Notice::cannot_open(&name, &tr!("arrival-not-gltf")));
                }
                Ok(document) => self.apply(Action::Open(Box::new(document), Origin::File)),
                Err(fault) => self.notices.post(Notice::cannot_open(&name, &fault)),
            }
        }
    }

    pub(super) fn take_model_files(&mut self, files: Files, aim: Aim, codecs: Result<Codecs, String>) {
        let first =
            files.first().map(|(path, _)| path.split('/').next().unwrap_or(path).to_owned()).unwrap_or_default();
        let codecs = self.workspace.supply_codecs(codecs);
        self.refresh();
        self.unfinished_arrival.take_if(|_| !self.panels.dialogs.close_request());
        let taken = Arrival::sort(files, &codecs).and_then(|arrival| match self.unfinished_arrival.take() {
            Some((mut earlier, aim)) if arrival.completes(&earlier.folder) => {
                earlier.folder.merge(&arrival.folder);
                self.take_model(earlier, aim)
            }
            _ if arrival.is_model() => self.take_model(arrival, aim),
            // The wrong file was given, so the right one is asked for again.
            Some((earlier, aim)) => self.take_model(earlier, aim),
            None => self.complete_model(&arrival).ok_or_else(|| ModelFault::NoModel.in_file(&first)),
        });
        if let Err(error) = taken {
            self.notices.post(Notice::plain(tr!("arrival-failed", reason = error.to_string())));
        }
    }

    /// Gives a texture to the project's model that was missing it.
    fn complete_model(&mut self, arrival: &Arrival) -> Option<()> {
        let (name, folder) = self.workspace.document().models.iter().find(|(_, folder)| arrival.completes(folder))?;
        let (name, mut folder) = (name.clone(), folder.clone());
        folder.retain(|path| arrival.folder.find(path).is_none());
        folder.merge(&arrival.folder);
        if self.edit(Edit::SetModel(name.clone(), Some(folder))) {
            self.notices.say(tr!("arrival-completed", model = name));
        }
        Some(())
    }

    fn take_model(&mut self, arrival: Arrival, aim: Aim) -> Result<(), ModelError> {
        let fitted = |character: Option<BlockId>| {
            let character = self.workspace.character(character?)?;
            Some((character.clone(), arrival.clone()))
                .filter(|_| character.model.as_ref().is_some_and(|model| arrival.fits(model)))
        };
        let selected = || fitted(self.selection.part.map(|chosen| chosen.character));
        let swap = match aim {
            Aim::Part(chosen) => {
                let named = chosen.resolve(&self.workspace).and_then(|(character, known)| {
                    Some((character.clone(), arrival.clone().for_part(&known.model, known.part)?))
                });
                Some(named.ok_or_else(|| ModelFault::CannotRig.in_file(arrival.name.as_str()))?)
            }
            Aim::At(point) => fitted(self.panels.stage.character_at(point)).or_else(selected),
            Aim::Anywhere => selected(),
        };
        let (name, folder) = match &swap {
            Some((character, segments)) => self.swapped(character, segments),
            None => (self.workspace.fresh_model_name(&arrival.name), arrival.folder.clone()),
        };
        let (folder, warnings) = match self.workspace.library.build(&name, &folder) {
            // What was guessed is written down, so that the project opens the same whatever a later version would guess.
            Ok(model) if folder.bytes(Folder::DESCRIPTION).is_none() => (model.folder(), model.report.warnings),
            Ok(model) => (folder, model.report.warnings),
            Err(Stop::Needs(_)) => (folder, Vec::new()),
            Err(Stop::Broken(error))
                if matches!(*error.fault, ModelFault::MissingBuffer { .. } | ModelFault::MissingMesh { .. }) =>
            {
                self.unfinished_arrival = Some((arrival, aim));
                self.panels.dialogs.open(Dialog::NeedsFile(error.to_string()));
                return Ok(());
            }
            Err(Stop::Broken(error)) => return Err(error),
        };
        let stored = Edit::SetModel(name.clone(), Some(folder));
        match swap {
            Some((character, _)) => {
                if self.edit(Edit::Many([stored].into_iter().chain(self.recast(character.block, &name)).collect())) {
                    self.notices.say(tr!("arrival-swapped", name = character.name));
                }
            }
            None => {
                let ground = if let Aim::At(point) = aim { self.panels.stage.ground_at(point) } else { None };
                self.close_rig();
                self.add_character(name.clone(), ground, Some(stored));
                self.panels.stage.show_everything();
            }
        }
        self.tell_warnings(&name, &warnings);
        // A VRML file that arrives standing still would seem broken.
        let ignored = self.workspace.library.get(&name).into_iter().flat_map(|model| &model.report.ignored);
        ignored
            .filter(|note| matches!(*note.fault, ModelFault::SkippedNodes { .. }))
            .for_each(|note| self.notices.say(note.fault.to_string()));
        Ok(())
    }

    /// A model that is the character's with other segments. Swapping again adds to it, if no one else has it.
    fn swapped(&self, character: &Character, segments: &Arrival) -> (Name, Folder) {
        let (workspace, base) = (&self.workspace, &character.model_name);
        let is_shared = workspace
            .declarations
            .characters
            .iter()
            .any(|other| other.block != character.block && other.model_name == *base);
        let extends = character.model.as_ref().is_some_and(|model| !model.bases.is_empty());
        match workspace.document().models.get(base).filter(|_| extends && !is_shared) {
            Some(earlier) => (base.clone(), segments.over(base, Some(earlier))),
            None => (
                workspace.fresh_model_name(&Name::new(&format!("{}_{base}", character.name))),
                segments.over(base, None),
            ),
        }
    }

    /// Gives a character another model.
    pub(super) fn recast(&self, character: BlockId, name: &Name) -> Option<Edit> {
        let mut line = self.workspace.program().find(character)?.line.clone();
        let Statement::Add { model, .. } = &mut line.statement else { return None };
        *model = name.clone();
        Some(Edit::SetLine(character, line))
    }

    fn tell_warnings(&mut self, model: &Name, warnings: &[ModelError]) {
        let is_guess = |warning: &&ModelError| matches!(*warning.fault, ModelFault::GuessedPivot { .. });
        let (guessed, others): (Vec<_>, Vec<_>) = warnings.iter().partition(is_guess);
        let mut told: Vec<_> = others.iter().take(MOST_QUOTED).map(|warning| warning.fault.to_string()).collect();
        told.extend((others.len() > MOST_QUOTED).then(|| tr!("arrival-more", count = others.len() - MOST_QUOTED)));
        told.extend((!guessed.is_empty()).then(|| tr!("arrival-guessed", count = guessed.len())));
        if !told.is_empty() {
            self.notices.post(Notice::plain(tr!("arrival-warnings", model = model, warnings = told.join(" "))));
        }
    }
}
