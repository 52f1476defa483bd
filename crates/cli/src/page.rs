//! `runaway export` to a web page.

use std::path::Path;

use runaway_player::site::{LIST, Site};
use runaway_player::standalone::Page;
use runaway_words::tr;

use crate::arguments::ExportOptions;
use crate::models::Models;
use crate::site::BuiltSite;
use crate::source::Source;
use crate::{Failure, run, write_file};

/// With a seed, a key or a click, the page repeats that run. Otherwise it plays afresh each time.
pub fn export(options: &ExportOptions, models: &Models) -> Result<(), Failure> {
    let built = BuiltSite::open(options.site.as_deref())?;
    let lacks = |path: &str| Failure::Usage(tr!("cli-site-lacks", file = path));
    let read = |path: &str| built.read(Path::new(path)).ok_or_else(|| lacks(path));
    let site: Site = serde_json::from_slice(&read(LIST)?).map_err(|_| lacks(LIST))?;

    let source = Source::open(&options.run.file, models);
    let Some(mut played) = run::start(&source, &options.run)? else {
        return run::report(source, None, None, &options.run, Some(Vec::new()));
    };
    let take = run::take(played.stage(), &options.run)?;
    let take = Some(&take).filter(|take| options.run.seed.is_some() || !take.inputs.is_empty());
    let document = source.document.for_audience();
    let page = Page::new(&document.name, &document, take, &source.models.library, &site);
    let fetched = page.wanted().iter().map(|path| read(path)).collect::<Result<_, _>>()?;
    let html = page.write(fetched).map_err(|fault| Failure::Usage(fault.to_string()))?;
    write_file(&options.output, html.as_bytes())?;

    let samples = run::play(&mut played, &options.run);
    run::report(source, Some(&played), Some(samples), &options.run, Some(Vec::new()))
}
