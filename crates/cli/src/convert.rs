//! `runaway convert`.

use std::path::Path;

use runaway_program::{models_used, text};
use runaway_project::{Drafts, file};
use runaway_words::tr;

use crate::Failure;
use crate::models::Models;
use crate::source::Source;

/// A half-built program converts. One that does not parse does not, since part of it would be lost.
pub fn convert(input: &Path, output: &Path, models: &Models) -> Result<(), Failure> {
    let ending = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if ![file::ENDING, file::TEXT_ENDING].contains(&ending.as_str()) {
        return Err(Failure::Usage(tr!("cli-bad-output")));
    }
    let mut source = Source::open(input, models);
    if !source.is_whole {
        source.report().for_each(|line| eprintln!("{line}"));
        return Err(Failure::Fault);
    }
    let content = if ending == file::ENDING {
        pack_models(&mut source);
        file::write(&source.document)
    } else {
        let left = source.document.models.keys().map(|model| tr!("cli-model-left", model = model));
        let left = left.chain(source.document.media.files().map(|(file, _)| tr!("cli-file-left", file = file)));
        let left = left.chain((source.document.drafts != Drafts::default()).then(|| tr!("cli-draft-left")));
        left.for_each(|what| eprintln!("{}: {}: {what}", input.display(), tr!("cli-warning")));
        text::print(&source.document.program)
    };
    std::fs::write(output, content).map_err(|error| {
        eprintln!("{}", tr!("cli-unwritable", file = output.display().to_string(), reason = error.to_string()));
        Failure::Fault
    })
}

/// Puts the models that came from `--models` inside the project, so that it opens anywhere.
fn pack_models(source: &mut Source) {
    let (models, used) = (&source.models, models_used(&source.document.program));
    let bases = used.iter().filter_map(|name| models.library.get(name)).flat_map(|model| &model.bases);
    for name in used.iter().chain(bases).filter(|name| models.is_from_disk(name)) {
        source
            .document
            .models
            .entry(name.key().into())
            .or_insert_with(|| models.library.folder(name).cloned().unwrap_or_default());
    }
}
