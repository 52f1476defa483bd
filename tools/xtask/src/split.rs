//! Takes what few visits need out of the editor's first download: the live class, the tutor's tools,
//! marking, changing and importing models, the exporters, and the ordering of Arabic and Hebrew.
//!
//! Binaryen's `wasm-split` moves the functions that it is given to a module of their own, and
//! `web/js/late-code.js` fetches that. This works out which to give it: all that can be reached
//! only through the gates below, or from those features' own functions. The rest of the editor
//! calls those through a trait, and so through the table.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::shell::Run as _;
use crate::tools::Tools;
use crate::wasm::{Function, Module};

/// A function is late if its name, or that of a type that it is generic over, has one of these.
const LATE_NAMES: [&str; 6] = [
    "runaway_class_",
    "runaway_ui::class",
    "runaway_web::class",
    "runaway_tutoring",
    "runaway_ui::tutoring",
    "runaway_ui::scripts::bidi",
];
/// How the names start of functions that are called only once the late code has come.
const GATES: [&str; 12] = [
    // Whatever calls these has waited for it.
    "<runaway_lesson::marking::Marking>::new",
    "<runaway_lesson::marking::Marking>::work",
    "runaway_ui::tutoring::start",
    // The model maker asks for it as it opens.
    "<runaway_editor::rigging::Rigging>::apply",
    // The page fetches it along with the codecs, which these wait for.
    "<runaway_editor::import::models::Importer>::take_model",
    "<runaway_export::Export>::new",
    "<runaway_export::Export>::work",
    "<runaway_export::Export>::finish",
    "runaway_export::segments",
    // eframe has these to copy pictures with, which the editor never asks of it.
    "<image::codecs::png::",
    "<png::",
    "png::",
];
/// A smaller function in the table saves less than its placeholder costs, and may well have been
/// merged with its like from elsewhere.
const LEAST_BYTES: usize = 120;

fn late_functions(functions: &BTreeMap<u32, Function>) -> BTreeSet<u32> {
    let is_gate = |own: &Function| GATES.iter().any(|start| own.name.starts_with(start));
    let is_root = |own: &Function| {
        let is_late = || LATE_NAMES.iter().any(|name| own.name.contains(name));
        own.is_exported || own.is_in_table && (own.body.len() < LEAST_BYTES || !is_late())
    };
    let mut late: BTreeSet<_> = functions.keys().copied().collect();
    let mut needed: Vec<_> = late.iter().copied().filter(|it| is_root(&functions[it])).collect();
    while let Some(index) = needed.pop() {
        if functions.get(&index).is_some_and(|own| !is_gate(own)) && late.remove(&index) {
            needed.extend(&functions[&index].calls);
        }
    }
    late
}

/// Returns whether it was split, which it is not unless all of Binaryen is installed.
pub fn split(tools: &Tools, site: &Path) -> Result<bool> {
    let editor = site.join("runaway-web_bg.wasm");
    let module = Module::open(&editor)?;
    let late = late_functions(&module.functions);
    let order = module.write_in_order(tools, &editor, &late)?;
    let Ok(mut command) = tools.command("wasm-split", &[]) else {
        eprintln!("wasm-split is not installed, so the first download has all of the code in it");
        return Ok(false);
    };
    // Binaryen calls a function that has no name by its place among those that are not imports.
    let places = order.iter().enumerate().filter(|(_, index)| late.contains(index));
    let list = crate::target().join("late-functions.txt");
    fs::write(&list, places.map(|(place, _)| format!("{place}\n")).collect::<String>())?;
    command.arg(&editor).arg(format!("--split-funcs=@{}", list.display()));
    command.arg("-o1").arg(&editor).arg("-o2").arg(site.join("late.wasm")).run()?;
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_rest_of_the_editor_also_calls_stays() {
        let function = |name: &str, calls: &[u32]| Function {
            name: name.into(),
            body: vec![0; LEAST_BYTES],
            calls: calls.into(),
            ..Function::default()
        };
        let functions = [
            Function { is_exported: true, ..function("main", &[0, 2, 3]) },
            function("shared", &[]),
            function("runaway_export::segments", &[2, 4]),
            function("only_for_exports", &[]),
            Function { is_in_table: true, ..function("runaway_ui::class::wall", &[2, 6]) },
            function("only_for_classes", &[]),
        ];
        assert_eq!(late_functions(&(1..).zip(functions).collect()), [3, 4, 5, 6].into());
    }
}
