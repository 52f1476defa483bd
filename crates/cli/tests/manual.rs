//! Runs every program in the README and the docs, and follows every link between their files.
#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// Simulated time, since a game never ends by itself.
const RUN_SECONDS: &str = "30";
/// Enough for any quiz to reach its end. A number will do for every kind of typed question.
const ANSWERS: [&str; 8] = ["--answer=7"; 8];

/// A fenced block of code.
struct Fence {
    language: String,
    line: usize,
    code: String,
}

/// A Markdown file, divided into its fenced blocks and the lines outside them.
struct Page {
    path: PathBuf,
    prose: Vec<String>,
    fences: Vec<Fence>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let mut page = Self { path: path.to_owned(), prose: Vec::new(), fences: Vec::new() };
        let text = fs::read_to_string(path).unwrap();
        let mut lines = text.lines().enumerate();
        while let Some((index, line)) = lines.next() {
            let Some(language) = line.trim_start().strip_prefix("```") else {
                page.prose.push(line.to_owned());
                continue;
            };
            // A block inside a list is indented as a whole.
            let indent = line.len() - line.trim_start().len();
            let code: Vec<&str> = lines
                .by_ref()
                .map(|(_, inner)| inner.get(indent..).unwrap_or_default())
                .take_while(|inner| inner.trim() != "```")
                .collect();
            let language = language.to_owned();
            page.fences.push(Fence { language, line: index + 1, code: code.join("\n") });
        }
        page
    }

    fn name(&self) -> String {
        self.path.strip_prefix(ROOT).unwrap().display().to_string()
    }

    /// The address of each link and picture that points into the repository.
    fn links(&self) -> Vec<String> {
        let prose = self.prose.join("\n");
        let outside_code: String = prose.split('`').step_by(2).collect();
        outside_code
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split_once(')'))
            .map(|(address, _)| address.to_owned())
            .filter(|address| !address.contains(':'))
            .collect()
    }

    fn has_section(&self, wanted: &str) -> bool {
        let mut headings = self.prose.iter().filter(|line| line.starts_with('#'));
        headings.any(|heading| anchor(heading) == wanted)
    }
}

/// A heading's anchor, as GitHub and `tools/build-manual.js` make it.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "md")
}

fn pages() -> Vec<Page> {
    let mut paths = vec![Path::new(ROOT).join("README.md")];
    let mut folders = vec![Path::new(ROOT).join("docs")];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else if is_markdown(&path) {
                paths.push(path);
            }
        }
    }
    paths.sort();
    paths.iter().map(|path| Page::read(path)).collect()
}

/// What went wrong, if anything did.
fn run(program: &str) -> Option<String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("program.rwy"), program).unwrap();
    let done = Command::new(env!("CARGO_BIN_EXE_runaway"))
        .args(["run", "program.rwy", "--json", "--until", RUN_SECONDS])
        .args(ANSWERS)
        .current_dir(folder.path())
        .output()
        .unwrap();
    if done.status.success() {
        return None;
    }
    Some(match serde_json::from_slice::<Value>(&done.stdout) {
        Ok(result) => result["errors"].to_string(),
        Err(_) => String::from_utf8_lossy(&done.stderr).into_owned(),
    })
}

#[test]
fn every_program_runs_without_an_error() {
    let mut programs = 0;
    let mut faults = Vec::new();
    for page in pages() {
        for fence in page.fences.iter().filter(|fence| fence.language == "python") {
            programs += 1;
            if let Some(fault) = run(&fence.code) {
                faults.push(format!("{}:{}: {fault}", page.name(), fence.line));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(programs >= 20, "only {programs} programs were found");
}

#[test]
fn every_link_and_picture_leads_somewhere() {
    let mut faults = Vec::new();
    for page in pages() {
        for link in page.links() {
            let (file, section) = link.split_once('#').unwrap_or((link.as_str(), ""));
            let target =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !target.exists() {
                faults.push(format!("{}: {link}: there is no such file", page.name()));
            } else if !section.is_empty() && !Page::read(&target).has_section(section) {
                faults.push(format!("{}: {link}: there is no such heading", page.name()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
