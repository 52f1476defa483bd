//! Who has left the view, and when.

use glam::{Affine3A, Mat4, Vec3};
use runaway_program::BlockId;
use runaway_runtime::{Moment, Time, Timeline};
use runaway_scene::{Director, Poses};

use crate::player::{Player, State};

/// The time is found to this, which is finer than the monitor shows it.
const PRECISION_SECONDS: f64 = 0.002;
/// For each moment that is looked at again.
const MOST_WORK: u32 = 1_000_000;
/// In a crowd, someone is always leaving.
const MOST_WATCHED: usize = 40;

/// A character that was in view, and is not now.
#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub character: BlockId,
    pub time: Time,
}

/// Narrows down when a body left. Each step winds the run, so there is one in a frame.
struct Search {
    body: usize,
    /// It is out of view at `to`, and once `is_begun` is known to be in view at `from`.
    from: Time,
    to: Time,
    is_begun: bool,
    screen_from_world: Mat4,
}

#[derive(Default)]
pub struct Departures {
    pub list: Vec<Departure>,
    searches: Vec<Search>,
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
        self.searches.retain(|search| search.body < count && count <= MOST_WATCHED);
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
            self.searches.retain(|search| search.body != index);
            let search = Search {
                body: index,
                from: since,
                to: run.now(),
                is_begun: false,
                screen_from_world,
            };
            self.searches.extend(is_out.then_some(search));
        }
        // The frame that shows the end of a seek has enough to do.
        if (since == run.now() || player.state() == State::Playing)
            && let Some(search) = self.searches.pop().and_then(|search| search.narrow(timeline))
        {
            if search.is_over() {
                let character = run.stage().bodies()[search.body].block;
                self.list.push(Departure { character, time: search.to });
            } else {
                self.searches.push(search);
            }
        }
    }

    /// Whether it needs more frames.
    pub fn is_searching(&self) -> bool {
        !self.searches.is_empty()
    }
}

fn shows(screen_from_world: Mat4, origin: Vec3, parts: &[Affine3A]) -> bool {
    parts.iter().any(|part| {
        let clip = screen_from_world * (origin + Vec3::from(part.translation)).extend(1.0);
        clip.x.abs().max(clip.y.abs()) < clip.w * 1.05
    })
}

impl Search {
    fn is_over(&self) -> bool {
        (self.to - self.from).seconds() <= PRECISION_SECONDS
    }

    /// `None` if the body was not in view to begin with, as when it is the viewer who has turned
    /// away.
    fn narrow(self, timeline: &Timeline) -> Option<Self> {
        let time = if self.is_begun { Time(self.from.0.midpoint(self.to.0)) } else { self.from };
        let mut run = timeline.copy_before(Moment::after(time));
        if !run.advance(time, MOST_WORK) {
            return None;
        }
        let mut parts =
            vec![Affine3A::IDENTITY; run.stage().bodies().get(self.body)?.model.parts.len()];
        let origin = run.stage().pose(self.body, run.now(), &mut Vec::new(), &mut parts);
        if shows(self.screen_from_world, origin.as_vec3(), &parts) {
            Some(Self { from: time, is_begun: true, ..self })
        } else {
            self.is_begun.then_some(Self { to: time, ..self })
        }
    }
}
