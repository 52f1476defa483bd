//! Files that are dropped together, and models whose rigs are changed.

use glam::Quat;
use runaway_codecs::{Pixels, Reply, Request};
use runaway_editor::{Action, Dialog, DropTarget, Effect, ImportAction, RigAction, RigChange};
use runaway_model::rig::Change;
use runaway_platform::File;
use serde_json::{Value, json};

use crate::driver::{Driver, editor};

const CAPTURE: &[u8] = include_bytes!("../../../../../tests/files/ctrl-z.bvh");
const FLAG: &[u8] = b"mtllib flag.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3";

fn png() -> Vec<u8> {
    let request = Request::Png(Pixels { width: 1, height: 1, rgba: &[255; 4] });
    let Ok(Reply::Bytes(bytes)) = runaway_codecs::linked()(&request) else { panic!() };
    bytes
}

/// A biped with a kick, or only its bones and the kick.
fn kicker(has_shapes: bool) -> Vec<u8> {
    let mut nodes = vec![
        json!({ "name": "Hips", "translation": [0, 0.9, 0], "children": [1, 3, 6, 9, 12] }),
        json!({ "name": "Spine", "translation": [0, 0.3, 0], "children": [2] }),
        json!({ "name": "Head", "translation": [0, 0.4, 0] }),
    ];
    for (side, x) in [("Left", 1.0), ("Right", -1.0)] {
        let arm = (["Arm", "ForeArm", "Hand"], [0.3 * x, 0.5, 0.0], -0.3);
        let leg = (["UpLeg", "Leg", "Foot"], [0.12 * x, 0.0, 0.0], -0.42);
        for (names, top, drop) in [arm, leg] {
            for (link, name) in names.into_iter().enumerate() {
                let at = if link == 0 { top } else { [0.0, drop, 0.0] };
                let children = Vec::from_iter((link < 2).then_some(nodes.len() + 1));
                let name = format!("{side}{name}");
                nodes.push(json!({ "name": name, "translation": at, "children": children }));
            }
        }
    }
    for node in nodes.iter_mut().filter(|_| has_shapes) {
        node["mesh"] = 0.into();
    }
    let kick = Quat::from_euler(glam::EulerRot::YXZ, 0.3, 0.8, 0.0);
    let turns = [Quat::IDENTITY, kick].map(|turn| turn.to_array());
    let corners = [-0.05, -0.1, -0.05, 0.05, -0.1, 0.05, 0.0, 0.1, 0.0];
    let numbers = [&corners[..], &[0.0, 1.0], turns.as_flattened()].concat();
    let binary: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let accessors = [("VEC3", 3, 0), ("SCALAR", 2, 36), ("VEC4", 2, 44)].map(|(kind, count, at)| {
        json!({
            "bufferView": 0, "byteOffset": at, "componentType": 5126, "type": kind, "count": count,
        })
    });
    // The spine's and the left shin's.
    let channel =
        |node: u8| json!({ "sampler": 0, "target": { "node": node, "path": "rotation" } });
    let channels = [channel(1), channel(7)];
    let samplers = json!([{ "input": 1, "output": 2 }]);
    let gltf: Value = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "animations": [{ "name": "Take 1", "samplers": samplers, "channels": channels }],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len() }],
        "buffers": [{ "byteLength": binary.len() }],
    });
    runaway_codecs::glb(&gltf.to_string(), &binary)
}

fn give(driver: &mut Driver, files: &[(&str, &[u8])], target: DropTarget) {
    let file = |&(name, bytes): &(&str, &[u8])| -> File { (name.to_owned(), bytes.to_vec()) };
    driver.act(ImportAction::Files(files.iter().map(file).collect(), target)).settle();
}

fn drop_files(driver: &mut Driver, files: &[(&str, &[u8])]) {
    give(driver, files, DropTarget::Anywhere);
}

fn drop_on(driver: &mut Driver, character: &str, files: &[(&str, &[u8])]) {
    give(driver, files, DropTarget::Character(driver.part(character).character));
}

/// The notices that are still up.
fn notices(driver: &Driver) -> String {
    let mut lasting = Vec::new();
    for effect in &driver.effects {
        match effect {
            Effect::Notify(notice) => lasting.push(notice.message.as_str()),
            Effect::Retract(notice) => lasting.retain(|other| *other != notice.message),
            _ => {}
        }
    }
    lasting.join("\n")
}

fn rig<'a>(
    driver: &'a mut Driver,
    character: &str,
    changes: impl IntoIterator<Item = RigChange>,
) -> &'a mut Driver {
    driver.act(RigAction::Open(driver.part(character).character));
    for change in changes {
        driver.act(RigAction::Change(change)).settle();
    }
    driver.act(RigAction::Close)
}

fn errors(driver: &Driver) -> Vec<String> {
    let diagnostics = driver.session().workspace.diagnostics.iter();
    diagnostics.filter(|fault| !fault.is_warning).map(ToString::to_string).collect()
}

/// With the kicker in it, and then this program.
fn with_kicker(program: &str) -> Driver {
    let mut driver = editor("");
    drop_files(&mut driver, &[("kicker.glb", &kicker(true))]);
    drop_on(&mut driver, "kicker", &[("Kick.glb", &kicker(false))]);
    let document = driver.document().clone();
    let program = runaway_program::text::parse(&(driver.text() + program)).program;
    let file = runaway_project::file::write(&runaway_project::Document { program, ..document });
    drop_files(&mut driver, &[("a.runaway", file.as_bytes())]);
    driver
}

