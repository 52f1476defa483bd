//! Turns a VRML97 file into a `.glb`, which is then read as any other is.

mod parse;
mod shapes;

use std::collections::BTreeSet;
use std::io::Read as _;
use std::rc::Rc;

use glam::{Affine3A, Mat4, Quat, Vec3};
use serde_json::{Value, json};

use self::parse::{Fault, Node, Parser};
use crate::{Cause, Failure, Reply};

/// `USE` can make a small file into a scene of any size.
const MOST_VISITS: usize = 200_000;
const MOST_WORK: usize = 30_000_000;
const DEEPEST: usize = 200;
/// A place, a normal and a colour.
const CORNER_BYTES: usize = 36;

impl From<Fault> for Failure {
    fn from((line, cause): Fault) -> Self {
        Self::AtLine(line, cause)
    }
}

pub fn to_glb(bytes: &[u8], most_bytes: usize) -> Result<Reply, Failure> {
    let mut unpacked = Vec::new();
    if bytes.starts_with(&[0x1F, 0x8B]) {
        flate2::read::GzDecoder::new(bytes)
            .take(most_bytes as u64 + 1)
            .read_to_end(&mut unpacked)
            .map_err(Failure::damaged)?;
    }
    if unpacked.len() > most_bytes {
        return Err(Failure::TooLarge);
    }
    let text = String::from_utf8_lossy(if unpacked.is_empty() { bytes } else { &unpacked });
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with("#VRML V2.0") {
        return Err(Failure::AtLine(1, Cause::NotVrml97));
    }
    let mut parser = Parser::new(text);
    let roots = parser.scene()?;
    let mut writer = Writer { most_bytes, ..Writer::default() };
    writer.skipped.extend(parser.passed_over.iter().map(|&word| word.to_owned()));
    let root = writer.group("", Affine3A::IDENTITY, (&roots, Vec3::ZERO), 0)?;
    let Writer { nodes, meshes, materials, accessors, binary, skipped, .. } = writer;
    let json = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [root] }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": accessors,
        "buffers": [{ "byteLength": binary.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len(), "byteStride": CORNER_BYTES }],
    });
    Ok(Reply::Converted(
        crate::glb(&json.to_string(), &binary),
        skipped.into_iter().take(40).collect(),
    ))
}

#[derive(Default)]
struct Writer {
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    accessors: Vec<Value>,
    binary: Vec<u8>,
    skipped: BTreeSet<String>,
    visits: usize,
    work: usize,
    most_bytes: usize,
}

fn turn([x, y, z, radians]: [f32; 4]) -> Quat {
    Vec3::new(x, y, z)
        .try_normalize()
        .map_or(Quat::IDENTITY, |axis| Quat::from_axis_angle(axis, radians))
}

impl Writer {
    fn skip(&mut self, node: &Node<'_>) {
        self.skipped.insert(node.kind.chars().take(30).collect());
    }

