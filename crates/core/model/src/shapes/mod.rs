//! Simple shapes, as `model.json` lists them, into triangles.

mod ink;
mod keys;
mod read;
mod solids;

use glam::{Affine3A, Vec2, Vec3A, vec2};
use glass_case::sin_cos_degrees;
pub use ink::{Finish, Ink, hex, linear};
pub use keys::{factors, number, numbers, optional, placing};
pub use read::{Sculptor, sculpt};
pub use solids::sides_for;

/// The most vertices that one model's shapes may come to. A few bytes can repeat without end.
pub const MOST_VERTICES: usize = 500_000;

pub const MIRROR: Affine3A = Affine3A::from_cols(Vec3A::NEG_X, Vec3A::Y, Vec3A::Z, Vec3A::ZERO);

/// `(cos, sin)`, the same on every platform, since a part's box may depend on it.
pub fn circle(degrees: f32) -> Vec2 {
    let (sin, cos) = sin_cos_degrees(degrees.into());
    vec2(cos as f32, sin as f32)
}
