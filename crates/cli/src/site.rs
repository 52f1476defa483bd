//! A built site: the one inside this program, or a folder.

use std::path::{Path, PathBuf};

use include_dir::Dir;
use runaway_words::tr;

use crate::Failure;

#[cfg(has_editor)]
static EDITOR: Dir<'_> = include_dir::include_dir!("$RUNAWAY_EDITOR");
#[cfg(not(has_editor))]
static EDITOR: Dir<'_> = Dir::new("", &[]);

pub struct BuiltSite {
    folder: Option<PathBuf>,
}

impl BuiltSite {
    pub fn open(folder: Option<&Path>) -> Result<Self, Failure> {
        let site = Self { folder: folder.map(Path::to_owned) };
        if site.read(Path::new("index.html")).is_none() {
            let named = folder.map(|own| tr!("cli-not-a-site", folder = own.display().to_string()));
            return Err(Failure::Usage(named.unwrap_or_else(|| tr!("cli-no-editor"))));
        }
        Ok(site)
    }

    pub fn read(&self, path: &Path) -> Option<Vec<u8>> {
        match &self.folder {
            Some(folder) => std::fs::read(folder.join(path)).ok(),
            None => EDITOR.get_file(path).map(|file| file.contents().to_vec()),
        }
    }
}
