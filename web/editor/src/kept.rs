//! Keeps the meshes of an unchanged panel on the GPU. egui's painter would upload them again in
//! every frame.
//!
//! They are drawn in the middle of its painting, with its own program and textures.
#![expect(unsafe_code)]

use std::cell::RefCell;
use std::mem::offset_of;
use std::sync::{Arc, Weak};

use eframe::egui::epaint::{ClippedShape, Mesh, Vertex, ViewportInPixels};
use eframe::egui::{PaintCallback, PaintCallbackInfo, Rect, TextureId};
use eframe::egui_glow::{CallbackFn, Painter};
use eframe::glow::{self, HasContext as _};

/// Fewer are quicker to upload than the painter is to leave and come back to.
const LEAST_VERTICES: usize = 1500;

/// All of one panel's triangles.
#[derive(Default)]
struct Panel {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// For each of its meshes, where that is cut off, its texture, and how many indices it has.
    draws: Vec<(Rect, TextureId, usize)>,
}

struct Uploaded {
    panel: Weak<Panel>,
    array: glow::VertexArray,
    buffers: [glow::Buffer; 2],
}

thread_local! {
    /// A paint callback must be `Send`, and what belongs to a WebGL context is not.
    static UPLOADED: RefCell<Vec<Uploaded>> = const { RefCell::new(Vec::new()) };
}

/// For when the graphics are lost, and their buffers with them.
pub fn forget() {
    UPLOADED.take();
}

pub fn keep(page: Rect, meshes: Vec<(Rect, Mesh)>) -> Vec<ClippedShape> {
    if meshes.iter().map(|(_, mesh)| mesh.vertices.len()).sum::<usize>() < LEAST_VERTICES {
        return runaway_ui::keep_in_memory(page, meshes);
    }
    let mut panel = Panel::default();
    for (clip, mesh) in meshes {
        let first = panel.vertices.len() as u32;
        panel.vertices.extend_from_slice(&mesh.vertices);
        panel.indices.extend(mesh.indices.iter().map(|index| first + index));
        panel.draws.push((clip, mesh.texture_id, mesh.indices.len()));
    }
    let panel = Arc::new(panel);
    let callback = Arc::new(CallbackFn::new(move |info, painter| draw(&panel, &info, painter)));
    vec![ClippedShape::new(page, PaintCallback { rect: page, callback })]
}

fn draw(panel: &Arc<Panel>, info: &PaintCallbackInfo, painter: &Painter) {
    let gl = painter.gl();
    let Some(array) = UPLOADED.with_borrow_mut(|all| find_or_upload(all, panel, gl)) else {
        return;
    };
    let [width, height] = info.screen_size_px;
    let mut start = 0;
    let mut bound = None;
    // SAFETY: the array and the textures are this context's, and WebGL checks each draw against the
    // sizes of its buffers. The painter puts its own state back afterwards.
    unsafe {
        gl.viewport(0, 0, width as i32, height as i32);
        gl.bind_vertex_array(Some(array));
        for &(clip, texture, count) in &panel.draws {
            let clip = ViewportInPixels::from_points(&clip, info.pixels_per_point, [width, height]);
            gl.scissor(clip.left_px, clip.from_bottom_px, clip.width_px, clip.height_px);
            if bound.replace(texture) != Some(texture) {
                gl.bind_texture(glow::TEXTURE_2D, painter.texture(texture));
            }
            let offset = start * size_of::<u32>();
            gl.draw_elements(glow::TRIANGLES, count as i32, glow::UNSIGNED_INT, offset as i32);
            start += count;
        }
    }
}

fn find_or_upload(
    all: &mut Vec<Uploaded>,
    panel: &Arc<Panel>,
    gl: &glow::Context,
) -> Option<glow::VertexArray> {
    if let Some(known) = all.iter().find(|known| known.panel.as_ptr() == Arc::as_ptr(panel)) {
        return Some(known.array);
    }
    // The buffers of a panel that is no longer kept are used again.
    let place = match all.iter().position(|known| known.panel.strong_count() == 0) {
        Some(place) => place,
        None => {
            all.push(Uploaded::new(gl)?);
            all.len() - 1
        }
    };
    let uploaded = &mut all[place];
    uploaded.panel = Arc::downgrade(panel);
    let [vertices, indices] =
        [bytemuck::cast_slice(&panel.vertices), bytemuck::cast_slice(&panel.indices)];
    // SAFETY: the array and its buffers were made by this context.
    unsafe {
        gl.bind_vertex_array(Some(uploaded.array));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(uploaded.buffers[0]));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, vertices, glow::STATIC_DRAW);
        gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, indices, glow::STATIC_DRAW);
    }
    Some(uploaded.array)
}

impl Uploaded {
    /// Call while the painter's program is in use.
    fn new(gl: &glow::Context) -> Option<Self> {
        let attributes = [
            ("a_pos", 2, glow::FLOAT, offset_of!(Vertex, pos)),
            ("a_tc", 2, glow::FLOAT, offset_of!(Vertex, uv)),
            ("a_srgba", 4, glow::UNSIGNED_BYTE, offset_of!(Vertex, color)),
        ];
        // SAFETY: every object is made here by this context.
        unsafe {
            let program = gl.get_parameter_program(glow::CURRENT_PROGRAM)?;
            let array = gl.create_vertex_array().ok()?;
            let buffers = [gl.create_buffer().ok()?, gl.create_buffer().ok()?];
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffers[0]));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers[1]));
            for (name, size, kind, offset) in attributes {
                let (place, stride) = (gl.get_attrib_location(program, name)?, size_of::<Vertex>());
                gl.vertex_attrib_pointer_f32(
                    place,
                    size,
                    kind,
                    false,
                    stride as i32,
                    offset as i32,
                );
                gl.enable_vertex_attrib_array(place);
            }
            Some(Self { panel: Weak::new(), array, buffers })
        }
    }
}
