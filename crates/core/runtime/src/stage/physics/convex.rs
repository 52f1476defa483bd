//! Convex shapes, and where one of them may not go because of another.

use glam::{DAffine3, DMat3, DVec3, Vec3Swizzles as _};
use glass_case::{Bounds, sin_cos_degrees};
use runaway_model::Form;

/// In metres. A body that would cut into something by less than this passes it, so that the joins
/// of a floor or a wall do not catch it.
pub const GRAZE: f64 = 1e-4;
/// Round shapes are treated as having twice so many sides.
const FACETS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convex {
    /// The columns of `halves` lead from its centre to its faces.
    Box {
        centre: DVec3,
        halves: DMat3,
    },
    /// Such a box, less all that is above the slope from its low front edge to its high back one.
    Ramp {
        centre: DVec3,
        halves: DMat3,
    },
    /// Upright.
    Cylinder {
        centre: DVec3,
        radius: f64,
        half_height: f64,
    },
    Triangle([DVec3; 3]),
}

/// Without the noise of `f32`, so that standing on a box of 0.3 m reads as 0.3.
fn tidy(point: DVec3) -> DVec3 {
    (point * 1e6).round() / 1e6
}

impl Convex {
    /// A cylinder that is tipped or squashed becomes its box.
    pub fn filling(form: Form, bounds: Bounds, place: &DAffine3) -> Self {
        let half = DMat3::from_diagonal(bounds.size().as_dvec3() / 2.0);
        let halves = place.matrix3 * half;
        let halves =
            DMat3::from_cols(tidy(halves.x_axis), tidy(halves.y_axis), tidy(halves.z_axis));
        let centre = tidy(place.transform_point3(bounds.center().as_dvec3()));
        let [width, depth] = [halves.x_axis, halves.z_axis].map(DVec3::length);
        let is_round = halves.y_axis.xz().length() < GRAZE && (width - depth).abs() < 0.1 * width;
        match form {
            Form::Cylinder if is_round => Self::Cylinder {
                centre,
                radius: width.max(depth),
                half_height: halves.y_axis.y.abs(),
            },
            Form::Box | Form::Cylinder => Self::Box { centre, halves },
            Form::Ramp => Self::Ramp { centre, halves },
        }
    }

    pub fn cube(half: f64) -> Self {
        Self::Box { centre: DVec3::ZERO, halves: DMat3::IDENTITY * half }
    }

    pub fn moved(mut self, offset: DVec3) -> Self {
        match &mut self {
            Self::Box { centre, .. }
            | Self::Ramp { centre, .. }
            | Self::Cylinder { centre, .. } => {
                *centre += offset;
            }
            Self::Triangle(corners) => *corners = corners.map(|corner| corner + offset),
        }
        self
    }

    /// How far along `way` its farthest point is.
    pub fn reach(&self, way: DVec3) -> f64 {
        match *self {
            Self::Box { centre, halves } => {
                centre.dot(way) + (halves.transpose() * way).abs().element_sum()
            }
            Self::Ramp { centre, halves } => {
                let DVec3 { x, y, z } = halves.transpose() * way;
                centre.dot(way) + x.abs() + (z.abs() - y).max(y - z)
            }
            Self::Cylinder { centre, radius, half_height } => {
                centre.dot(way) + radius * way.xz().length() + half_height * way.y.abs()
            }
            Self::Triangle([a, b, c]) => a.dot(way).max(b.dot(way)).max(c.dot(way)),
        }
    }

    pub fn region(&self) -> Region {
        let corner =
            |sign: f64| DVec3::from(DVec3::AXES.map(|axis| self.reach(axis * sign) * sign));
        Region { low: corner(-1.0), high: corner(1.0) }
    }

    /// The ways that its edges run. Those that it does not need are zero.
    fn edges(&self) -> [DVec3; 4] {
        match *self {
            Self::Box { halves, .. } => [halves.x_axis, halves.y_axis, halves.z_axis, DVec3::ZERO],
            Self::Ramp { halves, .. } => {
                [halves.x_axis, halves.y_axis, halves.z_axis, halves.y_axis - halves.z_axis]
            }
            Self::Cylinder { .. } => [DVec3::Y, DVec3::ZERO, DVec3::ZERO, DVec3::ZERO],
            Self::Triangle([a, b, c]) => [b - a, c - b, a - c, DVec3::ZERO],
        }
        .map(DVec3::normalize_or_zero)
    }
}

