//! The `runaway` command: files, arguments and exit statuses. What programs mean is decided
//! elsewhere.

mod arguments;
mod check;
mod convert;
mod export;
mod marking;
mod model;
mod models;
mod motion;
mod run;
mod serve;
mod source;

use std::io::Write as _;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser as _;
use runaway_words::tr;

use crate::arguments::{Arguments, ModelTask, Task};

/// Why a command did not succeed.
enum Failure {
    /// A fault in a file or a program, which has been reported.
    Fault,
    /// The command was called wrongly.
    Usage(String),
}

fn main() -> ExitCode {
    let Arguments { task, models } = Arguments::parse();
    let done = models::Models::open(&models).and_then(|models| match task {
        Task::Run(options) => run::run(&options, &models),
        Task::Export(options) => export::export(&options, &models),
        Task::Check { files, lesson: None } => check::check(&files, &models),
        Task::Check { files, lesson: Some(lesson) } => marking::mark(&lesson, &files, &models),
        Task::Serve { port, site } => serve::serve(port, site.as_deref()),
        Task::Convert { input, output } => convert::convert(&input, &output, &models),
        Task::Model(ModelTask::Check { path, json }) => model::check(&path, json, models),
        Task::Model(ModelTask::List { site }) => model::list(&site),
    });
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Fault) => ExitCode::from(1),
        Err(Failure::Usage(message)) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}

fn write_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    std::fs::write(path, content).map_err(|error| {
        eprintln!(
            "{}",
            tr!("cli-unwritable", file = path.display().to_string(), reason = error.to_string())
        );
        Failure::Fault
    })
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Writes lines to standard output. A reader that has gone away, as `head` does, is not a fault.
fn print_lines(lines: impl IntoIterator<Item = impl std::fmt::Display>) {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    _ = lines.into_iter().try_for_each(|line| writeln!(out, "{line}"));
}
