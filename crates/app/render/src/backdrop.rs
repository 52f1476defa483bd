//! Draws the sky and the ground, wherever no solid figure is in front of them.

use std::rc::Rc;

use glam::{Vec2, Vec4};
use runaway_frame::{Camera, Frame, Mark, Palette};
use three_d::{
    Context, DepthTest, Interpolation, Program, RenderStates, Texture2D, UniformBuffer, Viewport,
    Wrapping,
};

use crate::light::Light;
use crate::programs::{Feature, Programs, Variant, set};
use crate::target;

/// How many `vec4`s the block of `backdrop.frag` has.
const VECTORS: usize = 11;
/// More than any ray's Y.
const STEEPEST: f32 = 100.0;
/// How far, in a ray's Y, each part is drawn over the next, so that there can be no crack.
const OVERLAP: f32 = 0.002;

pub struct Backdrop {
    programs: Programs,
    block: UniformBuffer,
    /// The sky's and the ground's.
    pub pictures: [Option<Rc<Texture2D>>; 2],
    blank: Texture2D,
}

impl Backdrop {
    pub fn new(context: &Context) -> Self {
        let (nearest, edge) = (Interpolation::Nearest, Wrapping::ClampToEdge);
        Self {
            programs: Programs::new(shader!("backdrop.vert"), shader!("backdrop.frag")).lit(""),
            block: UniformBuffer::new(context, &[4 * VECTORS as u32]),
            pictures: [None, None],
            blank: Texture2D::new_empty::<[u8; 4]>(
                context, 1, 1, nearest, nearest, None, edge, edge,
            ),
        }
    }

    /// Returns the number of draw calls.
    ///
    /// Each is a triangle over the whole view, which the near and far planes cut down to its own
    /// part. So no shader writes depth, and a GPU need not shade what is hidden.
    pub fn paint(
        &mut self,
        context: &Context,
        (frame, palette): (&Frame, &Palette),
        light: &Light,
        viewport: Viewport,
    ) -> usize {
        self.update(frame, palette);
        let [sky, ground] = self.variants(frame, palette, light);
        let is_solid = palette.ground_kind.z > 0.5;
        let mut draw = |variant, depth| {
            self.draw(context, variant, (light, &frame.camera), (depth, viewport));
        };
        let camera = &frame.camera;
        // The Y of the rays that meet the ground at the near plane and at the far one.
        let [nearest, farthest] =
            [camera.nearest(), camera.farthest()].map(|it| -eye_height(camera) / it);
        let lowest = -1.0 - camera.spread().length();
        let left = if is_solid && nearest < lowest { farthest - OVERLAP } else { -STEEPEST };
        if is_solid {
            draw(ground, ground_depth(camera, viewport.height));
        }
        target::at_the_back(context, || {
            draw(sky, band(STEEPEST, -OVERLAP));
            draw(ground, band(left, 0.0));
        });
        2 + usize::from(is_solid)
    }

    fn update(&mut self, frame: &Frame, palette: &Palette) {
        let around = &frame.surroundings;
        let mark = |mark: Option<Mark>| {
            mark.map_or([Vec4::ZERO; 2], |Mark { center, radius, yaw_degrees }| {
                let (sine, cosine) = yaw_degrees.to_radians().sin_cos();
                [Vec4::new(center.x, center.y, sine, cosine), Vec4::splat(radius)]
            })
        };
        let fit = |texture: &Option<Rc<Texture2D>>, blend: &runaway_frame::Blend| {
            texture.as_ref().zip(blend.picture()).map_or([0.0, 1.0], |(texture, (_, share))| {
                [share, texture.width() as f32 / texture.height() as f32]
            })
        };
        let [sky_share, sky_aspect] = fit(&self.pictures[0], &around.sky);
        let [ground_share, ground_aspect] = fit(&self.pictures[1], &around.ground);
        let ([cursor, cursor_radius], [ring, ring_radius]) = (mark(frame.cursor), mark(frame.ring));
        // A bolt strikes somewhere in front of the camera, or few would ever be seen.
        let ahead = frame.camera.ray(Vec2::ZERO);
        let vectors: [Vec4; VECTORS] = [
            cursor,
            ring,
            cursor_radius,
            ring_radius,
            palette.ground[0].extend(frame.has_grid.into()),
            palette.ground[1].extend(0.0),
            palette.sky_marks.extend(0.0),
            palette.ground_kind.extend(0.0),
            palette.ground_marks,
            Vec4::new(sky_share, sky_aspect, ground_share, ground_aspect),
            Vec4::new(around.flash, around.flash_shape, ahead.x.atan2(ahead.z), 0.0),
        ];
        self.block.update(0, vectors.map(|vector| vector.to_array()).as_flattened());
    }

