use runaway_model::Role;

use super::Checker;
use crate::table::{self, Choice, Command, Subject, Takes, Unit};
use crate::text::python;
use crate::{
    Expr, ExprKind, Fault, Kind, KnownPart, Meaning, Name, Operator, Precedence, Scope, Span, Unary,
};

impl Operator {
    /// What may stand on its left or its right, given a value of this kind there.
    pub fn takes_on(self, is_right: bool, kind: &Kind) -> Takes {
        match (self, kind) {
            (Self::In | Self::NotIn, _) if is_right => Takes::ListOrText,
            (Self::Multiply, Kind::Text | Kind::List) => Takes::ListOrText,
            _ => self.takes(),
        }
    }

    /// What usually stands on either side.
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
                Takes::Number(Unit::Share | Unit::Times | Unit::Note | Unit::Speed | Unit::Tempo),
            ) => {
                return takes
                    .check_amount(*number)
                    .unwrap_or_else(|fault| self.warn(expr.span, fault));
            }
            (_, Takes::Model) => return self.model_name(expr),
            (_, Takes::Worn) if scope.worn_word(expr).is_some() => return,
            (_, Takes::Place) if scope.place(expr).is_some() => return,
            (ExprKind::Name(name), Takes::Place)
                if matches!(scope.meaning(name), Meaning::Unknown) =>
            {
                return self.place_name(name, expr.span, scope);
            }
            (ExprKind::Text(text), Takes::Place) => {
                return self.place_name(&Name::new(text), expr.span, scope);
            }
            (ExprKind::Name(name), _) if matches!(scope.meaning(name), Meaning::Unknown) => {
                return self.unknown_name(expr.span, name, takes, scope);
            }
            (ExprKind::Member(_, names), Takes::Variable)
                if names.last().and_then(|last| scope.declarations.own_value(last)).is_some() =>
            {
                return self.inner_values(expr, scope);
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
            ExprKind::Slice(slice) => {
                self.value(&slice.whole, Takes::ListOrText, scope);
                for end in slice.from.iter().chain(&slice.to) {
                    self.value(end, Takes::Number(Unit::Plain), scope);
                }
            }
            ExprKind::List(items) | ExprKind::Format(items) => {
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
            ExprKind::Chain(first, rest) => self.chain(first, rest, scope),
            ExprKind::Empty
            | ExprKind::Number(_)
            | ExprKind::Text(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_) => {}
        }
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], scope: &Scope<'_>) {
        let mut left = first;
        for (index, (operator, right)) in rest.iter().enumerate() {
            let [left_kind, right_kind] = [left, right].map(|side| self.usage.kind(side, scope));
            let span = left.span.to(right.span);
            if index == 0 && *operator == Operator::Remainder && matches!(left_kind, Kind::Text) {
                self.warn(span, python::for_percent());
                return self.value(right, Takes::Anything, scope);
            }
            if index == 0 {
                self.value(first, operator.takes_on(false, &left_kind), scope);
            }
            self.value(right, operator.takes_on(true, &right_kind), scope);
            if (Operator::Less..=Operator::GreaterOrEqual).contains(operator)
                && let (Kind::Text, Kind::Number) | (Kind::Number, Kind::Text) =
                    (left_kind, right_kind)
            {
                self.warn(span, Fault::TextAgainstNumber);
            }
            left = right;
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
        if let Some(advice) = python::for_name(name) {
            return self.error(span, advice);
        }
        if super::outfits::is_answer(name, scope) {
            return self.error(span, Fault::NeedsQuotes { name: name.clone() });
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
        if self.is_module(base, scope) {
            return;
        }
        self.value(base, Takes::Target, scope);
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
            let reading = table::reading(name, true);
            let is_pointers = |row: &Command| Kind::Pointer.fits(row.subject_takes());
            match &kind {
                Kind::Part(Some(known))
                    if known.find(name).is_none()
                        && scope.declarations.own_value(name).is_none()
                        && reading.is_none_or(|row| matches!(row.subject, Subject::Value(_))) =>
                {
                    let owner = owner.unwrap_or_else(|| known.name().clone());
                    return self.unknown_part(span, owner, known, name, scope);
                }
                Kind::Pointer if !reading.is_some_and(is_pointers) => {
                    let owner = owner.unwrap_or_else(|| name.clone());
                    let own = table::readings(true).filter(|row| is_pointers(row));
                    let fault = Fault::UnknownPart { owner, name: name.clone() };
                    return self.misspelt(span, fault, name, own.map(|row| row.name.into()));
                }
                _ => {}
            }
            kind = scope.member(&kind, name, false);
            owner = Some(name.clone());
        }
    }

    /// Says so if what stands before a dot is one of Python's modules.
    pub(super) fn is_module(&mut self, base: &Expr, scope: &Scope<'_>) -> bool {
        let is_free =
            |name: &&Name| matches!(scope.meaning(name), Meaning::Unknown | Meaning::Builtin(_));
        let advice = base.as_name().filter(is_free).and_then(python::for_module);
        advice.map(|advice| self.error(base.span, advice)).is_some()
    }

    fn unknown_part(
        &mut self,
        span: Span,
        owner: Name,
        known: &KnownPart,
        name: &Name,
        scope: &Scope<'_>,
    ) {
        let is_command = table::callables(true).any(|row| row.name == name.key() && known.has(row));
        if is_command
            || table::is_taken(name)
            || !scope.declarations.methods(name, Some(known)).is_empty()
        {
            return self.error(span, Fault::NeedsBrackets { name: name.clone() });
        }
        let fault = known.lacks(owner, name);
        if matches!(fault, Fault::UnclearPart { .. }) {
            return self.error(span, fault);
        }
        let own_values = scope.declarations.own_values.iter().cloned();
        self.misspelt(span, fault, name, known.member_names().chain(own_values));
    }
}

impl KnownPart {
    /// What may follow a dot without brackets: its children, its readings, and then the parts that
    /// lie deeper.
    pub fn member_names(&self) -> impl Iterator<Item = Name> {
        let readings = table::readings(true).filter(|row| row.subject.takes() == Takes::Part);
        let below = self.model.skeleton.subtree(self.part).skip(1);
        let deeper = below.filter(|&part| self.model.is_posable(part));
        self.children()
            .map(|child| child.name().clone())
            .chain(readings.map(|row| Name::new(row.name)))
            .chain(deeper.map(|part| self.model.parts[part].name.clone()))
    }
}
