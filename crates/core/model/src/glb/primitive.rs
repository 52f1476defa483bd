//! One primitive of a glTF mesh, as a [`Mesh`] in that mesh's own space.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{Accessor, Index};
use runaway_codecs::{Failure, Reply, Request};
use serde::Deserialize;

use super::Halt;
use super::accessor::{normalize, valid};
use super::document::{DRACO, Document, damaged};
use super::material::Paint;
use super::shape_keys::Recipes;
use crate::{Expression, Mesh, ModelFault, Motion, Surface};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Draco {
    buffer_view: Index<gltf::json::buffer::View>,
    attributes: BTreeMap<Checked<Semantic>, u32>,
}

struct Vertices<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    /// What Draco gave, by accessor, with how many numbers each vertex has.
    decoded: Vec<(Index<Accessor>, usize, Vec<f32>)>,
}

impl Vertices<'_> {
    fn read<const N: usize, T>(
        &self,
        semantic: Semantic,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Option<Vec<T>>, ModelFault> {
        let Some(&index) = self.primitive.attributes.get(&Valid(semantic)) else { return Ok(None) };
        let Some((_, lanes, numbers)) = self.decoded.iter().find(|(decoded, ..)| *decoded == index)
        else {
            return self.document.read(index, convert).map(Some);
        };
        self.document.spend(numbers.len())?;
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(damaged("accessors", index));
        }
        let whole = self
            .document
            .json
            .get(index)
            .filter(|accessor| accessor.normalized)
            .and_then(|accessor| valid(&accessor.component_type));
        let number = |stored: &f32| {
            whole.map_or(f64::from(*stored), |kind| normalize(f64::from(*stored), kind.0))
        };
        Ok(Some(
            numbers
                .chunks(*lanes)
                .map(|one| convert(std::array::from_fn(|lane| one.get(lane).map_or(1.0, number))))
                .collect(),
        ))
    }

    /// Decodes the attributes that Draco holds, and gives its indices.
    fn unpack(&mut self, place: &str, most_triangles: usize) -> Result<Option<Vec<u32>>, Halt> {
        let Some(packing) =
            self.primitive.extensions.as_ref().and_then(|all| all.others.get(DRACO))
        else {
            return Ok(None);
        };
        let damaged = || ModelFault::Damaged { item: place.to_owned() };
        let draco = Draco::deserialize(packing).map_err(|_| damaged())?;
        let described = |(semantic, &id): (&Checked<Semantic>, &u32)| {
            let index = *self.primitive.attributes.get(semantic)?;
            Some((index, (id, valid(&self.document.json.get(index)?.type_)?.multiplicity().min(4))))
        };
        let (accessors, wanted): (Vec<_>, Vec<_>) =
            draco.attributes.iter().filter_map(described).take(16).unzip();
        let bytes = self.document.view(draco.buffer_view).ok_or_else(damaged)?;
        match self.document.decode(&Request::Draco {
            bytes,
            wanted: wanted.clone(),
            most_triangles,
        })? {
            Ok(Reply::Mesh(indices, attributes)) => {
                self.document.spend(indices.len() + bytes.len())?;
                self.decoded = accessors
                    .into_iter()
                    .zip(wanted)
                    .zip(attributes)
                    .map(|((index, (_, lanes)), numbers)| (index, lanes, numbers))
                    .collect();
                Ok(Some(indices))
            }
            Err(Failure::Damaged(reason)) => {
                Err(ModelFault::Undecodable { item: place.to_owned(), reason }.into())
            }
            _ => Err(ModelFault::too_many_triangles().into()),
        }
    }

    /// The four bones with the largest shares of each vertex, by their places in the skin.
    fn bones(&self) -> Result<Option<Vec<crate::mesh::Bones>>, ModelFault> {
        let mut sets = Vec::new();
        for set in 0..2 {
            let joints = self
                .read(Semantic::Joints(set), |joints: [f64; 4]| joints.map(|joint| joint as u32))?;
            sets.extend(joints.zip(self.read(Semantic::Weights(set), |weights: [f64; 4]| {
                weights.map(|weight| weight.clamp(0.0, 1e6) as f32)
            })?));
        }
        let strongest = |vertex: usize| {
            let mut all: Vec<_> = sets
                .iter()
                .flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]))
                .collect();
            all.sort_by(|a, b| b.1.total_cmp(&a.1));
            let sum: f32 = all[..4].iter().map(|(_, weight)| weight).sum();
            // A vertex that no bone has a share of follows its first.
            std::array::from_fn(|place| {
                (all[place].0, if sum > 1e-9 { all[place].1 / sum } else { f32::from(place == 0) })
            })
        };
        Ok(sets
            .iter()
            .map(|(joints, weights)| joints.len().min(weights.len()))
            .min()
            .map(|count| (0..count).map(strongest).collect()))
    }
}

