//! A plump bluebird. Wings and legs hang down −Y, and are modelled for the left side.

use glam::{Quat, Vec3, vec2, vec3};

use crate::clay::{Clay, Color, turned};

const BLUE: Color = 0x3FA4F0;
const NAVY: Color = 0x2667C9;
const BREAST: Color = 0xFFE9B8;
const CHEEK: Color = 0xFF9FA8;
const BEAK: Color = 0xFFB12B;
const ORANGE: Color = 0xF0832A;

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("body", body()),
        ("head", head()),
        (
            "beak",
            Clay::default()
                .capsule(ORANGE, Vec3::ZERO, vec3(0.0, 0.0, 0.062), [0.024, 0.006])
                .done(),
        ),
        ("wing", wing()),
        ("wing_tip", wing_tip()),
        ("tail", tail()),
        ("leg", leg()),
        ("foot", foot()),
    ]
}

fn body() -> Clay {
    let center = vec3(0.0, 0.265, 0.0);
    let radii = vec3(0.148, 0.148, 0.172);
    Clay::default()
        .egg(BLUE, center, radii, Quat::IDENTITY)
        .patch(BREAST, center, radii, vec2(0.0, -14.0), 50.0)
        .socket("head", vec3(0.0, 0.37, 0.06))
        .socket("left_wing", vec3(0.128, 0.33, 0.035))
        .socket("tail", vec3(0.0, 0.27, -0.15))
        .socket("left_leg", vec3(0.06, 0.15, 0.0))
        .done()
}

fn head() -> Clay {
    let center = vec3(0.0, 0.08, 0.012);
    let radii = vec3(0.122, 0.115, 0.116);
    let mut clay = Clay::default();
    clay.egg(BLUE, center, radii, Quat::IDENTITY).capsule(
        BEAK,
        vec3(0.0, 0.072, 0.116),
        vec3(0.0, 0.058, 0.195),
        [0.03, 0.006],
    );
    for (pitch, length) in [(12.0, 0.036), (-20.0, 0.046), (-52.0, 0.038)] {
        let turn = turned(0.0, pitch, 0.0);
        let root = center + Vec3::Y * 0.102;
        clay.egg(NAVY, root + turn * Vec3::Y * length, vec3(0.015, length, 0.017), turn);
    }
    for side in [-1.0, 1.0] {
        clay.patch(CHEEK, center, radii, vec2(side * 48.0, -14.0), 11.0);
    }
    clay.socket("beak", vec3(0.0, 0.046, 0.11)).done()
}

/// A flat feather that points down from `root` before it is turned. Its flat sides face along X.
fn feather(clay: &mut Clay, color: Color, root: Vec3, length: f32, turn: Quat) {
    let radii = vec3(0.034, length / 2.0, 0.012);
    clay.egg(color, root + turn * Vec3::NEG_Y * radii.y, radii, turn * turned(90.0, 0.0, 0.0));
}

fn wing() -> Clay {
    Clay::default()
        .ball(BLUE, Vec3::ZERO, 0.032)
        .egg(BLUE, vec3(0.006, -0.07, -0.012), vec3(0.074, 0.098, 0.027), turned(90.0, 0.0, 0.0))
        .socket("tip", vec3(0.006, -0.125, -0.01))
        .done()
}

fn wing_tip() -> Clay {
    let mut clay = Clay::default();
    clay.capsule(NAVY, Vec3::Z * -0.03, Vec3::Z * 0.03, [0.016; 2]);
    for (z, length, pitch) in [(0.028, 0.18, -2.0), (0.0, 0.165, 10.0), (-0.026, 0.135, 24.0)] {
        feather(&mut clay, NAVY, vec3(0.0, 0.025, z), length, turned(0.0, pitch, 0.0));
    }
    clay
}

fn tail() -> Clay {
    let mut clay = Clay::default();
    clay.ball(BLUE, Vec3::ZERO, 0.045);
    for (color, yaw, length) in [(NAVY, -20.0, 0.19), (BLUE, 0.0, 0.22), (NAVY, 20.0, 0.19)] {
        feather(
            &mut clay,
            color,
            Vec3::ZERO,
            length,
            turned(yaw, 115.0, 0.0) * turned(90.0, 0.0, 0.0),
        );
    }
    clay
}

fn leg() -> Clay {
    let ankle = Vec3::NEG_Y * 0.134;
    Clay::default()
        .capsule(BLUE, Vec3::ZERO, ankle * 0.25, [0.038, 0.024])
        .limb(ORANGE, Vec3::ZERO, ankle, [0.013; 2])
        .done()
}

fn foot() -> Clay {
    let mut clay = Clay::default();
    clay.ball(ORANGE, Vec3::ZERO, 0.016);
    for (x, z) in [(-0.034, 0.055), (0.0, 0.07), (0.034, 0.055), (0.0, -0.04)] {
        clay.capsule(ORANGE, Vec3::NEG_Y * 0.003, vec3(x, -0.005, z), [0.013, 0.011]);
    }
    clay
}
