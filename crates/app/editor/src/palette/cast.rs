//! Fills a new block's slots with the characters and the variables that are at hand.

use std::collections::BTreeSet;

use runaway_model::Role;
use runaway_program::table::{Command, Op, PairOp, Subject, Takes};
use runaway_program::{BlockId, Expr, ExprKind, Function, Kind, Name, Scope};

use crate::selection::PartId;
use crate::session::Session;

/// Who new blocks are about: the selected part, and someone else.
#[derive(Clone)]
pub struct Cast {
    pub part: Expr,
    pub body: Expr,
    pub other: Expr,
    pub other_model: Expr,
    /// Something to hold, and somewhere for the camera to go.
    pub thing: Expr,
    pub view: Expr,
    pub folded: BTreeSet<BlockId>,
}

impl Cast {
    pub fn of(session: &Session) -> Self {
        Self::about(session, session.selection.part)
    }

    pub(super) fn about(session: &Session, chosen: Option<PartId>) -> Self {
        let characters = &session.workspace.declarations.characters;
        let own = chosen.and_then(|chosen| session.workspace.character(chosen.character));
        let others = || {
            characters.iter().filter(|other| {
                own.is_none_or(|own| own.block != other.block) && !other.role().is_equipment()
            })
        };
        let other = others().next();
        let prop = others().find(|other| other.model.as_ref().is_some_and(|model| model.is_prop()));
        let name = |name: Option<&Name>| name.cloned().map_or(Expr::EMPTY, Expr::name);
        Self {
            part: chosen.and_then(|chosen| chosen.expr(&session.workspace)).unwrap_or(Expr::EMPTY),
            body: name(own.map(|own| &own.name)),
            other: name(other.map(|other| &other.name)),
            other_model: name(other.or(own).map(|other| &other.model_name)),
            thing: name(prop.or(other).map(|thing| &thing.name)),
            view: name(
                session.workspace.declarations.with_role(Role::View).map(|saved| &saved.name),
            ),
            folded: session.workspace.document().folded.clone(),
        }
    }

    /// A use of `row`, with its empty slots filled from the cast and the scope.
    pub fn starter(&self, row: &Command, scope: &Scope<'_>) -> Expr {
        let subject =
            if matches!(row.subject, Subject::BodyOf(_)) { &self.body } else { &self.part };
        let mut starter = row.starter((row.subject != Subject::None).then(|| subject.clone()));
        let ExprKind::Call(call) = &mut starter.kind else { return starter };
        for (argument, param) in call
            .arguments
            .iter_mut()
            .zip(row.params)
            .filter(|(argument, _)| argument.value == Expr::EMPTY)
        {
            argument.value = match param.takes {
                Takes::Part if param.name == "part" => self.part.clone(),
                Takes::Part if param.name == "view" => self.view.clone(),
                _ if matches!(row.op, Op::Pair(PairOp::Hold) | Op::Pair(PairOp::Ride)) => {
                    self.thing.clone()
                }
                Takes::Part | Takes::PartOrAny => self.other.clone(),
                Takes::Model => self.other_model.clone(),
                Takes::List | Takes::ListOrText => first_list(scope),
                Takes::Variable => {
                    scope.declarations.variables.first().cloned().map_or(Expr::EMPTY, Expr::name)
                }
                _ => Expr::EMPTY,
            };
        }
        starter
    }

    /// A call of one of the program's own functions, about the first character that fits each
    /// parameter.
    pub fn call(&self, function: &Function, scope: &Scope<'_>) -> Expr {
        let characters = scope
            .declarations
            .characters
            .iter()
            .map(|character| Expr::name(character.name.clone()));
        let arguments = function.inputs.iter().zip(function.params()).map(|(input, param)| {
            let fits = |who: &Expr| match (scope.kind(who).known_part(), &input.model) {
                (Some(known), Some(wanted)) => known.model.stands_in_for(wanted),
                (known, None) => known.is_some(),
                _ => false,
            };
            match input.takes {
                Takes::Character => [self.body.clone()]
                    .into_iter()
                    .chain(characters.clone())
                    .find(fits)
                    .unwrap_or(Expr::EMPTY),
                Takes::Part => self.part.clone(),
                Takes::List => first_list(scope),
                _ => param.preset_value(),
            }
        });
        Expr::call(None, function.name.clone(), arguments.map(Into::into).collect())
    }
}

pub(super) fn first_list(scope: &Scope<'_>) -> Expr {
    scope
        .variables()
        .map(|name| Expr::name(name.clone()))
        .find(|name| matches!(scope.guess(name), Kind::List))
        .unwrap_or(Expr::EMPTY)
}
