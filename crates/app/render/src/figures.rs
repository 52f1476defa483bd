//! The meshes, textures and bones of a frame on the GPU, and the passes that draw them.

use std::rc::Rc;
use std::sync::Arc;

use runaway_frame::{Coarseness, Column, Frame, Rank};
use runaway_model::{Alpha, Material, Mesh, Sheen, Texture, Wrap};
use three_d::{
    Blend, Context, Cull, DepthTest, Interpolation, Mipmap, Program, RenderStates, Texture2D,
    Viewport, Wrapping, WriteMask,
};

use crate::geometry::{Draw, Drawn, Geometry, Set};
use crate::programs::{Programs, Variant, set};

/// In texels.
const TABLE_WIDTH: usize = 1024;
/// Anything at least this opaque is drawn as solid.
const SOLID: f32 = 0.98;
const FAINT: f32 = 0.01;
const ALL: [f32; 2] = [-1.0, 2.0];
/// The shader's name for each of a material's textures.
const SAMPLERS: [&str; 4] = ["picture", "metal_map", "normal_map", "emission_map"];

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
    ranks: [Rank; 2],
}

struct GpuMesh {
    mesh: Arc<Mesh>,
    geometry: Option<Geometry>,
    /// For each of the mesh's surfaces.
    textures: Vec<Textures>,
    /// Of its near instances and its far ones.
    coarseness: [Coarseness; 2],
    is_dressed: bool,
    is_welded: bool,
    casts_shadow: bool,
    /// How its face moves.
    motions: Option<Texture2D>,
}

/// In the order of [`SAMPLERS`].
type Textures = [Option<Rc<Texture2D>>; 4];

/// All that is set before a surface is drawn. Neighbours that share it are drawn one straight after
/// another.
#[derive(PartialEq)]
struct Setting {
    variant: Variant,
    textures: [Option<*const Texture2D>; 4],
    sheen: Sheen,
    motions: Option<*const Texture2D>,
    alpha: Alpha,
    is_unlit: bool,
    is_double_sided: bool,
}

