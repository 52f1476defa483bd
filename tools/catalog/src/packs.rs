//! Gives each of a site's models a pack, which the editor fetches in place of its files.
//!
//! One with 3D files has a second for the player, in which those are [prepared](Folder::prepared).
//! One that a `bare` model extends has a third, in which they are only
//! [outlined](Folder::outlined).

use std::fs;
use std::io::Result;
use std::path::Path;

use runaway_model::{Folder, Library, Name};
use serde_json::Value;

use crate::{entries, replace};

/// Each of the listed `models` that is small enough gains `packed`, the files in its pack, and
/// `packs`, the folders that have its other packs.
pub fn write(assets: &Path, models: &mut [Value]) -> Result<()> {
    let root = assets.join("packs");
    let mut stale = Vec::new();
    for kind in ["", "prepared", "outlined"] {
        stale.extend(entries(&root.join(kind))?.into_iter().map(|(_, path)| path));
    }
    let bare = models.iter().filter(|model| model["bare"] == true);
    let bases: Vec<_> = bare.map(|model| model["extends"].clone()).collect();
    for model in models {
        let name = model["name"].as_str().unwrap_or_default().to_owned();
        let listed = model["files"].as_array().into_iter().flatten().filter_map(Value::as_str);
        // The gallery fetches the picture by itself.
        let names: Vec<_> =
            listed.filter(|file| *file != Folder::PICTURE).map(str::to_owned).collect();
        let read = |file: &String| fs::read(assets.join("models").join(&name).join(file));
        // The page says what is wrong with a file that cannot be read.
        let files: Result<Vec<_>> = names.iter().map(read).collect();
        let Ok(files) = files else { continue };
        let Some(plain) = runaway_pack::pack(&files) else { continue };
        let folder: Folder = names.iter().cloned().zip(files).collect();
        let pack = |folder: Folder| {
            let files = names.iter().filter_map(|name| Some(folder.bytes(name)?.to_vec()));
            runaway_pack::pack(&files.collect::<Vec<_>>()).filter(|pack| *pack != plain)
        };
        let outlined = bases.contains(&model["name"]).then(|| folder.outlined());
        let outlined = outlined.filter(|outlined| will_do_for_bare([&folder, outlined]));
        let others = [("prepared", pack(folder.prepared())), ("outlined", outlined.and_then(pack))];
        let others: Vec<_> =
            others.into_iter().filter_map(|(kind, it)| Some((kind, it?))).collect();
        if !others.is_empty() {
            model["packs"] = others.iter().map(|(kind, _)| *kind).collect();
        }
        for (kind, pack) in others.into_iter().chain([("", plain)]) {
            // Every host knows this ending.
            let path = root.join(kind).join(format!("{name}.bin"));
            fs::create_dir_all(root.join(kind))?;
            replace(&path, pack)?;
            stale.retain(|old| *old != path);
        }
        model["packed"] = names.into();
    }
    stale.retain(|old| old.extension().is_some_and(|ending| ending == "bin"));
    stale.into_iter().try_for_each(fs::remove_file)
}

/// Whether both load by themselves, with every joint in just the same place, and with no segment
/// that a bare model would keep.
fn will_do_for_bare(folders: [&Folder; 2]) -> bool {
    let text = folders[0].text(Folder::DESCRIPTION).and_then(|text| text.ok()).unwrap_or_default();
    if ["\"dressed\"", "\"shapes\""].iter().any(|key| text.contains(key)) {
        return false;
    }
    let [whole, outlined] = [Library::default(), Library::light()];
    let joints = |library: Library, folder| {
        let model = library.build(&Name::new("model"), folder).ok()?;
        let joints = model.skeleton.joints().iter();
        Some(joints.map(|joint| [joint.attach, joint.pivot]).collect::<Vec<_>>())
    };
    joints(whole, folders[0]).is_some_and(|own| Some(own) == joints(outlined, folders[1]))
}
