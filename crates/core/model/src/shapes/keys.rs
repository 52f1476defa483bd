//! The numbers and placings that shapes, faces and wardrobes are written with.

use glam::{Affine3A, Vec3};
use glass_case::Angles;
use serde_json::Value;

pub fn number(written: &Value) -> Option<f32> {
    written.as_f64().map(|number| number as f32).filter(|number| number.abs() <= 1e5)
}

pub fn numbers<const N: usize>(written: &Value) -> Option<[f32; N]> {
    let items = written.as_array().filter(|items| items.len() == N)?;
    let mut all = [0.0; N];
    for (own, item) in all.iter_mut().zip(items) {
        *own = number(item)?;
    }
    Some(all)
}

/// What `read` makes of a key, or `usual` if it is left out. `None` if it is there and wrong.
pub fn optional<T>(
    written: &Value,
    key: &str,
    usual: T,
    read: fn(&Value) -> Option<T>,
) -> Option<T> {
    written.get(key).map_or(Some(usual), read)
}

/// One number for every axis, or one for each.
pub fn factors(written: &Value) -> Option<Vec3> {
    let factors = number(written).map(Vec3::splat).or_else(|| numbers(written).map(Vec3::from));
    factors.filter(|factors| factors.abs().min_element() >= 1e-4)
}

/// What `scale`, `turn` and `at` do, in that order.
pub fn placing(written: &Value) -> Option<Affine3A> {
    let turn = optional(written, "turn", [0.0; 3], numbers)?.map(f64::from);
    Some(Affine3A::from_scale_rotation_translation(
        optional(written, "scale", Vec3::ONE, factors)?,
        Angles(turn).to_quat().as_quat(),
        optional(written, "at", [0.0; 3], numbers)?.into(),
    ))
}
