//! Ready-made limbs that snap on to a part, and plain joints at its end.
//!
//! `kits.json` has each as a part of a `model.json`, for a parent that is [`USUAL_WIDTH`] across.
//! `way` leads from the parent's middle to where it goes, and `sink` is how far in from the
//! surface. One that stands has a `reach`, from its joint down to the ground. One that is named for
//! the left comes as a pair. `*` is the parent's colour.

use glam::{Affine3A, Quat, Vec3};
use glass_case::{Angles, Bounds};
use serde::Deserialize as _;
use serde_json::{Value, json};

use super::shaping::Placing;
use crate::description::{At, Description};
use crate::infer::tidy;
use crate::shapes::{number, numbers, optional};
use crate::{Model, Name};

const USUAL_WIDTH: f32 = 0.56;
/// Pairs are spread over this share of their parent's length.
const SPREAD: f32 = 0.62;

/// Its legs, its wings or its tail move to suit, since it has no `gait` of its own.
const WALK: &str = "\
def walk(who: character, steps):
    local was_walking = who.auto_walking
    who.auto_walk(true)
    who.move(forward, steps * 0.4 * who.size, seconds=abs(steps) * 0.5, ease=linear)
    wait(0.2)
    who.auto_walk(was_walking)
";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kit {
    Leg,
    BugLeg,
    Arm,
    Wing,
    Tail,
    Wheel,
    Head,
    Eyes,
    Ear,
}

impl Kit {
    pub const ALL: [Self; 9] = {
        use Kit::*;
        [Leg, BugLeg, Arm, Wing, Tail, Wheel, Head, Eyes, Ear]
    };

    pub fn key(self) -> &'static str {
        ["leg", "bug_leg", "arm", "wing", "tail", "wheel", "head", "eyes", "ear"][self as usize]
    }

    pub(super) fn is_for_travel(self) -> bool {
        matches!(self, Self::Leg | Self::BugLeg | Self::Wing | Self::Wheel)
    }

    fn written(self, colour: &Value) -> Option<Value> {
        let text = include_str!("kits.json").replace("\"*\"", &colour.to_string());
        serde_json::from_slice::<Value>(text.as_bytes()).ok()?.get(self.key()).cloned()
    }
}

/// Gives a model a `walk`, unless it has one.
pub fn teach_to_walk(model: &mut Model) {
    if !model.moves.iter().flat_map(|moves| moves.lines()).any(|it| it.starts_with("def walk(")) {
        model.moves.push(WALK.to_owned());
    }
}

/// `left_leg`, for `left_leg_2`.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_')
}

/// Places the last of `kin`, which is new. `spots` gives the usual places for so many. The others
/// move up, unless they have been placed by hand.
fn make_room(kin: &mut [&mut Description], spots: &dyn Fn(usize) -> Vec<Vec3>) {
    let Some((new, old)) = kin.split_last_mut() else { return };
    let point = |it: &&mut Description| match it.at {
        Some(At::Point(at)) => Vec3::from(at),
        _ => Vec3::ZERO,
    };
    let taken: Vec<_> = old.iter().map(point).collect();
    let usual = spots(taken.len());
    if taken.iter().zip(usual).all(|(taken, usual)| taken.abs_diff_eq(usual, 2e-3)) {
        for (own, spot) in kin.iter_mut().zip(spots(taken.len() + 1)) {
            own.at = Some(At::Point(tidy(spot)));
        }
    } else {
        let room = |spot: &Vec3| taken.iter().map(|it| it.distance(*spot)).fold(f32::MAX, f32::min);
        let freest = spots(taken.len() + 2).into_iter().max_by(|a, b| room(a).total_cmp(&room(b)));
        new.at = freest.map(|spot| At::Point(tidy(spot)));
    }
}

