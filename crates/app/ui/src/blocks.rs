//! A sentence measured and wrapped, and how it is painted.

use std::cell::RefCell;
use std::collections::HashMap;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, Context, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use runaway_editor::sentence::{Handle, Icon, Look, Piece, Rgb, Sentence};
use runaway_runtime::Ease;
use runaway_words::{is_right_to_left, is_right_to_left_letter};

use crate::pictures::Pictures;
use crate::theme::{self, RADIUS, Theme, category_color};
use crate::{direction, icons};

const SPACE: f32 = 5.0;
const BLOCK_PADDING: f32 = 9.0;
const GROUP_PADDING: Vec2 = vec2(6.0, 2.0);
/// The darker edge along a block's bottom.
const LIP: f32 = 2.0;
const CARET_WIDTH: f32 = 13.0;
const SWATCH_WIDTH: f32 = 14.0;
const LEAST_WIDTH: f32 = 110.0;

/// What it takes to paint a block, on the page or away from it.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    pub theme: Theme,
    pub pictures: &'a Pictures,
}

/// Measures text, remembering what it has measured.
pub struct Metrics {
    context: Context,
    row: f32,
    widths: RefCell<HashMap<(String, u8), f32>>,
}

/// A piece in its place, from the block's top left corner. A group comes before the pieces inside
/// it.
#[derive(Clone, Debug)]
pub struct Placed {
    pub rect: Rect,
    pub look: Look,
    /// For a group, all that it says.
    pub text: String,
    pub handle: Option<Handle>,
    is_bold: bool,
}

#[derive(Clone, Debug)]
pub struct BlockLayout {
    pub size: Vec2,
    pub color: Option<Color32>,
    pub pieces: Vec<Placed>,
    pub spoken: String,
    is_value: bool,
}

fn font(look: &Look, is_bold: bool) -> (FontId, u8) {
    match look {
        Look::Word if is_bold => (theme::bold(14.0), 0),
        Look::Word => (theme::body(), 1),
        Look::Aside | Look::Subtitle | Look::Button | Look::Icon(_) => (theme::sans(12.0), 2),
        _ => (theme::sans(13.0), 3),
    }
}

/// An icon is a letter of the icon font.
fn shown_text<'a>(look: &Look, text: &'a str) -> &'a str {
    let Look::Icon(icon) = look else { return text };
    match icon {
        Icon::Plus => icons::PLUS,
        Icon::Minus => icons::MINUS,
        Icon::Inside => icons::EYE,
        Icon::Folded => direction::closed_icon(),
        Icon::Unfolded => icons::CARET_DOWN,
    }
}

/// A comment goes by its own letters, and arithmetic is written from the left in every language.
fn reads_from_right(pieces: &[Piece]) -> bool {
    if pieces.first().is_some_and(|first| first.handle == Some(Handle::Comment)) {
        let first = pieces.iter().flat_map(|it| it.text.chars()).find(|it| it.is_alphabetic());
        return first.map_or(is_right_to_left(), is_right_to_left_letter);
    }
    let is_sign = |it: &Piece| {
        it.look == Look::Word && ["+", "−", "×", "÷", "<", ">", "≤", "≥"].contains(&&*it.text)
    };
    is_right_to_left() && !pieces.iter().any(is_sign)
}

impl Metrics {
    pub fn new(context: &Context) -> Self {
        Self { context: context.clone(), row: Theme::of(context).row(), widths: RefCell::default() }
    }

    fn text_width(&self, piece: &Piece, is_bold: bool) -> f32 {
        let (font, style) = font(&piece.look, is_bold);
        let text = shown_text(&piece.look, &piece.text);
        let measure = || {
            self.context.fonts_mut(|fonts| {
                fonts.layout_no_wrap(text.to_owned(), font, Color32::WHITE).size().x
            })
        };
        *self.widths.borrow_mut().entry((text.to_owned(), style)).or_insert_with(measure)
    }

    fn pill_height(&self) -> f32 {
        self.row - 8.0
    }

    /// Lays `sentence` out no wider than `width`, wrapping as it must.
    pub fn lay_out(&self, sentence: &Sentence, width: f32) -> BlockLayout {
        let padding =
            if sentence.is_value { vec2(BLOCK_PADDING, 3.0) } else { vec2(BLOCK_PADDING, 4.0) };
        let mut pieces = Vec::new();
        let inner = self.flow(
            &sentence.pieces,
            (width - 2.0 * padding.x).max(LEAST_WIDTH),
            sentence.is_header,
            &mut pieces,
        );
        for piece in &mut pieces {
            piece.rect = piece.rect.translate(padding);
        }
        let size =
            (inner + 2.0 * padding + vec2(0.0, if sentence.is_value { 0.0 } else { LIP })).ceil();
        BlockLayout {
            size,
            color: sentence.category.map(category_color),
            pieces,
            spoken: sentence.spoken(),
            is_value: sentence.is_value,
        }
    }