#[test]
fn the_notice_of_a_missing_file_lasts_only_while_it_is_missing() {
    let mut driver = editor("");
    drop_files(&mut driver, &[("flag.obj", FLAG)]);
    assert!(notices(&driver).contains("flag.mtl, which is missing"));
    drop_files(&mut driver, &[("flag.mtl", b"newmtl a\nmap_Kd red.png")]);
    assert!(notices(&driver).contains("red.png is missing") && !notices(&driver).contains("mtl"));
    drop_files(&mut driver, &[("red.png", &png())]);
    assert_eq!(notices(&driver), "");
    assert_eq!(driver.document().media.files().count(), 0);
    assert!(notices(driver.act(Action::Undo).settle()).contains("red.png is missing"));
}

#[test]
fn a_model_and_a_capture_that_are_dropped_together_are_both_taken() {
    let mut driver = editor("");
    let files = [("a.bvh", CAPTURE), ("kicker.glb", &kicker(true)), ("readme.txt", b"Hello")];
    drop_files(&mut driver, &files);
    assert!(driver.text().contains("add kicker = kicker("));
    assert!(matches!(driver.dialog(), Dialog::Motion(capture) if capture.file == "a.bvh"));
    assert!(notices(&driver).contains("no use for readme.txt"));
}

#[test]
fn a_picture_that_is_dropped_with_a_project_goes_into_it() {
    let mut driver = editor("wait(1)");
    drop_files(&mut driver, &[("moon.png", &png()), ("other.rwy", b"wait(2)")]);
    assert!(["wait(2)", "moon.png"].iter().all(|words| driver.text().contains(words)));
}

#[test]
fn another_kind_of_3d_file_gets_advice_in_any_letter_case() {
    let mut driver = editor("");
    drop_files(&mut driver, &[("Ant.FBX", b"Kaydara"), ("skin.png", &png())]);
    assert_eq!(driver.text(), "");
    assert!(notices(&driver).contains("Export it as glTF"));
}

#[test]
fn a_file_with_only_an_animation_becomes_a_move_of_the_character_under_it() {
    let mut driver = with_kicker("add ada = humanoid()\nadd ball = ball()\n");
    assert!(driver.text().contains("def kick(who: kicker):"));
    assert!(driver.text().contains("who.Hips.LeftUpLeg.LeftLeg.curve(pitch"));

    drop_on(&mut driver, "ada", &[("Hop.glb", &kicker(false))]);
    let Dialog::Motion(capture) = driver.dialog() else { panic!("{:?}", driver.effects) };
    assert_eq!(capture.performer, Some(driver.part("ada").character));
    driver.act(ImportAction::Perform(capture.clone()));
    assert!(driver.text().contains("who.lower_body.left_leg.shin.curve(pitch"));
    assert_eq!((errors(&driver), driver.document().models.len()), (vec![], 1));
}

#[test]
fn matching_a_model_leaves_its_own_moves_and_the_rest_of_the_program_able_to_run() {
    let mut driver = with_kicker("kick(kicker)\nkicker.Hips.LeftUpLeg.LeftLeg.yaw(20)\n");
    let before = driver.text();
    rig(&mut driver, "kicker", [RigChange::BeginMapping, RigChange::UseMapping]);
    assert_eq!(errors(&driver), [""; 0]);
    assert!(driver.text().contains("who.lower_body.left_leg.shin.curve(pitch"));
    let program = &driver.document().program;
    assert_eq!(program.walk().filter(|block| block.line.off).count(), 1);
    assert!(notices(&driver).contains("One block used a joint"));
    assert_eq!(driver.act(Action::Undo).text(), before);
}

#[test]
fn matching_says_only_what_is_true() {
    let mut driver = editor("add door = door()");
    rig(&mut driver, "door", [RigChange::BeginMapping, RigChange::UseMapping]);
    assert!(driver.messages().concat().contains("No arm or leg is matched"));
    assert!(driver.document().models.is_empty());

    let mut driver = with_kicker("");
    let role = editor("add ada = humanoid()").part("ada.upper_body.left_arm").part;
    let no_arm = [role, role + 1, role + 2].map(|role| RigChange::Map { role, part: None });
    let changes = [RigChange::BeginMapping].into_iter().chain(no_arm);
    rig(&mut driver, "kicker", changes.chain([RigChange::UseMapping]));
    assert!(driver.messages().concat().contains("nothing moves for left_arm."));
}

#[test]
fn a_change_to_a_rig_is_for_one_character_unless_all_are_asked_for() {
    const PAIR: &str = "add ada = humanoid()\nadd ben = humanoid()\n\
                        ada.upper_body.head.yaw(9)\nben.upper_body.head.yaw(9)\n";
    let changes = |driver: &Driver| {
        let head = driver.part("ada.upper_body.head").part;
        [(0, Change::Scale(2.0)), (head, Change::Rename("nut".into()))]
            .map(|(part, change)| RigChange::Part(part, change))
    };
    let mut driver = editor(PAIR);
    let both = changes(&driver);
    let text = rig(&mut driver, "ada", both).text();
    for line in
        ["ada = my_humanoid(", "ben = humanoid(", "ada.upper_body.nut", "ben.upper_body.head"]
    {
        assert!(text.contains(line), "{text}");
    }
    assert_eq!((errors(&driver), driver.document().models.len()), (vec![], 1));

    let mut driver = editor(PAIR);
    let both = changes(&driver);
    let text = rig(&mut driver, "ada", [RigChange::ForAll(true)].into_iter().chain(both)).text();
    assert!(text.contains("ben = my_humanoid(") && text.contains("ben.upper_body.nut"), "{text}");
    // The project's own model is not changed under another character either.
    let text = rig(&mut driver, "ben", [RigChange::Part(0, Change::Scale(0.5))]).text();
    assert!(text.contains("ada = my_humanoid(") && !text.contains("ben = my_humanoid("), "{text}");
}
