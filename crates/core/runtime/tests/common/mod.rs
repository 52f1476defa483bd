#![allow(dead_code, reason = "each test file uses only some of this")]

pub mod programs;
pub mod story;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use runaway_model::{Folder, Library, Model, Name, Status};
use runaway_program::{Declarations, Program, Statement, text};
use runaway_runtime::{Code, Run, Settings, Tracing, compile, trace};

pub fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets")
}

/// The name of every built-in model, in alphabetical order.
pub fn models() -> Vec<String> {
    let folders = assets()
        .join("models")
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir());
    let mut models: Vec<_> =
        folders.map(|folder| folder.file_name().into_string().unwrap()).collect();
    models.sort();
    models
}

fn library() -> Library {
    let mut library = Library::default();
    for model in models() {
        let mut folder = Folder::default();
        for file in assets().join("models").join(&model).read_dir().unwrap().map(Result::unwrap) {
            folder.insert(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        library.supply(Name::new(&model), Ok(folder));
    }
    // Only once all are supplied, since one may extend another.
    for model in models() {
        library.load(&Name::new(&model));
    }
    library
}

thread_local!(static LIBRARY: Library = library());

pub fn model(name: &str) -> Arc<Model> {
    LIBRARY.with(|library| match library.status(&Name::new(name)) {
        Some(Status::Ready(model)) => model.clone(),
        status => panic!("{name}: {status:?}"),
    })
}

pub fn parse(source: &str) -> Program {
    let parsed = text::parse(source);
    assert_eq!(parsed.errors, [], "{source}");
    parsed.program
}

pub fn start(source: &str, settings: Settings) -> Run {
    Run::new(LIBRARY.with(|library| compile(&parse(source), library)).unwrap(), settings)
}

pub fn errors(source: &str) -> Vec<String> {
    let found = LIBRARY.with(|library| compile(&parse(source), library)).err();
    found.into_iter().flatten().map(|error| error.fault.to_string()).collect()
}

/// With one more model, called `level`.
pub fn start_in_level(source: &str, level: Folder) -> Run {
    let mut library = library();
    library.supply(Name::new("level"), Ok(level));
    library.load(&Name::new("level"));
    Run::new(compile(&parse(source), &library).unwrap(), Settings::default())
}

/// With these recordings.
pub fn start_with_media(source: &str, media: Folder) -> Run {
    let mut library = LIBRARY.with(Library::clone);
    library.media = media;
    Run::new(compile(&parse(source), &library).unwrap(), Settings::default())
}

/// With every function closed, or with every function and move open.
pub fn traced(source: &str, is_closed: bool) -> Arc<Code> {
    let program = parse(source);
    let closed = program
        .blocks
        .iter()
        .filter(|block| is_closed && matches!(block.statement(), Statement::Def { .. }));
    LIBRARY.with(|library| {
        let declarations = Declarations::of(&program, library);
        let models = declarations.characters.iter().filter_map(|it| it.model.as_ref());
        let moves = models.filter_map(|model| declarations.moves_of(model)).filter(|_| !is_closed);
        let tracing = Tracing {
            closed: closed.map(|block| block.id).collect(),
            opened: moves.flat_map(|moves| &moves.program.blocks).map(|block| block.id).collect(),
        };
        trace(&program, library, &tracing).unwrap()
    })
}
