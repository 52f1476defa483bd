//! `runaway check --lesson`.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};
use runaway_lesson::{Lesson, Report};
use runaway_project::file::is_work;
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
        let file = match &source.document.student {
            Some(student) => format!("{} ({student})", path.display()),
            None => path.display().to_string(),
        };
        if let Some(fault) = source.diagnostics.iter().find(|fault| !fault.is_warning) {
            let hint = tr!("lesson-mistake", reason = fault.to_string());
            print_lines([tr!("cli-not-yet", file = file, hint = hint)])?;
            continue;
        }
        let report = lesson.mark(&source.document.program, &source.models.library);
        passed += usize::from(report.is_passed);
        print_lines(describe(&file, &report, &lesson))?;
    }
    print_lines([tr!("cli-marked", passed = passed, count = files.len())])?;
    if passed == files.len() { Ok(()) } else { Err(Failure::Fault) }
}

/// The verdict, and for a rubric each of its lines.
fn describe(file: &str, report: &Report, lesson: &Lesson) -> Vec<String> {
    let mut lines = vec![match report.is_passed {
        true => tr!("cli-passed", file = file),
        false => tr!("cli-not-yet", file = file, hint = report.hint()),
    }];
    if lesson.pass.is_some() {
        lines.push(tr!("cli-points", points = report.points, most = lesson.points()));
        lines.extend(lesson.checks.iter().zip(&report.misses).map(|(check, miss)| {
            let points = if miss.is_none() { check.points() } else { 0 };
            format!("  {points}/{} {}", check.points(), check.label())
        }));
    }
    lines
}

/// By its number in the course, such as `2.4`, or by the one that starts its file's name.
fn built_in(name: &str) -> Option<&'static [u8]> {
    let start = name.parse::<u32>().ok().map(|number| format!("{number:02}-"));
    let is_named = |file: &&File<'_>| match &start {
        Some(start) => file.path().to_string_lossy().starts_with(start),
        None => (file.contents_utf8().and_then(|json| Lesson::read(json).ok()))
            .is_some_and(|lesson| lesson.number.as_deref() == Some(name)),
    };
    BUILT_IN.files().find(is_named).map(File::contents)
}

/// With its models loaded. A lesson that its own solution fails is refused.
fn open(lesson: &Path, models: &Models) -> Result<(Lesson, Models), String> {
    let bytes = built_in(&lesson.to_string_lossy())
        .map_or_else(|| read_bytes(lesson), |bytes| Ok(bytes.to_vec()))
        .map_err(|(_, reason)| reason)?;
    let lesson = Lesson::read_finished(&decode(&bytes).map_err(|fault| fault.to_string())?)
        .map_err(|fault| fault.to_string())?;
    let mut models = models.clone();
    for name in &lesson.models() {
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

fn is_answer(path: &Path) -> bool {
    // Reading a pipe would wait for ever.
    let bytes = path.is_file().then(|| read_bytes(path).ok()).flatten();
    let content = bytes.and_then(|bytes| decode(&bytes).ok()).unwrap_or_default();
    is_work(&path.to_string_lossy(), &content)
}
