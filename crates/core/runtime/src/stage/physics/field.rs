//! Moving one body among the obstacles that are near it. Nothing here knows of time.

use glam::{DVec3, Vec3Swizzles as _};

use super::convex::{GRAZE, Hull, Plane};
use crate::PartRef;

/// The highest step that is climbed, in metres.
pub const STEP: f64 = 0.35;
/// Things that are this near, in metres, rest against each other.
pub const RESTING: f64 = 0.005;
/// The upward share of the normal of a slope of 45°, which is the steepest that is stood on.
const STEEPEST: f64 = std::f64::consts::FRAC_1_SQRT_2 - 1e-4;
/// A walk is taken in strides of this many metres, so that it keeps to stairs and slopes.
const STRIDE: f64 = 0.3;
const MOST_STRIDES: f64 = 64.0;
/// How often one stride or one fall may be turned aside.
const MOST_TURNS: usize = 12;

pub fn is_floor(normal: DVec3) -> bool {
    normal.y >= STEEPEST
}

#[derive(Debug)]
pub struct Obstacle {
    pub hull: Hull,
    /// `None` for the ground.
    pub part: Option<PartRef>,
    /// How far it has come, near this body, to be where it is.
    pub shift: DVec3,
    pub has_physics: bool,
    pub is_pushable: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// Of the move, that can be made.
    pub share: f64,
    pub normal: DVec3,
    pub part: Option<PartRef>,
    pub is_pushable: bool,
}

impl Hit {
    pub fn is_floor(&self) -> bool {
        is_floor(self.normal)
    }

    /// As if it were upright, so that nothing climbs it.
    pub fn wall_normal(&self) -> DVec3 {
        self.normal.with_y(0.0).normalize_or(self.normal)
    }
}

/// Where a body has got to, and how.
#[derive(Debug, Default)]
pub struct Trail {
    pub at: DVec3,
    /// Each place where it was turned aside, with the share of the move that had been made.
    pub bends: Vec<(f64, DVec3)>,
    /// All that turned it aside.
    pub hits: Vec<Hit>,
}

