//! Finds what is in a body's way.

use glam::{Affine3A, DAffine3, DVec3, Vec3Swizzles as _};
use glass_case::Bounds;
use runaway_model::{Colliders, Form, Triangles};
use runaway_program::table::Level;

use super::convex::{Convex, GRAZE, Hull, Region};
use super::field::{Field, Obstacle, RESTING, is_floor};
use crate::{Body, PartRef, Stage, Time};

/// Whose obstacles are wanted, and where and when.
#[derive(Clone, Copy)]
pub struct Search {
    pub body: usize,
    /// About the body's origin.
    pub shape: Convex,
    /// Where that origin may go.
    pub region: Region,
    /// The obstacles are as they will be at the second of these.
    pub times: [Time; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct SolidHit {
    pub at: DVec3,
    /// Things can stand there.
    pub is_floor: bool,
}

/// How far a part takes a point of the world with it, as it goes from one frame to another.
pub fn carried(point: DVec3, [before, after]: &[DAffine3; 2]) -> DVec3 {
    if before.matrix3 == after.matrix3 {
        return after.translation - before.translation;
    }
    let moved = after.transform_point3(before.inverse().transform_point3(point)) - point;
    // A thing of no size has no inverse.
    if moved.is_finite() { moved } else { DVec3::ZERO }
}

impl Body {
    /// Whether things with physics are stopped by it.
    pub(in crate::stage) fn is_obstacle(&self) -> bool {
        self.is_tangible() && (self.is_solid || self.leg().is_some())
    }

    /// Calls `found` with each piece of it that may reach into `region`, and the part that it is of.
    /// `frames` has each part's `world_from_part`.
    fn pieces(
        &self,
        frames: &[DAffine3],
        region: Region,
        time: Time,
        found: &mut dyn FnMut(Convex, usize),
    ) {
        let is_shown = |part| self.level(part, Level::Shown, time) > 0.0;
        if self.leg().is_some() {
            if is_shown(0) {
                found(self.shape(time).moved(frames[0].translation), 0);
            }
            return;
        }
        if let Colliders::Shapes(shapes) = &self.model.colliders {
            for shape in shapes.iter().filter(|_| is_shown(0)) {
                found(Convex::filling(shape.form, shape.bounds, &frames[0]), 0);
            }
            return;
        }
        for (part, (own, frame)) in self.model.parts.iter().zip(frames).enumerate() {
            let Some(segment) = own.segment.as_ref().filter(|_| is_shown(part)) else { continue };
            let whole = Convex::filling(Form::Box, segment.bounds, frame);
            match &self.model.colliders {
                Colliders::Meshes(meshes) if whole.region().meets(region) => {
                    let triangles = meshes[part].get_or_init(|| Triangles::of(segment));
                    triangles.near(within_part(region, frame), &mut |corners| {
                        let corners =
                            corners.map(|corner| frame.transform_point3(corner.as_dvec3()));
                        found(Convex::Triangle(corners), part);
                    });
                }
                Colliders::Meshes(_) => {}
                Colliders::Boxes | Colliders::Shapes(_) => found(whole, part),
            }
        }
    }
}

/// A box in a part's own space, around a region of the world.
fn within_part(region: Region, world_from_part: &DAffine3) -> Bounds {
    let part_from_world = world_from_part.inverse();
    let middle = part_from_world.transform_point3((region.low + region.high) / 2.0);
    let half = part_from_world.matrix3.abs() * (region.high - region.low) / 2.0;
    Bounds { min: (middle - half).as_vec3(), max: (middle + half).as_vec3() }
}

impl Stage {
    /// Each part's `world_from_part`. A body with physics has just one, which does not turn, and
    /// which at any later time than now is where its leg ends.
    pub(super) fn frames(&self, index: usize, [now, time]: [Time; 2]) -> Vec<DAffine3> {
        let body = &self.bodies[index];
        if let Some(leg) = body.leg() {
            return vec![DAffine3::from_translation(if time > now {
                leg.goal()
            } else {
                leg.at(now)
            })];
        }
        let mut parts = vec![Affine3A::IDENTITY; body.model.parts.len()];
        let origin =
            DAffine3::from_translation(self.pose(index, time, &mut Vec::new(), &mut parts));
        parts.iter().map(|part| origin * part.as_daffine3()).collect()
    }

    /// The ground, and every piece of another body that the search's body could meet.
    pub(super) fn field(&mut self, search: Search, work: &mut usize) -> Field {
        let Search { body, shape, times: [now, end], .. } = search;
        let region = search.region.plus(shape.region());
        let obstacle = |hull, part| Obstacle {
            hull,
            part,
            shift: DVec3::ZERO,
            has_physics: false,
            is_pushable: false,
        };
        let mut all = vec![obstacle(Hull::ground(&shape, self.scenery.floor()), None)];
        let near = self.bodies.near([region.low.xz(), region.high.xz()], now);
        *work += 10 + near.len() / 4;
        for index in near {
            let other = &self.bodies[index];
            if index == body
                || !other.is_obstacle()
                || self.carriers(index).any(|above| above.body() == body)
            {
                continue;
            }
            let frames = self.frames(index, [now, end]);
            *work += 4 * frames.len();
            let has_physics = other.leg().is_some();
            let is_moving = end > now && !has_physics && !other.is_still(now);
            let before = is_moving.then(|| self.frames(index, [now, now]));
            let middle = (search.region.low + search.region.high) / 2.0;
            // It is measured backwards, from where the piece that reaches the body will be.
            let shift = |part: usize| {
                before
                    .as_ref()
                    .map_or(DVec3::ZERO, |before| carried(middle, &[before[part], frames[part]]))
            };
            let swept = |part| region.plus(Region::between(DVec3::ZERO, shift(part)));
            other.pieces(&frames, swept(0), end, &mut |piece, part| {
                *work += 1;
                if piece.region().meets(swept(part)) {
                    *work += 20;
                    all.push(Obstacle {
                        shift: shift(part),
                        has_physics,
                        is_pushable: has_physics
                            && other.physique.as_ref().is_some_and(|it| it.is_pushable),
                        ..obstacle(Hull::new(&piece, &shape), Some(self.part(index, part)))
                    });
                }
            });
        }
        Field(all)
    }

    /// Of a body where it stands now, out to so many metres.
    pub(super) fn field_around(
        &mut self,
        body: usize,
        metres: f64,
        now: Time,
        work: &mut usize,
    ) -> (DVec3, Field) {
        let at = self.track(body, now);
        let shape = self.bodies[body].shape(now);
        let region = Region::between(at, at).grown(metres);
        (at, self.field(Search { body, shape, region, times: [now; 2] }, work))
    }

    /// Whether it stands on anything.
    pub(crate) fn is_on_ground(&mut self, body: PartRef, now: Time, work: &mut usize) -> bool {
        if let Some(physique) = &self.body(body).physique
            && let Some(leg) = &physique.leg
        {
            let velocity = leg.velocity.lerp(physique.velocity, now.share(leg.start, leg.end));
            // A body that is wedged between two slopes has a footing, and no floor.
            if velocity.y > 0.0
                || physique.footing.is_some() && leg.own_offset() == DVec3::ZERO && leg.is_planned
            {
                return velocity.y <= 0.0;
            }
        }
        let (at, field) = self.field_around(body.body(), 2.0 * RESTING, now, work);
        field.floor(at, RESTING).is_some()
    }

    /// The part at or below `other` that a body with physics rests against.
    pub(in crate::stage) fn rests_against(
        &self,
        body: PartRef,
        other: PartRef,
        now: Time,
    ) -> Option<PartRef> {
        let own = self.body(body);
        let at = own.leg().filter(|_| body.part() == 0 && body.body() != other.body())?.at(now);
        if !self.body(other).is_obstacle() || own.level(0, Level::Shown, now) == 0.0 {
            return None;
        }
        let shape = own.shape(now);
        let region = shape.moved(at).region().grown(RESTING);
        let mut found = None;
        let frames = self.frames(other.body(), [now; 2]);
        self.body(other).pieces(&frames, region, now, &mut |piece, part| {
            if found.is_none()
                && self.is_within(other.with_part(part), other)
                && piece.region().meets(region)
                && Hull::new(&piece, &shape).gap(at) <= RESTING
            {
                found = Some(other.with_part(self.body(other).model.posable_owner(part)));
            }
        });
        found
    }

    /// Where a ray first meets a solid thing, of those that it `heeds`.
    pub fn solid_hit(
        &self,
        from: DVec3,
        way: DVec3,
        time: Time,
        heeds: &dyn Fn(&Body) -> bool,
    ) -> Option<SolidHit> {
        const FARTHEST_METRES: f64 = 1_000.0;
        let way = way.try_normalize()?;
        let (mut metres, mut first) = (FARTHEST_METRES, None);
        for (index, body) in
            self.bodies.iter().enumerate().filter(|(_, it)| it.is_solid && it.is_tangible())
        {
            // Its colliders and what carries it may take it a little beyond its own reach.
            let aside = (self.track(index, time) - from).reject_from_normalized(way);
            if aside.length() > 2.0 * body.reach(time) || !heeds(body) {
                continue;
            }
            let region = Region::between(from, from + way * metres);
            body.pieces(&self.frames(index, [time; 2]), region, time, &mut |piece, _| {
                // A triangle has no inside for a point to meet.
                let hull = Hull::new(&piece, &Convex::cube(2.0 * GRAZE));
                if let Some((share, plane)) =
                    hull.cast(from, way * metres).filter(|hit| hit.0 > 0.0)
                {
                    metres *= share;
                    let at = from + way * metres - plane.normal * 2.0 * GRAZE;
                    first = Some(SolidHit { at, is_floor: is_floor(plane.normal) });
                }
            });
        }
        first
    }

    /// The share of a line along which a small box, so many metres from its middle to its faces,
    /// meets nothing solid but the bodies that are `passed`.
    pub(in crate::stage) fn clear_share(
        &mut self,
        [from, to]: [DVec3; 2],
        half: f64,
        passed: [usize; 2],
        times: [Time; 2],
        work: &mut usize,
    ) -> f64 {
        let region = Region::between(from, to);
        let mut field =
            self.field(Search { body: passed[0], shape: Convex::cube(half), region, times }, work);
        field.0.retain(|it| !it.has_physics && it.part.is_none_or(|part| part.body() != passed[1]));
        field.cast(from, to - from).map_or(1.0, |hit| hit.share)
    }
}
