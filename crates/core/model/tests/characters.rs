//! What is guessed of a character as it arrives: its limbs, its facing and its size.
#![cfg(test)]

mod common;

use std::collections::BTreeMap;

use common::{Gltf, assert_near, import, library, load, part, pivot};
use glam::{Quat, Vec3, vec3};
use runaway_model::rig::{self, Biped};
use runaway_model::{Model, ModelFault, Stop};
use serde_json::{Value, json};

/// Each has its name, its parent's, where it starts, where it ends, and how thick it is. A name
/// with `*` is on both sides.
type Bone = (&'static str, &'static str, [f32; 3], [f32; 3], f32);

const RIGIFY: &[Bone] = &[
    ("DEF-spine", "", [0.0, 0.9, 0.0], [0.0, 1.05, 0.0], 0.12),
    ("DEF-spine.001", "DEF-spine", [0.0, 1.05, 0.0], [0.0, 1.2, 0.0], 0.12),
    ("DEF-spine.003", "DEF-spine.001", [0.0, 1.2, 0.0], [0.0, 1.4, 0.0], 0.13),
    ("DEF-spine.004", "DEF-spine.003", [0.0, 1.45, 0.0], [0.0, 1.5, 0.0], 0.04),
    ("DEF-spine.006", "DEF-spine.004", [0.0, 1.55, 0.0], [0.0, 1.63, 0.0], 0.09),
    ("DEF-hair", "DEF-spine.006", [0.0, 1.65, 0.0], [0.0, 1.7, 0.0], 0.1),
    ("DEF-shoulder.*", "DEF-spine.003", [0.03, 1.42, 0.0], [0.16, 1.42, 0.0], 0.03),
    ("DEF-upper_arm.*", "DEF-shoulder.*", [0.18, 1.42, 0.0], [0.45, 1.42, 0.0], 0.04),
    ("DEF-forearm.*", "DEF-upper_arm.*", [0.46, 1.42, 0.0], [0.7, 1.42, 0.0], 0.03),
    ("DEF-hand.*", "DEF-forearm.*", [0.72, 1.42, 0.0], [0.85, 1.42, 0.0], 0.02),
    ("DEF-pelvis.*", "DEF-spine", [0.02, 0.95, 0.0], [0.12, 1.0, 0.0], 0.03),
    ("DEF-thigh.*", "DEF-spine", [0.1, 0.9, 0.0], [0.1, 0.55, 0.0], 0.06),
    ("DEF-shin.*", "DEF-thigh.*", [0.1, 0.5, 0.0], [0.1, 0.13, 0.0], 0.05),
    ("DEF-foot.*", "DEF-shin.*", [0.1, 0.08, 0.0], [0.1, 0.04, 0.15], 0.04),
];

struct Sculpt {
    turn: Quat,
    scale: f32,
    /// No node lies inside another.
    is_flat: bool,
    rename: fn(&str, usize) -> String,
}

const PLAIN: Sculpt =
    Sculpt { turn: Quat::IDENTITY, scale: 1.0, is_flat: false, rename: |name, _| name.to_owned() };
const NAMELESS: Sculpt = Sculpt { rename: |_, index| format!("n{index}"), ..PLAIN };

/// The file, and each node's place in it by its name before any renaming.
fn sculpt(bones: &[Bone], how: &Sculpt) -> (Gltf, BTreeMap<String, usize>) {
    let mut file = Gltf::new();
    let mut nodes = BTreeMap::new();
    let mut origins = Vec::new();
    for &(name, parent, start, end, thickness) in bones {
        let sides = if name.contains('*') { &[("L", 1.0), ("R", -1.0)][..] } else { &[("", 1.0)] };
        for &(side, way) in sides {
            let [start, end] =
                [start, end].map(|point| how.turn * (Vec3::from(point) * vec3(way, 1.0, 1.0)));
            let parent = nodes.get(&parent.replace('*', side)).copied().filter(|_| !how.is_flat);
            let name = name.replace('*', side);
            let [at, min, max] = [
                start - parent.map_or(Vec3::ZERO, |parent: usize| origins[parent]),
                start.min(end) - start - thickness,
                start.max(end) - start + thickness,
            ]
            .map(|point| (point * how.scale).to_array());
            let node = file.limb(parent, &(how.rename)(&name, origins.len()), at, min, max);
            nodes.insert(name, node);
            origins.push(start);
        }
    }
    (file, nodes)
}

fn humanoid_of(model: &Model) -> Value {
    Biped::of(model).map_or(Value::Null, |biped| biped.json())
}

/// What the guess should be for a sculpt of `RIGIFY`.
fn rigify_answer(file: &Gltf, nodes: &BTreeMap<String, usize>) -> Value {
    let name = |bone: &str| &file.0["nodes"][nodes[bone]]["name"];
    json!({
        "head": name("DEF-spine.006"),
        "left_arm": name("DEF-upper_arm.L"),
        "right_arm": name("DEF-upper_arm.R"),
        "left_leg": name("DEF-thigh.L"),
        "right_leg": name("DEF-thigh.R"),
    })
}

