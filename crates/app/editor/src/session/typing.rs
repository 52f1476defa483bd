//! Holds back a long text until the keys pause. Reading all of it after each key would make typing
//! slower the longer the program was.

use std::rc::Rc;

use runaway_platform::Clock;

/// A text up to this long is read at once.
pub const SHORT_BYTES: usize = 20_000;
const PAUSE_MILLISECONDS: f64 = 700.0;
/// However steadily the keys come, no more than this much typing is left unsaved.
const LONGEST_MILLISECONDS: f64 = 20_000.0;

struct Held {
    text: String,
    /// On the stopwatch.
    first_key: f64,
    last_key: f64,
}

pub struct Typing {
    clock: Rc<dyn Clock>,
    held: Option<Held>,
}

impl Typing {
    pub fn new(clock: Rc<dyn Clock>) -> Self {
        Self { clock, held: None }
    }

    pub fn hold(&mut self, text: String) {
        let last_key = self.clock.stopwatch();
        let first_key = self.held.as_ref().map_or(last_key, |held| held.first_key);
        self.held = Some(Held { text, first_key, last_key });
    }

    /// Until the text is due to be read. `None` if there is none.
    pub fn seconds_left(&self) -> Option<f64> {
        let held = self.held.as_ref()?;
        let due = (held.last_key + PAUSE_MILLISECONDS).min(held.first_key + LONGEST_MILLISECONDS);
        let wait = if held.text.len() <= SHORT_BYTES { 0.0 } else { due - self.clock.stopwatch() };
        Some(wait.max(0.0) / 1000.0)
    }

    pub fn take(&mut self) -> Option<String> {
        self.held.take().map(|held| held.text)
    }
}
