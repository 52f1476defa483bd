use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::*;

/// Keys that are put together from a table's names. The crate with the table tests that each
/// exists.
const BUILT_UP: &[&str] = &[
    "block-",
    "build-tool-",
    "build-hint-",
    "help-",
    "param-",
    "choice-",
    "kind-",
    "verb-",
    "operator-",
    "category-",
    "title-",
    "find-",
    "wear-",
    "rail-",
    "rig-kit-",
    "rig-shape-",
    "rig-finish-",
    "palette-add-",
    "ready-",
    "fault-python-",
    "lesson-unit-",
];

fn sources(folder: &Path, text: &mut String) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            sources(&path, text);
        } else if path
            .extension()
            .is_some_and(|ending| ending == "rs" || ending == "js" || ending == "html")
        {
            text.push_str(&std::fs::read_to_string(path).unwrap());
        }
    }
}

fn all_source() -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let mut text = std::fs::read_to_string(root.join("index.html")).unwrap();
    sources(&root.join("crates"), &mut text);
    sources(&root.join("web"), &mut text);
    text
}

fn keys() -> Vec<&'static str> {
    let entries =
        ENGLISH.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()));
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
    let unused = |key: &&str| {
        !BUILT_UP.iter().any(|start| key.starts_with(start))
            && !source.contains(&format!("\"{key}\""))
    };
    assert_eq!(keys().into_iter().filter(unused).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_key_in_the_source_has_a_message() {
    let source = all_source();
    let keys = keys();
    let families: BTreeSet<_> =
        keys.iter().filter_map(|key| key.split_once('-')).map(|(family, _)| family).collect();
    let is_key = |text: &&str| {
        text.split_once('-')
            .is_some_and(|(family, rest)| families.contains(family) && !rest.is_empty())
            && !text.ends_with('-')
            && text.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-')
    };
    let missing: BTreeSet<_> =
        source.split('"').filter(is_key).filter(|key| !keys.contains(key)).collect();
    assert_eq!(missing, BTreeSet::new());
}

/// Each message's key, with the names of its gaps.
fn gaps(catalogue: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut all = BTreeMap::<_, BTreeSet<_>>::new();
    let mut key = "";
    for line in catalogue.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
        key = line
            .split(' ')
            .next()
            .filter(|first| first.starts_with(char::is_lowercase))
            .unwrap_or(key);
        let names = line
            .split('$')
            .skip(1)
            .filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_lowercase()).next());
        all.entry(key).or_default().extend(names);
    }
    all
}

/// The command line is only in English. Lessons and parts have keys only in other languages, and
/// their own crates look after those.
#[test]
fn every_language_has_every_message_with_the_same_gaps() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/words");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 3);
    for path in paths {
        let catalogue = std::fs::read_to_string(&path).unwrap();
        assert!(FluentResource::try_new(catalogue.clone()).is_ok(), "{path:?}");
        let [ours, theirs]: [BTreeSet<_>; 2] = [ENGLISH, &catalogue].map(|text| {
            gaps(text)
                .into_iter()
                .filter(|(key, _)| {
                    !["cli-", "course-", "part-name-"].iter().any(|it| key.starts_with(it))
                })
                .collect()
        });
        assert_eq!(
            ours.symmetric_difference(&theirs).collect::<Vec<_>>(),
            Vec::<&(_, _)>::new(),
            "{path:?}"
        );
    }
}

#[test]
fn another_language_has_its_own_numbers_and_falls_back_on_english() {
    install(
        "es",
        vec![ENGLISH.to_owned(), "decimal-separator = ,\nthousands-separator = .".to_owned()],
    );
    assert_eq!([decimal("-0.5"), thousands(12_000), tr!("play-play")], ["-0,5", "12.000", "Play"]);
}

#[test]
fn lists_and_large_counts_read_naturally() {
    assert_eq!(list(&["a".into(), "b".into(), "c".into()]), "a, b and c");
    assert_eq!(thousands(2_000_050), "2,000,050");
}
