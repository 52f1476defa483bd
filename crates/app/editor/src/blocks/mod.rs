//! How a block looks: its sentence, then that sentence measured, then painted.

mod drawing;
mod face;
mod sentence;
mod slot;
mod values;

pub use drawing::{Drawing, Plotted, Point, written};
pub use face::{Face, Metrics, Placed};
pub use sentence::{Detail, Look, Piece, Sentence};
pub use slot::{Handle, Slot, Wants, read_number};
pub use values::{choice_label, number_label, offered_words, operator_label};
