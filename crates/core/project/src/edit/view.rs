//! The part of an edit that only its author sees.

use runaway_program::BlockId;

use crate::document::{Document, Drafts};

#[derive(Default)]
pub struct ViewChanges {
    /// Blocks to fold or unfold, in order.
    pub folds: Vec<(BlockId, bool)>,
    pub drafts: Option<Drafts>,
}

impl ViewChanges {
    /// Returns whether anything changed.
    pub fn write(self, document: &mut Document) -> bool {
        let mut is_changed = false;
        for (id, is_folded) in self.folds {
            is_changed |=
                if is_folded { document.folded.insert(id) } else { document.folded.remove(&id) };
        }
        if let Some(drafts) = self.drafts {
            is_changed |= drafts != document.drafts;
            document.drafts = drafts;
        }
        is_changed
    }
}
