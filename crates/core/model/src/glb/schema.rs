//! Reads all the JSON that the glTF schema allows, which is more than the `gltf` crate does.

use gltf::json::{Index, Node, Root, Scene};
use runaway_words::json_reason;
use serde_json::{Value, json};

use crate::ModelFault;

/// An index that is in no list.
const NOTHING: u32 = u32::MAX;

pub fn read(text: &[u8]) -> Result<Root, ModelFault> {
    // Most files need no help, and are read without a second copy of their JSON.
    let mut root = Root::from_slice(text).or_else(|_| read_loosely(text))?;
    choose_scene(&mut root);
    Ok(root)
}

fn read_loosely(text: &[u8]) -> Result<Root, ModelFault> {
    let mut json: Value = serde_json::from_slice(text)
        .map_err(|error| ModelFault::NotGltf { reason: error.to_string() })?;
    if json["nodes"].is_object() {
        return Err(ModelFault::OldGltf);
    }
    tidy(&mut json);
    for scene in items(&mut json, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    // Only whether there are any is of use.
    for camera in items(&mut json, "cameras") {
        *camera = json!({ "type": "perspective" });
    }
    for channel in items(&mut json, "animations").flat_map(|own| items(own, "channels")) {
        if let Some(target) = channel.get_mut("target").filter(|own| own.get("node").is_none()) {
            *target = pointed_at(target).unwrap_or(json!({ "node": NOTHING, "path": "" }));
        }
    }
    // Through text again, since `from_value` would put a second reader of all glTF in the download.
    Root::from_slice(json.to_string().as_bytes())
        .map_err(|error| ModelFault::NotGltf { reason: json_reason(&error) })
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// JSON has one kind of number, so `1.0` is an index too. `extras` can be anything, and exporters
/// write `null` for what they mean to leave out.
fn tidy(json: &mut Value) {
    match json {
        Value::Number(number) => {
            let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e15).contains(number);
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *number = (whole as u64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(entries) => {
            entries.retain(|key, value| key != "extras" && !value.is_null());
            entries.values_mut().for_each(tidy);
        }
        Value::Null | Value::Bool(_) | Value::String(_) => {}
    }
}

/// The plain target that says the same as one of `KHR_animation_pointer`, if there is one.
fn pointed_at(target: &Value) -> Option<Value> {
    let pointer = target["extensions"]["KHR_animation_pointer"]["pointer"].as_str()?;
    let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some(json!({ "node": node.parse::<u32>().ok()?, "path": path }))
}

/// Leaves `scene` naming what there is to show. A file need name no scene, and need have none.
fn choose_scene(root: &mut Root) {
    let mut parents = vec![None; root.nodes.len()];
    for (index, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            if let Some(parent) = parents.get_mut(child.value()) {
                *parent = Some(index);
            }
        }
    }
    if root.scenes.is_empty() {
        if root.nodes.is_empty() {
            let wearing = |mesh| Node { mesh: Some(Index::new(mesh)), ..Node::default() };
            root.nodes = (0..root.meshes.len() as u32).map(wearing).collect();
            parents.resize(root.nodes.len(), None);
        }
        let tops = (0..parents.len()).filter(|&node| parents[node].is_none());
        let nodes = tops.map(|node| Index::new(node as u32)).collect();
        root.scenes.push(Scene { extensions: None, extras: Default::default(), name: None, nodes });
    }
    let mut chosen = root.scene.map_or(0, |scene| scene.value());
    if root.scenes.get(chosen).is_some_and(|scene| scene.nodes.is_empty()) {
        chosen = root.scenes.iter().position(|scene| !scene.nodes.is_empty()).unwrap_or(chosen);
    }
    root.scene = Some(Index::new(chosen as u32));
    add_skeletons(root, chosen, &parents);
}

/// Some exporters leave the bones of a scene's skins out of it.
fn add_skeletons(root: &mut Root, scene: usize, parents: &[Option<usize>]) {
    let Some(scene) = root.scenes.get_mut(scene) else { return };
    let mut is_in_scene = vec![false; parents.len()];
    let mut is_skin_used = vec![false; root.skins.len()];
    let mut pending = scene.nodes.clone();
    let mut bones = Vec::new();
    while let Some(index) = pending.pop() {
        let Some(node) = root.nodes.get(index.value()) else { continue };
        if std::mem::replace(&mut is_in_scene[index.value()], true) {
            continue;
        }
        pending.extend(node.children.iter().flatten());
        if let Some(skin) = node.mesh.and(node.skin).map(|skin| skin.value())
            && is_skin_used.get_mut(skin).is_some_and(|is_used| !std::mem::replace(is_used, true))
        {
            bones.extend(root.skins[skin].joints.iter().map(|joint| joint.value()));
        }
    }
    for mut node in bones {
        while is_in_scene.get_mut(node).is_some_and(|is_in| !std::mem::replace(is_in, true)) {
            match parents[node] {
                Some(parent) => node = parent,
                None => scene.nodes.push(Index::new(node as u32)),
            }
        }
    }
}
