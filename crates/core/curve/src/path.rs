use glam::{DVec2, dvec2};

use crate::{Curve, Kind, Style};

/// Points nearer than this, in metres, are one.
const APART: f64 = 1e-6;
const SAMPLES_BETWEEN_POINTS: usize = 32;
const MOST_SAMPLES: usize = 8192;

/// A smooth way through points on the ground. Each curve's time is the share of the whole length
/// that has been covered.
#[derive(Clone, Debug)]
pub struct Path {
    pub x: Curve,
    pub z: Curve,
    /// In degrees from +Z towards +X. It never jumps by a whole turn.
    pub heading: Curve,
    pub metres: f64,
}

/// Each point with how far along the straight lines between them it lies. Repeats are left out.
fn measured(points: impl Iterator<Item = DVec2>) -> Vec<(f64, DVec2)> {
    let mut kept: Vec<(f64, DVec2)> = Vec::new();
    for point in points {
        match kept.last().map(|&(along, last)| (along, last.distance(point))) {
            None => kept.push((0.0, point)),
            Some((along, step)) if step > APART.max(along * 1e-9) => {
                kept.push((along + step, point));
            }
            Some(_) => {}
        }
    }
    kept
}

fn coordinates(points: &[(f64, DVec2)], style: Style<'_>) -> Option<[Curve; 2]> {
    let length = points.last()?.0;
    let curve = |axis: usize| {
        Curve::new(
            &points
                .iter()
                .map(|(along, point)| dvec2(along / length, point[axis]))
                .collect::<Vec<_>>(),
            style,
        )
        .ok()
    };
    Some([curve(0)?, curve(1)?])
}

impl Path {
    /// `points` are X and Z. If it `wraps`, it comes back to the first. `None` if it would go
    /// nowhere.
    pub fn new(points: &[DVec2], wraps: bool) -> Option<Self> {
        let knots = measured(points.iter().chain(points.first().filter(|_| wraps)).copied());
        let [x, z] = coordinates(&knots, Style { wraps, ..Kind::Natural.into() })?;
        let length = knots.last()?.0;
        let each = (MOST_SAMPLES / knots.len()).clamp(1, SAMPLES_BETWEEN_POINTS);
        let shares = knots.windows(2).flat_map(|pair| {
            (0..each).map(move |step| {
                (pair[0].0 + (pair[1].0 - pair[0].0) * step as f64 / each as f64) / length
            })
        });
        // Measured again between close samples, the way along it is its true length, and so the
        // speed is steady.
        let samples = measured(shares.chain([1.0]).map(|share| dvec2(x.at(share), z.at(share))));
        let [x, z] = coordinates(&samples, Style { wraps, ..Kind::Natural.into() })?;
        let metres = samples.last()?.0;

        let mut headings: Vec<DVec2> = Vec::new();
        for share in samples.iter().map(|(along, _)| along / metres) {
            let change = |curve: &Curve| curve.at(share + 1e-7) - curve.at(share - 1e-7);
            let degrees = libm::atan2(change(&x), change(&z)).to_degrees();
            let laps = headings.last().map_or(0.0, |before| ((before.y - degrees) / 360.0).round());
            headings.push(dvec2(share, degrees + 360.0 * laps));
        }
        Some(Self { heading: Curve::new(&headings, Kind::Linear.into()).ok()?, x, z, metres })
    }
}
