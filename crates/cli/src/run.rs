//! `runaway run`.

use runaway_program::Name;
use runaway_runtime::{Input, Outcome, PartRef, Run, Settings, Stage, Time, compile};
use runaway_words::tr;
use serde_json::{Value as Json, json};

use crate::arguments::RunOptions;
use crate::models::Models;
use crate::source::Source;
use crate::{Failure, print_lines};

pub fn run(options: &RunOptions, models: &Models) -> Result<(), Failure> {
    let mut source = Source::open(&options.file, models);
    let code = (!source.has_errors()).then(|| compile(&source.document.program, &source.models.library).ok()).flatten();
    let mut run = code.map(|code| Run::new(code, Settings { seed: options.seed, ..Settings::default() }));
    let mut samples = match &mut run {
        Some(run) => play(run, options)?,
        None => vec![Stage::set_up(&source.declarations.characters).sample(Time::ZERO); options.at.len() + 1],
    };
    options.at.iter().zip(&mut samples).for_each(|(time, sample)| sample["time"] = time.seconds().into());

    let outcome = run.as_ref().and_then(Run::outcome);
    source.diagnostics.extend(run.iter().flat_map(|run| run.journal().warnings()).cloned());
    if let Some(Outcome::Failed(error)) = outcome {
        source.diagnostics.push(error.clone());
    }
    let output = run.iter().flat_map(|run| run.journal().output()).map(|line| &**line);
    if options.json {
        print_lines([json!({
            "finished": outcome == Some(&Outcome::Finished),
            "duration": run.as_ref().map_or(0.0, |run| run.now().seconds()),
            "output": output.collect::<Vec<_>>(),
            "errors": source.json(false),
            "warnings": source.json(true),
            "samples": samples,
        })]);
    } else {
        print_lines(output);
        print_lines(samples[..options.at.len()].iter().flat_map(sample_lines));
        source.report().for_each(|line| eprintln!("{line}"));
        if run.is_some() && outcome.is_none() {
            eprintln!("{}", tr!("cli-unfinished", seconds = options.until.seconds().to_string()));
        }
    }
    if source.has_errors() { Err(Failure::Fault) } else { Ok(()) }
}

/// Plays to the end, and gives a sample for each `--at` in the order given, then one for the end.
fn play(run: &mut Run, options: &RunOptions) -> Result<Vec<Json>, Failure> {
    for press in &options.press {
        run.input(press.time, Input::Press(press.key));
        run.input(press.time + press.length, Input::Release(press.key));
    }
    for click in &options.click {
        let unknown = || Failure::Usage(tr!("cli-unknown-part", part = click.part));
        run.input(click.time, Input::Click(find_part(run.stage(), &click.part).ok_or_else(unknown)?));
    }
    let mut moments: Vec<_> =
        options.at.iter().map(|&time| time.min(options.until)).chain([options.until]).zip(0..).collect();
    moments.sort_unstable();
    let mut samples = vec![Json::Null; moments.len()];
    for (time, place) in moments {
        run.play_to(time);
        samples[place] = run.sample();
    }
    Ok(samples)
}

fn find_part(stage: &Stage, dotted: &str) -> Option<PartRef> {
    let names: Vec<_> = dotted.split('.').map(Name::new).collect();
    let body = stage.bodies().iter().position(|body| body.name == names[0])?;
    Some(PartRef::new(body, stage.bodies()[body].model.find(&names[1..])?))
}

/// A sample for people to read: a line for each part and each variable.
fn sample_lines(sample: &Json) -> Vec<String> {
    let entries = |key: &str| sample[key].as_object().into_iter().flatten();
    let three = |numbers: &Json| {
        (0..3).map(|at| format!("{:.3}", numbers[at].as_f64().unwrap_or(0.0))).collect::<Vec<_>>().join(" ")
    };
    let time = sample["time"].to_string();
    let parts = entries("parts").map(|(part, pose)| {
        tr!(
            "cli-sample",
            time = time,
            part = part,
            position = three(&pose["position"]),
            angles = three(&pose["angles"])
        )
    });
    parts.chain(entries("variables").map(|(name, value)| format!("{time} s  {name} = {value}"))).collect()
}
