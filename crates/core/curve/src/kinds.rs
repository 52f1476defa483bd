//! Each kind of curve, as Bézier pieces.

use glam::{DVec2, dvec2};

use crate::{CurveError, Kind, LONGEST_MASK, Piece, Style};

/// Each round doubles the points. After five, a quadratic is within about a thousandth of its
/// limit.
const ROUNDS: usize = 5;
/// A curve with very many points needs no more between them.
const MOST_REFINED: usize = 20_000;
/// Each sweep at least halves the error of the slopes, so this many leaves none that an `f64` can
/// hold.
const SWEEPS: usize = 54;

/// The points, carried on past both ends: round again if they wrap, and otherwise reflected through
/// the end point.
#[derive(Clone, Copy)]
struct Endless<'a> {
    points: &'a [DVec2],
    wraps: bool,
}

impl Endless<'_> {
    fn last(self) -> isize {
        self.points.len() as isize - 1
    }

    fn at(self, index: isize) -> DVec2 {
        let count = self.last();
        let first = self.points[0];
        let last = self.points[self.points.len() - 1];
        if self.wraps {
            return match index {
                _ if index == count => dvec2(last.x, first.y),
                _ => {
                    self.points[index.rem_euclid(count) as usize]
                        + DVec2::X * (last.x - first.x) * index.div_euclid(count) as f64
                }
            };
        }
        let laps = index.div_euclid(2 * count);
        let index = index.rem_euclid(2 * count);
        let own = if index <= count {
            self.points[index as usize]
        } else {
            2.0 * last - self.points[(2 * count - index) as usize]
        };
        own + (last - first) * 2.0 * laps as f64
    }
}

fn straight(from: DVec2, to: DVec2) -> Piece {
    [from, from + (to - from) / 3.0, to - (to - from) / 3.0, to]
}

fn slope(from: DVec2, to: DVec2) -> f64 {
    (to.y - from.y) / (to.x - from.x)
}

pub fn pieces(points: &[DVec2], style: Style<'_>) -> Result<Vec<Piece>, CurveError> {
    let points = Endless { points, wraps: style.wraps };
    let at = |index| points.at(index);
    let last = points.last();
    Ok(match style.kind {
        Kind::Linear => (0..last).map(|index| straight(at(index), at(index + 1))).collect(),
        Kind::CatmullRom => hermite(
            points,
            &(0..=last).map(|index| slope(at(index - 1), at(index + 1))).collect::<Vec<_>>(),
        ),
        Kind::Natural => hermite(points, &natural_slopes(points)),
        Kind::Bezier => (0..last)
            .step_by(3)
            .map(|index| match ([0, 1, 2, 3].map(|step| at(index + step)), last - index) {
                ([a, b, ..], 1) => straight(a, b),
                ([a, b, c, _], 2) => [a, (a + 2.0 * b) / 3.0, (2.0 * b + c) / 3.0, c],
                (four, _) => four,
            })
            .collect(),
        Kind::BSpline => (-1..=last)
            .map(|index| {
                let [a, b, c, d] = [-1, 0, 1, 2].map(|step| at(index + step));
                [
                    (a + 4.0 * b + c) / 6.0,
                    (2.0 * b + c) / 3.0,
                    (b + 2.0 * c) / 3.0,
                    (b + 4.0 * c + d) / 6.0,
                ]
            })
            .collect(),
        Kind::Subdivision => subdivided(points, style.mask).ok_or(CurveError::BadMask)?,
    })
}

fn hermite(points: Endless<'_>, slopes: &[f64]) -> Vec<Piece> {
    let piece = |(index, slopes): (isize, &[f64])| {
        let from = points.at(index);
        let to = points.at(index + 1);
        let third = (to.x - from.x) / 3.0;
        [from, from + dvec2(1.0, slopes[0]) * third, to - dvec2(1.0, slopes[1]) * third, to]
    };
    (0..).zip(slopes.windows(2)).map(piece).collect()
}

/// The slopes that make the curvature agree on both sides of every point, by Gauss–Seidel sweeps.
fn natural_slopes(points: Endless<'_>) -> Vec<f64> {
    let last = points.last() as usize;
    // For each point: the weight of the slope before it, and what the chords on either side ask
    // for.
    let equation = |index: usize| {
        let [before, own, after] = [-1, 0, 1].map(|step| points.at(index as isize + step));
        let weight = (after.x - own.x) / (after.x - before.x);
        (weight, 3.0 * (weight * slope(before, own) + (1.0 - weight) * slope(own, after)))
    };
    let equations: Vec<_> = (0..=last).map(equation).collect();
    let mut slopes = vec![0.0; last + 1];
    let (before_first, after_last) = if points.wraps { (last - 1, 1) } else { (1, last - 1) };
    for _ in 0..SWEEPS {
        for (index, (weight, wanted)) in equations.iter().enumerate() {
            let before = slopes[index.checked_sub(1).unwrap_or(before_first)];
            let after = slopes[if index == last { after_last } else { index + 1 }];
            slopes[index] = (wanted - weight * before - (1.0 - weight) * after) / 2.0;
        }
    }
    slopes
}

fn subdivided(points: Endless<'_>, mask: &[f64]) -> Option<Vec<Piece>> {
    let half = |parity: usize| mask.iter().enumerate().skip(parity).step_by(2);
    let sum = |parity| {
        let (sum, size) =
            half(parity).fold((0.0, 0.0), |(sum, size), (_, own)| (sum + own, size + own.abs()));
        Some(sum).filter(|sum: &f64| sum.abs() > size * 1e-3 && mask.len() <= LONGEST_MASK)
    };
    let sums = [sum(0)?, sum(1)?];
    let margin = mask.len() as isize + 1;
    let mut line: Vec<_> =
        (-margin..=points.last() + margin).map(|index| points.at(index)).collect();
    for _ in 0..ROUNDS {
        let refined = |index: usize| {
            half(index % 2).map(|(place, own)| line[(index - place) / 2] * *own).sum::<DVec2>()
                / sums[index % 2]
        };
        line = (mask.len() - 1..2 * line.len()).map(refined).collect();
        if line.len() > MOST_REFINED {
            break;
        }
    }
    // A mask with negative numbers can fold the line back in time.
    line.dedup_by(|later, kept| later.x <= kept.x);
    let first = points.at(0).x;
    let last = points.at(points.last()).x;
    let within = line.windows(2).filter(|pair| pair[1].x > first && pair[0].x < last);
    Some(within.map(|pair| straight(pair[0], pair[1])).collect())
        .filter(|pieces: &Vec<_>| !pieces.is_empty())
}
