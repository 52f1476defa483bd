//! Small glTF files, written here so that each shows one thing.
#![allow(dead_code, reason = "each test file uses only some of this")]

use std::path::Path;
use std::sync::Arc;

use base64::Engine as _;
use glam::Vec3;
use runaway_model::{Folder, Library, Model, Name, Status};
use serde_json::{Value, json};

pub fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

pub struct Gltf(pub Value);

impl Gltf {
    pub fn new() -> Self {
        Self(json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [] }] }))
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self
            .0
            .as_object_mut()
            .unwrap()
            .entry(list)
            .or_insert(json!([]))
            .as_array_mut()
            .unwrap();
        items.push(item);
        items.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let buffer =
            self.push("buffers", json!({ "byteLength": bytes.len(), "uri": data_uri(bytes) }));
        self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    pub fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let view = self.view(
            &items
                .as_flattened()
                .iter()
                .flat_map(|number| number.to_le_bytes())
                .collect::<Vec<_>>(),
        );
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.push(
            "accessors",
            json!({
                "bufferView": view,
                "componentType": 5126,
                "type": kind,
                "count": items.len(),
            }),
        )
    }

    /// Two triangles that reach both corners of a box.
    pub fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> usize {
        let positions =
            self.floats(&[min, [max[0], min[1], min[2]], max, min, max, [min[0], max[1], max[2]]]);
        self.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions } }] }))
    }

    pub fn node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let index = self.push("nodes", node);
        let list = match parent {
            Some(parent) => self.0["nodes"][parent]
                .as_object_mut()
                .unwrap()
                .entry("children")
                .or_insert(json!([])),
            None => &mut self.0["scenes"][0]["nodes"],
        };
        list.as_array_mut().unwrap().push(index.into());
        index
    }

    /// A node at `at` on its parent, with a block about that.
    pub fn limb(
        &mut self,
        parent: Option<usize>,
        name: &str,
        at: [f32; 3],
        min: [f32; 3],
        max: [f32; 3],
    ) -> usize {
        let mesh = self.block(min, max);
        self.node(parent, json!({ "name": name, "translation": at, "mesh": mesh }))
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.to_string().into_bytes()
    }

    pub fn folder(&self) -> Folder {
        [("thing.gltf".to_owned(), self.bytes())].into_iter().collect()
    }
}

/// With the decoders and the humanoid.
pub fn library() -> Library {
    let mut library = Library::default();
    let name = Name::new("humanoid");
    let files = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../assets/models/humanoid")
        .read_dir()
        .unwrap()
        .map(Result::unwrap);
    library.supply_codecs(Some(runaway_codecs::linked()));
    library.supply(
        name.clone(),
        Ok(files
            .map(|file| {
                (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())
            })
            .collect()),
    );
    library.load(&name);
    library
}

pub fn load(folder: Folder) -> Result<Arc<Model>, String> {
    let mut library = library();
    let name = Name::new("thing");
    library.supply(name.clone(), Ok(folder));
    assert_eq!(library.load(&name), None);
    match library.status(&name).unwrap() {
        Status::Ready(model) => Ok(model.clone()),
        Status::Broken(error) => Err(error.to_string()),
        Status::Waiting => unreachable!(),
    }
}

/// As a drop on the page does: what is guessed is stored, and that is what is loaded.
pub fn import(folder: &Folder) -> Arc<Model> {
    load(library().import(&Name::new("thing"), folder).unwrap().folder()).unwrap()
}

pub fn part(model: &Model, path: &str) -> usize {
    model
        .find(&path.split('.').map(Name::new).collect::<Vec<_>>())
        .unwrap_or_else(|| panic!("{path}: {:?}", model.report.parts))
}

pub fn pivot(model: &Model, path: &str) -> Vec3 {
    model.solve(&model.rest_pose())[part(model, path)].translation.into()
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 2e-3), "{found} is not {wanted:?}");
}

/// Every vertex in `pose`, with the skin worked out as the shader does it.
pub fn vertices(model: &Model, pose: &[glass_case::Angles]) -> Vec<Vec3> {
    let places = model.solve(pose);
    let rigid = model
        .parts
        .iter()
        .zip(&places)
        .filter_map(|(part, place)| Some((&part.segment.as_ref()?.mesh, place)));
    let mut all: Vec<_> = rigid
        .flat_map(|(mesh, place)| {
            mesh.positions.iter().map(|&point| place.transform_point3(point.into()))
        })
        .collect();
    if let Some(skin) = &model.skin {
        let carried = |point: [f32; 3], (bone, share): (u32, f32)| {
            (places[skin.bones[bone as usize].0] * skin.bones[bone as usize].1)
                .transform_point3(point.into())
                * share
        };
        all.extend(
            skin.mesh.positions.iter().zip(&skin.mesh.bones).map(|(&point, bones)| {
                bones.iter().map(|&bone| carried(point, bone)).sum::<Vec3>()
            }),
        );
    }
    all
}
