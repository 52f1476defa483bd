//! Which segments overlap. Cheap tests rule out whole bodies, then segments, before any oriented
//! boxes are compared.

use std::sync::Arc;

use glam::{Affine3A, DVec2, Vec3A};
use glass_case::{Bounds, OrientedBox};
use runaway_model::Colliders;
use runaway_program::Name;

use super::{Body, PartRef, Stage};
use crate::Time;

/// Whether two [footprints](super::Body::footprint) are too far apart for any rounding to bring
/// them together.
#[inline(always)]
fn are_apart([low, high]: [DVec2; 2], [other_low, other_high]: [DVec2; 2]) -> bool {
    const METRES: DVec2 = DVec2::splat(0.01);
    (low - other_high).cmpgt(METRES).any() | (other_low - high).cmpgt(METRES).any()
}

impl Stage {
    /// A part at or below `a` and a part at or below `b` whose segments overlap. Adds the work that
    /// it took to `work`.
    pub(crate) fn contact(
        &mut self,
        a: PartRef,
        b: PartRef,
        now: Time,
        work: &mut usize,
    ) -> Option<[PartRef; 2]> {
        *work += 2;
        if !self.exists(a) || !self.exists(b) {
            return None;
        }
        let is_carried = self.body(a).carrier.is_some() || self.body(b).carrier.is_some();
        if !is_carried
            && are_apart(self.body_mut(a).footprint(now), self.body_mut(b).footprint(now))
        {
            return None;
        }
        self.close_contact(a, b, now, work)
    }

    /// Whether `body` can be inside the boxes of `other`, as in a house, without touching it.
    fn is_hollow_to(&self, body: PartRef, other: PartRef) -> bool {
        let has_colliders = !matches!(self.body(other).model.colliders, Colliders::Boxes);
        self.body(body).leg().is_some() && self.body(other).is_solid && has_colliders
    }

    fn close_contact(
        &mut self,
        a: PartRef,
        b: PartRef,
        now: Time,
        work: &mut usize,
    ) -> Option<[PartRef; 2]> {
        if !self.body(a).is_tangible() || !self.body(b).is_tangible() {
            return None;
        }
        if self.body(a).physique.is_some() || self.body(b).physique.is_some() {
            *work += 20;
            let resting = self.rests_against(a, b, now).map(|part| [a, part]);
            let resting = resting.or_else(|| Some([self.rests_against(b, a, now)?, b]));
            if resting.is_some() || self.is_hollow_to(a, b) || self.is_hollow_to(b, a) {
                return resting;
            }
        }
        // Measured in the first body's own space, so that `f32` is as exact far from the world's
        // origin as near it.
        let first = self.cached_placement(a.body(), now);
        let second = self.cached_placement(b.body(), now);
        let shift = (second.origin - first.origin).as_vec3();
        let turned = (first.carried.is_some() || second.carried.is_some()).then(|| {
            first.carried.unwrap_or_default().inverse()
                * Affine3A::from_translation(shift)
                * second.carried.unwrap_or_default()
        });
        let shifted = |bounds: Bounds| match &turned {
            Some(turned) => bounds.oriented(turned).bounds(),
            None => Bounds { min: bounds.min + shift, max: bounds.max + shift },
        };
        let moved = |shape: &OrientedBox| match &turned {
            Some(turned) => shape.moved(turned),
            None => OrientedBox { center: shape.center + Vec3A::from(shift), ..*shape },
        };
        let all_of_a = self.body_mut(a).solved(now).bounds?;
        let all_of_b = shifted(self.body_mut(b).solved(now).bounds?);
        let near = |first: Bounds, second: Bounds| first.within(second, OrientedBox::CONTACT);
        *work += 20;
        if !near(all_of_a, all_of_b) {
            return None;
        }

        let boxes = |top: PartRef| {
            let below = self.body(top).model.skeleton.subtree(top.part());
            self.body(top)
                .cache
                .boxes
                .iter()
                .filter(move |solved| solved.is_shown && below.contains(&solved.part))
        };
        for first in boxes(a).filter(|solved| near(solved.bounds, all_of_b)) {
            *work += self.body(b).cache.boxes.len();
            for second in boxes(b).filter(|solved| near(first.bounds, shifted(solved.bounds))) {
                if first.shape.overlaps(&moved(&second.shape)) {
                    let named = |top: PartRef, part| {
                        top.with_part(self.body(top).model.posable_owner(part))
                    };
                    return Some([named(a, first.part), named(b, second.part)]);
                }
            }
        }
        None
    }

    /// Calls `found` with each [contact](Self::contact) between `a` and another body of `crowd`,
    /// for as long as that returns true.
    pub(crate) fn contacts(
        &mut self,
        a: PartRef,
        crowd: Crowd<'_>,
        now: Time,
        work: &mut usize,
        found: &mut dyn FnMut([PartRef; 2]) -> bool,
    ) {
        if !self.exists(a) {
            return;
        }
        self.body_mut(a).solved(now);
        let own = self.body(a).carrier.is_none().then(|| self.body_mut(a).footprint(now));
        let near = match own {
            Some(own) => self.bodies.near(own, now),
            None => (0..self.bodies.len()).collect(),
        };
        *work += 10 + near.len();
        // Bodies of one model share it, so its name is compared once for each run of them.
        let mut last = (std::ptr::null(), false);
        for other in near.into_iter().filter(|&other| other != a.body()) {
            let body = &mut self.bodies[other];
            if last.0 != Arc::as_ptr(&body.model) || matches!(crowd, Crowd::Family(_)) {
                last = (Arc::as_ptr(&body.model), crowd.has(body));
            }
            let is_far = !last.1
                || body.carrier.is_none()
                    && own.is_some_and(|own| are_apart(own, body.footprint(now)));
            if !is_far
                && let Some(contact) =
                    self.close_contact(a, self.part(other, crowd.part()), now, work)
                && !found(contact)
            {
                return;
            }
        }
    }
}

/// Many things that one event is about.
#[derive(Clone, Copy)]
pub(crate) enum Crowd<'a> {
    /// This part of a character, and the same part of each of its copies.
    Family(PartRef),
    /// Every body of the model of this name.
    Model(&'a Name),
}

impl Crowd<'_> {
    pub fn has(self, body: &Body) -> bool {
        match self {
            Self::Family(part) => body.original == part.body(),
            Self::Model(name) => body.model.name == *name,
        }
    }

    pub fn part(self) -> usize {
        if let Self::Family(part) = self { part.part() } else { 0 }
    }
}
