//! The places of a story, and going from one to another.

use std::sync::Arc;

use runaway_program::{Name, Place};

use super::{Scenery, Stage};
use crate::Time;

#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    all: Arc<[Place]>,
    here: usize,
    /// When the last fade begins and ends.
    fade: [Time; 2],
    /// How dark it already was when that began.
    darkness: f64,
    /// Where that fade leads, until it is half over.
    bound_for: Option<usize>,
}

impl Places {
    pub fn new(all: &[Place]) -> Self {
        Self { all: all.into(), ..Self::default() }
    }

    fn half_time(&self) -> Time {
        Time(self.fade[0].0.midpoint(self.fade[1].0))
    }
}

impl Stage {
    /// `None` if the program has no places.
    pub fn place(&self) -> Option<&Name> {
        self.places.all.get(self.places.here).map(|place| &place.name)
    }

    pub(crate) fn find_place(&self, name: &Name) -> Option<usize> {
        self.places.all.iter().position(|place| place.name == *name)
    }

    /// From 0 to 1: how far the picture has faded out, between two places.
    pub fn darkness(&self, time: Time) -> f64 {
        let Places { fade: [start, end], darkness, .. } = self.places;
        match self.places.half_time() {
            half if time < half => darkness + (1.0 - darkness) * time.share(start, half),
            half => 1.0 - time.share(half, end),
        }
    }

    /// A later one takes over from one that is not half over.
    pub(crate) fn go_to(&mut self, place: usize, now: Time, end: Time) {
        self.places.darkness = self.darkness(now);
        self.places.fade = [now, end];
        self.places.bound_for = Some(place);
    }

    pub(crate) fn next_arrival(&self) -> Time {
        self.places.bound_for.map_or(Time::NEVER, |_| self.places.half_time())
    }

    /// Changes place if it is time to, and returns whether it did.
    pub(crate) fn arrive(&mut self, now: Time) -> bool {
        let is_due = self.next_arrival() <= now;
        let place = self.places.bound_for.take_if(|_| is_due);
        place.inspect(|&place| self.show_place(place, now)).is_some()
    }

    /// Has its scenery and its things take the place of the others, at once.
    pub fn show_place(&mut self, place: usize, now: Time) {
        let Some(shown) = self.places.all.get(place) else { return };
        self.scenery = Scenery::new(&shown.scene);
        self.places.here = place;
        self.effects.clear_bursts();
        for index in 0..self.bodies.len() {
            // What is carried by someone who is in every place comes too.
            let bearer = self.carriers(index).last();
            if bearer.is_some_and(|bearer| self.body(bearer).place.is_none())
                && self.bodies[index].place.is_some()
                && !self.bodies[index].is_away
            {
                self.bodies[index].place = Some(place);
            }
            let body = &self.bodies[index];
            let is_away = body.place.is_some_and(|own| own != place);
            if body.is_away != is_away {
                self.bodies[index].set_away(is_away, now);
            }
        }
        self.stir_all();
    }

    pub(super) fn stop_fade(&mut self) {
        self.places =
            Places { all: self.places.all.clone(), here: self.places.here, ..Places::default() };
    }
}
