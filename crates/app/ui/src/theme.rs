//! Colours, sizes and fonts, named by their roles.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Id, Margin,
    Shadow, Stroke, TextStyle, Visuals, vec2,
};
use runaway_program::table::Category;

/// The editor's own face, so that text drawn by the platform can match it.
pub const SANS_FONT: &[u8] = include_bytes!("../../../../assets/fonts/sans.ttf");

pub const GAP: f32 = 8.0;
pub const PADDING: f32 = 12.0;
pub const RADIUS: f32 = 8.0;
pub const CARD_RADIUS: f32 = 10.0;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub fn color([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// From `0xRRGGBB`, as a model has its colours.
pub fn packed_color(packed: u32) -> Color32 {
    let [_, channels @ ..] = packed.to_be_bytes();
    color(channels)
}

pub const RUNNING: Color32 = rgb(0xFACC15);
pub const BREAKPOINT: Color32 = rgb(0xDC2626);
pub const GOOD: Color32 = rgb(0x15803D);
/// Behind white text, in both themes.
pub const PRIMARY: Color32 = rgb(0x5B3DF5);
pub const ON_COLOR: Color32 = Color32::WHITE;
/// Text on white, in both themes: in a slot, or in a bubble.
pub const INK: Color32 = rgb(0x1B2236);
pub const BAR: Color32 = rgb(0x1B2236);
pub const ON_BAR_QUIET: Color32 = rgb(0xAAB3CC);
pub const SWITCHED_OFF: Color32 = rgb(0x667085);
pub const AXES: [Color32; 3] = [rgb(0x16A34A), rgb(0xDC2626), rgb(0x2563EB)];

/// A block's colour, which is the same in both themes.
pub fn category_color(category: Category) -> Color32 {
    rgb(match category {
        Category::Turning => 0x2563EB,
        Category::Moving | Category::Together | Category::Solids | Category::Physics => 0x0F766E,
        Category::Looks
        | Category::Face
        | Category::Outfit
        | Category::Sound
        | Category::Music
        | Category::Pen => 0x7E22CE,
        Category::Camera | Category::Scene => 0x475569,
        Category::Curves => 0x1E40AF,
        Category::Copies => 0x9A3412,
        Category::Control => 0xB45309,
        Category::Events => 0x976300,
        Category::Sensing | Category::Asking => 0x0E7490,
        Category::Maths => 0x15803D,
        Category::Lists | Category::Text => 0x86198F,
        Category::Variables | Category::Charts => 0x4338CA,
        Category::Functions => 0xBE185D,
    })
}

pub fn sans(size: f32) -> FontId {
    FontId::new(size, FontFamily::Proportional)
}

pub fn body() -> FontId {
    sans(14.0)
}

pub fn small() -> FontId {
    sans(12.5)
}

pub fn bold(size: f32) -> FontId {
    thread_local!(static BOLD: FontFamily = FontFamily::Name("bold".into()));
    FontId::new(size, BOLD.with(Clone::clone))
}

pub fn code() -> FontId {
    FontId::new(13.0, FontFamily::Monospace)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub is_dark: bool,
    /// Targets are sized for a finger.
    pub is_touch: bool,
    /// Fills cannot tell things apart, so they have edges.
    pub is_stark: bool,
    /// Nothing slides or fades.
    pub is_calm: bool,
    /// Lines begin under the scroll bars, which must make room for themselves.
    is_from_right: bool,
    pub page: Color32,
    pub panel: Color32,
    /// Buttons and fields on a panel.
    pub control: Color32,
    pub control_hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub quiet: Color32,
    pub accent: Color32,
    pub accent_wash: Color32,
    pub error: Color32,
    pub error_wash: Color32,
    pub warning: Color32,
    pub warning_wash: Color32,
}

impl Theme {
    pub fn new(is_dark: bool, is_touch: bool) -> Self {
        let pick = |light, dark| rgb(if is_dark { dark } else { light });
        Self {
            is_dark,
            is_touch,
            is_stark: false,
            is_calm: false,
            is_from_right: runaway_words::is_right_to_left(),
            page: pick(0xEEF1F7, 0x0E1220),
            panel: pick(0xFFFFFF, 0x1C2238),
            control: pick(0xEEF1F7, 0x2B3350),
            control_hovered: pick(0xDFE4F0, 0x384266),
            line: pick(0xD5DAE6, 0x3C4668),
            text: pick(0x1B2236, 0xEEF1F7),
            quiet: pick(0x5B6580, 0xAAB3CC),
            accent: pick(0x5B3DF5, 0xB8A9FF),
            accent_wash: pick(0xE9E4FF, 0x35306B),
            error: pick(0xB91C1C, 0xFCA5A5),
            error_wash: pick(0xFEECEC, 0x4A2130),
            warning: pick(0x854D0E, 0xFDE68A),
            warning_wash: pick(0xFEF7DC, 0x433A20),
        }
    }

    /// For what has gone well.
    pub fn good(self) -> Color32 {
        if self.is_stark { self.text } else { self.readable(GOOD) }
    }

    /// With what the user has asked of every page: the colours of the page, its text and its links,
    /// and less motion.
    pub fn for_reader(self, forced: Option<[[u8; 3]; 3]>, is_calm: bool) -> Self {
        let Some(forced) = forced else { return Self { is_calm, ..self } };
        let [page, text, accent] = forced.map(color);
        let [panel, control, control_hovered, accent_wash, error_wash, warning_wash] = [page; 6];
        let [line, quiet] = [text; 2];
        let plain =
            Self { is_stark: true, is_calm, ..Self::new(page.intensity() < 0.5, self.is_touch) };
        Self {
            page,
            panel,
            control,
            control_hovered,
            line,
            text,
            quiet,
            accent,
            accent_wash,
            error_wash,
            warning_wash,
            ..plain
        }
    }

    /// Round what would otherwise be told only by its fill.
    pub fn edge(&self, is_chosen: bool) -> Stroke {
        match (self.is_stark, is_chosen) {
            (false, _) => Stroke::NONE,
            (true, false) => Stroke::new(1.0, self.text),
            (true, true) => Stroke::new(3.0, self.accent),
        }
    }

    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(Id::NULL)).unwrap_or(Self::new(false, false))
    }

    /// The least height of anything that can be pressed.
    pub fn row(&self) -> f32 {
        if self.is_touch { 44.0 } else { 30.0 }
    }

    /// A block's colour as text on a panel.
    pub fn readable(&self, color: Color32) -> Color32 {
        if self.is_dark { color.lerp_to_gamma(Color32::WHITE, 0.55) } else { color }
    }

    /// The inside of a block that holds others.
    pub fn wash(&self, color: Color32) -> Color32 {
        self.panel.lerp_to_gamma(color, if self.is_dark { 0.16 } else { 0.07 })
    }

    pub fn shadow(&self) -> Shadow {
        Shadow {
            offset: [0, 6],
            blur: 20,
            spread: 0,
            color: Color32::from_black_alpha(if self.is_dark { 130 } else { 50 }),
        }
    }

    pub fn install(self, context: &Context) {
        if context.data(|data| data.get_temp(Id::NULL)) == Some(self) {
            return;
        }
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
        context.all_styles_mut(|style| {
            let fonts = [
                (TextStyle::Small, small()),
                (TextStyle::Body, body()),
                (TextStyle::Button, body()),
                (TextStyle::Heading, bold(18.0)),
                (TextStyle::Monospace, code()),
            ];
            style.text_styles = fonts.into();
            style.interaction.selectable_labels = false;
            style.spacing.item_spacing = vec2(GAP, GAP);
            style.spacing.button_padding = vec2(10.0, 4.0);
            style.spacing.interact_size = vec2(self.row(), self.row());
            style.spacing.menu_margin = Margin::same(6);
            style.spacing.window_margin = Margin::same(20);
            style.spacing.tooltip_width = 280.0;
            // A thin bar always shows, so that a child can see there is more.
            style.spacing.scroll.dormant_handle_opacity = 0.35;
            style.spacing.scroll.floating_width = 4.0;
            style.spacing.scroll.floating_allocated_width =
                if self.is_from_right { 7.0 } else { 0.0 };
            style.visuals = self.visuals();
            let usual = egui::Style::default();
            (style.animation_time, style.scroll_animation) = if self.is_calm {
                (0.0, egui::style::ScrollAnimation::none())
            } else {
                (usual.animation_time, usual.scroll_animation)
            };
        });
    }

    fn visuals(&self) -> Visuals {
        let mut visuals = if self.is_dark { Visuals::dark() } else { Visuals::light() };
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, self.panel),
            (&mut widgets.inactive, self.control),
            (&mut widgets.hovered, self.control_hovered),
            (&mut widgets.active, self.accent_wash),
            (&mut widgets.open, self.control_hovered),
        ];
        for (state, fill) in states {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.expansion = 0.0;
            state.bg_stroke = self.edge(false);
            state.fg_stroke = Stroke::new(1.5, self.text);
            state.corner_radius = CornerRadius::from(RADIUS);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, self.line);
        widgets.active.bg_stroke = Stroke::new(2.0, self.accent);
        visuals.weak_text_color = Some(self.quiet);
        visuals.selection.bg_fill = self.accent_wash;
        visuals.selection.stroke = Stroke::new(2.0, self.accent);
        visuals.text_cursor.stroke = Stroke::new(2.0, self.accent);
        visuals.window_fill = self.panel;
        visuals.panel_fill = self.page;
        visuals.extreme_bg_color = self.control;
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.window_corner_radius = CARD_RADIUS.into();
        visuals.menu_corner_radius = CARD_RADIUS.into();
        visuals.window_shadow = self.shadow();
        visuals.popup_shadow = self.shadow();
        visuals
    }
}

