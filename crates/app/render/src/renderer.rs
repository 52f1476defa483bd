use std::convert::Infallible;
use std::sync::Arc;

use glam::camera::rh;
use glam::{Mat4, Vec3};
use runaway_frame::{Camera, Frame, MOST_LAMPS, Mark, Quality, Surroundings};
use three_d::context::{self as gl, HasContext as _};
use three_d::{
    Blend, ClearState, Context, CoreError, DepthTest, DepthTexture2D, Interpolation, Program,
    RenderStates, RenderTarget, RenderTargetMultisample, ScissorBox, Texture2D, VertexBuffer,
    Viewport, Wrapping, WriteMask,
};

use crate::backdrop::Backdrop;
use crate::figures::{Figures, Pass};
use crate::programs::vector;

/// A rectangle of the canvas, in pixels from its bottom left corner.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// A texture, the samples that smooth its edges, and the depths that its shadows come from.
struct Picture {
    quality: Quality,
    samples: RenderTargetMultisample<[u8; 4], f32>,
    texture: Texture2D,
    shadow_map: DepthTexture2D,
    is_drawn: bool,
}

impl Picture {
    fn new(context: &Context, [width, height]: [u32; 2], quality: Quality) -> Self {
        let smooth = Interpolation::Linear;
        let edge = Wrapping::ClampToEdge;
        let side = quality.shadow_side();
        Self {
            quality,
            samples: RenderTargetMultisample::new(context, width, height, quality.samples()),
            texture: Texture2D::new_empty::<[u8; 4]>(
                context, width, height, smooth, smooth, None, edge, edge,
            ),
            shadow_map: DepthTexture2D::new::<f32>(context, side, side, edge, edge),
            is_drawn: false,
        }
    }
}

pub struct Renderer {
    context: Context,
    figures: Figures,
    backdrop: Backdrop,
    copy: Program,
    fade: Program,
    /// One triangle that covers the view.
    cover: VertexBuffer<[f32; 2]>,
    /// The last frame's camera, cursor, ring and surroundings.
    view: Option<(Camera, [Option<Mark>; 2], Surroundings)>,
    kept: Option<Picture>,
}

fn matrix(matrix: Mat4) -> three_d::Mat4 {
    matrix.to_cols_array_2d().into()
}

