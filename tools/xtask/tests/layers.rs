//! Holds the code to the layers that docs/developers/architecture.md describes.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use syn::visit::Visit;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().display().to_string()
}

/// Every package that is built into the crate in this folder, when it goes into the page.
fn dependencies(folder: &Path) -> BTreeSet<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--edges", "normal", "--prefix", "none"]).current_dir(folder);
    let output = cargo.args(["--target", "wasm32-unknown-unknown"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().filter_map(|line| Some(line.split_once(' ')?.0.to_owned())).collect()
}

#[test]
fn only_the_panels_and_the_renderer_know_of_egui_or_gl() {
    let drawing = ["egui", "epaint", "glow", "three-d", "web-sys"].map(String::from).into();
    for folder in entries(&root().join("crates/app")) {
        let draws = !dependencies(&folder).is_disjoint(&drawing);
        assert_eq!(draws, ["render", "ui"].contains(&stem(&folder).as_str()), "{folder:?}");
    }
}

#[test]
fn the_player_has_nothing_of_the_editor_in_it() {
    let editors = ["eframe", "egui", "epaint", "runaway-editor", "runaway-ui", "runaway-storage"];
    let also = ["runaway-lesson", "runaway-motion", "runaway-export"];
    let built_in = dependencies(&root().join("web/player"));
    assert!(built_in.contains("runaway-player") && built_in.contains("runaway-render"));
    for name in editors.into_iter().chain(also) {
        assert!(!built_in.contains(name), "{name}");
    }
}

/// The names that follow `crate::` in some code.
#[derive(Default)]
struct Mentions(BTreeSet<String>);

impl Mentions {
    fn add_first_names(&mut self, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(syn::UsePath { ident, .. })
            | syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.insert(ident.to_string());
            }
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.add_first_names(item);
                }
            }
            syn::UseTree::Glob(_) => panic!("`use crate::*` hides what a module depends on"),
        }
    }

    fn read(&mut self, path: &Path) {
        if path.is_dir() {
            for entry in entries(path) {
                self.read(&entry);
            }
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            self.visit_file(&parse(path));
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_use_path(&mut self, path: &syn::UsePath) {
        if path.ident == "crate" {
            self.add_first_names(&path.tree);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments[0].ident == "crate" && path.segments.len() > 1 {
            self.0.insert(path.segments[1].ident.to_string());
        }
        syn::visit::visit_path(self, path);
    }
}

fn parse(path: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The module of each name that the crate's root exports again.
fn homes(source: &Path) -> BTreeMap<String, String> {
    let mut homes = BTreeMap::new();
    for item in parse(&source.join("lib.rs")).items {
        if let syn::Item::Use(syn::ItemUse { tree: syn::UseTree::Path(module), .. }) = item {
            let mut names = Mentions::default();
            names.add_first_names(&module.tree);
            homes.extend(names.0.into_iter().map(|name| (name, module.ident.to_string())));
        }
    }
    homes
}

/// The top-level modules that are in a cycle or depend on one, each with those that it uses.
fn tangled_modules(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let homes = homes(source);
    let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
    for path in entries(source).iter().filter(|path| !path.ends_with("lib.rs")) {
        let mut mentions = Mentions::default();
        mentions.read(path);
        let used = mentions.0.iter().map(|name| homes.get(name).unwrap_or(name).clone());
        uses.entry(stem(path)).or_default().extend(used.filter(|used| *used != stem(path)));
    }
    loop {
        let left: BTreeSet<_> = uses.keys().cloned().collect();
        uses.retain(|_, used| {
            used.retain(|module| left.contains(module));
            !used.is_empty()
        });
        if uses.len() == left.len() {
            return uses;
        }
    }
}

#[test]
fn the_top_level_modules_of_the_apps_crates_form_no_cycle() {
    let mut folders = entries(&root().join("crates/app"));
    folders.extend(["web/editor", "web/platform", "web/player"].map(|path| root().join(path)));
    for folder in folders {
        assert_eq!(tangled_modules(&folder.join("src")), BTreeMap::new(), "{folder:?}");
    }
}
