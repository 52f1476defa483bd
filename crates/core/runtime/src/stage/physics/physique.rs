//! What a body with physics remembers, and where that has it between two ticks.

use glam::{DAffine3, DVec3};
use glass_case::{Angles, Axis, Bounds};
use runaway_model::Form;
use runaway_program::BlockId;

use super::convex::Convex;
use super::field::Trail;
use super::route::Route;
use super::steering::Steering;
use crate::{Body, PartRef, Time};

/// A body's way from one instant to the next tick.
#[derive(Clone, Debug, Default)]
pub struct Leg {
    pub start: Time,
    pub end: Time,
    /// If not, it stands still until it has been.
    pub is_planned: bool,
    pub from: DVec3,
    /// What other things do to it. This is spread evenly over the time.
    pub drift: DVec3,
    /// Its own way, as offsets, each with the share of the time at which it gets there.
    pub bends: Vec<(f64, DVec3)>,
    /// How much of its commands' moves this uses up.
    pub wished: DVec3,
    /// At its start. The physique has the one at its end.
    pub velocity: DVec3,
}

impl Leg {
    pub fn still(from: DVec3, now: Time) -> Self {
        Self { start: now, end: now, from, ..Self::default() }
    }

    pub fn at(&self, time: Time) -> DVec3 {
        let share = time.share(self.start, self.end);
        // A step that is climbed at once belongs to the time after the start.
        if share == 0.0 {
            return self.from;
        }
        let mut before = (0.0, DVec3::ZERO);
        for &(when, offset) in &self.bends {
            if when >= share && when > before.0 && share < 1.0 {
                before.1 = before.1.lerp(offset, (share - before.0) / (when - before.0));
                break;
            }
            before = (when, offset);
        }
        self.from + self.drift * share + before.1
    }

    pub fn own_offset(&self) -> DVec3 {
        self.bends.last().map_or(DVec3::ZERO, |&(_, offset)| offset)
    }

    pub fn goal(&self) -> DVec3 {
        self.from + self.drift + self.own_offset()
    }

    /// Has it go on from its goal along a trail that starts there, in the same time.
    pub fn extend(&mut self, trail: &Trail) {
        let (goal, own) = (self.goal(), self.own_offset());
        let more = trail.at.distance(goal);
        if more > 0.0 {
            let first = own.length() / (own.length() + more);
            for (share, _) in &mut self.bends {
                *share *= first;
            }
            let later = trail.bends.iter().copied().chain([(1.0, trail.at)]);
            self.bends
                .extend(later.map(|(share, at)| (first + (1.0 - first) * share, own + at - goal)));
        }
    }

    /// It goes no farther than this from where it starts.
    pub fn reach(&self) -> f64 {
        self.drift.length() + self.bends.iter().map(|bend| bend.1.length()).fold(0.0, f64::max)
    }
}

/// What a body stands on.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    /// `None` for the ground.
    pub part: Option<PartRef>,
    /// `world_from_part` at the start of the body's leg, and at its end.
    pub frames: [DAffine3; 2],
}

/// What a moving solid has still to do to a body.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub by: usize,
    pub offset: DVec3,
}

#[derive(Clone, Debug, Default)]
pub struct Physique {
    pub is_on: bool,
    pub is_pushable: bool,
    pub is_weightless: bool,
    /// `None` while it is off, carried, thrown or in another place. The body then goes wherever its
    /// commands take it.
    pub leg: Option<Leg>,
    /// What its commands have moved it by that no leg has used.
    pub owed: DVec3,
    pub velocity: DVec3,
    /// The level velocity of what it last stood on, which it keeps in the air.
    pub inherited: DVec3,
    /// How fast what it stands on is rising.
    pub lift: f64,
    pub footing: Option<Footing>,
    /// If its leg is cut short, the next one finishes this, so that the solid cannot overtake it.
    pub push: Option<Push>,
    /// How far its origin was left below where it stands, by `keep_on_ground`.
    pub sink: f64,
    /// What it is pressing against.
    pub blocker: Option<PartRef>,
    /// The block that last set it moving.
    pub block: BlockId,
    pub steering: Option<Steering>,
    pub route: Option<Route>,
}

