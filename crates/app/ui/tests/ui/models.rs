//! What a model author does: dropping glTF files, rigging them, and swapping segments.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use glam::dvec3;
use serde_json::{Value, json};

use crate::student::*;

fn segment(path: &str) -> Vec<u8> {
    read(&format!("assets/models/{path}.glb"))
}

/// A post of two bones, `size` times 1.6 m tall: its .gltf file and its buffer.
fn post(size: f32) -> (Vec<u8>, Vec<u8>) {
    let corners = [0.0, 0.8, 1.6].map(|y| [-0.15, 0.15].map(|x| [x * size, y * size, 0.0]));
    let weights = [1.0, 1.0, 0.5, 0.5, 0.0, 0.0].map(|share| [share, 1.0 - share, 0.0, 0.0]);
    let binds =
        [0.0, -0.8 * size].map(|y| glam::Mat4::from_translation(glam::Vec3::Y * y).to_cols_array());
    let lists: [(_, _, &[f32]); 5] = [
        ("VEC3", 6, corners.as_flattened().as_flattened()),
        ("VEC2", 6, &[0.5; 12]),
        ("VEC4", 6, [[0.0, 1.0, 0.0, 0.0]; 6].as_flattened()),
        ("VEC4", 6, weights.as_flattened()),
        ("MAT4", 2, binds.as_flattened()),
    ];
    let mut buffer = Vec::new();
    let mut accessors = Vec::new();
    for (shape, count, numbers) in lists {
        accessors.push(json!({
            "bufferView": 0, "byteOffset": buffer.len(),
            "type": shape, "count": count, "componentType": 5126,
        }));
        buffer.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    // The padding makes it large enough to be stored apart from the project.
    buffer.resize(40_000, 0);
    let attributes = json!({ "POSITION": 0, "TEXCOORD_0": 1, "JOINTS_0": 2, "WEIGHTS_0": 3 });
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 2] }],
        "nodes": [
            { "name": "Bone", "children": [1] },
            { "name": "Bone.001", "translation": [0.0, 0.8 * size, 0.0] },
            { "mesh": 0, "skin": 0 },
        ],
        "skins": [{ "joints": [0, 1], "inverseBindMatrices": 4 }],
        "meshes": [{ "primitives": [{ "mode": 5, "material": 0, "attributes": attributes }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "textures/paint.png" }],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": buffer.len() }],
        "buffers": [{ "uri": "post.bin", "byteLength": buffer.len() }],
    });
    (gltf.to_string().into(), buffer)
}

fn paint() -> Vec<u8> {
    read("assets/models/bird/picture.png")
}

#[track_caller]
fn part_arrives<'a>(student: &'a mut Student, name: &str) -> &'a mut Student {
    student.wait_for(name, |student| student.has_part(name))
}

fn with_post() -> Student {
    let (gltf, buffer) = post(1.0);
    let mut student = newcomer();
    student.drop_files(&[("Post.gltf", &gltf), ("post.bin", &buffer), ("paint.png", &paint())]);
    part_arrives(&mut student, "post.Bone.Bone_001");
    student
}

#[track_caller]
fn open_rig<'a>(student: &'a mut Student, character: &str) -> &'a mut Student {
    student.press(&format!("The model of {character}")).choose("Open the model maker")
}

fn setting(query: Query) -> Query {
    query.in_list("Rig settings")
}

#[test]
fn a_dropped_model_is_rigged_and_its_commands_follow_its_new_names_and_limits() {
    let mut student = with_post();
    student.click(part("post.Bone")).click(part("post.Bone.Bone_001")).click(command("roll −45°*"));
    open_rig(student.click(part("post")), "post").sees("*2 parts, with 4 triangles*");
    student.click(setting(field("Height"))).enter("2");
    student.click(row("Bone_001")).press("Rename Bone_001").enter("top");
    student.press("yaw: free").choose("fixed").press("roll: free").choose("limited");
    student.click(setting(field("Least roll"))).enter("-80");
    let roll = |student: &Student| student.angles("post.Bone.top")[2];
    student.wait_for("a swing one way", |student| roll(student) < -60.0);
    student.wait_for("a swing back", |student| roll(student) > 30.0);
    student.press("Done").assert_text("add post = post(*)\n\npost.Bone.top.roll(-45)\n");

    student.click(button("degrees: −45°").within("Program")).enter("-120").reload().play_to_end();
    assert_eq!(student.angles("post.Bone.top"), [0.0, 0.0, -80.0]);
    assert_eq!(student.position("post.Bone.top"), student.position("post").with_y(1.0));
}

