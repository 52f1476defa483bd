//! The one palette: a rail of tabs, a search, and the blocks.

mod rail;
mod shelves;
mod stock;

use egui::accesskit::Role;
use egui::{
    Align, Context, CornerRadius, Id, Key, Label, Modifiers, Rect, RichText, ScrollArea,
    StrokeKind, Ui, WidgetInfo, vec2,
};
use runaway_editor::palette::{Tab, first_row};
use runaway_editor::sentence::part_label;
use runaway_lesson::Point;
use runaway_program::{Expr, ExprKind};
use runaway_words::tr;

use self::rail::Rail;
use self::stock::{Showing, Stock};
use super::finder::Finder;
pub use super::finder::has_focus as is_being_searched;
use super::gallery::Gallery;
use super::{character, faults, start};
use crate::direction;
use crate::icons;
use crate::keyboard::Owner;
use crate::request::{Asking, Pane, Request};
use crate::theme::{self, CARD_RADIUS, GAP};
use crate::view::View;
use crate::widgets::{Button, Tone, heading, hint, is_clicked_once, region, take_key};

/// Clear of the scroll bar.
const RIGHT_MARGIN: f32 = 6.0;

#[derive(Default)]
pub struct Palette {
    tab: Tab,
    finder: Finder,
    stock: Stock,
    /// Where what the search has found was last shown.
    results: Option<Rect>,
    /// The lesson's step whose block has been brought into view.
    followed_step: Option<Id>,
}

/// What a page needs besides the palette's own state.
pub struct Beside<'a> {
    /// It stands in for Move until there is a character.
    pub gallery: &'a mut Gallery,
    /// Whether the five blocks above the program are on show.
    pub has_first_row: bool,
    pub going_to: Option<Pane>,
}

impl Palette {
    /// Opens on the selected part's commands, unless it is showing some of them already.
    pub fn show_part(&mut self) {
        self.choose(if self.tab.is_about_part() { self.tab } else { Tab::Move });
    }

    /// Whether the keyboard has gone on from the search to what it found. The student may think
    /// that they are still typing, so no key there may change the program.
    pub fn has_focus_in_results(&self, context: &Context) -> bool {
        let focused = context.memory(|memory| memory.focused());
        let place = focused.and_then(|id| context.read_response(id)).map(|response| response.rect);
        self.results.zip(place).is_some_and(|(results, place)| results.intersects(place))
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, beside: Beside<'_>) {
        let theme = view.theme;
        ui.painter().rect(rect, CARD_RADIUS, theme.panel, theme.edge(false), StrokeKind::Inside);
        let mut ui = region(ui, rect, &tr!("palette-name"));
        self.stock.keep_current(ui.ctx(), view);
        let tabs = self.stock.tabs();
        let ringed = self.follow_lesson(view, beside.has_first_row);
        if !tabs.contains(&self.tab) {
            self.tab = Tab::Move;
        }
        if beside.going_to == Some(Pane::Search) {
            self.finder.open();
        }
        if view.keyboard == Owner::Panel
            && self.has_focus_in_results(ui.ctx())
            && take_key(&ui, Modifiers::NONE, Key::Backspace)
        {
            self.finder.take_back_letter(ui.ctx());
        }
        let open = self.finder.query().is_none().then_some(self.tab);
        let rail = Rail { tabs: &tabs, open, ringed };

        let is_tall = rail::fits_down(rect.size());
        let (page, goes_on) = if is_tall {
            self.show_beside(&mut ui, rect, view, &rail)
        } else {
            self.show_above(&mut ui, rect, view, &rail)
        };
        let takes_focus = goes_on || beside.going_to == Some(Pane::Palette);
        let mut ui = region(&mut ui, page, &tr!("part-commands"));
        ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
        if view.asking() == Asking::Next {
            let words = RichText::new(tr!("guide-asking")).font(theme::small()).color(theme.accent);
            ui.add(Label::new(words).wrap());
        }
        let has_characters = !view.workspace.declarations.characters.is_empty();
        self.results = self.finder.query().map(|_| page);
        match self.finder.query() {
            Some(query) => self.show_found(&mut ui, view, query.to_owned(), is_tall, takes_focus),
            None if self.tab == Tab::Move && !has_characters => {
                let rest = ui.available_rect_before_wrap();
                beside.gallery.show(&mut ui, rest, view, takes_focus);
            }
            None => self.show_page(&mut ui, view, is_tall, takes_focus),
        }
    }

