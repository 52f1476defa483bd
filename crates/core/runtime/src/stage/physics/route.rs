//! `walk_to`: finding a way round solid things, and following it.

use std::collections::{BinaryHeap, HashMap};

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles as _};
use runaway_program::limits;

use super::convex::{Convex, Region};
use super::field::{Field, STEP, Trail};
use super::obstacles::Search;
use crate::stage::Target;
use crate::{PartRef, Stage, Time};

/// It stops so many metres from what it walks to, if it can get so near.
const NEAR: f64 = 0.8;
/// It will step off a ledge of so many metres.
const LONGEST_DROP: f64 = 1.5;
/// The side, in metres, of each square of the ground whose obstacles are found together.
const TILE: f64 = 2.0;
/// It looks at how it is getting on once in so many seconds.
const REVIEW_SECONDS: f64 = 0.5;
/// It gives up when so many reviews in a row have found it stuck.
const PATIENCE: u8 = 6;

#[derive(Clone, Debug)]
pub struct Route {
    target: Target,
    speed: f64,
    /// Where the target was when the way was found.
    goal: DVec3,
    /// The corners that are still to come, the last first.
    corners: Vec<DVec3>,
    /// When it was last reviewed, and where the body was then.
    reviewed: (Time, DVec3),
    stuck: u8,
    is_facing: bool,
    /// Whether the body had physics, and walked by itself, before.
    had: [bool; 2],
}

impl Route {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.corners[..])
    }
}

pub(crate) enum Walking {
    Until(Time),
    Over,
    NoWay(Target),
}

/// One search, over a grid that starts where the body stands.
struct Scout<'a> {
    stage: &'a mut Stage,
    work: &'a mut usize,
    search: Search,
    target: Option<usize>,
    goal: DVec3,
    /// The side of a square of the grid.
    cell: f64,
    tiles: HashMap<IVec2, Field>,
}

