//! Work that a closing page had no time to store.
//!
//! A write takes several turns of the browser's loop, and a page that is being reloaded or closed
//! gets none. So it stashes what is waiting, and the next page to open stores that.

use std::cell::OnceCell;
use std::rc::Rc;

use runaway_platform::{Batch, StoreError};
use serde::{Deserialize, Serialize};

use crate::blobs::Blobs;
use crate::layout::{Kind, ProjectId, Storage};
use crate::record::{Record, Snapshot};

#[derive(Serialize, Deserialize)]
struct Stashed {
    id: String,
    /// The label as the tab last saw it.
    label: Option<String>,
    /// The label of the tab's latest write, which may have been made without its hearing so.
    sent_label: Option<String>,
    name: String,
    file: String,
    /// The entries of those that were not stored yet.
    blobs: Vec<(String, String)>,
}

impl Record {
    /// Returns whether all of its work will now outlast the page.
    pub(crate) fn stash(&self, storage: &Storage) -> bool {
        let state = &mut *self.0.borrow_mut();
        let Some(snapshot) = &state.waiting else { return true };
        let stashed = Stashed {
            id: state.id.to_string(),
            label: state.label.clone(),
            sent_label: state.sent_label.clone(),
            name: snapshot.name.clone(),
            file: snapshot.file.clone(),
            blobs: state.blobs.puts(&snapshot.file, &state.id),
        };
        // Not the project's id, since two tabs may have one project open.
        let key = state.stash_key.get_or_insert_with(|| storage.new_id());
        serde_json::to_string(&stashed).is_ok_and(|json| storage.store.stash(key, &json))
    }
}

impl Storage {
    /// Stores what earlier pages stashed. What cannot be stored stays for the next page. Returns
    /// whether any had to be stored apart, because another tab had changed its project.
    pub async fn store_stashed(&self) -> bool {
        let mut has_forked = false;
        for (key, json) in self.store.stashed() {
            let Ok(stashed) = serde_json::from_str(&json) else { continue };
            if let Ok(is_fork) = self.store_one(stashed).await {
                self.store.unstash(&key);
                has_forked |= is_fork;
            }
        }
        has_forked
    }

    /// Gives whether it was stored apart.
    async fn store_one(&self, stashed: Stashed) -> Result<bool, StoreError> {
        let Stashed { id, label, sent_label, name, file, blobs } = stashed;
        let id = ProjectId(id);
        let stored_label = self.get(Kind::Label, &id).await?;
        let stored_file = self.get(Kind::File, &id).await?;
        if stored_file.as_ref() == Some(&file) {
            return Ok(false);
        }
        self.store.write(Batch { puts: blobs, ..Batch::default() }).await?;
        let blobs = Blobs::fetch(self, &id).await?;
        let was_written = sent_label.is_some() && sent_label == stored_label;
        let seen = if was_written { sent_label } else { label };

        let record = Record::new(id, seen, stored_file, blobs);
        let snapshot = Snapshot { name, file, whole: OnceCell::new() };
        record.0.borrow_mut().waiting = Some(Rc::new(snapshot));
        record.clone().write_all(self.clone()).await;
        let state = record.0.borrow();
        state.failure.map_or(Ok(state.has_forked), Err)
    }
}
