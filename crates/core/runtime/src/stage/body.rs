use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles as _};
use glass_case::{Angles, Axis, Limit};
use runaway_model::{Model, Outfit};
use runaway_program::{BlockId, Character, Name};

use super::Tween;
use super::acting::{self, Acting};
use super::carrying::Carrier;
use super::flight::Flight;
use super::looks::Levels;
use super::path::{self, Move, Travel};
use super::physics::{Leg, Physique, Stride};
use super::pose::Solved;
use crate::{Ease, Time};

/// Degrees past a limit that are only rounding.
const LIMIT_NOISE: f64 = 1e-6;
/// With more turns running than this, a pass over them at every start or end would take quadratic
/// time.
const BUSY: usize = 256;

#[derive(Clone, Debug)]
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

/// A character or prop in a run.
#[derive(Clone, Debug)]
pub struct Body {
    pub name: Name,
    pub model: Arc<Model>,
    /// The `add` line that it came from.
    pub block: BlockId,
    /// Its own place among the bodies, or for a copy that of the character that it is a copy of.
    pub original: usize,
    pub(super) generation: u16,
    /// False once it has been removed.
    pub exists: bool,
    pub is_draggable: bool,
    pub is_solid: bool,
    /// The place that it belongs to, by its place among the program's. With none, it is in all.
    pub(super) place: Option<usize>,
    /// It belongs to another place than the one that is showing.
    pub is_away: bool,
    pub(super) physique: Option<Box<Physique>>,
    pub(super) stride: Option<Box<Stride>>,
    /// What a sign shows.
    pub text: Arc<str>,
    pub(super) model_reach: f64,
    /// The height of its middle at rest.
    pub(super) middle: f64,
    /// How many times as wide, as high and as deep as its model it is: as its `add` line says, and
    /// with its outfit.
    pub(super) own_sides: DVec3,
    pub(super) sides: DVec3,
    pub(super) outfit: Arc<Outfit>,
    /// Some part is not the size that its model gives it, or not in that place.
    pub(super) is_reshaped: bool,
    /// How far it had rolled forwards when it was at this place.
    pub(super) odometer: (f64, DVec3),
    pub(super) acting: Option<Box<Acting>>,
    /// Says when it blinks. It comes from its name.
    pub(super) rhythm: u32,
    pub(super) levels: Levels,
    /// The sum of the commands that have ended.
    settled: Vec<Angles>,
    /// How many commands are running on each axis of each part.
    running: Vec<[u32; 3]>,
    turns: BinaryHeap<Turn>,
    /// Where the origin was at `since`. No move or yaw of the body has started or ended after
    /// that.
    position: DVec3,
    since: Time,
    moves: Vec<Move>,
    /// The height that its lowest point is held at.
    pub(super) floor: Option<f64>,
    pub(super) carrier: Option<Carrier>,
    pub(super) flight: Option<Flight>,
    /// Goes up whenever a flight or a walk is cut short, which tells its script that it is over.
    pub(super) flights: u32,
    bubble: Option<Bubble>,
    /// A part and an axis that the latest command turns while this other block is turning it.
    overlap: Option<(usize, Axis, BlockId)>,
    pub(super) cache: Solved,
}

impl Body {
    pub(super) fn new(index: usize, character: &Character) -> Option<Self> {
        let model = character.model.clone()?;
        let start = &character.start;
        let mut settled = model.rest_pose();
        let middle = model.rest_bounds.map_or(0.0, |bounds| bounds.center().y.into());
        settled[0] = Angles::new(character.yaw, start.pitch, start.roll);
        let mut body = Self {
            name: character.name.clone(),
            block: character.block,
            original: index,
            generation: 0,
            exists: true,
            is_draggable: false,
            is_solid: start.is_solid,
            place: character.place,
            is_away: false,
            physique: None,
            stride: None,
            text: start.text.as_str().into(),
            model_reach: model.reach().into(),
            middle,
            own_sides: start.sides.into(),
            sides: start.sides.into(),
            outfit: model.wardrobe.usual.clone(),
            is_reshaped: false,
            odometer: (0.0, character.position.into()),
            acting: None,
            rhythm: acting::hash(character.name.key()),
            levels: Levels::default(),
            running: vec![[0; 3]; settled.len()],
            settled,
            model,
            turns: BinaryHeap::new(),
            position: character.position.into(),
            since: Time::ZERO,
            moves: Vec::new(),
            floor: None,
            carrier: None,
            flight: None,
            flights: 0,
            bubble: None,
            overlap: None,
            cache: Solved::default(),
        };
        body.dress(start);
        if !body.model.wardrobe.choices.is_empty() {
            body.wear(character.outfit()?.clone(), Time::ZERO);
        }
        Some(body)
    }