/// A box along the world's axes.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub low: DVec3,
    pub high: DVec3,
}

impl Region {
    pub fn between(a: DVec3, b: DVec3) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    /// All that `other` covers as its origin goes anywhere in this.
    pub fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }

    pub fn grown(self, metres: f64) -> Self {
        Self { low: self.low - metres, high: self.high + metres }
    }

    pub fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub normal: DVec3,
    offset: f64,
}

impl Plane {
    /// How far in front of it a point is.
    pub fn gap(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// Where a body's origin may not go: behind all of these planes, which an obstacle has been grown
/// to by the body's shape.
///
/// Any planes would keep the two apart. These are enough to let them meet, to within 2% of a round
/// one's radius, and they do not change as the body moves, so it slides without jitter.
#[derive(Debug)]
pub struct Hull(Vec<Plane>);

impl Hull {
    /// `shape` is about the body's origin.
    pub fn new(obstacle: &Convex, shape: &Convex) -> Self {
        let mut planes: Vec<Plane> = Vec::with_capacity(24);
        let mut add = |way: DVec3| {
            let Some(normal) = way.try_normalize().filter(|_| way.length_squared() > 1e-12) else {
                return;
            };
            if planes.iter().step_by(2).all(|known| known.normal.dot(normal).abs() < 1.0 - 1e-12) {
                planes.extend([normal, -normal].map(|normal| Plane {
                    normal,
                    offset: obstacle.reach(normal) + shape.reach(-normal),
                }));
            }
        };
        add(DVec3::Y);
        let both = [obstacle.edges(), shape.edges()];
        let edges = both.as_flattened();
        for (index, edge) in edges.iter().enumerate() {
            for other in &edges[..index] {
                add(edge.cross(*other));
            }
        }
        if [obstacle, shape].iter().any(|it| matches!(it, Convex::Cylinder { .. })) {
            for facet in 0..FACETS {
                let (sin, cos) = sin_cos_degrees(f64::from(180 * facet) / f64::from(FACETS));
                for edge in edges {
                    add(edge.cross(DVec3::new(sin, 0.0, cos)));
                }
            }
        }
        Self(planes)
    }

    pub fn ground(shape: &Convex, height: f64) -> Self {
        Self(vec![Plane { normal: DVec3::Y, offset: height + shape.reach(DVec3::NEG_Y) }])
    }

    pub fn planes(&self) -> &[Plane] {
        &self.0
    }

    /// The plane that a point is farthest in front of, or else least far behind.
    pub fn nearest(&self, point: DVec3) -> Plane {
        let better = |best: Plane, next: &Plane| {
            if next.gap(point) > best.gap(point) { *next } else { best }
        };
        self.0.iter().fold(self.0[0], better)
    }

    pub fn gap(&self, point: DVec3) -> f64 {
        self.nearest(point).gap(point)
    }

    /// The share of a move that can be made before it is stopped, and by which plane. From inside,
    /// only going deeper is stopped.
    pub fn cast(&self, from: DVec3, delta: DVec3) -> Option<(f64, Plane)> {
        let mut entry: Option<(f64, Plane)> = None;
        let mut exit = 1.0_f64;
        for plane in &self.0 {
            let gap = plane.gap(from) + GRAZE;
            let closing = -plane.normal.dot(delta);
            if gap > 0.0 && gap >= closing {
                return None;
            } else if gap > 0.0 && entry.is_none_or(|(latest, _)| gap / closing > latest) {
                entry = Some((gap / closing, *plane));
            } else if closing < 0.0 {
                exit = exit.min(gap / closing);
            }
        }
        let (share, plane) = entry.unwrap_or_else(|| (0.0, self.nearest(from)));
        let closing = -plane.normal.dot(delta);
        (share <= exit && closing > 1e-12).then(|| ((plane.gap(from) / closing).max(0.0), plane))
    }

    /// How far a point that is inside must go along `way` to be out.
    pub fn exit(&self, point: DVec3, way: DVec3) -> f64 {
        let ahead = self.0.iter().filter(|plane| plane.normal.dot(way) > 1e-9);
        ahead.map(|plane| -plane.gap(point) / plane.normal.dot(way)).fold(f64::INFINITY, f64::min)
    }
}
