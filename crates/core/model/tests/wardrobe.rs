//! Shapes, choices and faces, from `model.json` and from shape keys.
#![cfg(test)]

mod common;

use std::path::Path;
use std::sync::Arc;

use common::{Gltf, load};
use glam::{Vec3, vec3};
use runaway_model::rig::Change;
use runaway_model::{Expression, Folder, Library, Mesh, Model, Name, Outfit, Weights};
use serde_json::{Value, json};

fn described(description: &Value) -> Arc<Model> {
    load([("model.json".to_owned(), description.to_string().into_bytes())].into_iter().collect())
        .unwrap()
}

fn person() -> Arc<Model> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/models/person/model.json");
    load([("model.json".to_owned(), std::fs::read(path).unwrap())].into_iter().collect()).unwrap()
}

/// Positive only if its faces are wound outwards.
fn volume(mesh: &Mesh) -> f32 {
    let each = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|at| Vec3::from(mesh.positions[at as usize]));
        a.dot(b.cross(c)) / 6.0
    };
    mesh.triangles().map(each).sum()
}

#[test]
fn each_shape_is_closed_and_has_its_size() {
    use std::f32::consts::PI;
    for (shape, wanted) in [
        (json!({ "ball": 1, "sides": 64 }), 4.0 / 3.0 * PI),
        (
            json!({ "ball": 1, "sides": 64, "scale": [2, 1, -1], "at": [5, 0, 0], "mirror": true }),
            16.0 / 3.0 * PI,
        ),
        (json!({ "box": [1, 2, 3], "turn": [10, 20, 30] }), 6.0),
        (json!({ "box": [2, 2, 2], "round": 0.05 }), 8.0),
        (json!({ "lathe": [[0, 0], [1, 0], [0, 3]], "sides": 64 }), PI),
        (json!({ "ring": [2, 0.5], "sides": 64 }), PI * PI),
        (json!({ "tube": [[0, 0, 0, 1], [0, 0, 2, 1]], "flat": true, "sides": 64 }), 2.0 * PI),
        (json!({ "tube": [[0, 0, 0, 1], [2, 0, 0, 1]], "sides": 64 }), 10.0 / 3.0 * PI),
        (json!({ "group": [{ "box": [1, 1, 1] }], "repeat": 3, "each": { "at": [2, 0, 0] } }), 3.0),
    ] {
        let model = described(&json!({ "pieces": [{ "shapes": [shape] }] }));
        let found = volume(&model.wardrobe.pieces[0].mesh);
        assert!((found / wanted - 1.0).abs() < 0.025, "{shape}: {found}");
    }
}

#[test]
fn an_item_that_is_wrong_is_a_warning_that_names_it() {
    let ball = json!([{ "ball": 1 }]);
    for piece in [
        json!(7),
        json!({ "on": "tail", "shapes": ball }),
        json!({ "when": { "hat": "cap" }, "shapes": ball }),
        json!({ "colour": "#12345", "shapes": ball }),
        json!({ "shapes": [{ "ball": 1e30 }] }),
        json!({ "shapes": [{ "ball": 1, "arc": [90, 0] }] }),
        json!({ "shapes": [{ "tube": [[0, 0, 0, 1]] }] }),
        json!({ "shapes": [{ "group": [], "repeat": u64::MAX }] }),
        json!({ "shapes": [{ "ball": 1, "repeat": 999, "each": { "scale": 9 } }] }),
        json!({ "face": { "eyes": { "at": [0, 0, 0], "size": [0, 0] } } }),
    ] {
        let model = described(&json!({ "pieces": [{ "shapes": ball }, piece] }));
        let warnings = Vec::from_iter(model.report.warnings.iter().map(ToString::to_string));
        assert!(
            matches!(&warnings[..], [only] if only.contains("pieces: ")),
            "{piece}: {warnings:?}"
        );
        assert_eq!(model.wardrobe.pieces.len(), 1);
    }
}

#[test]
fn an_authors_own_files_can_be_alternatives_in_named_colours() {
    let mut gltf = Gltf::new();
    gltf.limb(None, "hat", [0.0; 3], [0.0; 3], [1.0; 3]);
    let description = json!({
        "choices": [{ "name": "hat", "options": ["none", "top"] }, { "name": "felt", "colours": ["#ff0000"] }],
        "pieces": [{ "shapes": [{ "ball": 1 }] }, { "when": { "hat": "top" }, "mesh": "thing.gltf", "colour": "felt" }],
    });
    let mut folder = gltf.folder();
    folder.insert("model.json", description.to_string().into_bytes());
    let model = load(folder).unwrap();
    let outfit = model.wardrobe.outfit(vec![1, 0x0000ff]);
    assert_eq!((&model.wardrobe.usual.pieces[..], &outfit.pieces[..]), (&[0][..], &[0, 1][..]));
    assert_eq!(model.wardrobe.pieces[1].mesh.color_in(0, &outfit), [0.0, 0.0, 1.0, 1.0]);
    assert!(model.report.ignored.is_empty() && model.report.warnings.is_empty());
}

