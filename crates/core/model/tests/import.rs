//! glTF files with no model.json.
#![cfg(test)]

mod common;

use std::io::Cursor;

use common::{Gltf, assert_near, data_uri, load, part, pivot, vertices};
use glam::Vec3;
use glass_case::{Angles, Bounds};
use runaway_codecs::{File, Reply, Request};
use runaway_model::{Alpha, Arrival, Folder, Library, Model, Name, Need, Wrap};
use serde_json::json;

fn warnings(model: &Model) -> String {
    model.report.warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn prop(min: [f32; 3], max: [f32; 3]) -> Gltf {
    let mut file = Gltf::new();
    file.limb(None, "lump", [0.0; 3], min, max);
    file
}

#[test]
fn meshes_and_pivots_become_parts_whose_axes_are_the_models_own() {
    let mut file = Gltf::new();
    let root = file.node(None, json!({ "name": "Scene root" }));
    let torso =
        file.limb(Some(root), "torso.001", [0.0, 1.0, 0.0], [-0.2, -1.0, -0.1], [0.2, 0.5, 0.1]);
    // Its own X axis points up, and it is twice its size.
    let shoulder = file.node(
        Some(torso),
        json!({
            "name": "rig:left shoulder",
            "translation": [0.2, 0.4, 0],
            "rotation": [0, 0, 1, 1],
            "scale": [2, 2, 2],
        }),
    );
    file.limb(Some(shoulder), "2-arm", [0.0, -0.05, 0.0], [-0.02, -0.2, -0.02], [0.02, 0.0, 0.02]);
    file.limb(Some(torso), "head", [0.0, 0.5, 0.0], [-0.1, 0.0, -0.1], [0.1, 0.2, 0.1]);
    file.limb(Some(torso), "head", [0.0, 0.3, 0.1], [-0.1, 0.0, 0.0], [0.1, 0.1, 0.1]);
    file.node(Some(root), json!({ "name": "Camera" }));
    let model = load(file.folder()).unwrap();
    assert_eq!(
        model.report.parts,
        [
            "torso",
            "torso.left_shoulder",
            "torso.left_shoulder.part_2_arm",
            "torso.head",
            "torso.head_2"
        ]
    );
    assert_eq!((model.report.triangles, warnings(&model)), (8, String::new()));
    assert_near(model.report.bounds.unwrap().max, [0.7, 1.7, 0.2]);

    let mut pose = model.rest_pose();
    pose[part(&model, "torso.left_shoulder")] = Angles::new(90.0, 0.0, 0.0);
    assert_near(
        model.solve(&pose)[part(&model, "torso.left_shoulder.part_2_arm")].translation.into(),
        [0.2, 1.4, -0.1],
    );
    assert_eq!(load(prop([0.0; 3], [1.0; 3]).folder()).unwrap().parts.len(), 1);
}

#[test]
fn pivots_that_were_all_left_at_the_feet_are_guessed() {
    let mut file = Gltf::new();
    for (name, min, max) in [
        ("body", [-0.2, 0.8, -0.1], [0.2, 1.4, 0.1]),
        ("head", [-0.1, 1.4, -0.1], [0.1, 1.6, 0.1]),
        ("arm", [0.2, 0.8, -0.05], [0.3, 1.4, 0.05]),
        ("leg", [0.0, 0.0, -0.1], [0.2, 0.8, 0.1]),
    ] {
        file.limb(None, name, [0.0; 3], min, max);
    }
    let model = load(file.folder()).unwrap();
    for (name, wanted) in
        [("head", [0.0, 1.4, 0.0]), ("arm", [0.25, 1.35, 0.0]), ("leg", [0.1, 0.8, 0.0])]
    {
        assert_near(pivot(&model, name), wanted);
        assert!(warnings(&model).contains(&format!("The pivot of {name}")));
    }
    assert_near(Bounds::around(vertices(&model, &model.rest_pose())).unwrap().max, [0.3, 1.6, 0.1]);
}

#[test]
fn a_skin_follows_its_bones_and_each_bone_has_a_box() {
    let mut file = Gltf::new();
    let lower = file.node(None, json!({ "name": "lower" }));
    // The file's pose is not the one that the skin was bound in: this bone has moved up from 1.
    let upper = file.node(Some(lower), json!({ "name": "upper", "translation": [0, 1.5, 0] }));
    file.node(Some(upper), json!({ "name": "upper_end", "translation": [0, 1, 0] }));
    let positions = file.floats(&[
        [0.0, 0.0, 0.0],
        [0.1, 0.0, 0.0],
        [0.0, 1.0, 0.0],
        [0.0, 1.0, 0.0],
        [0.1, 2.0, 0.0],
        [0.0, 2.0, 0.0],
    ]);
    let joints = file.floats(&[[0.0, 1.0, 0.0, 0.0]; 6]);
    let weights =
        file.floats(&[1.0, 1.0, 0.5, 0.5, 0.0, 0.0].map(|share| [share, 1.0 - share, 0.0, 0.0]));
    let unbinds = file
        .floats(&[0.0, -1.0].map(|y| glam::Mat4::from_translation(Vec3::Y * y).to_cols_array()));
    let mesh = file.push("meshes", json!({
        "primitives": [
            { "attributes": { "POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights } },
        ],
    }));
    let skin =
        file.push("skins", json!({ "joints": [lower, upper], "inverseBindMatrices": unbinds }));
    file.node(None, json!({ "mesh": mesh, "skin": skin, "translation": [50, 0, 0] }));
    let model = load(file.folder()).unwrap();
    assert_eq!(model.report.parts, ["lower", "lower.upper"]);
    assert_near(model.report.bounds.unwrap().max, [0.1, 2.5, 0.0]);
    assert_near(model.parts[2].segment.as_ref().unwrap().bounds.max, [0.1, 1.0, 0.0]);
    assert_eq!(
        model.parts[2].segment.as_ref().unwrap().ray_hit(Vec3::new(0.01, 0.9, 2.0), Vec3::NEG_Z),
        Some(2.0)
    );
    let bent = vertices(&model, &[Angles::ZERO, Angles::ZERO, Angles::new(0.0, 90.0, 0.0)]);
    assert_near(bent[5], [0.0, 1.5, 1.0]);
    assert_near(bent[2], [0.0, 1.25, 0.0]);
}

#[test]
fn a_model_that_is_huge_or_far_away_is_fitted_and_the_report_keeps_the_files_own_units() {
    let model = load(prop([1000.0, -20.0, 0.0], [1050.0, 150.0, 30.0]).folder()).unwrap();
    let fitted = model.bounds(&model.solve(&model.rest_pose())).unwrap();
    assert_near(fitted.min, [-0.25, 0.0, -0.15]);
    assert_near(fitted.max, [0.25, 1.7, 0.15]);
    assert_eq!(model.report.json()["bounds"]["max"], json!([1050.0, 150.0, 30.0]));
    assert!(
        warnings(&model).contains("170 m across")
            && warnings(&model).contains("far from its origin")
    );
}

fn textured(uri: &str) -> Gltf {
    let mut file = prop([0.0; 3], [1.0; 3]);
    let uvs = file.floats(&[[1.0, 0.0]; 6]);
    let moved = json!({
        "KHR_texture_transform": {
            "offset": [0.5, 0],
            "rotation": std::f64::consts::FRAC_PI_2,
            "scale": [2, 2],
            "texCoord": 1,
        },
    });
    file.push(
        "materials",
        json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": [1, 0.5, 0, 1],
                "baseColorTexture": { "index": 0, "extensions": moved },
            },
            "alphaMode": "MASK",
            "doubleSided": true,
            "extensions": { "KHR_materials_unlit": {} },
        }),
    );
    file.push("textures", json!({ "source": 0, "sampler": 0 }));
    file.push("samplers", json!({ "magFilter": 9728, "wrapS": 33071 }));
    file.push("images", json!({ "uri": uri }));
    file.0["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_1"] = uvs.into();
    file.0["meshes"][0]["primitives"][0]["material"] = 0.into();
    file
}

