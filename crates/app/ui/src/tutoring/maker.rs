//! The lesson maker's strip over the editor, and the frame of its dialog.

use egui::{Id, Key, Modifiers, RichText, Ui};
use runaway_editor::Action;
use runaway_lesson::{Half, Lesson};
use runaway_project::Edit;
use runaway_tutoring::maker::{Maker, MakerAction};
use runaway_words::tr;

use super::{Dialog, Outbox, ToolRequest, checks, steps, trials};
use crate::forms::{paragraph, primary, status};
use crate::view::View;
use crate::widgets::{Button, Tone, field, hint, take_key, warning};
use crate::{icons, theme};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Checks,
    Trials,
    Steps,
    Share,
}

impl Tab {
    const ALL: [Self; 4] = [Self::Checks, Self::Trials, Self::Steps, Self::Share];

    fn label(self) -> String {
        tr!(match self {
            Self::Checks => "author-checks",
            Self::Trials => "author-trials",
            Self::Steps => "author-steps",
            Self::Share => "author-share",
        })
    }
}

/// A copy of the draft that a tab's controls change.
pub(super) struct Form<'a> {
    pub draft: Lesson,
    pub maker: &'a Maker,
    pub outbox: &'a Outbox,
    /// The change was a key in a field.
    pub is_typed: bool,
}

impl Form<'_> {
    /// A button that takes one of a list's items away. `about` tells it from the others.
    pub fn remove_button(ui: &mut Ui, about: &str) -> bool {
        Button::icon_only(icons::TRASH, &tr!("author-remove", what = about))
            .tone(Tone::Bare)
            .destroys(ui)
    }

    /// One of two states, with a tick when it is on and an empty box when it is off.
    pub fn switch(ui: &mut Ui, label: &str, is_on: bool) -> bool {
        let button =
            Button::new(label).icon(if is_on { icons::CHECK } else { icons::STOP }).chosen(is_on);
        button.at_most(ui.max_rect().width()).destroys(ui)
    }
}

pub(super) fn strip(ui: &mut Ui, view: &View<'_>, draft: &Lesson, outbox: &Outbox) {
    ui.label(RichText::new(tr!("author-title")).font(theme::bold(13.0)).color(view.theme.accent));
    for (half, key) in [(Half::Starter, "author-starter"), (Half::Solution, "author-solution")] {
        if Button::new(&tr!(key)).chosen(draft.making == Some(half)).show(ui).clicked() {
            outbox.post(ToolRequest::Maker(MakerAction::Show(half)));
        }
    }
    let label = tr!("author-checks-and-steps");
    let tone = if draft.making == Some(Half::Solution) { Tone::Primary } else { Tone::Plain };
    if Button::new(&label).tone(tone).show(ui).clicked() {
        outbox.post(ToolRequest::Open(Dialog::Maker(Tab::Checks)));
    }
    if Button::icon_only(icons::CLOSE, &tr!("author-leave")).tone(Tone::Bare).destroys(ui) {
        view.emit(Edit::SetLesson(None));
        view.say(tr!("author-left"));
    }
    let advice = match draft.making {
        Some(Half::Solution) => tr!("author-solution-hint"),
        _ => tr!("author-starter-hint"),
    };
    status(ui, "", &advice, view.theme.quiet);
}

pub(super) fn show(ui: &mut Ui, view: &View<'_>, maker: &Maker, open: Tab, outbox: &Outbox) {
    let Some(draft) = maker.draft() else { return };
    // A dialog has the keyboard to itself, but what this one changes is the project.
    if !ui.ctx().text_edit_focused() && take_key(ui, Modifiers::COMMAND, Key::Z) {
        view.emit(Action::Undo);
    }
    // It keeps one size from tab to tab, so that they stay under the pointer.
    ui.set_min_height(ui.ctx().content_rect().height() - view.theme.row() - 76.0);
    ui.horizontal_wrapped(|ui| {
        for tab in Tab::ALL {
            if Button::new(&tab.label()).chosen(tab == open).show(ui).clicked() {
                outbox.post(ToolRequest::Open(Dialog::Maker(tab)));
            }
        }
    });
    ui.separator();
    let mut form = Form { draft: draft.clone(), maker, outbox, is_typed: false };
    ui.push_id(Id::unique(open.label()), |ui| match open {
        Tab::Checks => checks::show(ui, view, &mut form),
        Tab::Trials => trials::show(ui, &mut form),
        Tab::Steps => steps::show(ui, &mut form),
        Tab::Share => share(ui, view, maker, outbox),
    });
    if form.draft != *draft {
        let change = if form.is_typed { MakerAction::Type } else { MakerAction::Change };
        outbox.post(ToolRequest::Maker(change(Box::new(form.draft))));
    }
}

fn share(ui: &mut Ui, view: &View<'_>, maker: &Maker, outbox: &Outbox) {
    let hindrance = maker.hindrance();
    match &hindrance {
        Some(reason) => warning(ui, view.theme, reason),
        None => status(ui, icons::CHECK_CIRCLE, &tr!("author-ready"), view.theme.good()),
    }
    paragraph(ui, &tr!("author-share-hint"));
    let is_ready = hindrance.is_none();
    ui.horizontal_wrapped(|ui| {
        let labels = ["author-try", "share-copy", "order-save-file"].map(|key| tr!(key));
        let buttons = [
            (primary(&labels[0]).icon(icons::PLAY), MakerAction::Try),
            (Button::new(&labels[1]).icon(icons::COPY), MakerAction::CopyLink),
            (Button::new(&labels[2]).icon(icons::DOWNLOAD), MakerAction::Save),
        ];
        for (button, action) in buttons {
            if button.enabled(is_ready).destroys(ui) {
                outbox.post(ToolRequest::Maker(action));
            }
        }
        view.class.into_iter().for_each(|class| class.show_hand_out_button(ui, is_ready));
    });
    if let Some(mut link) = maker.link() {
        let width = ui.available_width();
        field(ui, Id::unique("lesson link"), &mut link, &tr!("share-link"), width);
    }
    hint(ui, &tr!("author-solution-travels"));
}
