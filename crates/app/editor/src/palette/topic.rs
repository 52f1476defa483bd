//! What kind of block something is, for its help and for the search.

use runaway_program::table::{self, Op, SceneryOp};
use runaway_program::{
    Assign, Block, Call, Callee, Expr, ExprKind, Meaning, Name, Operator, Scope, Statement, Unary,
};
use runaway_words::{find, tr};

use crate::sentence::own_value;

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    /// A row of the command table.
    Command(Op),
    Construct(Construct),
    /// One of a model's ready-made moves.
    Move {
        model: Name,
        name: Name,
        /// The model is the site's, so the catalogue may say what the move does.
        is_known: bool,
    },
}

/// A form of the language itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    Iterative,
    Simultaneous,
    While,
    If,
    IfElse,
    Repeat,
    Forever,
    For,
    SimultaneousFor,
    Break,
    Comment,
    Arithmetic,
    Comparison,
    Logic,
    Not,
    Negate,
    Join,
    Variable,
    Set,
    Increase,
    Decrease,
    Local,
    List,
    Item,
    SetItem,
    Def,
    Call,
    CallValue,
    Return,
    Meanwhile,
    Continue,
    Global,
    Multiply,
    Divide,
    Format,
    Slice,
    Contains,
    OwnValue,
    SetOwnValue,
}

impl Construct {
    fn key(self) -> &'static str {
        match self {
            Self::Iterative => "iterative",
            Self::Simultaneous => "simultaneous",
            Self::While => "while",
            Self::If => "if",
            Self::IfElse => "if-else",
            Self::Repeat => "repeat",
            Self::Forever => "forever",
            Self::For => "for",
            Self::SimultaneousFor => "simultaneous-for",
            Self::Break => "break",
            Self::Comment => "comment",
            Self::Arithmetic => "arithmetic",
            Self::Comparison => "comparison",
            Self::Logic => "logic",
            Self::Not => "not",
            Self::Negate => "negate",
            Self::Join => "join",
            Self::Variable => "variable",
            Self::Set => "set",
            Self::Increase => "increase",
            Self::Decrease => "decrease",
            Self::Local => "local",
            Self::List => "list",
            Self::Item => "item",
            Self::SetItem => "set-item",
            Self::Def => "def",
            Self::Call => "call",
            Self::CallValue => "call-value",
            Self::Return => "return",
            Self::Meanwhile => "meanwhile",
            Self::Continue => "continue",
            Self::Global => "global",
            Self::Multiply => "multiply",
            Self::Divide => "divide",
            Self::Format => "format",
            Self::Slice => "slice",
            Self::Contains => "contains",
            Self::OwnValue => "own-value",
            Self::SetOwnValue => "set-own-value",
        }
    }
}

impl Topic {
    pub fn of_block(block: &Block, scope: &Scope<'_>) -> Self {
        Self::Construct(match block.statement() {
            Statement::Do(value) => {
                return match Self::of_value(value, scope) {
                    Self::Construct(_) => Self::Construct(Construct::Call),
                    command => command,
                };
            }
            Statement::On(event, _) => {
                let name = event.as_call().map(|call| call.name.key());
                let row = table::events().find(|row| Some(row.name) == name);
                return row.map_or(Self::Construct(Construct::Call), |row| Self::Command(row.op));
            }
            // Like the scene line, it sets the stage before anything runs.
            Statement::Add { .. } => return Self::Command(Op::Scenery(SceneryOp::Scene)),
            Statement::Iterative => Construct::Iterative,
            Statement::Simultaneous => Construct::Simultaneous,
            Statement::Place(_) => return Self::Command(Op::Scenery(SceneryOp::GoTo)),
            Statement::Meanwhile => Construct::Meanwhile,
            Statement::Continue => Construct::Continue,
            Statement::Global(_) => Construct::Global,
            Statement::Forever => Construct::Forever,
            Statement::While(_) => Construct::While,
            Statement::Repeat(_) => Construct::Repeat,
            Statement::If(_) if block.arms.is_empty() => Construct::If,
            Statement::If(_) | Statement::Elif(_) | Statement::Else => Construct::IfElse,
            Statement::For { simultaneous: false, .. } => Construct::For,
            Statement::For { simultaneous: true, .. } => Construct::SimultaneousFor,
            Statement::Def { .. } => Construct::Def,
            Statement::Break => Construct::Break,
            Statement::Return(_) => Construct::Return,
            Statement::Set { target, .. } if matches!(target.kind, ExprKind::Index(_)) => {
                Construct::SetItem
            }
            Statement::Set { target, .. } if matches!(target.kind, ExprKind::Member(..)) => {
                Construct::SetOwnValue
            }
            Statement::Set { how: Assign::Set, .. } => Construct::Set,
            Statement::Set { how: Assign::Add, .. } => Construct::Increase,
            Statement::Set { how: Assign::Subtract, .. } => Construct::Decrease,
            Statement::Set { how: Assign::Multiply | Assign::Power, .. } => Construct::Multiply,
            Statement::Set {
                how: Assign::Divide | Assign::FloorDivide | Assign::Remainder,
                ..
            } => Construct::Divide,
            Statement::Local { .. } => Construct::Local,
            Statement::Comment(_) => Construct::Comment,
        })
    }

