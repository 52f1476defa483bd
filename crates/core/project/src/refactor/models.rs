//! Keeps a program, and a model's own moves, true to that model after its rig has changed.

use std::sync::Arc;

use runaway_model::rig::Rigged;
use runaway_model::{Folder, Library, Model};
use runaway_program::{
    Block, BlockId, Character, Declarations, Expr, ExprKind, KnownPart, Line, Meaning, Name, Scope,
    Statement, text,
};

use super::Source;
use crate::{Document, Edit, Project};

/// Stores `rigged` as the project's model `name`, in place of `old` for every character that has
/// that, or `only` for the one of this `add` block.
pub fn remodel(
    source: Source<'_>,
    library: &Library,
    old: &Arc<Model>,
    rigged: &Rigged,
    name: &Name,
    only: Option<BlockId>,
) -> Edit {
    let change = Remodelling { library, old, rigged, name, only };
    let mut folder = rigged.model.folder();
    let parsed = text::parse(&rigged.model.moves.join("\n"));
    let declarations = Declarations::of(&parsed.program, library);
    let own = Source { program: &parsed.program, declarations: &declarations };
    let (lines, orphans) = (change.lines(own), change.orphans(own));
    if parsed.errors.is_empty() && !(lines.is_empty() && orphans.is_empty()) {
        let mut moves = Project::new(Document { program: parsed.program, ..Document::default() });
        let removal = (!orphans.is_empty()).then_some(Edit::Remove(orphans));
        let edits = [Edit::SetLines(lines)].into_iter().chain(removal).collect();
        if moves.apply(Edit::Many(edits), None).is_ok() {
            folder.insert(Folder::MOVES, moves.document().text().into_bytes());
        }
    }
    Edit::Many(vec![
        Edit::SetModel(name.clone(), Some(folder)),
        Edit::SetLines(change.lines(source)),
    ])
}

struct Remodelling<'a> {
    library: &'a Library,
    old: &'a Arc<Model>,
    rigged: &'a Rigged,
    name: &'a Name,
    only: Option<BlockId>,
}