fn shuffles(model: &Model, count: usize) -> Vec<Outfit> {
    let mut state = 1_u32;
    let mut random = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(state >> 8) / f64::from(1 << 24)
    };
    (0..count).map(|_| model.wardrobe.shuffle(&model.wardrobe.usual, &mut random)).collect()
}

fn hit(model: &Model, outfit: &Outfit, part: usize, from: Vec3, way: Vec3) -> Option<f32> {
    let worn = model.wardrobe.worn(outfit).filter(|piece| piece.part == part);
    worn.filter_map(|piece| piece.mesh.ray_hit(from, way)).reduce(f32::min)
}

#[test]
fn a_person_has_the_humanoids_parts_and_all_that_the_maker_promises() {
    let model = person();
    assert_eq!(model.report.warnings, []);
    assert!(model.has_parts_of(common::library().get(&Name::new("humanoid")).unwrap()));
    for (name, least) in [("skin", 12), ("hair", 14), ("top", 10), ("bottom", 6), ("headwear", 11)]
    {
        let (_, choice) = model.wardrobe.find(&Name::new(name)).unwrap();
        assert!(choice.options.len() + choice.colours.len() >= least, "{name}");
    }
}

/// A ball about a joint's pivot fills it whichever way it bends.
#[test]
fn no_joint_of_a_person_can_gape() {
    let model = person();
    for outfit in shuffles(&model, 48) {
        for part in model.posable_parts().skip(1) {
            let parent = model.joint(part).parent.unwrap();
            for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let way = (way + vec3(0.01, 0.02, 0.03)).normalize();
                let own = hit(&model, &outfit, part, way, -way);
                let above = hit(&model, &outfit, parent, model.joint(part).attach + way, -way);
                let name = &model.parts[part].name;
                assert!(
                    own.into_iter().chain(above).any(|metres| metres < 0.98),
                    "{name} {way} {:?}",
                    outfit.chosen
                );
            }
        }
    }
}

#[test]
fn nothing_pokes_through_a_persons_eyes_or_mouth_in_any_feeling() {
    let model = person();
    let (glasses, _) = model.wardrobe.find(&Name::new("glasses")).unwrap();
    for mut outfit in shuffles(&model, 12) {
        outfit.chosen[glasses] = 0;
        let outfit = model.wardrobe.outfit(outfit.chosen);
        let head = model.wardrobe.worn(&outfit).filter(|it| it.part == model.face.unwrap().part);
        let (faces, others): (Vec<_>, Vec<_>) = head.partition(|it| !it.mesh.motions.is_empty());
        for (expression, mesh) in (0..=Expression::Talk as usize)
            .flat_map(|it| faces.iter().map(move |face| (it, &face.mesh)))
        {
            let mut weights = Weights::default();
            weights[expression] = 1.0;
            // The whites, the teeth and the tongue.
            let is_bright = |&vertex: &usize| {
                mesh.dyes[vertex].choice().is_none() && mesh.colors[vertex][0] > 0.7
            };
            for vertex in (0..mesh.positions.len()).filter(is_bright).step_by(5) {
                let from = mesh.position_in(vertex, &weights) + Vec3::Z * 0.002;
                let is_hidden =
                    others.iter().any(|piece| piece.mesh.ray_hit(from, Vec3::Z).is_some());
                assert!(
                    !is_hidden,
                    "{} at {from}: {:?}",
                    Expression::NAMES[expression],
                    outfit.chosen
                );
            }
        }
    }
}

#[test]
fn pieces_follow_their_parts_through_the_rig_editor() {
    let (model, library) = (person(), common::library());
    let count =
        |model: &Model, part| model.wardrobe.pieces.iter().filter(|it| it.part == part).count();
    let arm = common::part(&model, "upper_body.left_arm");
    let renamed =
        model.change(arm, Change::Rename(Name::new("wing")), &library).ok().unwrap().model;
    assert_eq!(
        (&renamed.report.warnings[..], renamed.wardrobe.pieces.len()),
        (&[][..], model.wardrobe.pieces.len())
    );

    let head = model.face.unwrap().part;
    let twice =
        model.change(head, Change::Repeat { is_mirrored: false }, &library).ok().unwrap().model;
    assert_eq!(count(&twice, common::part(&twice, "upper_body.head_2")), count(&model, head));
    let headless = model.change(head, Change::Remove, &library).ok().unwrap().model;
    assert!(headless.face.is_none() && headless.report.warnings.is_empty());
}

