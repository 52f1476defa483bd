//! The Export dialog, and bringing motion in. The browser's tests look at pictures and videos.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;

use crate::student::*;

fn open_export(student: &mut Student) -> &mut Student {
    student.press("File").choose("Export a video or a picture…")
}

#[track_caller]
fn export(student: &mut Student) -> String {
    let (name, content) = student.press("Export").download();
    student.sees(&format!("{name} is in your downloads.*"));
    String::from_utf8_lossy(&content).into_owned()
}

#[test]
fn an_endless_program_asks_how_long_can_be_cancelled_and_exports_as_it_was_played() {
    let mut student =
        student("add ada = humanoid()\n\non key(\"space\"):\n    ada.move(up, 2, seconds=0)\n");
    assert_eq!(student.press("Play").keys("Space").press("Pause").position("ada").y, 2.0);
    open_export(student.press("Stop")).sees("*How many seconds do you want?*");
    student.click(field("Length")).enter("60").press("Export").sees("Exporting…*").press("Cancel");
    let table = export(student.press("For other programs").press("Table (.csv)"));
    let rows: Vec<_> = table.trim_start_matches('\u{feff}').lines().collect();
    assert_eq!(rows.len(), 1802);
    for (row, start) in [(0, "time,ada.x,ada.y,"), (1, "0,0,0,"), (1801, "60,0,2,")] {
        assert!(rows[row].starts_with(start), "{}", rows[row]);
    }
    assert!(student.tab.videos.borrow().is_empty());
}

#[test]
fn files_for_other_programs_say_what_they_leave_out() {
    let mut student = student(
        "\
add ada = humanoid()

simultaneous:
    ada.say(\"Hi\", seconds=0.2)
    ada.yaw(30, seconds=0.2)
",
    );
    open_export(&mut student).press("For other programs").press("3D animation (.glb)");
    assert!(export(&mut student).starts_with("glTF"));
    student.sees("*Bubbles, titles and the words on signs are left out.*");
    let world = export(student.press("VRML world (.wrl)").press("Play once"));
    assert!(world.contains("TimeSensor { cycleInterval 0.2 loop FALSE"));
}

#[test]
fn a_project_too_large_for_a_link_is_offered_as_a_web_page() {
    let mut student = student(&noise(4000));
    let words =
        ["ar", "en", "es", "fr", "pt", "zh"].map(|code| format!("assets/player/{code}.ftl"));
    let built = words.into_iter().chain(["player-page.txt", "player.wasm"].map(String::from));
    student.press("Share").sees("*Save it as a web page*").press("Save as a web page…");
    assert!(!student.has(field("Length")));
    student.press("Export").sees("*No such file*");
    student
        .tab
        .site
        .borrow_mut()
        .extend(built.map(|path| (path, "<!--title-->|<!--files-->".into())));
    let page = export(&mut student);
    assert!(page.starts_with("Program|<script") && page.contains("project.runaway"), "{page:.80}");
}

#[test]
fn share_has_a_qr_code_where_the_link_fits_one() {
    student(&noise(10)).press("Share").finds(image("QR code of the link"));
    let mut student = student(&noise(1000));
    student.press("Share").finds(field("Link")).sees("*too long for a QR code*");
    assert!(!student.has(image("QR code of the link")));
}

/// A program that does not pack well.
fn noise(lines: usize) -> String {
    let numbers = std::iter::successors(Some(1_u64), |number| Some(number * 48271 % 2_147_483_647));
    numbers.take(lines).map(|number| format!("print({number})\n")).collect()
}

/// Two seconds of a leg that swings, on hips that travel. Nobody could guess its joints' names.
const MARCH: &str = "\
HIERARCHY
ROOT Hips {
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT d4 {
    OFFSET 10 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    JOINT e4 {
      OFFSET 0 -40 0
      CHANNELS 3 Zrotation Xrotation Yrotation
      End Site { OFFSET 0 -40 0 }
    }
  }
}
MOTION
Frames: 3
Frame Time: 1
0 80 0 0 0 0 0 -30 0 0 20 0
0 80 60 0 0 0 0 30 0 0 20 0
0 80 120 0 0 0 0 -30 0 0 20 0
";

#[test]
fn motion_capture_is_matched_by_hand_and_performed_and_a_damaged_file_gives_its_line() {
    let mut student = student("add ada = humanoid(x=3, yaw=90)\n");
    let damaged = MARCH.replace("OFFSET 10", "OFFSET ten");
    student.drop_files(&[("march.bvh", damaged.as_bytes())]).sees("*Line 6: “ten*");
    student.drop_files(&[("march.bvh", MARCH.as_bytes())]);
    student
        .press("left_leg: none")
        .choose("d4")
        .press("left_leg.shin: *")
        .choose("e4")
        .press("Add it to the program");
    student.assert_text("*\nmarch(ada)\n\ndef march(who: humanoid):*left_leg.curve(pitch*");
    assert!((student.play_to_end().time() - 2.0).abs() < 0.01);
    let end = student.position("ada");
    assert!(end.x > 4.0 && end.z.abs() < 0.1, "{end}");
}

#[test]
fn the_animation_inside_a_gltf_file_is_offered_as_a_move() {
    let corners = [0.0, 0.0, 0.0, 0.2, 0.0, 0.0, 0.0, 0.8, 0.0];
    let times = [0.0, 1.0];
    let turns = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.5, 0.75_f32.sqrt()];
    let places = [0.0, 0.0, 0.0, 0.0, 0.0, 2.0];
    let numbers = [&corners[..], &times, &turns, &places].concat();
    let bytes: Vec<_> = numbers.into_iter().flat_map(f32::to_le_bytes).collect();
    let accessor = |shape, count, offset| {
        json!({
            "bufferView": 0, "byteOffset": offset,
            "type": shape, "count": count, "componentType": 5126,
        })
    };
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes));
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "mast", "mesh": 0, "children": [1] },
            { "name": "flag", "mesh": 0, "translation": [0, 0.8, 0] },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "animations": [{
            "name": "Tip over",
            "samplers": [{ "input": 1, "output": 2 }, { "input": 1, "output": 3 }],
            "channels": [
                { "sampler": 0, "target": { "node": 1, "path": "rotation" } },
                { "sampler": 1, "target": { "node": 0, "path": "translation" } },
            ],
        }],
        "accessors": [
            accessor("VEC3", 3, 0), accessor("SCALAR", 2, 36),
            accessor("VEC4", 2, 44), accessor("VEC3", 2, 76),
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": uri }],
    });
    let mut student = newcomer();
    student.drop_files(&[("signal.gltf", gltf.to_string().as_bytes())]);
    student.click(command("tip_over*")).play_to_end();
    assert_eq!(student.angles("signal.mast.flag").map(f64::round), [0.0, 0.0, 60.0]);
    assert_eq!(student.position("signal").z.round(), 2.0);
}

#[test]
fn a_vrml_file_loads_as_a_character() {
    let stool = "\
#VRML V2.0 utf8
DEF Left Transform {
  translation 0.3 0 0
  children DEF Leg Shape { geometry Cylinder { radius 0.1 height 1 } }
}
DEF Right Transform { translation -0.3 0 0 children USE Leg }
Fog { }";
    let mut student = newcomer();
    student.drop_files(&[("stool.wrl", stool.as_bytes())]);
    student.wait_for("the stool", |student| student.has_part("stool.Right"));
}
