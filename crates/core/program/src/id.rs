//! What tells one block from another.

/// Someone who makes blocks. People who edit one program at the same time have different numbers.
///
/// The default, 0, is the parser, and whoever edits a project alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Author(pub u32);

impl Author {
    /// The highest numbers are kept for the blocks of models' ready-made moves.
    const FIRST_OF_MOVES: u32 = u32::MAX - 0xFFFF;

    /// For the moves of the model at this place among a program's.
    pub(crate) fn of_moves(model: usize) -> Self {
        Self(Self::FIRST_OF_MOVES.saturating_add(model as u32))
    }

    /// The opposite of [`Self::of_moves`].
    pub(crate) fn model(self) -> Option<usize> {
        self.0.checked_sub(Self::FIRST_OF_MOVES).map(|model| model as usize)
    }
}

/// A block's author in the high 32 bits, and that author's counter in the low 32.
///
/// The parser is author 0 and counts lines, so an id straight from it is the block's line number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u64);

impl BlockId {
    pub fn new(author: Author, counter: u32) -> Self {
        Self(u64::from(author.0) << u32::BITS | u64::from(counter))
    }

    pub fn author(self) -> Author {
        Author((self.0 >> u32::BITS) as u32)
    }

    /// Whether it is a block of a ready-made move, and so of no program.
    pub fn is_in_move(self) -> bool {
        self.author().model().is_some()
    }

    pub fn counter(self) -> u32 {
        self.0 as u32
    }
}
