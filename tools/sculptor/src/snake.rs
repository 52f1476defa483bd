//! A grass-green snake with its head held up. The chest points along +Z, and the tail's links along
//! −Z.

use glam::{Affine3A, Quat, Vec3, vec2, vec3};

use crate::clay::{Clay, Color, on_egg};

const GREEN: Color = 0x4DBB4F;
const DARK: Color = 0x1E6B3A;
const BELLY: Color = 0xFBE78A;
const SPOT: Color = 0xFF9F2E;
const TONGUE: Color = 0xEE4266;

/// Every link is this long, so that each can follow in the track of the one before.
const LINK: f32 = 0.2;
const GIRTH: f32 = 0.082;
const THROAT: f32 = 0.074;

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("body", body()),
        ("chest", link(Vec3::ZERO, 1.0, [GIRTH, THROAT], "neck")),
        ("neck", neck()),
        ("head", head()),
        ("tongue", tongue()),
        ("back", link(Vec3::ZERO, -1.0, [GIRTH, 0.08], "belly")),
        ("belly", link(Vec3::ZERO, -1.0, [0.08, 0.072], "coil")),
        ("coil", link(Vec3::ZERO, -1.0, [0.072, 0.06], "tail")),
        ("tail", link(Vec3::ZERO, -1.0, [0.06, 0.043], "tip")),
        ("tip", tip()),
    ]
}

/// Its far end is lower by as much as it is thinner, which keeps its underside on the ground.
fn link(start: Vec3, direction: f32, radii: [f32; 2], next: &'static str) -> Clay {
    let end = start + vec3(0.0, radii[1] - radii[0], direction * LINK);
    let place = Affine3A::from_rotation_translation(
        Quat::from_rotation_arc(Vec3::Y, (end - start).normalize()),
        start,
    );
    let ring = |share: f32, proud: f32| {
        vec2(radii[0] + (radii[1] - radii[0]) * share + proud, LINK * share)
    };
    let band = |from: f32, to: f32, proud: f32| {
        [ring(from - 0.02, -0.002), ring(from, proud), ring(to, proud), ring(to + 0.02, -0.002)]
    };
    Clay::default()
        .limb(GREEN, start, end, radii)
        .lathe(DARK, &band(0.32, 0.68, 0.002), place)
        .lathe(SPOT, &band(0.43, 0.57, 0.004), place)
        .socket(next, end)
        .done()
}

fn body() -> Clay {
    let rear = vec3(0.0, GIRTH, -LINK / 2.0);
    link(rear, 1.0, [GIRTH; 2], "chest").socket("back", rear).done()
}

/// Modelled already rising, so that the head yaws about an upright axis.
fn neck() -> Clay {
    let top = vec3(0.0, 0.23, 0.08);
    let front = vec3(0.0, -0.006, 0.021);
    Clay::default()
        .capsule(GREEN, Vec3::ZERO, top, [THROAT, 0.062])
        .capsule(BELLY, front + top * 0.06, top + front, [0.06, 0.048])
        .socket("head", top)
        .done()
}

fn head() -> Clay {
    let center = vec3(0.0, 0.045, 0.055);
    let radii = vec3(0.128, 0.092, 0.15);
    let mut clay = Clay::default();
    clay.egg(GREEN, center, radii, Quat::IDENTITY)
        .patch(BELLY, center, radii, vec2(0.0, -68.0), 50.0)
        .patch(SPOT, center, radii, vec2(180.0, 55.0), 18.0);
    for side in [-1.0, 1.0] {
        let brow = center + vec3(side * 0.058, 0.074, 0.045);
        clay.ball(GREEN, brow, 0.053).ball(DARK, vec3(side * 0.022, 0.066, 0.1988), 0.007);
    }
    clay.socket("tongue", on_egg(center, radii * 0.95, 0.0, -18.0)).done()
}

fn tongue() -> Clay {
    let fork = vec3(0.0, -0.014, 0.06);
    let mut clay = Clay::default();
    clay.capsule(TONGUE, Vec3::ZERO, fork, [0.011, 0.009]);
    for side in [-1.0, 1.0] {
        clay.capsule(TONGUE, fork, fork + vec3(side * 0.02, -0.01, 0.034), [0.008, 0.005]);
    }
    clay
}

/// Curled up, so that it shows from the front.
fn tip() -> Clay {
    let low = vec3(0.0, 0.0, -0.09);
    let middle = vec3(0.0, 0.045, -0.16);
    let high = vec3(0.0, 0.125, -0.19);
    Clay::default()
        .capsule(GREEN, Vec3::ZERO, low, [0.043, 0.036])
        .capsule(GREEN, low, middle, [0.036, 0.028])
        .capsule(SPOT, middle, high, [0.03, 0.014])
        .done()
}
