//! A number pad, for fingers.

use egui::{Ui, vec2};
use runaway_words::tr;

use crate::icons;
use crate::widgets::{Button, Tone};

#[derive(Default)]
pub struct Pad {
    /// While the field still holds this, a digit starts a new number.
    untouched: Option<String>,
    /// ± came first, so that number is to be negative.
    has_minus: bool,
}

impl Pad {
    pub fn over(number: &str) -> Self {
        Self { untouched: Some(number.to_owned()), has_minus: false }
    }

    fn press(&mut self, key: &str, typed: &mut String) {
        let is_untouched = self.untouched.take().is_some_and(|untouched| untouched == *typed);
        if key == "±" {
            *typed = typed.strip_prefix('-').map_or_else(|| format!("-{typed}"), str::to_owned);
            self.has_minus = !self.has_minus;
            self.untouched = is_untouched.then(|| typed.clone());
        } else if is_untouched {
            *typed = format!("{}{key}", if self.has_minus { "-" } else { "" });
        } else {
            *typed += key;
        }
    }

    /// Changes `typed`. Returns whether OK was pressed.
    pub fn show(&mut self, ui: &mut Ui, typed: &mut String) -> bool {
        let width = ((ui.available_width() - 14.0) / 3.0).floor();
        let point = tr!("decimal-separator");
        let mut is_entered = false;
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for keys in [["7", "8", "9"], ["4", "5", "6"], ["1", "2", "3"], ["±", "0", &point]] {
                ui.horizontal(|ui| {
                    for key in keys {
                        if Button::new(key).width(width).show(ui).clicked() {
                            self.press(key, typed);
                        }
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
                    self.untouched = None;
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
}
