//! Runs each program in `tests/cases/` through the command line, and holds it to its own comments:
//!
//! ```text
//! #! ARGS                                more arguments for `runaway run`
//! #= duration T | unfinished
//! #= T|end PART position|angles A B C
//! #= scene FIELD NUMBER
//! #= variable NAME NUMBER
//! #= output TEXT                         all such lines, in order, are the whole output
//! #= error LINE WORD | warning LINE
//! ```
#![cfg(test)]

use std::path::Path;
use std::process::Command;

use serde_json::Value;

fn faults(case: &Path) -> Vec<String> {
    let source = std::fs::read_to_string(case).unwrap();
    let marked = |mark| source.lines().filter_map(move |line| line.strip_prefix(mark));
    let wants: Vec<Vec<&str>> = marked("#= ").map(|line| line.split(' ').collect()).collect();
    let times: Vec<_> =
        wants.iter().map(|want| want[0]).filter(|first| first.parse::<f64>().is_ok()).collect();
    let mut command = Command::new(env!("CARGO_BIN_EXE_runaway"));
    command.arg("run").arg(case).args(["--json", "--models"]).arg(case.with_file_name("models"));
    let done = command
        .args(marked("#! ").flat_map(str::split_whitespace))
        .args(times.iter().flat_map(|time| ["--at", time]))
        .output()
        .unwrap();
    let got: Value = serde_json::from_slice(&done.stdout).unwrap();

    let has = |kind| wants.iter().any(|want| want[0] == kind);
    let near = |got: &Value, want: &str, within: f64| {
        got.as_f64().is_some_and(|got| (got - want.parse::<f64>().unwrap()).abs() < within)
    };
    let on_line = |list: &str, line: &str| {
        got[list]
            .as_array()
            .unwrap()
            .iter()
            .filter(|fault| near(&fault["line"], line, 0.5))
            .collect::<Vec<_>>()
    };
    let sample = |when: &str| {
        &got["samples"][times.iter().position(|time| *time == when).unwrap_or(times.len())]
    };
    let holds = |want: &&Vec<&str>| match want[..] {
        ["duration", seconds] => near(&got["duration"], seconds, 1e-6),
        ["variable", name, number] => near(&sample("end")["variables"][name], number, 1e-6),
        ["error", line, word] => on_line("errors", line)
            .iter()
            .any(|error| error["message"].as_str().unwrap().to_lowercase().contains(word)),
        ["warning", line] => !on_line("warnings", line).is_empty(),
        ["output", ..] | ["unfinished"] => true,
        ["scene", field, word] if word.parse::<f64>().is_err() => {
            sample("end")["scene"][field] == word
        }
        ["scene", field, number] => near(&sample("end")["scene"][field], number, 2e-3),
        [when, part, field, a, b, c] => [a, b, c]
            .iter()
            .enumerate()
            .all(|(axis, want)| near(&sample(when)["parts"][part][field][axis], want, 2e-3)),
        _ => false,
    };
    let mut found: Vec<_> =
        wants.iter().filter(|want| !holds(want)).map(|want| want.join(" ")).collect();
    let output: Vec<_> = marked("#= output ").collect();
    if got["output"] != Value::from(output) {
        found.push(format!("output {}", got["output"]));
    }
    if done.status.code() != Some(has("error").into()) {
        found.push(format!("{} {}", done.status, got["errors"]));
    }
    if !has("error") && got["finished"] == has("unfinished") {
        found.push("finished".to_owned());
    }
    found
}

#[test]
fn every_case_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let cases: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    let broken: Vec<_> = cases
        .iter()
        .map(|case| (case.file_name(), faults(case)))
        .filter(|(_, faults)| !faults.is_empty())
        .collect();
    assert!(cases.len() > 40);
    assert_eq!(broken, []);
}
