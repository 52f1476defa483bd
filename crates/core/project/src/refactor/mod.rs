//! Edits that must understand the program: renaming, changing a function, mirroring and so on.
//!
//! Each only works out an [`Edit`]. None changes anything itself.

mod functions;
mod mending;
mod models;
mod motion;
mod names;
mod renaming;

use std::collections::BTreeSet;

pub use functions::{Slot, borrow_function, copy_move, make_function, set_parameters};
pub use mending::{Mending, mend};
pub use models::remodel;
pub use motion::{change_speed, mirror};
pub use names::{check_function_name, check_own_value_name, fresh_name, new_name, words_used};
pub use renaming::{Named, name_copies, reassign, rename};
use runaway_program::{Block, BlockId, Declarations, Line, Program, Scope, walk};

use crate::{Edit, Refusal, place_of};

/// A program, with its names worked out.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub program: &'a Program,
    pub declarations: &'a Declarations,
}

impl<'a> Source<'a> {
    /// The lines that `change` alters, when it is given a copy of each.
    fn rewrite(
        self,
        mut change: impl FnMut(&Block, &Scope<'a>, &mut Line),
    ) -> Vec<(BlockId, Line)> {
        let mut lines = Vec::new();
        Scope::visit(self.program, self.declarations, &mut |block, scope| {
            let mut line = block.line.clone();
            change(block, scope, &mut line);
            if !line.is_spelt_as(&block.line) {
                lines.push((block.id, line));
            }
            true
        });
        lines
    }

    /// As [`Self::rewrite`], for the chosen blocks and all that they hold.
    fn rewrite_within(
        self,
        chosen: &[BlockId],
        mut change: impl FnMut(&Scope<'a>, &mut Line),
    ) -> Result<Edit, Refusal> {
        let tops = place_of(self.program, chosen);
        let inside: BTreeSet<_> = tops
            .iter()
            .flat_map(|(top, _)| walk(std::slice::from_ref(*top)))
            .map(|block| block.id)
            .collect();
        let lines = self.rewrite(|block, scope, line| {
            if inside.contains(&block.id) {
                change(scope, line);
            }
        });
        if lines.is_empty() { Err(Refusal::NothingToChange) } else { Ok(Edit::SetLines(lines)) }
    }
}
