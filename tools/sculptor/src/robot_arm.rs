//! A factory arm with a screen for a face on its turntable. Every link points up +Y, and the finger
//! is the left one.

use glam::{Quat, Vec3, vec3};

use crate::clay::{Clay, Color, on_egg};

const PAINT: Color = 0xFFB81F;
const STEEL: Color = 0xC5D2E0;
const JOINT: Color = 0x444C63;
const SCREEN: Color = 0x18213A;
const TEAL: Color = 0x22B8B0;

/// How far forward the screen is.
const FRONT: f32 = 0.218;

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("base", base()),
        ("turntable", turntable()),
        ("shoulder", link(0.5, 0.095, "elbow")),
        ("elbow", link(0.42, 0.08, "wrist")),
        ("wrist", wrist()),
        ("finger", finger()),
    ]
}

fn up(metres: f32) -> Vec3 {
    Vec3::Y * metres
}

fn base() -> Clay {
    let mut clay = Clay::default();
    clay.drum(JOINT, Vec3::ZERO, up(0.06), 0.31).drum(STEEL, up(0.04), up(0.1), 0.235);
    for bolt in 0..8 {
        clay.bump(
            STEEL,
            on_egg(up(0.06), Vec3::splat(0.267), 22.5 + 45.0 * bolt as f32, 0.0),
            0.018,
            Vec3::Y,
        );
    }
    clay.socket("turntable", up(0.1)).done()
}

fn turntable() -> Clay {
    let center = up(0.11);
    let radii = vec3(0.215, 0.19, 0.215);
    Clay::default()
        .cap(PAINT, center, radii, Quat::IDENTITY, -32.0)
        .drum(TEAL, Vec3::ZERO, up(0.03), 0.205)
        .block(SCREEN, vec3(0.0, 0.13, FRONT - 0.06), vec3(0.125, 0.088, 0.06), 0.026)
        .socket("shoulder", up(0.33))
        .done()
}

/// A hinge, and a beam that ends inside the next hinge.
fn link(length: f32, hinge: f32, next: &'static str) -> Clay {
    let axle = Vec3::X * hinge * 0.95;
    Clay::default()
        .drum(JOINT, -axle, axle, hinge)
        .drum(TEAL, -axle * 1.18, axle * 1.18, hinge * 0.55)
        .limb(STEEL, Vec3::ZERO, up(length), [hinge * 0.45; 2])
        .capsule(PAINT, up(hinge * 1.1), up(length - hinge * 1.6), [hinge * 0.78, hinge * 0.68])
        .socket(next, up(length))
        .done()
}

fn wrist() -> Clay {
    Clay::default()
        .ball(JOINT, Vec3::ZERO, 0.06)
        .drum(STEEL, up(0.03), up(0.09), 0.045)
        .block(PAINT, up(0.105), vec3(0.09, 0.035, 0.05), 0.026)
        .socket("left_finger", vec3(0.055, 0.13, 0.0))
        .done()
}

fn finger() -> Clay {
    let knuckle = vec3(0.028, 0.08, 0.0);
    let tip = vec3(-0.008, 0.155, 0.0);
    Clay::default()
        .ball(JOINT, Vec3::ZERO, 0.03)
        .capsule(STEEL, Vec3::ZERO, knuckle, [0.022; 2])
        .capsule(TEAL, knuckle, tip, [0.026, 0.018])
        .done()
}
