//! The names that a program uses, and whether a new one can be had.

use std::collections::BTreeSet;

use runaway_program::text::is_reserved;
use runaway_program::{Block, Expr, Name, Program, Statement, table, walk};

use super::Source;
use crate::Refusal;

/// Every name that the program declares or uses for a value, and every function that it declares.
pub fn words_used(program: &Program) -> BTreeSet<Name> {
    words_in(&program.blocks)
}

pub(super) fn words_in(blocks: &[Block]) -> BTreeSet<Name> {
    walk(blocks).flat_map(words_on_line).collect()
}

pub(super) fn words_on_line(block: &Block) -> BTreeSet<Name> {
    use Statement::*;
    let mut names = BTreeSet::new();
    match block.statement() {
        Add { name, .. }
        | Place(name)
        | Local { name, .. }
        | For { variable: name, .. }
        | On(_, Some(name)) => {
            names.insert(name.clone());
        }
        Global(shared) => names.extend(shared.iter().cloned()),
        Def { name, parameters } => {
            names.extend(parameters.iter().map(|parameter| &parameter.name).chain([name]).cloned());
        }
        Iterative
        | Simultaneous
        | Meanwhile
        | Forever
        | While(_)
        | Repeat(_)
        | If(_)
        | Elif(_)
        | Else
        | On(_, None)
        | Break
        | Continue
        | Return(_)
        | Set { .. }
        | Do(_)
        | Comment(_) => {}
    }
    for expr in block.statement().expressions() {
        expr.for_each(&mut |inner| {
            names.extend(inner.as_name().cloned());
        });
    }
    names
}

/// `wanted`, or else `wanted_2`, `wanted_3` and so on.
pub fn fresh_name(wanted: &str, used: &BTreeSet<Name>) -> Name {
    Name::new(wanted).unless_taken(|name| used.contains(name) || is_reserved(name))
}

/// A name as a student typed it, with spaces made into `_`.
pub fn new_name(typed: &str) -> Result<Name, Refusal> {
    let name = Name::new(&typed.split_whitespace().collect::<Vec<_>>().join("_"));
    if is_reserved(&name) {
        return Err(runaway_program::Fault::ReservedWord { word: name.to_string() }.into());
    }
    if name.can_be_typed() { Ok(name) } else { Err(Refusal::BadName) }
}

pub(super) fn is_built_in(function: &Name) -> bool {
    table::callables(false).any(|row| row.name == function.key())
}

/// Refuses a name that a new function would take from another, from a command, or from a
/// ready-made move that is in use.
pub fn check_function_name(source: Source<'_>, name: &Name) -> Result<(), Refusal> {
    let is_move = !source.declarations.methods(name, None).is_empty();
    if source.declarations.function(name).is_some()
        || is_move && is_called(source.program, name, true)
    {
        Err(Refusal::NameInUse { name: name.clone() })
    } else if is_built_in(name) {
        Err(Refusal::NameBuiltIn { name: name.clone() })
    } else {
        Ok(())
    }
}

pub(super) fn is_called(program: &Program, function: &Name, is_after_dot: bool) -> bool {
    let mut is_call = |expr: &Expr| {
        expr.as_call()
            .is_some_and(|call| call.subject.is_some() == is_after_dot && call.name == *function)
    };
    let lines = program.walk().filter(|block| !matches!(block.statement(), Statement::On(..)));
    lines.flat_map(|block| block.statement().expressions()).any(|expr| expr.any(&mut is_call))
}

/// Refuses a name that means something after a dot already.
pub fn check_own_value_name(source: Source<'_>, name: &Name) -> Result<(), Refusal> {
    let declarations = source.declarations;
    let models = declarations.characters.iter().filter_map(|character| character.model.as_ref());
    let is_part = models.flat_map(|model| &model.parts).any(|part| part.name == *name);
    if table::is_taken(name) || table::reading(name, true).is_some() {
        Err(Refusal::NameBuiltIn { name: name.clone() })
    } else if is_part || declarations.own_value(name).is_some() {
        Err(Refusal::NameInUse { name: name.clone() })
    } else {
        Ok(())
    }
}
