//! The timeline's bars. However long the run, painting them costs no more than the pixels that they
//! cover.

use std::collections::HashMap;

use egui::accesskit::Role;
use egui::{Color32, Id, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, pos2};
use runaway_editor::player::{SCRIPTS_A_FRAME, Span};
use runaway_program::table::Category;
use runaway_program::{BlockId, Callee, Scope, Statement};
use runaway_runtime::{Bar, Chart};
use runaway_words::{thousands, tr};

use super::clock;
use super::strip::Scale;
use crate::theme::{self, category_color};
use crate::view::View;
use crate::widgets::{announce, is_mirrored, one_line};

const THINNEST_LANE: f32 = 2.5;
const LABELLED_LANE: f32 = 14.0;
const THICKEST_LANE: f32 = 20.0;
/// Bars that are narrower than this together are painted as one.
const NARROWEST: f32 = 2.0;
/// Only so many bars are told to a screen reader.
const MOST_NAMED: usize = 40;
/// The most that is played again to get back the bars that a long history has joined.
const CLOSE_UP_WORK: u32 = 600_000;

#[derive(Default)]
pub struct Bars {
    /// Each command's colour and name, with the workspace's shape.
    looks: (u64, HashMap<BlockId, (Color32, String)>),
    /// With the player's revision and the span that it was made for.
    close_up: Option<((u64, Span), Option<Chart>)>,
}

pub(super) fn describe(view: &View<'_>, bar: &Bar) -> String {
    let code = || {
        view.workspace
            .block(bar.block)
            .map(|block| block.statement().to_string())
            .unwrap_or_default()
    };
    let what = if bar.count > 1 {
        tr!("time-many", count = thousands(bar.count as usize))
    } else {
        code()
    };
    tr!("time-bar", what = what, start = clock(bar.start), end = clock(bar.end))
}

