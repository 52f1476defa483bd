//! A program in brief, to jump about it by: its main script, its events and its functions.

use std::collections::BTreeSet;

use runaway_program::{Block, BlockId, Character, Expr, Name, Scope, Statement, walk};
use runaway_words::tr;

use crate::sentence::{Detail, Look, Sentence};
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Main,
    /// A comment in the main script, which serves as the title of what follows it.
    Chapter,
    Event,
    Function,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub kind: Kind,
    pub label: String,
    /// Where to jump to.
    pub block: BlockId,
    /// How many blocks it has.
    pub size: usize,
}

/// The main script and its chapters, then the events, then the functions. With `only`, it has just
/// those that the character takes part in, and the main script leads to its first block there.
pub fn outline(workspace: &Workspace, only: Option<&Character>) -> Vec<Entry> {
    let involvement = only.map(|character| Involvement::of(character, workspace));
    let involves = |block: &Block| involvement.as_ref().is_none_or(|own| own.is_in(block));
    let size = |block: &Block| walk(std::slice::from_ref(block)).count();
    let blocks = &workspace.program().blocks;
    let is_step = |block: &&Block| !block.statement().is_script() && !workspace.is_set_up(block);
    let steps: Vec<_> = blocks.iter().filter(is_step).collect();

    let mut entries = Vec::new();
    if let Some(first) = steps.iter().find(|step| involves(step)) {
        let size = steps.iter().map(|step| size(step)).sum();
        entries.push(Entry { kind: Kind::Main, label: tr!("outline-main"), block: first.id, size });
    }
    let is_comment = |block: &Block| matches!(block.statement(), Statement::Comment(_));
    // A comment of several lines is one title, and one that heads no steps is none.
    for chapter in steps.chunk_by(|before, after| is_comment(before) || !is_comment(after)) {
        let rest = || chapter.iter().filter(|step| !is_comment(step));
        if let Statement::Comment(words) = chapter[0].statement()
            && !words.trim().is_empty()
            && rest().any(|step| involves(step))
        {
            let label = words.trim().to_owned();
            let size = rest().map(|step| size(step)).sum();
            entries.push(Entry { kind: Kind::Chapter, label, block: chapter[0].id, size });
        }
    }

    let scope = Scope::shared(&workspace.declarations);
    for script in blocks.iter().filter(|block| block.statement().is_script() && involves(block)) {
        let (kind, label) = match script.statement() {
            Statement::Def { name, .. } => (Kind::Function, name.to_string()),
            _ => {
                let mut sentence = Sentence::of_block(script, &scope, Detail::Brief, false);
                sentence.pieces.retain(|piece| piece.look != Look::Button);
                (Kind::Event, sentence.spoken())
            }
        };
        entries.push(Entry { kind, label, block: script.id, size: size(script) - 1 });
    }
    entries.sort_by_key(|entry| entry.kind);
    entries
}

/// Where a character takes part.
struct Involvement<'a> {
    name: &'a Name,
    /// The functions that name it, that are given it, or that are called by those that are.
    functions: BTreeSet<Name>,
}

impl<'a> Involvement<'a> {
    fn of(character: &'a Character, workspace: &Workspace) -> Self {
        let name = &character.name;
        let program = workspace.program();
        let mut given = BTreeSet::new();
        for block in program.walk() {
            for_each_call(block, |callee, call| {
                if mentions(call, name) {
                    given.insert(callee.clone());
                }
            });
        }
        // What is given the character hands it on to its helpers.
        let mut pending: Vec<_> = given.iter().cloned().collect();
        while let Some(function) = pending.pop() {
            let declared = workspace.declarations.function(&function);
            let Some(function) = declared.and_then(|(_, own)| program.find(own.block)) else {
                continue;
            };
            for block in walk(&function.body) {
                for_each_call(block, |callee, _| {
                    if given.insert(callee.clone()) {
                        pending.push(callee.clone());
                    }
                });
            }
        }
        Self { name, functions: given }
    }

    fn is_in(&self, block: &Block) -> bool {
        let is_given = matches!(
            block.statement(),
            Statement::Def { name, .. } if self.functions.contains(name)
        );
        let names_it = |inner: &Block| {
            inner.statement().expressions().iter().any(|expr| mentions(expr, self.name))
        };
        is_given || walk(std::slice::from_ref(block)).any(names_it)
    }
}

fn mentions(expr: &Expr, name: &Name) -> bool {
    expr.any(&mut |inner| inner.as_name() == Some(name))
}

/// Of those on the block's own line that have nothing before a dot.
fn for_each_call(block: &Block, mut visit: impl FnMut(&Name, &Expr)) {
    for expr in block.statement().expressions() {
        expr.any(&mut |inner| {
            if let Some(call) = inner.as_call().filter(|call| call.subject.is_none()) {
                visit(&call.name, inner);
            }
            false
        });
    }
}
