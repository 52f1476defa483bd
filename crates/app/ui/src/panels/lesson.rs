//! A lesson's step across the top of the page, and the ring round the control that it is about.

use egui::accesskit::Role;
use egui::{Align, Frame, Id, Label, Margin, RichText, Ui, UiBuilder, WidgetInfo, vec2};
use runaway_editor::lessons::OpenLesson;
use runaway_editor::{LessonAction, ProjectAction};
use runaway_lesson::Report;
use runaway_words::tr;

use crate::direction;
use crate::icons;
use crate::request::{Ask, Request};
use crate::theme::{self, GAP};
use crate::view::View;
use crate::widgets::{Button, Tone, hint};

/// On a narrower page the buttons lose their words, and on one narrower still they go under the
/// step's.
const ROOMY_WIDTH: f32 = 900.0;
const SIDE_BY_SIDE_WIDTH: f32 = 560.0;
/// On a shorter page there is no room for the title.
const ROOMY_HEIGHT: f32 = 500.0;

pub fn show(ui: &mut Ui, view: &View<'_>) {
    let Some(open) = view.lessons.open() else { return };
    let builder = UiBuilder::new()
        .id_salt("lesson")
        .accessibility_role(Role::Region)
        .accessibility_label(tr!("lesson-region"));
    let frame = Frame::new()
        .fill(view.theme.accent_wash)
        .stroke(view.theme.edge(false))
        .inner_margin(Margin::symmetric(16, 6));
    ui.scope_builder(builder, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            if ui.available_width() < SIDE_BY_SIDE_WIDTH {
                words(ui, view, open);
                ui.horizontal_wrapped(|ui| buttons(ui, view, open, true));
                return;
            }
            // Room for a title and two lines, so that the panels do not move from step to step.
            let is_compact = ui.available_width() < ROOMY_WIDTH;
            let is_short = ui.ctx().content_rect().height() < ROOMY_HEIGHT;
            let room = vec2(ui.available_width(), if is_short { view.theme.row() } else { 58.0 });
            let width = if is_compact { 130.0 } else { 330.0 } + 6.0 * view.theme.row();
            ui.allocate_ui_with_layout(room, direction::row(Align::Center), |ui| {
                let size = room - vec2(width, 0.0);
                ui.allocate_ui_with_layout(size, direction::column(), |ui| {
                    ui.set_min_size(size);
                    words(ui, view, open);
                });
                ui.add_space(GAP);
                buttons(ui, view, open, is_compact);
            });
        });
    });
}

fn words(ui: &mut Ui, view: &View<'_>, open: &OpenLesson) {
    let progress = tr!("lesson-progress", step = open.step + 1, steps = open.lesson.steps.len());
    let title = RichText::new(format!("{} · {progress}", open.lesson.title))
        .font(theme::bold(13.0))
        .color(view.theme.accent);
    let is_short = ui.ctx().content_rect().height() < ROOMY_HEIGHT;
    if !is_short {
        ui.add(Label::new(title).truncate());
    }
    let is_listed =
        || view.workspace.site.lessons.last().is_some_and(|last| last.id() == open.lesson.id());
    let points = |report: &Report| match open.lesson.pass {
        Some(_) => tr!("lesson-points", points = report.points, most = open.lesson.points()),
        None => String::new(),
    };
    let (icon, text) = match (open.verdict(), open.hint) {
        _ if view.lessons.is_checking() => ("", tr!("lesson-checking")),
        (Some(report), _) if report.is_passed => {
            let last = if is_listed() { tr!("lesson-all-done") } else { String::new() };
            (icons::CHECK, [tr!("lesson-passed"), points(report), last].join(" "))
        }
        (Some(report), _) => {
            let hint = format!("{} {}", points(report), report.hint());
            (icons::WARNING, tr!("lesson-not-yet", hint = hint.trim()))
        }
        (None, Some(hint)) => (icons::HINT, open.lesson.hints[hint].clone()),
        (None, None) => ("", open.current().say.clone()),
    };
    let text = text.trim_end();
    let font = if open.is_passed() {
        theme::bold(20.0)
    } else {
        theme::sans(if is_short { 13.0 } else { 15.0 })
    };
    let label =
        ui.add(Label::new(RichText::new(format!("{icon} {text}").trim()).font(font)).wrap());
    label.widget_info(|| WidgetInfo::labeled(Role::Status, true, text));
}

