//! Where moves take a body while its heading changes.

use glam::DVec3;
use glass_case::sin_cos_degrees;

use super::Tween;
use super::body::Turn;
use crate::{Ease, Time};

/// Steps for a whole command that turns one radian. The error falls with the square of the steps,
/// and rises in step with the turn, so this many for the root of the turn keeps it well under 1 mm
/// a metre.
const STEPS: f64 = 64.0;
const MOST_STEPS: f64 = 8192.0;

/// A move's whole displacement.
#[derive(Clone, Copy, Debug)]
pub enum Travel {
    /// +Z is forward and +X is left, wherever the body is heading.
    Steered(DVec3),
    /// So many metres the way that the body points, by its yaw and its pitch.
    Ahead(f64),
    /// In the frame that the body is in.
    Straight(DVec3),
    /// As `Straight`, for a leg of a flight.
    Flown(DVec3),
}

impl Travel {
    /// Ahead, for a body whose pitch stays as it is.
    pub(crate) fn pitched(metres: f64, pitch: f64) -> Self {
        let (sin, cos) = sin_cos_degrees(pitch);
        Self::Steered(DVec3::new(0.0, -sin, cos) * metres)
    }

    /// For a body that is level.
    pub(crate) fn offset(self, heading: f64) -> DVec3 {
        match self {
            Self::Straight(offset) | Self::Flown(offset) => offset,
            Self::Steered(offset) => turned(offset, heading),
            Self::Ahead(metres) => turned(DVec3::Z * metres, heading),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Move {
    pub tween: Tween,
    pub travel: Travel,
}

fn turned(offset: DVec3, heading: f64) -> DVec3 {
    let (sin, cos) = sin_cos_degrees(heading);
    DVec3::new(offset.x * cos + offset.z * sin, offset.y, offset.z * cos - offset.x * sin)
}

/// The length of an arc's chord, as a share of the arc's.
fn chord_share(half_turn_degrees: f64) -> f64 {
    let radians = half_turn_degrees.to_radians();
    let square = radians * radians;
    if square < 1e-3 {
        1.0 - square * (1.0 / 6.0) * (1.0 - square * (1.0 / 20.0))
    } else {
        sin_cos_degrees(half_turn_degrees).0 / radians
    }
}

/// The displacement between `from` and `to`, during which none of `moves` or `yaws` starts or ends.
/// It leaves out those that go ahead.
pub(super) fn travelled<'a>(
    moves: &[Move],
    settled_yaw: f64,
    yaws: impl Iterator<Item = &'a Turn>,
    from: Time,
    to: Time,
) -> DVec3 {
    let yaws: Vec<&Turn> = yaws.collect();
    let covered = |running: &Move| running.tween.done(to) - running.tween.done(from);
    let is_straight =
        |running: &&Move| yaws.is_empty() || !matches!(running.travel, Travel::Steered(_));
    let straight = moves
        .iter()
        .filter(is_straight)
        .filter(|running| !matches!(running.travel, Travel::Ahead(_)))
        .map(|running| running.travel.offset(settled_yaw) * covered(running));
    let mut total: DVec3 = straight.sum();
    if moves.iter().all(|running| is_straight(&running)) {
        return total;
    }

    // Steady moves under steady turns draw an arc of a circle, which one step gives exactly.
    let is_pace_steady = moves.iter().all(|running| running.tween.is_steady());
    let tweens =
        moves.iter().map(|running| &running.tween).chain(yaws.iter().map(|turn| &turn.tween));
    let widest_share = tweens
        .filter(|tween| !(is_pace_steady && tween.is_steady()))
        .map(|tween| to.share(tween.start, tween.end) - from.share(tween.start, tween.end))
        .fold(0.0, f64::max);
    let whole_turn: f64 =
        yaws.iter().map(|turn| (turn.degrees.abs() * turn.tween.sweep()).to_radians()).sum();
    // A short move during a long turn meets only a little of that turn.
    let most_turned = |turn: &&Turn| {
        let Tween { start, end, ease, course } = &turn.tween;
        let steepest = if *ease == Ease::Linear { 1.0 } else { Ease::STEEPEST };
        let share = (to.share(*start, *end) - from.share(*start, *end)) * steepest;
        turn.degrees.abs().to_radians() * if course.is_some() { f64::INFINITY } else { share }
    };
    let turned_here: f64 = yaws.iter().map(most_turned).sum();
    let steps = (STEPS * (widest_share * whole_turn.sqrt()).min(turned_here.sqrt()))
        .ceil()
        .clamp(1.0, MOST_STEPS);

    // The heading, and the distance covered in the body's own frame, at a share of the way from
    // `from` to `to`.
    let state = |share: f64| {
        let done = |tween: &Tween| {
            let first = from.share(tween.start, tween.end);
            let last = to.share(tween.start, tween.end);
            tween.at(first + (last - first) * share)
        };
        let steered = moves.iter().map(|running| match running.travel {
            Travel::Steered(offset) => offset * done(&running.tween),
            _ => DVec3::ZERO,
        });
        (
            yaws.iter().fold(settled_yaw, |sum, turn| sum + turn.degrees * done(&turn.tween)),
            steered.sum::<DVec3>(),
        )
    };
    let mut before = state(0.0);
    for step in 1..=steps as u32 {
        let after = state(f64::from(step) / steps);
        // Each step is taken as an arc of a circle.
        let half_turn = (after.0 - before.0) / 2.0;
        total += turned(after.1 - before.1, before.0 + half_turn) * chord_share(half_turn);
        before = after;
    }
    total
}

/// As [`travelled`], for the moves that go ahead. `aim` gives the yaw and the pitch, which only
/// `turns` change.
pub(super) fn gone_ahead<'a>(
    moves: &[Move],
    turns: impl Iterator<Item = &'a Turn>,
    aim: impl Fn(Time) -> [f64; 2],
    from: Time,
    to: Time,
) -> DVec3 {
    let share =
        |tween: &Tween| to.share(tween.start, tween.end) - from.share(tween.start, tween.end);
    // Each step is taken as straight, so it must turn by no more than a few degrees.
    let degrees: f64 =
        turns.map(|turn| turn.degrees.abs() * turn.tween.sweep() * share(&turn.tween)).sum();
    let widest = moves.iter().map(|running| share(&running.tween)).fold(0.0, f64::max);
    let steps =
        if degrees == 0.0 { 1.0 } else { (degrees + STEPS * widest).ceil().min(MOST_STEPS) };
    let time = |step: f64| from + Time(((to - from).0 as f64 * step / steps) as i64);
    let gone = |time: Time| {
        let each = moves.iter().map(|running| match running.travel {
            Travel::Ahead(metres) => metres * running.tween.done(time),
            _ => 0.0,
        });
        each.sum::<f64>()
    };
    let leg = |step: u32| {
        let step = f64::from(step);
        let [yaw, pitch] = aim(time(step + 0.5));
        Travel::pitched(gone(time(step + 1.0)) - gone(time(step)), pitch).offset(yaw)
    };
    (0..steps as u32).map(leg).sum()
}
