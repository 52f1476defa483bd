use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use runaway_codecs::Codecs;

use crate::assemble::assemble;
use crate::description::Description;
use crate::glb::{self, Reader};
use crate::infer;
use crate::lineage::{self, Layer};
use crate::{Folder, Model, ModelError, ModelFault, Name};

/// How a model stands in a [`Library`].
#[derive(Clone, Debug)]
pub enum Status {
    /// Something that it [needs](Need) has not been supplied.
    Waiting,
    Ready(Arc<Model>),
    Broken(ModelError),
}

/// What must be supplied before a model can load.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Its own, or that of a model that it extends.
    Folder(Name),
    Codecs,
}

/// Why there is no model yet.
#[derive(Debug)]
pub enum Stop {
    Needs(Need),
    Broken(ModelError),
}

impl From<ModelError> for Stop {
    fn from(error: ModelError) -> Self {
        Self::Broken(error)
    }
}

#[derive(Clone)]
struct Entry {
    folder: Option<Result<Folder, ModelError>>,
    status: Status,
}

/// The models that a program may use. Each is known by name first, and loaded when its folder is
/// supplied.
#[derive(Clone)]
pub struct Library {
    /// The pictures and recordings that a program may name.
    pub media: Folder,
    entries: BTreeMap<Name, Entry>,
    reader: RefCell<Reader>,
    /// For a folder with no `model.json`.
    describe: infer::Describe,
}

impl Default for Library {
    fn default() -> Self {
        Self::reading(glb::read_file, infer::describe)
    }
}

impl Library {
    fn reading(read: glb::Read, describe: infer::Describe) -> Self {
        Self {
            media: Folder::default(),
            entries: BTreeMap::new(),
            reader: Reader::new(read).into(),
            describe,
        }
    }

    /// One that has no reader of 3D files in it. It takes [prepared](Folder::prepared) ones, and
    /// needs the codecs for any other, and for a folder with no `model.json`.
    pub fn light() -> Self {
        Self::reading(glb::read_or_ask, glb::ask_for_description)
    }

    /// Makes a model known, without its files.
    pub fn list(&mut self, name: Name) {
        self.remove(&name);
        self.entries.insert(name, Entry { folder: None, status: Status::Waiting });
    }

    /// Gives a model's files, or the reason that they could not be had.
    pub fn supply(&mut self, name: Name, folder: Result<Folder, ModelError>) {
        self.remove(&name);
        self.entries.insert(name, Entry { folder: Some(folder), status: Status::Waiting });
    }

    /// Any model that may depend on it will be loaded again.
    pub fn remove(&mut self, name: &Name) {
        self.entries.remove(name);
        for entry in self.entries.values_mut() {
            match &entry.status {
                Status::Ready(model) if model.bases.contains(name) => {
                    entry.status = Status::Waiting;
                }
                Status::Broken(_) => entry.status = Status::Waiting,
                _ => {}
            }
        }
    }

    /// If there were others before, every model will be loaded again.
    pub fn supply_codecs(&mut self, codecs: Option<Codecs>) {
        let reader = self.reader.get_mut();
        if std::mem::replace(reader, Reader::new(reader.read)).codecs.is_some() {
            for entry in self.entries.values_mut() {
                entry.status = Status::Waiting;
            }
        }
        self.reader.get_mut().codecs = codecs;
    }

    pub fn codecs(&self) -> Option<Codecs> {
        self.reader.borrow().codecs.clone()
    }

    /// Loads a model if it can. Otherwise says what to supply before asking again.
    pub fn load(&mut self, name: &Name) -> Option<Need> {
        let (name, entry) = self
            .entries
            .get_key_value(name)
            .filter(|(_, entry)| matches!(entry.status, Status::Waiting))?;
        let status = match self.supplied(name, entry).and_then(|folder| self.build(name, folder)) {
            Ok(model) => Status::Ready(Arc::new(model)),
            Err(Stop::Broken(error)) => Status::Broken(error),
            Err(Stop::Needs(need)) => return Some(need),
        };
        self.entries.get_mut(&name.clone())?.status = status;
        None
    }

    fn supplied<'a>(&self, name: &Name, entry: &'a Entry) -> Result<&'a Folder, Stop> {
        Ok(entry
            .folder
            .as_ref()
            .ok_or(Stop::Needs(Need::Folder(name.clone())))?
            .as_ref()
            .map_err(Clone::clone)?)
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

    /// The model that `folder` would make, without adding it.
    pub fn build(&self, name: &Name, folder: &Folder) -> Result<Model, Stop> {
        self.build_by(self.describe, name, folder)
    }

    /// As [`Self::build`], for files that have just arrived. If they have no `model.json`, more is
    /// guessed, so it is [the model's folder](Model::folder) that must be kept.
    pub fn import(&self, name: &Name, folder: &Folder) -> Result<Model, Stop> {
        self.build_by(infer::describe_best, name, folder)
    }

    fn build_by(
        &self,
        guess: infer::Describe,
        name: &Name,
        folder: &Folder,
    ) -> Result<Model, Stop> {
        let mut layers: Vec<Layer<'_>> = Vec::new();
        let mut notes = Vec::new();
        let mut next = Some((name, folder));
        while let Some((name, folder)) = next.take() {
            folder.check_size()?;
            let description = match folder.text(Folder::DESCRIPTION) {
                Some(text) => Description::parse(&text?)?,
                None => {
                    let guess = if layers.is_empty() { guess } else { self.describe };
                    guess(name, folder, &mut self.reader.borrow_mut(), &mut notes)?
                }
            };
            if let Some(base) =
                description.extends.as_deref().map(|base| Name::typeable(base, "model"))
            {
                if !description.parts.is_empty() {
                    return Err(description.fault(ModelFault::ExtendsWithParts).into());
                }
                if base == *name || layers.iter().any(|layer| layer.name == base) {
                    return Err(description.fault(ModelFault::ExtendsItself).into());
                }
                let unknown = || description.fault(ModelFault::UnknownBase { base: base.clone() });
                let (base, entry) = self.entries.get_key_value(&base).ok_or_else(unknown)?;
                next = Some((base, self.supplied(base, entry)?));
            }
            layers.push(Layer { name: name.clone(), folder, description });
        }
        let moves = layers
            .iter()
            .filter_map(|layer| layer.folder.text(Folder::MOVES))
            .collect::<Result<_, _>>()?;
        let bases = layers[1..].iter().map(|layer| layer.name.clone()).collect();
        let (description, files) = lineage::merge(&layers);
        let mut model = Model { bases, moves, ..self.assemble(name, description, files)? };
        model.report.warnings.splice(..0, notes);
        let unused = folder.shape_files().filter(|file| model.files.bytes(file).is_none());
        model.report.ignored.extend(unused.map(|file| ModelFault::UnusedFile.in_file(file)));
        Ok(model)
    }

    pub(crate) fn assemble(
        &self,
        name: &Name,
        description: Description,
        files: Folder,
    ) -> Result<Model, Stop> {
        assemble(name, description, files, &mut self.reader.borrow_mut())
    }
}
