use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{Affine3A, DVec3};
use glass_case::{Angles, Axis, Bounds, OrientedBox};
use runaway_model::Model;
use runaway_program::{BlockId, Character, Name};

use super::path::{self, Move, Travel};
use crate::Time;
use crate::ease::Ease;

/// Degrees past a limit that are only rounding.
const LIMIT_NOISE: f64 = 1e-6;
/// With more turns running than this, a pass over them at every start or end would take quadratic time.
const BUSY: usize = 256;

/// When a command runs, and how it spreads its change.
#[derive(Clone, Copy, Debug)]
pub struct Tween {
    pub start: Time,
    pub end: Time,
    pub ease: Ease,
}

impl Tween {
    /// The share of the change that is made by `time`.
    #[inline]
    pub fn done(&self, time: Time) -> f64 {
        self.ease.at(time.share(self.start, self.end))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub tween: Tween,
    pub degrees: f64,
    part: u16,
    axis: Axis,
    block: BlockId,
}

impl Turn {
    fn is_on(&self, part: usize, axis: Axis) -> bool {
        usize::from(self.part) == part && self.axis == axis
    }
}

/// The turn that ends first is the greatest, so it is at the top of the heap.
impl Ord for Turn {
    fn cmp(&self, other: &Self) -> Ordering {
        other.tween.end.cmp(&self.tween.end)
    }
}

impl PartialOrd for Turn {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Turn {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Turn {}

/// A command pushed a joint past the end of its range.
#[derive(Clone, Copy, Debug)]
pub struct LimitMet {
    pub block: BlockId,
    pub part: usize,
    pub axis: Axis,
    pub degrees: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bubble {
    pub text: Arc<str>,
    pub is_thought: bool,
    pub(crate) end: Time,
}

/// A pose about the body's own origin, kept while scripts ask about one instant.
#[derive(Debug, Default)]
pub(super) struct Solved {
    time: Option<Time>,
    angles: Vec<Angles>,
    pub parts: Vec<Affine3A>,
    /// Each segment's part, box, and the bounds of that box.
    pub boxes: Vec<(usize, OrientedBox, Bounds)>,
    pub bounds: Option<Bounds>,
    place: Option<(Time, DVec3)>,
}

/// It can be worked out again, so snapshots do without it.
impl Clone for Solved {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A character or prop in a run.
#[derive(Clone, Debug)]
pub struct Body {
    pub name: Name,
    pub model: Arc<Model>,
    /// The `add` line that it came from.
    pub block: BlockId,
    pub(super) reach: f64,
    /// The sum of the commands that have ended.
    settled: Vec<Angles>,
    /// How many commands are running on each axis of each part.
    running: Vec<[u32; 3]>,
    turns: BinaryHeap<Turn>,
    /// Where the origin was at `since`. No move or yaw of the body has started or ended after that.
    position: DVec3,
    since: Time,
    moves: Vec<Move>,
    on_ground: bool,
    bubble: Option<Bubble>,
    /// A part and an axis that the latest command turns while this other block is turning it.
    overlap: Option<(usize, Axis, BlockId)>,
    pub(super) cache: Solved,
}

/// A part's pivot from its body's origin, without the noise of `f32`, so that 0.3 m reads as 0.3.
pub(super) fn offset(body_from_part: &Affine3A) -> DVec3 {
    (body_from_part.translation.as_dvec3() * 1e6).round() / 1e6
}

impl Body {
    pub(super) fn new(character: &Character) -> Option<Self> {
        let model = character.model.clone()?;
        let mut settled = model.rest_pose();
        settled[0][Axis::Yaw] = character.yaw;
        Some(Self {
            name: character.name.clone(),
            block: character.block,
            reach: model.reach().into(),
            running: vec![[0; 3]; settled.len()],
            settled,
            model,
            turns: BinaryHeap::new(),
            position: character.position.into(),
            since: Time::ZERO,
            moves: Vec::new(),
            on_ground: false,
            bubble: None,
            overlap: None,
            cache: Solved::default(),
        })
    }

    /// The angles shown for every part.
    pub fn angles(&self, time: Time, shown: &mut Vec<Angles>) {
        shown.clone_from(&self.settled);
        for turn in &self.turns {
            shown[usize::from(turn.part)][turn.axis] += turn.degrees * turn.tween.done(time);
        }
        for (angles, joint) in shown.iter_mut().zip(self.model.skeleton.joints()) {
            *angles = joint.clamp(*angles);
        }
    }

    /// The angle shown on one axis.
    pub fn angle(&self, part: usize, axis: Axis, time: Time) -> f64 {
        self.model.joint(part).limit(axis).map_or(0.0, |limit| limit.clamp(self.sum(part, axis, time)))
    }

    /// As [`Self::angle`]. Many commands that start at one instant on a busy body share one pass over the others.
    pub(crate) fn cached_angle(&mut self, part: usize, axis: Axis, now: Time) -> f64 {
        if self.turns.len() > BUSY { self.solved(now).angles[part][axis] } else { self.angle(part, axis, now) }
    }

