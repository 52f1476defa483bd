//! The rows of the model maker's form.

use egui::{Align, Label, RichText, Ui, vec2};
use glam::Vec3;
use runaway_editor::{RigAction, RigChange};
use runaway_model::rig::Change;
use runaway_program::table::Unit;

use crate::direction;
use crate::theme;
use crate::view::View;
use crate::widgets::hint;

const LABEL_WIDTH: f32 = 64.0;

pub fn title(ui: &mut Ui, title: &str, explanation: &str) {
    ui.add_space(6.0);
    ui.add(Label::new(RichText::new(title).font(theme::bold(13.5))).wrap());
    if !explanation.is_empty() {
        hint(ui, explanation);
    }
}

/// Controls after a word that says what they are.
pub fn row(ui: &mut Ui, view: &View<'_>, word: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        let size = vec2(LABEL_WIDTH, view.theme.row());
        ui.allocate_ui_with_layout(size, direction::row(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(word);
        });
        controls(ui);
    });
}

/// `change` says what a new number does.
pub fn number(
    ui: &mut Ui,
    view: &View<'_>,
    part: usize,
    (name, shown, unit): (&str, f64, Unit),
    change: impl FnOnce(f64) -> Change,
) -> bool {
    let Some((number, is_dragged)) =
        view.number_field(ui, name, (shown * 1000.0).round() / 1000.0 + 0.0, unit)
    else {
        return false;
    };
    let make = if is_dragged { RigChange::AdjustPart } else { RigChange::Part };
    view.emit(RigAction::Change(make(part, change(number))));
    true
}

/// X, Y and Z. `change` is given how far the point is to move.
pub fn point(
    ui: &mut Ui,
    view: &View<'_>,
    part: usize,
    name: &str,
    point: Vec3,
    change: fn(Vec3) -> Change,
) {
    ui.horizontal_wrapped(|ui| {
        for (axis, letter) in ["x", "y", "z"].into_iter().enumerate() {
            let letter = runaway_words::tr!(&format!("param-{letter}"));
            ui.label(RichText::new(&letter).weak());
            number(
                ui,
                view,
                part,
                (&format!("{name} {letter}"), point[axis].into(), Unit::Metres),
                |metres| change(Vec3::AXES[axis] * (metres as f32 - point[axis])),
            );
        }
    });
}