pub fn has_surface(primitive: &Primitive) -> bool {
    matches!(primitive.mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))
}

pub struct Wanted<'a> {
    /// Where it is in the JSON, for faults.
    pub place: &'a str,
    pub paint: Paint,
    /// How much of each morph target it has as posed in the file.
    pub morphs: &'a [f32],
    pub is_skinned: bool,
    pub recipes: &'a Recipes,
    pub most_triangles: usize,
}

/// It has only the vertices that its triangles use, so that no other can swell its bounds.
pub fn read(
    document: &Document<'_>,
    primitive: &Primitive,
    wanted: Wanted<'_>,
) -> Result<Mesh, Halt> {
    let Wanted { place, mut paint, morphs, is_skinned, recipes, most_triangles } = wanted;
    let mut vertices = Vertices { document, primitive, decoded: Vec::new() };
    let vector = |xyz| DVec3::from(xyz).as_vec3();
    let unpacked = vertices.unpack(place, most_triangles)?;
    let Some(mut positions) = vertices.read(Semantic::Positions, vector)? else {
        return Ok(Mesh::default());
    };
    let count = positions.len();
    let mut normals = vertices.read(Semantic::Normals, vector)?;
    for (target, &share) in
        primitive.targets.iter().flatten().zip(morphs).filter(|(_, share)| **share != 0.0)
    {
        for (offsets, moved) in
            [(target.positions, Some(&mut positions)), (target.normals, normals.as_mut())]
        {
            let Some((offsets, moved)) = offsets.zip(moved) else { continue };
            for (own, offset) in moved.iter_mut().zip(document.read(offsets, vector)?) {
                *own += offset * share;
            }
        }
    }
    let triangles = match (unpacked, primitive.indices) {
        (Some(corners), _) => corners.as_chunks().0.to_vec(),
        (None, Some(accessor)) => {
            triangles(primitive, &document.read(accessor, |[corner]| corner as u32)?)
        }
        (None, None) => triangles(primitive, &(0..count as u32).collect::<Vec<_>>()),
    };
    if triangles.len() > most_triangles {
        return Err(ModelFault::too_many_triangles().into());
    }
    let colors = vertices.read(Semantic::Colors(0), |rgba| {
        (DVec4::from(rgba).as_vec4().clamp(Vec4::ZERO, Vec4::ONE) * paint.color).to_array()
    })?;
    let on_texture = |uv| paint.uv_transform.transform_point2(DVec2::from(uv).as_vec2()).to_array();
    let uvs = if paint.material.textures().any(Option::is_some) {
        vertices.read(Semantic::TexCoords(paint.uv_set), on_texture)?
    } else {
        None
    };
    let bones = if is_skinned { vertices.bones()? } else { None };
    let lengths = [
        normals.as_ref().map(Vec::len),
        colors.as_ref().map(Vec::len),
        uvs.as_ref().map(Vec::len),
        bones.as_ref().map(Vec::len),
    ];
    if lengths.iter().flatten().any(|&length| length != count)
        || triangles.iter().flatten().any(|&corner| corner as usize >= count)
    {
        return Err(ModelFault::Damaged { item: place.to_owned() }.into());
    }
    if uvs.is_none() {
        (paint.material.texture, paint.material.maps) = Default::default();
    }
    let has_normals = normals.is_some();
    let whole = Mesh {
        positions: positions.into_iter().map(Into::into).collect(),
        normals: normals.map_or_else(
            || vec![[0.0; 3]; count],
            |normals| normals.into_iter().map(Into::into).collect(),
        ),
        colors: colors.unwrap_or_else(|| vec![paint.color.into(); count]),
        uvs: uvs.unwrap_or_default(),
        bones: bones.unwrap_or_default(),
        dyes: Vec::new(),
        motions: motions(document, primitive, recipes, count),
        surfaces: vec![Surface { material: paint.material, triangles }],
    };
    Ok(if has_normals { whole.deal(1, |_| Some(0)).remove(0) } else { faceted(&whole) })
}

