//! Describes a folder that has no `model.json`, from its glTF files alone.

mod pivots;

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles as _};
use glass_case::Bounds;

use crate::assemble::root_of;
use crate::description::{At, Description, NodeName};
use crate::glb::{Reader, Scene, without_blender_ending};
use crate::{DEEPEST, Folder, MOST_PARTS, ModelError, ModelFault, Name, Stop};

/// A model whose longest side is outside these, in metres, is scaled to the usual size.
const SIZES: std::ops::RangeInclusive<f32> = 0.15..=6.0;
const USUAL_SIZE: f32 = 1.7;

/// Five significant figures, so that the description reads well.
pub fn tidy(point: Vec3) -> [f32; 3] {
    let step = 10_f32.powf(point.abs().max_element().max(1e-20).log10().floor() - 4.0);
    point.to_array().map(|number| {
        format!("{:.4e}", (number / step).round() * step).parse::<f32>().unwrap_or(number) + 0.0
    })
}

pub fn describe(
    name: &Name,
    folder: &Folder,
    reader: &mut Reader,
    notes: &mut Vec<ModelError>,
) -> Result<Description, Stop> {
    reader.turn_to(folder);
    let mut files: Vec<_> = folder.gltf_files().collect();
    // Downloads often hold one model in both forms.
    files.dedup_by_key(|file| Folder::stem(file));
    let (mut body, bounds, file) = match files[..] {
        [] => return Err(ModelFault::NoModel.in_file(name.as_str()).into()),
        [file] => {
            let scene = reader.scene(file)?;
            let parts = parts(&scene, file, notes).map_err(|fault| fault.in_file(file))?;
            (
                Description { source: Some(file.to_owned()), parts, ..Description::body() },
                scene.bounds(),
                file,
            )
        }
        _ => {
            notes.push(ModelFault::LooseSegments { count: files.len() }.in_file(name.as_str()));
            let (parts, bounds) = loose_segments(&files, reader)?;
            (Description { parts, ..Description::body() }, bounds, name.as_str())
        }
    };
    let bounds = bounds.ok_or_else(|| ModelFault::NoTriangles.in_file(file))?;
    let size = bounds.size().max_element();
    let middle = bounds.center();
    if size > 0.0 && !SIZES.contains(&size) {
        body.scale = Some(tidy(Vec3::splat(USUAL_SIZE / size))[0]);
        let from = format!("{size:.2e}").parse::<f32>().unwrap_or(size).to_string();
        notes.push(ModelFault::Scaled { from, to: USUAL_SIZE.to_string() }.in_file(file));
    }
    if body.source.is_some() && Vec3::ZERO.clamp(bounds.min, bounds.max).length() > 0.25 * size {
        body.origin = Some(tidy(middle.xz().extend(bounds.min.y).xzy()));
        notes.push(ModelFault::Centred.in_file(file));
    }
    body.stand = Some(true);
    body.pivot = Some(tidy(middle));
    body.renumber();
    Ok(body)
}

fn part_name(words: &str, siblings: &[Description]) -> String {
    // Some exporters put the armature's name before each bone's.
    let words = without_blender_ending(words.rsplit([':', '|']).next().unwrap_or(words));
    let short: String = words.chars().take(60).collect();
    Name::typeable(&short, "part")
        .unless_taken(|name| siblings.iter().any(|sibling| Name::new(&sibling.name) == *name))
        .to_string()
}

/// Each is a part of the body: where it stands in its file if they were exported in place, or else
/// in a row.
fn loose_segments(
    files: &[&str],
    reader: &mut Reader,
) -> Result<(Vec<Description>, Option<Bounds>), Stop> {
    let mut found = Vec::new();
    for file in files {
        if found.len() == MOST_PARTS {
            return Err(ModelFault::too_many_parts().in_file(file).into());
        }
        let scene = reader.scene(file)?;
        found.extend(scene.bounds().map(|bounds| {
            (file, root_of(&scene).map_or(Vec3::ZERO, |root| scene.nodes[root].origin), bounds)
        }));
    }
    let is_in_place = found.windows(2).any(|pair| pair[0].1 != pair[1].1);
    let mut right = -0.55 * found.iter().map(|(.., bounds)| bounds.size().x).sum::<f32>();
    let mut parts = Vec::new();
    let mut all = Vec::new();
    for (file, origin, Bounds { min, max }) in found {
        let shift =
            if is_in_place { Vec3::ZERO } else { Vec3::new(right - min.x, -min.y, -origin.z) };
        right += 1.1 * (max.x - min.x);
        all.extend([min + shift, max + shift]);
        let name = part_name(Folder::stem(file), &parts);
        parts.push(Description {
            mesh: Some((*file).to_owned()),
            at: Some(At::Point(tidy(origin + shift))),
            ..Description::free(name)
        });
    }
    Ok((parts, Bounds::around(all)))
}

/// The nodes that become parts, each with the nearest such node above it.
fn joints(scene: &Scene) -> Vec<(usize, Option<usize>)> {
    let nodes = &scene.nodes;
    let has_shape = |at: usize| nodes[at].has_mesh() || nodes[at].carries_skin;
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

fn parts(
    scene: &Scene,
    file: &str,
    notes: &mut Vec<ModelError>,
) -> Result<Vec<Description>, ModelFault> {
    let joints = joints(scene);
    if joints.len() > MOST_PARTS {
        return Err(ModelFault::too_many_parts());
    }
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    for node in &scene.nodes {
        *namesakes.entry(&node.name).or_default() += 1;
    }
    let mut maker = Maker {
        scene,
        guessed: pivots::guess(scene, &joints),
        joints: &joints,
        namesakes,
        file,
        notes,
    };
    maker.below(None, 0)
}

struct Maker<'a> {
    scene: &'a Scene,
    joints: &'a [(usize, Option<usize>)],
    guessed: Vec<(usize, Vec3)>,
    namesakes: HashMap<&'a str, usize>,
    file: &'a str,
    notes: &'a mut Vec<ModelError>,
}

impl Maker<'_> {
    fn below(
        &mut self,
        parent: Option<usize>,
        depth: usize,
    ) -> Result<Vec<Description>, ModelFault> {
        let mut parts = Vec::new();
        for &(at, _) in self.joints.iter().filter(|(_, above)| *above == parent) {
            if depth >= DEEPEST {
                return Err(ModelFault::TooDeep { most: DEEPEST });
            }
            let node = &self.scene.nodes[at];
            let pivot = self.guessed.iter().find(|(guessed, _)| *guessed == at);
            let name = part_name(&node.name, &parts);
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
                pivot: pivot.map(|(_, pivot)| tidy(*pivot - node.origin)),
                parts: self.below(Some(at), depth + 1)?,
                ..Description::free(name)
            });
        }
        Ok(parts)
    }
}
