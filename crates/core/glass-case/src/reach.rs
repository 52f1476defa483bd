use glam::{Affine3A, Mat3, Vec3};

use crate::{Angles, Axis, Skeleton};

const PASSES: usize = 80;
/// Near enough, as a share of the limb's length.
const CLOSE: f32 = 1e-3;
/// Keeps a limb that is nearly straight from thrashing, as a share of its length.
const DAMPING: f32 = 0.08;
/// The furthest that one pass aims, as a share of the limb's length.
const STRIDE: f32 = 0.2;
/// How far a straight limb is bent before a second try.
const NUDGE_DEGREES: f64 = 25.0;

impl Skeleton {
    /// Inverse kinematics: turns only `joints`, within their limits, to bring a point as near to
    /// `target` as they can.
    ///
    /// `point` is in the space of the part `tip`, which is one of `joints` or lies below them.
    /// `target` is in the space of the skeleton's base. Returns the distance that is left.
    ///
    /// # Panics
    /// If `angles` is shorter than the list of joints.
    pub fn reach(
        &self,
        angles: &mut [Angles],
        joints: &[usize],
        tip: usize,
        point: Vec3,
        target: Vec3,
    ) -> f32 {
        let mut bent = angles.to_vec();
        let (left, length) = self.descend(angles, joints, tip, point, target);
        if left <= CLOSE * length {
            return left;
        }
        // No small turn makes a straight limb any shorter, so each hinge is tried again a little
        // way into its range.
        for &index in joints.iter().filter(|&&index| self.joints()[index].axes().count() == 1) {
            let joint = &self.joints()[index];
            for (axis, limit) in joint.axes().filter_map(|axis| Some((axis, joint.limit(axis)?))) {
                let has_room_above =
                    limit.most() - bent[index][axis] >= bent[index][axis] - limit.least();
                bent[index][axis] = limit.clamp(
                    bent[index][axis] + if has_room_above { NUDGE_DEGREES } else { -NUDGE_DEGREES },
                );
            }
        }
        let (left_when_bent, _) = self.descend(&mut bent, joints, tip, point, target);
        if left_when_bent < left - CLOSE * length {
            angles.copy_from_slice(&bent);
            return left_when_bent;
        }
        left
    }

    /// Damped least squares. Gives the distance that is left, and the length of the limb.
    fn descend(
        &self,
        angles: &mut [Angles],
        joints: &[usize],
        tip: usize,
        point: Vec3,
        target: Vec3,
    ) -> (f32, f32) {
        let mut places = vec![Affine3A::IDENTITY; self.joints().len()];
        let mut place = |angles: &[Angles]| {
            self.solve(angles, Affine3A::IDENTITY, &mut places);
            places.clone()
        };
        let mut now = place(angles);
        let pivot = |places: &[Affine3A], index: usize| {
            places[index].transform_point3(self.joints()[index].pivot)
        };
        let stops: Vec<_> = joints
            .iter()
            .map(|&index| pivot(&now, index))
            .chain([now[tip].transform_point3(point)])
            .collect();
        let length = stops.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>().max(1e-6);
        let mut damping = DAMPING;
        for _ in 0..PASSES {
            let end = now[tip].transform_point3(point);
            if end.distance(target) <= CLOSE * length {
                break;
            }
            let wanted = ((target - end) / length).clamp_length_max(STRIDE);
            let mut levers: Vec<(usize, Axis, Vec3)> = Vec::new();
            for &index in joints {
                let joint = &self.joints()[index];
                let parent = joint.parent.map_or(Affine3A::IDENTITY, |parent| now[parent]);
                let about = joint.turning_axes(angles[index]);
                let lever = |axis: Axis| {
                    parent.transform_vector3(about[axis as usize]).cross(end - pivot(&now, index))
                        / length
                };
                levers.extend(joint.axes().map(|axis| (index, axis, lever(axis))));
            }
            let turned = |index: usize, axis: Axis, radians: f32| {
                let free = angles[index][axis] + f64::from(radians).to_degrees();
                self.joints()[index].limit(axis).map_or(0.0, |limit| limit.clamp(free))
            };
            // An axis that is held at its limit does no work, so the others are asked again without
            // it.
            let first = pull(&levers, wanted, damping);
            levers.retain(|&(index, axis, lever)| {
                turned(index, axis, lever.dot(first)) != angles[index][axis]
            });
            let second = pull(&levers, wanted, damping);
            let mut tried = angles.to_vec();
            for &(index, axis, lever) in &levers {
                tried[index][axis] = turned(index, axis, lever.dot(second));
            }
            let next = place(&tried);
            if next[tip].transform_point3(point).distance(target) < end.distance(target) {
                angles.copy_from_slice(&tried);
                now = next;
                damping = (damping * 0.7).max(DAMPING);
            } else {
                damping *= 2.0;
            }
        }
        (now[tip].transform_point3(point).distance(target), length)
    }
}

/// The pull whose share along each lever is that lever's turn, in radians.
fn pull(levers: &[(usize, Axis, Vec3)], wanted: Vec3, damping: f32) -> Vec3 {
    let outer = |&(.., lever): &(usize, Axis, Vec3)| {
        Mat3::from_cols(lever * lever.x, lever * lever.y, lever * lever.z)
    };
    let pull = levers
        .iter()
        .map(outer)
        .fold(Mat3::from_diagonal(Vec3::splat(damping * damping)), |sum, one| sum + one)
        .inverse()
        * wanted;
    if pull.is_finite() { pull } else { Vec3::ZERO }
}