    /// Whether it can be touched, and bounced off.
    #[inline]
    pub(super) fn is_tangible(&self) -> bool {
        self.exists && !self.is_away && !self.model.role.is_equipment()
    }

    pub(super) fn set_away(&mut self, is_away: bool, now: Time) {
        self.is_away = is_away;
        self.cache.forget_pose();
        if is_away {
            self.suspend_physics(now);
        }
    }

    /// The angles shown for every part.
    pub fn angles(&self, time: Time, shown: &mut Vec<Angles>) {
        self.commanded_angles(time, shown);
        if let Some(stride) = &self.stride {
            stride.swing(self.gait(), time, &mut |part, by| shown[part] = shown[part] + by);
            self.model.skeleton.clamp(shown);
        }
        self.hold(shown);
    }

    /// Reads what [`Self::angles`] will, and no more. Most of the time that a crowd takes is spent
    /// waiting for memory, and this lets the processor wait for several bodies at once.
    #[inline]
    pub(super) fn touch_angles(&self) -> u64 {
        let turns = self.turns.iter().map(|turn| u64::from(turn.part));
        let settled = self.settled.iter().step_by(2).map(|angles| angles.0[0].to_bits());
        turns.fold(0, |all, it| all ^ it) ^ settled.fold(0, |all, it| all ^ it)
    }

    /// Without the swing of legs that walk by themselves.
    fn commanded_angles(&self, time: Time, shown: &mut Vec<Angles>) {
        shown.clone_from(&self.settled);
        // The turns of one pose mostly start and end together, and so share their easing.
        let mut timing = (Time::NEVER, Time::ZERO, Ease::Linear);
        let mut eased = 0.0;
        for Turn { tween, degrees, part, axis, .. } in &self.turns {
            if timing != (tween.start, tween.end, tween.ease) {
                timing = (tween.start, tween.end, tween.ease);
                eased = tween.ease.at(time.share(tween.start, tween.end));
            }
            shown[usize::from(*part)][*axis] += degrees * tween.change(eased);
        }
        self.model.skeleton.clamp(shown);
    }

    /// The angle shown on one axis.
    pub fn angle(&self, part: usize, axis: Axis, time: Time) -> f64 {
        self.held(part, axis).unwrap_or_else(|| self.commanded_angle(part, axis, time))
    }

    /// Whatever its stance.
    fn commanded_angle(&self, part: usize, axis: Axis, time: Time) -> f64 {
        self.model
            .joint(part)
            .limit(axis)
            .map_or(0.0, |limit| limit.clamp(self.sum(part, axis, time)))
    }

    /// The angle that its commands have given an axis. Many commands that start at one instant on a
    /// busy body share one pass over the others.
    pub(crate) fn cached_angle(&mut self, part: usize, axis: Axis, now: Time) -> f64 {
        if self.turns.len() > BUSY && self.stride.is_none() && self.outfit.stance.is_none() {
            self.solved(now).angles[part][axis]
        } else {
            self.commanded_angle(part, axis, now)
        }
    }

    /// Whether its pose and its looks stay as they are at `time`, until another command starts.
    pub fn is_still(&self, time: Time) -> bool {
        self.commands_running() == 0
            && self.carrier.is_none()
            && self.levels.are_still(time)
            && self.leg().is_none_or(|leg| leg.reach() == 0.0)
            && self.stride.as_ref().is_none_or(|stride| stride.is_at_rest())
    }

    pub(super) fn is_turning(&self, part: usize) -> bool {
        self.running[part] != [0; 3]
    }

    /// Whether a command is taking it straight up or down.
    pub(super) fn is_lifted(&self) -> bool {
        let is_upright = |offset: DVec3| offset.y != 0.0 && offset.xz() == DVec2::ZERO;
        self.moves.iter().any(|it| matches!(it.travel, Travel::Straight(way) if is_upright(way)))
    }

    pub(super) fn next_move_end(&self, now: Time) -> Time {
        let ends = self.moves.iter().map(|running| running.tween.end);
        ends.filter(|&end| end > now).min().unwrap_or(Time::NEVER)
    }

    pub(crate) fn commands_running(&self) -> usize {
        self.turns.len() + self.moves.len()
    }

