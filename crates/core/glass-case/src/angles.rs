use std::ops::{Add, Index, IndexMut};

use glam::{DMat3, DQuat, EulerRot, Vec4};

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
        DQuat::from_xyzw(0.0, sy, 0.0, cy)
            * DQuat::from_xyzw(sp, 0.0, 0.0, cp)
            * DQuat::from_xyzw(0.0, 0.0, sr, cr)
    }

    /// Of all the angles that make `turn`, those nearest to `near`.
    ///
    /// At a quarter turn of pitch, yaw and roll turn about one line. The yaw then stays as it is in
    /// `near`.
    pub fn nearest(turn: DQuat, near: Self) -> Self {
        let close =
            |angles: [f64; 3]| {
                Self([0, 1, 2].map(|axis| {
                    angles[axis] + 360.0 * ((near.0[axis] - angles[axis]) / 360.0).round()
                }))
            };
        let ahead = DMat3::from_quat(turn).z_axis;
        if ahead.with_y(0.0).length() < 1e-7 {
            let unrolled = Self::new(near.0[0], -90.0_f64.copysign(ahead.y), 0.0);
            let (.., roll) = (unrolled.to_quat().inverse() * turn).to_euler(EulerRot::YXZ);
            return close([unrolled.0[0], unrolled.0[1], roll.to_degrees()]);
        }
        let [yaw, pitch, roll] =
            <[f64; 3]>::from(turn.to_euler(EulerRot::YXZ)).map(f64::to_degrees);
        let [one, other] =
            [[yaw, pitch, roll], [yaw + 180.0, 180.0 - pitch, roll + 180.0]].map(close);
        let distance =
            |angles: Self| (0..3).map(|axis| (angles.0[axis] - near.0[axis]).abs()).sum::<f64>();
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

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Index<Axis> for Angles {
    type Output = f64;

    #[inline]
    fn index(&self, axis: Axis) -> &f64 {
        &self.0[axis as usize]
    }
}

impl IndexMut<Axis> for Angles {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut f64 {
        &mut self.0[axis as usize]
    }
}

/// The sine and cosine of an angle in degrees.
///
/// Exact at every quarter turn, good to an `f64`'s last few bits elsewhere, and the same on every
/// platform, since it uses only arithmetic.
#[inline]
pub fn sin_cos_degrees(degrees: f64) -> (f64, f64) {
    let (quarters, x) = quarter_turns(degrees);
    // Taylor series, which converge quickly within an eighth of a turn.
    let square = x * x;
    let series = |divisors: [f64; 8]| {
        divisors.iter().rev().fold(1.0, |sum, by| 1.0 - sum * square * (1.0 / by))
    };
    let sin = x * series([6.0, 20.0, 42.0, 72.0, 110.0, 156.0, 210.0, 272.0]);
    let cos = series([2.0, 12.0, 30.0, 56.0, 90.0, 132.0, 182.0, 240.0]);
    match quarters {
        0 => (sin, cos),
        1 => (cos, 0.0 - sin),
        2 => (0.0 - sin, -cos),
        _ => (-cos, sin),
    }
}

/// Of each number of quarter turns. The cosine is the next.
const SINES: [f32; 5] = [0.0, 1.0, 0.0, -1.0, 0.0];

/// As [`sin_cos_degrees`], with only as many terms as an `f32` can show, and no branch on the
/// angle.
#[inline(always)]
pub(crate) fn rough_sin_cos(degrees: f64) -> (f32, f32) {
    let (quarters, x) = quarter_turns(degrees);
    // Paired terms wait less for each other than a chain of them would.
    let x2 = x * x;
    let x4 = (x * x) * (x * x);
    let sin = x
        * ((1.0 - x2 * (1.0 / 6.0))
            + x4 * ((1.0 / 120.0 - x2 * (1.0 / 5040.0)) + x4 * (1.0 / 362_880.0)));
    let cos = (1.0 - x2 * 0.5)
        + x4 * ((1.0 / 24.0 - x2 * (1.0 / 720.0))
            + x4 * (1.0 / 40_320.0 - x2 * (1.0 / 3_628_800.0)));
    let sin = sin as f32;
    let cos = cos as f32;
    let whole_sin = SINES[quarters];
    let whole_cos = SINES[quarters + 1];
    (sin * whole_cos + cos * whole_sin, cos * whole_cos - sin * whole_sin)
}

/// As [`rough_sin_cos`] for four angles at once, which is one digit rougher.
#[inline(always)]
pub(crate) fn rough_sin_cos_of_four([a, b, c, d]: [f64; 4]) -> (Vec4, Vec4) {
    let [a, b, c, d] = [quarter_turns(a), quarter_turns(b), quarter_turns(c), quarter_turns(d)];
    let x = Vec4::new(a.1 as f32, b.1 as f32, c.1 as f32, d.1 as f32);
    let x2 = x * x;
    let less = |share: f32, inner: Vec4| Vec4::ONE - x2 * share * inner;
    let sin = x * less(1.0 / 6.0, less(1.0 / 20.0, less(1.0 / 42.0, less(1.0 / 72.0, Vec4::ONE))));
    let cos = less(0.5, less(1.0 / 12.0, less(1.0 / 30.0, less(1.0 / 56.0, Vec4::ONE))));
    if a.0 | b.0 | c.0 | d.0 == 0 {
        return (sin, cos);
    }
    let whole = |more| {
        let sine = |quarters: usize| SINES[quarters + more];
        Vec4::new(sine(a.0), sine(b.0), sine(c.0), sine(d.0))
    };
    let (whole_sin, whole_cos) = (whole(0), whole(1));
    (sin * whole_cos + cos * whole_sin, cos * whole_cos - sin * whole_sin)
}

/// The nearest number of quarter turns, from 0 to 3, and the radians that are left over.
#[inline(always)]
fn quarter_turns(degrees: f64) -> (usize, f64) {
    // Adding and taking away 1.5 · 2⁵² rounds to a whole number, and leaves that number in the
    // sum's low bits.
    const ROUNDER: f64 = 6_755_399_441_055_744.0;
    let degrees = if degrees.abs() < 1e12 { degrees } else { without_whole_turns(degrees) };
    let shifted = degrees * (1.0 / 90.0) + ROUNDER;
    ((shifted.to_bits() & 3) as usize, (degrees - (shifted - ROUNDER) * 90.0).to_radians())
}

/// Out of line, or the compiler works out this slow remainder for every angle, to save a branch.
#[cold]
#[inline(never)]
fn without_whole_turns(degrees: f64) -> f64 {
    degrees % 360.0
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rough_sine_is_as_good_as_an_f32() {
        for degrees in (-8000..8000).map(|step| f64::from(step) * 0.1) {
            let (sin, cos) = super::rough_sin_cos(degrees);
            let (true_sin, true_cos) = degrees.to_radians().sin_cos();
            assert!(
                (f64::from(sin) - true_sin).abs().max((f64::from(cos) - true_cos).abs()) < 4e-8,
                "{degrees}"
            );
        }
        assert_eq!(
            [90.0, 180.0, -90.0].map(super::rough_sin_cos),
            [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)]
        );
    }
}
