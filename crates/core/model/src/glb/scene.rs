//! The default scene of a glTF file, as it is posed there.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat4, Quat, Vec3};
use glass_case::Bounds;
use gltf::json::{self, Index};
use runaway_codecs::Codecs;
use runaway_words::thousands;

use super::document::{Document, INSTANCING, UNDERSTOOD, damaged};
use super::material::Paints;
use super::pictures::KEPT_SIDE;
use super::primitive::{self, Wanted};
use super::{Halt, instances, shape_keys, vrm, without_blender_ending};
use crate::description::{Direction, NodeName};
use crate::{Folder, MOST_TRIANGLES, Mesh, ModelFault};

/// The most primitives that one scene may draw. Without a limit, empty ones could be asked for
/// without end.
pub const MOST_PRIMITIVES: usize = 200_000;
/// Several skins can each have every part as a bone.
const MOST_BONES: usize = 8 * crate::MOST_PARTS;

/// Everything is lined up with the scene's axes, whatever its node's own were.
#[derive(Debug, Default)]
pub struct Scene {
    /// Depth first.
    pub nodes: Vec<Node>,
    /// Every skinned mesh, about the scene's origin. Its bones are places in `bones`.
    pub skin: Mesh,
    /// The same vertices and triangles, as they were bound to the bones.
    pub bound_skin: Mesh,
    /// Each is a place in `nodes`, and where that takes a vertex of the bound skin.
    pub bones: Vec<(usize, Affine3A)>,
    /// Where its kind of file has these other than as glTF does, or is sure of them.
    pub up: Option<Direction>,
    pub forward: Option<Direction>,
    /// The first place in `nodes` that has each name.
    pub(super) named: BTreeMap<String, usize>,
    pub warnings: Vec<ModelFault>,
    pub ignored: Vec<ModelFault>,
}

#[derive(Debug)]
pub struct Node {
    /// Its place in the file.
    pub index: usize,
    pub name: String,
    pub parent: Option<usize>,
    /// One past the last node below it.
    pub end: usize,
    pub origin: Vec3,
    /// Its own, with the signs that the file gives. A matrix does not keep those.
    pub scale: Vec3,
    /// Which bone of a person a VRM file says that it is.
    pub vrm_bone: Option<String>,
    /// Its rigid mesh, about its origin.
    pub mesh: Mesh,
    pub is_bone: bool,
    /// The skin has a share of it.
    pub carries_skin: bool,
}

impl Node {
    pub fn bounds(&self) -> Option<Bounds> {
        self.mesh
            .bounds()
            .map(|bounds| Bounds { min: bounds.min + self.origin, max: bounds.max + self.origin })
    }

    pub fn has_mesh(&self) -> bool {
        !self.mesh.positions.is_empty()
    }
}

impl Scene {
    pub fn read(document: &Document<'_>) -> Result<Self, Halt> {
        let json = &document.json;
        let mut scene = Self::default();
        let mut paints = Paints::new(document)?;
        let places = scene.place_nodes(document)?;
        let in_scene = scene.places_of(json.nodes.len());
        // Where each bone of each skin is in `scene.bones`, if any vertex follows it.
        let mut used = BTreeMap::new();
        let mut triangles_left = MOST_TRIANGLES;
        let mut primitives_left = MOST_PRIMITIVES;
        let key_names = std::cell::LazyCell::new(|| shape_keys::names(document.text));
        for at in 0..scene.nodes.len() {
            let node = &json.nodes[scene.nodes[at].index];
            let Some(index) = node.mesh else { continue };
            let mesh = json.get(index).ok_or_else(|| damaged("meshes", index))?;
            let place = format!("meshes[{}]", index.value());
            let bones =
                node.skin.map(|skin| bones(document, skin, &in_scene, &places)).transpose()?;
            let copies = instances::places(document, node)?;
            primitives_left = primitives_left
                .checked_sub(mesh.primitives.len().saturating_mul(copies.len()))
                .ok_or_else(ModelFault::too_large)?;
            let has_keys = mesh.primitives.iter().any(|own| own.targets.is_some());
            let recipes = if has_keys && copies.len() == 1 {
                let (node, mesh) = (scene.nodes[at].index, index.value());
                shape_keys::recipes(json, node, mesh, key_names.get(mesh))
            } else {
                Default::default()
            };
            scene
                .ignore_if(has_keys && recipes.iter().all(Vec::is_empty), ModelFault::MorphTargets);
            for primitive in &mesh.primitives {
                scene.ignore_if(!primitive::has_surface(primitive), ModelFault::PointsAndLines);
                if !primitive::has_surface(primitive) {
                    continue;
                }
                let morphs =
                    node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
                let paint = paints.get(document, primitive.material)?;
                let wanted = Wanted {
                    place: &place,
                    paint,
                    morphs,
                    is_skinned: bones.is_some(),
                    recipes: &recipes,
                    most_triangles: triangles_left,
                };
                let piece = primitive::read(document, primitive, wanted)?;
                triangles_left = triangles_left
                    .checked_sub(piece.triangle_count().saturating_mul(copies.len()))
                    .ok_or_else(ModelFault::too_many_triangles)?;
                match bones.as_ref().filter(|_| !piece.bones.is_empty()) {
                    Some(bones) => scene
                        .add_skin(piece, bones, used.entry(node.skin).or_default())
                        .ok_or_else(|| damaged("meshes", index))?,
                    None => {
                        let turned = Affine3A { translation: Default::default(), ..places[at] };
                        for copy in &copies {
                            scene.nodes[at].mesh.append(&piece, turned * *copy);
                        }
                    }
                }
            }
            for &(bone, _) in bones.iter().flatten() {
                scene.nodes[bone].is_bone = true;
            }
            if scene.bones.len() > MOST_BONES {
                return Err(ModelFault::too_many_parts().into());
            }
            if !scene.nodes[at]
                .mesh
                .positions
                .as_flattened()
                .iter()
                .all(|number| number.is_finite())
            {
                return Err(damaged("meshes", index).into());
            }
        }
        scene.ignore_if(
            !json.animations.is_empty(),
            ModelFault::Animations { count: json.animations.len() },
        );
        scene.ignore_if(!json.cameras.is_empty(), ModelFault::Cameras);
        scene.ignore_if(json.scenes.len() > 1, ModelFault::OtherScenes);
        scene.ignore_if(paints.has_other_maps, ModelFault::OtherMaps);
        let side = paints.pictures.side;
        let most = thousands(side as usize);
        scene.ignore_if(side < KEPT_SIDE, ModelFault::SmallerTextures { most });
        let is_read = |name: &String| {
            UNDERSTOOD.contains(&name.as_str())
                || name == INSTANCING && json.extensions_required.contains(name)
        };
        for extension in json.extensions_used.iter().filter(|name| !is_read(name)).take(20) {
            scene.ignore_if(true, ModelFault::Extension { extension: extension.clone() });
        }
        Ok(Self { warnings: paints.pictures.warnings, forward: vrm::forward(json), ..scene })
    }

