use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::assemble::assemble;
use crate::description::Description;
use crate::{MOST_BYTES, Model, ModelError, ModelFault, Name};

pub(crate) const DESCRIPTION: &str = "model.json";

/// The files of one model, by their paths inside its folder.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Folder {
    /// Whether a model can have any use for a file of this name. An author's `.blend` files need not be read.
    pub fn may_use(path: &str) -> bool {
        let ending = path.rsplit('.').next().unwrap_or_default();
        ["json", "glb", "gltf", "bin", "rwy"].iter().any(|known| known.eq_ignore_ascii_case(ending))
    }

    pub fn insert(&mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) {
        self.files.insert(path.to_owned(), bytes.into());
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    pub(crate) fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path.strip_prefix("./").unwrap_or(path)).map(|bytes| &**bytes)
    }

    pub(crate) fn text(&self, path: &str) -> Option<Result<String, ModelError>> {
        let decoded = runaway_words::decode(self.bytes(path)?);
        Some(decoded.map_err(|fault| ModelFault::Unreadable { reason: fault.to_string() }.in_file(path)))
    }
}

/// How a model stands in a [`Library`].
#[derive(Clone, Debug)]
pub enum Status {
    /// Its folder, or the folder of a model that it extends, has not been supplied.
    Waiting,
    Ready(Arc<Model>),
    Broken(ModelError),
}

#[derive(Clone, Debug)]
struct Entry {
    folder: Option<Result<Folder, ModelError>>,
    status: Status,
}

/// The models that a program may use. Each is known by name first, and loaded when its folder is supplied.
#[derive(Clone, Debug, Default)]
pub struct Library {
    entries: BTreeMap<Name, Entry>,
}

enum Stop {
    Needs(Name),
    Broken(ModelError),
}

impl From<ModelError> for Stop {
    fn from(error: ModelError) -> Self {
        Self::Broken(error)
    }
}

impl Library {
    /// Makes a model known, without its files.
    pub fn list(&mut self, name: Name) {
        self.entries.insert(name, Entry { folder: None, status: Status::Waiting });
    }

    /// Gives a model's files, or the reason that they could not be had.
    pub fn supply(&mut self, name: Name, folder: Result<Folder, ModelError>) {
        self.entries.insert(name, Entry { folder: Some(folder), status: Status::Waiting });
    }

    /// Loads a model if it can. Otherwise gives the name of a folder to [supply](Self::supply) before asking again.
    pub fn load(&mut self, name: &Name) -> Option<Name> {
        if !matches!(self.status(name), Some(Status::Waiting)) {
            return None;
        }
        let status = match self.build(name) {
            Ok(model) => Status::Ready(Arc::new(model)),
            Err(Stop::Broken(error)) => Status::Broken(error),
            Err(Stop::Needs(folder)) => return Some(folder),
        };
        self.entries.get_mut(name)?.status = status;
        None
    }

    /// The files that a model was supplied with.
    pub fn folder(&self, name: &Name) -> Option<&Folder> {
        self.entries.get(name)?.folder.as_ref()?.as_ref().ok()
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.entries.keys()
    }

    /// `None` if there is no such model.
    pub fn status(&self, name: &Name) -> Option<&Status> {
        self.entries.get(name).map(|entry| &entry.status)
    }

    pub fn get(&self, name: &Name) -> Option<&Arc<Model>> {
        match self.status(name)? {
            Status::Ready(model) => Some(model),
            _ => None,
        }
    }

    fn build(&self, name: &Name) -> Result<Model, Stop> {
        let fault = |fault: ModelFault| Stop::Broken(fault.in_file(DESCRIPTION));
        let mut lineage: Vec<(Name, &Folder, Description)> = Vec::new();
        let mut next = Some(name.clone());
        while let Some(wanted) = next {
            if lineage.iter().any(|(seen, ..)| *seen == wanted) {
                return Err(fault(ModelFault::ExtendsItself));
            }
            let unknown = || fault(ModelFault::UnknownBase { base: wanted.clone() });
            let (name, entry) = self.entries.get_key_value(&wanted).ok_or_else(unknown)?;
            let folder = entry.folder.as_ref().ok_or(Stop::Needs(name.clone()))?.as_ref().map_err(Clone::clone)?;
            if folder.files.values().map(|bytes| bytes.len()).sum::<usize>() > MOST_BYTES {
                return Err(fault(ModelFault::TooLarge { megabytes: MOST_BYTES / 1_000_000 }));
            }
            let text = folder.text(DESCRIPTION).ok_or(fault(ModelFault::Missing))??;
            let description = Description::parse(&text).map_err(fault)?;
            if description.extends.is_some() && !description.parts.is_empty() {
                return Err(fault(ModelFault::ExtendsWithParts));
            }
            next = description.extends.as_deref().map(Name::new);
            lineage.push((name.clone(), folder, description));
        }
        Ok(assemble(&lineage)?)
    }
}
