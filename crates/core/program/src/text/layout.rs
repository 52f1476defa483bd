//! How a program was laid out as it was typed, where that is not how it would be printed.
//!
//! It never affects what the program means, so it is kept beside the tree.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::BlockId;

/// It may name blocks that have gone, in case an undo brings them back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(Arc<BTreeMap<BlockId, Spacing>>);

/// The default is as it would be printed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Spacing {
    /// How many stand above it.
    pub blank_lines: Option<usize>,
    /// For a line that is broken inside brackets, or a docstring: each piece, without the first
    /// one's indent.
    pub pieces: Vec<String>,
    /// For a comment: how many levels less than its neighbours it is indented.
    pub outdent: usize,
    pub pass: Pass,
}

/// Where a comment is, in a body that has a `pass`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Pass {
    #[default]
    Before,
    On,
    After,
}

impl Layout {
    pub(super) fn new(mut spacings: BTreeMap<BlockId, Spacing>) -> Self {
        spacings.retain(|_, spacing| *spacing != Spacing::default());
        Self(spacings.into())
    }

    pub(super) fn of(&self, block: BlockId) -> &Spacing {
        static USUAL: Spacing =
            Spacing { blank_lines: None, pieces: Vec::new(), outdent: 0, pass: Pass::Before };
        self.0.get(&block).unwrap_or(&USUAL)
    }

    /// The same layout, for blocks that have gone from one id to another.
    pub fn renumbered(&self, ids: impl IntoIterator<Item = (BlockId, BlockId)>) -> Self {
        let moved = |(old, new)| Some((new, self.0.get(&old)?.clone()));
        Self(Arc::new(ids.into_iter().filter_map(moved).collect()))
    }
}
