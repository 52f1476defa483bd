//! Plays a program, and keeps how some parts stood at each tick and whenever anything happened.

use glam::DVec3;
use glass_case::{Angles, Axis};
use runaway_model::Name;
use runaway_runtime::{Outcome, PartRef, Run, Stage, Time};
use runaway_words::tr;

/// A longer run is judged as it stands at this time.
const SECONDS: f64 = 60.0;
const MOST_WORK: u64 = 3_000_000;
const MOST_SAMPLES: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    /// Zero for all but a whole body, since a part is judged by its own joint.
    pub place: DVec3,
    pub angles: Angles,
}

pub struct Watched {
    pub times: Vec<Time>,
    /// For each part, its pose at each of those.
    pub tracks: Vec<(String, Vec<Pose>)>,
    /// The last thing that was said, thought or printed.
    pub last_words: Option<String>,
}

fn find(stage: &Stage, dotted: &str) -> Option<PartRef> {
    let path: Vec<_> = dotted.split('.').map(Name::new).collect();
    let body = stage.bodies().iter().position(|body| body.name == path[0])?;
    Some(stage.part(body, stage.bodies()[body].model.find(&path[1..])?))
}

/// Fails with words for the student.
pub fn watch(mut run: Run, names: &[&String]) -> Result<Watched, String> {
    let found =
        |name: &&String| find(run.stage(), name).ok_or_else(|| tr!("lesson-no-part", part = name));
    let parts = names.iter().map(found).collect::<Result<Vec<_>, _>>()?;
    let mut times = Vec::new();
    let mut tracks: Vec<_> = names.iter().map(|&name| (name.clone(), Vec::new())).collect();
    loop {
        let stage = run.stage();
        let now = run.now();
        times.push(now);
        for (&part, (_, track)) in parts.iter().zip(&mut tracks) {
            let place = if part.part() == 0 { stage.position_at(part, now) } else { DVec3::ZERO };
            track.push(Pose {
                place,
                angles: Angles(
                    Axis::ALL.map(|axis| stage.body(part).angle(part.part(), axis, now)),
                ),
            });
        }
        match run.outcome() {
            Some(Outcome::Failed(error)) => {
                return Err(tr!("lesson-failed", reason = error.to_string()));
            }
            None if now.seconds() < SECONDS => {}
            _ => {
                return Ok(Watched {
                    times,
                    tracks,
                    last_words: run.journal().output().last().map(|words| words.to_string()),
                });
            }
        }
        let next =
            if times.len() == 1 { Time::ZERO } else { run.next_instant().min(now.next_tick()) };
        if times.len() > MOST_SAMPLES
            || !run.advance(next, MOST_WORK.saturating_sub(run.work()) as u32)
        {
            return Err(tr!("lesson-too-busy"));
        }
    }
}

impl Watched {
    pub fn track(&self, part: &str) -> &[Pose] {
        self.tracks.iter().find(|(name, _)| name == part).map_or(&[], |(_, track)| track)
    }
}