fn png(width: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(width, 1, [1, 2, 3, 4].into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn a_material_keeps_its_metal_roughness_normals_and_emission() {
    let mut file = textured("skin.png");
    let map = json!({ "index": 0, "texCoord": 1 });
    file.0["materials"][0] = json!({
        "pbrMetallicRoughness": { "metallicFactor": 0.5, "roughnessFactor": 0.25, "metallicRoughnessTexture": map },
        "normalTexture": { "index": 0, "texCoord": 1, "scale": 2 },
        "emissiveTexture": map,
        "emissiveFactor": [1, 0.5, 0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 2 } },
    });
    let mut folder = file.folder();
    folder.insert("skin.png", png(2));
    let model = load(folder).unwrap();
    assert_eq!(model.report.ignored, []);
    let mesh = &model.parts[0].segment.as_ref().unwrap().mesh;
    let material = &mesh.surfaces[0].material;
    let sheen = material.sheen;
    assert_eq!(
        (sheen.metal, sheen.roughness, sheen.relief, sheen.emission),
        (0.5, 0.25, 2.0, [2.0, 1.0, 0.0])
    );
    assert_eq!(Vec::from_iter(material.textures().map(Option::is_some)), [false, true, true, true]);
    assert_eq!(mesh.uvs.len(), mesh.positions.len());
}

#[test]
fn a_material_keeps_its_texture_and_the_decoders_are_asked_for_only_then() {
    let mut folder = textured("C:\\Art\\my%20skin.PNG").folder();
    folder.insert("My skin.png", png(2));
    let model = load(folder.clone()).unwrap();
    let mesh = &model.parts[0].segment.as_ref().unwrap().mesh;
    let material = &mesh.surfaces[0].material;
    let texture = mesh.surfaces[0].material.texture.as_ref().unwrap();
    assert_eq!(
        (material.alpha, material.is_unlit, material.is_double_sided, mesh.colors[0]),
        (Alpha::Mask(0.5), true, true, [1.0, 0.5, 0.0, 1.0])
    );
    assert_eq!(
        (&texture.picture.rgba[..4], texture.wraps, texture.is_blocky),
        (&[1, 2, 3, 4][..], [Wrap::Clamp, Wrap::Repeat], true)
    );
    assert_near(glam::Vec2::from(mesh.uvs[0]).extend(0.0), [0.5, -2.0, 0.0]);

    let mut bare = Library::default();
    let name = Name::new("thing");
    for (folder, need) in [(folder, Some(Need::Codecs)), (prop([0.0; 3], [1.0; 3]).folder(), None)]
    {
        bare.supply(name.clone(), Ok(folder));
        assert_eq!(bare.load(&name), need);
    }
}

#[test]
fn a_missing_broken_or_huge_texture_is_only_a_warning() {
    for (uri, said) in [
        ("skin.png".to_owned(), "skin.png is missing"),
        (data_uri(&png(40)[..45]), "not a whole PNG"),
        (data_uri(&png(9000)), "more than 8,192"),
    ] {
        let model = load(textured(&uri).folder()).unwrap();
        assert!(warnings(&model).contains(said), "{}", warnings(&model));
    }
}

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 2.0, 0.0], [0.0, 2.0, 0.5]];

