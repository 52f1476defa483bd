//! Writes a tree as binary glTF 2.0, with one animation.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};
use runaway_codecs::{Codecs, Reply, Request};
use runaway_model::{Alpha, Expression, Material, Mesh, Texture, Wrap};
use serde_json::{Value, json};

use crate::ExportFault;
use crate::tree::{Shape, Tree};

// The specification's numbers, which are OpenGL's.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: Option<u32> = Some(34962);
const INDICES: Option<u32> = Some(34963);
const UNLIT: &str = "KHR_materials_unlit";

struct Writer<'a> {
    /// The lists at the top of the JSON. The specification allows none to be empty. Each item is
    /// kept as text, which takes a tenth of the memory that a `Value` does.
    lists: BTreeMap<&'static str, Vec<String>>,
    binary: Vec<u8>,
    shapes: Vec<&'a Shape>,
    textures: Vec<&'a Texture>,
    /// The morph targets of each mesh that moves with a face.
    targets: Vec<(&'a Mesh, Vec<Value>)>,
    /// Of the one animation.
    channels: Vec<String>,
    samplers: Vec<String>,
    codecs: &'a Codecs,
}

impl<'a> Writer<'a> {
    fn push(&mut self, list: &'static str, item: impl ToString) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(item.to_string());
        items.len() - 1
    }

    /// As `push`, but an item that is there already is used again.
    fn share(&mut self, list: &'static str, item: Value) -> usize {
        let item = item.to_string();
        let known = self.lists.get(list).into_iter().flatten().position(|other| *other == item);
        known.unwrap_or_else(|| self.push(list, item))
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let start = self.binary.len();
        self.binary.extend(bytes);
        let mut view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.push("bufferViews", view)
    }

    /// Positions and times must say what range they have.
    fn floats(
        &mut self,
        numbers: &[f32],
        lanes: usize,
        target: Option<u32>,
        has_range: bool,
    ) -> usize {
        let view = self.view(numbers.iter().flat_map(|number| number.to_le_bytes()), target);
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(lanes - 1).unwrap_or(&"MAT4");
        let mut accessor = json!({
            "bufferView": view,
            "componentType": FLOAT,
            "type": kind,
            "count": numbers.len() / lanes,
        });
        let ends = |pick: fn(f32, f32) -> f32| {
            (0..lanes)
                .map(|lane| numbers.iter().copied().skip(lane).step_by(lanes).reduce(pick))
                .collect()
        };
        if has_range {
            accessor["min"] = ends(f32::min);
            accessor["max"] = ends(f32::max);
        }
        self.push("accessors", accessor)
    }

