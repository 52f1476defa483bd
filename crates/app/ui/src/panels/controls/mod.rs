//! The buttons that play, step and stop, the clock, and the timeline under them.

mod bars;
mod strip;

use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder, vec2};
use runaway_editor::PlayAction;
use runaway_editor::player::State;
use runaway_lesson::Point;
use runaway_runtime::{Time, number_words};
use runaway_words::{decimal, tr};

use self::strip::Strip;
use crate::command::Command;
use crate::icons;
use crate::kept::keep;
use crate::request::Request;
use crate::theme::{self, GAP};
use crate::view::View;
use crate::widgets::{Button, Tone, card, menu, menu_item};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const ZOOM_STEP: f64 = 2.0;

#[derive(Default)]
pub struct Controls {
    strip: Strip,
}

/// A time as the clock and the monitor show it.
pub fn clock(time: Time) -> String {
    tr!("unit-seconds", number = decimal(&format!("{:.2}", time.seconds())))
}

pub fn focus(context: &egui::Context) {
    context.memory_mut(|memory| memory.request_focus(strip::id()));
}

/// Play and Stop.
pub fn transport(ui: &mut Ui, view: &View<'_>, is_play_compact: bool, is_stop_compact: bool) {
    let is_playing = view.player.state() == State::Playing;
    let (icon, label) = if is_playing {
        (icons::PAUSE, tr!("play-pause"))
    } else {
        (icons::PLAY, tr!("play-play"))
    };
    let width = if is_play_compact { view.theme.row() + GAP } else { 88.0 };
    let play = Button::new(&label)
        .icon(icon)
        .compact(is_play_compact)
        .tone(Tone::Primary)
        .width(width)
        .show(ui);
    if !is_playing {
        view.ring(ui, play.rect, Point::Play);
    }
    if play.clicked() {
        Command::PlayOrPause.send(view);
    }
    command_button(ui, view, Command::Stop, &Command::Stop.label(), icons::STOP, is_stop_compact);
}

fn command_button(
    ui: &mut Ui,
    view: &View<'_>,
    command: Command,
    label: &str,
    icon: &str,
    is_compact: bool,
) {
    let response = Button::new(label)
        .icon(icon)
        .compact(is_compact)
        .enabled(command.is_enabled(view))
        .show(ui);
    let response = if is_compact || label == command.label() {
        response
    } else {
        response.on_hover_text(command.label())
    };
    if response.clicked() {
        command.send(view);
    }
}

impl Controls {
    pub fn steer(&mut self, ui: &Ui, view: &View<'_>) {
        self.strip.steer(ui, view);
    }

    /// `is_tall` says whether the student has made the timeline taller, if that can be done here.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, is_tall: Option<bool>) {
        let mut ui = card(ui, rect, &tr!("play-controls"));
        let row = view.theme.row();
        let below = ui.max_rect().with_min_y(ui.max_rect().top() + row + 6.0);
        let is_inline = below.height() < 16.0;
        let size = vec2(ui.available_width(), row);
        let between =
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let spare = size.x - 6.0 * (row - 30.0) - if is_inline { 180.0 } else { 0.0 };
                let key = ("controls", rect, Command::StepBack.is_enabled(view));
                let used = keep(ui, view, key, |ui| buttons(ui, view, spare));
                ui.advance_cursor_after_rect(used);
                let from_right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(is_tall) = is_tall.filter(|_| ui.available_width() >= row + 60.0) {
                        height_button(ui, view, is_tall);
                    }
                    reading(ui, view)
                });
                from_right.inner
            });
        if is_inline {
            if between.inner.width() >= 60.0 {
                self.strip.show(&mut ui, between.inner.shrink2(vec2(2.0, -3.0)), view);
            }
            return;
        }
        let has_buttons = below.height() >= 2.0 * row;
        let (strip, buttons) =
            below.split_left_right_at_x(below.right() - if has_buttons { row + 2.0 } else { 0.0 });
        self.strip.show(&mut ui, strip, view);
        if has_buttons {
            let mut ui = ui
                .new_child(UiBuilder::new().max_rect(buttons).layout(Layout::top_down(Align::Max)));
            ui.spacing_mut().item_spacing.y = 0.0;
            for (icon, label, factor) in zooms() {
                if Button::icon_only(icon, &label).tone(Tone::Bare).show(&mut ui).clicked() {
                    zoom(view, factor);
                }
            }
        }
    }
}