fn corner_bytes() -> Vec<u8> {
    CORNERS.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
}

#[test]
fn draco_and_meshopt_load() {
    use draco_core::{
        DataType, EncoderBuffer, EncoderOptions, FaceIndex, GeometryAttributeType, MeshEncoder,
        PointAttribute,
    };
    let mut mesh = draco_core::Mesh::new();
    let mut position = PointAttribute::new();
    let mut encoder = MeshEncoder::new();
    let mut packed = EncoderBuffer::new();
    position.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 4);
    position.buffer_mut().write(0, &corner_bytes());
    mesh.add_attribute(position);
    mesh.set_num_faces(2);
    for (face, corners) in (0..).zip([[0_u32, 1, 2], [0, 2, 3]]) {
        mesh.set_face(FaceIndex(face), corners.map(Into::into));
    }
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
    let mut draco = Gltf::new();
    let view = draco.view(packed.data());
    draco.push("accessors", json!({ "componentType": 5126, "type": "VEC3", "count": 4 }));
    let extensions = json!({
        "KHR_draco_mesh_compression": { "bufferView": view, "attributes": { "POSITION": 0 } },
    });
    draco.push(
        "meshes",
        json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "extensions": extensions }] }),
    );

    let mut meshopt = Gltf::new();
    let mut packed = vec![0; 1000];
    let length = optimesh::vertexcodec::encode_vertex_buffer(&mut packed, &corner_bytes(), 4, 12);
    meshopt.view(&packed[..length]);
    meshopt.push(
        "buffers",
        json!({
            "byteLength": 48,
            "extensions": { "EXT_meshopt_compression": { "fallback": true } },
        }),
    );
    let packing = json!({
        "buffer": 0,
        "byteLength": length,
        "byteStride": 12,
        "count": 4,
        "mode": "ATTRIBUTES",
    });
    meshopt.0["bufferViews"][0] = json!({
        "buffer": 1,
        "byteLength": 48,
        "extensions": { "EXT_meshopt_compression": packing },
    });
    meshopt.push(
        "accessors",
        json!({ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 }),
    );
    meshopt
        .push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 6 }] }));

    for mut file in [draco, meshopt] {
        file.node(None, json!({ "mesh": 0 }));
        let report = load(file.folder()).unwrap().report.clone();
        assert_eq!((report.triangles, report.bounds), (2, Bounds::around(CORNERS.map(Vec3::from))));
    }
}

