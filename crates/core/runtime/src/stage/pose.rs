//! Where a body's parts are at an instant, about its own origin and in its carrier's frame.

use glam::{Affine3A, DVec2, DVec3, Mat3A, Vec3Swizzles as _};
use glass_case::{Angles, Axis, Bounds, OrientedBox};
use runaway_model::Colliders;
use runaway_program::table::Level;

use super::Body;
use crate::Time;

/// One segment, as it stands.
#[derive(Debug)]
pub(super) struct SolvedBox {
    pub part: usize,
    pub shape: OrientedBox,
    pub bounds: Bounds,
    /// What is hidden cannot be touched.
    pub is_shown: bool,
}

/// A pose that is kept while scripts ask about one instant.
#[derive(Debug, Default)]
pub(super) struct Solved {
    time: Option<Time>,
    pub angles: Vec<Angles>,
    pub parts: Vec<Affine3A>,
    pub boxes: Vec<SolvedBox>,
    pub bounds: Option<Bounds>,
    pub place: Option<(Time, DVec3)>,
}

impl Solved {
    pub fn is_of(&self, time: Time) -> bool {
        self.time == Some(time)
    }

    pub fn forget_pose(&mut self) {
        self.time = None;
    }
}

/// It can be worked out again, so snapshots do without it.
impl Clone for Solved {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Without the noise of `f32`, so that 0.3 m reads as 0.3.
pub(super) fn metres(rough: glam::Vec3A) -> DVec3 {
    (rough.as_dvec3() * 1e6).round() / 1e6
}

fn lowest(bounds: Option<Bounds>) -> f64 {
    bounds.map_or(0.0, |bounds| metres(bounds.min.into()).y)
}

impl Body {
    /// No pose at this size takes any segment farther than this from its origin.
    #[inline]
    pub(super) fn reach(&self, time: Time) -> f64 {
        self.model_reach * self.scale(time).max_element()
    }

    /// The corners of a rectangle of the ground that holds its segments and its colliders, from its
    /// origin.
    pub(super) fn extent(&self, time: Time) -> [DVec2; 2] {
        let mut parts = vec![Affine3A::IDENTITY; self.model.parts.len()];
        self.solve(time, &mut Vec::new(), &mut parts);
        let shapes =
            if let Colliders::Shapes(shapes) = &self.model.colliders { &shapes[..] } else { &[] };
        let colliders = shapes.iter().map(|shape| shape.bounds.oriented(&parts[0]).bounds());
        let all = colliders.chain(self.model.bounds(&parts)).reduce(Bounds::union);
        all.map_or([DVec2::ZERO; 2], |all| [all.min, all.max].map(|corner| corner.xz().as_dvec2()))
    }

    /// Where its origin is, if its moves have it at `place`. `lowest` gives the height of its lowest
    /// point above its origin.
    #[inline]
    fn standing(&self, place: DVec3, time: Time, lowest: impl FnOnce() -> f64) -> DVec3 {
        let physique = self.physique.as_ref().filter(|physique| physique.leg.is_some());
        match (self.floor, physique) {
            (None, None) => place,
            (None, Some(physique)) => place + DVec3::Y * physique.sink,
            // What it sits in is on the ground, wherever its feet are.
            (Some(floor), None) if self.outfit.stance.is_some() => place.with_y(floor),
            (Some(_), Some(_)) if self.outfit.stance.is_some() => place,
            (Some(floor), None) => place.with_y(floor - lowest()),
            (Some(_), Some(_)) => place + DVec3::Y * (self.rest_lowest(time) - lowest()),
        }
    }

    /// Fills in the `angles` that are shown, and gives what its skeleton stands on.
    pub(super) fn base(&self, time: Time, angles: &mut Vec<Angles>) -> Affine3A {
        self.angles(time, angles);
        let scale = self.scale(time);
        let mut base = Affine3A::IDENTITY;
        if scale != DVec3::ONE {
            // It grows along its own axes, and from its origin, so that its feet stay on the
            // ground.
            let joint = self.model.joint(0);
            let yaw = angles[0][Axis::Yaw];
            let turn = joint.parent_from_part(angles[0]);
            base.matrix3 =
                turn.matrix3 * Mat3A::from_diagonal(scale.as_vec3()) * turn.matrix3.transpose();
            base.translation = self.to_pivot(yaw, time).as_vec3a()
                - base.matrix3 * turn.transform_point3a(joint.pivot.into());
        }
        if self.stride.is_some() {
            base.translation.y += self.bob(time) as f32;
        }
        base
    }

