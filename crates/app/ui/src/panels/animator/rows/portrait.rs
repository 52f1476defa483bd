//! A whole program as a picture: for an export, a block's help, or a look inside a move.

use std::collections::BTreeMap;

use egui::{Context, Rect, Ui, Vec2, vec2};
use runaway_editor::{OpenedMove, Session};
use runaway_program::BlockId;

use super::{TreeOnScreen, paint};
use crate::blocks::Canvas;
use crate::panels::animator::layout::{Content, TreeLayout};
use crate::panels::animator::remark;
use crate::view::View;

const WIDTH: f32 = 900.0;
const BORDER: Vec2 = Vec2::splat(12.0);

#[derive(Default)]
pub struct Portrait {
    tree: TreeLayout,
}

impl Portrait {
    pub fn new(context: &Context, session: &Session) -> Self {
        Self::within(context, session, WIDTH)
    }

    pub fn within(context: &Context, session: &Session, width: f32) -> Self {
        let mut tree = TreeLayout::default();
        tree.rebuild(context, session, width);
        Self { tree }
    }

    pub fn of_move(
        context: &Context,
        session: &Session,
        opened: OpenedMove<'_>,
        width: f32,
    ) -> Self {
        Self { tree: TreeLayout::of_move(context, session, opened, width) }
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.tree.width, self.tree.height) + 2.0 * BORDER
    }

    /// Each of its blocks, as it is read aloud.
    pub fn spoken(&self) -> impl Iterator<Item = &str> {
        self.lines(Vec2::ZERO).map(|(.., spoken)| spoken)
    }

    fn screen(&self, corner: Vec2) -> TreeOnScreen<'_> {
        let all = Rect::from_min_size((BORDER - corner).to_pos2(), self.size() - 2.0 * BORDER);
        TreeOnScreen { tree: &self.tree, all, opened: (usize::MAX, 0.0) }
    }

    /// Lights the blocks that are running, each with its progress if it has a set length.
    pub fn light(&self, ui: &Ui, corner: Vec2, lit: &BTreeMap<BlockId, Option<f32>>) {
        for (block, &progress) in lit {
            if let Some(&row) = self.tree.row_of.get(block) {
                let rect = self.screen(corner).row(row);
                paint::running(ui.painter(), rect, progress);
                paint::progress(ui.painter(), rect, progress);
            }
        }
    }

    /// Marks the blocks that the student's run is at.
    pub fn follow(&self, ui: &Ui, corner: Vec2, view: &View<'_>) {
        for (index, row) in self.tree.rows.iter().enumerate() {
            if let Content::Line(line) = &row.content {
                paint::light(ui, view, self.screen(corner).row(index), line);
            }
        }
    }

    /// Each of its blocks, where it is, and how it is read aloud.
    pub fn lines(&self, corner: Vec2) -> impl Iterator<Item = (BlockId, Rect, &str)> {
        self.tree.rows.iter().enumerate().filter_map(move |(index, row)| match &row.content {
            Content::Line(line) => {
                Some((line.id, self.screen(corner).row(index), line.layout.spoken.as_str()))
            }
            Content::Hollow { .. } | Content::Foot { .. } | Content::Remark { .. } => None,
        })
    }

    /// Paints as much of it as fits, starting at `corner`.
    pub fn paint(&self, ui: &Ui, corner: Vec2, canvas: Canvas<'_>) {
        let screen = self.screen(corner);
        // An edge is smoothed a little way beyond its row.
        let in_view = ui.clip_rect().expand(2.0).translate(-screen.all.min.to_vec2());
        let shown = self.tree.rows_in(in_view.y_range());
        paint::shells(ui, canvas.theme, screen, &shown);
        for index in shown {
            match &self.tree.rows[index].content {
                Content::Line(line) => paint::line(ui, canvas, screen, index, line),
                Content::Remark { diagnostic, text } => {
                    remark::paint(ui, canvas.theme, screen.row(index), diagnostic, text);
                }
                Content::Hollow { .. } | Content::Foot { .. } => {}
            }
        }
    }
}
