//! Whose eyes the stage is seen through: the story's camera, or the viewer's own as they examine, walk or fly.

use egui::{Key, Response, Ui};
use glam::{Vec2, Vec3};
use runaway_model::Role;
use runaway_render::Camera;

use crate::player::State;
use crate::scene::seen_from;
use crate::view::View;

const EYE_METRES: f32 = 1.6;
const METRES_A_SECOND: f32 = 3.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    /// Round a point.
    #[default]
    Examine,
    Walk,
    Fly,
}

#[derive(Default)]
pub struct Viewer {
    pub gait: Gait,
    /// While the story has the view: the viewer's own to go back to, and the story's as it last was.
    lent: Option<(Camera, Camera)>,
    /// The viewer has moved the view since the story took it.
    pub has_taken_over: bool,
}

/// What the scene's camera sees, if it has one.
pub fn story_camera(view: &View<'_>, aspect: f32) -> Option<Camera> {
    let (stage, time) = view.scene();
    stage
        .with_role(Role::Camera)
        .filter(|_| view.rigging.is_none())
        .map(|camera| seen_from(stage, camera, time, aspect))
}

impl Viewer {
    /// Call before anything else moves `camera` in a frame. In the player, the story has the view even before Play.
    pub fn direct(&mut self, view: &View<'_>, camera: &mut Camera, is_player: bool) {
        let aspect = camera.aspect;
        let story = story_camera(view, aspect).filter(|_| is_player || view.player.state() != State::Stopped);
        match (story, self.lent) {
            (Some(story), lent) => {
                self.has_taken_over |= lent.is_some_and(|(_, last)| Camera { aspect, ..last } != *camera);
                let own = lent.map_or(*camera, |(own, _)| own);
                *camera = if self.has_taken_over { *camera } else { story };
                self.lent = Some((own, *camera));
            }
            (None, Some((own, _))) => {
                (*camera, self.lent, self.has_taken_over) = (Camera { aspect, ..own }, None, false);
            }
            (None, None) => {}
        }
    }

    /// Whether a camera in the scene is in charge, or would be if the viewer had not taken over.
    pub fn has_story(&self) -> bool {
        self.lent.is_some()
    }

    fn height(&self) -> Option<f32> {
        (self.gait == Gait::Walk).then_some(EYE_METRES)
    }

    pub fn set_gait(&mut self, gait: Gait, camera: &mut Camera) {
        self.gait = gait;
        match gait {
            Gait::Examine => {
                let turn = glam::Quat::from_euler(
                    glam::EulerRot::YXZ,
                    (camera.yaw_degrees + 180.0).to_radians(),
                    camera.elevation_degrees.to_radians(),
                    0.0,
                );
                *camera = Camera::at(camera.eye(), turn, camera.lens, camera.aspect);
            }
            _ => camera.step(Vec3::ZERO, self.height()),
        }
    }

    pub fn turn(&self, camera: &mut Camera, degrees: Vec2) {
        // On foot, what is under the pointer stays under it.
        if self.gait == Gait::Examine { camera.orbit(degrees) } else { camera.look_around(degrees * 0.4 / camera.lens) }
    }

    /// Above 1 comes nearer.
    pub fn approach(&self, camera: &mut Camera, factor: f32) {
        match self.gait {
            _ if factor == 1.0 => {}
            Gait::Examine => camera.zoom(factor),
            _ => camera.step(Vec3::Z * factor.ln() * 5.0, self.height()),
        }
    }

    /// Walks or flies for as long as keys are held. Returns false while examining, which has keys of its own.
    pub fn travel(&self, ui: &Ui, response: &Response, camera: &mut Camera) -> bool {
        let (pairs, seconds) = (
            [
                [Key::D, Key::A],
                [Key::E, Key::Q],
                [Key::W, Key::S],
                [Key::ArrowUp, Key::ArrowDown],
                [Key::ArrowLeft, Key::ArrowRight],
            ],
            ui.input(|input| input.stable_dt).min(0.1),
        );
        let way = |[more, less]: [Key; 2]| {
            ui.input(|input| f32::from(input.key_down(more)) - f32::from(input.key_down(less)))
        };
        let [right, up, ahead, also_ahead, left] = pairs.map(way);
        let step = Vec3::new(right, up, (ahead + also_ahead).clamp(-1.0, 1.0));
        if self.gait != Gait::Examine
            && response.has_focus()
            && (step != Vec3::ZERO || left != 0.0)
            && !ui.input(|input| input.modifiers.command)
        {
            camera.look_around(Vec2::X * left * 70.0 * seconds);
            camera.step(step * METRES_A_SECOND * seconds, self.height());
            ui.ctx().request_repaint();
        }
        self.gait != Gait::Examine
    }
}
