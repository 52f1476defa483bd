//! The meshes, textures and bones of a frame on the GPU, and the passes that draw them.

use std::rc::Rc;
use std::sync::Arc;

use runaway_model::{Alpha, Material, Mesh, Texture, Wrap};
use three_d::{
    Blend, Context, Cull, DepthTest, ElementBuffer, InstanceBuffer, Interpolation, Mipmap, Program, RenderStates,
};
use three_d::{Texture2D, VertexBuffer, Viewport, Wrapping, WriteMask};

use crate::Frame;
use crate::frame::Column;
use crate::programs::{Programs, Variant};

/// In texels.
const BONES_WIDTH: usize = 1024;
/// Anything at least this opaque is drawn as solid.
const SOLID: f32 = 0.98;
const FAINT: f32 = 0.01;
const ALL: [f32; 2] = [-1.0, 2.0];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    Shadow,
    Solid,
    /// What the materials of solid parts leave see-through.
    Glass,
    /// Only the nearest surface of see-through parts is blended, so the order of drawing does not matter.
    NearestGhost,
    Ghost,
}

#[derive(Default)]
pub struct Figures {
    programs: Programs,
    meshes: Vec<GpuMesh>,
    textures: Vec<(Texture, Rc<Texture2D>)>,
    /// With a copy of what it holds.
    bones: Option<(Texture2D, Vec<Column>)>,
}

struct GpuMesh {
    mesh: Arc<Mesh>,
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    colors: VertexBuffer<Column>,
    uvs: VertexBuffer<[f32; 2]>,
    /// Empty unless it is a skin: the bones of each vertex, and their shares.
    bones: [VertexBuffer<Column>; 2],
    /// One for each of the mesh's.
    surfaces: Vec<(ElementBuffer<u32>, Option<Rc<Texture2D>>)>,
    /// The solid ones, and the see-through ones. Each buffer has a copy of what it holds.
    instances: [[(InstanceBuffer<Column>, Vec<Column>); 5]; 2],
}

impl Figures {
    /// Uploads what differs from the last frame. Returns whether anything does.
    pub fn update(&mut self, context: &Context, frame: &Frame) -> bool {
        let mut has_changed = self.update_bones(context, &frame.bones);
        // With the meshes in the frame's order, finding each is one comparison from then on.
        for (index, batch) in frame.batches().enumerate() {
            let known = self.meshes[index..].iter().position(|gpu| Arc::ptr_eq(&gpu.mesh, &batch.mesh));
            let found = known.map(|later| index + later).unwrap_or_else(|| {
                let gpu = self.upload(context, &batch.mesh);
                self.meshes.push(gpu);
                self.meshes.len() - 1
            });
            self.meshes.swap(index, found);
        }
        let mut batches = frame.batches();
        for gpu in &mut self.meshes {
            let wanted = batches.next().map(|batch| batch.columns.as_flattened());
            for (column, (buffer, uploaded)) in gpu.instances.as_flattened_mut().iter_mut().enumerate() {
                let wanted = wanted.map_or(&[][..], |columns| &columns[column]);
                if uploaded != wanted {
                    buffer.fill(wanted);
                    wanted.clone_into(uploaded);
                    has_changed = true;
                }
            }
        }
        self.meshes.retain(|gpu| Arc::strong_count(&gpu.mesh) > 1);
        self.textures.retain(|(_, gpu)| Rc::strong_count(gpu) > 1);
        has_changed
    }

    fn update_bones(&mut self, context: &Context, bones: &[Column]) -> bool {
        if bones.is_empty() || self.bones.as_ref().is_some_and(|(_, uploaded)| uploaded.starts_with(bones)) {
            return false;
        }
        let (rows, nearest, edge) = (bones.len().div_ceil(BONES_WIDTH), Interpolation::Nearest, Wrapping::ClampToEdge);
        self.bones.take_if(|(texture, _)| texture.height() as usize != rows);
        let empty = || {
            (
                Texture2D::new_empty::<Column>(
                    context,
                    BONES_WIDTH as u32,
                    rows as u32,
                    nearest,
                    nearest,
                    None,
                    edge,
                    edge,
                ),
                Vec::new(),
            )
        };
        let (texture, uploaded) = self.bones.get_or_insert_with(empty);
        bones.clone_into(uploaded);
        uploaded.resize(rows * BONES_WIDTH, [0.0; 4]);
        texture.fill(uploaded);
        true
    }

    fn upload(&mut self, context: &Context, mesh: &Arc<Mesh>) -> GpuMesh {
        let of_bones = |pick: fn((u32, f32)) -> f32| {
            VertexBuffer::new_with_data(context, &mesh.bones.iter().map(|four| four.map(pick)).collect::<Vec<_>>())
        };
        let surface = |surface: &runaway_model::Surface| {
            let texture = surface.material.texture.as_ref().map(|texture| self.texture(context, texture));
            (ElementBuffer::new_with_data(context, surface.triangles.as_flattened()), texture)
        };
        GpuMesh {
            mesh: mesh.clone(),
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            colors: VertexBuffer::new_with_data(context, &mesh.colors),
            uvs: VertexBuffer::new_with_data(context, &mesh.uvs),
            bones: [of_bones(|(bone, _)| bone as f32), of_bones(|(_, share)| share)],
            surfaces: mesh.surfaces.iter().map(surface).collect(),
            instances: std::array::from_fn(|_| std::array::from_fn(|_| (InstanceBuffer::new(context), Vec::new()))),
        }
    }

