//! Bubbles: each as near above its speaker as there is room.

use emath::{Align2, Pos2, Rect, TSTransform, Vec2, pos2, vec2};

use super::{Face, Measure, Plate, Text, is_clear, view_to_page};
use crate::captions::Bubble;

/// Of the font, from the usual one down.
const SIZES: [f32; 2] = [15.0, 12.0];
/// Between a bubble and what is in its way.
const SPACE: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedBubble<'a> {
    pub bubble: &'a Bubble,
    pub plate: Plate<'a>,
    /// Of the plate's corners.
    pub radius: f32,
    /// `None` where it would cover something.
    pub tail: Option<Tail>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tail {
    /// A triangle, with its tip in the middle. The other two corners are just inside the plate.
    Speech([Pos2; 3]),
    /// Two circles, each with its radius.
    Thought([(Pos2, f32); 2]),
}

pub fn place<'a>(
    bubbles: &'a [Bubble],
    stage: Rect,
    mut taken: Vec<Rect>,
    measure: Measure<'_>,
) -> Vec<PlacedBubble<'a>> {
    let face = |bubble: &Bubble| {
        let size = Vec2::splat(stage.height() / 8.0);
        Align2::CENTER_TOP.anchor_size(view_to_page(stage, bubble.head), size)
    };
    let faces: Vec<_> = bubbles.iter().map(face).collect();
    let room = stage.shrink(4.0);
    let width = (stage.width() * 0.45).clamp(120.0, 260.0);

    let place = |bubble: &'a Bubble| {
        let head = view_to_page(stage, bubble.head);
        let with_faces = [&taken[..], &faces].concat();
        let plate = SIZES.into_iter().find_map(|size| {
            let text = Text { words: &bubble.text, face: Face::Bubble, size, width };
            let scale = size / SIZES[0];
            let needed = (measure(text)? + vec2(22.0, 14.0) * scale).max(vec2(44.0, 30.0) * scale);
            let wanted = Align2::CENTER_BOTTOM.anchor_size(head + vec2(12.0, -16.0), needed);
            // With too little room, it covers a face before it shrinks.
            let rect = clear_place(wanted, room, &with_faces)
                .or_else(|| clear_place(wanted, room, &taken))?;
            Some(Plate { rect, text })
        })?;
        let tail = Some(Tail::new(plate.rect, head, bubble.is_thought));
        let tail = tail.filter(|tail| is_clear(tail.bounds(), &taken));
        taken.push(plate.rect);
        taken.extend(tail.map(Tail::bounds));
        let radius = if bubble.is_thought { 20.0 } else { 12.0 };
        Some(PlacedBubble { bubble, plate, radius, tail })
    };
    bubbles.iter().filter_map(place).collect()
}

/// The nearest place to `wanted` that is inside `room`, and clear of all that is `taken`.
fn clear_place(wanted: Rect, room: Rect, taken: &[Rect]) -> Option<Rect> {
    let size = wanted.size();
    if size.x > room.width() || size.y > room.height() {
        return None;
    }
    let inside =
        |corner: Pos2| Rect::from_min_size(corner.min(room.max - size).max(room.min), size);
    let first = inside(wanted.min);
    if is_clear(first, taken) {
        return Some(first);
    }
    let edges = |axis: usize| {
        let beside =
            move |other: &Rect| [other.min[axis] - size[axis] - SPACE, other.max[axis] + SPACE];
        taken.iter().flat_map(beside).chain([first.min[axis]])
    };
    let mut best = None;
    let mut least_cost = f32::INFINITY;
    for place in edges(0).flat_map(|x| edges(1).map(move |y| inside(pos2(x, y)))) {
        // A bubble reads best above its speaker.
        let way = place.min - first.min;
        let cost = way.x.abs() + way.y.max(0.0) * 2.0 + (-way.y).max(0.0);
        if cost < least_cost && is_clear(place, taken) {
            best = Some(place);
            least_cost = cost;
        }
    }
    best
}

impl Tail {
    fn new(plate: Rect, head: Pos2, is_thought: bool) -> Self {
        let (root, outward) = tail_root(plate, head);
        let along = outward.rot90();
        let way = (outward + along * (head - root).normalized().dot(along)).normalized();
        let tip = root + way * 13.0;
        if is_thought {
            Self::Thought([(root.lerp(tip, 0.45), 4.5), (root.lerp(tip, 1.15), 2.8)])
        } else {
            let base = root - outward;
            Self::Speech([base - along * 7.0, tip, base + along * 7.0])
        }
    }

    pub(super) fn transformed(self, transform: TSTransform) -> Self {
        match self {
            Self::Speech(corners) => Self::Speech(corners.map(|corner| transform * corner)),
            Self::Thought(circles) => Self::Thought(
                circles.map(|(at, radius)| (transform * at, radius * transform.scaling)),
            ),
        }
    }

    pub fn bounds(self) -> Rect {
        match self {
            Self::Speech(corners) => Rect::from_points(&corners),
            Self::Thought(circles) => {
                let [near, far] = circles.map(|(at, radius)| Rect::from_pos(at).expand(radius));
                near.union(far)
            }
        }
    }
}

/// Where a tail leaves the edge of `plate` that faces `head`, and the way out through that edge.
fn tail_root(plate: Rect, head: Pos2) -> (Pos2, Vec2) {
    let inset = (plate.width() / 2.0).min(18.0);
    let x = head.x.max(plate.left() + inset).min(plate.right() - inset);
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