    fn texture(&mut self, texture: &'a Texture) -> Result<usize, ExportFault> {
        if let Some(index) = self.textures.iter().position(|known| *known == texture) {
            return Ok(index);
        }
        let Ok(Reply::Bytes(png)) = (self.codecs)(&Request::Png(texture.picture.pixels())) else {
            return Err(ExportFault::Picture);
        };
        let [wrap_s, wrap_t] = texture.wraps.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Mirror => 33648,
            Wrap::Clamp => 33071,
        });
        let (magnify, minify) = if texture.is_blocky { (9728, 9728) } else { (9729, 9987) };
        let sampler = self.share(
            "samplers",
            json!({ "wrapS": wrap_s, "wrapT": wrap_t, "magFilter": magnify, "minFilter": minify }),
        );
        let view = self.view(png, None);
        let image = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        self.textures.push(texture);
        Ok(self.push("textures", json!({ "sampler": sampler, "source": image })))
    }

    fn material(&mut self, shape: &Shape, own: &'a Material) -> Result<usize, ExportFault> {
        let opacity = shape.look.opacity;
        let mut material = json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": [1, 1, 1, opacity],
                "metallicFactor": own.sheen.metal,
                "roughnessFactor": own.sheen.roughness,
            },
            "doubleSided": own.is_double_sided,
        });
        match own.alpha {
            Alpha::Opaque if opacity == 1.0 => {}
            Alpha::Mask(cutoff) if opacity == 1.0 => {
                material["alphaMode"] = "MASK".into();
                material["alphaCutoff"] = cutoff.max(0.0).into();
            }
            _ => material["alphaMode"] = "BLEND".into(),
        }
        if let Some(texture) = own.texture.as_ref().filter(|_| !shape.is_painted()) {
            material["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({ "index": self.texture(texture)? });
        }
        let [metal, normal, emission] =
            own.maps.each_ref().map(|map| map.as_ref().filter(|_| !shape.is_painted()));
        if let Some(map) = metal {
            material["pbrMetallicRoughness"]["metallicRoughnessTexture"] =
                json!({ "index": self.texture(map)? });
        }
        if let Some(map) = normal {
            material["normalTexture"] =
                json!({ "index": self.texture(map)?, "scale": own.sheen.relief });
        }
        if let Some(map) = emission {
            material["emissiveTexture"] = json!({ "index": self.texture(map)? });
        }
        if own.sheen.emission != [0.0; 3] && !shape.is_painted() {
            material["emissiveFactor"] = json!(own.sheen.emission.map(|part| part.min(1.0)));
        }
        if own.is_unlit {
            material["extensions"] = json!({ UNLIT: {} });
            self.share("extensionsUsed", UNLIT.into());
        }
        Ok(self.share("materials", material))
    }

    fn mesh(&mut self, shape: &'a Shape) -> Result<usize, ExportFault> {
        if let Some(index) = self.shapes.iter().position(|known| *known == shape) {
            return Ok(index);
        }
        let mesh = &*shape.mesh;
        let normals: Vec<[f32; 3]> = mesh
            .normals
            .iter()
            .map(|&normal| Vec3::from(normal).normalize_or(Vec3::Y).into())
            .collect();
        let colours: Vec<_> =
            (0..mesh.positions.len()).map(|vertex| shape.colour(vertex)).collect();
        let mut attributes = json!({
            "POSITION": self.floats(mesh.positions.as_flattened(), 3, VERTICES, true),
            "NORMAL": self.floats(normals.as_flattened(), 3, VERTICES, false),
            "COLOR_0": self.floats(colours.as_flattened(), 4, VERTICES, false),
        });
        if !mesh.uvs.is_empty() && !shape.is_painted() {
            attributes["TEXCOORD_0"] =
                self.floats(mesh.uvs.as_flattened(), 2, VERTICES, false).into();
        }
        if !mesh.bones.is_empty() {
            let (joints, weights): (Vec<u16>, Vec<f32>) =
                mesh.bones.iter().copied().flat_map(tidy_bones).unzip();
            let view = self.view(joints.iter().flat_map(|joint| joint.to_le_bytes()), VERTICES);
            let accessor = json!({
                "bufferView": view,
                "componentType": UNSIGNED_SHORT,
                "type": "VEC4",
                "count": mesh.bones.len(),
            });
            attributes["JOINTS_0"] = self.push("accessors", accessor).into();
            attributes["WEIGHTS_0"] = self.floats(&weights, 4, VERTICES, false).into();
        }
        let mut primitives = Vec::new();
        for surface in mesh.surfaces.iter().filter(|surface| !surface.triangles.is_empty()) {
            let indices = surface.triangles.as_flattened();
            let (kind, width) = if mesh.positions.len() < u16::MAX.into() {
                (UNSIGNED_SHORT, 2)
            } else {
                (UNSIGNED_INT, 4)
            };
            let view = self.view(
                indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(width)),
                INDICES,
            );
            let indices = self.push(
                "accessors",
                json!({
                    "bufferView": view,
                    "componentType": kind,
                    "type": "SCALAR",
                    "count": indices.len(),
                }),
            );
            let material = self.material(shape, &surface.material)?;
            let mut own =
                json!({ "attributes": attributes, "indices": indices, "material": material });
            if !mesh.motions.is_empty() {
                own["targets"] = self.targets(mesh).into();
            }
            primitives.push(own);
        }
        let mut own = json!({ "primitives": primitives });
        if !mesh.motions.is_empty() {
            own["extras"] = json!({ "targetNames": Expression::NAMES });
        }
        self.shapes.push(shape);
        Ok(self.push("meshes", own))
    }

    /// One for each expression.
    fn targets(&mut self, mesh: &'a Mesh) -> Vec<Value> {
        if let Some((_, known)) = self.targets.iter().find(|(it, _)| std::ptr::eq(*it, mesh)) {
            return known.clone();
        }
        let target = |expression: usize| {
            let ways = mesh
                .motions
                .iter()
                .flat_map(|it| it.as_ref().map_or([0.0; 3], |it| it[expression]));
            json!({ "POSITION": self.floats(&Vec::from_iter(ways), 3, VERTICES, true) })
        };
        let targets: Vec<_> = (0..Expression::COUNT).map(target).collect();
        self.targets.push((mesh, targets.clone()));
        targets
    }

    /// Gives a node, which is or will be at `index`, its mesh and the keys of its face.
    fn wear(
        &mut self,
        node: &mut Value,
        index: usize,
        shape: &'a Shape,
    ) -> Result<(), ExportFault> {
        node["mesh"] = self.mesh(shape)?.into();
        let Some(keys) = &shape.face else { return Ok(()) };
        let (times, weights): (Vec<_>, Vec<_>) = keys.iter().copied().unzip();
        node["weights"] = weights[0][..].into();
        if weights.iter().any(|own| *own != weights[0]) {
            self.animate((index, "weights"), &times, weights.as_flattened(), 1);
        }
        Ok(())
    }

    fn animate(
        &mut self,
        (node, path): (usize, &str),
        times: &[f32],
        values: &[f32],
        lanes: usize,
    ) {
        let input = self.floats(times, 1, None, true);
        let output = self.floats(values, lanes, None, false);
        let target = json!({ "node": node, "path": path });
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": target }).to_string());
        self.samplers.push(json!({ "input": input, "output": output }).to_string());
    }
}

