//! A model's ready-made moves.

use std::sync::Arc;

use runaway_model::Model;
use runaway_program::{
    Block, Declarations, Expr, ExprKind, Function, Name, Program, Scope, Statement, text, walk,
};
use runaway_project::refactor::borrow_function;

use super::cast::Cast;
use super::offer::{Offer, Payload};
use super::topic::Topic;
use crate::sentence::Detail;
use crate::workspace::Workspace;

/// The rest of the program's own functions for a model are under Mine.
const MOST_OWN: usize = 20;

/// The functions that a model comes with, and the animations in its file.
pub(crate) struct Moves {
    model: Arc<Model>,
    pub program: Program,
    pub declarations: Declarations,
    /// How many of the program's blocks are not animations.
    written: usize,
}

impl Moves {
    pub fn of(model: &Arc<Model>, workspace: &Workspace) -> Self {
        let sources = model.moves.iter();
        let blocks = sources.flat_map(|source| text::parse(source).program.blocks).collect();
        let mut program = Program { blocks };
        let written = program.blocks.len();
        let taken = Declarations::of(&program, &workspace.library);
        program.blocks.extend(workspace.animations(model, &taken));
        let declarations = Declarations::of(&program, &workspace.library);
        Self { model: model.clone(), program, declarations, written }
    }

    /// The move that a line calls, if the program's copy of it has not been changed.
    pub fn called_by(line: &Statement, workspace: &Workspace) -> Option<Topic> {
        let name = &line.call().filter(|call| call.subject.is_none())?.name;
        let (_, function) = workspace.declarations.function(name)?;
        let moves = Self::of(function.inputs.first()?.model.as_ref()?, workspace);
        let (copy, _) = workspace.scope_at(function.block)?;
        let printed = |block| text::print_blocks(std::slice::from_ref(block));
        let is_named = |block: &&Block| block.statement() == copy.statement();
        let original = moves.program.blocks.iter().find(is_named)?;
        let is_offered = printed(original) == printed(copy) && !moves.is_helper(name);
        is_offered.then(|| moves.topic(name, workspace))
    }

    fn topic(&self, name: &Name, workspace: &Workspace) -> Topic {
        let model = self.model.name.clone();
        let is_known = !workspace.document().models.contains_key(&model);
        Topic::Move { model, name: name.clone(), is_known }
    }

    /// Whether another of them calls it.
    fn is_helper(&self, name: &Name) -> bool {
        let calls = |expr: &Expr| {
            expr.as_call().is_some_and(|call| call.subject.is_none() && call.name == *name)
        };
        walk(&self.program.blocks[..self.written]).any(|block| {
            block.statement().expressions().iter().any(|expr| expr.any(&mut |inner| calls(inner)))
        })
    }

    /// A call of each, and then of the program's own functions that are made for the model.
    pub(super) fn offers(&self, workspace: &Workspace, cast: &Cast) -> Vec<Offer> {
        let scope = &Scope::shared(&workspace.declarations);
        let own_scope = &Scope::shared(&self.declarations);
        let mut offers = Vec::new();
        let mut offered = Vec::new();
        let moves = self.declarations.functions.iter();
        for function in moves.filter(|function| !self.is_helper(&function.name)) {
            let (name, borrowed) =
                borrow_function(workspace.source(), &self.program.blocks, &function.name);
            let mut call = cast.call(function, scope);
            let shown = Offer::block(Statement::Do(call.clone()).into(), Detail::Brief, own_scope);
            if let ExprKind::Call(call) = &mut call.kind {
                call.name = name.clone();
            }
            offers.push(Offer {
                payload: Payload::New { block: Statement::Do(call).into(), borrowed },
                topic: self.topic(&function.name, workspace),
                ..shown
            });
            offered.push(name);
        }

        let is_for_model = |function: &&Function| {
            let wanted = function.inputs.first().and_then(|first| first.model.as_ref());
            wanted.is_some_and(|model| self.model.stands_in_for(model))
        };
        let is_new = |function: &&Function| {
            !offered.contains(&function.name)
                && self.declarations.function(&function.name).is_none()
        };
        let own = workspace.declarations.functions.iter().filter(is_for_model).filter(is_new);
        let call = |function| Block::from(Statement::Do(cast.call(function, scope)));
        let offer = |function| Offer::block(call(function), Detail::Brief, scope);
        offers.extend(own.take(MOST_OWN).map(offer));
        offers
    }
}
