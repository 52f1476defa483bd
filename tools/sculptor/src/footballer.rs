//! A footballer in a number 7 shirt, on the humanoid's skeleton.

use glam::{Quat, Vec3, vec3};

use crate::clay::{Clay, Color, on_egg, turned};
use crate::person::{ANKLE, Look, SKULL, down};

const SKIN: Color = 0x7A4A30;
const HAIR: Color = 0x241917;
const KIT: Color = 0x14A05A;
const WHITE: Color = 0xF7F7FA;
const SHORTS: Color = 0x22346B;
const BOOT: Color = 0xFFC425;

const BARE_KNEE: f32 = 0.056;

const LOOK: Look = Look {
    skin: SKIN,
    cheek: 0x8E4F38,
    top: KIT,
    trim: WHITE,
    bottom: SHORTS,
    shoe: BOOT,
    sole: 0x2B2D3A,
};

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("upper_body", upper_body()),
        ("head", LOOK.head(add_curls)),
        ("arm", LOOK.short_sleeved_arm()),
        ("forearm", LOOK.bare_forearm()),
        ("hand", LOOK.hand()),
        ("lower_body", LOOK.lower_body()),
        ("leg", leg()),
        ("shin", shin()),
        ("foot", LOOK.foot()),
    ]
}

fn upper_body() -> Clay {
    let mut clay = LOOK.upper_body();
    // The number reads the right way round from the front and from behind.
    for facing in [1.0, -1.0] {
        let at = |x: f32, y: f32, z: f32| vec3(x * facing, y, z * facing);
        let corner = at(0.04, 0.285, 0.118);
        clay.capsule(WHITE, at(-0.04, 0.285, 0.118), corner, [0.013; 2]).capsule(
            WHITE,
            corner,
            at(-0.012, 0.15, 0.112),
            [0.013; 2],
        );
    }
    clay
}

fn add_curls(head: &mut Clay) {
    let (center, radii) = SKULL;
    let crown = center + vec3(0.0, 0.006, -0.004);
    let tilt = turned(0.0, -40.0, 0.0);
    head.cap(HAIR, crown, radii * 1.05, tilt, -3.0);
    for (elevation, count) in [(7.0, 17), (29.0, 14), (51.0, 10), (74.0, 4)] {
        for curl in 0..count {
            let outward = tilt
                * on_egg(
                    Vec3::ZERO,
                    radii,
                    360.0 * curl as f32 / count as f32 + elevation,
                    elevation,
                );
            head.bump(HAIR, crown + outward * 0.98, 0.042, outward);
        }
    }
}

fn leg() -> Clay {
    Clay::default()
        .limb(SKIN, Vec3::ZERO, down(0.36), [0.074, BARE_KNEE])
        .limb(SHORTS, Vec3::ZERO, down(0.2), [0.084, 0.08])
        .hoop(WHITE, down(0.196), 0.074, 0.01, Quat::IDENTITY)
        .done()
}

fn shin() -> Clay {
    Clay::default()
        .limb(SKIN, Vec3::ZERO, down(0.12), [BARE_KNEE, 0.053])
        .limb(KIT, down(0.1), down(0.35), [0.059, ANKLE])
        .drum(WHITE, down(0.065), down(0.115), 0.063)
        .done()
}
