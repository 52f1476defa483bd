//! Messages for the student: passing ones at the bottom of the page, and lasting ones across its
//! top.

use egui::accesskit::Role;
use egui::{
    Align, Align2, Area, Frame, Id, Label, Margin, Order, Rect, RichText, Ui, WidgetInfo, vec2,
};
use runaway_editor::Notice;
use runaway_words::tr;

use crate::direction;
use crate::icons;
use crate::theme::{self, CARD_RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, announce};

const MOST_LASTING: usize = 3;

#[derive(Default)]
pub struct Notices {
    lasting: Vec<Notice>,
    /// Those that came since the last frame, which may be about a project that is just opening.
    unseen: Vec<Notice>,
    /// With the time that it was first shown.
    passing: Option<(String, Option<f64>)>,
    /// The last thing that a screen reader was told.
    announced: String,
}

impl Notices {
    pub fn say(&mut self, message: String) {
        self.announce(message.clone());
        self.passing = Some((message, None));
    }

    /// Only for a screen reader, which speaks a live region when its text changes.
    pub fn announce(&mut self, message: String) {
        self.announced = if message == self.announced { message + "\u{a0}" } else { message };
    }

    pub fn hush(&mut self) {
        self.passing = None;
    }

    pub fn post(&mut self, notice: Notice) {
        self.lasting.retain(|other| *other != notice);
        self.unseen.push(notice.clone());
        self.lasting.push(notice);
        self.lasting.drain(..self.lasting.len().saturating_sub(MOST_LASTING));
    }

    /// What was said of the last project goes with it, unless it offers a file.
    pub fn start_project(&mut self) {
        self.lasting.retain(|notice| notice.file.is_some() || self.unseen.contains(notice));
    }

    pub fn retract(&mut self, notice: &Notice) {
        self.lasting.retain(|other| other != notice);
    }

    /// A warning that work is not being saved cannot be dismissed. It goes when saving works again.
    pub fn show_lasting(&mut self, ui: &mut Ui, view: &View<'_>) {
        self.unseen.clear();
        for warning in view.editor.projects().warnings() {
            banner(ui, view, &warning, false);
        }
        self.lasting.retain(|notice| !banner(ui, view, notice, true));
    }

    pub fn show_passing(&mut self, ui: &Ui) {
        announce(
            ui,
            Id::unique("announcements"),
            Rect::from_min_size(ui.max_rect().min, vec2(1.0, 1.0)),
            Role::Log,
            &self.announced,
        );
        let Some((message, since)) = &mut self.passing else { return };
        let now = ui.input(|input| input.time);
        let left = *since.get_or_insert(now) + 3.0 + message.len() as f64 * 0.04 - now;
        if left <= 0.0 {
            return self.passing = None;
        }
        ui.ctx().request_repaint_after_secs(left as f32);
        let area = Area::new(Id::unique(("passing", &message)))
            .order(Order::Tooltip)
            .interactable(false)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -72.0));
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style())
                .fill(theme::BAR)
                .corner_radius(CARD_RADIUS)
                .inner_margin(Margin::symmetric(16, 10))
                .show(ui, |ui| {
                    ui.set_max_width((ui.ctx().content_rect().width() - 64.0).min(460.0));
                    let label =
                        ui.add(Label::new(RichText::new(&*message).color(theme::ON_COLOR)).wrap());
                    label.widget_info(|| WidgetInfo::labeled(Role::Status, true, &*message));
                });
        });
    }
}

/// Returns whether it was dismissed.
fn banner(ui: &mut Ui, view: &View<'_>, notice: &Notice, can_dismiss: bool) -> bool {
    let (wash, ink) = if can_dismiss {
        (view.theme.warning_wash, view.theme.warning)
    } else {
        (view.theme.error_wash, view.theme.error)
    };
    let mut is_dismissed = false;
    Frame::new().fill(wash).inner_margin(Margin::symmetric(16, 6)).show(ui, |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), view.theme.row()),
            direction::row_from_end(Align::Min),
            |ui| {
                is_dismissed = can_dismiss
                    && Button::icon_only(icons::CLOSE, &tr!("notice-dismiss"))
                        .tone(Tone::Bare)
                        .show(ui)
                        .clicked();
                if let Some((name, content)) = &notice.file
                    && Button::new(&tr!("notice-download"))
                        .icon(icons::DOWNLOAD)
                        .tone(Tone::Primary)
                        .show(ui)
                        .clicked()
                {
                    view.platform.files.download(name, content.as_bytes());
                }
                ui.with_layout(direction::column(), |ui| {
                    ui.add_space(view.theme.row() / 2.0 - 9.0);
                    let label = ui.add(
                        Label::new(
                            RichText::new(format!("{}  {}", icons::WARNING, notice.message))
                                .color(ink),
                        )
                        .wrap(),
                    );
                    label.widget_info(|| WidgetInfo::labeled(Role::Alert, true, &notice.message));
                });
            },
        );
    });
    is_dismissed
}
