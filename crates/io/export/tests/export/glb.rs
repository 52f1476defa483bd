use glam::{Affine3A, Quat, Vec3, vec3};
use runaway_export::{Export, Format, Options, Viewpoint};
use runaway_runtime::Time;
use serde_json::Value;

use crate::{BUSY, export, options, start};

/// A small player of glTF animations, written from the specification.
struct Gltf {
    json: Value,
    binary: Vec<u8>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

impl Gltf {
    fn with_options(source: &str, options: Options) -> Self {
        let bytes = export(source, options).bytes;
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]) as usize;
        assert_eq!((&bytes[..4], word(1), word(2)), (&b"glTF"[..], 2, bytes.len()));
        let (json, rest) = bytes[20..].split_at(word(3));
        Self {
            json: serde_json::from_slice(json).unwrap(),
            binary: rest.get(8..).unwrap_or_default().to_vec(),
        }
    }

    fn of(source: &str) -> Self {
        Self::with_options(source, options(Format::Gltf))
    }

    fn floats(&self, accessor: &Value) -> Vec<f32> {
        let view = &self.json["bufferViews"]
            [index(&self.json["accessors"][index(accessor)]["bufferView"])];
        let bytes = &self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }

    fn node(&self, name: &str) -> usize {
        items(&self.json["nodes"]).iter().position(|node| node["name"] == name).expect(name)
    }

    /// The time and the numbers of each key, if that property of the node is animated.
    fn keys(&self, node: usize, path: &str) -> Option<Vec<(f32, Vec<f32>)>> {
        let animation = &self.json["animations"][0];
        let is_wanted = |channel: &&Value| {
            channel["target"]["node"] == node && channel["target"]["path"] == path
        };
        let channel = items(&animation["channels"]).iter().find(is_wanted)?;
        let sampler = &animation["samplers"][index(&channel["sampler"])];
        let times = self.floats(&sampler["input"]);
        assert!(times.is_sorted_by(|earlier, later| earlier < later), "{times:?}");
        let values = self.floats(&sampler["output"]);
        let values = values.chunks(values.len() / times.len()).map(<[f32]>::to_vec);
        Some(times.into_iter().zip(values).collect())
    }

    /// The values on either side of `time`, and how far it is from the one to the other.
    fn span(&self, node: usize, path: &str, time: f32) -> Option<(Vec<f32>, Vec<f32>, f32)> {
        let Some(keys) = self.keys(node, path) else {
            let still: Vec<f32> =
                serde_json::from_value(self.json["nodes"][node][path].clone()).ok()?;
            return Some((still.clone(), still, 0.0));
        };
        let next = keys.partition_point(|(at, _)| *at <= time).clamp(1, keys.len() - 1);
        let (begin, from) = keys[next - 1].clone();
        let (end, to) = keys[next].clone();
        Some((from, to, ((time - begin) / (end - begin)).clamp(0.0, 1.0)))
    }

    fn world_from_node(&self, node: usize, time: f32) -> Affine3A {
        let vector = |path| {
            let (from, to, share) = self.span(node, path, time)?;
            Some(Vec3::from_slice(&from).lerp(Vec3::from_slice(&to), share))
        };
        let rotation = self
            .span(node, "rotation", time)
            .map(|(from, to, share)| Quat::from_slice(&from).slerp(Quat::from_slice(&to), share));
        let parent_from_node = Affine3A::from_scale_rotation_translation(
            vector("scale").unwrap_or(Vec3::ONE),
            rotation.unwrap_or_default(),
            vector("translation").unwrap_or_default(),
        );
        let is_parent = |other: &Value| items(&other["children"]).contains(&node.into());
        let parent = items(&self.json["nodes"]).iter().position(is_parent);
        parent.map_or(parent_from_node, |parent| {
            self.world_from_node(parent, time) * parent_from_node
        })
    }

    fn position(&self, name: &str, time: f32) -> Vec3 {
        self.world_from_node(self.node(name), time).translation.into()
    }

    /// How many nodes have a mesh, and have not been shrunk to nothing.
    fn visible_meshes(&self, time: f32) -> usize {
        let nodes = items(&self.json["nodes"]).iter().enumerate();
        let with_meshes = nodes.filter(|(_, node)| node.get("mesh").is_some());
        with_meshes
            .filter(|(node, _)| self.world_from_node(*node, time).matrix3.determinant() != 0.0)
            .count()
    }
}