impl Model {
    /// The part that a kit goes on while `part` is selected. What belongs on a head goes there.
    pub fn host_for(&self, kit: Kit, part: usize) -> usize {
        let part = self.posable_owner(part);
        let head = self.posable_parts().find(|&it| self.parts[it].name.key() == "head");
        match (kit, head) {
            (Kit::Eyes | Kit::Ear, Some(head)) if part == 0 => head,
            (Kit::Leg | Kit::BugLeg | Kit::Tail | Kit::Wheel, _) => self.trunk(part, Vec3::NEG_Y),
            _ => self.trunk(part, Vec3::Y),
        }
    }

    /// `part`, unless it has no segment to build on, as a person's body has none. Then it is the
    /// part just below it that lies furthest `towards` a side.
    pub fn trunk(&self, part: usize, towards: Vec3) -> usize {
        if self.parts[part].segment.is_some() {
            return part;
        }
        let places = self.solve(&self.rest_pose());
        let along =
            |it: usize| places[it].transform_point3(self.bounds_of(it).center()).dot(towards);
        let below = self.parts[part].children.iter().map(|&child| self.trunk(child, towards));
        let solid = below.filter(|&it| self.parts[it].segment.is_some());
        solid.max_by(|&a, &b| along(a).total_cmp(&along(b))).unwrap_or(part)
    }

    fn bounds_of(&self, part: usize) -> Bounds {
        let own = self.parts[part].segment.as_ref().map(|segment| segment.bounds);
        own.unwrap_or(Bounds { min: Vec3::splat(-0.1), max: Vec3::splat(0.1) })
    }

    /// Where a line out from `inside` last leaves a part, or else its box, less `sink` metres.
    fn surface(&self, part: usize, inside: Vec3, way: Vec3, sink: f32) -> Vec3 {
        let size = self.bounds_of(part).size();
        let way = (way * size).normalize_or(Vec3::Y);
        let far = size.length();
        let hit =
            self.parts[part].segment.as_ref().and_then(|it| it.ray_hit(inside + way * far, -way));
        let to_box = (size.max(Vec3::splat(1e-3)) / 2.0 / way.abs()).min_element();
        inside + way * (hit.map_or(to_box, |along| far - along) - sink)
    }

    /// A name that no part has, on either side. Clothes and commands find a part by its name alone.
    fn fresh_name(&self, wanted: &str) -> String {
        let is_taken = |name: &Name| {
            let image = Name::new(&super::other_side(name.as_str()));
            self.parts.iter().any(|other| other.name == *name || other.name == image)
        };
        Name::new(wanted).unless_taken(is_taken).to_string()
    }