    /// For above the horizon, and for below it.
    fn variants(&self, frame: &Frame, palette: &Palette, light: &Light) -> [Variant; 2] {
        let has_rich_sky = palette.sky_marks.x + palette.depths + frame.surroundings.flash > 0.0
            || self.pictures[0].is_some();
        let has_rich_ground = palette.ground_marks != Vec4::ZERO || self.pictures[1].is_some();
        let with_sky = |variant: Variant, shows| {
            variant.with(Feature::Sky, shows).with(Feature::RichSky, shows && has_rich_sky)
        };
        let has_marks = frame.has_grid || frame.cursor.or(frame.ring).is_some();
        let ground = (light.variant.only_if(Feature::ByVertex, false))
            .with(Feature::Ground, true)
            .with(Feature::Marks, has_marks || frame.quality.is_polished())
            .with(Feature::RichGround, has_rich_ground)
            .with(Feature::Water, palette.ground_kind.x + palette.ground_kind.y > 0.0);
        [with_sky(Variant::default(), true), with_sky(ground, palette.ground_kind.z < 1.0)]
    }

    /// `depth` is as `backdrop.vert` takes it.
    fn draw(
        &mut self,
        context: &Context,
        variant: Variant,
        (light, camera): (&Light, &Camera),
        ([level, rise], viewport): ([f32; 2], Viewport),
    ) {
        let connect = |program: &Program| {
            light.connect(program);
            program.use_uniform_block("Backdrop", &self.block);
        };
        let Some(program) = self.programs.get(context, variant, &connect) else { return };
        for (name, texture) in ["sky_picture", "ground_picture"].into_iter().zip(&self.pictures) {
            if program.requires_uniform(name) {
                program.use_texture(name, texture.as_deref().unwrap_or(&self.blank));
            }
        }
        let ahead = camera.ray(Vec2::ZERO);
        let rays = [
            ahead.extend(level),
            (camera.ray(Vec2::X) - ahead).extend(rise),
            (camera.ray(Vec2::Y) - ahead).extend(0.0),
        ];
        set(program, "rays", &rays.map(Into::into));
        let states = RenderStates { depth_test: DepthTest::LessOrEqual, ..RenderStates::default() };
        program.draw_arrays(states, viewport, 3);
    }
}

/// A depth that keeps only the rays whose Y is between these two. It is sharpest at `to`.
fn band(from: f32, to: f32) -> [f32; 2] {
    let rise = 2.0 / (to - from);
    [1.0 - rise * to, rise]
}

/// From the eye to a millimetre under the ground, so that soles do not flicker against it.
fn eye_height(camera: &Camera) -> f32 {
    camera.eye().y.max(0.01) + 0.001
}

/// The ground's depth along a level ray, and how that grows with the ray's Y.
fn ground_depth(camera: &Camera, pixels_high: u32) -> [f32; 2] {
    let (near, far) = (camera.nearest(), camera.farthest());
    let rise = 2.0 * far * near / (far - near) / eye_height(camera);
    // Corners are rounded to as little as a sixteenth of a pixel, which must not lift it either.
    let rounding = 2.0 * camera.spread().y / pixels_high as f32 / 16.0;
    [(far + near) / (far - near) + rise * rounding, rise]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_is_just_behind_what_lies_on_it() {
        let camera = Camera { roll_degrees: 20.0, elevation_degrees: 30.0, ..Camera::default() };
        let [level, rise] = ground_depth(&camera, 400);
        for screen in [Vec2::ZERO, Vec2::NEG_ONE, Vec2::new(0.5, 0.4)] {
            let depth_at = |height| {
                camera.screen_from_world().project_point3(camera.on_level(screen, height)).z
            };
            let ground = level + rise * camera.ray(screen).y;
            assert!((depth_at(0.0)..depth_at(-0.005)).contains(&ground));
        }
    }
}
