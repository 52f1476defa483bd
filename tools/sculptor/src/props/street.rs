//! Things that stand on one leg beside a road.

use glam::{Quat, Vec3, vec2, vec3};

use super::{LEAF, RED, WOOD, YELLOW, up};
use crate::Segments;
use crate::clay::{Clay, Color, circle, on_egg};

pub fn tree() -> Segments {
    let bark = [
        (0.0, 0.0, -90.0),
        (0.27, 0.0, -90.0),
        (0.27, 0.03, 30.0),
        (0.2, 0.16, 18.0),
        (0.16, 0.5, 3.0),
    ];
    let profile: Vec<_> = bark.into_iter().chain([(0.15, 1.0, 0.0), (0.2, 1.7, -8.0)]).collect();
    vec![("trunk", Clay::default().spin(WOOD, &profile).done()), ("crown", crown())]
}

fn crown() -> Clay {
    let mut clay = Clay::default();
    clay.puff(0x72CF55, up(0.38), 0.62, 16);
    // Each tier of boughs: its colour, how many, the first one's yaw, and how far out and up they
    // are.
    for (color, boughs, first, out, height) in
        [(0x3CA648, 5, 10.0, 0.6, -0.3), (LEAF, 4, 55.0, 0.46, 0.14)]
    {
        for yaw in (0..boughs).map(|bough| first + 360.0 * bough as f32 / boughs as f32) {
            let center = on_egg(up(height), Vec3::splat(out), yaw, 0.0);
            let apple = on_egg(center, Vec3::splat(0.55), yaw + 12.0, 12.0 + height * 60.0);
            clay.puff(color, center, 0.54, 14).puff(RED, apple, 0.09, 8);
        }
    }
    clay
}

pub fn sign() -> Segments {
    let post = Clay::default()
        .plank(WOOD, up(0.86), vec3(0.055, 0.86, 0.055), 0.018)
        .puff(YELLOW, up(1.77), 0.07, 12)
        .done();
    vec![
        ("post", post),
        ("frame", Clay::default().block(0xC9853F, Vec3::ZERO, vec3(0.67, 0.37, 0.03), 0.03).done()),
        ("board", Clay::default().plank(0xFFF8E6, Vec3::ZERO, vec3(0.6, 0.3, 0.025), 0.006).done()),
    ]
}

/// The bulb hangs from a crook, so that nothing stands between it and the ground.
pub fn lamp() -> Segments {
    const IRON: Color = 0x2A8C8A;
    const BEND: f32 = 0.24;
    let foot = [
        (0.0, 0.0, -90.0),
        (0.17, 0.0, -90.0),
        (0.17, 0.06, 10.0),
        (0.11, 0.12, 35.0),
        (0.085, 0.22, 6.0),
        (0.075, 0.5, 8.0),
        (0.035, 0.58, 40.0),
    ];
    let arch: Vec<_> =
        (0..=10).map(|step| circle(180.0 - 18.0 * step as f32) * BEND + vec2(BEND, 0.0)).collect();
    let shade = [
        (0.0, -0.1, -90.0),
        (0.13, -0.11, -90.0),
        (0.135, -0.09, 30.0),
        (0.08, -0.03, 55.0),
        (0.0, 0.0, 90.0),
    ];
    let collar = |clay: &mut Clay, center, radius| {
        clay.hoop(YELLOW, center, radius, 0.02, Quat::IDENTITY).done()
    };
    vec![
        ("foot", collar(Clay::default().spin(IRON, &foot), up(0.5), 0.075)),
        ("pole", collar(Clay::default().rod(IRON, Vec3::ZERO, up(1.77), 0.04), up(1.55), 0.04)),
        ("crook", Clay::default().pipe(IRON, &arch, 0.04).done()),
        ("shade", collar(Clay::default().spin(IRON, &shade), up(-0.01), 0.04)),
        ("bulb", Clay::default().puff(0xFFFBEA, Vec3::ZERO, 0.15, 20).done()),
    ]
}
