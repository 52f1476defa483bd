//! Notices of the pictures and the materials that models lack. Each lasts only while it is true.

use std::collections::BTreeMap;

use runaway_model::{Name, Status};
use runaway_words::tr;

use super::models::quoted;
use crate::effect::{Effect, Notice};
use crate::session::Session;

#[derive(Default)]
pub struct MissingFiles {
    /// For each model that is being watched, what was last said of it.
    told: BTreeMap<Name, Option<Notice>>,
    /// The workspace's, when they were last looked at.
    generation: u64,
}

impl MissingFiles {
    pub fn watch(&mut self, model: Name) {
        self.told.entry(model).or_default();
    }

    pub fn keep_current(&mut self, session: &mut Session) {
        let generation = session.workspace.generation;
        if std::mem::replace(&mut self.generation, generation) == generation {
            return;
        }
        for (name, told) in &mut self.told {
            let warnings = match session.workspace.library.status(name) {
                Some(Status::Waiting) => continue,
                Some(Status::Ready(model)) => &model.report.warnings[..],
                Some(Status::Broken(_)) | None => &[],
            };
            let missing = quoted(warnings.iter().filter(|warning| warning.fault.wants_a_file()));
            let notice = (!missing.is_empty()).then(|| {
                Notice::plain(tr!("arrival-missing", model = name, warnings = missing.join(" ")))
            });
            if notice != *told {
                let old = std::mem::replace(told, notice.clone());
                for effect in old.map(Effect::Retract).into_iter().chain(notice.map(Effect::Notify))
                {
                    session.emit(effect);
                }
            }
        }
    }
}
