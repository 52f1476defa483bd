//! The title: a band across the picture, which stops short of whatever is in its way.

use emath::{Rangef, Rect};

use super::{Face, Measure, Plate, Text};
use crate::rank;

const USUAL_TOP: f32 = 44.0;
/// Round the words, inside the band.
const PADDING: f32 = 10.0;
/// Between the band and what is in its way.
const SPACE: f32 = 6.0;
const SMALLEST_SIZE: f32 = 12.0;

/// It goes below `under`, unless that is in the lower half of the picture.
pub fn place<'a>(
    words: &'a str,
    stage: Rect,
    under: f32,
    taken: &[Rect],
    measure: Measure<'_>,
) -> Option<Plate<'a>> {
    let usual_top = under.min(stage.center().y).max(stage.top() + USUAL_TOP);
    let mut tops: Vec<_> = taken.iter().map(|rect| rect.bottom() + SPACE).collect();
    tops.extend([usual_top, stage.top()]);
    tops.retain(|top| stage.y_range().contains(*top));
    tops.sort_by_cached_key(|top| rank((top - usual_top).abs()));

    let place_at = |top: f32, size: f32| {
        let first_line = free_span(stage, Rangef::new(top, top + size + 2.0 * PADDING), taken);
        let usual_width = (stage.width() - 110.0).max(stage.width() * 0.7);
        let width = usual_width.min(first_line.span() - 2.0 * PADDING).floor();
        if width < stage.width() / 4.0 {
            return None;
        }
        let text = Text { words, face: Face::Title, size, width };
        let needed = measure(text)?;
        let rows = Rangef::new(top, top + needed.y + 2.0 * PADDING);
        let span = free_span(stage, rows, taken);
        let fits = rows.max <= stage.bottom() && span.span() >= needed.x + PADDING;
        fits.then(|| Plate { rect: Rect::from_x_y_ranges(span, rows), text })
    };
    let usual_size = (stage.width() / 22.0).clamp(18.0, 44.0).round();
    let sizes = [usual_size, (usual_size * 0.75).round(), SMALLEST_SIZE];
    sizes.into_iter().find_map(|size| tops.iter().find_map(|&top| place_at(top, size)))
}

/// The widest stretch of these rows that is clear of all that is `taken`.
fn free_span(stage: Rect, rows: Rangef, taken: &[Rect]) -> Rangef {
    let in_the_way = taken.iter().filter(|rect| rect.y_range().intersects(rows));
    let mut blocked: Vec<_> = in_the_way.map(|rect| rect.x_range().expand(SPACE)).collect();
    blocked.push(Rangef::point(stage.right()));
    blocked.sort_by_cached_key(|block| rank(block.min - stage.left()));
    let mut left = stage.left();
    let mut widest = Rangef::point(left);
    for block in blocked {
        let gap = Rangef::new(left, block.min.min(stage.right()));
        if gap.span() > widest.span() {
            widest = gap;
        }
        left = left.max(block.max);
    }
    widest
}
