//! Holds this version to what the releases frozen in `tests/release/` gave.
#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use runaway_model::Folder;
use runaway_project::link;
use serde_json::{Map, Value, json};

/// The frozen numbers are rounded to six decimal places.
const TOLERANCE: f64 = 1e-6;
/// What results have gained since, by how its path ends. Anything else that is new is a change.
const GAINED: [&str; 1] = ["/scene/drawn"];

fn release() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/release/074a21f")
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Adds a line to `found` for each place under `path` at which the two differ.
fn compare(path: &str, then: &Value, now: &Value, found: &mut Vec<String>) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, value) in then {
                compare(
                    &format!("{path}/{key}"),
                    value,
                    now.get(key).unwrap_or(&Value::Null),
                    found,
                );
            }
            let added = now.keys().filter(|key| !then.contains_key(*key));
            let added = added.map(|key| format!("{path}/{key}"));
            let unknown = added.filter(|path| !GAINED.iter().any(|end| path.ends_with(end)));
            found.extend(unknown.map(|path| path + " is new"));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                compare(&format!("{path}/{index}"), then, now, found);
            }
        }
        _ => {
            let numbers = then.as_f64().zip(now.as_f64());
            let is_same =
                numbers.map_or(then == now, |(then, now)| (then - now).abs() <= TOLERANCE);
            if !is_same {
                found.push(format!("{path} was {then}, and is {now}"));
            }
        }
    }
}

#[test]
fn the_examples_give_the_results_that_they_gave() {
    let files = release().join("examples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = files.filter(|path| path.extension().unwrap() == "rwy").collect();
    assert_eq!(examples.len(), 14);
    for example in examples {
        let frozen = read_json(&example.with_extension("json"));
        let output = Command::new(env!("CARGO_BIN_EXE_runaway"))
            .args(["run", "--json"])
            .arg(&example)
            .args(frozen["options"].as_str().unwrap().split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{example:?}: {output:?}");
        let mut differences = Vec::new();
        let result = serde_json::from_slice(&output.stdout).unwrap();
        compare("", &frozen["result"], &result, &mut differences);
        differences.truncate(10);
        assert!(differences.is_empty(), "{example:?}: {differences:#?}");
    }
}

fn sizes(folder: &Folder) -> Value {
    folder.files().map(|(path, bytes)| (path, bytes.len())).collect()
}

#[test]
fn the_share_link_opens_whole() {
    let fragment = fs::read_to_string(release().join("link.txt")).unwrap();
    let document = link::open(fragment.trim()).unwrap().unwrap().document;
    let blocks = document.program.walk().enumerate();
    let folded = blocks.filter(|(_, block)| document.folded.contains(&block.id));
    let models = document.models.iter().map(|(name, folder)| (name.to_string(), sizes(folder)));
    let opened = json!({
        "name": document.name,
        "program": document.text(),
        "folded": folded.map(|(index, _)| index).collect::<Vec<_>>(),
        "models": models.collect::<Map<_, _>>(),
        "media": sizes(&document.media),
    });
    assert_eq!(opened, read_json(&release().join("expected.json"))["link"]);
}