impl Physique {
    /// Ends its leg where it has got to. `commanded` is how far its commands have moved it since
    /// that began.
    pub fn cut(&mut self, commanded: DVec3, now: Time) -> Option<DVec3> {
        let leg = self.leg.as_mut()?;
        let share = now.share(leg.start, leg.end);
        self.owed += commanded - leg.wished * share;
        if leg.is_planned {
            let rest = |push: Push| Push { offset: push.offset * (1.0 - share), ..push };
            self.push = self.push.filter(|_| share < 1.0).map(rest);
        }
        if share < 1.0 {
            self.velocity = leg.velocity.lerp(self.velocity, share);
            if let Some(Footing { frames: [first, last], .. }) = &mut self.footing {
                last.matrix3 = first.matrix3 + (last.matrix3 - first.matrix3) * share;
                last.translation = first.translation.lerp(last.translation, share);
            }
        }
        *leg = Leg::still(leg.at(now), now);
        Some(leg.from)
    }

    /// Takes away all its speed.
    pub fn halt(&mut self) {
        (self.owed, self.velocity, self.inherited) = Default::default();
        (self.footing, self.push) = (None, None);
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.leg.as_ref().map_or(0, |leg| size_of_val(&leg.bends[..]))
            + self.route.as_ref().map_or(0, Route::bytes)
    }
}

impl Body {
    #[inline]
    pub(in crate::stage) fn leg(&self) -> Option<&Leg> {
        self.physique.as_ref()?.leg.as_ref()
    }

    pub(in crate::stage) fn physique_mut(&mut self) -> &mut Physique {
        self.physique.get_or_insert_default()
    }

    pub fn has_physics(&self) -> bool {
        self.physique.as_ref().is_some_and(|physique| physique.is_on)
    }

    /// From here on it goes where its commands take it, until its physics next has a say.
    pub(in crate::stage) fn suspend_physics(&mut self, now: Time) {
        if self.leg().is_some() {
            self.rebase(now);
            let sink = std::mem::take(&mut self.physique_mut().sink);
            let place = self.place(now);
            self.floor = self.floor.map(|_| place.y + self.rest_lowest(now));
            self.physique_mut().leg = None;
            self.physique_mut().halt();
            self.put(place + DVec3::Y * sink, now);
        }
    }

    /// The height of its lowest point above its origin, at rest.
    pub(in crate::stage) fn rest_lowest(&self, time: Time) -> f64 {
        let lowest = self.model.rest_bounds.map_or(0.0, |bounds| bounds.min.y);
        (f64::from(lowest) * self.scale(time).y * 1e6).round() / 1e6
    }

    /// What it bumps into things with, about its origin. A character or a ball is an upright
    /// cylinder, and any other prop is its box.
    pub(in crate::stage) fn shape(&self, time: Time) -> Convex {
        const SPECK: Bounds = Bounds { min: glam::Vec3::ZERO, max: glam::Vec3::ZERO };
        let Bounds { min, max } = self.model.rest_bounds.unwrap_or(SPECK);
        let scale = self.scale(time);
        if self.model.is_prop() && !self.model.parts[0].is_round() {
            let turn = Angles::new(self.angle(0, Axis::Yaw, time), 0.0, 0.0).to_quat();
            let place = DAffine3::from_scale_rotation_translation(scale, turn, DVec3::ZERO);
            return Convex::filling(Form::Box, Bounds { min, max }, &place);
        }
        let widest = min.abs().max(max.abs()).as_dvec3() * scale;
        let half_height = f64::from(max.y - min.y) * scale.y / 2.0;
        Convex::Cylinder {
            centre: DVec3::Y * (self.rest_lowest(time) + half_height),
            radius: (widest.x.max(widest.z) * 1e3).round() / 1e3,
            half_height,
        }
    }
}
