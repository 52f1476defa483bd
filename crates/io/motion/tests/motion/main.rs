//! Reads small BVH files and glTF animations, and plays the functions that they become.
#![cfg(test)]

mod bvh;
mod capture;
mod clips;
mod matching;
mod performing;

use std::fs;
use std::path::Path;

use glam::Vec3;
use runaway_model::{Folder, Library, Name};
use runaway_program::{Block, Program, text};
use runaway_runtime::{Run, Settings, Time, compile};

fn built_in(name: &str) -> Folder {
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/models");
    let files = models.join(name).read_dir().unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

fn library_of(name: &str, folder: Folder) -> Library {
    let mut library = Library::default();
    library.supply(Name::new(name), Ok(folder));
    library.load(&Name::new(name));
    library
}

fn print(functions: Vec<Block>) -> String {
    text::print(&Program { blocks: functions })
}

/// It starts from text, which also shows that the functions read back.
fn start(source: &str, library: &Library) -> Run {
    let parsed = text::parse(source);
    assert_eq!(parsed.errors, []);
    Run::new(compile(&parsed.program, library).unwrap(), Settings::default())
}

/// A part's `position` or `angles` at a time that the run has not yet passed.
fn reading(run: &mut Run, seconds: f32, part: &str, what: &str) -> Vec3 {
    run.play_to(Time::from_seconds(seconds.into()));
    let numbers = &run.sample()["parts"][part][what];
    Vec3::from([0, 1, 2].map(|axis| numbers[axis].as_f64().expect(part) as f32))
}

#[track_caller]
fn assert_near(got: Vec3, wanted: Vec3, tolerance: f32) {
    assert!(got.abs_diff_eq(wanted, tolerance), "{got} is not {wanted}");
}