impl Scout<'_> {
    fn field(&mut self, at: DVec3) -> &Field {
        let tile = (at.xz() / TILE).floor();
        self.tiles.entry(tile.as_ivec2()).or_insert_with(|| {
            let corner = |tile: glam::DVec2, y: f64| DVec3::new(tile.x * TILE, y, tile.y * TILE);
            let region = Region::between(corner(tile, 0.0), corner(tile + 1.0, 1e4));
            self.stage
                .field(Search { region: region.grown(2.0 * self.cell), ..self.search }, self.work)
        })
    }

    /// Where it stands after one short step, if nothing turns that aside.
    fn step(&mut self, from: DVec3, delta: DVec3) -> Option<DVec3> {
        *self.work += 4;
        let field = self.field(from);
        let mut trail = Trail::new(from);
        field.walk(&mut trail, delta, true);
        let is_straight = trail.at.xz().distance((from + delta).xz()) < 1e-6;
        field.floor(trail.at, LONGEST_DROP).filter(|_| is_straight).map(|(at, _)| at)
    }

    /// Whether it can walk straight from one place to another.
    fn is_clear(&mut self, from: DVec3, to: DVec3) -> bool {
        let steps = (from.xz().distance(to.xz()) / self.cell).ceil().max(1.0);
        let delta = (to - from).with_y(0.0) / steps;
        let end = (0..steps as u32).try_fold(from, |at, _| self.step(at, delta));
        end.is_some_and(|end| (end.y - to.y).abs() < STEP)
    }

    /// It is near the goal with nothing between, or up against the target itself.
    fn has_arrived(&mut self, at: DVec3) -> bool {
        let Region { low, high } = self.search.shape.moved(at).region();
        let (target, cell) = (self.target, self.cell);
        let mut obstacles = self.field(at).0.iter();
        let own = obstacles.find(|it| {
            target.is_some() && it.part.map(PartRef::body) == target && it.hull.gap(at) <= cell
        });
        let is_against = own.is_some_and(|it| it.hull.nearest(at).normal.y.abs() < 0.5);
        let is_level = (low.y - STEP..=high.y + STEP).contains(&self.goal.y);
        let is_near = is_level && at.xz().distance(self.goal.xz()) <= NEAR;
        is_against
            || is_near && {
                let line = [(low + high) / 2.0, self.goal + DVec3::Y * 0.05];
                let passed = [self.search.body, target.unwrap_or(self.search.body)];
                self.stage.clear_share(line, 0.0, passed, self.search.times, self.work) > 0.99
            }
    }

    /// Every spot on the way, the last first. This is A*, which leans towards the goal.
    fn spots(&mut self, start: DVec3) -> Option<Vec<DVec3>> {
        const HASTE: f64 = 1.3;
        let (goal, cell) = (self.goal, self.cell);
        let key =
            |at: DVec3| ((at - start) / DVec3::new(cell, 2.0 * STEP, cell)).round().as_ivec3();
        // Each has the place of the one before it, and how many steps it is from the start.
        let mut spots = vec![(start, 0, 0_u32)];
        let mut known = HashMap::<IVec3, ()>::from([(key(start), ())]);
        let mut open = BinaryHeap::from([(0_i64, 0_usize)]);
        while let Some((_, place)) = open.pop() {
            let (at, _, steps) = spots[place];
            if self.has_arrived(at) {
                let back = std::iter::successors(Some(place), |&it| (it > 0).then(|| spots[it].1));
                return Some(back.map(|it| spots[it].0).collect());
            }
            for way in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
                if spots.len() < limits::ROUTE_SPOTS
                    && !known.contains_key(&key(at + way * cell))
                    && let Some(next) = self.step(at, way * cell)
                    && known.insert(key(next), ()).is_none()
                {
                    let cost =
                        f64::from(steps + 1) * cell + HASTE * (goal - next).abs().element_sum();
                    open.push((-(cost * 1e3) as i64, spots.len()));
                    spots.push((next, place, steps + 1));
                }
            }
        }
        None
    }

    /// The corners of a way, the last first.
    fn corners(&mut self, start: DVec3) -> Option<Vec<DVec3>> {
        let way = (self.goal - start).with_y(0.0);
        let direct = (start + way.normalize_or_zero() * (way.length() - NEAR + 1e-3).max(0.0))
            .with_y(start.y);
        let is_short = way.length() < self.cell * limits::ROUTE_SPOTS as f64;
        if is_short && self.is_clear(start, direct) && self.has_arrived(direct) {
            return Some(vec![direct]);
        }
        let spots = self.spots(start)?;
        let turns =
            spots.windows(3).filter(|it| (it[0] + it[2] - 2.0 * it[1]).xz().length() > 1e-6);
        let mut turns: Vec<_> = [spots[0]].into_iter().chain(turns.map(|it| it[1])).collect();
        let mut corners = Vec::new();
        while let Some(mut next) = turns.pop() {
            let from = corners.last().copied().unwrap_or(start);
            while let Some(later) = turns.pop_if(|later| self.is_clear(from, *later)) {
                next = later;
            }
            corners.push(next);
        }
        corners.reverse();
        Some(corners)
    }
}

impl Stage {
    fn find_way(
        &mut self,
        body: usize,
        target: Target,
        now: Time,
        work: &mut usize,
    ) -> Option<Vec<DVec3>> {
        let (at, field) = self.field_around(body, LONGEST_DROP, now, work);
        let at = field.way_out(at);
        let shape: Convex = self.bodies[body].shape(now);
        let mut scout = Scout {
            search: Search { body, shape, region: Region::between(at, at), times: [now; 2] },
            target: if let Target::Part(part) = target { Some(part.body()) } else { None },
            goal: self.locate(target, now),
            cell: shape.reach(DVec3::X).clamp(0.15, 0.5),
            tiles: HashMap::new(),
            stage: self,
            work,
        };
        let start = scout.field(at).floor(at, at.y.max(0.0) + 1.0).map_or(at, |(below, _)| below);
        scout.corners(start)
    }

