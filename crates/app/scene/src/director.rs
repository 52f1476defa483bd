//! Whose eyes the stage is seen through: the story's camera, or the viewer's own.

use glam::{EulerRot, Quat, Vec2, Vec3};
use runaway_frame::Camera;
use runaway_model::Role;
use runaway_program::table::Level;
use runaway_runtime::PartRef;

use crate::poses::{Poses, StageAt};

const EYE_METRES: f32 = 1.6;
const METRES_A_SECOND: f32 = 3.5;
const DEGREES_A_SECOND: f32 = 70.0;
/// The camera backs off no further than this, and not for a crowd.
const FARTHEST_CHASE_METRES: f32 = 30.0;
const MOST_CHASED: usize = 40;

/// What a camera or a saved view sees.
pub fn seen_from(StageAt { stage, time }: StageAt<'_>, lens: PartRef, aspect: f32) -> Camera {
    let frame = stage.frame(lens, time);
    let zoom = stage.body(lens).level(0, Level::Zoom, time);
    Camera::at(frame.at.as_vec3(), frame.turn.as_quat(), zoom as f32, aspect)
}

/// What the scene's camera sees, if it has one.
pub fn story_camera(at: StageAt<'_>, aspect: f32) -> Option<Camera> {
    Some(seen_from(at, at.stage.with_role(Role::Camera)?, aspect))
}

/// How the viewer gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Navigation {
    /// Round a point.
    #[default]
    Examine,
    Walk,
    Fly,
}

/// The view while something other than the viewer is moving it.
#[derive(Clone, Copy)]
struct Loan {
    /// The viewer's own, to go back to.
    own: Camera,
    /// As it was last left. If it is found otherwise, the viewer has moved it.
    left: Camera,
}

impl Loan {
    fn is_untouched(&self, camera: &Camera) -> bool {
        Camera { aspect: camera.aspect, ..self.left } == *camera
    }
}

#[derive(Default)]
pub struct Director {
    pub camera: Camera,
    navigation: Navigation,
    story: Option<Loan>,
    /// The viewer has moved the view since the story took it.
    has_taken_over: bool,
    chase: Option<Loan>,
}

impl Director {
    pub fn new(camera: Camera) -> Self {
        Self { camera, ..Self::default() }
    }

    /// Gives the view to the story's camera, or with `None` back to the viewer. Call once a frame.
    pub fn follow_story(&mut self, story: Option<Camera>) {
        match (story, self.story) {
            (Some(story), loan) => {
                self.has_taken_over |= loan.is_some_and(|loan| !loan.is_untouched(&self.camera));
                let own = loan.map_or(self.camera, |loan| loan.own);
                if !self.has_taken_over {
                    self.camera = story;
                }
                self.story = Some(Loan { own, left: self.camera });
            }
            (None, Some(loan)) => {
                self.camera = Camera { aspect: self.camera.aspect, ..loan.own };
                self.story = None;
                self.has_taken_over = false;
            }
            (None, None) => {}
        }
    }

    /// Whether a camera in the scene is in charge, or would be if the viewer had not taken over.
    pub fn has_story(&self) -> bool {
        self.story.is_some()
    }

    pub fn has_taken_over(&self) -> bool {
        self.has_taken_over
    }

    pub fn return_to_story(&mut self) {
        self.has_taken_over = false;
        if let Some(loan) = &mut self.story {
            loan.left = self.camera;
        }
    }

    /// Backs off, for `seconds` of playing, if the run has taken someone out of view. Once the
    /// viewer has moved the view, it is left alone.
    pub fn chase(&mut self, poses: &Poses, seconds: f32) {
        if self.is_someone_elses() {
            return;
        }
        let camera = &mut self.camera;
        let loan = self.chase.get_or_insert(Loan { own: *camera, left: *camera });
        let can_back_off = seconds > 0.0
            && loan.is_untouched(camera)
            && poses.cast_origins().count() <= MOST_CHASED
            && camera.distance < FARTHEST_CHASE_METRES;
        let is_out = |point: Vec3| {
            camera.project(point).is_none_or(|seen| seen.x.abs() > 0.85 || seen.y.abs() > 0.95)
        };
        if can_back_off && poses.origins().any(|feet| is_out(feet) || is_out(feet + Vec3::Y * 1.5))
        {
            camera.zoom(1.0 / (1.0 + 0.9 * seconds.min(0.1)));
            loan.left = *camera;
        }
    }

    /// Comes back to where it was before the [chase](Self::chase).
    pub fn end_chase(&mut self) {
        if self.is_someone_elses() {
            return;
        }
        if let Some(loan) = self.chase.take().filter(|loan| loan.is_untouched(&self.camera)) {
            self.camera.distance = loan.own.distance;
        }
    }

    fn is_someone_elses(&self) -> bool {
        self.has_story() || self.navigation != Navigation::Examine
    }

    pub fn navigation(&self) -> Navigation {
        self.navigation
    }

    pub fn set_navigation(&mut self, navigation: Navigation) {
        self.navigation = navigation;
        let camera = self.camera;
        match navigation {
            Navigation::Examine => {
                let yaw = (camera.yaw_degrees + 180.0).to_radians();
                let turn = Quat::from_euler(
                    EulerRot::YXZ,
                    yaw,
                    camera.elevation_degrees.to_radians(),
                    0.0,
                );
                self.camera = Camera::at(camera.eye(), turn, camera.lens, camera.aspect);
            }
            Navigation::Walk | Navigation::Fly => self.step(Vec3::ZERO),
        }
    }

    pub fn turn(&mut self, degrees: Vec2) {
        match self.navigation {
            Navigation::Examine => self.camera.orbit(degrees),
            // On foot, what is under the pointer stays under it.
            Navigation::Walk | Navigation::Fly => {
                self.camera.look_around(degrees * 0.4 / self.camera.lens);
            }
        }
    }

    /// Above 1 comes nearer.
    pub fn approach(&mut self, factor: f32) {
        match self.navigation {
            Navigation::Examine => self.camera.zoom(factor),
            Navigation::Walk | Navigation::Fly => self.step(Vec3::Z * factor.ln() * 5.0),
        }
    }

    /// Walks or flies for so many seconds: rightward, upward and ahead, while turning leftward.
    pub fn travel(&mut self, seconds: Vec3, turning_seconds: f32) {
        self.camera.look_around(Vec2::X * turning_seconds * DEGREES_A_SECOND);
        self.step(seconds * METRES_A_SECOND);
    }

    fn step(&mut self, metres: Vec3) {
        let height = (self.navigation == Navigation::Walk).then_some(EYE_METRES);
        self.camera.step(metres, height);
    }
}
