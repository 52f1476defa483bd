//! Guesses which of a model's parts are a biped's head, trunk and limbs.

use glam::Vec3;
use glass_case::Bounds;
use serde_json::{Value, json};

use super::Mapping;
use super::figure::{Figure, weight};
use super::limbs::{Limb, Side};
use crate::{Model, Name};

const TRUNK: &str = "torso chest body spine";
const SIDES: [&str; 2] = ["left", "right"];

/// Each pair has the left first.
pub struct Biped<'a> {
    figure: Figure<'a>,
    head: Option<usize>,
    arms: [Limb; 2],
    legs: [Limb; 2],
    /// Names or a VRM file say that it has arms, and that it has legs.
    has_named: [bool; 2],
}

impl<'a> Biped<'a> {
    /// `None` if the model is not shaped as one.
    pub fn of(model: &'a Model) -> Option<Self> {
        Some(Self::nearest(model)).filter(|biped| biped.is_listed() || biped.is_upright())
    }

    fn nearest(model: &'a Model) -> Self {
        let figure = Figure::new(model);
        let listed = |bone: &str| {
            model.parts.iter().position(|part| part.provenance.vrm_bone.as_deref() == Some(bone))
        };
        let limbs =
            |bones: [&str; 3]| SIDES.map(|side| bones.map(|bone| listed(&format!("{side}{bone}"))));
        let arms = limbs(["UpperArm", "LowerArm", "Hand"]);
        let legs = limbs(["UpperLeg", "LowerLeg", "Foot"]);
        let mut biped = Self { figure, head: listed("head"), arms, legs, has_named: [true; 2] };
        if !biped.is_listed() {
            let sides = [1, -1].map(|side| Side::new(&biped.figure, side));
            let [left, right] = sides.each_ref().map(Side::limbs);
            biped.has_named = sides[0].has_named();
            biped.arms = [left[0], right[0]];
            biped.legs = [left[1], right[1]];
            biped.head = biped.find_head();
        }
        biped
    }

    /// Whether a VRM file has said which part is which.
    fn is_listed(&self) -> bool {
        self.limb_parts().any(|part| self.figure.model.parts[part].provenance.vrm_bone.is_some())
    }

    fn limb_parts(&self) -> impl Iterator<Item = usize> {
        self.arms.iter().chain(&self.legs).flatten().flatten().copied()
    }

    /// Midway between the tops of two limbs.
    fn between(&self, [left, right]: [Limb; 2]) -> Option<Vec3> {
        Some(self.figure.pivot(left[0]?).midpoint(self.figure.pivot(right[0]?)))
    }

    /// A dog's shoulders are ahead of its hips, and a lorry has wheels where its legs would be.
    fn is_upright(&self) -> bool {
        let size = self.figure.whole.size();
        let [has_arms, has_legs] = self.has_named;
        let is_tall = size.y > size.z;
        match (self.between(self.arms), self.between(self.legs)) {
            (Some(shoulders), Some(hips)) => {
                let back = shoulders - hips;
                back.y > back.z.abs() && (is_tall || has_arms && has_legs)
            }
            (Some(_), None) => has_arms && is_tall,
            (None, Some(_)) => self.head.is_some() && is_tall,
            (None, None) => false,
        }
    }

    fn is_apart_from_limbs(&self, part: usize) -> bool {
        let figure = &self.figure;
        self.limb_parts().all(|limb| !figure.holds(part, limb) && !figure.holds(limb, part))
    }

    /// Failing a name, it is what carries most of all that is above the shoulders.
    fn find_head(&self) -> Option<usize> {
        let figure = &self.figure;
        // A trunk may be called its armour, and still carry a head.
        let is_worn =
            |part: usize| !figure.words[part].is_of_the_body() && self.is_apart_from_limbs(part);
        let is_fit =
            |&part: &usize| self.is_apart_from_limbs(part) && !figure.upwards(part).any(is_worn);
        let fit: Vec<_> = figure.parts().filter(is_fit).collect();
        if let Some(&named) = fit.iter().find(|&&part| figure.is_named(part, "head")) {
            return Some(named);
        }
        let shoulders = self.between(self.arms).map(|at| figure.share_of_height(at.y));
        let own = |part: usize| {
            let is_high = |own: &Bounds| {
                figure.share_of_height(own.center().y) > shoulders.unwrap_or(0.6)
                    && own.center().y > figure.pivot(part).y - 0.25 * own.size().y
            };
            figure.own_boxes[part].filter(|own| figure.sides[part] == 0 && is_high(own))
        };
        let boxes = fit.iter().filter_map(|&part| Some((part, own(part)?)));
        let most = boxes.clone().map(|(_, own)| weight(own)).fold(0.0, f32::max);
        let (heaviest, bounds) = boxes.clone().rfind(|&(_, own)| weight(own) >= 0.95 * most)?;
        // Hair can outweigh the head that it grows from. A neck is far slimmer than a head.
        let is_head_below = |&(part, own): &(usize, Bounds)| {
            let root = figure.pivot(heaviest);
            (figure.parent(heaviest) == Some(part) || root.clamp(own.min, own.max) == root)
                && own.center().y < bounds.center().y
                && (0.4..0.95).contains(&(weight(own) / most))
                && own.size().x > 0.7 * bounds.size().x
                && !figure.is_named(part, "neck")
        };
        Some(boxes.clone().find(is_head_below).map_or(heaviest, |(part, _)| part))
    }

