//! What the site offers to open: its lessons, and its examples with their pictures.

use egui::accesskit::Role;
use egui::{CursorIcon, Rect, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use runaway_editor::ProjectAction;
use runaway_editor::site::{self, ListedLesson};
use runaway_words::{find, tr};

use crate::command::Command;
use crate::direction;
use crate::forms::subheading;
use crate::icons;
use crate::pictures::paint_or_figure;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, focus_ring, hint, menu_row, one_line, paint_in_row};

/// A wider list has its units in two columns.
const TWO_COLUMN_WIDTH: f32 = 560.0;

/// Returns whether one was chosen.
pub fn lessons(ui: &mut Ui, view: &View<'_>) -> bool {
    hint(ui, &tr!("lesson-list-hint"));
    let units: Vec<_> = view.workspace.site.lessons.chunk_by(|a, b| a.unit() == b.unit()).collect();
    let count = if ui.available_width() > TWO_COLUMN_WIDTH { 2 } else { 1 };
    let mut is_chosen = false;
    for row in units.chunks(count) {
        ui.add_space(GAP);
        direction::columns(ui, count, |ui, column| {
            is_chosen |= row.get(column).is_some_and(|lessons| unit(ui, view, lessons));
        });
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        for (command, icon) in
            [(Command::MarkWork, icons::CHECK), (Command::MakeLesson, icons::PENCIL)]
        {
            if Button::new(&command.label()).icon(icon).show(ui).clicked() {
                command.send(view);
                is_chosen = true;
            }
        }
    });
    is_chosen
}

fn unit(ui: &mut Ui, view: &View<'_>, lessons: &[ListedLesson]) -> bool {
    let title = lessons[0].unit().and_then(|unit| find(&format!("lesson-unit-{unit}"), &[]));
    subheading(ui, &title.unwrap_or_else(|| tr!("lesson-more")));
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut is_chosen = false;
    for lesson in lessons {
        let label = lesson.label();
        let is_passed = view.lessons.is_passed(lesson);
        let row = menu_row(ui, ui.available_width(), 0.0, &label, icons::tick(is_passed), true);
        let name = if is_passed { tr!("lesson-done", lesson = label) } else { label };
        row.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if row.clicked() {
            view.emit(ProjectAction::OpenFromSite(lesson.path()));
            is_chosen = true;
        }
    }
    is_chosen
}

/// Returns whether one was chosen.
pub fn examples(ui: &mut Ui, view: &View<'_>) -> bool {
    hint(ui, &tr!("lesson-examples-hint"));
    let across = (ui.available_width() / 170.0).floor().max(1.0);
    let width = ((ui.available_width() - GAP * across) / across).floor();
    let tiles = |ui: &mut Ui| {
        view.workspace.site.examples.iter().filter(|file| tile(ui, view, file, width)).count() > 0
    };
    ui.horizontal_wrapped(tiles).inner
}

fn tile(ui: &mut Ui, view: &View<'_>, file: &str, width: f32) -> bool {
    let theme = view.theme;
    let title = site::title(file);
    let size = vec2(width - GAP, (width - GAP) / 1.6).floor();
    let (rect, response) = ui.allocate_exact_size(vec2(width, size.y + 32.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &title));
    let fill = if response.hovered() { theme.accent_wash } else { theme.control };
    ui.painter().rect(rect, RADIUS, fill, theme.edge(response.hovered()), StrokeKind::Inside);
    let frame = Rect::from_min_size(rect.min + vec2(4.0, 4.0), size);
    let address = ui.is_rect_visible(rect).then(|| site::example_picture(file));
    paint_or_figure(ui, frame, address.and_then(|address| view.pictures.get(ui.ctx(), &address)));
    let words = one_line(ui, &title, theme::bold(13.0), theme.text, size.x - 4.0);
    paint_in_row(ui, rect.with_min_y(frame.bottom()), frame.left() + 3.0, words);
    focus_ring(ui, &response, rect);
    let is_chosen = response.on_hover_cursor(CursorIcon::PointingHand).clicked();
    if is_chosen {
        view.emit(ProjectAction::OpenFromSite(site::example_path(file)));
    }
    is_chosen
}
