//! The meshes, textures and bones of a frame on the GPU, and the passes that draw them.

use std::rc::Rc;
use std::sync::Arc;

use glam::Mat4;
use runaway_frame::{Coarseness, Column, Frame, Rank, Sight, Standing};
use runaway_model::{Alpha, Expression, Material, Mesh, Sheen, Texture, Wrap};
use three_d::{
    Blend, Context, Cull, DepthTest, Interpolation, Mipmap, Program, RenderStates, Texture2D,
    Viewport, Wrapping, WriteMask,
};

use crate::geometry::{Draw, Drawn, Geometry, Set};
use crate::light::Light;
use crate::programs::{Feature, Programs, Variant, set, set_matrix};
use crate::target::{Format, Layer, Sampler};

/// In texels, as in `figure.vert`.
const TABLE_WIDTH: usize = 1024;
/// Anything at least this opaque is drawn as solid.
const SOLID: f32 = 0.98;
/// Anything at least this rough has a glint so broad that it can be blended between vertices.
const MATTE: f32 = 0.5;
const FAINT: f32 = 0.01;
const ALL: [f32; 2] = [-1.0, 2.0];
const RANKED: [Set; 3] = [Set::Near, Set::Far, Set::Unseen];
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

pub struct Figures {
    programs: Programs,
    meshes: Vec<GpuMesh>,
    textures: Vec<(Texture, Rc<Texture2D>)>,
    /// With a copy of what it holds.
    records: Option<(Layer, Vec<Column>)>,
    ranks: [Rank; 3],
}

struct GpuMesh {
    mesh: Arc<Mesh>,
    geometry: Option<Geometry>,
    /// For each of the mesh's surfaces.
    textures: Vec<Textures>,
    /// For each [`Set`].
    standings: [Standing; 4],
    is_dressed: bool,
    is_welded: bool,
    /// How its face moves.
    motions: Option<Layer>,
}

/// In the order of [`SAMPLERS`].
type Textures = [Option<Rc<Texture2D>>; 4];

/// All that is set before a surface is drawn. Surfaces that share it are drawn one straight after
/// another, since setting it takes many calls of WebGL.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    variant: Variant,
    textures: [Option<*const Texture2D>; 4],
    motions: Option<*const Layer>,
    kept: [f32; 4],
    /// The rest of the shader's `material`.
    looks: [[f32; 4]; 4],
    is_double_sided: bool,
}

impl Figures {
    pub fn new() -> Self {
        let programs = Programs::new(shader!("figure.vert"), shader!("figure.frag"));
        Self {
            programs: programs.lit(shader!("surface.glsl")),
            meshes: Vec::new(),
            textures: Vec::new(),
            records: None,
            ranks: Default::default(),
        }
    }

