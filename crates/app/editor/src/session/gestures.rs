//! Tells one drag, or one burst of typing, from the next.

use std::rc::Rc;

use runaway_platform::Clock;
use runaway_project::Gesture;

/// A pause this long ends a burst of typing.
const TYPING_PAUSE_MILLISECONDS: f64 = 1200.0;

pub struct Gestures {
    clock: Rc<dyn Clock>,
    drags: u64,
    bursts: u64,
    /// On the stopwatch.
    last_key: f64,
}

impl Gestures {
    pub fn new(clock: Rc<dyn Clock>) -> Self {
        Self { clock, drags: 0, bursts: 0, last_key: f64::MIN }
    }

    /// Unlike the last time that it was asked, on this computer or any other.
    pub fn seed(&self) -> u64 {
        self.clock.stopwatch().to_bits()
    }

    pub fn drag(&self) -> Gesture {
        Gesture::Drag(self.drags)
    }

    pub fn end_drag(&mut self) {
        self.drags += 1;
    }

    pub fn end_burst(&mut self) {
        self.bursts += 1;
    }

    pub fn milliseconds_since_key(&self) -> f64 {
        self.clock.stopwatch() - self.last_key
    }

    /// The burst that a key belongs to, if it is typed now.
    pub fn typing(&mut self) -> Gesture {
        let now = self.clock.stopwatch();
        if now - self.last_key > TYPING_PAUSE_MILLISECONDS {
            self.bursts += 1;
        }
        self.last_key = now;
        Gesture::Typing(self.bursts)
    }
}
