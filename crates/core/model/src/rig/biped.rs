//! Gives a biped the humanoid's parts, so that functions written for that work on it.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use glass_case::{Axis, Bounds};

use super::{Rigged, rename};
use crate::description::{At, Description};
use crate::infer::tidy;
use crate::{Library, Model, ModelFault, Name, Stop};

/// The model whose skeleton, limits and moves a biped is given.
pub const TEMPLATE: &str = "humanoid";

/// For each part of the template, the biped's part that plays it.
pub type Mapping = Vec<Option<usize>>;

/// A leg that already hangs within this of straight down is left as it is.
const HANGING_DEGREES: f32 = 20.0;

const TRUNK: [&str; 4] = ["torso", "chest", "body", "spine"];

/// What is known of a biped at rest.
struct Figure<'a> {
    model: &'a Model,
    places: Vec<Affine3A>,
    /// Around each part and all below it.
    boxes: Vec<Option<Bounds>>,
    words: Vec<String>,
}

impl<'a> Figure<'a> {
    fn new(model: &'a Model) -> Self {
        let places = model.solve(&model.rest_pose());
        let own = model
            .parts
            .iter()
            .zip(&places)
            .map(|(part, place)| Some(part.segment.as_ref()?.bounds.oriented(place).bounds()));
        let mut boxes: Vec<_> = own.collect();
        for (part, parent) in
            (0..boxes.len()).rev().filter_map(|part| Some((part, model.joint(part).parent?)))
        {
            boxes[parent] = boxes[parent].into_iter().chain(boxes[part]).reduce(Bounds::union);
        }
        let words = model
            .parts
            .iter()
            .map(|part| part.name.key().replace('_', "").replace("armature", ""))
            .collect();
        Self { model, places, boxes, words }
    }

    fn pivot(&self, part: usize) -> Vec3 {
        self.places[part].translation.into()
    }

    fn holds(&self, outer: usize, inner: usize) -> bool {
        self.model.skeleton.subtree(outer).contains(&inner)
    }

    /// 1 on its left and −1 on its right, judged by shapes, since names and pivots often mislead.
    fn side(&self, part: usize) -> i8 {
        let Some((own, all)) = self.boxes[part].zip(self.boxes[0]) else { return 0 };
        let across = own.center().x - all.center().x;
        let least = 0.2 * own.size().x;
        i8::from(across > least) - i8::from(across < -least)
    }

    /// The first of `parts` whose name has the earliest of `words`, and none of `not`.
    fn named(
        &self,
        parts: impl Iterator<Item = usize> + Clone,
        words: &[&str],
        not: &[&str],
    ) -> Option<usize> {
        let has = |part: usize, word: &str| self.words[part].contains(word);
        let is_fit = |&part: &usize| {
            self.model.original(part).is_none()
                && !not.iter().chain(&["pole", "target"]).any(|word| has(part, word))
        };
        words.iter().find_map(|word| parts.clone().filter(is_fit).find(|&part| has(part, word)))
    }

    /// The part of that name below `top`, or else the only one that follows it.
    fn next(&self, top: Option<usize>, words: &[&str], later: &[&str]) -> Option<usize> {
        let below = self.model.skeleton.subtree(top?).skip(1);
        let mut children = below.clone().filter(|&part| self.model.joint(part).parent == top);
        let only = children.next().filter(|&child| {
            children.next().is_none() && self.named(child..child + 1, later, &[]).is_none()
        });
        self.named(below, words, &[]).or(only)
    }

    /// The innermost part that holds all of `parts`, if that is not the body.
    fn holder(&self, parts: &[usize]) -> Option<usize> {
        (1..self.places.len()).rfind(|&outer| {
            !parts.is_empty() && parts.iter().all(|&part| outer != part && self.holds(outer, part))
        })
    }

