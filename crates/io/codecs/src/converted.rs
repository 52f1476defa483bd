//! The `.glb` that an OBJ or an STL file becomes: named shapes, side by side.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::Reply;

/// A model has room for about a thousand parts. A file with more shapes than this is one shape.
const MOST_SHAPES: usize = 1000;

/// Triangles of one material. Each list has an item for every corner, or else is not used.
#[derive(Default)]
pub struct Triangles {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Linear.
    pub colours: Vec<[f32; 3]>,
    /// From the texture's top left corner.
    pub uvs: Vec<[f32; 2]>,
}

#[derive(Default)]
pub struct Converted {
    /// Each shape's name and primitives, in the file's order.
    shapes: Vec<(String, Vec<Value>)>,
    places: BTreeMap<String, usize>,
    materials: Vec<Value>,
    images: Vec<Value>,
    accessors: Vec<Value>,
    binary: Vec<u8>,
}

impl Converted {
    /// `colour` is linear, and `texture` is a path from the file's own folder.
    pub fn material(&mut self, colour: [f32; 4], texture: Option<&str>) -> usize {
        let mut surface = json!({ "baseColorFactor": colour });
        if let Some(path) = texture {
            let image = json!({ "uri": path.replace('%', "%25") });
            let known = self.images.iter().position(|other| *other == image);
            surface["baseColorTexture"] = json!({ "index": known.unwrap_or(self.images.len()) });
            self.images.extend(known.is_none().then_some(image));
        }
        self.materials.push(json!({
            "pbrMetallicRoughness": surface,
            "alphaMode": if colour[3] < 1.0 { "BLEND" } else { "OPAQUE" },
            // Neither format says which side is out, and their writers are careless of it.
            "doubleSided": true,
        }));
        self.materials.len() - 1
    }

    /// Adds to the shape of this name.
    pub fn add(&mut self, name: &str, triangles: &Triangles, material: usize) {
        let count = triangles.positions.len();
        if count == 0 {
            return;
        }
        let mut attributes = json!({});
        for (attribute, lanes, numbers) in [
            ("POSITION", 3, triangles.positions.as_flattened()),
            ("NORMAL", 3, triangles.normals.as_flattened()),
            ("COLOR_0", 3, triangles.colours.as_flattened()),
            ("TEXCOORD_0", 2, triangles.uvs.as_flattened()),
        ] {
            if numbers.len() == lanes * count {
                attributes[attribute] = self.accessors.len().into();
                self.accessors.push(json!({
                    "bufferView": 0,
                    "byteOffset": self.binary.len(),
                    "componentType": 5126,
                    "type": format!("VEC{lanes}"),
                    "count": count,
                }));
                self.binary.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
            }
        }
        let name: String = name.chars().take(100).collect();
        let place = *self.places.entry(name.clone()).or_insert(self.shapes.len());
        if place == self.shapes.len() {
            self.shapes.push((name, Vec::new()));
        }
        self.shapes[place].1.push(json!({ "attributes": attributes, "material": material }));
    }

    pub fn finish(mut self) -> Reply {
        if self.shapes.len() > MOST_SHAPES {
            let all = self.shapes.into_iter().flat_map(|(_, primitives)| primitives).collect();
            self.shapes = vec![(String::new(), all)];
        }
        let mut nodes = Vec::new();
        let mut meshes = Vec::new();
        for (name, primitives) in self.shapes {
            nodes.push(json!({ "name": name, "mesh": meshes.len() }));
            meshes.push(json!({ "primitives": primitives }));
        }
        let textures = (0..self.images.len()).map(|image| json!({ "source": image }));
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": Vec::from_iter(0..nodes.len()) }],
            "nodes": nodes,
            "meshes": meshes,
            "materials": self.materials,
            "textures": Vec::from_iter(textures),
            "images": self.images,
            "accessors": self.accessors,
            "buffers": [{ "byteLength": self.binary.len() }],
            "bufferViews": [{ "buffer": 0, "byteLength": self.binary.len() }],
        });
        Reply::Converted(crate::glb(&json.to_string(), &self.binary), Vec::new())
    }
}
