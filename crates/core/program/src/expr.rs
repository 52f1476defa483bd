//! Values, as they are written.

use std::hash::{Hash, Hasher};

use crate::Name;

/// Where something stood on its line of text, in letters from 0. Empty if it was never text.
/// Where a line is broken inside brackets the count goes on, with one letter for each break.
///
/// All spans are equal, so that programs compare by what they say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// `?`, a slot that is still to be filled.
    Empty,
    Number(f64),
    Text(String),
    Bool(bool),
    Name(Name),
    List(Vec<Expr>),
    /// `f"Score: {score}"`: texts and other values, joined into one text.
    Format(Vec<Expr>),
    /// `base.one.two`. The base is never itself a `Member`.
    Member(Box<Expr>, Vec<Name>),
    Index(Box<[Expr; 2]>),
    Slice(Box<Slice>),
    Call(Box<Call>),
    Unary(Unary, Box<Expr>),
    /// `a + b - c`: operators of one precedence. Flat, so that a long sum cannot make a deep tree.
    /// Powers are worked out from the right, and all others from the left.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
}

/// `whole[from:to]`.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Slice {
    pub whole: Expr,
    pub from: Option<Expr>,
    pub to: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Call {
    /// What stands before the dot.
    pub subject: Option<Expr>,
    pub name: Name,
    pub name_span: Span,
    pub arguments: Vec<Argument>,
}

impl Call {
    /// Whether it is written as `scene(…)`. A function of the program's own may have that name too.
    pub fn is_named_scene(&self) -> bool {
        self.subject.is_none() && self.name.key() == "scene"
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Argument {
    pub keyword: Option<Name>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Not,
    Negate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    Or,
    And,
    Less,
    Greater,
    Equal,
    NotEqual,
    LessOrEqual,
    GreaterOrEqual,
    In,
    NotIn,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

/// From the loosest binding to the tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
    Atom,
}

impl Operator {
    pub const ALL: [Self; 17] = {
        use Operator::*;
        [
            Or,
            And,
            Less,
            Greater,
            Equal,
            NotEqual,
            LessOrEqual,
            GreaterOrEqual,
            In,
            NotIn,
            Add,
            Subtract,
            Multiply,
            Divide,
            FloorDivide,
            Remainder,
            Power,
        ]
    };

    pub fn symbol(self) -> &'static str {
        [
            "or", "and", "<", ">", "==", "!=", "<=", ">=", "in", "not in", "+", "-", "*", "/",
            "//", "%", "**",
        ][self as usize]
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide | Self::FloorDivide | Self::Remainder => {
                Precedence::Product
            }
            Self::Power => Precedence::Power,
            Self::Less
            | Self::Greater
            | Self::Equal
            | Self::NotEqual
            | Self::LessOrEqual
            | Self::GreaterOrEqual
            | Self::In
            | Self::NotIn => Precedence::Comparison,
        }
    }
}

/// One step from an expression to another inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// An index into [`Expr::children`].
    Child(usize),
    /// A call's argument with this keyword.
    Keyword(Name),
}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(&self.kind).hash(state);
        match &self.kind {
            ExprKind::Empty => {}
            // Adding zero turns −0 into 0, which it equals.
            ExprKind::Number(number) => (number + 0.0).to_bits().hash(state),
            ExprKind::Text(text) => text.hash(state),
            ExprKind::Bool(truth) => truth.hash(state),
            ExprKind::Name(name) => name.hash(state),
            ExprKind::List(items) | ExprKind::Format(items) => items.hash(state),
            ExprKind::Slice(slice) => slice.hash(state),
            ExprKind::Member(base, names) => (base, names).hash(state),
            ExprKind::Index(both) => both.hash(state),
            ExprKind::Call(call) => call.hash(state),
            ExprKind::Unary(operator, operand) => (operator, operand).hash(state),
            ExprKind::Chain(first, rest) => (first, rest).hash(state),
        }
    }
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { kind, span: Span::default() }
    }
}

impl From<Expr> for Argument {
    fn from(value: Expr) -> Self {
        Self { keyword: None, value }
    }
}

/// Shares one `match` between the borrowing and the changing form.
macro_rules! children_of {
    ($kind:expr, $iter:ident $(, $mutable:tt)?) => {
        match $kind {
            ExprKind::List(items) | ExprKind::Format(items) => items.$iter().collect(),
            ExprKind::Slice(slice) => {
                let Slice { whole, from, to } = &$($mutable)? **slice;
                std::iter::once(whole).chain(from).chain(to).collect()
            }
            ExprKind::Member(one, _) | ExprKind::Unary(_, one) => vec![&$($mutable)? **one],
            ExprKind::Index(both) => both.$iter().collect(),
            ExprKind::Call(call) => {
                let arguments = call.arguments.$iter().map(|argument| &$($mutable)? argument.value);
                call.subject.$iter().chain(arguments).collect()
            }
            ExprKind::Chain(first, rest) => {
                let operands = rest.$iter().map(|(_, operand)| operand);
                std::iter::once(&$($mutable)? **first).chain(operands).collect()
            }
            ExprKind::Empty
            | ExprKind::Number(_)
            | ExprKind::Text(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_) => Vec::new(),
        }
    };
}

