//! `runaway model`.

use std::path::Path;

use runaway_model::rig::Biped;
use runaway_model::{
    Arrival, Folder, MOST_BYTES, Model, ModelError, ModelFault, Name, Need, Report, Status, Stop,
    references,
};
use runaway_words::tr;
use serde_json::Value;

use crate::models::{Models, read_file, read_folder};
use crate::output::write_file;
use crate::{Failure, complain, print_lines};

pub fn check(path: &Path, json: bool, mut models: Models) -> Result<(), Failure> {
    let examined = read(path).and_then(|arrival| examine(arrival, path.is_dir(), &mut models));
    let (report, humanoid) = examined.unwrap_or_else(|error| (error.into(), Value::Null));
    if json {
        let mut result = report.json();
        result["humanoid"] = humanoid;
        print_lines([result])?;
    } else {
        let point = |point: [f32; 3]| format!("{:.3}, {:.3}, {:.3}", point[0], point[1], point[2]);
        let bounds = report.bounds.map(|bounds| {
            tr!("cli-model-bounds", min = point(bounds.min.into()), max = point(bounds.max.into()))
        });
        print_lines(report.errors.is_empty().then(|| report.summary()).into_iter().chain(bounds))?;
        print_lines(report.parts.iter().map(|part| format!("  {part}")))?;
        print_lines(report.ignored.iter().map(|note| format!("{}: {note}", tr!("cli-ignored"))))?;
        for warning in &report.warnings {
            complain(format!("{}: {warning}", tr!("cli-warning")));
        }
        for error in &report.errors {
            complain(format!("{}: {error}", tr!("cli-error")));
        }
    }
    if report.errors.is_empty() { Ok(()) } else { Err(Failure::Fault) }
}

/// Its report, and the guess at which of its parts are a humanoid's.
fn examine(
    Arrival { name, folder }: Arrival,
    is_directory: bool,
    models: &mut Models,
) -> Result<(Report, Value), ModelError> {
    // A folder can extend the built-in model whose name it shares, as it could if it were dropped
    // on the page.
    let name = name.unless_taken(|name| models.library.status(name).is_some());
    let model = import(&name, &folder, models)?;
    let humanoid = Biped::of(&model).map_or(Value::Null, |biped| biped.json());
    // A directory's parts are listed as `--models` would give them to a program.
    let is_guessed = is_directory && folder.bytes(Folder::DESCRIPTION).is_none();
    let as_used = is_guessed.then(|| models.library.build(&name, &folder).ok()).flatten();
    Ok((as_used.unwrap_or(model).report, humanoid))
}

fn import(name: &Name, folder: &Folder, models: &mut Models) -> Result<Model, ModelError> {
    loop {
        match models.library.import(name, folder) {
            Ok(model) => return Ok(model),
            Err(Stop::Broken(error)) => return Err(error),
            Err(Stop::Needs(Need::Folder(base))) if models.supply(&base) => {}
            Err(Stop::Needs(_)) => return Err(ModelFault::NoModel.in_file(name.as_str())),
        }
    }
}

fn read(path: &Path) -> Result<Arrival, ModelError> {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let mut room = MOST_BYTES as u64;
    let directory =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if path.is_dir() || file == Folder::DESCRIPTION {
        let folder = read_folder(if path.is_dir() { path } else { directory })?;
        return Ok(Arrival { name: Name::typeable(&file, "model"), folder });
    }
    if Folder::is_other_3d(&file) {
        return Err(ModelFault::OtherFormat.in_file(&file));
    }
    let bytes = read_file(path, &file, &mut room)?;
    if !Folder::has_shapes(&file) {
        return Arrival::sort(vec![(file.into_owned(), bytes)], &runaway_codecs::linked());
    }
    // Of all that lies beside a lone file, only what it names is read, and what that names.
    let mut folder = Folder::default();
    let mut pending = references(&file, &bytes);
    while let Some(wanted) = pending.pop() {
        let is_new = |name: &String| {
            folder.bytes(name).is_none() && !Folder::has_shapes(name) && name != Folder::DESCRIPTION
        };
        if let Some(name) = find_beside(directory, &wanted).filter(is_new) {
            let bytes = read_file(&directory.join(&name), &name, &mut room)?;
            pending.extend(references(&name, &bytes));
            folder.insert(&name, bytes);
        }
    }
    folder.insert(&file, bytes);
    Ok(Arrival { name: Name::typeable(Folder::stem(&file), "model"), folder })
}

/// The file at `wanted` in `directory`, or else one of the same name. No link is followed out.
fn find_beside(directory: &Path, wanted: &str) -> Option<String> {
    let inside = directory.canonicalize().ok()?;
    let is_there = |name: &String| {
        let real = directory.join(name).canonicalize();
        real.is_ok_and(|real| real.starts_with(&inside) && real.is_file())
    };
    let beside = directory.read_dir().into_iter().flatten().flatten();
    let names = beside.filter_map(|entry| entry.file_name().into_string().ok());
    let namesakes = names.filter(|name| Folder::are_namesakes(name, wanted));
    [wanted, Folder::file_name(wanted)]
        .map(str::to_owned)
        .into_iter()
        .chain(namesakes)
        .find(is_there)
}

/// The folder must be new, so that no model is written over.
pub fn save(name: &str, path: &Path, mut models: Models) -> Result<(), Failure> {
    let refuse = |reason: String| {
        complain(format!("{}: {reason}", tr!("cli-error")));
        Failure::Fault
    };
    let source = Path::new(name);
    let name = Name::typeable(name, "model");
    models.load(&name);
    let segments = |model: &Model| runaway_export::segments(model, &runaway_codecs::linked());
    let folder = match models.library.status(&name) {
        Some(Status::Ready(model)) => segments(model),
        Some(Status::Broken(error)) => return Err(refuse(error.to_string())),
        _ if source.exists() => {
            let model = read(source).and_then(|it| import(&it.name, &it.folder, &mut models));
            segments(&model.map_err(|error| refuse(error.to_string()))?)
        }
        _ => return Err(Failure::Usage(tr!("cli-model-unknown", model = name))),
    };
    let folder = folder.map_err(|fault| refuse(fault.to_string()))?;
    std::fs::create_dir(path).map_err(|error| {
        refuse(tr!("cli-unwritable", file = path.display().to_string(), reason = error.to_string()))
    })?;
    folder.files().try_for_each(|(file, bytes)| write_file(&path.join(file), bytes))
}

pub fn list(site: &Path) -> Result<(), Failure> {
    let unreadable = |error: std::io::Error| {
        Failure::Usage(tr!(
            "cli-unreadable",
            file = site.join("assets").display().to_string(),
            reason = error.to_string()
        ))
    };
    print_lines([tr!(
        "cli-model-listed",
        count = runaway_catalog::refresh(site).map_err(unreadable)?
    )])?;
    Ok(())
}
