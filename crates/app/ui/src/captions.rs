//! Paints what a program writes over the picture, on the page and in an export alike.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Color32, Galley, Id, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use runaway_program::table::Category;
use runaway_scene::Captions;
pub use runaway_scene::layout::view_to_page;
use runaway_scene::layout::{
    Control, Face, LINE_COLOURS, Layout, PlacedBubble, PlacedChart, PlacedControl, PlacedVariable,
    Plate, Tail, Text,
};
use runaway_words::tr;

use crate::blocks::Canvas;
use crate::pictures::Picture;
use crate::theme::{self, RADIUS, category_color};
use crate::widgets::{announce, one_line};

const EDGE: Stroke = Stroke { width: 1.5, color: Color32::from_black_alpha(60) };

/// Covers none of `keep_clear`. Gives the controls, which are only pictures so far.
pub fn paint<'a>(
    ui: &Ui,
    rect: Rect,
    captions: &'a Captions,
    canvas: Canvas<'_>,
    keep_clear: &[Rect],
) -> Vec<PlacedControl<'a>> {
    let measure = |text: Text<'_>| match text.face {
        Face::Bubble | Face::Title | Face::Button => Some(lettering(ui, text, canvas)?.size),
        Face::Name | Face::Value | Face::Label => Some(line(ui, text).size()),
    };
    let layout = Layout::new(captions, rect, keep_clear, &measure);
    if let Some((point, is_pressed)) = captions.pointer {
        paint_pointer(ui, view_to_page(rect, point), is_pressed);
    }
    if let Some(chart) = &layout.chart {
        paint_chart(ui, chart);
    }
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
    for &note in &layout.notes {
        ui.painter().rect(note.rect, RADIUS, Color32::WHITE, EDGE, StrokeKind::Outside);
        paint_words(ui, note, canvas);
    }
    for &PlacedControl { control, plate } in &layout.controls {
        let fill = if control == Control::Field { Color32::WHITE } else { theme::PRIMARY };
        let rim = if control == Control::Field { theme::PRIMARY } else { Color32::WHITE };
        ui.painter().rect(plate.rect, RADIUS, fill, Stroke::new(2.0, rim), StrokeKind::Inside);
        paint_words(ui, plate, canvas);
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
    for (index, note) in layout.notes.iter().enumerate() {
        announce(ui, Id::unique(("note", index)), note.rect, Role::Status, note.text.words);
    }
    if !captions.chart.is_empty() {
        let place = layout.chart.as_ref().map_or(nowhere, |chart| chart.rect);
        let lines: Vec<_> = captions.chart.iter().map(|graph| graph.label.as_str()).collect();
        let words = tr!("stage-chart", lines = lines.join(", "));
        announce(ui, Id::unique("chart"), place, Role::Image, &words);
    }
    layout.controls
}

/// In two tones, so that it shows on any colour.
fn paint_pointer(ui: &Ui, center: Pos2, is_pressed: bool) {
    let fill = if is_pressed { theme::RUNNING } else { Color32::TRANSPARENT };
    ui.painter().circle(center, 8.0, fill, Stroke::new(4.0, theme::INK));
    ui.painter().circle_stroke(center, 9.0, Stroke::new(2.0, Color32::WHITE));
}

fn paint_chart(ui: &Ui, chart: &PlacedChart) {
    let painter = ui.painter();
    let color = |line: usize| theme::rgb(LINE_COLOURS[line % LINE_COLOURS.len()]);
    painter.rect_filled(chart.rect, RADIUS, Color32::from_white_alpha(235));
    painter.line(chart.axes.into(), EDGE);
    for (index, points) in chart.lines.iter().enumerate() {
        let width = chart.size / 6.0;
        // Each piece is apart, since a sharp join would stick out as a spike.
        for pair in points.windows(2) {
            painter.line_segment([pair[0], pair[1]], Stroke::new(width, color(index)));
        }
        if let Some(&latest) = points.last() {
            painter.circle_filled(latest, 1.5 * width, color(index));
        }
    }
    for (index, (rect, words)) in chart.labels.iter().enumerate() {
        let ink = if index < chart.lines.len() { color(index) } else { theme::INK };
        let galley = one_line(ui, words, theme::sans(chart.size), ink, rect.width() + 2.0);
        painter.galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, ink);
    }
}

fn ink(face: Face) -> Color32 {
    match face {
        Face::Bubble | Face::Name | Face::Label => theme::INK,
        Face::Title | Face::Value | Face::Button => theme::ON_COLOR,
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
    if plate.text.words.is_empty() {
        return;
    }
    let Some(lettering) = lettering(ui, plate.text, canvas) else { return };
    // A picture of text is sharp only when its pixels are the screen's.
    let scale = ui.pixels_per_point();
    let corner = ((plate.rect.center() - lettering.size / 2.0) * scale).round() / scale;
    lettering.paint(ui.painter(), Rect::from_min_size(corner, lettering.size), Color32::WHITE);
}

fn paint_bubble(ui: &Ui, placed: &PlacedBubble<'_>, canvas: Canvas<'_>) {
    let painter = ui.painter();
    // The plate hides the ends of this line.
    if let Some(Tail::Speech(corners)) = placed.tail {
        painter.line(corners.into(), EDGE);
    }
    painter.rect(placed.plate.rect, placed.radius, Color32::WHITE, EDGE, StrokeKind::Outside);
    match placed.tail {
        Some(Tail::Speech(corners)) => {
            painter.add(Shape::convex_polygon(corners.into(), Color32::WHITE, Stroke::NONE));
        }
        Some(Tail::Thought(circles)) => {
            for (center, radius) in circles {
                painter.circle(center, radius, Color32::WHITE, EDGE);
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