impl Expr {
    pub const EMPTY: Self = Self { kind: ExprKind::Empty, span: Span { start: 0, end: 0 } };

    pub fn number(number: f64) -> Self {
        ExprKind::Number(number).into()
    }

    pub fn text(text: &str) -> Self {
        ExprKind::Text(text.to_owned()).into()
    }

    pub fn name(name: impl Into<Name>) -> Self {
        ExprKind::Name(name.into()).into()
    }

    pub fn call(subject: Option<Self>, name: impl Into<Name>, arguments: Vec<Argument>) -> Self {
        ExprKind::Call(Box::new(Call {
            subject,
            name: name.into(),
            name_span: Span::default(),
            arguments,
        }))
        .into()
    }

    pub fn binary(left: Self, operator: Operator, right: Self) -> Self {
        ExprKind::Chain(Box::new(left), vec![(operator, right)]).into()
    }

    pub fn slice(self, from: Option<Self>, to: Option<Self>) -> Self {
        ExprKind::Slice(Box::new(Slice { whole: self, from, to })).into()
    }

    /// `self.one.two`.
    pub fn member(self, path: impl IntoIterator<Item = Name>) -> Self {
        let span = self.span;
        let (base, mut names) = match self.kind {
            ExprKind::Member(base, names) => (base, names),
            _ => (Box::new(self), Vec::new()),
        };
        names.extend(path);
        if names.is_empty() { *base } else { Self { kind: ExprKind::Member(base, names), span } }
    }

    /// A minus sign before a number is part of that number.
    pub fn unary(self, operator: Unary) -> Self {
        match (operator, &self.kind) {
            (Unary::Negate, ExprKind::Number(number)) => Self::number(0.0 - number),
            _ => ExprKind::Unary(operator, Box::new(self)).into(),
        }
    }

    pub fn as_name(&self) -> Option<&Name> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let ExprKind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn as_call(&self) -> Option<&Call> {
        if let ExprKind::Call(call) = &self.kind { Some(call) } else { None }
    }

    pub fn precedence(&self) -> Precedence {
        match &self.kind {
            ExprKind::Chain(_, rest) => {
                rest.first().map_or(Precedence::Atom, |(operator, _)| operator.precedence())
            }
            ExprKind::Unary(Unary::Not, _) => Precedence::Not,
            ExprKind::Unary(Unary::Negate, _) => Precedence::Negation,
            ExprKind::Number(number) if *number < 0.0 => Precedence::Negation,
            _ => Precedence::Atom,
        }
    }

    /// The expressions directly inside this one, from left to right.
    pub fn children(&self) -> Vec<&Self> {
        children_of!(&self.kind, iter)
    }

    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        children_of!(&mut self.kind, iter_mut, mut)
    }

    /// Whether this expression or any inside it passes `test`.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// Calls `visit` on this expression, and then on every one inside it.
    pub fn for_each(&self, visit: &mut impl FnMut(&Self)) {
        self.any(&mut |inner| {
            visit(inner);
            false
        });
    }

    /// Calls `change` on every expression inside this one, and then on this one.
    pub fn for_each_mut(&mut self, change: &mut impl FnMut(&mut Self)) {
        for child in self.children_mut() {
            child.for_each_mut(change);
        }
        change(self);
    }

    pub fn step(&self, step: &Step) -> Option<&Self> {
        match step {
            Step::Child(index) => self.children().get(*index).copied(),
            Step::Keyword(keyword) => {
                let arguments = &self.as_call()?.arguments;
                arguments
                    .iter()
                    .find(|argument| argument.keyword.as_ref() == Some(keyword))
                    .map(|found| &found.value)
            }
        }
    }

    /// As [`Self::step`], but a keyword argument that is not there yet is added, empty.
    pub fn step_mut(&mut self, step: &Step) -> Option<&mut Self> {
        match step {
            Step::Child(index) => self.children_mut().into_iter().nth(*index),
            Step::Keyword(keyword) => {
                let ExprKind::Call(call) = &mut self.kind else { return None };
                let is_it = |argument: &Argument| argument.keyword.as_ref() == Some(keyword);
                if !call.arguments.iter().any(is_it) {
                    call.arguments
                        .push(Argument { keyword: Some(keyword.clone()), value: Self::EMPTY });
                }
                call.arguments
                    .iter_mut()
                    .find(|argument| is_it(argument))
                    .map(|found| &mut found.value)
            }
        }
    }
}
