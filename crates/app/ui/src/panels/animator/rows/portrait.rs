//! A whole program as a picture, for an export or for a block's help.

use std::collections::BTreeMap;

use egui::{Context, Ui, Vec2, vec2};
use runaway_editor::Session;
use runaway_program::BlockId;

use super::{Screen, paint};
use crate::blocks::Canvas;
use crate::panels::animator::layout::{Content, TreeLayout};
use crate::panels::animator::remark;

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

    pub fn size(&self) -> Vec2 {
        vec2(self.tree.width, self.tree.height) + 2.0 * BORDER
    }

    /// Each of its blocks, as it is read aloud.
    pub fn spoken(&self) -> impl Iterator<Item = &str> {
        self.tree.rows.iter().filter_map(|row| match &row.content {
            Content::Line(line) => Some(line.layout.spoken.as_str()),
            Content::Hollow { .. } | Content::Foot { .. } | Content::Remark { .. } => None,
        })
    }

    fn screen(&self, corner: Vec2) -> Screen<'_> {
        Screen { tree: &self.tree, origin: BORDER - corner, opened: (usize::MAX, 0.0) }
    }

    /// Lights the blocks that are running, each with its progress if it has a set length.
    pub fn light(&self, ui: &Ui, corner: Vec2, lit: &BTreeMap<BlockId, Option<f32>>) {
        for (block, &progress) in lit {
            if let Some(&row) = self.tree.row_of.get(block) {
                paint::running(ui, self.screen(corner).row(row), progress);
            }
        }
    }

    /// Paints as much of it as fits, starting at `corner`.
    pub fn paint(&self, ui: &Ui, corner: Vec2, canvas: Canvas<'_>) {
        let screen = self.screen(corner);
        // An edge is smoothed a little way beyond its row.
        let in_view = ui.clip_rect().expand(2.0).translate(-screen.origin);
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
