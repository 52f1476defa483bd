//! Guesses where a rigid part should turn, when its file does not say.

use std::cell::LazyCell;

use glam::Vec3;
use glass_case::Bounds;

use crate::glb::Scene;

/// A pivot is well outside its mesh when it is farther from it than this share of the mesh's size.
const WELL_OUTSIDE: f32 = 0.35;
/// Meshes this near each other, as a share of the model's size, touch.
const TOUCHING: f32 = 0.02;

struct Piece {
    node: usize,
    parent: Option<usize>,
    origin: Vec3,
    bounds: Bounds,
}

/// The nodes among `joints` that need a pivot, each with a point of the scene for it.
pub fn guess(scene: &Scene, joints: &[(usize, Option<usize>)]) -> Vec<(usize, Vec3)> {
    let rigid = joints.iter().filter(|(node, _)| !scene.nodes[*node].is_bone);
    let piece = |&(node, parent): &(usize, Option<usize>)| {
        Some(Piece {
            node,
            parent,
            origin: scene.nodes[node].origin,
            bounds: scene.nodes[node].bounds()?,
        })
    };
    let (pieces, Some(whole)): (Vec<_>, _) = (rigid.filter_map(piece).collect(), scene.bounds())
    else {
        return Vec::new();
    };
    let reach = whole.size().max_element() * TOUCHING;
    // Most files need no guess, and this compares every two pieces.
    let touches: LazyCell<Vec<_>, _> = LazyCell::new(|| {
        let count = |piece: &Piece| {
            pieces.iter().filter(|other| piece.bounds.within(other.bounds, reach)).count()
        };
        pieces.iter().map(count).collect()
    });
    let mut guessed = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let Bounds { min, max } = piece.bounds;
        let is_outside = piece.origin.clamp(min, max).distance(piece.origin)
            > WELL_OUTSIDE * piece.bounds.size().max_element();
        // Siblings that all turn about one point were never given pivots, even if that point is in
        // some of them.
        let siblings = || {
            pieces.iter().filter(|other| other.parent == piece.parent && other.node != piece.node)
        };
        let is_unplaced = siblings().next().is_some()
            && siblings().all(|other| other.origin.distance(piece.origin) < reach * 0.01);
        if !is_outside && !is_unplaced {
            continue;
        }
        // It hangs from its parent, or else from whichever mesh that it touches has the most
        // neighbours.
        let gap = |other: &Piece| {
            (other.bounds.min - max).max(min - other.bounds.max).max_element().max(reach)
        };
        let rank = |&(other, _): &(usize, &Piece)| (touches[other], std::cmp::Reverse(other));
        let nearest = pieces
            .iter()
            .filter(|other| other.node != piece.node)
            .map(gap)
            .fold(f32::INFINITY, f32::min);
        let neighbours = pieces
            .iter()
            .enumerate()
            .filter(|(_, other)| other.node != piece.node && gap(other) <= nearest);
        let hub = neighbours
            .max_by_key(rank)
            .filter(|hub| rank(hub) > rank(&(index, piece)) || touches[index] == 1);
        let neighbour = pieces
            .iter()
            .find(|other| Some(other.node) == piece.parent)
            .or(hub.map(|(_, hub)| hub));
        guessed.push((
            piece.node,
            neighbour.map_or(piece.bounds.center().with_y(min.y), |other| {
                meeting(piece.bounds, other.bounds)
            }),
        ));
    }
    guessed.retain(|&(node, pivot)| scene.nodes[node].origin.distance(pivot) > reach);
    guessed
}

/// The point of `own` at which it meets `other`.
fn meeting(own: Bounds, other: Bounds) -> Vec3 {
    let shared =
        Bounds { min: other.min.clamp(own.min, own.max), max: other.max.clamp(own.min, own.max) };
    let size = own.size();
    let thickness = own.size().x.min(own.size().z);
    // An arm that lies along the body is joined to it at the shoulder.
    let is_alongside = size.y > 1.5 * thickness && shared.size().y > 0.6 * size.y;
    if is_alongside { own.center().with_y(own.max.y - thickness / 2.0) } else { shared.center() }
}