    pub fn of_value(value: &Expr, scope: &Scope<'_>) -> Self {
        let row = match &value.kind {
            ExprKind::Call(call) => builtin(call, scope),
            ExprKind::Member(..) if own_value(value, scope).is_some() => {
                return Self::Construct(Construct::OwnValue);
            }
            ExprKind::Member(_, path) => path.last().and_then(|name| table::reading(name, true)),
            ExprKind::Name(name) => match scope.meaning(name) {
                Meaning::Builtin(row) => Some(row),
                _ => None,
            },
            _ => None,
        };
        row.map_or_else(|| Self::Construct(construct_of(value)), |row| Self::Command(row.op))
    }

    /// Its part of its keys in the message catalogue, and the name of its example.
    pub fn key(&self) -> String {
        match self {
            Self::Command(op) => table::row(*op).key(),
            Self::Construct(construct) => construct.key().to_owned(),
            Self::Move { .. } => "method".to_owned(),
        }
    }

    /// A sentence or two that say what it does.
    pub fn help(&self) -> String {
        let general = tr!(&format!("help-{}", self.key()));
        let own = match self {
            Self::Move { is_known: true, .. } => self.find_for_move("help"),
            Self::Move { .. } | Self::Command(_) | Self::Construct(_) => None,
        };
        own.map_or_else(|| general.clone(), |own| format!("{own} {general}"))
    }

    /// What someone might call it who has never seen it.
    pub(super) fn everyday_words(&self) -> String {
        let words = match self {
            Self::Move { .. } => self.find_for_move("find"),
            Self::Command(_) | Self::Construct(_) => find(&format!("find-{}", self.key()), &[]),
        };
        words.unwrap_or_default()
    }

    /// A move's keys, the best first. Two models may mean different things by one name, and then
    /// one of them has a key of its own.
    pub(crate) fn move_keys(&self) -> Vec<String> {
        let Self::Move { model, name, .. } = self else { return Vec::new() };
        let keys =
            [format!("ready-{}-{}", model.key(), name.key()), format!("ready-{}", name.key())];
        keys.map(|key| key.replace('_', "-")).into()
    }

    fn find_for_move(&self, family: &str) -> Option<String> {
        self.move_keys().iter().find_map(|key| find(&format!("{family}-{key}"), &[]))
    }
}

fn builtin(call: &Call, scope: &Scope<'_>) -> Option<&'static table::Command> {
    match scope.callee(call)? {
        Callee::Builtin(row) => Some(row),
        Callee::Function(..) | Callee::Method(_) => None,
    }
}

/// For a value that is no row of the table.
fn construct_of(value: &Expr) -> Construct {
    use Operator::*;
    match &value.kind {
        ExprKind::Call(_) => Construct::CallValue,
        ExprKind::List(_) => Construct::List,
        ExprKind::Index(_) => Construct::Item,
        ExprKind::Slice(_) => Construct::Slice,
        ExprKind::Format(_) => Construct::Format,
        ExprKind::Unary(Unary::Not, _) => Construct::Not,
        ExprKind::Unary(Unary::Negate, _) => Construct::Negate,
        ExprKind::Chain(first, rest) => match rest.first().map(|(operator, _)| operator) {
            Some(In | NotIn) => Construct::Contains,
            Some(Add | Multiply) if matches!(first.kind, ExprKind::Text(_)) => Construct::Join,
            Some(Or | And) => Construct::Logic,
            Some(Less | Greater | Equal | NotEqual | LessOrEqual | GreaterOrEqual) => {
                Construct::Comparison
            }
            Some(Add | Subtract | Multiply | Divide | FloorDivide | Remainder | Power) | None => {
                Construct::Arithmetic
            }
        },
        ExprKind::Name(_)
        | ExprKind::Member(..)
        | ExprKind::Empty
        | ExprKind::Number(_)
        | ExprKind::Text(_)
        | ExprKind::Bool(_) => Construct::Variable,
    }
}
