//! A project's large files are stored once, apart from it, so that saving an edit stays quick.

use std::sync::Arc;

use runaway_platform::StoreError;
use runaway_project::file::{self, FileFault};
use runaway_project::{Document, Project};

use crate::layout::{Kind, ProjectId, Storage};

/// A smaller file stays inside the project.
const LEAST_BYTES: usize = 20_000;

#[derive(Clone)]
struct Blob {
    id: String,
    bytes: Arc<[u8]>,
    is_stored: bool,
}

/// All that any stored version of one project may name.
#[derive(Clone, Default)]
pub struct Blobs(Vec<Blob>);

impl Blobs {
    pub async fn fetch(storage: &Storage, project: &ProjectId) -> Result<Self, StoreError> {
        let blob = |(key, text): (String, String)| {
            let id = key.rsplit('/').next()?.to_owned();
            Some(Blob { id, bytes: file::decode_bytes(&text)?, is_stored: true })
        };
        let entries = storage.store.read(&Kind::Blob.key(project)).await?;
        Ok(Self(entries.into_iter().filter_map(blob).collect()))
    }

    pub fn read(&self, stored: &str) -> Result<Document, FileFault> {
        file::read_apart(stored, |id| Some(self.0.iter().find(|blob| blob.id == id)?.bytes.clone()))
    }

    /// The project as it is stored. Any blob that it needs is added.
    pub fn write(&mut self, project: &Project, storage: &Storage) -> String {
        file::write_apart(project.document(), project.tie(), |bytes| {
            let is_same = |blob: &&Blob| Arc::ptr_eq(&blob.bytes, bytes) || blob.bytes == *bytes;
            if let Some(known) = self.0.iter().find(is_same) {
                return Some(known.id.clone());
            }
            if bytes.len() < LEAST_BYTES {
                return None;
            }
            let id = storage.new_id();
            self.0.push(Blob { id: id.clone(), bytes: bytes.clone(), is_stored: false });
            Some(id)
        })
    }

    /// Each that `stored` names, by its id, leaving out those for which `is_known`.
    pub fn named_by(&self, stored: &str, is_known: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        let wanted = self.0.iter().filter(|blob| !is_known(&blob.id) && stored.contains(&blob.id));
        wanted.map(|blob| (blob.id.clone(), file::encode_bytes(&blob.bytes))).collect()
    }

    /// What must be put in the store together with `stored`.
    pub fn puts(&self, stored: &str, project: &ProjectId) -> Vec<(String, String)> {
        let is_stored = |id: &str| self.0.iter().any(|blob| blob.id == id && blob.is_stored);
        let put = |(id, text)| (format!("{}/{id}", Kind::Blob.key(project)), text);
        self.named_by(stored, is_stored).into_iter().map(put).collect()
    }

    pub fn note_stored(&mut self, stored: &str) {
        for blob in &mut self.0 {
            blob.is_stored = blob.is_stored || stored.contains(&blob.id);
        }
    }

    /// For storing under another project's id.
    pub fn note_none_stored(&mut self) {
        for blob in &mut self.0 {
            blob.is_stored = false;
        }
    }

    /// `stored` as a project file that stands on its own.
    pub fn whole(&self, stored: &str) -> String {
        self.read(stored).map_or_else(|_| stored.to_owned(), |document| file::write(&document))
    }
}