/// A key that cannot be read moves nothing, and is no reason to refuse the model.
fn motions(
    document: &Document<'_>,
    primitive: &Primitive,
    recipes: &Recipes,
    count: usize,
) -> Vec<Option<Arc<Motion>>> {
    let mut motions: Vec<Option<Arc<Motion>>> = Vec::new();
    for (expression, recipe) in recipes.iter().enumerate() {
        for &(key, share) in recipe {
            let key = primitive.targets.iter().flatten().nth(key).and_then(|key| key.positions);
            let ways = key.and_then(|key| document.read_key(key)).filter(|it| it.len() == count);
            for (vertex, way) in ways.into_iter().flatten().enumerate() {
                if way != Vec3::ZERO && way.is_finite() {
                    motions.resize(count, None);
                    let still = || Arc::new([[0.0; 3]; Expression::COUNT]);
                    let own =
                        &mut Arc::make_mut(motions[vertex].get_or_insert_with(still))[expression];
                    *own = (Vec3::from(*own) + way * share).into();
                }
            }
        }
    }
    motions
}

/// With no normals given, the specification asks for flat ones, so corners cannot be shared.
fn faceted(mesh: &Mesh) -> Mesh {
    fn spread<T: Clone>(mesh: &Mesh, values: &[T]) -> Vec<T> {
        mesh.triangles()
            .flatten()
            .filter_map(|corner| values.get(corner as usize).cloned())
            .collect()
    }
    let positions = spread(mesh, &mesh.positions);
    let flat = |corners: &[[f32; 3]; 3]| {
        let [a, b, c] = corners.map(Vec3::from);
        [(b - a).cross(c - a).normalize_or(Vec3::Y).to_array(); 3]
    };
    let in_order = |surface: &Surface| Surface {
        material: surface.material.clone(),
        triangles: (0..surface.triangles.len() as u32)
            .map(|at| [3 * at, 3 * at + 1, 3 * at + 2])
            .collect(),
    };
    Mesh {
        normals: positions.as_chunks().0.iter().flat_map(flat).collect(),
        positions,
        colors: spread(mesh, &mesh.colors),
        uvs: spread(mesh, &mesh.uvs),
        bones: spread(mesh, &mesh.bones),
        dyes: Vec::new(),
        motions: spread(mesh, &mesh.motions),
        surfaces: mesh
            .surfaces
            .iter()
            .filter(|surface| !surface.triangles.is_empty())
            .map(in_order)
            .collect(),
    }
}

fn triangles(primitive: &Primitive, corners: &[u32]) -> Vec<[u32; 3]> {
    let threes = corners.windows(3);
    match primitive.mode {
        Valid(Mode::TriangleStrip) => {
            threes.enumerate().map(|(at, c)| [c[0], c[1 + at % 2], c[2 - at % 2]]).collect()
        }
        Valid(Mode::TriangleFan) => threes.map(|c| [c[1], c[2], corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    }
}
