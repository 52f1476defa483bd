//! `runaway model`.

use std::path::Path;

use runaway_model::{Arrival, Folder, MOST_BYTES, ModelError, Name, Report, Status, references};
use runaway_words::tr;

use crate::models::{Models, read_file, read_folder};
use crate::{Failure, print_lines};

pub fn check(path: &Path, json: bool, mut models: Models) -> Result<(), Failure> {
    let report = read(path).map_or_else(Report::from, |Arrival { name, folder }| {
        // A folder can extend the built-in model whose name it shares, as it could if it were
        // dropped on the page.
        let name = name.unless_taken(|name| models.library.status(name).is_some());
        models.library.supply(name.clone(), Ok(folder));
        models.load(&name);
        match models.library.status(&name) {
            Some(Status::Ready(model)) => model.report.clone(),
            Some(Status::Broken(error)) => error.clone().into(),
            _ => Report::default(),
        }
    });
    if json {
        print_lines([report.json()]);
    } else {
        let point = |point: [f32; 3]| format!("{:.3}, {:.3}, {:.3}", point[0], point[1], point[2]);
        let bounds = report.bounds.map(|bounds| {
            tr!("cli-model-bounds", min = point(bounds.min.into()), max = point(bounds.max.into()))
        });
        print_lines(report.errors.is_empty().then(|| report.summary()).into_iter().chain(bounds));
        print_lines(report.parts.iter().map(|part| format!("  {part}")));
        print_lines(report.ignored.iter().map(|note| format!("{}: {note}", tr!("cli-ignored"))));
        for warning in &report.warnings {
            eprintln!("{}: {warning}", tr!("cli-warning"));
        }
        for error in &report.errors {
            eprintln!("{}: {error}", tr!("cli-error"));
        }
    }
    if report.errors.is_empty() { Ok(()) } else { Err(Failure::Fault) }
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
    let bytes = read_file(path, &file, &mut room)?;
    if !Folder::is_gltf(&file) {
        return Arrival::sort(vec![(file.into_owned(), bytes)], &runaway_codecs::linked());
    }
    // Of all that lies beside a lone glTF file, only what it names is read, and no link is followed
    // out of its folder.
    let mut folder = Folder::default();
    let inside = directory.canonicalize().unwrap_or_default();
    for wanted in references(&file, &bytes) {
        let is_there = |name: &&str| {
            directory
                .join(name)
                .canonicalize()
                .is_ok_and(|real| real.starts_with(&inside) && real.is_file())
        };
        if let Some(name) =
            [&wanted, Folder::file_name(&wanted)].into_iter().find(is_there).filter(|name| {
                folder.bytes(name).is_none()
                    && !Folder::is_gltf(name)
                    && *name != Folder::DESCRIPTION
            })
        {
            folder.insert(name, read_file(&directory.join(name), name, &mut room)?);
        }
    }
    folder.insert(&file, bytes);
    Ok(Arrival { name: Name::typeable(Folder::stem(&file), "model"), folder })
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
    )]);
    Ok(())
}
