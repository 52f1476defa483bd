//! Names the joints of a scene, and describes each as a part.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::joints::Joint;
use super::{Guessing, pivots, tidy};
use crate::description::{Description, NodeName};
use crate::glb::{Scene, without_armature, without_blender_ending};
use crate::{DEEPEST, MOST_PARTS, ModelError, ModelFault, Name};

/// Gives siblings names that differ: `cube`, `cube_2`, `cube_3`.
#[derive(Default)]
pub struct Namer {
    taken: BTreeSet<Name>,
    /// For each name that was wanted, the last number that it was tried with.
    counts: BTreeMap<Name, usize>,
}

impl Namer {
    pub fn name(&mut self, words: &str) -> String {
        let wanted = Name::typeable(&String::from_iter(words.chars().take(60)), "part");
        let count = self.counts.entry(wanted.clone()).or_insert(1);
        let mut name = wanted.clone();
        while !self.taken.insert(name.clone()) {
            *count += 1;
            name = Name::new(&format!("{wanted}_{count}"));
        }
        name.to_string()
    }
}

pub fn describe(
    scene: &Scene,
    joints: &[Joint],
    guessing: Guessing,
    file: &str,
    notes: &mut Vec<ModelError>,
) -> Result<Vec<Description>, ModelError> {
    if joints.len() > MOST_PARTS {
        return Err(ModelFault::too_many_parts().in_file(file));
    }
    let mut namesakes: BTreeMap<&str, usize> = BTreeMap::new();
    for node in &scene.nodes {
        *namesakes.entry(&node.name).or_default() += 1;
    }
    let mut children: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(node, parent) in joints {
        children.entry(parent).or_default().push(node);
    }
    let chained = match guessing {
        Guessing::Best => chained_names(scene, joints),
        Guessing::Fixed => BTreeSet::new(),
    };
    let guessed = pivots::guess(scene, joints).into_iter().collect();
    Maker { scene, children, guessed, namesakes, chained, file, notes }.below(None, 0)
}

/// The names that only Blender's endings tell apart along a chain, as in `spine` > `spine.001`.
fn chained_names<'a>(scene: &'a Scene, joints: &[Joint]) -> BTreeSet<&'a str> {
    // For each name so far, one past the last node that is below a joint of that name.
    let mut ends: BTreeMap<&str, usize> = BTreeMap::new();
    let mut chained = BTreeSet::new();
    for &(at, _) in joints {
        let node = &scene.nodes[at];
        let stem = without_blender_ending(without_armature(&node.name));
        let end = ends.entry(stem).or_default();
        if at < *end {
            chained.insert(stem);
        }
        *end = node.end.max(*end);
    }
    chained
}

struct Maker<'a> {
    scene: &'a Scene,
    children: BTreeMap<Option<usize>, Vec<usize>>,
    guessed: BTreeMap<usize, Vec3>,
    /// How many nodes have each name.
    namesakes: BTreeMap<&'a str, usize>,
    chained: BTreeSet<&'a str>,
    file: &'a str,
    notes: &'a mut Vec<ModelError>,
}

impl Maker<'_> {
    fn below(
        &mut self,
        parent: Option<usize>,
        depth: usize,
    ) -> Result<Vec<Description>, ModelError> {
        let mut parts = Vec::new();
        let mut namer = Namer::default();
        for at in self.children.remove(&parent).unwrap_or_default() {
            if depth >= DEEPEST {
                return Err(ModelFault::TooDeep { most: DEEPEST }.in_file(self.file));
            }
            let node = &self.scene.nodes[at];
            let pivot = self.guessed.get(&at).map(|&pivot| tidy(pivot - node.origin));
            let whole = without_armature(&node.name);
            let stem = without_blender_ending(whole);
            let name = namer.name(if self.chained.contains(stem) { whole } else { stem });
            self.notes.extend(pivot.map(|_| ModelError {
                part: Some(name.clone()),
                ..ModelFault::GuessedPivot { part: Name::new(&name) }.in_file(self.file)
            }));
            let is_named = !node.name.is_empty() && self.namesakes[node.name.as_str()] == 1;
            parts.push(Description {
                node: Some(if is_named {
                    NodeName::Name(node.name.clone())
                } else {
                    NodeName::Index(node.index)
                }),
                pivot,
                parts: self.below(Some(at), depth + 1)?,
                ..Description::free(name)
            });
        }
        Ok(parts)
    }
}
