//! What tells one block from another.

/// Someone who makes blocks. People who edit one program at the same time have different numbers.
///
/// The default, 0, is the parser, and whoever edits a project alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Author(pub u32);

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

    pub fn counter(self) -> u32 {
        self.0 as u32
    }
}
