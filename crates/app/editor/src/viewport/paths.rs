//! Dots along the characters' paths, while the run is paused.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use runaway_frame::{Finish, Frame};
use runaway_model::{Material, Mesh, Surface};
use runaway_program::table::Level;
use runaway_runtime::{Body, Moment, Run, Time};

use crate::effect::Wake;
use crate::player::{Player, State};

/// A path runs from about so long before the moment on show to about so long after it.
const PATH_SECONDS: f64 = 8.0;
const DOT_SECONDS: f64 = 0.1;
/// In metres.
const LEAST_GAP: f32 = 0.06;
/// The paths are found by playing that stretch again, a little in each frame so that scrubbing is
/// not held up.
const WORK_A_FRAME: u64 = 50_000;
const MOST_WORK: u64 = 600_000;
/// A crowd's paths would hide it.
const MOST_PATHS: usize = 12;
/// A dot's radius, as a share of its distance from the eye.
const DOT_SIZE: f32 = 0.0085;
/// In linear light.
const VIOLET: [f32; 4] = [0.1, 0.05, 0.9, 1.0];
/// Bright enough to be white after tone mapping.
const WHITE: [f32; 4] = [2.0, 2.0, 2.0, 1.0];
/// What shines is not darkened where it meets the ground.
const MARK: Finish = Finish { shine: 1.0, ..Finish::PLAIN };

#[derive(Default)]
pub struct Paths {
    /// The player's revision and the stretch of time that the dots are for.
    made_for: Option<(u64, i64)>,
    /// While there is one, `dots` are those of the last stretch.
    tracer: Option<Tracer>,
    dots: Vec<Dot>,
    /// For behind and for ahead.
    beads: Option<[Arc<Mesh>; 2]>,
}

#[derive(Clone, Copy)]
struct Dot {
    body: usize,
    time: Time,
    place: Vec3,
}

struct Tracer {
    run: Run,
    /// The times of the next dot and of the last.
    next: Time,
    end: Time,
    most_work: u64,
    /// Each body's latest dot.
    latest: [Option<Vec3>; MOST_PATHS],
    dots: Vec<Dot>,
}

impl Tracer {
    /// Does a frame's share, and returns whether there is more to do.
    fn trace(&mut self) -> bool {
        let run = &mut self.run;
        let pause_at = self.most_work.min(run.work() + WORK_A_FRAME);
        while self.next <= self.end && run.outcome().is_none() {
            if !run.advance(self.next, pause_at.saturating_sub(run.work()) as u32) {
                return run.work() < self.most_work;
            }
            let bodies = run.stage().bodies().iter().zip(&mut self.latest).enumerate();
            let is_seen = |body: &Body| {
                body.exists
                    && !body.model.role.is_equipment()
                    && body.level(0, Level::Shown, run.now()) > 0.0
            };
            for (index, (_, latest)) in bodies.filter(|(_, (body, _))| is_seen(body)) {
                let place = run.stage().track(index, run.now()).as_vec3();
                if latest.get_or_insert(place).distance(place) > LEAST_GAP {
                    self.dots.push(Dot {
                        body: index,
                        time: self.next,
                        place: *latest.insert(place),
                    });
                }
            }
            self.next = self.next + Time::from_seconds(DOT_SECONDS);
        }
        false
    }
}

/// An octahedron inside another that is inside out, which gives it an outline that shows on any
/// ground.
fn bead(fill: [f32; 4], outline: [f32; 4]) -> Arc<Mesh> {
    let mut mesh = Mesh::default();
    let mut triangles = Vec::new();
    for (first, size, color, [top, bottom]) in [(0, 0.76, fill, [4, 5]), (6, 1.0, outline, [5, 4])]
    {
        for corner in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::Y, Vec3::NEG_Y] {
            mesh.positions.push((corner * size).into());
            mesh.normals.push(corner.into());
            mesh.colors.push(color);
        }
        let faces =
            (0..4).flat_map(|side| [[side, top, (side + 1) % 4], [side, (side + 1) % 4, bottom]]);
        triangles.extend(faces.map(|corners| corners.map(|corner| first + corner)));
    }
    mesh.surfaces
        .push(Surface { material: Material { is_unlit: true, ..Material::default() }, triangles });
    Arc::new(mesh)
}

impl Paths {
    /// Adds dark dots for where the characters have been, and white ones for where they are going.
    pub fn add(&mut self, frame: &mut Frame, player: &Player, wake: &mut Wake) {
        let is_wanted = |run: &&Run| {
            player.state() == State::Paused && run.stage().bodies().len() <= MOST_PATHS
        };
        let Some(now) = player.run().filter(is_wanted).map(Run::now) else { return };
        // The frame that shows a new moment has enough to do.
        if !player.is_busy() {
            self.keep_current(player, now);
        }
        if self.tracer.is_some() {
            wake.now();
        }
        if self.made_for.is_none_or(|(revision, _)| revision != player.revision) {
            return;
        }
        let beads = self.beads.get_or_insert_with(|| [bead(VIOLET, WHITE), bead(WHITE, VIOLET)]);
        let eye = frame.camera.eye();
        let is_near = |time: Time| (time - now).seconds().abs() <= 1.5 * PATH_SECONDS;
        let mut drawn = [Vec3::INFINITY; MOST_PATHS];
        for &Dot { body, time, place } in self.dots.iter().filter(|dot| is_near(dot.time)) {
            let radius = DOT_SIZE * eye.distance(place);
            // From afar, they would run together into a rope.
            if drawn[body].distance(place) < 2.5 * radius {
                continue;
            }
            drawn[body] = place;
            let place = Affine3A::from_scale_rotation_translation(
                Vec3::splat(radius),
                Quat::IDENTITY,
                place + radius * Vec3::Y,
            );
            frame.add_mesh(&beads[usize::from(time > now)], &place, MARK);
        }
    }

    fn keep_current(&mut self, player: &Player, now: Time) {
        let Some(timeline) = player.timeline() else { return };
        let stretch = (now.seconds() / PATH_SECONDS * 2.0).round();
        let wanted = Some((player.revision, stretch as i64));
        if self.made_for != wanted {
            if self.made_for.is_some_and(|(revision, _)| revision != player.revision) {
                self.dots.clear();
            }
            let middle = stretch * PATH_SECONDS / 2.0;
            let [next, end] =
                [(middle - PATH_SECONDS).max(0.0), middle + PATH_SECONDS].map(Time::from_seconds);
            let run = timeline.copy_before(Moment::after(next));
            let most_work = run.work() + MOST_WORK;
            self.tracer = Some(Tracer {
                run,
                next,
                end,
                most_work,
                latest: [None; MOST_PATHS],
                dots: Vec::new(),
            });
            self.made_for = wanted;
        }
        if let Some(done) = self.tracer.take_if(|tracer| !tracer.trace()) {
            self.dots = done.dots;
        }
    }
}
