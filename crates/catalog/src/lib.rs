//! A static host cannot be asked what is in a folder, so the editor reads a list that this writes.
//!
//! It opens no model and checks nothing, so that the build can use it without the rest of Runaway.

use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

/// Writes `assets/index.json` in the folder of a site, and gives the number of models.
pub fn refresh(site: &Path) -> Result<usize> {
    let assets = site.join("assets");
    let list = list(&assets)?;
    fs::write(assets.join("index.json"), list.to_string())?;
    Ok(list["models"].as_array().map_or(0, Vec::len))
}

fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let paths = fs::read_dir(folder)?
        .map(|entry| entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())));
    let mut entries = paths.collect::<Result<Vec<_>>>()?;
    entries.retain(|(name, _)| !name.starts_with('.'));
    entries.sort();
    Ok(entries)
}

fn files(folder: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for (name, path) in entries(folder)? {
        if path.is_dir() {
            found.extend(files(&path)?.iter().map(|inner| format!("{name}/{inner}")));
        } else {
            found.push(name);
        }
    }
    Ok(found)
}

fn list(assets: &Path) -> Result<Value> {
    let mut models = Vec::new();
    for (name, path) in entries(&assets.join("models"))?.into_iter().filter(|(_, path)| path.is_dir()) {
        // A model whose description is broken is still listed. The editor says what is wrong with it when it is used.
        let description: Value = fs::read(path.join("model.json"))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        let names: Vec<_> = description["names"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        models.push((
            description["order"].as_f64().unwrap_or(f64::MAX),
            json!({ "name": name, "names": names, "extends": description["extends"].as_str(), "shelf": description["shelf"].as_str(), "files": files(&path)? }),
        ));
    }
    models.sort_by(|a, b| a.0.total_cmp(&b.0));
    let models: Vec<_> = models.into_iter().map(|(_, model)| model).collect();
    let mut examples = entries(&assets.join("examples"))?;
    // The shortest first, as the simplest.
    examples.sort_by_key(|(_, path)| fs::metadata(path).map_or(0, |about| about.len()));
    Ok(json!({ "models": models, "examples": examples.iter().map(|(name, _)| name).collect::<Vec<_>>() }))
}
