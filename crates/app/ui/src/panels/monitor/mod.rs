//! The Traversal Monitor: what has happened up to the moment on show, and what is running then.

mod inside;
mod story;
mod verdict;

use egui::accesskit::Role;
use egui::scroll_area::ScrollSource;
use egui::style::ScrollAnimation;
use egui::text::LayoutJob;
use egui::{
    Align, Color32, CursorIcon, Id, Rect, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use runaway_editor::player::State;
use runaway_editor::viewport::Departure;
use runaway_editor::{Action, PlayAction, ViewAction};
use runaway_program::BlockId;
use runaway_runtime::{Moment, Run};
use runaway_words::tr;

use crate::direction;
use crate::icons;
use crate::kept::{keep, pointed_frame};
use crate::theme::{self, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, card, focus_ring, hint, menu, menu_item, named_heading};

const LINE_HEIGHT: f32 = 24.0;
/// A longer line is cut short.
const MOST_ROWS: usize = 4;
/// How many lines are listed until earlier ones are asked for.
const PAGE: usize = 24;
/// The menu of characters lists no more than this.
const MOST_FILTERS: usize = 100;
/// While a run plays, the story is read this often. Nobody could read it if it changed faster.
const READING_SECONDS: f64 = 0.15;

#[derive(Default)]
pub struct Monitor {
    /// The `add` block of the one character whose lines are shown.
    only: Option<BlockId>,
    shows_variables: bool,
    /// The moment that the list last scrolled to its end for.
    seen: Option<(Moment, State)>,
    /// How many earlier lines have been asked for at that moment.
    earlier: usize,
    page: Page,
}

/// The last lines of the story, as they were last read.
#[derive(Default)]
struct Page {
    /// How many come before them.
    first: usize,
    lines: Vec<Line>,
    /// When it is to be read again, if the run plays on.
    due_seconds: f64,
}

#[derive(Debug, Hash)]
struct Line {
    /// In the margin.
    when: String,
    text: String,
    color: Color32,
    indent: usize,
    block: Option<BlockId>,
    moment: Option<Moment>,
}

impl Line {
    fn new(text: String, color: Color32) -> Self {
        Self { when: String::new(), text, color, indent: 0, block: None, moment: None }
    }
}

impl Monitor {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>) {
        let mut ui = card(ui, rect, &tr!("monitor-title"));
        ui.spacing_mut().item_spacing.y = 0.0;
        self.only = self.only.filter(|&block| view.workspace.character(block).is_some());
        let heading = keep(&mut ui, view, ("monitor", rect, ()), |ui| {
            let [title, proper] = [tr!("monitor-plain"), tr!("monitor-title")];
            named_heading(ui, &title, &proper, |ui| self.choices(ui, view));
        });
        ui.advance_cursor_after_rect(heading);
        let Some(run) = view.player.run() else {
            return hint(
                &mut ui,
                &if self.shows_variables { tr!("inside-empty") } else { tr!("monitor-empty") },
            );
        };
        let list = ScrollArea::vertical()
            .id_salt(self.shows_variables)
            .auto_shrink(false)
            .min_scrolled_height(LINE_HEIGHT);
        if self.shows_variables {
            let lines = inside::lines(view, run);
            list.show(&mut ui, |ui| {
                for (index, line) in lines.iter().enumerate() {
                    paint(ui, view, index, line);
                }
            });
            return;
        }
        let departed = view
            .viewport
            .departures()
            .iter()
            .filter(|gone| self.only.is_none_or(|only| only == gone.character));
        if let Some(gone) = departed.max_by_key(|gone| gone.time) {
            departure(&mut ui, view, gone);
        }
        let has_moved = self.read(&ui, view, run);
        let Page { first, lines, .. } = &self.page;
        let key = (first, lines, pointed_frame(&ui, rect));
        let rest = ui.available_rect_before_wrap();
        // The next reading would only pull it back to the newest line.
        let is_playing = view.player.state() == State::Playing;
        let source = if is_playing { ScrollSource::NONE } else { ScrollSource::default() };
        keep(&mut ui, view, ("story", rest, key), |ui| {
            list.scroll_source(source).stick_to_bottom(true).show(ui, |ui| {
                let label = tr!("monitor-earlier");
                let earlier = Button::new(&label).icon(icons::UP).tone(Tone::Bare);
                if *first > 0 && earlier.show(ui).clicked() {
                    self.earlier += 4 * PAGE;
                }
                for (index, line) in (*first..).zip(lines) {
                    paint(ui, view, index, line);
                }
                if has_moved {
                    ui.scroll_to_cursor_animation(Some(Align::Max), ScrollAnimation::none());
                }
            });
        });
    }

    /// Brings the page up to date, if that is due. Returns whether it is now of another moment.
    fn read(&mut self, ui: &Ui, view: &View<'_>, run: &Run) -> bool {
        let (state, seconds) = (view.player.state(), ui.input(|input| input.time));
        let is_playing = state == State::Playing;
        let was_playing = self.seen.is_some_and(|(then, was)| was == state && then <= run.moment());
        if is_playing && was_playing && seconds < self.page.due_seconds {
            return false;
        }
        // After a jump, the newest line is the one that was asked about.
        let seen = (run.moment(), state);
        let has_moved = self.seen.replace(seen) != Some(seen);
        self.earlier *= usize::from(!has_moved);
        // While lines go by, those that are out of view could not be scrolled to.
        let fitting = (ui.available_height() / LINE_HEIGHT) as usize + 1;
        let most = if is_playing { fitting.min(PAGE) } else { PAGE };
        let items = story::items(view, run, self.only);
        let first = items.len().saturating_sub(most + self.earlier);
        let lines = items[first..].iter().map(|item| story::line(view, run, item)).collect();
        self.page = Page { first, lines, due_seconds: seconds + READING_SECONDS };
        has_moved
    }

    /// Laid out from the right.
    fn choices(&mut self, ui: &mut Ui, view: &View<'_>) {
        let is_narrow = ui.available_width() < 440.0;
        let label = tr!("inside-title");
        let button = Button::new(&label).icon(icons::CUBE).compact(is_narrow).tone(Tone::Bare);
        self.shows_variables ^= button.chosen(self.shows_variables).show(ui).clicked();
        let characters = &view.workspace.declarations.characters;
        if self.shows_variables || characters.len() < 2 && self.only.is_none() {
            return;
        }
        let chosen = self.only.and_then(|block| view.workspace.character(block));
        let label = chosen.map_or_else(
            || tr!("monitor-everyone"),
            |character| tr!("monitor-only", name = character.name),
        );
        let button = Button::new(&label).icon(icons::FILTER).compact(is_narrow).tone(Tone::Bare);
        menu(&if chosen.is_some() { button.chosen(true) } else { button }.show(ui), 200.0, |ui| {
            let each = characters.iter().take(MOST_FILTERS).map(|character| {
                (Some(character.block), tr!("monitor-only", name = character.name))
            });
            for (only, label) in [(None, tr!("monitor-everyone"))].into_iter().chain(each) {
                if menu_item(ui, &label, if only == self.only { icons::CHECK } else { "" }, true)
                    .clicked()
                {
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
    let mut ui = ui.new_child(
        UiBuilder::new()
            .id_salt("departure")
            .max_rect(rect)
            .layout(direction::row_from_end(Align::Center)),
    );
    if Button::new(&tr!("monitor-find", name = character.name))
        .icon(icons::FIND)
        .show(&mut ui)
        .clicked()
    {
        view.emit(ViewAction::Find(gone.character));
    }
    let line = Line {
        when: super::controls::clock(gone.time),
        moment: Some(Moment::after(gone.time)),
        ..Line::new(tr!("monitor-left-view", name = character.name), view.theme.warning)
    };
    paint(&mut ui, view, usize::MAX, &line);
}

fn paint(ui: &mut Ui, view: &View<'_>, index: usize, line: &Line) {
    let when = ui.painter().layout_no_wrap(line.when.clone(), theme::sans(13.0), view.theme.quiet);
    let left = if line.when.is_empty() {
        (line.indent as f32).min(ui.available_width() / 2.0)
    } else {
        (when.size().x + 8.0).max(54.0)
    };
    let text = line.text.replace(char::is_control, " ");
    let mut job = LayoutJob::simple(
        text.clone(),
        theme::sans(13.0),
        line.color,
        (ui.available_width() - left - 6.0).max(1.0),
    );
    job.wrap.max_rows = MOST_ROWS;
    let galley = ui.painter().layout_job(job);
    let margin = vec2(0.0, (LINE_HEIGHT - when.size().y) / 2.0);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), galley.size().y + 2.0 * margin.y));
    let leads_somewhere = line.block.is_some() || line.moment.is_some();
    let response = ui.interact(
        rect,
        Id::unique(("monitor", index)),
        if leads_somewhere { Sense::click() } else { Sense::hover() },
    );
    response.widget_info(|| {
        WidgetInfo::labeled(Role::ListItem, true, format!("{} {text}", line.when).trim_start())
    });
    if response.hovered() && leads_somewhere {
        ui.painter().rect_filled(rect, RADIUS, view.theme.control);
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    let response = if galley.elided { response.on_hover_text(&text) } else { response };
    if ui.is_rect_visible(rect) {
        for (left, words, color) in [(0.0, when, view.theme.quiet), (left, galley, line.color)] {
            let place = Rect::from_min_size(rect.min + margin + vec2(left, 0.0), words.size());
            ui.painter().galley(direction::place(place, rect).min, words, color);
        }
    }
    focus_ring(ui, &response, rect);
    if response.clicked() {
        if let Some(moment) = line.moment {
            view.emit(PlayAction::Seek(moment));
        }
        if let Some(block) = line.block.filter(|block| !block.is_in_move()) {
            view.emit(Action::Reveal(block));
        }
    }
}

/// A block's line as text.
fn code(view: &View<'_>, block: BlockId) -> String {
    view.workspace
        .block(block)
        .map(|block| block.statement().to_string().trim_end_matches(':').to_owned())
        .unwrap_or_default()
}
