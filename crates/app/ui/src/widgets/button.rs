//! Buttons.

use egui::accesskit::Role;
use egui::{
    Color32, CursorIcon, Id, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::focus_ring;
use crate::icons;
use crate::theme::{self, GAP, RADIUS, Theme};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Primary,
    /// No fill until it is pointed at.
    Bare,
    /// On the dark bar at the top.
    Bar,
}

pub struct Button<'a> {
    label: &'a str,
    icon: &'a str,
    shows_label: bool,
    has_caret: bool,
    tone: Tone,
    enabled: bool,
    chosen: Option<bool>,
    width: f32,
    most_width: f32,
    padding: f32,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            icon: "",
            shows_label: true,
            has_caret: false,
            tone: Tone::Plain,
            enabled: true,
            chosen: None,
            width: 0.0,
            most_width: f32::INFINITY,
            padding: 10.0,
        }
    }

    /// Its label is its name and its tooltip.
    pub fn icon_only(icon: &'a str, label: &'a str) -> Self {
        Self::new(label).icon(icon).compact(true)
    }

    pub fn icon(self, icon: &'a str) -> Self {
        Self { icon, ..self }
    }

    /// Shows only the icon.
    pub fn compact(self, compact: bool) -> Self {
        Self { shows_label: !compact, ..self }
    }

    pub fn caret(self) -> Self {
        Self { has_caret: true, ..self }
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it a switch or a tab.
    pub fn chosen(self, chosen: bool) -> Self {
        Self { chosen: Some(chosen), ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Its words wrap, if they would make it wider than this.
    pub fn at_most(self, most_width: f32) -> Self {
        Self { most_width, ..self }
    }

    /// For one of many in a row.
    pub fn tight(self) -> Self {
        Self { padding: 5.5, ..self }
    }

    /// Shows one that destroys something, and says whether it [was clicked](is_clicked_once).
    pub fn destroys(self, ui: &mut Ui) -> bool {
        is_clicked_once(&self.show(ui))
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = Theme::of(ui.ctx());
        let words = [
            self.icon,
            if self.shows_label { self.label } else { "" },
            if self.has_caret { icons::CARET_DOWN } else { "" },
        ];
        let text = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let font = if self.shows_label { theme::body() } else { theme::sans(16.0) };
        let room = self.most_width - 2.0 * self.padding;
        let galley = ui.painter().layout(text, font, Color32::PLACEHOLDER, room);
        let natural = if self.shows_label { galley.size().x + 2.0 * self.padding } else { 0.0 };
        let size =
            vec2(natural.max(self.width), galley.size().y + GAP).max(Vec2::splat(theme.row()));
        let (rect, response) = ui
            .allocate_exact_size(size, if self.enabled { Sense::click() } else { Sense::hover() });
        response.widget_info(|| WidgetInfo {
            selected: self.chosen,
            ..WidgetInfo::labeled(Role::Button, self.enabled, self.label)
        });

        let is_hot = self.enabled && response.hovered();
        let (fill, ink) = match (self.tone, is_hot) {
            (Tone::Bar, _) if self.chosen == Some(true) => (theme::ON_COLOR, theme::INK),
            _ if self.chosen == Some(true) => (theme.accent_wash, theme.accent),
            (Tone::Primary, _) => (
                theme::PRIMARY.lerp_to_gamma(Color32::BLACK, if is_hot { 0.15 } else { 0.0 }),
                theme::ON_COLOR,
            ),
            (Tone::Bar, _) => {
                (Color32::from_white_alpha(if is_hot { 30 } else { 0 }), theme::ON_COLOR)
            }
            (_, true) => (theme.control_hovered, theme.text),
            (Tone::Bare, false) => (Color32::TRANSPARENT, theme.quiet),
            (Tone::Plain, false) => (theme.control, theme.text),
        };
        ui.painter().rect(
            rect,
            RADIUS,
            fill,
            theme.edge(is_hot || self.chosen == Some(true)),
            StrokeKind::Inside,
        );
        ui.painter().galley(
            rect.center() - galley.size() / 2.0,
            galley,
            ink.gamma_multiply(if self.enabled { 1.0 } else { 0.4 }),
        );
        focus_ring(ui, &response, rect);
        let response = if self.enabled {
            response.on_hover_cursor(CursorIcon::PointingHand)
        } else {
            response
        };
        if self.shows_label { response } else { response.on_hover_text(self.label) }
    }
}

/// Two buttons, of which one is chosen.
pub fn choose<T: PartialEq>(ui: &mut Ui, value: &mut T, choices: [(T, String); 2]) {
    ui.horizontal_wrapped(|ui| {
        for (choice, label) in choices {
            if Button::new(&label).chosen(choice == *value).show(ui).clicked() {
                *value = choice;
            }
        }
    });
}

/// For a control that destroys something, or gives way to others. Another may then be under the
/// pointer, so the second half of a double click does not count.
pub fn is_clicked_once(response: &Response) -> bool {
    if !response.clicked_by(egui::PointerButton::Primary) {
        return response.clicked();
    }
    // A finger wanders further between its taps than egui allows.
    let context = &response.ctx;
    let now = context.input(|input| input.time);
    let id = Id::unique("last destroying click");
    let last: Option<(f64, Rect)> = context.data(|data| data.get_temp(id));
    context.data_mut(|data| data.insert_temp(id, (now, response.rect)));
    let delay = context.options(|options| options.input_options.max_double_click_delay);
    let is_repeat =
        last.is_some_and(|(then, rect)| now - then < delay && rect.intersects(response.rect));
    !is_repeat && !response.double_clicked() && !response.triple_clicked()
}
