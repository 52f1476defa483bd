//! Who has left the view.

use glam::Vec3;
use runaway_program::BlockId;
use runaway_runtime::Time;

use super::StagePanel;
use crate::view::View;

/// A character that was in view, and is not now.
#[derive(Clone, Copy)]
pub struct Departure {
    pub character: BlockId,
    pub time: Time,
}

#[derive(Default)]
pub struct Whereabouts {
    pub departures: Vec<Departure>,
    /// For each character, whether it was in view in the last frame.
    was_in_view: Vec<bool>,
}

impl StagePanel {
    pub(super) fn watch_departures(&mut self, view: &View<'_>) {
        // A camera that cuts away leaves characters out on purpose.
        let Some(run) = view.player.run().filter(|_| !self.viewer.has_story()) else {
            return self.whereabouts = Whereabouts::default();
        };
        let (Whereabouts { departures, was_in_view, .. }, screen_from_world) =
            (&mut self.whereabouts, self.camera.screen_from_world());
        let shows = |point: Vec3| {
            let clip = screen_from_world * point.extend(1.0);
            clip.x.abs().max(clip.y.abs()) < clip.w * 1.05
        };
        was_in_view.resize(self.posed.len(), false);
        let each = run.stage().bodies().iter().zip(&self.posed).zip(was_in_view).enumerate();
        for (_, ((body, posed), was_in_view)) in
            each.filter(|(index, ((body, posed), _))| posed.is_seen && body.original == *index)
        {
            let parts = &self.parts[posed.first..][..body.model.parts.len()];
            match (
                std::mem::replace(
                    was_in_view,
                    parts.iter().any(|part| shows(posed.origin + Vec3::from(part.translation))),
                ),
                *was_in_view,
            ) {
                (true, false) => departures.push(Departure { character: body.block, time: run.now() }),
                (false, true) => departures.retain(|gone| gone.character != body.block),
                _ => {}
            }
        }
    }
}
