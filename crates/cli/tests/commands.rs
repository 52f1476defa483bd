#![cfg(test)]

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const MODELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/models");
const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/format-1.runaway");

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

/// The exit status, and all that was printed.
fn runaway(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let done = Command::new(env!("CARGO_BIN_EXE_runaway"))
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
}

#[test]
fn check_lists_every_fault_with_its_line_and_column() {
    let folder = folder(&[
        ("good.rwy", "wait(1)"),
        ("bad.rwy", "add a = humanoid()\na.yaw(1\n  a.haed.yaw(2)\n"),
    ]);
    assert_eq!(runaway(&folder, &["check", "good.rwy"]), (0, String::new()));
    let (status, said) = runaway(&folder, &["check", "good.rwy", "bad.rwy", "absent.rwy"]);
    let places: Vec<_> = said.lines().filter_map(|line| line.split(": error: ").next()).collect();
    assert_eq!(
        (status, places),
        (1, vec!["bad.rwy:2:8", "bad.rwy:3:3", "bad.rwy:3:5", "absent.rwy:1:1"])
    );
    assert!(said.contains("Did you mean head?"));
}

#[test]
fn a_wrong_call_is_status_2() {
    let folder = folder(&[("a.rwy", "wait(1)")]);
    for wrong in [
        &["--at", "soon"][..],
        &["--at=-1"],
        &["--press", "1:f1"],
        &["--click", "1:nobody"],
        &["--models", "absent"],
        &["--until", "nan"],
    ] {
        assert_eq!(runaway(&folder, &[&["run", "a.rwy"], wrong].concat()).0, 2, "{wrong:?}");
    }
    assert_eq!(runaway(&folder, &["convert", "a.rwy", "-o", "a.txt"]).0, 2);
}

#[test]
fn samples_come_in_the_order_asked_for_and_hold_after_the_end() {
    let folder = folder(&[("a.rwy", "n = 1\nwait(1)\nn = 2\n")]);
    let (_, said) =
        runaway(&folder, &["run", "a.rwy", "--json", "--at", "5", "--at", "0.5", "--at", "1"]);
    let result: serde_json::Value = serde_json::from_str(&said).unwrap();
    let seen: Vec<_> = result["samples"]
        .as_array()
        .unwrap()
        .iter()
        .map(|sample| format!("{} {}", sample["time"], sample["variables"]["n"]))
        .collect();
    assert_eq!(seen, ["5.0 2", "0.5 1", "1.0 2", "1.0 2"]);
}

#[test]
fn a_project_carries_its_models_and_text_says_that_it_leaves_them() {
    let program = "add a = long_crane()\n\nprint(a.boom.jib.hook.z)  # far\noff a.yaw(?)\n";
    let folder = folder(&[("a.rwy", program)]);
    assert_eq!(
        runaway(&folder, &["convert", "a.rwy", "-o", "a.runaway", "--models", MODELS]),
        (0, String::new())
    );
    assert_eq!(runaway(&folder, &["run", "a.runaway"]), (0, "6\n".to_owned()));
    let (status, said) = runaway(&folder, &["convert", "a.runaway", "-o", "b.rwy"]);
    assert_eq!((status, said.matches("left behind").count()), (0, 2));
    assert_eq!(fs::read_to_string(folder.path().join("b.rwy")).unwrap(), program);
}

