//! Looking inside a ready-made move.

use runaway_program::{Block, BlockId, Callee, Function, Method, Moves};

use super::Session;

/// The move that the student is looking inside.
#[derive(Clone, Copy)]
pub struct OpenedMove<'a> {
    /// The block of the program that calls it.
    pub caller: BlockId,
    pub moves: &'a Moves,
    index: usize,
}

impl<'a> OpenedMove<'a> {
    pub fn function(&self) -> &'a Function {
        &self.moves.declarations.functions[self.index]
    }

    /// Its `def` block, and then those of its helpers.
    pub fn blocks(&self) -> impl Iterator<Item = &'a Block> + use<'a> {
        let moves = self.moves;
        moves.needs(self.index).into_iter().map(|place| &moves.program.blocks[place])
    }
}

impl Session {
    /// It closes by itself if its block goes, or comes to call something else.
    pub fn opened_move(&self) -> Option<OpenedMove<'_>> {
        self.move_called_by(self.inside?)
    }

    pub fn move_called_by(&self, caller: BlockId) -> Option<OpenedMove<'_>> {
        let (block, scope) = self.workspace.scope_at(caller)?;
        match scope.callee(block.statement().call()?)? {
            Callee::Method(Method { moves: Some(moves), index, .. }) => {
                Some(OpenedMove { caller, moves, index })
            }
            _ => None,
        }
    }

    pub(crate) fn look_inside(&mut self, caller: Option<BlockId>) {
        if std::mem::replace(&mut self.inside, caller) != caller {
            // The run has to be traced afresh.
            self.refresh();
        }
    }
}
