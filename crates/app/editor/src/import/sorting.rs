//! Sorts files that were given together by what each is for.

use runaway_model::{Arrival, Folder, references};
use runaway_platform::File;
use runaway_program::table::Medium;
use runaway_project::file::{ENDING, TEXT_ENDING};

#[derive(Default)]
pub struct Sorted {
    /// With programs and lessons, and whatever might be one.
    pub projects: Vec<File>,
    /// The files of one model.
    pub pieces: Vec<File>,
    pub media: Vec<File>,
    pub captures: Vec<File>,
    /// The names of those that came with something else, and are of no use to it.
    pub strays: Vec<String>,
}

impl Sorted {
    /// `is_wanted` says whether a model that is here already asks for a picture of this name.
    pub fn new(files: Vec<File>, is_wanted: impl Fn(&str) -> bool) -> Self {
        // A folder is a model's, and whatever else lies in it is left alone.
        let is_packed = |path: &str| path.contains('/') || Folder::ends_in(path, "zip");
        let is_piece = |path: &str| is_packed(path) || Arrival::takes(path);
        let is_model = |path: &str| is_packed(path) || is_piece(path) && Medium::of(path).is_none();
        let has_model = files.iter().any(|(path, _)| is_model(path));
        let has_other_3d = files.iter().any(|(path, _)| Folder::is_other_3d(path));
        let has_packed = files.iter().any(|(path, _)| is_packed(path));
        let named: Vec<_> =
            files.iter().flat_map(|(path, bytes)| references(path, bytes)).collect();
        let is_named = |path: &str| {
            has_packed
                || has_model && path == Folder::PICTURE
                || named.iter().any(|wanted| Folder::are_namesakes(wanted, path))
                || is_wanted(path)
        };
        let is_project = |path: &str| {
            let endings = [ENDING, TEXT_ENDING, runaway_lesson::ENDING, "json"];
            endings.iter().any(|ending| Folder::ends_in(path, ending))
        };

        let mut sorted = Self::default();
        for file in files {
            let path = file.0.as_str();
            match Medium::of(path) {
                _ if is_model(path) || is_piece(path) && is_named(path) => sorted.pieces.push(file),
                // A download's preview must not become the sky.
                Some(Medium::Picture) if has_model || has_other_3d => sorted.strays.push(file.0),
                Some(_) => sorted.media.push(file),
                None if Folder::ends_in(path, "bvh") => sorted.captures.push(file),
                // Nor must its `readme.txt` be opened as a program.
                None if has_model && !is_project(path) => sorted.strays.push(file.0),
                None => sorted.projects.push(file),
            }
        }
        sorted
    }
}
