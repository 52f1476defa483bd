//! Plain shapes of exact sizes, for stacking and stretching.

use glam::{Quat, Vec3, vec3};

use super::{BLUE, INK, RED, TEAL, WHITE, YELLOW, up};
use crate::Segments;
use crate::clay::{Clay, Color, turned};
use crate::details::on_sphere;

pub fn ball() -> Segments {
    const RADIUS: f32 = 0.15;
    let center = up(RADIUS);
    let forward = turned(0.0, 90.0, 0.0);
    let mut clay = Clay::default();
    for gore in 0..6 {
        clay.sheet([RED, WHITE][gore % 2], 13, 5, |ring, side| {
            let latitude = (15.0 * ring as f32 - 90.0).clamp(-80.0, 80.0);
            let normal = forward * on_sphere(15.0 * (gore * 4 + side) as f32, latitude);
            (center + normal * RADIUS, normal)
        });
    }
    // The dark buttons show it turning even when it has been given one colour.
    for pole in [forward, turned(0.0, -90.0, 0.0)] {
        clay.grid(INK, 2, 24, |ring, side| {
            let normal = pole * on_sphere(15.0 * side as f32, [80.0, 90.0][ring]);
            (center + normal * RADIUS, normal)
        });
    }
    vec![("ball", clay)]
}

pub fn cube() -> Segments {
    vec![("box", Clay::default().block(0xF5A93F, up(0.5), Vec3::splat(0.5), 0.015).done())]
}

pub fn cylinder() -> Segments {
    let profile = [
        (0.0, 0.0, -90.0),
        (0.48, 0.0, -90.0),
        (0.494, 0.006, -45.0),
        (0.5, 0.02, 0.0),
        (0.5, 0.98, 0.0),
        (0.494, 0.994, 45.0),
        (0.48, 1.0, 90.0),
        (0.0, 1.0, 90.0),
    ];
    vec![("cylinder", Clay::default().spin(TEAL, &profile).done())]
}

/// Each stripe is a segment about the middle of its underside, so that the boxes narrow as the cone
/// does.
pub fn cone() -> Segments {
    const ORANGE: Color = 0xFF7A33;
    const SLANT: f32 = 25.7;
    // The edge of the stripe that starts at `floor`, at `height` above that.
    let edge = |floor: f32, height: f32| (0.5096 - 0.481 * (floor + height), height, SLANT);
    let stripe =
        |color, floor| Clay::default().spin(color, &[edge(floor, 0.0), edge(floor, 0.2)]).done();
    let base = [
        (0.0, 0.0, -90.0),
        (0.485, 0.0, -90.0),
        (0.5, 0.012, -10.0),
        edge(0.0, 0.026),
        edge(0.0, 0.2),
    ];
    let tip = [edge(0.8, 0.0), edge(0.8, 0.172), (0.025, 0.193, 58.0), (0.0, 0.2, 90.0)];
    vec![
        ("base", Clay::default().spin(ORANGE, &base).done()),
        ("low", stripe(WHITE, 0.2)),
        ("middle", stripe(ORANGE, 0.4)),
        ("high", stripe(WHITE, 0.6)),
        ("tip", Clay::default().spin(ORANGE, &tip).done()),
    ]
}

/// The rim lies beside the deck and not over it, so that the top is level and nothing flickers.
pub fn platform() -> Segments {
    const HEIGHT: f32 = 0.2;
    const DECK: f32 = 0.84;
    const STRIPES: usize = 9;
    // Across the rim: distance from the middle, height, and the latitude of the normal.
    const SECTION: [(f32, f32, f32); 6] = [
        (DECK, 0.0, -90.0),
        (0.98, 0.0, -90.0),
        (1.0, 0.02, 0.0),
        (1.0, HEIGHT - 0.02, 0.0),
        (0.98, HEIGHT, 90.0),
        (DECK, HEIGHT, 90.0),
    ];
    let mut clay = Clay::default();
    for (edge, stripe) in (0..4 * STRIPES).map(|at| (at / STRIPES, at % STRIPES)) {
        let turn = Quat::from_rotation_y((90.0 * edge as f32).to_radians());
        clay.sheet([YELLOW, INK][stripe % 2], 2, SECTION.len(), |end, corner| {
            let (out, height, latitude) = SECTION[corner];
            let along = (2.0 * (stripe + end) as f32 / STRIPES as f32 - 1.0).clamp(-out, out);
            (turn * vec3(out, height, along), turn * on_sphere(0.0, latitude))
        });
    }
    let corners = [(-DECK, DECK), (DECK, DECK), (DECK, -DECK), (-DECK, -DECK)];
    clay.face(BLUE, &corners.map(|(x, z)| vec3(x, HEIGHT, z)))
        .face(BLUE, &corners.map(|(x, z)| vec3(x, 0.0, -z)));
    vec![("platform", clay)]
}
