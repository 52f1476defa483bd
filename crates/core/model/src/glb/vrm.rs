//! What a VRM avatar says beyond glTF: which node is which bone, and which way it faces.

use std::collections::BTreeMap;

use gltf::json::Root;
use serde_json::Value;

use crate::description::Direction;

pub fn extension<'a>(json: &'a Root, name: &str) -> Option<&'a Value> {
    json.extensions.as_ref()?.others.get(name)
}

/// VRM's name for each bone, such as `leftUpperArm`, by its node's place in the file.
pub fn bones(json: &Root) -> BTreeMap<usize, &str> {
    let listed = |name| Some(&extension(json, name)?["humanoid"]["humanBones"]);
    let newer = listed("VRMC_vrm").and_then(Value::as_object).into_iter().flatten();
    let newer = newer.map(|(name, bone)| (Some(name.as_str()), bone));
    let older = listed("VRM").and_then(Value::as_array).into_iter().flatten();
    let older = older.map(|bone| (bone["bone"].as_str(), bone));
    older
        .chain(newer)
        .filter_map(|(name, bone)| Some((bone["node"].as_u64()?.try_into().ok()?, name?)))
        .collect()
}

/// `None` if it is no VRM file.
pub fn forward(json: &Root) -> Option<Direction> {
    let newer = extension(json, "VRMC_vrm").map(|_| Direction::Z);
    newer.or(extension(json, "VRM").map(|_| Direction::NegZ))
}
