//! `runaway check --lesson`.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use runaway_lesson::Lesson;
use runaway_program::{models_used, text};
use runaway_project::file::{ENDING, TEXT_ENDING};
use runaway_words::{decode, tr};

use crate::models::Models;
use crate::source::{Source, read_bytes};
use crate::{Failure, complain, print_lines};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../assets/lessons");

/// As when each student has a folder inside a class's. It also ends any loop of links.
const DEEPEST: usize = 4;

pub fn mark(lesson: &Path, handed_in: &[PathBuf], models: &Models) -> Result<(), Failure> {
    let (lesson, models) = open(lesson, models).map_err(|reason| {
        complain(format!("{}: {reason}", lesson.display()));
        Failure::Fault
    })?;
    let files: Vec<_> = handed_in.iter().flat_map(|path| answers(path, 0)).collect();
    if files.is_empty() {
        return Err(Failure::Usage(tr!("cli-nothing-to-mark")));
    }
    let mut passed = 0;
    for path in &files {
        let source = Source::open(path, &models);
        let file = path.display().to_string();
        let verdict = match source.diagnostics.iter().find(|fault| !fault.is_warning) {
            Some(fault) => Err(tr!("lesson-mistake", reason = fault.to_string())),
            None => lesson.mark(&source.document.program, &source.models.library),
        };
        passed += usize::from(verdict.is_ok());
        print_lines([verdict.map_or_else(
            |hint| tr!("cli-not-yet", file = file, hint = hint),
            |()| tr!("cli-passed", file = file),
        )])?;
    }
    print_lines([tr!("cli-marked", passed = passed, count = files.len())])?;
    if passed == files.len() { Ok(()) } else { Err(Failure::Fault) }
}

/// With its models loaded. A lesson that its own solution fails is refused.
fn open(lesson: &Path, models: &Models) -> Result<(Lesson, Models), String> {
    let start = lesson.to_string_lossy().parse::<u32>().ok().map(|number| format!("{number:02}-"));
    let built_in = start.and_then(|start| {
        BUILT_IN.files().find(|file| file.path().to_string_lossy().starts_with(&start))
    });
    let bytes = built_in
        .map_or_else(|| read_bytes(lesson), |file| Ok(file.contents().to_vec()))
        .map_err(|(_, reason)| reason)?;
    let lesson = Lesson::read(&decode(&bytes).map_err(|fault| fault.to_string())?)
        .map_err(|fault| fault.to_string())?;
    let mut models = models.clone();
    for name in &models_used(&lesson.starter()) {
        models.load(name);
    }
    lesson.flaw(&models.library).map_or(Ok((lesson, models)), Err)
}

/// A file that was named, or the programs and projects in a folder, in order.
fn answers(path: &Path, depth: usize) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        if depth == 0 || is_answer(path) {
            return vec![path.to_owned()];
        }
        complain(tr!("cli-not-marked", file = path.display().to_string()));
        return Vec::new();
    };
    let is_hidden =
        |entry: &std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let mut inside: Vec<_> = entries
        .flatten()
        .filter(|entry| depth < DEEPEST && !is_hidden(entry))
        .map(|entry| entry.path())
        .collect();
    inside.sort();
    inside.iter().flat_map(|inner| answers(inner, depth + 1)).collect()
}

/// Mail and browsers change the endings of files, so what is inside counts too.
fn is_answer(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if [ENDING, TEXT_ENDING].iter().any(|ending| name.ends_with(&format!(".{ending}"))) {
        return true;
    }
    // Reading a pipe would wait for ever.
    let bytes = path.is_file().then(|| read_bytes(path).ok()).flatten();
    let Some(content) = bytes.and_then(|bytes| decode(&bytes).ok()) else { return false };
    if content.trim_start().starts_with('{') {
        // Not parsed, so that a damaged project is marked as one.
        return ["\"format\"", "\"program\""].iter().all(|key| content.contains(key));
    }
    let blocks = text::parse(&content).program.blocks;
    blocks.iter().any(|block| block.statement().is_setting())
}
