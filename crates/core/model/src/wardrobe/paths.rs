//! Keeps the keys of `model.json` that name parts true, when the model maker changes those.

use serde_json::{Map, Value};

/// A part's new dotted name, given its old one. `None` if it has gone.
type Renamed<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Keys such as `left_leg.pitch`. Those with no dot name no part.
fn angles(keys: Option<&mut Value>, renamed: Renamed<'_>) {
    rekey(keys, &|key| match key.rsplit_once('.') {
        Some((path, axis)) => Some(format!("{}.{axis}", renamed(path)?)),
        None => Some(key.to_owned()),
    });
}

fn rekey(keys: Option<&mut Value>, renamed: Renamed<'_>) {
    if let Some(Value::Object(keys)) = keys {
        let old = std::mem::take(keys).into_iter();
        *keys = old.filter_map(|(key, value)| Some((renamed(&key)?, value))).collect();
    }
}

fn gait(gait: Option<&mut Value>, renamed: Renamed<'_>) {
    for cycle in gait.and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut) {
        angles(Some(cycle), renamed);
    }
}

/// Whatever was on a part that has gone is taken out.
pub fn retarget(keys: &mut Map<String, Value>, renamed: Renamed<'_>) {
    for key in ["pieces", "scales"] {
        let Some(Value::Array(items)) = keys.get_mut(key) else { continue };
        items.retain_mut(|item| match item.get_mut("on") {
            Some(Value::String(on)) => renamed(on).map(|new| *on = new).is_some(),
            _ => true,
        });
    }
    for stance in keys.get_mut("stances").and_then(Value::as_array_mut).into_iter().flatten() {
        angles(stance.get_mut("angles"), renamed);
        gait(stance.get_mut("gait"), renamed);
    }
    rekey(keys.get_mut("acts"), renamed);
    gait(keys.get_mut("gait"), renamed);
}
