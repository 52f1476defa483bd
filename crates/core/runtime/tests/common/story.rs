//! A program, and the story that it must tell.

use runaway_runtime::{Input, Outcome, Run, Settings, Time};

/// After ten seconds at most. Each input comes with its time in seconds.
pub fn played(source: &str, inputs: impl IntoIterator<Item = (f64, Input)>) -> Run {
    let mut run = super::start(source, Settings::default());
    for (seconds, input) in inputs {
        run.input(Time::from_seconds(seconds), input);
    }
    run.play_to(Time::from_seconds(10.0));
    run
}

/// Its output, any warnings, and how it ended, joined by `|`.
pub fn story(source: &str, inputs: impl IntoIterator<Item = (f64, Input)>) -> String {
    let run = played(source, inputs);
    let end = match run.outcome() {
        None => "unfinished".to_owned(),
        Some(Outcome::Finished) => format!("end {:.3}", run.now().seconds()),
        Some(Outcome::Failed(error)) => format!("line {}: {error}", error.block.0),
    };
    let output = run.journal().output().iter().map(|line| line.to_string());
    let warnings = run.journal().warnings().iter().map(|it| format!("warning {}", it.block.0));
    output.chain(warnings).chain([end]).collect::<Vec<_>>().join("|")
}

#[track_caller]
pub fn check(source: &str, expected: &str) {
    assert_eq!(story(source, []), expected, "{source}");
}

#[track_caller]
pub fn check_fault(source: &str, line: u32, words: &str) {
    let story = story(source, []);
    assert!(
        story.contains(&format!("line {line}: ")) && story.contains(words),
        "{source}\n{story}"
    );
}
