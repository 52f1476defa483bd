//! Which of a mesh's shape keys make each expression, going by a VRM file's own list or by names.

use std::collections::BTreeMap;

use gltf::json::Root;
use serde::Deserialize;
use serde_json::Value;

use super::vrm;
use crate::Expression;

/// For each [`Expression`], shape keys by their places, with how much of each.
pub type Recipes = [Vec<(usize, f32)>; Expression::COUNT];

/// For each [`Expression`], the ways to make it, the best first. A way is names of keys, each with
/// its share if that is not 1. They are Runaway's own, VRM's, VRoid's and ARKit's.
const WAYS: [&[&str]; Expression::COUNT] = [
    &["happy", "joy", "smile", "mouthsmile cheeksquint:0.5 eyesquint:0.3", "fun", "relaxed"],
    &["sad", "sorrow", "mouthfrown browinnerup:0.9 eyeblink:0.2"],
    &["angry", "anger", "browdown nosesneer:0.6 mouthfrown:0.5 eyesquint:0.4"],
    &[
        "scared",
        "fear",
        "surprised:0.7 sad:0.5 sorrow:0.5",
        "eyewide browinnerup mouthstretch:0.7 jawopen:0.25",
    ],
    &["surprised", "surprise", "eyewide browouterup browinnerup:0.6 jawopen:0.5", "oh o"],
    &["laughing", "laugh", "happy joy smile aa:0.4 a:0.4", "mouthsmile eyesquint jawopen:0.5"],
    &["sleepy", "blink:0.65", "eyeblink:0.65"],
    &["thinking", "lookup:0.7 lookleft:0.7", "eyelookup:0.7 browinnerup:0.4 mouthleft:0.5"],
    &["blink", "eyesclosed", "eyeclose", "eyeblink"],
    &["talk", "aa", "a", "visemeaa", "mouthopen", "jawopen:0.5"],
    &["lookleft", "eyelookoutleft eyelookinright"],
    &["lookright", "eyelookinleft eyelookoutright"],
    &["lookup", "eyelookup"],
    &["lookdown", "eyelookdown"],
];

/// `mouthsmileleft` for `blendShape1.mouthSmile_Left`, and `joy` for VRoid's `Fcl_ALL_Joy`.
fn plain(name: &str) -> String {
    let own = name.rsplit('.').next().unwrap_or(name).to_ascii_lowercase();
    let groups = ["fcl_all_", "fcl_mth_", "fcl_", "v_"];
    let own = groups.iter().find_map(|group| own.strip_prefix(group)).unwrap_or(&own);
    own.replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// Whether a key is the one that is wanted, or one side of it.
fn is_key(name: &str, wanted: &str) -> bool {
    let side = name.strip_prefix(wanted);
    side.is_some_and(|side| {
        side.is_empty() || wanted.len() > 5 && ["left", "right", "l", "r"].contains(&side)
    })
}

/// The names of each mesh's keys. The glTF specification suggests this place for them.
pub fn names(json: &[u8]) -> Vec<Value> {
    #[derive(Deserialize)]
    struct File {
        meshes: Vec<Mesh>,
    }
    #[derive(Deserialize)]
    struct Mesh {
        #[serde(default)]
        extras: Value,
    }
    let meshes = serde_json::from_slice::<File>(json).map(|file| file.meshes).unwrap_or_default();
    meshes.into_iter().map(|mesh| mesh.extras["targetNames"].clone()).collect()
}

/// A VRM file's expressions, each with those of its keys that are in this node's mesh.
fn presets(json: &Root, node: usize, mesh: usize) -> BTreeMap<String, Vec<(usize, f32)>> {
    let extension = |name| vrm::extension(json, name);
    let list = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let mut presets = BTreeMap::new();
    let mut add = |name: &str, binds: &Value, (owner, own): (&str, usize), whole: f64| {
        let binds = list(binds);
        let here = binds.iter().filter(|bind| bind[owner] == own).filter_map(|bind| {
            Some((bind["index"].as_u64()? as usize, (bind["weight"].as_f64()? / whole) as f32))
        });
        if !binds.is_empty() {
            presets.insert(plain(name), here.collect());
        }
    };
    for group in extension("VRM")
        .map(|it| list(&it["blendShapeMaster"]["blendShapeGroups"]))
        .unwrap_or_default()
    {
        let preset = group["presetName"].as_str().filter(|&name| name != "unknown");
        let name = preset.or(group["name"].as_str()).unwrap_or_default();
        add(name, &group["binds"], ("mesh", mesh), 100.0);
    }
    for kind in ["custom", "preset"] {
        let all = extension("VRMC_vrm").and_then(|vrm| vrm["expressions"][kind].as_object());
        for (name, expression) in all.into_iter().flatten() {
            add(name, &expression["morphTargetBinds"], ("node", node), 1.0);
        }
    }
    presets
}

/// `names` are those of the mesh's keys.
pub fn recipes(json: &Root, node: usize, mesh: usize, names: Option<&Value>) -> Recipes {
    let mut keys = presets(json, node, mesh);
    if keys.is_empty() {
        let names = names.and_then(Value::as_array).into_iter().flatten().enumerate();
        keys.extend(
            names.filter_map(|(key, name)| Some((plain(name.as_str()?), vec![(key, 1.0)]))),
        );
    }
    let follow = |way: &&str| {
        let mut recipe = None;
        for step in way.split(' ') {
            let (wanted, share) = step.split_once(':').unwrap_or((step, "1"));
            let share: f32 = share.parse().ok()?;
            for (_, binds) in keys.iter().filter(|(name, _)| is_key(name, wanted)) {
                let binds =
                    binds.iter().map(|&(key, weight)| (key, weight.clamp(0.0, 1.0) * share));
                recipe.get_or_insert_with(Vec::new).extend(binds);
            }
        }
        recipe
    };
    WAYS.map(|ways| ways.iter().find_map(follow).unwrap_or_default())
}
