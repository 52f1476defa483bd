use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use crate::{Angles, Axis, sin_cos_degrees};

/// How far an axis may turn from rest, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    least: f64,
    most: f64,
}

impl Limit {
    /// Turns without end.
    pub const FREE: Self = Self { least: f64::NEG_INFINITY, most: f64::INFINITY };

    /// `None` unless `least <= most`.
    pub fn new(least: f64, most: f64) -> Option<Self> {
        (least <= most).then_some(Self { least, most })
    }

    /// The lowest angle allowed.
    pub fn least(self) -> f64 {
        self.least
    }

    /// The highest angle allowed.
    pub fn most(self) -> f64 {
        self.most
    }

    /// The allowed angle nearest to `degrees`.
    #[inline]
    pub fn clamp(self, degrees: f64) -> f64 {
        degrees.clamp(self.least, self.most)
    }

    /// The limit of the opposite turn.
    pub fn negated(self) -> Self {
        Self { least: 0.0 - self.most, most: 0.0 - self.least }
    }
}

/// One glass case.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// The index of the joint whose internal container holds this one. `None` for a root.
    pub parent: Option<usize>,
    /// Where the external container stands, in the parent's space.
    pub attach: Vec3,
    /// The point that the internal container turns about, in the part's space.
    ///
    /// Zero for a limb. A whole body stands on its feet but somersaults about its hips.
    pub pivot: Vec3,
    /// Added to the angles of every pose.
    pub rest: Angles,
    /// For yaw, pitch and roll. `None` where the joint does not turn.
    pub limits: [Option<Limit>; 3],
}

impl Joint {
    /// A ball joint with no limits.
    pub fn free(parent: Option<usize>, attach: Vec3) -> Self {
        Self { parent, attach, pivot: Vec3::ZERO, rest: Angles::ZERO, limits: [Some(Limit::FREE); 3] }
    }

    /// `None` if the joint does not turn about `axis`.
    #[inline]
    pub fn limit(&self, axis: Axis) -> Option<Limit> {
        self.limits[axis as usize]
    }

    /// The axes that the joint turns about.
    pub fn axes(&self) -> impl Iterator<Item = Axis> {
        Axis::ALL.into_iter().filter(|&axis| self.limit(axis).is_some())
    }

    /// The allowed pose nearest to `angles`.
    #[inline]
    pub fn clamp(&self, angles: Angles) -> Angles {
        Angles(Axis::ALL.map(|axis| self.limit(axis).map_or(0.0, |limit| limit.clamp(angles[axis]))))
    }

    /// The external container, which only yaws.
    pub fn parent_from_external(&self, angles: Angles) -> Affine3A {
        let (sin, cos) = sin_cos((angles + self.rest)[Axis::Yaw]);
        let matrix3 = Mat3A::from_cols(Vec3A::new(cos, 0.0, -sin), Vec3A::Y, Vec3A::new(sin, 0.0, cos));
        Affine3A { matrix3, translation: self.attach.into() }
    }

    /// The line that each axis turns about, as a unit vector in the parent's space.
    pub fn turning_axes(&self, angles: Angles) -> [Vec3; 3] {
        [Vec3A::Y, self.parent_from_external(angles).matrix3.x_axis, self.parent_from_part(angles).matrix3.z_axis]
            .map(Vec3::from)
    }

    /// Both containers, multiplied out. Limits are not applied: see [`Joint::clamp`].
    #[inline]
    pub fn parent_from_part(&self, angles: Angles) -> Affine3A {
        let [(sy, cy), (sp, cp), (sr, cr)] = (angles + self.rest).0.map(sin_cos);
        let yawed_x = Vec3A::new(cy, 0.0, -sy);
        let yawed_z = Vec3A::new(sy, 0.0, cy);
        let pitched_y = Vec3A::Y * cp + yawed_z * sp;
        let pitched_z = yawed_z * cp - Vec3A::Y * sp;
        let matrix3 = Mat3A::from_cols(yawed_x * cr + pitched_y * sr, pitched_y * cr - yawed_x * sr, pitched_z);

        let mut translation = Vec3A::from(self.attach);
        if self.pivot != Vec3::ZERO {
            let yawed_pivot = yawed_x * self.pivot.x + Vec3A::Y * self.pivot.y + yawed_z * self.pivot.z;
            translation += yawed_pivot - matrix3 * Vec3A::from(self.pivot);
        }
        Affine3A { matrix3, translation }
    }
}

#[inline]
fn sin_cos(degrees: f64) -> (f32, f32) {
    if degrees == 0.0 {
        return (0.0, 1.0);
    }
    let (sin, cos) = sin_cos_degrees(degrees);
    (sin as f32, cos as f32)
}
