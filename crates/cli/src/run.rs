//! `runaway run`.

use runaway_program::{Diagnostic, Fault, Span};
use runaway_runtime::{Input, Outcome, Run, Settings, Stage, Take, Time, compile, number_words};
use runaway_words::tr;
use serde_json::{Value as Json, json};

use crate::arguments::{Pointer, RunOptions};
use crate::models::Models;
use crate::source::Source;
use crate::{Failure, complain, print_lines};

const USUAL_SECONDS: f64 = 60.0;
/// A loop that never waits takes a million steps a tick, which for a minute would take far longer
/// than a minute. Unless `--until` asks for more, a run is given up after this many.
const MOST_STEPS: u64 = 100_000_000;
/// A pass may be long, as when it copies a list. So a run is also given up after this much work
/// with no rest, or this much in all.
const MOST_BUSY_WORK: u64 = 3_000_000_000;
const MOST_WORK: u64 = 50_000_000_000;

pub fn run(options: &RunOptions, models: &Models) -> Result<(), Failure> {
    let source = Source::open(&options.file, models);
    let mut run = start(&source, options)?;
    let samples = run.as_mut().map(|run| play(run, options));
    report(source, run.as_ref(), samples, options, None)
}

/// With its inputs to come. `None` if the program has errors.
pub fn start(source: &Source, options: &RunOptions) -> Result<Option<Run>, Failure> {
    let code = (!source.has_errors())
        .then(|| compile(&source.document.program, &source.models.library).ok())
        .flatten();
    let settings = Settings { seed: options.seed.unwrap_or(0), ..Settings::default() };
    let Some(mut run) = code.map(|code| Run::new(code, settings)) else { return Ok(None) };
    for (time, input) in take(run.stage(), options)?.inputs {
        run.input(time, input);
    }
    Ok(Some(run))
}

/// The seed and the inputs that were asked for.
pub fn take(stage: &Stage, options: &RunOptions) -> Result<Take, Failure> {
    let mut take = Take::new(options.seed.unwrap_or(0));
    for press in &options.press {
        take.inputs.push((press.time, Input::Press(press.key)));
        take.inputs.push((press.time + press.length, Input::Release(press.key)));
    }
    // Before the clicks, which take hold of things only while it is pressed.
    take.inputs.extend(pointer_path(&options.pointer));
    for click in &options.click {
        let unknown = || Failure::Usage(tr!("cli-unknown-part", part = click.part));
        take.inputs.push((click.time, Input::click_on(stage, &click.part).ok_or_else(unknown)?));
    }
    let buttons = options.button.iter();
    take.inputs
        .extend(buttons.map(|button| (button.time, Input::Button(button.text.as_str().into()))));
    take.inputs
        .extend(options.answer.iter().map(|text| (Time::ZERO, Input::Reply(text.as_str().into()))));
    take.inputs.sort_by_key(|&(time, _)| time);
    Ok(take)
}

/// A press lasts its time, through any later moves.
fn pointer_path(moves: &[Pointer]) -> Vec<(Time, Input)> {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|it| it.time);
    let mut path = Vec::new();
    let mut release = Time::ZERO;
    for (index, &Pointer { time, at, length }) in moves.iter().enumerate() {
        release = release.max(time + length);
        path.push((time, Input::Pointer { at, is_pressed: time < release }));
        if time < release && moves.get(index + 1).is_none_or(|next| release < next.time) {
            path.push((release, Input::Pointer { at, is_pressed: false }));
        }
    }
    path
}

/// Says how a run went. `left_out` is what an export of it could not carry.
pub fn report(
    mut source: Source,
    run: Option<&Run>,
    samples: Option<Vec<Json>>,
    options: &RunOptions,
    left_out: Option<Vec<String>>,
) -> Result<(), Failure> {
    let set_up = || Stage::set_up(&source.declarations).sample(Time::ZERO);
    let mut samples = samples.unwrap_or_else(|| vec![set_up(); options.at.len() + 1]);
    for (time, sample) in options.at.iter().zip(&mut samples) {
        sample["time"] = time.seconds().into();
    }

    let outcome = run.and_then(Run::outcome);
    source.diagnostics.extend(run.iter().flat_map(|run| run.journal().warnings()).cloned());
    if let Some(Outcome::Failed(error)) = outcome {
        source.diagnostics.push(error.clone());
    }
    if let Some(run) = run.filter(|run| outcome.is_none() && is_given_up(run, options))
        && let Some(block) = run.spinning().or_else(|| Some(run.activities().last()?.block))
    {
        source.diagnostics.push(Diagnostic::warning(block, Span::default(), Fault::TooBusy));
    }
    if let Some(question) = run.and_then(Run::question) {
        source.diagnostics.push(Diagnostic::warning(
            question.block,
            Span::default(),
            Fault::Unanswered,
        ));
    }
    let output = run.iter().flat_map(|run| run.journal().output()).map(|line| &**line);
    if options.json {
        let mut result = json!({
                    "finished": outcome == Some(&Outcome::Finished),
                    "duration": run.map_or(0.0, |run| run.now().seconds()),
                    "output": output.collect::<Vec<_>>(),
                    "errors": source.json(false),
                    "warnings": source.json(true),
                    "samples": samples,
        });
        if let Some(left_out) = left_out {
            result["left_out"] = left_out.into();
        }
        print_lines([result])?;
    } else {
        print_lines(output.flat_map(|printed| printed.split('\n')))?;
        print_lines(samples[..options.at.len()].iter().flat_map(sample_lines))?;
        for line in source.report() {
            complain(line);
        }
        for what in left_out.iter().flatten() {
            complain(format!("{}: {what}", tr!("cli-warning")));
        }
        if let Some(run) = run.filter(|_| outcome.is_none()) {
            complain(tr!("cli-unfinished", seconds = number_words(run.now().seconds())));
        }
    }
    if source.has_errors() { Err(Failure::Fault) } else { Ok(()) }
}

/// Plays to the end, and gives a sample for each `--at` in the order given, then one for the end.
pub fn play(run: &mut Run, options: &RunOptions) -> Vec<Json> {
    let until = options.until.unwrap_or(Time::from_seconds(USUAL_SECONDS));
    let mut moments: Vec<_> =
        options.at.iter().map(|&time| time.min(until)).chain([until]).zip(0..).collect();
    moments.sort_unstable();
    let mut samples = vec![Json::Null; moments.len()];
    for (time, place) in moments {
        while !is_given_up(run, options) && !run.advance(time, 1_000_000) {}
        samples[place] = run.sample();
    }
    samples
}

fn is_given_up(run: &Run, options: &RunOptions) -> bool {
    let is_too_much =
        run.steps() > MOST_STEPS || run.busy_work() > MOST_BUSY_WORK || run.work() > MOST_WORK;
    options.until.is_none() && is_too_much
}

/// A sample for people to read: a line for each part and each variable.
fn sample_lines(sample: &Json) -> Vec<String> {
    let entries = |key: &str| sample[key].as_object().into_iter().flatten();
    let three = |numbers: &Json| {
        (0..3)
            .map(|at| format!("{:.3}", numbers[at].as_f64().unwrap_or(0.0)))
            .collect::<Vec<_>>()
            .join(" ")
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
    parts
        .chain(entries("variables").map(|(name, value)| format!("{time} s  {name} = {value}")))
        .collect()
}
