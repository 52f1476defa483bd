//! Curves through points in time, and smooth paths over the ground. It knows nothing of programs or
//! characters.
//!
//! A point's X is its time and its Y is its value. Every kind of curve becomes cubic Bézier pieces
//! whose times only go forwards, so one time always gives exactly one value.

mod kinds;
mod path;

use glam::DVec2;
pub use path::Path;

/// The most numbers in a subdivision mask.
pub const LONGEST_MASK: usize = 12;
/// Chaikin's corner cutting, which closes in on a quadratic B-spline.
pub const QUADRATIC_MASK: [f64; 4] = [1.0, 3.0, 3.0, 1.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Through every point, with no jump in slope or in curvature.
    Natural,
    /// Through every point, with the slope from the point before to the point after.
    CatmullRom,
    Linear,
    /// Cubic pieces through every third point, each drawn towards the two between.
    Bezier,
    /// A uniform cubic, drawn towards the points.
    BSpline,
    /// The points, refined again and again by a mask.
    Subdivision,
}

impl Kind {
    pub const ALL: [Self; 6] = [
        Self::Natural,
        Self::CatmullRom,
        Self::Linear,
        Self::Bezier,
        Self::BSpline,
        Self::Subdivision,
    ];
}

/// How points are joined up.
#[derive(Clone, Copy, Debug)]
pub struct Style<'a> {
    pub kind: Kind,
    /// The last point is the first one come round again, so it takes that one's value and slope.
    pub wraps: bool,
    /// For [`Kind::Subdivision`]. Its even and its odd numbers are each scaled to add up to 1.
    pub mask: &'a [f64],
}

impl From<Kind> for Style<'static> {
    fn from(kind: Kind) -> Self {
        Self { kind, wraps: false, mask: &QUADRATIC_MASK }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveError {
    TooFewPoints,
    /// The point with this index is no later than the one before.
    OutOfOrder(usize),
    BadMask,
}

type Piece = [DVec2; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// Never empty. They may reach past both ends.
    pieces: Vec<Piece>,
    first: f64,
    last: f64,
}

impl Curve {
    pub fn new(points: &[DVec2], style: Style<'_>) -> Result<Self, CurveError> {
        let [first, .., last] = points else { return Err(CurveError::TooFewPoints) };
        if let Some(before) = points.windows(2).position(|pair| pair[0].x >= pair[1].x) {
            return Err(CurveError::OutOfOrder(before + 1));
        }
        Ok(Self { pieces: kinds::pieces(points, style)?, first: first.x, last: last.x })
    }

    /// The times of its first and last points.
    pub fn span(&self) -> [f64; 2] {
        [self.first, self.last]
    }

    /// Outside its span, it stays at the value of the nearer end.
    pub fn at(&self, time: f64) -> f64 {
        let time = time.clamp(self.first, self.last);
        let piece =
            &self.pieces[self.pieces.partition_point(|piece| piece[0].x <= time).saturating_sub(1)];
        cubic(piece.map(|point| point.y), share_at(piece.map(|point| point.x), time))
    }

    /// No less than the whole of its rising and falling.
    pub fn sweep(&self) -> f64 {
        self.pieces
            .iter()
            .flat_map(|piece| piece.windows(2))
            .map(|pair| (pair[1].y - pair[0].y).abs())
            .sum()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.pieces[..])
    }
}

/// Exact at both ends.
fn cubic([a, b, c, d]: [f64; 4], u: f64) -> f64 {
    let v = 1.0 - u;
    v * v * (v * a + 3.0 * u * b) + u * u * (3.0 * v * c + u * d)
}

/// Where a piece's time is `time`, by Newton's method held inside a bracket.
fn share_at(times: [f64; 4], time: f64) -> f64 {
    let [_, b, c, d] = times.map(|own| own - times[0]);
    let wanted = time - times[0];
    if wanted <= 0.0 || wanted >= d {
        return if wanted <= 0.0 { 0.0 } else { 1.0 };
    }
    let mut low = 0.0;
    let mut high = 1.0;
    let mut u = wanted / d;
    for _ in 0..60 {
        let miss = cubic([0.0, b, c, d], u) - wanted;
        if miss.abs() <= d * 1e-12 {
            break;
        }
        (low, high) = if miss < 0.0 { (u, high) } else { (low, u) };
        let slope = 3.0 * ((1.0 - u) * ((1.0 - u) * b + 2.0 * u * (c - b)) + u * u * (d - c));
        let next = u - miss / slope;
        u = if low < next && next < high { next } else { (low + high) / 2.0 };
    }
    u
}
