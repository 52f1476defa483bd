//! The palette's blocks, measured, and kept until something that they depend on changes.

use egui::Context;
use runaway_editor::PartId;
use runaway_editor::palette::{Pages, Section, Tab, Tool, search};
use runaway_lesson::Point;
use runaway_program::BlockId;
use runaway_project::Place;

use crate::blocks::Metrics;
use crate::tile::{Tile, point_of};
use crate::view::View;

/// A [`Section`], measured.
pub struct Shelf {
    pub title: Option<String>,
    pub tiles: Vec<Tile>,
    pub tools: Vec<Tool>,
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Showing {
    Tab(Tab),
    Found(String),
}

/// All that the offers depend on.
#[derive(PartialEq)]
struct Occasion {
    generation: u64,
    part: Option<PartId>,
    block: Option<BlockId>,
    cursor: Place,
}

#[derive(Default)]
pub struct Stock {
    pub shelves: Vec<Shelf>,
    occasion: Option<Occasion>,
    /// In a lesson, the page of each tab that it has left anything on.
    lesson_pages: Option<Vec<(Tab, Vec<Section>)>>,
    /// What is searched. It is gathered for the first letter, and kept for the rest.
    everything: Option<Vec<Section>>,
    measured_for: Option<(Showing, f32)>,
}

impl Stock {
    /// Forgets what the project has changed under. Nothing changes in the middle of a drag.
    pub fn keep_current(&mut self, context: &Context, view: &View<'_>) {
        let occasion = Some(Occasion {
            generation: view.workspace.generation,
            part: view.selection.part,
            block: view.selection.current(),
            cursor: view.session.cursor(),
        });
        if self.occasion == occasion || view.drag.is_some() || view.is_retuning(context) {
            return;
        }
        let lesson_pages = view.lessons.open().map(|_| {
            let pages = Pages::new(view.session);
            let page = |tab| (tab, view.lessons.cut_down(pages.page(tab), view.workspace));
            Tab::ALL.into_iter().map(page).filter(|(_, page)| !page.is_empty()).collect()
        });
        *self = Self { occasion, lesson_pages, ..Self::default() };
    }

    /// Move is always there, for the selected part's name and its faults.
    pub fn tabs(&self) -> Vec<Tab> {
        let is_stocked = |tab: &Tab| {
            let pages = self.lesson_pages.as_ref();
            *tab == Tab::Move || pages.is_none_or(|pages| pages.iter().any(|(own, _)| own == tab))
        };
        Tab::ALL.into_iter().filter(is_stocked).collect()
    }

    /// The first tab with the block that a lesson points at.
    pub fn tab_with(&self, point: Point<&str>) -> Option<Tab> {
        let is_on = |page: &[Section]| {
            let offers = page.iter().flat_map(|section| &section.offers);
            offers.filter_map(point_of).any(|own| own.is(point))
        };
        self.lesson_pages.iter().flatten().find(|(_, page)| is_on(page)).map(|(tab, _)| *tab)
    }

    pub fn measure(&mut self, context: &Context, view: &View<'_>, showing: Showing, width: f32) {
        let wanted = Some((showing.clone(), width));
        if self.measured_for == wanted {
            return;
        }
        self.measured_for = wanted;
        let pages = Pages::new(view.session);
        let cut_down = |sections| view.lessons.cut_down(sections, view.workspace);
        let sections = match showing {
            Showing::Tab(tab) => cut_down(pages.page(tab)),
            Showing::Found(query) => {
                search(self.everything.get_or_insert_with(|| cut_down(pages.everything())), &query)
            }
        };
        let metrics = Metrics::new(context);
        let shelf = |Section { title, offers, tools, note }| {
            let tiles = offers.into_iter().map(|offer| Tile::new(offer, &metrics, width));
            Shelf { title, tiles: tiles.collect(), tools, note }
        };
        self.shelves = sections.into_iter().map(shelf).collect();
    }
}
