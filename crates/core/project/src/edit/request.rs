//! What a student can do to a document.

use runaway_model::Folder;
use runaway_program::{Block, BlockId, Line, Name, Statement};

use crate::document::{Document, Drafts};
use crate::place::Place;

/// What the student wants, in terms of the program that they see.
#[derive(Clone, Debug)]
pub enum Edit {
    /// The blocks are given new ids.
    Insert {
        place: Place,
        blocks: Vec<Block>,
    },
    /// As `Insert`, with their bodies hidden.
    InsertFolded {
        place: Place,
        blocks: Vec<Block>,
    },
    /// `place` is counted while the blocks are still where they were.
    Move {
        blocks: Vec<BlockId>,
        place: Place,
    },
    Remove(Vec<BlockId>),
    /// Puts the blocks into a new one, where the first of them was.
    Wrap {
        blocks: Vec<BlockId>,
        wrapper: Statement,
    },
    /// Replaces a block with its body.
    Unwrap(BlockId),
    /// Gives an `if` an `elif` or an `else`.
    AddArm {
        block: BlockId,
        arm: Statement,
    },
    SetLine(BlockId, Line),
    SetLines(Vec<(BlockId, Line)>),
    Fold(BlockId, bool),
    Rename(String),
    /// The Text tab's whole text. The blocks follow it if it parses.
    Type(String),
    SetDrafts(Drafts),
    /// Gives the project a model of its own, changes one, or takes one away.
    SetModel(Name, Option<Folder>),
    /// All of its pictures and recordings.
    SetMedia(Folder),
    /// The text of its `.lesson` file.
    SetLesson(Option<String>),
    /// Makes the project say what this one does. Blocks are matched as typed ones are, so the ids
    /// in it do not matter.
    Restore(Box<Document>),
    /// All of these, or none.
    Many(Vec<Edit>),
}

impl Edit {
    /// Whether it changes only what one person sees.
    pub fn is_private(&self) -> bool {
        match self {
            Self::Many(edits) => edits.iter().all(Self::is_private),
            other => matches!(other, Self::Fold(..) | Self::SetDrafts(_)),
        }
    }
}