    /// `angles` is left as shown.
    pub(super) fn solve(
        &self,
        time: Time,
        angles: &mut Vec<Angles>,
        body_from_part: &mut [Affine3A],
    ) {
        let base = self.base(time, angles);
        if self.is_reshaped {
            self.solve_reshaped(time, angles, base, body_from_part);
        } else {
            self.model.skeleton.solve(angles, base, body_from_part);
        }
    }

    /// Whether its parts are where its model's skeleton puts them, so that it can be
    /// [posed along with others](super::Stage::pose_four) of that model.
    pub fn has_usual_shape(&self) -> bool {
        !self.is_reshaped
    }

    /// Where its origin is, given the pose that it has been [solved](Self::solve) into.
    #[inline]
    pub(super) fn posed_origin(&self, time: Time, body_from_part: &[Affine3A]) -> DVec3 {
        self.standing(self.place(time), time, || lowest(self.model.bounds(body_from_part)))
    }

    pub(super) fn origin(&self, time: Time) -> DVec3 {
        if self.floor.is_none() {
            return self.standing(self.place(time), time, || 0.0);
        }
        let mut parts = vec![Affine3A::IDENTITY; self.model.parts.len()];
        self.solve(time, &mut Vec::new(), &mut parts);
        self.posed_origin(time, &parts)
    }

    #[inline]
    pub(super) fn cached_place(&mut self, now: Time) -> DVec3 {
        match self.cache.place {
            Some((time, place)) if time == now => place,
            _ => self.cache.place.insert((now, self.place(now))).1,
        }
    }

    /// The corners of a rectangle of the ground that it is all above. It is tight if the pose has
    /// been solved.
    pub(super) fn footprint(&mut self, now: Time) -> [DVec2; 2] {
        let place = self.cached_place(now).xz();
        match self.cache.bounds {
            Some(bounds) if self.cache.is_of(now) && self.physique.is_none() => {
                [place + bounds.min.xz().as_dvec2(), place + bounds.max.xz().as_dvec2()]
            }
            _ => [place - self.reach(now), place + self.reach(now)],
        }
    }

    pub(crate) fn cached_origin(&mut self, now: Time) -> DVec3 {
        let place = self.cached_place(now);
        let lowest = if self.floor.is_some() { self.lowest(now) } else { 0.0 };
        self.standing(place, now, || lowest)
    }

    /// The height of its lowest point above its origin.
    pub(super) fn lowest(&mut self, now: Time) -> f64 {
        lowest(self.solved(now).bounds)
    }

    /// Of a part and all below it, as they were last [solved](Self::solved).
    pub(super) fn boxes_below(&self, top: usize) -> &[SolvedBox] {
        let (below, boxes) = (self.model.skeleton.subtree(top), &self.cache.boxes);
        let place = |part| boxes.partition_point(|solved| solved.part < part);
        if top == 0 { boxes } else { &boxes[place(below.start)..place(below.end)] }
    }

    pub(super) fn solved(&mut self, now: Time) -> &Solved {
        if !self.cache.is_of(now) {
            let mut cache = std::mem::take(&mut self.cache);
            cache.parts.resize(self.model.parts.len(), Affine3A::IDENTITY);
            self.solve(now, &mut cache.angles, &mut cache.parts);
            cache.boxes.clear();
            cache.boxes.extend(self.model.parts.iter().zip(&cache.parts).enumerate().filter_map(
                |(part, (own, at))| {
                    let shape = own.segment.as_ref()?.bounds.oriented(at);
                    Some(SolvedBox {
                        part,
                        shape,
                        bounds: shape.bounds(),
                        is_shown: self.level(part, Level::Shown, now) > 0.0,
                    })
                },
            ));
            cache.bounds = cache.boxes.iter().map(|solved| solved.bounds).reduce(Bounds::union);
            self.cache = Solved { time: Some(now), ..cache };
        }
        &self.cache
    }
}
