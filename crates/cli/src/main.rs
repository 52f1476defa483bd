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
mod output;
mod page;
mod run;
mod serve;
mod site;
mod source;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser as _;

use crate::arguments::{Arguments, ModelTask, Task};
use crate::output::{complain, print_lines, printed, write_file};

/// Why a command did not succeed.
enum Failure {
    /// A fault in a file or a program, which has been reported.
    Fault,
    /// The command was called wrongly.
    Usage(String),
}

fn main() -> ExitCode {
    let done = match Arguments::try_parse() {
        Ok(arguments) => carry_out(arguments),
        Err(wrong) if wrong.use_stderr() => wrong.exit(),
        Err(help) => printed(help.print()),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Fault) => ExitCode::from(1),
        Err(Failure::Usage(message)) => {
            complain(message);
            ExitCode::from(2)
        }
    }
}

fn carry_out(Arguments { task, models }: Arguments) -> Result<(), Failure> {
    models::Models::open(&models).and_then(|models| match task {
        Task::Run(options) => run::run(&options, &models),
        Task::Export(options) => export::export(&options, &models),
        Task::Check { files, lesson: None } => check::check(&files, &models),
        Task::Check { files, lesson: Some(lesson) } => marking::mark(&lesson, &files, &models),
        Task::Serve(options) => serve::serve(&options),
        Task::Convert { input, output } => convert::convert(&input, &output, &models),
        Task::Model(ModelTask::Check { path, json }) => model::check(&path, json, models),
        Task::Model(ModelTask::Save { model, folder }) => model::save(&model, &folder, models),
        Task::Model(ModelTask::List { site }) => model::list(&site),
    })
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
