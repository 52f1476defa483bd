//! Finds bones that follow one other than their parent.
//!
//! A rig that was animated by its feet has those at its top, and slides them to keep up with the
//! shins. No joint slides here, so each such bone is joined to the one that it keeps up with.

use glam::Affine3A;

use super::joints::Joint;
use crate::glb::animation::{self, Animation};
use crate::glb::{Document, Scene};

const MOST_ANIMATIONS: usize = 32;
const POSES_AN_ANIMATION: usize = 6;
const MOST_FOLLOWERS: usize = 32;
/// The most nodes at and below a foot or a hand.
const MOST_NODES: usize = 24;

pub fn rejoin(joints: &mut [Joint], scene: &Scene, document: &Document<'_>) {
    let in_scene = scene.places_of(document.json.nodes.len());
    let rest = animation::rest(document, scene);
    let at_rest = animation::in_scene(scene, rest.clone());
    let mut is_slid = vec![false; scene.nodes.len()];
    let mut poses = Vec::new();
    for json in document.json.animations.iter().take(MOST_ANIMATIONS) {
        let Ok(animation) = Animation::read(document, json, &in_scene) else { continue };
        for node in animation.slid(&rest) {
            is_slid[node] = true;
        }
        for step in 0..POSES_AN_ANIMATION {
            let time = animation.seconds * (step as f32 + 0.5) / POSES_AN_ANIMATION as f32;
            poses.push(animation.pose(scene, &rest, time));
        }
    }
    let holds = |outer: usize, inner: usize| (outer..scene.nodes[outer].end).contains(&inner);
    let is_small = |node: usize| {
        let held = joints.iter().filter(|&&(other, _)| holds(node, other)).count();
        held <= MOST_NODES && 3 * held <= joints.len()
    };
    let nodes = || joints.iter().map(|&(node, _)| node);
    let loose = nodes().filter(|&node| is_slid[node]).take(MOST_FOLLOWERS);
    let loose: Vec<_> = loose.filter(|&node| is_small(node)).collect();
    // None of these is inside a bone that may be moved, so no circle can be made.
    let is_free = |node: usize| !loose.iter().any(|&outer| holds(outer, node));
    let leaders = joints.iter().filter_map(|&(node, above)| Some((node, above?)));
    let leaders: Vec<_> = leaders.filter(|&(node, _)| is_free(node) && !is_slid[node]).collect();

    let size = scene.bounds().map_or(0.0, |bounds| bounds.size().max_element());
    for (node, parent) in joints.iter_mut().filter(|(node, _)| loose.contains(node)) {
        let origin = scene.nodes[*node].origin;
        // How far it is, on average, from where a leader would carry it.
        let straying = |leader: Option<usize>| {
            let place = |pose: &[Affine3A]| leader.map_or(Affine3A::IDENTITY, |own| pose[own]);
            let held = place(&at_rest).inverse().transform_point3(origin);
            let strays = poses.iter().map(|pose| {
                place(pose).transform_point3(held).distance(pose[*node].translation.into())
            });
            strays.sum::<f32>() / poses.len() as f32
        };
        let now = straying(*parent);
        let away = |leader: usize| scene.nodes[leader].origin.distance(origin);
        // It must carry on a chain outwards, as a foot does after a thigh and a shin.
        let is_near = |&&(leader, above): &&(usize, usize)| {
            !holds(leader, *node) && away(leader) < away(above).min(0.4 * size)
        };
        let near = leaders.iter().filter(is_near).map(|&(leader, _)| leader);
        let best = near
            .map(|leader| (leader, straying(Some(leader))))
            .filter(|&(_, then)| now > 0.005 * size && then < 0.5 * now)
            .map(|(leader, then)| (leader, then + 0.02 * away(leader)))
            .min_by(|one, other| one.1.total_cmp(&other.1));
        *parent = best.map(|(leader, _)| leader).or(*parent);
    }
}
