//! Says in words what the sign of a turn does, from the part's shape and its pose.

use glam::Vec3;
use glass_case::{Angles, Axis};
use runaway_program::KnownPart;
use runaway_words::tr;

/// "swing forward", "lift outward", "twist left" and so on, from the character's own point of view.
pub fn explain(known: &KnownPart, pose: &[Angles], axis: Axis, degrees: f64) -> String {
    let KnownPart { model, part } = known;
    if *part == 0 {
        return match (axis, degrees > 0.0) {
            (Axis::Yaw, true) => tr!("sign-turn-left"),
            (Axis::Yaw, false) => tr!("sign-turn-right"),
            (Axis::Pitch, true) => tr!("sign-tip-forward"),
            (Axis::Pitch, false) => tr!("sign-tip-back"),
            (Axis::Roll, true) => tr!("sign-tip-right"),
            (Axis::Roll, false) => tr!("sign-tip-left"),
        };
    }
    // The tip is the middle of the part's own segment, or failing that the pivot of its first
    // child.
    let own = model.parts[*part].segment.as_ref().map(|segment| segment.bounds.center());
    let tip = own
        .or_else(|| model.parts[*part].children.first().map(|&child| model.joint(child).attach))
        .unwrap_or(Vec3::Z);
    let mut pose = pose.to_vec();
    pose[0] = Angles::ZERO;
    let before = model.solve(&pose)[*part];
    // Only the way that it sets off counts, so the two signs of a turn always get opposite words.
    let degrees = degrees.signum();
    pose[*part][axis] += degrees;
    let after = model.solve(&pose)[*part];
    let pointing = before.transform_vector3(tip);
    let moved = after.transform_vector3(tip) - before.transform_vector3(tip);

    if moved.length() < 0.3 * tip.length() * degrees.abs().to_radians() as f32 {
        let turn =
            glam::Quat::from_mat3a(&(after.matrix3 * before.matrix3.transpose())).to_scaled_axis();
        let towards_left =
            if turn.y.abs() > 0.3 * turn.length() { turn.y } else { -turn.x - turn.z };
        return if towards_left > 0.0 { tr!("sign-twist-left") } else { tr!("sign-twist-right") };
    }
    let is_upright = pointing.y > 0.85 * pointing.length();
    let side = f32::from(model.parts[*part].side);
    // Forward and back are the plainest words, so they win a close call.
    let largest = (moved.abs() * Vec3::new(1.0, 1.0, 1.3)).max_position();
    match (largest, moved[largest] > 0.0) {
        (0, _) if moved.x * side > 0.0 && !is_upright => {
            if pointing.y < 0.0 {
                tr!("sign-lift-outward")
            } else {
                tr!("sign-swing-outward")
            }
        }
        (0, _) if side != 0.0 && !is_upright => tr!("sign-swing-inward"),
        (0, true) => {
            if is_upright {
                tr!("sign-tip-left")
            } else {
                tr!("sign-swing-left")
            }
        }
        (0, false) => {
            if is_upright {
                tr!("sign-tip-right")
            } else {
                tr!("sign-swing-right")
            }
        }
        (1, true) => tr!("sign-raise"),
        (1, false) => tr!("sign-lower"),
        (_, true) => {
            if is_upright {
                tr!("sign-tip-forward")
            } else {
                tr!("sign-swing-forward")
            }
        }
        (_, false) => {
            if is_upright {
                tr!("sign-tip-back")
            } else {
                tr!("sign-swing-back")
            }
        }
    }
}