    /// A file and its scene, with no shapes read. A node that has a rigid one is marked as carrying
    /// skin. `None` if it is not a sound glTF file.
    pub fn open_bare<'a>(
        folder: &'a Folder,
        file: &'a str,
        codecs: Option<&'a Codecs>,
    ) -> Option<(Document<'a>, Self)> {
        let document = Document::open(folder, file, codecs).ok()?;
        let mut scene = Self::default();
        scene.place_nodes(&document).ok()?;
        for node in &mut scene.nodes {
            let own = &document.json.nodes[node.index];
            node.carries_skin = own.mesh.is_some() && own.skin.is_none();
        }
        Some((document, scene))
    }

    fn ignore_if(&mut self, is_so: bool, what: ModelFault) {
        if is_so && !self.ignored.contains(&what) {
            self.ignored.push(what);
        }
    }

    /// Lists the nodes, and gives where each stands.
    fn place_nodes(&mut self, document: &Document<'_>) -> Result<Vec<Affine3A>, ModelFault> {
        let json = &document.json;
        let index = json.scene.unwrap_or(Index::new(0));
        let roots = json.get(index).ok_or_else(|| damaged("scenes", index))?.nodes.clone();
        let vrm_bones = vrm::bones(json);
        let mut pending: Vec<_> = roots.into_iter().rev().map(|root| (root, None)).collect();
        let mut seen = vec![false; json.nodes.len()];
        let mut places = Vec::new();
        while let Some((index, parent)) = pending.pop() {
            let node = json.get(index).ok_or_else(|| damaged("nodes", index))?;
            let place: Affine3A =
                parent.map_or(Affine3A::IDENTITY, |parent| places[parent]) * parent_from_node(node);
            // The specification has nodes form trees, so meeting one twice means a cycle or a
            // shared child.
            if std::mem::replace(&mut seen[index.value()], true) || !place.is_finite() {
                return Err(damaged("nodes", index));
            }
            pending.extend(
                node.children.iter().flatten().rev().map(|&child| (child, Some(places.len()))),
            );
            places.push(place);
            let name = node.name.clone().unwrap_or_default();
            let origin = place.translation.into();
            let scale = match node.matrix {
                Some(_) => parent_from_node(node).to_scale_rotation_translation().0,
                None => node.scale.map_or(Vec3::ONE, Vec3::from),
            };
            self.named.entry(name.clone()).or_insert(self.nodes.len());
            self.nodes.push(Node {
                index: index.value(),
                name,
                parent,
                end: places.len(),
                origin,
                scale,
                vrm_bone: vrm_bones.get(&index.value()).map(|&bone| bone.to_owned()),
                mesh: Mesh::default(),
                is_bone: false,
                carries_skin: false,
            });
        }
        for at in (0..self.nodes.len()).rev() {
            if let Node { parent: Some(parent), end, .. } = self.nodes[at] {
                self.nodes[parent].end = self.nodes[parent].end.max(end);
            }
        }
        Ok(places)
    }

    /// `None` if a vertex names a bone that the skin lacks.
    fn add_skin(
        &mut self,
        mut bound: Mesh,
        bones: &[(usize, Affine3A)],
        used: &mut BTreeMap<usize, u32>,
    ) -> Option<()> {
        for shares in &mut bound.bones {
            let strongest = shares[0].0;
            for (bone, share) in shares {
                let joint = if *share > 0.0 { *bone } else { strongest } as usize;
                let (node, place) = *bones.get(joint)?;
                self.nodes[node].carries_skin = true;
                *bone = *used.entry(joint).or_insert_with(|| {
                    self.bones.push((node, place));
                    self.bones.len() as u32 - 1
                });
            }
        }
        let mut posed = bound.clone();
        let mut handedness = 0.0;
        let mut motions = posed.motions.iter_mut();
        for ((position, normal), shares) in
            posed.positions.iter_mut().zip(&mut posed.normals).zip(&bound.bones)
        {
            let blend = Affine3A::from_mat4(
                shares
                    .iter()
                    .map(|&(bone, share)| Mat4::from(self.bones[bone as usize].1) * share)
                    .sum(),
            );
            handedness += blend.matrix3.determinant().signum();
            if let Some(Some(motion)) = motions.next() {
                *motion = motion.map(|way| blend.transform_vector3(way.into()).into()).into();
            }
            *position = Some(blend.transform_point3((*position).into()))
                .filter(|point| point.is_finite())?
                .into();
            *normal = (blend.matrix3.inverse().transpose() * Vec3::from(*normal)).into();
        }
        for (whole, mut piece) in [(&mut self.skin, posed), (&mut self.bound_skin, bound)] {
            for triangle in piece
                .surfaces
                .iter_mut()
                .flat_map(|surface| &mut surface.triangles)
                .filter(|_| handedness < 0.0)
            {
                triangle.swap(1, 2);
            }
            whole.append(&piece, Affine3A::IDENTITY);
        }
        Some(())
    }

    /// For each of the file's `count` nodes, its place in `nodes`.
    pub fn places_of(&self, count: usize) -> Vec<Option<usize>> {
        let mut places = vec![None; count];
        for (place, node) in self.nodes.iter().enumerate() {
            places[node.index] = Some(place);
        }
        places
    }

    pub fn has_animations(&self) -> bool {
        self.ignored.iter().any(|what| matches!(what, ModelFault::Animations { .. }))
    }

    pub fn triangle_count(&self) -> usize {
        self.nodes.iter().map(|node| &node.mesh).chain([&self.skin]).map(Mesh::triangle_count).sum()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.nodes.iter().filter_map(Node::bounds).chain(self.skin.bounds()).reduce(Bounds::union)
    }

    pub fn find(&self, wanted: &NodeName) -> Result<usize, ModelFault> {
        let (found, node) = match wanted {
            NodeName::Index(index) => {
                (self.nodes.iter().position(|node| node.index == *index), index.to_string())
            }
            NodeName::Name(name) => {
                let is_numbered = |node: &Node| without_blender_ending(&node.name) == name;
                let numbered = || self.nodes.iter().position(is_numbered);
                (self.named.get(name).copied().or_else(numbered), name.clone())
            }
        };
        found.ok_or(ModelFault::NoSuchNode { node })
    }
}

