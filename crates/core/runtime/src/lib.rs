//! Plays a program against a scene.
//!
//! There is no clock, file, GPU or UI here. Time is an argument, so a run is a pure function of the
//! program, the seed and the timed inputs, and the browser and the command line agree. A [`Run`] is
//! plain data: cloning it is a snapshot.

mod alignment;
mod code;
mod compile;
mod ease;
mod heap;
mod journal;
mod number;
mod run;
mod sample;
mod stage;
mod time;
mod timeline;
mod value;
mod witness;

pub use code::{Code, Owner};
pub use compile::{Tracing, compile, trace};
pub use ease::Ease;
pub use journal::{Entry, Event, Journal, Keep};
pub use number::number_words;
pub use run::{
    Activity, Bar, Input, Key, Level, Outcome, Place, Question, Reached, Run, Series, Settings,
    Stops,
};
pub use stage::{
    Body, Bubble, Burst, BurstKind, Change, Effects, Frame, GRAVITY, Look, Music, PartRef, Scenery,
    SolidHit, Sound, Sounding, Sounds, Stage, Stroke, Voice, Weather,
};
pub use time::{Moment, Time};
pub use timeline::{Chart, Take, Timeline};
pub use witness::{Seen, witnesses};
