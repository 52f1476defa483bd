//! A message, and the operations that it is made of.

use std::sync::Arc;

use runaway_model::{Folder, Name};
use runaway_program::{Author, BlockId};

use crate::slot::{Change, Step};

/// One edit, undo or redo by one author. It is applied whole or not at all.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub(crate) author: Author,
    pub(crate) sequence: u64,
    pub(crate) kind: MessageKind,
    pub(crate) ops: Vec<Op>,
}

impl Message {
    /// Who it says that it is from. A server must check that against the sender.
    pub fn author(&self) -> Author {
        self.author
    }

    /// Counts its author's messages from 1, so that a server can tell one that was sent twice.
    pub fn sequence(&self) -> u64 {
        self.sequence
    }

    pub fn kind(&self) -> MessageKind {
        self.kind
    }

    /// What it does, and to which block. One that changes no block has `None`.
    pub fn deeds(&self) -> impl Iterator<Item = (Verb, Option<BlockId>)> {
        self.ops.iter().flat_map(|op| {
            let (verb, blocks) = match op {
                Op::Insert { rows, .. } => (
                    Verb::Added,
                    rows.iter().filter(|row| row.depth == 0).map(|row| row.id).collect(),
                ),
                Op::Move { blocks, .. } => (Verb::Moved, blocks.clone()),
                Op::Remove { blocks, .. } => (Verb::Deleted, blocks.clone()),
                Op::Line(block, LineOp::Note(_)) => (Verb::Noted, vec![*block]),
                Op::Line(block, _) => (Verb::Changed, vec![*block]),
                Op::Property(_) => return vec![(Verb::Changed, None)],
            };
            blocks.into_iter().map(|block| (verb, Some(block))).collect()
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Added,
    Moved,
    Deleted,
    Changed,
    Noted,
}

/// `since` is the position in the log of the message that is being reversed. If another author has
/// changed the same things from there on, the undo or redo is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MessageKind {
    Edit,
    Undo { since: u64 },
    Redo { since: u64 },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Insert {
        anchor: Anchor,
        rows: Vec<Row>,
    },
    Move {
        anchor: Anchor,
        blocks: Vec<BlockId>,
    },
    /// `inside` is all that the author saw the blocks hold. Anything else in them is moved out.
    Remove {
        blocks: Vec<BlockId>,
        inside: Vec<BlockId>,
    },
    Line(BlockId, LineOp),
    Property(PropertyOp),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LineOp {
    Slot(Vec<Step>, Change),
    Off(bool),
    Note(Option<String>),
}

/// A change to something other than the program.
#[derive(Clone, Debug, PartialEq)]
pub enum PropertyOp {
    Name(String),
    Lesson(Option<String>),
    Lock(String, bool),
    /// A model is set whole, since its files make sense only together.
    Model(Name, Option<Folder>),
    Medium(String, Option<Arc<[u8]>>),
}

/// A gap between blocks, named by what is around it, so that it can be found after other edits.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Anchor {
    /// The block that it is in, and then those to fall back on. `None` is the top level.
    pub parents: Vec<Option<BlockId>>,
    /// Blocks that it comes after, nearest first.
    pub after: Vec<BlockId>,
    /// Blocks that it comes before, nearest first.
    pub before: Vec<BlockId>,
}

/// One block to insert. Rows are in the order of their lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: BlockId,
    /// How many of the inserted blocks hold it. An `if` holds its `elif`s and its `else`.
    pub depth: usize,
    pub text: String,
}

/// Something that an operation can change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Block(BlockId, Part),
    Name,
    Lesson,
    Lock(String),
    Model(Name),
    Medium(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Whether the block is in the program, and where. It sorts first.
    Place,
    Off,
    Note,
    Slot(Vec<Step>),
}

impl Target {
    /// Whether they are the same, or are slots of which one is inside the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        if let (Self::Block(my_id, Part::Slot(mine)), Self::Block(their_id, Part::Slot(theirs))) =
            (self, other)
        {
            return my_id == their_id && (mine.starts_with(theirs) || theirs.starts_with(mine));
        }
        self == other
    }
}

impl Op {
    /// What it overwrites, if that is all that it does.
    pub fn overwrites(&self) -> Option<Target> {
        match self {
            Self::Insert { .. } | Self::Move { .. } | Self::Remove { .. } => None,
            Self::Line(_, LineOp::Slot(_, Change::Add { .. } | Change::Remove)) => None,
            Self::Line(id, op) => Some(Target::Block(*id, op.part())),
            Self::Property(op) => Some(op.target()),
        }
    }
}

impl LineOp {
    pub fn part(&self) -> Part {
        match self {
            Self::Slot(path, _) => Part::Slot(path.clone()),
            Self::Off(_) => Part::Off,
            Self::Note(_) => Part::Note,
        }
    }
}

impl PropertyOp {
    pub fn target(&self) -> Target {
        match self {
            Self::Name(_) => Target::Name,
            Self::Lesson(_) => Target::Lesson,
            Self::Lock(tool, _) => Target::Lock(tool.clone()),
            Self::Model(name, _) => Target::Model(name.clone()),
            Self::Medium(path, _) => Target::Medium(path.clone()),
        }
    }
}
