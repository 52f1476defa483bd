//! Gives a biped the humanoid's parts, so that functions written for that work on it.

use glam::{EulerRot, Quat, Vec3};
use glass_case::{Axis, Bounds};

use super::figure::Figure;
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

/// The template's arms and legs that no part plays.
pub fn unplayed_limbs(template: &Model, mapping: &Mapping) -> Vec<Name> {
    let unplayed = limbs(template).filter(|&role| mapping.get(role).is_none_or(Option::is_none));
    unplayed.map(|role| template.parts[role].name.clone()).collect()
}

fn limbs(template: &Model) -> impl Iterator<Item = usize> {
    let is_limb = |&role: &usize| template.path(role).len() == 2 && template.parts[role].side != 0;
    template.posable_parts().filter(is_limb)
}

/// Its other parts become fixed, and parts that it lacks become empty containers.
pub fn map(
    model: &Model,
    template: &Model,
    mapping: &Mapping,
    library: &Library,
) -> Result<Rigged, Stop> {
    let refusal = || Stop::from(model.description.fault(ModelFault::CannotRig));
    if unplayed_limbs(template, mapping).len() == limbs(template).count() {
        return Err(model.description.fault(ModelFault::NoLimbsMatched).into());
    }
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
            so_far.parts[parent].provenance.file_from_part * (Vec3::Y * drop) + Vec3::from(pivot),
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
        if let Some(provenance) = player.and_then(|part| Some(&model.parts.get(part)?.provenance))
            && let [id] = provenance.ids[..]
        {
            rename(&mut body, id, provenance, &template.parts.get(role)?.name)?;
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
                let provenance = &model.parts.get(part)?.provenance;
                let [id] = provenance.ids[..] else { return None };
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
                            let at = model.parts[0].provenance.file_from_part
                                * (figure.pivot(part) - model.lift())
                                - Vec3::from(container);
                            moved.place_at(
                                at - Vec3::from(moved.pivot.unwrap_or_default()),
                                provenance,
                            );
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
                    At::Point(tidy(
                        model.parts[0].provenance.file_from_part * (hips - model.lift()),
                    ))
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
