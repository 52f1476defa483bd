//! Exports small programs, and reads the files back.
#![cfg(test)]

mod csv;
mod glb;
mod left_out;
mod vrml;

use std::fs;
use std::path::Path;

use runaway_export::{Export, Exported, Format, Options, Viewpoint};
use runaway_model::{Folder, Library, Name};
use runaway_program::text;
use runaway_runtime::{Run, Settings, Time, compile};

fn library() -> Library {
    const MODELS: [&str; 7] = ["ball", "box", "camera", "dog", "humanoid", "lamp", "person"];
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/models");
    let mut library = Library::default();
    for name in MODELS {
        let mut folder = Folder::default();
        for file in models.join(name).read_dir().unwrap().map(Result::unwrap) {
            folder.insert(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        library.supply(Name::new(name), Ok(folder));
        library.load(&Name::new(name));
    }
    library
}

fn start(source: &str) -> Run {
    let parsed = text::parse(source);
    assert_eq!(parsed.errors, []);
    Run::new(compile(&parsed.program, &library()).unwrap(), Settings::default())
}

fn options(format: Format) -> Options {
    Options {
        format,
        length: Time::from_seconds(60.0),
        frames_a_second: 2,
        loops: false,
        view: Viewpoint::default(),
    }
}

fn export_in_shares(source: &str, options: Options, work: u32) -> Exported {
    let mut export = Export::new(start(source), options);
    while !export.work(work).unwrap() {}
    export.finish(&runaway_codecs::linked()).unwrap()
}

fn export(source: &str, options: Options) -> Exported {
    export_in_shares(source, options, 1_000_000)
}

const BUSY: &str = "\
add ada = humanoid(x=1)
repeat 2:
    simultaneous:
        ada.move(forward, 1, seconds=0.7)
        ada.yaw(200, seconds=0.5)
        ada.upper_body.left_arm.pitch(-60, seconds=0.3)
    ada.roll(170, seconds=0.4)
    plot(\"x\", ada.x)
";

#[test]
fn the_size_of_a_share_of_work_changes_no_file() {
    for format in Format::ALL {
        let whole = export(BUSY, options(format)).bytes;
        assert!(export_in_shares(BUSY, options(format), 3).bytes == whole, "{format:?}");
    }
}

#[test]
fn progress_only_grows_and_an_endless_run_stops_at_the_length() {
    for format in Format::ALL {
        let options = Options { length: Time::from_seconds(2.25), ..options(format) };
        let mut export = Export::new(
            start("add a = box()\nforever:\n    a.yaw(90, seconds=0.01)\n    plot(\"a\", 1)"),
            options,
        );
        let mut progress = Vec::new();
        while !export.work(100).unwrap() {
            progress.push(export.seconds_done());
        }
        assert!(progress.len() > 2 && progress.is_sorted(), "{format:?}: {progress:?}");
        assert_eq!(export.seconds_done(), 2.25);
    }
}
