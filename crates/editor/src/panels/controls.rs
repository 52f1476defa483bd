//! Play, Pause and Stop, and the run's clock.

use egui::{Align, Layout, Rect, RichText, Ui, vec2};
use runaway_words::tr;

use crate::actions::Order;
use crate::icons;
use crate::player::State;
use crate::theme::{self, GAP};
use crate::view::View;
use crate::widgets::{Button, Tone, card, region};

pub fn show(ui: &mut Ui, rect: Rect, view: &View<'_>) {
    let is_compact = rect.width() < 200.0;
    let mut ui =
        if is_compact { region(ui, rect, &tr!("play-controls")) } else { card(ui, rect, &tr!("play-controls")) };
    let state = view.player.state();
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), view.theme.row()),
        Layout::left_to_right(Align::Center),
        |ui| {
            let (icon, label) = if state == State::Playing {
                (icons::PAUSE, tr!("play-pause"))
            } else {
                (icons::PLAY, tr!("play-play"))
            };
            let width = if is_compact { view.theme.row() + GAP } else { 92.0 };
            if Button::new(&label).icon(icon).compact(is_compact).tone(Tone::Primary).width(width).show(ui).clicked() {
                view.emit(Order::PlayOrPause);
            }
            let stop = Order::Stop;
            if Button::new(&stop.label())
                .icon(icons::STOP)
                .compact(is_compact)
                .enabled(stop.is_enabled(view))
                .show(ui)
                .clicked()
            {
                view.emit(stop);
            }
            if let Some(run) = view.player.run().filter(|_| !is_compact) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.label(
                        RichText::new(tr!("unit-seconds", number = format!("{:.2}", run.now().seconds())))
                            .font(theme::code()),
                    );
                });
            }
        },
    );
}