    pub(crate) fn commands_running(&self) -> usize {
        self.turns.len() + self.moves.len()
    }

    fn sum(&self, part: usize, axis: Axis, time: Time) -> f64 {
        let turns =
            self.turns.iter().filter(|turn| turn.is_on(part, axis)).take(self.running[part][axis as usize] as usize);
        turns.fold(self.settled[part][axis], |sum, turn| sum + turn.degrees * turn.tween.done(time))
    }

    /// Places each part about the body's origin, and returns where that origin is. `angles` is left as shown.
    pub fn pose(&self, time: Time, angles: &mut Vec<Angles>, body_from_part: &mut [Affine3A]) -> DVec3 {
        self.angles(time, angles);
        self.model.skeleton.solve(angles, Affine3A::IDENTITY, body_from_part);
        let mut origin = self.place(time);
        if self.on_ground {
            origin.y = height_on_ground(self.model.bounds(body_from_part));
        }
        origin
    }

    /// Each posable part with its pivot in the world and its angles, as readings give them.
    pub fn readings(&self, time: Time) -> impl Iterator<Item = (usize, DVec3, Angles)> {
        let (mut angles, mut parts) = (Vec::new(), vec![Affine3A::IDENTITY; self.settled.len()]);
        let origin = self.pose(time, &mut angles, &mut parts);
        let position = move |part: usize| if part == 0 { origin } else { origin + offset(&parts[part]) };
        self.model.posable_parts().map(move |part| (part, position(part), angles[part]))
    }

    pub fn bubble(&self, time: Time) -> Option<&Bubble> {
        self.bubble.as_ref().filter(|bubble| time < bubble.end)
    }

    /// Where the moves have taken the origin.
    fn place(&self, time: Time) -> DVec3 {
        if self.moves.is_empty() || time == self.since {
            return self.position;
        }
        let yaws = self.turns.iter().filter(|turn| turn.is_on(0, Axis::Yaw));
        let yaws = yaws.take(self.running[0][Axis::Yaw as usize] as usize);
        self.position + path::travelled(&self.moves, self.settled[0][Axis::Yaw], yaws, self.since, time)
    }

    pub(super) fn cached_place(&mut self, now: Time) -> DVec3 {
        let place =
            self.cache.place.filter(|&(time, _)| time == now).map_or_else(|| self.place(now), |(_, place)| place);
        self.cache.place = Some((now, place));
        place
    }

    pub(super) fn cached_origin(&mut self, now: Time) -> DVec3 {
        let place = self.cached_place(now);
        if self.on_ground { place.with_y(height_on_ground(self.solved(now).bounds)) } else { place }
    }

    pub(super) fn solved(&mut self, now: Time) -> &Solved {
        if self.cache.time != Some(now) {
            let mut cache = std::mem::take(&mut self.cache);
            self.angles(now, &mut cache.angles);
            cache.parts.resize(self.settled.len(), Affine3A::IDENTITY);
            self.model.skeleton.solve(&cache.angles, Affine3A::IDENTITY, &mut cache.parts);
            cache.boxes.clear();
            cache.boxes.extend(self.model.parts.iter().zip(&cache.parts).enumerate().filter_map(
                |(index, (part, at))| {
                    let oriented = part.segment.as_ref()?.bounds.oriented(at);
                    Some((index, oriented, oriented.bounds()))
                },
            ));
            cache.bounds = cache.boxes.iter().map(|&(.., bounds)| bounds).reduce(Bounds::union);
            self.cache = Solved { time: Some(now), ..cache };
        }
        &self.cache
    }

    /// Banks the distance covered so far, before the moves or the heading change.
    fn rebase(&mut self, now: Time) {
        self.position = self.place(now);
        self.since = now;
        self.cache.place = None;
    }

    /// A turn of no time is over when [`Self::settle`] is next called.
    pub(crate) fn turn(&mut self, part: usize, axis: Axis, degrees: f64, tween: Tween, block: BlockId) {
        if (part, axis) == (0, Axis::Yaw) {
            self.rebase(tween.start);
        }
        if self.running[part][axis as usize] > 0 && self.overlap.is_none() && self.turns.len() <= BUSY {
            self.overlap = self.turns.iter().find(|turn| turn.is_on(part, axis)).map(|turn| (part, axis, turn.block));
        }
        self.running[part][axis as usize] += 1;
        self.turns.push(Turn { tween, degrees, part: part as u16, axis, block });
    }

    pub(crate) fn take_overlap(&mut self) -> Option<(usize, Axis, BlockId)> {
        self.overlap.take()
    }

    /// Sets an angle of a body on which nothing is running, as far as the joint allows.
    pub(super) fn set_angle(&mut self, part: usize, axis: Axis, degrees: f64) {
        self.settled[part][axis] = self.model.joint(part).limit(axis).map_or(0.0, |limit| limit.clamp(degrees));
        self.cache.time = None;
    }

