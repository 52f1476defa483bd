//! Who has left the view, and when.

use glam::{Affine3A, Mat4, Vec3};
use runaway_program::BlockId;
use runaway_runtime::{Moment, Run, Time, Timeline};
use runaway_scene::{Director, Poses};

use crate::player::{Player, State};

/// The time is found to this, which is finer than the monitor shows it.
const PRECISION_SECONDS: f64 = 0.002;
/// For each stretch that is played again.
const MOST_WORK: u32 = 300_000;
/// In a crowd, someone is always leaving.
const MOST_WATCHED: usize = 40;

/// A character that was in view, and is not now.
#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub character: BlockId,
    pub time: Time,
}

#[derive(Default)]
pub struct Departures {
    pub list: Vec<Departure>,
    /// For each body, whether it was out of view in the last frame.
    was_out: Vec<bool>,
    /// The player's revision and the time, in the last frame.
    last: (u64, Time),
}

impl Departures {
    pub fn watch(&mut self, player: &Player, poses: &Poses, director: &Director) {
        // A camera that cuts away leaves characters out on purpose.
        let Some((run, timeline)) =
            player.run().zip(player.timeline()).filter(|_| !director.has_story())
        else {
            *self = Self::default();
            return;
        };
        let characters = run
            .stage()
            .bodies()
            .iter()
            .enumerate()
            .take_while(|(index, body)| body.original == *index);
        let count = characters.count();
        if player.is_catching_up() || count > MOST_WATCHED {
            return;
        }
        // After winding back, or a change to the program, nothing that was found still holds.
        let is_changed = self.last.0 != player.revision && player.state() != State::Playing;
        if run.now() < self.last.1 || is_changed {
            *self = Self::default();
        }
        let (_, since) = std::mem::replace(&mut self.last, (player.revision, run.now()));
        let screen_from_world = director.camera.screen_from_world();
        self.was_out.resize(count, false);
        for (index, body, pose) in poses.seen(run.stage()).take_while(|(index, ..)| *index < count)
        {
            let is_out = !shows(screen_from_world, pose.origin, pose.body_from_part);
            if std::mem::replace(&mut self.was_out[index], is_out) == is_out {
                continue;
            }
            self.list.retain(|gone| gone.character != body.block);
            let span = is_out.then_some([since, run.now()]);
            let time = span.and_then(|span| leaving_time(timeline, index, span, screen_from_world));
            self.list.extend(time.map(|time| Departure { character: body.block, time }));
        }
    }
}

fn shows(screen_from_world: Mat4, origin: Vec3, parts: &[Affine3A]) -> bool {
    parts.iter().any(|part| {
        let clip = screen_from_world * (origin + Vec3::from(part.translation)).extend(1.0);
        clip.x.abs().max(clip.y.abs()) < clip.w * 1.05
    })
}

/// When a body that is out of view at `to` left it. `None` if it was not in view at `from`, as when
/// it is the viewer who has turned away.
fn leaving_time(
    timeline: &Timeline,
    body: usize,
    [mut from, mut to]: [Time; 2],
    screen_from_world: Mat4,
) -> Option<Time> {
    let is_in_view = |run: &Run| {
        let mut parts = vec![Affine3A::IDENTITY; run.stage().bodies()[body].model.parts.len()];
        let origin = run.stage().pose(body, run.now(), &mut Vec::new(), &mut parts);
        shows(screen_from_world, origin.as_vec3(), &parts)
    };
    let mut inside = timeline.copy_before(Moment { time: from, step: 0 });
    if !inside.advance(from, MOST_WORK) || !is_in_view(&inside) {
        return None;
    }
    while (to - from).seconds() > PRECISION_SECONDS {
        let middle = Time(from.0.midpoint(to.0));
        let mut later = inside.clone();
        if !later.advance(middle, MOST_WORK) {
            return None;
        } else if is_in_view(&later) {
            inside = later;
            from = middle;
        } else {
            to = middle;
        }
    }
    Some(to)
}
