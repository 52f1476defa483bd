//! The chart: a card in a corner of the picture, with a key above its lines.

use emath::{Align2, Pos2, Rect, TSTransform, pos2, vec2};
use glam::DVec2;

use super::{Face, MARGIN, Measure, Text, is_clear};
use crate::captions::{Graph, brief};

/// In sRGB, one for each line. All can be read on white, and the first few differ in lightness too.
pub const LINE_COLOURS: [u32; 8] =
    [0x1D_4ED8, 0xC2_410C, 0x15_803D, 0x7E_22CE, 0x1B_2236, 0xBE_185D, 0x0E_7490, 0x85_4D0E];
/// Of the picture's width, from the usual one down.
const SHARES: [f32; 2] = [0.38, 0.28];
const TEXT_SIZE: f32 = 11.0;
const TEXT_HEIGHT: f32 = 15.0;
const PADDING: f32 = 6.0;

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedChart {
    pub rect: Rect,
    /// Up the left and along the bottom of the lines.
    pub axes: [Pos2; 3],
    pub lines: Vec<Vec<Pos2>>,
    /// Each line's label, in order, and then the highest and the lowest value.
    pub labels: Vec<(Rect, String)>,
    /// Of their font.
    pub size: f32,
}

impl PlacedChart {
    pub(super) fn transform(&mut self, transform: TSTransform) {
        self.rect = transform * self.rect;
        for point in self.lines.iter_mut().flatten().chain(&mut self.axes) {
            *point = transform * *point;
        }
        for (rect, _) in &mut self.labels {
            *rect = transform * *rect;
        }
        self.size = (self.size * transform.scaling).round();
    }
}

pub fn place(
    graphs: &[Graph],
    stage: Rect,
    taken: &[Rect],
    measure: Measure<'_>,
) -> Option<PlacedChart> {
    if graphs.is_empty() {
        return None;
    }
    let room = stage.shrink(MARGIN);
    SHARES.into_iter().find_map(|share| {
        let chart = at_origin(graphs, stage.width() * share, measure);
        let size = chart.rect.size();
        let step = |step: usize| vec2(0.0, MARGIN * step as f32);
        let down_the_right = (0..(room.height() / MARGIN) as usize)
            .map(|row| Align2::RIGHT_TOP.anchor_size(room.right_top() + step(row), size));
        let left_of = taken
            .iter()
            .map(|it| Align2::RIGHT_TOP.anchor_size(pos2(it.left() - MARGIN, room.top()), size));
        let mut places = down_the_right.take(8).chain(left_of).chain([
            Align2::RIGHT_BOTTOM.anchor_size(room.right_bottom(), size),
            Align2::LEFT_BOTTOM.anchor_size(room.left_bottom(), size),
        ]);
        let rect = places.find(|rect| stage.contains_rect(*rect) && is_clear(*rect, taken))?;
        let mut chart = chart;
        chart.transform(TSTransform::from_translation(rect.min.to_vec2()));
        Some(chart)
    })
}

fn at_origin(graphs: &[Graph], width: f32, measure: Measure<'_>) -> PlacedChart {
    let inner = width - 2.0 * PADDING;
    let wide = |words: &str, width: f32| {
        let text = Text { words, face: Face::Label, size: TEXT_SIZE, width };
        measure(text).map_or(0.0, |size| size.x)
    };
    let mut labels = Vec::new();
    let mut corner = pos2(PADDING, PADDING);
    for graph in graphs {
        let own = wide(&graph.label, inner);
        if corner.x > PADDING && corner.x + own > width - PADDING {
            corner = pos2(PADDING, corner.y + TEXT_HEIGHT);
        }
        labels.push((Rect::from_min_size(corner, vec2(own, TEXT_HEIGHT)), graph.label.clone()));
        corner.x += own + 2.0 * PADDING;
    }

    // It always shows 0, so that heights can be compared.
    let points = graphs.iter().flat_map(|graph| &graph.points);
    let (low, high) =
        points.fold((DVec2::ZERO, DVec2::X), |(low, high), &it| (low.min(it), high.max(it)));
    let high = if high.y > low.y { high } else { high + DVec2::Y };
    let ends = [high.y, low.y].map(brief);
    let gutter = ends.iter().map(|end| wide(end, inner / 3.0)).fold(0.0, f32::max);
    let top = corner.y + TEXT_HEIGHT + PADDING;
    let area = Rect::from_min_max(
        pos2(2.0 * PADDING + gutter, top),
        pos2(width - PADDING, top + width * 0.4),
    );
    for (end, top) in ends.into_iter().zip([area.top(), area.bottom() - TEXT_HEIGHT]) {
        labels.push((Rect::from_min_size(pos2(PADDING, top), vec2(gutter, TEXT_HEIGHT)), end));
    }
    let on_card = |point: &DVec2| {
        // Halved first, since two huge values may have no difference that a number can hold.
        let share = ((*point / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)).as_vec2();
        area.lerp_inside(vec2(share.x, 1.0 - share.y))
    };
    PlacedChart {
        rect: Rect::from_min_max(Pos2::ZERO, pos2(width, area.bottom() + PADDING)),
        axes: [area.left_top(), area.left_bottom(), area.right_bottom()],
        lines: graphs.iter().map(|graph| graph.points.iter().map(on_card).collect()).collect(),
        labels,
        size: TEXT_SIZE,
    }
}