    /// The parts that play the upper and the lower half of the body.
    fn halves(&self) -> [Option<usize>; 2] {
        let figure = &self.figure;
        let above =
            Vec::from_iter([self.arms[0][0], self.arms[1][0], self.head].into_iter().flatten());
        let legs = Vec::from_iter(self.legs.iter().filter_map(|leg| leg[0]));
        let holds_all = |outer: usize, parts: &[usize]| {
            !parts.is_empty() && parts.iter().all(|&own| outer != own && figure.holds(outer, own))
        };
        let mut spine = figure.parts().filter(|&part| {
            holds_all(part, &above) && !legs.iter().any(|&leg| figure.holds(part, leg))
        });
        let is_trunk = |&part: &usize| {
            figure.sides[part] == 0
                && Some(part) != self.head
                && figure.is_named(part, TRUNK)
                && self.is_apart_from_limbs(part)
        };
        // The waist is where the legs branch off. With no legs to go by, it is the part that the
        // arms hang from.
        let upper = if legs.is_empty() { spine.next_back() } else { spine.next() };
        let upper = upper.or_else(|| figure.parts().find(is_trunk));
        let lower = figure.parts().rfind(|&part| holds_all(part, &legs));
        [upper, lower.filter(|&part| Some(part) != upper)]
    }

    /// In the model's files.
    pub(crate) fn head_middle(&self) -> Option<Vec3> {
        Some(self.figure.model.in_file(self.figure.own_boxes[self.head?]?.center()))
    }

    /// 1 if its feet point along +Z, −1 if they point the other way, and 0 if they do not say.
    pub(crate) fn feet_point(&self) -> f32 {
        let ways = self.legs.map(|leg| self.foot_points(leg).unwrap_or(0.0));
        if ways[0] * ways[1] > 0.0 { ways[0].signum() } else { 0.0 }
    }

    /// Otherwise its feet are only the ends of its lowest limbs, and may be claws.
    pub(crate) fn has_named_feet(&self) -> bool {
        self.legs[0][2].is_some_and(|end| self.figure.is_named(end, "foot ankle"))
    }

    /// How far a foot sticks out ahead, as a share of its length. `None` if that is too little.
    fn foot_points(&self, [top, middle, end]: Limb) -> Option<f32> {
        let figure = &self.figure;
        let is_clear = |share: &f32| share.abs() > 0.12;
        let leg = middle.or(top)?;
        let (foot, ankle) = match end {
            Some(foot) => (figure.boxes[foot]?, figure.own_boxes[leg]?.center()),
            None => {
                let segment = figure.model.parts[leg].segment.as_ref()?;
                let points = segment.mesh.positions.iter().chain(&segment.cut.positions);
                let points = points.map(|&point| figure.places[leg].transform_point3(point.into()));
                let own = figure.own_boxes[leg]?;
                let is_low = |point: &Vec3| point.y < own.min.y + 0.4 * own.size().y;
                let above = Bounds::around(points.clone().filter(|point| !is_low(point)))?;
                (Bounds::around(points.filter(is_low))?, above.center())
            }
        };
        let ahead_of = |point: Vec3| (foot.center().z - point.z) / foot.size().z;
        let by_pivot = end.map(|foot| ahead_of(figure.pivot(foot)));
        by_pivot.filter(is_clear).or(Some(ahead_of(ankle)).filter(is_clear))
    }

    /// Its head and its limbs by the names of their nodes, or of their parts where they have none.
    pub fn json(&self) -> Value {
        let name = |part: Option<usize>| {
            let part = &self.figure.model.parts[part?];
            let node = part.provenance.node_name.as_str();
            Some(if node.is_empty() { part.name.as_str() } else { node })
        };
        json!({
            "head": name(self.head),
            "left_arm": name(self.arms[0][0]),
            "right_arm": name(self.arms[1][0]),
            "left_leg": name(self.legs[0][0]),
            "right_leg": name(self.legs[1][0]),
        })
    }
}

/// A first guess. It is empty for a model that has neither the shape nor the names of a biped.
pub fn guess(model: &Model, template: &Model) -> Mapping {
    let mut mapping = vec![None; template.parts.len()];
    let biped = Biped::nearest(model);
    if !biped.is_upright() && biped.has_named == [false; 2] {
        return mapping;
    }
    let mut cast = |path: &[&str], player: Option<usize>| {
        let role = template.find(&path.iter().copied().map(Name::new).collect::<Vec<_>>());
        if let Some(role) = role.filter(|_| !mapping.contains(&player)) {
            mapping[role] = player;
        }
    };
    let [upper, lower] = biped.halves();
    cast(&["upper_body"], upper);
    cast(&["upper_body", "head"], biped.head);
    cast(&["lower_body"], lower);
    for (index, side) in SIDES.into_iter().enumerate() {
        let arm = ["upper_body", &format!("{side}_arm"), "forearm", "hand"];
        let leg = ["lower_body", &format!("{side}_leg"), "shin", "foot"];
        for (path, limb) in [(arm, biped.arms[index]), (leg, biped.legs[index])] {
            for (length, player) in (2..).zip(limb) {
                cast(&path[..length], player);
            }
        }
    }
    mapping
}
