//! `EXT_mesh_gpu_instancing`: one mesh in many places.

use glam::{Affine3A, DVec3, DVec4, Quat, Vec3, Vec4};
use gltf::json::{Index, Node};

use super::document::{Document, INSTANCING};
use crate::ModelFault;

/// Where each copy of a node's mesh stands in that node. A file that does not require the
/// extension says that one copy will do.
pub fn places(document: &Document<'_>, node: &Node) -> Result<Vec<Affine3A>, ModelFault> {
    let is_required = document.json.extensions_required.iter().any(|name| name == INSTANCING);
    let own = node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING));
    let Some(own) = own.filter(|_| is_required) else { return Ok(vec![Affine3A::IDENTITY]) };
    let accessor = |name: &str| Some(Index::new(own["attributes"][name].as_u64()? as u32));
    let vectors = |name: &str| {
        let read = |index| document.read(index, |xyz| DVec3::from(xyz).as_vec3());
        accessor(name).map_or(Ok(Vec::new()), read)
    };
    let shifts = vectors("TRANSLATION")?;
    let scales = vectors("SCALE")?;
    let turn = |xyzw| Quat::from_vec4(DVec4::from(xyzw).as_vec4().normalize_or(Vec4::W));
    let turns = accessor("ROTATION").map_or(Ok(Vec::new()), |index| document.read(index, turn))?;
    let place = |copy: usize| {
        Affine3A::from_scale_rotation_translation(
            scales.get(copy).copied().unwrap_or(Vec3::ONE),
            turns.get(copy).copied().unwrap_or_default(),
            shifts.get(copy).copied().unwrap_or_default(),
        )
    };
    let count = shifts.len().max(scales.len()).max(turns.len()).max(1);
    if count > super::scene::MOST_PRIMITIVES {
        return Err(ModelFault::too_large());
    }
    Ok((0..count).map(place).collect())
}
