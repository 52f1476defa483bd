use std::convert::Infallible;
use std::sync::Arc;

use glam::{Mat4, Vec3, camera::rh, vec3};
use runaway_model::Mesh;
use three_d::context::{self as gl, HasContext as _};
use three_d::{Blend, ClearState, Context, CoreError, Cull, DepthTest, DepthTexture2D, ElementBuffer, InstanceBuffer};
use three_d::{Interpolation, Program, RenderStates, RenderTarget, RenderTargetMultisample, ScissorBox, Texture2D};
use three_d::{VertexBuffer, Viewport, Wrapping, WriteMask};

use crate::frame::Batch;
use crate::{Camera, Frame, Mark};

const SHADOW_SIDE: u32 = 1024;
const TO_SUN: Vec3 = vec3(0.42, 0.8, 0.43);

/// A rectangle of the canvas, in pixels from its bottom left corner.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

type Column = [f32; 4];

struct GpuMesh {
    mesh: Arc<Mesh>,
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    colors: VertexBuffer<[f32; 4]>,
    indices: ElementBuffer<u32>,
    /// Each buffer, with a copy of what it holds.
    instances: [(InstanceBuffer<Column>, Vec<Column>); 5],
    count: u32,
    is_see_through: bool,
}

/// A texture, and the samples that smooth its edges.
struct Picture {
    samples: RenderTargetMultisample<[u8; 4], f32>,
    texture: Texture2D,
    is_drawn: bool,
}

impl Picture {
    fn new(context: &Context, width: u32, height: u32) -> Self {
        let (nearest, edge) = (Interpolation::Nearest, Wrapping::ClampToEdge);
        let texture = Texture2D::new_empty::<[u8; 4]>(context, width, height, nearest, nearest, None, edge, edge);
        Self { samples: RenderTargetMultisample::new(context, width, height, 4), texture, is_drawn: false }
    }
}

pub struct Renderer {
    context: Context,
    figures: Program,
    shadows: Program,
    backdrop: Program,
    copy: Program,
    /// One triangle that covers the view.
    cover: VertexBuffer<[f32; 2]>,
    shadow_map: DepthTexture2D,
    /// One for each batch of the last frame.
    meshes: Vec<GpuMesh>,
    /// The last frame's camera, cursor and ring.
    view: Option<(Camera, Option<Mark>, Option<Mark>)>,
    kept: Option<Picture>,
}

fn matrix(matrix: Mat4) -> three_d::Mat4 {
    matrix.to_cols_array_2d().into()
}

fn vector(vector: Vec3) -> three_d::Vec3 {
    vector.to_array().into()
}

impl GpuMesh {
    fn new(context: &Context, Batch { mesh, is_see_through, .. }: &Batch) -> Self {
        Self {
            is_see_through: *is_see_through,
            mesh: mesh.clone(),
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            colors: VertexBuffer::new_with_data(context, &mesh.colors),
            indices: ElementBuffer::new_with_data(context, &mesh.indices),
            instances: std::array::from_fn(|_| (InstanceBuffer::new(context), Vec::new())),
            count: 0,
        }
    }

    fn draw(&self, program: &Program, is_lit: bool, states: RenderStates, viewport: Viewport) {
        program.use_vertex_attribute("position", &self.positions);
        if is_lit {
            program.use_vertex_attribute("normal", &self.normals);
            program.use_vertex_attribute("color", &self.colors);
        }
        for (name, (buffer, _)) in
            ["row_x", "row_y", "row_z", "tint", "extra"].iter().zip(&self.instances).take(if is_lit { 5 } else { 3 })
        {
            program.use_instance_attribute(name, buffer);
        }
        program.draw_elements_instanced(states, viewport, &self.indices, self.count);
    }
}

