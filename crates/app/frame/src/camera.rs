use glam::camera::rh;
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec3Swizzles as _, Vec4Swizzles as _, vec3};
use glass_case::Bounds;
use runaway_model::FIELD_OF_VIEW_DEGREES;

const NEAREST: f32 = 0.6;
const FARTHEST: f32 = 400.0;
/// Farther from the origin than this, `f32` is too coarse to draw with.
const WORLD_RADIUS: f32 = 20_000.0;

/// Orbits a point. Screen points run from −1 to 1, with Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: Vec3,
    /// At 0 it looks at a character's front.
    pub yaw_degrees: f32,
    /// Above the horizon.
    pub elevation_degrees: f32,
    pub roll_degrees: f32,
    pub distance: f32,
    /// How many times as large as usual it makes things look.
    pub lens: f32,
    /// Width over height.
    pub aspect: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            target: vec3(0.0, 0.85, 0.0),
            yaw_degrees: 18.0,
            elevation_degrees: 11.0,
            roll_degrees: 0.0,
            distance: 5.6,
            lens: 1.0,
            aspect: 1.4,
        }
    }
}

impl Camera {
    /// At `eye`, looking along the +Z of `turn`. Its target, which shadows are sharpest round, is
    /// never under the ground.
    pub fn at(eye: Vec3, turn: Quat, lens: f32, aspect: f32) -> Self {
        let eye = eye.clamp_length_max(WORLD_RADIUS);
        let ahead = turn * Vec3::Z;
        let (yaw, pitch, roll) =
            (turn * Quat::from_rotation_y(std::f32::consts::PI)).to_euler(EulerRot::YXZ);
        let distance = (7.0 + eye.y).min(eye.y / (-ahead.y).max(1e-6)).clamp(3.0, FARTHEST);
        let [yaw_degrees, elevation_degrees, roll_degrees] =
            [yaw, -pitch, roll].map(f32::to_degrees);
        Self {
            target: eye + ahead * distance,
            yaw_degrees,
            elevation_degrees,
            roll_degrees,
            distance,
            lens: lens.clamp(0.15, 100.0),
            aspect,
        }
    }

    /// Keeps its eye and its aim, and orbits the point of that aim that is nearest to `point`.
    pub fn orbit_near(&mut self, point: Vec3) {
        let eye = self.eye();
        let ahead = self.ray(Vec2::ZERO);
        self.distance = (point - eye).dot(ahead).min(self.distance).max(2.0);
        self.target = eye + ahead * self.distance;
    }

    /// Turns on the spot.
    pub fn look_around(&mut self, degrees: Vec2) {
        let eye = self.eye();
        self.yaw_degrees += degrees.x;
        self.elevation_degrees = (self.elevation_degrees - degrees.y).clamp(-80.0, 88.0);
        self.target += eye - self.eye();
    }

    /// Goes so many metres to its right, up and ahead. With a `height`, its eye stays at that.
    pub fn step(&mut self, metres: Vec3, height: Option<f32>) {
        let turn = if height.is_some() {
            Quat::from_rotation_y(self.yaw_degrees.to_radians())
        } else {
            self.turn()
        };
        let eye = self.eye() + turn * vec3(metres.x, 0.0, -metres.z) + Vec3::Y * metres.y;
        self.target += eye.with_y(height.unwrap_or(eye.y.max(0.1))).clamp_length_max(WORLD_RADIUS)
            - self.eye();
    }

    /// It looks along the −Z of this.
    pub fn turn(&self) -> Quat {
        Quat::from_rotation_y(self.yaw_degrees.to_radians())
            * Quat::from_rotation_x(-self.elevation_degrees.to_radians())
            * Quat::from_rotation_z(self.roll_degrees.to_radians())
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.turn() * Vec3::Z * self.distance
    }

