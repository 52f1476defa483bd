use glam::{Affine3A, DVec3, DVec4, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use runaway_words::thousands;

use super::document::{Document, damaged};
use crate::{MOST_TRIANGLES, Mesh, ModelFault};

/// Adds a glTF mesh's triangles to `mesh`, with its materials' base colours at their corners.
pub fn append(
    document: &Document<'_>,
    index: Index<json::Mesh>,
    part_from_mesh: Affine3A,
    most_triangles: usize,
    mesh: &mut Mesh,
) -> Result<(), ModelFault> {
    let damaged = || damaged("meshes", index);
    for primitive in &document.json.get(index).ok_or_else(damaged)?.primitives {
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let vectors = |accessor| document.read(accessor, |xyz| DVec3::from(xyz).as_vec3());
        let Some(positions) = attribute(Semantic::Positions).map(vectors).transpose()? else { continue };
        let normals = attribute(Semantic::Normals).map(vectors).transpose()?;
        let colors = attribute(Semantic::Colors(0)).map(|at| document.read(at, |rgba| DVec4::from(rgba).as_vec4()));
        let colors = colors.transpose()?;
        let triangles = triangles(document, primitive, positions.len())?;
        if mesh.triangle_count() + triangles.len() > most_triangles {
            return Err(ModelFault::TooManyTriangles { most: thousands(MOST_TRIANGLES) });
        }
        let lengths = [normals.as_ref().map(Vec::len), colors.as_ref().map(Vec::len)];
        if lengths.iter().flatten().any(|&length| length != positions.len())
            || triangles.iter().flatten().any(|&corner| corner >= positions.len())
        {
            return Err(damaged());
        }

        let material = primitive.material.and_then(|index| document.json.get(index));
        let base = material.map_or(Vec4::ONE, |material| material.pbr_metallic_roughness.base_color_factor.0.into());
        let for_normals = part_from_mesh.matrix3.inverse().transpose();
        let inside_out = part_from_mesh.matrix3.determinant() < 0.0;
        // Where each of the primitive's vertices went. Unused ones stay out, so they cannot swell the bounds.
        let mut kept: Vec<Option<u32>> = vec![None; positions.len()];
        for [a, b, c] in triangles {
            let flat = (positions[b] - positions[a]).cross(positions[c] - positions[a]);
            for corner in if inside_out { [a, c, b] } else { [a, b, c] } {
                // With no normals given, the specification asks for flat ones, so corners cannot be shared.
                if kept[corner].is_none() || normals.is_none() {
                    let position = part_from_mesh.transform_point3(positions[corner]);
                    if !position.is_finite() {
                        return Err(damaged());
                    }
                    kept[corner] = Some(mesh.positions.len() as u32);
                    mesh.positions.push(position.into());
                    let normal = for_normals * normals.as_ref().map_or(flat, |normals| normals[corner]);
                    mesh.normals.push(normal.normalize_or(Vec3::Y).into());
                    mesh.colors.push((base * colors.as_ref().map_or(Vec4::ONE, |colors| colors[corner])).into());
                }
                mesh.indices.extend(kept[corner]);
            }
        }
    }
    Ok(())
}

/// Points and lines have no surface, and give none.
fn triangles(document: &Document<'_>, primitive: &Primitive, vertices: usize) -> Result<Vec<[usize; 3]>, ModelFault> {
    let corners = match primitive.indices {
        Some(accessor) => document.read(accessor, |[corner]| corner as usize)?,
        None => (0..vertices).collect(),
    };
    let threes = corners.windows(3);
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners.as_chunks().0.to_vec(),
        Valid(Mode::TriangleStrip) => threes.enumerate().map(|(at, c)| [c[0], c[1 + at % 2], c[2 - at % 2]]).collect(),
        Valid(Mode::TriangleFan) => threes.map(|c| [c[1], c[2], corners[0]]).collect(),
        _ => Vec::new(),
    })
}
