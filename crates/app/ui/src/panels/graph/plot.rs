//! Where things lie in a graph, and its grid.

use egui::{Align2, Painter, Pos2, Rect, Stroke, pos2, vec2};
use glam::{DVec2, dvec2};
use runaway_editor::sentence::{Plotted, number_label, snapped};
use runaway_program::table::Unit;

use crate::theme::{self, Theme};

#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub rect: Rect,
    /// What its left and bottom edges stand for, and its right and top ones.
    from: DVec2,
    to: DVec2,
    plotted: Plotted,
}

/// The least of 1, 2, 5, 10 and so on, or of their tenths, that is at least `size`.
fn round_step(size: f64) -> f64 {
    let power = 10.0_f64.powf(size.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|step| *step >= size)
        .unwrap_or(10.0 * power)
}

impl Plot {
    /// With all of `points` in it, and room to drag them further.
    pub fn around(rect: Rect, plotted: Plotted, points: impl Iterator<Item = DVec2>) -> Self {
        let usual = match plotted {
            Plotted::Angle(_) => [dvec2(0.0, -45.0), dvec2(1.0, 45.0)],
            Plotted::Colour => [dvec2(0.0, -1.0), DVec2::ONE],
            Plotted::Number(_) => [DVec2::ZERO, DVec2::ONE],
            Plotted::Path => [DVec2::MAX, DVec2::MIN],
        };
        let (low, high) = points
            .fold((usual[0], usual[1]), |(low, high), point| (low.min(point), high.max(point)));
        let middle = (low + high) / 2.0;
        let size = high - low;
        let (from, to) = if plotted == Plotted::Path {
            // As on a map, with the front of the stage at the bottom, and a metre as long each way.
            let room = dvec2(rect.width().into(), rect.height().into());
            let half = room * ((size + 2.0) / room).max_element() * dvec2(0.55, -0.55);
            (middle - half, middle + half)
        } else {
            (low - size * dvec2(0.03, 0.2), high + size * dvec2(0.15, 0.2))
        };
        Self { rect, from, to, plotted }
    }

    pub fn place(&self, point: DVec2) -> Pos2 {
        let share = ((point - self.from) / (self.to - self.from)).as_vec2();
        self.rect.left_bottom() + vec2(share.x, -share.y) * self.rect.size()
    }

    /// The round amount that one nudge of a point changes each of its numbers by.
    pub fn step(&self) -> DVec2 {
        let points = dvec2(self.rect.width().into(), self.rect.height().into()).max(DVec2::ONE);
        ((self.to - self.from).abs() / points * 4.0).map(round_step).max(DVec2::splat(1e-3))
    }

    /// On round numbers.
    pub fn point(&self, place: Pos2) -> DVec2 {
        let share = (place - self.rect.left_bottom()) / self.rect.size();
        let point = self.from + dvec2(share.x.into(), (-share.y).into()) * (self.to - self.from);
        let step = self.step();
        dvec2(snapped(point.x, step.x), snapped(point.y, step.y))
    }

    pub fn paint_grid(&self, painter: &Painter, theme: Theme) {
        painter.rect_filled(self.rect, 6.0, theme.control);
        let across = if self.plotted == Plotted::Path { Unit::Metres } else { Unit::Seconds };
        let axes = [
            (0, self.rect.width() / 60.0, across),
            (1, self.rect.height() / 30.0, self.plotted.unit()),
        ];
        for (axis, most, unit) in
            axes.into_iter().take(if self.plotted == Plotted::Colour { 1 } else { 2 })
        {
            let low = self.from[axis].min(self.to[axis]);
            let high = self.from[axis].max(self.to[axis]);
            let step = round_step((high - low) / f64::from(most.max(1.0)));
            for number in ((low / step).ceil() as i64..=(high / step).floor() as i64)
                .take(100)
                .map(|count| snapped(count as f64 * step, step))
            {
                let at = self.place(DVec2::splat(number));
                let stroke = Stroke::new(1.0, if number == 0.0 { theme.quiet } else { theme.line });
                let (corner, align) = if axis == 0 {
                    painter.vline(at.x, self.rect.y_range(), stroke);
                    (pos2(at.x, self.rect.bottom() + 2.0), Align2::CENTER_TOP)
                } else {
                    painter.hline(self.rect.x_range(), at.y, stroke);
                    (pos2(self.rect.left() - 4.0, at.y), Align2::RIGHT_CENTER)
                };
                painter.text(
                    corner,
                    align,
                    number_label(number, Some(unit)),
                    theme::sans(11.0),
                    theme.quiet,
                );
            }
        }
    }
}
