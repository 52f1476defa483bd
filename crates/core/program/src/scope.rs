//! What each name means at one place in a program.

use std::collections::HashMap;
use std::rc::Rc;

use crate::table::{self, Choice, Command, Form, Op, Takes, ValueOp};
use crate::{
    Block, BlockId, Call, Callee, Declarations, Expr, ExprKind, Kind, KnownPart, Name, Operator,
    Precedence, Program, Statement, Unary,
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
            _ => {}
        }
        if block.statement().is_script() {
            for inner in &block.body {
                scope.find_locals(inner);
            }
        }
        scope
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
        let is_own = |name: &Name| {
            table::respelt(name.key()).is_some() && !matches!(self.meaning(name), Meaning::Unknown)
        };
        choice.spelt_by(expr).filter(|_| !expr.as_name().is_some_and(is_own))
    }

    /// A program's own function hides a built-in one of the same name.
    pub fn callee(&self, call: &Call) -> Option<Callee<'a>> {
        let own = self.declarations.function(&call.name).filter(|_| call.subject.is_none());
        let own = own.map(|(index, function)| Callee::Function(index, function));
        own.or_else(|| Callee::among(table::callables(call.subject.is_some()), call))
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
            ExprKind::Member(base, names)
                if names.last().is_some_and(|name| name.key() == "parts") =>
            {
                let owner = names[..names.len() - 1].iter().fold(self.guess(base), member_kind);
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
            ExprKind::Text(_) => Kind::Text,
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
                let kind = names.iter().fold(self.infer(base, guessing), member_kind);
                match (&kind, names.last()) {
                    (Kind::Unknown, Some(last)) if guessing => {
                        table::reading(last, true).map_or(Kind::Part(None), result_kind)
                    }
                    _ => kind,
                }
            }
            ExprKind::Call(call) => match self.callee(call) {
                Some(Callee::Builtin(Command { op: Op::Value(ValueOp::Copy), .. })) if guessing => {
                    call.subject.as_ref().map_or(Kind::Unknown, |original| self.guess(original))
                }
                Some(Callee::Builtin(command)) => result_kind(command),
                Some(Callee::Function(_, function)) if !function.gives_value => Kind::Nothing,
                _ => Kind::Unknown,
            },
            ExprKind::Chain(first, rest) => match expr.precedence() {
                Precedence::Product => Kind::Number,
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

    /// Calls `change` on each name in `expr` that stands for a value, leaving out directions, eases
    /// and models.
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

/// A child part hides a reading of the same name, so nothing is sure unless the model is known.
pub(crate) fn member_kind(owner: Kind, name: &Name) -> Kind {
    let Some(known) = owner.known_part() else { return Kind::Unknown };
    match known.child(name) {
        Some(child) => Kind::Part(Some(child)),
        None => table::reading(name, true).map_or(Kind::Unknown, result_kind),
    }
}