/// They have their words as far as `spare` allows.
fn buttons(ui: &mut Ui, view: &View<'_>, spare: f32) {
    transport(ui, view, spare < 330.0, spare < 560.0);
    let is_compact = spare < 520.0;
    command_button(ui, view, Command::StepBack, &tr!("time-back"), icons::STEP_BACK, is_compact);
    command_button(ui, view, Command::Step, &tr!("time-step"), icons::STEP, is_compact);
    pace(ui, view);
    let label = Command::Loop.label();
    let button = Button::icon_only(icons::LOOP, &label).chosen(view.player.settings.loops);
    if spare >= 600.0 && button.show(ui).clicked() {
        Command::Loop.send(view);
    }
}

fn height_button(ui: &mut Ui, view: &View<'_>, is_tall: bool) {
    let (icon, label) = if is_tall {
        (icons::CARET_UP, tr!("time-shorter"))
    } else {
        (icons::CARET_DOWN, tr!("time-taller"))
    };
    if Button::icon_only(icon, &label).tone(Tone::Bare).show(ui).clicked() {
        view.emit(Request::ToggleTimeline);
    }
}

fn zooms() -> [(&'static str, String, f64); 2] {
    [
        (icons::ZOOM_IN, tr!("time-zoom-in"), ZOOM_STEP),
        (icons::ZOOM_OUT, tr!("time-zoom-out"), 1.0 / ZOOM_STEP),
    ]
}

/// About the moment on show.
fn zoom(view: &View<'_>, factor: f64) {
    let span = view.player.span();
    view.emit(PlayAction::Zoom(Some(
        span.zoomed(factor, span.share_at(view.player.moment().time).clamp(0.0, 1.0)),
    )));
}

fn pace(ui: &mut Ui, view: &View<'_>) {
    let settings = &view.player.settings;
    let times = |speed: f64| tr!("time-times", number = decimal(&number_words(speed)));
    let label = times(settings.speed);
    let button = Button::new(&label).caret().tight().show(ui);
    menu(&button.on_hover_text(tr!("time-pace")), 230.0, |ui| {
        for speed in SPEEDS {
            if menu_item(ui, &times(speed), icons::tick(speed == settings.speed), true).clicked() {
                view.emit(PlayAction::Speed(speed));
            }
        }
        ui.add(egui::Separator::default().spacing(7.0));
        if menu_item(ui, &Command::Loop.label(), icons::tick(settings.loops), true).clicked() {
            Command::Loop.send(view);
        }
        for (_, label, factor) in zooms() {
            if menu_item(ui, &label, "", true).clicked() {
                zoom(view, factor);
            }
        }
        if menu_item(ui, &tr!("time-whole"), "", view.player.span() != view.player.whole_span())
            .clicked()
        {
            view.emit(PlayAction::Zoom(None));
        }
    });
}

/// The time on show, and the length of the run if there is room. It is laid out from the right, in
/// a width that does not change as time goes by. Gives the room that is left.
fn reading(ui: &mut Ui, view: &View<'_>) -> Rect {
    let room = ui.available_rect_before_wrap();
    let now = view.player.moment().time;
    let end = view.player.timeline().and_then(|timeline| timeline.ending());
    let text = |words: String| RichText::new(words).font(theme::code());
    let has_both = room.width() > 330.0;
    match end {
        Some((end, _)) if has_both => {
            ui.label(text(format!("/ {}", clock(end))).weak());
            ui.label(text(decimal(&format!("{:.2}", now.min(end).seconds()))));
        }
        _ if room.width() > 56.0 => _ = ui.label(text(clock(now))),
        _ => {}
    }
    room.with_max_x(room.right() - if has_both { 126.0 } else { 64.0 })
}
