//! Which segments overlap. Cheap tests rule out whole bodies, then segments, before any oriented boxes are compared.

use glam::{Affine3A, Vec3A, Vec3Swizzles as _};
use glass_case::{Bounds, OrientedBox};
use runaway_program::Name;

use super::{PartRef, Stage};
use crate::Time;

impl Stage {
    /// A part at or below `a` and a part at or below `b` whose segments overlap. Adds the work that it took to `work`.
    pub(crate) fn contact(&mut self, a: PartRef, b: PartRef, now: Time, work: &mut usize) -> Option<[PartRef; 2]> {
        *work += 2;
        if ![a, b].into_iter().all(|part| self.exists(part) && self.body(part).is_solid()) {
            return None;
        }
        if self.body(a).carrier.is_none() && self.body(b).carrier.is_none() {
            let apart =
                self.body_mut(b).cached_place(now).xz().distance_squared(self.body_mut(a).cached_place(now).xz());
            let reach = self.body(a).reach(now) + self.body(b).reach(now) + f64::from(OrientedBox::CONTACT);
            if apart > reach * reach {
                return None;
            }
        }

        // Measured in the first body's own space, so that `f32` is as exact far from the world's origin as near it.
        let (first, second) = (self.cached_placement(a.body(), now), self.cached_placement(b.body(), now));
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
        let (all_of_a, all_of_b) =
            (self.body_mut(a).solved(now).bounds?, shifted(self.body_mut(b).solved(now).bounds?));
        let near = |first: Bounds, second: Bounds| first.within(second, OrientedBox::CONTACT);
        *work += 20;
        if !near(all_of_a, all_of_b) {
            return None;
        }

        let boxes = |top: PartRef| {
            let below = self.body(top).model.skeleton.subtree(top.part());
            self.body(top).cache.boxes.iter().filter(move |solved| solved.is_shown && below.contains(&solved.part))
        };
        for first in boxes(a).filter(|solved| near(solved.bounds, all_of_b)) {
            *work += self.body(b).cache.boxes.len();
            for second in boxes(b).filter(|solved| near(first.bounds, shifted(solved.bounds))) {
                if first.shape.overlaps(&moved(&second.shape)) {
                    let named = |top: PartRef, part| top.with_part(self.body(top).model.posable_owner(part));
                    return Some([named(a, first.part), named(b, second.part)]);
                }
            }
        }
        None
    }

    /// As [`Self::contact`], with the first other body of `model` that `a` touches.
    pub(crate) fn contact_with_any(
        &mut self,
        a: PartRef,
        model: &Name,
        now: Time,
        work: &mut usize,
    ) -> Option<[PartRef; 2]> {
        (0..self.bodies.len()).filter(|&other| other != a.body()).find_map(|other| {
            let is_of_model = self.bodies[other].model.name == *model;
            is_of_model.then(|| self.contact(a, self.part(other, 0), now, work)).flatten()
        })
    }
}