/// No bone twice, none named that has no share, and shares that add up to 1.
fn tidy_bones(mut bones: [(u32, f32); 4]) -> [(u16, f32); 4] {
    for later in 1..4 {
        if let Some(first) = (0..later).find(|&first| bones[first].0 == bones[later].0) {
            bones[first].1 += std::mem::take(&mut bones[later].1);
        }
    }
    let sum: f32 = bones.iter().map(|(_, share)| share).sum();
    bones.map(|(bone, share)| if share > 0.0 { (bone as u16, share / sum) } else { (0, 0.0) })
}

pub fn write(tree: &Tree, codecs: &Codecs) -> Result<Vec<u8>, ExportFault> {
    let mut writer = Writer {
        lists: BTreeMap::new(),
        binary: Vec::new(),
        shapes: Vec::new(),
        textures: Vec::new(),
        targets: Vec::new(),
        channels: Vec::new(),
        samplers: Vec::new(),
        codecs,
    };
    for (index, node) in tree.nodes.iter().enumerate() {
        let mut own = json!({ "name": node.name });
        let of_vectors = |keys: &[(f32, Vec3)]| {
            keys.iter().map(|(time, value)| (*time, value.to_array().to_vec())).collect::<Vec<_>>()
        };
        let turns =
            node.rotation.iter().map(|(time, value)| (*time, value.to_array().to_vec())).collect();
        for (path, mut keys, usual) in [
            ("translation", of_vectors(&node.translation), &[0.0; 3][..]),
            ("rotation", turns, &[0.0, 0.0, 0.0, 1.0]),
            ("scale", of_vectors(&node.scale), &[1.0; 3]),
        ] {
            if keys[0].1 != usual {
                own[path] = keys[0].1.clone().into();
            }
            // An animation lasts until its last key, so the first track is given one at the very
            // end.
            let last = keys[keys.len() - 1].clone();
            if writer.channels.is_empty() && last.0 < tree.seconds {
                keys.push((tree.seconds, last.1));
            }
            if keys.len() > 1 {
                let (times, values): (Vec<_>, Vec<_>) = keys.into_iter().unzip();
                writer.animate((index, path), &times, &values.concat(), usual.len());
            }
        }
        if !node.children.is_empty() {
            own["children"] = node.children.clone().into();
        }
        if let Some(shape) = &node.shape {
            writer.wear(&mut own, index, shape)?;
        }
        if let Some(radians) = node.lens {
            let lens =
                json!({ "yfov": radians, "aspectRatio": 16.0 / 9.0, "znear": 0.05, "zfar": 1000 });
            own["camera"] = writer
                .push("cameras", json!({ "type": "perspective", "perspective": lens }))
                .into();
        }
        writer.push("nodes", own);
    }
    let mut roots = tree.roots.clone();
    for skin in &tree.skins {
        let (joints, unbinds): (Vec<_>, Vec<_>) = skin
            .bones
            .iter()
            .map(|&(node, place)| (node, Mat4::from(place).to_cols_array()))
            .unzip();
        let unbinds = writer.floats(unbinds.as_flattened(), 16, None, false);
        let index =
            writer.push("skins", json!({ "joints": joints, "inverseBindMatrices": unbinds }));
        let mut own = json!({ "name": skin.name, "skin": index });
        writer.wear(&mut own, writer.lists["nodes"].len(), &skin.shape)?;
        roots.push(writer.push("nodes", own));
    }
    if !writer.channels.is_empty() {
        let [channels, samplers] =
            [&writer.channels, &writer.samplers].map(|items| items.join(","));
        let animation =
            format!(r#"{{"name":"run","channels":[{channels}],"samplers":[{samplers}]}}"#);
        writer.push("animations", animation);
    }
    if !writer.binary.is_empty() {
        writer.push("buffers", json!({ "byteLength": writer.binary.len() }));
    }
    writer.push("scenes", json!({ "nodes": roots }));
    let mut json = r#"{"asset":{"version":"2.0","generator":"Runaway"},"scene":0"#.to_owned();
    for (list, items) in writer.lists {
        json.extend([",\"", list, "\":[", &items.join(","), "]"]);
    }
    Ok(runaway_codecs::glb(&(json + "}"), &writer.binary))
}
