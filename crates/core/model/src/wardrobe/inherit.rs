//! How a model's wardrobe adds to that of the model that it extends.

use serde_json::{Map, Value};

use crate::Folder;

/// Puts the base's lists in front of those in `own`. Both are top-level keys of a `model.json`.
pub fn inherit(own: &mut Map<String, Value>, folder: &Folder, base: &Map<String, Value>) {
    let pieces = own.get("pieces").and_then(Value::as_array).cloned().unwrap_or_default();
    let worn = || pieces.iter().filter_map(|piece| piece["mesh"].as_str());
    let is_worn = |file| {
        worn().any(|mesh| mesh.split('#').next().and_then(|it| folder.spelling(it)) == Some(file))
    };
    // The base's pieces were made for its own segments.
    if own.get("bare").is_some_and(|bare| bare == true) || !folder.shape_files().all(is_worn) {
        return;
    }
    let is_face = |piece: &Value| piece.get("face").is_some();
    let has_face = pieces.iter().any(is_face);
    for key in ["choices", "pieces", "scales", "stances"] {
        let (Some(Value::Array(new)), Some(Value::Array(old))) = (own.get_mut(key), base.get(key))
        else {
            continue;
        };
        let mut all = old.clone();
        all.retain(|item| !(has_face && is_face(item)));
        for item in new.drain(..) {
            // Only choices have names. One that is given again keeps its place.
            let is_namesake = |old: &&mut Value| key == "choices" && old["name"] == item["name"];
            match all[..].iter_mut().take(old.len()).find(is_namesake) {
                Some(old) => *old = item,
                None => all.push(item),
            }
        }
        *new = all;
    }
}
