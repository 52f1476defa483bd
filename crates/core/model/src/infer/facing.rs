//! Works out which way a character faces, from its bones' names, its feet and its eyes.

use glam::Vec3;

use crate::description::Direction;
use crate::glb::{Node, Scene, without_armature};
use crate::rig::{Biped, Words};

/// How far each sign is trusted. Some authors name left and right as they see them.
const NAMES: f32 = 1.0;
const UNNAMED_FEET: f32 = 0.5;
const FEET: f32 = 1.5;
const EYES: f32 = 1.75;

const LIMBS: &str = "arm upperarm forearm hand shoulder leg upleg upperleg thigh shin calf foot";

/// `biped` is the scene as it stands, with Y up. `None` if nothing says.
pub fn forward(scene: &Scene, biped: Option<&Biped<'_>>) -> Option<Direction> {
    let size = scene.bounds()?.size().max_element();
    let words = |node: &Node| Words::of(without_armature(&node.name));
    let nodes: Vec<_> = scene.nodes.iter().map(|node| (node, words(node))).collect();
    let middle_of = |is_wanted: &dyn Fn(&Words) -> bool| {
        let wanted = nodes.iter().filter(|(_, words)| is_wanted(words));
        // A mesh's origin may have been left anywhere.
        let places = wanted.map(|(node, _)| node.bounds().map_or(node.origin, |own| own.center()));
        let count = places.clone().count();
        (count > 0).then(|| places.sum::<Vec3>() / count as f32)
    };
    let level = |from: Option<Vec3>, to: Option<Vec3>| {
        let way = (to? - from?).with_y(0.0);
        (way.length() > 0.01 * size).then(|| way.normalize())
    };
    let named = |wanted: &str| middle_of(&|words| words.has_any(wanted));
    let limbs = |side: i8| middle_of(&|words| words.side == side && words.has_any(LIMBS));
    let any = |side: i8| middle_of(&|words| words.side == side);

    // A cupboard's left door is named as it is seen, so other names count only on a biped.
    let left = level(limbs(-1), limbs(1)).or_else(|| biped.and(level(any(-1), any(1))));
    let names = left.map(|left| left.cross(Vec3::Y));
    if names.is_none() && biped.is_none() {
        return None;
    }
    let toes = level(named("foot ankle"), named("toe toebase"));
    let feet = toes.or(biped.map(|biped| Vec3::Z * biped.feet_point()));
    let head = named("head").or(biped.and_then(Biped::head_middle));
    let eyes = level(head, named("eye nose beak"));
    let are_feet_sure = toes.is_some() || biped.is_some_and(Biped::has_named_feet);
    let signs =
        [(names, NAMES), (feet, if are_feet_sure { FEET } else { UNNAMED_FEET }), (eyes, EYES)];
    let sum: Vec3 = signs.into_iter().filter_map(|(way, trust)| Some(way? * trust)).sum();
    // Left and right lie across it for sure, even if they are swapped. A stride or a glance is less
    // sure.
    let along = names.map_or(Vec3::Z, |way| Direction::nearest(way).vector());
    let ahead = sum.dot(along);
    (ahead.abs() > 0.1).then(|| Direction::nearest(along * ahead))
}
