//! The blocks that can be taken, each filled in and ready to run.

mod parts;
mod signs;
mod stock;

use runaway_program::table::Category;
use runaway_program::{Block, BlockId, Expr, Name, Scope};

pub use self::parts::{PartPalette, SHELVES, is_shelved, part_palette, shelf};
pub(crate) use self::stock::ready_tests;
pub use self::stock::{Cast, DRAWER, Stock, category_label, first_row, stock};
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

/// A block in a palette.
pub struct Offer {
    pub payload: Payload,
    pub shown: Sentence,
    /// How it reads once it is picked up.
    pub carried: Sentence,
    /// A few words beside it.
    pub hint: String,
    pub help: String,
}

impl Offer {
    fn new(payload: Payload, shown: Sentence, carried: Sentence, help: String) -> Self {
        Self { payload, shown, carried, hint: String::new(), help }
    }

    pub fn block(block: Block, detail: Detail, help: String, scope: &Scope<'_>) -> Self {
        let mut shown = Sentence::of_block(&block, scope, detail, false);
        shown.pieces.retain(|piece| !matches!(piece.handle, Some(Handle::AddArm | Handle::Fold)));
        // The palette shows one line for a block, so an `else` is named on that.
        for arm in &block.arms {
            shown.pieces.extend(Sentence::of_block(arm, scope, detail, false).pieces);
        }
        let carried = Sentence::of_block(&block, scope, Detail::Full, false);
        Self::new(block.into(), shown, carried, help)
    }

    pub fn value(value: Expr, help: String, scope: &Scope<'_>) -> Self {
        let sentence = Sentence::of_value(&value, scope);
        Self::new(Payload::Value { value, from: None }, sentence.clone(), sentence, help)
    }

    /// A block that is shown by only its first word.
    pub fn chip(word: String, block: Block, help: String, scope: &Scope<'_>) -> Self {
        let carried = Sentence::of_block(&block, scope, Detail::Brief, false);
        Self::new(block.into(), Sentence::of_word(word, Category::Control), carried, help)
    }

    pub fn of_stock(stock: Stock, scope: &Scope<'_>) -> Self {
        match stock {
            Stock::Block(block, help) => Self::block(block, Detail::Full, help, scope),
            Stock::Value(value, help) => Self::value(value, help, scope),
        }
    }
}