#[test]
fn a_models_folder_is_downloaded_and_a_copy_of_the_project_has_its_large_files() {
    let mut student = with_post();
    let (name, zip) = open_rig(&mut student, "post").press("Download its folder").download();
    assert_eq!(name, "post.zip");
    part_arrives(student.drop_files(&[(&name, &zip)]), "post_2.Bone.Bone_001");

    student.press("File").choose("My projects…").press("Duplicate*").press("Open *copy*");
    part_arrives(&mut student, "post_2.Bone.Bone_001").finds(button("*(copy)"));
    let file: Value = serde_json::from_slice(&student.keys("Control+s").download().1).unwrap();
    assert_eq!(file["models"]["post"]["post.bin"], BASE64_STANDARD.encode(post(1.0).1));
}

#[test]
fn a_missing_buffer_is_asked_for_and_a_missing_texture_and_a_huge_size_are_warnings() {
    let mut student = student("add ada = humanoid(x=-1)\n");
    student.drop_files(&[("cut.glb", &segment("spider/leg")[..200])]);
    student.sees("*The model was not added. cut.glb: This is not a whole glTF file*");

    let (gltf, buffer) = post(100.0);
    student.drop_files(&[("Post.gltf", &gltf)]);
    student.sees("*Post.gltf: It needs post.bin, which is not in the model's folder.*");
    student.tab.to_pick.replace(vec![("post.bin".to_owned(), buffer)]);
    student.press("Choose the file…");
    student
        .sees("post is here. It was 160 m across, and has been made 1.7 m*")
        .sees("*paint.png is missing*");
    let height = part_arrives(&mut student, "post.Bone.Bone_001").position("post.Bone.Bone_001").y;
    assert!((height - 0.85).abs() < 1e-3);

    student.drop_files(&[("paint.png", &paint())]).sees("*That file is now part of post.*");
    student.wait_for("the warning to go", |student| !student.has(words("*paint.png is missing*")));
    student.assert_text("add ada = humanoid(x=-1)\nadd post = post(*)\n");
}

#[test]
fn dropped_segments_swap_parts_and_a_character_changes_into_another_of_its_skeleton() {
    let mut student = student(
        "add ada = humanoid(x=-1)\nadd ben = humanoid(x=1)\n\
         ben.lower_body.left_leg.shin.pitch(30, seconds=0.1)\n",
    );
    let hips = |student: &Student, who| student.position(&format!("{who}.lower_body")).y;
    let usual = hips(&student, "ben");
    let [shin, head] = ["humanoid/arm", "robot/head"].map(segment);
    student.drop_files_on(image("ben on the stage"), &[("shin.glb", &shin), ("head.glb", &head)]);
    student.sees("ben has new parts*");
    assert!((hips(&student, "ben") - (usual - 0.1)).abs() < 0.01);
    assert_eq!(hips(&student, "ada"), usual);

    student.click(part("ada")).press("The model of ada");
    assert!(!student.has(menu_item("*Spider*")) && !student.has(menu_item("*Dog*")));
    student.choose("Change into Scientist");
    student.assert_text("add ada = scientist(x=-1)\nadd ben = ben_humanoid(x=1)*");
    assert_eq!(student.play_to_end().angles("ben.lower_body.left_leg.shin")[1], 30.0);
}

#[test]
fn loose_segments_are_built_into_a_biped_that_the_humanoids_walk_works_on() {
    let mut student = newcomer();
    let [torso, limb] = ["humanoid/upper_body", "humanoid/leg"].map(segment);
    student.drop_files(&[("torso.glb", &torso), ("leg.glb", &limb), ("shin.glb", &limb)]);
    open_rig(part_arrives(&mut student, "model.torso"), "model");
    for (part, x, y) in [("torso", "0", "0.75"), ("leg", "0.1", "0.72"), ("shin", "0.1", "0.36")] {
        student.click(row(part));
        student.click(setting(field("Place x"))).enter(x);
        student.click(setting(field("Place y"))).enter(y);
    }
    student.click(setting(button("Joined to model"))).choose("leg");
    student.click(row("leg")).click(setting(button("Mirror")));
    assert!(student.position("model.leg_2.shin").distance(dvec3(-0.1, 0.36, 0.0)) < 0.005);

    student.click(row("model")).press("Make it walk like a humanoid…");
    student.finds(button("left_leg.shin: leg.shin")).press("Use these").press("Done");
    student.click(command("walk 2 steps")).play_to_end();
    assert!(student.position("model").z > 1.0);
    assert!(student.position("model.lower_body.right_leg.shin.foot").x < -0.09);
}