fn turned(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

#[test]
fn a_head_and_limbs_are_found_whatever_their_names_and_whichever_way_they_face() {
    let hip_and_leg = |name: &str, _| {
        name.replace("thigh", "hip").replace("shin", "leg").replace("pelvis", "leg_armor")
    };
    let as_seen = |name: &str, _| name.replace(".L", ".r").replace(".R", ".l");
    let ways = [
        PLAIN,
        NAMELESS,
        Sculpt { rename: hip_and_leg, ..PLAIN },
        Sculpt { rename: as_seen, ..PLAIN },
        Sculpt { is_flat: true, ..PLAIN },
        Sculpt { is_flat: true, ..NAMELESS },
        Sculpt { turn: turned(180.0), ..PLAIN },
        Sculpt { turn: turned(180.0), ..NAMELESS },
        Sculpt { turn: turned(90.0), ..PLAIN },
        Sculpt { turn: turned(-90.0), scale: 100.0, ..PLAIN },
    ];
    for (index, how) in ways.iter().enumerate() {
        let (file, nodes) = sculpt(RIGIFY, how);
        assert_eq!(humanoid_of(&import(&file.folder())), rigify_answer(&file, &nodes), "{index}");
    }
}

#[test]
fn a_biped_that_faced_away_is_matched_with_its_feet_ahead_and_its_left_on_the_left() {
    let library = library();
    let template = library.get(&"humanoid".into()).unwrap();
    for how in [PLAIN, NAMELESS] {
        let model = import(&sculpt(RIGIFY, &Sculpt { turn: turned(180.0), ..how }).0.folder());
        let mapping = rig::guess(&model, template);
        assert!(template.posable_parts().skip(1).all(|role| mapping[role].is_some()));
        let model = rig::map(&model, template, &mapping, &library).unwrap().model;
        let foot = "lower_body.left_leg.shin.foot";
        assert_near(pivot(&model, foot), [0.1, 0.08, 0.0]);
        assert!(model.parts[part(&model, foot)].segment.as_ref().unwrap().bounds.center().z > 0.05);
    }
}

#[test]
fn eyes_say_which_way_a_figure_with_no_feet_faces() {
    let mut bones = RIGIFY[..RIGIFY.len() - 1].to_vec();
    bones.push(("eye*", "DEF-spine.006", [0.04, 1.6, 0.09], [0.04, 1.6, 0.1], 0.01));
    let rename =
        |name: &str, index| if name.contains("eye") { "Eye".into() } else { format!("n{index}") };
    let (file, nodes) = sculpt(&bones, &Sculpt { turn: turned(180.0), rename, ..PLAIN });
    assert_eq!(humanoid_of(&import(&file.folder())), rigify_answer(&file, &nodes));
}

#[test]
fn a_vrm_file_says_which_bone_is_which_and_which_way_it_faces() {
    // Not the parts that a guess would choose.
    let listed = [
        ("head", "DEF-spine.004"),
        ("leftUpperArm", "DEF-shoulder.L"),
        ("rightUpperArm", "DEF-shoulder.R"),
        ("leftUpperLeg", "DEF-shin.L"),
        ("rightUpperLeg", "DEF-shin.R"),
    ];
    for (extension, degrees) in [("VRM", 180.0), ("VRMC_vrm", 0.0)] {
        let (mut file, nodes) = sculpt(RIGIFY, &Sculpt { turn: turned(degrees), ..NAMELESS });
        let bones = listed.map(|(bone, name)| (bone, json!({ "bone": bone, "node": nodes[name] })));
        let bones = match extension {
            "VRM" => Value::from_iter(bones.map(|(_, bone)| bone)),
            _ => Value::from_iter(bones),
        };
        file.0["extensions"] = json!({ extension: { "humanoid": { "humanBones": bones } } });
        let glb = runaway_codecs::glb(&file.0.to_string(), &[]);
        let model = import(&[("a.vrm".to_owned(), glb)].into_iter().collect());
        let guess = humanoid_of(&model);
        let found =
            ["head", "left_arm", "right_arm", "left_leg", "right_leg"].map(|key| &guess[key]);
        assert_eq!(json!(found), json!(listed.map(|(_, name)| format!("n{}", nodes[name]))));
        assert_eq!(model.parts[part(&model, &format!("n0.n{}", nodes["DEF-thigh.L"]))].side, 1);
    }
}

#[test]
fn a_lorry_is_no_biped_and_cannot_be_matched_as_one() {
    let lorry: &[Bone] = &[
        ("chassis", "", [0.0, 1.2, -1.5], [0.0, 1.2, 1.5], 0.8),
        ("front.*", "chassis", [0.8, 0.4, 1.5], [0.9, 0.4, 1.5], 0.4),
        ("back.*", "chassis", [0.8, 0.4, -1.5], [0.9, 0.4, -1.5], 0.4),
        ("mirror.*", "chassis", [0.9, 1.7, 2.0], [1.1, 1.7, 2.0], 0.1),
    ];
    let model = import(&sculpt(lorry, &PLAIN).0.folder());
    assert_eq!(humanoid_of(&model), Value::Null);
    assert_near(model.bounds(&model.solve(&model.rest_pose())).unwrap().size(), [2.6, 2.0, 4.6]);
    let library = library();
    let template = library.get(&"humanoid".into()).unwrap();
    let mapped = rig::map(&model, template, &rig::guess(&model, template), &library);
    assert!(
        matches!(mapped, Err(Stop::Broken(error)) if *error.fault == ModelFault::NoLimbsMatched)
    );
}

#[test]
fn only_an_arriving_character_is_renamed_turned_and_resized() {
    let folder = sculpt(RIGIFY, &Sculpt { turn: turned(180.0), scale: 2.5, ..PLAIN }).0.folder();
    let arrived = import(&folder);
    assert_near(pivot(&arrived, "DEF_spine.DEF_spine_001"), [0.0, 1.05 * 1.7 / 1.8, 0.0]);
    assert!(pivot(&arrived, "DEF_spine.DEF_thigh_L").x > 0.0);

    let stored = load(folder).unwrap();
    assert_near(pivot(&stored, "DEF_spine.DEF_spine"), [0.0, 1.05 * 2.5, 0.0]);
    assert!(pivot(&stored, "DEF_spine.DEF_thigh_L").x < 0.0);
}

#[test]
fn siblings_with_blenders_endings_are_numbered_in_order() {
    let mut file = Gltf::new();
    for (index, name) in ["Cube", "Cube_3", "Cube.001", "cube.002", "Cube_2"].iter().enumerate() {
        file.limb(None, name, [index as f32, 0.0, 0.0], [0.0; 3], [1.0; 3]);
    }
    let wanted = ["Cube", "Cube_3", "Cube_2", "cube_4", "Cube_2_2"];
    assert_eq!(load(file.folder()).unwrap().report.parts, wanted);
    assert_eq!(import(&file.folder()).report.parts, wanted);
}

#[test]
fn a_foot_that_slides_to_keep_up_with_its_shin_is_joined_to_it() {
    let mut bones = RIGIFY.to_vec();
    bones[RIGIFY.len() - 1].1 = "";
    let (mut file, nodes) = sculpt(&bones, &PLAIN);
    let swings = [0.0, -20.0, -40.0_f32].map(|degrees| Quat::from_rotation_x(degrees.to_radians()));
    let ankles = swings.map(|swing| vec3(0.1, 0.9, 0.0) + swing * vec3(0.0, -0.82, 0.0));
    let times = file.floats(&[[0.0], [0.5], [1.0]]);
    let outputs =
        [file.floats(&swings.map(|own| own.to_array())), file.floats(&ankles.map(Into::into))];
    let target = |name: &str, path: &str| json!({ "node": nodes[name], "path": path });
    let animation = json!({
        "samplers": outputs.map(|output| json!({ "input": times, "output": output })),
        "channels": [
            { "sampler": 0, "target": target("DEF-thigh.L", "rotation") },
            { "sampler": 1, "target": target("DEF-foot.L", "translation") },
        ],
    });
    file.push("animations", animation);
    let model = import(&file.folder());
    assert_near(pivot(&model, "DEF_spine.DEF_thigh_L.DEF_shin_L.DEF_foot_L"), [0.1, 0.08, 0.0]);
}

#[test]
fn legs_that_slide_along_with_a_trunk_are_not_joined_to_it() {
    let (mut file, nodes) = sculpt(RIGIFY, &Sculpt { is_flat: true, ..PLAIN });
    let times = file.floats(&[[0.0], [1.0]]);
    let mut samplers = Vec::new();
    let mut channels = Vec::new();
    for name in ["DEF-spine", "DEF-thigh.L", "DEF-thigh.R"] {
        let at: [f32; 3] =
            serde_json::from_value(file.0["nodes"][nodes[name]]["translation"].clone()).unwrap();
        let output = file.floats(&[at, [at[0], at[1] - 0.3, at[2]]]);
        let target = json!({ "node": nodes[name], "path": "translation" });
        channels.push(json!({ "sampler": samplers.len(), "target": target }));
        samplers.push(json!({ "input": times, "output": output }));
    }
    file.push("animations", json!({ "samplers": samplers, "channels": channels }));
    assert!(import(&file.folder()).report.parts.iter().all(|path| !path.contains('.')));
}
