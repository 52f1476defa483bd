//! Finds a program's mistakes before it runs.
//!
//! An error stops Play. A value of the wrong kind is only a warning here, since that line may never
//! be reached; if it is, the run stops there.

mod calls;
mod events;
mod outfits;
mod sharing;
mod statements;
mod unreached;
mod usage;
mod values;

use std::collections::{BTreeSet, HashSet};

use runaway_model::Library;

use self::usage::Usage;
use crate::table::Takes;
use crate::text::Parsed;
use crate::{
    Block, BlockId, Declarations, Diagnostic, Expr, Fault, Fix, Name, Program, Scope, Span,
    Statement,
};

/// Looking for the nearest name costs a pass over all names, so only so many faults get one.
const MOST_SUGGESTIONS: usize = 100;

/// Every fault that can be told without running, in the order of the blocks.
pub fn check(program: &Program, declarations: &Declarations, library: &Library) -> Vec<Diagnostic> {
    let mut checker = Checker::new(library, Usage::of(program, declarations));
    let mut known = sharing::mistakes(program, declarations);
    known.extend(unreached::mistakes(program).into_iter().map(|found| (found.block, found)));
    checker.program(program, declarations, &|block| known.get(&block).cloned());
    checker.found
}

/// Only the faults that stop Play. None of those depends on what the whole program does, so this is
/// less work, and less code in the player.
pub fn errors(
    program: &Program,
    declarations: &Declarations,
    library: &Library,
) -> Vec<Diagnostic> {
    let mut checker = Checker::new(library, Usage::default());
    checker.program(program, declarations, &|_| None);
    checker.found.retain(|diagnostic| !diagnostic.is_warning);
    checker.found
}

/// Whether a line has no fault of its own. It may be wrong to say no.
pub fn is_sound(block: &Block, scope: &Scope<'_>, library: &Library) -> bool {
    let mut checker = Checker::new(library, Usage::default());
    checker.statement(block.statement(), scope);
    checker.found.is_empty()
}

/// The faults that `value` would have in a slot which `takes` something.
pub fn check_value(
    value: &Expr,
    takes: Takes,
    scope: &Scope<'_>,
    library: &Library,
) -> Vec<Diagnostic> {
    let mut checker = Checker::new(library, Usage::default());
    checker.value(value, takes, scope);
    checker.found
}

/// The faults of the text and of the checks together, leaving out those that only follow from an
/// unreadable line.
pub fn check_text(
    parsed: &Parsed,
    declarations: &Declarations,
    library: &Library,
) -> Vec<Diagnostic> {
    let follows = |diagnostic: &Diagnostic| match &diagnostic.fault {
        Fault::UnknownName { name }
        | Fault::UnknownFunction { name }
        | Fault::UnknownCommand { name }
        | Fault::UnknownPart { name, .. } => parsed.doubtful.contains(name),
        Fault::NotForModel { command, .. } => parsed.doubtful.contains(&Name::new(command)),
        Fault::GivesNoValue { .. } | Fault::NobodyListens { .. } | Fault::NoSuchButton { .. } => {
            !parsed.errors.is_empty()
        }
        _ => false,
    };
    let mut all = parsed.errors.clone();
    all.extend(
        check(&parsed.program, declarations, library).into_iter().filter(|found| !follows(found)),
    );
    all.sort_by_key(|diagnostic| diagnostic.block);
    all
}

/// The models to load before `program` is checked or run.
pub fn models_used(program: &Program) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    for block in program.outermost().filter(|block| block.is_live()) {
        match block.statement() {
            Statement::Add { model, .. } => names.extend([model.clone()]),
            Statement::Def { parameters, .. } => {
                names.extend(parameters.iter().filter_map(|each| each.kind.clone()));
            }
            _ => {}
        }
    }
    names.retain(|name| {
        Takes::NAMED.iter().all(|(word, _)| name.key() != *word) || is_added(program, name)
    });
    names
}

fn is_added(program: &Program, wanted: &Name) -> bool {
    program
        .outermost()
        .any(|block| matches!(block.statement(), Statement::Add { model, .. } if model == wanted))
}

/// The candidate that `wrong` is most likely a misspelling of, if any is close.
pub fn nearest(wrong: &Name, candidates: impl IntoIterator<Item = Name>) -> Option<Name> {
    const LONGEST: usize = 64;
    let length = wrong.key().chars().count();
    let allowed = ((length + 1) / 3).min(3);
    let plausible =
        |name: &Name| length <= LONGEST && name.key().chars().count().abs_diff(length) <= allowed;
    let scored = candidates
        .into_iter()
        .filter(plausible)
        .map(|name| (strsim::osa_distance(wrong.key(), name.key()), name));
    scored
        .filter(|&(distance, _)| (1..=allowed).contains(&distance))
        .min_by_key(|&(distance, _)| distance)
        .map(|best| best.1)
}

struct Checker<'a> {
    library: &'a Library,
    usage: Usage,
    block: BlockId,
    characters: usize,
    models_seen: HashSet<Name>,
    suggestions: usize,
    found: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn new(library: &'a Library, usage: Usage) -> Self {
        Self {
            library,
            usage,
            block: Default::default(),
            characters: 0,
            models_seen: Default::default(),
            suggestions: 0,
            found: Vec::new(),
        }
    }

    fn error(&mut self, span: Span, fault: Fault) {
        self.found.push(Diagnostic::error(self.block, span, fault));
    }

    /// `known` gives a block's fault that was found beforehand.
    fn program(
        &mut self,
        program: &Program,
        declarations: &Declarations,
        known: &dyn Fn(BlockId) -> Option<Diagnostic>,
    ) {
        Scope::visit(program, declarations, &mut |block, scope| {
            if block.is_live() {
                self.block = block.id;
                self.statement(block.statement(), scope);
                self.found.extend(known(block.id));
            }
            block.is_live()
        });
    }

    fn warn(&mut self, span: Span, fault: Fault) {
        self.found.push(Diagnostic::warning(self.block, span, fault));
    }

    /// Reports a name that means nothing, with the nearest of `candidates` as its fix.
    fn misspelt(
        &mut self,
        span: Span,
        fault: Fault,
        wrong: &Name,
        candidates: impl IntoIterator<Item = Name>,
    ) {
        self.error(span, fault);
        self.suggest(wrong, candidates);
    }

    /// Gives the last fault a fix.
    fn suggest(&mut self, wrong: &Name, candidates: impl IntoIterator<Item = Name>) {
        self.suggestions += 1;
        if let Some(last) = self.found.last_mut().filter(|_| self.suggestions <= MOST_SUGGESTIONS) {
            last.fix = nearest(wrong, candidates).map(|right| Fix { wrong: wrong.clone(), right });
        }
    }
}
