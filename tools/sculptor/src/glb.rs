//! Writes a segment as binary glTF, with a material for each colour.

use glam::Vec3;
use glass_case::Bounds;
use serde_json::{Value, json};

use crate::clay::{Clay, Color};

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn add(&mut self, bytes: Vec<u8>, target: u32, mut accessor: Value) -> usize {
        accessor["bufferView"] = self.views.len().into();
        self.views.push(json!({
            "buffer": 0,
            "byteOffset": self.bytes.len(),
            "byteLength": bytes.len(),
            "target": target,
        }));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    /// Each number is rounded to a multiple of `1 / steps`, whose many zero bits compress well.
    fn vectors(&mut self, vectors: &[Vec3], steps: f32) -> usize {
        let rounded: Vec<_> =
            vectors.iter().map(|&vector| (vector * steps).round() / steps + 0.0).collect();
        let Bounds { min, max } = Bounds::around(rounded.iter().copied())
            .unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO });
        let accessor = json!({
            "componentType": FLOAT,
            "type": "VEC3",
            "count": rounded.len(),
            "min": min.to_array(),
            "max": max.to_array(),
        });
        self.add(
            rounded.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect(),
            ARRAY_BUFFER,
            accessor,
        )
    }
}

fn material(color: Color) -> Value {
    let linear = |shift: u32| {
        let encoded = f64::from(color >> shift & 0xFF) / 255.0;
        let linear = if encoded <= 0.04045 {
            encoded / 12.92
        } else {
            ((encoded + 0.055) / 1.055).powf(2.4)
        };
        (linear * 1e4).round() / 1e4
    };
    let factor = [linear(16), linear(8), linear(0), 1.0];
    json!({
        "name": format!("{color:06X}"),
        "pbrMetallicRoughness": {
            "baseColorFactor": factor,
            "metallicFactor": 0,
            "roughnessFactor": 0.6,
        },
    })
}

pub fn write(name: &str, clay: &Clay) -> Vec<u8> {
    let mut buffer = Buffer::default();
    let mut primitives = Vec::new();
    for (material, (_, surface)) in clay.surfaces.iter().enumerate() {
        let positions = buffer.vectors(&surface.positions, 8192.0);
        let normals = buffer.vectors(&surface.normals, 256.0);
        let accessor = json!({
            "componentType": UNSIGNED_SHORT,
            "type": "SCALAR",
            "count": surface.indices.len(),
        });
        let indices = buffer.add(
            surface.indices.iter().flat_map(|index| index.to_le_bytes()).collect(),
            ELEMENT_ARRAY_BUFFER,
            accessor,
        );
        primitives.push(json!({
            "attributes": { "POSITION": positions, "NORMAL": normals },
            "indices": indices,
            "material": material,
        }));
    }
    let mut nodes = vec![json!({ "name": name, "mesh": 0 })];
    nodes.extend(clay.sockets.iter().map(|(part, point)| {
        json!({
            "name": format!("socket_{part}"),
            "translation": point.to_array(),
        })
    }));
    if !clay.sockets.is_empty() {
        nodes[0]["children"] = (1..nodes.len()).collect();
    }
    let document = json!({
        "asset": { "version": "2.0", "generator": "Runaway's sculptor" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": nodes,
        "meshes": [{ "name": name, "primitives": primitives }],
        "materials": clay.surfaces.iter().map(|(color, _)| material(*color)).collect::<Vec<_>>(),
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    runaway_codecs::glb(&document.to_string(), &buffer.bytes)
}