/// Each bone of a skin: its place in the scene, and where it takes a vertex as posed in the file.
fn bones(
    document: &Document<'_>,
    index: Index<json::Skin>,
    in_scene: &[Option<usize>],
    places: &[Affine3A],
) -> Result<Vec<(usize, Affine3A)>, ModelFault> {
    let skin = document.json.get(index).ok_or_else(|| damaged("skins", index))?;
    document.spend(16 * skin.joints.len())?;
    let unbinds = match skin.inverse_bind_matrices {
        Some(accessor) => document.read(accessor, |columns: [f64; 16]| {
            Affine3A::from_mat4(Mat4::from_cols_array(&columns.map(|number| number as f32)))
        })?,
        None => vec![Affine3A::IDENTITY; skin.joints.len()],
    };
    let bone = |(place, joint): (usize, &Index<json::Node>)| {
        let node = (*in_scene.get(joint.value())?)?;
        Some((node, places[node] * *unbinds.get(place)?))
    };
    skin.joints
        .iter()
        .enumerate()
        .map(bone)
        .collect::<Option<_>>()
        .ok_or_else(|| damaged("skins", index))
}

pub fn parent_from_node(node: &json::Node) -> Affine3A {
    match node.matrix {
        Some(columns) => Affine3A::from_mat4(Mat4::from_cols_array(&columns)),
        None => Affine3A::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0).normalize()),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    }
}
