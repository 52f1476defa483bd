//! Where every part of every body is at one moment.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use glass_case::{Angles, Bounds, OrientedBox};
use runaway_frame::Camera;
use runaway_model::Model;
use runaway_program::table::Level;
use runaway_runtime::{Body, Run, Stage, Time};

/// A stage, and the time that it is seen at.
#[derive(Clone, Copy)]
pub struct StageAt<'a> {
    pub stage: &'a Stage,
    pub time: Time,
}

impl<'a> StageAt<'a> {
    pub fn run(run: &'a Run) -> Self {
        Self { stage: run.stage(), time: run.now() }
    }

    /// One on which nothing is running.
    pub fn still(stage: &'a Stage) -> Self {
        Self { stage, time: Time::ZERO }
    }
}

/// One body, as it stands in a frame.
#[derive(Clone, Copy)]
pub struct BodyPose<'a> {
    pub origin: Vec3,
    /// About the origin, so that a far-off body loses no precision.
    pub body_from_part: &'a [Affine3A],
    /// It is in this place, and is not equipment that is left out of the picture.
    pub is_seen: bool,
}

impl<'a> BodyPose<'a> {
    pub fn world_from_part(&self, part: usize) -> Affine3A {
        Affine3A::from_translation(self.origin) * self.body_from_part[part]
    }

    /// The box round each of its segments, by part.
    pub fn boxes(self, body: &'a Body) -> impl Iterator<Item = (usize, OrientedBox)> + 'a {
        let parts = body.model.parts.iter().enumerate().filter(move |_| self.is_seen);
        parts.filter_map(move |(index, part)| {
            let bounds = part.segment.as_ref()?.bounds;
            Some((index, bounds.oriented(&self.world_from_part(index))))
        })
    }

    pub fn bounds(self, body: &'a Body) -> Option<Bounds> {
        self.boxes(body).map(|(_, oriented)| oriented.bounds()).reduce(Bounds::union)
    }
}

/// A part that lies under a point of the view.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub body: usize,
    pub part: usize,
    /// In lengths of the camera's ray.
    pub depth: f32,
}

struct Entry {
    origin: Vec3,
    parts: std::ops::Range<usize>,
    is_seen: bool,
    is_solid: bool,
}

/// It is refilled for each frame, and keeps its buffers.
#[derive(Default)]
pub struct Poses {
    bodies: Vec<Entry>,
    body_from_part: Vec<Affine3A>,
    angles: [Vec<Angles>; 4],
}

impl Poses {
    /// `is_seen` is asked about each body that is in this place, given where it is.
    pub(crate) fn solve(&mut self, at: StageAt<'_>, is_seen: impl Fn(&Body, Vec3) -> bool) {
        let bodies = at.stage.bodies();
        self.bodies.clear();
        let mut groups: Vec<(&Arc<Model>, Vec<usize>)> = Vec::new();
        let mut end = 0;
        for (index, body) in bodies.iter().enumerate() {
            let parts = end..end + body.model.parts.len();
            end = parts.end;
            if self.body_from_part.len() < end {
                self.body_from_part.resize(end, Affine3A::IDENTITY);
            }
            let is_solid = body.is_solid;
            self.bodies.push(Entry { origin: Vec3::ZERO, parts, is_seen: false, is_solid });
            if !body.exists || body.is_away {
                continue;
            } else if !body.has_usual_shape() {
                self.solve_one(at, index, &is_seen);
                continue;
            }
            // Bodies of one model wait until there are four of them.
            let known = groups.iter().rposition(|(model, _)| Arc::ptr_eq(model, &body.model));
            let place = known.unwrap_or_else(|| {
                groups.push((&body.model, Vec::new()));
                groups.len() - 1
            });
            let waiting = &mut groups[place].1;
            waiting.push(index);
            if let Ok(four) = <[usize; 4]>::try_from(&waiting[..]) {
                self.solve_four(at, four, &is_seen);
                waiting.clear();
            }
        }
        for (_, left_over) in groups {
            left_over.into_iter().for_each(|index| self.solve_one(at, index, &is_seen));
        }
    }

