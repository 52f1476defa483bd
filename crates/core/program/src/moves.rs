//! A model's ready-made moves: the functions of its `moves.rwy`.
//!
//! They are a program of their own, and can see nothing of the program that calls them.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use runaway_model::{Library, Model};

use crate::table::Takes;
use crate::{
    Author, Block, BlockId, Declarations, Diagnostic, Expr, Fault, Function, Name, Program,
    Statement, text, walk,
};

#[derive(Clone, Debug)]
pub struct Moves {
    pub model: Arc<Model>,
    /// One `def` block for each of the declarations' functions, in their order.
    pub program: Program,
    pub declarations: Declarations,
    /// The lines that could not be read, each with the function that it was in.
    unreadable: Vec<(Name, Diagnostic)>,
    /// For each function, the first error in its own lines.
    errors: OnceLock<Vec<Option<Diagnostic>>>,
}

impl Moves {
    /// Where the model and one that it extends have a function of one name, it has its own.
    pub(crate) fn new(model: &Arc<Model>, author: Author) -> Self {
        let mut program = Program::default();
        let mut unreadable = Vec::new();
        let mut names = HashSet::new();
        for source in &model.moves {
            let parsed = text::parse(source);
            let tops = &parsed.program.blocks;
            for error in parsed.errors {
                let above = tops[..tops.partition_point(|top| top.id <= error.block)].last();
                unreadable.extend(above.and_then(name_of).map(|name| (name.clone(), error)));
            }
            let is_new = |block: &Block| {
                block.is_live() && name_of(block).is_some_and(|name| names.insert(name.clone()))
            };
            program.blocks.extend(parsed.program.blocks.into_iter().filter(is_new));
        }
        let mut counter = 0;
        for block in &mut program.blocks {
            block.for_each_mut(&mut |block| {
                counter += 1;
                block.id = BlockId::new(author, counter);
            });
        }
        // Whichever model a move was written for, it is this one that does it. A partner of that
        // same kind must be like this one.
        let is_kin = |kind: &Name| *kind == model.name || model.bases.contains(kind);
        let declarations = Declarations::with_models(&program, &|kind, place| {
            place.is_some_and(|place| place == 0 || is_kin(kind)).then_some(model)
        });
        Self { model: model.clone(), program, declarations, unreadable, errors: OnceLock::new() }
    }

    /// The move of that name, with its place among the functions.
    pub fn find(&self, name: &Name) -> Option<(usize, &Function)> {
        self.declarations.function(name).filter(|(_, function)| {
            let first = function.inputs.first().map(|first| first.takes);
            matches!(first, Some(Takes::Character | Takes::Anything))
        })
    }

    /// The moves that are meant for students. One that another calls with no dot is a helper.
    pub fn listed(&self) -> impl Iterator<Item = &Function> {
        let helpers: HashSet<_> = calls(&self.program.blocks, false).collect();
        let functions = self.declarations.functions.iter();
        functions.filter(move |function| {
            self.find(&function.name).is_some() && !helpers.contains(&function.name)
        })
    }

    /// The places of a function and of all that it may call, itself first.
    pub fn needs(&self, function: usize) -> Vec<usize> {
        let mut found = vec![function];
        let mut seen = HashSet::from([function]);
        let mut next = 0;
        while let Some(&caller) = found.get(next) {
            let called = calls(&self.program.blocks[caller].body, true);
            let places = called.filter_map(|name| Some(self.declarations.function(&name)?.0));
            found.extend(places.filter(|&place| seen.insert(place)));
            next += 1;
        }
        found
    }

    /// Why a function cannot be run.
    pub fn fault(&self, function: usize) -> Option<Fault> {
        let errors = self.errors.get_or_init(|| self.find_errors());
        if errors.iter().all(Option::is_none) {
            return None;
        }
        let error = self.needs(function).into_iter().find_map(|place| errors[place].as_ref())?;
        Some(Fault::BrokenMove {
            name: self.declarations.functions[function].name.clone(),
            model: self.model.name.clone(),
            reason: error.to_string(),
        })
    }

    fn find_errors(&self) -> Vec<Option<Diagnostic>> {
        let functions = &self.program.blocks;
        let mut errors = vec![None; functions.len()];
        for (name, error) in &self.unreadable {
            if let Some((place, _)) = self.declarations.function(name) {
                errors[place].get_or_insert_with(|| error.clone());
            }
        }
        // A default is worked out by the caller, who cannot see these functions' variables.
        for (place, function) in functions.iter().enumerate() {
            let mut is_variable = |value: &Expr| {
                value.as_name().is_some_and(|name| self.declarations.variables.contains(name))
            };
            if function.statement().expressions().iter().any(|it| it.any(&mut is_variable)) {
                let fault = Fault::VariableInDefault;
                errors[place] = Some(Diagnostic::error(function.id, Default::default(), fault));
            }
        }
        // The other models that it names need not be loaded, or even be anywhere.
        let is_about_model =
            |fault: &Fault| matches!(fault, Fault::UnknownKind { .. } | Fault::UnknownModel { .. });
        for error in crate::errors(&self.program, &self.declarations, &Library::light()) {
            if !is_about_model(&error.fault) {
                let place = functions.partition_point(|function| function.id <= error.block) - 1;
                errors[place].get_or_insert(error);
            }
        }
        errors
    }
}

fn name_of(block: &Block) -> Option<&Name> {
    if let Statement::Def { name, .. } = block.statement() { Some(name) } else { None }
}

/// The names that are called in `blocks`: with no dot, and if asked with one too.
fn calls(blocks: &[Block], with_dots: bool) -> impl Iterator<Item = Name> {
    let mut names = Vec::new();
    for expr in walk(blocks).flat_map(|block| block.statement().expressions()) {
        expr.for_each(&mut |inner| {
            let call = inner.as_call().filter(|call| with_dots || call.subject.is_none());
            names.extend(call.map(|call| call.name.clone()));
        });
    }
    names.into_iter()
}
