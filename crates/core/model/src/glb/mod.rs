//! Reads glTF files, and the other kinds of 3D file by way of them.
//!
//! The `gltf` crate parses the JSON. Every index and length in it is checked here, since its own
//! accessors trust them.

mod accessor;
pub mod animation;
mod container;
mod converted;
mod document;
mod instances;
mod material;
mod pictures;
mod prepared;
mod primitive;
mod scene;
mod schema;
mod shape_keys;
mod vrm;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use document::Document;
pub use prepared::{ask_for_description, read_or_ask, with_scenes};
use runaway_codecs::Codecs;
pub use scene::{Node, Scene};

use self::converted::Format;
use crate::{Folder, MOST_TRIANGLES, ModelFault, Need, Stop};

/// Why a file was not read.
pub enum Halt {
    Fault(ModelFault),
    Codecs,
}

impl From<ModelFault> for Halt {
    fn from(fault: ModelFault) -> Self {
        Self::Fault(fault)
    }
}

/// `arm` for `arm.001`.
pub fn without_blender_ending(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, ending))
            if ending.len() == 3 && ending.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            stem
        }
        _ => name,
    }
}

/// A bone's name without its armature's, which some exporters put before it.
pub fn without_armature(name: &str) -> &str {
    name.rsplit([':', '|']).next().unwrap_or(name)
}

/// The paths of the buffers, the materials and the pictures that the file at `file` names. None
/// leads out of the folder.
pub fn references(file: &str, bytes: &[u8]) -> Vec<String> {
    if Folder::ends_in(file, "obj") || Folder::ends_in(file, "mtl") {
        return converted::references(file, bytes);
    } else if !Folder::has_shapes(file) {
        return Vec::new();
    }
    let Ok(container::Split { json, .. }) = container::split(bytes) else { return Vec::new() };
    let uris = json
        .buffers
        .into_iter()
        .map(|buffer| buffer.uri)
        .chain(json.images.into_iter().map(|image| image.uri));
    uris.flatten()
        .filter(|uri| !uri.starts_with("data:"))
        .map(|uri| document::path_of(file, &uri))
        .collect()
}

impl Halt {
    fn in_file(self, file: &str) -> Stop {
        match self {
            Self::Fault(fault) => Stop::Broken(fault.in_file(file)),
            Self::Codecs => Stop::Needs(Need::Codecs),
        }
    }
}

fn read(folder: &Folder, file: &str, codecs: Option<&Codecs>) -> Result<Scene, Stop> {
    Document::open(folder, file, codecs)
        .and_then(|document| Scene::read(&document))
        .map_err(|halt| halt.in_file(file))
}

pub type Read = fn(&Folder, &str, Option<&Codecs>) -> Result<Scene, Stop>;

pub fn read_file(folder: &Folder, file: &str, codecs: Option<&Codecs>) -> Result<Scene, Stop> {
    match Format::of(file) {
        Some(format) => converted::read(format, folder, file, codecs),
        None => read(folder, file, codecs),
    }
}

/// Keeps the scenes of the last folder that it read, so that changing a rig does not decode them
/// again.
#[derive(Clone)]
pub struct Reader {
    pub read: Read,
    pub codecs: Option<Codecs>,
    /// That folder, without its description and its moves.
    folder: Folder,
    scenes: BTreeMap<String, Rc<Scene>>,
}

impl Reader {
    pub fn new(read: Read) -> Self {
        Self { read, codecs: None, folder: Folder::default(), scenes: BTreeMap::new() }
    }

    pub fn turn_to(&mut self, folder: &Folder) {
        let mut folder = folder.clone();
        folder.retain(|path| ![Folder::DESCRIPTION, Folder::MOVES].contains(&path));
        if folder != self.folder {
            self.folder = folder;
            self.scenes = BTreeMap::new();
        }
    }

    pub fn scene(&mut self, file: &str) -> Result<Rc<Scene>, Stop> {
        if let Some(scene) = self.scenes.get(file) {
            return Ok(scene.clone());
        }
        let scene = Rc::new((self.read)(&self.folder, file, self.codecs.as_ref())?);
        if self.scenes.values().chain([&scene]).map(|scene| scene.triangle_count()).sum::<usize>()
            > MOST_TRIANGLES
        {
            self.scenes.clear();
        }
        self.scenes.insert(file.to_owned(), scene.clone());
        Ok(scene)
    }
}
