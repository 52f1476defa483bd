//! A robot with a screen for a face, on the humanoid's skeleton. Its joints are bare balls.

use glam::{Vec3, vec3};

use crate::clay::{Clay, Color};
use crate::person::{HIP, NECK, SHOULDER, down};

const SHELL: Color = 0xC5D2E0;
const PAINT: Color = 0x2F8FE0;
const JOINT: Color = 0x444C63;
const SCREEN: Color = 0x18213A;
const GLOW: Color = 0x7DF9F0;
const RED: Color = 0xFF5D5D;
const YELLOW: Color = 0xFFD166;

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("upper_body", upper_body()),
        ("head", head()),
        (
            "arm",
            strut(0.25, 0.044).ball(PAINT, Vec3::ZERO, 0.068).socket("forearm", down(0.25)).done(),
        ),
        ("forearm", strut(0.22, 0.044).drum(PAINT, down(0.15), down(0.195), 0.052).done()),
        ("hand", hand()),
        ("lower_body", lower_body()),
        ("leg", strut(0.36, 0.064)),
        ("shin", strut(0.35, 0.062).drum(PAINT, down(0.22), down(0.305), 0.072).done()),
        ("foot", foot()),
    ]
}

/// A ball joint, and a rod that runs through a casing to the next joint's centre.
fn strut(length: f32, radius: f32) -> Clay {
    Clay::default()
        .ball(JOINT, Vec3::ZERO, radius)
        .limb(JOINT, Vec3::ZERO, down(length), [radius * 0.6; 2])
        .drum(SHELL, down(radius * 0.95), down(length - radius * 0.95), radius)
        .done()
}

fn upper_body() -> Clay {
    let mut clay = Clay::default();
    clay.ball(JOINT, Vec3::ZERO, 0.105)
        .block(SHELL, vec3(0.0, 0.22, 0.0), vec3(0.16, 0.17, 0.12), 0.06)
        .block(PAINT, vec3(0.0, 0.235, 0.11), vec3(0.1, 0.09, 0.022), 0.02)
        .block(PAINT, vec3(0.0, 0.23, -0.125), vec3(0.1, 0.11, 0.04), 0.03);
    let pulse =
        [(-0.068, 0.0), (-0.03, 0.0), (-0.012, 0.03), (0.012, -0.026), (0.03, 0.0), (0.068, 0.0)];
    clay.stroke(GLOW, &pulse.map(|(x, y)| vec3(x, 0.268 + y, 0.132)), 0.007);
    for (color, x) in [(RED, -0.05), (YELLOW, 0.0), (GLOW, 0.05)] {
        clay.bump(color, vec3(x, 0.19, 0.13), 0.017, Vec3::Z);
    }
    clay.socket("head", NECK).socket("left_arm", SHOULDER + Vec3::X * 0.012).done()
}

fn head() -> Clay {
    let mut clay = Clay::default();
    clay.capsule(JOINT, Vec3::ZERO, Vec3::Y * 0.06, [0.05; 2])
        .block(SHELL, vec3(0.0, 0.18, 0.0), vec3(0.185, 0.14, 0.14), 0.07)
        .block(SCREEN, vec3(0.0, 0.18, 0.135), vec3(0.148, 0.112, 0.03), 0.028)
        .capsule(JOINT, Vec3::Y * 0.31, Vec3::Y * 0.39, [0.014, 0.007])
        .ball(RED, Vec3::Y * 0.4, 0.028);
    for side in [-1.0, 1.0] {
        clay.drum(PAINT, vec3(side * 0.17, 0.18, 0.0), vec3(side * 0.215, 0.18, 0.0), 0.055);
    }
    clay
}

/// A pincer that opens front to back.
fn hand() -> Clay {
    let mut clay = Clay::default();
    clay.ball(JOINT, Vec3::ZERO, 0.036);
    for side in [-1.0, 1.0] {
        let knuckle = vec3(0.0, -0.068, side * 0.042);
        clay.capsule(YELLOW, vec3(0.0, -0.025, side * 0.012), knuckle, [0.022, 0.02]).capsule(
            YELLOW,
            knuckle,
            vec3(0.0, -0.115, side * 0.024),
            [0.02, 0.015],
        );
    }
    clay
}

fn lower_body() -> Clay {
    Clay::default()
        .block(PAINT, down(0.065), vec3(0.148, 0.06, 0.108), 0.05)
        .socket("left_leg", HIP)
        .done()
}

fn foot() -> Clay {
    Clay::default()
        .ball(JOINT, Vec3::ZERO, 0.046)
        .block(SHELL, vec3(0.0, -0.038, 0.042), vec3(0.064, 0.036, 0.112), 0.034)
        .block(JOINT, vec3(0.0, -0.068, 0.042), vec3(0.068, 0.012, 0.118), 0.011)
        .done()
}
