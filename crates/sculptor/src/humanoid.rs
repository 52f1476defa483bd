//! A person of about 1.7 m. Limbs hang down −Y, and are modelled for the left side.

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::clay::{Clay, Color, bow_on_egg, on_egg, turned};

const SKIN: Color = 0xC98A5E;
const CHEEK: Color = 0xD67F62;
const LIPS: Color = 0x6E2B22;
const HAIR: Color = 0x38231C;
const SHIRT: Color = 0xF4642F;
const TRIM: Color = 0xFFD166;
const JEANS: Color = 0x35528C;
const CUFF: Color = 0x7F9BD1;
const SHOE: Color = 0xF7F7FA;

const ELBOW: f32 = 0.041;
const WRIST: f32 = 0.031;
const KNEE: f32 = 0.064;
const ANKLE: f32 = 0.046;

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("upper_body", upper_body()),
        ("head", head()),
        ("arm", arm()),
        ("forearm", Clay::default().limb(SKIN, Vec3::ZERO, down(0.22), [ELBOW, WRIST]).done()),
        ("hand", hand()),
        ("lower_body", lower_body()),
        ("leg", Clay::default().limb(JEANS, Vec3::ZERO, down(0.36), [0.083, KNEE]).done()),
        ("shin", shin()),
        ("foot", foot()),
    ]
}

fn down(metres: f32) -> Vec3 {
    Vec3::NEG_Y * metres
}

fn profile(points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

fn upper_body() -> Clay {
    #[rustfmt::skip]
    let outline = profile(&[
        (0.0, -0.075), (0.07, -0.068), (0.125, -0.045), (0.15, -0.015), (0.153, 0.02), (0.148, 0.1), (0.156, 0.2),
        (0.165, 0.28), (0.16, 0.33), (0.135, 0.372), (0.09, 0.395), (0.0, 0.402),
    ]);
    let badge = vec3(0.0, 0.235, 0.112);
    Clay::default()
        .lathe(SHIRT, &outline, Affine3A::from_scale(vec3(1.0, 1.0, 0.74)))
        .capsule(SHIRT, vec3(-0.14, 0.325, 0.0), vec3(0.14, 0.325, 0.0), [0.056; 2])
        .egg(TRIM, vec3(0.0, 0.392, 0.002), vec3(0.072, 0.02, 0.066), Quat::IDENTITY)
        .egg(TRIM, badge, vec3(0.045, 0.012, 0.045), turned(0.0, 94.0, 0.0))
        .socket("head", vec3(0.0, 0.39, 0.0))
        .socket("left_arm", vec3(0.198, 0.322, 0.0))
        .done()
}

fn head() -> Clay {
    let (center, radii) = (vec3(0.0, 0.19, 0.005), vec3(0.165, 0.162, 0.158));
    let mut clay = Clay::default();
    clay.capsule(SKIN, Vec3::ZERO, Vec3::Y * 0.08, [0.05; 2])
        .egg(SKIN, center, radii, Quat::IDENTITY)
        .egg(SKIN, on_egg(center, radii, 0.0, -11.0), vec3(0.021, 0.017, 0.02), Quat::IDENTITY)
        .stroke(LIPS, &bow_on_egg(center, radii, vec2(0.0, -33.0), 19.0, 9.0), 0.0065)
        .cap(HAIR, center + vec3(0.0, 0.004, -0.006), radii * 1.075, turned(0.0, -42.0, 0.0), -5.0)
        .ball(HAIR, center + vec3(0.0, 0.185, -0.075), 0.068)
        .egg(TRIM, center + vec3(0.0, 0.152, -0.062), vec3(0.06, 0.016, 0.06), turned(0.0, -22.0, 0.0));
    for side in [-1.0, 1.0] {
        clay.eye(
            on_egg(center, radii * 0.93, side * 22.0, 4.0),
            vec3(0.033, 0.04, 0.021),
            turned(side * 17.0, -3.0, 0.0),
        )
        .stroke(HAIR, &bow_on_egg(center, radii, vec2(side * 23.0, 25.0), 9.0, -2.5), 0.0052)
        .egg(
            CHEEK,
            on_egg(center, radii * 0.965, side * 40.0, -17.0),
            vec3(0.028, 0.02, 0.009),
            turned(side * 40.0, 17.0, 0.0),
        )
        .egg(SKIN, on_egg(center, radii, side * 88.0, -8.0), vec3(0.018, 0.034, 0.025), Quat::IDENTITY);
    }
    clay
}

fn arm() -> Clay {
    Clay::default()
        .limb(SKIN, Vec3::ZERO, down(0.25), [0.047, ELBOW])
        .limb(SHIRT, Vec3::ZERO, down(0.125), [0.059, 0.054])
        .egg(TRIM, down(0.125), vec3(0.056, 0.013, 0.056), Quat::IDENTITY)
        .done()
}

/// A mitten with its palm towards the body and its thumb forward.
fn hand() -> Clay {
    Clay::default()
        .ball(SKIN, Vec3::ZERO, WRIST)
        .egg(SKIN, down(0.06), vec3(0.029, 0.064, 0.046), Quat::IDENTITY)
        .capsule(SKIN, vec3(-0.004, -0.03, 0.025), vec3(-0.012, -0.064, 0.06), [0.018, 0.015])
        .done()
}

fn lower_body() -> Clay {
    #[rustfmt::skip]
    let outline = profile(&[
        (0.0, -0.16), (0.06, -0.155), (0.12, -0.13), (0.152, -0.085), (0.152, -0.04), (0.14, 0.0), (0.115, 0.04),
        (0.07, 0.068), (0.0, 0.078),
    ]);
    Clay::default()
        .lathe(JEANS, &outline, Affine3A::from_scale(vec3(1.0, 1.0, 0.72)))
        .socket("left_leg", vec3(0.08, -0.095, 0.0))
        .done()
}

fn shin() -> Clay {
    Clay::default()
        .limb(JEANS, Vec3::ZERO, down(0.29), [KNEE, 0.054])
        .egg(CUFF, down(0.285), vec3(0.061, 0.022, 0.061), Quat::IDENTITY)
        .limb(SHOE, down(0.27), down(0.35), [ANKLE; 2])
        .done()
}

fn foot() -> Clay {
    #[rustfmt::skip]
    let sole = profile(&[(0.0, 0.0), (0.058, 0.0), (0.064, 0.005), (0.065, 0.016), (0.061, 0.024), (0.0, 0.024)]);
    let middle = vec3(0.0, -0.08, 0.045);
    Clay::default()
        .ball(SHOE, Vec3::ZERO, ANKLE)
        .capsule(SHOE, vec3(0.0, -0.02, -0.006), vec3(0.0, -0.036, 0.04), [0.05, 0.04])
        .cap(SHOE, middle + Vec3::Y * 0.02, vec3(0.061, 0.066, 0.118), Quat::IDENTITY, 0.0)
        .lathe(SHIRT, &sole, Affine3A::from_scale_rotation_translation(vec3(1.0, 1.0, 1.9), Quat::IDENTITY, middle))
        .done()
}
