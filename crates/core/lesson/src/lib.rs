//! Lessons, which are data, and the marking of a program by what it does when it runs.
//!
//! It knows nothing of panels or files, so the editor and `runaway check --lesson` give the same
//! verdict.

mod file;
mod marking;
mod point;
mod watching;
mod words;

pub use file::{ENDING, Lesson, LessonFault, Step, Until};
pub use point::Point;
pub use words::{value_word, word};
