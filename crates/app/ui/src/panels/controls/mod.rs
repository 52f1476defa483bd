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
use crate::theme::{self, GAP};
use crate::view::View;
use crate::widgets::{Button, Tone, card, menu, menu_item, region};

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

/// Only Play and Stop, for a page whose panels take turns.
pub fn play_and_stop(ui: &mut Ui, rect: Rect, view: &View<'_>) {
    region(ui, rect, &tr!("play-controls"))
        .horizontal(|ui| transport(ui, view, rect.width() < 200.0, rect.width() < 200.0));
}

fn transport(ui: &mut Ui, view: &View<'_>, is_play_compact: bool, is_stop_compact: bool) {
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

    /// Without `has_transport`, Play and Stop are elsewhere.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, has_transport: bool) {
        let mut ui = card(
            ui,
            rect,
            &if has_transport { tr!("play-controls") } else { tr!("time-controls") },
        );
        let row = view.theme.row();
        let width = ui.available_width() + if has_transport { 0.0 } else { 130.0 };
        let spare = width - 5.0 * (row - 30.0);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), row),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if has_transport {
                    transport(ui, view, spare < 370.0, spare < 520.0);
                }
                command_button(
                    ui,
                    view,
                    Command::StepBack,
                    &tr!("time-back"),
                    icons::STEP_BACK,
                    spare < 480.0,
                );
                command_button(
                    ui,
                    view,
                    Command::Step,
                    &tr!("time-step"),
                    icons::STEP,
                    spare < 480.0,
                );
                pace(ui, view);
                if spare >= 520.0
                    && Button::icon_only(icons::LOOP, &Command::Loop.label())
                        .chosen(view.player.settings.loops)
                        .show(ui)
                        .clicked()
                {
                    Command::Loop.send(view);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| reading(ui, view));
            },
        );
        let below = ui.max_rect().with_min_y(ui.max_rect().top() + row + 6.0);
        let has_buttons = below.height() >= 2.0 * row;
        let (strip, buttons) =
            below.split_left_right_at_x(below.right() - if has_buttons { row + 2.0 } else { 0.0 });
        if strip.height() >= 16.0 {
            self.strip.show(&ui, strip, view);
        }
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

/// The time on show, and the length of the run if there is room. Laid out from the right.
fn reading(ui: &mut Ui, view: &View<'_>) {
    let now = view.player.moment().time;
    let end = view.player.timeline().and_then(|timeline| timeline.ending());
    let text = |words: String| RichText::new(words).font(theme::code());
    match end {
        Some((end, _)) if ui.available_width() > 135.0 => {
            ui.label(text(format!(" / {}", clock(end))).weak());
            ui.label(text(decimal(&format!("{:.2}", now.min(end).seconds()))));
        }
        _ if ui.available_width() > 56.0 => _ = ui.label(text(clock(now))),
        _ => {}
    }
}
