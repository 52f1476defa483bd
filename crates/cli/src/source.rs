//! A program read from a file and checked, with its faults placed by line and column.

use std::io::Read as _;
use std::path::Path;

use runaway_model::{Folder, ModelFault};
use runaway_program::{
    BlockId, Declarations, Diagnostic, Fault, Span, check_text, limits, models_used, text,
};
use runaway_project::file::{self, FileFault};
use runaway_project::{Counters, Document};
use runaway_words::{NotText, decode, tr};
use serde_json::{Value as Json, json};

use crate::models::Models;

pub struct Source {
    path: String,
    lines: Vec<String>,
    /// Each block's id is its line. It holds as much of a faulty text as could be read.
    pub document: Document,
    /// Whether the file was read, and all of it parsed.
    pub is_whole: bool,
    /// With the models that this program uses loaded.
    pub models: Models,
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
}

impl Source {
    /// A file that cannot be read is an empty program with one error.
    pub fn open(path: &Path, models: &Models) -> Self {
        let read = read(path);
        let mut models = models.clone();
        let unreadable = read.as_ref().err().map(|(line, reason)| {
            Diagnostic::error(
                BlockId(*line as u64),
                Span::default(),
                Fault::Unreadable { reason: reason.clone() },
            )
        });
        let (content, project) = read.unwrap_or_default();
        let parsed = text::parse(&content);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut document = project.unwrap_or(Document { name, ..Document::default() });
        document.stock(&mut models.library);
        for name in &models_used(&parsed.program) {
            models.load(name);
        }
        let declarations = Declarations::of(&parsed.program, &models.library);
        let mut diagnostics = check_text(&parsed, &declarations, &models.library);
        let is_whole = unreadable.is_none() && parsed.errors.is_empty();
        diagnostics.extend(unreadable);

        // Faults are reported by line, so line numbers take the place of any saved ids.
        let renumbered = document.program.walk().zip(parsed.program.walk());
        document.folded = renumbered
            .filter(|(old, _)| document.folded.contains(&old.id))
            .map(|(_, new)| new.id)
            .collect();
        document.counters = Counters::default();
        document.selected.clear();
        document.program = parsed.program;
        document.drafts.layout = parsed.layout;
        let lines = text::lines(&content).map(str::to_owned).collect();
        Self {
            path: path.display().to_string(),
            lines,
            document,
            is_whole,
            models,
            declarations,
            diagnostics,
        }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| !diagnostic.is_warning)
    }

    /// Both count from 1.
    fn line_and_column(&self, diagnostic: &Diagnostic) -> (usize, usize) {
        let line = diagnostic.block.0 as usize;
        let lines = self.lines.iter().skip(line.saturating_sub(1));
        let (down, letters) = diagnostic.place(lines.map(String::as_str));
        (line + down, letters.start + 1)
    }

    /// In the form that editors can jump to.
    pub fn report(&self) -> impl Iterator<Item = String> {
        self.diagnostics.iter().map(|diagnostic| {
            let (line, column) = self.line_and_column(diagnostic);
            let level = if diagnostic.is_warning { tr!("cli-warning") } else { tr!("cli-error") };
            format!("{}:{line}:{column}: {level}: {diagnostic}", self.path)
        })
    }

    pub fn json(&self, warnings: bool) -> Vec<Json> {
        let chosen = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_warning == warnings);
        let entry = |diagnostic: &Diagnostic| {
            let (line, column) = self.line_and_column(diagnostic);
            json!({ "line": line, "column": column, "message": diagnostic.to_string() })
        };
        chosen.map(entry).collect()
    }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, (usize, String)> {
    let most = limits::FILE_BYTES as u64;
    let mut bytes = Vec::new();
    let opened =
        std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    opened.map_err(|error| {
        (1, tr!("cli-unreadable", file = path.display().to_string(), reason = error.to_string()))
    })?;
    if bytes.len() > limits::FILE_BYTES {
        Err((1, file::too_large().to_string()))
    } else {
        Ok(bytes)
    }
}

/// A file's program as text, and the project if it is one. Otherwise the line and the words of why
/// not.
fn read(path: &Path) -> Result<(String, Option<Document>), (usize, String)> {
    let name = path.display().to_string();
    let bytes = read_bytes(path)?;
    let is_program = || decode(&bytes).is_ok_and(|content| text::parse(&content).errors.is_empty());
    if Folder::is_other_3d(&name) && !is_program() {
        return Err((1, ModelFault::OtherFormat.to_string()));
    }
    let content =
        decode(&bytes).map_err(|fault @ NotText::Encoding { line }| (line, fault.to_string()))?;
    if !file::is_project(&name, &content) {
        return Ok((content, None));
    }
    match file::read(&content) {
        Ok(project) => Ok((project.program_text(), Some(project))),
        Err(fault @ FileFault::Damaged { line, .. }) => Err((line, fault.to_string())),
        Err(fault) => Err((1, fault.to_string())),
    }
}
