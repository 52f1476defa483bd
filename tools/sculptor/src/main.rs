//! Makes the segments and gallery pictures of Runaway's own characters and props: `cargo run -p
//! sculptor`.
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
mod props;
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

/// A model's segments, by file name.
type Segments = Vec<(&'static str, Clay)>;

/// Each model's folder, with its segments.
fn models() -> impl Iterator<Item = (&'static str, Segments)> {
    let characters = [
        ("humanoid", humanoid::segments()),
        // It is all shapes, so only its picture is made here.
        ("person", Vec::new()),
        ("spider", spider::segments()),
        ("dog", dog::segments()),
        ("footballer", footballer::segments()),
        ("scientist", scientist::segments()),
        ("robot", robot::segments()),
        ("bird", bird::segments()),
        ("snake", snake::segments()),
        ("robot_arm", robot_arm::segments()),
    ];
    characters.into_iter().chain(props::all())
}

fn folder(model: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/models").join(model)
}

fn main() -> Result<()> {
    let mut library = Library::default();
    for (model, segments) in models() {
        let path = folder(model);
        let name = Name::new(model);
        let mut files = Folder::default();
        files.insert(
            "model.json",
            fs::read(path.join("model.json")).with_context(|| format!("{model}'s model.json"))?,
        );
        for (segment, clay) in segments {
            let file = format!("{segment}.glb");
            let bytes = glb::write(segment, &clay);
            fs::write(path.join(&file), &bytes)?;
            files.insert(&file, bytes);
        }
        library.supply(name.clone(), Ok(files));
        library.load(&name);
        match library.status(&name) {
            Some(Status::Ready(loaded)) if loaded.report.triangles == 0 => {}
            Some(Status::Ready(loaded)) => {
                fs::write(path.join("picture.png"), picture::png(loaded)?)?;
            }
            Some(Status::Broken(error)) => bail!("{model}: {error}"),
            _ => bail!("{model} must come after the model that it extends"),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, vec3};
    use glass_case::Bounds;

    use super::*;

    #[test]
    fn the_committed_segments_are_what_the_sculptor_makes() {
        for (model, segments) in models() {
            for (segment, clay) in segments {
                let committed = fs::read(folder(model).join(format!("{segment}.glb"))).unwrap();
                assert!(
                    committed == glb::write(segment, &clay),
                    "{model}/{segment}: run `cargo run -p sculptor`"
                );
            }
        }
    }

    /// Gives `check` each prop, as it loads.
    fn for_each_prop(check: impl Fn(&str, &runaway_model::Model)) {
        let mut library = Library::default();
        for (prop, segments) in props::all() {
            let mut files = Folder::default();
            let name = Name::new(prop);
            files.insert("model.json", fs::read(folder(prop).join("model.json")).unwrap());
            for (segment, clay) in segments {
                files.insert(&format!("{segment}.glb"), glb::write(segment, &clay));
            }
            library.supply(name.clone(), Ok(files));
            library.load(&name);
            let Some(Status::Ready(model)) = library.status(&name) else {
                panic!("{prop} does not load")
            };
            check(prop, model);
        }
    }

    #[test]
    fn props_load_without_warnings() {
        for_each_prop(|prop, model| {
            assert!(model.report.warnings.is_empty(), "{prop}: {:?}", model.report.warnings);
        });
    }

    #[test]
    fn props_to_build_with_have_exact_sizes_and_stand_on_the_origin() {
        for_each_prop(|prop, model| {
            let size = match prop {
                "ball" => Vec3::splat(0.3),
                "box" | "cylinder" | "cone" | "crate" => Vec3::ONE,
                "wall" => vec3(1.0, 2.0, 0.2),
                "floor" => vec3(1.0, 0.1, 1.0),
                "stairs" => vec3(1.5, 1.0, 1.5),
                "ramp" => vec3(2.0, 1.0, 3.0),
                "platform" => vec3(2.0, 0.2, 2.0),
                "goal" => vec3(4.0, 2.0, 1.3),
                _ => return,
            };
            let Bounds { min, max } = model.report.bounds.unwrap();
            assert!(min.abs_diff_eq(size * vec3(-0.5, 0.0, -0.5), 2e-4), "{prop} starts at {min}");
            assert!(max.abs_diff_eq(size * vec3(0.5, 1.0, 0.5), 2e-4), "{prop} ends at {max}");
        });
    }

    #[test]
    fn every_face_of_a_prop_is_wound_the_way_that_it_is_lit() {
        for (prop, segments) in props::all() {
            for (_, surface) in segments.iter().flat_map(|(_, clay)| &clay.surfaces) {
                for corners in surface.indices.chunks(3) {
                    let [a, b, c] = [0, 1, 2].map(|at| surface.positions[usize::from(corners[at])]);
                    let normal: Vec3 =
                        corners.iter().map(|&at| surface.normals[usize::from(at)]).sum();
                    let facing = (b - a).cross(c - a).dot(normal);
                    assert!(facing > -1e-7, "{prop} has a face inside out at {a}");
                }
            }
        }
    }
}
