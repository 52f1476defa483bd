//! Who has left the view.

use glam::{Affine3A, Vec3};
use runaway_program::BlockId;
use runaway_runtime::{Run, Time};
use runaway_scene::{Director, Poses};

/// A character that was in view, and is not now.
#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub character: BlockId,
    pub time: Time,
}

#[derive(Default)]
pub struct Departures {
    pub list: Vec<Departure>,
    /// For each body, whether it was in view in the last frame.
    was_in_view: Vec<bool>,
}

impl Departures {
    pub fn watch(&mut self, run: Option<&Run>, poses: &Poses, director: &Director) {
        // A camera that cuts away leaves characters out on purpose.
        let Some(run) = run.filter(|_| !director.has_story()) else {
            *self = Self::default();
            return;
        };
        let screen_from_world = director.camera.screen_from_world();
        self.was_in_view.resize(run.stage().bodies().len(), false);
        for (index, body, pose) in poses.seen(run.stage()) {
            let is_copy = body.original != index;
            if is_copy {
                continue;
            }
            let shows = |part: &Affine3A| {
                let clip =
                    screen_from_world * (pose.origin + Vec3::from(part.translation)).extend(1.0);
                clip.x.abs().max(clip.y.abs()) < clip.w * 1.05
            };
            let is_in_view = pose.body_from_part.iter().any(shows);
            let was_in_view = std::mem::replace(&mut self.was_in_view[index], is_in_view);
            if was_in_view && !is_in_view {
                self.list.push(Departure { character: body.block, time: run.now() });
            } else if is_in_view && !was_in_view {
                self.list.retain(|gone| gone.character != body.block);
            }
        }
    }
}