    fn sum(&self, part: usize, axis: Axis, time: Time) -> f64 {
        let turns = self
            .turns
            .iter()
            .filter(|turn| turn.is_on(part, axis))
            .take(self.running[part][axis as usize] as usize);
        turns.fold(self.settled[part][axis], |sum, turn| sum + turn.degrees * turn.tween.done(time))
    }

    pub fn bubble(&self, time: Time) -> Option<&Bubble> {
        self.bubble.as_ref().filter(|bubble| time < bubble.end && !self.is_away)
    }

    /// Where the moves, and its physics if it has any, have taken the origin.
    #[inline]
    pub(super) fn place(&self, time: Time) -> DVec3 {
        self.leg().map_or_else(|| self.commanded(time), |leg| leg.at(time))
    }

    /// Where the moves would take it with nothing in the way.
    pub(super) fn commanded(&self, time: Time) -> DVec3 {
        if self.moves.is_empty() || time == self.since {
            return self.position;
        }
        let yaws = self.turns.iter().filter(|turn| turn.is_on(0, Axis::Yaw));
        let yaws = yaws.take(self.running[0][Axis::Yaw as usize] as usize);
        let level = self.position
            + path::travelled(&self.moves, self.settled[0][Axis::Yaw], yaws, self.since, time);
        if !self.goes_ahead() {
            return level;
        }
        let turns = self.turns.iter().filter(|turn| turn.part == 0 && turn.axis != Axis::Roll);
        let aim = |time| [Axis::Yaw, Axis::Pitch].map(|axis| self.angle(0, axis, time));
        level + path::gone_ahead(&self.moves, turns, aim, self.since, time)
    }

    fn goes_ahead(&self) -> bool {
        self.moves.iter().any(|running| matches!(running.travel, Travel::Ahead(_)))
    }

    /// Whether this axis changes where its moves take it.
    fn steers_by(&self, part: usize, axis: Axis) -> bool {
        part == 0 && (axis == Axis::Yaw || axis == Axis::Pitch && self.goes_ahead())
    }

    /// The corners of a rectangle of the ground that it stays above until it is given another
    /// command. `None` if that cannot be told.
    pub(super) fn range(&self, now: Time) -> Option<[DVec2; 2]> {
        /// No ease covers twice its distance, and a flight looks as far ahead again.
        const DETOUR: f64 = 4.0;
        let has_curve = self.moves.iter().any(|running| running.tween.course.is_some());
        if has_curve || self.carrier.is_some() || self.levels.is_resizing(now) {
            return None;
        }
        let moves = self.moves.iter().map(|running| running.travel.offset(0.0).length());
        let metres = self.leg().map_or_else(|| DETOUR * moves.sum::<f64>(), Leg::reach);
        // A long wall has a far greater reach than footprint.
        let [low, high] = if self.is_solid && self.turns.is_empty() && self.physique.is_none() {
            self.extent(now)
        } else {
            [DVec2::splat(-self.reach(now)), DVec2::splat(self.reach(now))]
        };
        let from = self.leg().map_or(self.position, |leg| leg.from).xz();
        Some([from + low - metres, from + high + metres])
    }

    /// Banks the distance covered so far, before the moves or the heading change.
    pub(super) fn rebase(&mut self, now: Time) {
        if self.outfit.has_wheels {
            self.odometer = (self.rolled(now), self.place(now));
        }
        let commanded = self.commanded(now);
        let moved = commanded - self.position;
        let stopped = self.physique.as_mut().and_then(|physique| physique.cut(moved, now));
        self.position = stopped.unwrap_or(commanded);
        self.since = now;
        self.cache.place = None;
    }

    /// Puts its origin at a place, whatever lies between. With physics, it loses its speed.
    pub(super) fn put(&mut self, place: DVec3, now: Time) {
        self.rebase(now);
        self.position = place;
        if let Some(physique) = self.physique.as_mut().filter(|physique| physique.leg.is_some()) {
            physique.leg = Some(Leg::still(place, now));
            physique.halt();
        }
    }

    /// In a straight line. In no time, nothing is in its way.
    pub(crate) fn move_to(&mut self, goal: DVec3, tween: &Tween) {
        let now = tween.start;
        let offset = goal - self.cached_origin(now);
        if tween.end == now && self.leg().is_some() {
            self.put(self.place(now) + offset, now);
        } else {
            self.travel(Travel::Straight(offset), tween);
        }
    }

