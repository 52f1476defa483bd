use std::ops::{Add, Sub};

/// An instant or a duration, in a unit that holds both 1/60 s and 1 ms exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub i64);

const UNITS_PER_SECOND: i64 = 6_000_000;

impl Time {
    pub const ZERO: Self = Self(0);
    /// The shortest time that there is.
    pub const UNIT: Self = Self(1);
    /// How often anything is polled.
    pub const TICK: Self = Self(UNITS_PER_SECOND / 60);
    /// Later than any run is played to.
    pub const NEVER: Self = Self(i64::MAX);

    /// The nearest time.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * UNITS_PER_SECOND as f64).round() as i64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / UNITS_PER_SECOND as f64
    }

    pub fn is_tick(self) -> bool {
        self.0 % Self::TICK.0 == 0
    }

    /// The first tick that is later than this.
    pub fn next_tick(self) -> Self {
        Self(self.0 - self.0 % Self::TICK.0) + Self::TICK
    }

    /// The share of the time from `start` to `end` that has gone by now.
    #[inline]
    pub fn share(self, start: Self, end: Self) -> f64 {
        if self >= end { 1.0 } else { (self.0 - start.0) as f64 / (end.0 - start.0) as f64 }
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A place in a run that is finer than its time, since many blocks can begin at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    pub time: Time,
    /// How many blocks have begun at that time. The next one is about to.
    pub step: u64,
}

impl Moment {
    /// Before the first block.
    pub const START: Self = Self { time: Time::ZERO, step: 0 };

    /// After everything that happens at `time`.
    pub const fn after(time: Time) -> Self {
        Self { time, step: u64::MAX }
    }
}
