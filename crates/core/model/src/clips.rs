//! The animations inside a model's source, as the turns that they give its parts.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Quat, Vec3};

use crate::glb::animation::{self, Animation};
use crate::glb::{Document, Scene, without_armature};
use crate::{Folder, Library, Model, Name};

pub const FRAMES_A_SECOND: f32 = 30.0;
/// Past this many turns of parts, in all the frames of all the clips, the rest are left out.
pub const MOST_TURNS: usize = 1_500_000;
const MOST_CLIPS: usize = 200;

pub struct Clip {
    pub name: String,
    pub seconds: f32,
    /// Evenly spread from its start to its end.
    pub frames: Vec<ClipFrame>,
    /// How many of its channels do something other than turn a node or move the whole.
    pub dropped: usize,
}

/// In the model's space.
pub struct ClipFrame {
    /// For each part, how it is turned from the model's own axes, if the animation has a say in
    /// that.
    pub turns: Vec<Option<Quat>>,
    /// The part that the rest hang from, and where its pivot is from where it rests.
    pub anchor: (usize, Vec3),
}

pub fn rotation(matrix: Mat3) -> Option<Quat> {
    Some(
        Quat::from_mat3(&Mat3::from_cols(
            matrix.x_axis.try_normalize()?,
            matrix.y_axis.try_normalize()?,
            matrix.z_axis.try_normalize()?,
        ))
        .normalize(),
    )
    .filter(|turn| turn.is_finite())
}

impl Model {
    /// The node that each part takes. The body's is the innermost that holds everything, unless a
    /// free part has that.
    fn nodes(&self, scene: &Scene) -> Vec<Option<usize>> {
        let own = |part: usize| {
            scene
                .find(
                    self.described(part)
                        .filter(|_| self.parts[part].provenance.ids.len() == 1)?
                        .node
                        .as_ref()?,
                )
                .ok()
        };
        let mut nodes: Vec<_> = (0..self.parts.len()).map(own).collect();
        let shaped = || {
            (0..scene.nodes.len())
                .filter(|&at| scene.nodes[at].has_mesh() || scene.nodes[at].carries_skin)
        };
        let holds = |outer: usize, inner: usize| (outer..scene.nodes[outer].end).contains(&inner);
        let posable = || self.posable_parts().filter_map(|part| nodes[part]);
        let holder = (0..scene.nodes.len())
            .rfind(|&outer| shaped().chain(posable()).all(|inner| holds(outer, inner)))
            .or_else(|| {
                (0..scene.nodes.len()).rfind(|&outer| {
                    posable().count() > 1 && posable().all(|inner| holds(outer, inner))
                })
            });
        let is_free = |part: usize| self.joint(part).limits == [Some(glass_case::Limit::FREE); 3];
        nodes[0] = holder.filter(|&holder| {
            !(0..nodes.len()).any(|part| nodes[part] == Some(holder) && is_free(part))
        });
        nodes
    }

    /// One that is damaged is left out.
    pub fn clips(&self, library: &Library) -> Vec<Clip> {
        let codecs = library.codecs();
        let file = self.description.source.as_deref().unwrap_or_default();
        let Some((source, scene)) = Scene::open_bare(&self.files, file, codecs.as_ref()) else {
            return Vec::new();
        };
        self.play(&source, &scene, &source, &scene.places_of(source.json.nodes.len()))
    }

    /// The animations of another file, played on the nodes of the same names. There are none unless
    /// the model has most of the nodes that they move.
    pub fn clips_from(&self, folder: &Folder, library: &Library) -> Vec<Clip> {
        let codecs = library.codecs();
        let file = self.description.source.as_deref().unwrap_or_default();
        let other = folder.main_files().first().copied().unwrap_or_default();
        let (Some((source, scene)), Ok(other)) = (
            Scene::open_bare(&self.files, file, codecs.as_ref()),
            Document::open(folder, other, codecs.as_ref()),
        ) else {
            return Vec::new();
        };
        let key = |name: &str| Name::new(without_armature(name));
        let named = scene.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty());
        let named: BTreeMap<_, _> = named.rev().map(|(at, node)| (key(&node.name), at)).collect();
        let namesake = |node: &gltf::json::Node| named.get(&key(node.name.as_ref()?)).copied();
        let in_scene: Vec<_> = other.json.nodes.iter().map(namesake).collect();
        let channels = other.json.animations.iter().flat_map(|animation| &animation.channels);
        let targets = channels.filter_map(|channel| in_scene.get(channel.target.node.value()));
        if 2 * targets.clone().flatten().count() <= targets.count() {
            return Vec::new();
        }
        self.play(&source, &scene, &other, &in_scene)
    }

    /// `in_scene` is where each node of `animated` is in the scene of `source`.
    fn play(
        &self,
        source: &Document<'_>,
        scene: &Scene,
        animated: &Document<'_>,
        in_scene: &[Option<usize>],
    ) -> Vec<Clip> {
        let nodes = self.nodes(scene);
        let rest = animation::rest(source, scene);
        let fit = self.parts[0].provenance.file_from_part.inverse();
        let at_rest = animation::in_scene(scene, rest.clone());
        let places = self.solve(&self.rest_pose());
        let with_nodes = (0..nodes.len()).rev().filter_map(|part| Some((part, nodes[part]?)));
        let Some((anchor, anchor_node)) =
            with_nodes.max_by_key(|&(part, _)| self.skeleton.subtree(part).len())
        else {
            return Vec::new();
        };
        let pivot = places[anchor].transform_point3(self.joint(anchor).pivot) - self.lift();
        let pivot = fit.inverse() * pivot + Vec3::from(self.description.origin.unwrap_or_default());

        let mut clips = Vec::new();
        let mut room = MOST_TURNS;
        for animation in animated
            .json
            .animations
            .iter()
            .take(MOST_CLIPS)
            .filter_map(|json| Animation::read(animated, json, in_scene).ok())
        {
            let count = ((animation.seconds * FRAMES_A_SECOND).round() as usize).max(1);
            let Some(left) = room
                .checked_sub(count.saturating_add(1).saturating_mul(nodes.len().max(rest.len())))
            else {
                continue;
            };
            room = left;
            let frame = |index: usize| {
                let now =
                    animation.pose(scene, &rest, animation.seconds * index as f32 / count as f32);
                let change = |node: usize| -> Affine3A { now[node] * at_rest[node].inverse() };
                let turn = |(part, node): (usize, &Option<usize>)| {
                    rotation(
                        fit * Mat3::from(change((*node)?).matrix3)
                            * self.parts[part].provenance.file_from_part,
                    )
                };
                let moved = fit * (change(anchor_node).transform_point3(pivot) - pivot);
                ClipFrame {
                    turns: nodes.iter().enumerate().map(turn).collect(),
                    anchor: (anchor, if moved.length() < 1e6 { moved } else { Vec3::ZERO }),
                }
            };
            let slid = animation
                .slid(&rest)
                .filter(|&node| !(node..scene.nodes[node].end).contains(&anchor_node))
                .count();
            clips.push(Clip {
                frames: (0..=count).map(frame).collect(),
                dropped: animation.others + slid,
                name: animation.name,
                seconds: animation.seconds,
            });
        }
        clips
    }
}
