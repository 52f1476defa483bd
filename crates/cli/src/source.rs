//! A program read from a file and checked, with its faults placed by line and column.

use std::io::Read as _;
use std::path::Path;

use runaway_program::text::{self, Parsed};
use runaway_program::{BlockId, Declarations, Diagnostic, Fault, Span, check_text, limits, models_used};
use runaway_words::{NotText, decode, tr};
use serde_json::{Value as Json, json};

use crate::models::Models;

pub struct Source {
    path: String,
    lines: Vec<String>,
    pub parsed: Parsed,
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
}

impl Source {
    /// A file that cannot be read is an empty program with one error.
    pub fn open(path: &Path, models: &mut Models) -> Self {
        let read = read(path);
        let content = read.as_deref().unwrap_or_default();
        let parsed = text::parse(content);
        models_used(&parsed.program).iter().for_each(|name| models.load(name));
        let declarations = Declarations::of(&parsed.program, &models.library);
        let mut diagnostics = check_text(&parsed, &declarations, &models.library);
        diagnostics.extend(read.as_ref().err().map(|(line, reason)| {
            Diagnostic::error(BlockId(*line as u32), Span::default(), Fault::Unreadable { reason: reason.clone() })
        }));
        let lines = text::lines(content).map(str::to_owned).collect();
        Self { path: path.display().to_string(), lines, parsed, declarations, diagnostics }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| !diagnostic.is_warning)
    }

    /// Both count from 1.
    fn line_and_column(&self, diagnostic: &Diagnostic) -> (usize, usize) {
        let line = diagnostic.block.0 as usize;
        let text = self.lines.get(line.saturating_sub(1)).map_or("", String::as_str);
        (line, diagnostic.letters(text).start + 1)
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

/// The text of a file, or the line and the words of why not.
fn read(path: &Path) -> Result<String, (usize, String)> {
    let mut bytes = Vec::new();
    let most = limits::FILE_BYTES as u64;
    let opened = std::fs::File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
    opened
        .map_err(|error| (1, tr!("cli-unreadable", file = path.display().to_string(), reason = error.to_string())))?;
    if bytes.len() > limits::FILE_BYTES {
        return Err((1, tr!("file-too-large", megabytes = limits::FILE_BYTES / 1_000_000)));
    }
    decode(&bytes).map_err(|fault @ NotText::Encoding { line }| (line, fault.to_string()))
}
