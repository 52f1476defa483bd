//! A lesson's step across the top of the page, and the ring round the control that it is about.

use egui::accesskit::Role;
use egui::{Align, Frame, Id, Label, LayerId, Layout, Margin, Order, Rect, RichText, Stroke, StrokeKind, Ui};
use egui::{UiBuilder, WidgetInfo, vec2};
use runaway_words::tr;

use crate::actions::{Action, Learn};
use crate::course::Guide;
use crate::icons;
use crate::panels::dialogs::Dialog;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, announce, hint};

/// On a narrower page the buttons lose their words, and on one narrower still they go under the step's.
const ROOMY_WIDTH: f32 = 900.0;
const SIDE_BY_SIDE_WIDTH: f32 = 560.0;
/// On a shorter page there is no room for the title.
const ROOMY_HEIGHT: f32 = 500.0;

pub fn show(ui: &mut Ui, view: &View<'_>) {
    let Some(guide) = &view.course.guide else { return };
    let builder =
        UiBuilder::new().id_salt("lesson").accessibility_role(Role::Region).accessibility_label(tr!("lesson-region"));
    let frame =
        Frame::new().fill(view.theme.accent_wash).stroke(view.theme.edge(false)).inner_margin(Margin::symmetric(16, 6));
    ui.scope_builder(builder, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
            if ui.available_width() < SIDE_BY_SIDE_WIDTH {
                words(ui, view, guide);
                ui.horizontal_wrapped(|ui| buttons(ui, view, guide, true));
                return;
            }
            // Room for a title and two lines, so that the panels do not move from step to step.
            let (is_compact, is_short) =
                (ui.available_width() < ROOMY_WIDTH, ui.ctx().content_rect().height() < ROOMY_HEIGHT);
            let room = vec2(ui.available_width(), if is_short { view.theme.row() } else { 58.0 });
            let width = if is_compact { 130.0 } else { 330.0 } + 5.0 * view.theme.row();
            ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
                let size = room - vec2(width, 0.0);
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                    ui.set_min_size(size);
                    words(ui, view, guide);
                });
                ui.add_space(GAP);
                buttons(ui, view, guide, is_compact);
            });
        });
    });
}

fn words(ui: &mut Ui, view: &View<'_>, guide: &Guide) {
    let progress = tr!("lesson-progress", step = guide.step + 1, steps = guide.lesson.steps.len());
    let title =
        RichText::new(format!("{} · {progress}", guide.lesson.title)).font(theme::bold(13.0)).color(view.theme.accent);
    let is_short = ui.ctx().content_rect().height() < ROOMY_HEIGHT;
    if !is_short {
        ui.add(Label::new(title).truncate());
    }
    let is_listed = || view.workspace.site.lessons.last().is_some_and(|last| last.id() == guide.lesson.id());
    let (icon, text) = match (&guide.verdict, guide.hint) {
        (Some((_, Ok(()))), _) if is_listed() => {
            (icons::CHECK, format!("{} {}", tr!("lesson-passed"), tr!("lesson-all-done")))
        }
        (Some((_, Ok(()))), _) => (icons::CHECK, tr!("lesson-passed")),
        (Some((_, Err(hint))), _) => (icons::WARNING, tr!("lesson-not-yet", hint = hint)),
        (None, Some(hint)) => (icons::HINT, guide.lesson.hints[hint].clone()),
        (None, None) => ("", guide.current().say.clone()),
    };
    let font = if guide.is_passed() { theme::bold(20.0) } else { theme::sans(if is_short { 13.0 } else { 15.0 }) };
    let label = ui.add(Label::new(RichText::new(format!("{icon} {text}").trim()).font(font)).wrap());
    label.widget_info(|| WidgetInfo::labeled(Role::Status, true, &text));
}