    pub(super) fn add_kit(&self, body: &mut Description, part: usize, kit: Kit) -> Option<()> {
        let part = self.first_of(self.host_for(kit, part));
        let colour = self.main_colour(part);
        let written = kit.written(&colour)?;
        let bounds = self.bounds_of(part);
        let size = (bounds.size().min_element() / USUAL_WIDTH).clamp(0.25, 8.0);
        let way = Vec3::from(numbers(&written["way"])?);
        let sink = optional(&written, "sink", 0.03, number)? * size;
        // Legs on what stands clear of the ground already are long enough to reach it.
        let joint = self.surface(part, bounds.center(), way, sink);
        let height = self.solve(&self.rest_pose())[part].transform_point3(joint).y;
        let needed = number(&written["reach"]).map_or(0.0, |reach| height / reach);
        let size = if needed > size * 1.15 { needed.min(8.0) } else { size };
        let file_from_part = self.file_from_part(part);
        let file_from_kit = Affine3A::from_mat3((file_from_part.matrix3 * size).into());

        let mut limb = Description::deserialize(&written["part"]).ok()?;
        let wanted = limb.name.clone();
        limb.name = self.fresh_name(&wanted);
        let mut ids = body.next_id()..;
        limb.for_each_mut(&mut |each| {
            each.id = ids.next().unwrap_or_default();
            each.others.insert("colour".into(), colour.clone());
            if let Some(At::Point(at)) = &mut each.at {
                *at = tidy(file_from_kit.transform_point3((*at).into()));
            }
            for shape in
                each.others.get_mut("shapes").and_then(Value::as_array_mut).into_iter().flatten()
            {
                if let Some(placing) = Placing::read(shape) {
                    placing.within(file_from_kit).write(shape);
                }
            }
        });
        for (path, face) in written["faces"].as_object().into_iter().flatten() {
            let on = [self.dotted(part), path.replacen(&wanted, &limb.name, 1)].join(".");
            let mut piece = json!({ "on": on.trim_start_matches('.'), "both": true, "face": face });
            Placing::read(&piece)?.within(file_from_kit).write(&mut piece);
            body.others.entry("pieces").or_insert(json!([])).as_array_mut()?.push(piece);
        }
        if kit.is_for_travel() {
            // It stands on what it has been given, and walks to suit that.
            body.stand = Some(true);
            body.others.remove("gait");
        }

        let holder = body.find_mut(self.described(part)?.id)?;
        let image = wanted.contains("left").then(|| Description {
            id: ids.next().unwrap_or_default(),
            name: super::other_side(&limb.name),
            mirror: Some(limb.name.clone()),
            ..Description::default()
        });
        let is_pair = image.is_some();
        holder.parts.extend([limb].into_iter().chain(image));
        // Those of its kind make room: pairs along the part, and single ones across it.
        let is_kin =
            |it: &&mut Description| stem(&it.name) == wanted && it.others.contains_key("shapes");
        let mut kin: Vec<_> = holder.parts.iter_mut().filter(is_kin).collect();
        let along = optional(&written, "along", 0.0, number)?;
        let spots = |count: usize| {
            let spot = |place: usize| {
                let spread = SPREAD * (1.0 - 2.0 * place as f32 / (count as f32 - 1.0));
                let share = if count > 1 { spread } else { along };
                let aside = if is_pair { Vec3::Z } else { Vec3::X } * bounds.size() / 2.0 * share;
                self.surface(part, bounds.center() + aside, way, sink)
            };
            // They are all on one level, so that they all reach the ground.
            let level = (0..count).map(|place| spot(place).y).fold(f32::MIN, f32::max);
            let level = |place| file_from_part.transform_point3(spot(place).with_y(level));
            (0..count).map(level).collect()
        };
        make_room(&mut kin, &spots);
        Some(())
    }

    /// It carries on the way that the part leads from its own joint, or up from the body.
    pub(super) fn add_joint(&self, body: &mut Description, part: usize) -> Option<()> {
        let bounds = self.bounds_of(part);
        let radius = (bounds.size().min_element() * 0.3).clamp(0.02, 0.5);
        let onward = if part == 0 { Vec3::Y } else { bounds.center().normalize_or(Vec3::Y) };
        // A second joint goes beside the first.
        let others = self.parts[part]
            .children
            .iter()
            .filter(|&&it| stem(self.parts[it].name.key()) == "joint");
        let way = Quat::from_rotation_x(-0.6 * others.count() as f32) * onward;
        let file_from_part = self.file_from_part(part);
        let at = self.surface(
            part,
            bounds.center(),
            way / bounds.size().max(Vec3::splat(1e-3)),
            radius / 2.0,
        );
        let mut shape = json!({ "capsule": [1, 5], "sides": 16 });
        let turn = Angles::nearest(Quat::from_rotation_arc(Vec3::Y, way).as_dquat(), Angles::ZERO);
        let placing = Placing { scale: Vec3::splat(radius), turn, at: way * radius * 1.5 };
        placing.within(Affine3A::from_mat3(file_from_part.matrix3.into())).write(&mut shape);
        let mut joint = Description {
            id: body.next_id(),
            at: Some(At::Point(tidy(file_from_part.transform_point3(at)))),
            ..Description::free(self.fresh_name("joint"))
        };
        joint.others.insert("colour".into(), self.main_colour(part));
        joint.others.insert("shapes".into(), json!([shape]));
        body.find_mut(self.described(part)?.id)?.parts.push(joint);
        Some(())
    }
}
