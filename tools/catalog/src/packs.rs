//! Gives each of a site's models two packs. The editor fetches one in place of its files, and the
//! player the other, in which they are [prepared](Folder::prepared).

use std::fs;
use std::io::Result;
use std::path::Path;

use runaway_model::Folder;
use serde_json::Value;

use crate::{entries, replace};

/// The gallery fetches it by itself.
const PICTURE: &str = "picture.png";

/// Each of the listed `models` that is small enough gains `packed`: the files in its pack.
pub fn write(assets: &Path, models: &mut [Value]) -> Result<()> {
    let folder = assets.join("packs");
    let folders = [folder.clone(), folder.join("prepared")];
    let mut stale = [entries(&folders[0])?, entries(&folders[1])?].concat();
    for model in models {
        let name = model["name"].as_str().unwrap_or_default();
        let listed = model["files"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let names: Vec<_> = listed.filter(|file| *file != PICTURE).collect();
        let read = |file| fs::read(assets.join("models").join(name).join(file));
        // The page says what is wrong with a file that cannot be read.
        let files: Result<Vec<_>> = names.iter().map(read).collect();
        let Ok(files) = files else { continue };
        let Some(plain) = runaway_pack::pack(&files) else { continue };
        let named = names.iter().map(|name| (*name).to_owned()).zip(files);
        let prepared = named.collect::<Folder>().prepared();
        let prepared: Vec<_> =
            names.iter().filter_map(|name| Some(prepared.bytes(name)?.to_vec())).collect();
        let prepared = runaway_pack::pack(&prepared).unwrap_or_else(|| plain.clone());

        // Every host knows this ending.
        let file = format!("{name}.bin");
        for (folder, pack) in folders.iter().zip([plain, prepared]) {
            fs::create_dir_all(folder)?;
            replace(&folder.join(&file), pack)?;
        }
        stale.retain(|(old, _)| *old != file);
        model["packed"] = names.into();
    }
    stale.retain(|(old, _)| old.ends_with(".bin"));
    stale.into_iter().try_for_each(|(_, path)| fs::remove_file(path))
}
