//! The dialog that work is dropped on to be marked.

use egui::{Id, ScrollArea, Ui, vec2};
use runaway_tutoring::desk::{Desk, DeskAction};
use runaway_words::{list, tr};

use super::table::{Row, Table};
use super::{Post, Wish};
use crate::forms::{paragraph, primary, status};
use crate::icons;
use crate::scripts::Field;
use crate::theme::GAP;
use crate::view::View;
use crate::widgets::{Button, dashed_outline, hint, menu, menu_choice, menu_heading, warning};

/// A warning names no more files than this.
const MOST_NAMED: usize = 5;
const LINKS_HEIGHT: f32 = 90.0;

/// `links` is the text of the field for them, while that is open.
pub(super) fn show(
    ui: &mut Ui,
    view: &View<'_>,
    desk: &Desk,
    links: &mut Option<String>,
    post: &Post,
) {
    let act = |action| post.wish(Wish::Desk(action));
    let has_rows = !desk.rows().is_empty();
    ui.horizontal_wrapped(|ui| {
        if primary(&tr!("marks-choose")).icon(icons::UPLOAD).destroys(ui) {
            act(DeskAction::Pick);
        }
        let label = tr!("marks-paste");
        if Button::new(&label).chosen(links.is_some()).destroys(ui) {
            *links = links.is_none().then(String::new);
            ui.memory_mut(|memory| memory.request_focus(links_id()));
        }
        choose_lesson(ui, view, desk, &act);
        let is_done = has_rows && !desk.is_busy();
        if Button::new(&tr!("marks-export")).icon(icons::DOWNLOAD).enabled(is_done).destroys(ui) {
            act(DeskAction::Export);
        }
        if Button::new(&tr!("marks-clear")).icon(icons::TRASH).enabled(has_rows).destroys(ui) {
            act(DeskAction::Clear);
        }
        if desk.is_busy() {
            let done = desk.rows().iter().filter(|row| row.mark.is_some()).count();
            let words = tr!("marks-progress", done = done, count = desk.rows().len());
            status(ui, "", &words, view.theme.quiet);
        }
    });
    if let Some(text) = links.take_if(|text| links_field(ui, text)) {
        act(DeskAction::Links(text));
    }
    if !desk.left_out.is_empty() {
        let mut names = desk.left_out[..desk.left_out.len().min(MOST_NAMED)].to_vec();
        let more = desk.left_out.len() - names.len();
        names.extend((more > 0).then(|| tr!("motion-more", count = more)));
        warning(ui, view.theme, &tr!("marks-left-out", files = list(&names)));
    }
    if !has_rows {
        return invitation(ui, view);
    }
    if desk.lesson().is_none() && !desk.is_busy() {
        warning(ui, view.theme, &tr!("marks-no-lesson"));
    }
    let rows = desk.rows().iter().map(|row| Row {
        student: row.student().to_owned(),
        aside: row.file().to_owned(),
        mark: row.mark.as_ref(),
        can_open: row.can_open(),
    });
    let table = Table { lesson: desk.lesson(), rows: &rows.collect::<Vec<_>>(), ending: None };
    if let Some((row, check)) = table.show(ui) {
        act(DeskAction::Open(row, check));
    }
}

fn invitation(ui: &mut Ui, view: &View<'_>) {
    let shown = ui.vertical_centered(|ui| {
        ui.add_space(5.0 * GAP);
        paragraph(ui, &tr!("marks-drop"));
        hint(ui, &tr!("marks-drop-hint"));
        ui.add_space(5.0 * GAP);
    });
    dashed_outline(ui, shown.response.rect.shrink(2.0), view.theme.line);
}

fn links_id() -> Id {
    Id::unique("links to mark")
}

/// Returns whether they are to be marked.
fn links_field(ui: &mut Ui, text: &mut String) -> bool {
    let name = tr!("marks-links");
    ScrollArea::vertical().id_salt("links").max_height(LINKS_HEIGHT).show(ui, |ui| {
        let field = Field::lines(links_id(), text).show(ui, |edit| {
            let edit = edit.hint_text(name.clone()).desired_rows(4).desired_width(f32::INFINITY);
            edit.margin(vec2(GAP, 4.0))
        });
        field.accessible_name(&name);
    });
    primary(&tr!("marks-add-links")).enabled(!text.trim().is_empty()).destroys(ui)
}

fn choose_lesson(ui: &mut Ui, view: &View<'_>, desk: &Desk, act: &dyn Fn(DeskAction)) {
    let chosen = desk.lesson();
    let label = match chosen {
        Some(lesson) => tr!("marks-against", title = lesson.title),
        None => tr!("marks-choose-lesson"),
    };
    let button = Button::new(&label).caret().at_most(ui.max_rect().width().min(360.0)).show(ui);
    menu(&button, 320.0, |ui| {
        let listed = &view.workspace.site.lessons;
        let mut carried = desk.lessons_carried();
        carried.retain(|own| listed.iter().all(|lesson| lesson.id() != own.id));
        for own in carried {
            if menu_choice(ui, own.title, chosen.is_some_and(|it| it.id() == own.id)).clicked() {
                act(DeskAction::Against(own.source.to_owned()));
            }
        }
        menu_heading(ui, &tr!("bar-lessons"));
        for lesson in listed {
            let is_chosen = chosen.is_some_and(|chosen| chosen.id() == lesson.id());
            if menu_choice(ui, &lesson.label(), is_chosen).clicked() {
                act(DeskAction::AgainstSite(lesson.path()));
            }
        }
    });
}