    /// A turn of no time is over by when [`Self::settle`] is next called.
    pub(crate) fn turn(
        &mut self,
        part: usize,
        axis: Axis,
        degrees: f64,
        tween: &Tween,
        block: BlockId,
    ) {
        if self.steers_by(part, axis) {
            self.rebase(tween.start);
        }
        // Most of a game's turns are like this, and there is nothing for them to wait for.
        let is_free = |limit: Limit| !limit.most().is_finite();
        let is_simple = tween.end == tween.start && tween.course.is_none() && self.turns.is_empty();
        if is_simple && self.model.joint(part).limit(axis).is_some_and(is_free) {
            self.settled[part][axis] += degrees;
            return self.cache.forget_pose();
        }
        if self.running[part][axis as usize] > 0
            && self.overlap.is_none()
            && self.turns.len() <= BUSY
        {
            self.overlap = self
                .turns
                .iter()
                .find(|turn| turn.is_on(part, axis))
                .map(|turn| (part, axis, turn.block));
        }
        self.running[part][axis as usize] += 1;
        if tween.course.is_some() {
            self.cache.forget_pose();
        }
        self.turns.push(Turn { tween: tween.clone(), degrees, part: part as u16, axis, block });
    }

    pub(crate) fn take_overlap(&mut self) -> Option<(usize, Axis, BlockId)> {
        self.overlap.take()
    }

    /// Sets an angle of a body on which nothing is running, as far as the joint allows.
    pub(super) fn set_angle(&mut self, part: usize, axis: Axis, degrees: f64) {
        self.settled[part][axis] =
            self.model.joint(part).limit(axis).map_or(0.0, |limit| limit.clamp(degrees));
        self.cache.forget_pose();
    }

    pub(super) fn bytes(&self) -> usize {
        let tweens = self
            .turns
            .iter()
            .map(|turn| &turn.tween)
            .chain(self.moves.iter().map(|running| &running.tween));
        let commands = tweens.map(|tween| size_of::<Move>() + tween.bytes()).sum::<usize>()
            + self.levels.bytes();
        let speech = self.bubble.as_ref().map_or(0, |bubble| bubble.text.len()) + self.text.len();
        size_of::<Self>()
            + size_of_val(&self.settled[..])
            + size_of_val(&self.running[..])
            + self.physique.as_ref().map_or(0, |physique| physique.bytes())
            + self.stride.as_ref().map_or(0, |_| size_of::<Stride>())
            + self.acting.as_ref().map_or(0, |_| size_of::<Acting>())
            + commands
            + speech
            + 64
    }

    /// Takes `top` and all below it back to rest. The body keeps its yaw.
    pub(crate) fn reset(&mut self, top: usize, tween: &Tween, block: BlockId) {
        let model = self.model.clone();
        let mut shown = Vec::new();
        self.commanded_angles(tween.start, &mut shown);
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
        self.cache.forget_pose();
    }

    pub(crate) fn travel(&mut self, travel: Travel, tween: &Tween) {
        self.rebase(tween.start);
        // A curve may start away from where the body is.
        let at_first = match travel {
            Travel::Ahead(metres) => {
                Travel::pitched(metres, self.angle(0, Axis::Pitch, tween.start))
            }
            level => level,
        };
        let at_once =
            at_first.offset(self.angle(0, Axis::Yaw, tween.start)) * tween.done(tween.start);
        match self.physique.as_mut().filter(|physique| physique.leg.is_some()) {
            Some(physique) => physique.owed += at_once,
            None => self.position += at_once,
        }
        if tween.end > tween.start {
            self.moves.push(Move { tween: tween.clone(), travel });
            // The move that ends first stays last, where `settle` looks for it.
            let last = self.moves.len() - 1;
            if last > 0 && self.moves[last - 1].tween.end < tween.end {
                self.moves.swap(last - 1, last);
            }
        }
    }

    fn keep_moves(&mut self, now: Time, keep: impl Fn(&Move) -> bool) {
        self.rebase(now);
        self.moves.retain(keep);
        if let Some(first_to_end) =
            (0..self.moves.len()).min_by_key(|&index| self.moves[index].tween.end)
        {
            let last = self.moves.len() - 1;
            self.moves.swap(first_to_end, last);
        }
    }

    /// Or its walk to something.
    pub(super) fn end_flight(&mut self, now: Time) {
        self.flights = self.flights.wrapping_add(1);
        self.end_route(now);
        if self.flight.take().is_some() {
            self.keep_moves(now, |running| !matches!(running.travel, Travel::Flown(_)));
        }
    }

