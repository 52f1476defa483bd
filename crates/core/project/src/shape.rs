//! Which blocks may stand where.

use runaway_program::Statement;

use crate::refusal::Refusal;

/// All that matters of a statement to the shape of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// It has no body.
    Simple,
    Character,
    Place,
    /// A function or a handler.
    Script,
    If,
    Elif,
    Else,
    /// Any other block with a body, such as a loop.
    Compound,
}

impl Shape {
    pub fn of(statement: &Statement) -> Self {
        use Statement::*;
        match statement {
            Break
            | Continue
            | Global(_)
            | Return(_)
            | Set { .. }
            | Local { .. }
            | Do(_)
            | Comment(_) => Self::Simple,
            Add { .. } => Self::Character,
            Place(_) => Self::Place,
            Def { .. } | On(..) => Self::Script,
            If(_) => Self::If,
            Elif(_) => Self::Elif,
            Else => Self::Else,
            Iterative | Simultaneous | Meanwhile | Forever | While(_) | Repeat(_) | For { .. } => {
                Self::Compound
            }
        }
    }

    pub fn has_body(self) -> bool {
        !matches!(self, Self::Simple | Self::Character)
    }

    pub fn is_arm(self) -> bool {
        matches!(self, Self::Elif | Self::Else)
    }

    pub fn is_top_level_only(self) -> bool {
        matches!(self, Self::Character | Self::Place | Self::Script)
    }

    /// The same for shapes that one block can change between, and still be that block.
    pub fn family(self) -> Self {
        match self {
            Self::If => Self::Compound,
            Self::Else => Self::Elif,
            Self::Simple
            | Self::Character
            | Self::Place
            | Self::Script
            | Self::Elif
            | Self::Compound => self,
        }
    }

    /// Whether it can come next after `before` among the children of one block. Those are its body,
    /// then its `elif`s, then at most one `else`.
    pub fn can_follow(self, before: Self) -> bool {
        before != Self::Else && (self.is_arm() || !before.is_arm())
    }

    /// `parent` is `None` at the top level, and `before` for a first child.
    ///
    /// As the parser does, it lets a function or a character stand in a body. A student can type
    /// that and save it, and the checks then point it out.
    pub fn check_place(self, parent: Option<Self>, before: Option<Self>) -> Result<(), Refusal> {
        let is_stray_arm = self.is_arm() && parent != Some(Self::If);
        if is_stray_arm || before.is_some_and(|before| !self.can_follow(before)) {
            Err(Refusal::ArmAlone)
        } else if parent.is_some_and(|parent| !parent.has_body()) {
            Err(Refusal::Gone)
        } else {
            Ok(())
        }
    }
}