impl Bars {
    /// Returns the bar at `pointer`.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        scale: Scale,
        view: &View<'_>,
        pointer: Option<Pos2>,
    ) -> Option<Bar> {
        let timeline = view.player.timeline()?;
        let first = scale.span.first();
        let last = scale.span.last();
        self.learn_looks(view);
        let wanted = (view.player.revision, scale.span);
        self.close_up.take_if(|(made_for, _)| *made_for != wanted);
        if timeline.chart().is_coarse() && last <= timeline.known() && self.close_up.is_none() {
            self.close_up = Some((wanted, timeline.close_up(first, last, CLOSE_UP_WORK)));
        }
        let close_up = self.close_up.as_ref().and_then(|(_, chart)| chart.as_ref());
        let lanes = close_up.unwrap_or(timeline.chart()).lanes();
        let is_shown = |bar: &Bar| {
            close_up.is_none()
                && bar.start <= last
                && bar.end > bar.start
                && (bar.lane as usize) < Chart::MOST_LANES
        };
        let open: Vec<_> = timeline.open_bars().take(SCRIPTS_A_FRAME).filter(is_shown).collect();
        let count = open.iter().map(|bar| bar.lane as usize + 1).fold(lanes.len(), usize::max);
        // However many lanes there are, the first stays thick enough for words.
        let first_height = (scale.rect.height() / count.max(1) as f32)
            .clamp(LABELLED_LANE.min(scale.rect.height()), THICKEST_LANE);
        let height = ((scale.rect.height() - first_height) / (count.max(2) - 1) as f32)
            .clamp(THINNEST_LANE, THICKEST_LANE);
        let fitting = 1 + ((scale.rect.height() - first_height) / height + 0.01) as usize;

        let mut shown: Vec<Bar> =
            open.into_iter().filter(|bar| (bar.lane as usize) < fitting).collect();
        for lane in lanes.iter().take(fitting) {
            let mut rest = &lane[lane.partition_point(|bar| bar.end <= first)..];
            while let Some(&bar) = rest.first().filter(|bar| bar.start < last) {
                let edge = scale.time(scale.x(bar.start) + NARROWEST);
                let joined = rest.partition_point(|other| other.end <= edge).max(1);
                shown.push(Bar {
                    end: rest[joined - 1].end,
                    count: bar.count.max(joined as u32),
                    ..bar
                });
                rest = &rest[joined..];
            }
        }

        let mut pointed = None;
        let mut thin = Mesh::default();
        for (index, bar) in shown.iter().enumerate() {
            let (above, height) = bar.lane.checked_sub(1).map_or((0.0, first_height), |between| {
                (first_height + between as f32 * height, height)
            });
            let top = scale.rect.top() + above;
            let left = scale.x(bar.start);
            let whole = Rect::from_min_max(
                pos2(left, top),
                pos2(scale.x(bar.end).max(left + 1.0), top + height),
            );
            pointed =
                pointed.or(pointer.is_some_and(|pointer| whole.contains(pointer)).then_some(*bar));
            self.paint(ui, (painter, &mut thin), whole, bar, view);
            if shown.len() <= MOST_NAMED && is_mirrored(ui.ctx()) {
                announce(
                    ui,
                    Id::unique(("bar", index)),
                    whole.intersect(painter.clip_rect()),
                    Role::Image,
                    &describe(view, bar),
                );
            }
        }
        painter.add(thin);
        if count > fitting {
            let more = one_line(
                ui,
                &tr!("time-more-lanes", count = count - fitting),
                theme::sans(10.5),
                view.theme.text,
                160.0,
            );
            let plate =
                egui::Align2::RIGHT_BOTTOM.anchor_size(scale.rect.right_bottom(), more.size());
            painter.rect_filled(plate.expand(2.0), 4.0, view.theme.control);
            painter.galley(plate.min, more, view.theme.text);
        }
        pointed
    }

    /// A small bar, whose corners could not be seen, is only added to `thin`.
    fn paint(
        &self,
        ui: &Ui,
        (painter, thin): (&Painter, &mut Mesh),
        whole: Rect,
        bar: &Bar,
        view: &View<'_>,
    ) {
        let (color, name) = self
            .looks
            .1
            .get(&bar.block)
            .map_or((theme::SWITCHED_OFF, ""), |(color, name)| (*color, name));
        let gap = |side: f32| if side > 5.0 { 1.5 } else { 0.5 };
        let rect = Rect::from_min_max(
            whole.min,
            whole.max
                - egui::vec2(
                    if whole.width() > 4.0 { gap(whole.width()) } else { 0.0 },
                    gap(whole.height()),
                ),
        );
        let radius = if rect.width() > 6.0 { 4.0 } else { 0.0 };

        let color = if view.theme.is_dark && rect.height() < 12.0 {
            view.theme.readable(color)
        } else {
            color
        };
        let is_selected = bar.count == 1 && view.selection.blocks.contains(&bar.block);
        if rect.size().min_elem() <= 6.0 && !is_selected {
            return thin.add_colored_rect(rect, color);
        }
        painter.rect_filled(rect, radius, color);
        if is_selected {
            painter.rect_stroke(rect, radius, Stroke::new(2.0, theme::RUNNING), StrokeKind::Inside);
        }
        let room = rect.intersect(painter.clip_rect()).shrink2(egui::vec2(5.0, 0.0));
        if bar.count == 1 && rect.height() >= 12.0 && room.width() >= 24.0 {
            let galley = one_line(ui, name, theme::sans(11.0), theme::ON_COLOR, room.width());
            painter.galley(
                pos2(room.left(), room.center().y - galley.size().y / 2.0),
                galley,
                theme::ON_COLOR,
            );
        }
    }

    fn learn_looks(&mut self, view: &View<'_>) {
        let workspace = view.workspace;
        if self.looks.0 == workspace.shape {
            return;
        }
        let scope = Scope::shared(&workspace.declarations);
        let mut looks = HashMap::new();
        let opened = view.session.opened_move().map(|opened| &opened.moves.program);
        let blocks =
            [workspace.program()].into_iter().chain(opened).flat_map(|program| program.walk());
        for block in blocks.filter(|block| !matches!(block.statement(), Statement::On(..))) {
            // A question is usually the value of a `set` block.
            let call = match block.statement() {
                Statement::Set { value, .. } | Statement::Local { value, .. } => value.as_call(),
                statement => statement.call(),
            };
            let category = match call.and_then(|call| scope.callee(call)) {
                Some(Callee::Builtin(command)) => command.category,
                _ => Category::Functions,
            };
            let doer =
                call.and_then(|call| call.subject.as_ref()).map(|subject| subject.to_string());
            let doer = doer.as_deref().and_then(|dotted| dotted.rsplit('.').next());
            let name: Vec<_> =
                doer.into_iter().chain(call.map(|call| call.name.as_str())).collect();
            looks.insert(block.id, (category_color(category), name.join(" ")));
        }
        self.looks = (workspace.shape, looks);
    }
}
