//! A release's wasm as Trunk leaves it, with its functions' names, and putting those functions in
//! the order that gzip does best with.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result};
use wasm_encoder::{NameMap, NameSection, Section as _};
use wasmparser::{
    ElementItems, ExternalKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};

use crate::likeness;
use crate::shell::Run as _;
use crate::tools::Tools;

#[derive(Default)]
pub struct Function {
    /// With the types that it is generic over, and without the crates' hashes.
    pub name: String,
    pub body: Vec<u8>,
    pub calls: Vec<u32>,
    pub is_exported: bool,
    pub is_in_table: bool,
}

#[derive(Default)]
pub struct Module {
    /// By index. Imports have none.
    pub functions: BTreeMap<u32, Function>,
    imports: u32,
    without_names: Vec<u8>,
}

impl Module {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(&fs::read(path)?).context("reading the site's wasm")
    }

    /// Writes it with no names, and with like functions side by side. Those that are `late` are
    /// ordered among themselves, since they are to go in another file. Gives the functions' indices
    /// in their new order.
    pub fn write_in_order(
        self,
        tools: &Tools,
        path: &Path,
        late: &BTreeSet<u32>,
    ) -> Result<Vec<u32>> {
        let indices = self.functions.keys().copied();
        if !tools.has_wasm_opt() {
            // Trunk has used one of its own.
            fs::write(path, &self.without_names)?;
            return Ok(indices.collect());
        }
        let (second, first): (Vec<_>, Vec<_>) = indices.partition(|index| late.contains(index));
        let order = [self.by_likeness(&first), self.by_likeness(&second)].concat();
        let places: BTreeMap<_, _> = order.iter().copied().zip(0..).collect();
        let (mut names, mut section) = (NameMap::new(), NameSection::new());
        for (index, place) in places {
            names.append(index, &format!("{place:07}"));
        }
        section.functions(&names);
        let mut wasm = self.without_names;
        section.append_to(&mut wasm);
        fs::write(path, wasm)?;
        tools
            .command("wasm-opt", &["--reorder-functions-by-name", "-o"])?
            .args([path, path])
            .run()?;
        Ok(order)
    }

    fn by_likeness(&self, indices: &[u32]) -> Vec<u32> {
        let bodies: Vec<_> = indices.iter().map(|index| &self.functions[index].body[..]).collect();
        likeness::order(&bodies).into_iter().map(|place| indices[place]).collect()
    }

    fn read(wasm: &[u8]) -> Result<Self> {
        let mut module = Self { without_names: wasm.to_vec(), ..Self::default() };
        let (mut defined, mut last_end) = (0, 0);
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            let end = payload.as_section().map(|(_, range)| range.end);
            match payload {
                Payload::CodeSectionEntry(body) => {
                    let function = module.function(module.imports + defined);
                    function.body = body.as_bytes().to_vec();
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
        module.functions = module.functions.split_off(&module.imports);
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
                self.function(naming.index).name = without_hashes(naming.name);
            }
        }
        Ok(())
    }
}

/// A name has a hash in brackets after each crate's. The brackets of slices stay.
fn without_hashes(name: &str) -> String {
    let mut pieces = name.split('[');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |plain, piece| match piece.split_once(']') {
        Some((hash, rest)) if hash.len() > 8 && u64::from_str_radix(hash, 16).is_ok() => {
            plain + rest
        }
        _ => plain + "[" + piece,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_its_hashes() {
        let name = without_hashes("<a[5ee3f5a2a5058348]::B<[u8], fn() -> C>>::d::<E>");
        assert_eq!(name, "<a::B<[u8], fn() -> C>>::d::<E>");
    }
}
