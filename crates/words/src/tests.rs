use std::collections::BTreeSet;
use std::path::Path;

use super::*;

/// Keys that are put together from a table's names. The crate with the table tests that each exists.
const BUILT_UP: &[&str] = &["block-", "help-", "param-", "choice-", "kind-", "verb-", "operator-", "category-"];

fn sources(folder: &Path, text: &mut String) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            sources(&path, text);
        } else if path.extension().is_some_and(|ending| ending == "rs" || ending == "js" || ending == "html") {
            text.push_str(&std::fs::read_to_string(path).unwrap());
        }
    }
}

fn all_source() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut text = std::fs::read_to_string(root.join("index.html")).unwrap();
    sources(&root.join("crates"), &mut text);
    sources(&root.join("web"), &mut text);
    text
}

fn keys() -> Vec<&'static str> {
    let entries = ENGLISH.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()));
    entries.filter_map(|line| line.split(' ').next()).collect()
}

#[test]
fn the_catalogue_parses_and_has_each_key_once() {
    assert!(FluentResource::try_new(ENGLISH.to_owned()).is_ok());
    let mut seen = BTreeSet::new();
    let twice: Vec<_> = keys().into_iter().filter(|key| !seen.insert(*key)).collect();
    assert_eq!(twice, [""; 0]);
}

#[test]
fn every_message_is_used() {
    let source = all_source();
    let unused =
        |key: &&str| !BUILT_UP.iter().any(|start| key.starts_with(start)) && !source.contains(&format!("\"{key}\""));
    assert_eq!(keys().into_iter().filter(unused).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_key_in_the_source_has_a_message() {
    let source = all_source();
    let keys = keys();
    let families: BTreeSet<_> = keys.iter().filter_map(|key| key.split_once('-')).map(|(family, _)| family).collect();
    let is_key = |text: &&str| {
        text.split_once('-').is_some_and(|(family, rest)| families.contains(family) && !rest.is_empty())
            && !text.ends_with('-')
            && text.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-')
    };
    let missing: BTreeSet<_> = source.split('"').filter(is_key).filter(|key| !keys.contains(key)).collect();
    assert_eq!(missing, BTreeSet::new());
}

#[test]
fn lists_and_large_counts_read_naturally() {
    assert_eq!(list(&["a".into(), "b".into(), "c".into()]), "a, b and c");
    assert_eq!(thousands(2_000_050), "2,000,050");
}