fn buttons(ui: &mut Ui, view: &View<'_>, guide: &Guide, is_compact: bool) {
    let press = |ui: &mut Ui, button: Button<'_>, learn: Learn| {
        if button.show(ui).clicked() {
            view.emit(Action::Learn(learn));
        }
    };
    // While a hint stands in for the step's words, going back brings those back.
    let is_aside = guide.hint.is_some() || guide.verdict.is_some();
    let (back, label) = (guide.step.saturating_sub(usize::from(!is_aside)), tr!("lesson-back"));
    press(ui, Button::icon_only(icons::LEFT, &label).enabled(is_aside || guide.step > 0), Learn::GoTo(back));
    match view.course.next(&view.workspace.site) {
        next if guide.is_passed() => {
            let label = if next.is_some() { tr!("lesson-next-lesson") } else { tr!("bar-examples") };
            let onwards = Button::new(&label).icon(icons::RIGHT).tone(Tone::Primary).show(ui);
            // The keyboard comes here as the button appears.
            let (id, pass) = (Id::unique("lesson passed"), ui.ctx().cumulative_pass_nr());
            let last = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), pass));
            if view.is_by_keyboard && last + 1 != pass && !ui.ctx().text_edit_focused() {
                onwards.request_focus();
            }
            if onwards.clicked() {
                view.emit(next.map_or(Action::Ask(Dialog::Examples), |next| Action::OpenFromSite(next.path())));
            }
        }
        _ if guide.is_last() => {
            press(ui, Button::new(&tr!("lesson-check")).icon(icons::CHECK).tone(Tone::Primary), Learn::Check);
        }
        _ => {
            let tone = if guide.current().until.is_some() { Tone::Plain } else { Tone::Primary };
            press(ui, Button::new(&tr!("lesson-next")).icon(icons::RIGHT).tone(tone), Learn::GoTo(guide.step + 1));
        }
    }
    if !guide.lesson.hints.is_empty() && !guide.is_passed() {
        press(ui, Button::new(&tr!("lesson-hint")).icon(icons::HINT).compact(is_compact), Learn::Hint);
    }
    press(ui, Button::new(&tr!("lesson-goal")).icon(icons::EYE).compact(is_compact), Learn::ShowGoal);
    press(ui, Button::icon_only(icons::CLOSE, &tr!("lesson-leave")).tone(Tone::Bare), Learn::Leave);
}

/// In an empty project, until the first lesson has been passed.
pub fn invitation(ui: &mut Ui, view: &View<'_>) {
    let first = view.workspace.site.lessons.first().filter(|first| !view.course.is_passed(first));
    let Some(first) = first.filter(|_| view.workspace.program().blocks.is_empty() && view.course.guide.is_none())
    else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        if Button::new(&tr!("lesson-start")).icon(icons::LESSON).tone(Tone::Primary).show(ui).clicked() {
            view.emit(Action::OpenFromSite(first.path()));
        }
        hint(ui, &tr!("lesson-invitation"));
    });
}

impl View<'_> {
    /// The name of the control of this kind that the lesson's step points at. It is empty if there is only one such.
    pub fn pointed_at(&self, kind: &str) -> Option<&str> {
        let point = &self.course.guide.as_ref().filter(|guide| !guide.is_passed())?.current().point;
        let (own, name) = point.split_once(' ').unwrap_or((point, ""));
        (own == kind).then_some(name)
    }

    /// Rings a control if the lesson's step points at it. Returns whether it does.
    pub fn mark(&self, ui: &Ui, rect: Rect, kind: &str, name: &str) -> bool {
        let is_meant = self.pointed_at(kind).is_some_and(|own| own.eq_ignore_ascii_case(name));
        if is_meant && self.drag.is_none() && ui.is_rect_visible(rect) {
            let layer = LayerId::new(Order::Middle, Id::unique("lesson ring"));
            let painter = ui.ctx().layer_painter(layer).with_clip_rect(ui.clip_rect().expand(GAP));
            // Two tones, so that it shows on any colour.
            painter.rect_stroke(rect.expand(1.0), RADIUS, Stroke::new(5.0, theme::INK), StrokeKind::Outside);
            painter.rect_stroke(rect.expand(2.0), RADIUS + 1.0, Stroke::new(3.0, theme::RUNNING), StrokeKind::Outside);
            // The ring must not take the pointer from what it is round.
            let id = ui.unique_id().with("lesson ring");
            announce(
                ui,
                id,
                Rect::from_center_size(rect.left_center(), vec2(2.0, 2.0)),
                Role::Image,
                &tr!("lesson-pointer"),
            );
        }
        is_meant
    }
}
