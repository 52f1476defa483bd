//! How a captured person would have each of the humanoid's parts turned.
//!
//! Files rest in a T, an A or no pose at all, so limbs are read from where their joints are, and
//! not from their angles.

use glam::{Mat3, Quat, Vec3};
use runaway_model::{Model, Name};
use runaway_program::Block;

use crate::bvh::Posed;
use crate::follow::Follower;
use crate::matching::{ARMS, HEAD, HIPS, LEGS};
use crate::{Bvh, Matching, ROLES, write};

const MOST_FRAMES_A_SECOND: f64 = 60.0;

/// The turn whose Y is along `up`, and whose X is as near to `left` as that allows.
fn frame(up: Vec3, left: Vec3) -> Quat {
    let y = up.normalize_or(Vec3::Y);
    let x = left.reject_from_normalized(y).normalize_or(y.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize()
}

struct Performer<'a> {
    bvh: &'a Bvh,
    roles: [Option<usize>; 14],
}

impl Performer<'_> {
    fn middle(&self, pose: &[Posed], roles: [usize; 2]) -> Option<Vec3> {
        Some(pose[self.roles[roles[0]]?].at.midpoint(pose[self.roles[roles[1]]?].at))
    }

    fn across(&self, pose: &[Posed], [left, right]: [usize; 2]) -> Option<Vec3> {
        (pose[self.roles[left]?].at - pose[self.roles[right]?].at).try_normalize()
    }

    /// From the hips to the shoulders.
    fn spine(&self, pose: &[Posed]) -> Option<Vec3> {
        let at = |role: usize| Some(pose[self.roles[role]?].at);
        (self.middle(pose, ARMS).or(at(HEAD))? - self.middle(pose, LEGS).or(at(HIPS))?)
            .try_normalize()
    }

    /// The upper and the lower bone of a limb. A joint that is not matched is stood in for by the
    /// next one down.
    fn bones(&self, pose: &[Posed], top: usize) -> Option<[Vec3; 2]> {
        let below =
            |joint: usize| self.bvh.joints.iter().position(|other| other.parent == Some(joint));
        let upper = self.roles[top]?;
        let middle = self.roles[top + 1].or_else(|| below(upper))?;
        let first = pose[middle].at - pose[upper].at;
        let second =
            self.roles[top + 2].or_else(|| below(middle)).map(|end| pose[end].at - pose[middle].at);
        first
            .try_normalize()
            .map(|_| [first, second.filter(|bone| bone.try_normalize().is_some()).unwrap_or(first)])
    }

    /// The rest pose if that is of someone standing, and otherwise the first frame.
    fn reference(&self) -> Vec<Posed> {
        let rest = self.bvh.pose(None);
        let hangs = |&leg: &usize| {
            self.bones(&rest, leg)
                .zip(self.spine(&rest))
                .is_none_or(|(bones, up)| bones.iter().all(|bone| bone.normalize().dot(up) < -0.7))
        };
        if LEGS.iter().all(hangs) && self.spine(&rest).is_some() {
            rest
        } else {
            self.bvh.pose(Some(0))
        }
    }

    /// The hinge of a knee or an elbow, in the space of the bone above it, from how it bends over
    /// all of `poses`.
    fn hinge(&self, poses: &[Vec<Posed>], top: usize) -> Option<Vec3> {
        let way = if LEGS.contains(&top) { 1.0 } else { -1.0 };
        let own = |pose: &Vec<Posed>| {
            let [upper, lower] = self.bones(pose, top)?.map(Vec3::normalize);
            Some(pose[self.roles[top]?].turn.inverse() * upper.cross(lower) * way)
        };
        Some(poses.iter().filter_map(own).sum::<Vec3>())
            .filter(|sum| sum.length() > 0.1 * poses.len() as f32)
            .map(Vec3::normalize)
    }

    /// How the two bones of a limb are turned from hanging straight down.
    fn limb(&self, pose: &[Posed], top: usize, hinge: Vec3) -> Option<[Quat; 2]> {
        let [upper, lower] = self.bones(pose, top)?.map(Vec3::normalize);
        let turn = frame(-upper, pose[self.roles[top]?].turn * hinge);
        Some([turn, Quat::from_rotation_arc(upper, lower) * turn])
    }
}

/// Whether the shoulders are below the hips nearly throughout, as when a file's Y points down.
pub fn is_upside_down(bvh: &Bvh, matching: &Matching) -> bool {
    const LOOKS: usize = 20;
    let performer = Performer { bvh, roles: matching.0 };
    let spine = |look: usize| performer.spine(&bvh.pose(Some(look * bvh.frames() / LOOKS)));
    (0..LOOKS).filter_map(spine).sum::<Vec3>().y < -0.6 * LOOKS as f32
}

fn find(model: &Model, path: &str) -> Option<usize> {
    model.find(&path.split('.').map(Name::new).collect::<Vec<_>>())
}

/// Whether it has every part that a joint can play.
pub fn can_perform(model: &Model) -> bool {
    ROLES.iter().all(|role| find(model, role).is_some())
}