    /// Half the view's width and height, one metre from the eye.
    pub fn spread(&self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) / self.aspect.min(1.0)
            * (FIELD_OF_VIEW_DEGREES.to_radians() / 2.0).tan()
            / self.lens
    }

    pub(crate) fn height_at_a_metre(&self) -> f32 {
        2.0 * self.spread().y
    }

    /// Nothing nearer to the eye than this is drawn.
    pub fn nearest(&self) -> f32 {
        self.distance * 0.02
    }

    pub fn farthest(&self) -> f32 {
        self.distance * 40.0 + 200.0
    }

    pub fn screen_from_world(&self) -> Mat4 {
        let near = self.nearest();
        let far = self.farthest();
        let projection =
            rh::proj::opengl::perspective(2.0 * self.spread().y.atan(), self.aspect, near, far);
        projection * Mat4::from_rotation_translation(self.turn(), self.eye()).inverse()
    }

    /// `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.screen_from_world() * point.extend(1.0);
        (clip.w > 1e-3).then(|| clip.xy() / clip.w)
    }

    /// The direction from the eye through a point of the screen.
    pub fn ray(&self, screen: Vec2) -> Vec3 {
        self.turn() * (screen * self.spread()).extend(-1.0)
    }

    /// The point under `screen` on a level plane. Near or above the horizon, a far point in that
    /// direction.
    pub fn on_level(&self, screen: Vec2, height: f32) -> Vec3 {
        let eye = self.eye();
        let ray = self.ray(screen);
        let along = (height - eye.y) / ray.y;
        let farthest = self.distance * 4.0 / ray.xz().length().max(1e-3);
        (eye + ray * if along > 0.0 { along.min(farthest) } else { farthest }).with_y(height)
    }

    pub fn orbit(&mut self, degrees: Vec2) {
        self.yaw_degrees -= degrees.x;
        self.elevation_degrees =
            (self.elevation_degrees + degrees.y).clamp(self.elevation_degrees.min(0.0), 88.0);
        self.roll_degrees = 0.0;
    }

    /// Slides the view, so that what is at the target's depth moves this far across the screen.
    pub fn pan(&mut self, screen: Vec2) {
        self.target -= self.turn() * (screen * self.spread() * self.distance).extend(0.0);
        self.target.y = self.target.y.max(0.1);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(NEAREST, FARTHEST);
    }

    /// Keeps its angle, and shows all of `boxes`, with at least room for a person.
    pub fn show(&mut self, boxes: &[Bounds]) {
        self.fit(boxes, 0.5, 4.9);
    }

    /// As [`Self::show`], but as close as it can come however small they are.
    pub fn close_up(&mut self, boxes: &[Bounds]) {
        self.fit(boxes, 0.0, NEAREST);
    }

    fn fit(&mut self, boxes: &[Bounds], lowest_target: f32, nearest: f32) {
        const MARGIN: f32 = 1.18;
        self.lens = 1.0;
        self.roll_degrees = 0.0;
        self.elevation_degrees = self.elevation_degrees.max(0.0);
        let within_reach = |point: Vec3| point.clamp_length_max(WORLD_RADIUS);
        let corners = boxes
            .iter()
            .flat_map(|bounds| bounds.oriented(&glam::Affine3A::IDENTITY).corners())
            .map(within_reach);
        let Some(all) = Bounds::around(corners.clone()) else {
            return *self = Self { aspect: self.aspect, ..Self::default() };
        };
        self.target = all.center().with_y(all.center().y.max(lowest_target));
        let view_from_world = self.turn().inverse();
        let spread = self.spread();
        let needed = |corner: Vec3| {
            let seen = view_from_world * (corner - self.target);
            seen.z + (seen.xy().abs() * MARGIN / spread).max_element()
        };
        self.distance = corners.map(needed).fold(nearest, f32::max).min(FARTHEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_on_the_ground_is_found_again_from_the_screen() {
        for aspect in [0.5, 1.0, 2.0] {
            let camera = Camera { aspect, ..Camera::default() };
            let point = vec3(0.7, 0.0, -1.2);
            assert!(camera.on_level(camera.project(point).unwrap(), 0.0).abs_diff_eq(point, 1e-3));
        }
    }

    #[test]
    fn a_placed_camera_is_where_it_was_put_and_looks_where_it_was_turned() {
        let eye = vec3(2.0, 3.0, -1.0);
        let turn = Quat::from_euler(EulerRot::YXZ, 2.5, -0.4, 0.3);
        let camera = Camera::at(eye, turn, 2.0, 1.5);
        assert!(
            camera.eye().abs_diff_eq(eye, 1e-4)
                && camera.ray(Vec2::ZERO).abs_diff_eq(turn * Vec3::Z, 1e-5)
        );
        assert!(
            (camera.ray(Vec2::Y) - camera.ray(Vec2::ZERO))
                .normalize()
                .abs_diff_eq(turn * Vec3::Y, 1e-4)
        );
    }

    #[test]
    fn showing_boxes_puts_every_corner_in_view() {
        let boxes =
            [vec3(-9.0, 0.0, 4.0), vec3(6.0, 3.0, -20.0)].map(|min| Bounds { min, max: min + 1.0 });
        let mut camera = Camera { aspect: 0.6, ..Camera::default() };
        camera.show(&boxes);
        for corner in boxes.iter().flat_map(|bounds| [bounds.min, bounds.max]) {
            assert!(camera.project(corner).unwrap().abs().max_element() < 1.0);
        }
    }
}
