//! Sorts out files that someone has dropped or named: a glTF file, segments, a folder, or a zip of
//! any of them.

use runaway_codecs::{Codecs, Failure, Reply, Request};
use runaway_words::{Form, normalize};

use crate::description::Description;
use crate::lineage::{is_named, split_reference};
use crate::{Folder, MOST_BYTES, Model, ModelError, ModelFault, Name, references};

#[derive(Clone, Debug)]
pub struct Arrival {
    /// From the folder's, the zip's or the file's own.
    pub name: Name,
    pub folder: Folder,
}

impl Arrival {
    /// Whether a file of this name, on its own, is meant as a model or a piece of one.
    pub fn takes(path: &str) -> bool {
        let is_program = Folder::ends_in(path, "rwy") && Folder::file_name(path) != Folder::MOVES;
        let is_other_json =
            Folder::ends_in(path, "json") && Folder::file_name(path) != Folder::DESCRIPTION;
        Folder::ends_in(path, "zip") || Folder::may_use(path) && !is_program && !is_other_json
    }

    pub fn sort(given: Vec<(String, Vec<u8>)>, codecs: &Codecs) -> Result<Self, ModelError> {
        let mut files = Vec::new();
        let mut room = MOST_BYTES;
        for (path, bytes) in given {
            let inside = if Folder::ends_in(&path, "zip") {
                unzip(&path, &bytes, room, codecs)?
            } else {
                vec![(path.clone(), bytes)]
            };
            let is_junk = |path: &str| {
                path.split('/').any(|step| step.starts_with('.') || step == "__MACOSX")
            };
            for file in
                inside.into_iter().filter(|(path, _)| Folder::may_use(path) && !is_junk(path))
            {
                room = room
                    .checked_sub(file.1.len())
                    .ok_or_else(|| ModelFault::too_large().in_file(&path))?;
                files.push(file);
            }
        }
        let shallowest = |is_wanted: &dyn Fn(&str) -> bool| {
            files
                .iter()
                .map(|(path, _)| path.as_str())
                .filter(|path| is_wanted(path))
                .min_by_key(|path| path.matches('/').count())
        };
        let described = shallowest(&|path| Folder::file_name(path) == Folder::DESCRIPTION);
        // The model's folder is where its description is, or else the innermost that holds
        // everything.
        let mut root = described.or(shallowest(&|_| true)).unwrap_or_default();
        while let Some((outer, _)) =
            root.rsplit_once('/').or((!root.is_empty()).then_some(("", "")))
        {
            root = outer;
            if described.is_some()
                || files.iter().all(|(path, _)| path.starts_with(&format!("{root}/")))
            {
                break;
            }
        }
        let names: Folder = files.iter().map(|(path, _)| (path.clone(), [])).collect();
        let lone = match names.main_files()[..] {
            [only] if described.is_none() || root.is_empty() => Some(only),
            _ => None,
        };
        // Files that were dropped without their folder have lost its name, but the moves are
        // written for it.
        let moves = files
            .iter()
            .find(|(path, _)| path == Folder::MOVES)
            .and_then(|(_, bytes)| str::from_utf8(bytes).ok());
        let kind = moves.and_then(|text| {
            text.lines().find_map(|line| {
                line.strip_prefix("def ")?.split_once(':')?.1.split([',', ')']).next()
            })
        });
        // Download sites call every model's file `scene`, and Tinkercad calls it `tinker`.
        let is_telling = |stem: &&str| !["scene", "tinker"].contains(stem) || root.is_empty();
        let stem = lone.map(Folder::stem).filter(is_telling);
        let name = kind
            .map(str::trim)
            .filter(|kind| !kind.is_empty())
            .or(stem)
            .unwrap_or(Folder::file_name(root));
        let name = Name::typeable(&normalize(&name.to_lowercase(), Form::Nfc), "model");
        let prefix = if root.is_empty() { String::new() } else { format!("{root}/") };
        Ok(Self {
            name,
            folder: files
                .into_iter()
                .filter_map(|(path, bytes)| Some((path.strip_prefix(&prefix)?.to_owned(), bytes)))
                .collect(),
        })
    }

