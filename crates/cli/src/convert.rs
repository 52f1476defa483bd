//! `runaway convert`.

use std::path::Path;

use runaway_program::{models_used, text};
use runaway_project::{Document, Drafts, file};
use runaway_words::tr;

use crate::models::Models;
use crate::source::Source;
use crate::{Failure, complain, ending, motion, write_file};

pub fn convert(input: &Path, output: &Path, models: &Models) -> Result<(), Failure> {
    let is_project = match ending(output).as_str() {
        file::ENDING => true,
        file::TEXT_ENDING => false,
        _ => return Err(Failure::Usage(tr!("cli-bad-output"))),
    };
    let (document, left) = if ending(input) == "bvh" {
        motion::open(input, models).map_err(|(line, reason)| {
            complain(format!("{}:{line}: {}: {reason}", input.display(), tr!("cli-error")));
            Failure::Fault
        })?
    } else {
        open(input, is_project, models)?
    };
    for what in &left {
        complain(format!("{}: {}: {what}", input.display(), tr!("cli-warning")));
    }
    write_file(
        output,
        if is_project { file::write(&document) } else { text::print(&document.program) }.as_bytes(),
    )
}

/// With what will be left behind. A half-built program converts. One that does not parse does not,
/// since part of it would be lost.
fn open(
    input: &Path,
    for_project: bool,
    models: &Models,
) -> Result<(Document, Vec<String>), Failure> {
    let mut source = Source::open(input, models);
    if !source.is_whole {
        for line in source.report() {
            complain(line);
        }
        return Err(Failure::Fault);
    }
    if for_project {
        pack_models(&mut source);
        return Ok((source.document, Vec::new()));
    }
    let left = source.document.models.keys().map(|model| tr!("cli-model-left", model = model));
    let left = left
        .chain(source.document.media.files().map(|(file, _)| tr!("cli-file-left", file = file)));
    let left = left
        .chain((source.document.drafts != Drafts::default()).then(|| tr!("cli-draft-left")))
        .collect();
    Ok((source.document, left))
}

/// Puts the models that came from `--models` inside the project, so that it opens anywhere.
fn pack_models(source: &mut Source) {
    let models = &source.models;
    let used = models_used(&source.document.program);
    let bases =
        used.iter().filter_map(|name| models.library.get(name)).flat_map(|model| &model.bases);
    for name in used.iter().chain(bases).filter(|name| models.is_from_disk(name)) {
        source
            .document
            .models
            .entry(name.key().into())
            .or_insert_with(|| models.library.folder(name).cloned().unwrap_or_default());
    }
}
