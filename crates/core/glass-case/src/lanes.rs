//! Four poses side by side, so that each operation of the processor works on all of them.

use std::ops::{Add, Mul, Sub};

use glam::{Affine3A, Mat3A, Mat4, Vec3, Vec3A, Vec4};

use crate::angles::rough_sin_cos_of_four;
use crate::{Angles, Joint};

/// One vector for each pose: the four Xs, the four Ys and the four Zs.
#[derive(Clone, Copy)]
struct Vectors([Vec4; 3]);

impl Vectors {
    #[inline(always)]
    fn gather([a, b, c, d]: [Vec3A; 4]) -> Self {
        let [a, b, c, d] = [a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)];
        let rows = Mat4::from_cols(a, b, c, d).transpose();
        Self([rows.x_axis, rows.y_axis, rows.z_axis])
    }

    #[inline(always)]
    fn scatter(self) -> [Vec3A; 4] {
        let [x, y, z] = self.0;
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(x, y, z, z).transpose();
        let vector = Vec3A::from_vec4;
        [vector(x_axis), vector(y_axis), vector(z_axis), vector(w_axis)]
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl Mul<Vec4> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, by: Vec4) -> Self {
        Self([self.0[0] * by, self.0[1] * by, self.0[2] * by])
    }
}

/// One transform for each pose.
#[derive(Clone, Copy)]
pub(crate) struct Transforms {
    axes: [Vectors; 3],
    translation: Vectors,
}

impl Transforms {
    #[inline(always)]
    pub fn gather([a, b, c, d]: [&Affine3A; 4]) -> Self {
        let axis = |it| Vectors::gather([a, b, c, d].map(|own| own.matrix3.col(it)));
        let translations = [a.translation, b.translation, c.translation, d.translation];
        Self { axes: [axis(0), axis(1), axis(2)], translation: Vectors::gather(translations) }
    }

    #[inline(always)]
    pub fn scatter(&self, index: usize, each: &mut [&mut [Affine3A]; 4]) {
        let [x, y, z] = [self.axes[0].scatter(), self.axes[1].scatter(), self.axes[2].scatter()];
        let translations = self.translation.scatter();
        for (lane, all) in each.iter_mut().enumerate() {
            let matrix3 = Mat3A::from_cols(x[lane], y[lane], z[lane]);
            all[index] = Affine3A { matrix3, translation: translations[lane] };
        }
    }

    /// As [`Joint::world_from_part`], where these are the parent's.
    #[inline(always)]
    pub fn pass_through(&mut self, joint: &Joint, [a, b, c, d]: [&Angles; 4]) {
        let degrees = |axis: usize| {
            let rest = joint.rest.0[axis];
            [a.0[axis] + rest, b.0[axis] + rest, c.0[axis] + rest, d.0[axis] + rest]
        };
        self.translation = times(self.axes, joint.attach) + self.translation;
        let [x, y, z] = &mut self.axes;
        turn(z, x, degrees(0));
        let yawed = [*x, *y, *z];
        turn(y, z, degrees(1));
        turn(x, y, degrees(2));
        if joint.pivot != Vec3::ZERO {
            let tipped = [yawed[0] - *x, yawed[1] - *y, yawed[2] - *z];
            self.translation = self.translation + times(tipped, joint.pivot);
        }
    }
}

#[inline(always)]
fn times([x, y, z]: [Vectors; 3], point: Vec3) -> Vectors {
    x * Vec4::splat(point.x) + y * Vec4::splat(point.y) + z * Vec4::splat(point.z)
}

/// Turns two axes in their plane, the first towards the second.
#[inline(always)]
fn turn(first: &mut Vectors, second: &mut Vectors, degrees: [f64; 4]) {
    if degrees != [0.0; 4] {
        let (sin, cos) = rough_sin_cos_of_four(degrees);
        (*first, *second) = (*first * cos + *second * sin, *second * cos - *first * sin);
    }
}
