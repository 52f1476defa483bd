//! A block as words and slots, before anything is measured or painted.

mod calls;
mod drawing;
mod number;
mod points;
mod slot;
mod values;
mod writer;

pub use self::calls::move_label;
pub use self::drawing::{Drawing, Plotted, Point, Rgb, written};
pub use self::number::read_number;
pub use self::points::snapped;
pub use self::slot::{Handle, Slot, SlotError, Wants, own_value};
pub use self::values::{choice_label, number_label, offered_words, operator_label, part_label};
pub use self::writer::{Detail, Icon, Look, Piece, Sentence};