    /// An arm, a forearm, a hand, a leg, a shin and a foot.
    fn limbs(&self, side: i8) -> [Option<usize>; 6] {
        let own = (1..self.places.len()).filter(move |&part| self.side(part) == side);
        let tops = own.clone().filter(|&part| {
            self.model.joint(part).parent.is_some_and(|parent| self.side(parent) != side)
        });
        let low = |part: usize| self.boxes[part].map_or(0.0, |own| own.min.y);
        let length = |part: usize| self.boxes[part].map_or(0.0, |own| own.size().length());
        let arm =
            self.named(own.clone(), &["upperarm", "arm", "shoulder", "wing"], &["fore", "lower"]);
        let is_free = |other: Option<usize>| {
            move |&part: &usize| other.is_none_or(|other| !self.holds(part, other))
        };
        let lowest =
            || tops.clone().filter(is_free(arm)).min_by(|&a, &b| low(a).total_cmp(&low(b)));
        let leg = self
            .named(own.clone(), &["upperleg", "upleg", "thigh", "leg", "hip"], &["lower"])
            .or_else(lowest);
        let arm = arm.or_else(|| {
            tops.clone().filter(is_free(leg)).max_by(|&a, &b| length(a).total_cmp(&length(b)))
        });
        let hands = ["hand", "wrist"];
        let feet = ["foot", "ankle"];
        let forearm = self.next(arm, &["forearm", "lowerarm", "elbow", "arm"], &hands);
        let shin = self.next(leg, &["shin", "calf", "lowerleg", "knee", "leg"], &feet);
        // Rigs that were animated by their feet keep those apart from the legs.
        let foot = self.next(shin.or(leg), &feet, &[]).or_else(|| {
            self.named(own.clone().filter(|&part| ![leg, shin].contains(&Some(part))), &feet, &[])
        });
        [arm, forearm, self.next(forearm.or(arm), &hands, &[]), leg, shin, foot]
    }
}

/// A first guess, from the parts' names and where they lie.
pub fn guess(model: &Model, template: &Model) -> Mapping {
    let figure = Figure::new(model);
    let all = 1..model.parts.len();
    let [left, right] = [1, -1].map(|side| figure.limbs(side));
    let top = |part: usize| figure.boxes[part].map_or(f32::MIN, |own| own.max.y);
    let is_apart = |&part: &usize| {
        left.iter()
            .chain(&right)
            .flatten()
            .all(|&limb| !figure.holds(part, limb) && !figure.holds(limb, part))
    };
    let middle = all.clone().filter(|&part| figure.side(part) == 0).filter(is_apart);
    let is_trunk = |&part: &usize| figure.named(part..part + 1, &TRUNK, &[]).is_some();
    let highest = || {
        middle
            .clone()
            .filter(|part| !is_trunk(part))
            .rev()
            .max_by(|&a, &b| top(a).total_cmp(&top(b)))
    };
    let head = figure.named(middle.clone(), &["head", "neck"], &[]).or_else(highest);
    let above: Vec<_> = [left[0], right[0], head].into_iter().flatten().collect();
    let legs: Vec<_> = [left[3], right[3]].into_iter().flatten().collect();
    let is_spine = |&part: &usize| {
        !above.contains(&part)
            && above.iter().all(|&own| figure.holds(part, own))
            && !legs.iter().any(|&leg| figure.holds(part, leg))
    };
    let trunk = || figure.named(middle.clone().filter(|&part| Some(part) != head), &TRUNK, &[]);
    // The waist is where the legs branch off. With no legs to go by, it is the part that the arms
    // hang from.
    let spine = || all.clone().filter(is_spine).filter(|_| !above.is_empty());
    let upper = if legs.is_empty() { spine().next_back() } else { spine().next() }.or_else(trunk);
    let lower = figure.holder(&legs).filter(|&part| Some(part) != upper);
    let mut mapping = vec![None; template.parts.len()];
    let mut cast = |path: &str, player: Option<usize>| {
        let role = template.find(&path.split('.').map(Name::new).collect::<Vec<_>>());
        if let Some(role) = role.filter(|_| !mapping.contains(&player)) {
            mapping[role] = player;
        }
    };
    for (path, player) in [("upper_body", upper), ("upper_body.head", head), ("lower_body", lower)]
    {
        cast(path, player);
    }
    for (side, limbs) in [("left", left), ("right", right)] {
        let arm = format!("upper_body.{side}_arm");
        let leg = format!("lower_body.{side}_leg");
        let paths = [
            arm.clone(),
            format!("{arm}.forearm"),
            format!("{arm}.forearm.hand"),
            leg.clone(),
            format!("{leg}.shin"),
            format!("{leg}.shin.foot"),
        ];
        for (path, player) in paths.iter().zip(limbs) {
            cast(path, player);
        }
    }
    mapping
}

