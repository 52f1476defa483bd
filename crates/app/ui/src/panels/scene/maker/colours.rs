//! A choice's colours, and the sliders that mix any other.

use egui::accesskit::Role;
use egui::ecolor::HsvaGamma;
use egui::{Color32, Id, Key, Modifiers, Rect, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};
use runaway_editor::{Action, outfits};
use runaway_program::BlockId;
use runaway_program::outfit::{value_of, word_for};
use runaway_words::tr;

use super::{Wearer, mark_chosen};
use crate::view::View;
use crate::widgets::{Button, field, focus_ring, hold_arrows, take_key};
use crate::{icons, theme};

/// A slider's track is painted in so many steps.
const BANDS: usize = 36;
const KEY_STEP: f32 = 0.02;

/// The colour that is being mixed.
pub struct Mixing {
    /// A character, and a place among its choices.
    about: (BlockId, usize),
    /// Hue, strength and brightness. They are kept, since a grey has no hue to read back.
    shares: [f32; 3],
    /// Its code, as far as that has been typed.
    typed: String,
    /// The colour that those two are of.
    value: u32,
}

fn mixed([h, s, v]: [f32; 3]) -> u32 {
    let [red, green, blue, _] = Color32::from(HsvaGamma { h, s, v, a: 1.0 }).to_array();
    u32::from_be_bytes([0, red, green, blue])
}

impl Mixing {
    fn new(about: (BlockId, usize), value: u32) -> Self {
        let HsvaGamma { h, s, v, .. } = theme::packed_color(value).into();
        Self { about, shares: [h, s, v], typed: format!("#{value:06x}"), value }
    }
}

pub fn show(
    ui: &mut Ui,
    view: &View<'_>,
    wearer: Wearer<'_>,
    place: usize,
    mixing: &mut Option<Mixing>,
) {
    let choice = &wearer.model.wardrobe.choices[place];
    let about = (wearer.character.block, place);
    let now = wearer.outfit.chosen[place];
    let what = outfits::label(&choice.name);
    let side = view.theme.row().max(32.0);
    ui.horizontal_wrapped(|ui| {
        let own = (!choice.colours.contains(&now)).then_some(now);
        for value in choice.colours.iter().copied().chain(own) {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
            let name = tr!("slot-label", what = what, text = outfits::value_label(choice, value));
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, value == now, &name));
            let radius = side / 2.0 - if value == now { 4.5 } else { 2.0 };
            ui.painter().circle(
                rect.center(),
                radius,
                theme::packed_color(value),
                Stroke::new(1.0, view.theme.quiet),
            );
            mark_chosen(ui, rect, side / 2.0, value == now);
            focus_ring(ui, &response, rect);
            if response.clicked() && value != now {
                wearer.choose(view, place, value, Action::Edit);
            }
        }
        let is_open = mixing.as_ref().is_some_and(|mixing| mixing.about == about);
        let label = tr!("maker-any-colour", choice = what);
        if Button::icon_only(icons::SLIDERS, &label).chosen(is_open).show(ui).clicked() {
            *mixing = (!is_open).then(|| Mixing::new(about, now));
        }
    });

    let Some(mixing) = mixing.as_mut().filter(|mixing| mixing.about == about) else { return };
    if mixing.value != now {
        *mixing = Mixing::new(about, now);
    }
    for (index, key) in ["maker-hue", "maker-strength", "maker-brightness"].into_iter().enumerate()
    {
        if slider(ui, view, &tr!(key), &mut mixing.shares, index) {
            mixing.value = mixed(mixing.shares);
            mixing.typed = word_for(choice, mixing.value);
            wearer.choose(view, place, mixing.value, Action::Adjust);
        }
    }
    let id = Id::unique("colour code");
    if field(ui, id, &mut mixing.typed, &tr!("maker-code"), 120.0).changed() {
        // Three digits would be a colour too, but they are half of a code more often than not.
        let typed = mixing.typed.trim().trim_start_matches('#');
        let code = if typed.len() == 6 { format!("#{typed}") } else { String::new() };
        if let Ok(value) = value_of(choice, &code).or_else(|_| value_of(choice, typed)) {
            *mixing = Mixing { typed: mixing.typed.clone(), ..Mixing::new(about, value) };
            wearer.choose(view, place, value, Action::TypeInto);
        }
    }
}

/// For one of `shares`. Returns whether it has been moved.
fn slider(ui: &mut Ui, view: &View<'_>, name: &str, shares: &mut [f32; 3], index: usize) -> bool {
    let size = vec2(ui.available_width(), view.theme.row());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let track = rect.shrink2(vec2(10.0, size.y / 2.0 - 7.0));
    let before = shares[index];
    if let Some(pointer) = response.interact_pointer_pos() {
        response.request_focus();
        shares[index] = (pointer.x - track.left()) / track.width().max(1.0);
    }
    if response.has_focus() {
        hold_arrows(&response);
        let steps = [
            (Key::ArrowLeft, -KEY_STEP),
            (Key::ArrowRight, KEY_STEP),
            (Key::Home, -1.0),
            (Key::End, 1.0),
        ];
        for (key, step) in steps {
            shares[index] += if take_key(ui, Modifiers::NONE, key) { step } else { 0.0 };
        }
    }
    shares[index] = shares[index].clamp(0.0, 1.0);
    let percent = f64::from(shares[index] * 100.0).round();
    response.widget_info(|| WidgetInfo {
        value: Some(percent),
        ..WidgetInfo::labeled(Role::Slider, true, name)
    });

    let x = |share: f32| egui::lerp(track.x_range(), share);
    for band in 0..BANDS {
        let [from, to] = [band, band + 1].map(|edge| edge as f32 / BANDS as f32);
        // Hues are shown strong and bright, or a dark colour's could not be told apart.
        let mut own = if index == 0 { [0.0, 0.8, 1.0] } else { *shares };
        own[index] = (from + to) / 2.0;
        let strip = Rect::from_x_y_ranges(x(from)..=x(to) + 0.5, track.y_range());
        ui.painter().rect_filled(strip, 0.0, theme::packed_color(mixed(own)));
    }
    let knob = pos2(x(shares[index]), track.center().y);
    ui.painter().circle(
        knob,
        9.0,
        theme::packed_color(mixed(*shares)),
        Stroke::new(2.0, view.theme.text),
    );
    focus_ring(ui, &response, rect);
    response.on_hover_text(name);
    shares[index] != before
}
