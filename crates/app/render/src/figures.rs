//! The meshes, textures and bones of a frame on the GPU, and the passes that draw them.

use std::rc::Rc;
use std::sync::Arc;

use runaway_frame::{Column, Frame};
use runaway_model::{Alpha, Material, Mesh, Texture, Wrap};
use three_d::{
    Blend, Context, Cull, DepthTest, Interpolation, Mipmap, Program, RenderStates, Texture2D,
    Viewport, Wrapping, WriteMask,
};

use crate::geometry::Geometry;
use crate::programs::{Programs, Variant};

/// In texels.
const TABLE_WIDTH: usize = 1024;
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
    /// Only the nearest surface of see-through parts is blended, so the order of drawing does not
    /// matter.
    NearestGhost,
    Ghost,
}

#[derive(Default)]
pub struct Figures {
    programs: Programs,
    meshes: Vec<GpuMesh>,
    textures: Vec<(Texture, Rc<Texture2D>)>,
    /// With a copy of what it holds.
    records: Option<(Texture2D, Vec<Column>)>,
}

struct GpuMesh {
    mesh: Arc<Mesh>,
    geometry: Option<Geometry>,
    /// For each of the mesh's surfaces.
    textures: Vec<Option<Rc<Texture2D>>>,
    /// How its face moves.
    motions: Option<Texture2D>,
}

/// All that is set before a surface is drawn. Neighbours that share it are drawn one straight after
/// another.
#[derive(PartialEq)]
struct Setting {
    variant: Variant,
    texture: Option<*const Texture2D>,
    motions: Option<*const Texture2D>,
    alpha: Alpha,
    is_unlit: bool,
    is_double_sided: bool,
}

impl Figures {
    /// Uploads what differs from the last frame. Returns whether anything does.
    pub fn update(&mut self, context: &Context, frame: &Frame) -> bool {
        let mut has_changed = self.update_records(context, &frame.records);
        // With the meshes in the frame's order, finding each is one comparison from then on.
        for (index, batch) in frame.batches().enumerate() {
            let known =
                self.meshes[index..].iter().position(|gpu| Arc::ptr_eq(&gpu.mesh, &batch.mesh));
            let found = known.map(|later| index + later).unwrap_or_else(|| {
                let gpu = self.upload(context, &batch.mesh);
                self.meshes.push(gpu);
                self.meshes.len() - 1
            });
            self.meshes.swap(index, found);
        }
        let mut batches = frame.batches();
        for gpu in &mut self.meshes {
            let (batch, Some(geometry)) = (batches.next(), &mut gpu.geometry) else { continue };
            for is_see_through in [false, true] {
                let wanted =
                    batch.map_or(&[][..], |batch| &batch.instances[usize::from(is_see_through)]);
                has_changed |= geometry.fill(is_see_through, wanted);
            }
        }
        self.meshes.retain(|gpu| Arc::strong_count(&gpu.mesh) > 1);
        self.textures.retain(|(_, gpu)| Rc::strong_count(gpu) > 1);
        has_changed
    }

    fn update_records(&mut self, context: &Context, records: &[Column]) -> bool {
        if records.is_empty()
            || self.records.as_ref().is_some_and(|(_, uploaded)| uploaded.starts_with(records))
        {
            return false;
        }
        let rows = records.len().div_ceil(TABLE_WIDTH);
        self.records.take_if(|(texture, _)| texture.height() as usize != rows);
        let (texture, uploaded) =
            self.records.get_or_insert_with(|| (table(context, rows), Vec::new()));
        records.clone_into(uploaded);
        uploaded.resize(rows * TABLE_WIDTH, [0.0; 4]);
        texture.fill(uploaded);
        true
    }

