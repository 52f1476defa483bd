//! The parts of a document that authors share, apart from its program.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::replace;
use std::sync::Arc;

use runaway_model::{Folder, Name};
use runaway_program::limits;

use crate::document::Document;
use crate::message::PropertyOp;
use crate::refusal::Refusal;

/// A project file holds files in base 64, which is a third larger, and needs room for the program.
const MOST_BYTES: usize = limits::FILE_BYTES / 10 * 7;

/// A working copy. It shares the bytes of files with the document.
pub struct Properties {
    pub name: String,
    pub lesson: Option<String>,
    pub locked: BTreeSet<String>,
    pub models: BTreeMap<Name, Folder>,
    pub media: BTreeMap<String, Arc<[u8]>>,
}

impl Properties {
    pub fn of(document: &Document) -> Self {
        Self {
            name: document.name.clone(),
            lesson: document.lesson.clone(),
            locked: document.locked.clone(),
            models: document.models.clone(),
            media: document
                .media
                .files()
                .map(|(path, bytes)| (path.to_owned(), bytes.clone()))
                .collect(),
        }
    }

    pub(super) fn write(self, document: &mut Document) {
        document.name = self.name;
        document.lesson = self.lesson;
        document.locked = self.locked;
        document.models = self.models;
        document.media = self.media.into_iter().collect();
    }

    /// Returns the inverse.
    pub(super) fn apply(&mut self, op: PropertyOp) -> PropertyOp {
        match op {
            PropertyOp::Name(name) => PropertyOp::Name(replace(&mut self.name, name)),
            PropertyOp::Lesson(lesson) => PropertyOp::Lesson(replace(&mut self.lesson, lesson)),
            PropertyOp::Lock(tool, is_locked) => {
                let was_locked = self.locked.remove(&tool);
                if is_locked {
                    self.locked.insert(tool.clone());
                }
                PropertyOp::Lock(tool, was_locked)
            }
            PropertyOp::Model(name, folder) => {
                let (name, old) = set_entry(&mut self.models, name, folder);
                PropertyOp::Model(name, old)
            }
            PropertyOp::Medium(path, bytes) => {
                let (path, old) = set_entry(&mut self.media, path, bytes);
                PropertyOp::Medium(path, old)
            }
        }
    }

    /// Refuses to grow too large to save. A project that is too large already may still shrink.
    pub(super) fn check_size(&self, before: &Document) -> Result<(), Refusal> {
        if self.bytes() <= MOST_BYTES || self.bytes() <= Self::of(before).bytes() {
            Ok(())
        } else {
            Err(Refusal::TooLarge { megabytes: MOST_BYTES / 1_000_000 })
        }
    }

    fn bytes(&self) -> usize {
        let model_files = self.models.values().flat_map(Folder::files).map(|(_, bytes)| bytes);
        // A message can name one file so many times that the sum would overflow in a browser.
        model_files
            .chain(self.media.values())
            .map(|bytes| bytes.len())
            .fold(0, usize::saturating_add)
    }
}

/// Returns the entry as it was, with its key as it was spelt.
fn set_entry<K: Ord + Clone, V>(
    map: &mut BTreeMap<K, V>,
    key: K,
    value: Option<V>,
) -> (K, Option<V>) {
    let key = map.get_key_value(&key).map_or(&key, |(own, _)| own).clone();
    let old = match value {
        Some(value) => map.insert(key.clone(), value),
        None => map.remove(&key),
    };
    (key, old)
}
