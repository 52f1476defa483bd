//! A friendly spider, knee high. Legs point along +X, and are modelled for the left side.

use glam::{Quat, Vec3, vec3};

use crate::clay::{Clay, Color, on_egg, turned};

const FUR: Color = 0x6B4BC8;
const DARK: Color = 0x4A3296;
const GOLD: Color = 0xFFB43B;

const KNEE: f32 = 0.028;
const ANKLE: f32 = 0.023;
/// The radius of the bulges that the eyes lie on, and how far forward they reach.
const BULGE: f32 = 0.09;
const FRONT: f32 = 0.4238;

pub fn segments() -> Vec<(&'static str, Clay)> {
    let out = |metres: f32| Vec3::X * metres;
    vec![
        ("body", body()),
        ("leg", Clay::default().limb(DARK, Vec3::ZERO, out(0.28), [0.036, KNEE]).done()),
        (
            "shin",
            Clay::default()
                .ball(GOLD, Vec3::ZERO, KNEE * 1.4)
                .limb(DARK, Vec3::ZERO, out(0.3), [KNEE, ANKLE])
                .done(),
        ),
        (
            "foot",
            Clay::default()
                .ball(GOLD, Vec3::ZERO, ANKLE * 1.3)
                .capsule(GOLD, Vec3::ZERO, out(0.26), [ANKLE, 0.015])
                .done(),
        ),
    ]
}

fn body() -> Clay {
    let head = vec3(0.0, 0.39, 0.24);
    let face = vec3(0.185, 0.17, 0.17);
    let abdomen = vec3(0.0, 0.48, -0.33);
    let belly = vec3(0.26, 0.245, 0.3);
    let mut clay = Clay::default();
    clay.egg(DARK, vec3(0.0, 0.32, 0.0), vec3(0.16, 0.12, 0.22), Quat::IDENTITY)
        .egg(FUR, head, face, Quat::IDENTITY)
        .egg(FUR, abdomen, belly, Quat::IDENTITY);
    for (yaw, elevation, size) in [
        (0.0, 52.0, 0.06),
        (180.0, 68.0, 0.07),
        (180.0, 30.0, 0.055),
        (75.0, 42.0, 0.045),
        (-75.0, 42.0, 0.045),
    ] {
        let center = on_egg(abdomen, belly * 0.965, yaw, elevation);
        let outward = ((center - abdomen) / (belly * belly)).normalize();
        clay.egg(GOLD, center, vec3(size, 0.017, size), Quat::from_rotation_arc(Vec3::Y, outward));
    }
    for side in [-1.0, 1.0] {
        let bulge = vec3(side * 0.072, 0.432, FRONT - BULGE);
        let small_eye = on_egg(head, face * 0.99, side * 48.0, 40.0);
        clay.egg(FUR, bulge, Vec3::splat(BULGE), turned(0.0, 90.0, 0.0)).bump(
            DARK,
            small_eye,
            0.02,
            small_eye - head,
        );
    }
    clay.socket("left_leg_1", vec3(0.11, 0.3, 0.11))
        .socket("left_leg_2", vec3(0.135, 0.3, 0.04))
        .socket("left_leg_3", vec3(0.135, 0.3, -0.03))
        .socket("left_leg_4", vec3(0.12, 0.3, -0.095))
        .done()
}
