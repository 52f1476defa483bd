//! Layouts that begin on the side that the reader begins on.

use egui::{Align, CornerRadius, Key, Layout, Pos2, Rect, Ui, pos2};
use runaway_words::is_right_to_left;

use crate::icons;

/// `left`, or else `right` for a reader who begins there.
pub fn pick<T>(left: T, right: T) -> T {
    if is_right_to_left() { right } else { left }
}

pub fn row(across: Align) -> Layout {
    pick(Layout::left_to_right(across), Layout::right_to_left(across))
}

pub fn row_from_end(across: Align) -> Layout {
    pick(Layout::right_to_left(across), Layout::left_to_right(across))
}

pub fn column() -> Layout {
    Layout::top_down(pick(Align::Min, Align::Max))
}

/// For what runs from the left in every language, such as time, text programs and the world.
pub fn from_left<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    if is_right_to_left() {
        ui.with_layout(Layout::top_down(Align::Min), contents).inner
    } else {
        contents(ui)
    }
}

/// As [`Ui::columns`], with the first on the reader's side.
pub fn columns(ui: &mut Ui, count: usize, mut contents: impl FnMut(&mut Ui, usize)) {
    from_left(ui, |ui| {
        ui.columns(count, |columns| {
            for index in 0..count {
                let ui = &mut columns[pick(index, count - 1 - index)];
                ui.with_layout(column(), |ui| contents(ui, index));
            }
        });
    });
}

/// Where something goes that has been placed from the left of `within`.
pub fn place(rect: Rect, within: Rect) -> Rect {
    pick(rect, Rect::from_two_pos(point(rect.min, within), point(rect.max, within)))
}

/// As [`place`]. Doing it twice gives the point back.
pub fn point(point: Pos2, within: Rect) -> Pos2 {
    pos2(pick(point.x, within.left() + within.right() - point.x), point.y)
}

/// As [`place`], for a rectangle's corners.
pub fn corners(corners: CornerRadius) -> CornerRadius {
    let CornerRadius { nw, ne, sw, se } = corners;
    pick(corners, CornerRadius { nw: ne, ne: nw, sw: se, se: sw })
}

/// The arrow keys that go back and on.
pub fn arrow_keys() -> [Key; 2] {
    pick([Key::ArrowLeft, Key::ArrowRight], [Key::ArrowRight, Key::ArrowLeft])
}

pub fn back_icon() -> &'static str {
    pick(icons::LEFT, icons::RIGHT)
}

pub fn onward_icon() -> &'static str {
    pick(icons::RIGHT, icons::LEFT)
}

/// Beside something that can be opened.
pub fn closed_icon() -> &'static str {
    pick(icons::CARET_RIGHT, icons::CARET_LEFT)
}
