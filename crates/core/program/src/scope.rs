//! What each name means at one place in a program.

use std::collections::HashMap;
use std::rc::Rc;

use crate::table::{self, Choice, Command, EventOp, Form, Op, Subject, Takes, ValueOp};
use crate::{
    Block, BlockId, Call, Callee, Declarations, Expr, ExprKind, Kind, KnownPart, Method, Name,
    Operator, Precedence, Program, Statement, Unary, outfit,
};

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// A `for` variable, by how many `for` blocks lie outside its own.
    Loop(usize),
    /// A parameter or a `local`, by its place in the call. Parameters come first.
    Local(usize),
    Character(usize),
    Variable(usize),
    Builtin(&'static Command),
    Unknown,
}

#[derive(Clone, Debug)]
struct Local {
    name: Name,
    /// What a parameter says that it is.
    declared: Kind,
    guess: Kind,
}

#[derive(Clone, Debug, Default)]
struct Locals {
    all: Vec<Local>,
    by_name: HashMap<Name, usize>,
}

/// The names in reach, and the blocks around.
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    pub declarations: &'a Declarations,
    /// The blocks that hold this place, outermost first.
    pub within: Vec<&'a Block>,
    locals: Rc<Locals>,
    loops: Vec<Local>,
}

impl<'a> Scope<'a> {
    /// Only the names that the whole program shares.
    pub fn shared(declarations: &'a Declarations) -> Self {
        Self { declarations, within: Vec::new(), locals: Rc::default(), loops: Vec::new() }
    }

    /// The top of the main script.
    pub fn main(program: &'a Program, declarations: &'a Declarations) -> Self {
        let mut scope = Self::shared(declarations);
        for block in program.blocks.iter().filter(|block| !block.statement().is_script()) {
            scope.find_locals(block);
        }
        scope
    }

    /// The scope of `block`'s body, given that this is the scope of its line.
    pub fn inside(&self, block: &'a Block) -> Self {
        let mut scope = if block.statement().is_script() {
            Self::shared(self.declarations)
        } else {
            self.clone()
        };
        scope.within.push(block);
        match block.statement() {
            Statement::For { variable, list, .. } => {
                let guess = self.guess_item(list);
                scope.loops.push(Local { name: variable.clone(), declared: Kind::Unknown, guess });
            }
            Statement::Def { name, parameters } => {
                let function = self
                    .declarations
                    .function(name)
                    .filter(|(_, function)| function.block == block.id);
                for (index, parameter) in parameters.iter().enumerate() {
                    let kind = function
                        .map_or(Kind::Unknown, |(_, function)| function.inputs[index].kind());
                    scope.add_local(&parameter.name, kind.clone(), kind);
                }
            }
            Statement::On(event, Some(name)) => {
                let [declared, guess] = [false, true].map(|guessing| scope.named(event, guessing));
                scope.add_local(name, declared, guess);
            }
            _ => {}
        }
        if block.statement().is_script() {
            for inner in &block.body {
                scope.find_locals(inner);
            }
        }
        scope
    }

    /// The kind of what `on EVENT as NAME` names.
    fn named(&self, event: &Expr, guessing: bool) -> Kind {
        let Some(call) = event.as_call() else { return Kind::Unknown };
        let Some(callee @ Callee::Builtin(Command { op: Op::Event(op), .. })) = Callee::event(call)
        else {
            return Kind::Unknown;
        };
        let argument = |place| callee.bind(call).values(&call.arguments).nth(place)?.1;
        let kind = |place| argument(place).map_or(Kind::Unknown, |it| self.infer(it, guessing));
        match op {
            EventOp::Click | EventOp::Copy => {
                Kind::Part(kind(0).known_part().map(|known| KnownPart::body(&known.model)))
            }
            EventOp::Touch | EventOp::Near => match kind(1) {
                Kind::AnyOfModel => {
                    let model = argument(1).and_then(|any| any.children().first()?.as_name());
                    let mut cast = self.declarations.characters.iter();
                    let one = cast.find(|character| Some(&character.model_name) == model);
                    Kind::Part(one.and_then(|one| one.model.as_ref()).map(KnownPart::body))
                }
                kind => kind,
            },
            EventOp::Key | EventOp::Button | EventOp::Arrive => Kind::Text,
            EventOp::Every => Kind::Number,
            EventOp::Start | EventOp::Message => Kind::Unknown,
        }
    }

