//! How much somebody may still do just now.

use std::time::Instant;

/// A token bucket.
pub struct Allowance {
    left: f64,
    most: f64,
    a_second: f64,
    filled: Instant,
}

impl Allowance {
    pub fn new(most: f64, a_second: f64, now: Instant) -> Self {
        Self { left: most, most, a_second, filled: now }
    }

    fn fill(&mut self, now: Instant) {
        self.give(now.duration_since(self.filled).as_secs_f64() * self.a_second);
        self.filled = now;
    }

    /// Returns whether there was that much.
    pub fn take(&mut self, amount: f64, now: Instant) -> bool {
        self.fill(now);
        let is_enough = self.left >= amount;
        if is_enough {
            self.left -= amount;
        }
        is_enough
    }

    pub fn give(&mut self, amount: f64) {
        self.left = (self.left + amount).min(self.most);
    }

    /// It is then as good as a new one.
    pub fn is_full(&mut self, now: Instant) -> bool {
        self.fill(now);
        self.left >= self.most
    }
}
