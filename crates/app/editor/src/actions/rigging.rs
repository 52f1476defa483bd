//! What is done in the rig editor.

use std::sync::Arc;

use glass_case::Axis;
use runaway_codecs::{File, Reply, Request};
use runaway_model::rig::{self, Change, Rigged, TEMPLATE};
use runaway_model::{Model, Name, Status, Stop};
use runaway_program::BlockId;
use runaway_project::{Gesture, file, refactor};
use runaway_words::tr;

use super::Action;
use crate::editor::Editor;
use crate::rigging::Rigging;
use crate::selection::Chosen;

pub enum Rig {
    Open(BlockId),
    Close,
    Change(usize, Change),
    /// One of the many changes of a drag, which together are one step of undo.
    Adjust(usize, Change),
    Swing(Option<Axis>),
    BeginMapping,
    /// Has a part of the template played by this part.
    Cast(usize, Option<usize>),
    /// With whether to use it.
    EndMapping(bool),
    Download,
}

impl Editor {
    pub(super) fn rig(&mut self, action: Rig) {
        if let Rig::Open(character) = action {
            self.player.stop();
            (self.posing.is_on, self.rigging) = (false, Some(Rigging::new(character)));
            self.panels.stage.show_everything();
        }
        let Some(rigging) = &mut self.rigging else { return };
        let (model, template) =
            (rigging.model(&self.workspace).cloned(), self.workspace.library.get(&TEMPLATE.into()).cloned());
        match (action, model) {
            (Rig::Close, _) => self.close_rig(),
            (Rig::Swing(axis), _) => rigging.swing = axis,
            (Rig::Change(part, change), Some(model)) => self.change_rig(&model, part, change, None),
            (Rig::Adjust(part, change), Some(model)) => {
                self.change_rig(&model, part, change, Some(Gesture(self.presses * 2)));
            }
            (Rig::BeginMapping, _) => {
                rigging.awaits_template = true;
                self.workspace.wanted.insert(TEMPLATE.into());
                self.refresh();
            }
            (Rig::Cast(role, player), _) => {
                let mapping = rigging.mapping.iter_mut().flatten().enumerate();
                mapping
                    .filter(|(other, own)| *other == role || **own == player)
                    .for_each(|(other, own)| *own = player.filter(|_| other == role));
            }
            (Rig::EndMapping(is_used), Some(model)) => {
                if let Some((mapping, template)) = rigging.mapping.take().filter(|_| is_used).zip(template) {
                    let rigged = rig::map(&model, &template, &mapping, &self.workspace.library);
                    if self.store_rig(&model, rigged, None) {
                        self.notices.say(tr!("rig-mapped"));
                    }
                }
            }
            (Rig::Download, Some(model)) => self.download_model(&model),
            _ => {}
        }
    }

    pub(crate) fn close_rig(&mut self) {
        if let Some(rigging) = self.rigging.take() {
            self.selection.part = Some(Chosen::body(rigging.character));
            self.selection.tidy(&self.workspace);
            self.panels.stage.show_everything();
        }
    }

    /// Call once a frame. Returns whether another is wanted.
    pub(crate) fn keep_rig_current(&mut self, now: f64) -> bool {
        let Some(rigging) = &mut self.rigging else { return false };
        let Some(character) = self.workspace.character(rigging.character) else {
            self.close_rig();
            return true;
        };
        match (self.workspace.library.status(&TEMPLATE.into()), &character.model) {
            (Some(Status::Waiting), _) => {}
            _ if !std::mem::take(&mut rigging.awaits_template) => {}
            (Some(Status::Ready(template)), Some(model)) => rigging.mapping = Some(rig::guess(model, template)),
            _ => self.notices.say(tr!("rig-no-template")),
        }
        let count = character.model.as_ref().map_or(1, |model| model.parts.len());
        let part = self
            .selection
            .part
            .filter(|chosen| chosen.character == character.block && chosen.part < count)
            .map_or(0, |chosen| chosen.part);
        self.selection.part = Some(Chosen { character: character.block, part });
        rigging.pose(character, part, now)
    }

    fn change_rig(&mut self, model: &Arc<Model>, part: usize, change: Change, gesture: Option<Gesture>) {
        let reframes = gesture.is_none() && matches!(change, Change::Scale(_) | Change::Up(_));
        let rigged = model.change(part, change, &self.workspace.library);
        let added = rigged
            .as_ref()
            .ok()
            .and_then(|new| (0..new.model.parts.len()).find(|&part| !new.parts.contains(&Some(part))));
        if !self.store_rig(model, rigged, gesture) {
            return;
        }
        self.selection.part = self.selection.part.map(|chosen| Chosen { part: added.unwrap_or(chosen.part), ..chosen });
        if reframes || added.is_some() {
            self.panels.stage.show_everything();
        }
    }

    /// A built-in model is never changed: the project gets a copy of its own. Returns whether it was stored.
    fn store_rig(&mut self, old: &Arc<Model>, rigged: Result<Rigged, Stop>, gesture: Option<Gesture>) -> bool {
        let rigged = match rigged {
            Ok(rigged) => rigged,
            Err(Stop::Broken(error)) => {
                self.notices.say(error.fault.to_string());
                return false;
            }
            Err(Stop::Needs(_)) => return false,
        };
        let is_own = self.workspace.document().models.contains_key(&old.name);
        let name = if is_own {
            old.name.clone()
        } else {
            self.workspace.fresh_model_name(&Name::new(&tr!("preset-own-model", model = old.name)))
        };
        let edit = refactor::remodel(self.workspace.source(), &self.workspace.library, old, &rigged, &name);
        let (selected, is_stored) = (self.selection.part, self.change(edit, gesture).is_some());
        self.selection.part = selected;
        if let Some(chosen) = self.selection.part.as_mut().filter(|_| is_stored) {
            let mut upwards = std::iter::successors(Some(chosen.part), |&part| old.skeleton.joints().get(part)?.parent);
            chosen.part = upwards.find_map(|part| *rigged.parts.get(part)?).unwrap_or(0);
        }
        is_stored
    }

    fn download_model(&self, model: &Model) {
        let folder = model.folder();
        let files = folder
            .files()
            .map(|(path, bytes)| File { path: format!("{}/{path}", model.name), bytes: bytes.to_vec() })
            .collect();
        let (name, arriving, platform) =
            (file::file_name(model.name.as_str(), "zip"), self.codecs(), self.platform.clone());
        self.spawn(async move {
            match arriving.await.map(|codecs| codecs(&Request::Zip(files))) {
                Ok(Ok(Reply::Bytes(zip))) => platform.download(&name, &zip),
                failed => {
                    return Some(Action::Say(tr!("rig-not-downloaded", reason = failed.err().unwrap_or_default())));
                }
            }
            None
        });
    }
}
