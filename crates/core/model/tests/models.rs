#![cfg(test)]

mod common;

use std::sync::Arc;

use base64::Engine as _;
use common::{part, pivot};
use glam::vec3;
use glass_case::Axis;
use runaway_model::{Folder, Library, Model, Name, Need, Status};
use serde_json::{Value, json};

/// One triangle from the origin to `corner`, under a root node that stands far from the file's
/// origin.
fn segment(corner: [f32; 3]) -> Value {
    let numbers = [[0.0; 3], [corner[0], 0.0, 0.0], corner].concat();
    let data = base64::engine::general_purpose::STANDARD
        .encode(numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>());
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "piece.001", "mesh": 0, "translation": [7, 8, 9], "children": [1] },
            { "name": "socket_hat.002", "translation": [0, 0, 3] },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [
            { "byteLength": 36, "uri": format!("data:application/octet-stream;base64,{data}") },
        ],
    })
}

/// Loads the first of `folders`, each a model's name and its files.
fn load(folders: &[(&str, Value)]) -> Result<Arc<Model>, String> {
    let mut library = Library::default();
    let first = Name::new(folders[0].0);
    for (name, _) in folders {
        library.list(Name::new(name));
    }
    while let Some(Need::Folder(needed)) = library.load(&first) {
        let mut folder = Folder::default();
        for (path, content) in folders
            .iter()
            .find(|(name, _)| *name == needed.as_str())
            .unwrap()
            .1
            .as_object()
            .unwrap()
        {
            folder.insert(
                path,
                content.as_str().map_or_else(|| content.to_string(), str::to_owned).into_bytes(),
            );
        }
        library.supply(needed, Ok(folder));
    }
    match library.status(&first).unwrap() {
        Status::Ready(model) => Ok(model.clone()),
        Status::Broken(error) => Err(error.to_string()),
        Status::Waiting => unreachable!(),
    }
}

#[test]
fn parts_attach_at_the_end_by_shares_by_metres_or_at_a_socket() {
    let parts = json!([
        { "name": "tip", "yaw": true },
        { "name": "side", "at": { "box": [1, 0.5, 0] }, "yaw": true },
        { "name": "mount", "at": [0, 0, -1], "parts": [{ "name": "lamp", "roll": true }] },
        { "name": "hat", "at": [5, 5, 5], "yaw": true },
    ]);
    let model = load(&[(
        "a",
        json!({
            "model.json": { "mesh": "a.gltf#piece", "parts": parts },
            "a.gltf": segment([1.0, -2.0, 0.0]),
        }),
    )])
    .unwrap();
    let pivots = ["tip", "side", "lamp", "hat"].map(|path| pivot(&model, path));
    assert_eq!(
        pivots,
        [vec3(0.0, -2.0, 0.0), vec3(1.0, -1.0, 0.0), vec3(0.0, 0.0, -1.0), vec3(0.0, 0.0, 3.0)]
    );
    assert_eq!((model.posable_parts().count(), model.report.warnings.len()), (5, 0));
}

#[test]
fn a_mirrored_limb_has_mirrored_places_limits_and_sides() {
    let left = json!({
        "name": "left",
        "mesh": "a.gltf",
        "at": [1, 0, 0],
        "rest": [0, 0, 90],
        "roll": [-10, 80],
        "parts": [{ "name": "tip", "pitch": [0, 5] }],
    });
    let model = load(&[(
        "a",
        json!({
            "model.json": { "parts": [left, { "name": "right", "mirror": "left" }] },
            "a.gltf": segment([2.0, 1.0, 0.0]),
        }),
    )])
    .unwrap();
    assert_eq!(
        [pivot(&model, "left.tip"), pivot(&model, "right.tip")],
        [vec3(1.0, 2.0, 0.0), vec3(-1.0, 2.0, 0.0)]
    );
    let limit = model.joint(part(&model, "right")).limit(Axis::Roll).unwrap();
    assert_eq!(
        (limit.least(), limit.most(), model.parts[part(&model, "right.tip")].side),
        (-80.0, 10.0, -1)
    );
}

#[test]
fn longer_legs_from_an_extending_model_still_stand_on_the_ground() {
    let base = json!({
        "model.json": {
            "stand": true,
            "parts": [{ "name": "leg", "mesh": "leg.gltf", "pitch": true }],
        },
        "leg.gltf": segment([0.1, -1.0, 0.0]),
    });
    let tall =
        json!({ "model.json": { "extends": "base" }, "leg.gltf": segment([0.1, -3.0, 0.0]) });
    let short = load(&[("base", base.clone())]).unwrap();
    let tall = load(&[("tall", tall), ("base", base)]).unwrap();
    assert_eq!([pivot(&short, "leg").y, pivot(&tall, "leg").y], [1.0, 3.0]);
    assert!(tall.stands_in_for(&short));
}

#[test]
fn a_broken_model_says_what_is_wrong_and_where() {
    let described =
        |description: Value| load(&[("a", json!({ "model.json": description }))]).unwrap_err();
    let twin = json!({ "name": "x", "yaw": true });
    for (said, wanted) in [
        (
            described("{\n\"parts\": [{\"name\": \"x\",\n\"at\": \"top\"}]}".into()),
            "model.json, line 3: ",
        ),
        (
            described("{\"parts\": [\n{\"name\": \"a]\\\"\", \"parts\": []}\n]}".into()),
            "model.json, line 2: ",
        ),
        (
            described(
                "\
{\"parts\": [{\"name\": \"a\", \"at\": {\"box\": [0, 0, 0]},
\"parts\": [
{\"name\": \"b\", \"copy\": \"c\"}]}]}"
                    .into(),
            ),
            "model.json, line 3: b repeats c",
        ),
        (described("[".repeat(100_000).into()), "200 deep"),
        (described(json!({ "parts": [{ "name": "x", "at": [1e30, 0, 0] }] })), "100 km"),
        (described(json!({ "format": 2 })), "format 2"),
        (described(json!({ "extends": "a" })), "circle"),
        (described(json!({ "extends": "b" })), "no model of that name"),
        (described(json!({ "mesh": "../x.glb" })), "../x.glb is not in"),
        (described(json!({ "parts": [{ "name": "x", "yaw": [5, 1] }] })), "backwards"),
        (described(json!({ "parts": [twin, twin] })), "both called x"),
        (described(json!({ "parts": vec![json!({ "name": "x" }); 1025] })), "1,024 parts"),
    ] {
        assert!(said.contains(wanted), "{said}");
    }
    for (place, value, wanted) in [
        ("/accessors/0/count", json!(4_000_000_000_u64), "accessors[0]"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessors[9]"),
        ("/nodes/0/children/0", json!(0), "nodes[0]"),
        ("/buffers/0/uri", json!("my%20data.bin"), "needs my data.bin"),
        ("", json!("glTF\u{2}\0\0\0\u{1}\0\0\0"), "damaged"),
    ] {
        let mut file = segment([1.0; 3]);
        *file.pointer_mut(place).unwrap() = value;
        let said = load(&[("a", json!({ "model.json": { "mesh": "a.gltf" }, "a.gltf": file }))])
            .unwrap_err();
        assert!(said.starts_with("a.gltf: ") && said.contains(wanted), "{said}");
    }
}
