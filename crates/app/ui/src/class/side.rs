//! Beside the wall: one student up close, and how the class stands in its lesson.

use egui::accesskit::Role;
use egui::{Align2, Frame, Label, Margin, Rect, RichText, ScrollArea, Stroke, Ui, vec2};
use runaway_class_client::Target;
use runaway_class_client::wall::{Card, Overview, ago, seconds};
use runaway_class_protocol::Ask;
use runaway_storage::display_name;
use runaway_words::tr;

use super::pieces::{ClassContext, Question, paint_scene};
use crate::forms::{paint_line, primary, subheading};
use crate::icons;
use crate::pictures::Picture;
use crate::theme::{self, GAP, RADIUS};
use crate::widgets::{Button, announce, card, hint};

/// The one before stays until the newest has been decoded.
pub fn picture(ui: &Ui, here: ClassContext<'_>, card: &Card<'_>) -> Option<Picture> {
    let (address, count) = card.glimpse?.picture.as_ref()?;
    let class = here.class.membership().token.class;
    let name = |count: u64| format!("wall {class} {} {count}", card.student.id.0);
    let pictures = here.view.pictures;
    let newest = pictures.get_as(ui.ctx(), &name(*count), address);
    newest.or_else(|| pictures.kept(ui.ctx(), &name(count.checked_sub(1)?)))
}

pub fn show(
    ui: &mut Ui,
    rect: Rect,
    here: ClassContext<'_>,
    chosen: &Card<'_>,
    cards: &[Card<'_>],
) {
    let mut ui = card(ui, rect, &tr!("class-close-up"));
    ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        student(ui, here, chosen);
        overview(ui, here, &Overview::of(cards));
    });
}

fn student(ui: &mut Ui, here: ClassContext<'_>, card: &Card<'_>) {
    let (student, width) = (card.student, ui.available_width());
    subheading(ui, &student.name);
    let (_, scene) = ui.allocate_space(vec2(width, (width * 9.0 / 16.0).round()));
    paint_scene(ui, scene, picture(ui, here, card));
    if let Some(help) = &student.help {
        if let Some(block) = &help.block {
            let frame = Frame::new().fill(theme::BAR).stroke(Stroke::new(2.0, theme::RUNNING));
            frame.corner_radius(RADIUS).inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
                ui.add(Label::new(RichText::new(block).color(theme::ON_COLOR)).wrap());
            });
        }
        let when = ago(help.asked, here.class.now());
        hint(
            ui,
            &match help.milliseconds {
                Some(time) => tr!("class-asked-at", when = when, seconds = seconds(time)),
                None => tr!("class-asked", when = when),
            },
        );
    } else if let Some(status) = card.status() {
        hint(ui, &display_name(&status.title));
    }
    let lesson_hint =
        card.status().and_then(|it| it.lesson.as_ref().filter(|it| !it.is_passed)?.hint.as_ref());
    let trouble = card.status().and_then(|status| Some(&status.trouble.as_ref()?.words));
    if let Some(words) = trouble.or(lesson_hint) {
        crate::widgets::warning(ui, here.theme, words);
    }

    let Some(work) = student.work else { return };
    let label =
        tr!(if student.help.is_some() { "class-open-moment" } else { "class-open-project" });
    if here.press(ui, primary(&label).width(width)) {
        here.open(Target::Student(student.id));
    }
    ui.horizontal_wrapped(|ui| {
        if student.help.is_some()
            && here.press(ui, Button::new(&tr!("class-helped")).icon(icons::CHECK))
        {
            here.ask_server(Ask::EndHelp { student: student.id });
        }
        if Button::new(&tr!("class-changes")).icon(icons::HISTORY).show(ui).clicked() {
            here.question(Question::Changes(work));
        }
    });
}

fn overview(ui: &mut Ui, here: ClassContext<'_>, overview: &Overview) {
    if let Some(lesson) = &overview.lesson {
        ui.add_space(GAP);
        subheading(ui, lesson);
        let most = overview.steps.iter().map(|&(_, count)| count).max().unwrap_or(1);
        for &(step, count) in &overview.steps {
            let label = step.map_or_else(
                || tr!("marks-passed"),
                |step| tr!("class-step", step = step as usize),
            );
            let color = if step.is_some() { theme::PRIMARY } else { theme::GOOD };
            let (id, row) = ui.allocate_space(vec2(ui.available_width(), 20.0));
            let (words, room) = row.split_left_right_at_x(row.left() + 78.0);
            paint_line(ui, words, &label, theme::body(), here.theme.text);
            let length = (room.width() - 28.0) * count as f32 / most as f32;
            let bar = Rect::from_min_size(
                room.left_center() - vec2(0.0, 6.0),
                vec2(length.max(12.0), 12.0),
            );
            ui.painter().rect_filled(bar, 6.0, color);
            let end = bar.right_center() + vec2(6.0, 0.0);
            ui.painter().text(end, Align2::LEFT_CENTER, count, theme::small(), here.theme.quiet);
            announce(ui, id, row, Role::ListItem, &format!("{label}: {count}"));
        }
    }
    if let Some((mistake, count)) = &overview.mistake {
        ui.add_space(GAP);
        subheading(ui, &tr!("class-commonest"));
        hint(ui, &tr!("class-mistake", mistake = mistake, count = count));
    }
}
