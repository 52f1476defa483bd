//! Keeps, of a stream of samples, only the keys that straight lines between them need.
//!
//! Every sample since the last key narrows the range of slopes that a line from that key may have.
//! When the next sample is outside that range, the one before it becomes a key. So each sample
//! costs the same, however long the run.

use glam::{DQuat, DVec3};

/// Players turn the short way from key to key, so none may be near half a turn from the last.
const WIDEST_RADIANS: f64 = 2.1;

/// Something that is interpolated in a straight line.
pub trait Keyed: Copy + PartialEq {
    /// The way to `other`, which is in step with time during an interpolation.
    fn to(self, other: Self) -> DVec3;
    fn can_span(_way: DVec3) -> bool {
        true
    }
    /// The same value, written as near to `last` as it can be.
    fn after(self, _last: Self) -> Self {
        self
    }
}

impl Keyed for DVec3 {
    fn to(self, other: Self) -> DVec3 {
        other - self
    }
}

impl Keyed for DQuat {
    fn to(self, other: Self) -> DVec3 {
        let turn = self.inverse() * other.after(self);
        let sine = turn.xyz().length();
        turn.xyz() * if sine < 1e-4 { 2.0 } else { 2.0 * sine.atan2(turn.w) / sine }
    }

    fn can_span(way: DVec3) -> bool {
        way.length() < WIDEST_RADIANS
    }

    fn after(self, last: Self) -> Self {
        if self.dot(last) < 0.0 { -self } else { self }
    }
}

#[derive(Clone)]
pub struct Track<T> {
    /// Never empty. Two keys at one time are a jump.
    keys: Vec<(f64, T)>,
    last: (f64, T),
    slopes: [DVec3; 2],
    /// Along each axis.
    tolerance: f64,
}

const ANY_SLOPE: [DVec3; 2] = [DVec3::NEG_INFINITY, DVec3::INFINITY];

impl<T: Keyed> Track<T> {
    pub fn new(time: f64, value: T, tolerance: f64) -> Self {
        Self { keys: vec![(time, value)], last: (time, value), slopes: ANY_SLOPE, tolerance }
    }

    fn keep_last(&mut self) {
        if self.keys.last() != Some(&self.last) {
            self.keys.push(self.last);
        }
        self.slopes = ANY_SLOPE;
    }

    /// A second sample at one time is what it jumped to.
    pub fn push(&mut self, time: f64, value: T) {
        let value = value.after(self.last.1);
        if time <= self.last.0 {
            if self.last.1.to(value).abs().max_element() > self.tolerance {
                self.keep_last();
                self.last.1 = value;
                self.keep_last();
            }
            return;
        }
        let from_key =
            |keys: &[(f64, T)]| (keys[keys.len() - 1].1.to(value), time - keys[keys.len() - 1].0);
        let (mut way, mut seconds) = from_key(&self.keys);
        if (way / seconds).cmplt(self.slopes[0]).any()
            || (way / seconds).cmpgt(self.slopes[1]).any()
            || !T::can_span(way)
        {
            self.keep_last();
            (way, seconds) = from_key(&self.keys);
        }
        self.slopes = [
            self.slopes[0].max((way - self.tolerance) / seconds),
            self.slopes[1].min((way + self.tolerance) / seconds),
        ];
        self.last = (time, value);
    }

    /// Says that it has not changed from its last sample until `time`.
    pub fn hold(&mut self, time: f64) {
        self.push(time, self.last.1);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..])
    }

    /// One key if it never changes. The times are as a file holds them, and each is later than the
    /// last.
    pub fn finish(mut self) -> Vec<(f32, T)> {
        self.keep_last();
        let is_same = |a: T, b: T| a.to(b).abs().max_element() <= self.tolerance * 1e-3;
        let moving = self.keys.windows(2).rposition(|pair| !is_same(pair[0].1, pair[1].1));
        self.keys.truncate(moving.map_or(1, |last| last + 2));
        // Rounded down, so that at the very instant of a jump a player shows what it jumped to.
        let mut keys = Vec::new();
        let mut later = f32::INFINITY;
        for &(time, value) in self.keys.iter().rev() {
            later = Some(time as f32)
                .map(|near| if f64::from(near) > time { near.next_down() } else { near })
                .unwrap_or(later)
                .min(later.next_down());
            if later >= 0.0 {
                keys.push((later, value));
            }
        }
        keys.reverse();
        keys
    }
}
