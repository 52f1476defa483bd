//! The scene in words, for someone who cannot see it. Places are as the audience has them, and
//! turns as the character does.

mod turns;

use glam::Vec3;
use glass_case::{Angles, Axis};
use runaway_program::KnownPart;
use runaway_program::table::{Level, Unit};
use runaway_runtime::{Body, Stage, Time};
use runaway_scene::StageAt;
use runaway_words::{list, tr};

pub use self::turns::explain;
use crate::labels::number_label;

const MOST_BODIES: usize = 12;
const MOST_PARTS: usize = 16;
/// A smaller turn is not worth a mention.
const LEAST_DEGREES: f64 = 3.0;

/// A paragraph for each character and prop.
pub fn describe(StageAt { stage, time }: StageAt<'_>) -> Vec<String> {
    let mut bodies = stage
        .bodies()
        .iter()
        .enumerate()
        .filter(|(_, body)| body.exists && !body.is_away && !body.model.role.is_equipment());
    let each = bodies.by_ref().take(MOST_BODIES).map(|(index, body)| {
        let mut sentences = Vec::new();
        if (0..body.model.parts.len()).any(|part| is_seen(body, part, time)) {
            sentences.push(whereabouts(stage, index, time));
            sentences.extend(pose(body, time));
        } else {
            sentences.push(tr!("describe-hidden", name = body.name));
        }
        sentences.extend(body.bubble(time).map(|bubble| {
            tr!(
                if bubble.is_thought { "monitor-thought" } else { "monitor-said" },
                who = body.name,
                text = *bubble.text
            )
        }));
        sentences.join(" ")
    });
    let mut paragraphs: Vec<_> = each.collect();
    paragraphs.extend(
        Some(bodies.count())
            .filter(|&more| more > 0)
            .map(|more| tr!("describe-more", count = more)),
    );
    if paragraphs.is_empty() {
        paragraphs.push(tr!("describe-nobody"));
    }
    paragraphs.splice(..0, stage.place().map(|name| tr!("describe-which-place", name = name)));
    if time > Time::ZERO {
        paragraphs.insert(
            0,
            tr!(
                "describe-time",
                time = number_label((time.seconds() * 100.0).round() / 100.0, Some(Unit::Seconds))
            ),
        );
    }
    paragraphs
}

fn is_seen(body: &Body, part: usize, time: Time) -> bool {
    let levels = [(part, Level::Shown), (part, Level::Opacity), (0, Level::Size)];
    levels.into_iter().all(|(part, level)| body.level(part, level, time) > 0.0)
}

fn whereabouts(stage: &Stage, index: usize, time: Time) -> String {
    let body = stage.part(index, 0);
    let name = &stage.bodies()[index].name;
    let ways = [
        ["describe-right", "describe-left"],
        ["describe-up", "describe-down"],
        ["describe-front", "describe-back"],
    ];
    let metres =
        stage.position_at(body, time).to_array().map(|metres| (metres * 10.0).round() / 10.0);
    let away = metres.into_iter().zip(ways).filter(|(metres, _)| *metres != 0.0);
    let place: Vec<_> = away
        .map(|(metres, keys)| {
            tr!(
                keys[usize::from(metres < 0.0)],
                distance = number_label(metres.abs(), Some(Unit::Metres))
            )
        })
        .collect();
    let facings = [
        "describe-facing-front",
        "describe-facing-right",
        "describe-facing-back",
        "describe-facing-left",
    ];
    let facing = tr!(facings
        [(stage.body(body).angle(0, Axis::Yaw, time) / 90.0).round().rem_euclid(4.0) as usize % 4]);
    if place.is_empty() {
        tr!("describe-middle", name = name, facing = facing)
    } else {
        tr!("describe-place", name = name, place = list(&place), facing = facing)
    }
}

fn pose(body: &Body, time: Time) -> Vec<String> {
    let model = &body.model;
    let rest = body.model.rest_pose();
    let mut angles = Vec::new();
    body.angles(time, &mut angles);
    angles[0] = Angles::new(0.0, angles[0][Axis::Pitch], angles[0][Axis::Roll]);
    let at_rest = model.solve(&rest);
    let now = model.solve(&angles);
    let part_words = |part: usize| {
        let known = KnownPart { model: model.clone(), part };
        let name = model.dotted_name(&body.name, part);
        if !is_seen(body, part, time) {
            let is_topmost = model.parts[part].owner.is_none_or(|owner| is_seen(body, owner, time));
            return is_topmost.then(|| tr!("describe-hidden", name = name));
        }
        let turn = |axis: Axis| {
            let degrees = (angles[part][axis] - rest[part][axis] + 180.0).rem_euclid(360.0) - 180.0;
            (degrees.abs() >= LEAST_DEGREES).then(|| {
                tr!(
                    "describe-turn",
                    way = explain(&known, &rest, axis, degrees),
                    degrees = number_label(degrees.abs().round(), Some(Unit::Degrees))
                )
            })
        };
        let turns: Vec<_> = Axis::ALL.into_iter().filter_map(turn).collect();
        let mut words =
            (!turns.is_empty()).then(|| tr!("describe-part", part = name, turns = list(&turns)))?;
        let tip = model.parts[part]
            .segment
            .as_ref()
            .map_or(Vec3::ZERO, |segment| segment.bounds.center());
        let [before, after] =
            [&at_rest, &now].map(|places| pointing(places[part].transform_vector3(tip)));
        if part > 0 && before != after {
            words = format!("{words} {}", tr!(after, part = model.parts[part].name));
        }
        Some(words)
    };
    let sentences: Vec<_> = model.posable_parts().filter_map(part_words).take(MOST_PARTS).collect();
    if sentences.is_empty() && !model.is_prop() {
        vec![tr!("describe-at-rest", name = body.name)]
    } else {
        sentences
    }
}

fn pointing(way: Vec3) -> &'static str {
    match (way.abs().max_position(), way.y > 0.0, way.z > 0.0) {
        (0, ..) => "describe-points-sideways",
        (1, true, _) => "describe-points-up",
        (1, ..) => "describe-points-down",
        (.., true) => "describe-points-forward",
        _ => "describe-points-back",
    }
}
