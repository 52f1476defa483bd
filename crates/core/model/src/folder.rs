use std::collections::BTreeMap;
use std::sync::Arc;

use runaway_words::{Form, normalize};

use crate::{MOST_BYTES, ModelError, ModelFault};

/// Files that have shapes. Each is read as glTF, or as the glTF that it converts to.
const SHAPE_ENDINGS: [&str; 7] = ["glb", "gltf", "wrl", "vrm", "wrz", "obj", "stl"];
/// Beside a file of one of these kinds, the other kinds are taken for what it was made from.
const FIRST_ENDINGS: [&str; 3] = ["glb", "gltf", "wrl"];
/// 3D files that are not read. Their authors are told to export glTF.
const OTHER_3D_ENDINGS: &str = "3dm 3ds 3mf abc amf bbmodel blend blend1 c4d dae dwg dxf f3d fbx \
    fcstd iges igs lwo ma max mb md2 md3 off ply pmd pmx rbxm scad skp sldprt step stp usd usda \
    usdc usdz vox vroid x3d x3dv ztl";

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
        let mut folder = Self::default();
        folder.files.extend(files.into_iter().map(|(path, bytes)| (path, bytes.into())));
        folder
    }
}

impl Folder {
    pub const DESCRIPTION: &str = "model.json";
    pub const MOVES: &str = "moves.rwy";
    /// The gallery's picture, which is no part of the model.
    pub const PICTURE: &str = "picture.png";
    /// `web/js/files.js` must read all of these from a dropped folder.
    pub const ENDINGS: [&str; 15] = [
        "json", "glb", "gltf", "vrm", "wrl", "wrz", "obj", "mtl", "stl", "bin", "rwy", "png",
        "jpg", "jpeg", "webp",
    ];

    /// Whether a model can have any use for a file of this name. An author's `.blend` files need
    /// not be read.
    pub fn may_use(path: &str) -> bool {
        Self::ENDINGS.iter().any(|ending| Self::ends_in(path, ending))
    }

    pub fn ends_in(path: &str, ending: &str) -> bool {
        path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
    }

    pub fn has_shapes(path: &str) -> bool {
        SHAPE_ENDINGS.iter().any(|ending| Self::ends_in(path, ending))
    }

    pub(crate) fn is_first_choice(path: &str) -> bool {
        FIRST_ENDINGS.iter().any(|ending| Self::ends_in(path, ending))
    }

    /// Whether it is a 3D file of a kind that is not read.
    pub fn is_other_3d(path: &str) -> bool {
        OTHER_3D_ENDINGS.split_whitespace().any(|ending| Self::ends_in(path, ending))
    }

    /// Whether two paths end in the same name, in any letter case, however its accents are stored.
    pub fn are_namesakes(path: &str, other: &str) -> bool {
        let [one, other] = [path, other].map(|path| Self::file_name(path).to_lowercase());
        normalize(&one, Form::Nfc) == normalize(&other, Form::Nfc)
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

    pub fn shape_files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| Self::has_shapes(path))
    }

    /// The files that a model with no description is made of.
    pub(crate) fn main_files(&self) -> Vec<&str> {
        let has_first = self.shape_files().any(Self::is_first_choice);
        let mut files = Vec::from_iter(self.shape_files());
        files.retain(|path| !has_first || Self::is_first_choice(path));
        // Downloads often hold one model in several forms.
        files.dedup_by_key(|file| Self::stem(file));
        files
    }

    pub fn bytes(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.files.get(path.strip_prefix("./").unwrap_or(path))
    }

    /// `path` as this folder spells it. macOS keeps an accent apart from its letter, and people
    /// type the two as one.
    pub(crate) fn spelling<'a>(&'a self, path: &'a str) -> Option<&'a str> {
        let wanted = normalize(path.strip_prefix("./").unwrap_or(path), Form::Nfc);
        let mut paths = self.files.keys().map(String::as_str);
        self.bytes(path)
            .map(|_| path)
            .or_else(|| paths.find(|own| normalize(own, Form::Nfc) == wanted))
    }

    /// The file that a glTF file asks for by `path`. Files that were dropped one by one have lost
    /// their folders, and some exporters write whole paths of their own computers, so failing
    /// that the last step alone is enough.
    pub fn find(&self, path: &str) -> Option<(&str, &Arc<[u8]>)> {
        let namesake = || {
            self.files()
                .filter(|(other, _)| Self::are_namesakes(other, path))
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