impl Renderer {
    pub fn new(gl: Arc<gl::Context>) -> Result<Self, CoreError> {
        let context = Context::from_gl_context(gl)?;
        Ok(Self {
            figures: Figures::default(),
            backdrop: Backdrop::new(&context)?,
            copy: Program::from_source(
                &context,
                include_str!("shaders/copy.vert"),
                include_str!("shaders/copy.frag"),
            )?,
            fade: Program::from_source(
                &context,
                include_str!("shaders/copy.vert"),
                include_str!("shaders/fade.frag"),
            )?,
            cover: VertexBuffer::new_with_data(&context, &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]),
            view: None,
            kept: None,
            context,
        })
    }

    /// Draws into `area` of the canvas, touching only what is also inside `clip`. Returns the
    /// number of draw calls.
    ///
    /// The picture is kept, so a frame in which only the panels change costs one copy.
    pub fn draw(&mut self, frame: &Frame, canvas: [u32; 2], area: Area, clip: Area) -> usize {
        if area.width == 0 || area.height == 0 {
            return 0;
        }
        let mut kept = self.take_picture([area.width, area.height], frame.quality);
        let calls =
            if self.update(frame) || !kept.is_drawn { self.render(frame, &mut kept) } else { 0 };
        let scissor = ScissorBox { x: clip.x, y: clip.y, width: clip.width, height: clip.height };
        let viewport = Viewport { x: area.x, y: area.y, width: area.width, height: area.height };
        let states = RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::Always,
            ..RenderStates::default()
        };
        let Ok(_) = RenderTarget::screen(&self.context, canvas[0], canvas[1]).write_partially(
            scissor,
            || {
                self.copy.use_texture("picture", &kept.texture);
                self.copy.use_vertex_attribute("corner", &self.cover);
                self.copy.draw_arrays(states, viewport, 3);
                Ok::<_, Infallible>(())
            },
        );
        self.kept = Some(kept);
        calls + 1
    }

    /// The frame as RGBA pixels, from the top row down. With no frame, the picture is white.
    ///
    /// `overlay` is called while the picture is the target, so that it can paint over it.
    pub fn picture(
        &mut self,
        frame: Option<&Frame>,
        pixels: [u32; 2],
        overlay: impl FnOnce(),
    ) -> Vec<u8> {
        let mut picture = self.take_picture(pixels, Quality::Best);
        match frame {
            Some(frame) => {
                self.update(frame);
                self.render(frame, &mut picture);
            }
            None => {
                _ = picture
                    .texture
                    .as_color_target(None)
                    .clear(ClearState::color(1.0, 1.0, 1.0, 1.0));
            }
        }
        let target = picture.texture.as_color_target(None);
        let Ok(_) = target.write(|| {
            overlay();
            Ok::<_, Infallible>(())
        });
        let rgba = target.read::<[u8; 4]>().into_flattened();
        // What was painted over it must not reach the screen.
        picture.is_drawn = false;
        self.kept = Some(picture);
        rgba
    }

    /// The one that is kept, if it is of this size and quality.
    fn take_picture(&mut self, shown: [u32; 2], quality: Quality) -> Picture {
        let pixels = shown.map(|side| quality.pixels(side));
        let fits = |kept: &Picture| {
            [kept.texture.width(), kept.texture.height()] == pixels && kept.quality == quality
        };
        self.kept
            .take()
            .filter(fits)
            .unwrap_or_else(|| Picture::new(&self.context, pixels, quality))
    }

    /// Returns the number of draw calls.
    fn render(&mut self, frame: &Frame, picture: &mut Picture) -> usize {
        let camera = &frame.camera;
        let context = &self.context;
        let shadow_map = &picture.shadow_map;
        let mut calls = 1;
        let around = &frame.surroundings;
        let palette = frame.surroundings.palette();
        let sun_from_world = sun_view(camera, around.to_sun, shadow_map.width());
        let target = shadow_map.as_depth_target();
        let Ok(_) = target.clear(ClearState::depth(1.0)).write(|| {
            let prepare =
                |program: &Program| program.use_uniform("view_from_world", matrix(sun_from_world));
            calls += self.figures.draw(context, Pass::Shadow, target.viewport(), prepare);
            Ok::<_, Infallible>(())
        });
        let light = |program: &Program| {
            program.use_uniform("view_from_world", matrix(camera.screen_from_world()));
            program.use_uniform("sun_from_world", matrix(sun_from_world));
            program.use_uniform("eye", vector(camera.eye()));
            program.use_uniform("view_distance", camera.distance);
            let colours = [
                ("to_sun", around.to_sun),
                ("haze", palette.haze),
                ("sun_colour", palette.sun),
                ("shade_colour", palette.shade),
            ];
            for (name, value) in colours {
                program.use_uniform(name, vector(value));
            }
            program.use_uniform("air", three_d::vec2(around.fog, palette.sky_marks.y));
            let lamps = || around.lamps.iter().take(MOST_LAMPS);
            program.use_uniform("lamp_count", lamps().len() as i32);
            if lamps().len() > 0 {
                program.use_uniform_array(
                    "lamp_places",
                    &lamps().map(|lamp| vector(lamp.at)).collect::<Vec<_>>(),
                );
                program.use_uniform_array(
                    "lamp_colours",
                    &lamps().map(|lamp| vector(lamp.light)).collect::<Vec<_>>(),
                );
            }
            program.use_depth_texture("shadow_map", shadow_map);
            compare_depths(context);
        };
        let viewport = Viewport::new_at_origo(picture.texture.width(), picture.texture.height());
        let Ok(_) = picture.samples.write(|| {
            self.backdrop.paint(context, frame, &palette, (&self.cover, viewport), light);
            for pass in [Pass::Solid, Pass::Glass, Pass::NearestGhost, Pass::Ghost] {
                calls += self.figures.draw(context, pass, viewport, light);
            }
            calls += self.backdrop.paint_weather(context, frame, &palette, (&self.cover, viewport));
            if around.darkness > 0.0 {
                let states = RenderStates {
                    write_mask: WriteMask::COLOR,
                    depth_test: DepthTest::Always,
                    blend: Blend::TRANSPARENCY,
                    ..RenderStates::default()
                };
                self.fade.use_uniform("darkness", around.darkness);
                self.fade.use_vertex_attribute("corner", &self.cover);
                self.fade.draw_arrays(states, viewport, 3);
                calls += 1;
            }
            Ok::<_, Infallible>(())
        });
        picture.samples.resolve_color_to(&picture.texture.as_color_target(None));
        picture.is_drawn = true;
        calls
    }

    /// Returns whether anything differs from the last frame.
    fn update(&mut self, frame: &Frame) -> bool {
        let around = &frame.surroundings;
        self.backdrop.pictures = [&around.sky, &around.ground]
            .map(|blend| Some(self.figures.texture(&self.context, blend.picture()?.0)));
        let before = self.view.replace((frame.camera, [frame.cursor, frame.ring], around.clone()));
        self.figures.update(&self.context, frame) | (before != self.view)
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
fn sun_view(camera: &Camera, to_sun: Vec3, texels: u32) -> Mat4 {
    let reach = (camera.distance * 0.85).max(2.5);
    let turn = rh::view::look_to_mat4(
        Vec3::ZERO,
        -to_sun,
        if to_sun.z.abs() < 0.9 { Vec3::Z } else { Vec3::X },
    );
    // Moving by whole texels keeps the edges of shadows still while the camera pans.
    let texel = 2.0 * reach / texels as f32;
    let center = (turn.transform_point3(camera.target) / texel).round() * texel;
    let depth = 2.0 * reach + 10.0;
    rh::proj::opengl::orthographic(-reach, reach, -reach, reach, -depth, depth)
        * Mat4::from_translation(-center)
        * turn
}
