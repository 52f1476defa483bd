//! Finds, frame by frame, the angles that turn each part as nearly as wanted as its joint allows.

use glam::{Affine3A, Mat3A, Quat, Vec3};
use glass_case::{Angles, Axis, Joint};
use runaway_model::Model;

/// Where a bone points matters so many times more than how it is twisted.
const POINTING: f32 = 8.0;
/// Below a bend whose sine is about this, a knee or an elbow says too little of which way it faces.
const STRAIGHT: f32 = 0.15;
const SWEEPS: usize = 12;

/// Every frame of a motion, evenly spread over its time.
pub struct Performance {
    pub seconds: f64,
    /// For each frame, the angles of each part, and how far the body is from where it began.
    pub frames: Vec<(Vec<Angles>, Vec3)>,
}

impl Performance {
    pub fn final_height(&self) -> f32 {
        self.frames.last().map_or(0.0, |(_, moved)| moved.y)
    }
}

pub struct Follower<'a> {
    model: &'a Model,
    /// For each part, the way that it points in its own space.
    bones: Vec<Vec3>,
    frames: Vec<(Vec<Angles>, Vec3)>,
}

fn rotation(place: &Affine3A) -> Quat {
    Quat::from_mat3a(&place.matrix3).normalize()
}

/// Turns one axis at a time, each as far as brings the weighted directions nearest to where they
/// are wanted.
fn refine(joint: &Joint, mut angles: Angles, pairs: [(Vec3, Vec3); 2]) -> Angles {
    for axis in (0..SWEEPS).flat_map(|_| joint.axes()) {
        let about = joint.turning_axes(angles)[axis as usize];
        let turn: Mat3A = joint.parent_from_part(angles).matrix3;
        let mut sin = 0.0;
        let mut cos = 0.0;
        for (now, wanted) in pairs.map(|(own, wanted)| (turn * own, wanted)) {
            sin += about.dot(now.cross(wanted));
            cos = cos + now.dot(wanted) - now.dot(about) * wanted.dot(about);
        }
        angles[axis] += f64::from(sin.atan2(cos).to_degrees());
        angles = joint.clamp(angles);
    }
    angles
}

impl<'a> Follower<'a> {
    pub fn new(model: &'a Model) -> Self {
        let bone = |(index, part): (usize, &runaway_model::Part)| {
            let to_child = if let [child] = part.children[..] {
                Some(model.joint(child)).filter(|joint| joint.parent == Some(index))
            } else {
                None
            };
            let to_middle = || part.segment.as_ref()?.bounds.center().try_normalize();
            to_child
                .and_then(|joint| joint.attach.try_normalize())
                .or_else(to_middle)
                .unwrap_or(Vec3::NEG_Y)
        };
        Self {
            model,
            bones: model.parts.iter().enumerate().map(bone).collect(),
            frames: Vec::new(),
        }
    }

    /// A direction across a part, and where that should point. Above a hinge, it is whatever lets
    /// the hinge do its work.
    fn twist(&self, part: usize, turn: Quat, turns: &[Option<Quat>]) -> (Vec3, Vec3) {
        let hinged = |&child: &usize| {
            let joint = self.model.joint(child);
            let limit = joint
                .limit(Axis::Pitch)
                .filter(|_| joint.axes().count() == 1 && joint.parent == Some(part))?;
            let way = (limit.least() + limit.most()).signum() as f32;
            Some((turn * self.bones[part]).cross(turns[child]? * self.bones[child]) * way)
                .filter(|bend| bend.is_finite())
        };
        match self.model.parts[part].children.iter().find_map(hinged) {
            // A knee that bends a little backwards is not a leg that has turned round.
            Some(bend) if bend.dot(turn * Vec3::X) > 0.0 || bend.length() > 3.0 * STRAIGHT => {
                (Vec3::X, turn * Vec3::X * STRAIGHT + bend)
            }
            _ => (
                self.bones[part].any_orthonormal_vector(),
                turn * self.bones[part].any_orthonormal_vector(),
            ),
        }
    }

    /// `turns` is how each part should be turned in the model's space. `moved` is given where that
    /// leaves the parts.
    pub fn follow(&mut self, turns: &[Option<Quat>], moved: impl FnOnce(&[Affine3A]) -> Vec3) {
        let mut angles =
            self.frames.last().map_or_else(|| self.model.rest_pose(), |(last, _)| last.clone());
        let mut places: Vec<Affine3A> = Vec::with_capacity(angles.len());
        for (part, joint) in self.model.skeleton.joints().iter().enumerate() {
            let parent = joint.parent.map_or(Affine3A::IDENTITY, |parent| places[parent]);
            if let Some(turn) = turns[part].filter(|_| self.model.is_posable(part)) {
                let bone = self.bones[part];
                let (across, wanted) = self.twist(part, turn, turns);
                let undo = rotation(&parent).inverse();
                let pointing = turn * bone;
                let [now, wanted] = [turn * across, wanted]
                    .map(|way| way.reject_from_normalized(pointing).normalize_or(turn * across));
                let turn =
                    undo * Quat::from_axis_angle(
                        pointing,
                        pointing.dot(now.cross(wanted)).atan2(now.dot(wanted)),
                    ) * turn;
                let rest = Angles(joint.rest.0.map(|degrees| -degrees));
                let exact =
                    Angles::nearest(turn.as_dquat().normalize(), angles[part] + joint.rest) + rest;
                let pairs = [(bone, turn * bone * POINTING), (across, turn * across)];
                let fit = |angles: &Angles| {
                    pairs
                        .iter()
                        .map(|(own, wanted)| {
                            joint.parent_from_part(*angles).transform_vector3(*own).dot(*wanted)
                        })
                        .sum::<f32>()
                };
                angles[part] = match joint.clamp(exact) {
                    allowed if allowed == exact => exact,
                    // From the last frame's angles, so that it does not flit between two ways,
                    // unless another is far better.
                    allowed => {
                        let [steady, fresh] =
                            [angles[part], allowed].map(|start| refine(joint, start, pairs));
                        if fit(&fresh) > fit(&steady) + 0.2 { fresh } else { steady }
                    }
                };
            }
            places.push(parent * joint.parent_from_part(angles[part]));
        }
        self.frames.push((angles, moved(&places)));
    }

    pub fn finish(self, seconds: f64) -> Performance {
        Performance { seconds, frames: self.frames }
    }
}
