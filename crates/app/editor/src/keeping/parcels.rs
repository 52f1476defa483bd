//! Large files of a project's models are stored once, apart from the project, so that saving an edit stays quick.

use std::sync::Arc;

use runaway_project::Document;
use runaway_project::file::{self, FileFault};

use super::store::{self, PARCEL, key};
use crate::{Platform, Refused};

/// A smaller file stays inside the project.
const LEAST_BYTES: usize = 20_000;

#[derive(Clone)]
struct Parcel {
    id: String,
    bytes: Arc<[u8]>,
    is_stored: bool,
}

/// All that any stored version of one project may name.
#[derive(Clone, Default)]
pub struct Parcels(Vec<Parcel>);

impl Parcels {
    pub async fn fetch(platform: &dyn Platform, project: &str) -> Result<Self, Refused> {
        let parcel = |(key, text): (String, String)| {
            Some(Parcel { id: key.rsplit('/').next()?.to_owned(), bytes: file::decode_bytes(&text)?, is_stored: true })
        };
        Ok(Self(platform.read(&key(PARCEL, project)).await?.into_iter().filter_map(parcel).collect()))
    }

    pub fn read(&self, stored: &str) -> Result<Document, FileFault> {
        file::read_apart(stored, |id| self.0.iter().find(|parcel| parcel.id == id).map(|parcel| parcel.bytes.clone()))
    }

    /// The project as it is stored. Any parcel that it needs is added.
    pub fn write(&mut self, document: &Document, platform: &dyn Platform) -> String {
        file::write_apart(document, |bytes| {
            let known = self.0.iter().position(|parcel| Arc::ptr_eq(&parcel.bytes, bytes) || parcel.bytes == *bytes);
            if known.is_none() && bytes.len() >= LEAST_BYTES {
                self.0.push(Parcel { id: store::new_id(platform), bytes: bytes.clone(), is_stored: false });
                return self.0.last().map(|parcel| parcel.id.clone());
            }
            known.map(|index| self.0[index].id.clone())
        })
    }

    /// Each that `stored` names, by its id, leaving out those for which `is_known`.
    pub fn named_by(&self, stored: &str, is_known: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        let wanted = self.0.iter().filter(|parcel| !is_known(&parcel.id) && stored.contains(&parcel.id));
        wanted.map(|parcel| (parcel.id.clone(), file::encode_bytes(&parcel.bytes))).collect()
    }

    /// What must be put in storage together with `stored`.
    pub fn puts(&self, stored: &str, project: &str) -> Vec<(String, String)> {
        let new = self.named_by(stored, |id| self.0.iter().any(|parcel| parcel.id == id && parcel.is_stored));
        new.into_iter().map(|(id, text)| (format!("{PARCEL}{project}/{id}"), text)).collect()
    }

    pub fn note_stored(&mut self, stored: &str) {
        self.0.iter_mut().for_each(|parcel| parcel.is_stored = parcel.is_stored || stored.contains(&parcel.id));
    }

    /// For storing under another project's id.
    pub fn note_none_stored(&mut self) {
        self.0.iter_mut().for_each(|parcel| parcel.is_stored = false);
    }

    /// `stored` as a project file that stands on its own.
    pub fn whole(&self, stored: &str) -> String {
        self.read(stored).map_or_else(|_| stored.to_owned(), |document| file::write(&document))
    }
}
