//! The dialog that work is dropped on to be marked.

use egui::{ScrollArea, Ui};
use runaway_tutoring::desk::{Desk, DeskAction};
use runaway_words::{list, tr};

use super::table::{Row, Table};
use super::{Outbox, ToolRequest};
use crate::forms::{Field, paragraph, primary, status};
use crate::icons;
use crate::theme::GAP;
use crate::view::View;
use crate::widgets::{Button, dashed_outline, hint, menu, menu_choice, menu_heading, warning};

/// A warning names no more files than this.
const MOST_NAMED: usize = 5;
const LINKS_HEIGHT: f32 = 120.0;

/// `links` is the field for them, while that is open.
pub(super) fn show(
    ui: &mut Ui,
    view: &View<'_>,
    desk: &Desk,
    links: &mut Option<Field>,
    outbox: &Outbox,
) {
    let act = |action| outbox.post(ToolRequest::Desk(action));
    let has_rows = !desk.rows().is_empty();
    ui.horizontal_wrapped(|ui| {
        if primary(&tr!("marks-choose")).icon(icons::UPLOAD).destroys(ui) {
            act(DeskAction::Pick);
        }
        let label = tr!("marks-paste");
        if Button::new(&label).chosen(links.is_some()).destroys(ui) {
            *links = links.is_none().then(|| Field::new(String::new(), usize::MAX).focused());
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
    if let Some(Field { text, .. }) = links.take_if(|field| links_field(ui, field)) {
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

/// Returns whether they are to be marked.
fn links_field(ui: &mut Ui, field: &mut Field) -> bool {
    let area = ScrollArea::vertical().id_salt("links").max_height(LINKS_HEIGHT);
    area.show(ui, |ui| field.edit(ui, &tr!("marks-links"), 4));
    primary(&tr!("marks-add-links")).enabled(!field.text.trim().is_empty()).destroys(ui)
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
