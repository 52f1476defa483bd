//! What a model may wear: its choices, and the pieces, sizes and stances that those bring.

mod inherit;
mod paths;
mod read;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use glass_case::{Axis, Bounds};
pub(crate) use inherit::inherit;
pub(crate) use paths::retarget;
pub(crate) use read::{read, read_choices};

use crate::shapes::linear;
use crate::{Gait, Mesh, Model, Name};

/// The most choices in one model.
pub const MOST_CHOICES: usize = 64;

/// One thing that can be chosen, such as a hair style or its colour.
#[derive(Debug)]
pub struct Choice {
    pub name: Name,
    /// The maker's page that it is on.
    pub group: Name,
    /// Empty for a colour.
    pub options: Vec<Name>,
    /// Those that are offered, as `0xRRGGBB`. Any other may be used too.
    pub colours: Vec<u32>,
    /// A place in `options`, or a colour.
    pub usual: u32,
    /// A part's own paint leaves this colour as it is.
    pub is_kept: bool,
    /// The chance that a shuffle leaves it usual.
    rarely: f64,
    /// A shuffle picks among so many of the first.
    shuffled: usize,
}

impl Choice {
    pub fn is_colour(&self) -> bool {
        self.options.is_empty()
    }

    /// It is either worn or not.
    pub fn is_switch(&self) -> bool {
        matches!(&self.options[..], [off, on] if off.key() == "false" && on.key() == "true")
    }

    /// Where a word is among the options. `false` and `true` also do for `none` and the next.
    pub fn option(&self, word: &Name) -> Option<u32> {
        let has_none = self.options.len() > 1 && self.options[0].key() == "none";
        let truth = ["false", "true"].iter().position(|it| has_none && *it == word.key());
        self.options.iter().position(|own| own == word).or(truth).map(|place| place as u32)
    }

    fn shuffle(&self, random: &mut dyn FnMut() -> f64) -> u32 {
        let place = (random() * self.shuffled as f64) as usize;
        if random() < self.rarely {
            self.usual
        } else {
            self.colours.get(place).copied().unwrap_or(place as u32)
        }
    }
}

/// Choices, each with the options that will do.
#[derive(Clone, Debug, Default)]
struct Condition(Vec<(usize, Vec<u32>)>);

impl Condition {
    fn holds(&self, chosen: &[u32]) -> bool {
        self.0.iter().all(|(choice, options)| options.contains(&chosen[*choice]))
    }
}

/// The `when` and the `unless` of a piece, a scale or a stance.
#[derive(Clone, Debug, Default)]
struct Requirement {
    when: Condition,
    unless: Option<Condition>,
}

impl Requirement {
    fn is_met(&self, chosen: &[u32]) -> bool {
        self.when.holds(chosen) && !self.unless.as_ref().is_some_and(|it| it.holds(chosen))
    }

    fn is_always(&self) -> bool {
        self.when.0.is_empty() && self.unless.is_none()
    }
}

/// A mesh that a part wears besides its segment.
#[derive(Debug)]
pub struct Piece {
    pub part: usize,
    pub mesh: Arc<Mesh>,
    /// Round its mesh. Nothing collides with this.
    pub bounds: Option<Bounds>,
    /// A wheel's centre and radius.
    pub wheel: Option<(Vec3, f32)>,
    /// A bit for each choice whose colour it has.
    colours: u64,
    requirement: Requirement,
}

impl Piece {
    /// How a wheel is turned when it has rolled so many metres. `None` if it is no wheel.
    pub fn spin(&self, metres: f64) -> Option<Affine3A> {
        let (centre, radius) = self.wheel?;
        let radians = metres / f64::from(radius) % std::f64::consts::TAU;
        let turn = Affine3A::from_rotation_x(radians as f32);
        Some(Affine3A::from_translation(centre) * turn * Affine3A::from_translation(-centre))
    }
}

/// A way of holding the body, as in a wheelchair.
#[derive(Debug)]
pub struct Stance {
    /// Parts, axes and degrees that no command changes.
    pub held: Vec<(usize, Axis, f64)>,
    /// How far every part but the body is lifted, in metres.
    pub rise: f32,
    pub gait: Option<Gait>,
    /// The ready-made moves that are only for it.
    pub moves: Vec<Name>,
    requirement: Requirement,
}

#[derive(Debug, Default)]
pub struct Wardrobe {
    pub choices: Vec<Choice>,
    pub pieces: Vec<Piece>,
    pub stances: Vec<Stance>,
    scales: Vec<(usize, Vec3, Requirement)>,
    /// A bit for each choice whose colour a part's own shapes have.
    segments_colours: u64,
    /// With every choice as usual.
    pub usual: Arc<Outfit>,
}

/// What a set of choices comes to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outfit {
    /// For each choice, a place among its options, or a colour.
    pub chosen: Vec<u32>,
    /// Places in [`Wardrobe::pieces`].
    pub pieces: Vec<usize>,
    /// For each choice, its colour in linear light. White if it is not a colour.
    pub palette: Vec<[f32; 3]>,
    /// Parts that are larger or smaller, with all below them.
    pub scales: Vec<(usize, Vec3)>,
    /// A place in [`Wardrobe::stances`].
    pub stance: Option<usize>,
    pub has_wheels: bool,
}

impl Outfit {
    pub fn scale(&self, part: usize) -> Vec3 {
        self.scales.iter().filter(|(own, _)| *own == part).fold(Vec3::ONE, |all, it| all * it.1)
    }
}

impl Wardrobe {
    /// The choice of that name, with `color` as good as `colour`.
    pub fn find(&self, name: &Name) -> Option<(usize, &Choice)> {
        let is_it = |own: &str| {
            let stems = own.strip_suffix("colour").zip(name.key().strip_suffix("color"));
            own == name.key() || stems.is_some_and(|(own, other)| own == other)
        };
        self.choices.iter().enumerate().find(|(_, choice)| is_it(choice.name.key()))
    }

