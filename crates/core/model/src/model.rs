use std::sync::Arc;

use glam::{Affine3A, Vec3};
use glass_case::{Angles, Bounds, Joint, Skeleton};

use crate::description::Description;
use crate::provenance::Provenance;
use crate::{Colliders, Face, Folder, Gait, Mesh, Name, Report, Role, Wardrobe};

/// What a prop's `shelf` may be. The first is for plain things to build with.
pub const TOPICS: [&str; 10] =
    ["props", "home", "school", "town", "nature", "food", "sport", "fantasy", "space", "game"];

/// A character or prop, ready to pose and draw. Part 0 is the body.
#[derive(Debug)]
pub struct Model {
    pub name: Name,
    /// The models that this one extends, nearest first.
    pub bases: Vec<Name>,
    pub role: Role,
    pub skeleton: Skeleton,
    /// One for each joint of the skeleton.
    pub parts: Vec<Part>,
    /// The text of each `moves.rwy`, this model's own first and then its bases'.
    pub moves: Vec<String>,
    pub skin: Option<Skin>,
    pub colliders: Colliders,
    pub gait: Gait,
    pub wardrobe: Wardrobe,
    pub face: Option<Face>,
    /// The box around its segments at rest.
    pub rest_bounds: Option<Bounds>,
    pub report: Report,
    /// What it was made from, with the models that it extends worked in.
    pub(crate) description: Description,
    pub(crate) files: Folder,
}

/// A mesh that bends with the parts.
#[derive(Debug)]
pub struct Skin {
    pub mesh: Arc<Mesh>,
    /// For each of the mesh's bones: its part, and `part_from_mesh`.
    pub bones: Vec<(usize, Affine3A)>,
}

/// A node of the Character Model Tree, or a fixed piece, such as an eye, that the tree leaves out.
#[derive(Debug)]
pub struct Part {
    pub name: Name,
    /// The part above it in the tree, which skips fixed pieces. `None` for the body.
    pub owner: Option<usize>,
    /// The parts below it in the tree.
    pub children: Vec<usize>,
    /// At rest: 1 on the character's left, −1 on its right, and 0 in the middle.
    pub side: i8,
    pub segment: Option<Segment>,
    pub(crate) provenance: Provenance,
}

/// The shape that a part wears.
#[derive(Clone, Debug)]
pub struct Segment {
    /// What is drawn for it. It may be empty.
    pub mesh: Arc<Mesh>,
    /// What is drawn by other means: the piece of the model's skin that it carries most of, as if
    /// that were rigid, or what it usually wears.
    pub cut: Arc<Mesh>,
    /// Around both.
    pub bounds: Bounds,
    /// It lies within the egg that fits its bounds, as a ball does.
    is_round: bool,
}

impl Segment {
    pub(crate) fn new(mesh: Mesh, cut: Mesh) -> Option<Self> {
        let bounds = mesh.bounds().into_iter().chain(cut.bounds()).reduce(Bounds::union)?;
        let is_within = |&point: &[f32; 3]| {
            ((Vec3::from(point) - bounds.center()) / bounds.size()).length() < 0.55
        };
        let is_round = mesh.positions.iter().chain(&cut.positions).all(is_within);
        Some(Self { mesh: Arc::new(mesh), cut: Arc::new(cut), bounds, is_round })
    }

    pub(crate) fn moved(&self, place: Affine3A) -> Option<Self> {
        Self::new(self.mesh.moved(place), self.cut.moved(place))
    }

    /// How many lengths of `direction` a ray travels from `origin` before it meets the shape.
    pub fn ray_hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        [&self.mesh, &self.cut]
            .into_iter()
            .filter_map(|mesh| mesh.ray_hit(origin, direction))
            .reduce(f32::min)
    }
}

impl Part {
    pub fn is_round(&self) -> bool {
        self.segment.as_ref().is_some_and(|segment| segment.is_round)
    }
}

impl Model {
    /// It has no parts to pose.
    pub fn is_prop(&self) -> bool {
        self.parts[0].children.is_empty()
    }

    /// It has parts to pose, and is not filed among the props, as a car or a door is.
    pub fn is_creature(&self) -> bool {
        let shelf = self.description.others.get("shelf").and_then(|shelf| shelf.as_str());
        !self.is_prop() && shelf.is_none_or(|shelf| !TOPICS.contains(&shelf))
    }

    /// Whether the editor writes `solid=true` in a new `add` line for it.
    pub fn arrives_solid(&self) -> bool {
        self.description.others.get("solid").is_some_and(|solid| solid == true)
    }

    /// The middle of the front edge of each place to sit, in the body's space.
    pub fn seats(&self) -> Vec<Vec3> {
        let Some(written) = self.description.others.get("seat") else { return Vec::new() };
        let several = written.as_array().filter(|_| written[0].is_array());
        let all = several.map_or(std::slice::from_ref(written), Vec::as_slice);
        let origin = Vec3::from(self.description.origin.unwrap_or_default());
        let part_from_file = self.parts[0].provenance.file_from_part.inverse();
        let points = all.iter().filter_map(crate::shapes::numbers);
        points.map(|point| part_from_file * (Vec3::from(point) - origin) + self.lift()).collect()
    }

