//! One block of the palette.

use runaway_program::table::{self, Category};
use runaway_program::{Block, BlockId, Expr, Name, Scope, Statement};

use super::topic::Topic;
use crate::sentence::{Detail, Handle, Sentence, Slot};

/// Something that can be picked up and put down.
#[derive(Clone, Debug)]
pub enum Payload {
    /// With the functions that must be copied into the project for it to work.
    New {
        block: Block,
        borrowed: Vec<Block>,
    },
    /// Blocks of the program.
    Placed(Vec<BlockId>),
    /// With the slot that it was taken out of, if any.
    Value {
        value: Expr,
        from: Option<(BlockId, Slot)>,
    },
    Model(Name),
}

impl From<Block> for Payload {
    fn from(block: Block) -> Self {
        Self::New { block, borrowed: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Offer {
    pub payload: Payload,
    pub shown: Sentence,
    /// How it reads once it is picked up.
    pub carried: Sentence,
    /// A few words beside it.
    pub hint: String,
    /// More words that a search finds it by.
    pub(crate) keywords: String,
    pub topic: Topic,
}

impl Offer {
    pub fn block(block: Block, detail: Detail, scope: &Scope<'_>) -> Self {
        let mut shown = Sentence::of_block(&block, scope, detail, false);
        shown.pieces.retain(|piece| !matches!(piece.handle, Some(Handle::AddArm | Handle::Fold)));
        // The palette shows one line for a block, so an `else` is named on that.
        for arm in &block.arms {
            shown.pieces.extend(Sentence::of_block(arm, scope, detail, false).pieces);
        }
        Self {
            shown,
            carried: Sentence::of_block(&block, scope, Detail::Full, false),
            hint: String::new(),
            keywords: String::new(),
            topic: Topic::of_block(&block, scope),
            payload: block.into(),
        }
    }

    pub fn value(value: Expr, scope: &Scope<'_>) -> Self {
        let sentence = Sentence::of_value(&value, scope);
        Self {
            shown: sentence.clone(),
            carried: sentence,
            hint: String::new(),
            keywords: String::new(),
            topic: Topic::of_value(&value, scope),
            payload: Payload::Value { value, from: None },
        }
    }

    /// A block that is shown by only its first word.
    pub fn chip(word: String, block: Block, scope: &Scope<'_>) -> Self {
        let whole = Self::block(block, Detail::Brief, scope);
        Self { shown: Sentence::of_word(word, Category::Control), ..whole }
    }

    /// The command's name, if it is a `set` that is only there to keep what a command gives.
    pub fn kept_command(&self) -> Option<&'static str> {
        let (Payload::New { block, .. }, Topic::Command(op)) = (&self.payload, &self.topic) else {
            return None;
        };
        matches!(block.statement(), Statement::Set { .. }).then(|| table::row(*op).name)
    }

    pub(super) fn with_hint(self, hint: String) -> Self {
        Self { hint, ..self }
    }
}
