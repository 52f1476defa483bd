//! The table of marks, by student and check, under the commonest mistakes.

use egui::accesskit::Role;
use egui::text::LayoutJob;
use egui::{CursorIcon, Id, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2};
use runaway_lesson::{Check, Lesson, Miss};
use runaway_runtime::number_words;
use runaway_tutoring::sheet::{Mark, mistakes};
use runaway_words::{decimal, tr};

use crate::direction;
use crate::forms::{cell, paragraph, subheading};
use crate::icons;
use crate::theme::{self, RADIUS, Theme};
use crate::widgets::{Button, focus_ring, is_clicked_once, one_line, paint_in_row};

const MOST_MISTAKES: usize = 3;
const SPACE: f32 = 4.0;
const STUDENT_WIDTH: f32 = 150.0;
const MARK_WIDTH: f32 = 150.0;
const OPEN_WIDTH: f32 = 70.0;
const LEAST_ASIDE_WIDTH: f32 = 150.0;
/// A table whose checks would be narrower scrolls sideways.
const LEAST_CHECK_WIDTH: f32 = 76.0;
const MOST_CHECK_WIDTH: f32 = 130.0;
const HEADING_ROWS: usize = 3;

pub struct Row<'a> {
    pub student: String,
    /// Quieter words, after any hint.
    pub aside: String,
    /// `None` until it has been marked.
    pub mark: Option<&'a Mark>,
    pub can_open: bool,
}

/// Shows more buttons for a row, by its place.
type Ending<'a> = &'a dyn Fn(&mut Ui, usize);

pub struct Table<'a> {
    pub lesson: Option<&'a Lesson>,
    pub rows: &'a [Row<'a>],
    /// With the width that it takes.
    pub ending: Option<(f32, Ending<'a>)>,
}

/// A row by its place, with the check whose cell it was, if any.
type Chosen = (usize, Option<usize>);

impl Table<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<Chosen> {
        self.show_mistakes(ui);
        let checks = self.lesson.map_or(&[][..], |lesson| &lesson.checks);
        let ending = self.ending.map_or(0.0, |(width, _)| width + SPACE);
        let fixed = STUDENT_WIDTH + MARK_WIDTH + OPEN_WIDTH + ending + 4.0 * SPACE;
        let room = ui.available_width() - fixed;
        let count = checks.len() as f32;
        let check_width = ((room - LEAST_ASIDE_WIDTH) / count.max(1.0) - SPACE)
            .clamp(LEAST_CHECK_WIDTH, MOST_CHECK_WIDTH)
            .floor();
        let aside_width = (room - count * (check_width + SPACE)).max(LEAST_ASIDE_WIDTH);
        let widths = [check_width, aside_width];
        let whole = vec2(fixed + count * (check_width + SPACE) + aside_width, 0.0);
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = vec2(SPACE, 2.0);
            ui.horizontal(|ui| headings(ui, checks, check_width));
            let mut chosen = None;
            for index in 0..self.rows.len() {
                let builder = UiBuilder::new().scope_id(Id::unique((ui.unique_id(), index)));
                let row = |ui: &mut Ui| ui.horizontal(|ui| self.show_row(ui, index, widths)).inner;
                chosen = chosen.or(ui.scope_builder(builder, row).inner);
            }
            chosen
        };
        let area =
            ScrollArea::horizontal().id_salt("marks").stick_to_right(direction::pick(false, true));
        let sized =
            |ui: &mut Ui| ui.allocate_ui_with_layout(whole, direction::column(), contents).inner;
        direction::from_left(ui, |ui| area.show(ui, sized).inner)
    }

    fn show_mistakes(&self, ui: &mut Ui) {
        let marks = || self.rows.iter().filter_map(|row| row.mark);
        let judged = marks().filter(|mark| mark.report().is_some()).count();
        if judged > 0 {
            let passed = marks().filter(|mark| mark.is_passed() == Some(true)).count();
            let words = tr!("marks-summary", passed = passed, count = self.rows.len());
            paragraph(ui, &words);
        }
        let found = mistakes(marks());
        if !found.is_empty() {
            subheading(ui, &tr!("marks-commonest"));
        }
        for mistake in found.iter().take(MOST_MISTAKES) {
            let check = self.lesson.zip(mistake.check).and_then(|(it, index)| it.checks.get(index));
            let title = check.map_or_else(|| tr!("marks-cannot-run"), Check::label);
            let (count, hint) = (mistake.students, &mistake.words);
            paragraph(ui, &tr!("marks-mistake", count = count, title = title, hint = hint));
        }
    }

    fn show_row(
        &self,
        ui: &mut Ui,
        index: usize,
        [check_width, aside_width]: [f32; 2],
    ) -> Option<Chosen> {
        let (row, theme) = (&self.rows[index], Theme::of(ui.ctx()));
        cell(ui, STUDENT_WIDTH, &row.student, (theme::bold(13.5), theme.text));
        let (icon, color) = match row.mark.and_then(Mark::is_passed) {
            Some(true) => (icons::CHECK_CIRCLE, theme.good()),
            Some(false) => (icons::WARNING, theme.warning),
            None => ("", theme.quiet),
        };
        let points = match (self.lesson.and_then(|it| it.pass), Mark::points(row.mark)) {
            (Some(_), [points, most]) if !most.is_empty() => format!("{points}/{most}"),
            _ => String::new(),
        };
        let verdict = format!("{icon} {} {points}", Mark::words(row.mark));
        cell(ui, MARK_WIDTH, verdict.trim(), (theme::body(), color));

        let mut chosen = None;
        let own = match row.mark {
            Some(Mark::Judged(own, report)) if Some(&**own) == self.lesson => &report.misses[..],
            _ => &[],
        };
        for (place, check) in self.lesson.iter().flat_map(|it| &it.checks).enumerate() {
            match own.get(place) {
                Some(miss) if check_cell(ui, check_width, row, check, miss.as_ref()) => {
                    chosen = Some((index, Some(place)));
                }
                Some(_) => {}
                None => ui.add_space(check_width + SPACE),
            }
        }
        let aside = [row.mark.map_or("", Mark::hint), &row.aside];
        let aside: Vec<_> = aside.into_iter().filter(|words| !words.is_empty()).collect();
        cell(ui, aside_width, &aside.join(" · "), (theme::small(), theme.quiet));
        let label = tr!("class-open");
        let open = Button::new(&label).width(OPEN_WIDTH).enabled(row.can_open).show(ui);
        if is_clicked_once(&open.accessible_name(format!("{label}: {}", row.student))) {
            chosen = Some((index, None));
        }
        self.ending.into_iter().for_each(|(_, ending)| ending(ui, index));
        chosen
    }
}

