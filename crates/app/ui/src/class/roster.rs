//! The students: their names, their groups and the door. Also what is done to the class as a whole.

use std::collections::BTreeSet;

use egui::{Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2};
use runaway_class_protocol::{Ask, MemberId, Standing, Student, View, limits};
use runaway_words::tr;

use super::pieces::{ClassContext, Question};
use crate::forms::cell;
use crate::widgets::{Button, Tone, hint, menu, menu_item};
use crate::{icons, theme};

pub fn show(ui: &mut Ui, here: ClassContext<'_>, view: &View, ticked: &mut BTreeSet<MemberId>) {
    ticked.retain(|&id| view.student(id).is_some_and(|it| it.standing == Standing::Inside));
    let mut students: Vec<_> = view.students.iter().collect();
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    ui.spacing_mut().item_spacing.x = theme::GAP;
    ui.horizontal_wrapped(|ui| {
        grouping(ui, here, view, &students, ticked);
        if here.press(ui, Button::new(&tr!("class-add-names")).icon(icons::PLUS)) {
            here.question(Question::Names);
        }
        if here.press(ui, Button::new(&tr!("class-lock")).icon(icons::LOCK).chosen(view.is_locked))
        {
            here.ask_server(Ask::Lock(!view.is_locked));
        }
        menu(&Button::new(&tr!("class-this-class")).caret().show(ui), 260.0, |ui| {
            let questions = [
                ("class-private-link", Question::PrivateLink),
                ("class-another", Question::Door),
                ("class-leave", Question::Leave),
                ("class-delete", Question::DeleteClass),
            ];
            for (key, question) in questions {
                if menu_item(ui, &tr!(key), "", true).clicked() {
                    here.question(question);
                }
            }
        });
    });
    let expiry = tr!("class-expiry", count = view.keep_days as usize);
    hint(ui, &format!("{}. {expiry}", here.class.membership().title()));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for student in students {
            ui.push_id(student.id, |ui| ui.horizontal(|ui| row(ui, here, view, student, ticked)));
        }
    });
}

fn grouping(
    ui: &mut Ui,
    here: ClassContext<'_>,
    view: &View,
    students: &[&Student],
    ticked: &mut BTreeSet<MemberId>,
) {
    if here.press(ui, Button::new(&tr!("class-group")).icon(icons::PEOPLE)) {
        if (2..=limits::GROUP).contains(&ticked.len()) {
            let chosen = students.iter().map(|student| student.id).filter(|id| ticked.contains(id));
            here.ask_server(Ask::Group { students: chosen.collect() });
            ticked.clear();
        } else {
            here.view.say(tr!("class-group-hint", count = limits::GROUP));
        }
    }
    if here.press(ui, Button::new(&tr!("class-pair-all"))) {
        let alone = students.iter().filter(|it| it.is_online && view.group_of(it.id).is_none());
        let mut alone: Vec<_> = alone.map(|student| student.id).collect();
        if alone.len() < 2 {
            here.view.say(tr!("class-nobody-to-pair"));
        }
        while alone.len() >= 2 {
            // The odd one out makes a three.
            let count = if alone.len() == 3 { 3 } else { 2 };
            here.ask_server(Ask::Group { students: alone.drain(..count).collect() });
        }
    }
    let groups = || view.works.iter().filter(|work| !work.partners.is_empty());
    if groups().next().is_some() && here.press(ui, Button::new(&tr!("class-ungroup-all"))) {
        groups().for_each(|work| here.ask_server(Ask::Ungroup { work: work.id }));
    }
}

fn row(
    ui: &mut Ui,
    here: ClassContext<'_>,
    view: &View,
    student: &Student,
    ticked: &mut BTreeSet<MemberId>,
) {
    let (id, theme) = (student.id, here.theme);
    let is_ticked = ticked.contains(&id);
    let tick = tr!("class-tick", name = student.name);
    let button = Button::icon_only(icons::tick(is_ticked), &tick).chosen(is_ticked);
    let button = button.tone(Tone::Bare).enabled(student.standing == Standing::Inside).show(ui);
    if student.standing == Standing::Inside {
        let square = Rect::from_center_size(button.rect.center(), Vec2::splat(20.0));
        ui.painter().rect_stroke(square, 4.0, Stroke::new(1.5, theme.quiet), StrokeKind::Inside);
    }
    if button.clicked() && !ticked.remove(&id) {
        ticked.insert(id);
    }
    let width = ((ui.available_width() - theme.row() - 4.0 * theme::GAP) / 2.0).min(260.0);
    cell(ui, width, &student.name, (theme::bold(13.5), theme.text));
    let group = view.group_of(id);
    let state = match (student.standing, group) {
        (Standing::Listed, _) => tr!("class-why-absent"),
        (Standing::Removed, _) => tr!("class-is-removed"),
        (_, Some(work)) => {
            tr!("class-with", names = here.names(work.members().filter(|&it| it != id)))
        }
        _ if student.is_online => tr!("class-is-online"),
        _ => tr!("class-why-offline"),
    };
    cell(
        ui,
        width,
        &state,
        (theme::body(), if group.is_some() { theme.accent } else { theme.quiet }),
    );

    let more = Button::icon_only(icons::MORE, &tr!("class-more", name = student.name)).show(ui);
    menu(&more, 250.0, |ui| {
        let mut is_chosen = |key| menu_item(ui, &tr!(key), "", here.is_connected()).clicked();
        if is_chosen("class-rename") {
            here.question(Question::Rename(id));
        }
        if let Some(work) = group.filter(|_| is_chosen("class-ungroup")) {
            here.ask_server(Ask::Ungroup { work: work.id });
        }
        let is_removed = student.standing == Standing::Removed;
        if is_chosen(if is_removed { "class-let-back" } else { "class-remove" }) {
            here.ask_server(if is_removed {
                Ask::LetBack { student: id }
            } else {
                Ask::Remove { student: id }
            });
        }
        if student.standing == Standing::Inside && is_chosen("class-sign-out") {
            here.ask_server(Ask::SignOut { student: id });
        }
        if is_chosen("projects-erase-short") {
            here.question(Question::Erase(id));
        }
    });
}