impl Renderer {
    pub fn new(gl: Arc<gl::Context>) -> Result<Self, CoreError> {
        let context = Context::from_gl_context(gl)?;
        let lit = |vertex: &str, fragment: &str| {
            Program::from_source(&context, vertex, &[include_str!("shaders/light.glsl"), fragment].concat())
        };
        let edge = Wrapping::ClampToEdge;
        Ok(Self {
            figures: lit(include_str!("shaders/figure.vert"), include_str!("shaders/figure.frag"))?,
            backdrop: lit(include_str!("shaders/backdrop.vert"), include_str!("shaders/backdrop.frag"))?,
            shadows: Program::from_source(&context, include_str!("shaders/shadow.vert"), "void main() {}")?,
            copy: Program::from_source(&context, include_str!("shaders/copy.vert"), include_str!("shaders/copy.frag"))?,
            cover: VertexBuffer::new_with_data(&context, &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]),
            shadow_map: DepthTexture2D::new::<f32>(&context, SHADOW_SIDE, SHADOW_SIDE, edge, edge),
            meshes: Vec::new(),
            view: None,
            kept: None,
            context,
        })
    }

    /// Draws into `area` of the canvas, touching only what is also inside `clip`. Returns the number of draw calls.
    ///
    /// The picture is kept, so a frame in which only the panels change costs one copy.
    pub fn draw(&mut self, frame: &Frame, canvas: [u32; 2], area: Area, clip: Area) -> usize {
        if area.width == 0 || area.height == 0 {
            return 0;
        }
        let kept =
            self.kept.take().filter(|kept| (kept.texture.width(), kept.texture.height()) == (area.width, area.height));
        let mut kept = kept.unwrap_or_else(|| Picture::new(&self.context, area.width, area.height));
        let has_changed = self.update(frame) || !kept.is_drawn;
        if has_changed {
            self.render(frame, &mut kept);
        }
        let scissor = ScissorBox { x: clip.x, y: clip.y, width: clip.width, height: clip.height };
        let viewport = Viewport { x: area.x, y: area.y, width: area.width, height: area.height };
        let states =
            RenderStates { write_mask: WriteMask::COLOR, depth_test: DepthTest::Always, ..RenderStates::default() };
        let Ok(_) = RenderTarget::screen(&self.context, canvas[0], canvas[1]).write_partially(scissor, || {
            self.copy.use_texture("picture", &kept.texture);
            self.copy.use_vertex_attribute("corner", &self.cover);
            self.copy.draw_arrays(states, viewport, 3);
            Ok::<_, Infallible>(())
        });
        self.kept = Some(kept);
        if has_changed { 2 + 2 * self.shown().count() } else { 1 }
    }

    /// The frame as RGBA pixels, from the top row down.
    pub fn picture(&mut self, frame: &Frame, width: u32, height: u32) -> Vec<u8> {
        let mut picture = Picture::new(&self.context, width, height);
        self.update(frame);
        self.render(frame, &mut picture);
        self.kept.iter_mut().for_each(|kept| kept.is_drawn = false);
        picture.texture.as_color_target(None).read::<[u8; 4]>().into_flattened()
    }

    fn render(&self, frame: &Frame, picture: &mut Picture) {
        let sun_from_world = self.draw_shadows(&frame.camera);
        let viewport = Viewport::new_at_origo(picture.texture.width(), picture.texture.height());
        let Ok(_) = picture.samples.write(|| self.paint(frame, sun_from_world, viewport));
        picture.samples.resolve_color_to(&picture.texture.as_color_target(None));
        picture.is_drawn = true;
    }

    fn shown(&self) -> impl Iterator<Item = &GpuMesh> {
        self.meshes.iter().filter(|mesh| mesh.count > 0)
    }

    /// Uploads the instances that differ from the last frame's. Returns whether anything does.
    fn update(&mut self, frame: &Frame) -> bool {
        let view = Some((frame.camera, frame.cursor, frame.ring));
        let same = self
            .meshes
            .iter()
            .zip(&frame.batches)
            .take_while(|(gpu, batch)| Arc::ptr_eq(&gpu.mesh, &batch.mesh))
            .count();
        let mut has_changed = std::mem::replace(&mut self.view, view) != view || same < self.meshes.len();
        self.meshes.truncate(same);
        self.meshes.extend(frame.batches[same..].iter().map(|batch| GpuMesh::new(&self.context, batch)));
        for (gpu, Batch { columns, .. }) in self.meshes.iter_mut().zip(&frame.batches) {
            for ((buffer, uploaded), column) in
                gpu.instances.iter_mut().zip(columns).filter(|((_, uploaded), column)| uploaded != *column)
            {
                buffer.fill(column);
                uploaded.clone_from(column);
                has_changed = true;
            }
            gpu.count = columns[0].len() as u32;
        }
        has_changed
    }

    /// Returns the view from the sun.
    fn draw_shadows(&self, camera: &Camera) -> Mat4 {
        let sun_from_world = sun_view(camera);
        let states = RenderStates { write_mask: WriteMask::DEPTH, cull: Cull::Front, ..RenderStates::default() };
        let target = self.shadow_map.as_depth_target();
        let Ok(_) = target.clear(ClearState::depth(1.0)).write(|| {
            self.shadows.use_uniform("sun_from_world", matrix(sun_from_world));
            self.shown()
                .filter(|mesh| !mesh.is_see_through)
                .for_each(|mesh| mesh.draw(&self.shadows, false, states, target.viewport()));
            Ok::<_, Infallible>(())
        });
        sun_from_world
    }

    fn paint(&self, frame: &Frame, sun_from_world: Mat4, viewport: Viewport) -> Result<(), Infallible> {
        let camera = &frame.camera;
        for program in [&self.backdrop, &self.figures] {
            program.use_uniform("screen_from_world", matrix(camera.screen_from_world()));
            program.use_uniform("sun_from_world", matrix(sun_from_world));
            program.use_uniform("eye", vector(camera.eye()));
            program.use_uniform("view_distance", camera.distance);
            program.use_depth_texture("shadow_map", &self.shadow_map);
            self.compare_depths();
        }

        let mark = |mark: Option<Mark>| {
            let numbers = mark.map(|mark| [mark.center.x, mark.center.y, mark.radius, mark.yaw_degrees.to_radians()]);
            three_d::Vec4::from(numbers.unwrap_or_default())
        };
        let ahead = camera.ray(glam::Vec2::ZERO);
        self.backdrop.use_uniform("ahead", vector(ahead));
        self.backdrop.use_uniform("rightward", vector(camera.ray(glam::Vec2::X) - ahead));
        self.backdrop.use_uniform("upward", vector(camera.ray(glam::Vec2::Y) - ahead));
        self.backdrop.use_uniform("cursor", mark(frame.cursor));
        self.backdrop.use_uniform("ring", mark(frame.ring));
        self.backdrop.use_vertex_attribute("corner", &self.cover);
        // It writes every pixel's colour and depth, so nothing needs clearing.
        self.backdrop.draw_arrays(
            RenderStates { depth_test: DepthTest::Always, ..RenderStates::default() },
            viewport,
            3,
        );

        self.figures.use_uniform("to_sun", vector(TO_SUN.normalize()));
        let states = RenderStates { cull: Cull::Back, ..RenderStates::default() };
        // Only the nearest see-through surface is blended, so the order of drawing does not matter.
        let write_mask = WriteMask { alpha: false, ..WriteMask::COLOR };
        let blended =
            RenderStates { write_mask, depth_test: DepthTest::LessOrEqual, blend: Blend::TRANSPARENCY, ..states };
        for (is_see_through, states) in
            [(false, states), (true, RenderStates { write_mask: WriteMask::DEPTH, ..states }), (true, blended)]
        {
            self.shown()
                .filter(|mesh| mesh.is_see_through == is_see_through)
                .for_each(|mesh| mesh.draw(&self.figures, true, states, viewport));
        }
        Ok(())
    }

    /// Has the bound shadow map compare and blend depths itself, which three-d has no setting for.
    #[expect(unsafe_code)]
    fn compare_depths(&self) {
        let settings = [
            (gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE),
            (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
            (gl::TEXTURE_MAG_FILTER, gl::LINEAR),
        ];
        for (setting, value) in settings {
            // SAFETY: this passes only constants, and the caller has just bound the texture.
            unsafe { self.context.tex_parameter_i32(gl::TEXTURE_2D, setting, value as i32) };
        }
    }
}

/// Covers what the camera looks at, so that a far-off character cannot blur every shadow.
fn sun_view(camera: &Camera) -> Mat4 {
    let reach = (camera.distance * 0.85).max(2.5);
    let turn = rh::view::look_to_mat4(Vec3::ZERO, -TO_SUN.normalize(), Vec3::Z);
    // Moving by whole texels keeps the edges of shadows still while the camera pans.
    let texel = 2.0 * reach / SHADOW_SIDE as f32;
    let center = (turn.transform_point3(camera.target.with_y(0.0)) / texel).round() * texel;
    let depth = 2.0 * reach + 10.0;
    rh::proj::opengl::orthographic(-reach, reach, -reach, reach, -depth, depth) * Mat4::from_translation(-center) * turn
}