#[test]
fn every_part_stays_within_two_millimetres_of_the_run() {
    let gltf = Gltf::of(BUSY);
    let mut run = start(BUSY);
    for step in 0..60 {
        let time = f64::from(step) * 0.037;
        run.play_to(Time::from_seconds(time));
        let sample = run.sample();
        let parts = sample["parts"].as_object().unwrap();
        assert!(parts.len() > 10);
        for (name, part) in parts {
            let wanted: [f32; 3] = serde_json::from_value(part["position"].clone()).unwrap();
            let miss = gltf.position(name, time as f32).distance(wanted.into());
            assert!(miss < 0.002, "{name} is {miss} m out at {time} s");
        }
    }
}

#[test]
fn a_steady_move_has_two_keys_and_what_is_still_has_none() {
    let gltf = Gltf::of("add a = box()\nadd b = box(x=3)\na.move(up, 4, seconds=2, ease=linear)");
    let wanted = vec![(0.0, vec![0.0; 3]), (2.0, vec![0.0, 4.0, 0.0])];
    assert_eq!(gltf.keys(gltf.node("a"), "translation"), Some(wanted));
    assert_eq!(items(&gltf.json["animations"][0]["channels"]).len(), 1);
    assert_eq!(gltf.position("b", 1.0), vec3(3.0, 0.0, 0.0));
}

#[test]
fn two_whole_turns_survive_in_a_few_keys() {
    let gltf = Gltf::of("add a = box()\na.yaw(720, ease=linear)");
    let keys = gltf.keys(gltf.node("a (pivot)"), "rotation").unwrap();
    let turns: Vec<_> = keys.iter().map(|(_, value)| Quat::from_slice(value)).collect();
    let steps: Vec<_> =
        turns.windows(2).map(|pair| pair[0].angle_between(pair[1]).to_degrees()).collect();
    assert!(steps.len() <= 7 && steps.iter().all(|&degrees| degrees < 121.0), "{steps:?}");
    assert!((steps.iter().sum::<f32>() - 720.0).abs() < 0.5, "{steps:?}");
}

#[test]
fn a_jump_is_sharp_and_the_animation_lasts_through_a_final_wait() {
    let gltf = Gltf::of("add a = box()\nwait(1)\na.move(up, 5, seconds=0)\nwait(2)");
    assert_eq!([0.9999, 1.0].map(|time| gltf.position("a", time).y), [0.0, 5.0]);
    assert_eq!(gltf.keys(gltf.node("a"), "translation").unwrap().last().unwrap().0, 3.0);
}

#[test]
fn a_copy_shares_its_mesh_and_is_seen_only_while_it_is_there() {
    let gltf = Gltf::of(
        "add a = box()\nwait(1)\nb = a.copy()\nwait(1)\nb.remove()\nwait(1)\na.hide(seconds=0)",
    );
    assert_eq!([0.5, 1.5, 2.5, 3.0].map(|time| gltf.visible_meshes(time)), [1, 2, 1, 0]);
    assert_eq!(items(&gltf.json["meshes"]).len(), 1);
}