#[test]
fn a_file_that_cannot_be_read_whole_is_not_converted() {
    let folder =
        folder(&[("a.rwy", "wait(1"), ("b.runaway", r#"{"format": 2}"#), ("out.rwy", "kept")]);
    assert_eq!(runaway(&folder, &["convert", "a.rwy", "-o", "out.rwy"]).0, 1);
    let (status, said) = runaway(&folder, &["convert", "b.runaway", "-o", "out.rwy"]);
    assert!(status == 1 && said.contains("format 2"), "{said}");
    assert_eq!(fs::read_to_string(folder.path().join("out.rwy")).unwrap(), "kept");
}

#[test]
fn the_frozen_format_1_project_plays() {
    assert_eq!(runaway(&folder(&[]), &["run", FORMAT_1]), (0, "¡Hola, 世界!\n2\n".to_owned()));
}

#[test]
fn a_loop_that_never_waits_is_given_up_with_a_warning() {
    let (status, said) =
        runaway(&folder(&[("a.rwy", "repeat 1e12:\n    pass\n")]), &["run", "a.rwy"]);
    assert!(status == 0 && said.starts_with("a.rwy:1:1: warning: The run was given up"), "{said}");
}

#[test]
fn model_check_reports_parts_or_the_line_of_a_fault_and_list_finds_new_folders() {
    let folder =
        folder(&[("model.json", "{\n\"parts\": [\n{\"name\": \"arm\", \"pitch\": [9, 1]}]}")]);
    let report = |path: &str| {
        let (status, said) = runaway(&folder, &["model", "check", path, "--json"]);
        (status, serde_json::from_str::<serde_json::Value>(&said).unwrap())
    };
    let (status, good) = report(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/models/door"));
    assert_eq!(
        (status, &good["parts"], &good["ignored"]),
        (0, &serde_json::json!(["leaf"]), &serde_json::json!([]))
    );
    let (status, bad) = report(".");
    assert_eq!(
        (status, &bad["errors"][0]["line"], &bad["errors"][0]["part"]),
        (1, &3.into(), &"arm".into())
    );

    for inner in &["models/ant", "examples"] {
        fs::create_dir_all(folder.path().join("assets").join(inner)).unwrap();
    }
    assert_eq!(runaway(&folder, &["model", "list", "."]).0, 0);
    assert!(
        fs::read_to_string(folder.path().join("assets/index.json")).unwrap().contains("\"ant\"")
    );
}

#[test]
fn a_table_has_a_row_for_each_frame_and_names_that_stay_text() {
    let folder = folder(&[("a.rwy", "add jan1 = box()\njan1.move(up, 3, ease=linear)")]);
    assert_eq!(
        runaway(&folder, &["export", "a.rwy", "-o", "a.CSV", "--fps", "2"]),
        (0, String::new())
    );
    let rows = [
        "\u{feff}time,jan1.x,jan1.y,jan1.z,jan1.yaw,jan1.pitch,jan1.roll",
        "0,0,0,0,0,0,0",
        "0.5,0,1.5,0,0,0,0",
        "1,0,3,0,0,0,0",
        "",
    ];
    assert_eq!(fs::read_to_string(folder.path().join("a.CSV")).unwrap(), rows.join("\r\n"));
    for wrong in
        [&["-o", "a.mp4"][..], &["-o", "a.csv", "--fps", "0"], &["-o", "a.glb", "--until", "1801"]]
    {
        assert_eq!(runaway(&folder, &[&["export", "a.rwy"], wrong].concat()).0, 2, "{wrong:?}");
    }
}

#[test]
fn damaged_bvh_and_vrml_give_the_line_and_the_cause() {
    let bvh = "\
HIERARCHY
ROOT Hips
{
OFFSET 0 0 0
CHANNELS 2 Xrotation Yrotation
}
MOTION
Frames: 2
Frame Time: 0.1
1 2
3 4
";
    for (old, new, wanted) in [
        ("Yrotation", "Wrotation", ":5: error: “Wrotation” is here"),
        ("3 4", "3", ":11: error: This frame has 1 numbers"),
        ("3 4", "3 NaN", ":11: error: “NaN” is here"),
        ("Frames: 2", "Frames: 999999999", "ends after 2 of its"),
        ("0.1", "0", ":9: error: The frame time"),
    ] {
        let (status, said) = runaway(
            &folder(&[("a.bvh", &bvh.replace(old, new))]),
            &["convert", "a.bvh", "-o", "a.rwy"],
        );
        assert!(status == 1 && said.contains(wanted), "{said}");
    }
    let (status, said) =
        runaway(&folder(&[("a.bvh", bvh)]), &["convert", "a.bvh", "-o", "a.runaway"]);
    assert!(status == 0 && said.contains("warning: No arms or legs"), "{said}");
    let doubling: String = (1..60)
        .map(|n| format!("DEF N{n} Group {{ children [ USE N{0} USE N{0} ] }}", n - 1))
        .collect();
    for (text, wanted) in [
        ("Transform {\nchildren [ USE Arm ] }", "line 3: USE Arm comes before"),
        ("Transform { translation 1 2 }", "line 2: translation needs 3 numbers"),
        ("Shape {\ngeometry Box {", "line 3: The file ends before"),
        (
            "Shape { geometry IndexedFaceSet { coord Coordinate { point [ 0 0 0 ] \
                 } coordIndex [ 0 1 2 ] } }",
            "line 2: coordIndex names",
        ),
        (&"Group { children ".repeat(100_000), "line 2"),
        (&format!("DEF N0 Group {{ }} {doubling}"), "100 MB"),
    ] {
        let (status, said) = runaway(
            &folder(&[("a.wrl", &format!("#VRML V2.0 utf8\n{text}"))]),
            &["model", "check", "a.wrl"],
        );
        assert!(status == 1 && said.contains(wanted), "{said}");
    }
}

#[test]
fn a_folder_of_answers_is_marked_by_a_lesson() {
    const SKIPPED: &str = "skipped, since it is not a program or a project";
    let right = "add ada = humanoid()\nada.move(forward, 1)";
    let wrong = "add ada = humanoid()\nada.yaw(90)";
    let folder = folder(&[
        ("a.rwy", right),
        ("b.rwy", wrong),
        ("c.runaway", "{"),
        ("notes.txt", "?"),
        ("bad.lesson", "{\n\"title\": 1}"),
    ]);
    assert_eq!(runaway(&folder, &["convert", "a.rwy", "-o", "d.runaway"]).0, 0);
    let (status, said) = runaway(&folder, &["check", "--lesson", "1", "."]);
    let verdicts: Vec<_> =
        said.lines().map(|line| line.split(": ").nth(1).unwrap_or(line)).collect();
    assert_eq!(
        (status, verdicts),
        (1, vec!["passed", "not yet", "not yet", "passed", "2 of 4 passed.", SKIPPED, SKIPPED])
    );
    assert!(said.contains("1 m forward") && said.contains("cut short"), "{said}");

    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/lessons/01-first-move.lesson");
    assert_eq!(
        runaway(&folder, &["check", "--lesson", own, "a.rwy"]),
        (0, "a.rwy: passed\n1 of 1 passed.\n".into())
    );
    let (status, said) = runaway(&folder, &["check", "--lesson", "bad.lesson", "."]);
    assert!(status == 1 && said.contains("line 2"), "{said}");
}

#[test]
fn the_frozen_format_1_lesson_still_marks_answers() {
    let frozen = FORMAT_1.replace(".runaway", ".lesson");
    let right = fs::read_to_string(FORMAT_1.replace(".runaway", "-lesson.runaway")).unwrap();
    let folder =
        folder(&[("a.runaway", &right), ("b.runaway", &right.replacen("say(7)", "say(8)", 1))]);
    let said = "\
a.runaway: passed
b.runaway: not yet: I moved Sid, and pressed A. Say 7.
1 of 2 passed.
";
    assert_eq!(runaway(&folder, &["check", "--lesson", &frozen, "a.runaway", "b.runaway"]).1, said);
}

#[test]
fn serve_says_when_it_has_no_site() {
    let (status, said) = runaway(&folder(&[]), &["serve", "--site", "."]);
    assert!(status == 2 && said.contains("index.html"), "{said}");
}

#[test]
fn saved_ids_do_not_change_the_lines_that_are_reported() {
    let source = "add ada = humanoid()\n\nwait(1)\nwait(nothing)";
    let mut project =
        runaway_project::Project::with_author(Default::default(), runaway_project::Author(7));
    project.apply(runaway_project::Edit::Type(source.to_owned()), None).unwrap();
    let saved = runaway_project::file::write(project.document());
    assert!(saved.contains("7:1-3"), "{saved}");
    let (_, said) = runaway(&folder(&[("a.runaway", &saved)]), &["check", "a.runaway"]);
    assert!(said.starts_with("a.runaway:4:6: error"), "{said}");
}

#[test]
fn a_web_page_needs_a_whole_site_and_a_program_that_can_run() {
    let folder = folder(&[("good.rwy", "wait(1)"), ("bad.rwy", "wait("), ("index.html", "")]);
    let export = |file| runaway(&folder, &["export", file, "-o", "out.html", "--site", "."]);
    let (status, said) = export("good.rwy");
    assert!(status == 2 && said.contains("no assets/index.json"), "{said}");

    fs::create_dir(folder.path().join("assets")).unwrap();
    fs::write(folder.path().join("assets/index.json"), r#"{"models":[],"examples":[]}"#).unwrap();
    let (status, said) = export("good.rwy");
    assert!(status == 2 && said.contains("no player-page.txt"), "{said}");
    let (status, said) = export("bad.rwy");
    assert!(status == 1 && said.starts_with("bad.rwy:1:"), "{said}");
    assert!(!folder.path().join("out.html").exists());
}

#[test]
fn a_model_of_shapes_is_saved_as_segments_that_move_as_it_does_and_nothing_is_written_over() {
    let program =
        "add a = MODEL()\na.walk(2)\na.head.yaw(30)\nprint(a.head.x, a.head.y, round(a.top, 3))";
    let folder = folder(&[
        ("old.rwy", &program.replace("MODEL", "knight")),
        ("new.rwy", &program.replace("MODEL", "saved")),
    ]);
    fs::create_dir(folder.path().join("models")).unwrap();
    assert_eq!(runaway(&folder, &["model", "save", "knight", "models/saved"]), (0, String::new()));
    assert!(folder.path().join("models/saved/02_head.glb").is_file());
    let (status, report) = runaway(&folder, &["model", "check", "models/saved"]);
    assert!(status == 0 && !report.contains("warning"), "{report}");
    assert_eq!(
        runaway(&folder, &["run", "new.rwy", "--models", "models"]),
        runaway(&folder, &["run", "old.rwy"])
    );
    assert_eq!(runaway(&folder, &["model", "save", "cat", "models/saved"]).0, 1);
    assert_eq!(runaway(&folder, &["model", "save", "nobody", "other"]).0, 2);
}