    pub fn texture(&mut self, context: &Context, texture: &Texture) -> Rc<Texture2D> {
        if let Some((_, gpu)) = self.textures.iter().find(|(known, _)| known == texture) {
            return gpu.clone();
        }
        let [across, down] = texture.wraps.map(|wrap| match wrap {
            Wrap::Repeat => Wrapping::Repeat,
            Wrap::Mirror => Wrapping::MirroredRepeat,
            Wrap::Clamp => Wrapping::ClampToEdge,
        });
        // Averaging a blocky texture would bleed one face's colours into the next.
        let (filter, mipmap) = if texture.is_blocky {
            (Interpolation::Nearest, None)
        } else {
            (Interpolation::Linear, Some(Mipmap::default()))
        };
        let picture = &texture.picture;
        let gpu = Rc::new(Texture2D::new_empty::<[u8; 4]>(
            context,
            picture.width,
            picture.height,
            filter,
            filter,
            mipmap,
            across,
            down,
        ));
        gpu.fill(picture.rgba.as_chunks::<4>().0);
        self.textures.push((texture.clone(), gpu.clone()));
        gpu
    }

    /// `prepare` gives each program that is used what is the same for the whole pass. Returns the number of draw calls.
    pub fn draw(&mut self, context: &Context, pass: Pass, viewport: Viewport, prepare: impl Fn(&Program)) -> usize {
        let (mut prepared, mut calls) = (None, 0);
        for gpu in &self.meshes {
            let instances = &gpu.instances[usize::from(matches!(pass, Pass::NearestGhost | Pass::Ghost))];
            let (count, is_skin) = (instances[0].1.len() as u32, !gpu.mesh.bones.is_empty());
            for (surface, (indices, texture)) in gpu.mesh.surfaces.iter().zip(&gpu.surfaces).filter(|_| count > 0) {
                let material = &surface.material;
                let Some(kept) = kept(pass, material.alpha) else { continue };
                let (has_holes, is_shadow) = (material.alpha != Alpha::Opaque, pass == Pass::Shadow);
                let texture = texture.as_ref().filter(|_| has_holes || !is_shadow);
                let variant =
                    Variant { is_skin, is_textured: texture.is_some(), cuts: has_holes || is_skin, is_shadow };
                let Ok(program) = self.programs.get(context, variant) else { continue };
                if prepared.replace(variant) != Some(variant) {
                    prepare(program);
                    self.bones.iter().filter(|_| is_skin).for_each(|(bones, _)| program.use_texture("bones", bones));
                }
                texture.into_iter().for_each(|texture| program.use_texture("picture", texture));
                program.use_uniform_if_required("kept", three_d::Vec4::from(kept));
                program.use_uniform_if_required("lighting", f32::from(!material.is_unlit));
                program.use_uniform_if_required(
                    "blending",
                    if pass == Pass::Solid { -1.0 } else { f32::from(material.alpha == Alpha::Blend) },
                );
                gpu.bind(program, instances);
                program.draw_elements_instanced(states(pass, material), viewport, indices, count);
                calls += 1;
            }
        }
        calls
    }
}

impl GpuMesh {
    fn bind(&self, program: &Program, instances: &[(InstanceBuffer<Column>, Vec<Column>); 5]) {
        let is_needed = |name: &str| program.requires_attribute(name);
        let vectors = [("position", &self.positions), ("normal", &self.normals)];
        vectors
            .into_iter()
            .filter(|(name, _)| is_needed(name))
            .for_each(|(name, buffer)| program.use_vertex_attribute(name, buffer));
        let columns = [("color", &self.colors), ("joints", &self.bones[0]), ("weights", &self.bones[1])];
        columns
            .into_iter()
            .filter(|(name, _)| is_needed(name))
            .for_each(|(name, buffer)| program.use_vertex_attribute(name, buffer));
        if is_needed("uv") {
            program.use_vertex_attribute("uv", &self.uvs);
        }
        let named = ["row_x", "row_y", "row_z", "tint", "extra"].into_iter().zip(instances);
        named
            .filter(|(name, _)| is_needed(name))
            .for_each(|(name, (buffer, _))| program.use_instance_attribute(name, buffer));
    }
}

/// The shader's `kept`, or `None` if the pass draws nothing of such a material.
fn kept(pass: Pass, alpha: Alpha) -> Option<[f32; 4]> {
    let [least, most] = match (alpha, pass) {
        (Alpha::Blend, Pass::Shadow) => [0.5, ALL[1]],
        (Alpha::Blend, Pass::Solid) => [SOLID, ALL[1]],
        (Alpha::Blend, Pass::Glass) => [FAINT, SOLID],
        (Alpha::Blend, _) => [FAINT, ALL[1]],
        (_, Pass::Glass) => return None,
        (Alpha::Mask(cutoff), _) => [cutoff, ALL[1]],
        (Alpha::Opaque, _) => ALL,
    };
    Some(if matches!(pass, Pass::NearestGhost | Pass::Ghost) {
        [least, most, FAINT, 0.999]
    } else {
        [least, most, 0.999, ALL[1]]
    })
}

fn states(pass: Pass, material: &Material) -> RenderStates {
    let facing = if pass == Pass::Shadow { Cull::Front } else { Cull::Back };
    let plain =
        RenderStates { cull: if material.is_double_sided { Cull::None } else { facing }, ..RenderStates::default() };
    match pass {
        Pass::Solid => plain,
        Pass::Shadow | Pass::NearestGhost => RenderStates { write_mask: WriteMask::DEPTH, ..plain },
        Pass::Glass | Pass::Ghost => RenderStates {
            write_mask: WriteMask { alpha: false, ..WriteMask::COLOR },
            depth_test: DepthTest::LessOrEqual,
            blend: Blend::TRANSPARENCY,
            ..plain
        },
    }
}