    /// Calls `each` on every block in the order of its line, and looks inside those for which it
    /// returns true.
    pub fn visit(
        program: &'a Program,
        declarations: &'a Declarations,
        each: &mut impl FnMut(&'a Block, &Self) -> bool,
    ) {
        Self::main(program, declarations).visit_blocks(&program.blocks, each);
    }

    pub fn visit_blocks(
        &self,
        blocks: &'a [Block],
        each: &mut impl FnMut(&'a Block, &Self) -> bool,
    ) {
        for block in blocks {
            if each(block, self) {
                if !block.body.is_empty() {
                    self.inside(block).visit_blocks(&block.body, each);
                }
                self.visit_blocks(&block.arms, each);
            }
        }
    }

    /// The block with `id`, and the scope of its line.
    pub fn at(
        program: &'a Program,
        declarations: &'a Declarations,
        id: BlockId,
    ) -> Option<(&'a Block, Self)> {
        let trail = program.trail(id);
        let holders = trail.iter().rev().filter(|(_, is_in_body)| *is_in_body);
        Some((
            trail.first()?.0,
            holders
                .fold(Self::main(program, declarations), |scope, (holder, _)| scope.inside(holder)),
        ))
    }

    /// A `local` line anywhere in a script makes that name local throughout it.
    fn find_locals(&mut self, block: &Block) {
        if block.line.off {
            return;
        }
        if let Statement::Local { name, value } = block.statement()
            && !self.locals.by_name.contains_key(name)
        {
            self.add_local(name, Kind::Unknown, self.guess(value));
        }
        for inner in block.body.iter().chain(&block.arms) {
            self.find_locals(inner);
        }
    }

    fn add_local(&mut self, name: &Name, declared: Kind, guess: Kind) {
        let locals = Rc::make_mut(&mut self.locals);
        locals.by_name.insert(name.clone(), locals.all.len());
        locals.all.push(Local { name: name.clone(), declared, guess });
    }

    /// The script's parameters and `local` variables, in the order of [`Meaning::Local`].
    pub fn locals(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.locals.all.iter().map(|local| &local.name)
    }

    /// Every variable in reach, the nearest first. A name that is hidden comes again.
    pub fn variables(&self) -> impl Iterator<Item = &Name> {
        self.loops
            .iter()
            .rev()
            .map(|local| &local.name)
            .chain(self.locals())
            .chain(&self.declarations.variables)
    }

    /// Every variable and character in reach.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.variables().chain(self.declarations.characters.iter().map(|character| &character.name))
    }

    pub fn meaning(&self, name: &Name) -> Meaning {
        let in_loop = self.loops.iter().rposition(|local| local.name == *name).map(Meaning::Loop);
        in_loop
            .or_else(|| self.locals.by_name.get(name).copied().map(Meaning::Local))
            .or_else(|| self.declarations.values_by_name.get(name).copied())
            .or_else(|| table::reading(name, false).map(Meaning::Builtin))
            .unwrap_or(Meaning::Unknown)
    }

    /// Which word of `choice` an argument is. A variable that is called `gray` stays that variable.
    pub fn word(&self, choice: Choice, expr: &Expr) -> Option<usize> {
        let is_own = |name: &Name| choice.gives_way(name) && self.is_variable(name);
        choice.spelt_by(expr).filter(|_| !expr.as_name().is_some_and(is_own))
    }

    /// What a value in `wear` says as it stands. A variable stays that variable, but a character
    /// that is called `bob` does not hide the hair style.
    pub fn worn_word<'e>(&self, value: &'e Expr) -> Option<&'e str> {
        outfit::written_word(value)
            .filter(|_| !value.as_name().is_some_and(|it| self.is_variable(it)))
    }

    fn is_variable(&self, name: &Name) -> bool {
        matches!(self.meaning(name), Meaning::Variable(_) | Meaning::Local(_) | Meaning::Loop(_))
    }

    /// What a call most likely calls.
    pub fn callee(&self, call: &Call) -> Option<Callee<'a>> {
        let first = |guessing| self.resolve(call, guessing).into_iter().next();
        first(true).or_else(|| first(false))
    }

    /// All that a call may turn out to call. After a dot, that can depend on the run.
    pub fn callees(&self, call: &Call) -> Vec<Callee<'a>> {
        self.resolve(call, false)
    }

    /// The table's row for a call, whether or not something else hides it.
    pub fn row(call: &Call) -> Option<Callee<'a>> {
        Callee::among(table::callables(call.subject.is_some()), call)
    }

    /// A program's own function hides a built-in one of the same name.
    fn resolve(&self, call: &Call, guessing: bool) -> Vec<Callee<'a>> {
        let row = Self::row(call);
        let Some(subject) = &call.subject else {
            let own = self.declarations.function(&call.name);
            let own = own.map(|(index, function)| Callee::Function(index, function));
            return own.or(row).into_iter().collect();
        };
        let methods = |part| self.declarations.methods(&call.name, part).into_iter();
        let is_for_values =
            matches!(row, Some(Callee::Builtin(Command { subject: Subject::Value(_), .. })));
        if table::is_taken(&call.name) {
            // Characters and lists each have a `remove`.
            let is_part = is_for_values && matches!(self.infer(subject, guessing), Kind::Part(_));
            let rows = table::callables(true).filter(|row| row.subject.takes() == Takes::Part);
            return if is_part { Callee::among(rows, call) } else { row }.into_iter().collect();
        }
        if methods(None).len() == 0 {
            return row.into_iter().collect();
        }
        match self.infer(subject, guessing) {
            Kind::Part(Some(known)) => {
                methods(Some(&known)).map(Callee::Method).chain(row).take(1).collect()
            }
            Kind::Unknown if is_for_values => {
                row.into_iter().chain(methods(None).map(Callee::Method)).collect()
            }
            Kind::Part(None) | Kind::Unknown => {
                methods(None).map(Callee::Method).chain(row).collect()
            }
            _ => row.into_iter().collect(),
        }
    }

    /// What `expr` is sure to be. A variable could be anything.
    pub fn kind(&self, expr: &Expr) -> Kind {
        self.infer(expr, false)
    }

    /// What `expr` is likely to be, taking each variable to keep the kind of its first value.
    pub fn guess(&self, expr: &Expr) -> Kind {
        self.infer(expr, true)
    }

    fn guess_item(&self, list: &Expr) -> Kind {
        match &list.kind {
            ExprKind::List(items) => items.first().map_or(Kind::Unknown, |item| self.guess(item)),
            ExprKind::Call(call) if call.name.key() == "range" => Kind::Number,
            ExprKind::Call(call) if call.name.key() == "split" => Kind::Text,
            ExprKind::Text(_) | ExprKind::Format(_) => Kind::Text,
            ExprKind::Member(base, names)
                if names.last().is_some_and(|name| name.key() == "parts") =>
            {
                let owner = names[..names.len() - 1]
                    .iter()
                    .fold(self.guess(base), |owner, name| self.member(&owner, name, true));
                Kind::Part(owner.known_part().and_then(|known| known.children().next()))
            }
            ExprKind::Member(base, names)
                if names.last().is_some_and(|name| name.key() == "copies") =>
            {
                self.guess(base)
            }
            _ => Kind::Unknown,
        }
    }

    fn infer(&self, expr: &Expr, guessing: bool) -> Kind {
        let of_local =
            |local: &Local| if guessing { local.guess.clone() } else { local.declared.clone() };
        match &expr.kind {
            ExprKind::Empty | ExprKind::Index(_) => Kind::Unknown,
            ExprKind::Number(_) | ExprKind::Unary(Unary::Negate, _) => Kind::Number,
            ExprKind::Text(_) | ExprKind::Format(_) => Kind::Text,
            ExprKind::Slice(slice) => match self.infer(&slice.whole, guessing) {
                kind @ (Kind::Text | Kind::List) => kind,
                _ => Kind::Unknown,
            },
            ExprKind::Bool(_) | ExprKind::Unary(Unary::Not, _) => Kind::Bool,
            ExprKind::List(_) => Kind::List,
            ExprKind::Name(name) => match self.meaning(name) {
                Meaning::Loop(index) => of_local(&self.loops[index]),
                Meaning::Local(index) => of_local(&self.locals.all[index]),
                Meaning::Character(index) => Kind::Part(
                    self.declarations.characters[index].model.as_ref().map(KnownPart::body),
                ),
                Meaning::Variable(index) if guessing => self.declarations.guesses[index].clone(),
                Meaning::Builtin(command) => result_kind(command),
                Meaning::Variable(_) | Meaning::Unknown => Kind::Unknown,
            },
            ExprKind::Member(base, names) => {
                names.iter().fold(self.infer(base, guessing), |owner, name| {
                    self.member(&owner, name, guessing)
                })
            }
            ExprKind::Call(call) => match self.resolve(call, guessing)[..] {
                [_, _, ..] if !guessing => Kind::Unknown,
                // Lists can be copied too.
                [Callee::Builtin(Command { op: Op::Value(ValueOp::Copy), .. })] => {
                    match call.subject.as_ref().map(|original| self.infer(original, guessing)) {
                        Some(Kind::Part(_)) if !guessing => Kind::Part(None),
                        kind => kind.unwrap_or(Kind::Unknown),
                    }
                }
                [Callee::Builtin(command), ..] => result_kind(command),
                [Callee::Function(_, function) | Callee::Method(Method { function, .. }), ..]
                    if !function.gives_value =>
                {
                    Kind::Nothing
                }
                _ => Kind::Unknown,
            },
            ExprKind::Chain(first, rest) => match expr.precedence() {
                Precedence::Power => Kind::Number,
                Precedence::Product => rest.iter().fold(
                    self.infer(first, guessing),
                    |left, (operator, right)| match (left, self.infer(right, guessing)) {
                        _ if *operator != Operator::Multiply => Kind::Number,
                        (kind @ (Kind::Text | Kind::List), _)
                        | (_, kind @ (Kind::Text | Kind::List)) => kind,
                        (Kind::Unknown, _) | (_, Kind::Unknown) if !guessing => Kind::Unknown,
                        _ => Kind::Number,
                    },
                ),
                Precedence::Sum => rest.iter().fold(
                    self.infer(first, guessing),
                    |left, (operator, right)| match (left, operator, self.infer(right, guessing)) {
                        (_, Operator::Subtract, _) | (Kind::Number, _, Kind::Number) => {
                            Kind::Number
                        }
                        (Kind::Text, ..) | (.., Kind::Text) => Kind::Text,
                        (Kind::List, _, Kind::List) => Kind::List,
                        (Kind::Number, ..) | (.., Kind::Number) if guessing => Kind::Number,
                        _ => Kind::Unknown,
                    },
                ),
                _ => Kind::Bool,
            },
        }
    }

    /// The kind of `.name` after something of kind `owner`. A child part hides a reading of the
    /// same name, so nothing is sure unless the model is known.
    pub fn member(&self, owner: &Kind, name: &Name, guessing: bool) -> Kind {
        let is_sure = matches!(owner, Kind::Part(Some(_)) | Kind::Pointer);
        let part = owner.known_part().and_then(|known| known.find(name));
        match (part, self.declarations.own_value(name), table::reading(name, true)) {
            (Some(part), ..) => Kind::Part(Some(part)),
            (_, Some(guess), _) if guessing => guess.clone(),
            (_, None, Some(reading)) if is_sure || guessing => result_kind(reading),
            _ if guessing => Kind::Part(None),
            _ => Kind::Unknown,
        }
    }

    /// The place that `expr` names, where a place is wanted. Only a local hides a place's name.
    pub fn place(&self, expr: &Expr) -> Option<usize> {
        let name = expr.as_name()?;
        self.declarations
            .place(name)
            .filter(|_| !matches!(self.meaning(name), Meaning::Local(_) | Meaning::Loop(_)))
    }

    /// Calls `change` on each name in `expr` that stands for a value, leaving out directions,
    /// eases, places and models.
    pub fn change_names(
        &self,
        expr: &mut Expr,
        is_event: bool,
        change: &mut impl FnMut(&mut Expr),
    ) {
        let mut words = Vec::new();
        match &expr.kind {
            ExprKind::Name(_) => return change(expr),
            ExprKind::Call(call) => {
                let callee = if is_event { Callee::event(call) } else { self.callee(call) };
                for (param, given) in callee.into_iter().flat_map(|callee| callee.bind(call).slots)
                {
                    let is_word = |index: &usize| match param.takes {
                        Takes::Choice(choice) => {
                            self.word(choice, &call.arguments[*index].value).is_some()
                        }
                        Takes::Place => self.place(&call.arguments[*index].value).is_some(),
                        Takes::Worn => self.worn_word(&call.arguments[*index].value).is_some(),
                        takes => takes == Takes::Model,
                    };
                    words.extend(
                        given
                            .filter(is_word)
                            .map(|index| index + usize::from(call.subject.is_some())),
                    );
                }
            }
            _ => {}
        }
        for (index, child) in expr.children_mut().into_iter().enumerate() {
            if !words.contains(&index) {
                self.change_names(child, false, change);
            }
        }
    }
}

fn result_kind(command: &Command) -> Kind {
    match command.form {
        Form::Function(takes) | Form::Reading(takes) => takes.into(),
        Form::Action | Form::Event => Kind::Nothing,
    }
}
