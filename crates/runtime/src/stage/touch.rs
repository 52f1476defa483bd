//! Which segments overlap. Cheap tests rule out whole bodies, then segments, before any oriented boxes are compared.

use glam::{Vec3A, Vec3Swizzles as _};
use glass_case::{Bounds, OrientedBox};
use runaway_program::Name;

use super::{PartRef, Stage};
use crate::Time;

impl Stage {
    /// A part at or below `a` and a part at or below `b` whose segments overlap. Adds the work that it took to `work`.
    pub(crate) fn contact(&mut self, a: PartRef, b: PartRef, now: Time, work: &mut usize) -> Option<[PartRef; 2]> {
        *work += 2;
        let apart = self.body_mut(b).cached_place(now).xz().distance_squared(self.body_mut(a).cached_place(now).xz());
        let reach = self.body(a).reach + self.body(b).reach + f64::from(OrientedBox::CONTACT);
        if apart > reach * reach {
            return None;
        }

        // Measured from the first body's origin, so that `f32` is as exact far from the world's origin as near it.
        let shift = (self.body_mut(b).cached_origin(now) - self.body_mut(a).cached_origin(now)).as_vec3();
        let shifted = |bounds: Bounds| Bounds { min: bounds.min + shift, max: bounds.max + shift };
        let (all_of_a, all_of_b) =
            (self.body_mut(a).solved(now).bounds?, shifted(self.body_mut(b).solved(now).bounds?));
        let near = |first: Bounds, second: Bounds| first.within(second, OrientedBox::CONTACT);
        *work += 20;
        if !near(all_of_a, all_of_b) {
            return None;
        }

        let boxes = |top: PartRef| {
            let below = self.body(top).model.skeleton.subtree(top.part());
            self.body(top).cache.boxes.iter().filter(move |(part, ..)| below.contains(part))
        };
        for (first, first_box, first_bounds) in boxes(a).filter(|(.., bounds)| near(*bounds, all_of_b)) {
            *work += self.body(b).cache.boxes.len();
            for (second, second_box, _) in boxes(b).filter(|(.., bounds)| near(*first_bounds, shifted(*bounds))) {
                if first_box.overlaps(&OrientedBox { center: second_box.center + Vec3A::from(shift), ..*second_box }) {
                    let named = |top: PartRef, part| PartRef::new(top.body(), self.body(top).model.posable_owner(part));
                    return Some([named(a, *first), named(b, *second)]);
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
            is_of_model.then(|| self.contact(a, PartRef::new(other, 0), now, work)).flatten()
        })
    }
}
