//! Which of a BVH file's joints plays each of the humanoid's.

use runaway_words::{list, tr};

use crate::Bvh;
use crate::biped::is_upside_down;

/// The parts that a joint can play, by their paths from the body. The first is the body itself, and
/// after the head each limb has three in a row.
pub const ROLES: [&str; 14] = [
    "lower_body",
    "upper_body.head",
    "upper_body.left_arm",
    "upper_body.left_arm.forearm",
    "upper_body.left_arm.forearm.hand",
    "upper_body.right_arm",
    "upper_body.right_arm.forearm",
    "upper_body.right_arm.forearm.hand",
    "lower_body.left_leg",
    "lower_body.left_leg.shin",
    "lower_body.left_leg.shin.foot",
    "lower_body.right_leg",
    "lower_body.right_leg.shin",
    "lower_body.right_leg.shin.foot",
];
pub(crate) const HIPS: usize = 0;
pub(crate) const HEAD: usize = 1;
/// The first role of each arm and each leg, left before right.
pub(crate) const ARMS: [usize; 2] = [2, 5];
pub(crate) const LEGS: [usize; 2] = [8, 11];

/// For the top, the middle and the end of a limb: the words that its name may have, the surest
/// first.
const ARM_WORDS: [&[&str]; 3] = [
    &["upperarm", "uparm", "humerus", "shldr"],
    &["forearm", "lowerarm", "lowarm", "elbow", "radius"],
    &["wrist", "hand"],
];
const LEG_WORDS: [&[&str]; 3] = [
    &["thigh", "upleg", "upperleg", "femur"],
    &["knee", "shin", "calf", "lowerleg", "lowleg", "tibia", "leg"],
    &["ankle", "foot"],
];
/// These share the twist of a bone, and are not joints of the body.
const HELPER_WORDS: [&str; 3] = ["twist", "roll", "dummy"];

/// For each of [`ROLES`], a place in the file's joints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matching(pub [Option<usize>; 14]);

/// Its letters alone in lower case, and 1 if it is on the left or −1 if it is on the right.
fn read_name(name: &str) -> (String, i8) {
    let name = runaway_model::without_armature(name).to_lowercase();
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    let is_on = |side: &str| {
        let is_part = |rest: &str| {
            [ARM_WORDS, LEG_WORDS]
                .as_flattened()
                .iter()
                .copied()
                .flatten()
                .any(|word| rest.starts_with(word))
        };
        letters.contains(side)
            || name.split(|letter: char| !letter.is_alphabetic()).any(|word| *word == side[..1])
            || letters.strip_prefix(&side[..1]).is_some_and(|rest| {
                is_part(rest)
                    || rest.starts_with("shoulder")
                    || rest.starts_with("hip")
                    || rest.starts_with("arm")
            })
    };
    let side = if letters.contains("right") {
        -1
    } else {
        i8::from(is_on("left")) - i8::from(is_on("right"))
    };
    (letters, side)
}

impl Matching {
    /// From the names of the joints, and from which lies below which.
    pub fn guess(bvh: &Bvh) -> Self {
        let names: Vec<_> = bvh.joints.iter().map(|joint| read_name(&joint.name)).collect();
        let has =
            |joint: usize, words: &[&str]| words.iter().any(|word| names[joint].0.contains(word));
        let is_real = |&joint: &usize| !has(joint, &HELPER_WORDS) && !names[joint].0.is_empty();
        let mut roles = [None; 14];
        for (tops, [top_words, middle_words, end_words]) in [(ARMS, ARM_WORDS), (LEGS, LEG_WORDS)] {
            for (first, side) in tops.into_iter().zip([1, -1]) {
                let own =
                    || (0..names.len()).filter(is_real).filter(|&joint| names[joint].1 == side);
                let named = |words: &[&str]| {
                    words.iter().find_map(|word| {
                        own().find(|&joint| has(joint, &[word]) && !has(joint, top_words))
                    })
                };
                let above = |joint: usize| bvh.upwards(joint).skip(1).find(is_real);
                let end = own().find(|&joint| has(joint, end_words));
                let middle = named(middle_words)
                    .filter(|&middle| {
                        end.is_none_or(|end| bvh.upwards(end).any(|own| own == middle))
                    })
                    .or_else(|| above(end?));
                // Of a bone that is split in two, the upper piece.
                let top = middle.and_then(|middle| {
                    bvh.upwards(middle)
                        .skip(1)
                        .filter(|&joint| has(joint, top_words))
                        .last()
                        .or(above(middle))
                });
                roles[first..first + 3].copy_from_slice(&[top, middle, end]);
            }
        }
        let named =
            |word: &str| (0..names.len()).find(|&joint| has(joint, &[word]) && names[joint].1 == 0);
        let holds_legs = |(left, right): (usize, usize)| {
            bvh.upwards(left).find(|&outer| bvh.upwards(right).any(|own| own == outer))
        };
        roles[HIPS] = roles[LEGS[0]]
            .zip(roles[LEGS[1]])
            .and_then(holds_legs)
            .or(Some(0).filter(|_| !names.is_empty()));
        roles[HEAD] = named("head").or(named("neck"));
        Self(roles)
    }

    /// Whether there is a limb to follow at all.
    pub fn has_limbs(&self) -> bool {
        ARMS.iter().chain(&LEGS).any(|&top| self.0[top].is_some())
    }

    /// What the function will not show, or will show oddly, in words.
    pub fn left_out(&self, bvh: &Bvh) -> Vec<String> {
        let players = || self.0.iter().flatten();
        let is_used =
            |joint: usize| players().any(|&player| bvh.upwards(player).any(|own| own == joint));
        let carries_all = |joint: usize| {
            self.0[HIPS].is_some_and(|hips| bvh.upwards(hips).any(|own| own == joint))
        };
        let names = |is_wanted: &dyn Fn(usize) -> bool| {
            let all: Vec<_> = (0..bvh.joints.len())
                .filter(|&joint| is_wanted(joint))
                .map(|joint| bvh.joints[joint].name.clone())
                .collect();
            let more = all.len().checked_sub(9).map(|extra| tr!("motion-more", count = extra + 1));
            Some(list(&all.into_iter().take(8).chain(more).collect::<Vec<_>>()))
                .filter(|names| !names.is_empty())
        };
        let unplayed: Vec<_> = ROLES
            .iter()
            .zip(self.0)
            .filter(|(_, player)| player.is_none())
            .map(|(role, _)| Self::label(role).to_owned())
            .collect();
        [
            is_upside_down(bvh, self).then(|| tr!("motion-upside-down")),
            names(&|joint| !is_used(joint) && bvh.changes(joint, true))
                .map(|joints| tr!("motion-unused", joints = joints)),
            names(&|joint| !carries_all(joint) && bvh.changes(joint, false))
                .map(|joints| tr!("motion-slides", joints = joints)),
            (!unplayed.is_empty()).then(|| tr!("motion-unplayed", parts = list(&unplayed))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// A role without the half of the body that it is on.
    pub fn label(role: &str) -> &str {
        role.split_once('.').map_or(role, |(_, rest)| rest)
    }
}