    /// Whether it is a whole model, rather than only buffers and pictures for one.
    pub fn is_model(&self) -> bool {
        self.folder.shape_files().next().is_some()
            || self.folder.bytes(Folder::DESCRIPTION).is_some()
    }

    /// Whether one of its files is named by a glTF file of `folder`, or by its description.
    pub fn completes(&self, folder: &Folder) -> bool {
        let described =
            folder.text(Folder::DESCRIPTION).and_then(|text| Description::parse(&text.ok()?).ok());
        let named = described
            .iter()
            .flat_map(Description::walk)
            .flat_map(|part| part.mesh.iter().chain(&part.source));
        let named = named.map(|reference| split_reference(reference).0.to_owned());
        folder
            .files()
            .flat_map(|(path, bytes)| references(path, bytes))
            .chain(named)
            .any(|wanted| self.folder.find(&wanted).is_some())
    }

    /// Whether each of its glTF files is named after a segment or a part of `model`.
    pub fn fits(&self, model: &Model) -> bool {
        let replaces = |file: &str| {
            let is_its_mesh = |part: &Description| {
                part.mesh
                    .as_deref()
                    .is_some_and(|mesh| is_named(file, Folder::stem(split_reference(mesh).0)))
            };
            model
                .description
                .walk()
                .any(|part| is_its_mesh(part) || part.id > 0 && is_named(file, &part.name))
        };
        self.is_model()
            && self.folder.bytes(Folder::DESCRIPTION).is_none()
            && self.folder.main_files().into_iter().all(replaces)
    }

    /// Names its one glTF file so that it replaces the shape of `part`. `None` if that is the body,
    /// and has no file.
    pub fn for_part(mut self, model: &Model, part: usize) -> Option<Self> {
        let file = (*self.folder.main_files().first()?).to_owned();
        let own = model.described(part)?;
        let stem = if part == 0 {
            Folder::stem(split_reference(own.mesh.as_deref()?).0)
        } else {
            &own.name
        };
        let bytes = self.folder.bytes(&file)?.clone();
        let directory = file.strip_suffix(Folder::file_name(&file))?;
        self.folder.retain(|path| !Folder::has_shapes(path) && path != Folder::DESCRIPTION);
        self.folder.insert(
            &format!("{directory}{stem}.{}", file.rsplit_once('.')?.1.to_lowercase()),
            bytes,
        );
        Some(self)
    }

    /// A folder that extends `base` with these segments. `earlier` is one that was made this way
    /// before.
    pub fn over(&self, base: &Name, earlier: Option<&Folder>) -> Folder {
        let mut folder = earlier.cloned().unwrap_or_default();
        if earlier.is_none() {
            folder.insert(
                Folder::DESCRIPTION,
                Description { extends: Some(base.to_string()), ..Description::body() }
                    .write()
                    .into_bytes(),
            );
        }
        folder.retain(|path| {
            !Folder::has_shapes(path)
                || !self.folder.shape_files().any(|new| is_named(path, Folder::stem(new)))
        });
        folder.merge(&self.folder);
        folder
    }
}

/// Its files, in a folder named after it.
fn unzip(
    path: &str,
    bytes: &[u8],
    most_bytes: usize,
    codecs: &Codecs,
) -> Result<Vec<(String, Vec<u8>)>, ModelError> {
    let folder = &path[..path.len() - ".zip".len()];
    match codecs(&Request::Unzip { bytes, endings: Folder::ENDINGS.into(), most_bytes }) {
        Ok(Reply::Files(files)) => Ok(files
            .into_iter()
            .map(|file| (format!("{folder}/{}", file.path.trim_start_matches("./")), file.bytes))
            .collect()),
        Err(Failure::Damaged(reason)) => Err(ModelFault::NotZip { reason }.in_file(path)),
        _ => Err(ModelFault::too_large().in_file(path)),
    }
}
