use runaway_model::Role;

use super::Checker;
use crate::scope::member_kind;
use crate::table::{self, Choice, Takes, Unit};
use crate::{
    Expr, ExprKind, Fault, Fix, Kind, KnownPart, Meaning, Name, Operator, Precedence, Scope, Span,
    Unary,
};

impl Operator {
    /// What may stand on either side.
    pub fn takes(self) -> Takes {
        match (self, self.precedence()) {
            (_, Precedence::Or | Precedence::And) => Takes::Bool,
            (Self::Add, _) | (_, Precedence::Comparison) => Takes::Anything,
            _ => Takes::Number(Unit::Plain),
        }
    }
}

impl Checker<'_> {
    /// Checks an expression that stands in a slot which `takes` something.
    pub(super) fn value(&mut self, expr: &Expr, takes: Takes, scope: &Scope<'_>) {
        match (&expr.kind, takes) {
            (ExprKind::Empty, _) => return self.error(expr.span, Fault::EmptySlot),
            (_, Takes::Choice(choice)) if scope.word(choice, expr).is_some() => return,
            (ExprKind::Text(text), Takes::Choice(choice)) => {
                if !choice.admits(text) {
                    self.not_a_choice(choice, &Name::new(text), expr.span);
                } else if choice.medium().is_some() && self.library.media.find(text).is_none() {
                    self.warn(expr.span, Fault::NoSuchFile { file: text.clone() });
                }
                return;
            }
            (
                ExprKind::Number(number),
                Takes::Number(Unit::Share | Unit::Times | Unit::Note | Unit::Speed),
            ) => {
                return takes
                    .check_amount(*number)
                    .unwrap_or_else(|fault| self.warn(expr.span, fault));
            }
            (_, Takes::Model) => return self.model_name(expr),
            (ExprKind::Name(name), _) if matches!(scope.meaning(name), Meaning::Unknown) => {
                return self.unknown_name(expr.span, name, takes, scope);
            }
            (_, Takes::Variable) => {
                if !expr
                    .as_name()
                    .is_some_and(|name| matches!(scope.meaning(name), Meaning::Variable(_)))
                {
                    self.error(expr.span, Fault::NotSharedVariable);
                }
                return;
            }
            _ => self.inner_values(expr, scope),
        }
        match (scope.kind(expr), expr.as_call()) {
            (kind, _) if kind.fits(takes) => {}
            (Kind::Nothing, Some(call)) => {
                self.error(expr.span, Fault::GivesNoValue { name: call.name.clone() });
            }
            (Kind::AnyOfModel, _) => self.error(expr.span, Fault::AnyOutOfPlace),
            (kind, _) => self.warn(
                expr.span,
                Fault::WrongType { wanted: takes.describe(), found: kind.describe() },
            ),
        }
    }

    fn inner_values(&mut self, expr: &Expr, scope: &Scope<'_>) {
        match &expr.kind {
            ExprKind::List(items) => {
                for item in items {
                    self.value(item, Takes::Anything, scope);
                }
            }
            ExprKind::Member(base, names) => self.members(base, names, expr.span, scope),
            ExprKind::Index(both) => {
                self.value(&both[0], Takes::ListOrText, scope);
                self.value(&both[1], Takes::Number(Unit::Plain), scope);
            }
            ExprKind::Call(call) => self.call(call, scope),
            ExprKind::Unary(Unary::Not, operand) => self.value(operand, Takes::Bool, scope),
            ExprKind::Unary(Unary::Negate, operand) => {
                self.value(operand, Takes::Number(Unit::Plain), scope);
            }
            ExprKind::Chain(first, rest) => {
                if let Some((operator, _)) = rest.first() {
                    self.value(first, operator.takes(), scope);
                }
                for (operator, operand) in rest {
                    self.value(operand, operator.takes(), scope);
                }
            }
            ExprKind::Empty
            | ExprKind::Number(_)
            | ExprKind::Text(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_) => {}
        }
    }

    pub(super) fn not_a_choice(&mut self, choice: Choice, word: &Name, span: Span) {
        self.misspelt(
            span,
            choice.refusal(word.as_str()),
            word,
            choice.words().iter().map(|&word| Name::new(word)),
        );
    }

    fn model_name(&mut self, expr: &Expr) {
        let name = expr.as_name().cloned().unwrap_or_else(|| Name::new(&expr.to_string()));
        if self.library.status(&name).is_none() {
            self.misspelt(
                expr.span,
                Fault::UnknownModel { name: name.clone() },
                &name,
                self.library.names().cloned(),
            );
        }
    }

    fn unknown_name(&mut self, span: Span, name: &Name, takes: Takes, scope: &Scope<'_>) {
        if let Takes::Choice(choice) = takes {
            let words = choice.words().iter().map(|&word| Name::new(word));
            let needs_quotes = choice.position(name.as_str()).is_some();
            let fault =
                if needs_quotes { Fault::EventNeedsText } else { choice.refusal(name.as_str()) };
            return self.misspelt(
                span,
                fault,
                name,
                words.filter(|_| !needs_quotes).chain(scope.names().cloned()),
            );
        }
        if scope.declarations.function(name).is_some() {
            return self.error(span, Fault::NeedsBrackets { name: name.clone() });
        }
        if matches!(Role::named(name.key()), Role::Camera | Role::Sun) {
            return self.error(span, Fault::NoEquipment { name: name.clone() });
        }
        let built_in =
            table::readings(false).map(|row| row.name).chain(["true", "false"]).map(Name::new);
        self.misspelt(
            span,
            Fault::UnknownName { name: name.clone() },
            name,
            scope.names().cloned().chain(built_in),
        );
    }

    fn members(&mut self, base: &Expr, names: &[Name], whole: Span, scope: &Scope<'_>) {
        self.value(base, Takes::Part, scope);
        let mut kind = scope.kind(base);
        let mut owner = base.as_name().cloned();
        // Each name is placed by counting back from the end, where the text has no spaces round its
        // dots.
        let mut after: u32 =
            names.iter().map(|name| name.as_str().chars().count() as u32 + 1).sum();
        for name in names {
            let start = (whole.end + 1).saturating_sub(after);
            after -= name.as_str().chars().count() as u32 + 1;
            let span = Span { start, end: whole.end.saturating_sub(after) };
            if let Some(known) = kind.known_part()
                && known.child(name).is_none()
                && table::reading(name, true).is_none()
            {
                return self.unknown_part(
                    span,
                    owner.unwrap_or_else(|| known.name().clone()),
                    known,
                    name,
                );
            }
            kind = member_kind(kind, name);
            owner = Some(name.clone());
        }
    }

    fn unknown_part(&mut self, span: Span, owner: Name, known: &KnownPart, name: &Name) {
        if table::callables(true).any(|row| row.name == name.key()) {
            return self.error(span, Fault::NeedsBrackets { name: name.clone() });
        }
        self.error(span, Fault::UnknownPart { owner, name: name.clone() });
        match (known.way_to(name), self.found.last_mut()) {
            (Some(right), Some(last)) => last.fix = Some(Fix { wrong: name.clone(), right }),
            _ => self.suggest(name, known.member_names()),
        }
    }
}

impl KnownPart {
    /// What may follow a dot without brackets.
    pub fn member_names(&self) -> impl Iterator<Item = Name> {
        self.children()
            .map(|child| child.name().clone())
            .chain(table::readings(true).map(|row| Name::new(row.name)))
    }

    /// `upper_body.head`, for a `head` that lies deeper than it was looked for.
    fn way_to(&self, name: &Name) -> Option<Name> {
        let model = &self.model;
        let found = model
            .skeleton
            .subtree(self.part)
            .skip(1)
            .find(|&part| model.is_posable(part) && model.parts[part].name == *name)?;
        let steps = model.path(found).split_off(model.path(self.part).len());
        Some(Name::new(&steps.iter().map(Name::as_str).collect::<Vec<_>>().join(".")))
    }
}
