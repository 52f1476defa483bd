use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use crate::angles::rough_sin_cos;
use crate::{Angles, Axis};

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
        // Quicker than `f64::clamp`, which checks the order of its ends at every call.
        if degrees < self.least {
            self.least
        } else if degrees > self.most {
            self.most
        } else {
            degrees
        }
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
        Self {
            parent,
            attach,
            pivot: Vec3::ZERO,
            rest: Angles::ZERO,
            limits: [Some(Limit::FREE); 3],
        }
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
        let on = |axis: Axis| self.limit(axis).map_or(0.0, |limit| limit.clamp(angles[axis]));
        Angles::new(on(Axis::Yaw), on(Axis::Pitch), on(Axis::Roll))
    }

    /// The external container, which only yaws.
    pub fn parent_from_external(&self, angles: Angles) -> Affine3A {
        let (sin, cos) = rough_sin_cos((angles + self.rest)[Axis::Yaw]);
        let matrix3 =
            Mat3A::from_cols(Vec3A::new(cos, 0.0, -sin), Vec3A::Y, Vec3A::new(sin, 0.0, cos));
        Affine3A { matrix3, translation: self.attach.into() }
    }

    /// The line that each axis turns about, as a unit vector in the parent's space.
    pub fn turning_axes(&self, angles: Angles) -> [Vec3; 3] {
        [
            Vec3A::Y,
            self.parent_from_external(angles).matrix3.x_axis,
            self.parent_from_part(angles).matrix3.z_axis,
        ]
        .map(Vec3::from)
    }

    /// Both containers, multiplied out. Limits are not applied: see [`Joint::clamp`].
    pub fn parent_from_part(&self, angles: Angles) -> Affine3A {
        self.world_from_part(&Affine3A::IDENTITY, angles)
    }

    /// `world_from_parent * parent_from_part`. It turns the parent's axes directly, so an axis at 0
    /// costs nothing.
    #[inline(always)]
    pub(crate) fn world_from_part(&self, world_from_parent: &Affine3A, angles: Angles) -> Affine3A {
        let [yaw, pitch, roll] = (angles + self.rest).0;
        let Mat3A { x_axis: mut x, y_axis: mut y, z_axis: mut z } = world_from_parent.matrix3;
        let mut translation = world_from_parent.transform_point3a(self.attach.into());
        turn(&mut z, &mut x, yaw);
        let yawed = Mat3A::from_cols(x, y, z);
        turn(&mut y, &mut z, pitch);
        turn(&mut x, &mut y, roll);
        let matrix3 = Mat3A::from_cols(x, y, z);
        if self.pivot != Vec3::ZERO {
            translation += (yawed - matrix3) * Vec3A::from(self.pivot);
        }
        Affine3A { matrix3, translation }
    }
}

/// Turns two axes in their plane, the first towards the second.
#[inline(always)]
fn turn(first: &mut Vec3A, second: &mut Vec3A, degrees: f64) {
    if degrees != 0.0 {
        let (sin, cos) = rough_sin_cos(degrees);
        (*first, *second) = (*first * cos + *second * sin, *second * cos - *first * sin);
    }
}