impl Remodelling<'_> {
    fn is_recast(&self, character: &Character) -> bool {
        character.model_name == self.old.name
            && self.only.is_none_or(|only| only == character.block)
    }

    /// The blocks that name a part that has been taken off. A move goes on without them.
    fn orphans(&self, source: Source<'_>) -> Vec<BlockId> {
        let mut found = Vec::new();
        Scope::visit(source.program, source.declarations, &mut |block, scope| {
            let mut is_gone = |expr: &Expr| {
                let ExprKind::Member(base, names) = &expr.kind else { return false };
                let from = scope.guess(base);
                let top = from.known_part().and_then(|it| self.old.find(&it.model.path(it.part)));
                top.is_some_and(|top| self.rigged.parts[self.lead(top, names).0].is_none())
            };
            let is_orphan =
                block.statement().expressions().into_iter().any(|it| it.any(&mut is_gone));
            found.extend(is_orphan.then_some(block.id));
            !is_orphan
        });
        found
    }

    /// The part of the old model that `names` lead to from `top`, and any names after its own.
    fn lead<'n>(&self, top: usize, names: &'n [Name]) -> (usize, &'n [Name]) {
        let mut part = top;
        let mut rest = names;
        while let Some((name, later)) = rest.split_first()
            && let Some(below) = (KnownPart { model: self.old.clone(), part }).find(name)
        {
            part = below.part;
            rest = later;
        }
        (part, rest)
    }

    fn lines(&self, source: Source<'_>) -> Vec<(BlockId, Line)> {
        let old = self.old;
        let new = &self.rigged.model;
        let characters = &source.declarations.characters;
        let kept = characters.iter().filter(|each| !self.is_recast(each));
        let others: Vec<_> = kept.filter_map(|each| each.model.as_ref()).collect();
        let is_shared = others.iter().any(|other| other.name == old.name);
        let is_outgrown = |kind: &Model| {
            kind.name != *self.name && old.stands_in_for(kind) && !new.has_parts_of(kind)
        };
        // A function that no longer fits goes with the changed model, unless another character
        // still needs it as it is.
        let is_retyped = |kind: &Model| {
            is_outgrown(kind) && !others.iter().any(|other| other.stands_in_for(kind))
        };
        let stays = |block: &&Block| {
            let Statement::Def { parameters, .. } = block.statement() else { return false };
            parameters
                .iter()
                .filter_map(|each| self.library.get(each.kind.as_ref()?))
                .any(|kind| is_outgrown(kind) && !is_retyped(kind))
        };
        source.rewrite(|block, scope, line| {
            let is_meant = self.only.is_none_or(|only| only == block.id);
            match &mut line.statement {
                Statement::Add { model, .. } if is_meant && *model == old.name => {
                    *model = self.name.clone();
                }
                Statement::Def { parameters, .. } => {
                    for kind in parameters.iter_mut().filter_map(|each| each.kind.as_mut()) {
                        if self.library.get(kind).is_some_and(|model| is_retyped(model)) {
                            *kind = self.name.clone();
                        }
                    }
                }
                _ if scope.within.first().is_some_and(stays) => return,
                _ => {}
            }
            let follows = |base: &Expr, model: &Model| match &base.kind {
                ExprKind::Name(name) if let Meaning::Character(index) = scope.meaning(name) => {
                    self.is_recast(&characters[index])
                }
                _ => model.name == old.name && !is_shared || is_retyped(model),
            };
            for expr in line.statement.expressions_mut() {
                expr.for_each_mut(&mut |inner| self.follow(inner, scope, &follows, &others));
            }
        })
    }

    fn follow(
        &self,
        expr: &mut Expr,
        scope: &Scope<'_>,
        follows: &dyn Fn(&Expr, &Model) -> bool,
        others: &[&Arc<Model>],
    ) {
        let ExprKind::Member(base, names) = &mut expr.kind else { return };
        match scope.guess(base).known_part() {
            Some(known) if follows(base, &known.model) => {
                if let Some(path) = self.path(known, names) {
                    *expr = (**base).clone().member(path);
                }
            }
            Some(_) => {}
            // With nothing known of what stands before the dot, a name follows only if it can mean
            // nothing else.
            None => {
                let has =
                    |model: &Model, name: &Name| model.parts.iter().any(|part| part.name == *name);
                for name in names.iter_mut().filter(|name| {
                    !has(&self.rigged.model, name) && !others.iter().any(|other| has(other, name))
                }) {
                    let part = self
                        .old
                        .posable_parts()
                        .skip(1)
                        .find(|&part| self.old.parts[part].name == *name);
                    if let Some(new) = part.and_then(|part| self.rigged.parts[part]) {
                        *name = self.rigged.model.parts[new].name.clone();
                    }
                }
            }
        }
    }

    /// The names that now lead from `from` to where `names` did, with any reading after them.
    fn path(&self, from: &KnownPart, names: &[Name]) -> Option<Vec<Name>> {
        let top = self.old.find(&from.model.path(from.part))?;
        let new = &self.rigged.model;
        let (part, rest) = self.lead(top, names);
        let [above, whole] = [top, part].map(|old| {
            self.rigged.parts[old].filter(|&own| new.is_posable(own)).map(|own| new.path(own))
        });
        let whole = whole?;
        // A short name stays short if no name in it has changed.
        let short = &names[..names.len() - rest.len()];
        let mut namesakes =
            new.posable_parts().filter(|&part| Some(&new.parts[part].name) == short.last());
        if self.old.path(part) == whole
            && (short.len() == whole.len() || namesakes.nth(1).is_none())
        {
            return None;
        }
        Some([whole.strip_prefix(&above?[..])?, rest].concat())
    }
}
