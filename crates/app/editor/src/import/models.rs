//! Models, segments for a character's parts, and pieces that a model was missing.

use runaway_codecs::Codecs;
use runaway_model::{Arrival, Folder, ModelError, ModelFault, Name, Stop};
use runaway_platform::File;
use runaway_program::{BlockId, Character};
use runaway_project::Edit;
use runaway_words::tr;

use super::missing::MissingFiles;
use super::{DropTarget, motion};
use crate::effect::{Dialog, Effect, Notice};
use crate::mode::Mode;
use crate::session::Session;
use crate::staging;
use crate::viewport::Viewport;

/// A notice quotes no more warnings than this.
const MOST_QUOTED: usize = 3;

/// A model that cannot be built until it has another file.
pub struct Incomplete {
    arrival: Arrival,
    target: DropTarget,
}

/// A character, and new segments for some of its parts.
struct Swap {
    character: Character,
    segments: Arrival,
}

pub struct Importer<'a> {
    pub session: &'a mut Session,
    pub viewport: &'a mut Viewport,
    pub mode: &'a mut Mode,
    pub missing: &'a mut MissingFiles,
}

impl Importer<'_> {
    /// `earlier` is the model that was waiting for a file. Gives the one that is waiting now.
    pub fn take(
        &mut self,
        files: Vec<File>,
        target: DropTarget,
        codecs: &Codecs,
        earlier: Option<Incomplete>,
    ) -> Option<Incomplete> {
        let first = files.first().and_then(|(path, _)| path.split('/').next());
        let first = first.unwrap_or_default().to_owned();
        let taken = Arrival::sort(files, codecs).and_then(|arrival| match earlier {
            Some(mut earlier) if arrival.completes(&earlier.arrival.folder) => {
                earlier.arrival.folder.merge(&arrival.folder);
                self.take_model(earlier.arrival, earlier.target)
            }
            _ if arrival.is_model() => self.take_model(arrival, target),
            // The wrong file was given, so the right one is asked for again.
            Some(earlier) => self.take_model(earlier.arrival, earlier.target),
            None if self.complete_model(&arrival) => Ok(None),
            None => Err(ModelFault::NoModel.in_file(&first)),
        });
        taken.unwrap_or_else(|error| {
            self.session.notify(Notice::plain(tr!("arrival-failed", reason = error.to_string())));
            None
        })
    }

    /// Gives a texture to the project's model that was missing it. Returns whether there was one.
    fn complete_model(&mut self, arrival: &Arrival) -> bool {
        let workspace = &self.session.workspace;
        let wants_a_file = |name: &Name| {
            let mut warnings =
                workspace.library.get(name).into_iter().flat_map(|own| &own.report.warnings);
            warnings.any(|warning| warning.fault.wants_a_file())
        };
        // Two models may each name a `texture.png`.
        let naming = workspace.document().models.iter().filter(|(_, own)| arrival.completes(own));
        let Some((name, folder)) = naming.min_by_key(|(name, _)| !wants_a_file(name)) else {
            return false;
        };
        let name = name.clone();
        let mut folder = folder.clone();
        folder.retain(|path| arrival.folder.find(path).is_none());
        folder.merge(&arrival.folder);
        if self.session.edit(Edit::SetModel(name.clone(), Some(folder))) {
            self.session.say(tr!("arrival-completed", model = name));
            self.missing.watch(name);
        }
        true
    }

    fn take_model(
        &mut self,
        arrival: Arrival,
        target: DropTarget,
    ) -> Result<Option<Incomplete>, ModelError> {
        let swap = self.swap(&arrival, target)?;
        let (name, folder) = match &swap {
            Some(swap) => self.swapped_model(swap),
            None => {
                (self.session.workspace.fresh_model_name(&arrival.name), arrival.folder.clone())
            }
        };
        let (folder, warnings) = match self.session.workspace.library.import(&name, &folder) {
            // What was guessed is written down, so that the project opens the same whatever a later
            // version would guess.
            Ok(model) if folder.bytes(Folder::DESCRIPTION).is_none() => {
                (model.folder(), model.report.warnings)
            }
            Ok(model) => (folder, model.report.warnings),
            Err(Stop::Needs(_)) => (folder, Vec::new()),
            Err(Stop::Broken(error)) if lacks_a_file(&error) => {
                self.session.emit(Effect::Open(Dialog::MissingFile(error.to_string())));
                return Ok(Some(Incomplete { arrival, target }));
            }
            Err(Stop::Broken(error)) if *error.fault == ModelFault::OnlyAnimations => {
                let is_taken = motion::take_animations(&error.file, &folder, target, self.session);
                return if is_taken { Ok(None) } else { Err(error) };
            }
            Err(Stop::Broken(error)) => return Err(error),
        };

        let store = Edit::SetModel(name.clone(), Some(folder));
        match swap {
            Some(Swap { character, .. }) => {
                let recast = staging::recast(&self.session.workspace, character.block, &name);
                if self.session.edit(Edit::Many([store].into_iter().chain(recast).collect())) {
                    self.session.say(tr!("arrival-swapped", name = character.name));
                }
            }
            None => {
                let ground =
                    if let DropTarget::Ground(ground) = target { Some(ground) } else { None };
                self.mode.close_rig(self.session, self.viewport);
                staging::add_character(
                    name.clone(),
                    ground,
                    Some(store),
                    self.session,
                    self.viewport,
                );
                self.viewport.show_everything();
            }
        }
        self.tell_warnings(&name, &warnings);
        self.tell_skipped(&name);
        self.missing.watch(name);
        Ok(None)
    }

    /// `None` if the files are a model of their own, and not segments for a character.
    fn swap(&self, arrival: &Arrival, target: DropTarget) -> Result<Option<Swap>, ModelError> {
        let workspace = &self.session.workspace;
        let fitted = |block: BlockId| {
            let character = workspace.character(block)?;
            let fits = character.model.as_ref().is_some_and(|model| arrival.fits(model));
            fits.then(|| Swap { character: character.clone(), segments: arrival.clone() })
        };
        let selected = || self.session.selection.character().and_then(fitted);
        match target {
            DropTarget::Anywhere | DropTarget::Ground(_) => Ok(selected()),
            DropTarget::Character(character) => Ok(fitted(character).or_else(selected)),
            DropTarget::Part(part) => {
                let swap = part.resolve(workspace).and_then(|(character, known)| {
                    let segments = arrival.clone().for_part(&known.model, known.part)?;
                    Some(Swap { character: character.clone(), segments })
                });
                swap.map(Some).ok_or_else(|| ModelFault::CannotRig.in_file(arrival.name.as_str()))
            }
        }
    }

    /// The character's model with other segments. Swapping again adds to it, if no one else has it.
    fn swapped_model(&self, Swap { character, segments }: &Swap) -> (Name, Folder) {
        let workspace = &self.session.workspace;
        let base = &character.model_name;
        let shares_it =
            |other: &Character| other.block != character.block && other.model_name == *base;
        let is_shared = workspace.declarations.characters.iter().any(shares_it);
        let extends = character.model.as_ref().is_some_and(|model| !model.bases.is_empty());
        match workspace.document().models.get(base).filter(|_| extends && !is_shared) {
            Some(earlier) => (base.clone(), segments.over(base, Some(earlier))),
            None => {
                let wanted = Name::new(&format!("{}_{base}", character.name));
                (workspace.fresh_model_name(&wanted), segments.over(base, None))
            }
        }
    }

    fn tell_warnings(&mut self, model: &Name, warnings: &[ModelError]) {
        let is_guess =
            |warning: &&ModelError| matches!(*warning.fault, ModelFault::GuessedPivot { .. });
        let (guessed, others): (Vec<_>, Vec<_>) = warnings.iter().partition(is_guess);
        let mut told = quoted(others.into_iter().filter(|warning| !warning.fault.wants_a_file()));
        if !guessed.is_empty() {
            told.push(tr!("arrival-guessed", count = guessed.len()));
        }
        if !told.is_empty() {
            let message = tr!("arrival-warnings", model = model, warnings = told.join(" "));
            self.session.notify(Notice::plain(message));
        }
    }

    /// A VRML file that arrives standing still would seem broken.
    fn tell_skipped(&mut self, name: &Name) {
        let Some(model) = self.session.workspace.library.get(name).cloned() else { return };
        for note in &model.report.ignored {
            if matches!(*note.fault, ModelFault::SkippedNodes { .. }) {
                self.session.say(note.fault.to_string());
            }
        }
    }
}

/// The first few in words, and how many more there are.
pub fn quoted<'a>(mut warnings: impl Iterator<Item = &'a ModelError>) -> Vec<String> {
    let first = warnings.by_ref().take(MOST_QUOTED);
    let mut told: Vec<_> = first.map(|warning| warning.fault.to_string()).collect();
    let more = warnings.count();
    told.extend((more > 0).then(|| tr!("arrival-more", count = more)));
    told
}

fn lacks_a_file(error: &ModelError) -> bool {
    matches!(*error.fault, ModelFault::MissingBuffer { .. } | ModelFault::MissingMesh { .. })
}