    /// As a step begins, opens the tab with its block. Gives the tab to ring, if there is one.
    fn follow_lesson(&mut self, view: &View<'_>, has_first_row: bool) -> Option<Tab> {
        let point = view.lesson_point()?;
        if let Point::More(name) = point {
            return Tab::named(name).or(Some(self.tab));
        }
        let is_above_program = has_first_row
            && first_row().iter().any(|(_, own)| point.is(Point::Block(runaway_lesson::word(own))));
        let tab = self.stock.tab_with(point).filter(|_| !is_above_program)?;
        if std::mem::replace(&mut self.followed_step, view.lesson_step()) != view.lesson_step() {
            self.choose(tab);
        }
        (tab != self.tab).then_some(tab)
    }

    fn choose(&mut self, tab: Tab) {
        self.tab = tab;
        self.finder.close();
    }

    /// The rail down the side, and the search on top. Gives the room for the blocks, and whether
    /// the keyboard is to go on to them.
    fn show_beside(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: &View<'_>,
        rail: &Rail<'_>,
    ) -> (Rect, bool) {
        let (side, rest) = rect.split_left_right_at_x(rect.left() + rail::WIDTH);
        let side = direction::place(side, rect);
        let wash = view.theme.panel.lerp_to_gamma(view.theme.page, 0.6);
        let corners = direction::corners(CornerRadius { ne: 0, se: 0, ..CARD_RADIUS.into() });
        ui.painter().rect_filled(side.shrink(view.theme.edge(false).width), corners, wash);
        if let Some(tab) = rail.show_down(&mut region(ui, side, &tr!("palette-rail")), view) {
            self.choose(tab);
        }
        let rest = direction::place(rest.shrink(GAP).with_max_x(rest.right() - 2.0), rect);
        let (top, page) = rest.split_top_bottom_at_y(rest.top() + view.theme.row());
        let mut ui = row(ui, top);
        let width = top.width() - view.theme.row() - RIGHT_MARGIN - 2.0;
        let goes_on = self.finder.show(&mut ui, view, width, false);
        help_button(&mut ui, view);
        (page.with_min_y(page.top() + 4.0), goes_on)
    }

    /// The same for a short palette, where the rail and the search take turns in one row.
    fn show_above(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: &View<'_>,
        rail: &Rail<'_>,
    ) -> (Rect, bool) {
        let inner = rect.shrink2(vec2(GAP, 4.0));
        let (top, page) = inner.split_top_bottom_at_y(inner.top() + 44.0);
        let page = page.with_min_y(page.top() + 6.0);
        let mut ui = row(ui, top);
        if self.finder.is_open() {
            let goes_on =
                self.finder.show(&mut ui, view, top.width() - view.theme.row() - 2.0, true);
            help_button(&mut ui, view);
            return (page, goes_on);
        }
        if Button::icon_only(icons::SEARCH, &tr!("palette-find")).show(&mut ui).clicked() {
            self.finder.open();
        }
        help_button(&mut ui, view);
        let rest = ui.available_rect_before_wrap();
        let mut ui = region(&mut ui, rest, &tr!("palette-rail"));
        ui.shrink_clip_rect(rest);
        // A list that scrolls sideways must begin on the left.
        let across = |ui: &mut Ui| ui.horizontal(|ui| rail.show_across(ui, view)).inner;
        if let Some(tab) = direction::from_left(&mut ui, across) {
            self.choose(tab);
        }
        (page, false)
    }