#[test]
fn a_damaged_file_says_where() {
    for (place, value, said) in [
        ("/accessors/0/count", json!(u64::MAX), "accessors[0]"),
        (
            "/accessors/0",
            json!({ "componentType": 5126, "type": "VEC3", "count": 6_000_000 }),
            "accessors[0]",
        ),
        ("/bufferViews/0/byteLength", json!(1_u64 << 40), "accessors[0]"),
        ("/nodes/0", json!({ "mesh": 0, "children": [0] }), "nodes[0]"),
        ("/nodes/0", json!({ "mesh": 0, "skin": 3 }), "skins[3]"),
        ("/buffers/0/uri", json!("../../data.bin"), "needs data.bin"),
        ("/scenes/0/nodes", json!([]), "no surfaces"),
        ("", json!({ "asset": { "version": "1.0" }, "nodes": {} }), "glTF 1.0"),
    ] {
        let mut file = prop([0.0; 3], [1.0; 3]);
        *file.0.pointer_mut(place).unwrap() = value;
        let error = load(file.folder()).unwrap_err();
        assert!(error.starts_with("thing.gltf: ") && error.contains(said), "{error}");
    }
    let whole = std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../assets/models/spider/leg.glb"
    ))
    .unwrap();
    for length in (0..whole.len()).step_by(97) {
        let folder = [("leg.glb".to_owned(), &whole[..length])].into_iter().collect();
        assert!(Library::default().build(&"leg".into(), &folder).is_err());
    }
}

#[test]
fn a_long_chain_of_bones_is_written_and_read_again_and_a_longer_one_is_refused() {
    let chain = |length: usize| {
        let mut file = Gltf::new();
        let mesh = file.block([0.0; 3], [0.01; 3]);
        for link in 0..length {
            _ = file.node(
                link.checked_sub(1),
                json!({ "name": "link", "mesh": mesh, "translation": [0, 0.01, 0] }),
            );
        }
        load(file.folder())
    };
    assert_eq!(load(chain(200).unwrap().folder()).unwrap().parts.len(), 201);
    assert!(
        chain(201).unwrap_err().contains("200 deep")
            && chain(50_000).unwrap_err().contains("1,024 parts")
    );
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let files = files
        .iter()
        .map(|&(path, bytes)| File { path: path.to_owned(), bytes: bytes.to_vec() })
        .collect();
    let Ok(Reply::Bytes(zip)) = runaway_codecs::linked()(&Request::Zip(files)) else {
        unreachable!()
    };
    zip
}

