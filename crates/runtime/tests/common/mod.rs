use std::path::{Path, PathBuf};

use runaway_model::{Folder, Library, Name};
use runaway_program::text;
use runaway_runtime::{Run, Settings, compile};

pub fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")
}

fn library() -> Library {
    let mut library = Library::default();
    for model in ["humanoid", "spider"] {
        let mut folder = Folder::default();
        for file in assets().join("models").join(model).read_dir().unwrap().map(Result::unwrap) {
            folder.insert(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        library.supply(Name::new(model), Ok(folder));
        library.load(&Name::new(model));
    }
    library
}

pub fn start(source: &str, settings: Settings) -> Run {
    thread_local!(static LIBRARY: Library = library());
    let parsed = text::parse(source);
    assert_eq!(parsed.errors, [], "{source}");
    Run::new(LIBRARY.with(|library| compile(&parsed.program, library)).unwrap(), settings)
}
