//! Getting the characters into view, and keeping them there.

use glam::{Affine3A, Vec3, vec3};
use glass_case::Bounds;
use runaway_render::Camera;
use runaway_runtime::{Run, Settings, Stage, Time, compile};

use super::Posed;
use crate::player::State;
use crate::view::View;

const LOOK_AHEAD_SECONDS: u8 = 12;
const LOOKS_PER_SECOND: u8 = 3;
const MOST_WORK: u32 = 30_000;
/// A crowd is framed as it stands.
const MOST_CHARACTERS: usize = 40;

/// Backs the camera off while a run takes someone out of view, and brings it back on Stop.
#[derive(Default)]
pub struct Chase {
    /// The camera as it was before the run, and as this left it. If it is found otherwise, the student has taken over.
    cameras: Option<(Camera, Camera)>,
}

impl Chase {
    pub fn follow(&mut self, ui: &egui::Ui, view: &View<'_>, camera: &mut Camera, posed: &[Posed]) {
        const FARTHEST: f32 = 30.0;
        let (before, left) = *self.cameras.get_or_insert((*camera, *camera));
        let is_untouched = Camera { aspect: camera.aspect, ..left } == *camera;
        match view.player.state() {
            State::Stopped => {
                camera.distance = if is_untouched { before.distance } else { camera.distance };
                self.cameras = None;
            }
            State::Playing if is_untouched && posed.len() <= MOST_CHARACTERS && camera.distance < FARTHEST => {
                let is_out =
                    |point: Vec3| camera.project(point).is_none_or(|seen| seen.x.abs() > 0.85 || seen.y.abs() > 0.95);
                if posed
                    .iter()
                    .filter(|posed| posed.is_seen)
                    .map(|posed| posed.origin)
                    .any(|origin| is_out(origin) || is_out(origin + Vec3::Y * 1.5))
                {
                    camera.zoom(1.0 / (1.0 + 0.9 * ui.input(|input| input.stable_dt).min(0.1)));
                    self.cameras = Some((before, *camera));
                }
            }
            _ => {}
        }
    }
}

/// Shows all of `boxes`. A wide field is seen from higher up, so that its depth can be judged.
pub fn frame(camera: &mut Camera, boxes: &[Bounds], is_close: bool) {
    if is_close {
        camera.close_up(boxes);
        return camera.zoom(0.85);
    }
    camera.show(boxes);
    if camera.distance > 12.0 && camera.elevation_degrees < 28.0 {
        camera.elevation_degrees = 28.0;
        camera.show(boxes);
    }
}

/// Room for a person who stands at `origin`.
pub fn around(origin: Vec3) -> Bounds {
    Bounds { min: origin - vec3(0.5, 0.0, 0.5), max: origin + vec3(0.5, 1.7, 0.5) }
}

fn boxes(stage: &Stage, time: Time) -> impl Iterator<Item = Bounds> {
    stage.bodies().iter().enumerate().filter(|(_, body)| body.exists && !body.model.role.is_equipment()).filter_map(
        move |(index, body)| {
            let mut parts = vec![Affine3A::IDENTITY; body.model.parts.len()];
            let origin = stage.pose(index, time, &mut Vec::new(), &mut parts).as_vec3();
            body.model.bounds(&parts).map(|bounds| Bounds { min: bounds.min + origin, max: bounds.max + origin })
        },
    )
}

/// Every character, and before Play also where the start of the program or a lesson's goal will take it.
pub fn everything(view: &View<'_>) -> Vec<Bounds> {
    let (stage, time) = view.scene();
    let mut all: Vec<_> = boxes(stage, time).collect();
    let looks_ahead = view.player.state() == State::Stopped
        && view.rigging.is_none()
        && !view.posing.is_on
        && all.len() <= MOST_CHARACTERS;
    let own = looks_ahead.then(|| compile(view.workspace.program(), &view.workspace.library).ok()).flatten();
    let goal =
        view.course.guide.as_ref().and_then(|guide| guide.lesson.goal(&view.workspace.library)).filter(|_| looks_ahead);
    for mut run in own.map(|code| Run::new(code, Settings::default())).into_iter().chain(goal) {
        for look in 1..=LOOK_AHEAD_SECONDS * LOOKS_PER_SECOND {
            run.advance(Time::from_seconds(f64::from(look) / f64::from(LOOKS_PER_SECOND)), MOST_WORK);
            all.extend(boxes(run.stage(), run.now()).take(MOST_CHARACTERS));
        }
    }
    all
}