fn headings(ui: &mut Ui, checks: &[Check], check_width: f32) {
    let theme = Theme::of(ui.ctx());
    let fixed = [(tr!("marks-student"), STUDENT_WIDTH), (tr!("marks-mark"), MARK_WIDTH)];
    for (title, width) in fixed.into_iter().chain(checks.iter().map(|it| (it.label(), check_width)))
    {
        let mut job = LayoutJob::simple(title.clone(), theme::bold(12.0), theme.quiet, width);
        job.wrap.max_rows = HEADING_ROWS;
        let words = ui.painter().layout_job(job);
        let (rect, response) = ui.allocate_exact_size(vec2(width, words.size().y), Sense::hover());
        paint_in_row(ui, rect, rect.left(), words);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &title));
        response.on_hover_text(title);
    }
}

/// Returns whether it was pressed.
fn check_cell(ui: &mut Ui, width: f32, row: &Row<'_>, check: &Check, miss: Option<&Miss>) -> bool {
    let theme = Theme::of(ui.ctx());
    let sense = if row.can_open { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(width, theme.row()), sense);
    let seconds = miss
        .and_then(|miss| miss.showing.as_ref())
        .map(|showing| decimal(&number_words((showing.time.seconds() * 10.0).round() / 10.0)));
    response.widget_info(|| {
        let (student, title) = (&row.student, check.label());
        let name = match (miss, &seconds) {
            (None, _) => tr!("marks-cell-holds", student = student, title = title),
            (_, None) => tr!("marks-cell-missed", student = student, title = title),
            (_, Some(at)) => {
                tr!("marks-cell-missed-at", student = student, title = title, seconds = at)
            }
        };
        WidgetInfo::labeled(Role::Button, row.can_open, name)
    });
    if ui.is_rect_visible(rect) {
        let (text, fill, ink) = match (miss, seconds) {
            (None, _) => (icons::CHECK.to_owned(), theme.control, theme.good()),
            (_, seconds) => {
                let at = seconds.map(|seconds| tr!("marks-seconds", seconds = seconds));
                (
                    format!("{} {}", icons::CLOSE, at.unwrap_or_default()),
                    theme.error_wash,
                    theme.error,
                )
            }
        };
        let fill = if response.hovered() { theme.control_hovered } else { fill };
        ui.painter().rect(rect, RADIUS, fill, theme.edge(response.hovered()), StrokeKind::Inside);
        let words = one_line(ui, text.trim(), theme::body(), ink, width);
        ui.painter().galley(rect.center() - words.size() / 2.0, words, ink);
    }
    focus_ring(ui, &response, rect);
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    is_clicked_once(&match miss {
        Some(miss) => response.on_hover_text(&miss.hint),
        None => response,
    })
}