/// Those that are in the first download.
pub fn fonts() -> FontDefinitions {
    let faces: [(&str, &'static [u8]); 4] = [
        ("sans", SANS_FONT),
        ("bold", include_bytes!("../../../../assets/fonts/bold.ttf")),
        ("code", include_bytes!("../../../../assets/fonts/code.ttf")),
        ("icons", include_bytes!("../../../../assets/fonts/icons.ttf")),
    ];
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.extend(
        faces.map(|(name, bytes)| (name.to_owned(), Arc::new(FontData::from_static(bytes)))),
    );
    // Phosphor's icons stand on the baseline, which is too high beside text.
    fonts
        .font_data
        .entry("icons".to_owned())
        .and_modify(|icons| Arc::make_mut(icons).tweak.y_offset_factor = 0.07);
    for (font, face) in [(body(), "sans"), (bold(14.0), "bold"), (code(), "code")] {
        let mut names = [face, "sans", "icons"].map(str::to_owned).to_vec();
        names.dedup();
        fonts.families.insert(font.family, names);
    }
    fonts
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG 2 defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(|color| {
            let linear = egui::Rgba::from(color);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn all_text_has_enough_contrast() {
        let blocks = runaway_program::table::COMMANDS
            .iter()
            .map(|row| row.category)
            .chain([Category::Functions])
            .map(category_color);
        let mut pairs: Vec<_> = blocks
            .clone()
            .chain([PRIMARY, SWITCHED_OFF, BAR])
            .map(|color| (ON_COLOR, color))
            .collect();
        pairs.push((ON_BAR_QUIET, BAR));
        for theme in [false, true].map(|is_dark| Theme::new(is_dark, false)) {
            for text in [theme.text, theme.quiet, theme.accent, theme.error] {
                pairs.extend(
                    [theme.page, theme.panel, theme.control, theme.accent_wash]
                        .map(|ground| (text, ground)),
                );
            }
            pairs.extend([(theme.error, theme.error_wash), (theme.warning, theme.warning_wash)]);
            pairs.extend(blocks.clone().map(|color| (theme.readable(color), theme.panel)));
        }
        pairs.retain(|&(text, ground)| contrast(text, ground) < 4.5);
        assert_eq!(pairs, []);
    }
}
