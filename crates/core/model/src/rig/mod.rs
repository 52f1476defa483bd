//! Changing a model's skeleton. Each change is made to its description, so the result is an
//! ordinary model folder.

mod biped;
mod figure;
mod guess;
mod kits;
mod limbs;
mod segments;
mod shaping;
mod words;

pub use biped::{Mapping, TEMPLATE, map, unplayed_limbs};
use glam::Vec3;
use glass_case::{Angles, Axis, Limit};
pub use guess::{Biped, guess};
pub use kits::Kit;
pub use shaping::{Form, Placing, ShapeChange, ShapeId, Shaped, look_alike};
pub(crate) use words::Words;

use crate::description::{At, Description, Direction, Turn};
use crate::infer::tidy;
use crate::provenance::Provenance;
use crate::{Folder, Library, Model, ModelFault, Name, Stop};

/// What is done to one part. Lengths are in metres, along the axes of the model at rest.
#[derive(Clone, Debug)]
pub enum Change {
    Rename(Name),
    /// It stays where it is.
    Reparent(usize),
    /// Its shape stays where it is.
    MovePivot(Vec3),
    /// With its shape, and all below it.
    Shift(Vec3),
    Rest(Angles),
    Limit(Axis, Option<Limit>),
    Repeat {
        is_mirrored: bool,
    },
    /// With all below it. What it had of a source goes back to the nodes above.
    Remove,

    AddShape(Form),
    Shape(ShapeId, ShapeChange),
    /// Gives all that has its main colour, on any part, this one in its place.
    Recolour(u32),
    /// A new part at its end.
    AddJoint,
    AddKit(Kit),
    /// Joins it to its parent at this [`Model::spot`].
    Attach(Vec3),

    // For the body.
    Scale(f32),
    /// Makes what now points this way point forward.
    Forward(Vec3),
    /// Makes what now points this way point up.
    Up(Vec3),
}

/// A model after a change.
pub struct Rigged {
    pub model: Model,
    /// What each part of the old model has become.
    pub parts: Vec<Option<usize>>,
}

impl Description {
    fn find_mut(&mut self, id: usize) -> Option<&mut Self> {
        if self.id == id {
            Some(self)
        } else {
            self.parts.iter_mut().find_map(|part| part.find_mut(id))
        }
    }

    /// The list that holds `id`, and its place there.
    fn siblings_mut(&mut self, id: usize) -> Option<(&mut Vec<Self>, usize)> {
        match self.parts.iter().position(|part| part.id == id) {
            Some(place) => Some((&mut self.parts, place)),
            None => self.parts.iter_mut().find_map(|part| part.siblings_mut(id)),
        }
    }

    fn next_id(&self) -> usize {
        self.walk().map(|part| part.id + 1).max().unwrap_or(1)
    }

    fn set_limit(&mut self, axis: Axis, limit: Option<Limit>) {
        let turn = match limit {
            Some(Limit::FREE) => Some(Turn::Free(true)),
            Some(limit) => Some(Turn::Limited([limit.least(), limit.most()])),
            None => self.is_repeat().then_some(Turn::Free(false)),
        };
        *[&mut self.yaw, &mut self.pitch, &mut self.roll][axis as usize] = turn;
    }

    fn place_at(&mut self, at: Vec3, provenance: &Provenance) {
        self.at = Some(At::Point(tidy(at)));
        self.socket =
            if provenance.is_on_socket { Some(String::new()) } else { self.socket.take() };
    }
}

impl Model {
    /// A folder that makes this model without any other.
    pub fn folder(&self) -> Folder {
        let mut folder = self.files.clone();
        let mut description = Description { extends: None, ..self.description.clone() };
        description.others.remove("order");
        folder.insert(Folder::DESCRIPTION, description.write().into_bytes());
        if !self.moves.is_empty() {
            folder.insert(Folder::MOVES, self.moves.join("\n").into_bytes());
        }
        folder
    }

