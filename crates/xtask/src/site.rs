//! Builds the static site, and lists what it offers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use crate::shell::Run as _;
use crate::tools::Tools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Quick,
    Release,
}

/// Gives the folder that holds the site.
pub fn build(tools: &Tools, profile: Profile) -> Result<PathBuf> {
    let (folder, options): (_, &[&str]) = match profile {
        Profile::Quick => (crate::target().join("site"), &["--cargo-profile", "quick"]),
        Profile::Release => (crate::root().join("dist"), &["--release", "--cargo-profile", "web"]),
    };
    fs::create_dir_all(&folder)?;
    let mut trunk = tools.command("trunk", &["build", "--skip-version-check", "--locked"])?;
    // Trunk fetches wasm-opt for a release if there is none. Otherwise it has no need to look for anything.
    let is_self_sufficient = profile == Profile::Quick || tools.has("wasm-opt", "");
    trunk
        .args(options)
        .args(is_self_sufficient.then_some("--offline"))
        .arg("--dist")
        .arg(&folder)
        .env_remove("NO_COLOR");
    tools.command("cargo", &["fetch", "--locked"])?.run()?;
    trunk.run()?;
    let assets = folder.join("assets");
    fs::write(assets.join("index.json"), list(&assets)?.to_string())?;
    Ok(folder)
}

fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let paths = fs::read_dir(folder)?
        .map(|entry| entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())));
    let mut entries = paths.collect::<Result<Vec<_>, _>>()?;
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

/// A static host cannot be asked what is in a folder, so the editor reads this.
fn list(assets: &Path) -> Result<Value> {
    let mut models = Vec::new();
    for (name, path) in entries(&assets.join("models"))?.into_iter().filter(|(_, path)| path.is_dir()) {
        // A model whose description is broken is still listed. The editor says what is wrong with it when it is used.
        let description: Value = fs::read(path.join("model.json"))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default();
        let names: Vec<_> = description["names"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        models.push(json!({ "name": name, "names": names, "files": files(&path)? }));
    }
    let mut examples = entries(&assets.join("examples"))?;
    // The shortest first, as the simplest.
    examples.sort_by_key(|(_, path)| fs::metadata(path).map_or(0, |about| about.len()));
    Ok(json!({ "models": models, "examples": examples.iter().map(|(name, _)| name).collect::<Vec<_>>() }))
}
