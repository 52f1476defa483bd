//! What the site offers to open: its lessons, and its examples with their pictures.

use egui::accesskit::Role;
use egui::{Align2, Color32, CursorIcon, Rect, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use runaway_editor::{ProjectAction, site};
use runaway_words::tr;

use crate::icons;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{focus_ring, hint, menu_row, one_line};

/// Returns whether one was chosen.
pub fn lessons(ui: &mut Ui, view: &View<'_>) -> bool {
    hint(ui, &tr!("lesson-list-hint"));
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut is_chosen = false;
    for (number, lesson) in (1_usize..).zip(&view.workspace.site.lessons) {
        let label = tr!("lesson-numbered", number = number, title = lesson.title());
        let is_passed = view.lessons.is_passed(lesson);
        let row = menu_row(
            ui,
            ui.available_width(),
            0.0,
            &label,
            if is_passed { icons::CHECK } else { "" },
            true,
        );
        row.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                if is_passed { tr!("lesson-done", lesson = label) } else { label.clone() },
            )
        });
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
    match ui
        .is_rect_visible(rect)
        .then(|| view.pictures.get(ui.ctx(), &site::example_picture(file)))
        .flatten()
    {
        Some(picture) => picture.paint(ui.painter(), frame, Color32::WHITE),
        None => {
            _ = ui.painter().text(
                frame.center(),
                Align2::CENTER_CENTER,
                icons::PERSON,
                theme::sans(36.0),
                theme.quiet,
            );
        }
    }
    let words = one_line(ui, &title, theme::bold(13.0), theme.text, size.x - 4.0);
    ui.painter().galley(frame.left_bottom() + vec2(3.0, 6.0), words, theme.text);
    focus_ring(ui, &response, rect);
    let is_chosen = response.on_hover_cursor(CursorIcon::PointingHand).clicked();
    if is_chosen {
        view.emit(ProjectAction::OpenFromSite(site::example_path(file)));
    }
    is_chosen
}