impl Trail {
    pub fn new(at: DVec3) -> Self {
        Self { at, ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub struct Field(pub Vec<Obstacle>);

impl Field {
    /// The first thing in the way. Of a floor and a wall that are met together, it is the floor.
    pub fn cast(&self, from: DVec3, delta: DVec3) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        for &Obstacle { ref hull, part, is_pushable, .. } in &self.0 {
            if let Some((share, Plane { normal, .. })) = hull.cast(from, delta)
                && first.is_none_or(|first| (share, -normal.y) < (first.share, -first.normal.y))
            {
                first = Some(Hit { share, normal, part, is_pushable });
            }
        }
        first
    }

    /// What it would stand on if it came down by up to `metres`, and where it would then be.
    pub fn floor(&self, from: DVec3, metres: f64) -> Option<(DVec3, Hit)> {
        let down = DVec3::NEG_Y * (metres + 2.0 * GRAZE);
        self.cast(from, down).filter(Hit::is_floor).map(|hit| (from + down * hit.share, hit))
    }

    /// Moves through the air, and along whatever is met. `shares` are those of the whole move at
    /// which this piece of it starts and ends.
    pub fn slide(&self, trail: &mut Trail, delta: DVec3, shares: [f64; 2]) {
        self.go(trail, delta, shares, false);
    }

    /// Moves over the ground, and up steps and slopes. If it `clings`, it goes down them too.
    pub fn walk(&self, trail: &mut Trail, delta: DVec3, clings: bool) {
        let strides = (delta.length() / STRIDE).ceil().clamp(1.0, MOST_STRIDES);
        for stride in 0..strides as u32 {
            let shares = [stride, stride + 1].map(|done| f64::from(done) / strides);
            self.go(trail, delta / strides, shares, true);
            if let Some((below, _)) = self.floor(trail.at, STEP).filter(|_| clings) {
                // Down a slope it is a straight line. Off a step, that would cut the corner.
                let before = trail.bends.last().map_or(trail.at - delta / strides, |bend| bend.1);
                if below != trail.at && self.cast(before, below - before).is_some() {
                    trail.bends.push((shares[1], trail.at));
                }
                trail.at = below;
            }
            trail.bends.push((shares[1], trail.at));
        }
    }

    fn go(&self, trail: &mut Trail, delta: DVec3, [mut done, all]: [f64; 2], is_walking: bool) {
        let mut left = delta;
        // What it is already pressing against.
        let mut against: Option<DVec3> = None;
        for _ in 0..MOST_TURNS {
            let Some(hit) = self.cast(trail.at, left) else {
                trail.at += left;
                return;
            };
            trail.at += left * hit.share;
            left *= 1.0 - hit.share;
            done += (all - done) * hit.share;
            trail.bends.push((done, trail.at));
            if is_walking
                && !hit.is_floor()
                && !hit.is_pushable
                && let Some(top) = self.step_up(trail.at, left)
            {
                trail.bends.extend([(done, trail.at.with_y(top.y)), (done, top)]);
                left = (left - (top - trail.at)).with_y(0.0);
                trail.at = top;
                continue;
            }
            trail.hits.push(hit);
            let (normal, along) = turn_aside(left, &hit);
            left = match against.replace(normal).filter(|before| along.dot(*before) < -1e-12) {
                // A floor takes nothing from a level move, so only the wall counts.
                Some(before) if is_walking && before.y > 0.0 => along.with_y(0.0),
                Some(before) => {
                    left.project_onto_normalized(before.cross(normal).normalize_or_zero())
                }
                None => along,
            };
            if left.dot(delta) <= 1e-18 {
                return;
            }
        }
    }

    /// Where it would stand, if what is just ahead is a step.
    fn step_up(&self, from: DVec3, ahead: DVec3) -> Option<DVec3> {
        /// A foothold of so many metres is enough.
        const FOOTHOLD: f64 = 0.02;
        let ahead = ahead.with_y(0.0).clamp_length_max(FOOTHOLD);
        let up = DVec3::Y * (STEP + GRAZE);
        let raised = from + up * self.cast(from, up).map_or(1.0, |hit| hit.share);
        if self.cast(raised, ahead).is_some() {
            return None;
        }
        let (top, floor) = self.floor(raised + ahead, raised.y - from.y)?;
        (top.y > from.y + GRAZE && !floor.is_pushable).then_some(top)
    }

    fn solids_around(&self, point: DVec3) -> impl Iterator<Item = &Hull> {
        let solids = self.0.iter().filter(|obstacle| !obstacle.has_physics);
        solids.map(|obstacle| &obstacle.hull).filter(move |hull| hull.gap(point) < -2.0 * GRAZE)
    }

    pub fn is_buried(&self, point: DVec3) -> bool {
        self.solids_around(point).next().is_some()
    }

    /// A place nearby that is inside nothing solid.
    pub fn way_out(&self, from: DVec3) -> DVec3 {
        let mut at = from;
        // Out of a narrow wedge, each push gains only a little.
        for _ in 0..4 * MOST_TURNS {
            let Some(hull) = self.solids_around(at).next() else {
                return if self.passed_through(from, at).next().is_none() {
                    at
                } else {
                    self.straight_way_out(from)
                };
            };
            let plane = hull.nearest(at);
            at -= plane.normal * plane.gap(at);
        }
        self.straight_way_out(from)
    }

    /// The solids that a straight line goes in at one side of, and out at another.
    fn passed_through(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = &Hull> {
        let solids = self.0.iter().filter(|obstacle| !obstacle.has_physics);
        solids.map(|obstacle| &obstacle.hull).filter(move |hull| {
            hull.cast(from, to - from).is_some_and(|(_, plane)| plane.gap(to) < -RESTING)
        })
    }

    /// For a body that is being crushed. A way that leads through what is crushing it counts as
    /// longer, and one that leads through anything else as much longer.
    fn straight_way_out(&self, from: DVec3) -> DVec3 {
        const MOST_WAYS: usize = 256;
        let toll_metres = |hull: &Hull| if hull.gap(from) < -2.0 * GRAZE { 5.0 } else { 100.0 };
        // The only way may be along a wall that it is merely beside.
        let hulls = self.solids_around(from).chain(self.0.iter().map(|obstacle| &obstacle.hull));
        let normals = hulls.flat_map(Hull::planes).map(|plane| plane.normal);
        let mut best = (f64::INFINITY, from);
        for way in [DVec3::Y].into_iter().chain(normals).take(MOST_WAYS) {
            let mut metres = 0.0;
            while metres < best.0 {
                let at = from + way * metres;
                if let Some(hull) = self.solids_around(at).next() {
                    metres += hull.exit(at, way);
                    continue;
                }
                let cost = metres + self.passed_through(from, at).map(toll_metres).sum::<f64>();
                if cost < best.0 {
                    best = (cost, at);
                }
                break;
            }
        }
        best.1
    }
}

/// The normal of what a hit acts as, and what is left of a move that goes along that.
fn turn_aside(delta: DVec3, hit: &Hit) -> (DVec3, DVec3) {
    let normal = hit.normal;
    if hit.is_floor() {
        // It keeps its pace over the ground, and a fall does not slip down a slope.
        return (normal, delta.with_y(-normal.xz().dot(delta.xz()) / normal.y));
    }
    let along = delta.reject_from_normalized(normal);
    // A steep slope must not lift it, nor a low ceiling press it into the floor.
    if along.y > delta.y.max(0.0) || along.y < 0.0 && delta.y == 0.0 {
        (hit.wall_normal(), delta.reject_from_normalized(hit.wall_normal()))
    } else {
        (normal, along)
    }
}
