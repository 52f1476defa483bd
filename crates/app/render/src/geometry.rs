//! A mesh and its instances in vertex arrays, so that drawing it takes two calls of WebGL.
//!
//! three-d binds each attribute again for each draw, and gives each a buffer of its own, so this
//! uses the context directly.
#![expect(unsafe_code)]

use std::ops::Range;

use runaway_frame::{Coarseness, Column, Instance};
use runaway_model::Mesh;
use three_d::Context;
use three_d::context::{self as gl, HasContext as _};

/// The location of an instance's first column in `figure.vert`.
const FIRST_COLUMN: u32 = 6;
/// Those of a vertex's attributes.
const LOCATIONS: [u32; 7] = [0, 1, 2, 3, 4, 5, 11];

pub struct Geometry {
    context: Context,
    /// Of the vertices.
    buffers: Vec<gl::Buffer>,
    /// At each coarseness that has been needed.
    triangles: [Option<Triangles>; Coarseness::MOST.0 as usize + 1],
    /// One for each [`Set`].
    sets: Vec<Instances>,
}

/// The instances of a mesh that are drawn together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Set {
    Near,
    Far,
    /// Out of view, but their shadows may not be.
    Unseen,
    SeeThrough,
}

struct Triangles {
    buffer: gl::Buffer,
    /// For each surface, its part of the indices.
    surfaces: Vec<Range<usize>>,
}

/// One call's worth.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub geometry: &'a Geometry,
    pub set: Set,
    pub coarseness: Coarseness,
    pub surface: usize,
    /// How many of the set's instances, from the first.
    pub count: usize,
}

/// What drawing took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drawn {
    pub calls: usize,
    pub triangles: usize,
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
        let mut geometry = Self {
            context: context.clone(),
            buffers: Vec::new(),
            triangles: Default::default(),
            sets: Vec::new(),
        };
        // SAFETY: every object is made here by this context, and WebGL checks each draw against the
        // sizes of its buffers.
        unsafe {
            for _ in 0..attributes.len() {
                geometry.buffers.push(context.create_buffer().ok()?);
            }
            for is_first in [true, false, false, false] {
                let array = context.create_vertex_array().ok()?;
                let buffer = context.create_buffer().ok()?;
                geometry.sets.push(Instances { array, buffer, uploaded: Vec::new() });
                context.bind_vertex_array(Some(array));
                let given =
                    attributes.iter().enumerate().filter(|(_, (_, numbers))| !numbers.is_empty());
                for (index, &(width, numbers)) in given {
                    let location = LOCATIONS[index];
                    context.bind_buffer(gl::ARRAY_BUFFER, Some(geometry.buffers[index]));
                    if is_first {
                        let bytes = bytemuck::cast_slice(numbers);
                        context.buffer_data_u8_slice(gl::ARRAY_BUFFER, bytes, gl::STATIC_DRAW);
                    }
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

    /// Makes the triangles of this coarseness, the first time. `mesh` is the one that it was made of.
    pub fn prepare(&mut self, mesh: &Mesh, coarseness: Coarseness) {
        let own = &mut self.triangles[usize::from(coarseness.0)];
        if own.is_some() {
            return;
        }
        let mut indices = Vec::<u32>::new();
        let mut surfaces = Vec::new();
        for triangles in coarseness.triangles(mesh) {
            surfaces.push(indices.len()..indices.len() + 3 * triangles.len());
            indices.extend(triangles.as_flattened());
        }
        let context = &self.context;
        // SAFETY: the buffer is made here, and is bound only to this geometry's own vertex array.
        unsafe {
            let Ok(buffer) = context.create_buffer() else { return };
            context.bind_vertex_array(Some(self.sets[0].array));
            context.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, Some(buffer));
            let bytes = bytemuck::cast_slice(&indices);
            context.buffer_data_u8_slice(gl::ELEMENT_ARRAY_BUFFER, bytes, gl::STATIC_DRAW);
            context.bind_vertex_array(None);
            *own = Some(Triangles { buffer, surfaces });
        }
    }

    /// Returns whether they differ from the last.
    pub fn fill(&mut self, set: Set, instances: &[Instance]) -> bool {
        let set = &mut self.sets[set as usize];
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

    pub fn count(&self, set: Set) -> usize {
        self.sets[set as usize].uploaded.len()
    }

    /// Draws each with the program that is in use.
    pub fn draw<'a>(context: &Context, draws: impl Iterator<Item = Draw<'a>>, drawn: &mut Drawn) {
        // SAFETY: each vertex array and buffer is this context's, and holds the indices that are
        // named.
        unsafe {
            for Draw { geometry, set, coarseness, surface, count } in draws {
                let Some(triangles) = &geometry.triangles[usize::from(coarseness.0)] else {
                    continue;
                };
                let set = &geometry.sets[set as usize];
                let indices = &triangles.surfaces[surface];
                context.bind_vertex_array(Some(set.array));
                context.bind_buffer(gl::ELEMENT_ARRAY_BUFFER, Some(triangles.buffer));
                context.draw_elements_instanced(
                    gl::TRIANGLES,
                    indices.len() as i32,
                    gl::UNSIGNED_INT,
                    (indices.start * size_of::<u32>()) as i32,
                    count as i32,
                );
                drawn.calls += 1;
                drawn.triangles += indices.len() / 3 * count;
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
            for triangles in self.triangles.iter().flatten() {
                self.context.delete_buffer(triangles.buffer);
            }
            for set in &self.sets {
                self.context.delete_buffer(set.buffer);
                self.context.delete_vertex_array(set.array);
            }
        }
    }
}
