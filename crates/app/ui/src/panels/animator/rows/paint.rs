//! Paints the blocks, and the marks on them.

use std::ops::Range;

use egui::{
    Align2, Color32, CornerRadius, Painter, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};
use runaway_editor::palette::Payload;
use runaway_editor::player::State;
use runaway_program::BlockId;

use super::TreeOnScreen;
use crate::blocks::Canvas;
use crate::direction;
use crate::icons;
use crate::panels::animator::dropping::Landing;
use crate::panels::animator::layout::{Content, LineRow, SPACING, SPINE};
use crate::theme::{self, RADIUS, Theme};
use crate::view::View;
use crate::widgets::dashed_outline;

const FLASH_SECONDS: f64 = 0.5;

pub fn shells(ui: &Ui, theme: Theme, screen: TreeOnScreen<'_>, shown: &Range<usize>) {
    for shell in screen
        .tree
        .shells
        .iter()
        .filter(|shell| shell.rows.start < shown.end && shell.rows.end > shown.start)
    {
        let whole = screen.rows(&shell.rows);
        let foot = screen.row(shell.rows.end - 1);
        // Far larger than the screen, a rectangle would lose its corners to rounding.
        let whole = whole.intersect(ui.clip_rect().expand(64.0));
        let painter = ui.painter();
        painter.rect_filled(whole, RADIUS, theme.wash(shell.color));
        painter.rect_filled(
            whole
                .intersect(screen.start_of(shell.rows.end - 1, SPINE).expand2(vec2(0.0, f32::MAX))),
            direction::corners(CornerRadius { ne: 0, se: 0, ..RADIUS.into() }),
            shell.color,
        );
        painter.rect_filled(
            foot,
            direction::corners(CornerRadius { nw: 0, ..CornerRadius::same(6) }),
            shell.color,
        );
    }
}

pub fn line(ui: &Ui, canvas: Canvas<'_>, screen: TreeOnScreen<'_>, index: usize, line: &LineRow) {
    let rect = screen.row(index);
    let painter = ui.painter();
    match line.layout.color.filter(|_| line.is_open == Some(true) || line.owner != line.id) {
        Some(color) => {
            let top_left = if line.owner == line.id { RADIUS as u8 } else { 0 };
            let corners = direction::corners(CornerRadius { nw: top_left, sw: 0, ..RADIUS.into() });
            painter.rect_filled(
                rect,
                corners,
                if line.is_off { theme::SWITCHED_OFF } else { color },
            );
            line.layout.paint_pieces(
                painter,
                line.layout.corner(rect) + vec2(0.0, 1.0),
                canvas,
                line.is_off,
            );
        }
        None => line.layout.paint(painter, rect, canvas, line.is_off),
    }
}

/// Round a block that is running, or is the next to. Returns whether it is running.
pub fn light(ui: &Ui, view: &View<'_>, rect: Rect, line: &LineRow) -> bool {
    let painter = ui.painter();
    if view.player.run().and_then(|run| run.next_block()) == Some(line.id) {
        painter.rect_stroke(rect, RADIUS, Stroke::new(4.0, theme::RUNNING), StrokeKind::Middle);
        let tip = pos2(rect.left() + 8.0, rect.top() + view.theme.row() / 2.0);
        painter.add(Shape::convex_polygon(
            [tip, tip + vec2(-12.0, 9.0), tip + vec2(-12.0, -9.0)]
                .map(|it| direction::point(it, rect))
                .into(),
            theme::RUNNING,
            Stroke::new(1.5, theme::INK),
        ));
    } else if let Some(progress) = view.player.lit.get(&line.id) {
        running(painter, rect, *progress);
        return true;
    }
    false
}

pub fn running(painter: &Painter, rect: Rect, progress: Option<f32>) {
    let stroke = Stroke::new(if progress.is_some() { 3.0 } else { 2.0 }, theme::RUNNING);
    painter.rect_stroke(rect, RADIUS, stroke, StrokeKind::Middle);
}

