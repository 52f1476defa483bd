//! The corners of glTF's schema, and the kinds of file that are converted to glTF.
#![cfg(test)]

mod common;

use std::fmt::Write as _;

use common::{Gltf, assert_near, data_uri, import, load, vertices};
use glam::Vec3;
use glass_case::Bounds;
use runaway_model::{Alpha, Folder, Model};
use serde_json::{Value, json};

fn block() -> Gltf {
    let mut file = Gltf::new();
    file.limb(None, "block", [0.0; 3], [0.0; 3], [1.0; 3]);
    file
}

fn folder(files: &[(&str, &[u8])]) -> Folder {
    files.iter().map(|&(path, bytes)| (path.to_owned(), bytes)).collect()
}

fn size(model: &Model) -> Vec3 {
    Bounds::around(vertices(model, &model.rest_pose())).unwrap().size()
}

#[test]
fn what_the_schema_leaves_open_loads() {
    let changes: [fn(&mut Value); 12] = [
        |json| json["scenes"] = json!([{ "nodes": [0] }, {}]),
        |json| json["scenes"] = json!([{}, { "nodes": [0] }]),
        |json| _ = json.as_object_mut().unwrap().remove("scenes"),
        |json| json.as_object_mut().unwrap().retain(|key, _| key != "scenes" && key != "nodes"),
        |json| json["nodes"][0]["mesh"] = json!(0.0),
        |json| json["accessors"][0]["componentType"] = json!(5126.0),
        |json| json["nodes"][0]["extras"] = json!([1, "two"]),
        |json| json["textures"] = json!([{}]),
        |json| json["meshes"][0]["primitives"][0]["attributes"]["_HEAT"] = json!(0),
        |json| json["extensionsRequired"] = json!(["KHR_node_visibility", "KHR_materials_sheen"]),
        |json| {
            let channels = json!([{ "sampler": 0, "target": { "path": "weights" } }]);
            let samplers = json!([{ "input": 0, "output": 0 }]);
            json["animations"] = json!([{ "channels": channels, "samplers": samplers }]);
        },
        |json| {
            let uri = json["buffers"][0]["uri"].as_str().unwrap();
            json["buffers"][0]["uri"] = uri.replace("AAAA", "%41AAA").into();
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut file = block();
        change(&mut file.0);
        assert_eq!(load(file.folder()).map(|model| model.report.triangles), Ok(2), "{index}");
    }
}

#[test]
fn a_glb_may_have_chunks_of_other_kinds() {
    let mut glb = runaway_codecs::glb(&block().0.to_string(), &[]);
    glb.extend(b"\x04\0\0\0NOTEabcd");
    let length = glb.len() as u32;
    glb[8..12].copy_from_slice(&length.to_le_bytes());
    assert_eq!(load(folder(&[("a.glb", &glb)])).unwrap().report.triangles, 2);
}

#[test]
fn a_skins_bones_may_be_outside_the_scene() {
    let mut file = block();
    let bone = file.push("nodes", json!({ "translation": [0, 1, 0] }));
    let shares = [("JOINTS_0", 0.0), ("WEIGHTS_0", 0.25)];
    for (attribute, number) in shares {
        let accessor = file.floats(&[[number; 4]; 6]);
        file.0["meshes"][0]["primitives"][0]["attributes"][attribute] = accessor.into();
    }
    file.0["nodes"][0]["skin"] = file.push("skins", json!({ "joints": [bone] })).into();
    assert_near(load(file.folder()).unwrap().report.bounds.unwrap().max, [1.0, 2.0, 1.0]);
}

#[test]
fn required_instances_are_all_shown() {
    let mut file = block();
    let shifts = file.floats(&[[0.0; 3], [2.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
    file.0["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": shifts } } });
    file.0["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    assert_near(size(&load(file.folder()).unwrap()), [5.0, 1.0, 1.0]);
}

#[test]
fn many_large_textures_are_all_kept_at_a_smaller_size() {
    let bytes = include_bytes!("../../../../tests/files/eight-2k-textures.gltf");
    let model = load(folder(&[("a.gltf", bytes)])).unwrap();
    let segments = model.parts.iter().filter_map(|part| part.segment.as_ref());
    let textures = segments.map(|segment| segment.mesh.surfaces[0].material.texture.as_ref());
    assert_eq!(Vec::from_iter(textures.map(|own| own.unwrap().picture.width)), [1024; 8]);
}

#[test]
fn a_description_finds_a_file_whose_accent_is_stored_apart() {
    let description = r#"{"format": 1, "mesh": "ara\u00f1a.gltf"}"#.as_bytes();
    let files = folder(&[("model.json", description), ("aran\u{303}a.gltf", &block().bytes())]);
    assert_eq!(load(files).unwrap().report.triangles, 2);
}

#[test]
fn the_reports_bounds_take_in_copies_and_mirrors() {
    let mut file = block();
    file.limb(None, "arm", [1.0, 0.0, 0.0], [0.0, -2.0, 0.0], [3.0, 1.0, 1.0]);
    let description = json!({
        "source": "thing.gltf", "scale": 0.1, "stand": true,
        "parts": [
            { "name": "left", "node": "arm", "yaw": true },
            { "name": "right", "mirror": "left" },
            { "name": "spare", "copy": "left", "at": [1, 0, 5] },
        ],
    });
    let mut files = file.folder();
    files.insert("model.json", description.to_string().into_bytes());
    let bounds = load(files).unwrap().report.bounds.unwrap();
    assert_near(bounds.min, [-4.0, -2.0, 0.0]);
    assert_near(bounds.max, [4.0, 1.0, 6.0]);
}

const HOUSE: &str = "\
mtllib house.mtl
v 0 0 0
v 2 0 0
v 2 2 0
v 1 0.5 0
v 0 2 0 # a notch makes the wall concave
vt 0 0
o Wall
usemtl brick
f 1/1 2/1 3/1 4/1 5/1
o Window
usemtl glass
\tf -5 -4 \\
  -2
";

#[test]
fn an_obj_files_objects_are_parts_with_its_materials_colours() {
    let materials = b"newmtl brick\r\nKd 1 0 0\r\nnewmtl glass\r\nKd 1\r\nd 0.5\r\nKs spectral a";
    let model = import(&folder(&[("a.obj", HOUSE.as_bytes()), ("House.mtl", materials)]));
    assert_eq!(model.report.parts, ["Wall", "Window"]);
    let [wall, window] = [1, 2].map(|part| &model.parts[part].segment.as_ref().unwrap().mesh);
    assert_eq!([wall.colors[0], window.colors[0]], [[1.0, 0.0, 0.0, 1.0], [1.0, 1.0, 1.0, 0.5]]);
    assert_eq!(window.surfaces[0].material.alpha, Alpha::Blend);
    let area = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|corner| Vec3::from(wall.positions[corner as usize]));
        (b - a).cross(c - a).length() / 2.0
    };
    assert!((wall.triangles().map(area).sum::<f32>() - 2.5).abs() < 1e-4);

    let plain = import(&folder(&[("a.obj", HOUSE.as_bytes())]));
    assert_eq!(
        plain.report.warnings[0].to_string(),
        "a.obj: Its colours are in house.mtl, which is missing."
    );
}

