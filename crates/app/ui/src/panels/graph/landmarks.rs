//! On a path's graph: where its body starts, and where everyone else stands then.

use egui::accesskit::Role;
use egui::{Align2, Id, Painter, Rect, Ui, Vec2, vec2};
use glam::{DVec2, Vec3Swizzles as _};
use runaway_editor::Workspace;
use runaway_editor::preview::{self, Hovered};
use runaway_editor::sentence::number_label;
use runaway_program::table::Unit;
use runaway_program::{BlockId, Expr};
use runaway_project::Place;
use runaway_runtime::Time;
use runaway_words::tr;

use super::plot::Plot;
use crate::theme::{self, Theme};
use crate::widgets::announce;

const MOST_BODIES: usize = 40;
const FURTHEST_METRES: DVec2 = DVec2::splat(1e6);

#[derive(Default)]
pub struct Landmarks {
    pub start: DVec2,
    /// With their names.
    others: Vec<(String, DVec2)>,
    /// The workspace's, when those were found.
    generation: Option<u64>,
}

impl Landmarks {
    /// Finds where everyone stands when `block` begins, if the program has changed.
    pub fn keep_current(&mut self, workspace: &Workspace, block: BlockId, subject: Option<&Expr>) {
        if self.generation.replace(workspace.generation) == Some(workspace.generation) {
            return;
        }
        let run = preview::before(workspace, &Hovered::Placed(block), Place::top(0));
        let (stage, time) = match &run {
            Some(run) => (run.stage(), run.now()),
            None => (&workspace.set_up, Time::ZERO),
        };
        let bodies = stage.bodies().iter().enumerate();
        let shown = bodies.filter(|(_, body)| body.exists && !body.model.role.is_equipment());
        self.others.clear();
        for (index, body) in shown.take(MOST_BODIES) {
            let at = stage.position_at(stage.part(index, 0), time).xz();
            let at = at.clamp(-FURTHEST_METRES, FURTHEST_METRES);
            if subject.and_then(Expr::as_name) == Some(&body.name) {
                self.start = at;
            } else {
                self.others.push((body.name.to_string(), at));
            }
        }
    }

    pub fn paint(&self, ui: &Ui, painter: &Painter, plot: &Plot, theme: Theme) {
        let label =
            |metres: f64| number_label((metres * 100.0).round() / 100.0, Some(Unit::Metres));
        let start = (tr!("graph-start"), self.start);
        for (index, (name, at)) in self.others.iter().chain([&start]).enumerate() {
            let place = plot.place(*at);
            let spoken = tr!("graph-place", name = name, x = label(at.x), z = label(at.y));
            let speck = Rect::from_center_size(place, Vec2::splat(2.0));
            announce(ui, Id::unique(("graph place", index)), speck, Role::Image, &spoken);
            painter.circle_filled(place, 4.0, theme.quiet);
            let beside = place + vec2(7.0, 0.0);
            painter.text(beside, Align2::LEFT_CENTER, name, theme::sans(11.0), theme.quiet);
        }
    }
}