fn buttons(ui: &mut Ui, view: &View<'_>, open: &OpenLesson, is_compact: bool) {
    let press = |ui: &mut Ui, button: Button<'_>, action: LessonAction| {
        if button.show(ui).clicked() {
            view.emit(action);
        }
    };
    // While a hint stands in for the step's words, going back brings those back.
    let is_aside = open.hint.is_some() || open.verdict().is_some();
    let back = open.step.saturating_sub(usize::from(!is_aside));
    let label = tr!("lesson-back");
    press(
        ui,
        Button::icon_only(direction::back_icon(), &label).enabled(is_aside || open.step > 0),
        LessonAction::GoTo(back),
    );
    match view.lessons.next(&view.workspace.site) {
        next if open.is_passed() => {
            let label =
                if next.is_some() { tr!("lesson-next-lesson") } else { tr!("bar-examples") };
            let onwards =
                Button::new(&label).icon(direction::onward_icon()).tone(Tone::Primary).show(ui);
            // The keyboard comes here as the button appears.
            let id = Id::unique("lesson passed");
            let pass = ui.ctx().cumulative_pass_nr();
            let last = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), pass));
            if view.is_by_keyboard && last + 1 != pass && !ui.ctx().text_edit_focused() {
                onwards.request_focus();
            }
            if onwards.clicked() {
                view.emit(next.map_or(Request::Ask(Ask::Examples), |next| {
                    ProjectAction::OpenFromSite(next.path()).into()
                }));
            }
        }
        _ if open.is_last() => {
            press(
                ui,
                Button::new(&tr!("lesson-check")).icon(icons::CHECK).tone(Tone::Primary),
                LessonAction::Check,
            );
        }
        _ => {
            let tone = if open.current().until.is_some() { Tone::Plain } else { Tone::Primary };
            press(
                ui,
                Button::new(&tr!("lesson-next")).icon(direction::onward_icon()).tone(tone),
                LessonAction::GoTo(open.step + 1),
            );
        }
    }
    if !open.lesson.hints.is_empty() && !open.is_passed() {
        press(
            ui,
            Button::new(&tr!("lesson-hint")).icon(icons::HINT).compact(is_compact),
            LessonAction::Hint,
        );
    }
    look(ui, view, open, is_compact);
    // A live class has a button of its own.
    let label = tr!("lesson-hand-in");
    if view.class.is_none() && Button::icon_only(icons::SEND, &label).show(ui).clicked() {
        view.emit(Request::Ask(Ask::HandIn));
    }
    press(
        ui,
        Button::icon_only(icons::CLOSE, &tr!("lesson-leave")).tone(Tone::Bare),
        LessonAction::Leave,
    );
}

/// The button that shows what is wanted: the rubric, the moment that went wrong, or the goal.
fn look(ui: &mut Ui, view: &View<'_>, open: &OpenLesson, is_compact: bool) {
    let miss = open.verdict().filter(|report| !report.is_passed).and_then(Report::first_miss);
    let (label, icon, request) = match miss.and_then(|miss| miss.showing.as_ref()) {
        _ if open.lesson.pass.is_some() => {
            (tr!("lesson-rubric"), icons::OUTLINE, Request::Ask(Ask::Rubric))
        }
        Some(showing) => (
            tr!("lesson-show-me"),
            icons::FIND,
            LessonAction::Show(Box::new(showing.clone())).into(),
        ),
        None if open.lesson.shows_goal() => {
            (tr!("lesson-goal"), icons::EYE, LessonAction::ShowGoal.into())
        }
        None => return,
    };
    if Button::new(&label).icon(icon).compact(is_compact).show(ui).clicked() {
        view.emit(request);
    }
}

/// In an empty project, until the first lesson has been passed.
pub fn invitation(ui: &mut Ui, view: &View<'_>) {
    let first = view.workspace.site.lessons.first().filter(|first| !view.lessons.is_passed(first));
    let Some(first) = first
        .filter(|_| view.workspace.program().blocks.is_empty() && view.lessons.open().is_none())
    else {
        return;
    };
    ui.horizontal(|ui| {
        if Button::new(&tr!("lesson-start"))
            .icon(icons::LESSON)
            .tone(Tone::Primary)
            .show(ui)
            .clicked()
        {
            view.emit(ProjectAction::OpenFromSite(first.path()));
        }
        ui.vertical(|ui| hint(ui, &tr!("lesson-invitation")));
    });
}