/// A function named `name` that has a humanoid, or any model with its parts, perform the file once
/// from where it stands.
pub fn perform(bvh: &Bvh, matching: &Matching, name: Name, model: &Model, kind: &Name) -> Block {
    let performer = Performer { bvh, roles: matching.0 };
    let count = ((bvh.seconds() * MOST_FRAMES_A_SECOND).ceil() as usize)
        .clamp(1, (bvh.frames() - 1).max(1));
    let pose = |step: usize, of: usize| bvh.pose(Some((step * (bvh.frames() - 1) + of / 2) / of));
    let reference = performer.reference();
    let some: Vec<_> = (0..=200).map(|step| pose(step, 200)).collect();
    let left = performer
        .across(&reference, LEGS)
        .or(performer.across(&reference, ARMS))
        .unwrap_or(Vec3::X);
    let upright = performer.spine(&reference).unwrap_or(Vec3::Y);
    // A spine at rest leans a little, and the file's own axes do not.
    let nearest = Vec3::AXES[upright.abs().max_position()];
    let standing = frame(
        if upright.dot(nearest).abs() > 0.9 {
            nearest * upright.dot(nearest).signum()
        } else {
            upright
        },
        left,
    );
    let is_z_up = some.iter().filter_map(|pose| performer.spine(pose)).sum::<Vec3>().z
        > 0.7 * some.len() as f32;
    let world =
        if is_z_up { Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2) } else { Quat::IDENTITY };

    // For each role that is read from its own angles: from the part's axes to the joint's.
    let mut fixed = [None; 14];
    let mut hinges = [Vec3::X; 14];
    let unturned =
        |role: usize, turn: Quat| Some(reference[matching.0[role]?].turn.inverse() * turn);
    fixed[HIPS] = unturned(HIPS, standing);
    fixed[HEAD] = unturned(HEAD, standing);
    for (top, [bone, _]) in ARMS
        .into_iter()
        .chain(LEGS)
        .filter_map(|top| Some((top, performer.bones(&reference, top)?)))
    {
        let hanging = unturned(
            top,
            Quat::from_rotation_arc(standing * Vec3::NEG_Y, bone.normalize()) * standing,
        );
        hinges[top] = performer.hinge(&some, top).unwrap_or(hanging.unwrap_or_default() * Vec3::X);
        fixed[top + 2] = performer
            .limb(&reference, top, hinges[top])
            .and_then(|[_, lower]| unturned(top + 2, lower));
    }

    let part = |path: &str| find(model, path);
    let parts = ROLES.map(part);
    let rest = model.solve(&model.rest_pose());
    let rise = |role: usize| parts[role].map_or(0.0, |part| rest[part].translation.y);
    let length = LEGS
        .iter()
        .find_map(|&leg| performer.bones(&reference, leg))
        .map(|[thigh, shin]| thigh.length() + shin.length());
    let scale = length.map_or(0.0, |length| (rise(LEGS[0]) - rise(LEGS[0] + 2)) / length).min(1e6);
    let lowest = |pose: &[Posed]| {
        let is_of_body = |&joint: &usize| {
            matching.0[HIPS].is_none_or(|hips| bvh.upwards(joint).any(|own| own == hips))
        };
        (0..pose.len())
            .filter(is_of_body)
            .map(|joint| (world * pose[joint].at).y)
            .fold(f32::MAX, f32::min)
    };
    let mut lows: Vec<_> = some.iter().map(|pose| lowest(pose)).collect();
    lows.sort_by(f32::total_cmp);
    // Feet that are planted waver a little, so the floor is not quite the lowest that they ever go.
    let floor = lows[lows.len() / 5];

    let joint_turn =
        |pose: &[Posed], role: usize| Some(pose[matching.0[role]?].turn * fixed[role]?);
    let centre = |pose: &[Posed]| {
        performer
            .middle(pose, LEGS)
            .or(matching.0[HIPS].map(|hips| pose[hips].at))
            .unwrap_or_default()
    };
    let ahead = world * joint_turn(&some[0], HIPS).unwrap_or(standing) * Vec3::Z;
    let world = Quat::from_rotation_y(-ahead.x.atan2(ahead.z)) * world;
    let mut follower = Follower::new(model);
    for pose in (0..=count).map(|step| pose(step, count)) {
        let mut turns = vec![None; model.parts.len()];
        let mut want = |part: Option<usize>, turn: Option<Quat>| {
            if let Some(part) = part {
                turns[part] = turn.map(|turn| world * turn);
            }
        };
        let hips = joint_turn(&pose, HIPS);
        let left = performer.across(&pose, ARMS).or(hips.map(|hips| hips * Vec3::X));
        want(Some(0), hips);
        want(
            part("upper_body"),
            performer.spine(&pose).zip(left).map(|(up, left)| frame(up, left)),
        );
        want(parts[HEAD], joint_turn(&pose, HEAD));
        for top in ARMS.into_iter().chain(LEGS) {
            let limb = performer.limb(&pose, top, hinges[top]);
            let three =
                [limb.map(|both| both[0]), limb.map(|both| both[1]), joint_turn(&pose, top + 2)];
            for (role, turn) in (top..).zip(three) {
                want(parts[role], turn);
            }
        }
        // The height comes from the lowest points of both, so that feet of any size meet the ground
        // together.
        let moved = world * (centre(&pose) - centre(&some[0])) * scale;
        let height = ((lowest(&pose) - floor) * scale).max(0.0);
        follower.follow(&turns, |places| {
            moved.with_y(height - model.bounds(places).map_or(0.0, |bounds| bounds.min.y))
        });
    }
    write::function(name, (model, kind), &follower.finish(bvh.seconds()), true, None)
}