    /// Uploads what differs from the last frame. Returns whether anything does.
    pub fn update(&mut self, context: &Context, frame: &Frame, sight: &Sight) -> bool {
        let mut has_changed = self.update_records(context, &frame.records);
        if let Some((table, _)) = &self.records {
            table.show_as(Sampler::Records);
        }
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
                for set in [Set::Near, Set::Far, Set::Unseen, Set::SeeThrough] {
                    has_changed |= geometry.fill(set, &[]);
                }
                continue;
            };
            gpu.is_welded = batch.is_welded;
            sight.rank(batch, &mut self.ranks);
            for (set, rank) in RANKED.into_iter().zip(&self.ranks) {
                has_changed |= geometry.fill(set, &rank.instances);
                gpu.standings[set as usize] = rank.standing;
                if set != Set::Unseen && !rank.instances.is_empty() {
                    geometry.prepare(&gpu.mesh, rank.standing.coarseness);
                }
                if rank.standing.casters > 0 {
                    geometry.prepare(&gpu.mesh, rank.standing.shadow_coarseness);
                }
            }
            has_changed |= geometry.fill(Set::SeeThrough, &batch.instances[1]);
            if geometry.count(Set::SeeThrough) > 0 {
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
        let size = [TABLE_WIDTH, rows].map(|texels| texels as u32);
        self.records.take_if(|(table, _)| table.size != size);
        let (table, uploaded) = self
            .records
            .get_or_insert_with(|| (Layer::new(context, size, Format::Numbers), Vec::new()));
        records.clone_into(uploaded);
        uploaded.resize(rows * TABLE_WIDTH, [0.0; 4]);
        table.fill(uploaded);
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
            standings: Default::default(),
            is_dressed: mesh.is_dressed(),
            is_welded: false,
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

    /// A shadow has no `light`.
    pub fn draw(
        &mut self,
        context: &Context,
        (pass, viewport): (Pass, Viewport),
        (screen_from_world, light): (Mat4, Option<&Light>),
        drawn: &mut Drawn,
    ) {
        let shared = light.map(|light| light.variant).unwrap_or_default();
        let connect = |program: &Program| light.iter().for_each(|light| light.connect(program));
        let mut left = Vec::<Surface<'_>>::new();
        for surface in self.meshes.iter().flat_map(|gpu| gpu.surfaces(pass, shared)) {
            // What is nearest goes first, so that what it hides is never shaded.
            let is_before = |it: &Surface<'_>| pass != Pass::Solid || it.metres <= surface.metres;
            left.insert(left.partition_point(is_before), surface);
        }
        let mut prepared = Vec::new();
        while let Some(first) = left.first().copied() {
            let variant = first.setting.variant;
            if let Some(program) = self.programs.get(context, variant, &connect) {
                if !prepared.contains(&variant) {
                    prepared.push(variant);
                    set_matrix(program, "screen_from_world", screen_from_world);
                }
                first.prepare(program);
                let alike = left.iter().filter(|it| it.setting == first.setting);
                program.draw_with(states(pass, first.setting.is_double_sided), viewport, || {
                    Geometry::draw(context, alike.map(|it| it.draw), drawn);
                });
            }
            left.retain(|it| it.setting != first.setting);
        }
    }
}

/// One surface of one set of instances, as a pass is to draw it.
#[derive(Clone, Copy)]
struct Surface<'a> {
    setting: Setting,
    /// From the eye.
    metres: f32,
    textures: [Option<&'a Texture2D>; 4],
    motions: Option<&'a Layer>,
    draw: Draw<'a>,
}

impl GpuMesh {
    fn surfaces(&self, pass: Pass, shared: Variant) -> impl Iterator<Item = Surface<'_>> {
        let sets: &[Set] = match pass {
            Pass::Shadow => &RANKED,
            Pass::Solid | Pass::Glass => &[Set::Near, Set::Far],
            Pass::NearestGhost | Pass::Ghost => &[Set::SeeThrough],
        };
        let indices = 0..self.mesh.surfaces.len();
        indices.flat_map(move |index| {
            sets.iter().filter_map(move |&set| self.surface(index, set, pass, shared))
        })
    }

