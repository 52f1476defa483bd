//! A short run, sampled so that a ghost can play it.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use runaway_model::{Model, Outfit};
use runaway_program::BlockId;
use runaway_runtime::{Body, Run, Time};

/// Only the start of a longer move is shown.
const LONGEST_SECONDS: f64 = 8.0;
const FRAMES_A_SECOND: f64 = 30.0;
const LEAST_FRAMES: f64 = 48.0;
const MOST_WORK: u32 = 200_000;
const MOST_BODIES: usize = 40;
/// Less than this is not a move.
pub const STILL_METRES: f32 = 2e-3;

#[derive(Default)]
pub struct Motion {
    /// One for each character that moves.
    pub tracks: Vec<Track>,
    pub seconds: f64,
}

pub struct Track {
    pub character: BlockId,
    pub model: Arc<Model>,
    pub outfit: Arc<Outfit>,
    /// Where each part is in the world, at even steps through the move.
    pub frames: Vec<Vec<Affine3A>>,
    /// For each part, whether it moves at all.
    pub moves: Vec<bool>,
    /// The way of whichever point goes furthest.
    pub arc: Vec<Vec3>,
}

impl Motion {
    /// Empty for a crowd, or for a run that would take too long to work out.
    pub fn record(mut run: Run) -> Self {
        let start = run.now();
        let mut ahead = run.clone();
        let is_crowd = run.stage().bodies().len() > MOST_BODIES;
        if is_crowd || !ahead.advance(start + Time::from_seconds(LONGEST_SECONDS), MOST_WORK) {
            return Self::default();
        }
        let seconds = (ahead.now() - start).seconds();
        let count = (seconds * FRAMES_A_SECOND).max(LEAST_FRAMES).ceil();
        let mut tracks: Vec<_> = run.stage().bodies().iter().map(Track::new).collect();
        let mut angles = Vec::new();
        for frame in 0..=count as u32 {
            if frame > 0 {
                run.play_to(start + Time::from_seconds(seconds * f64::from(frame) / count));
            }
            for (index, track) in tracks.iter_mut().enumerate() {
                let mut parts = vec![Affine3A::IDENTITY; track.model.parts.len()];
                let origin = run.stage().pose(index, run.now(), &mut angles, &mut parts).as_vec3();
                let world_from_body = Affine3A::from_translation(origin);
                track.frames.push(parts.into_iter().map(|part| world_from_body * part).collect());
                track.arc.push(origin);
            }
        }
        let is_figure = |body: &Body| body.exists && !body.model.role.is_equipment();
        let mut bodies = run.stage().bodies().iter();
        tracks.retain_mut(|track| bodies.next().is_some_and(is_figure) && track.find_motion());
        Self { tracks, seconds }
    }
}

fn length(way: &[Vec3]) -> f32 {
    way.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

impl Track {
    fn new(body: &Body) -> Self {
        Self {
            character: body.block,
            model: body.model.clone(),
            outfit: body.outfit().clone(),
            frames: Vec::new(),
            moves: Vec::new(),
            arc: Vec::new(),
        }
    }

    /// Returns whether there is any. `arc` starts as the way of the body's origin.
    fn find_motion(&mut self) -> bool {
        let first = &self.frames[0];
        let moves = |part: usize| {
            self.frames.iter().any(|frame| !frame[part].abs_diff_eq(first[part], STILL_METRES))
        };
        self.moves = (0..first.len()).map(moves).collect();
        let along_ground: Vec<_> = self.arc.iter().map(|point| point.with_y(0.0)).collect();
        if length(&along_ground) < 0.1 {
            self.arc = self.longest_way();
        }
        self.moves.contains(&true)
    }

    /// Among the middles of the faces of the moving parts' boxes.
    fn longest_way(&self) -> Vec<Vec3> {
        let mut longest: Option<Vec<Vec3>> = None;
        for (part, own) in self.model.parts.iter().enumerate() {
            let Some(segment) = own.segment.as_ref().filter(|_| self.moves[part]) else { continue };
            for face in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let point = segment.bounds.center() + face * segment.bounds.size() * 0.5;
                let way: Vec<_> =
                    self.frames.iter().map(|frame| frame[part].transform_point3(point)).collect();
                if longest.as_ref().is_none_or(|best| length(&way) > length(best) * 1.01) {
                    longest = Some(way);
                }
            }
        }
        longest.unwrap_or_default()
    }
}