    /// Adds `pieces` to `placed` in lines from the origin, and gives the size that they take.
    fn flow(&self, pieces: &[Piece], width: f32, is_bold: bool, placed: &mut Vec<Placed>) -> Vec2 {
        // Each item of the line that is being filled: its range of `placed`, its left edge and its
        // height.
        let mut line: Vec<(std::ops::Range<usize>, f32, f32)> = Vec::new();
        let is_mirrored = reads_from_right(pieces);
        let mut size = vec2(0.0, -2.0);
        let mut right = 0.0;
        let mut ranges = Vec::new();
        let mut end_line = |line: &mut Vec<(std::ops::Range<usize>, f32, f32)>,
                            right: f32,
                            placed: &mut [Placed]| {
            let height = line.iter().map(|item| item.2).fold(self.pill_height(), f32::max);
            for (range, left, own_height) in line.drain(..) {
                let shift = vec2(left, size.y + 2.0 + ((height - own_height) / 2.0).round());
                for piece in &mut placed[range] {
                    piece.rect = piece.rect.translate(shift);
                }
            }
            size = vec2(size.x.max(right - SPACE), size.y + 2.0 + height);
        };
        for piece in pieces {
            let first = placed.len();
            let own = self.place(piece, width, is_bold, placed);
            if !line.is_empty() && right + own.x > width {
                end_line(&mut line, right, placed);
                right = 0.0;
            }
            line.push((first..placed.len(), right, own.y));
            ranges.push(first..placed.len());
            right += own.x + SPACE;
        }
        end_line(&mut line, right, placed);
        for range in ranges.into_iter().filter(|_| is_mirrored) {
            let rect = placed[range.start].rect;
            for piece in &mut placed[range] {
                piece.rect = piece.rect.translate(vec2(size.x - rect.right() - rect.left(), 0.0));
            }
        }
        size
    }

    fn place(&self, piece: &Piece, width: f32, is_bold: bool, placed: &mut Vec<Placed>) -> Vec2 {
        let index = placed.len();
        let height = self.pill_height();
        placed.push(Placed {
            rect: Rect::ZERO,
            look: piece.look.clone(),
            text: piece.spoken(),
            handle: piece.handle.clone(),
            is_bold,
        });
        let text =
            |extra: f32| vec2((self.text_width(piece, is_bold) + extra).ceil().min(width), height);
        let size = match piece.look {
            Look::Word if matches!(piece.handle, Some(Handle::Operator(..))) => text(8.0),
            Look::Word | Look::Aside | Look::Subtitle => text(0.0),
            Look::Field | Look::Chip => text(14.0).max(Vec2::splat(height)),
            Look::Menu | Look::Hole => text(14.0 + CARET_WIDTH),
            Look::Button | Look::Icon(_) => text(10.0).max(Vec2::splat(height)),
            Look::Swatch(_) => text(14.0 + CARET_WIDTH + SWATCH_WIDTH),
            Look::Curve(_) => Vec2::splat(height),
            Look::Sketch(_) => vec2(54.0, height),
            Look::Group(_) => {
                let inner = self.flow(
                    &piece.inner,
                    (width - 2.0 * GROUP_PADDING.x).max(LEAST_WIDTH),
                    false,
                    placed,
                );
                // A group of only words is a pill like any other. One with slots needs room round
                // them.
                let has_slots = piece
                    .inner
                    .iter()
                    .any(|inner| !matches!(inner.look, Look::Word | Look::Aside | Look::Subtitle));
                let padding = if has_slots { GROUP_PADDING } else { vec2(8.0, 0.0) };
                for inner in &mut placed[index + 1..] {
                    inner.rect = inner.rect.translate(padding);
                }
                inner + 2.0 * padding
            }
        };
        placed[index].rect = Rect::from_min_size(Pos2::ZERO, size);
        size
    }
}

impl BlockLayout {
    /// Paints the block's own shape at `rect`, and then its pieces.
    pub fn paint(&self, painter: &Painter, rect: Rect, canvas: Canvas<'_>, is_off: bool) {
        match self.color.map(|color| if is_off { theme::SWITCHED_OFF } else { color }) {
            Some(color) if self.is_value => _ = painter.rect_filled(rect, 14.0, color),
            Some(color) => {
                painter.rect_filled(rect, RADIUS, color.lerp_to_gamma(Color32::BLACK, 0.22));
                painter.rect_filled(rect.with_max_y(rect.max.y - LIP), RADIUS, color);
            }
            None => _ = painter.rect_filled(rect, RADIUS, canvas.theme.warning_wash),
        }
        self.paint_pieces(painter, self.corner(rect), canvas, is_off);
    }