    /// Holds its lowest point at the height of `floor`. Letting go leaves it at the height that it
    /// was held at.
    pub(crate) fn keep_on_ground(&mut self, floor: Option<f64>, now: Time) {
        let origin = self.cached_origin(now);
        if self.leg().is_some() {
            self.physique_mut().sink = origin.y - self.place(now).y;
        } else {
            self.put(origin, now);
        }
        self.floor = floor;
    }

    /// Gives it the place and the angles that it has in another frame. Its commands carry on in
    /// that one.
    pub(super) fn reframe(
        &mut self,
        origin: DVec3,
        angles: Angles,
        new_from_old: DQuat,
        now: Time,
    ) {
        self.rebase(now);
        for axis in Axis::ALL {
            let running = self.sum(0, axis, now) - self.settled[0][axis];
            self.settled[0][axis] = angles[axis] - running;
        }
        for running in &mut self.moves {
            if let Travel::Straight(offset) = &mut running.travel {
                *offset = new_from_old * *offset;
            }
        }
        self.position = origin;
        self.cache = Solved::default();
        self.floor = self.floor.map(|_| origin.y + self.lowest(now));
    }

    /// Ends every command where it has got to.
    pub(super) fn freeze(&mut self, now: Time, met: &mut impl FnMut(LimitMet)) {
        self.end_flight(now);
        self.settle(now, Time::NEVER, met);
        self.levels.freeze(now);
        if let Some(acting) = &mut self.acting {
            acting.freeze(now);
        }
    }

    pub(super) fn discard(&mut self, now: Time) {
        self.freeze(now, &mut |_| {});
        self.suspend_physics(now);
        self.carrier = None;
        self.exists = false;
    }

    pub(crate) fn show_bubble(&mut self, bubble: Option<Bubble>) {
        self.bubble = bubble;
    }

    /// Ends, where they have got to by `now`, the commands that are due to end by `due`.
    pub(crate) fn settle(&mut self, now: Time, due: Time, met: &mut impl FnMut(LimitMet)) {
        if self.moves.last().is_some_and(|first_to_end| first_to_end.tween.end <= due) {
            self.keep_moves(now, |running| running.tween.end > due);
        }
        self.bubble.take_if(|bubble| bubble.end <= due);

        let mut limited: Vec<Turn> = Vec::new();
        while let Some(turn) = self.turns.peek().filter(|turn| turn.tween.end <= due).cloned() {
            let part = usize::from(turn.part);
            if self.steers_by(part, turn.axis) {
                self.rebase(now);
            }
            self.turns.pop();
            self.settled[part][turn.axis] += turn.degrees * turn.tween.done(now);
            self.running[part][turn.axis as usize] -= 1;
            self.cache.forget_pose();
            let limit = self.model.joint(part).limit(turn.axis);
            let settled = self.settled[part][turn.axis];
            let alone = self.running[part][turn.axis as usize] == 0;
            if limit.is_some_and(|limit| {
                limit.most().is_finite() && !(alone && limit.clamp(settled) == settled)
            }) {
                limited.push(turn);
            }
        }
        if !limited.is_empty() {
            self.meet_limits(limited, now, met);
        }
    }

    /// Only now are the sums whole, so commands that end together are judged together.
    fn meet_limits(
        &mut self,
        mut limited: Vec<Turn>,
        now: Time,
        mut met: &mut dyn FnMut(LimitMet),
    ) {
        limited.sort_by_cached_key(|turn| u64::from(turn.part) * 3 + turn.axis as u64);
        for ended in limited.chunk_by(|a, b| b.is_on(a.part.into(), a.axis)) {
            self.meet_limit(ended, now, &mut met);
        }
    }

    /// `ended` are turns of one axis that have just ended.
    fn meet_limit(&mut self, ended: &[Turn], now: Time, met: &mut impl FnMut(LimitMet)) {
        let part = usize::from(ended[0].part);
        let axis = ended[0].axis;
        // The last of them to end are still judged.
        if self.running[part][axis as usize] as usize > BUSY {
            return;
        }
        let degrees = self.commanded_angle(part, axis, now);
        let excess = self.sum(part, axis, now) - degrees;
        if excess.abs() > LIMIT_NOISE {
            let pushing = ended
                .iter()
                .filter(|turn| turn.degrees * turn.tween.done(turn.tween.end) * excess > 0.0);
            for turn in pushing {
                met(LimitMet { block: turn.block, part, axis, degrees });
            }
        }
        if self.running[part][axis as usize] == 0 {
            self.settled[part][axis] = degrees;
        }
    }
}
