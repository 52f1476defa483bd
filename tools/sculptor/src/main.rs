//! Makes and shows Runaway's own characters and props. `cargo run -p sculptor -- help` says how.
//!
//! Each `model.json` is source, not output. Most models are all shapes, and need only a picture.
//! The oldest have glTF segments, which are made here, since other people's models replace those by
//! name.

mod bird;
mod canvas;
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
mod sheet;
mod snake;
mod spider;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use runaway_model::{Folder, Library, Model, Name, Status};

use crate::clay::Clay;

/// A model's segments, by file name.
type Segments = Vec<(&'static str, Clay)>;

/// Each model that has glTF segments, with those.
fn models() -> impl Iterator<Item = (&'static str, Segments)> {
    let characters = [
        ("humanoid", humanoid::segments()),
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

const USAGE: &str = "\
sculptor                         makes every segment and gallery picture
sculptor pictures MODEL...       makes those models' pictures
sculptor sheet OUT.png MODEL...  shows each from four sides
sculptor film OUT.png PROGRAM FROM TO FRAMES YAW
                                 shows a program between two times, from YAW degrees round";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => {
            write_segments()?;
            let library = library()?;
            write_pictures(&load(&library, library.names().map(Name::as_str))?)
        }
        ["pictures", ref names @ ..] => write_pictures(&load(&library()?, names.iter().copied())?),
        ["sheet", out, ref names @ ..] => {
            sheet::sides(&load(&library()?, names.iter().copied())?, out.as_ref())
        }
        ["film", out, program, from, to, frames, yaw] => sheet::film(
            (&fs::read_to_string(program)?, &library()?),
            [from.parse()?, to.parse()?],
            frames.parse()?,
            yaw.parse()?,
            out.as_ref(),
        ),
        _ => bail!(USAGE),
    }
}

fn write_segments() -> Result<()> {
    for (model, segments) in models() {
        for (segment, clay) in segments {
            fs::write(folder(model).join(format!("{segment}.glb")), glb::write(segment, &clay))?;
        }
    }
    Ok(())
}

fn write_pictures(models: &[&Model]) -> Result<()> {
    for model in models.iter().filter(|model| model.report.triangles > 0) {
        fs::write(folder(model.name.as_str()).join(Folder::PICTURE), picture::png(model)?)?;
    }
    Ok(())
}

/// Every built-in model, loaded.
fn library() -> Result<Library> {
    let mut library = Library::default();
    for model in folder("").read_dir()? {
        let model = model?;
        let mut files = Folder::default();
        for file in model.path().read_dir()? {
            let file = file?;
            files.insert(&file.file_name().to_string_lossy(), fs::read(file.path())?);
        }
        library.supply(Name::new(&model.file_name().to_string_lossy()), Ok(files));
    }
    for name in Vec::from_iter(library.names().cloned()) {
        library.load(&name);
    }
    Ok(library)
}

/// Says how large each is, and what is wrong with it.
fn load<'a>(library: &'a Library, names: impl Iterator<Item = &'a str>) -> Result<Vec<&'a Model>> {
    let load = |name: &str| match library.status(&Name::new(name)).context(name.to_owned())? {
        Status::Ready(model) => {
            let report = &model.report;
            let [min, max] = report.bounds.map(|it| [it.min, it.max]).unwrap_or_default();
            println!("{name}: {} triangles, from {min:.2} to {max:.2}", report.triangles);
            for note in report.warnings.iter().chain(&report.ignored) {
                println!("  {note}");
            }
            Ok(&**model)
        }
        Status::Broken(error) => bail!("{name}: {error}"),
        Status::Waiting => bail!("{name} needs a model or a decoder that is not here"),
    };
    names.map(load).collect()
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
    fn for_each_prop(check: impl Fn(&str, &Model)) {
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
