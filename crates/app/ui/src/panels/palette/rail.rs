//! The palette's tabs: down its side, or across its top if it is short.

use egui::accesskit::Role;
use egui::scroll_area::{DragScroll, ScrollBarVisibility, ScrollSource};
use egui::{
    Align2, CursorIcon, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use runaway_editor::palette::Tab;

use crate::icons;
use crate::theme::{self, RADIUS, category_color};
use crate::view::View;
use crate::widgets::{focus_ring, one_line};

pub const WIDTH: f32 = 62.0;
/// An icon over a word, which is also enough for a finger.
const TAB_HEIGHTS: [f32; 2] = [44.0, 57.0];
const MARGIN: f32 = 3.0;

pub struct Rail<'a> {
    pub tabs: &'a [Tab],
    /// `None` during a search.
    pub open: Option<Tab>,
    /// The one that has what the lesson is about.
    pub ringed: Option<Tab>,
}

/// Whether all of the tabs fit down the side of a palette of this size.
pub fn fits_down(size: Vec2) -> bool {
    size.y >= Tab::ALL.len() as f32 * TAB_HEIGHTS[0] + 2.0 * MARGIN && size.x >= 250.0
}

/// If they do not all fit in a row, one is cut in half, which shows that there are more.
fn width_across(room: f32, count: usize) -> f32 {
    let least = WIDTH - 2.0 * MARGIN;
    if least * count as f32 <= room {
        return least;
    }
    let whole_tabs = (room / least - 0.5).floor().max(1.0);
    (room / (whole_tabs + 0.5)).max(least).floor()
}

fn icon(tab: Tab) -> &'static str {
    match tab {
        Tab::Move => icons::RUN,
        Tab::Looks => icons::SMILEY,
        Tab::Sound => icons::SPEAKER,
        Tab::Events => icons::LIGHTNING,
        Tab::Control => icons::FORK,
        Tab::Sense => icons::EYE,
        Tab::Maths => icons::CALCULATOR,
        Tab::Data => icons::CUBE,
        Tab::World => icons::GLOBE,
        Tab::Mine => icons::FUNCTION,
    }
}

impl Rail<'_> {
    /// Gives the tab that was clicked.
    pub fn show_down(&self, ui: &mut Ui, view: &View<'_>) -> Option<Tab> {
        let room = ui.max_rect().shrink(MARGIN);
        let height = (room.height() / Tab::ALL.len() as f32).floor().min(TAB_HEIGHTS[1]);
        let size = vec2(room.width(), height);
        let place =
            |index: usize| Rect::from_min_size(room.min + vec2(0.0, index as f32 * height), size);
        let mut clicked = None;
        for (index, &tab) in self.tabs.iter().enumerate() {
            if self.tab(ui, view, tab, place(index)).clicked() {
                clicked = Some(tab);
            }
        }
        clicked
    }

    /// Gives the tab that was clicked.
    pub fn show_across(&self, ui: &mut Ui, view: &View<'_>) -> Option<Tab> {
        let mut clicked = None;
        let width = width_across(ui.available_width(), self.tabs.len());
        // A bar would lie on the words.
        let strip =
            ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        // A mouse's wheel only goes up and down.
        ui.style_mut().always_scroll_the_only_direction = true;
        let source = ScrollSource { drag: DragScroll::Always, ..ScrollSource::default() };
        strip.scroll_source(source).id_salt("rail").show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &tab in self.tabs {
                let (_, rect) = ui.allocate_space(vec2(width, TAB_HEIGHTS[0]));
                if self.tab(ui, view, tab, rect).clicked() {
                    clicked = Some(tab);
                }
            }
        });
        clicked
    }

    fn tab(&self, ui: &Ui, view: &View<'_>, tab: Tab, rect: Rect) -> Response {
        let theme = view.theme;
        let label = tab.label();
        let is_open = self.open == Some(tab);
        let response = ui.interact(rect, egui::Id::unique(("rail", tab)), Sense::click());
        response.widget_info(|| WidgetInfo {
            selected: Some(is_open),
            ..WidgetInfo::labeled(Role::Button, true, &label)
        });
        let painter = ui.painter();
        if is_open || response.hovered() {
            let fill = if is_open { theme.accent_wash } else { theme.control_hovered };
            painter.rect(rect, RADIUS, fill, theme.edge(is_open), StrokeKind::Inside);
        }
        let color = theme.readable(category_color(tab.categories()[0]));
        let ink = if theme.is_stark { theme.text } else { color };
        let middle = rect.center();
        painter.text(
            middle - vec2(0.0, 8.0),
            Align2::CENTER_CENTER,
            icon(tab),
            theme::sans(20.0),
            ink,
        );
        let font = if is_open { theme::bold(11.0) } else { theme::sans(11.0) };
        let word = one_line(ui, &label, font, theme.text, rect.width() + MARGIN);
        painter.galley(middle + vec2(-word.size().x / 2.0, 6.0), word, theme.text);
        focus_ring(ui, &response, rect);
        if self.ringed == Some(tab) {
            view.ring_the_way(ui, rect.shrink(3.0));
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}
