//! Copying a share link, and the code that puts it in a web page.

use egui::{Id, Ui};
use runaway_editor::ProjectAction;
use runaway_words::tr;

use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, field};

/// Without `allow`, a frame of another site may not fill the screen, make sound or copy.
fn embed_code(link: &str) -> String {
    let address = link.replace('&', "&amp;").replace('"', "&quot;");
    format!(
        "<iframe src=\"{address}\" width=\"640\" height=\"480\" title=\"Runaway\" \
         allow=\"fullscreen; autoplay; clipboard-write\"></iframe>"
    )
}

fn shows_code_id() -> Id {
    Id::unique("shows embed code")
}

/// Once the code has been asked for, it can be copied by hand too.
pub fn embed_field(ui: &mut Ui, link: &str) {
    if ui.data(|data| data.get_temp(shows_code_id())) == Some(true) {
        let code = embed_code(link);
        let width = ui.available_width();
        field(ui, Id::unique("embed code"), &mut code.as_str(), &tr!("share-code"), width);
    }
}

pub fn copy_buttons(ui: &mut Ui, view: &View<'_>, link: &str) {
    if Button::new(&tr!("share-copy")).icon(icons::COPY).tone(Tone::Primary).show(ui).clicked() {
        view.emit(ProjectAction::CopyShared(link.to_owned()));
    }
    if Button::new(&tr!("share-embed")).icon(icons::CODE).tone(Tone::Plain).show(ui).clicked() {
        ui.data_mut(|data| data.insert_temp(shows_code_id(), true));
        view.emit(ProjectAction::CopyShared(embed_code(link)));
    }
}
