//! The whole program as a picture, for an export.

use egui::{Context, Ui, Vec2, vec2};
use runaway_editor::Session;

use super::{Screen, paint};
use crate::blocks::Canvas;
use crate::panels::animator::outline::{Content, Outline};
use crate::panels::animator::remark;

const WIDTH: f32 = 900.0;
const BORDER: Vec2 = Vec2::splat(12.0);

#[derive(Default)]
pub struct Portrait {
    outline: Outline,
}

impl Portrait {
    pub fn new(context: &Context, session: &Session) -> Self {
        let mut outline = Outline::default();
        outline.rebuild(context, session, WIDTH);
        Self { outline }
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.outline.width, self.outline.height) + 2.0 * BORDER
    }

    /// Paints as much of it as fits, starting at `corner`.
    pub fn paint(&self, ui: &Ui, corner: Vec2, canvas: Canvas<'_>) {
        let screen =
            Screen { outline: &self.outline, origin: BORDER - corner, opened: (usize::MAX, 0.0) };
        // An edge is smoothed a little way beyond its row.
        let in_view = ui.clip_rect().expand(2.0).translate(-screen.origin);
        let shown = self.outline.rows_in(in_view.y_range());
        paint::shells(ui, canvas.theme, screen, &shown);
        for index in shown {
            match &self.outline.rows[index].content {
                Content::Line(line) => paint::line(ui, canvas, screen, index, line),
                Content::Remark { diagnostic, text } => {
                    remark::paint(ui, canvas.theme, screen.row(index), diagnostic, text);
                }
                Content::Hollow { .. } | Content::Foot { .. } => {}
            }
        }
    }
}
