//! Where the characters go: their paths while the run is paused, and who has left the view.

use egui::{Color32, Rect, Ui};
use glam::Vec3;
use runaway_program::BlockId;
use runaway_runtime::{Moment, Time, Timeline};

use super::StagePanel;
use crate::player::State;
use crate::theme;
use crate::view::View;

/// A path runs from about so long before the moment on show to about so long after it.
const PATH_SECONDS: f64 = 8.0;
const DOT_SECONDS: f64 = 0.1;
const MOST_WORK: u64 = 400_000;
/// A crowd's paths would hide it.
const MOST_PATHS: usize = 12;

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
    /// The player's revision and the stretch of time that the dots are for.
    made_for: Option<(u64, i64)>,
    dots: Vec<(Time, Vec3)>,
}

fn dots(timeline: &Timeline, from: f64, to: f64) -> Vec<(Time, Vec3)> {
    let mut run = timeline.copy_before(Moment::after(Time::from_seconds(from)));
    let most_work = run.work() + MOST_WORK;
    let (mut last, mut dots): (Vec<Option<Vec3>>, _) = (vec![None; MOST_PATHS], Vec::new());
    for time in
        (0..=((to - from) / DOT_SECONDS) as u32).map(|dot| Time::from_seconds(from + f64::from(dot) * DOT_SECONDS))
    {
        if run.outcome().is_some() || !run.advance(time, most_work.saturating_sub(run.work()) as u32) {
            break;
        }
        let seen = run
            .stage()
            .bodies()
            .iter()
            .zip(&mut last)
            .enumerate()
            .filter(|(_, (body, _))| body.exists && !body.model.role.is_equipment());
        for (index, (_, last)) in seen {
            let origin = run.stage().position_at(run.stage().part(index, 0), run.now()).as_vec3();
            if last.get_or_insert(origin).distance(origin) > 0.06 {
                dots.push((time, *last.insert(origin)));
            }
        }
    }
    dots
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

    /// Filled dots for where the characters have been, and hollow ones for where they are going.
    pub(super) fn paint_paths(&mut self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let (player, now) = (view.player, view.player.moment().time);
        let Some(timeline) =
            player.timeline().filter(|_| player.state() == State::Paused && self.posed.len() <= MOST_PATHS)
        else {
            return;
        };
        let stretch = (now.seconds() / PATH_SECONDS * 2.0).round();
        let wanted = Some((player.revision, stretch as i64));
        if self.whereabouts.made_for != wanted {
            if player.is_busy() {
                return;
            }
            let middle = stretch * PATH_SECONDS / 2.0;
            self.whereabouts.dots = dots(timeline, (middle - PATH_SECONDS).max(0.0), middle + PATH_SECONDS);
            self.whereabouts.made_for = wanted;
        }
        for (time, point) in
            self.whereabouts.dots.iter().filter_map(|&(time, point)| Some((time, self.on_screen(rect, point)?)))
        {
            let fill = if time <= now { theme::PRIMARY } else { Color32::WHITE };
            ui.painter().circle(point, 2.2, fill, egui::Stroke::new(1.0, theme::PRIMARY));
        }
    }
}
