//! Getting the characters into view.

use glam::{Affine3A, Vec3, vec3};
use glass_case::Bounds;
use runaway_frame::Camera;
use runaway_program::BlockId;
use runaway_runtime::{Run, Settings, Time, compile};
use runaway_scene::{Director, Poses, StageAt, seen_from};

use super::{Purpose, Subject};
use crate::player::State;

const LOOK_AHEAD_SECONDS: u8 = 12;
const LOOKS_PER_SECOND: u8 = 3;
const MOST_WORK: u32 = 30_000;
/// A crowd is framed as it stands.
const MOST_CHARACTERS: usize = 40;

/// What has been asked of the camera since the last frame.
pub struct Framing {
    pub shows_everything: bool,
    /// The `add` block of a character to turn to.
    pub character: Option<BlockId>,
    /// The `add` block of a camera or a saved view to look through.
    pub lens: Option<BlockId>,
    /// Nothing of this project has been framed yet.
    is_first: bool,
}

impl Default for Framing {
    fn default() -> Self {
        Self { shows_everything: false, character: None, lens: None, is_first: true }
    }
}

impl Framing {
    /// Returns whether there was anything to do.
    pub fn aim(&mut self, director: &mut Director, subject: &Subject<'_>, poses: &Poses) -> bool {
        // The first view is the viewer's own, so it waits while the story has the camera.
        let wants_first = self.is_first && !director.has_story();
        let camera = &mut director.camera;
        let before = *camera;
        if (wants_first || self.shows_everything) && !subject.session.workspace.is_loading() {
            match subject.story_camera(camera.aspect).filter(|_| wants_first) {
                Some(story) => see_as(camera, story, poses),
                None => show_everything(camera, subject),
            }
            self.shows_everything = false;
            self.is_first &= !wants_first;
        }

        let stage = subject.at.stage;
        let index_of = |block: BlockId| stage.bodies().iter().position(|body| body.block == block);
        if let Some(index) = self.character.take().and_then(index_of) {
            let body = &stage.bodies()[index];
            camera.show(poses.of(index, body).and_then(|pose| pose.bounds(body)).as_slice());
        }
        if let Some(index) = self.lens.take().and_then(index_of) {
            see_as(camera, seen_from(subject.at, stage.part(index, 0), camera.aspect), poses);
        }
        *camera != before
    }
}

/// Dragging then goes round the characters, rather than round a point far behind them.
fn see_as(camera: &mut Camera, lens: Camera, poses: &Poses) {
    *camera = lens;
    let origins = poses.origins().filter(|origin| origin.distance(lens.eye()) > 1.0);
    if let Some(all) = Bounds::around(origins) {
        camera.orbit_near(all.center());
    }
}

fn show_everything(camera: &mut Camera, subject: &Subject<'_>) {
    let boxes = everything(subject);
    if subject.purpose == Purpose::Rigging {
        camera.close_up(&boxes);
        return camera.zoom(0.85);
    }
    camera.show(&boxes);
    // A wide field is seen from higher up, so that its depth can be judged.
    if camera.distance > 12.0 && camera.elevation_degrees < 28.0 {
        camera.elevation_degrees = 28.0;
        camera.show(&boxes);
    }
}

pub fn room_for_a_person(feet: Vec3) -> Bounds {
    Bounds { min: feet - vec3(0.5, 0.0, 0.5), max: feet + vec3(0.5, 1.7, 0.5) }
}

fn boxes(StageAt { stage, time }: StageAt<'_>) -> impl Iterator<Item = Bounds> {
    let bodies = stage.bodies().iter().enumerate();
    let figures = bodies.filter(|(_, body)| body.exists && !body.model.role.is_equipment());
    figures.filter_map(move |(index, body)| {
        let mut parts = vec![Affine3A::IDENTITY; body.model.parts.len()];
        let origin = stage.pose(index, time, &mut Vec::new(), &mut parts).as_vec3();
        let bounds = body.model.bounds(&parts)?;
        Some(Bounds { min: bounds.min + origin, max: bounds.max + origin })
    })
}

/// Every character, and before Play also where the start of the program or a lesson's goal will
/// take it.
fn everything(subject: &Subject<'_>) -> Vec<Bounds> {
    let mut all: Vec<_> = boxes(subject.at).collect();
    let is_set_up = subject.state() == State::Stopped
        && matches!(subject.purpose, Purpose::Editing | Purpose::Watching);
    if !is_set_up || all.len() > MOST_CHARACTERS {
        return all;
    }
    let workspace = &subject.session.workspace;
    let code = compile(workspace.program(), &workspace.library).ok();
    let own = code.map(|code| Run::new(code, Settings::default()));
    let goal = subject.lesson.and_then(|open| open.lesson.goal(&workspace.library));
    for mut run in own.into_iter().chain(goal) {
        for look in 1..=LOOK_AHEAD_SECONDS * LOOKS_PER_SECOND {
            run.advance(
                Time::from_seconds(f64::from(look) / f64::from(LOOKS_PER_SECOND)),
                MOST_WORK,
            );
            all.extend(boxes(StageAt::run(&run)).take(MOST_CHARACTERS));
        }
    }
    all
}
