//! What people of about 1.7 m have in common. Limbs hang down −Y, and are modelled for the left
//! side.

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use crate::clay::{Clay, Color, on_egg, turned};

pub const ELBOW: f32 = 0.041;
pub const WRIST: f32 = 0.031;
pub const KNEE: f32 = 0.064;
pub const ANKLE: f32 = 0.046;

pub const NECK: Vec3 = vec3(0.0, 0.39, 0.0);
pub const SHOULDER: Vec3 = vec3(0.198, 0.322, 0.0);
pub const HIP: Vec3 = vec3(0.08, -0.095, 0.0);
/// The centre and radii of the head.
pub const SKULL: (Vec3, Vec3) = (vec3(0.0, 0.19, 0.005), vec3(0.165, 0.162, 0.158));

/// One person's colours. Its segments are plain, for each character to add to.
pub struct Look {
    pub skin: Color,
    pub cheek: Color,
    pub top: Color,
    pub trim: Color,
    pub bottom: Color,
    pub shoe: Color,
    pub sole: Color,
}

pub fn down(metres: f32) -> Vec3 {
    Vec3::NEG_Y * metres
}

pub fn profile(points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

impl Look {
    pub fn upper_body(&self) -> Clay {
        #[rustfmt::skip]
        let outline = profile(&[
            (0.0, -0.075), (0.07, -0.068), (0.125, -0.045), (0.15, -0.015), (0.153, 0.02),
            (0.148, 0.1), (0.156, 0.2), (0.165, 0.28), (0.16, 0.33), (0.135, 0.372), (0.09, 0.395),
            (0.0, 0.402),
        ]);
        Clay::default()
            .lathe(self.top, &outline, Affine3A::from_scale(vec3(1.0, 1.0, 0.74)))
            .capsule(self.top, vec3(-0.14, 0.325, 0.0), vec3(0.14, 0.325, 0.0), [0.056; 2])
            .egg(self.trim, vec3(0.0, 0.392, 0.002), vec3(0.072, 0.02, 0.066), Quat::IDENTITY)
            .socket("head", NECK)
            .socket("left_arm", SHOULDER)
            .done()
    }

    pub fn head(&self, add_hair: fn(&mut Clay)) -> Clay {
        let (center, radii) = SKULL;
        let mut clay = Clay::default();
        clay.capsule(self.skin, Vec3::ZERO, Vec3::Y * 0.08, [0.05; 2])
            .egg(self.skin, center, radii, Quat::IDENTITY)
            .egg(
                self.skin,
                on_egg(center, radii, 0.0, -11.0),
                vec3(0.021, 0.017, 0.02),
                Quat::IDENTITY,
            );
        add_hair(&mut clay);
        for side in [-1.0, 1.0] {
            clay.egg(
                self.cheek,
                on_egg(center, radii * 0.965, side * 40.0, -17.0),
                vec3(0.028, 0.02, 0.009),
                turned(side * 40.0, 17.0, 0.0),
            )
            .egg(
                self.skin,
                on_egg(center, radii, side * 88.0, -8.0),
                vec3(0.018, 0.034, 0.025),
                Quat::IDENTITY,
            );
        }
        clay
    }

    pub fn short_sleeved_arm(&self) -> Clay {
        Clay::default()
            .limb(self.skin, Vec3::ZERO, down(0.25), [0.047, ELBOW])
            .limb(self.top, Vec3::ZERO, down(0.125), [0.059, 0.054])
            .egg(self.trim, down(0.125), vec3(0.056, 0.013, 0.056), Quat::IDENTITY)
            .done()
    }

    pub fn bare_forearm(&self) -> Clay {
        Clay::default().limb(self.skin, Vec3::ZERO, down(0.22), [ELBOW, WRIST]).done()
    }

    /// A mitten with its palm towards the body and its thumb forward.
    pub fn hand(&self) -> Clay {
        Clay::default()
            .ball(self.skin, Vec3::ZERO, WRIST)
            .egg(self.skin, down(0.06), vec3(0.029, 0.064, 0.046), Quat::IDENTITY)
            .capsule(
                self.skin,
                vec3(-0.004, -0.03, 0.025),
                vec3(-0.012, -0.064, 0.06),
                [0.018, 0.015],
            )
            .done()
    }

    pub fn lower_body(&self) -> Clay {
        #[rustfmt::skip]
        let outline = profile(&[
            (0.0, -0.16), (0.06, -0.155), (0.12, -0.13), (0.152, -0.085), (0.152, -0.04),
            (0.14, 0.0), (0.115, 0.04), (0.07, 0.068), (0.0, 0.078),
        ]);
        Clay::default()
            .lathe(self.bottom, &outline, Affine3A::from_scale(vec3(1.0, 1.0, 0.72)))
            .socket("left_leg", HIP)
            .done()
    }

    pub fn trouser_leg(&self) -> Clay {
        Clay::default().limb(self.bottom, Vec3::ZERO, down(0.36), [0.083, KNEE]).done()
    }

    pub fn foot(&self) -> Clay {
        #[rustfmt::skip]
        let sole = profile(&[
            (0.0, 0.0), (0.058, 0.0), (0.064, 0.005), (0.065, 0.016), (0.061, 0.024), (0.0, 0.024),
        ]);
        let middle = vec3(0.0, -0.08, 0.045);
        let stretched =
            Affine3A::from_scale_rotation_translation(vec3(1.0, 1.0, 1.9), Quat::IDENTITY, middle);
        Clay::default()
            .ball(self.shoe, Vec3::ZERO, ANKLE)
            .capsule(self.shoe, vec3(0.0, -0.02, -0.006), vec3(0.0, -0.036, 0.04), [0.05, 0.04])
            .cap(self.shoe, middle + Vec3::Y * 0.02, vec3(0.061, 0.066, 0.118), Quat::IDENTITY, 0.0)
            .lathe(self.sole, &sole, stretched)
            .done()
    }
}