impl Figures {
    /// Uploads what differs from the last frame, for a picture so many pixels high. Returns whether
    /// anything does.
    pub fn update(&mut self, context: &Context, frame: &Frame, pixels: u32) -> bool {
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
            let Some(batch) = batch.filter(|batch| batch.is_used()) else {
                for set in [Set::Near, Set::Far, Set::SeeThrough] {
                    has_changed |= geometry.fill(set, &[]);
                }
                continue;
            };
            (gpu.is_welded, gpu.casts_shadow) = (batch.is_welded, batch.casts_shadow);
            frame.rank(batch, pixels, &mut self.ranks);
            for (set, rank) in [Set::Near, Set::Far].into_iter().zip(&self.ranks) {
                has_changed |= geometry.fill(set, &rank.instances);
                gpu.coarseness[set as usize] = rank.coarseness;
                if !rank.instances.is_empty() {
                    geometry.prepare(&gpu.mesh, rank.coarseness);
                    geometry.prepare(&gpu.mesh, rank.coarseness.of_shadow());
                }
            }
            has_changed |= geometry.fill(Set::SeeThrough, &batch.instances[1]);
            if geometry.is_used(Set::SeeThrough) {
                geometry.prepare(&gpu.mesh, Coarseness::default());
            }
        }
        self.meshes.retain(|gpu| Arc::strong_count(&gpu.mesh) > 1);
        self.textures.retain(|(_, gpu)| Rc::strong_count(gpu) > 1);
        has_changed
    }

    fn update_records(&mut self, context: &Context, records: &[Column]) -> bool {
        if self.records.as_ref().is_some_and(|(_, uploaded)| uploaded.starts_with(records)) {
            return false;
        }
        let rows = records.len().div_ceil(TABLE_WIDTH).max(1);
        self.records.take_if(|(texture, _)| texture.height() as usize != rows);
        let (texture, uploaded) =
            self.records.get_or_insert_with(|| (table(context, rows), Vec::new()));
        records.clone_into(uploaded);
        uploaded.resize(rows * TABLE_WIDTH, [0.0; 4]);
        texture.fill(uploaded);
        true
    }

    fn upload(&mut self, context: &Context, mesh: &Arc<Mesh>) -> GpuMesh {
        let textures = mesh.surfaces.iter().map(|surface| {
            let mut each = surface.material.textures();
            std::array::from_fn(|_| Some(self.texture(context, each.next()?.as_ref()?)))
        });
        GpuMesh {
            mesh: mesh.clone(),
            textures: textures.collect(),
            coarseness: Default::default(),
            is_dressed: mesh.is_dressed(),
            is_welded: false,
            casts_shadow: true,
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

    /// `prepare` gives each program that is used what is the same for the whole pass.
    pub fn draw(
        &mut self,
        context: &Context,
        (pass, viewport): (Pass, Viewport),
        prepare: &dyn Fn(&Program),
        drawn: &mut Drawn,
    ) {
        let mut left: Vec<_> = self.meshes.iter().flat_map(|gpu| gpu.surfaces(pass)).collect();
        let records = self.records.as_ref().map(|(records, _)| records);
        // A program at a time, since preparing one takes many calls of WebGL.
        while let Some(variant) = left.first().map(|first| first.setting.variant) {
            let own: Vec<_> = left.extract_if(.., |it| it.setting.variant == variant).collect();
            let Ok(program) = self.programs.get(context, variant) else { continue };
            prepare(program);
            let has_bones = variant.is_skin || variant.is_welded;
            if let Some(records) = records.filter(|_| has_bones || variant.is_dressed) {
                program.use_texture("records", records);
            }
            for alike in own.chunk_by(|a, b| a.setting == b.setting) {
                let first = &alike[0];
                first.prepare(program, pass, records);
                program.draw_with(states(pass, first.setting.is_double_sided), viewport, || {
                    Geometry::draw(context, alike.iter().map(|it| it.draw), drawn);
                });
            }
        }
    }
}

/// One surface of one set of instances, as a pass is to draw it.
struct Surface<'a> {
    setting: Setting,
    kept: [f32; 4],
    textures: [Option<&'a Texture2D>; 4],
    motions: Option<&'a Texture2D>,
    draw: Draw<'a>,
}

impl GpuMesh {
    fn surfaces(&self, pass: Pass) -> impl Iterator<Item = Surface<'_>> {
        let sets: &[Set] = match pass {
            Pass::Shadow if !self.casts_shadow => &[],
            Pass::Shadow | Pass::Solid | Pass::Glass => &[Set::Near, Set::Far],
            Pass::NearestGhost | Pass::Ghost => &[Set::SeeThrough],
        };
        let indices = 0..self.mesh.surfaces.len();
        indices.flat_map(move |index| {
            sets.iter().filter_map(move |&set| self.surface(index, set, pass))
        })
    }

    fn surface(&self, index: usize, set: Set, pass: Pass) -> Option<Surface<'_>> {
        let geometry = self.geometry.as_ref().filter(|geometry| geometry.is_used(set))?;
        let Material { alpha, is_unlit, is_double_sided, sheen, .. } =
            self.mesh.surfaces[index].material;
        let is_shadow = pass == Pass::Shadow;
        let has_holes = alpha != Alpha::Opaque;
        let is_skin = !self.mesh.bones.is_empty() && !self.is_welded;
        // A shadow has no colour, and is too soft to show an expression.
        let is_dressed = self.is_dressed && !is_shadow;
        let mut textures = self.textures[index].each_ref().map(Option::as_deref);
        if is_shadow {
            textures = [textures[0].filter(|_| has_holes), None, None, None];
        }
        let motions = self.motions.as_ref().filter(|_| is_dressed);
        let coarseness = self.coarseness.get(set as usize).copied().unwrap_or_default();
        let coarseness = if is_shadow { coarseness.of_shadow() } else { coarseness };
        let variant = Variant {
            is_skin,
            is_welded: self.is_welded,
            is_dressed,
            is_textured: textures[0].is_some(),
            is_mapped: textures[1..].iter().any(Option::is_some),
            cuts: has_holes || is_skin,
            is_shadow,
        };
        let setting = Setting {
            variant,
            textures: textures.map(|texture| texture.map(std::ptr::from_ref)),
            sheen,
            motions: motions.map(std::ptr::from_ref),
            alpha,
            is_unlit,
            is_double_sided,
        };
        let draw = Draw { geometry, set, coarseness, surface: index };
        Some(Surface { setting, kept: kept(pass, alpha)?, textures, motions, draw })
    }
}

impl Surface<'_> {
    fn prepare(&self, program: &Program, pass: Pass, records: Option<&Texture2D>) {
        let Setting { variant, alpha, is_unlit, sheen, .. } = self.setting;
        // A sampler needs some texture of its kind, even if nothing is looked up in it.
        let spare = self.textures.into_iter().flatten().next().or(records);
        let named = SAMPLERS.into_iter().zip(self.textures).chain([("motions", self.motions)]);
        for (name, texture) in named.filter(|(name, _)| program.requires_uniform(name)) {
            if let Some(texture) = texture.or(spare) {
                program.use_texture(name, texture);
            }
        }
        let blending = if pass == Pass::Solid { -1.0 } else { f32::from(alpha == Alpha::Blend) };
        set(program, "kept", &self.kept);
        if variant.is_shadow {
            return;
        }
        set(
            program,
            "manner",
            &[(!is_unlit).into(), blending, sheen.glows.into(), sheen.ripples.into()],
        );
        set(program, "sheen", &[sheen.metal, sheen.roughness, sheen.relief]);
        set(program, "emission", &sheen.emission);
        set(program, "has_maps", &self.textures.map(|texture| texture.is_some().into())[1..]);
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
