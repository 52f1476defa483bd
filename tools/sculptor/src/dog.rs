//! A floppy-eared puppy. Legs hang down −Y, and are modelled for the left side.

use glam::{Quat, Vec3, vec2, vec3};

use crate::clay::{Clay, Color, turned};

const FUR: Color = 0xDE9A4A;
const BROWN: Color = 0x83492A;
const CREAM: Color = 0xFFF3DF;
const NOSE: Color = 0x2B1D22;
const TONGUE: Color = 0xF2708A;
const COLLAR: Color = 0xE03A48;
const TAG: Color = 0xFFD166;

/// The thigh and the shin are equally long, so that a folded leg keeps its paw under its hip.
const BONE: f32 = 0.125;
const KNEE: f32 = 0.044;
const ANKLE: f32 = 0.038;

pub fn segments() -> Vec<(&'static str, Clay)> {
    let bone = |radii| Clay::default().limb(FUR, Vec3::ZERO, Vec3::NEG_Y * BONE, radii).done();
    vec![
        ("body", body()),
        ("head", head()),
        ("jaw", jaw()),
        ("ear", ear()),
        ("tail", tail()),
        ("front_leg", bone([0.06, KNEE])),
        ("back_leg", bone([0.074, KNEE])),
        ("shin", bone([KNEE, ANKLE])),
        ("paw", paw()),
    ]
}

fn body() -> Clay {
    let chest = vec3(0.0, 0.35, 0.14);
    let rump = vec3(0.0, 0.34, -0.15);
    let neck = vec3(0.0, 0.47, 0.205);
    Clay::default()
        .capsule(FUR, rump, chest, [0.122, 0.135])
        .patch(CREAM, chest, Vec3::splat(0.135), vec2(0.0, -12.0), 42.0)
        .egg(BROWN, vec3(0.0, 0.385, -0.04), vec3(0.126, 0.098, 0.14), Quat::IDENTITY)
        .capsule(FUR, chest + vec3(0.0, 0.04, 0.025), neck, [0.095, 0.082])
        .hoop(COLLAR, neck + vec3(0.0, -0.018, -0.006), 0.088, 0.018, turned(0.0, 26.0, 0.0))
        .egg(TAG, vec3(0.0, 0.385, 0.292), vec3(0.024, 0.024, 0.009), Quat::IDENTITY)
        .socket("head", neck)
        .socket("tail", vec3(0.0, 0.4, -0.235))
        .socket("front_left_leg", vec3(0.08, 0.3, 0.15))
        .socket("back_left_leg", vec3(0.08, 0.3, -0.15))
        .done()
}

fn head() -> Clay {
    let center = vec3(0.0, 0.115, 0.04);
    let radii = vec3(0.145, 0.135, 0.135);
    let mut clay = Clay::default();
    clay.egg(FUR, center, radii, Quat::IDENTITY)
        .egg(CREAM, vec3(0.0, 0.082, 0.175), vec3(0.066, 0.046, 0.075), Quat::IDENTITY)
        .egg(NOSE, vec3(0.0, 0.104, 0.24), vec3(0.031, 0.022, 0.021), Quat::IDENTITY);
    for side in [-1.0, 1.0] {
        clay.egg(
            CREAM,
            vec3(side * 0.034, 0.068, 0.188),
            vec3(0.046, 0.036, 0.056),
            Quat::IDENTITY,
        );
    }
    clay.socket("jaw", vec3(0.0, 0.04, 0.1)).socket("left_ear", vec3(0.108, 0.2, 0.025)).done()
}

fn jaw() -> Clay {
    Clay::default()
        .egg(CREAM, vec3(0.0, -0.01, 0.055), vec3(0.054, 0.026, 0.078), Quat::IDENTITY)
        .egg(TONGUE, vec3(0.0, 0.004, 0.092), vec3(0.028, 0.011, 0.058), turned(0.0, 16.0, 0.0))
        .done()
}

fn ear() -> Clay {
    Clay::default()
        .ball(BROWN, Vec3::ZERO, 0.032)
        .egg(BROWN, vec3(0.012, -0.075, 0.0), vec3(0.06, 0.1, 0.027), turned(70.0, 0.0, 0.0))
        .done()
}

fn tail() -> Clay {
    let bend = vec3(0.0, 0.075, -0.07);
    let tip = vec3(0.0, 0.16, -0.08);
    Clay::default()
        .capsule(FUR, Vec3::ZERO, bend, [0.032, 0.03])
        .capsule(FUR, bend, bend.lerp(tip, 0.5), [0.03, 0.026])
        .capsule(CREAM, bend.lerp(tip, 0.55), tip, [0.028, 0.017])
        .done()
}

fn paw() -> Clay {
    let mut clay = Clay::default();
    clay.ball(CREAM, Vec3::ZERO, ANKLE * 1.06).cap(
        CREAM,
        vec3(0.0, -0.03, 0.016),
        vec3(0.05, 0.04, 0.06),
        Quat::IDENTITY,
        -30.0,
    );
    for x in [-0.026_f32, 0.0, 0.026] {
        clay.ball(CREAM, vec3(x, -0.031, 0.064 - x.abs() * 0.35), 0.019);
    }
    clay
}
