//! How a block looks: its sentence, then that sentence measured, then painted.

mod face;
mod sentence;
mod slot;
mod values;

pub use face::{Face, Metrics, Placed};
pub use sentence::{Detail, Look, Piece, Sentence};
pub use slot::{Handle, Slot, Wants, read_number};
pub use values::{number_label, operator_label, word_label};
