use std::ops::{Add, Index, IndexMut};

use glam::{DMat3, DQuat, EulerRot};

/// One of the three ways that a glass case turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// About Y. Positive turns a part that faces +Z towards +X.
    Yaw,
    /// About X. Positive tips an upright part towards +Z.
    Pitch,
    /// About Z. Positive tips an upright part towards −X.
    Roll,
}

impl Axis {
    /// From the outermost turn to the innermost.
    pub const ALL: [Self; 3] = [Self::Yaw, Self::Pitch, Self::Roll];

    /// `"yaw"`, `"pitch"` or `"roll"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Yaw => "yaw",
            Self::Pitch => "pitch",
            Self::Roll => "roll",
        }
    }
}

/// Yaw, pitch and roll in degrees.
///
/// Kept as numbers, since a quaternion could not tell two full turns from none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angles(pub [f64; 3]);

impl Angles {
    /// No turn at all.
    pub const ZERO: Self = Self([0.0; 3]);

    /// From degrees about each axis.
    pub const fn new(yaw: f64, pitch: f64, roll: f64) -> Self {
        Self([yaw, pitch, roll])
    }

    /// Yaw, then pitch, then roll, as one turn.
    pub fn to_quat(self) -> DQuat {
        let [(sy, cy), (sp, cp), (sr, cr)] = self.0.map(|degrees| sin_cos_degrees(degrees / 2.0));
        DQuat::from_xyzw(0.0, sy, 0.0, cy) * DQuat::from_xyzw(sp, 0.0, 0.0, cp) * DQuat::from_xyzw(0.0, 0.0, sr, cr)
    }

    /// Of all the angles that make `turn`, those nearest to `near`.
    ///
    /// At a quarter turn of pitch, yaw and roll turn about one line. The yaw then stays as it is in `near`.
    pub fn nearest(turn: DQuat, near: Self) -> Self {
        let close = |angles: [f64; 3]| {
            Self([0, 1, 2].map(|axis| angles[axis] + 360.0 * ((near.0[axis] - angles[axis]) / 360.0).round()))
        };
        let ahead = DMat3::from_quat(turn).z_axis;
        if ahead.with_y(0.0).length() < 1e-7 {
            let unrolled = Self::new(near.0[0], -90.0_f64.copysign(ahead.y), 0.0);
            let (.., roll) = (unrolled.to_quat().inverse() * turn).to_euler(EulerRot::YXZ);
            return close([unrolled.0[0], unrolled.0[1], roll.to_degrees()]);
        }
        let [yaw, pitch, roll] = <[f64; 3]>::from(turn.to_euler(EulerRot::YXZ)).map(f64::to_degrees);
        let [one, other] = [[yaw, pitch, roll], [yaw + 180.0, 180.0 - pitch, roll + 180.0]].map(close);
        let distance = |angles: Self| (0..3).map(|axis| (angles.0[axis] - near.0[axis]).abs()).sum::<f64>();
        if distance(other) < distance(one) { other } else { one }
    }

    /// The same turn as seen in a mirror that swaps +X and −X.
    pub fn mirrored(self) -> Self {
        let [yaw, pitch, roll] = self.0;
        Self([0.0 - yaw, pitch, 0.0 - roll])
    }
}

impl Add for Angles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Index<Axis> for Angles {
    type Output = f64;

    fn index(&self, axis: Axis) -> &f64 {
        &self.0[axis as usize]
    }
}

impl IndexMut<Axis> for Angles {
    fn index_mut(&mut self, axis: Axis) -> &mut f64 {
        &mut self.0[axis as usize]
    }
}

/// The sine and cosine of an angle in degrees.
///
/// Exact at every quarter turn, good to an `f64`'s last few bits elsewhere, and the same on every platform, since it
/// uses only arithmetic.
#[inline]
pub fn sin_cos_degrees(degrees: f64) -> (f64, f64) {
    // Adding and taking away 1.5 · 2⁵² rounds to a whole number, and leaves that number in the sum's low bits.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    let degrees = if degrees.abs() < 1e12 { degrees } else { degrees % 360.0 };
    let shifted = degrees * (1.0 / 90.0) + ROUNDER;
    let x = (degrees - (shifted - ROUNDER) * 90.0).to_radians();

    // Taylor series, which converge quickly within an eighth of a turn.
    let square = x * x;
    let series = |divisors: [f64; 8]| divisors.iter().rev().fold(1.0, |sum, by| 1.0 - sum * square * (1.0 / by));
    let sin = x * series([6.0, 20.0, 42.0, 72.0, 110.0, 156.0, 210.0, 272.0]);
    let cos = series([2.0, 12.0, 30.0, 56.0, 90.0, 132.0, 182.0, 240.0]);
    match shifted.to_bits() & 3 {
        0 => (sin, cos),
        1 => (cos, 0.0 - sin),
        2 => (0.0 - sin, -cos),
        _ => (-cos, sin),
    }
}
