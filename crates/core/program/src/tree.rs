//! The Animator Tree.

use crate::{Argument, BlockId, Expr, ExprKind, Name, Operator, Step};

/// The scene's `add` lines, the main script, functions and handlers, in the order that they were
/// written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub blocks: Vec<Block>,
}

/// One line of the text form, with the lines that it holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub id: BlockId,
    pub line: Line,
    pub body: Vec<Block>,
    /// An `if`'s `elif` and `else` lines, each with its own body.
    pub arms: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Line {
    /// Switched off, with all that it holds.
    pub off: bool,
    pub statement: Statement,
    /// What follows a `#` at the end of the line.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Statement {
    Add {
        name: Name,
        model: Name,
        settings: Vec<Argument>,
    },
    /// It holds `add` lines and a `scene` line.
    Place(Name),
    Iterative,
    Simultaneous,
    /// Its lines are a script of their own.
    Meanwhile,
    Forever,
    While(Expr),
    Repeat(Expr),
    If(Expr),
    Elif(Expr),
    Else,
    For {
        simultaneous: bool,
        variable: Name,
        list: Expr,
    },
    Def {
        name: Name,
        parameters: Vec<Parameter>,
    },
    /// The event is written as a call. With a name after `as`, every event has its own script.
    On(Expr, Option<Name>),
    Break,
    Continue,
    /// It changes nothing, since variables are shared anyway.
    Global(Vec<Name>),
    Return(Option<Expr>),
    Set {
        target: Expr,
        how: Assign,
        value: Expr,
    },
    Local {
        name: Name,
        value: Expr,
    },
    /// A call of a command or function.
    Do(Expr),
    /// What follows the `#`.
    Comment(String),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Parameter {
    pub name: Name,
    /// A model, or a word such as `number`.
    pub kind: Option<Name>,
    /// Its value in a call that leaves it out.
    pub default: Option<Expr>,
}

impl Parameter {
    pub fn new(name: Name, kind: Option<Name>) -> Self {
        Self { name, kind, default: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assign {
    Set,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

impl Assign {
    pub const ALL: [Self; 8] = {
        use Assign::*;
        [Set, Add, Subtract, Multiply, Divide, FloorDivide, Remainder, Power]
    };

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Set => "=",
            Self::Add => "+=",
            Self::Subtract => "-=",
            Self::Multiply => "*=",
            Self::Divide => "/=",
            Self::FloorDivide => "//=",
            Self::Remainder => "%=",
            Self::Power => "**=",
        }
    }

    /// What is done with the old value and the new one.
    pub fn operator(self) -> Option<Operator> {
        Some(match self {
            Self::Set => return None,
            Self::Add => Operator::Add,
            Self::Subtract => Operator::Subtract,
            Self::Multiply => Operator::Multiply,
            Self::Divide => Operator::Divide,
            Self::FloorDivide => Operator::FloorDivide,
            Self::Remainder => Operator::Remainder,
            Self::Power => Operator::Power,
        })
    }
}

/// Shares one `match` between the borrowing and the changing form.
macro_rules! expressions_of {
    ($statement:expr, $iter:ident $(, $mutable:tt)?) => {
        match $statement {
            Self::Add { settings, .. } => {
                settings.$iter().map(|setting| &$($mutable)? setting.value).collect()
            }
            Self::Def { parameters, .. } => {
                parameters.$iter().flat_map(|parameter| parameter.default.$iter()).collect()
            }
            Self::While(one)
            | Self::Repeat(one)
            | Self::If(one)
            | Self::Elif(one)
            | Self::On(one, _)
            | Self::Do(one)
            | Self::For { list: one, .. }
            | Self::Local { value: one, .. }
            | Self::Return(Some(one)) => vec![one],
            Self::Set { target, value, .. } => vec![target, value],
            Self::Place(_)
            | Self::Iterative
            | Self::Simultaneous
            | Self::Meanwhile
            | Self::Forever
            | Self::Else
            | Self::Break
            | Self::Continue
            | Self::Global(_)
            | Self::Return(None)
            | Self::Comment(_) => Vec::new(),
        }
    };
}

impl Statement {
    /// Whether the line ends in a colon, and holds other lines.
    pub fn has_body(&self) -> bool {
        use Statement::*;
        !matches!(
            self,
            Add { .. }
                | Break
                | Continue
                | Global(_)
                | Return(_)
                | Set { .. }
                | Local { .. }
                | Do(_)
                | Comment(_)
        )
    }

    pub fn is_arm(&self) -> bool {
        matches!(self, Self::Elif(_) | Self::Else)
    }

    /// A function or a handler: it runs apart from the main script.
    pub fn is_script(&self) -> bool {
        matches!(self, Self::Def { .. } | Self::On(..))
    }

    /// But an `add` line may stand in a place too.
    pub fn is_top_level_only(&self) -> bool {
        self.is_script() || self.is_setting()
    }

    /// An `add` line or a place: it says how things stand before anything runs.
    pub fn is_setting(&self) -> bool {
        matches!(self, Self::Add { .. } | Self::Place(_))
    }

    pub fn starts_branches(&self) -> bool {
        matches!(self, Self::Simultaneous | Self::For { simultaneous: true, .. })
    }

    pub fn is_loop(&self) -> bool {
        matches!(
            self,
            Self::Forever
                | Self::While(_)
                | Self::Repeat(_)
                | Self::For { simultaneous: false, .. }
        )
    }

    /// The outermost expressions of the line, from left to right.
    pub fn expressions(&self) -> Vec<&Expr> {
        expressions_of!(self, iter)
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        expressions_of!(self, iter_mut, mut)
    }

    /// The expression that `path` leads to. Its first step chooses among [`Self::expressions`].
    pub fn at(&self, path: &[Step]) -> Option<&Expr> {
        let (Step::Child(first), rest) = path.split_first()? else { return None };
        rest.iter().try_fold(*self.expressions().get(*first)?, Expr::step)
    }

    /// As [`Self::at`], but a keyword argument that is not there yet is added, empty.
    pub fn at_mut(&mut self, path: &[Step]) -> Option<&mut Expr> {
        let (Step::Child(first), rest) = path.split_first()? else { return None };
        rest.iter().try_fold(self.expressions_mut().into_iter().nth(*first)?, Expr::step_mut)
    }

    /// The call, if the line is one or starts with an event.
    pub fn call(&self) -> Option<&crate::Call> {
        match self {
            Self::Do(Expr { kind: ExprKind::Call(call), .. })
            | Self::On(Expr { kind: ExprKind::Call(call), .. }, _) => Some(call),
            _ => None,
        }
    }
}

impl Line {
    /// Whether the two differ in nothing but the numbers that are written in them.
    pub fn is_shaped_as(&self, other: &Self) -> bool {
        let [mine, theirs] = [self, other].map(|line| {
            let mut line = line.clone();
            for expr in line.statement.expressions_mut() {
                expr.for_each_mut(&mut |inner| {
                    if let ExprKind::Number(number) = &mut inner.kind {
                        *number = 0.0;
                    }
                });
            }
            line
        });
        mine.is_spelt_as(&theirs)
    }

    /// Stricter than `==`, for which names are the same in any letter case.
    pub fn is_spelt_as(&self, other: &Self) -> bool {
        self == other && self.to_string() == other.to_string()
    }
}

impl From<Statement> for Line {
    fn from(statement: Statement) -> Self {
        Self { off: false, statement, note: None }
    }
}

impl From<Statement> for Block {
    fn from(statement: Statement) -> Self {
        Self { id: BlockId::default(), line: statement.into(), body: Vec::new(), arms: Vec::new() }
    }
}

impl Block {
    pub fn statement(&self) -> &Statement {
        &self.line.statement
    }

    /// Whether it does anything: it is neither switched off nor a comment.
    pub fn is_live(&self) -> bool {
        !self.line.off && !matches!(self.statement(), Statement::Comment(_))
    }

    /// Calls `change` on this block and all that it holds, in the order of their lines.
    pub fn for_each_mut(&mut self, change: &mut impl FnMut(&mut Block)) {
        change(self);
        for block in self.body.iter_mut().chain(&mut self.arms) {
            block.for_each_mut(change);
        }
    }

    /// How many bodies lie one inside another, counting its own.
    pub fn nesting(&self) -> usize {
        let own = usize::from(self.statement().has_body())
            + self.body.iter().map(Self::nesting).max().unwrap_or(0);
        self.arms.iter().map(Self::nesting).fold(own, usize::max)
    }
}

/// `blocks` and all that they hold, in the order of their lines.
pub fn walk(blocks: &[Block]) -> impl Iterator<Item = &Block> {
    let mut pending = vec![blocks.iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(block) = pending.last_mut()?.next() else {
                pending.pop();
                continue;
            };
            pending.extend(
                [&block.arms, &block.body]
                    .into_iter()
                    .filter(|list| !list.is_empty())
                    .map(|list| list.iter()),
            );
            return Some(block);
        }
    })
}

impl Program {
    pub fn walk(&self) -> impl Iterator<Item = &Block> {
        walk(&self.blocks)
    }

    /// The top-level blocks, and after each place the blocks in it.
    pub fn outermost(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().flat_map(|block| {
            let is_place = matches!(block.statement(), Statement::Place(_));
            std::iter::once(block).chain(block.body.iter().filter(move |_| is_place))
        })
    }

    pub fn find(&self, id: BlockId) -> Option<&Block> {
        self.trail(id).first().map(|&(block, _)| block)
    }

    /// The block with `id`, and then those that hold it, each with whether the one before is in its
    /// body or is its arm.
    pub(crate) fn trail(&self, id: BlockId) -> Vec<(&Block, bool)> {
        fn search<'a>(
            blocks: &'a [Block],
            id: BlockId,
            trail: &mut Vec<(&'a Block, bool)>,
        ) -> bool {
            let holds =
                |inner: &'a [Block], trail: &mut _| !inner.is_empty() && search(inner, id, trail);
            for block in blocks {
                let is_in_body = block.id != id && holds(&block.body, trail);
                if block.id == id || is_in_body || holds(&block.arms, trail) {
                    trail.push((block, is_in_body));
                    return true;
                }
            }
            false
        }
        let mut trail = Vec::new();
        search(&self.blocks, id, &mut trail);
        trail
    }

    /// Gives the blocks the ids 1, 2, 3 and so on, and returns the last.
    pub fn renumber(&mut self) -> BlockId {
        let mut last = 0;
        for block in &mut self.blocks {
            block.for_each_mut(&mut |block| {
                last += 1;
                block.id = BlockId(last);
            });
        }
        BlockId(last)
    }
}
