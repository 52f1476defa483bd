use std::sync::Arc;

use glam::{Affine3A, Vec3};
use glass_case::Bounds;
use runaway_codecs::Picture;
use serde::{Deserialize, Serialize};

use crate::{Motion, Outfit, Weights};

pub(crate) type Bones = [(u32, f32); 4];

/// Triangles, with a colour at each corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Linear red, green, blue and alpha.
    pub colors: Vec<[f32; 4]>,
    /// Places on a texture, from its top left corner. Empty if no surface has one.
    pub uvs: Vec<[f32; 2]>,
    /// For a skin, the bones that carry each vertex and their shares of it, which add up to 1.
    /// Otherwise empty.
    pub bones: Vec<Bones>,
    /// Empty if no vertex has one.
    pub dyes: Vec<Dye>,
    /// How each vertex moves with a face. Empty if none does.
    pub motions: Vec<Option<Arc<Motion>>>,
    /// No two have the same material.
    pub surfaces: Vec<Surface>,
}

/// Which of its model's named colours a vertex's own is multiplied by, and whether paint covers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dye {
    choice: Option<u8>,
    /// No paint ever covers it, as none does an eye.
    pub is_kept: bool,
}

impl Dye {
    pub const NONE: Self = Self { choice: None, is_kept: false };

    pub(crate) fn of(choice: usize) -> Self {
        Self { choice: Some(choice as u8), is_kept: false }
    }

    pub(crate) fn kept(self) -> Self {
        Self { is_kept: true, ..self }
    }

    /// A place among its model's choices.
    pub fn choice(self) -> Option<usize> {
        self.choice.map(usize::from)
    }
}

/// Adds `more` to a list that is either empty or has an item for each vertex. The mesh had `first`
/// vertices, and now has `count`.
fn pad<T: Clone + Default>(own: &mut Vec<T>, more: Vec<T>, [first, count]: [usize; 2]) {
    if !own.is_empty() || !more.is_empty() {
        own.resize(first, T::default());
        own.extend(more);
        own.resize(count, T::default());
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub material: Material,
    /// Anticlockwise from outside. All are within the mesh's `positions`.
    pub triangles: Vec<[u32; 3]>,
}

/// What a surface has besides its colours.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    pub texture: Option<Texture>,
    pub alpha: Alpha,
    pub is_unlit: bool,
    pub is_double_sided: bool,
    pub sheen: Sheen,
    /// In the order of [`Map`].
    pub maps: [Option<Texture>; 3],
}

impl Material {
    /// That of its colours, and then its maps.
    pub fn textures(&self) -> impl Iterator<Item = &Option<Texture>> {
        std::iter::once(&self.texture).chain(&self.maps)
    }
}

/// The textures that a material may have besides its colours', as glTF defines them.
#[derive(Clone, Copy, Debug)]
pub enum Map {
    MetalAndRoughness,
    Normal,
    Emission,
}

/// How a surface takes light, and gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheen {
    pub metal: f32,
    pub roughness: f32,
    /// A linear colour.
    pub emission: [f32; 3],
    /// How deep its normal map is.
    pub relief: f32,
    /// Its own colours have a halo.
    pub glows: bool,
    pub ripples: bool,
}

