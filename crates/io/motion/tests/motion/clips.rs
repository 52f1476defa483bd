use glam::{Quat, vec3};
use runaway_model::{Folder, Library, Name};
use runaway_motion::own_moves;
use serde_json::json;

use crate::{assert_near, library_of, print, reading, start};

/// A mast with a flag, and two animations of the same name.
fn signal() -> Library {
    let turns =
        [Quat::IDENTITY, Quat::from_rotation_z(60_f32.to_radians())].map(|turn| turn.to_array());
    let lists: [(&str, usize, &[f32]); 5] = [
        ("VEC3", 3, &[0.0, 0.0, 0.0, 0.2, 0.0, 0.0, 0.0, 0.8, 0.0]),
        ("SCALAR", 2, &[0.0, 2.0]),
        ("VEC4", 2, turns.as_flattened()),
        ("VEC3", 2, &[0.0, 0.0, 0.0, 0.0, 0.0, 2.0]),
        ("VEC3", 2, &[1.0, 1.0, 1.0, 2.0, 2.0, 2.0]),
    ];
    let mut binary = Vec::new();
    let mut accessors = Vec::new();
    for (kind, count, numbers) in lists {
        accessors.push(json!({
            "bufferView": 0, "byteOffset": binary.len(), "componentType": 5126,
            "type": kind, "count": count,
        }));
        binary.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    let samplers = [2, 3, 4].map(|output| json!({ "input": 1, "output": output }));
    let channel = |sampler: u8, node: u8, path: &str| {
        json!({
            "sampler": sampler,
            "target": { "node": node, "path": path },
        })
    };
    let travelling = [channel(0, 1, "rotation"), channel(1, 0, "translation")];
    let growing = [channel(0, 1, "rotation"), channel(2, 1, "scale")];
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "mast", "mesh": 0, "children": [1] },
            { "name": "flag", "mesh": 0, "translation": [0, 0.8, 0] },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "animations": [
            { "name": "Armature|Tip over", "samplers": samplers, "channels": travelling },
            { "name": "Tip over", "samplers": samplers, "channels": growing },
        ],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len() }],
        "buffers": [{ "byteLength": binary.len() }],
    });
    let description = json!({
        "format": 1,
        "source": "signal.glb",
        "parts": [{ "name": "flag", "node": "flag", "roll": [-90, 90] }],
    });
    let mut folder = Folder::default();
    folder.insert("signal.glb", runaway_codecs::glb(&gltf.to_string(), &binary));
    folder.insert("model.json", description.to_string().into_bytes());
    library_of("signal", folder)
}

fn moves(library: &Library) -> String {
    let name = Name::new("signal");
    let model = library.get(&name).unwrap_or_else(|| panic!("{:?}", library.status(&name)));
    print(own_moves(model, library, |_| false))
}

#[test]
fn an_animation_turns_its_parts_and_carries_the_body() {
    let library = signal();
    let mut run =
        start(&format!("add a = signal(x=1)\ntip_over(a)\n{}", moves(&library)), &library);
    for time in [0.5, 1.0, 2.0] {
        assert_near(reading(&mut run, time, "a.flag", "angles"), vec3(0.0, 0.0, 30.0 * time), 1.5);
        assert_near(reading(&mut run, time, "a", "position"), vec3(1.0, 0.0, time), 0.01);
    }
}

#[test]
fn each_animation_has_a_name_of_its_own_and_says_what_was_dropped() {
    let moves = moves(&signal());
    let lines: Vec<_> =
        moves.lines().filter(|line| line.starts_with("def") || line.contains('#')).collect();
    assert_eq!(lines.len(), 3, "{moves}");
    assert_eq!(lines[..2], ["def tip_over(who: signal):", "def tip_over_2(who: signal):"]);
    assert!(lines[2].contains("channel"), "{moves}");
}

#[test]
fn a_mirrored_part_gains_no_turn() {
    let file = &include_bytes!("../../../../../tests/files/anim-mirrored-blender.gltf")[..];
    let library = library_of("signal", [("a.gltf".to_owned(), file)].into_iter().collect());
    let mut run = start(&format!("add a = signal()\nlift(a)\n{}", moves(&library)), &library);
    assert_near(reading(&mut run, 0.0, "a.body.arm", "angles"), vec3(0.0, 0.0, 0.0), 1.5);
    assert_near(reading(&mut run, 1.0, "a.body.arm", "angles"), vec3(0.0, 0.0, 30.0), 1.5);
}