fn sorted(files: &[(&str, &[u8])]) -> Result<String, String> {
    let arrival = Arrival::sort(
        files.iter().map(|&(path, bytes)| (path.to_owned(), bytes.to_vec())).collect(),
        &runaway_codecs::linked(),
    );
    let told = |Arrival { name, folder }: Arrival| {
        format!("{name}: {}", folder.files().map(|(path, _)| path).collect::<Vec<_>>().join(" "))
    };
    arrival.map(told).map_err(|error| error.to_string())
}

#[test]
fn what_is_dropped_is_named_and_sorted() {
    assert_eq!(
        sorted(&[("My Robot.glb", b""), ("skin.png", b"")]).unwrap(),
        "my_robot: My Robot.glb skin.png"
    );
    assert_eq!(
        sorted(&[("ant/leg.glb", b""), ("ant/big/head.glb", b""), ("ant/ant.blend", b"")]).unwrap(),
        "ant: big/head.glb leg.glb"
    );
    let packed = zip(&[
        ("out/ant/model.json", b""),
        ("out/ant/leg.glb", b""),
        ("__MACOSX/out/._leg.glb", b""),
        ("out/other.glb", b""),
    ]);
    assert_eq!(sorted(&[("download.ZIP", &packed)]).unwrap(), "ant: leg.glb model.json");
    assert_eq!(
        sorted(&[("3 cats.zip", &zip(&[("scene.gltf", b""), ("textures/a.png", b"")]))]).unwrap(),
        "model_3_cats: scene.gltf textures/a.png"
    );
}

#[test]
fn a_zip_that_claims_or_holds_too_much_is_refused() {
    let honest = zip(&[("a.bin", &[0; 50_000])]);
    let claiming = |size: u32| {
        let mut lie = honest.clone();
        let directory = lie.windows(4).rposition(|four| four == b"PK\x01\x02").unwrap();
        lie[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        sorted(&[("bomb.zip", &lie)]).unwrap_err()
    };
    assert_eq!(claiming(4_000_000_000), "bomb.zip: A model can be at most 100 MB.");
    assert!(
        claiming(10).contains("not a whole zip")
            && sorted(&[("cut.zip", &honest[..40])]).unwrap_err().contains("not a whole zip")
    );
}

#[test]
fn loose_segments_are_laid_in_a_row_and_a_file_named_after_a_part_replaces_it() {
    let segment = |height: f32| prop([-0.1, -height, -0.1], [0.1, 0.0, 0.1]).bytes();
    let loose = load(
        [("hip.gltf", 0.5), ("toe.gltf", 0.2)]
            .into_iter()
            .map(|(file, height)| (file.to_owned(), segment(height)))
            .collect(),
    )
    .unwrap();
    assert!(pivot(&loose, "toe").x - pivot(&loose, "hip").x > 0.2);

    let humanoid = common::library().get(&"humanoid".into()).unwrap().clone();
    let arrival = |file: &str| Arrival {
        name: "new".into(),
        folder: [(file.to_owned(), segment(1.0))].into_iter().collect::<Folder>(),
    };
    assert_eq!(
        ["Shin.001.gltf", "left-leg.gltf", "hat.gltf"].map(|file| arrival(file).fits(&humanoid)),
        [true, true, false]
    );
    let tall = load(arrival("Shin.001.gltf").over(&"humanoid".into(), None)).unwrap();
    assert!(tall.stands_in_for(&humanoid) && tall.report.ignored.is_empty());
    assert_near(
        pivot(&tall, "lower_body.right_leg") - pivot(&humanoid, "lower_body.right_leg"),
        [0.0, 0.65, 0.0],
    );
}
