//! The Traversal Monitor: what has happened up to the moment on show, and what is running then.

mod inside;
mod story;
mod verdict;

use egui::accesskit::Role;
use egui::{
    Align, Align2, Color32, CursorIcon, Id, Layout, Rect, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use runaway_program::BlockId;
use runaway_runtime::Moment;
use runaway_words::tr;

use super::stage::Departure;
use crate::actions::Action;
use crate::icons;
use crate::theme::{self, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, card, focus_ring, heading, hint, menu, menu_item, one_line};

const LINE_HEIGHT: f32 = 24.0;
/// The menu of characters lists no more than this.
const MOST_FILTERS: usize = 100;

#[derive(Default)]
pub struct Monitor {
    /// The `add` block of the one character whose lines are shown.
    only: Option<BlockId>,
    shows_variables: bool,
    /// The moment that the list last scrolled to its end for.
    seen: Option<Moment>,
}

struct Line {
    /// In the margin.
    when: String,
    text: String,
    color: Color32,
    indent: f32,
    block: Option<BlockId>,
    moment: Option<Moment>,
}

impl Line {
    fn new(text: String, color: Color32) -> Self {
        Self { when: String::new(), text, color, indent: 0.0, block: None, moment: None }
    }
}

impl Monitor {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, departures: &[Departure]) {
        let mut ui = card(ui, rect, &tr!("monitor-title"));
        ui.spacing_mut().item_spacing.y = 0.0;
        self.only = self.only.filter(|&block| view.workspace.character(block).is_some());
        heading(&mut ui, &tr!("monitor-title"), |ui| self.choices(ui, view));
        let Some(run) = view.player.run() else {
            return hint(&mut ui, &if self.shows_variables { tr!("inside-empty") } else { tr!("monitor-empty") });
        };
        let list =
            ScrollArea::vertical().id_salt(self.shows_variables).auto_shrink(false).min_scrolled_height(LINE_HEIGHT);
        if self.shows_variables {
            let lines = inside::lines(view, run);
            list.show_rows(&mut ui, LINE_HEIGHT, lines.len(), |ui, shown| {
                shown.for_each(|index| paint(ui, view, index, &lines[index]))
            });
            return;
        }
        let departed = departures.iter().filter(|gone| self.only.is_none_or(|only| only == gone.character));
        if let Some(gone) = departed.max_by_key(|gone| gone.time) {
            departure(&mut ui, view, gone);
        }
        let items = story::items(view, run, self.only);
        // After a jump, the newest line is the one that was asked about.
        let has_jumped = self.seen.replace(run.moment()) != Some(run.moment())
            && view.player.state() != crate::player::State::Playing;
        let end = (items.len() as f32 * LINE_HEIGHT - ui.available_height()).max(0.0);
        let list = if has_jumped { list.vertical_scroll_offset(end) } else { list };
        list.stick_to_bottom(true).show_rows(&mut ui, LINE_HEIGHT, items.len(), |ui, shown| {
            shown.for_each(|index| paint(ui, view, index, &story::line(view, run, &items[index])));
        });
    }

    /// Laid out from the right.
    fn choices(&mut self, ui: &mut Ui, view: &View<'_>) {
        let is_narrow = ui.available_width() < 340.0;
        let label = tr!("inside-title");
        let button =
            Button::new(&label).icon(if is_narrow { icons::CODE } else { "" }).compact(is_narrow).tone(Tone::Bare);
        self.shows_variables ^= button.chosen(self.shows_variables).show(ui).clicked();
        let characters = &view.workspace.declarations.characters;
        if self.shows_variables || characters.len() < 2 && self.only.is_none() {
            return;
        }
        let chosen = self.only.and_then(|block| view.workspace.character(block));
        let label =
            chosen.map_or_else(|| tr!("monitor-everyone"), |character| tr!("monitor-only", name = character.name));
        let button = Button::new(&label).icon(icons::FILTER).compact(is_narrow).tone(Tone::Bare);
        menu(&if chosen.is_some() { button.chosen(true) } else { button }.show(ui), 200.0, |ui| {
            let each = characters
                .iter()
                .take(MOST_FILTERS)
                .map(|character| (Some(character.block), tr!("monitor-only", name = character.name)));
            for (only, label) in [(None, tr!("monitor-everyone"))].into_iter().chain(each) {
                if menu_item(ui, &label, if only == self.only { icons::CHECK } else { "" }, true).clicked() {
                    self.only = only;
                }
            }
        });
    }
}

/// It stays at the top for as long as the character is out of sight.
fn departure(ui: &mut Ui, view: &View<'_>, gone: &Departure) {
    let Some(character) = view.workspace.character(gone.character) else { return };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), view.theme.row()));
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt("departure").max_rect(rect).layout(Layout::right_to_left(Align::Center)));
    if Button::new(&tr!("monitor-find", name = character.name)).icon(icons::FIND).show(&mut ui).clicked() {
        view.emit(Action::Find(gone.character));
    }
    let line = Line {
        when: super::controls::clock(gone.time),
        moment: Some(Moment::after(gone.time)),
        ..Line::new(tr!("monitor-left-view", name = character.name), view.theme.warning)
    };
    paint(&mut ui, view, usize::MAX, &line);
}

fn paint(ui: &mut Ui, view: &View<'_>, index: usize, line: &Line) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
    let leads_somewhere = line.block.is_some() || line.moment.is_some();
    let response = ui.interact(
        rect,
        Id::unique(("monitor", index)),
        if leads_somewhere { Sense::click() } else { Sense::hover() },
    );
    response
        .widget_info(|| WidgetInfo::labeled(Role::ListItem, true, format!("{} {}", line.when, line.text).trim_start()));
    if response.hovered() && leads_somewhere {
        ui.painter().rect_filled(rect, RADIUS, view.theme.control);
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    let when =
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, &line.when, theme::sans(13.0), view.theme.quiet);
    let left = if line.when.is_empty() {
        rect.left() + line.indent.min(rect.width() / 2.0)
    } else {
        (when.right() + 8.0).max(rect.left() + 54.0)
    };
    let text = line.text.replace(char::is_control, " ");
    let galley = one_line(ui, &text, theme::sans(13.0), line.color, rect.right() - left);
    let response = if galley.elided { response.on_hover_text(&text) } else { response };
    if !view.pictures.paint_right_to_left(
        ui.painter(),
        &text,
        13.0,
        Align2::LEFT_CENTER,
        rect.with_min_x(left),
        line.color,
    ) {
        ui.painter().galley(pos2(left, rect.center().y - galley.size().y / 2.0), galley, line.color);
    }
    focus_ring(ui, &response, rect);
    if response.clicked() {
        line.moment.into_iter().for_each(|moment| view.emit(Action::Seek(moment)));
        line.block.into_iter().for_each(|block| view.emit(Action::Reveal(block)));
    }
}

/// A block's line as text.
fn code(view: &View<'_>, block: BlockId) -> String {
    view.workspace
        .program()
        .find(block)
        .map(|block| block.statement().to_string().trim_end_matches(':').to_owned())
        .unwrap_or_default()
}
