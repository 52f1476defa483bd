//! Questions and lists that stand in front of the editor. One is open at a time.

mod export;
mod motion;
mod naming;
mod projects;
mod shelves;

use egui::accesskit::Role;
use egui::{Align, Context, Frame, Id, Layout, Modal, ScrollArea, Ui, vec2};
use runaway_project::{Document, link};
use runaway_words::tr;

pub use export::ExportForm;
pub use motion::Capture;
pub use naming::Naming;

use self::naming::Prompt;
use crate::actions::{Action, Aim, Order};
use crate::icons;
use crate::keeping::{Card, Point};
use crate::view::View;
use crate::widgets::{Button, Tone, field, hint};

pub enum Dialog {
    Name(Prompt),
    Projects {
        cards: Vec<Card>,
        shows_bin: bool,
    },
    RestorePoints(Vec<Point>),
    /// `None` if the project is too large for a link.
    Share(Option<String>),
    Shortcuts,
    Lessons,
    Examples,
    /// The scene in words, a paragraph at a time.
    Description(Vec<String>),
    /// Says which file a dropped model is missing.
    NeedsFile(String),
    Export(Box<ExportForm>),
    Motion(Box<Capture>),
}

impl Dialog {
    pub fn name(naming: Naming, text: &str) -> Self {
        Self::Name(Prompt::new(naming, text))
    }

    pub fn projects(cards: Vec<Card>) -> Self {
        Self::Projects { cards, shows_bin: false }
    }

    pub fn share(document: &Document, address: &str) -> Self {
        // Text that was set aside is the student's own scrap paper.
        let shared = Document { drafts: Default::default(), ..document.clone() };
        Self::Share(link::fragment(&shared).map(|fragment| format!("{address}#{fragment}")))
    }

    fn title(&self) -> String {
        match self {
            Self::Name(prompt) => prompt.title(),
            Self::Projects { .. } => tr!("projects-title"),
            Self::RestorePoints(_) => tr!("points-title"),
            Self::Share(_) => Order::Share.label(),
            Self::Shortcuts => Order::Shortcuts.label(),
            Self::Lessons => tr!("bar-lessons"),
            Self::Examples => tr!("bar-examples"),
            Self::Description(_) => Order::Describe.label(),
            Self::NeedsFile(_) => tr!("arrival-needs-file"),
            Self::Export(_) => tr!("export-title"),
            Self::Motion(_) => tr!("motion-title"),
        }
    }
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
}

impl Dialogs {
    pub fn open(&mut self, mut dialog: Dialog) {
        // The list comes afresh after each change to it, and stays on the same page.
        if let (Dialog::Projects { shows_bin, cards }, Some(Dialog::Projects { shows_bin: was, .. })) =
            (&mut dialog, &self.open)
        {
            *shows_bin = *was && cards.iter().any(|card| card.is_deleted);
        }
        self.open = Some(dialog);
    }

    /// Closes the request for a file, and returns whether it was open.
    pub fn close_request(&mut self) -> bool {
        self.open.take_if(|dialog| matches!(dialog, Dialog::NeedsFile(_))).is_some()
    }

    pub fn close_those_of_project(&mut self) {
        self.open.take_if(|dialog| matches!(dialog, Dialog::Export(_) | Dialog::Motion(_)));
    }

