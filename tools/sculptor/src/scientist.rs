//! An old scientist in glasses and a lab coat, on the humanoid's skeleton.

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::clay::{Clay, Color, on_egg, turned};
use crate::person::{HIP, KNEE, Look, SKULL, down, profile};

const HAIR: Color = 0xF0F0F4;
const COAT: Color = 0xF1F5FB;
const SEAM: Color = 0xB4C2D8;
const JUMPER: Color = 0x1FA3B0;
const RED: Color = 0xE0404E;
const FRAMES: Color = 0x5B3596;
const TROUSERS: Color = 0x565073;

const SLEEVE: f32 = 0.049;

const LOOK: Look = Look {
    skin: 0xF6CFB6,
    cheek: 0xF2A79A,
    top: COAT,
    trim: JUMPER,
    bottom: TROUSERS,
    shoe: 0x8A5230,
    sole: 0x3D2A20,
};

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("upper_body", upper_body()),
        ("head", head()),
        ("arm", Clay::default().limb(COAT, Vec3::ZERO, down(0.25), [0.059, SLEEVE]).done()),
        ("forearm", forearm()),
        ("hand", LOOK.hand()),
        ("lower_body", coat_tails()),
        ("leg", LOOK.trouser_leg()),
        ("shin", Clay::default().limb(TROUSERS, Vec3::ZERO, down(0.35), [KNEE, 0.054]).done()),
        ("foot", LOOK.foot()),
    ]
}

fn upper_body() -> Clay {
    let mut clay = LOOK.upper_body();
    clay.egg(JUMPER, vec3(0.0, 0.295, 0.092), vec3(0.058, 0.1, 0.036), Quat::IDENTITY)
        .block(SEAM, vec3(0.092, 0.17, 0.088), vec3(0.028, 0.03, 0.016), 0.008)
        .capsule(RED, vec3(0.084, 0.19, 0.099), vec3(0.084, 0.228, 0.103), [0.007; 2]);
    for side in [-1.0, 1.0] {
        let lapel =
            [(0.066, 0.385, 0.068), (0.06, 0.345, 0.106), (0.046, 0.28, 0.12), (0.0, 0.19, 0.116)];
        clay.stroke(SEAM, &lapel.map(|(x, y, z)| vec3(x * side, y, z)), 0.009).capsule(
            RED,
            vec3(0.0, 0.352, 0.122),
            vec3(side * 0.034, 0.352, 0.118),
            [0.008, 0.019],
        );
    }
    for height in [0.14, 0.05] {
        clay.bump(TROUSERS, vec3(0.0, height, 0.11), 0.012, Vec3::Z);
    }
    clay
}

fn head() -> Clay {
    let (center, radii) = SKULL;
    let mut clay = LOOK.head(add_wild_hair);
    for side in [-1.0, 1.0] {
        let lens = center + vec3(side * 0.061, 0.011, 0.16);
        let turn = turned(side * 14.0, 90.0, 0.0);
        let rim = |across: f32| lens + turn * Vec3::X * side * across;
        let temple = on_egg(center, radii * 1.04, side * 62.0, 5.0);
        clay.hoop(FRAMES, lens, 0.049, 0.006, turn)
            .stroke(
                FRAMES,
                &[center + vec3(0.0, 0.022, 0.172), rim(-0.049) + Vec3::Y * 0.006],
                0.005,
            )
            .stroke(
                FRAMES,
                &[rim(0.049), temple, on_egg(center, radii * 1.02, side * 88.0, 5.0)],
                0.005,
            );
    }
    clay
}

fn add_wild_hair(head: &mut Clay) {
    let (center, radii) = SKULL;
    head.cap(HAIR, center + vec3(0.0, 0.004, -0.006), radii * 1.06, turned(0.0, -52.0, 0.0), -3.0);
    for side in [-1.0, 1.0] {
        for (yaw, elevation, size) in
            [(98.0, 14.0, 0.058), (76.0, 40.0, 0.06), (36.0, 62.0, 0.062), (140.0, 36.0, 0.07)]
        {
            let outward = on_egg(Vec3::ZERO, radii, side * yaw, elevation);
            head.cap(
                HAIR,
                center + outward,
                Vec3::splat(size),
                Quat::from_rotation_arc(Vec3::Y, outward.normalize()),
                -20.0,
            );
        }
    }
}

fn forearm() -> Clay {
    Clay::default()
        .limb(COAT, Vec3::ZERO, down(0.19), [SLEEVE, 0.045])
        .drum(JUMPER, down(0.18), down(0.22), 0.038)
        .done()
}

/// Flared, so that the thighs stay inside during a walk.
fn coat_tails() -> Clay {
    #[rustfmt::skip]
    let outline = profile(&[
        (0.0, -0.235), (0.184, -0.235), (0.198, -0.231), (0.2, -0.215), (0.18, -0.12),
        (0.158, -0.04), (0.135, 0.005), (0.115, 0.04), (0.07, 0.068), (0.0, 0.078),
    ]);
    let opening = [(-0.02, 0.128), (-0.04, 0.136), (-0.12, 0.155), (-0.22, 0.172)];
    Clay::default()
        .lathe(COAT, &outline, Affine3A::from_scale(vec3(1.0, 1.0, 0.86)))
        .stroke(SEAM, &opening.map(|(y, z)| vec3(0.0, y, z)), 0.005)
        .socket("left_leg", HIP)
        .done()
}
