//! Tells a screen reader what an edit has done.

use runaway_program::BlockId;
use runaway_words::tr;

use crate::blocks::{Detail, Sentence};
use crate::editor::Editor;
use crate::widgets::is_mirrored;

impl Editor {
    /// `before` is how many blocks there were.
    pub(super) fn announce_edit(&mut self, touched: &[BlockId], before: usize) {
        if !is_mirrored(&self.context) {
            return;
        }
        let (workspace, now) = (&self.workspace, self.workspace.block_count());
        let Some((block, scope)) = touched.last().and_then(|&id| workspace.scope_at(id)) else {
            if now < before {
                self.notices.announce(tr!("reader-removed", count = before - now));
            }
            return;
        };
        let spoken = match workspace.character(block.id) {
            Some(character) => character.name.to_string(),
            None => Sentence::of_block(block, &scope, Detail::Full, false).spoken(),
        };
        let done = tr!(if now > before { "reader-added" } else { "reader-changed" }, block = spoken);
        let fault = workspace.diagnostics.iter().find(|fault| fault.block == block.id);
        self.notices.announce(match fault {
            Some(fault) => format!("{done}. {}", tr!("reader-mistake", fault = fault.to_string())),
            None => done,
        });
    }
}
