//! VRML97, OBJ and STL files, each as the scene of the glTF that the codecs make of it.

use runaway_codecs::{Cause, Codecs, Failure, Reply, Request, mtl_texture};
use runaway_words::{decode, list};

use super::Scene;
use super::document::path_of;
use crate::description::Direction;
use crate::{Folder, MOST_BYTES, MOST_TRIANGLES, ModelError, ModelFault, Need, Stop};

/// No more of an OBJ file's material files than this are read.
const MOST_LIBRARIES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Vrml,
    Obj,
    Stl,
}

impl Format {
    pub fn of(file: &str) -> Option<Self> {
        let known =
            [("wrl", Self::Vrml), ("wrz", Self::Vrml), ("obj", Self::Obj), ("stl", Self::Stl)];
        let found = known.into_iter().find(|(ending, _)| Folder::ends_in(file, ending));
        found.map(|(_, format)| format)
    }
}

/// Old files have names in all manner of encodings, and load without them.
fn text_of(bytes: &[u8]) -> String {
    decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned())
}

/// The paths of the material files that an OBJ file names, or of the pictures that one of those
/// does.
pub fn references(file: &str, bytes: &[u8]) -> Vec<String> {
    let text = text_of(bytes);
    let lines = text.split(['\n', '\r']);
    let path = |name: &str| path_of(file, &name.trim().replace('%', "%25"));
    if Folder::ends_in(file, "mtl") {
        return lines.filter_map(mtl_texture).map(path).collect();
    }
    // A space can be inside a name, or between two.
    let lists = lines.filter_map(|line| line.trim().strip_prefix("mtllib"));
    let mut paths = Vec::new();
    for name in lists.flat_map(|list| list.split_inclusive(".mtl ")).map(path) {
        if paths.len() < MOST_LIBRARIES && !paths.contains(&name) {
            paths.push(name);
        }
    }
    paths
}

/// The text of an OBJ file's material files, and a warning for each that is missing.
fn materials(folder: &Folder, file: &str, bytes: &[u8]) -> (String, Vec<ModelFault>) {
    let mut text = String::new();
    let mut warnings = Vec::new();
    for wanted in references(file, bytes) {
        match folder.find(&wanted) {
            Some((_, bytes)) => text.extend([&text_of(bytes), "\n"]),
            None => warnings.push(ModelFault::MissingMaterials { file: wanted }),
        }
    }
    (text, warnings)
}

pub fn read(
    format: Format,
    folder: &Folder,
    file: &str,
    codecs: Option<&Codecs>,
) -> Result<Scene, Stop> {
    let bytes = folder.bytes(file).ok_or_else(|| ModelFault::Missing.in_file(file))?;
    let convert = codecs.ok_or(Stop::Needs(Need::Codecs))?;
    let most_triangles = MOST_TRIANGLES;
    // What is made for a 3D printer has Z up.
    let mut is_z_up = format == Format::Stl;
    let mut warnings = Vec::new();
    let reply = match format {
        Format::Vrml => convert(&Request::Vrml { bytes, most_bytes: MOST_BYTES }),
        Format::Stl => convert(&Request::Stl { bytes, most_triangles }),
        Format::Obj => {
            let text = text_of(bytes);
            let (materials, missing) = materials(folder, file, bytes);
            is_z_up = text.lines().take(3).any(|line| line.contains("Tinkercad"));
            warnings = missing;
            convert(&Request::Obj { text: &text, materials: &materials, most_triangles })
        }
    };
    let (line, fault) = match reply {
        Ok(Reply::Converted(glb, skipped)) => {
            let mut folder = folder.clone();
            folder.insert(file, glb);
            let mut scene = super::read(&folder, file, codecs)?;
            scene.warnings.extend(warnings);
            scene.up = is_z_up.then_some(Direction::Z);
            scene.forward = is_z_up.then_some(Direction::NegY);
            if !skipped.is_empty() {
                scene.ignored.push(ModelFault::SkippedNodes { nodes: list(&skipped) });
            }
            return Ok(scene);
        }
        Err(Failure::AtLine(line, cause)) => (Some(line), explain(cause)),
        Err(Failure::Damaged(reason)) => (None, ModelFault::Unreadable { reason }),
        Err(Failure::CutShort) => (None, ModelFault::NotStl),
        _ if format == Format::Vrml => (None, ModelFault::too_large()),
        _ => (None, ModelFault::too_many_triangles()),
    };
    Err(Stop::Broken(ModelError { line, ..fault.in_file(file) }))
}

fn explain(cause: Cause) -> ModelFault {
    match cause {
        Cause::NotVrml97 => ModelFault::NotVrml97,
        Cause::CutShort => ModelFault::VrmlCutShort,
        Cause::Unexpected(found) => ModelFault::VrmlUnexpected { found },
        Cause::UnknownName(name) => ModelFault::VrmlUnknownName { name },
        Cause::TooDeep(most) => ModelFault::TooDeep { most },
        Cause::Count(field, count) => ModelFault::VrmlCount { field, count },
        Cause::BadIndex(field) => ModelFault::VrmlBadIndex { field },
    }
}