    pub fn is_exporting(&self) -> bool {
        matches!(self.open, Some(Dialog::Export(_)))
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn show(&mut self, context: &Context, view: &View<'_>, takes_focus: bool) {
        let Some(dialog) = &mut self.open else { return };
        let (title, page) = (dialog.title(), context.content_rect().size());
        let width = if matches!(dialog, Dialog::Projects { .. } | Dialog::Shortcuts | Dialog::Examples) {
            720.0_f32
        } else {
            420.0
        }
        .min(page.x - 56.0);
        let area = Modal::default_area(Id::unique(("dialog", &title)))
            .role(Role::Dialog)
            .accessible_name(&title)
            .fade_in(false);
        let modal = Modal::new(Id::unique("dialog")).area(area).frame(Frame::window(&context.global_style()));
        let shown = modal.show(context, |ui| {
            ui.set_width(width);
            let mut is_done = false;
            ui.allocate_ui_with_layout(vec2(width, view.theme.row()), Layout::right_to_left(Align::Center), |ui| {
                let close = Button::icon_only(icons::CLOSE, &tr!("dialog-close")).tone(Tone::Bare).show(ui);
                is_done = close.clicked();
                if takes_focus {
                    close.request_focus();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(egui::RichText::new(&title).heading()).truncate())
                });
            });
            let tallest = page.y - view.theme.row() - 72.0;
            let body =
                ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| match dialog {
                    Dialog::Name(prompt) => prompt.show(ui, view),
                    Dialog::Projects { cards, shows_bin } => projects::list(ui, view, cards, shows_bin),
                    Dialog::RestorePoints(points) => projects::restore_points(ui, view, points),
                    Dialog::Share(link) => share(ui, view, link.as_deref()),
                    Dialog::Shortcuts => shortcuts(ui),
                    Dialog::Lessons => shelves::lessons(ui, view),
                    Dialog::Examples => shelves::examples(ui, view),
                    Dialog::Description(paragraphs) => {
                        paragraphs.iter().for_each(|paragraph| _ = ui.add(egui::Label::new(paragraph).wrap()));
                        false
                    }
                    Dialog::Export(form) => form.show(ui, view),
                    Dialog::Motion(capture) => capture.show(ui, view),
                    Dialog::NeedsFile(message) => request(ui, view, message),
                });
            is_done || body.inner
        });
        // A stray click must not throw away a long export.
        let is_stray = view.is_exporting() && shown.backdrop_response.clicked();
        if shown.inner || shown.should_close() && !is_stray {
            self.open = None;
        }
    }
}

fn share(ui: &mut Ui, view: &View<'_>, link: Option<&str>) -> bool {
    ui.add(egui::Label::new(if link.is_some() { tr!("share-explained") } else { tr!("share-too-large") }).wrap());
    if let Some(mut link) = link {
        field(ui, Id::unique("share link"), &mut link, &tr!("share-link"), ui.available_width());
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(link) = link {
            let frame = format!(
                r#"<iframe src="{}" width="640" height="480" title="Runaway"></iframe>"#,
                link.replace('&', "&amp;").replace('"', "&quot;")
            );
            for (label, icon, tone, text) in [
                (tr!("share-copy"), icons::COPY, Tone::Primary, link),
                (tr!("share-embed"), icons::CODE, Tone::Plain, &frame),
            ] {
                if Button::new(&label).icon(icon).tone(tone).show(ui).clicked() {
                    ui.ctx().copy_text(text.to_owned());
                    view.emit(Action::Say(tr!("share-copied")));
                }
            }
        }
        Order::SaveFile.button(ui, view, "", if link.is_some() { Tone::Plain } else { Tone::Primary });
        Order::Export.button(ui, view, "", Tone::Plain);
    });
    false
}

fn request(ui: &mut Ui, view: &View<'_>, message: &str) -> bool {
    ui.add(egui::Label::new(message).wrap());
    hint(ui, &tr!("arrival-needs-file-hint"));
    if Button::new(&tr!("arrival-choose")).icon(icons::UPLOAD).tone(Tone::Primary).show(ui).clicked() {
        view.emit(Action::PickFiles(Aim::Anywhere));
    }
    false
}

fn shortcuts(ui: &mut Ui) -> bool {
    let mut orders: Vec<_> = Order::SHORTCUTS.iter().map(|&(order, ..)| order).collect();
    orders.dedup();
    let others = [
        (tr!("keys-next"), "Tab"),
        (tr!("keys-walk"), "↑ ↓ ← →"),
        (tr!("keys-extend"), "Shift+↑ ↓"),
        (tr!("keys-take"), "Enter"),
        (tr!("keys-cancel"), "Esc"),
        (tr!("keys-orbit"), "↑ ↓ ← → + −"),
        (tr!("keys-scrub"), "← → ↑ ↓ Home End"),
        (tr!("keys-nudge"), "Shift+↑ ↓ ← →"),
    ];
    let named = orders.into_iter().map(|order| (order.label(), order.shortcut(ui.ctx())));
    let rows: Vec<_> = others.into_iter().map(|(label, keys)| (label, keys.to_owned())).chain(named).collect();
    let count = if ui.available_width() > 600.0 { 2 } else { 1 };
    hint(ui, &tr!("keys-hint"));
    ui.columns(count, |columns| {
        for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(count))) {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows.iter().for_each(|(label, keys)| crate::widgets::fact_row(ui, label, keys));
        }
    });
    false
}
