//! The wall: a card for each student. Only the cards in view are painted.

use egui::accesskit::Role;
use egui::{
    Align, Color32, CursorIcon, Id, Layout, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind,
    Ui, WidgetInfo, vec2,
};
use runaway_class_client::Target;
use runaway_class_client::wall::{Card, Reason, ago};
use runaway_class_protocol::MemberId;
use runaway_words::tr;

use super::pieces::{ClassContext, Question, paint_scene};
use super::side;
use crate::forms::{paint_line, paragraph, primary};
use crate::icons;
use crate::theme::{self, CARD_RADIUS, GAP};
use crate::widgets::{Button, focus_ring, one_line, region};

const LEAST_CARD_WIDTH: f32 = 184.0;
const WORDS_HEIGHT: f32 = 52.0;
const SIDE_WIDTH: f32 = 300.0;
/// On a narrower page there is no side panel, and a card opens its project at once.
const LEAST_WIDTH_FOR_SIDE: f32 = 700.0;

#[derive(Default)]
pub struct Wall {
    chosen: Option<MemberId>,
}

/// Its icon, its colour, and whether its card has a border of that colour.
fn look(reason: &Reason, here: ClassContext<'_>) -> (&'static str, Color32, bool) {
    let theme = here.theme;
    match reason {
        Reason::Help(..) => (icons::HAND, theme.error, true),
        Reason::LongError { .. } | Reason::RepeatedError { .. } => {
            (icons::WARNING, theme.warning, true)
        }
        Reason::Failing { .. } => (icons::LOOP, theme.warning, true),
        Reason::Quiet { .. } => (icons::MOON, theme.quiet, false),
        Reason::HandedIn(Some(false)) => (icons::SEND, theme.warning, false),
        Reason::HandedIn(_) | Reason::Passed => (icons::CHECK_CIRCLE, here.theme.good(), false),
        Reason::With(_) => (icons::PEOPLE, theme.accent, false),
        Reason::Step { .. } | Reason::Working => (icons::PENCIL, theme.quiet, false),
        Reason::Offline | Reason::Absent => (icons::OFFLINE, theme.quiet, false),
    }
}

impl Wall {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, here: ClassContext<'_>) {
        let cards = here.class.cards();
        if cards.is_empty() {
            return welcome(ui, rect, here);
        }
        let has_side = rect.width() >= LEAST_WIDTH_FOR_SIDE;
        let (grid, side) = rect.split_left_right_at_x(rect.right() - SIDE_WIDTH);
        let grid = if has_side { grid.with_max_x(grid.right() - GAP) } else { rect };
        let mut inner = region(ui, grid, &tr!("class-tab-wall"));
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(&mut inner, |ui| self.show_cards(ui, here, &cards, has_side));
        if has_side {
            let chosen = cards.iter().find(|card| Some(card.student.id) == self.chosen);
            side::show(ui, side, here, chosen.unwrap_or(&cards[0]), &cards);
        }
    }

    fn show_cards(
        &mut self,
        ui: &mut Ui,
        here: ClassContext<'_>,
        cards: &[Card<'_>],
        has_side: bool,
    ) {
        let across = ((ui.available_width() + GAP) / (LEAST_CARD_WIDTH + GAP)).floor().max(2.0);
        let width = ((ui.available_width() + GAP) / across - GAP).floor();
        let size = vec2(width, (width * 9.0 / 16.0).round() + WORDS_HEIGHT);
        let rows = cards.len().div_ceil(across as usize) as f32;
        let (_, all) = ui.allocate_space(vec2(ui.available_width(), rows * (size.y + GAP) - GAP));
        for (index, card) in cards.iter().enumerate() {
            let place = vec2((index % across as usize) as f32, (index / across as usize) as f32);
            let rect = Rect::from_min_size(all.min + place * (size + vec2(GAP, GAP)), size);
            let id = card.student.id;
            let response = ui.interact(rect, Id::unique(("card", id)), Sense::click());
            let is_chosen = self.chosen == Some(id);
            response.widget_info(|| WidgetInfo {
                selected: Some(is_chosen),
                ..WidgetInfo::labeled(
                    Role::Button,
                    true,
                    format!("{}: {}", card.student.name, card.reason.words()),
                )
            });
            if ui.is_rect_visible(rect) {
                paint(ui, here, rect, card, is_chosen || response.hovered());
            }
            focus_ring(ui, &response, rect);
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                self.chosen = Some(id);
                if (is_chosen || !has_side) && card.student.work.is_some() {
                    here.open(Target::Student(id));
                }
            }
        }
    }
}

fn paint(ui: &Ui, here: ClassContext<'_>, rect: Rect, card: &Card<'_>, is_lit: bool) {
    let (theme, painter) = (here.theme, ui.painter());
    let fill = if is_lit { theme.accent_wash } else { theme.panel };
    painter.rect(rect, CARD_RADIUS, fill, theme.edge(is_lit), StrokeKind::Inside);
    let (scene, words) = rect.split_top_bottom_at_y(rect.bottom() - WORDS_HEIGHT);
    paint_scene(ui, scene, side::picture(ui, here, card));
    if !card.student.is_online {
        painter.rect_filled(scene, CARD_RADIUS - 2.0, theme.panel.gamma_multiply(0.6));
    }

    let (mut name, reason) = words.shrink2(vec2(10.0, 6.0)).split_top_bottom_at_fraction(0.5);
    if let Some(edited) = card.edited {
        let when =
            one_line(ui, &ago(edited, here.class.now()), theme::sans(11.0), theme.quiet, 76.0);
        name.max.x -= when.size().x + 4.0;
        painter.galley(name.right_center() + vec2(4.0, -when.size().y / 2.0), when, theme.quiet);
    }
    paint_line(ui, name, &card.student.name, theme::bold(13.5), theme.text);
    let (icon, color, has_border) = look(&card.reason, here);
    paint_line(ui, reason, &format!("{icon} {}", card.reason.words()), theme::small(), color);
    if has_border {
        painter.rect_stroke(rect, CARD_RADIUS, Stroke::new(3.0, color), StrokeKind::Inside);
    }
}

/// Before anyone has joined.
fn welcome(ui: &mut Ui, rect: Rect, here: ClassContext<'_>) {
    let mut ui = crate::widgets::card(ui, rect, &tr!("class-tab-wall"));
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.add_space((rect.height() / 2.0 - 130.0).max(0.0));
        ui.label(RichText::new(tr!("class-empty")).font(theme::bold(20.0)));
        paragraph(ui, &tr!("class-empty-hint"));
        if primary(&tr!("class-project-code")).icon(icons::QR_CODE).show(ui).clicked() {
            here.question(Question::Code);
        }
        ui.add_space(2.0 * GAP);
        paragraph(ui, &tr!("class-keep-link"));
        if Button::new(&tr!("class-private-link")).icon(icons::LOCK).show(ui).clicked() {
            here.question(Question::PrivateLink);
        }
    });
}
