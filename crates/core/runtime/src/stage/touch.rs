//! Which segments overlap. Cheap tests rule out whole bodies, then segments, before any oriented
//! boxes are compared.

use glam::{Affine3A, Vec3A};
use glass_case::{Bounds, OrientedBox};
use runaway_model::Colliders;
use runaway_program::Name;

use super::{Body, PartRef, Stage};
use crate::Time;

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
        if !self.exists(a) || !self.exists(b) || self.are_apart(a, b, now) {
            return None;
        }
        self.close_contact(a, b, now, work)
    }

    /// Whether the bodies of two parts are too far apart to touch.
    #[inline(always)]
    pub(crate) fn are_apart(&mut self, a: PartRef, b: PartRef, now: Time) -> bool {
        self.bodies.footprint(a.body(), now).is_apart_from(self.bodies.footprint(b.body(), now))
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
        let all_of_a = self.bodies.solved(a.body(), now).bounds?;
        let all_of_b = shifted(self.bodies.solved(b.body(), now).bounds?);
        let near = |first: Bounds, second: Bounds| first.within(second, OrientedBox::CONTACT);
        *work += 20;
        if !near(all_of_a, all_of_b) {
            return None;
        }

        let others = self.body(b).boxes_below(b.part());
        let mut close = Vec::with_capacity(others.len());
        for second in others.iter().filter(|second| second.is_shown) {
            let bounds = shifted(second.bounds);
            if near(all_of_a, bounds) {
                close.push((second, bounds));
            }
        }
        for first in self.body(a).boxes_below(a.part()) {
            if !first.is_shown || !near(first.bounds, all_of_b) {
                continue;
            }
            *work += others.len();
            for &(second, bounds) in &close {
                if near(first.bounds, bounds) && first.shape.overlaps(&moved(&second.shape)) {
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
        self.bodies.solved(a.body(), now);
        let own = self.bodies.footprint(a.body(), now);
        let near = match self.body(a).carrier {
            None => self.bodies.near(own.corners(), now),
            Some(_) => (0..self.bodies.len()).collect(),
        };
        *work += 10 + near.len();
        for other in near.into_iter().filter(|&other| other != a.body()) {
            if !own.is_apart_from(self.bodies.footprint(other, now))
                && crowd.has(&self.bodies[other])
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
