use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{MOST_BYTES, ModelError, ModelFault};

/// The files of one model, by their paths inside its folder. Copying it copies no file.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    files: BTreeMap<String, Arc<[u8]>>,
}

impl PartialEq for Folder {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.files.values().zip(other.files.values());
        self.files.keys().eq(other.files.keys())
            && pairs.all(|(mine, theirs)| Arc::ptr_eq(mine, theirs) || mine == theirs)
    }
}

impl<B: Into<Arc<[u8]>>> FromIterator<(String, B)> for Folder {
    fn from_iter<T: IntoIterator<Item = (String, B)>>(files: T) -> Self {
        Self { files: files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect() }
    }
}

impl Folder {
    pub const DESCRIPTION: &str = "model.json";
    pub const MOVES: &str = "moves.rwy";
    /// The gallery's picture, which is no part of the model.
    pub const PICTURE: &str = "picture.png";
    pub const ENDINGS: [&str; 10] =
        ["json", "glb", "gltf", "wrl", "bin", "rwy", "png", "jpg", "jpeg", "webp"];

    /// Whether a model can have any use for a file of this name. An author's `.blend` files need
    /// not be read.
    pub fn may_use(path: &str) -> bool {
        Self::ENDINGS.iter().any(|ending| Self::ends_in(path, ending))
    }

    pub fn ends_in(path: &str, ending: &str) -> bool {
        path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
    }

    /// VRML counts, since it is read as the glTF that it converts to.
    pub fn is_gltf(path: &str) -> bool {
        ["glb", "gltf", "wrl"].iter().any(|ending| Self::ends_in(path, ending))
    }

    /// `arm.glb`, for `parts/arm.glb`.
    pub fn file_name(path: &str) -> &str {
        path.rsplit('/').next().unwrap_or(path)
    }

    /// `arm`, for `parts/arm.glb`.
    pub fn stem(path: &str) -> &str {
        let name = Self::file_name(path);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn insert(&mut self, path: &str, bytes: impl Into<Arc<[u8]>>) {
        self.files.insert(path.to_owned(), bytes.into());
    }

    /// Adds the files of `other`, in place of any with the same paths.
    pub fn merge(&mut self, other: &Self) {
        self.files.extend(other.files.clone());
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.files.retain(|path, _| keep(path));
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes))
    }

    pub fn gltf_files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| Self::is_gltf(path))
    }

    pub fn bytes(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path.strip_prefix("./").unwrap_or(path))
    }

    /// The file that a glTF file asks for by `path`. Files that were dropped one by one have lost
    /// their folders, and some exporters write whole paths of their own computers, so failing
    /// that the last step alone is enough.
    pub fn find(&self, path: &str) -> Option<(&str, &Arc<[u8]>)> {
        let name = Self::file_name(path).to_lowercase();
        let namesake = || {
            self.files()
                .filter(|(other, _)| Self::file_name(other).to_lowercase() == name)
                .min_by_key(|(other, _)| other.len())
        };
        self.files.get_key_value(path).map(|(path, bytes)| (path.as_str(), bytes)).or_else(namesake)
    }

    pub fn text(&self, path: &str) -> Option<Result<String, ModelError>> {
        let decoded = runaway_words::decode(self.bytes(path)?);
        Some(
            decoded.map_err(|fault| {
                ModelFault::Unreadable { reason: fault.to_string() }.in_file(path)
            }),
        )
    }

    pub(crate) fn check_size(&self) -> Result<(), ModelError> {
        let largest = self.files().max_by_key(|(_, bytes)| bytes.len());
        match largest
            .filter(|_| self.files.values().map(|bytes| bytes.len()).sum::<usize>() > MOST_BYTES)
        {
            Some((path, _)) => Err(ModelFault::too_large().in_file(path)),
            None => Ok(()),
        }
    }
}
