//! The sun's shadow maps.

use glam::camera::rh;
use glam::{Mat4, Vec3};
use runaway_frame::{Camera, Frame, Quality, Sunlit};
use three_d::{Context, Viewport};

use crate::target::{self, Format, Layer, Sampler, Target};

/// A sharp map round what the camera looks at, and at a better quality a wider one beyond that.
pub struct Shadows(Vec<ShadowMap>);

struct ShadowMap {
    depths: Layer,
    target: Target,
    /// Half its side, as a multiple of the camera's distance from its target.
    reach: f32,
}

impl ShadowMap {
    /// Half its side.
    fn metres(&self, camera: &Camera) -> f32 {
        self.reach * camera.distance.max(3.0)
    }

    fn texel_metres(&self, camera: &Camera) -> f32 {
        2.0 * self.metres(camera) / self.depths.size[0] as f32
    }

    /// Covers what the camera looks at, so that a far-off character cannot blur every shadow.
    fn sun_from_world(&self, frame: &Frame) -> Mat4 {
        let (camera, to_sun) = (&frame.camera, frame.surroundings.to_sun);
        let up = if to_sun.z.abs() < 0.9 { Vec3::Z } else { Vec3::X };
        let turn = rh::view::look_to_mat4(Vec3::ZERO, -to_sun, up);
        // Moving by whole texels keeps the edges of shadows still while the camera pans.
        let (reach, texel) = (self.metres(camera), self.texel_metres(camera));
        let center = (turn.transform_point3(camera.target) / texel).round() * texel;
        let depth = 2.0 * reach + 20.0;
        rh::proj::opengl::orthographic(-reach, reach, -reach, reach, -depth, depth)
            * Mat4::from_translation(-center)
            * turn
    }
}

impl Shadows {
    pub fn new(context: &Context, quality: Quality) -> Self {
        let reaches: &[f32] = if quality.is_polished() { &[0.8, 4.0] } else { &[1.4] };
        let map = |&reach| {
            let depths = Layer::new(context, [quality.shadow_side(); 2], Format::Shadow);
            ShadowMap { target: Target::of(&depths), depths, reach }
        };
        Self(reaches.iter().map(map).collect())
    }

    pub fn has_far_map(&self) -> bool {
        self.0.len() > 1
    }

    /// Of the near map, and of the widest.
    pub fn views(&self, frame: &Frame) -> [Mat4; 2] {
        [0, self.0.len() - 1].map(|map| self.0[map].sun_from_world(frame))
    }

    pub fn sunlit(&self, frame: &Frame) -> Sunlit {
        let texel_metres = self.0[0].texel_metres(&frame.camera);
        Sunlit { sun_from_world: self.views(frame)[1], texel_metres }
    }

    pub fn side(&self) -> u32 {
        self.0[0].depths.size[0]
    }

    /// `draw` is given each map's viewport and the sun's view of it, and draws what casts shadows.
    pub fn cast(&self, context: &Context, frame: &Frame, mut draw: impl FnMut(Viewport, Mat4)) {
        for (map, sampler) in self.0.iter().zip([Sampler::NearShadows, Sampler::FarShadows]) {
            let viewport = map.target.enter();
            target::clear_depth(context);
            draw(viewport, map.sun_from_world(frame));
            map.depths.show_as(sampler);
        }
    }
}
