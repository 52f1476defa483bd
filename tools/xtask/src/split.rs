//! Takes the live class's code out of the editor's first download.
//!
//! Binaryen's `wasm-split` moves the functions that it is given to a module of their own, and
//! `web/js/late-code.js` fetches that. This works out which to give it: all that can be reached
//! only from the class's own functions. The rest of the editor calls those through a trait, and so
//! through the table.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result};
use wasmparser::{
    ElementItems, ExternalKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};

use crate::shell::Run as _;
use crate::tools::Tools;

/// A function is the class's if its name, or that of a type that it is generic over, has one of these.
const CLASS_NAMES: [&str; 3] = ["runaway_class_", "runaway_ui::class", "runaway_web::class"];
/// A smaller function in the table saves less than its placeholder costs, and may well have been
/// merged with its like from elsewhere.
const LEAST_BYTES: usize = 120;

#[derive(Default)]
struct Function {
    bytes: usize,
    calls: Vec<u32>,
    is_exported: bool,
    is_in_table: bool,
    is_class: bool,
}

#[derive(Default)]
struct Module {
    imports: u32,
    functions: BTreeMap<u32, Function>,
    without_names: Vec<u8>,
}

impl Module {
    fn read(wasm: &[u8]) -> Result<Self> {
        let mut module = Self { without_names: wasm.to_vec(), ..Self::default() };
        let (mut defined, mut last_end) = (0, 0);
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            let end = payload.as_section().map(|(_, range)| range.end);
            match payload {
                Payload::CodeSectionEntry(body) => {
                    let function = module.function(module.imports + defined);
                    function.bytes = body.range().len();
                    for operator in body.get_operators_reader()? {
                        if let Operator::Call { function_index } = operator? {
                            function.calls.push(function_index);
                        }
                    }
                    defined += 1;
                }
                Payload::CustomSection(section) if section.name() == "name" => {
                    module.read_names(section.as_known())?;
                    module.without_names.drain(last_end..section.range().end);
                }
                other => module.read_section(other)?,
            }
            last_end = end.unwrap_or(last_end);
        }
        Ok(module)
    }

    fn function(&mut self, index: u32) -> &mut Function {
        self.functions.entry(index).or_default()
    }

    fn read_section(&mut self, payload: Payload<'_>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports {
                    self.imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.function(export.index).is_exported = true;
                    }
                }
            }
            Payload::StartSection { func, .. } => self.function(func).is_exported = true,
            Payload::ElementSection(elements) => {
                for element in elements {
                    let ElementItems::Functions(indices) = element?.items else { continue };
                    for index in indices {
                        self.function(index?).is_in_table = true;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_names(&mut self, section: KnownCustom<'_>) -> Result<()> {
        let KnownCustom::Name(subsections) = section else { return Ok(()) };
        for subsection in subsections {
            let Name::Function(names) = subsection? else { continue };
            for naming in names {
                let naming = naming?;
                self.function(naming.index).is_class = is_class(naming.name);
            }
        }
        Ok(())
    }

    /// Each is counted from the first that is no import, which is how Binaryen names them.
    fn late_functions(&self) -> Vec<u32> {
        let is_root = |own: &Function| {
            own.is_exported || own.is_in_table && (!own.is_class || own.bytes < LEAST_BYTES)
        };
        let mut late: BTreeMap<_, _> = self.functions.range(self.imports..).collect();
        let mut needed: Vec<_> =
            late.iter().filter(|(_, it)| is_root(it)).map(|(at, _)| *at).collect();
        while let Some(index) = needed.pop() {
            needed.extend(late.remove(index).into_iter().flat_map(|function| &function.calls));
        }
        late.into_keys().map(|index| index - self.imports).collect()
    }
}

/// A name may have a hash in brackets after each crate's.
fn is_class(name: &str) -> bool {
    let plain: String = name.split(['[', ']']).step_by(2).collect();
    CLASS_NAMES.iter().any(|own| plain.contains(own) || name.contains(own))
}

/// The editor's wasm has its functions' names until this is done. Returns whether it was split,
/// which it is not unless all of Binaryen is installed.
pub fn split(tools: &Tools, site: &Path) -> Result<bool> {
    let editor = site.join("runaway-web_bg.wasm");
    let module = Module::read(&fs::read(&editor)?).context("reading the editor's wasm")?;
    fs::write(&editor, &module.without_names)?;
    let Ok(mut command) = tools.command("wasm-split", &[]) else {
        eprintln!("wasm-split is not installed, so the first download has the class's code in it");
        return Ok(false);
    };
    let list = crate::target().join("late-functions.txt");
    let names: Vec<_> = module.late_functions().iter().map(u32::to_string).collect();
    fs::write(&list, names.join("\n"))?;
    command.arg(&editor).arg(format!("--split-funcs=@{}", list.display()));
    command.arg("-o1").arg(&editor).arg("-o2").arg(site.join("class.wasm")).run()?;
    Ok(true)
}
