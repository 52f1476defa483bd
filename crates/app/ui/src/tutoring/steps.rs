//! The lesson maker's title, steps and hints.

use std::collections::BTreeMap;

use egui::{Id, Ui};
use runaway_lesson::{Lesson, MOST, Point, Step, Until, word};
use runaway_program::Statement;
use runaway_words::tr;

use super::maker::Form;
use crate::forms::{sentence_field, subheading};
use crate::icons;
use crate::widgets::{Button, Tone, menu, menu_choice};

const BESIDE_WIDTH: f32 = 70.0;

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let Form { draft, maker, is_typed, .. } = form;
    let width = ui.available_width() - BESIDE_WIDTH;
    subheading(ui, &tr!("author-lesson-title"));
    let id = Id::unique("lesson title");
    *is_typed |= sentence_field(ui, id, &mut draft.title, &tr!("author-lesson-title"), width);

    subheading(ui, &tr!("author-steps"));
    let cues = maker.lesson().map(cues).unwrap_or_default();
    let (mut removed, mut raised) = (None, None);
    for (index, step) in draft.steps.iter_mut().enumerate() {
        let name = tr!("author-step", number = index + 1);
        *is_typed |= sentence_field(ui, Id::unique(("step", index)), &mut step.say, &name, width);
        ui.horizontal_wrapped(|ui| {
            choose_cue(ui, step, &name, &cues);
            let label = tr!("author-raise", what = name);
            if Button::icon_only(icons::UP, &label).tone(Tone::Bare).enabled(index > 0).destroys(ui)
            {
                raised = Some(index);
            }
            if Form::remove_button(ui, &name) {
                removed = Some(index);
            }
        });
    }
    raised.into_iter().for_each(|index| draft.steps.swap(index - 1, index));
    grow_or_shrink(ui, &mut draft.steps, removed, ("step", tr!("author-add-step")));

    subheading(ui, &tr!("author-hints"));
    let mut removed = None;
    for (index, hint) in draft.hints.iter_mut().enumerate() {
        let name = tr!("author-hint", number = index + 1);
        ui.horizontal(|ui| {
            *is_typed |= sentence_field(ui, Id::unique(("hint", index)), hint, &name, width);
            if Form::remove_button(ui, &name) {
                removed = Some(index);
            }
        });
    }
    grow_or_shrink(ui, &mut draft.hints, removed, ("hint", tr!("author-add-hint")));

    ui.separator();
    ui.horizontal_wrapped(|ui| {
        // Which blocks those are is worked out whenever the lesson is given out.
        if Form::switch(ui, &tr!("author-few-blocks"), !draft.palette.is_empty()) {
            draft.palette = Vec::from_iter(draft.palette.is_empty().then(String::new));
        }
        if !draft.open && Form::switch(ui, &tr!("author-ghost"), !draft.hide_goal) {
            draft.hide_goal ^= true;
        }
    });
}

/// Shows the button that adds to a list. `kind` is in the ids of its fields.
fn grow_or_shrink<T: Default>(
    ui: &mut Ui,
    items: &mut Vec<T>,
    removed: Option<usize>,
    (kind, label): (&str, String),
) {
    if let Some(index) = removed {
        items.remove(index);
    }
    if Button::new(&label).icon(icons::PLUS).enabled(items.len() < MOST).destroys(ui) {
        let id = Id::unique((kind, items.len()));
        ui.memory_mut(|memory| memory.request_focus(id));
        items.push(T::default());
    }
}

/// What a step rings, and what it waits for.
struct Cue {
    label: String,
    point: Option<Point>,
    until: Option<Until>,
}

/// Those of every lesson, and one for each kind of block in this one's solution.
fn cues(lesson: &Lesson) -> Vec<Cue> {
    let usual = [
        ("author-until-next", None, None),
        ("author-until-changed", Some(Point::Program), Some(Until::Changed)),
        ("author-until-played", Some(Point::Play), Some(Until::Played)),
        ("author-until-paused", Some(Point::Timeline), Some(Until::Paused)),
        ("author-until-posed", Some(Point::Pose), Some(Until::Posed)),
        ("author-until-text", Some(Point::Text), Some(Until::Text)),
    ];
    let solution = lesson.solution();
    let blocks = solution.walk().map(|block| block.statement()).filter(|it| !it.is_setting());
    let words: BTreeMap<_, _> =
        blocks.map(|it| (word(it), matches!(it, Statement::Do(_)))).collect();
    let added = words.into_iter().map(|(word, is_command)| Cue {
        label: tr!("author-until-added", block = word),
        point: Some(if is_command { Point::Command } else { Point::Block }(word.to_owned())),
        until: Some(Until::Added(word.to_owned())),
    });
    let usual = usual.map(|(key, point, until)| Cue { label: tr!(key), point, until });
    usual.into_iter().chain(added).collect()
}

fn choose_cue(ui: &mut Ui, step: &mut Step, name: &str, cues: &[Cue]) {
    let label = match (&step.until, cues.iter().find(|cue| cue.until == step.until)) {
        (Some(Until::Added(word)), _) => tr!("author-until-added", block = word),
        (_, cue) => cue.map(|cue| cue.label.clone()).unwrap_or_default(),
    };
    let button = Button::new(&label).caret().at_most(ui.max_rect().width()).show(ui);
    menu(&button.accessible_name(format!("{name}: {label}")), 340.0, |ui| {
        for cue in cues {
            if menu_choice(ui, &cue.label, cue.until == step.until).clicked() {
                (step.point, step.until) = (cue.point.clone(), cue.until.clone());
            }
        }
    });
}
