//! Reads a segment from a `.glb` or `.gltf` file.
//!
//! The `gltf` crate parses the JSON. Every index and length in it is checked here, since its own accessors trust them.

mod accessor;
mod document;
mod primitive;

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::{Index, Node};

use self::document::{Document, damaged};
use crate::{Folder, Mesh, ModelFault, Name};

/// The points that a segment offers, each with the name of the part that goes there.
type Sockets = Vec<(Name, Vec3)>;

/// `arm` for `arm.001`.
pub fn without_blender_ending(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, ending)) if ending.len() == 3 && ending.bytes().all(|byte| byte.is_ascii_digit()) => stem,
        _ => name,
    }
}

/// A node of the scene, and where it stands.
struct Placed<'a> {
    node: &'a Node,
    depth: usize,
    scene_from_node: Affine3A,
}

/// All the meshes at or below `node`, or in the whole scene, as one mesh about the origin of its root node.
pub fn segment(
    folder: &Folder,
    file: &str,
    node: Option<&str>,
    most_triangles: usize,
) -> Result<(Mesh, Sockets), ModelFault> {
    let document = Document::open(folder, file)?;
    let scene = place_nodes(&document)?;
    let (root, nodes) = match node {
        Some(wanted) => {
            let named = |tidy: fn(&str) -> &str| {
                scene.iter().position(|placed| placed.node.name.as_deref().map(tidy) == Some(wanted))
            };
            let start = named(|name| name).or_else(|| named(without_blender_ending));
            let start = start.ok_or_else(|| ModelFault::NoSuchNode { node: wanted.to_owned() })?;
            let below = scene[start + 1..].iter().take_while(|placed| placed.depth > scene[start].depth).count();
            (Some(&scene[start]), &scene[start..=start + below])
        }
        None => {
            let first_mesh = scene.iter().position(|placed| placed.node.mesh.is_some()).unwrap_or(0);
            (scene.iter().take(first_mesh + 1).rfind(|placed| placed.depth == 0), &scene[..])
        }
    };
    let pivot = root.map_or(Vec3::ZERO, |root| root.scene_from_node.translation.into());

    let (mut mesh, mut sockets) = (Mesh::default(), Vec::new());
    for placed in nodes {
        let part_from_mesh = Affine3A::from_translation(-pivot) * placed.scene_from_node;
        let name = Name::new(without_blender_ending(placed.node.name.as_deref().unwrap_or_default()));
        if let Some(index) = placed.node.mesh {
            primitive::append(&document, index, part_from_mesh, most_triangles, &mut mesh)?;
        } else if let Some(part) = name.key().strip_prefix("socket_") {
            sockets.push((Name::new(part), part_from_mesh.translation.into()));
        }
    }
    Ok((mesh, sockets))
}

/// The default scene, depth first.
fn place_nodes<'a>(document: &'a Document<'_>) -> Result<Vec<Placed<'a>>, ModelFault> {
    let json = &document.json;
    let scene = match json.scene {
        Some(index) => Some(json.get(index).ok_or_else(|| damaged("scenes", index))?),
        None => json.scenes.first(),
    };
    let roots = scene.map_or(&[][..], |scene| &scene.nodes);
    let mut pending: Vec<(Index<Node>, usize, Affine3A)> =
        roots.iter().rev().map(|&root| (root, 0, Affine3A::IDENTITY)).collect();
    let mut seen = vec![false; json.nodes.len()];
    let mut placed = Vec::new();
    while let Some((index, depth, scene_from_parent)) = pending.pop() {
        let node = json.get(index).ok_or_else(|| damaged("nodes", index))?;
        let scene_from_node = scene_from_parent * parent_from_node(node);
        // The specification has nodes form trees, so meeting one twice means a cycle or a shared child.
        if std::mem::replace(&mut seen[index.value()], true) || !scene_from_node.is_finite() {
            return Err(damaged("nodes", index));
        }
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, depth + 1, scene_from_node)));
        placed.push(Placed { node, depth, scene_from_node });
    }
    Ok(placed)
}

fn parent_from_node(node: &Node) -> Affine3A {
    match node.matrix {
        Some(columns) => Affine3A::from_mat4(Mat4::from_cols_array(&columns)),
        None => Affine3A::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0).normalize()),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    }
}
