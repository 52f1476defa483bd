//! A VRML97 file, as the scene of the glTF that the codecs make of it.

use runaway_codecs::{Cause, Codecs, Failure, Reply, Request};
use runaway_words::list;

use super::Scene;
use crate::{Folder, MOST_BYTES, ModelError, ModelFault, Need, Stop};

pub fn read(folder: &Folder, file: &str, codecs: Option<&Codecs>) -> Result<Scene, Stop> {
    let bytes =
        folder.bytes(file).ok_or_else(|| Stop::Broken(ModelFault::Missing.in_file(file)))?;
    let convert = codecs.ok_or(Stop::Needs(Need::Codecs))?;
    let (line, fault) = match convert(&Request::Vrml { bytes, most_bytes: MOST_BYTES }) {
        Ok(Reply::Converted(glb, skipped)) => {
            let mut scene =
                super::read(&[(file.to_owned(), glb)].into_iter().collect(), file, codecs)?;
            if !skipped.is_empty() {
                scene.ignored.push(ModelFault::SkippedNodes { nodes: list(&skipped) });
            }
            return Ok(scene);
        }
        Err(Failure::AtLine(line, cause)) => (Some(line), explain(cause)),
        Err(Failure::Damaged(reason)) => (None, ModelFault::Unreadable { reason }),
        _ => (None, ModelFault::too_large()),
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