    /// The top of an animal's body, where it is ridden. People have no such segment.
    pub fn back(&self) -> Option<Vec3> {
        let segment = self.parts[0].segment.as_ref().filter(|_| self.face.is_some())?;
        let above = segment.bounds.center().with_y(segment.bounds.max.y + 1.0);
        let top = above - Vec3::Y * segment.ray_hit(above, Vec3::NEG_Y)?;
        Some(self.solve(&self.rest_pose())[0].transform_point3(top))
    }

    pub fn joint(&self, part: usize) -> &Joint {
        &self.skeleton.joints()[part]
    }

    /// Whether `part` is in the Character Model Tree.
    pub fn is_posable(&self, part: usize) -> bool {
        self.joint(part).axes().next().is_some()
    }

    /// Every part of the Character Model Tree, the body first.
    pub fn posable_parts(&self) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(|&part| self.is_posable(part))
    }

    /// `part` itself, or for a fixed piece the part that carries it.
    pub fn posable_owner(&self, part: usize) -> usize {
        if self.is_posable(part) { part } else { self.parts[part].owner.unwrap_or(0) }
    }

    pub fn child(&self, part: usize, name: &Name) -> Option<usize> {
        self.parts[part].children.iter().copied().find(|&child| self.parts[child].name == *name)
    }

    /// The part that `path` leads to from the body.
    pub fn find(&self, path: &[Name]) -> Option<usize> {
        path.iter().try_fold(0, |part, name| self.child(part, name))
    }

    /// The names that lead from the body to `part`.
    pub fn path(&self, part: usize) -> Vec<Name> {
        let upwards =
            std::iter::successors(Some(part), |&at| self.parts[at].owner).take_while(|&at| at != 0);
        let mut path: Vec<_> = upwards.map(|at| self.parts[at].name.clone()).collect();
        path.reverse();
        path
    }

    /// The [path](Self::path) as `model.json` writes it: `upper_body.head`.
    pub(crate) fn dotted(&self, part: usize) -> String {
        Vec::from_iter(self.path(part).iter().map(Name::as_str)).join(".")
    }

    /// `ada.upper_body.head`, for the head of a character called `ada`.
    pub fn dotted_name(&self, character: &Name, part: usize) -> String {
        self.path(part).iter().fold(character.to_string(), |name, step| name + "." + step.as_str())
    }

    /// Whether a function written for `other` can take a character of this model.
    pub fn stands_in_for(&self, other: &Self) -> bool {
        self.name == other.name || self.bases.contains(&other.name) || self.has_parts_of(other)
    }

    /// Whether every dotted name of `other` is one of its own. A prop has the parts only of another
    /// prop.
    pub fn has_parts_of(&self, other: &Self) -> bool {
        self.is_prop() == other.is_prop() && self.has_all_below(0, other, 0)
    }

    fn has_all_below(&self, part: usize, other: &Self, theirs: usize) -> bool {
        let has = |&child: &usize| {
            self.child(part, &other.parts[child].name)
                .is_some_and(|own| self.has_all_below(own, other, child))
        };
        other.parts[theirs].children.iter().all(has)
    }

    /// Where each part stands in `pose`, with the body's origin at the world's.
    pub fn solve(&self, pose: &[Angles]) -> Vec<Affine3A> {
        let mut body_from_part = vec![Affine3A::IDENTITY; self.parts.len()];
        self.skeleton.solve(pose, Affine3A::IDENTITY, &mut body_from_part);
        body_from_part
    }

    /// The angles of each part before any command: zero, or as near as its limits allow.
    pub fn rest_pose(&self) -> Vec<Angles> {
        self.skeleton.joints().iter().map(|joint| joint.clamp(Angles::ZERO)).collect()
    }

    /// The box around every segment, with each part placed by `world_from_part`.
    pub fn bounds(&self, world_from_part: &[Affine3A]) -> Option<Bounds> {
        let placed = self.parts.iter().zip(world_from_part);
        placed
            .filter_map(|(part, at)| Some(part.segment.as_ref()?.bounds.oriented(at).bounds()))
            .reduce(Bounds::union)
    }

    /// No pose takes any segment farther than this from the body's origin.
    pub fn reach(&self) -> f32 {
        let mut to_pivot = vec![0.0; self.parts.len()];
        let mut reach: f32 = 0.0;
        for (index, (joint, part)) in self.skeleton.joints().iter().zip(&self.parts).enumerate() {
            // Measured through the body's pivot, which is the only point of it that pitch and roll
            // leave in place.
            let (from, before) = match joint.parent {
                Some(parent) => (joint.attach - self.joint(parent).pivot, to_pivot[parent]),
                None => (joint.pivot, 0.0),
            };
            to_pivot[index] = before + from.length();
            let corner = |bounds: Bounds| {
                (bounds.min - joint.pivot).abs().max((bounds.max - joint.pivot).abs())
            };
            let own = part.segment.as_ref().map_or(Vec3::ZERO, |segment| corner(segment.bounds));
            reach = reach.max(to_pivot[index] + own.length());
        }
        reach
    }
}