/// Its other parts become fixed, and parts that it lacks become empty containers.
pub fn map(
    model: &Model,
    template: &Model,
    mapping: &Mapping,
    library: &Library,
) -> Result<Rigged, Stop> {
    let refusal = || Stop::from(model.description.fault(ModelFault::CannotRig));
    let (mut body, ids) = cast(model, template, mapping).ok_or_else(refusal)?;
    // Each limb is turned to hang, from the top down, so that each sees what was done above it.
    for depth in 2..=3 {
        let so_far = model.rebuild(body.clone(), library)?.model;
        for role in template
            .posable_parts()
            .filter(|&role| template.path(role).len() == depth && template.parts[role].side != 0)
        {
            let is_arm = template.path(role)[0].key() == "upper_body";
            let part = so_far.find(&template.path(role)).filter(|_| mapping[role].is_some());
            if let Some((own, turn)) = ids[role]
                .and_then(|id| body.find_mut(id))
                .filter(|own| !own.is_repeat())
                .zip(part.and_then(|part| {
                    hang(&so_far, part, if is_arm { 0.0 } else { HANGING_DEGREES })
                }))
            {
                let [yaw, pitch, roll] =
                    own.pose.unwrap_or_default().map(|degrees| degrees.to_radians() as f32);
                let (yaw, pitch, roll) = (turn * Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll))
                    .to_euler(EulerRot::YXZ);
                own.pose = Some([yaw, pitch, roll].map(|radians| {
                    (f64::from(radians).to_degrees() * 100.0).round() / 100.0 + 0.0
                }));
            }
        }
    }
    // Only now is it known where the limbs end.
    let so_far = model.rebuild(body.clone(), library)?.model;
    for role in template
        .posable_parts()
        .filter(|&role| mapping[role].is_none() && template.path(role).len() > 2)
    {
        let Some(id) = ids[role] else { continue };
        let parent = template.parts[role]
            .owner
            .and_then(|owner| so_far.find(&template.path(owner)))
            .ok_or_else(refusal)?;
        let figure = Figure::new(&so_far);
        let pivot = so_far.described(parent).and_then(|own| own.pivot).unwrap_or_default();
        let is_own = |&part: &usize| so_far.posable_owner(part) == parent;
        let low = |part: usize| {
            Some(
                so_far.parts[part]
                    .segment
                    .as_ref()?
                    .bounds
                    .oriented(&figure.places[part])
                    .bounds()
                    .min
                    .y,
            )
        };
        let drop = so_far
            .skeleton
            .subtree(parent)
            .filter(is_own)
            .filter_map(low)
            .fold(figure.pivot(parent).y, f32::min)
            - figure.pivot(parent).y;
        body.find_mut(id).ok_or_else(refusal)?.at = Some(At::Point(tidy(
            so_far.parts[parent].making.file_from_part * (Vec3::Y * drop) + Vec3::from(pivot),
        )));
    }
    let mut rigged = model.rebuild(body, library)?;
    if !rigged.model.has_parts_of(template) {
        return Err(refusal());
    }
    rigged.model.moves.retain(|own| !template.moves.contains(own));
    rigged.model.moves.extend(template.moves.iter().cloned());
    Ok(rigged)
}

