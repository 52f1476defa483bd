//! Files as people have them, and places to write that fail.
#![cfg(test)]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const RUNAWAY: &str = env!("CARGO_BIN_EXE_runaway");
const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/files");
const ANSWER: &str = "add ada = humanoid()\nada.move(forward, 1)\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

/// The exit status, standard output and standard error.
fn outcome(command: &mut Command, folder: &TempDir) -> (i32, String, String) {
    let done = command.current_dir(folder).output().unwrap();
    let [out, errors] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (done.status.code().unwrap(), out, errors)
}

fn runaway(folder: &TempDir, arguments: &[&str]) -> (i32, String, String) {
    outcome(Command::new(RUNAWAY).args(arguments), folder)
}

fn report(folder: &TempDir, path: &str) -> Value {
    serde_json::from_str(&runaway(folder, &["model", "check", path, "--json"]).1).unwrap()
}

#[test]
fn ordinary_files_load_with_no_warning() {
    for (file, triangles) in [
        ("animation-pointer.gltf", 12),
        ("avatar.vrm", 12),
        ("box.wrz", 12),
        ("def-in-script.wrl", 12),
        ("eight-2k-textures.gltf", 96),
        ("empty-second-scene.gltf", 12),
        ("zip-macos-nfd.zip", 12),
        ("zip-windows-cp437.zip", 12),
    ] {
        let report = report(&folder(&[]), &format!("{FILES}/{file}"));
        let found = ["triangles", "errors", "warnings", "humanoid"].map(|key| &report[key]);
        assert_eq!(json!(found), json!([triangles, [], [], null]), "{file}");
    }
}

#[test]
fn a_capture_that_ends_with_ctrl_z_converts() {
    let folder = folder(&[]);
    let capture = format!("{FILES}/ctrl-z.bvh");
    assert_eq!(runaway(&folder, &["convert", &capture, "-o", "a.rwy"]).0, 0);
    assert_eq!(runaway(&folder, &["check", "a.rwy"]).0, 0);
}

#[test]
fn an_obj_file_finds_its_materials_and_their_pictures_beside_it() {
    let folder = folder(&[
        ("flag.OBJ", "mtllib my flag.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3"),
        ("My Flag.mtl", "newmtl a\nmap_Kd -s 1 1 1 C:\\art\\red.png"),
    ]);
    let warning = report(&folder, "flag.OBJ")["warnings"][0]["message"].to_string();
    assert!(warning.contains("red.png is missing"), "{warning}");
    fs::copy(format!("{FILES}/../../assets/models/box/picture.png"), folder.path().join("red.png"))
        .unwrap();
    assert_eq!(report(&folder, "flag.OBJ")["warnings"], json!([]));
}

#[test]
fn other_3d_files_get_the_advice_to_export_gltf() {
    let folder = folder(&[
        ("a.FBX", "; FBX 7.4"),
        ("b.Blend", "\0"),
        ("c.usdz", "PK\0"),
        ("d.step", ANSWER),
    ]);
    assert_eq!(runaway(&folder, &["run", "d.step"]).0, 0);
    for file in ["a.FBX", "b.Blend", "c.usdz"] {
        for call in [&["model", "check"][..], &["run"], &["convert", "-o", "a.rwy"]] {
            let (status, _, errors) = runaway(&folder, &[call, &[file]].concat());
            assert!(status == 1 && errors.contains("Export it as glTF"), "{call:?}: {errors}");
        }
    }
}

#[test]
fn model_check_names_a_humanoids_parts() {
    let report = report(&folder(&[]), &format!("{FILES}/../../assets/models/humanoid"));
    let names = ["head", "left_arm", "right_arm", "left_leg", "right_leg"];
    assert_eq!(report["humanoid"], Value::from_iter(names.map(|name| (name, name))));
    for other in ["dog", "spider", "snake", "house", "robot_arm"] {
        let path = format!("{FILES}/../../assets/models/{other}");
        assert_eq!(self::report(&folder(&[]), &path)["humanoid"], Value::Null, "{other}");
    }
}

