use std::collections::HashSet;

use runaway_model::{Role, Status};
use runaway_words::thousands;

use super::Checker;
use crate::table::{self, EventOp, Op, Param, SETTINGS, SceneryOp, Takes, Unit};
use crate::{
    Argument, Assign, Binding, Callee, Expr, ExprKind, Fault, Meaning, Name, Parameter, Scope,
    Span, Statement, limits, takes_setting,
};

const WHOLE_LINE: Span = Span { start: 0, end: 0 };

impl Checker<'_> {
    pub(super) fn statement(&mut self, statement: &Statement, scope: &Scope<'_>) {
        let word = match statement {
            Statement::Add { .. } => "add",
            Statement::Def { .. } => "def",
            _ => "on",
        };
        if statement.is_top_level_only() && !scope.within.is_empty() {
            return self.error(WHOLE_LINE, Fault::TopLevelOnly { word: word.to_owned() });
        }
        let mut around = scope.within.iter().rev().map(|block| block.statement());
        match statement {
            Statement::Add { name, model, settings } => {
                self.character(name, model, settings, scope);
            }
            Statement::Def { name, parameters } => self.function(name, parameters, scope),
            Statement::On(event) => self.event(event, &Scope::shared(scope.declarations)),
            Statement::While(test) | Statement::If(test) | Statement::Elif(test) => {
                self.value(test, Takes::Bool, scope);
            }
            Statement::Repeat(count) => self.value(count, Takes::Number(Unit::Plain), scope),
            Statement::For { list, .. } => self.value(list, Takes::List, scope),
            Statement::Local { value, .. } => self.value(value, Takes::Anything, scope),
            Statement::Set { target, how, value } => self.assignment(target, *how, value, scope),
            Statement::Do(_) if scope.declarations.is_scene(statement) => {
                self.scene(statement, scope);
            }
            Statement::Do(expr) => self.action(expr, scope),
            Statement::Break => {
                match around.find(|outer| outer.is_loop() || outer.starts_branches()) {
                    Some(outer) if outer.is_loop() => {}
                    Some(_) => self.error(WHOLE_LINE, Fault::BreakInBranch),
                    None => self.error(WHOLE_LINE, Fault::BreakOutsideLoop),
                }
            }
            Statement::Return(value) => {
                match around
                    .find(|outer| matches!(outer, Statement::Def { .. }) || outer.starts_branches())
                {
                    Some(Statement::Def { .. }) => {}
                    Some(_) => self.error(WHOLE_LINE, Fault::ReturnInBranch),
                    None => self.error(WHOLE_LINE, Fault::ReturnOutsideFunction),
                }
                if let Some(value) = value {
                    self.value(value, Takes::Anything, scope);
                }
            }
            Statement::Iterative
            | Statement::Simultaneous
            | Statement::Forever
            | Statement::Else => {}
            Statement::Comment(_) => {}
        }
    }

    fn character(&mut self, name: &Name, model: &Name, settings: &[Argument], scope: &Scope<'_>) {
        self.characters += 1;
        if self.characters == limits::CHARACTERS + 1 {
            self.error(
                WHOLE_LINE,
                Fault::TooManyCharacters { most: thousands(limits::CHARACTERS) },
            );
        }
        if scope.declarations.character(name).is_some_and(|first| first.block != self.block) {
            self.error(WHOLE_LINE, Fault::NameTaken { name: name.clone() });
        }
        self.model(model, Fault::UnknownModel { name: model.clone() });

        let role = self.library.get(model).map(|model| model.role);
        let first = role
            .filter(|role| matches!(role, Role::Camera | Role::Sun))
            .and_then(|role| scope.declarations.with_role(role));
        if let Some(first) = first.filter(|first| first.block != self.block) {
            self.warn(WHOLE_LINE, Fault::SecondEquipment { first: first.name.clone() });
        }
        for (keyword, span) in self.settings(model, SETTINGS, settings, scope) {
            if role.is_some_and(|role| !takes_setting(role, keyword)) {
                self.warn(
                    span,
                    Fault::SettingUnused { model: model.clone(), keyword: keyword.to_owned() },
                );
            }
        }
    }

    fn scene(&mut self, statement: &Statement, scope: &Scope<'_>) {
        let Some(call) = statement.call() else { return };
        if !scope.within.is_empty() {
            self.error(WHOLE_LINE, Fault::TopLevelOnly { word: call.name.to_string() });
        } else if scope.declarations.scene.block != Some(self.block) {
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
        for Parameter { name, kind } in parameters {
            if !seen.insert(name) {
                self.error(WHOLE_LINE, Fault::NameTaken { name: name.clone() });
            }
            let words = Takes::NAMED.map(|(word, _)| Name::new(word));
            let Some(kind) = kind.as_ref().filter(|kind| !words.contains(kind)) else { continue };
            self.model(kind, Fault::UnknownKind { name: kind.clone() });
            if self.library.status(kind).is_none() {
                self.suggest(kind, self.library.names().cloned().chain(words));
            }
        }
    }

    fn event(&mut self, event: &Expr, scope: &Scope<'_>) {
        let Some(call) = event.as_call() else { return };
        let Some(callee @ Callee::Builtin(command)) = Callee::event(call) else {
            let names = table::events().map(|row| Name::new(row.name));
            return self.misspelt(
                call.name_span,
                Fault::UnknownEvent { name: call.name.clone() },
                &call.name,
                names,
            );
        };
        for Argument { value, .. } in &call.arguments {
            // Keys and messages are matched up before the run; touch screens need the keys for
            // their buttons.
            if matches!(command.op, Op::Event(EventOp::Key) | Op::Event(EventOp::Message))
                && !matches!(value.kind, ExprKind::Text(_) | ExprKind::Empty)
            {
                return self.error(value.span, Fault::EventNeedsText);
            }
            // An event is tested between scripts, where nothing may take time.
            value.any(&mut |inner| {
                let own = inner
                    .as_call()
                    .filter(|call| matches!(scope.callee(call), Some(Callee::Function(..))));
                own.inspect(|call| {
                    self.error(call.name_span, Fault::FunctionInEvent { name: call.name.clone() });
                })
                .is_some()
            });
        }
        self.arguments(callee, call, scope);
    }

    fn assignment(&mut self, target: &Expr, how: Assign, value: &Expr, scope: &Scope<'_>) {
        match target.as_name().map(|name| (name, scope.meaning(name))) {
            Some((name, Meaning::Character(_) | Meaning::Builtin(_))) => {
                self.error(target.span, Fault::CannotChange { name: name.clone() });
            }
            _ => self.value(target, Takes::Anything, scope),
        }
        self.value(
            value,
            if how == Assign::Subtract { Takes::Number(Unit::Plain) } else { Takes::Anything },
            scope,
        );
    }
}

impl Fault {
    pub fn amount_too_big() -> Self {
        Self::AmountTooBig { most: crate::text::number_text(limits::AMOUNT) }
    }
}
