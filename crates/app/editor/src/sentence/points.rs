//! Changing a drawing's points, so that a curve's times always stay in order.

use glam::DVec2;
use runaway_program::table::Unit;

use super::{Drawing, Plotted, Point};

/// In seconds.
const LEAST_GAP: f64 = 0.01;

/// The nearest whole number of steps, without the noise that multiplying leaves.
pub fn snapped(number: f64, step: f64) -> f64 {
    ((number / step).round() * step * 1e6).round() / 1e6 + 0.0
}

impl Drawing {
    fn is_curve(&self) -> bool {
        self.plotted != Plotted::Path
    }

    /// The ends of a curve that wraps are one point, so what is done to either is done to both.
    fn join_ends(&mut self, changed: usize) {
        let last = self.points.len() - 1;
        if self.is_curve() && self.wraps && [0, last].contains(&changed) {
            let Point { at, colour } = self.points[changed].clone();
            self.points[last - changed].at.y = at.y;
            self.points[last - changed].colour = colour;
        }
    }

    /// As they are run.
    pub fn with_ends_joined(mut self) -> Self {
        self.join_ends(0);
        self
    }

    pub fn move_point(&mut self, index: usize, mut to: DVec2) {
        if self.is_curve() {
            let earliest =
                index.checked_sub(1).map_or(0.0, |before| self.points[before].at.x + LEAST_GAP);
            let latest =
                self.points.get(index + 1).map_or(f64::MAX, |after| after.at.x - LEAST_GAP);
            to.x = if earliest <= latest {
                snapped(to.x.clamp(earliest, latest), 1e-6)
            } else {
                self.points[index].at.x
            };
        }
        to.y = match self.plotted {
            Plotted::Colour => 0.0,
            Plotted::Number(Unit::Share) => to.y.clamp(0.0, 1.0),
            Plotted::Number(Unit::Times) => to.y.max(0.0),
            _ => to.y,
        };
        self.points[index].at = to.clamp(DVec2::splat(-1e6), DVec2::splat(1e6));
        self.join_ends(index);
    }

    pub fn paint_point(&mut self, index: usize, colour: &str) {
        self.points[index].colour = Some(colour.to_owned());
        self.join_ends(index);
    }

    /// A curve's new point goes in the order of its time, and a path's after `selected`. Gives
    /// where it went.
    pub fn add_point(&mut self, at: DVec2, selected: usize) -> Option<usize> {
        let index = if self.is_curve() {
            self.points.partition_point(|point| point.at.x < at.x)
        } else {
            selected + 1
        };
        let is_clear = |point: &Point| (point.at.x - at.x.max(0.0)).abs() >= LEAST_GAP;
        if self.is_curve() && !self.points.iter().all(is_clear) {
            return None;
        }
        self.points.insert(
            index,
            Point {
                at: at.max(DVec2::new(0.0, f64::MIN)),
                ..self.points[index.saturating_sub(1)].clone()
            },
        );
        self.move_point(index, at);
        Some(index)
    }

    /// Half way to the next point, or a little beyond the last.
    pub fn place_after(&self, index: usize) -> DVec2 {
        let own = self.points[index].at;
        self.points
            .get(index + 1)
            .map_or(own + DVec2::X * 0.5, |next| own.midpoint(next.at))
            .map(|number| snapped(number, 0.01))
    }

    pub fn can_spare_a_point(&self) -> bool {
        self.points.len() > 1 + usize::from(self.is_curve())
    }
}
