//! Bursts, shakes and fades: what is seen, and changes nothing that a program can sense.

use std::collections::VecDeque;

use glam::{DVec3, Vec3};
use runaway_program::limits;

use super::tween::Fade;
use super::{PartRef, Stage, Tween};
use crate::Time;

/// In the order of `Choice::Burst`'s words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BurstKind {
    Sparkles,
    Confetti,
    Smoke,
    Fire,
    Splash,
    Hearts,
}

impl BurstKind {
    pub const ALL: [Self; 6] =
        [Self::Sparkles, Self::Confetti, Self::Smoke, Self::Fire, Self::Splash, Self::Hearts];

    /// Until its last particle has gone.
    pub fn seconds(self) -> f64 {
        [1.0, 2.0, 2.0, 1.2, 1.0, 2.0][self as usize]
    }
}

/// Where each of its particles is follows from this and the time.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub kind: BurstKind,
    pub at: DVec3,
    /// The way that fire goes.
    pub way: Vec3,
    pub size: f32,
    pub start: Time,
    /// How many came before it in the run, so that no two are alike.
    pub number: u32,
}

impl Burst {
    fn end(&self) -> Time {
        self.start + Time::from_seconds(self.kind.seconds())
    }
}

#[derive(Clone, Debug)]
pub struct Effects {
    bursts: VecDeque<Burst>,
    count: u32,
    shake: Fade,
    veil: Fade,
    veil_colour: [u8; 3],
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            bursts: VecDeque::new(),
            count: 0,
            shake: Fade::still(0.0),
            veil: Fade::still(0.0),
            veil_colour: [0; 3],
        }
    }
}

impl Effects {
    pub fn bursts(&self, time: Time) -> impl Iterator<Item = &Burst> {
        self.bursts.iter().filter(move |burst| time < burst.end())
    }

    /// How hard the picture shakes, from 0 to 1.
    pub fn shake(&self, time: Time) -> f64 {
        self.shake.at(time).clamp(0.0, 1.0)
    }

    /// The colour that the picture fades to, and how far it has.
    pub fn veil(&self, time: Time) -> ([u8; 3], f64) {
        (self.veil_colour, self.veil.at(time).clamp(0.0, 1.0))
    }

    pub(crate) fn start_shake(&mut self, amount: f64, tween: &Tween) {
        self.shake = Fade::new(amount, 0.0, tween.clone());
    }

    /// With no colour, it fades back in.
    pub(crate) fn fade(&mut self, colour: Option<[u8; 3]>, tween: &Tween) {
        self.veil.head_for(colour.is_some().into(), tween);
        self.veil_colour = colour.unwrap_or(self.veil_colour);
    }

    /// When the last burst is over, if that is still to come. A run waits for it.
    pub(crate) fn end(&self, now: Time) -> Option<Time> {
        self.bursts(now).map(Burst::end).max()
    }

    pub(super) fn clear_bursts(&mut self) {
        self.bursts.clear();
    }

    pub(super) fn freeze(&mut self, now: Time) {
        self.shake = Fade::still(0.0);
        self.veil.freeze(now);
    }

    pub(super) fn bytes(&self) -> usize {
        self.bursts.len() * size_of::<Burst>()
    }
}

impl Stage {
    /// From the middle of a body, or of one part's own segment.
    pub(crate) fn burst(&mut self, part: PartRef, kind: BurstKind, size: f64, now: Time) {
        let body = self.body(part);
        if body.is_away {
            return;
        }
        let (model, scale) = (&body.model, body.scale(now));
        let frame = self.frame(part, now);
        let (middle, way) = match &model.parts[part.part()].segment {
            _ if part.part() == 0 => {
                (model.rest_bounds.map_or(Vec3::ZERO, |bounds| bounds.center()), DVec3::Y)
            }
            own => {
                (own.as_ref().map_or(Vec3::ZERO, |own| own.bounds.center()), frame.turn * DVec3::Z)
            }
        };
        let effects = &mut self.effects;
        effects.bursts.retain(|burst| now < burst.end());
        if effects.bursts.len() == limits::BURSTS {
            effects.bursts.pop_front();
        }
        effects.bursts.push_back(Burst {
            kind,
            at: frame.point(middle.as_dvec3() * scale),
            way: way.as_vec3(),
            size: size as f32,
            start: now,
            number: effects.count,
        });
        effects.count = effects.count.wrapping_add(1);
    }
}
