//! Makes the segments and gallery pictures of Runaway's own characters: `cargo run -p sculptor`.
//!
//! Each `model.json` is source, not output. This tool only fills in the files that those name.

mod bird;
mod clay;
mod details;
mod dog;
mod footballer;
mod glb;
mod humanoid;
mod person;
mod picture;
mod robot;
mod robot_arm;
mod scientist;
mod snake;
mod spider;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use runaway_model::{Folder, Library, Name, Status};

use crate::clay::Clay;

/// Each model's folder, with its segments by file name.
fn characters() -> Vec<(&'static str, Vec<(&'static str, Clay)>)> {
    vec![
        ("humanoid", humanoid::segments()),
        ("spider", spider::segments()),
        ("dog", dog::segments()),
        ("footballer", footballer::segments()),
        ("scientist", scientist::segments()),
        ("robot", robot::segments()),
        ("bird", bird::segments()),
        ("snake", snake::segments()),
        ("robot_arm", robot_arm::segments()),
    ]
}

fn folder(model: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/models").join(model)
}

fn main() -> Result<()> {
    let mut library = Library::default();
    for (model, segments) in characters() {
        let (path, name) = (folder(model), Name::new(model));
        let mut files = Folder::default();
        files.insert("model.json", fs::read(path.join("model.json")).with_context(|| format!("{model}'s model.json"))?);
        for (segment, clay) in segments {
            let (file, bytes) = (format!("{segment}.glb"), glb::write(segment, &clay));
            fs::write(path.join(&file), &bytes)?;
            files.insert(&file, bytes);
        }
        library.supply(name.clone(), Ok(files));
        library.load(&name);
        match library.status(&name) {
            Some(Status::Ready(loaded)) => fs::write(path.join("picture.png"), picture::png(loaded)?)?,
            Some(Status::Broken(error)) => bail!("{model}: {error}"),
            _ => bail!("{model} must come after the model that it extends"),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_committed_segments_are_what_the_sculptor_makes() {
        for (model, segments) in characters() {
            for (segment, clay) in segments {
                let committed = fs::read(folder(model).join(format!("{segment}.glb"))).unwrap();
                assert!(committed == glb::write(segment, &clay), "{model}/{segment}: run `cargo run -p sculptor`");
            }
        }
    }
}
