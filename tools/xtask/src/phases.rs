//! Times the phases of a long command.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};

pub struct Phases {
    start: Instant,
    /// A line for each phase that has ended. Two threads may run phases side by side.
    rows: Mutex<Vec<String>>,
}

impl Phases {
    pub fn start() -> Self {
        Self { start: Instant::now(), rows: Mutex::default() }
    }

    /// Does `work`, and prints how long it took.
    pub fn run<T>(&self, name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let result = work();
        let verdict = if result.is_ok() { "" } else { "  FAILED" };
        let row = format!("{}  {name}{verdict}", clock(start.elapsed()));
        eprintln!("== {row}");
        self.rows.lock().unwrap_or_else(PoisonError::into_inner).push(row);
        result.with_context(|| format!("{name} failed"))
    }

    pub fn print_table(self) {
        eprintln!("\n  Time  Phase");
        for row in self.rows.into_inner().unwrap_or_else(PoisonError::into_inner) {
            eprintln!("{row}");
        }
        eprintln!("{}  In all (some phases run side by side)", clock(self.start.elapsed()));
    }
}

/// In minutes and seconds.
fn clock(time: Duration) -> String {
    let seconds = time.as_secs_f64().round() as u64;
    format!("{:3}:{:02}", seconds / 60, seconds % 60)
}
