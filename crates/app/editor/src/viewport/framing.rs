//! Getting the characters into view.

use glam::{Vec3, vec3};
use glass_case::{Axis, Bounds};
use runaway_frame::Camera;
use runaway_program::BlockId;
use runaway_runtime::{Run, Settings, compile};
use runaway_scene::framing::{self, see_as};
use runaway_scene::{Director, Poses, seen_from};

use super::{OnStage, StageMode};
use crate::player::State;

/// What has been asked of the camera since the last frame.
pub struct Framing {
    pub shows_everything: bool,
    /// With room round it to build in.
    pub leaves_room: bool,
    /// The `add` block of a character to turn to.
    pub character: Option<BlockId>,
    /// The `add` block of a character to see from the front, with the only part that is wanted.
    pub close_up: Option<(BlockId, Option<usize>)>,
    /// The `add` block of a camera or a saved view to look through.
    pub lens: Option<BlockId>,
    /// Nothing of this project has been framed yet.
    is_first: bool,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            shows_everything: false,
            leaves_room: false,
            character: None,
            close_up: None,
            lens: None,
            is_first: true,
        }
    }
}

impl Framing {
    /// Returns whether there was anything to do.
    pub fn aim(&mut self, director: &mut Director, on_stage: &OnStage<'_>, poses: &Poses) -> bool {
        // The first view is the viewer's own, so it waits while the story has the camera.
        let wants_first = self.is_first && !director.has_story();
        let camera = &mut director.camera;
        let before = *camera;
        if (wants_first || self.shows_everything) && !on_stage.session.workspace.is_loading() {
            match on_stage.story_camera(camera.aspect).filter(|_| wants_first) {
                Some(story) => see_as(camera, story, poses),
                None if std::mem::take(&mut self.leaves_room) => {
                    let room = Bounds { min: vec3(-6.0, 0.0, -5.0), max: vec3(6.0, 0.0, 5.0) };
                    camera.show(&framing::boxes(on_stage.at).chain([room]).collect::<Vec<_>>());
                }
                // A new project's first sight has hills and clouds in it.
                None if wants_first && on_stage.at.stage.bodies().is_empty() => {
                    *camera = Camera {
                        aspect: camera.aspect,
                        elevation_degrees: 5.0,
                        ..Camera::default()
                    };
                }
                None => show_everything(camera, on_stage),
            }
            self.shows_everything = false;
            self.is_first &= !wants_first;
        }

        let stage = on_stage.at.stage;
        let index_of = |block: BlockId| stage.bodies().iter().position(|body| body.block == block);
        if let Some(index) = self.character.take().and_then(index_of) {
            let body = &stage.bodies()[index];
            camera.show(poses.of(index, body).and_then(|pose| pose.bounds(body)).as_slice());
        }
        if let Some((character, part)) = self.close_up.take()
            && let Some(index) = index_of(character)
        {
            let body = &stage.bodies()[index];
            let boxes = poses.of(index, body).into_iter().flat_map(|pose| pose.boxes(body));
            let wanted = boxes.filter(|(own, _)| part.is_none_or(|part| part == *own));
            camera.yaw_degrees = body.angle(0, Axis::Yaw, on_stage.at.time) as f32 + 12.0;
            camera.elevation_degrees = 6.0;
            camera.close_up(&wanted.map(|(_, own)| own.bounds()).collect::<Vec<_>>());
            // Hair and hats are outside the boxes.
            camera.zoom(if part.is_some() { 0.5 } else { 0.8 });
        }
        // A camera that has only just been added may not have its model yet.
        let is_loaded = !on_stage.session.workspace.is_loading();
        if let Some(index) = self.lens.take_if(|_| is_loaded).and_then(index_of) {
            see_as(camera, seen_from(on_stage.at, stage.part(index, 0), camera.aspect), poses);
        }
        *camera != before
    }
}

/// Before Play, also where the start of the program or a lesson's goal will take everyone.
fn show_everything(camera: &mut Camera, on_stage: &OnStage<'_>) {
    if on_stage.mode == StageMode::Rigging {
        camera.close_up(&framing::boxes(on_stage.at).collect::<Vec<_>>());
        return camera.zoom(0.85);
    }
    let is_set_up = on_stage.state() == State::Stopped && on_stage.mode != StageMode::Posing;
    let workspace = &on_stage.session.workspace;
    let own = std::iter::once_with(|| {
        let code = compile(workspace.program(), &workspace.library).ok()?;
        Some(Run::new(code, Settings::default()))
    });
    let goal = std::iter::once_with(|| on_stage.lesson?.goal.clone());
    let runs = is_set_up.then(|| own.chain(goal).flatten());
    framing::show_everything(camera, on_stage.at, runs.into_iter().flatten());
}

pub fn room_for_a_person(feet: Vec3) -> Bounds {
    Bounds { min: feet - vec3(0.5, 0.0, 0.5), max: feet + vec3(0.5, 1.7, 0.5) }
}
