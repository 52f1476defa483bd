//! The share link, its QR code, and the code that puts it in a web page.

use egui::{Align, Id, Layout, Ui, vec2};
use runaway_editor::export::Kind;
use runaway_editor::{ExportAction, ProjectAction, Share};
use runaway_words::tr;

use crate::command::Command;
use crate::direction;
use crate::icons;
use crate::qr::Code;
use crate::theme::GAP;
use crate::view::View;
use crate::widgets::{Button, Tone, choose, field, hint, warning};

/// In a narrower dialog, the QR code is under the buttons and not beside them.
const SIDE_BY_SIDE_WIDTH: f32 = 640.0;
const LEAST_FORM_WIDTH: f32 = 330.0;

/// `replays` is whether the link that repeats the last run is chosen.
pub fn show(ui: &mut Ui, view: &View<'_>, share: &Share, replays: &mut bool) -> bool {
    let link = choose_link(ui, view, share, replays);
    let width = ui.available_width();
    // Clear of the dialog's title and margins.
    let tallest = ui.ctx().content_rect().height() - 130.0;
    let is_beside = width >= SIDE_BY_SIDE_WIDTH;
    let room = tallest.min(if is_beside { width - LEAST_FORM_WIDTH } else { width });
    match link.map(|link| Code::new(ui, link, room)) {
        Some(Some(code)) if is_beside => {
            ui.horizontal_top(|ui| {
                let size = vec2(width - code.side - 2.0 * GAP, 0.0);
                ui.allocate_ui_with_layout(size, direction::column(), |ui| {
                    form(ui, view, link);
                });
                ui.with_layout(Layout::top_down(Align::Max), |ui| code.show(ui));
            });
        }
        Some(Some(code)) => {
            form(ui, view, link);
            ui.vertical_centered(|ui| code.show(ui));
        }
        Some(None) => {
            form(ui, view, link);
            hint(ui, &tr!("share-no-qr"));
        }
        None => form(ui, view, None),
    }
    false
}

/// `link` is `None` if the project is too large for one.
fn form(ui: &mut Ui, view: &View<'_>, link: Option<&str>) {
    let is_short = link.is_some_and(|link| link.contains("#short="));
    let explanation = match link {
        Some(_) if is_short => tr!("share-short-explained"),
        Some(_) => tr!("share-explained"),
        None => tr!("share-too-large"),
    };
    ui.add(egui::Label::new(explanation).wrap());
    if let Some(mut link) = link {
        field(ui, Id::unique("share link"), &mut link, &tr!("share-link"), ui.available_width());
        embed_field(ui, link);
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(link) = link {
            copy_buttons(ui, view, link);
        }
        if let Some(class) = view.class.filter(|_| !is_short) {
            class.show_short_link_button(ui);
        }
        let tone = if link.is_some() { Tone::Plain } else { Tone::Primary };
        if Button::new(&tr!("share-page")).tone(tone).show(ui).clicked() {
            view.emit(ExportAction::OpenAt(Kind::Page));
        }
        Command::SaveFile.button(ui, view, "", Tone::Plain);
        Command::Export.button(ui, view, "", Tone::Plain);
    });
}

/// Says what the link leaves out, and lets the student pick one if there are two.
fn choose_link<'a>(
    ui: &mut Ui,
    view: &View<'_>,
    share: &'a Share,
    replays: &mut bool,
) -> Option<&'a str> {
    for note in &share.notes {
        warning(ui, view.theme, note);
    }
    if share.replay.is_some() {
        choose(ui, replays, [(true, tr!("share-replay")), (false, tr!("share-afresh"))]);
    }
    share.replay.as_deref().filter(|_| *replays).or(share.link.as_deref())
}

/// It is 16:9, and shrinks to fit a narrow page. Without `allow`, a frame of another site may not
/// fill the screen, make sound or copy.
fn embed_code(link: &str) -> String {
    let address = link.replace('&', "&amp;").replace('"', "&quot;");
    format!(
        "<iframe src=\"{address}\" width=\"640\" height=\"360\" title=\"Runaway\" \
         style=\"max-width: 100%; height: auto; aspect-ratio: 16 / 9; border: 0\" \
         allow=\"fullscreen; autoplay; clipboard-write\"></iframe>"
    )
}

fn shows_code_id() -> Id {
    Id::unique("shows embed code")
}

/// Once the code has been asked for, it can be copied by hand too.
fn embed_field(ui: &mut Ui, link: &str) {
    if ui.data(|data| data.get_temp(shows_code_id())) == Some(true) {
        let code = embed_code(link);
        let width = ui.available_width();
        field(ui, Id::unique("embed code"), &mut code.as_str(), &tr!("share-code"), width);
    }
}

fn copy_buttons(ui: &mut Ui, view: &View<'_>, link: &str) {
    if Button::new(&tr!("share-copy")).icon(icons::COPY).tone(Tone::Primary).show(ui).clicked() {
        view.emit(ProjectAction::CopyShared(link.to_owned()));
    }
    if Button::new(&tr!("share-embed")).icon(icons::CODE).tone(Tone::Plain).show(ui).clicked() {
        ui.data_mut(|data| data.insert_temp(shows_code_id(), true));
        view.emit(ProjectAction::CopyShared(embed_code(link)));
    }
}
