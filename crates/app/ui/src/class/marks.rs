//! What has been handed in, in a table for each handout.

use std::cmp::Reverse;

use egui::{ScrollArea, Ui};
use runaway_class_client::marks::Mark;
use runaway_class_client::wall::ago;
use runaway_class_client::{ClassAction, Target};
use runaway_class_protocol::{HandIn, View};
use runaway_storage::display_name;
use runaway_words::tr;

use super::pieces::{ClassContext, Question};
use crate::forms::subheading;
use crate::tutoring::table::{Row, Table};
use crate::widgets::{Button, hint};
use crate::{icons, theme};

/// What Hand back takes, in any language.
const BUTTON_WIDTH: f32 = 110.0;

pub fn show(ui: &mut Ui, here: ClassContext<'_>, view: &View) {
    ui.spacing_mut().item_spacing.x = theme::GAP;
    ui.horizontal_wrapped(|ui| {
        if Button::new(&tr!("marks-export")).icon(icons::DOWNLOAD).destroys(ui) {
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
    // The latest handout first. A row keeps its place when it is handed in again.
    let handout = |own: &HandIn| view.handouts.iter().position(|it| Some(it.id) == own.handout);
    let lesson = |own: &HandIn| match here.class.mark(own.id) {
        Some(Mark::Judged(lesson, _)) => Some(&**lesson),
        _ => None,
    };
    // What answers no handout is grouped by the lesson that it carries.
    let group = |own: &HandIn| {
        let carried = lesson(own).filter(|_| handout(own).is_none());
        (Reverse(handout(own)), carried.map(|lesson| lesson.title.clone()))
    };
    let mut all: Vec<_> = view.hand_ins.iter().collect();
    all.sort_by_cached_key(|own| {
        (group(own), here.names(own.by.iter().copied()).to_lowercase(), own.work)
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for hand_ins in all.chunk_by(|a, b| group(a) == group(b)) {
            let lesson = hand_ins.iter().find_map(|own| lesson(own));
            let name = handout(hand_ins[0]).map(|place| display_name(&view.handouts[place].name));
            let name = name.or(lesson.map(|lesson| lesson.title.clone()));
            subheading(ui, &name.unwrap_or_else(|| tr!("class-own-projects")));
            let rows: Vec<_> = hand_ins.iter().map(|hand_in| row(here, hand_in)).collect();
            let hand_back = |ui: &mut Ui, index: usize| {
                if here.press_for(ui, &tr!("class-hand-back"), &rows[index].student) {
                    here.question(Question::HandBack(hand_ins[index].id));
                }
            };
            let table = Table { lesson, rows: &rows, ending: Some((BUTTON_WIDTH, &hand_back)) };
            if let Some((index, check)) = ui.push_id(group(hand_ins[0]), |ui| table.show(ui)).inner
            {
                here.open(Target::HandIn(hand_ins[index].id, check));
            }
        }
    });
}

fn row<'a>(here: ClassContext<'a>, hand_in: &HandIn) -> Row<'a> {
    let note = match hand_in.note.as_deref() {
        Some("") => Some(tr!("class-was-handed-back")),
        note => note.map(str::to_owned),
    };
    let facts = [
        ago(hand_in.date, here.class.now()),
        tr!("class-try", number = hand_in.tries as usize),
        display_name(&hand_in.name),
    ];
    Row {
        student: here.names(hand_in.by.iter().copied()),
        aside: note.into_iter().chain(facts).collect::<Vec<_>>().join(" · "),
        mark: here.class.mark(hand_in.id),
        can_open: here.is_connected(),
    }
}