#[test]
fn a_damaged_obj_file_says_where() {
    for (text, said) in [
        ("v 0 0 0\nv 1 0", "line 2: v needs 3 numbers"),
        ("v 0 0,5 0", "line 1: “0,5” does not belong"),
        ("v 0 0 0\n\nf 1 1 2", "line 3: f names an item"),
        ("v 0 0 0\nf 1 0 -9223372036854775808", "line 2: f names an item"),
        ("v 0 0 0\nf\nf 1\nf 1 1", "no surfaces"),
    ] {
        let error = load(folder(&[("a.obj", text.as_bytes())])).unwrap_err();
        assert!(error.contains(said), "{error}");
    }
}

/// In millimetres, and tallest along Z.
const SPIRE: [[f32; 3]; 3] = [[0.0; 3], [10.0, 0.0, 0.0], [0.0, 5.0, 100.0]];

#[test]
fn what_is_made_for_a_3d_printer_stands_up() {
    let mut text = "solid\nfacet normal 0 0 0\nouter loop\n".to_owned();
    let mut tinkered = "# Object Export From Tinkercad Server 2015\n".to_owned();
    for [x, y, z] in SPIRE {
        writeln!(text, "vertex {x:e} {y} {z}").unwrap();
        writeln!(tinkered, "v {x} {y} {z}").unwrap();
    }
    text += "endloop\nendfacet\nendsolid\n";
    tinkered += "f 1 2 3";
    // Many binary files begin as a text one does.
    let mut binary = format!("{:80}\x01\0\0\0", "solid spire").into_bytes();
    binary.extend([0; 12]);
    binary.extend(SPIRE.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
    binary.extend([0; 2]);
    for file in [("a.stl", text.as_bytes()), ("a.STL", &binary), ("a.obj", tinkered.as_bytes())] {
        assert_near(size(&import(&folder(&[file]))), [0.17, 1.7, 0.085]);
    }
    for bytes in [text.as_bytes(), &binary] {
        for length in 0..bytes.len() - "endsolid\n".len() {
            assert!(load(folder(&[("a.stl", &bytes[..length])])).is_err(), "{length}");
        }
    }
}

#[test]
fn beside_a_gltf_file_an_obj_file_is_only_what_it_was_made_from() {
    let files = folder(&[("a.obj", HOUSE.as_bytes()), ("b.gltf", &block().bytes())]);
    assert_eq!(load(files).unwrap().report.triangles, 2);
}

#[test]
fn a_data_address_needs_no_padding() {
    let mut file = block();
    file.push("buffers", json!({ "byteLength": 1, "uri": data_uri(b"a").trim_end_matches('=') }));
    assert_eq!(load(file.folder()).unwrap().report.triangles, 2);
}
