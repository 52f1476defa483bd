use std::collections::HashSet;

use runaway_model::{Role, Status};
use runaway_words::thousands;

use super::Checker;
use super::events::slow_call;
use crate::table::{self, Op, Param, SETTINGS, SceneryOp, Takes, Unit};
use crate::text::python;
use crate::{
    Argument, Assign, Binding, Expr, ExprKind, Fault, Fix, Kind, Meaning, Name, Parameter, Scope,
    Span, Spot, Statement, limits, outfit, takes_setting,
};

const WHOLE_LINE: Span = Span { start: 0, end: 0 };

impl Checker<'_> {
    pub(super) fn statement(&mut self, statement: &Statement, scope: &Scope<'_>) {
        let word = match statement {
            Statement::Add { .. } => "add",
            Statement::Place(_) => "place",
            Statement::Def { .. } => "def",
            _ => "on",
        };
        if let Some(Statement::Place(_)) = scope.within.last().map(|outer| outer.statement()) {
            if !matches!(statement, Statement::Add { .. })
                && !scope.declarations.is_scene(statement)
            {
                return self.error(WHOLE_LINE, Fault::NotInPlace);
            }
        } else if statement.is_top_level_only() && !scope.within.is_empty() {
            return self.error(WHOLE_LINE, Fault::TopLevelOnly { word: word.to_owned() });
        }
        let mut around = scope.within.iter().rev().map(|block| block.statement());
        match statement {
            Statement::Add { name, model, settings } => {
                self.character(name, model, settings, scope);
            }
            Statement::Place(name) => self.place(name, scope),
            Statement::Def { name, parameters } => self.function(name, parameters, scope),
            Statement::On(event, name) => {
                self.event(event, name.is_some(), &Scope::shared(scope.declarations));
            }
            Statement::While(test) | Statement::If(test) | Statement::Elif(test) => {
                self.value(test, Takes::Bool, scope);
            }
            Statement::Repeat(count) => self.value(count, Takes::Number(Unit::Plain), scope),
            Statement::For { list, .. } => self.value(list, Takes::ListOrText, scope),
            Statement::Local { value, .. } => self.value(value, Takes::Anything, scope),
            Statement::Set { target, how, value } => self.assignment(target, *how, value, scope),
            Statement::Do(_) if scope.declarations.is_scene(statement) => {
                self.scene(statement, scope);
            }
            Statement::Do(expr) => self.action(expr, scope),
            Statement::Break | Statement::Continue => {
                let is_break = *statement == Statement::Break;
                let fault = match around.find(|outer| outer.is_loop() || is_apart(outer)) {
                    Some(outer) if outer.is_loop() => return,
                    Some(outer) if is_break && outer.starts_branches() => Fault::BreakInBranch,
                    Some(_) => Fault::LeavesScript { word: statement.to_string() },
                    None if is_break => Fault::BreakOutsideLoop,
                    None => Fault::ContinueOutsideLoop,
                };
                self.error(WHOLE_LINE, fault);
            }
            Statement::Return(value) => {
                match around.find(|outer| matches!(outer, Statement::Def { .. }) || is_apart(outer))
                {
                    Some(Statement::Def { .. }) => {}
                    Some(Statement::Meanwhile) => {
                        self.error(WHOLE_LINE, Fault::LeavesScript { word: "return".to_owned() });
                    }
                    Some(_) => self.error(WHOLE_LINE, Fault::ReturnInBranch),
                    None => self.error(WHOLE_LINE, Fault::ReturnOutsideFunction),
                }
                if let Some(value) = value {
                    self.value(value, Takes::Anything, scope);
                }
            }
            Statement::Iterative
            | Statement::Simultaneous
            | Statement::Meanwhile
            | Statement::Forever
            | Statement::Else => {}
            Statement::Global(_) | Statement::Comment(_) => {}
        }
    }

    fn character(&mut self, name: &Name, model: &Name, settings: &[Argument], scope: &Scope<'_>) {
        let character = scope.declarations.character(name);
        let was_within_limit = self.characters <= limits::CHARACTERS;
        self.characters += 1 + character.map_or(0, |character| character.start.copies.len());
        if was_within_limit && self.characters > limits::CHARACTERS {
            self.error(
                WHOLE_LINE,
                Fault::TooManyCharacters { most: thousands(limits::CHARACTERS) },
            );
        }
        if character.is_some_and(|first| first.block != self.block) {
            self.error(WHOLE_LINE, Fault::NameTaken { name: name.clone() });
        }
        self.model(model, Fault::UnknownModel { name: model.clone() });

        let role = self.library.get(model).map(|model| model.role);
        let place = character.and_then(|character| character.place);
        let first = role.filter(|role| matches!(role, Role::Camera | Role::Sun)).and_then(|role| {
            let mut all = scope.declarations.characters.iter();
            all.find(|other| other.role() == role && other.place == place)
        });
        if let Some(first) = first.filter(|first| first.block != self.block) {
            self.warn(WHOLE_LINE, Fault::SecondEquipment { first: first.name.clone() });
        }
        let mut usual = settings.to_vec();
        if let Some(loaded) = self.library.get(model) {
            self.outfit(loaded, settings);
            usual.retain(|setting| outfit::choice_of(setting, loaded).is_none());
        } else {
            // Any other keyword may be one of the missing model's choices.
            let is_usual = |keyword: &Name| SETTINGS.iter().any(|it| it.name == keyword.key());
            usual.retain(|setting| setting.keyword.as_ref().is_none_or(is_usual));
        }
        for (keyword, span) in self.settings(model, SETTINGS, &usual, scope) {
            if role.is_some_and(|role| !takes_setting(role, keyword)) {
                self.warn(
                    span,
                    Fault::SettingUnused { model: model.clone(), keyword: keyword.to_owned() },
                );
            }
        }
    }

    fn place(&mut self, name: &Name, scope: &Scope<'_>) {
        let places = &scope.declarations.places;
        if places.get(limits::PLACES).is_some_and(|extra| extra.block == self.block) {
            self.error(WHOLE_LINE, Fault::TooManyPlaces { most: limits::PLACES });
        }
        if scope.declarations.place(name).is_some_and(|first| places[first].block != self.block) {
            self.error(WHOLE_LINE, Fault::NameTaken { name: name.clone() });
        }
    }

    pub(super) fn place_name(&mut self, name: &Name, span: Span, scope: &Scope<'_>) {
        if scope.declarations.place(name).is_none() {
            let known = scope.declarations.places.iter().map(|place| place.name.clone());
            self.misspelt(span, Fault::UnknownPlace { name: name.clone() }, name, known);
        }
    }

    fn scene(&mut self, statement: &Statement, scope: &Scope<'_>) {
        let Some(call) = statement.call() else { return };
        let mut places = scope.declarations.places.iter();
        let place =
            scope.within.last().and_then(|outer| places.position(|it| it.block == outer.id));
        if !scope.within.is_empty() && place.is_none() {
            self.error(WHOLE_LINE, Fault::TopLevelOnly { word: call.name.to_string() });
        } else if scope.declarations.scene_of(place).block != Some(self.block) {
            self.error(WHOLE_LINE, Fault::SecondScene);
        } else {
            self.settings(
                &call.name,
                table::row(Op::Scenery(SceneryOp::Scene)).params,
                &call.arguments,
                scope,
            );
        }
    }

    /// Nothing runs before these are read, so each must be written out. Gives the keywords that
    /// were used.
    fn settings(
        &mut self,
        name: &Name,
        params: &[Param<'static>],
        settings: &[Argument],
        scope: &Scope<'_>,
    ) -> Vec<(&'static str, Span)> {
        let binding = Binding::new(params.to_vec(), settings);
        if self.left_over(name, &binding, settings) {
            return Vec::new();
        }
        let given: Vec<_> =
            binding.values(settings).filter_map(|(param, value)| Some((param, value?))).collect();
        for &(param, value) in &given {
            match (param.takes, &value.kind) {
                (Takes::Number(_), ExprKind::Number(number)) => {
                    param
                        .takes
                        .check_amount(*number)
                        .unwrap_or_else(|fault| self.error(value.span, fault));
                }
                (Takes::Bool, ExprKind::Bool(_)) | (Takes::Text, ExprKind::Text(_)) => {}
                (Takes::Spots, _) if Spot::read_all(value).is_some() => {}
                (Takes::Spots, _) => self.error(value.span, Fault::BadSpots),
                (Takes::Choice(choice), ExprKind::Name(word))
                    if choice.spelt_by(value).is_none() =>
                {
                    self.not_a_choice(choice, word, value.span);
                }
                (Takes::Choice(_), ExprKind::Name(_)) => {}
                (Takes::Choice(_), ExprKind::Text(_)) => {
                    self.value(value, param.takes, scope);
                }
                _ => self
                    .error(value.span, Fault::SettingNotWritten { wanted: param.takes.describe() }),
            }
        }
        given.into_iter().map(|(param, value)| (param.name, value.span)).collect()
    }

    fn model(&mut self, name: &Name, unknown: Fault) {
        match self.library.status(name) {
            None => self.misspelt(WHOLE_LINE, unknown, name, self.library.names().cloned()),
            Some(Status::Waiting) => {
                self.error(WHOLE_LINE, Fault::ModelNotHere { name: name.clone() });
            }
            Some(Status::Broken(error)) => {
                self.error(
                    WHOLE_LINE,
                    Fault::BrokenModel { name: name.clone(), reason: error.to_string() },
                );
            }
            Some(Status::Ready(model)) if self.models_seen.insert(name.clone()) => {
                for warning in &model.report.warnings {
                    self.warn(
                        WHOLE_LINE,
                        Fault::ModelWarning { name: name.clone(), reason: warning.to_string() },
                    );
                }
            }
            Some(Status::Ready(_)) => {}
        }
    }

    fn function(&mut self, name: &Name, parameters: &[Parameter], scope: &Scope<'_>) {
        if scope.declarations.function(name).is_some_and(|(_, first)| first.block != self.block) {
            self.error(WHOLE_LINE, Fault::NameTaken { name: name.clone() });
        }
        let mut seen = HashSet::new();
        let shared = &Scope::shared(scope.declarations);
        for Parameter { name, kind, default } in parameters {
            if let Some(default) = default {
                self.value(default, Takes::Anything, shared);
                if let Some(call) = slow_call(default, shared) {
                    let fault = Fault::FunctionInDefault { name: call.name.clone() };
                    self.error(call.name_span, fault);
                }
            }
            if !seen.insert(name) {
                self.error(WHOLE_LINE, Fault::NameTaken { name: name.clone() });
            }
            let words = Takes::NAMED.map(|(word, _)| Name::new(word));
            let Some(kind) = kind.as_ref().filter(|kind| !words.contains(kind)) else { continue };
            self.model(kind, Fault::UnknownKind { name: kind.clone() });
            if self.library.status(kind).is_none() {
                self.suggest(kind, self.library.names().cloned().chain(words));
                if let Some((right, last)) = python::kind_for(kind).zip(self.found.last_mut()) {
                    last.fix = Some(Fix { wrong: kind.clone(), right });
                }
            }
        }
    }

    fn assignment(&mut self, target: &Expr, how: Assign, value: &Expr, scope: &Scope<'_>) {
        match &target.kind {
            ExprKind::Name(name)
                if matches!(scope.meaning(name), Meaning::Character(_) | Meaning::Builtin(_)) =>
            {
                self.error(target.span, Fault::CannotChange { name: name.clone() });
            }
            ExprKind::Member(_, names)
                if let Some(name) = names.last()
                    && (table::is_taken(name) || scope.kind(target).known_part().is_some()) =>
            {
                self.error(target.span, Fault::CannotSet { name: name.clone() });
            }
            _ => self.value(target, Takes::Anything, scope),
        }
        let takes = match (how, scope.kind(value)) {
            (Assign::Set | Assign::Add, _) | (Assign::Multiply, Kind::Text | Kind::List) => {
                Takes::Anything
            }
            _ => Takes::Number(Unit::Plain),
        };
        self.value(value, takes, scope);
    }
}

/// Whether a block's lines run apart from the script that it is in.
fn is_apart(statement: &Statement) -> bool {
    statement.starts_branches() || *statement == Statement::Meanwhile
}

impl Fault {
    pub fn amount_too_big() -> Self {
        Self::AmountTooBig { most: crate::text::number_text(limits::AMOUNT) }
    }
}
