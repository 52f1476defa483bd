//! Paints what a program writes over the picture, on the page and in an export alike.

use egui::accesskit::Role;
use egui::{Align2, Color32, Id, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use runaway_program::table::Category;
use runaway_scene::{Bubble, Captions};
use runaway_words::tr;

use crate::blocks::Canvas;
use crate::theme::{self, GAP, RADIUS, category_color};
use crate::widgets::{announce, one_line};

const VARIABLE_HEIGHT: f32 = 32.0;

/// `point` goes from −1 to 1, across and up the stage, which is at `rect`.
pub fn view_to_page(rect: Rect, point: glam::Vec2) -> Pos2 {
    rect.center() + vec2(point.x, -point.y) * rect.size() / 2.0
}

pub fn paint(ui: &Ui, rect: Rect, captions: &Captions, canvas: Canvas<'_>) {
    // What is covered by words so far. Bubbles can move, so they come last.
    let mut taken = Vec::new();
    let fitting = (rect.height() / VARIABLE_HEIGHT) as usize;
    for (index, (name, value)) in captions.variables.iter().take(fitting).enumerate() {
        taken.push(paint_variable(ui, rect, index, name.as_str(), value));
    }
    if let Some(title) = &captions.title {
        let top = taken
            .last()
            .map_or(0.0, |variable| variable.bottom() + GAP)
            .clamp(rect.top() + 44.0, rect.center().y.max(rect.top() + 44.0));
        taken.extend(paint_title(ui, rect, top, title, canvas));
    }
    let face = |bubble: &Bubble| {
        Align2::CENTER_TOP
            .anchor_size(view_to_page(rect, bubble.head), Vec2::splat(rect.height() / 8.0))
    };
    let faces: Vec<_> = captions.bubbles.iter().map(face).collect();
    for bubble in &captions.bubbles {
        let plate = paint_bubble(ui, rect, bubble, [&taken, &faces], canvas);
        // With its tail.
        taken.extend(plate.map(|plate| plate.expand2(vec2(0.0, 8.0))));
    }
}

/// The nearest place to `wanted` that is inside `room`, and clear of all that is `taken`.
fn clear_place(wanted: Rect, room: Rect, taken: &[Rect]) -> Option<Rect> {
    const SPACE: f32 = 6.0;
    let size = wanted.size();
    let inside =
        |corner: Pos2| Rect::from_min_size(corner.min(room.max - size).max(room.min), size);
    let is_clear = |place: &Rect| taken.iter().all(|other| !other.intersects(*place));
    let first = inside(wanted.min);
    if is_clear(&first) {
        return Some(first);
    }
    let edges = |axis: usize| {
        let beside =
            move |other: &Rect| [other.min[axis] - size[axis] - SPACE, other.max[axis] + SPACE];
        taken.iter().flat_map(beside).chain([first.min[axis]])
    };
    // A bubble reads best above its speaker.
    let cost = |place: &Rect| {
        let way = place.min - first.min;
        way.x.abs() + way.y.max(0.0) * 2.0 + (-way.y).max(0.0)
    };
    let places = edges(0).flat_map(|x| edges(1).map(move |y| inside(pos2(x, y))));
    places.filter(is_clear).min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

fn paint_bubble(
    ui: &Ui,
    rect: Rect,
    bubble: &Bubble,
    [words, faces]: [&[Rect]; 2],
    canvas: Canvas<'_>,
) -> Option<Rect> {
    let width = (rect.width() * 0.45).clamp(120.0, 260.0);
    let lettering = canvas.pictures.lettering(ui.ctx(), &bubble.text, 15.0, width, theme::INK)?;
    let head = view_to_page(rect, bubble.head);
    let size = (lettering.size + vec2(22.0, 14.0)).max(vec2(44.0, 30.0));
    // The stage's buttons are down its right side.
    let room = rect.shrink(4.0).with_max_x(rect.right() - canvas.theme.row() - GAP - 4.0);
    let wanted = Align2::CENTER_BOTTOM.anchor_size(head - vec2(-12.0, 16.0), size);
    // With too little room, it covers a face before it covers words.
    let both = [words, faces].concat();
    let plate =
        [&both, words, &[]].into_iter().find_map(|taken| clear_place(wanted, room, taken))?;

    let painter = ui.painter();
    let edge = Stroke::new(1.5, Color32::from_black_alpha(60));
    let radius = if bubble.is_thought { 20.0 } else { 12.0 };
    painter.rect(plate, radius, Color32::WHITE, edge, StrokeKind::Outside);
    let (root, outward) = tail_root(plate, head);
    let along = outward.rot90();
    let tip = root + (outward + along * (head - root).normalized().dot(along)).normalized() * 13.0;
    if bubble.is_thought {
        painter.circle(root.lerp(tip, 0.45), 4.5, Color32::WHITE, edge);
        painter.circle(root.lerp(tip, 1.15), 2.8, Color32::WHITE, edge);
    } else {
        painter.line(vec![root + outward - along * 7.0, tip, root + outward + along * 7.0], edge);
        let tail = vec![root - outward - along * 7.0, root - outward + along * 7.0, tip];
        painter.add(Shape::convex_polygon(tail, Color32::WHITE, Stroke::NONE));
    }
    lettering.paint(
        painter,
        on_pixels(ui, Rect::from_center_size(plate.center(), lettering.size)),
        Color32::WHITE,
    );

    let key = if bubble.is_thought { "monitor-thought" } else { "monitor-said" };
    let spoken = tr!(key, who = bubble.speaker, text = bubble.text);
    announce(ui, Id::unique(("bubble", bubble.body)), plate, Role::Status, &spoken);
    Some(plate)
}

/// Where a tail leaves the edge of `plate` that faces `head`, and the way out through that edge.
fn tail_root(plate: Rect, head: Pos2) -> (Pos2, Vec2) {
    let x = head.x.max(plate.left() + 18.0).min(plate.right() - 18.0);
    if head.y < plate.top() {
        (pos2(x, plate.top()), Vec2::UP)
    } else if head.y < plate.bottom() && head.x < plate.left() {
        (plate.left_center(), Vec2::LEFT)
    } else if head.y < plate.bottom() && head.x > plate.right() {
        (plate.right_center(), Vec2::RIGHT)
    } else {
        (pos2(x, plate.bottom()), Vec2::DOWN)
    }
}

/// A picture of text is sharp only when its pixels are the screen's.
fn on_pixels(ui: &Ui, rect: Rect) -> Rect {
    let scale = ui.pixels_per_point();
    Rect::from_min_size((rect.min * scale).round() / scale, rect.size())
}

fn paint_title(ui: &Ui, rect: Rect, top: f32, title: &str, canvas: Canvas<'_>) -> Option<Rect> {
    let size = (rect.width() / 22.0).clamp(18.0, 44.0).round();
    let lettering =
        canvas.pictures.lettering(ui.ctx(), title, size, rect.width() - 110.0, theme::ON_COLOR)?;
    let band =
        Rect::from_min_size(pos2(rect.left(), top), vec2(rect.width(), lettering.size.y + 20.0));
    ui.painter().rect_filled(band, 0.0, theme::BAR.gamma_multiply(0.78));
    let words = on_pixels(ui, Rect::from_center_size(band.center(), lettering.size));
    lettering.paint(ui.painter(), words, Color32::WHITE);
    announce(ui, Id::unique("title"), band, Role::Status, title);
    Some(band)
}

fn paint_variable(ui: &Ui, rect: Rect, index: usize, name: &str, value: &str) -> Rect {
    let label = one_line(ui, name, theme::body(), theme::INK, rect.width() * 0.3);
    let shown = one_line(ui, value, theme::bold(14.0), theme::ON_COLOR, rect.width() * 0.45);
    let pill = vec2(shown.size().x.max(12.0) + 14.0, 22.0);
    let corner = rect.min + vec2(GAP, GAP + VARIABLE_HEIGHT * index as f32);
    let plate = Rect::from_min_size(corner, vec2(label.size().x + pill.x + 20.0, 28.0));
    let pill = Align2::RIGHT_CENTER.anchor_size(plate.right_center() - vec2(3.0, 0.0), pill);
    let painter = ui.painter();
    painter.rect_filled(plate, RADIUS, Color32::from_white_alpha(235));
    painter.rect_filled(pill, 6.0, category_color(Category::Variables));
    painter.galley(plate.left_center() + vec2(9.0, -label.size().y / 2.0), label, theme::INK);
    painter.galley(pill.center() - shown.size() / 2.0, shown, theme::ON_COLOR);
    announce(ui, Id::unique(("watched", index)), plate, Role::Label, &format!("{name} {value}"));
    plate
}
