//! `runaway export`.

use runaway_export::{Export, ExportFault, Exported, Format, LONGEST_MINUTES, Options, Viewpoint};
use runaway_player::standalone;
use runaway_runtime::{Run, Time};
use runaway_words::tr;

use crate::arguments::{ExportOptions, Table};
use crate::models::Models;
use crate::source::Source;
use crate::{Failure, complain, ending, page, run, write_file};

/// A run that fails is written as far as it got, and is still a fault.
pub fn export(options: &ExportOptions, models: &Models) -> Result<(), Failure> {
    if ending(&options.output) == standalone::ENDING {
        return page::export(options, models);
    }
    let format = Format::ALL.into_iter().find(|format| format.ending() == ending(&options.output));
    let format = match (format.ok_or_else(|| Failure::Usage(tr!("cli-bad-export")))?, options.table)
    {
        (format, Table::Parts) => format,
        (Format::Csv, Table::Chart) => Format::Chart,
        (Format::Csv, Table::Variables) => Format::Variables,
        _ => return Err(Failure::Usage(tr!("cli-bad-table"))),
    };
    if options.run.until > Some(Time::from_seconds(60.0 * LONGEST_MINUTES as f64)) {
        return Err(Failure::Usage(tr!("export-too-long", minutes = LONGEST_MINUTES)));
    }
    let source = Source::open(&options.run.file, models);
    let Some(start) = run::start(&source, &options.run)? else {
        return run::report(source, None, None, &options.run, Some(Vec::new()));
    };
    let mut played = start.clone();
    let samples = run::play(&mut played, &options.run);
    let length = played.now();
    let view = Viewpoint::default();
    let exported = bake(
        start,
        Options { format, length, frames_a_second: options.fps, loops: options.loops, view },
    );
    let Exported { bytes, left_out } = exported.map_err(|fault| {
        complain(format!("{}: {fault}", tr!("cli-error")));
        Failure::Fault
    })?;
    write_file(&options.output, &bytes)?;
    let left_out = left_out.iter().map(ToString::to_string).collect();
    run::report(source, Some(&played), Some(samples), &options.run, Some(left_out))
}

fn bake(run: Run, options: Options) -> Result<Exported, ExportFault> {
    let mut export = Export::new(run, options);
    while !export.work(1_000_000)? {}
    export.finish(&runaway_codecs::linked())
}
