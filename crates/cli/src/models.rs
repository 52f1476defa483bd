//! The built-in models, and those in the folders given with `--models`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};
use runaway_model::{Folder, Library, MOST_BYTES, ModelError, ModelFault, Name, Need};
use runaway_words::tr;

use crate::Failure;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../assets/models");

/// Folders inside a model's folder are followed this deep, which also ends any loop of links.
const DEEPEST: usize = 4;

#[derive(Clone)]
enum Home {
    BuiltIn(&'static Dir<'static>),
    Disk(PathBuf),
}

/// A model is read only when a program uses it, so a broken one harms no other.
#[derive(Clone)]
pub struct Models {
    pub library: Library,
    homes: BTreeMap<Name, Home>,
}

impl Models {
    pub fn open(directories: &[PathBuf]) -> Result<Self, Failure> {
        let name = |path: &Path| {
            Name::typeable(&path.file_name().unwrap_or_default().to_string_lossy(), "model")
        };
        let mut homes: BTreeMap<_, _> =
            BUILT_IN.dirs().map(|dir| (name(dir.path()), Home::BuiltIn(dir))).collect();
        for directory in directories {
            let unreadable = |error: io::Error| {
                Failure::Usage(tr!(
                    "cli-unreadable",
                    file = directory.display().to_string(),
                    reason = error.to_string()
                ))
            };
            for entry in fs::read_dir(directory).map_err(unreadable)? {
                let path = entry.map_err(unreadable)?.path();
                if path.is_dir() {
                    homes.insert(name(&path), Home::Disk(path));
                }
            }
        }
        let mut library = Library::default();
        library.supply_codecs(Some(runaway_codecs::linked()));
        for name in homes.keys() {
            library.list(name.clone());
        }
        Ok(Self { library, homes })
    }

    /// Whether a model came from `--models`, and so would be missing anywhere else.
    pub fn is_from_disk(&self, name: &Name) -> bool {
        matches!(self.homes.get(name), Some(Home::Disk(_)))
    }

    pub fn load(&mut self, name: &Name) {
        while let Some(Need::Folder(needed)) = self.library.load(name)
            && self.supply(&needed)
        {}
    }

    /// Gives the library a model's files. Returns whether there is such a model.
    pub fn supply(&mut self, name: &Name) -> bool {
        let read = match self.homes.get(name) {
            Some(Home::BuiltIn(dir)) => {
                let mut folder = Folder::default();
                add_built_in(dir, dir.path(), &mut folder);
                Ok(folder)
            }
            Some(Home::Disk(path)) => read_folder(path),
            None => return false,
        };
        self.library.supply(name.clone(), read);
        true
    }
}

pub fn read_folder(directory: &Path) -> Result<Folder, ModelError> {
    let mut folder = Folder::default();
    let mut room = MOST_BYTES as u64;
    add_from_disk(directory, "", &mut room, &mut folder).map(|()| folder)
}

/// Reads a file as `name` of a model, if there is `room` for it.
pub fn read_file(path: &Path, name: &str, room: &mut u64) -> Result<Vec<u8>, ModelError> {
    let length = fs::metadata(path).map_err(|error| unreadable(name, &error))?.len();
    *room = room.checked_sub(length).ok_or_else(|| ModelFault::too_large().in_file(name))?;
    fs::read(path).map_err(|error| unreadable(name, &error))
}

fn unreadable(file: &str, error: &io::Error) -> ModelError {
    ModelFault::Unreadable { reason: error.to_string() }.in_file(file)
}

fn add_built_in(dir: &'static Dir<'static>, root: &Path, folder: &mut Folder) {
    for file in dir.files() {
        let path = file.path().strip_prefix(root).unwrap_or(file.path());
        folder.insert(&path.to_string_lossy().replace('\\', "/"), file.contents());
    }
    for inner in dir.dirs() {
        add_built_in(inner, root, folder);
    }
}

fn add_from_disk(
    directory: &Path,
    prefix: &str,
    room: &mut u64,
    folder: &mut Folder,
) -> Result<(), ModelError> {
    for entry in fs::read_dir(directory).map_err(|error| unreadable(prefix, &error))? {
        let entry = entry.map_err(|error| unreadable(prefix, &error))?;
        let path = entry.path();
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        match fs::metadata(&path) {
            Ok(about) if about.is_dir() && prefix.matches('/').count() < DEEPEST => {
                add_from_disk(&path, &(name + "/"), room, folder)?;
            }
            Ok(about) if about.is_file() && Folder::may_use(&name) => {
                folder.insert(&name, read_file(&path, &name, room)?);
            }
            _ => {}
        }
    }
    Ok(())
}