    /// `chosen` has a value for each choice.
    pub fn outfit(&self, chosen: Vec<u32>) -> Outfit {
        let colour = |(choice, &value): (&Choice, &u32)| {
            if choice.is_colour() { linear(value) } else { Vec3::ONE }.to_array()
        };
        let scales = self.scales.iter().filter(|(.., requirement)| requirement.is_met(&chosen));
        let is_worn = |piece: &usize| self.pieces[*piece].requirement.is_met(&chosen);
        let pieces: Vec<_> = (0..self.pieces.len()).filter(is_worn).collect();
        Outfit {
            has_wheels: pieces.iter().any(|&piece| self.pieces[piece].wheel.is_some()),
            pieces,
            palette: self.choices.iter().zip(&chosen).map(colour).collect(),
            scales: scales.map(|&(part, by, _)| (part, by)).collect(),
            stance: self.stances.iter().position(|stance| stance.requirement.is_met(&chosen)),
            chosen,
        }
    }

    /// Whether a choice makes any difference to an outfit. A hat's colour needs a hat.
    pub fn shows(&self, choice: usize, outfit: &Outfit) -> bool {
        !self.choices[choice].is_colour()
            || self.segments_colours >> choice & 1 == 1
            || self.worn(outfit).any(|piece| piece.colours >> choice & 1 == 1)
    }

    /// Another outfit, with the same stance. `random` gives numbers from 0 up to 1.
    pub fn shuffle(&self, old: &Outfit, random: &mut dyn FnMut() -> f64) -> Outfit {
        /// Colours that differ by less than this, over all their channels, would run together.
        const APART: u32 = 60;
        const TRIES: usize = 6;
        let gap = |a: u32, b: u32| {
            let pairs = a.to_be_bytes().into_iter().zip(b.to_be_bytes());
            pairs.map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>()
        };
        let mut chosen = old.chosen.clone();
        for (place, choice) in self.choices.iter().enumerate() {
            let mut conditions = self.stances.iter().flat_map(|stance| &stance.requirement.when.0);
            let tries = if conditions.any(|(own, _)| *own == place) { 0 } else { TRIES };
            for _ in 0..tries {
                chosen[place] = choice.shuffle(random);
                let mut earlier = self.choices.iter().zip(&chosen).take(place);
                let is_like = |(other, &value): (&Choice, _)| {
                    other.is_colour() && gap(value, chosen[place]) < APART
                };
                if !choice.is_colour() || !earlier.any(is_like) {
                    break;
                }
            }
        }
        let outfit = self.outfit(chosen.clone());
        for (place, choice) in self.choices.iter().enumerate() {
            if !self.shows(place, &outfit) {
                chosen[place] = choice.usual;
            }
        }
        self.outfit(chosen)
    }

    fn brought_by(&self, choice: usize) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces
            .iter()
            .filter(move |piece| piece.requirement.when.0.iter().any(|it| it.0 == choice))
    }

    /// Where a choice shows best: the lowest part that holds its pieces, on the left or in the
    /// middle. `None` if it changes sizes, or brings none.
    pub fn part_for(&self, choice: usize, model: &Model) -> Option<usize> {
        let mut conditions = self.scales.iter().flat_map(|(.., requirement)| &requirement.when.0);
        if conditions.any(|(own, _)| *own == choice) {
            return None;
        }
        let weight = |top: usize| -> usize {
            let below = model.skeleton.subtree(top);
            let pieces = self.brought_by(choice).filter(|it| model.parts[it.part].side >= 0);
            pieces.filter(|it| below.contains(&it.part)).map(|it| it.mesh.positions.len()).sum()
        };
        let whole = Some(weight(0)).filter(|&whole| whole > 0)?;
        // A hijab reaches the shoulders, and headwear is still about the head.
        let least = |part: usize| if model.parts[part].side == 0 { whole * 3 / 4 } else { whole };
        (0..model.parts.len()).rfind(|&part| weight(part) >= least(part).max(1))
    }

    /// The choice that leaves nothing of this one to be seen, as a hijab does hair.
    pub fn hidden_by(&self, choice: usize, outfit: &Outfit) -> Option<usize> {
        let chosen = &outfit.chosen;
        let mut own = self.brought_by(choice).filter(|piece| piece.requirement.when.holds(chosen));
        if own.clone().any(|piece| piece.requirement.is_met(chosen)) {
            return None;
        }
        let others = own.find_map(|piece| piece.requirement.unless.as_ref())?.0.iter();
        others.map(|it| it.0).find(|&other| other != choice)
    }

    /// The later choices that can take a choice's pieces off, as a hat does hair.
    pub fn hiders(&self, choice: usize) -> impl Iterator<Item = usize> {
        let unless = self.brought_by(choice).flat_map(|piece| &piece.requirement.unless);
        unless.flat_map(|unless| &unless.0).map(|it| it.0).filter(move |&other| other > choice)
    }

    /// Whether an item of `pieces`, as it is written, is worn with these choices.
    pub(crate) fn is_worn(&self, written: &serde_json::Value, outfit: &Outfit) -> bool {
        self.requirement(written).is_some_and(|requirement| requirement.is_met(&outfit.chosen))
    }

    pub fn worn<'a>(&'a self, outfit: &'a Outfit) -> impl Iterator<Item = &'a Piece> {
        outfit.pieces.iter().map(|&piece| &self.pieces[piece])
    }

    pub fn stance(&self, outfit: &Outfit) -> Option<&Stance> {
        self.stances.get(outfit.stance?)
    }
}
