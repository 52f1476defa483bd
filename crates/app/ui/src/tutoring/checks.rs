//! The lesson maker's checks: those that have been chosen, and those on offer.

use egui::{DragValue, Id, Ui};
use runaway_lesson::{Check, MOST};
use runaway_words::tr;

use super::maker::Form;
use crate::forms::{sentence_field, status, subheading};
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, hint, warning};

const MOST_POINTS: u8 = 10;
/// Until the tutor lowers it, it takes all that there are to pass.
const ALL_POINTS: usize = MOST * MOST_POINTS as usize;
/// What a rubric's points and a Remove button take beside a check's title.
const BESIDE_WIDTH: f32 = 150.0;

pub(super) fn show(ui: &mut Ui, view: &View<'_>, form: &mut Form<'_>) {
    ui.horizontal_wrapped(|ui| kind_of_lesson(ui, form));
    subheading(ui, &tr!("author-offers"));
    match &form.maker.findings.offers {
        None => hint(ui, &tr!("lesson-checking")),
        Some(Err(reason)) => warning(ui, view.theme, reason),
        Some(Ok(offers)) if offers.is_empty() => {
            hint(ui, &tr!("author-no-offers"));
        }
        Some(Ok(offers)) => {
            hint(ui, &tr!("author-offers-hint"));
            ui.horizontal_wrapped(|ui| {
                for offer in offers {
                    offer_button(ui, view, offer, &mut form.draft.checks);
                }
            });
        }
    }
    if !form.draft.checks.is_empty() {
        subheading(ui, &tr!("author-chosen"));
    }
    let mut removed = None;
    for index in 0..form.draft.checks.len() {
        if chosen_check(ui, view, form, index) {
            removed = Some(index);
        }
    }
    if let Some(index) = removed {
        form.draft.checks.remove(index);
    }
}

fn kind_of_lesson(ui: &mut Ui, form: &mut Form<'_>) {
    let draft = &mut form.draft;
    let most = draft.points().max(1);
    if Form::switch(ui, &tr!("author-open-brief"), draft.open) {
        draft.open ^= true;
        draft.pass = draft.pass.or(draft.open.then_some(ALL_POINTS));
    }
    if Form::switch(ui, &tr!("author-rubric"), draft.pass.is_some()) {
        draft.pass = draft.pass.is_none().then_some(ALL_POINTS);
    }
    if let Some(pass) = &mut draft.pass {
        let (name, mut shown) = (tr!("author-to-pass"), (*pass).min(most));
        ui.label(&name);
        if ui
            .add(DragValue::new(&mut shown).range(1..=most).speed(0.05))
            .accessible_name(name)
            .changed()
        {
            (*pass, form.is_typed) = (shown, true);
        }
    }
}

/// Whether two checks ask the same, however they are worded and whatever they are worth.
fn is_like(one: &Check, other: &Check) -> bool {
    let bare = |it: &Check| Check {
        title: String::new(),
        hint: String::new(),
        points: None,
        ..it.clone()
    };
    bare(one) == bare(other)
}

fn offer_button(ui: &mut Ui, view: &View<'_>, offer: &Check, checks: &mut Vec<Check>) {
    let place = checks.iter().position(|check| is_like(check, offer));
    let label = offer.label();
    let icon = if place.is_some() { icons::CHECK } else { icons::PLUS };
    let button = Button::new(&label).icon(icon).chosen(place.is_some());
    if button.at_most(ui.max_rect().width()).destroys(ui) {
        match place {
            Some(place) => _ = checks.remove(place),
            None if checks.len() == MOST => view.say(tr!("author-too-many", most = MOST)),
            None => checks.push(Check { title: label, ..offer.clone() }),
        }
    }
}

/// Returns whether it is to be removed.
fn chosen_check(ui: &mut Ui, view: &View<'_>, form: &mut Form<'_>, index: usize) -> bool {
    let (number, has_points) = (index + 1, form.draft.pass.is_some());
    let check = &mut form.draft.checks[index];
    let mut is_removed = false;
    ui.horizontal(|ui| {
        let (id, name) =
            (Id::unique(("check title", index)), tr!("author-check-title", number = number));
        let width = ui.available_width() - BESIDE_WIDTH;
        form.is_typed |= sentence_field(ui, id, &mut check.title, &name, width);
        if has_points {
            let mut points = check.points.unwrap_or(1);
            let field = DragValue::new(&mut points).range(1..=MOST_POINTS).speed(0.05);
            if ui.add(field).accessible_name(tr!("author-check-points", number = number)).changed()
            {
                (check.points, form.is_typed) = (Some(points), true);
            }
        }
        is_removed = Form::remove_button(ui, &name);
    });
    let (id, name) = (Id::unique(("check hint", index)), tr!("author-check-hint", number = number));
    let width = ui.available_width() - BESIDE_WIDTH;
    form.is_typed |= sentence_field(ui, id, &mut check.hint, &name, width);
    let misses = form.maker.findings.solution.as_ref().and_then(|it| it.misses.get(index));
    if misses.is_some_and(Option::is_some) {
        status(ui, icons::WARNING, &tr!("author-check-fails"), view.theme.warning);
    }
    ui.separator();
    is_removed
}
