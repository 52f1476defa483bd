//! The block selector: five blocks that are always in view, and a drawer with the rest.

use egui::{ScrollArea, Ui, vec2};
use runaway_editor::palette::{Cast, DRAWER, Offer, category_label, first_row, stock};
use runaway_editor::{DropTarget, ImportAction, Naming, PartId};
use runaway_lesson::Point;
use runaway_program::table::Category;
use runaway_program::{BlockId, Scope};
use runaway_words::tr;

use crate::drag::Scrolls;
use crate::icons;
use crate::palette::Tile;
use crate::request::Request;
use crate::view::View;
use crate::widgets::{Button, Tone};

#[derive(Default)]
pub struct Selector {
    is_open: bool,
    /// A place in [`DRAWER`].
    tab: usize,
    /// The places in [`DRAWER`] of those that a lesson has left.
    tabs: Vec<usize>,
    chips: Vec<Tile>,
    drawer: Vec<Tile>,
    made_for: Option<Occasion>,
}

#[derive(PartialEq)]
struct Occasion {
    shape: u64,
    part: Option<PartId>,
    block: Option<BlockId>,
    tab: Option<usize>,
    width: f32,
}

impl Selector {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, takes_focus: bool) {
        self.restock(ui, view);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for (index, chip) in self.chips.iter().enumerate() {
                chip.show(ui, view, Scrolls::Never, takes_focus && index == 0);
            }
            if !self.tabs.is_empty() {
                let more = Button::new(&tr!("selector-more")).caret().chosen(self.is_open).show(ui);
                if let Some(point @ Point::More(_)) = view.lesson_point().filter(|_| !self.is_open)
                {
                    view.ring(ui, more.rect, point);
                }
                self.is_open ^= more.clicked();
            }
        });
        if self.is_open && !self.tabs.is_empty() {
            self.show_drawer(ui, view);
        }
        ui.add(egui::Separator::default().spacing(1.0));
    }

    fn show_drawer(&mut self, ui: &mut Ui, view: &View<'_>) {
        // Always the same height, so that the program does not jump about as tabs are chosen.
        let height = (ui.available_height() * 0.4).min(216.0);
        let top = ui.cursor().top();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            for (index, category) in self.tabs.iter().map(|&index| (index, DRAWER[index])) {
                let tab = Button::new(&category_label(category))
                    .tone(Tone::Bare)
                    .tight()
                    .chosen(self.tab == index)
                    .show(ui);
                view.ring(ui, tab.rect.shrink(4.0), Point::More(&format!("{category:?}")));
                if tab.clicked() {
                    self.tab = index;
                }
            }
        });
        let height = (height - (ui.cursor().top() - top)).max(view.theme.row());
        ScrollArea::vertical()
            .id_salt(self.tab)
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
                    let scrolls = if ui.max_rect().top() >= ui.clip_rect().top() - 1.0 {
                        Scrolls::OnlyOnwards
                    } else {
                        Scrolls::Always
                    };
                    let making = match DRAWER[self.tab] {
                        Category::Variables => Some((tr!("name-variable"), Naming::Variable)),
                        Category::Lists => Some((tr!("name-list"), Naming::List)),
                        Category::Functions => Some((tr!("name-function"), Naming::Function)),
                        _ => None,
                    };
                    if let Some((label, naming)) = making
                        && Button::new(&label).icon(icons::PLUS).show(ui).clicked()
                    {
                        view.emit(Request::name(naming, ""));
                    }
                    for offer in &self.drawer {
                        offer.show(ui, view, scrolls, false);
                    }
                    if DRAWER[self.tab] == Category::Sound
                        && Button::new(&tr!("selector-recording"))
                            .icon(icons::UPLOAD)
                            .show(ui)
                            .clicked()
                    {
                        view.emit(ImportAction::Pick(DropTarget::Anywhere));
                    }
                });
            });
    }

    fn restock(&mut self, ui: &Ui, view: &View<'_>) {
        let workspace = view.workspace;
        let width = ui.available_width();
        let block = view.selection.current().filter(|_| self.is_open);
        let tab = self.is_open.then_some(self.tab);
        let occasion =
            Some(Occasion { shape: workspace.shape, part: view.selection.part, block, tab, width });
        if self.made_for == occasion || view.drag.is_some() {
            return;
        }
        self.made_for = occasion;
        // The variables on offer are those in reach of the cursor.
        let scope = match block.and_then(|block| workspace.scope_at(block)) {
            Some((block, scope)) if block.statement().has_body() => scope.inside(block),
            Some((_, scope)) => scope,
            None => Scope::shared(&workspace.declarations),
        };
        let chips = first_row()
            .map(|(word, statement, help)| Offer::chip(word, statement.into(), help, &scope));
        self.chips = Tile::all(chips, ui, view, width - 10.0);
        let offers = |tab: usize| {
            let stock = stock(DRAWER[tab], &Cast::of(view.session), &scope);
            stock.into_iter().map(|stock| Offer::of_stock(stock, &scope))
        };
        let is_stocked = |&tab: &usize| {
            view.lessons.open().is_none()
                || DRAWER[tab] == Category::Functions && view.lessons.allows("def")
                || offers(tab).any(|offer| view.lessons.offers(&offer.payload, workspace))
        };
        self.tabs = (0..DRAWER.len()).filter(is_stocked).collect();
        if !self.tabs.contains(&self.tab) {
            self.tab = self.tabs.first().copied().unwrap_or(0);
        }
        self.drawer = if self.is_open {
            Tile::all(offers(self.tab), ui, view, width - 10.0)
        } else {
            Vec::new()
        };
    }
}
