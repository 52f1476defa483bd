//! Chooses the nodes of a scene that become parts.

use super::Guessing;
use crate::glb::Scene;

/// A place in the scene's nodes, and that of the joint that it hangs from.
pub type Joint = (usize, Option<usize>);

pub fn find(scene: &Scene, guessing: Guessing) -> Vec<Joint> {
    let nodes = &scene.nodes;
    let is_listed = |at: usize| guessing == Guessing::Best && nodes[at].vrm_bone.is_some();
    let has_shape = |at: usize| nodes[at].has_mesh() || nodes[at].carries_skin || is_listed(at);
    // How many nodes with shapes are at or below each node, and how many of its children lead to
    // one.
    let mut shapes = vec![0; nodes.len()];
    let mut forks = vec![0; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        shapes[at] += usize::from(has_shape(at));
        if let Some(parent) = node.parent.filter(|_| shapes[at] > 0) {
            shapes[parent] += shapes[at];
            forks[parent] += 1;
        }
    }
    let all = (0..nodes.len()).filter(|&at| has_shape(at)).count();
    let near = scene.bounds().map_or(0.0, |bounds| bounds.size().max_element() * 1e-4);
    let is_joint = |at: usize| {
        let node = &nodes[at];
        let is_on_its_child = || {
            (at + 1..node.end)
                .find(|&child| shapes[child] > 0)
                .is_some_and(|child| nodes[child].origin.distance(node.origin) <= near)
        };
        match node.parent {
            _ if shapes[at] == 0 || all == 1 => false,
            _ if is_listed(at) => true,
            // A rigid mesh that hangs from a bone is that bone's shape.
            Some(parent) if nodes[parent].is_bone && !node.is_bone && forks[at] == 0 => false,
            _ if has_shape(at) => true,
            // An empty node that holds everything is the body, and one that only wraps another adds
            // nothing.
            _ => shapes[at] < all && (node.is_bone || forks[at] > 1 || !is_on_its_child()),
        }
    };
    let mut above = Vec::with_capacity(nodes.len());
    let mut joints = Vec::new();
    for (at, node) in nodes.iter().enumerate() {
        let outer = node.parent.and_then(|parent| above[parent]);
        let is_joint = is_joint(at);
        if is_joint {
            joints.push((at, outer));
        }
        above.push(if is_joint { Some(at) } else { outer });
    }
    joints
}