    /// Writes a node whose origin is at `centre` among its children, and gives its index.
    fn group(
        &mut self,
        name: &str,
        place: Affine3A,
        (children, centre): (&[Rc<Node<'_>>], Vec3),
        depth: usize,
    ) -> Result<usize, Failure> {
        let mut primitives = Vec::new();
        let mut inner = Vec::new();
        for child in children {
            self.visits += 1;
            if self.visits > MOST_VISITS || depth > DEEPEST {
                return Err(Failure::TooLarge);
            }
            let mut own = Affine3A::from_translation(-centre);
            let mut own_centre = Vec3::ZERO;
            let below = match child.kind {
                "Shape" => {
                    primitives.extend(self.shape(child, centre)?);
                    continue;
                }
                "Transform" => {
                    let askew = turn(child.fixed("scaleOrientation", [0.0; 4])?);
                    let scale = child.fixed("scale", [1.0; 3])?;
                    own_centre = child.fixed("center", [0.0; 3])?.into();
                    let rotation = turn(child.fixed("rotation", [0.0; 4])?);
                    let at = Vec3::from(child.fixed("translation", [0.0; 3])?);
                    own *= Affine3A::from_scale_rotation_translation(
                        scale.into(),
                        rotation * askew,
                        at + own_centre,
                    ) * Affine3A::from_quat(askew.inverse());
                    child.nodes("children")
                }
                "Group" | "Anchor" | "Billboard" | "Collision" => child.nodes("children"),
                "LOD" => child.nodes("level").get(..1).unwrap_or_default(),
                "Switch" => {
                    let [choice] = child.fixed("whichChoice", [-1.0])?;
                    child
                        .nodes("choice")
                        .get(choice as usize..)
                        .filter(|_| choice >= 0.0)
                        .and_then(|rest| rest.get(..1))
                        .unwrap_or_default()
                }
                _ => {
                    self.skip(child);
                    continue;
                }
            };
            if !own.is_finite() {
                return Err(Failure::TooLarge);
            }
            inner.push(self.group(child.name, own, (below, own_centre), depth + 1)?);
        }
        let name: String = name.chars().take(100).collect();
        let mut node =
            json!({ "name": name, "matrix": Mat4::from(place).to_cols_array(), "children": inner });
        if !primitives.is_empty() {
            node["mesh"] = self.meshes.len().into();
            self.meshes.push(json!({ "primitives": primitives }));
        }
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    fn shape(&mut self, shape: &Node<'_>, centre: Vec3) -> Result<Option<Value>, Failure> {
        let Some(geometry) = shape.nodes("geometry").first() else { return Ok(None) };
        let points =
            geometry.nodes("coord").first().map_or(0, |points| points.numbers("point").len() / 3);
        self.work += points + geometry.numbers("coordIndex").len();
        if self.work > MOST_WORK
            || self.binary.len() + CORNER_BYTES * geometry.numbers("coordIndex").len() / 2
                > self.most_bytes
        {
            return Err(Failure::TooLarge);
        }
        let Some(corners) = shapes::triangles(geometry)? else {
            self.skip(geometry);
            return Ok(None);
        };
        let appearance = |field: &str| {
            shape.nodes("appearance").first().and_then(|appearance| appearance.nodes(field).first())
        };
        if let Some(texture) = appearance("texture") {
            self.skip(texture);
        }
        // With no material, a shape is white and unlit.
        let mut diffuse = Vec3::ONE;
        let mut glow = Vec3::ZERO;
        let mut clear = 0.0;
        if let Some(material) = appearance("material") {
            diffuse = material.fixed("diffuseColor", [0.8; 3])?.into();
            glow = material.fixed("emissiveColor", [0.0; 3])?.into();
            [clear] = material.fixed("transparency", [0.0])?;
        }
        let mut material = json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": [1.0, 1.0, 1.0, 1.0 - clear.clamp(0.0, 1.0)],
            },
            "alphaMode": if clear > 0.0 { "BLEND" } else { "OPAQUE" },
            "doubleSided": !geometry.flag("solid", true),
        });
        if appearance("material").is_none() || glow.element_sum() > diffuse.element_sum() {
            material["extensions"] = json!({ "KHR_materials_unlit": {} });
        }
        let first = self.accessors.len();
        let start = self.binary.len();
        for corner in &corners {
            let colour =
                (corner.colour.unwrap_or(diffuse) + glow).clamp(Vec3::ZERO, Vec3::ONE).powf(2.2);
            self.binary.extend(
                [corner.at - centre, corner.normal, colour]
                    .iter()
                    .flat_map(Vec3::to_array)
                    .flat_map(f32::to_le_bytes),
            );
        }
        self.accessors.extend([0, 12, 24].map(|offset| {
            json!({
                "bufferView": 0,
                "byteOffset": start + offset,
                "componentType": 5126,
                "type": "VEC3",
                "count": corners.len(),
            })
        }));
        self.materials.push(material);
        let attributes = json!({ "POSITION": first, "NORMAL": first + 1, "COLOR_0": first + 2 });
        Ok((!corners.is_empty())
            .then(|| json!({ "attributes": attributes, "material": self.materials.len() - 1 })))
    }
}
