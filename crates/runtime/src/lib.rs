//! Plays a program against a scene.
//!
//! There is no clock, file, GPU or UI here. Time is an argument, so a run is a pure function of the program, the seed
//! and the timed inputs, and the browser and the command line agree. A [`Run`] is plain data: cloning it is a snapshot.

mod code;
mod compile;
mod ease;
mod heap;
mod journal;
mod run;
mod sample;
mod stage;
mod time;
mod value;

pub use code::Code;
pub use compile::compile;
pub use ease::Ease;
pub use journal::{Entry, Event, Journal, Keep};
pub use run::{Activity, Input, Key, Outcome, Run, Settings};
pub use stage::{Body, Bubble, PartRef, Stage};
pub use time::Time;
pub use value::number_words;
