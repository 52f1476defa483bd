//! Paints what a program writes over the picture, on the page and in an export alike.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Color32, Galley, Id, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use runaway_program::table::Category;
use runaway_scene::Captions;
pub use runaway_scene::layout::view_to_page;
use runaway_scene::layout::{Face, Layout, PlacedBubble, PlacedVariable, Plate, Tail, Text};

use crate::blocks::Canvas;
use crate::pictures::Picture;
use crate::theme::{self, RADIUS, category_color};
use crate::widgets::{announce, one_line};

/// Covers none of `keep_clear`.
pub fn paint(ui: &Ui, rect: Rect, captions: &Captions, canvas: Canvas<'_>, keep_clear: &[Rect]) {
    let measure = |text: Text<'_>| match text.face {
        Face::Bubble | Face::Title => Some(lettering(ui, text, canvas)?.size),
        Face::Name | Face::Value => Some(line(ui, text).size()),
    };
    let layout = Layout::new(captions, rect, keep_clear, &measure);
    for (index, variable) in layout.variables.iter().enumerate() {
        paint_variable(ui, index, variable);
    }
    if let Some(title) = layout.title {
        ui.painter().rect_filled(title.rect, 0.0, theme::BAR.gamma_multiply(0.78));
        paint_words(ui, title, canvas);
    }
    for bubble in &layout.bubbles {
        paint_bubble(ui, bubble, canvas);
    }

    // A screen reader is also told what there was no room to show.
    let nowhere = Rect::from_pos(rect.center());
    if let Some(title) = &captions.title {
        let place = layout.title.map_or(nowhere, |title| title.rect);
        announce(ui, Id::unique("title"), place, Role::Status, title);
    }
    for bubble in &captions.bubbles {
        let placed = layout.bubbles.iter().find(|placed| placed.bubble.body == bubble.body);
        let place = placed.map_or(nowhere, |placed| placed.plate.rect);
        announce(ui, Id::unique(("bubble", bubble.body)), place, Role::Status, &bubble.spoken());
    }
}

fn ink(face: Face) -> Color32 {
    match face {
        Face::Bubble | Face::Name => theme::INK,
        Face::Title | Face::Value => theme::ON_COLOR,
    }
}

fn lettering(ui: &Ui, text: Text<'_>, canvas: Canvas<'_>) -> Option<Picture> {
    canvas.pictures.lettering(ui.ctx(), text.words, text.size, text.width, ink(text.face))
}

fn line(ui: &Ui, text: Text<'_>) -> Arc<Galley> {
    let font =
        if text.face == Face::Value { theme::bold(text.size) } else { theme::sans(text.size) };
    one_line(ui, text.words, font, ink(text.face), text.width)
}

/// In the middle of their plate.
fn paint_words(ui: &Ui, plate: Plate<'_>, canvas: Canvas<'_>) {
    let Some(lettering) = lettering(ui, plate.text, canvas) else { return };
    // A picture of text is sharp only when its pixels are the screen's.
    let scale = ui.pixels_per_point();
    let corner = ((plate.rect.center() - lettering.size / 2.0) * scale).round() / scale;
    lettering.paint(ui.painter(), Rect::from_min_size(corner, lettering.size), Color32::WHITE);
}

fn paint_bubble(ui: &Ui, placed: &PlacedBubble<'_>, canvas: Canvas<'_>) {
    let painter = ui.painter();
    let edge = Stroke::new(1.5, Color32::from_black_alpha(60));
    // The plate hides the ends of this line.
    if let Some(Tail::Speech(corners)) = placed.tail {
        painter.line(corners.into(), edge);
    }
    painter.rect(placed.plate.rect, placed.radius, Color32::WHITE, edge, StrokeKind::Outside);
    match placed.tail {
        Some(Tail::Speech(corners)) => {
            painter.add(Shape::convex_polygon(corners.into(), Color32::WHITE, Stroke::NONE));
        }
        Some(Tail::Thought(circles)) => {
            for (center, radius) in circles {
                painter.circle(center, radius, Color32::WHITE, edge);
            }
        }
        None => {}
    }
    paint_words(ui, placed.plate, canvas);
}

fn paint_variable(ui: &Ui, index: usize, PlacedVariable { name, value }: &PlacedVariable<'_>) {
    let painter = ui.painter();
    painter.rect_filled(name.rect, RADIUS, Color32::from_white_alpha(235));
    painter.rect_filled(value.rect, 6.0, category_color(Category::Variables));
    let label = line(ui, name.text);
    let shown = line(ui, value.text);
    painter.galley(
        name.rect.left_center() + vec2(0.64 * name.text.size, -label.size().y / 2.0),
        label,
        theme::INK,
    );
    painter.galley(value.rect.center() - shown.size() / 2.0, shown, theme::ON_COLOR);
    let words = format!("{} {}", name.text.words, value.text.words);
    announce(ui, Id::unique(("watched", index)), name.rect, Role::Label, &words);
}
