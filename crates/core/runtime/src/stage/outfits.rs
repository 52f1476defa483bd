//! What a body wears, and how that and the sizes of its parts change its pose.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec3};
use glass_case::{Angles, Axis};
use runaway_model::{Gait, Outfit, Stance};
use runaway_program::table::Level;

use super::Body;
use crate::Time;

impl Body {
    pub fn outfit(&self) -> &Arc<Outfit> {
        &self.outfit
    }

    pub(crate) fn wear(&mut self, outfit: Arc<Outfit>, now: Time) {
        self.rebase(now);
        self.sides = self.own_sides * outfit.scale(0).as_dvec3();
        self.outfit = outfit;
        self.measure_swell();
        self.cache.forget_pose();
    }

    #[inline]
    pub fn stance(&self) -> Option<&Stance> {
        self.model.wardrobe.stance(&self.outfit)
    }

    pub(super) fn gait(&self) -> &Gait {
        self.stance().and_then(|stance| stance.gait.as_ref()).unwrap_or(&self.model.gait)
    }

    /// The angle that its stance holds an axis at.
    #[inline]
    pub(super) fn held(&self, part: usize, axis: Axis) -> Option<f64> {
        let held = self.stance()?.held.iter().rfind(|held| (held.0, held.1) == (part, axis));
        held.map(|&(.., degrees)| degrees)
    }

    #[inline]
    pub(super) fn hold(&self, shown: &mut [Angles]) {
        for &(part, axis, degrees) in self.stance().into_iter().flat_map(|stance| &stance.held) {
            shown[part][axis] = degrees;
        }
    }

    /// How far it has gone forwards, for its wheels to turn by.
    pub fn rolled(&self, time: Time) -> f64 {
        let (metres, from) = self.odometer;
        let ahead = Angles::new(self.angle(0, Axis::Yaw, time), 0.0, 0.0).to_quat() * DVec3::Z;
        metres + (self.place(time) - from).dot(ahead) / self.scale(time).z.max(1e-3)
    }

    /// Of a part below the body, which takes all below it along.
    pub fn part_scale(&self, part: usize, time: Time) -> Vec3 {
        if part == 0 || !self.is_reshaped {
            return Vec3::ONE;
        }
        self.outfit.scale(part) * self.level(part, Level::Size, time) as f32
    }

    /// Where a part is attached to its parent.
    pub fn attachment(&self, part: usize) -> Vec3 {
        let joint = self.model.joint(part);
        let stance = self.stance().filter(|_| joint.parent == Some(0));
        stance.map_or(joint.attach, |stance| joint.attach + Vec3::Y * stance.rise)
    }

    /// As the skeleton's own `solve`, for a body that [is reshaped](Self::is_reshaped).
    pub(super) fn solve_reshaped(
        &self,
        time: Time,
        angles: &[Angles],
        base: Affine3A,
        body_from_part: &mut [Affine3A],
    ) {
        for (part, joint) in self.model.skeleton.joints().iter().enumerate() {
            let mut own = joint.parent_from_part(angles[part]);
            own.translation += glam::Vec3A::from(self.attachment(part) - joint.attach);
            let above = joint.parent.map_or(base, |parent| body_from_part[parent]);
            body_from_part[part] = above * own * Affine3A::from_scale(self.part_scale(part, time));
        }
    }

    /// Call when a part's size or the outfit has been changed.
    pub(super) fn measure_swell(&mut self) {
        let worn = self.outfit.scales.iter().filter(|(part, _)| *part > 0);
        let worn = worn.map(|(_, by)| f64::from(by.max_element()));
        let mut factors = worn.chain(self.levels.largest_part_sizes()).peekable();
        self.is_reshaped = factors.peek().is_some() || self.outfit.stance.is_some();
        let swell = factors.fold(1.0, |all, factor| all * factor.max(1.0));
        let rise = self.stance().map_or(0.0, |stance| stance.rise.abs());
        self.model_reach = f64::from(self.model.reach() + rise) * swell.min(1e6);
    }
}
