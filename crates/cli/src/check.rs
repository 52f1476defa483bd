//! `runaway check`.

use std::path::PathBuf;

use crate::models::Models;
use crate::source::Source;
use crate::{Failure, print_lines};

pub fn check(files: &[PathBuf], models: &Models) -> Result<(), Failure> {
    let mut result = Ok(());
    for file in files {
        let source = Source::open(file, models);
        print_lines(source.report())?;
        if source.has_errors() {
            result = Err(Failure::Fault);
        }
    }
    result
}
