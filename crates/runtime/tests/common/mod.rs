#![allow(dead_code, reason = "each test file uses only some of this")]

pub mod programs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use runaway_model::{Folder, Library, Name};
use runaway_program::{Program, Statement, text};
use runaway_runtime::{Code, Run, Settings, compile, trace};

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

thread_local!(static LIBRARY: Library = library());

fn parse(source: &str) -> Program {
    let parsed = text::parse(source);
    assert_eq!(parsed.errors, [], "{source}");
    parsed.program
}

pub fn start(source: &str, settings: Settings) -> Run {
    Run::new(LIBRARY.with(|library| compile(&parse(source), library)).unwrap(), settings)
}

/// With every function closed, or with none.
pub fn traced(source: &str, is_closed: bool) -> Arc<Code> {
    let program = parse(source);
    let closed = program.blocks.iter().filter(|block| is_closed && matches!(block.statement(), Statement::Def { .. }));
    LIBRARY.with(|library| trace(&program, library, &closed.map(|block| block.id).collect())).unwrap()
}
