//! Keys for what a figure wears, and for its face.

use std::sync::Arc;

use glam::DVec3;
use runaway_model::{Outfit, Weights};
use runaway_runtime::{Body, Stage, Time};

use crate::keys::Track;

/// A file has all the pieces of each outfit, so a figure that changes more often keeps this many.
const MOST_OUTFITS: usize = 24;
/// In metres.
const ROLL_ERROR: f64 = 0.002;

pub struct Costume {
    /// Each that it has had.
    pub outfits: Vec<Arc<Outfit>>,
    /// When it changed to each, by its place in `outfits`. The first is how it began.
    changes: Vec<(f64, usize)>,
    pub has_too_many: bool,
    /// How far its wheels have rolled, along X.
    pub rolled: Track<DVec3>,
    /// Empty if it has no face.
    face: Vec<(f32, Weights)>,
    /// When its face must next be looked at.
    face_due: Time,
}

impl Costume {
    pub fn new(body: &Body, time: Time) -> Self {
        Self {
            outfits: vec![body.outfit().clone()],
            changes: vec![(time.seconds(), 0)],
            has_too_many: false,
            rolled: Track::new(time.seconds(), DVec3::ZERO, ROLL_ERROR),
            face: Vec::new(),
            face_due: if body.model.face.is_some() { time } else { Time::NEVER },
        }
    }

    pub fn sample(&mut self, body: &Body, time: Time) {
        if body.outfit().has_wheels {
            self.rolled.push(time.seconds(), DVec3::X * body.rolled(time));
        }
        let place = self.outfits.iter().position(|known| known == body.outfit());
        let place = place.unwrap_or(self.outfits.len());
        if place == MOST_OUTFITS {
            self.has_too_many = true;
        } else if self.changes.last().is_some_and(|&(_, last)| last != place) {
            self.outfits.extend((place == self.outfits.len()).then(|| body.outfit().clone()));
            self.changes.push((time.seconds(), place));
        }
    }

    /// Its body has been given a command, which may be for its face.
    pub fn stir(&mut self, time: Time) {
        let Some(&(last, weights)) = self.face.last() else { return };
        // Until now it has been as it was, unless it is in the middle of a blink.
        let before = (time.seconds() as f32).next_down();
        if last < before && self.face_due > time + Time::from_seconds(0.1) {
            self.keep(before, weights);
        }
        self.face_due = time;
    }

    fn keep(&mut self, seconds: f32, weights: Weights) {
        // A key between two like it says nothing.
        if matches!(self.face[..], [.., (_, a), (_, b)] if a == weights && b == weights) {
            self.face.pop();
        }
        // Each time in a file is later than the last, even where a face changes at once.
        let earliest = self.face.last().map_or(0.0, |(last, _)| last.next_up());
        self.face.push((seconds.max(earliest), weights));
    }

    /// Keeps the face's keys that are due by `until`. Returns how many it looked at.
    pub fn follow_face(&mut self, stage: &Stage, index: usize, until: Time) -> usize {
        let mut count = 0;
        while self.face_due <= until {
            let time = self.face_due;
            self.keep(time.seconds() as f32, stage.expression(index, time).unwrap_or_default());
            self.face_due = stage.bodies()[index].next_face_change(time);
            count += 1;
        }
        count
    }

    /// `None` if it has no face.
    pub fn face_keys(&self) -> Option<Arc<[(f32, Weights)]>> {
        (!self.face.is_empty()).then(|| self.face[..].into())
    }

    /// Something that depends only on which outfit it has.
    pub fn track(&self, of: impl Fn(usize) -> DVec3) -> Track<DVec3> {
        let (start, first) = self.changes[0];
        let mut track = Track::new(start, of(first), 1e-6);
        for &(time, outfit) in &self.changes[1..] {
            track.hold(time);
            track.push(time, of(outfit));
        }
        track
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.face[..]) + size_of_val(&self.changes[..]) + self.rolled.bytes()
    }
}