    fn surface(&self, index: usize, set: Set, pass: Pass, shared: Variant) -> Option<Surface<'_>> {
        let geometry = self.geometry.as_ref()?;
        let is_shadow = pass == Pass::Shadow;
        let standing = self.standings[set as usize];
        let (count, coarseness) = if is_shadow {
            (geometry.count(set).min(standing.casters), standing.shadow_coarseness)
        } else {
            (geometry.count(set), standing.coarseness)
        };
        let material = &self.mesh.surfaces[index].material;
        let kept = kept(pass, material.alpha).filter(|_| count > 0)?;
        let has_holes = material.alpha != Alpha::Opaque;
        let is_skin = !self.mesh.bones.is_empty() && !self.is_welded;
        // A shadow has no colour, and is too soft to show an expression.
        let is_dressed = self.is_dressed && !is_shadow;
        let mut textures = self.textures[index].each_ref().map(Option::as_deref);
        if is_shadow {
            textures = [textures[0].filter(|_| has_holes), None, None, None];
        }
        let motions = self.motions.as_ref().filter(|_| is_dressed);
        let Sheen { metal, roughness, ripples, .. } = material.sheen;
        let is_matte = metal == 0.0 && roughness >= MATTE && !ripples;
        let is_even = is_matte && !material.is_double_sided && textures.iter().all(Option::is_none);
        let variant = (shared.only_if(Feature::ByVertex, is_even))
            .with(Feature::Shadow, is_shadow)
            .with(Feature::Skin, is_skin)
            .with(Feature::Welded, self.is_welded)
            .with(Feature::Dressed, is_dressed)
            .with(Feature::Face, motions.is_some())
            .with(Feature::Textured, textures[0].is_some())
            .with(Feature::Mapped, textures[1..].iter().any(Option::is_some))
            .with(Feature::Cuts, has_holes || is_skin)
            .with(Feature::Water, ripples && !is_shadow);
        let setting = Setting {
            variant,
            textures: textures.map(|texture| texture.map(std::ptr::from_ref)),
            motions: motions.map(std::ptr::from_ref),
            kept,
            looks: if is_shadow { Default::default() } else { looks(material, pass, textures) },
            is_double_sided: material.is_double_sided,
        };
        let draw = Draw { geometry, set, coarseness, surface: index, count };
        Some(Surface { setting, metres: standing.metres, textures, motions, draw })
    }
}

impl Surface<'_> {
    fn prepare(&self, program: &Program) {
        // A sampler needs some texture of its kind, even if nothing is looked up in it.
        let spare = self.textures.into_iter().flatten().next();
        for (name, texture) in SAMPLERS.into_iter().zip(self.textures) {
            if let Some(texture) = texture.or(spare).filter(|_| program.requires_uniform(name)) {
                program.use_texture(name, texture);
            }
        }
        if let Some(motions) = self.motions {
            motions.show_as(Sampler::Motions);
        }
        let Setting { kept, looks: [manner, sheen, emission, has_maps], .. } = self.setting;
        set(program, "material", &[kept, manner, sheen, emission, has_maps]);
    }
}

/// The shader's `manner`, `sheen`, `emission` and `has_maps`.
fn looks(material: &Material, pass: Pass, textures: [Option<&Texture2D>; 4]) -> [[f32; 4]; 4] {
    let Material { alpha, is_unlit, sheen, .. } = *material;
    let blending = if pass == Pass::Solid { -1.0 } else { f32::from(alpha == Alpha::Blend) };
    let [red, green, blue] = sheen.emission;
    let sharpness = (2.0 / (sheen.roughness.powi(4) + 1e-3)).min(300.0) + 8.0;
    [
        [(!is_unlit).into(), blending, sheen.glows.into(), 0.0],
        [sheen.metal, sheen.roughness, sheen.relief, sharpness],
        [red, green, blue, 0.0],
        textures.map(|texture| texture.is_some().into()),
    ]
}

fn motions(context: &Context, mesh: &Mesh) -> Option<Layer> {
    const _: () = assert!(Expression::COUNT == 14, "figure.vert has this as EXPRESSIONS");
    /// The height of texture that every WebGL 2 has.
    const MOST_ROWS: usize = 2048;
    let ways = mesh.motions.iter().flatten().flat_map(|motion| motion.iter());
    let mut texels: Vec<Column> = ways.map(|&[x, y, z]| [x, y, z, 0.0]).collect();
    let rows = texels.len().div_ceil(TABLE_WIDTH).min(MOST_ROWS);
    texels.resize(rows * TABLE_WIDTH, [0.0; 4]);
    let size = [TABLE_WIDTH, rows].map(|texels| texels as u32);
    let table = || Layer::new(context, size, Format::Numbers);
    (rows > 0).then(table).inspect(|table| table.fill(&texels))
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
