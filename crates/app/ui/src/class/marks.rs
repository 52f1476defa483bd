//! The table of what has been handed in.

use std::cmp::Reverse;

use egui::{Id, ScrollArea, Ui, UiBuilder};
use runaway_class_client::marks::Mark;
use runaway_class_client::wall::ago;
use runaway_class_client::{ClassAction, Target};
use runaway_class_protocol::{HandIn, View};
use runaway_storage::display_name;
use runaway_words::tr;

use super::pieces::{Here, Question, cell};
use crate::widgets::{Button, hint};
use crate::{icons, theme};

/// What the two buttons at the end of a row take, in any language.
const BUTTONS_WIDTH: f32 = 190.0;
/// A narrower table has only the student and the mark.
const ROOMY_WIDTH: f32 = 700.0;

/// The widths of the student, the project, the date, the tries, the mark and the note.
fn columns(width: f32) -> [f32; 6] {
    let shares = if width < ROOMY_WIDTH {
        [0.5, 0.0, 0.0, 0.0, 0.5, 0.0]
    } else {
        [0.17, 0.17, 0.1, 0.07, 0.3, 0.19]
    };
    shares.map(|share| share * (width - BUTTONS_WIDTH) - theme::GAP)
}

pub fn show(ui: &mut Ui, here: Here<'_>, view: &View) {
    ui.spacing_mut().item_spacing.x = theme::GAP;
    ui.horizontal_wrapped(|ui| {
        if Button::new(&tr!("class-export-csv")).icon(icons::DOWNLOAD).destroys(ui) {
            here.act(ClassAction::ExportMarks);
        }
        if here.press(ui, Button::new(&tr!("class-export-zip")).icon(icons::DOWNLOAD)) {
            here.act(ClassAction::ExportAll);
            here.view.say(tr!("class-gathering"));
        }
    });
    if view.hand_ins.is_empty() {
        return hint(ui, &tr!("class-no-hand-ins"));
    }
    let widths = columns(ui.available_width());
    let heads = [
        "class-column-student",
        "class-column-project",
        "class-column-date",
        "class-column-tries",
        "class-column-mark",
        "class-column-note",
    ];
    ui.horizontal(|ui| {
        for (key, width) in heads.into_iter().zip(widths).filter(|&(_, width)| width > 0.0) {
            cell(ui, here.view, width, &tr!(key), (theme::bold(12.5), here.theme.quiet));
        }
    });
    // The latest handout first. A row keeps its place when it is handed in again.
    let mut rows: Vec<_> = view.hand_ins.iter().collect();
    rows.sort_by_cached_key(|own| {
        let handout = view.handouts.iter().position(|handout| Some(handout.id) == own.handout);
        (Reverse(handout), here.names(own.by.iter().copied()).to_lowercase(), own.work)
    });
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        here.theme.row(),
        rows.len(),
        |ui, shown| {
            for hand_in in &rows[shown] {
                let builder =
                    UiBuilder::new().scope_id(Id::unique(("hand-in", hand_in.work, &hand_in.by)));
                ui.scope_builder(builder, |ui| ui.horizontal(|ui| row(ui, here, hand_in, widths)));
            }
        },
    );
}

fn row(ui: &mut Ui, here: Here<'_>, hand_in: &HandIn, widths: [f32; 6]) {
    let theme = here.theme;
    let names = here.names(hand_in.by.iter().copied());
    let mark = here.class.mark(hand_in.id);
    let words = Mark::words(mark);
    let (verdict, color) = match mark {
        Some(Mark::Passed) => (format!("{} {words}", icons::CHECK_CIRCLE), here.good()),
        Some(Mark::NotYet(hint)) => (format!("{} {words}: {hint}", icons::WARNING), theme.warning),
        Some(Mark::Open | Mark::Unreadable) | None => (words, theme.quiet),
    };
    let note = match hand_in.note.as_deref() {
        Some("") => tr!("class-was-handed-back"),
        note => note.unwrap_or_default().to_owned(),
    };
    let cells = [
        (names.clone(), (theme::bold(13.5), theme.text)),
        (display_name(&hand_in.name), (theme::body(), theme.text)),
        (ago(hand_in.date, here.class.now()), (theme::small(), theme.quiet)),
        (hand_in.tries.to_string(), (theme::body(), theme.text)),
        (verdict, (theme::body(), color)),
        (note, (theme::small(), theme.quiet)),
    ];
    for ((text, style), width) in cells.into_iter().zip(widths).filter(|&(_, width)| width > 0.0) {
        cell(ui, here.view, width, &text, style);
    }
    if here.press_for(ui, &tr!("class-open"), &names) {
        here.open(Target::HandIn(hand_in.id));
    }
    if here.press_for(ui, &tr!("class-hand-back"), &names) {
        here.question(Question::HandBack(hand_in.id));
    }
}
