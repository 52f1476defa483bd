//! What a character can do besides the commands: its model's ready-made moves, the animations in
//! the model's file, and the program's own functions for it.

use std::sync::Arc;

use runaway_model::Model;
use runaway_program::{
    Block, Callee, Declarations, Expr, ExprKind, Function, KnownPart, Method, Moves, Name, Program,
    Scope, Statement, table,
};
use runaway_project::refactor::borrow_function;

use super::cast::Cast;
use super::offer::{Offer, Payload};
use super::topic::Topic;
use crate::sentence::Detail;
use crate::workspace::Workspace;

/// The rest of the program's own functions for a model are under Mine.
const MOST_OWN: usize = 20;

pub(crate) struct Repertoire<'a> {
    model: Arc<Model>,
    workspace: &'a Workspace,
    pub moves: Option<&'a Moves>,
    /// As functions. A player cannot read them from the file, so one that is used is copied into
    /// the program.
    pub animations: Program,
    pub declarations: Declarations,
}

impl<'a> Repertoire<'a> {
    pub fn of(model: &Arc<Model>, workspace: &'a Workspace) -> Self {
        let moves = workspace.declarations.moves_of(model);
        let none = Declarations::default();
        let taken = moves.map_or(&none, |moves| &moves.declarations);
        let animations = Program { blocks: workspace.animations(model, taken) };
        let declarations = Declarations::of(&animations, &workspace.library);
        Self { model: model.clone(), workspace, moves, animations, declarations }
    }

    /// The ready-made move that a line calls.
    pub fn called_by(line: &Statement, scope: &Scope<'_>, workspace: &Workspace) -> Option<Topic> {
        match scope.callee(line.call()?)? {
            Callee::Method(Method { moves: Some(moves), function, .. }) => {
                Some(topic(&moves.model, &function.name, workspace))
            }
            _ => None,
        }
    }

    pub(super) fn offers(&self, cast: &Cast) -> Vec<Offer> {
        let workspace = self.workspace;
        let scope = &Scope::shared(&workspace.declarations);
        let offer = |function, scope| {
            Offer::block(Statement::Do(cast.method(function, scope)).into(), Detail::Brief, scope)
        };
        let mut offers = Vec::new();
        let mut offered = Vec::new();
        let listed = self.moves.into_iter().flat_map(Moves::listed);
        for function in listed.filter(|function| self.suits_stance(&function.name, cast)) {
            let own = offer(function, scope);
            let line = Statement::Do(cast.method(function, scope));
            let topic = Self::called_by(&line, scope, workspace).unwrap_or(own.topic);
            offers.push(Offer { topic, ..own });
            offered.push(function.name.clone());
        }

        let own_scope = &Scope::shared(&self.declarations);
        for function in &self.declarations.functions {
            let (name, borrowed) =
                borrow_function(workspace.source(), &self.animations.blocks, &function.name);
            let mut call = cast.method(function, scope);
            if let ExprKind::Call(call) = &mut call.kind {
                call.name = name.clone();
            }
            offers.push(Offer {
                payload: Payload::New { block: Block::from(Statement::Do(call)), borrowed },
                topic: topic(&self.model, &function.name, workspace),
                ..offer(function, own_scope)
            });
            offered.push(name);
        }

        let body = KnownPart::body(&self.model);
        let is_for_model = |function: &&Function| {
            function.inputs.first().is_some_and(|first| first.model.is_some())
                && !offered.contains(&function.name)
                && !scope.declarations.methods(&function.name, Some(&body)).is_empty()
                && !self.is_helper(&function.name)
        };
        let own = workspace.declarations.functions.iter().filter(is_for_model);
        offers.extend(own.take(MOST_OWN).map(|function| offer(function, scope)));
        offers
    }

    /// A stance's own moves are offered only to a character that starts in it.
    fn suits_stance(&self, name: &Name, cast: &Cast) -> bool {
        let wardrobe = &self.model.wardrobe;
        let who = cast.body.as_name().and_then(|who| self.workspace.declarations.character(who));
        let own = who.and_then(|who| wardrobe.stance(who.outfit()?));
        own.is_some_and(|own| own.moves.contains(name))
            || wardrobe.stances.iter().all(|stance| !stance.moves.contains(name))
    }

    /// Whether it is named as one of the functions that the moves only use.
    fn is_helper(&self, name: &Name) -> bool {
        self.moves.is_some_and(|moves| moves.declarations.function(name).is_some())
    }
}

fn topic(model: &Model, name: &Name, workspace: &Workspace) -> Topic {
    let is_known = !workspace.document().models.contains_key(&model.name);
    Topic::Move { model: model.name.clone(), name: name.clone(), is_known }
}

impl Cast {
    /// A call of `function` by the selected character. It has a dot, unless that would mean a
    /// command.
    pub fn method(&self, function: &Function, scope: &Scope<'_>) -> Expr {
        let mut whole = self.call(function, scope);
        if let ExprKind::Call(call) = &mut whole.kind
            && let Some(first) = call.arguments.first_mut()
        {
            first.value = self.body.clone();
            if !table::is_taken(&function.name) {
                call.subject = Some(call.arguments.remove(0).value);
            }
        }
        whole
    }
}