    /// Where its pieces are placed from, in a bar that may be wider than it is.
    pub fn corner(&self, bar: Rect) -> Pos2 {
        direction::place(Rect::from_min_size(bar.min, self.size), bar).min
    }

    pub fn paint_pieces(&self, painter: &Painter, origin: Pos2, canvas: Canvas<'_>, is_off: bool) {
        let on_block = if self.color.is_some() { theme::ON_COLOR } else { canvas.theme.warning };
        for piece in &self.pieces {
            let mut rect = piece.rect.translate(origin.to_vec2());
            let round = (rect.height() / 2.0).min(14.0);
            let (fill, ink) = match piece.look {
                Look::Word | Look::Aside | Look::Subtitle => (Color32::TRANSPARENT, on_block),
                Look::Field | Look::Menu | Look::Swatch(_) | Look::Sketch(_) => {
                    (Color32::WHITE, theme::INK)
                }
                Look::Chip | Look::Hole | Look::Button | Look::Icon(_) | Look::Curve(_) => {
                    (Color32::from_black_alpha(56), theme::ON_COLOR)
                }
                Look::Group(category) => (
                    if is_off { theme::SWITCHED_OFF } else { category_color(category) },
                    theme::ON_COLOR,
                ),
            };
            painter.rect_filled(
                rect,
                if matches!(
                    piece.look,
                    Look::Chip | Look::Button | Look::Icon(_) | Look::Curve(_) | Look::Sketch(_)
                ) {
                    6.0
                } else {
                    round
                },
                fill,
            );
            if matches!(piece.look, Look::Group(_) | Look::Hole) {
                painter.rect_stroke(
                    rect,
                    round,
                    Stroke::new(1.0, Color32::from_white_alpha(150)),
                    StrokeKind::Inside,
                );
            }
            if let Look::Swatch(color) = piece.look {
                painter.circle(
                    rect.left_center() + vec2(11.0, 0.0),
                    6.5,
                    theme::color(color),
                    Stroke::new(1.0, Color32::from_black_alpha(90)),
                );
                rect.min.x += SWATCH_WIDTH;
            }
            if matches!(piece.look, Look::Menu | Look::Hole | Look::Swatch(_)) {
                rect.max.x -= CARET_WIDTH;
                painter.text(
                    pos2(rect.max.x + 1.0, rect.center().y),
                    egui::Align2::CENTER_CENTER,
                    icons::CARET_DOWN,
                    theme::sans(10.0),
                    ink,
                );
            }
            match piece.look {
                Look::Group(_) => {}
                Look::Curve(ease) => {
                    paint_curve(painter, rect.shrink(rect.width() * 0.24), Ease::ALL[ease], ink);
                }
                Look::Sketch(ref points) => paint_sketch(painter, rect.shrink(4.0), points),
                _ => paint_text(painter, rect, piece, ink),
            }
        }
    }
}

fn paint_text(painter: &Painter, rect: Rect, piece: &Placed, ink: Color32) {
    let (font, _) = font(&piece.look, piece.is_bold);
    let room = rect.width()
        + if matches!(piece.look, Look::Word | Look::Aside | Look::Subtitle) { 1.0 } else { -8.0 };
    let mut job =
        LayoutJob::simple_singleline(shown_text(&piece.look, &piece.text).to_owned(), font, ink);
    job.wrap = TextWrapping::truncate_at_width(room);
    let galley = painter.layout_job(job);
    painter.galley(rect.center() - galley.size() / 2.0, galley, ink);
}

fn paint_curve(painter: &Painter, rect: Rect, ease: Ease, color: Color32) {
    let point = |step: u8| {
        let share = f64::from(step) / 20.0;
        rect.left_bottom() + vec2(share as f32, -ease.at(share) as f32) * rect.size()
    };
    painter.line((0..=20).map(point).collect(), Stroke::new(1.5, color));
}

fn paint_sketch(painter: &Painter, rect: Rect, points: &[(glam::Vec2, Option<Rgb>)]) {
    let place = |share: glam::Vec2| rect.lerp_inside(vec2(share.x, share.y));
    painter.line(
        points.iter().map(|&(share, _)| place(share)).collect(),
        Stroke::new(1.5, theme::INK),
    );
    for &(share, color) in points {
        if let Some(color) = color {
            painter.vline(place(share).x, rect.y_range(), Stroke::new(2.5, theme::color(color)));
        }
    }
}
