//! Works a model and those that it extends into one description and one folder.

use serde_json::Value;

use crate::description::Description;
use crate::glb::without_blender_ending;
use crate::{Folder, Name, wardrobe};

pub struct Layer<'a> {
    pub name: Name,
    pub folder: &'a Folder,
    pub description: Description,
}

/// Whether a glTF file is named after `word`, whatever its ending and its letter case.
pub fn is_named(file: &str, word: &str) -> bool {
    Name::typeable(without_blender_ending(Folder::stem(file)), "part")
        == Name::typeable(without_blender_ending(word), "part")
}

/// `file.glb#node` as its file and its node.
pub fn split_reference(reference: &str) -> (&str, Option<&str>) {
    reference.split_once('#').map_or((reference, None), |(file, node)| (file, Some(node)))
}

/// The first layer is the model, and the last has the skeleton. Each base's files go in a folder of
/// its name, and glTF files that nothing uses are left out.
pub fn merge(layers: &[Layer<'_>]) -> (Description, Folder) {
    let Some((root, extending)) = layers.split_last() else { return Default::default() };
    let mut body = root.description.clone();
    for layer in extending.iter().rev() {
        let mut own = layer.description.clone();
        wardrobe::inherit(&mut own.others, layer.folder, &body.others);
        body.mesh = own.mesh.or(body.mesh.filter(|_| !own.others.contains_key("shapes")));
        body.others.extend(own.others);
        body.source = own.source.or(body.source);
        body.pivot = own.pivot.or(body.pivot);
        body.origin = own.origin.or(body.origin);
        body.rest = own.rest.or(body.rest);
        body.stand = own.stand.or(body.stand);
        body.scale = own.scale.or(body.scale);
        body.forward = own.forward.or(body.forward);
        body.up = own.up.or(body.up);
    }
    let path = |layer: usize, file: &str| {
        let file = file.strip_prefix("./").unwrap_or(file);
        if layer == 0 { file.to_owned() } else { format!("{}/{file}", layers[layer].name) }
    };
    // A file of the same name replaces a segment. In a model that extends another, so does one
    // named after the part.
    let resolve = |reference: Option<&str>, part: Option<&str>| {
        let (file, node) = reference.map(split_reference).unzip();
        let found = layers.iter().enumerate().find_map(|(index, layer)| {
            let named = |word: &str| {
                layer
                    .folder
                    .shape_files()
                    .find(|own| index < extending.len() && is_named(own, word))
            };
            let same = file
                .and_then(|file| layer.folder.spelling(file).or_else(|| named(Folder::stem(file))));
            let same = same.map(|file| {
                node.flatten()
                    .map_or(path(index, file), |node| format!("{}#{node}", path(index, file)))
            });
            same.or_else(|| Some(path(index, named(part?)?)))
        });
        found.or(reference.map(str::to_owned))
    };
    let dresser = layers.iter().position(|layer| layer.description.others.contains_key("pieces"));
    body.source = resolve(body.source.as_deref(), None);
    body.for_each_mut(&mut |part| {
        let had_mesh = part.mesh.is_some();
        part.mesh =
            resolve(part.mesh.as_deref(), Some(&*part.name).filter(|name| !name.is_empty()));
        // A file that is named after a part takes the place of its shapes.
        if part.mesh.is_some() && !had_mesh {
            part.others.remove("shapes");
        }
        // Pieces were made for the segments of their own model, and would not fit another's.
        let is_from = |layer| part.mesh.as_ref().is_some_and(|it| it.starts_with(&path(layer, "")));
        if dresser.is_some_and(|first| {
            first > 0 && !(first..layers.len()).any(is_from) && part.mesh.is_some()
        }) {
            part.others.insert("dressed".to_owned(), false.into());
        }
    });
    let mut worn = Vec::new();
    for piece in body.others.get_mut("pieces").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(Value::String(mesh)) = piece.get_mut("mesh") {
            *mesh = resolve(Some(mesh), None).unwrap_or_default();
            worn.push(mesh.clone());
        }
    }

    let used: Vec<_> = body
        .walk()
        .flat_map(|part| part.mesh.iter().chain(&part.source))
        .chain(&worn)
        .map(|reference| split_reference(reference).0)
        .collect();
    let all = layers.iter().enumerate().rev().flat_map(|(index, layer)| {
        let own = layer
            .folder
            .files()
            .filter(|(file, _)| ![Folder::DESCRIPTION, Folder::MOVES].contains(file));
        own.map(move |(file, bytes)| (path(index, file), bytes.clone()))
    });
    let files = all
        .filter(|(file, _)| !Folder::has_shapes(file) || used.contains(&file.as_str()))
        .collect();
    (body, files)
}