#[test]
fn a_head_that_replaces_the_humanoids_does_not_get_its_face() {
    let mut gltf = Gltf::new();
    gltf.limb(None, "own", [0.0; 3], [0.0; 3], [0.3; 3]);
    let has_face = |file: &str| {
        let files = [("model.json", br#"{"extends": "humanoid"}"#.to_vec()), (file, gltf.bytes())];
        load(files.map(|(name, bytes)| (name.to_owned(), bytes)).into_iter().collect())
            .unwrap()
            .face
            .is_some()
    };
    assert!(has_face("hand.gltf") && !has_face("head.gltf"));
}

/// A head whose shape key number `n` lifts it by `n + 1` centimetres.
fn keyed(names: &[&str], extensions: Value) -> Folder {
    let mut gltf = Gltf::new();
    gltf.limb(None, "head", [0.0; 3], [0.0; 3], [1.0; 3]);
    let lift =
        |key: usize| json!({ "POSITION": gltf.floats(&[[0.0, 0.01 * (key + 1) as f32, 0.0]; 6]) });
    let targets = Value::from_iter((0..names.len()).map(lift));
    gltf.0["meshes"][0]["primitives"][0]["targets"] = targets;
    gltf.0["meshes"][0]["extras"] = json!({ "targetNames": names });
    gltf.0["extensions"] = extensions;
    gltf.folder()
}

#[test]
fn shape_keys_make_a_face_by_their_names_or_by_a_vrm_files_list() {
    use Expression::{Blink, Happy, Sad, Talk};
    let older = json!({ "VRM": { "blendShapeMaster": { "blendShapeGroups": [
        { "presetName": "joy", "binds": [{ "mesh": 0, "index": 1, "weight": 50 }] },
        { "presetName": "a", "binds": [{ "mesh": 0, "index": 0, "weight": 100 }, { "mesh": 9, "index": 1, "weight": 100 }] },
    ] } } });
    let newer = json!({ "VRMC_vrm": { "expressions": { "preset": {
        "sad": { "morphTargetBinds": [{ "node": 0, "index": 1, "weight": 1 }] },
        "blink": { "morphTargetBinds": [{ "node": 0, "index": 77, "weight": 1 }] },
    } } } });
    for (names, extensions, centimetres) in [
        (&["Blink", "Happy", "Wobble"][..], json!({}), [2.0, 0.0, 1.0, 0.0]),
        (
            &["eyeBlinkLeft", "eyeBlinkRight", "mouthSmile_L", "jawOpen"],
            json!({}),
            [3.0, 0.6, 3.0, 2.0],
        ),
        (&["Fcl_ALL_Sorrow", "Fcl_EYE_Close", "Fcl_MTH_A"], json!({}), [0.0, 1.0, 2.0, 3.0]),
        (&["x", "y"], older, [1.0, 0.0, 0.0, 1.0]),
        (&["x", "y"], newer, [0.0, 2.0, 0.0, 0.0]),
    ] {
        let folder = keyed(names, extensions);
        // The player reads it prepared, and has the codecs describe it.
        let mut light = Library::light();
        light.supply_codecs(Some(runaway_model::with_scenes(runaway_codecs::linked())));
        let prepared = light.build(&Name::new("thing"), &folder.prepared()).ok().unwrap();
        let read = load(folder).unwrap();
        assert_eq!(prepared.folder().bytes("model.json"), read.folder().bytes("model.json"));
        for model in [&*read, &prepared] {
            let mesh = &model.parts[model.face.unwrap().part].segment.as_ref().unwrap().mesh;
            let motion = mesh.motions[0].as_ref().unwrap();
            let found =
                [Happy, Sad, Blink, Talk].map(|it| (motion[it as usize][1] * 1e3).round() / 10.0);
            assert_eq!(found, centimetres, "{names:?}");
        }
    }
    assert!(load(keyed(&["Wobble"], json!({}))).unwrap().face.is_none());
}

#[test]
fn a_model_adds_to_the_wardrobe_that_it_extends() {
    let base = person();
    let mut library = Library::default();
    library.supply(Name::new("person"), Ok(base.folder()));
    let caped = json!({
        "extends": "person",
        "choices": [
            { "name": "cape", "options": ["false", "true"] },
            { "name": "skin", "colours": ["#00ff00"] },
        ],
        "pieces": [{ "on": "upper_body", "when": { "cape": true }, "shapes": [{ "ball": 0.1 }] }],
    });
    let folder = [("model.json".to_owned(), caped.to_string().into_bytes())].into_iter().collect();
    let model = library.build(&Name::new("hero"), &folder).ok().unwrap();
    let [old, new] =
        [&base.wardrobe, &model.wardrobe].map(|it| [it.choices.len(), it.pieces.len()]);
    assert_eq!((new, model.report.warnings.len()), (old.map(|count| count + 1), 0));
    assert_eq!(model.wardrobe.choices[0].usual, 0x00ff00);
}

#[test]
fn a_stance_rises_in_the_units_of_the_rest() {
    let model = described(&json!({
        "scale": 2,
        "pieces": [{ "shapes": [{ "ball": 1, "repeat": 1_000_000 }] }, { "shapes": [{ "ball": 1 }] }],
        "stances": [{ "rise": -0.25 }],
    }));
    // The piece that is too large takes no other with it.
    assert_eq!((model.wardrobe.stances[0].rise, model.wardrobe.pieces.len()), (-0.5, 1));
}