/// The description with the template's names, limits and tree, and the id of each role's player in
/// it.
///
/// What lies inside a mirrored limb has no id: it follows the limb that it repeats.
fn cast(
    model: &Model,
    template: &Model,
    mapping: &Mapping,
) -> Option<(Description, Vec<Option<usize>>)> {
    let mut body = model.description.clone();
    let mut ids = vec![None; template.parts.len()];
    let figure = Figure::new(model);
    ids[0] = Some(0);
    // Names first, while each repeat is still beside its original.
    for (role, &player) in mapping.iter().enumerate().skip(1) {
        if let Some(making) = player.and_then(|part| Some(&model.parts.get(part)?.making))
            && let [id] = making.ids[..]
        {
            rename(&mut body, id, making, &template.parts.get(role)?.name)?;
        }
    }
    for part in &mut body.parts {
        part.for_each_mut(&mut |own| {
            for axis in Axis::ALL {
                own.set_limit(axis, None);
            }
        });
    }
    for role in template.posable_parts().skip(1) {
        let name = &template.parts[role].name;
        let owner = template.parts[role].owner?;
        let Some(owner_id) =
            ids[owner].filter(|&id| body.find_mut(id).is_some_and(|own| !own.is_repeat()))
        else {
            continue;
        };
        let id = match *mapping.get(role)? {
            Some(part) => {
                let making = &model.parts.get(part)?.making;
                let [id] = making.ids[..] else { return None };
                if ids.contains(&Some(id)) {
                    return None;
                }

                let above =
                    std::iter::successors(model.joint(part).parent, |&at| model.joint(at).parent)
                        .find(|&at| at == 0 || mapping.contains(&Some(at)));
                let wanted = if owner == 0 { Some(0) } else { mapping[owner] };
                match wanted {
                    _ if above == wanted => {}
                    Some(parent) if body.find_mut(id)?.node.is_none() => {
                        model.reparent(&mut body, part, parent)?;
                    }
                    _ => {
                        let mut moved = body
                            .siblings_mut(id)
                            .map(|(siblings, place)| siblings.remove(place))?;
                        let holder = body.find_mut(owner_id)?;
                        if let (None, Some(At::Point(container))) = (&moved.node, holder.at) {
                            let at = model.parts[0].making.file_from_part
                                * (figure.pivot(part) - model.lift())
                                - Vec3::from(container);
                            moved
                                .place_at(at - Vec3::from(moved.pivot.unwrap_or_default()), making);
                        }
                        holder.parts.push(moved);
                    }
                }
                id
            }
            None => {
                // A missing half of the body turns about the hips. Anything further out is placed
                // later.
                let hips = template
                    .posable_parts()
                    .filter(|&own| template.parts[own].name.key().ends_with("_leg"))
                    .filter_map(|own| mapping[own]);
                let hips = Bounds::around(hips.map(|part| figure.pivot(part)))
                    .or(figure.boxes[0])
                    .map_or(Vec3::ZERO, Bounds::center);
                let at = (owner == 0).then(|| {
                    At::Point(tidy(model.parts[0].making.file_from_part * (hips - model.lift())))
                });
                let id = body.next_id();
                body.find_mut(owner_id)?.parts.push(Description {
                    id,
                    name: name.to_string(),
                    at,
                    ..Description::default()
                });
                id
            }
        };
        ids[role] = Some(id);
        let own = body.find_mut(id)?;
        for axis in Axis::ALL {
            own.set_limit(axis, template.joint(role).limit(axis));
        }
    }
    // A repeat must come after its original, which may be on either side.
    body.for_each_mut(&mut |part| part.parts.sort_by_key(Description::is_repeat));
    Some((body, ids))
}

/// The turn that makes a limb point straight down, unless it is within `slack` degrees of that.
fn hang(model: &Model, part: usize, slack: f32) -> Option<Quat> {
    let figure = Figure::new(model);
    let next = model.parts[part].children.first().filter(|&&child| figure.boxes[child].is_some());
    let tip = next.map(|&child| figure.pivot(child)).or(figure.boxes[part].map(Bounds::center))?;
    let mut way = (tip - figure.pivot(part)).try_normalize()?;
    // A box whose pivot is at one corner is straight already, though its middle is off to the side.
    if let Some(own) = figure.boxes[part].filter(|_| next.is_none()) {
        let longest = Vec3::AXES[own.size().max_position()];
        let is_slim = own.size().reject_from_normalized(longest).max_element()
            < 0.62 * own.size().max_element();
        way = if is_slim { longest * way.dot(longest).signum() } else { way };
    }
    (way.angle_between(Vec3::NEG_Y).to_degrees() > slack.max(0.5))
        .then(|| Quat::from_rotation_arc(way, Vec3::NEG_Y))
}