    /// Starts a walk, and gives the number that tells it from the body's other walks and flights.
    /// `None` if there is no way.
    pub(crate) fn walk_to(
        &mut self,
        body: PartRef,
        target: Target,
        speed: f64,
        now: Time,
        work: &mut usize,
    ) -> Option<u32> {
        self.body_mut(body).end_flight(now);
        if matches!(target, Target::Part(other) if self.body(other).is_away) {
            return None;
        }
        let corners = self.find_way(body.body(), target, now, work)?;
        self.detach(body.body(), now);
        let own = self.body(body);
        let had = [own.has_physics(), own.stride.as_ref().is_some_and(|stride| stride.is_on)];
        let reviewed = (now, own.place(now));
        let goal = self.locate(target, now);
        self.set_physics(body, true, now);
        self.set_auto_walk(body, true);
        let own = self.body_mut(body);
        own.rebase(now);
        own.physique_mut().route =
            Some(Route { target, speed, goal, corners, reviewed, stuck: 0, is_facing: false, had });
        Some(own.flights)
    }

    /// Call at each tick of a walk. `None` if the body is on none.
    pub(in crate::stage) fn walk_on(
        &mut self,
        body: PartRef,
        now: Time,
        work: &mut usize,
    ) -> Option<Walking> {
        let mut route = self.body(body).physique.as_ref()?.route.clone()?;
        let is_there = route.corners.is_empty() && route.is_facing;
        let is_able = self.has(route.target) && self.body(body).leg().is_some();
        if is_there || !is_able {
            self.body_mut(body).end_flight(now);
            return Some(Walking::Over);
        }
        let (reviewed, was_at) = route.reviewed;
        if (now - reviewed).seconds() >= REVIEW_SECONDS {
            let at = self.body(body).place(now);
            let goal = self.locate(route.target, now);
            let is_stuck = !route.corners.is_empty()
                && at.distance(was_at) <= 0.2 * route.speed * REVIEW_SECONDS;
            route.stuck = if is_stuck { route.stuck + 1 } else { 0 };
            route.reviewed = (now, at);
            if is_stuck || goal.distance(route.goal) > 0.1 {
                let corners = self.find_way(body.body(), route.target, now, work);
                let Some(corners) = corners.filter(|_| route.stuck < PATIENCE) else {
                    self.body_mut(body).end_flight(now);
                    return Some(Walking::NoWay(route.target));
                };
                (route.goal, route.corners) = (goal, corners);
            }
            self.body_mut(body).physique_mut().route = Some(route);
        }
        Some(Walking::Until(now.next_tick()))
    }

    /// How far its route takes a body in its next leg.
    pub(super) fn follow_route(&mut self, index: usize, [now, end]: [Time; 2]) -> DVec3 {
        let at = self.bodies[index].place(now);
        let Some(mut route) = self.bodies[index].physique_mut().route.take() else {
            return DVec3::ZERO;
        };
        while route.corners.pop_if(|corner| corner.xz().distance(at.xz()) < 1e-3).is_some() {}
        let next = route.corners.last().map(|corner| (*corner - at).with_y(0.0));
        let way = next.unwrap_or((route.goal - at).with_y(0.0));
        if now.is_tick() {
            route.is_facing = next.is_none();
            route.is_facing &= way.length() < 1e-3 || self.swivel_towards(index, way, now) == 0.0;
        }
        let delta = next.unwrap_or_default().clamp_length_max(route.speed * (end - now).seconds());
        self.bodies[index].physique_mut().route = Some(route);
        delta
    }
}

impl crate::Body {
    /// Leaves it with the physics and the legs that it had before its walk.
    pub(in crate::stage) fn end_route(&mut self, now: Time) {
        let Some(route) = self.physique.as_mut().and_then(|physique| physique.route.take()) else {
            return;
        };
        let [had_physics, walked] = route.had;
        self.rebase(now);
        self.stride.get_or_insert_default().is_on = walked;
        self.physique_mut().is_on = had_physics;
        if !had_physics {
            self.suspend_physics(now);
        }
    }
}
