//! Marks on the laid-out text: line numbers, running lines and faults. A long line wraps over
//! several rows.

use std::sync::Arc;

use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{Align2, Galley, Pos2, Rect, Shape, Stroke, Ui, pos2};
use runaway_program::Diagnostic;

use super::window::Window;
use crate::theme;
use crate::view::View;

pub struct Page {
    galley: Arc<Galley>,
    corner: Pos2,
    window: Window,
    /// Each line's place on screen, and the letter of the window that it starts at.
    lines: Vec<(Rect, usize)>,
}

impl Page {
    pub fn new(output: &TextEditOutput, window: Window) -> Self {
        let mut letters = 0;
        let line = |rows: &[egui::epaint::text::PlacedRow]| {
            let first = letters;
            letters += rows.iter().map(|row| row.glyphs.len()).sum::<usize>() + 1;
            (
                rows.iter()
                    .fold(Rect::NOTHING, |all, row| all.union(row.rect()))
                    .translate(output.galley_pos.to_vec2()),
                first,
            )
        };
        Self {
            galley: output.galley.clone(),
            corner: output.galley_pos,
            window,
            lines: output
                .galley
                .rows
                .split_inclusive(|row| row.ends_with_newline)
                .map(line)
                .collect(),
        }
    }

    /// The place among the window's lines of a line of the whole text, which counts from 1.
    fn index(&self, line: u32) -> Option<usize> {
        (line as usize)
            .checked_sub(self.window.lines_above + 1)
            .filter(|&index| index < self.lines.len())
    }

    fn line(&self, line: u32) -> Option<Rect> {
        Some(self.lines[self.index(line)?].0)
    }

    /// The place just before a letter of the window.
    pub fn letter(&self, index: usize) -> Rect {
        self.galley.pos_from_cursor(CCursor::new(index)).translate(self.corner.to_vec2())
    }

    /// A band behind each running line. A command's is stronger than that of a block which holds
    /// it.
    pub fn lights(
        &self,
        ui: &Ui,
        view: &View<'_>,
        lit: impl Iterator<Item = (u32, bool)>,
    ) -> Vec<Shape> {
        let band = |(line, is_command): (u32, bool)| {
            let strength =
                if is_command { 0.4 } else { 0.15 } * if view.theme.is_dark { 0.55 } else { 1.0 };
            let rect = Rect::from_x_y_ranges(ui.clip_rect().x_range(), self.line(line)?.y_range());
            Some(Shape::rect_filled(rect, 0.0, theme::RUNNING.gamma_multiply(strength)))
        };
        lit.filter_map(band).collect()
    }

    pub fn number_lines(&self, ui: &Ui, view: &View<'_>) {
        let shown = (self.window.lines_above + 1..)
            .zip(&self.lines)
            .skip(self.window.starts_mid_line.into())
            .filter(|(_, (rect, _))| rect.y_range().intersects(ui.clip_rect().y_range()));
        for (number, (rect, _)) in shown {
            let corner = pos2(self.corner.x - 12.0, rect.top() + 4.0);
            ui.painter().text(
                corner,
                Align2::RIGHT_TOP,
                number,
                theme::sans(11.5),
                view.theme.quiet,
            );
        }
    }

    pub fn underline(&self, ui: &Ui, view: &View<'_>, fault: &Diagnostic) {
        let is_cut = |index: usize| index == 0 && self.window.starts_mid_line;
        let Some(index) = self.index(fault.block.counter()).filter(|&index| !is_cut(index)) else {
            return;
        };
        let lines = || self.galley.text().split('\n').skip(index);
        let (down, letters) = fault.place(lines());
        let Some((&(whole, first), text)) = self.lines.get(index + down).zip(lines().nth(down))
        else {
            return;
        };
        let length = text.chars().count();
        let [start, end] =
            [letters.start, letters.end].map(|letter| self.letter(first + letter.min(length)));
        let width = (if end.top() > start.top() { whole.right() } else { end.left() }
            - start.left())
        .max(8.0);
        let zigzag = (0..=(width / 2.5) as u16).map(|step| {
            pos2(start.left() + 2.5 * f32::from(step), start.bottom() - f32::from(step % 2) * 2.0)
        });
        ui.painter().line(
            zigzag.collect(),
            Stroke::new(1.3, if fault.is_warning { view.theme.warning } else { view.theme.error }),
        );
    }
}