impl Default for Sheen {
    fn default() -> Self {
        Self {
            metal: 0.0,
            roughness: 0.6,
            emission: [0.0; 3],
            relief: 1.0,
            glows: false,
            ripples: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Alpha {
    #[default]
    Opaque,
    /// Anything fainter than this is left out, and the rest is solid.
    Mask(f32),
    Blend,
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub picture: Arc<Picture>,
    /// Across, and down.
    pub wraps: [Wrap; 2],
    /// Its pixels are meant to be seen as squares.
    pub is_blocky: bool,
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.picture, &other.picture)
            && (self.wraps, self.is_blocky) == (other.wraps, other.is_blocky)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

impl Mesh {
    /// White, six-sided and 1 across, along Z from 0 to 1. A pen's lines are made of these.
    pub fn rod() -> Self {
        const SIDES: u32 = 6;
        let mut rod = Self::default();
        let mut triangles = Vec::new();
        for side in 0..SIDES {
            let (sin, cos) = glass_case::sin_cos_degrees(f64::from(360 * side / SIDES));
            let out = Vec3::new(cos as f32, sin as f32, 0.0);
            rod.positions.extend([0.0, 1.0].map(|z| (out / 2.0).with_z(z).to_array()));
            rod.normals.extend([out.to_array(); 2]);
            let [own, next] = [side, (side + 1) % SIDES].map(|side| 2 * side);
            triangles.extend([[own, next, next + 1], [own, next + 1, own + 1]]);
            if own > 0 && next > 0 {
                triangles.extend([[0, next, own], [1, own + 1, next + 1]]);
            }
        }
        rod.colors = vec![[1.0; 4]; rod.positions.len()];
        rod.surfaces.push(Surface { material: Material::default(), triangles });
        rod
    }

    /// One mesh in which each of these is rigid on a bone of its own.
    pub fn welded<'a>(meshes: impl Iterator<Item = &'a Self>) -> Self {
        let mut whole = Self::default();
        for (bone, mesh) in (0..).zip(meshes) {
            whole.append(mesh, Affine3A::IDENTITY);
            whole.bones.resize(whole.positions.len(), [(bone, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)]);
        }
        whole
    }

    /// Whether it looks different from one character to another of its model.
    pub fn is_dressed(&self) -> bool {
        self.dyes.iter().any(|dye| *dye != Dye::NONE) || !self.motions.is_empty()
    }

    /// A vertex's colour, in an outfit of its model's.
    pub fn color_in(&self, vertex: usize, outfit: &Outfit) -> [f32; 4] {
        let dye = self.dyes.get(vertex).and_then(|dye| outfit.palette.get(dye.choice()?));
        let dye = dye.map_or(Vec3::ONE, |&dye| dye.into());
        (glam::Vec4::from(self.colors[vertex]) * dye.extend(1.0)).into()
    }

    /// Where a vertex is, on a face that shows `weights`.
    pub fn position_in(&self, vertex: usize, weights: &Weights) -> Vec3 {
        let motion = self.motions.get(vertex).into_iter().flatten().flat_map(|it| it.iter());
        let ways = motion.zip(weights).map(|(&way, weight)| Vec3::from(way) * weight);
        Vec3::from(self.positions[vertex]) + ways.sum::<Vec3>()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.positions.iter().copied().map(Vec3::from))
    }

    pub fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|surface| surface.triangles.len()).sum()
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.surfaces.iter().flat_map(|surface| surface.triangles.iter().copied())
    }

    /// How many lengths of `direction` a ray travels from `origin` before it meets a triangle.
    pub fn ray_hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let hit = |corners: [u32; 3]| {
            let [a, b, c] = corners.map(|at| Vec3::from(self.positions[at as usize]));
            let normal = (b - a).cross(c - a);
            let along = (a - origin).dot(normal) / direction.dot(normal);
            let point = origin + direction * along;
            let is_inside = [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
            (along >= 0.0 && is_inside).then_some(along)
        };
        self.triangles().filter_map(hit).reduce(f32::min)
    }

    pub(crate) fn surface(&mut self, material: &Material) -> &mut Vec<[u32; 3]> {
        let index = self
            .surfaces
            .iter()
            .rposition(|surface| surface.material == *material)
            .unwrap_or_else(|| {
                self.surfaces.push(Surface { material: material.clone(), triangles: Vec::new() });
                self.surfaces.len() - 1
            });
        &mut self.surfaces[index].triangles
    }

    /// Adds `other`, moved by `place`. Either both are skins, or neither is.
    pub(crate) fn append(&mut self, other: &Self, place: Affine3A) {
        let first = self.positions.len();
        let for_normals = place.matrix3.inverse().transpose();
        self.positions.extend(
            other.positions.iter().map(|&point| place.transform_point3(point.into()).to_array()),
        );
        self.normals.extend(
            other
                .normals
                .iter()
                .map(|&normal| (for_normals * Vec3::from(normal)).normalize_or(Vec3::Y).to_array()),
        );
        self.colors.extend(&other.colors);
        self.bones.extend(&other.bones);
        let counts = [first, self.positions.len()];
        pad(&mut self.uvs, other.uvs.clone(), counts);
        pad(&mut self.dyes, other.dyes.clone(), counts);
        let turned = |motion: &Option<Arc<Motion>>| {
            Some(Arc::new(motion.as_ref()?.map(|way| place.transform_vector3(way.into()).into())))
        };
        pad(&mut self.motions, other.motions.iter().map(turned).collect(), counts);
        let is_inside_out = place.matrix3.determinant() < 0.0;
        let moved = |&[a, b, c]: &[u32; 3]| {
            if is_inside_out { [a, c, b] } else { [a, b, c] }.map(|corner| corner + first as u32)
        };
        for surface in &other.surfaces {
            self.surface(&surface.material).extend(surface.triangles.iter().map(moved));
        }
    }

    pub(crate) fn moved(&self, place: Affine3A) -> Self {
        let mut moved = Self::default();
        moved.append(self, place);
        moved
    }

    /// Deals the triangles into `count` meshes, each with only the vertices that it uses. `pile`
    /// may leave some out.
    pub(crate) fn deal(&self, count: usize, pile: impl Fn([u32; 3]) -> Option<usize>) -> Vec<Self> {
        let mut meshes = vec![Self::default(); count];
        // The pile that each vertex last went to, and its place there.
        let mut dealt = vec![(usize::MAX, 0); self.positions.len()];
        for surface in &self.surfaces {
            for (index, triangle) in
                surface.triangles.iter().filter_map(|&triangle| Some((pile(triangle)?, triangle)))
            {
                let mesh = &mut meshes[index];
                let corners = triangle.map(|corner| corner as usize).map(|corner| {
                    if dealt[corner].0 != index {
                        dealt[corner] = (index, mesh.positions.len() as u32);
                        mesh.positions.push(self.positions[corner]);
                        mesh.normals.push(self.normals[corner]);
                        mesh.colors.push(self.colors[corner]);
                        mesh.uvs.extend(self.uvs.get(corner));
                        mesh.bones.extend(self.bones.get(corner));
                        mesh.dyes.extend(self.dyes.get(corner));
                        mesh.motions.extend(self.motions.get(corner).cloned());
                    }
                    dealt[corner].1
                });
                mesh.surface(&surface.material).push(corners);
            }
        }
        meshes
    }
}
