//! Gaps between blocks, as the editor counts them in the program that it shows.

use std::collections::BTreeSet;

use runaway_program::{Block, BlockId, Program};

/// A gap between blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The block whose body it is in. `None` at the top level.
    pub parent: Option<BlockId>,
    /// How many blocks of that body come before it.
    pub index: usize,
}

impl Place {
    pub fn top(index: usize) -> Self {
        Self { parent: None, index }
    }

    pub fn after(self, count: usize) -> Self {
        Self { index: self.index + count, ..self }
    }
}

/// The wanted blocks in the order of their lines, each with the gap before it.
///
/// A block that another of them holds is left out. An `elif` or `else` has the gap before its `if`.
pub fn place_of<'a>(program: &'a Program, ids: &[BlockId]) -> Vec<(&'a Block, Place)> {
    fn search<'a>(
        block: &'a Block,
        place: Place,
        wanted: &BTreeSet<BlockId>,
        found: &mut Vec<(&'a Block, Place)>,
    ) {
        if wanted.contains(&block.id) {
            found.push((block, place));
            return;
        }
        for (index, inner) in block.body.iter().enumerate() {
            search(inner, Place { parent: Some(block.id), index }, wanted, found);
        }
        for arm in &block.arms {
            search(arm, place, wanted, found);
        }
    }
    let wanted = ids.iter().copied().collect();
    let mut found = Vec::new();
    for (index, block) in program.blocks.iter().enumerate() {
        search(block, Place::top(index), &wanted, &mut found);
    }
    found
}