pub fn progress(painter: &Painter, rect: Rect, share: Option<f32>) {
    if let Some(share) = share {
        let size = vec2((rect.width() - 14.0) * share, 3.0);
        let bar = Rect::from_min_size(rect.left_bottom() + vec2(7.0, -5.5), size);
        painter.rect_filled(direction::place(bar, rect), 1.5, theme::RUNNING);
    }
}

/// The selection, what is being carried off, and where it will land.
pub fn marks(
    ui: &Ui,
    view: &View<'_>,
    screen: TreeOnScreen<'_>,
    shown: &Range<usize>,
    landing: Landing,
) {
    let painter = ui.painter();
    let theme = view.theme;
    let extent = |block: &BlockId| {
        let rows = &screen.tree.line(*block)?.1.extent;
        (rows.start < shown.end && rows.end > shown.start)
            .then(|| screen.rows(rows).intersect(ui.clip_rect().expand(64.0)))
    };
    match view.drag.map(|drag| &drag.payload) {
        Some(Payload::Placed(blocks)) => {
            for rect in blocks.iter().filter_map(extent) {
                painter.rect_filled(rect, RADIUS, theme.panel.gamma_multiply(0.7));
            }
        }
        _ if view.player.state() == State::Playing => {}
        _ => {
            for rect in view.selection.blocks.iter().filter_map(extent) {
                painter.rect_stroke(
                    rect.expand(1.0),
                    RADIUS + 1.0,
                    Stroke::new(2.0, theme.accent),
                    StrokeKind::Outside,
                );
            }
        }
    }
    let rows =
        view.player.settings.breakpoints.iter().filter_map(|block| screen.tree.row_of.get(block));
    for center in rows
        .filter(|row| shown.contains(row))
        .map(|&row| direction::point(screen.row(row).right_top() + vec2(2.0, 6.0), screen.row(row)))
    {
        painter.circle(center, 9.5, theme::BREAKPOINT, Stroke::new(2.0, theme::ON_COLOR));
        painter.text(
            center,
            Align2::CENTER_CENTER,
            icons::PAUSE,
            theme::sans(10.0),
            theme::ON_COLOR,
        );
    }
    if let Some(slot) = landing.slot {
        painter.rect_stroke(slot, 12.0, Stroke::new(3.0, theme::RUNNING), StrokeKind::Outside);
    }
    if let Some(gap) = landing.gap {
        let is_hollow = screen
            .tree
            .rows
            .get(gap.row)
            .is_some_and(|row| matches!(row.content, Content::Hollow { .. }))
            && gap.span.span() > 0.0;
        let corner = pos2(gap.left, gap.span.min + SPACING / 2.0);
        let rect = if is_hollow {
            screen.row(gap.row)
        } else {
            screen.place(Rect::from_min_size(corner, vec2(166.0, screen.opened.1 - SPACING)))
        };
        painter.rect_filled(rect, RADIUS, theme.accent_wash);
        dashed_outline(ui, rect, theme.accent);
    } else if let Some(gap) =
        view.selection.gap.and_then(|place| screen.tree.gaps.iter().find(|gap| gap.place == place))
    {
        // The cursor, where it is not simply after the selected block.
        let line =
            screen.place(Rect::from_min_size(pos2(gap.left + 3.0, gap.span.min), vec2(160.0, 0.0)));
        if gap.span.span() == 0.0 && view.drag.is_none() {
            painter.hline(line.x_range(), line.top(), Stroke::new(2.0, theme.accent));
            painter.circle_filled(direction::point(line.min, line), 4.0, theme.accent);
        }
    }
}

/// Lights a block for a moment, to show what changed. Returns whether it is still lit.
pub fn flash(ui: &Ui, screen: TreeOnScreen<'_>, block: BlockId, since: f64) -> bool {
    let left = 1.0 - (ui.input(|input| input.time) - since) / FLASH_SECONDS;
    let Some(&row) = screen.tree.row_of.get(&block).filter(|_| left > 0.0) else { return false };
    ui.painter().rect_filled(
        screen.row(row),
        RADIUS,
        Color32::from_white_alpha((left * 110.0) as u8),
    );
    ui.ctx().request_repaint();
    true
}