    fn upload(&mut self, context: &Context, mesh: &Arc<Mesh>) -> GpuMesh {
        let textures = mesh
            .surfaces
            .iter()
            .map(|surface| Some(self.texture(context, surface.material.texture.as_ref()?)));
        GpuMesh {
            mesh: mesh.clone(),
            textures: textures.collect(),
            motions: motions(context, mesh),
            geometry: Geometry::new(context, mesh),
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

    /// `prepare` gives each program that is used what is the same for the whole pass. Returns the
    /// number of draw calls.
    pub fn draw(
        &mut self,
        context: &Context,
        pass: Pass,
        viewport: Viewport,
        prepare: impl Fn(&Program),
    ) -> usize {
        let is_see_through = matches!(pass, Pass::NearestGhost | Pass::Ghost);
        let is_shadow = pass == Pass::Shadow;
        let mut surfaces = Vec::new();
        for gpu in &self.meshes {
            let Some(geometry) =
                gpu.geometry.as_ref().filter(|geometry| geometry.is_used(is_see_through))
            else {
                continue;
            };
            for (index, (surface, texture)) in
                gpu.mesh.surfaces.iter().zip(&gpu.textures).enumerate()
            {
                let Material { alpha, is_unlit, is_double_sided, .. } = surface.material;
                let has_holes = alpha != Alpha::Opaque;
                let is_skin = !gpu.mesh.bones.is_empty();
                let texture = texture.as_ref().filter(|_| has_holes || !is_shadow);
                // A shadow has no colour, and is too soft to show an expression.
                let is_dressed = gpu.mesh.is_dressed() && !is_shadow;
                let motions = gpu.motions.as_ref().filter(|_| is_dressed);
                let variant = Variant {
                    is_skin,
                    is_dressed,
                    is_textured: texture.is_some(),
                    cuts: has_holes || is_skin,
                    is_shadow,
                };
                let setting = Setting {
                    variant,
                    texture: texture.map(Rc::as_ptr),
                    motions: motions.map(std::ptr::from_ref),
                    alpha,
                    is_unlit,
                    is_double_sided,
                };
                surfaces.push((setting, (texture, motions), (geometry, index)));
            }
        }
        let mut prepared = None;
        let mut calls = 0;
        for alike in surfaces.chunk_by(|a, b| a.0 == b.0) {
            let (setting, (texture, motions), _) = &alike[0];
            let Variant { is_skin, is_dressed, .. } = setting.variant;
            let records = self.records.as_ref().map(|(records, _)| records);
            let Some(kept) = kept(pass, setting.alpha) else { continue };
            let Ok(program) = self.programs.get(context, setting.variant) else { continue };
            if prepared.replace(setting.variant) != Some(setting.variant) {
                prepare(program);
                if let Some(records) = records.filter(|_| is_skin || is_dressed) {
                    program.use_texture("records", records);
                }
            }
            // A sampler needs some texture of its kind, even if nothing is looked up in it.
            if let Some(motions) = motions.or(records).filter(|_| is_dressed) {
                program.use_texture("motions", motions);
            }
            if let Some(texture) = texture {
                program.use_texture("picture", texture);
            }
            let blending =
                if pass == Pass::Solid { -1.0 } else { f32::from(setting.alpha == Alpha::Blend) };
            program.use_uniform_if_required("kept", three_d::Vec4::from(kept));
            program.use_uniform_if_required("lighting", f32::from(!setting.is_unlit));
            program.use_uniform_if_required("blending", blending);
            program.draw_with(states(pass, setting.is_double_sided), viewport, || {
                Geometry::draw(context, alike.iter().map(|&(.., surface)| surface), is_see_through);
            });
            calls += alike.len();
        }
        calls
    }
}

/// For numbers that the shader looks up by their places.
fn table(context: &Context, rows: usize) -> Texture2D {
    let [width, height] = [TABLE_WIDTH, rows].map(|texels| texels as u32);
    let (nearest, edge) = (Interpolation::Nearest, Wrapping::ClampToEdge);
    Texture2D::new_empty::<Column>(context, width, height, nearest, nearest, None, edge, edge)
}

fn motions(context: &Context, mesh: &Mesh) -> Option<Texture2D> {
    /// The height of texture that every WebGL 2 has.
    const MOST_ROWS: usize = 2048;
    let ways = mesh.motions.iter().flatten().flat_map(|motion| motion.iter());
    let mut texels: Vec<Column> = ways.map(|&[x, y, z]| [x, y, z, 0.0]).collect();
    let rows = texels.len().div_ceil(TABLE_WIDTH).min(MOST_ROWS);
    texels.resize(rows * TABLE_WIDTH, [0.0; 4]);
    (rows > 0).then(|| table(context, rows)).inspect(|texture| texture.fill(&texels))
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

fn states(pass: Pass, is_double_sided: bool) -> RenderStates {
    let facing = if pass == Pass::Shadow { Cull::Front } else { Cull::Back };
    let plain = RenderStates {
        cull: if is_double_sided { Cull::None } else { facing },
        ..RenderStates::default()
    };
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
