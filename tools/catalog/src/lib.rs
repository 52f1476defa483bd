//! A built site: its lists, since a static host cannot be asked what is in a folder.
//!
//! It checks no model or program, so that the build can use it without most of Runaway.

mod packs;
mod policy;
mod words;

use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};

use base64::Engine as _;
use serde_json::{Map, Value, json};
use sha2::{Digest as _, Sha256};

/// What is kept for working offline. Anything else on the site, such as a tutor's starter files,
/// comes from the host.
const OWN_FOLDERS: [&str; 3] = ["assets", "js", "manual"];
const OWN_FILES: [&str; 11] = [
    "index.html",
    "page.css",
    "icon.svg",
    "manifest.json",
    "runaway-web.js",
    "runaway-web_bg.wasm",
    "late.wasm",
    "codecs.wasm",
    "player.js",
    "player.wasm",
    "player-page.txt",
];

/// Writes `assets/index.json`, the models' packs, the player's words and the service worker's
/// `files.js` in the folder of a site, and gives the number of models.
pub fn refresh(site: &Path) -> Result<usize> {
    let assets = site.join("assets");
    // A folder that is not a site is an error, not an empty site.
    fs::read_dir(assets.join("models"))?;
    let mut list = list(&assets)?;
    if let Some(models) = list["models"].as_array_mut() {
        packs::write(&assets, models)?;
    }
    replace(&assets.join("index.json"), list.to_string())?;
    write_players_words(&assets)?;
    policy::allow_class_server(site)?;
    replace(&site.join("files.js"), format!("self.FILES = {};\n", hashes(site, &list)?))?;
    Ok(list["models"].as_array().map_or(0, Vec::len))
}

fn write_players_words(assets: &Path) -> Result<()> {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let english = read(assets.join("words/en.ftl"));
    for (file, path) in entries(&assets.join("words"))? {
        if file.ends_with(".ftl") {
            fs::create_dir_all(assets.join("player"))?;
            replace(&assets.join("player").join(file), words::for_player(&english, &read(path)))?;
        }
    }
    Ok(())
}

/// A write that fails leaves the site as it was, and a visitor never gets half of a list.
fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let beside = path.with_extension("new");
    let written = fs::write(&beside, content).and_then(|()| fs::rename(&beside, path));
    written.inspect_err(|_| _ = fs::remove_file(&beside))
}

/// A hash, in the form that `fetch` and a Content-Security-Policy check.
pub fn integrity(content: &[u8]) -> String {
    format!("sha256-{}", base64::engine::general_purpose::STANDARD.encode(Sha256::digest(content)))
}

fn hashes(site: &Path, list: &Value) -> Result<Value> {
    let mut paths: Vec<_> = OWN_FILES.map(str::to_owned).into();
    for folder in OWN_FOLDERS {
        paths.extend(files(&site.join(folder))?.iter().map(|inner| format!("{folder}/{inner}")));
    }
    // The page fetches a pack in place of the files that are in it.
    for model in list["models"].as_array().into_iter().flatten() {
        let folder = format!("assets/models/{}/", model["name"].as_str().unwrap_or_default());
        let packed = model["packed"].as_array().map_or(&[][..], Vec::as_slice);
        paths.retain(|path| {
            path.strip_prefix(&folder).is_none_or(|file| !packed.contains(&file.into()))
        });
    }
    let mut hashes = Map::new();
    for path in paths.into_iter().filter(|path| site.join(path).is_file()) {
        let hash = integrity(&fs::read(site.join(&path))?);
        hashes.insert(path, hash.into());
    }
    Ok(hashes.into())
}

/// A file that is broken is still listed. The editor says what is wrong with it when it is used.
fn read_json(path: &Path) -> Value {
    let text = fs::read_to_string(path).unwrap_or_default();
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default()
}

/// In the order of their names. A folder that is not there has none.
fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let paths = fs::read_dir(folder)?.map(|entry| {
        entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))
    });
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

/// What `assets/index.json` holds: the models, places, examples, lessons and languages in `assets`.
pub fn list(assets: &Path) -> Result<Value> {
    let mut models = Vec::new();
    for (name, path) in
        entries(&assets.join("models"))?.into_iter().filter(|(_, path)| path.is_dir())
    {
        let description = read_json(&path.join("model.json"));
        let names: Vec<_> = description["names"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect();
        let mut model = Map::new();
        let keys = [
            ("name", name.into()),
            ("names", names.into()),
            ("extends", description["extends"].as_str().into()),
            ("shelf", description["shelf"].as_str().into()),
            ("solid", (description["solid"] == true).into()),
            ("bare", (description["bare"] == true).into()),
            ("files", files(&path)?.into()),
        ];
        // Every player fetches the list, so what is as usual is left out.
        let is_usual = |key, value: &Value| {
            key != "files" && [Value::Null, json!(false), json!([])].contains(value)
        };
        model.extend(
            keys.into_iter()
                .filter(|(key, value)| !is_usual(*key, value))
                .map(|(key, value)| (key.to_owned(), value)),
        );
        models.push((description["order"].as_f64().unwrap_or(f64::MAX), Value::from(model)));
    }
    models.sort_by(|a, b| a.0.total_cmp(&b.0));
    let models: Vec<_> = models.into_iter().map(|(_, model)| model).collect();
    let mut examples = entries(&assets.join("examples"))?;
    // The shortest first, as the simplest.
    examples.sort_by_key(|(_, path)| fs::metadata(path).map_or(0, |about| about.len()));
    let examples: Vec<_> = examples.into_iter().map(|(name, _)| name).collect();

    let places = entries(&assets.join("places"))?;
    let places: Vec<_> = places.iter().filter_map(|(file, _)| file.strip_suffix(".rwy")).collect();

    let lesson = |(file, path): (String, PathBuf)| {
        let own = read_json(&path);
        let stem = file.strip_suffix(".lesson")?;
        let mut listed = json!({ "file": file, "title": own["title"].as_str().unwrap_or(stem) });
        for key in ["id", "words", "number"].into_iter().filter(|&key| own[key].is_string()) {
            listed[key] = own[key].clone();
        }
        Some(listed)
    };
    let language = |(file, path): (String, PathBuf)| {
        let code = file.strip_suffix(".ftl")?;
        let catalogue = fs::read_to_string(path).ok()?;
        Some(json!([
            code,
            catalogue
                .lines()
                .find_map(|line| line.strip_prefix("language-name = "))
                .unwrap_or(code)
        ]))
    };
    let mut lessons: Vec<_> =
        entries(&assets.join("lessons"))?.into_iter().filter_map(lesson).collect();
    // In the order of the course, and then a site's own.
    lessons.sort_by_cached_key(|lesson| {
        let steps = lesson["number"].as_str().unwrap_or_default().split('.');
        steps.map(|step| step.parse().unwrap_or(u32::MAX)).collect::<Vec<_>>()
    });
    let languages: Vec<_> =
        entries(&assets.join("words"))?.into_iter().filter_map(language).collect();
    Ok(json!({
        "models": models,
        "examples": examples,
        "places": places,
        "lessons": lessons,
        "languages": languages,
    }))
}
