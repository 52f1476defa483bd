//! Matches a call's arguments to the parameters of what it calls.

use crate::table::{self, ActingOp, Command, Op, Param};
use crate::{Argument, Call, Expr, Function, Moves, Name, Step};

/// What a call calls.
#[derive(Clone, Copy, Debug)]
pub enum Callee<'a> {
    Builtin(&'static Command),
    /// One of the program's own, with its place among them.
    Function(usize, &'a Function),
    Method(Method<'a>),
}

/// A function that is called after a dot. What stands before the dot is its first parameter.
#[derive(Clone, Copy, Debug)]
pub struct Method<'a> {
    /// Those that it is one of, unless it is the program's own.
    pub moves: Option<&'a Moves>,
    /// Its place among their functions, or among the program's.
    pub index: usize,
    pub function: &'a Function,
}

impl<'a> Callee<'a> {
    /// Among `rows`, the one of the call's name that best fits its number of arguments.
    pub(crate) fn among(rows: impl Iterator<Item = &'static Command>, call: &Call) -> Option<Self> {
        let name = match call.name.key() {
            "input" => "ask",
            name => table::respelt(name).unwrap_or(name),
        };
        let named = rows.filter(|row| row.name == name);
        named
            .reduce(|best, next| if best.params.len() < call.arguments.len() { next } else { best })
            .map(Self::Builtin)
    }

    /// The event that follows `on`.
    pub fn event(call: &Call) -> Option<Self> {
        Self::among(table::events(), call)
    }

    pub fn params(&self) -> Vec<Param<'a>> {
        match self {
            Self::Builtin(command) => command.params.to_vec(),
            Self::Function(_, function) => function.params().collect(),
            Self::Method(method) => method.function.params().skip(1).collect(),
        }
    }

    /// The program's own function, with or without a dot.
    pub fn own(&self) -> Option<&'a Function> {
        match *self {
            Self::Function(_, function) | Self::Method(Method { moves: None, function, .. }) => {
                Some(function)
            }
            Self::Builtin(_) | Self::Method(_) => None,
        }
    }

    pub fn bind(&self, call: &Call) -> Binding<'a> {
        // Its keywords are those of a model, which the checks and the run look up.
        if let Self::Builtin(Command { op: Op::Acting(ActingOp::Wear), params, .. }) = self
            && !call.arguments.is_empty()
        {
            let slots = (0..call.arguments.len()).map(|index| (params[0], Some(index)));
            return Binding { slots: slots.collect(), left_over: Vec::new() };
        }
        let mut params = self.params();
        if let (Self::Builtin(command), Some(&last)) = (self, params.last())
            && command.takes_more()
        {
            params.resize(params.len().max(call.arguments.len()), last);
        }
        Binding::new(params, &call.arguments)
    }
}

/// Which argument went to which parameter.
#[derive(Debug)]
pub struct Binding<'a> {
    /// Each parameter, with the index of its argument if one was given.
    pub slots: Vec<(Param<'a>, Option<usize>)>,
    /// The indices of arguments that fit no parameter.
    pub left_over: Vec<usize>,
}

impl<'a> Binding<'a> {
    pub fn new(params: Vec<Param<'a>>, arguments: &[Argument]) -> Self {
        let mut slots: Vec<_> = params.into_iter().map(|param| (param, None)).collect();
        let mut left_over = Vec::new();
        let mut in_order = true;
        for (index, argument) in arguments.iter().enumerate() {
            in_order &= argument.keyword.is_none();
            let slot = match &argument.keyword {
                Some(keyword) => {
                    let named = |name: &str| slots.iter().position(|(param, _)| param.name == name);
                    let place =
                        named(keyword.key()).or_else(|| named(table::respelt(keyword.key())?));
                    place.map(|place| &mut slots[place])
                }
                None => slots.get_mut(index).filter(|(param, _)| in_order && !param.optional),
            };
            match slot {
                Some((_, given @ None)) => *given = Some(index),
                _ => left_over.push(index),
            }
        }
        Self { slots, left_over }
    }

    /// The first parameter that needs an argument and has none.
    pub fn missing(&self) -> Option<&'a str> {
        let is_needed = |param: &Param<'_>| !param.optional && param.default.is_none();
        let mut unfilled = self.slots.iter().filter(|(_, given)| given.is_none());
        unfilled.find(|(param, _)| is_needed(param)).map(|(param, _)| param.name)
    }

    /// Each parameter with its value, if one was given.
    pub fn values<'e>(
        &self,
        arguments: &'e [Argument],
    ) -> impl Iterator<Item = (Param<'a>, Option<&'e Expr>)> {
        self.slots.iter().map(|&(param, given)| (param, given.map(|index| &arguments[index].value)))
    }

    /// The step from `call` to the value of the parameter in place `slot`, whether or not it was
    /// given.
    pub fn step(&self, call: &Call, slot: usize) -> Step {
        match self.slots[slot] {
            (_, Some(index)) => Step::Child(index + usize::from(call.subject.is_some())),
            (param, None) => Step::Keyword(Name::new(param.name)),
        }
    }
}