    pub fn change(&self, part: usize, change: Change, library: &Library) -> Result<Rigged, Stop> {
        if part >= self.parts.len() {
            return Err(self.description.fault(ModelFault::CannotRig).into());
        }
        let mut body = self.description.clone();
        // A pair that was made of shapes goes together, as it came.
        let is_pair = self.shaper(part).is_some_and(|it| it.others.contains_key("shapes"));
        if matches!(change, Change::Remove) && is_pair {
            for image in self
                .repeats(part)
                .filter(|&it| self.described(it).is_some_and(|it| it.mirror.is_some()))
            {
                self.apply(&mut body, image, Change::Remove);
            }
        }
        let is_left =
            |repeat: &usize| body.walk().any(|it| it.id == self.parts[*repeat].provenance.ids[0]);
        if let (Change::Remove | Change::Reparent(_), Some(repeat)) =
            (&change, self.repeats(part).find(is_left))
        {
            let part = self.parts[part].name.clone();
            let repeat = self.parts[repeat].name.clone();
            return Err(self.description.fault(ModelFault::IsRepeated { part, repeat }).into());
        }
        // A model that was only half there had the middle of that half for its pivot.
        if matches!(change, Change::Repeat { is_mirrored: true })
            && self.joint(0).pivot.x.abs() > 1e-4
        {
            self.apply(&mut body, 0, Change::MovePivot(Vec3::NEG_X * self.joint(0).pivot.x));
        }
        let kit = if let Change::AddKit(kit) = change { Some(kit) } else { None };
        self.apply(&mut body, part, change)
            .ok_or_else(|| self.description.fault(ModelFault::CannotRig))?;
        let mut rigged = self.rebuild(body, library)?;
        if kit.is_some_and(Kit::is_for_travel) {
            kits::teach_to_walk(&mut rigged.model);
        }
        Ok(rigged)
    }

    fn rebuild(&self, mut body: Description, library: &Library) -> Result<Rigged, Stop> {
        body.for_each_mut(&mut |part| part.line = None);
        let mut model = library.assemble(&self.name, body.clone(), self.files.clone())?;
        let parts: Vec<_> = self
            .parts
            .iter()
            .map(|old| model.parts.iter().position(|new| new.provenance.ids == old.provenance.ids))
            .collect();
        crate::wardrobe::retarget(&mut body.others, &|old| {
            // A name that meant nothing before is its author's to mend.
            let Some(part) = self.part_at(old) else { return Some(old.to_owned()) };
            let part = parts[part]?;
            Some(if model.part_at(old) == Some(part) { old.to_owned() } else { model.dotted(part) })
        });
        if body.others != self.description.others {
            model = library.assemble(&self.name, body, self.files.clone())?;
        }
        Ok(Rigged { model: Self { moves: self.moves.clone(), ..model }, parts })
    }

    fn apply(&self, body: &mut Description, part: usize, change: Change) -> Option<()> {
        let provenance = &self.parts.get(part)?.provenance;
        let places = self.solve(&self.rest_pose());
        // A repeat's shapes can be changed from either side, and its joints only from the first.
        let id = Some(provenance.ids[0]).filter(|_| provenance.ids.len() == 1);
        let in_parent = |way: Vec3| {
            Some(
                provenance.file_from_parent
                    * places[self.joint(part).parent?].inverse().transform_vector3(way),
            )
        };
        match change {
            Change::Rename(name) => rename(body, id?, provenance, &name)?,
            Change::Reparent(parent) => self.reparent(body, part, parent)?,
            Change::MovePivot(way) => {
                let origin = body.origin.filter(|_| part == 0);
                let own = body.find_mut(id?)?;
                let way = provenance.file_from_part * places[part].inverse().transform_vector3(way);
                own.pivot = Some(tidy(Vec3::from(own.pivot.or(origin).unwrap_or_default()) + way));
            }
            Change::Shift(way) => {
                body.find_mut(id?)?.place_at(provenance.at + in_parent(way)?, provenance);
            }
            Change::Rest(angles) => body.find_mut(id?)?.rest = Some(angles.0),
            Change::Limit(axis, limit) => {
                body.find_mut(id?).filter(|_| part > 0)?.set_limit(axis, limit);
            }
            Change::Repeat { is_mirrored } => {
                // A plain copy goes behind its original, where it can be seen.
                let depth = self.parts[part]
                    .segment
                    .as_ref()
                    .map_or(0.0, |segment| segment.bounds.size().z)
                    .max(0.1);
                let at = (!is_mirrored).then_some(At::Point(tidy(
                    provenance.at + in_parent(Vec3::NEG_Z * depth * 1.2)?,
                )));
                let new = body.next_id();
                let (siblings, place) = body.siblings_mut(id?)?;
                let original = self.parts[part].name.to_string();
                let wanted =
                    Name::new(&if is_mirrored { other_side(&original) } else { original.clone() });
                let is_taken =
                    |name: &Name| siblings.iter().any(|sibling| Name::new(&sibling.name) == *name);
                // After `leg_1` comes `leg_2`.
                let stem = wanted.as_str().trim_end_matches(|letter: char| letter.is_ascii_digit());
                let counted = wanted.as_str()[stem.len()..].parse::<u16>().ok().and_then(|first| {
                    (u32::from(first)..)
                        .map(|number| Name::new(&format!("{stem}{number}")))
                        .find(|name| !is_taken(name))
                });
                let name = counted.unwrap_or_else(|| wanted.unless_taken(is_taken)).to_string();
                let place = place
                    + siblings[place + 1..].iter().take_while(|next| next.is_repeat()).count();
                let (mirror, copy) =
                    if is_mirrored { (Some(original), None) } else { (None, Some(original)) };
                siblings.insert(
                    place + 1,
                    Description { id: new, name, mirror, copy, at, ..Description::default() },
                );
            }
            Change::Remove => {
                body.siblings_mut(id?).map(|(siblings, place)| _ = siblings.remove(place))?;
            }
            Change::AddShape(form) => self.add_shape(body, part, form)?,
            Change::Shape(shape, change) => self.change_shape(body, (part, shape), change)?,
            Change::Recolour(colour) => self.recolour(body, part, colour)?,
            Change::AddJoint => self.add_joint(body, self.first_of(self.trunk(part, Vec3::Y)))?,
            Change::AddKit(kit) => self.add_kit(body, self.first_of(part), kit)?,
            Change::Attach(spot) => body.find_mut(id?)?.place_at(spot, provenance),
            Change::Scale(factor) => {
                body.scale = Some(tidy(Vec3::splat(body.scale.unwrap_or(1.0) * factor))[0]);
            }
            Change::Forward(way) => {
                body.forward = Some(Direction::nearest(provenance.file_from_part * way));
            }
            Change::Up(way) => {
                let turned = |own: Vec3| {
                    Some(Direction::nearest(
                        provenance.file_from_part
                            * (glam::Quat::from_rotation_arc(Vec3::Y, way) * own),
                    ))
                };
                body.up = turned(Vec3::Y);
                body.forward = turned(Vec3::Z);
            }
        }
        Some(())
    }