    fn solve_one(&mut self, at: StageAt<'_>, index: usize, is_seen: &impl Fn(&Body, Vec3) -> bool) {
        let entry = &mut self.bodies[index];
        let places = &mut self.body_from_part[entry.parts.clone()];
        entry.origin = at.stage.pose(index, at.time, &mut self.angles[0], places).as_vec3();
        entry.is_seen = is_seen(&at.stage.bodies()[index], entry.origin);
    }

    fn solve_four(
        &mut self,
        at: StageAt<'_>,
        four: [usize; 4],
        is_seen: &impl Fn(&Body, Vec3) -> bool,
    ) {
        let ranges = four.map(|index| self.bodies[index].parts.clone());
        let Ok(places) = self.body_from_part.get_disjoint_mut(ranges) else { return };
        let origins = at.stage.pose_four(four, at.time, &mut self.angles, places);
        for (index, origin) in four.into_iter().zip(origins) {
            let entry = &mut self.bodies[index];
            entry.origin = origin.as_vec3();
            entry.is_seen = is_seen(&at.stage.bodies()[index], entry.origin);
        }
    }

    /// `None` if the stage has changed since, so that this is not the body that was posed.
    pub fn of(&self, index: usize, body: &Body) -> Option<BodyPose<'_>> {
        let entry = self.bodies.get(index)?;
        (entry.parts.len() == body.model.parts.len()).then(|| BodyPose {
            origin: entry.origin,
            body_from_part: &self.body_from_part[entry.parts.clone()],
            is_seen: entry.is_seen,
        })
    }

    /// Each body that is in the picture, with its index.
    pub fn seen<'a>(
        &'a self,
        stage: &'a Stage,
    ) -> impl Iterator<Item = (usize, &'a Body, BodyPose<'a>)> {
        stage.bodies().iter().enumerate().filter_map(|(index, body)| {
            let pose = self.of(index, body).filter(|pose| pose.is_seen)?;
            Some((index, body, pose))
        })
    }

    /// Of the bodies that are in the picture.
    pub fn origins(&self) -> impl Iterator<Item = Vec3> {
        self.bodies.iter().filter(|body| body.is_seen).map(|body| body.origin)
    }

    /// Of the bodies that are in the picture and are not solid, as most of a set is.
    pub(crate) fn cast_origins(&self) -> impl Iterator<Item = Vec3> {
        self.bodies.iter().filter(|body| body.is_seen && !body.is_solid).map(|body| body.origin)
    }

    /// The nearest part under a point of the view.
    pub fn pick(&self, at: StageAt<'_>, camera: &Camera, point: Vec2) -> Option<Hit> {
        // A near miss counts, behind any true hit, so that thin limbs are easy to catch.
        const NEAR_MISS: f32 = 1000.0;
        let eye = camera.eye();
        let ray = camera.ray(point);
        let mut nearest = f32::INFINITY;
        let mut found = None;
        for (index, body, pose) in self.seen(at.stage) {
            for (part, oriented) in pose.boxes(body) {
                let is_shown = body.level(part, Level::Shown, at.time) > 0.0;
                let entry = oriented.ray_entry(eye, ray).filter(|_| is_shown);
                let (Some(entry), Some(segment)) = (entry, &body.model.parts[part].segment) else {
                    continue;
                };
                let part_from_world = pose.world_from_part(part).inverse();
                let origin = part_from_world.transform_point3(eye);
                let hit = segment.ray_hit(origin, part_from_world.transform_vector3(ray));
                let rank = hit.unwrap_or(entry + NEAR_MISS);
                if rank < nearest {
                    nearest = rank;
                    found = Some(Hit { body: index, part, depth: hit.unwrap_or(entry) });
                }
            }
        }
        found
    }
}