    fn show_found(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        query: String,
        is_tall: bool,
        takes_focus: bool,
    ) {
        let width = ui.available_width() - RIGHT_MARGIN;
        let showing = Showing::Found(query);
        self.stock.measure(ui.ctx(), view, showing.clone(), width);
        let shelves = &self.stock.shelves;
        let count: usize = shelves.iter().map(|shelf| shelf.tiles.len() + shelf.tools.len()).sum();
        let words = tr!("palette-found", count = count);
        let label = ui.add(Label::new(RichText::new(&words).font(theme::bold(13.5))).wrap());
        label.widget_info(|| WidgetInfo::labeled(Role::Status, true, &words));
        if count == 0 && takes_focus {
            self.finder.resume(ui.ctx());
        }
        let mut wants_character = false;
        list(ui, showing, |ui| {
            if view.workspace.declarations.characters.is_empty() {
                hint(ui, &tr!("palette-no-character"));
                let label = tr!("palette-pick-character");
                wants_character = is_clicked_once(&Button::new(&label).icon(icons::PLUS).show(ui));
            } else if count == 0 {
                let is_cut = view.lessons.cuts_palette();
                hint(ui, &if is_cut { tr!("palette-not-in-lesson") } else { tr!("palette-try") });
            }
            shelves::show(ui, view, shelves, !is_tall, takes_focus);
        });
        if wants_character {
            self.choose(Tab::Move);
        }
    }

    fn show_page(&mut self, ui: &mut Ui, view: &View<'_>, is_tall: bool, takes_focus: bool) {
        let tab = self.tab;
        let width = ui.available_width() - RIGHT_MARGIN;
        self.stock.measure(ui.ctx(), view, Showing::Tab(tab), width);
        let chosen = view.selection.part.filter(|_| tab.is_about_part());
        let character = chosen.and_then(|chosen| view.workspace.character(chosen.character));
        let name =
            chosen.and_then(|chosen| chosen.expr(view.workspace)).map(|it| dotted_label(&it));
        let name = name.or_else(|| Some(character?.name.to_string()));
        let whole = character.filter(|_| chosen.is_some_and(|chosen| chosen.part == 0));
        match (whole, &name) {
            (Some(whole), Some(name)) if is_tall => {
                heading(ui, name, |ui| character::buttons(ui, view, whole));
            }
            _ if is_tall => title(ui, &name.clone().unwrap_or_else(|| tab.label()), 6.0),
            _ => {}
        }
        let shelves = &self.stock.shelves;
        list(ui, (tab, chosen, view.editor.projects().serial()), |ui| {
            if let Some(name) = name.filter(|_| !is_tall) {
                title(ui, &name, 0.0);
            }
            if let Some(character) = character.filter(|_| tab == Tab::Move) {
                faults::show(ui, view, character.block);
                start::first_things(ui, view, character);
            }
            shelves::show(ui, view, shelves, !is_tall, takes_focus);
            if shelves.is_empty() && view.lessons.cuts_palette() {
                hint(ui, &tr!("palette-not-in-lesson"));
            }
        });
    }
}

fn row(ui: &mut Ui, rect: Rect) -> Ui {
    let builder = egui::UiBuilder::new().id_salt("top").max_rect(rect);
    let mut ui = ui.new_child(builder.layout(direction::row(Align::Center)));
    ui.spacing_mut().item_spacing.x = 2.0;
    ui
}

/// A dotted name may be long, so it wraps.
fn title(ui: &mut Ui, words: &str, space: f32) {
    ui.add_space(space);
    ui.add(Label::new(RichText::new(words).font(theme::bold(13.5))).wrap());
    ui.add_space(space);
}

fn list(ui: &mut Ui, salt: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(salt)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents);
}

fn help_button(ui: &mut Ui, view: &View<'_>) {
    let is_asking = view.asking() == Asking::Next;
    let label = tr!("guide-ask");
    if Button::icon_only(icons::QUESTION, &label)
        .tone(Tone::Bare)
        .chosen(is_asking)
        .show(ui)
        .clicked()
    {
        view.emit(Request::Help(if is_asking { Asking::No } else { Asking::Next }));
    }
}

/// With its parts' names in the reader's language.
fn dotted_label(part: &Expr) -> String {
    let ExprKind::Member(whole, names) = &part.kind else { return part.to_string() };
    names.iter().fold(whole.to_string(), |dotted, name| format!("{dotted}.{}", part_label(name)))
}