    pub(super) fn bytes(&self) -> usize {
        let commands = self.turns.len() * size_of::<Turn>() + size_of_val(&self.moves[..]);
        let speech = self.bubble.as_ref().map_or(0, |bubble| bubble.text.len());
        size_of::<Self>() + size_of_val(&self.settled[..]) + size_of_val(&self.running[..]) + commands + speech + 64
    }

    /// Takes `top` and all below it back to rest. The body keeps its yaw.
    pub(crate) fn reset(&mut self, top: usize, tween: Tween, block: BlockId) {
        let (model, mut shown) = (self.model.clone(), Vec::new());
        self.angles(tween.start, &mut shown);
        for part in model.skeleton.subtree(top) {
            let rest = model.joint(part).clamp(Angles::ZERO);
            for axis in model.joint(part).axes().filter(|&axis| (part, axis) != (0, Axis::Yaw)) {
                let away = shown[part][axis] - rest[axis];
                let whole_turns = ((away + LIMIT_NOISE.copysign(away)) / 360.0).trunc() * 360.0;
                self.settled[part][axis] -= whole_turns;
                if away != whole_turns {
                    self.turn(part, axis, whole_turns - away, tween, block);
                }
            }
        }
        self.cache.time = None;
    }

    pub(crate) fn travel(&mut self, travel: Travel, tween: Tween) {
        self.rebase(tween.start);
        if tween.end == tween.start {
            self.position += travel.in_world(self.angle(0, Axis::Yaw, tween.start));
        } else {
            self.moves.push(Move { tween, travel });
            // The move that ends first stays last, where `settle` looks for it.
            let last = self.moves.len() - 1;
            if last > 0 && self.moves[last - 1].tween.end < tween.end {
                self.moves.swap(last - 1, last);
            }
        }
    }

    /// Letting go leaves the body at the height that it was held at.
    pub(crate) fn keep_on_ground(&mut self, keep: bool, now: Time) {
        self.rebase(now);
        self.position = self.cached_origin(now);
        self.cache.place = None;
        self.on_ground = keep;
    }

    pub(crate) fn speak(&mut self, bubble: Bubble) {
        self.bubble = Some(bubble);
    }

    /// Ends, where they have got to by `now`, the commands that are due to end by `due`.
    pub(crate) fn settle(&mut self, now: Time, due: Time, met: &mut impl FnMut(LimitMet)) {
        if self.moves.last().is_some_and(|first_to_end| first_to_end.tween.end <= due) {
            self.rebase(now);
            self.moves.retain(|running| running.tween.end > due);
            if let Some(first_to_end) = (0..self.moves.len()).min_by_key(|&index| self.moves[index].tween.end) {
                let last = self.moves.len() - 1;
                self.moves.swap(first_to_end, last);
            }
        }
        self.bubble.take_if(|bubble| bubble.end <= due);

        let mut limited: Vec<Turn> = Vec::new();
        while let Some(&turn) = self.turns.peek().filter(|turn| turn.tween.end <= due) {
            let part = usize::from(turn.part);
            if turn.is_on(0, Axis::Yaw) {
                self.rebase(now);
            }
            self.turns.pop();
            self.settled[part][turn.axis] += turn.degrees * turn.tween.done(now);
            self.running[part][turn.axis as usize] -= 1;
            self.cache.time = None;
            let (limit, settled) = (self.model.joint(part).limit(turn.axis), self.settled[part][turn.axis]);
            let alone = self.running[part][turn.axis as usize] == 0;
            if limit.is_some_and(|limit| limit.most().is_finite() && !(alone && limit.clamp(settled) == settled)) {
                limited.push(turn);
            }
        }
        // Only now are the sums whole, so commands that end together are judged together.
        limited.sort_by_key(|turn| (turn.part, turn.axis as u8));
        for ended in limited.chunk_by(|a, b| b.is_on(a.part.into(), a.axis)) {
            self.meet_limit(ended, now, met);
        }
    }

    /// `ended` are turns of one axis that have just ended.
    fn meet_limit(&mut self, ended: &[Turn], now: Time, met: &mut impl FnMut(LimitMet)) {
        let (part, axis) = (usize::from(ended[0].part), ended[0].axis);
        // The last of them to end are still judged.
        if self.running[part][axis as usize] as usize > BUSY {
            return;
        }
        let degrees = self.angle(part, axis, now);
        let excess = self.sum(part, axis, now) - degrees;
        if excess.abs() > LIMIT_NOISE {
            let pushing = ended.iter().filter(|turn| turn.degrees * excess > 0.0);
            pushing.for_each(|turn| met(LimitMet { block: turn.block, part, axis, degrees }));
        }
        if self.running[part][axis as usize] == 0 {
            self.settled[part][axis] = degrees;
        }
    }
}

fn height_on_ground(bounds: Option<Bounds>) -> f64 {
    bounds.map_or(0.0, |bounds| 0.0 - (f64::from(bounds.min.y) * 1e6).round() / 1e6)
}
