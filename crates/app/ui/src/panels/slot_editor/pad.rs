//! A number pad, for fingers.

use egui::{Ui, vec2};
use runaway_words::tr;

use crate::icons;
use crate::widgets::{Button, Tone};

/// Changes `typed`. While that is still as it was `before`, a digit starts a new number. Returns
/// whether OK was pressed.
pub fn show(ui: &mut Ui, typed: &mut String, before: &mut String) -> bool {
    let width = ((ui.available_width() - 14.0) / 3.0).floor();
    let mut is_entered = false;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for keys in [["7", "8", "9"], ["4", "5", "6"], ["1", "2", "3"], ["±", "0", "."]] {
            ui.horizontal(|ui| {
                for key in
                    keys.into_iter().filter(|key| Button::new(key).width(width).show(ui).clicked())
                {
                    *typed = match (key, typed.strip_prefix('-')) {
                        ("±", Some(positive)) => positive.to_owned(),
                        ("±", None) => format!("-{typed}"),
                        _ if typed == before => key.to_owned(),
                        _ => format!("{typed}{key}"),
                    };
                    // No typed text is this, so from now on digits are added and the result is
                    // always taken.
                    *before = "\0".to_owned();
                }
            });
        }
        ui.horizontal(|ui| {
            if Button::icon_only(icons::BACKSPACE, &tr!("slot-rub-out"))
                .width(width)
                .show(ui)
                .clicked()
            {
                typed.pop();
            }
            is_entered = Button::new(&tr!("dialog-ok"))
                .tone(Tone::Primary)
                .width(2.0 * width + 3.0)
                .show(ui)
                .clicked();
        });
    });
    is_entered
}
