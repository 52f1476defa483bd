//! Fills a new block's slots with the characters and the variables that are at hand.

use std::collections::BTreeSet;

use runaway_model::Role;
use runaway_program::table::{self, Command, DataOp, Op, PairOp, Subject, Takes, TextOp, ValueOp};
use runaway_program::{BlockId, Character, Expr, ExprKind, Function, Kind, Name, Scope};
use runaway_words::tr;

use crate::selection::PartId;
use crate::session::Session;

/// Who new blocks are about: the selected part, and someone else.
#[derive(Clone)]
pub struct Cast {
    pub part: Expr,
    pub body: Expr,
    pub other: Expr,
    pub other_model: Expr,
    /// Who a game is most likely about.
    pub hero: Expr,
    /// Something to hold, and somewhere for the camera to go.
    pub thing: Expr,
    pub view: Expr,
    pub folded: BTreeSet<BlockId>,
}

impl Cast {
    pub fn of(session: &Session) -> Self {
        Self::about(session, session.selection.part)
    }

    /// With no one else.
    pub(crate) fn alone(body: Expr) -> Self {
        let [other, other_model, hero, thing, view] = [Expr::EMPTY; 5];
        Self {
            part: body.clone(),
            body,
            other,
            other_model,
            hero,
            thing,
            view,
            folded: BTreeSet::new(),
        }
    }

    pub(super) fn about(session: &Session, chosen: Option<PartId>) -> Self {
        let characters = &session.workspace.declarations.characters;
        let own = chosen.and_then(|chosen| session.workspace.character(chosen.character));
        let others = || {
            characters.iter().filter(|other| {
                own.is_none_or(|own| own.block != other.block) && !other.role().is_equipment()
            })
        };
        // A wall is seldom what is meant.
        let loose = || others().filter(|other| !other.start.is_solid);
        let is_prop =
            |other: &&Character| other.model.as_ref().is_some_and(|model| model.is_prop());
        let other = loose().chain(others()).next();
        let prop = loose().find(is_prop);
        let hero = loose().find(|other| !is_prop(other)).or(other);
        let name = |name: Option<&Name>| name.cloned().map_or(Expr::EMPTY, Expr::name);
        Self {
            part: chosen.and_then(|chosen| chosen.expr(&session.workspace)).unwrap_or(Expr::EMPTY),
            body: name(own.map(|own| &own.name)),
            other: name(other.map(|other| &other.name)),
            other_model: name(other.or(own).map(|other| &other.model_name)),
            hero: name(hero.map(|hero| &hero.name)),
            thing: name(prop.or(other).map(|thing| &thing.name)),
            view: name(
                session.workspace.declarations.with_role(Role::View).map(|saved| &saved.name),
            ),
            folded: session.workspace.document().folded.clone(),
        }
    }

    /// A use of `row`, with its empty slots filled from the cast and the scope.
    pub fn starter(&self, row: &Command, scope: &Scope<'_>) -> Expr {
        let mut starter = row.starter(match (row.subject, row.op) {
            (Subject::None, _) => None,
            (Subject::BodyOf(_), _) => Some(self.body.clone()),
            (_, Op::Data(DataOp::Text(TextOp::Join))) => Some(Expr::text(", ")),
            (Subject::Value(Takes::Text), _) => Some(first_text(scope)),
            (Subject::Value(Takes::Pointer), _) => Some(pointer()),
            (Subject::Value(_), _) => Some(first_list(scope)),
            _ => Some(self.part.clone()),
        });
        let ExprKind::Call(call) = &mut starter.kind else { return starter };
        for (argument, param) in call
            .arguments
            .iter_mut()
            .zip(row.params)
            .filter(|(argument, _)| argument.value == Expr::EMPTY)
        {
            argument.value = match param.takes {
                Takes::Part if param.name == "part" => self.part.clone(),
                Takes::Character if param.name == "part" => self.body.clone(),
                Takes::Part if param.name == "view" => self.view.clone(),
                _ if matches!(row.op, Op::Pair(PairOp::Hold) | Op::Pair(PairOp::Ride)) => {
                    self.thing.clone()
                }
                Takes::Target
                    if self.other == Expr::EMPTY && row.op == Op::Pair(PairOp::MoveTowards) =>
                {
                    pointer()
                }
                Takes::Part | Takes::PartOrAny | Takes::Target | Takes::TargetOrAny => {
                    self.other.clone()
                }
                Takes::Character if row.op == Op::Pair(PairOp::Track) => self.hero.clone(),
                // The run begins in the first.
                Takes::Place => {
                    let places = &scope.declarations.places;
                    places
                        .get(1)
                        .or(places.first())
                        .map_or(Expr::EMPTY, |it| Expr::name(it.name.clone()))
                }
                Takes::Wearable => {
                    let model = scope.guess(&self.body).known_part().map(|it| it.model.clone());
                    let choices = model.iter().flat_map(|model| &model.wardrobe.choices);
                    Expr::text(
                        choices.map(|choice| choice.name.as_str()).next().unwrap_or_default(),
                    )
                }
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

    /// A call of one of the program's own functions, by the first character that fits. Any further
    /// one is someone or something else.
    pub fn call(&self, function: &Function, scope: &Scope<'_>) -> Expr {
        let characters = scope.declarations.characters.iter();
        let characters = characters.map(|character| Expr::name(character.name.clone()));
        let mut is_body_used = false;
        let arguments = function.inputs.iter().zip(function.params()).map(|(input, param)| {
            let fits = |who: &Expr| match (scope.kind(who).known_part(), &input.model) {
                (Some(known), Some(wanted)) => known.model.stands_in_for(wanted),
                (known, None) => known.is_some(),
                _ => false,
            };
            match input.takes {
                Takes::Character if !std::mem::replace(&mut is_body_used, true) => {
                    let mut all = [self.body.clone()].into_iter().chain(characters.clone());
                    all.find(fits).unwrap_or(Expr::EMPTY)
                }
                Takes::Character if input.model.is_none() => self.thing.clone(),
                Takes::Character => {
                    let mut others = characters.clone().filter(|other| *other != self.body);
                    others.find(fits).unwrap_or(Expr::EMPTY)
                }
                Takes::Part if param.name == "other" => self.other.clone(),
                Takes::Part => self.part.clone(),
                Takes::List => first_list(scope),
                _ => param.left_out().unwrap_or_else(|| param.preset_value()),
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

pub(super) fn first_text(scope: &Scope<'_>) -> Expr {
    let mut variables = scope.variables().map(|name| Expr::name(name.clone()));
    let found = variables.find(|name| matches!(scope.guess(name), Kind::Text));
    found.unwrap_or_else(|| Expr::text(&tr!("preset-word")))
}

pub(super) fn pointer() -> Expr {
    table::row(Op::Value(ValueOp::Pointer)).starter(None)
}
