use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use runaway_lesson::{Lesson, Report};
use runaway_model::{Library, Name};
use runaway_program::{Program, Statement, models_used, text};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

/// In the order of their names.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let entries = root().join(folder).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn read(path: &Path) -> Lesson {
    let lesson = Lesson::read(&std::fs::read_to_string(path).unwrap());
    lesson.unwrap_or_else(|fault| panic!("{path:?}: {fault}"))
}

/// The built-in ones, each loaded when it is first needed.
pub struct Models(pub Library);

impl Default for Models {
    fn default() -> Self {
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        let mut library = Library::default();
        for model in files("assets/models").iter().map(|path| name(path)) {
            let inside = files(&format!("assets/models/{model}"));
            let folder = inside.iter().map(|path| (name(path), std::fs::read(path).unwrap()));
            library.supply(Name::new(&model), Ok(folder.collect()));
        }
        Self(library)
    }
}

impl Models {
    pub fn load(&mut self, models: impl IntoIterator<Item = Name>) {
        for model in models {
            assert_eq!(self.0.load(&model), None);
        }
    }

    pub fn mark_program(&mut self, lesson: &Lesson, program: &Program) -> Report {
        self.load(lesson.models().into_iter().chain(models_used(program)));
        lesson.mark(program, &self.0)
    }

    /// An answer with no `add` lines is given the starter's.
    pub fn mark(&mut self, lesson: &Lesson, answer: &str) -> Report {
        let mut scene = lesson.starter();
        let has_own = answer.lines().any(|line| line.starts_with("add "));
        scene.blocks.retain(|block| !has_own && matches!(block.statement(), Statement::Add { .. }));
        let parsed = text::parse(&format!("{}\n{answer}", text::print(&scene)));
        assert_eq!(parsed.errors, [], "{answer}");
        self.mark_program(lesson, &parsed.program)
    }
}