    fn reparent(&self, body: &mut Description, part: usize, parent: usize) -> Option<()> {
        let provenance = &self.parts[part].provenance;
        let above = &self.parts.get(parent)?.provenance;
        let ([id], [parent_id]) = (&provenance.ids[..], &above.ids[..]) else { return None };
        let (siblings, place) =
            body.siblings_mut(*id).filter(|_| !self.skeleton.subtree(part).contains(&parent))?;
        let mut moved = siblings.remove(place);
        let holder = body.find_mut(*parent_id)?;
        // A part that has a node finds its place by itself.
        if moved.node.is_none() || moved.at.is_some() {
            let places = self.solve(&self.rest_pose());
            let pivot = |own: &Description| {
                Vec3::from(own.pivot.filter(|_| own.id > 0).unwrap_or_default())
            };
            // The body's contents were raised to stand on the ground, and an `at` counts from
            // before that.
            let lift = if parent == 0 { self.lift() } else { Vec3::ZERO };
            let from_pivot =
                places[parent].inverse().transform_point3(places[part].translation.into()) - lift;
            let at = above.file_from_part * from_pivot + pivot(holder) - pivot(&moved);
            moved.at = Some(At::Point(tidy(at)));
        }
        moved.socket = moved.node.is_none().then(String::new);
        holder.parts.push(moved);
        Some(())
    }
}

fn rename(body: &mut Description, id: usize, provenance: &Provenance, name: &Name) -> Option<()> {
    let (siblings, place) = body.siblings_mut(id)?;
    let old = std::mem::replace(&mut siblings[place].name, name.to_string());
    let old = Name::new(crate::glb::without_blender_ending(&old));
    if provenance.is_on_socket {
        siblings[place].socket.get_or_insert(old.to_string());
    }
    let originals =
        siblings.iter_mut().flat_map(|sibling| sibling.copy.iter_mut().chain(&mut sibling.mirror));
    for original in originals.filter(|original| Name::new(original) == old) {
        *original = name.to_string();
    }
    Some(())
}

/// `right_arm` for `left_arm`, and `Arm_L` for `Arm_R`.
fn other_side(name: &str) -> String {
    let words =
        [("left", "right"), ("Left", "Right")].into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let endings = [("_L", "_R"), ("_l", "_r")].into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let by_word = words
        .clone()
        .find(|(own, _)| name.contains(own))
        .map(|(own, other)| name.replacen(own, other, 1));
    by_word
        .or_else(|| {
            endings
                .clone()
                .find_map(|(own, other)| Some(format!("{}{other}", name.strip_suffix(own)?)))
        })
        .unwrap_or_else(|| name.to_owned())
}
