//! Lessons, which are data, and the marking of a program by what it does when it runs.
//!
//! It knows nothing of panels or files, so the editor and `runaway check --lesson` give the same
//! verdict. It has no clock either: a [`Marking`] is done a small piece at a time, and the caller
//! decides how many pieces fit in a frame.

mod check;
mod file;
mod judging;
mod marking;
mod phrases;
mod point;
mod report;
mod survey;
mod tally;
mod trial;
mod watching;
mod words;

pub use check::{Check, Kind};
pub use file::{ENDING, FORMAT, Half, Lesson, LessonFault, MOST, Step, Until};
pub use marking::Marking;
pub use point::Point;
pub use report::{Miss, Report, Showing};
pub use survey::Survey;
pub use trial::{MOST_SECONDS, Trial};
pub use words::{value_word, word};