#[test]
fn answers_are_told_by_their_content() {
    let folder = folder(&[("d.rwy.txt", ANSWER), ("notes.txt", "Please add my name.")]);
    assert_eq!(runaway(&folder, &["convert", "d.rwy.txt", "-o", "a.runaway"]).0, 0);
    let path = |name: &str| folder.path().join(name);
    fs::copy(path("a.runaway"), path("b.runaway.txt")).unwrap();
    fs::copy(path("a.runaway"), path("c.runaway (1)")).unwrap();
    fs::rename(path("a.runaway"), path("a.runaway.json")).unwrap();
    let (status, out, errors) = runaway(&folder, &["check", "--lesson", "1", "."]);
    assert_eq!((status, out.lines().last()), (0, Some("4 of 4 passed.")));
    assert!(errors.contains("notes.txt: skipped"), "{errors}");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let forged = format!("{FILES}/control-characters.rwy");
    let folder = folder(&[
        ("line.rwy", "add ada = humanoid()\nada.colour(\"\\u000aforged.rwy: passed\")"),
        ("print.rwy", "print(\"a\\u001b[2K\\u009b\\u000ab\")"),
    ]);
    for call in [&["check", "--lesson", "1"][..], &["check"], &["run"], &["run", "--json"]] {
        for file in [&forged, "line.rwy", "print.rwy"] {
            let (_, out, errors) = runaway(&folder, &[call, &[file]].concat());
            let said = out + &errors;
            assert!(said.chars().all(|letter| letter == '\n' || !letter.is_control()), "{said:?}");
            assert!(!said.lines().any(|line| line.starts_with("forged")), "{said:?}");
        }
    }
    assert_eq!(runaway(&folder, &["run", "print.rwy"]).1, "a\\u001b[2K\\u009b\nb\n");
    let result: Value =
        serde_json::from_str(&runaway(&folder, &["run", "print.rwy", "--json"]).1).unwrap();
    assert_eq!(result["output"][0], "a\u{1b}[2K\u{9b}\nb");
}

#[test]
fn json_mistakes_are_told_in_plain_words() {
    for (json, said) in [
        (r#"{"format": "1"}"#, r#"it has "1" where it needs a whole number, 0 or more"#),
        (r#"{"scale": [2]}"#, "a list in square brackets where it needs a number"),
        (r#"{"pivot": [1, 2]}"#, "a list of 2 where it needs a list of 3"),
        (r#"{"parts": [3]}"#, "it has 3 where it needs keys and values in braces"),
        (r#"{"stand": 1.5}"#, "it has 1.5 where it needs true or false"),
        (r#"{"up": "z"}"#, r#""z" is not one of "+x", "-x""#),
    ] {
        let errors = runaway(&folder(&[("model.json", json)]), &["model", "check", "."]).2;
        assert!(errors.contains(said), "{errors}");
    }
    let folder = folder(&[("a.runaway", r#"{"format": -1}"#)]);
    let out = runaway(&folder, &["check", "a.runaway"]).1;
    assert!(out.contains("it has -1 where it needs a whole number, 0 or more"), "{out}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_a_fault() {
    let folder = folder(&[("a.rwy", &format!("{ANSWER}print(1)"))]);
    for call in [&["run", "a.rwy"][..], &["check", "--lesson", "1", "a.rwy"], &["--help"]] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let (status, _, errors) = outcome(Command::new(RUNAWAY).args(call).stdout(full), &folder);
        assert!(status == 1 && errors.contains("Standard output cannot be written"), "{errors}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let long = ANSWER.to_owned() + &"wait(0.01)\n".repeat(500);
    for (task, out) in [("convert", "old.runaway"), ("export", "old.glb")] {
        let folder = folder(&[("a.rwy", &long), (out, "old")]);
        // No file may grow past one block.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {task} a.rwy -o {out}");
        let (status, _, errors) =
            outcome(Command::new("sh").args(["-c", &script, RUNAWAY]), &folder);
        assert!(status == 1 && errors.contains("cannot be written"), "{errors}");
        assert_eq!(fs::read(folder.path().join(out)).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt as _, symlink};
    let folder = folder(&[("a.rwy", ANSWER), ("real.rwy", "old")]);
    let real = folder.path().join("real.rwy");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.path().join("link.rwy")).unwrap();
    assert_eq!(runaway(&folder, &["convert", "a.rwy", "-o", "link.rwy"]).0, 0);
    assert!(fs::read_to_string(&real).unwrap().contains("ada.move"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