#[test]
fn the_camera_is_the_scenes_own_or_else_the_viewpoint() {
    let view = Viewpoint { eye: vec3(1.0, 2.0, 3.0), turn: Quat::IDENTITY, zoom: 1.0 };
    let options = Options { view, ..options(Format::Gltf) };
    let empty = Gltf::with_options("", options);
    assert_eq!(empty.position("(view)", 0.0), view.eye);
    assert!(empty.json.get("animations").is_none() && empty.json.get("buffers").is_none());

    let filmed = Gltf::with_options("add lens = camera(x=4, y=1, z=0, yaw=-90, pitch=0)", options);
    assert_eq!(items(&filmed.json["cameras"]).len(), 1);
    let world_from_lens = filmed.world_from_node(filmed.node("lens (lens)"), 0.0);
    assert!(world_from_lens.transform_point3(Vec3::NEG_Z).abs_diff_eq(vec3(3.0, 1.0, 0.0), 1e-4));
}

#[test]
fn a_figure_that_has_long_stood_still_moves_only_from_when_it_is_told_to() {
    let gltf = Gltf::of(
        "add a = box()\nadd b = box(x=5)\nrepeat 4:\n    b.yaw(10, seconds=0.25)\n\
         a.move(up, 1, seconds=0)\nrepeat 4:\n    wait(0.25)\na.move(up, 2, seconds=1)",
    );
    for (time, height) in [(0.5, 0.0), (0.99, 0.0), (1.01, 1.0), (2.0, 1.0), (2.5, 2.0)] {
        assert!((gltf.position("a", time).y - height).abs() < 0.002, "{time}");
    }
}

#[test]
fn copies_that_stand_still_take_little_work() {
    let shares = |seconds: f64| {
        let options = Options { length: Time::from_seconds(seconds), ..options(Format::Gltf) };
        let mut export = Export::new(start("add a = humanoid()\nforever:\n    a.copy()"), options);
        std::iter::repeat_with(|| export.work(1000).unwrap()).take_while(|done| !done).count()
    };
    assert!(shares(10.0) <= 15 * shares(1.0));
}

#[test]
fn a_face_is_morph_targets_whose_weights_follow_the_run() {
    let source = "add ada = dog()\nadd toy = ball(x=1)\nwait(5)\nada.feel(sad, seconds=0)\nwait(1)\n\
        ada.look_at(toy)\nada.feel(laughing)\nada.say(\"Hello there\")";
    let gltf = Gltf::of(source);
    let face = gltf.node("ada.head (piece)");
    let mesh = &gltf.json["meshes"][index(&gltf.json["nodes"][face]["mesh"])];
    assert_eq!(mesh["extras"]["targetNames"][1], "sad");
    let mut run = start(source);
    for time in (0..250).map(|step| f64::from(step) * 0.0337) {
        run.play_to(Time::from_seconds(time));
        let (from, to, share) = gltf.span(face, "weights", time as f32).unwrap();
        for (own, wanted) in run.stage().expression(0, run.now()).unwrap().into_iter().enumerate() {
            let found = from[own] + (to[own] - from[own]) * share;
            // A mouth moves too quickly for keys to follow it closely.
            let most = if own == runaway_model::Expression::Talk as usize { 0.25 } else { 0.03 };
            assert!((found - wanted).abs() < most, "{own} is {found}, not {wanted}, at {time} s");
        }
    }
}

#[test]
fn outfits_a_wheelchair_and_a_giant_hand_are_as_in_the_run() {
    let source = "add ada = person(age=child)\nada.left_arm.size(2)\n\
        ada.wear(wheelchair=true, headwear=crown)\nada.move(forward, 3)";
    let gltf = Gltf::of(source);
    let mut run = start(source);
    for time in [0.0, 0.5, 0.99, 1.0, 1.5] {
        run.play_to(Time::from_seconds(time));
        assert_eq!(gltf.visible_meshes(time as f32), run.stage().bodies()[0].outfit().pieces.len());
        for (name, part) in run.sample()["parts"].as_object().unwrap() {
            let wanted: [f32; 3] = serde_json::from_value(part["position"].clone()).unwrap();
            let miss = gltf.position(name, time as f32).distance(wanted.into());
            assert!(miss < 0.002, "{name} is {miss} m out at {time} s");
        }
    }
    assert!(gltf.keys(gltf.node("ada (wheel)"), "rotation").unwrap().len() > 4);
}
