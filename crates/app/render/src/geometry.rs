//! A mesh and its instances in vertex arrays, so that drawing it takes two calls of WebGL.
//!
//! three-d binds each attribute again for each draw, and gives each a buffer of its own, so this
//! uses the context directly.
#![expect(unsafe_code)]

use std::ops::Range;

use runaway_frame::{Column, Instance};
use runaway_model::Mesh;
use three_d::Context;
use three_d::context::{self as gl, HasContext as _};

/// The location of an instance's first column in `figure.vert`.
const FIRST_COLUMN: u32 = 6;
/// Those of a vertex's attributes.
const LOCATIONS: [u32; 7] = [0, 1, 2, 3, 4, 5, 11];

pub struct Geometry {
    context: Context,
    /// Of the vertices and the triangles.
    buffers: Vec<gl::Buffer>,
    /// For each surface, its part of the indices.
    surfaces: Vec<Range<usize>>,
    /// The solid ones, and the see-through ones.
    sets: Vec<Instances>,
}

struct Instances {
    array: gl::VertexArray,
    buffer: gl::Buffer,
    uploaded: Vec<Instance>,
}

/// Each vertex's `dress`, as `figure.vert` takes it. Empty if the mesh has no use for that.
fn dresses(mesh: &Mesh) -> Vec<[f32; 3]> {
    let mut moving = -1.0;
    let dress = |vertex: usize| {
        let dye = mesh.dyes.get(vertex).copied().unwrap_or_default();
        let moves = matches!(mesh.motions.get(vertex), Some(Some(_)));
        moving += f32::from(moves);
        let choice = dye.choice().map_or(-1.0, |choice| choice as f32);
        [choice, if moves { moving } else { -1.0 }, f32::from(!dye.is_kept)]
    };
    (0..if mesh.is_dressed() { mesh.positions.len() } else { 0 }).map(dress).collect()
}

impl Geometry {
    /// `None` if the graphics are lost.
    pub fn new(context: &Context, mesh: &Mesh) -> Option<Self> {
        let mut indices = Vec::<u32>::new();
        let mut surfaces = Vec::new();
        for surface in &mesh.surfaces {
            let first = indices.len();
            indices.extend(surface.triangles.as_flattened());
            surfaces.push(first..indices.len());
        }
        let of_bones = |pick: fn((u32, f32)) -> f32| {
            mesh.bones.iter().flat_map(|four| four.map(pick)).collect::<Vec<_>>()
        };
        let joints = of_bones(|(bone, _)| bone as f32);
        let weights = of_bones(|(_, share)| share);
        let dresses = dresses(mesh);
        let attributes = [
            (3, mesh.positions.as_flattened()),
            (3, mesh.normals.as_flattened()),
            (4, mesh.colors.as_flattened()),
            (2, mesh.uvs.as_flattened()),
            (4, &joints[..]),
            (4, &weights[..]),
            (3, dresses.as_flattened()),
        ];
        let mut geometry =
            Self { context: context.clone(), buffers: Vec::new(), surfaces, sets: Vec::new() };
        // SAFETY: every object is made here by this context, and WebGL checks each draw against the
        // sizes of its buffers.
        unsafe {
            for _ in 0..=attributes.len() {
                geometry.buffers.push(context.create_buffer().ok()?);
            }
            for is_first in [true, false] {
                let array = context.create_vertex_array().ok()?;
                let buffer = context.create_buffer().ok()?;
                geometry.sets.push(Instances { array, buffer, uploaded: Vec::new() });
                context.bind_vertex_array(Some(array));
                let bind = |target, index: usize, bytes: &[u8]| {
                    context.bind_buffer(target, Some(geometry.buffers[index]));
                    if is_first {
                        context.buffer_data_u8_slice(target, bytes, gl::STATIC_DRAW);
                    }
                };
                bind(gl::ELEMENT_ARRAY_BUFFER, attributes.len(), bytemuck::cast_slice(&indices));
                let given =
                    attributes.iter().enumerate().filter(|(_, (_, numbers))| !numbers.is_empty());
                for (index, &(width, numbers)) in given {
                    let location = LOCATIONS[index];
                    bind(gl::ARRAY_BUFFER, index, bytemuck::cast_slice(numbers));
                    context.enable_vertex_attrib_array(location);
                    context.vertex_attrib_pointer_f32(location, width, gl::FLOAT, false, 0, 0);
                }
                context.bind_buffer(gl::ARRAY_BUFFER, Some(buffer));
                let stride = size_of::<Instance>() as i32;
                let step = size_of::<Column>();
                for (location, offset) in (FIRST_COLUMN..).zip((0..stride).step_by(step)) {
                    context.enable_vertex_attrib_array(location);
                    context.vertex_attrib_pointer_f32(
                        location,
                        4,
                        gl::FLOAT,
                        false,
                        stride,
                        offset,
                    );
                    context.vertex_attrib_divisor(location, 1);
                }
                context.bind_vertex_array(None);
            }
        }
        Some(geometry)
    }

    /// Returns whether they differ from the last.
    pub fn fill(&mut self, is_see_through: bool, instances: &[Instance]) -> bool {
        let set = &mut self.sets[usize::from(is_see_through)];
        if set.uploaded == instances {
            return false;
        }
        instances.clone_into(&mut set.uploaded);
        // SAFETY: the buffer is this context's, and lives as long as `self`.
        unsafe {
            self.context.bind_buffer(gl::ARRAY_BUFFER, Some(set.buffer));
            self.context.buffer_data_u8_slice(
                gl::ARRAY_BUFFER,
                bytemuck::cast_slice(instances),
                gl::STREAM_DRAW,
            );
        }
        true
    }

    pub fn is_used(&self, is_see_through: bool) -> bool {
        !self.sets[usize::from(is_see_through)].uploaded.is_empty()
    }

    /// Draws each of `surfaces` with the program that is in use.
    pub fn draw<'a>(
        context: &Context,
        surfaces: impl Iterator<Item = (&'a Self, usize)>,
        is_see_through: bool,
    ) {
        // SAFETY: each vertex array is this context's, and holds the indices that are named.
        unsafe {
            for (geometry, surface) in surfaces {
                let set = &geometry.sets[usize::from(is_see_through)];
                let indices = &geometry.surfaces[surface];
                let offset = (indices.start * size_of::<u32>()) as i32;
                let count = set.uploaded.len() as i32;
                context.bind_vertex_array(Some(set.array));
                context.draw_elements_instanced(
                    gl::TRIANGLES,
                    indices.len() as i32,
                    gl::UNSIGNED_INT,
                    offset,
                    count,
                );
            }
            // three-d is about to switch off the attributes of whichever array is bound.
            context.bind_vertex_array(None);
        }
    }
}

impl Drop for Geometry {
    fn drop(&mut self) {
        // SAFETY: these were made by this context, and nothing else holds them.
        unsafe {
            for &buffer in &self.buffers {
                self.context.delete_buffer(buffer);
            }
            for set in &self.sets {
                self.context.delete_buffer(set.buffer);
                self.context.delete_vertex_array(set.array);
            }
        }
    }
}
