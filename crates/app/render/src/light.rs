//! The sun's shadow maps, and all else that `light.glsl` is told.

use std::convert::Infallible;

use glam::camera::rh;
use glam::{Mat4, Vec3};
use runaway_frame::{Camera, Frame, MOST_LAMPS, Palette, Quality};
use three_d::context::{self as gl, HasContext as _};
use three_d::{ClearState, Context, DepthTexture2D, Program, Wrapping};

use crate::figures::{Figures, Pass};
use crate::geometry::Drawn;
use crate::programs::{set, set_matrix};

/// A sharp map round what the camera looks at, and at a better quality a wider one beyond that.
pub struct Shadows(Vec<ShadowMap>);

struct ShadowMap {
    depths: DepthTexture2D,
    /// Half its side, as a multiple of the camera's distance from its target.
    reach: f32,
    sun_from_world: Mat4,
}

impl Shadows {
    pub fn new(context: &Context, quality: Quality) -> Self {
        let reaches: &[f32] = if quality.is_polished() { &[0.8, 4.0] } else { &[1.4] };
        let (side, edge) = (quality.shadow_side(), Wrapping::ClampToEdge);
        let map = |&reach| ShadowMap {
            depths: DepthTexture2D::new::<f32>(context, side, side, edge, edge),
            reach,
            sun_from_world: Mat4::IDENTITY,
        };
        Self(reaches.iter().map(map).collect())
    }

    pub fn cast(
        &mut self,
        context: &Context,
        frame: &Frame,
        figures: &mut Figures,
        drawn: &mut Drawn,
    ) {
        for map in &mut self.0 {
            let metres = map.reach * frame.camera.distance.max(3.0);
            map.sun_from_world =
                sun_view(&frame.camera, frame.surroundings.to_sun, metres, map.depths.width());
            let prepare =
                |program: &Program| set_matrix(program, "view_from_world", map.sun_from_world);
            let target = map.depths.as_depth_target();
            let Ok(_) = target.clear(ClearState::depth(1.0)).write(|| {
                figures.draw(context, (Pass::Shadow, target.viewport()), &prepare, drawn);
                Ok::<_, Infallible>(())
            });
        }
    }

    /// Gives a program the uniforms of `light.glsl`.
    pub fn light(&self, context: &Context, program: &Program, frame: &Frame, palette: &Palette) {
        let (camera, around) = (&frame.camera, &frame.surroundings);
        set_matrix(program, "view_from_world", camera.screen_from_world());
        let vectors = [
            ("eye", camera.eye()),
            ("to_sun", around.to_sun),
            ("zenith", palette.zenith),
            ("haze", palette.haze),
            ("sun_colour", palette.sun),
            ("shade_colour", palette.shade),
            ("air", Vec3::new(around.fog, palette.sky_marks.y, palette.depths)),
        ];
        for (name, value) in vectors {
            set(program, name, value.as_ref());
        }
        set(program, "view_distance", &[camera.distance]);
        set(program, "seconds", &[around.seconds]);
        set(program, "has_ground", &[palette.ground_kind.z]);
        let lamps = &around.lamps[..around.lamps.len().min(MOST_LAMPS)];
        program.use_uniform("lamp_count", lamps.len() as i32);
        if !lamps.is_empty() {
            let vectors = lamps.iter().flat_map(|lamp| [lamp.at, lamp.light]);
            let vectors: Vec<three_d::Vec3> = vectors.map(|it| it.to_array().into()).collect();
            program.use_uniform_array("lamps", &vectors);
        }
        let names = [("near_shadows", "near_from_world"), ("far_shadows", "far_from_world")];
        for ((depths, matrix), map) in names.into_iter().zip(self.0.iter().cycle()) {
            set_matrix(program, matrix, map.sun_from_world);
            program.use_depth_texture(depths, &map.depths);
            compare_depths(context);
        }
    }
}

/// Has the bound shadow map compare and blend depths itself, which three-d has no setting for.
#[expect(unsafe_code)]
fn compare_depths(context: &Context) {
    let settings = [
        (gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE),
        (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
        (gl::TEXTURE_MAG_FILTER, gl::LINEAR),
    ];
    for (setting, value) in settings {
        // SAFETY: this passes only constants, and the caller has just bound the texture.
        unsafe { context.tex_parameter_i32(gl::TEXTURE_2D, setting, value as i32) };
    }
}

/// Covers what the camera looks at, so that a far-off character cannot blur every shadow.
fn sun_view(camera: &Camera, to_sun: Vec3, reach: f32, texels: u32) -> Mat4 {
    let turn = rh::view::look_to_mat4(
        Vec3::ZERO,
        -to_sun,
        if to_sun.z.abs() < 0.9 { Vec3::Z } else { Vec3::X },
    );
    // Moving by whole texels keeps the edges of shadows still while the camera pans.
    let texel = 2.0 * reach / texels as f32;
    let center = (turn.transform_point3(camera.target) / texel).round() * texel;
    let depth = 2.0 * reach + 20.0;
    rh::proj::opengl::orthographic(-reach, reach, -reach, reach, -depth, depth)
        * Mat4::from_translation(-center)
        * turn
}
